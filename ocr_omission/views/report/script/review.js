// Keeping and dismissing. A decision is kept under its finding's id, so it outlives the report.
const cards = [...document.querySelectorAll(".finding")];
const rows = new Map(cards.map((card) => [card, JSON.parse(card.dataset.row)]));
const idsOf = (card) => rows.get(card).findings.map(([id]) => id);
const decided = (decision) => cards.filter((card) => card.dataset.decision === decision);
const marksOf = (card) => card.closest("section").querySelectorAll(`[data-for="${card.id}"]`);

// Those that came with the file. The later of theirs and this browser's holds.
const handedOn = JSON.parse(document.getElementById("decisions").textContent);
const inFile = new Map(
  ["kept", "dismissed"].flatMap((decision) =>
    handedOn[decision].map(({ id }) => [id, { decision, time: handedOn.saved }]),
  ),
);
for (const id of cards.flatMap(idsOf)) {
  if (inFile.has(id) && !stored(`finding:${id}`)) store(`finding:${id}`, JSON.stringify(inFile.get(id)));
}

function decisionOn(id) {
  const [ours, theirs] = [JSON.parse(stored(`finding:${id}`)), inFile.get(id)];
  return (theirs && !(ours?.time > theirs.time) ? theirs : ours)?.decision ?? "open";
}

function showDecision(card, decision) {
  if (card.dataset.decision === decision) return;
  for (const element of [card, ...marksOf(card)]) element.dataset.decision = decision;
  for (const button of card.querySelectorAll(".choices button")) {
    button.setAttribute("aria-pressed", button.value === decision);
  }
}

// Marks fail no check, so the headline leaves them out, and they are counted apart.
function showProgress() {
  for (const [key, areMarks] of [["progress", false], ["marks_progress", true]]) {
    const own = cards.filter((card) => (card.dataset.kind === "mark") === areMarks);
    const done = own.filter((card) => card.dataset.decision !== "open").length;
    const counter = document.getElementById(key.replace("_", "-"));
    say(counter, key, { done, count: own.length });
    counter.hidden = !own.length;
  }
  for (const [id, decision] of cards.length ? [["save", "kept"], ["save-dismissed", "dismissed"]] : []) {
    const [button, count] = [document.getElementById(id), decided(decision).length];
    say(button, button.dataset.word, { count });
    button.disabled = !count;
  }
}

function decide(card, decision) {
  const time = new Date().toISOString();
  for (const id of idsOf(card)) {
    inFile.delete(id);
    store(`finding:${id}`, JSON.stringify({ decision, time }));
  }
  showDecision(card, decision);
  showProgress();
}

// A row that has lost more words since it was decided is to be reviewed again.
function restore() {
  for (const card of cards) {
    const [first, ...others] = idsOf(card).map(decisionOn);
    showDecision(card, others.every((other) => other === first) ? first : "open");
  }
  showProgress();
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest(".choices button");
  const card = button?.closest(".finding");
  const isSecondOfDouble = detail > 1;
  if (card && !isSecondOfDouble) decide(card, card.dataset.decision === button.value ? "open" : button.value);
});
addEventListener("storage", restore);
restore();
