"""The standard files of OCR engines, which place each word or line: hOCR, ALTO, PAGE and TSV."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, TypeAlias

from lxml import etree

from ocr_omission.formats.page_output import (
    LINE_END,
    TOO_DEEP,
    Format,
    PageOutput,
    Passage,
    Placed,
    UnknownFormatError,
    UnreadableOutputError,
    boxed,
    cell_at,
    laid_out,
    number,
    outlined,
    stated_size,
    unboxed,
)
from ocr_omission.limits import MAX_NESTING
from ocr_omission.model.boxes import Box, Point
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Cell, Origin

Element: TypeAlias = etree._Element

_XML_START = re.compile(r"<\?xml|<!DOCTYPE\s+(?!(?i:html))|(?s:<!--.*?)?<(\w+:)?(alto|PcGts)\b")
_TEXT_START = re.compile(r"""CONTENT=["']|>\s*+(?!<)""")


class _File:
    """XML or HTML, a page at a time. Nothing is expanded or fetched."""

    def __init__(self, text: str) -> None:
        self.text, self.reached = text, 0
        self.line_starts = [0, *(end.end() for end in LINE_END.finditer(text))]

    def elements(self, *tags: str, **options: Any) -> Iterator[Element]:
        data = io.BytesIO(self.text.encode(errors="replace"))
        if "html" not in options:
            options |= {"resolve_entities": False, "load_dtd": False, "no_network": True}
        events = etree.iterparse(data, tag=tags or None, encoding="utf-8", **options)
        try:
            for _, element in events:
                if element.xpath("/" + "/".join("*" * (MAX_NESTING + 1))):
                    raise UnreadableOutputError(TOO_DEEP)
                yield element
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise UnreadableOutputError(TOO_DEEP) from error
            if "Premature end" in error.msg or not self.text.rstrip("\0 \t\r\n").endswith(">"):
                raise UnreadableOutputError("is cut short: its XML does not end") from error
            raise UnreadableOutputError(f"is not valid XML: {error.msg}") from error
        if any("depth" in error.message for error in events.error_log):
            raise UnreadableOutputError(TOO_DEEP)

    def passage(self, element: Element, text: str, cell: Cell | None = None) -> Passage:
        """The parser gives an element's line alone, so its text is looked for from there."""
        line = min(element.sourceline or 1, len(self.line_starts))
        at = self.line_starts[line - 1]
        at = max(at, self.reached) if bisect_right(self.line_starts, self.reached) == line else at
        for start in islice(_TEXT_START.finditer(self.text, at), 30):
            written = self.text[start.end() : start.end() + len(text)]
            alike = re.split(r"""[&<"'\s]""", written)[0]
            if (alike or written.startswith("&")) and text.startswith(alike):
                at = self.reached = start.end()
                break
        line = bisect_right(self.line_starts, at)
        return Passage(text, "plain", Origin("", line, at - self.line_starts[line - 1] + 1), cell)


def _is_xml(head: str) -> bool:
    return bool(_XML_START.match(head)) and not re.search(r"(?i)<html\b", head[:1000])


def _is_xml_of(head: str, root: str) -> bool:
    return _is_xml(head) and bool(re.search(rf"<(\w+:)?{root}\b", head))


def _xml(text: str) -> _File:
    file = _File(text)
    root = next(file.elements(events=("start",)))
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise UnreadableOutputError("declares XML entities, which are never expanded")
    return file


def _other_xml(text: str) -> Iterator[PageOutput]:
    _xml(text)
    raise UnknownFormatError


# hOCR 1.2, as HTML or XHTML, whole or as the bare page that Tesseract's API returns

_HOCR = re.compile(r"""(class|name)\s*=\s*["']?(ocr_page|ocr-system|ocr-capabilities)""")
_CHARACTERS = {"ocrx_cinfo", "ocr_cinfo", "ocr_glyph", "ocr_symbol"}
_NOT_TEXT = {"ocr_photo", "ocr_image", "ocr_linedrawing", "ocr_separator", "ocr_noise"}


