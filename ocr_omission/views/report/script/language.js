// A browser may refuse storage, as some do for local files in a private window.
const stored = (key) => {
  try {
    return localStorage.getItem(`ocr-omission:${key}`);
  } catch {
    return null;
  }
};

const store = (key, value) => {
  try {
    localStorage.setItem(`ocr-omission:${key}`, value);
  } catch {
    // The report of `compare` has no decisions to lose, and no such notice.
    document.getElementById("not-remembered")?.removeAttribute("hidden");
  }
};

const words = JSON.parse(document.getElementById("words").textContent);
const isKnown = (tag) => /^(zh|en)\b/i.test(tag);
let language = stored("language") ?? (navigator.languages.find(isKnown) ?? "en").slice(0, 2).toLowerCase();

function wording(key, fields = {}) {
  const isOne = language === "en" && fields.count === 1;
  const pattern = (isOne && words[key].one) || words[key][language];
  return pattern.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

function say(element, key, fields) {
  Object.assign(element.dataset, { word: key, fields: JSON.stringify(fields) });
  element.textContent = wording(key, fields);
}

function translate() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = wording(element.dataset.word, JSON.parse(element.dataset.fields ?? "{}"));
  }
  for (const name of ["alt", "aria-label", "placeholder"]) {
    for (const element of document.querySelectorAll(`[data-${name}-word]`)) {
      element.setAttribute(name, wording(element.getAttribute(`data-${name}-word`)));
    }
  }
}

document.getElementById("language").addEventListener("click", () => {
  language = language === "zh" ? "en" : "zh";
  store("language", language);
  translate();
});
// A saved report is in the language of whoever saved it.
if (language !== "en" || document.documentElement.lang !== "en") translate();
