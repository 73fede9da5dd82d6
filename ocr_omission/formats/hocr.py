"""hOCR 1.2, as HTML or XHTML, whole or as the bare page that Tesseract's API returns."""

import re
from collections.abc import Iterator

from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    UnreadableOutputError,
    boxed,
    laid_out,
    number,
    stated_size,
    unboxed,
)
from ocr_omission.formats.xml_file import Element, XmlFile, numbers
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Cell

_HOCR = re.compile(r"""(class|name)\s*=\s*["']?(ocr_page|ocr-system|ocr-capabilities)""")
_CHARACTERS = {"ocrx_cinfo", "ocr_cinfo", "ocr_glyph", "ocr_symbol"}
_NOT_TEXT = {"ocr_photo", "ocr_image", "ocr_linedrawing", "ocr_separator", "ocr_noise"}


def _hocr(text: str) -> Iterator[PageOutput]:
    # An HTML parser forgives a missing end, which would pass for text that OCR lost.
    if text.count("<div") > text.count("</div") + len(re.findall(r"<div[^<>]*/>", text)):
        raise UnreadableOutputError("is cut short: its last page does not end")
    file = XmlFile(text)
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
        spans = [[numbers(each, "rowspan", "colspan") for each in row] for row in rows]
        cells |= zip((each for row in rows for each in row), laid_out(index, spans), strict=True)
    return cells


def _finest(element: Element) -> list[tuple[Element, OutputBlock]]:
    """Return an element's words or, if it has none, its lines, whatever their class."""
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


HOCR = Format("hOCR", lambda head: head.startswith("<") and _HOCR.search(head), _hocr)