def _hocr(text: str) -> Iterator[PageOutput]:
    # An HTML parser forgives a missing end, which would pass for text that OCR lost.
    if text.count("<div") > text.count("</div") + len(re.findall(r"<div[^<>]*/>", text)):
        raise UnreadableOutputError("is cut short: its last page does not end")
    file = _File(text)
    for page in file.elements("div", "body", "section", "article", "main", "p", html=True):
        if "ocr_page" not in _classes(page):
            continue
        properties, cells = _properties(page), _hocr_cells(page)
        # Tesseract gives the rectangle that it was told to read, which may not be the whole image.
        left, top, right, bottom = _bbox(properties) or (0, 0, 0, 0)
        index = properties.get("ppageno")
        fields = {"number": int(number(index[0])) + 1 if index else None, "has_tables": bool(cells)}
        placed = []
        for element, block in (each for part in page.iterchildren("*") for each in _finest(part)):
            holders = (element, *element.iterancestors("td", "th")) if cells else ()
            cell = next((cells[holder] for holder in holders if holder in cells), None)
            placed.append((block, file.passage(element, block.text, cell)))
        if not placed and (whole := _hocr_text(page).strip()):
            yield unboxed([file.passage(page, whole)], **fields)  # boxes are optional
        else:
            yield boxed(placed, stated_size(right, bottom) if left == top == 0 else None, **fields)
        page.clear()


def _hocr_cells(page: Element) -> dict[Element, Cell]:
    cells: dict[Element, Cell] = {}
    for index, table in enumerate(page.iter("table")):
        rows = [row.xpath("td|th") for row in table.xpath("tr|*/tr")]
        spans = [[_numbers(each, "rowspan", "colspan") for each in row] for row in rows]
        cells |= zip((each for row in rows for each in row), laid_out(index, spans), strict=True)
    return cells


def _finest(element: Element) -> list[tuple[Element, OutputBlock]]:
    """Words where there are any; else lines, which go by several class names."""
    classes = _classes(element)
    if classes & (_CHARACTERS | _NOT_TEXT):
        return []
    is_word = "ocrx_word" in classes
    children = () if is_word else element.iterchildren("*")
    if finer := [each for child in children for each in _finest(child)]:
        return finer
    properties = _properties(element)
    if (box := _bbox(properties)) is None:
        return []
    text = _word_text(element) if is_word else " ".join(_hocr_text(element).split())
    confidence = number(properties["x_wconf"][0]) / 100 if properties.get("x_wconf") else None
    return [(element, OutputBlock(text, box, confidence))] if text.strip() else []


def _word_text(word: Element) -> str:
    # Tesseract can put each character on a line of its own, or follow a word with alternatives.
    if (word.text or "").strip() and word.xpath(".//*[starts-with(@id, 'choice')]"):
        return str(word.text).strip()
    return "".join(line.strip() for line in _hocr_text(word).splitlines())


def _hocr_text(element: Element) -> str:
    return "".join(element.xpath(".//text()[not(parent::del)]"))


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _properties(element: Element) -> dict[str, list[str]]:
    title = re.sub(r'"[^"]*"', "", element.get("title", ""))
    return {field[0]: field[1:] for field in map(str.split, title.split(";")) if field}


def _bbox(properties: dict[str, list[str]]) -> Box | None:
    if "bbox" not in properties:
        return None
    x0, y0, x1, y1 = map(number, properties["bbox"])
    return Box(x0, y0, x1, y1)


def _numbers(element: Element, *attributes: str) -> list[float]:
    return [number(element.get(name) or "0") for name in attributes]


# ALTO, versions 1 to 4, in any namespace

_UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}
_PLACE = ("HPOS", "VPOS", "WIDTH", "HEIGHT")


