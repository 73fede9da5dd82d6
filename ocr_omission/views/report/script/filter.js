const [search, kindFilter, decisionFilter] = ["search", "kind", "decision"].map((id) => document.getElementById(id));
// Without spaces, since OCR puts them inside Chinese words, and a line may end anywhere.
// Without the separators in a number, so that 38412 finds 38,412.
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/\s+/g, "").replace(/(?<=\d)[,.'’](?=\d{3})/g, "");
const PAGE_NUMBER = /^(?:page|p\.?|第)(\d+)页?$/;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// What a finding says, in both languages, and all the words of its table.
const searchTexts = new Map();
function searchTextOf(card) {
  if (!searchTexts.has(card)) {
    const { kind, role, severity, text, remark } = rows.get(card);
    const names = [kind, role, severity].flatMap((key) => [words[key].en, words[key].zh]);
    const quoted = all("bdi", card).map((element) => element.textContent);
    const texts = [...names, ...Object.values(remark ?? {}), ...quoted, text, card.dataset.table ?? ""];
    searchTexts.set(card, texts.map(folded).join("\n"));
  }
  return searchTexts.get(card);
}

function filter() {
  const [query, kind, decision] = [folded(search.value), kindFilter.value, decisionFilter.value];
  const has = (text) => folded(text).includes(query);
  const number = query.match(PAGE_NUMBER)?.[1];
  const isNamed = ({ dataset, textContent }) =>
    dataset.pages?.split(", ").includes(number) || has(dataset.name ?? textContent);
  const fitsPage = (element) => isNamed(element) && !decision && (!kind || kind === element.dataset.kind);

  for (const row of all("nav tbody tr")) row.hidden = !fitsPage(row);
  for (const section of all("section")) {
    const own = all(".finding", section);
    for (const card of own) {
      const fits = [card.dataset.kind, ""].includes(kind) && [card.dataset.decision, ""].includes(decision);
      card.hidden = !(fits && (isNamed(section) || searchTextOf(card).includes(query)));
    }
    for (const fold of all(".folded", section)) {
      fold.hidden = all(".finding", fold).every((card) => card.hidden);
      fold.open ||= Boolean(query || kind) && !fold.hidden;
    }
    section.hidden = own.every((card) => card.hidden) && !fitsPage(section);
    document.getElementById(`row-${section.id}`)?.toggleAttribute("hidden", section.hidden);
  }
  const isFiltered = Boolean(query || kind || decision);
  const listed = all("#unchecked li, #unpaired li").filter((item) => isFiltered && fitsPage(item));
  for (const list of all("#unchecked, #unpaired")) {
    const isAskedFor = listed.some((item) => list.contains(item));
    for (const item of all("li", list)) item.hidden = isAskedFor && !listed.includes(item);
    list.open ||= isAskedFor;
  }
  const showsPages = Boolean(document.querySelector(":is(section, nav tbody tr):not([hidden])"));
  document.querySelector("nav")?.toggleAttribute("hidden", !showsPages);
  document.getElementById("no-match").hidden = showsPages || listed.length > 0 || !isFiltered;
}

// Paper has no bar, so each sheet says what was left off it.
function prepareToPrint() {
  for (const details of all("details:not(.original, .folded)")) details.open = true;
  const chosen = [kindFilter, decisionFilter].filter(({ value }) => value).map(({ value }) => wording(value));
  const filters = [...(search.value.trim() ? [`“${search.value.trim()}”`] : []), ...chosen].join(" · ");
  for (const line of all(".filter")) line.textContent = filters && wording("filtered", { filters });
}

for (const control of [search, kindFilter, decisionFilter]) control.addEventListener("input", filter);
// After a choice with the mouse, the keys that scroll must not go on changing it.
let isPointing = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isPointing = type === "pointerdown"));
for (const control of [kindFilter, decisionFilter]) control.addEventListener("change", () => isPointing && control.blur());
// A browser may put back what was typed before a reload.
addEventListener("pageshow", filter);
addEventListener("beforeprint", prepareToPrint);
