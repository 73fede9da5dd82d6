const [search, kindFilter, decisionFilter] = ["search", "kind", "decision"].map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

function filter() {
  const [query, kind, decision] = [folded(search.value).trim(), kindFilter.value, decisionFilter.value];
  const has = (text) => folded(text).includes(query);
  const fitsPage = (element, itsKind) => has(element.dataset.name) && !decision && (!kind || kind === itsKind);
  for (const section of document.querySelectorAll("section")) {
    const own = [...section.querySelectorAll(".finding")];
    for (const card of own) {
      const texts = [section.dataset.name, ...[...card.querySelectorAll("bdi")].map((each) => each.textContent)];
      const fits = [card.dataset.kind, ""].includes(kind) && [card.dataset.decision, ""].includes(decision);
      card.hidden = !(fits && texts.some(has));
    }
    section.hidden = own.every((card) => card.hidden) && !fitsPage(section, section.dataset.kind);
    document.getElementById(`row-${section.id}`)?.toggleAttribute("hidden", section.hidden);
  }
  const unchecked = [...document.querySelectorAll("#unchecked li")];
  for (const item of unchecked) item.hidden = Boolean(query) && !has(item.dataset.name);
  const asksForUnchecked = (query || kind) && unchecked.some((item) => fitsPage(item, "failed"));
  if (asksForUnchecked) document.getElementById("unchecked").open = true;
  const showsPages = Boolean(document.querySelector("section:not([hidden])"));
  document.querySelector("nav")?.toggleAttribute("hidden", !showsPages);
  document.getElementById("no-match").hidden = showsPages || asksForUnchecked || !(query || kind || decision);
}

for (const control of [search, kindFilter, decisionFilter]) control.addEventListener("input", filter);
// A browser may put back what was typed before a reload.
addEventListener("pageshow", filter);
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
