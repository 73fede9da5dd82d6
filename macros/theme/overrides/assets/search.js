// The search dialog. Its engine and index load when it first opens.

const BEFORE = 30;
const SHOWN = 150;

const dialog = document.querySelector(".search");
const box = dialog.querySelector("input");
const status = dialog.querySelector("[role=status]");
const list = dialog.querySelector("ol");
const home = new URL(dialog.dataset.home, location);

let loading;

async function load() {
  const [{ engine }, index] = await Promise.all([
    import("./search-engine.js"),
    fetch(new URL("search/search_index.json", home)).then((reply) => reply.json()),
  ]);
  return engine(index);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function marked(text, wanted) {
  // A stem is marked to the end of its word.
  const parts = text.split(new RegExp(`((?:${wanted.map(literal).join("|")})(?:(?<=[a-z])[a-z]+)?)`, "i"));
  return parts.map((part, at) => (at % 2 ? element("mark", part) : part));
}

function excerpt(text, wanted) {
  const hit = wanted.map((one) => text.search(new RegExp(literal(one), "i"))).find((at) => at >= 0);
  const start = Math.max(0, (hit ?? 0) - BEFORE);
  const shown = text.slice(start, start + SHOWN);
  return (start ? `…${shown.replace(/^\w{1,12} /, "")}` : shown) + (start + SHOWN < text.length ? "…" : "");
}

function result(section, wanted) {
  const link = element(
    "a",
    element("small", section.page),
    element("strong", ...marked(section.title, wanted)),
    element("span", ...marked(excerpt(section.text, wanted), wanted)),
  );
  link.href = new URL(section.location, home);
  return element("li", link);
}

async function update() {
  const search = await (loading ??= load()).catch(() => (loading = null));
  const query = box.value.trim();
  const { found, wanted } = search && query ? search(query) : { found: [] };
  list.replaceChildren(...found.map((section) => result(section, wanted)));
  list.scrollTop = 0;
  const state = !search ? "failed" : !query ? "empty" : (["none", "one"][found.length] ?? "many");
  status.textContent = status.dataset[state].replace("#", found.length);
}

function open() {
  dialog.showModal();
  box.select();
  update();
}

document.querySelector(".search-button").addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target.matches("input, textarea")) return;
  event.preventDefault();
  open();
});

// Not on keys: an input method, a paste and dictation press none.
box.addEventListener("input", update);
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("a, button")) dialog.close();
});
dialog.addEventListener("keydown", (event) => {
  // While an input method composes, these keys choose among its words.
  if (event.isComposing || event.keyCode === 229) return;
  const stops = [box, ...list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === box) stops[1]?.click();
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
});
