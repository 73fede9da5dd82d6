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

document.getElementById("save").addEventListener("click", () => {
  const columns = ["file", "page", "finding", "kind", "role", "text", "output", "x0", "y0", "x1", "y1"];
  const rows = keptCards().map((card) => JSON.parse(card.dataset.row));
  const lines = [columns, ...rows.map((row) => columns.map((name) => cell(row[name])))];
  // Without the byte order mark, Excel garbles Chinese.
  const csv = new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\r\n`)], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(csv),
    download: "kept-findings.csv",
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
});
