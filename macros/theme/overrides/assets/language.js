// Keeps the reader's place across the language switch. Both languages have the same ids.

const links = document.querySelectorAll("a.language");
const headings = [...document.querySelectorAll("article :is(h2, h3)[id]")];
const line = () => innerHeight / 4;
const top = (element) => element.getBoundingClientRect().top;

function section() {
  const named = document.querySelector("article :is(h2, h3, figure):target");
  // A section at the page's end cannot scroll up to the line.
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (named && top(named) >= 0 && top(named) < (atEnd ? innerHeight : line())) return named;
  return scrollY ? headings.findLast((heading) => top(heading) < line()) : null;
}

function update() {
  const id = section()?.id;
  for (const link of links) link.href = link.href.split("#")[0] + (id ? `#${id}` : "");
}

for (const type of ["scroll", "hashchange", "load"]) addEventListener(type, update);

// The heading, and the paragraphs, tables and charts under it.
function partsOf(heading) {
  const parts = [...document.querySelector("article").children].filter((part) => part.offsetHeight);
  const start = Math.max(0, parts.indexOf(heading));
  const end = parts.findIndex((part, at) => at > start && headings.includes(part));
  return parts.slice(start, end < 0 ? undefined : end);
}

// A link can name only the section, so how far down it the reader was goes by storage.
function leave({ currentTarget: link }) {
  update();
  const parts = partsOf(section());
  const at = parts.findLastIndex((part) => top(part) < line());
  if (at < 0 || !scrollY || top(parts[0]) >= 0) return;
  const within = Math.min(0.999, (line() - top(parts[at])) / parts[at].offsetHeight);
  sessionStorage.setItem(`place:${link.href}`, (at + within) / parts.length);
}

function arrive() {
  const share = sessionStorage.getItem(`place:${location.href}`);
  if (!share) return;
  sessionStorage.removeItem(`place:${location.href}`);
  const parts = partsOf(document.querySelector(":target"));
  const place = share * parts.length;
  const part = parts[Math.floor(place)];
  scrollBy(0, top(part) + (place % 1) * part.offsetHeight - line());
}

for (const link of links) link.addEventListener("click", leave);
// After the browser has gone to the section.
addEventListener("load", () => requestAnimationFrame(arrive));
