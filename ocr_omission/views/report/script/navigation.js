let current = null;

function select(card) {
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  for (const element of [card, ...marksOf(card)]) element.classList.add("current");
  current = card;
}

// Only the list scrolls, so that a box stays where it was clicked.
function reveal(card) {
  select(card);
  card.hidden = false;
  card.focus({ preventScroll: true });
  const list = card.parentElement;
  // At the foot of a page, the top of the list has slid under the bar.
  const bar = Math.max(0, document.querySelector("search").getBoundingClientRect().bottom);
  list.scrollTop = card.offsetTop - Math.max(0, bar - list.getBoundingClientRect().top);
}

function goTo(card) {
  card.parentElement.scrollIntoView({ block: "nearest" });
  [...marksOf(card)].find((mark) => mark.matches(".pin"))?.scrollIntoView({ block: "nearest" });
  reveal(card);
}

function step(by) {
  const shown = cards.filter((card) => !card.closest("[hidden]"));
  const next = shown.includes(current) ? shown[shown.indexOf(current) + by] : shown[0];
  if (next) goTo(next);
}

// A key never decides on a finding that the reviewer has not been shown.
function decideAndGoOn(decision) {
  if (current && !current.closest("[hidden]")) decide(current, decision);
  step(1);
}

const KEYS = {
  k: () => decideAndGoOn("kept"),
  d: () => decideAndGoOn("dismissed"),
  n: () => step(1),
  p: () => step(-1),
  "/": () => search.focus(),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isTyping = event.target.matches("input[type=search], select");
  if (event.key === "Enter" && event.target === search && !event.isComposing) step(1);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", ({ target }) => {
  const mark = target.closest("[data-for]");
  if (mark) reveal(document.getElementById(mark.dataset.for));
  else if (target.matches(".number")) goTo(target.closest(".finding"));
});
document.addEventListener("focusin", ({ target }) => {
  const card = target.closest(".finding");
  if (card) select(card);
});
