let current = null;

function select(card) {
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  for (const element of [card, ...marksOf(card)]) element.classList.add("current");
  current = card;
}

const bar = document.querySelector("search");
const listOf = (card) => card.closest(".findings");
const edges = (element) => element.getBoundingClientRect();
const isOpen = (card) => card.dataset.decision === "open";
const shownCards = () => cards.filter((card) => !card.closest("[hidden], details:not([open])"));
const underHeading = (card) => Math.max(0, edges(bar).bottom, edges(card.closest("section").firstElementChild).bottom);

function isInView(card) {
  const [own, list] = [edges(card), edges(listOf(card))];
  const seen = Math.min(own.bottom, list.bottom, innerHeight) - Math.max(own.top, list.top, underHeading(card));
  return own.height > 0 && seen >= Math.min(own.height / 2, 100);
}

// Only the list scrolls, so that a box stays where it was clicked.
function reveal(card) {
  select(card);
  card.hidden = false;
  if (isFolded(card)) Object.assign(card.closest(".folded"), { hidden: false, open: true });
  card.focus({ preventScroll: true });
  const list = listOf(card);
  // At the foot of a page, the top of the list has slid under the file's name.
  list.scrollTop = card.offsetTop - Math.max(0, underHeading(card) - edges(list).top);
}

function goTo(card) {
  listOf(card).scrollIntoView({ block: "nearest" });
  [...marksOf(card)].find((mark) => mark.matches(".pin"))?.scrollIntoView({ block: "nearest" });
  reveal(card);
  if (!isInView(card)) card.scrollIntoView({ block: "nearest" });
}

// From the current finding or, once the reviewer has scrolled away, from what is on the screen.
function step(by, isWanted = () => true) {
  const shown = by > 0 ? shownCards() : shownCards().reverse();
  const isAhead = (card) => isInView(card) || by * (edges(listOf(card)).top - Math.max(0, edges(bar).bottom)) > 0;
  const onward = current && isInView(current) ? shown.slice(shown.indexOf(current) + 1) : shown.filter(isAhead);
  const next = onward.find(isWanted);
  if (next) goTo(next);
}

// A key never decides on a finding that is out of sight.
function decideAndGoOn(decision) {
  const card = current && isInView(current) ? current : shownCards().filter(isOpen).find(isInView);
  if (card) {
    select(card);
    decide(card, decision);
  }
  step(1, isOpen);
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
  const isTyping = event.target.matches("input[type=search]");
  if (event.key === "Enter" && event.target === search && !event.isComposing) step(1);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key that is held down would decide on findings faster than they can be read.
  if (!(event.repeat && /[kd]/i.test(event.key))) action();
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
addEventListener("hashchange", () => {
  const card = document.querySelector(':target .findings > ol > [data-decision="open"]:not([hidden])');
  if (card) reveal(card);
});
new ResizeObserver(() => {
  const height = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  document.documentElement.style.setProperty("--bar", `${height}px`);
}).observe(bar);
