// Keeping and dismissing. The browser stores each decision with its time, so it outlives the report.
const cards = [...document.querySelectorAll(".finding")];
const rows = new Map(cards.map((card) => [card, JSON.parse(card.dataset.row)]));
const decided = (decision) => cards.filter((card) => card.dataset.decision === decision);
const marksOf = (card) => card.closest("section").querySelectorAll(`[data-for="${card.id}"]`);
const isFolded = (card) => Boolean(card.closest(".folded"));
const nameOf = ({ id, output_file }) => `${id} ${output_file}`;

// The latest decision on each finding, by its name. It starts with those that came with the file.
const DECISIONS = ["kept", "dismissed", "open"];
const handedOn = JSON.parse(document.getElementById("decisions").textContent);
const latest = new Map(
  DECISIONS.flatMap((decision) => handedOn[decision].map((entry) => [nameOf(entry), { decision, time: entry.time }])),
);

// For each finding, the later of the file's decision and the browser's holds, and both learn of it.
function reconcile(card) {
  const { entry, key } = rows.get(card);
  // 69f8be7 stored a decision under the id alone.
  const inBrowser = JSON.parse(stored(`finding:${key}`) ?? stored(`finding:${entry.id}`));
  const known = latest.get(nameOf(entry));
  if (inBrowser && !(known?.time > inBrowser.time)) latest.set(nameOf(entry), inBrowser);
  else if (known) store(`finding:${key}`, JSON.stringify(known));
  showDecision(card, latest.get(nameOf(entry))?.decision ?? "open");
}

function showDecision(card, decision) {
  if (card.dataset.decision === decision) return;
  for (const element of [card, ...marksOf(card)]) element.dataset.decision = decision;
  for (const button of card.querySelectorAll(".choices button")) {
    button.setAttribute("aria-pressed", button.value === decision);
  }
}

// Warnings fail no check, so the headline leaves them out, and they are counted apart.
function showProgress() {
  for (const [key, areFolded] of [["progress", false], ["warnings_progress", true]]) {
    const own = cards.filter((card) => isFolded(card) === areFolded);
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
  const { entry, key } = rows.get(card);
  // It is later than the decision that it replaces, even if this machine's clock is behind.
  const replaced = Date.parse(latest.get(nameOf(entry))?.time) || 0;
  const made = { decision, time: new Date(Math.max(Date.now(), replaced + 1)).toISOString() };
  latest.set(nameOf(entry), made);
  store(`finding:${key}`, JSON.stringify(made));
  showDecision(card, decision);
  showProgress();
}

function restore() {
  cards.forEach(reconcile);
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