def _alto(text: str) -> Iterator[PageOutput]:
    file, dpi, by_tesseract = _xml(text), None, False
    for element in file.elements("{*}MeasurementUnit", "{*}softwareName", "{*}Page"):
        content, lines = (element.text or "").strip().lower(), list(element.iter("{*}TextLine"))
        if element.tag.endswith("MeasurementUnit"):
            dpi = _UNITS_PER_INCH.get(content)
        elif element.tag.endswith("softwareName"):
            by_tesseract |= content.startswith("tesseract")
        elif all(_alto_outline(line) or _has_placed_words(line) for line in lines):
            words = (each for line in lines for each in _alto_words(line, by_tesseract))
            placed = ((block, file.passage(holder, block.text)) for holder, block in words)
            size = stated_size(*_numbers(element, "WIDTH", "HEIGHT"))
            yield boxed(placed, size, unit="length" if dpi else "pixel", dpi=dpi)
        else:  # every place is optional
            yield unboxed(file.passage(line, _alto_text(line)) for line in lines)
        element.clear()


def _alto_words(line: Element, by_tesseract: bool) -> list[tuple[Element, OutputBlock]]:
    if not _has_placed_words(line):  # Line-level recognisers place the line alone.
        return [(line, outlined(_alto_text(line), _alto_outline(line)))]
    words = []
    for string in line.findall("{*}String"):
        score = string.get("WC") or None
        # Tesseract writes "0." and then a percentage: 0.5 is 5% and 0.100 is 100%.
        score = score and (
            number(score.removeprefix("0.")) / 100 if by_tesseract else number(score)
        )
        words.append((string, outlined(string.get("CONTENT", ""), _alto_outline(string), score)))
    if words and (hyphen := line.find("{*}HYP")) is not None:
        string, last = words.pop()
        x0, y0, x1, y1 = last.box
        end = number(hyphen.get("HPOS", x1)) + number(hyphen.get("WIDTH", "0"))
        words.append(
            (string, OutputBlock(f"{last.text}-", Box(x0, y0, max(x1, end), y1), last.confidence))
        )
    return words


def _alto_text(line: Element) -> str:
    text = " ".join(string.get("CONTENT", "") for string in line.findall("{*}String"))
    return text if line.find("{*}HYP") is None else f"{text}-"


def _has_placed_words(line: Element) -> bool:
    return all(map(_alto_outline, line.findall("{*}String")))


def _alto_outline(element: Element) -> list[Point]:
    if all(name in element.attrib for name in _PLACE):
        left, top, width, height = _numbers(element, *_PLACE)
        return [(left, top), (left + width, top + height)]
    polygon = element.find("{*}Shape/{*}Polygon")
    flat = [] if polygon is None else polygon.get("POINTS", "").replace(",", " ").split()
    return list(zip(map(number, flat[::2]), map(number, flat[1::2]), strict=True))


# PAGE, 2010 to 2019. Its coordinates refer to the original image, whatever was done to it.


def _page_xml(text: str) -> Iterator[PageOutput]:
    file = _xml(text)
    for page in file.elements("{*}Page"):
        tables = {table: index for index, table in enumerate(page.iter("{*}TableRegion"))}
        placed = _lowest_text(page, file, tables, _reading_order(page))
        if not placed and any((each.text or "").strip() for each in page.iter("{*}Unicode")):
            raise ValueError("its text has no coordinates")
        size = stated_size(*_numbers(page, "imageWidth", "imageHeight"))
        yield boxed(placed, size, has_tables=any(passage.cell for _, passage in placed))
        page.clear()


def _reading_order(page: Element) -> dict[str, int]:
    order: dict[str, int] = {}
    pending = page.findall("{*}ReadingOrder")
    while pending:
        order.setdefault((group := pending.pop()).get("regionRef", ""), len(order))
        pending += sorted(group.iterchildren("{*}*"), key=lambda e: _numbers(e, "index"))[::-1]
    return {region: rank for region, rank in order.items() if region}


