// Keeping and dismissing. Choices are stored under a digest of the findings, so they follow a
// report that is moved or made again, and never pass to another.
const cards = [...document.querySelectorAll(".finding")];
const reviewKey = `review:${document.body.dataset.review}`;
const decisions = () => JSON.parse(stored(reviewKey) ?? "{}");
const keptCards = () => cards.filter((card) => card.dataset.decision === "kept");
const marksOf = (card) => card.closest("section").querySelectorAll(`[data-for="${card.id}"]`);

function showDecision(card, decision) {
  for (const element of [card, ...marksOf(card)]) element.dataset.decision = decision;
  for (const button of card.querySelectorAll(".choices button")) {
    button.setAttribute("aria-pressed", button.value === decision);
  }
}

function showProgress() {
  const done = cards.filter((card) => card.dataset.decision !== "open").length;
  say(document.getElementById("progress"), "progress", { done, count: cards.length });
  const save = document.getElementById("save");
  say(save, "save", { count: keptCards().length });
  save.disabled = !keptCards().length;
}

function decide(card, decision) {
  showDecision(card, decision);
  store(reviewKey, JSON.stringify({ ...decisions(), [card.id]: decision }));
  showProgress();
}

function restore() {
  const known = decisions();
  for (const card of cards) if (known[card.id]) showDecision(card, known[card.id]);
  showProgress();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".choices button");
  const card = button?.closest(".finding");
  if (card) decide(card, card.dataset.decision === button.value ? "open" : button.value);
});
addEventListener("storage", restore);
restore();
