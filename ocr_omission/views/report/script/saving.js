// What a reviewer takes away: the kept findings, the dismissed ones, or the report with both.
const COLUMNS = "file page finding kind role text output x0 y0 x1 y1 output_file line column pointer remark id severity".split(" ");

// A spreadsheet would run =A1 as a formula, and turn (171), 007 or 1 May into a number or a date.
const DATE_WORDS = /(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m|[et年月日时分秒]/gi;
const isFormula = (text) => /^\s*[-=+@#]/.test(text) || /^[\t\r\n]/.test(text);
const isValue = (text) =>
  /^\s*(true|false)\s*$/i.test(text) || (/\d/.test(text) && !/\p{L}/u.test(text.replace(DATE_WORDS, "")));

function cell(value) {
  if (typeof value !== "string") return value ?? "";
  const plain = value.normalize("NFKC");
  return `"${isFormula(plain) || isValue(plain) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

function csvLine(card) {
  const row = { ...rows.get(card) };
  row.remark &&= row.remark[language];
  // English keeps the names that the JSON has.
  if (language !== "en") for (const name of ["kind", "role", "severity"]) row[name] = wording(row[name]);
  return COLUMNS.map((name) => cell(row[name]));
}

function csv() {
  const lines = [COLUMNS.map((name) => wording(`column_${name}`)), ...decided("kept").map(csvLine)];
  // Without the byte order mark, Excel garbles Chinese.
  return `\ufeff${lines.map((line) => `${line.join(",")}\r\n`).join("")}`;
}

// With those that the report does not show: what a baseline passed, and other runs' decisions.
function entries(decision) {
  const shown = new Set(cards.map((card) => nameOf(rows.get(card).entry)));
  const own = decided(decision).flatMap((card) => {
    const { entry } = rows.get(card);
    const made = latest.get(nameOf(entry));
    return made ? [{ ...entry, time: made.time }] : [];
  });
  return [...own, ...handedOn[decision].filter((entry) => !shown.has(nameOf(entry)))];
}

function reportWithDecisions() {
  const copy = document.documentElement.cloneNode(true);
  for (const element of copy.querySelectorAll(".current")) element.classList.remove("current");
  copy.querySelector("#not-remembered").hidden = true;
  const lists = Object.fromEntries(DECISIONS.map((decision) => [decision, entries(decision)]));
  const decisions = { format: 1, saved: new Date().toISOString(), ...lists };
  copy.querySelector("#decisions").textContent = JSON.stringify(decisions).replaceAll("<", "\\u003c");
  // `check` knows a report by how it opens.
  return `<!doctype html>\n<html lang="${copy.lang}">${copy.innerHTML}</html>\n`;
}

const SAVED = {
  save: ["kept-findings.csv", "text/csv", csv],
  "save-report": ["reviewed-report.html", "text/html", reportWithDecisions],
  "save-dismissed": ["dismissed.json", "application/json", () => JSON.stringify({ format: 1, dismissed: entries("dismissed") }, null, 1)],
};

for (const [id, [download, type, content]] of Object.entries(SAVED)) {
  document.getElementById(id)?.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([content()], { type }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
