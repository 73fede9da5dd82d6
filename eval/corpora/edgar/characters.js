// Every character of the page in document order, with its place, and the tag and cell around it.
() => {
  const pen = document.createElement("canvas").getContext("2d");
  const tags = [...document.getElementsByTagName("*")].filter(isFact);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const glyphs = new Map();
  const cells = new Map([...document.querySelectorAll("table")].flatMap(cellsOf));
  const characters = [];

  // Each with its table's number, its row and column, and how many of each it spans.
  function cellsOf(table, number) {
    const freeFrom = [];
    return [...table.rows].flatMap((line, row) => {
      let column = 0;
      return [...line.cells].map((cell) => {
        while (freeFrom[column] > row) column++;
        const place = [number, row, column, cell.rowSpan, cell.colSpan];
        for (let n = 0; n < cell.colSpan; n++) freeFrom[column++] = row + cell.rowSpan;
        return [cell, place];
      });
    });
  }

  function isFact(element) {
    if (element.localName === "ix:nonfraction") return true;
    return element.localName === "ix:nonnumeric" && kindOf(element) !== null;
  }

  function kindOf(tag) {
    if (tag.localName === "ix:nonfraction") return "number";
    const concept = tag.getAttribute("name") ?? "";
    if (/date/.test(tag.getAttribute("format") ?? "") || /Date$/.test(concept)) return "date";
    return /Name$/.test(concept) ? "name" : null;
  }

  // The browser rounds a glyph's extent to whole pixels, so it is measured large.
  function glyph(text, style) {
    const font = `${style.fontStyle} ${style.fontWeight} 200px ${style.fontFamily}`;
    if (!glyphs.has(font + text)) {
      pen.font = font;
      glyphs.set(font + text, pen.measureText(text));
    }
    return glyphs.get(font + text);
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    const style = getComputedStyle(node.parentElement);
    const size = parseFloat(style.fontSize);
    const tag = tags.findIndex((element) => element.contains(node));
    const place = cells.get(node.parentElement.closest("td, th")) ?? null;
    for (const { 0: typed, index } of node.data.matchAll(/./gsu)) {
      range.setStart(node, index);
      range.setEnd(node, index + typed.length);
      const cell = [...range.getClientRects()].at(-1);
      if (!cell || style.visibility !== "visible") continue;
      const text = style.textTransform === "uppercase" ? typed.toUpperCase() : typed;
      const ink = glyph(text, style);
      const ascent = ink.fontBoundingBoxAscent;
      const baseline = cell.top + (cell.height * ascent) / (ascent + ink.fontBoundingBoxDescent);
      const box = [
        cell.left - (ink.actualBoundingBoxLeft * size) / 200,
        baseline - (ink.actualBoundingBoxAscent * size) / 200,
        cell.left + (ink.actualBoundingBoxRight * size) / 200,
        baseline + (ink.actualBoundingBoxDescent * size) / 200,
      ];
      const kind = tag < 0 ? "" : kindOf(tags[tag]);
      characters.push([text, box, cell.left, cell.right, baseline, size, tag, kind, place]);
    }
  }
  return JSON.stringify(characters);
};