def _lowest_text(
    element: Element,
    file: _File,
    tables: dict[Element, int],
    order: dict[str, int],
    cell: Cell | None = None,
) -> list[Placed]:
    """Text may stand at every level, from region to word. The lowest that has any counts."""
    # TableCell is Transkribus's addition to the schema.
    if (table := tables.get(element.getparent())) is not None:
        if (role := element.find("{*}Roles/{*}TableCellRole")) is not None:
            cell = cell_at(table, *_numbers(role, "rowIndex", "columnIndex", "rowSpan", "colSpan"))
        elif "row" in element.attrib:
            cell = cell_at(table, *_numbers(element, "row", "col", "rowSpan", "colSpan"))
    parts = [
        (order.get(part.get("id"), len(order) + 1), _lowest_text(part, file, tables, order, cell))
        for part in element.iterchildren("{*}*")
        if part.tag.endswith(("Region", "TableCell", "TextLine", "Word"))
    ]
    if lower := [each for _, placed in sorted(parts, key=lambda p: p[0]) for each in placed]:
        return lower
    variants, coords = element.findall("{*}TextEquiv"), element.find("{*}Coords")
    if not variants or coords is None:
        return []
    pairs = [pair.split(",") for pair in coords.get("points", "").split()]
    pairs += [[point.get("x"), point.get("y")] for point in coords.iter("{*}Point")]  # before 2013
    chosen = min(variants, key=lambda variant: _numbers(variant, "index"))
    text = chosen.findtext("{*}Unicode") or chosen.findtext("{*}PlainText") or ""
    if not pairs or not text.strip():
        return []
    confidence = number(chosen.get("conf")) if chosen.get("conf") else None
    block = outlined(text, [(number(x), number(y)) for x, y in pairs], confidence)
    return [(block, file.passage(chosen, text, cell))]


# Tesseract's TSV. It has no quoting, and its API leaves out the header.

_TSV = re.compile(r"level\tpage_num\t|[1-5](\t-?\d+){9}\t-?\d", re.IGNORECASE)
_PAGE, _WORD = 1, 5
_NUMERIC_COLUMNS = 11


def _tsv(text: str) -> Iterator[PageOutput]:
    level = None
    for page_number, rows in groupby(_rows(text), key=lambda row: row[1][1]):
        size, words = None, []
        for line, row in rows:
            level = number(row[0])
            left, top, width, height, confidence = map(number, row[6:_NUMERIC_COLUMNS])
            if level == _PAGE and left == top == 0:
                size = stated_size(width, height)
            elif level == _WORD:
                word, box = row[_NUMERIC_COLUMNS], Box(left, top, left + width, top + height)
                origin = Origin("", line, len("\t".join(row[:_NUMERIC_COLUMNS])) + 2)
                block = OutputBlock(word, box, max(0, confidence) / 100)
                words.append((block, Passage(word, origin=origin)))
        yield boxed(words, size, number=int(number(page_number)))
    if level is None:
        yield PageOutput()  # a header alone: nothing was read
    elif level not in (_PAGE, _WORD):
        raise UnreadableOutputError("is cut short: its last block has no word")


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for line_number, line in enumerate(io.StringIO(text, newline=None), 1):
        row = line.rstrip("\n").split("\t")
        if not line.strip() or row[0].lower() == "level":
            continue
        if len(row) < _NUMERIC_COLUMNS or not row[_NUMERIC_COLUMNS - 1]:
            raise UnreadableOutputError(f"is cut short: line {line_number} lacks columns")
        yield line_number, [*row, ""]  # editors strip the tab before an empty text


TSV = Format("Tesseract TSV", _TSV.match, _tsv)
FORMATS = (
    Format("hOCR", lambda head: head.startswith("<") and _HOCR.search(head), _hocr),
    TSV,
    Format("ALTO", lambda head: _is_xml_of(head, "alto"), _alto),
    Format("PAGE", lambda head: _is_xml_of(head, "PcGts"), _page_xml),
)
OTHER_XML = Format("XML", _is_xml, _other_xml)
