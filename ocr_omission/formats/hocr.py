"""hOCR 1.2, as HTML or XHTML, whole or as the bare page that Tesseract's API returns."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from ocr_omission.formats._xml import Element
from ocr_omission.formats.page_output import (
    TOO_DEEP,
    PageOutput,
    Passage,
    UnreadableOutputError,
    number,
    stated_size,
)
from ocr_omission.model.page import Block, Box

NAME = "hOCR"
_SIGNATURE = re.compile(r"""(class|name)\s*=\s*["']?(ocr_page|ocr-system|ocr-capabilities)""")
_PAGE_TAGS = ("div", "body", "section", "article", "main", "p")
_QUOTED = re.compile(r'"[^"]*"')
_CHARACTERS = {"ocrx_cinfo", "ocr_cinfo", "ocr_glyph", "ocr_symbol"}
_NOT_TEXT = {"ocr_photo", "ocr_image", "ocr_linedrawing", "ocr_separator", "ocr_noise"}


def recognises(text: str) -> bool:
    return text.startswith("<") and bool(_SIGNATURE.search(text))


def read(text: str) -> Iterator[PageOutput]:
    # An HTML parser forgives a missing end, which would pass for text that OCR lost.
    if text.count("<div") > text.count("</div") + len(re.findall(r"<div[^<>]*/>", text)):
        raise UnreadableOutputError("is cut short: its last page does not end")
    events = etree.iterparse(io.BytesIO(text.encode()), html=True, encoding="utf-8", tag=_PAGE_TAGS)
    for _, element in events:
        if "ocr_page" in _classes(element):
            yield _page(element)
            element.clear()
    if any("depth" in error.message for error in events.error_log):
        raise UnreadableOutputError(TOO_DEEP)


def _page(page: Element) -> PageOutput:
    properties = _properties(page)
    # Tesseract gives the rectangle that it was told to read, which need not be the whole image.
    left, top, right, bottom = _box(properties) or (0, 0, 0, 0)
    index = properties.get("ppageno")
    page_number = int(number(index[0])) + 1 if index else None
    blocks = tuple(block for child in page.iterchildren("*") for block in _finest_text(child))
    if not blocks and (text := _text(page).strip()):
        return PageOutput(passages=[Passage(text)], number=page_number)  # boxes are optional
    size = stated_size(right, bottom) if left == top == 0 else None
    return PageOutput(blocks, size, number=page_number)


def _finest_text(element: Element) -> list[Block]:
    """Words where there are any; else lines, which go by several class names."""
    classes = _classes(element)
    if classes & (_CHARACTERS | _NOT_TEXT):
        return []
    is_word = "ocrx_word" in classes
    children = () if is_word else element.iterchildren("*")
    if blocks := [block for child in children for block in _finest_text(child)]:
        return blocks
    properties = _properties(element)
    if (box := _box(properties)) is None:
        return []
    block = Block(_word_text(element) if is_word else " ".join(_text(element).split()), box)
    if confidence := properties.get("x_wconf"):
        block = replace(block, confidence=number(confidence[0]) / 100)
    return [block] if block.has_text else []


def _word_text(word: Element) -> str:
    # Tesseract can put each character on a line of its own, or follow a word with alternatives.
    if (word.text or "").strip() and word.xpath(".//*[starts-with(@id, 'choice')]"):
        return str(word.text).strip()
    return "".join(line.strip() for line in _text(word).splitlines())


def _text(element: Element) -> str:
    return "".join(element.xpath(".//text()[not(parent::del)]"))


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _properties(element: Element) -> dict[str, list[str]]:
    fields = (field.split() for field in _QUOTED.sub("", element.get("title", "")).split(";"))
    return {field[0]: field[1:] for field in fields if field}


def _box(properties: dict[str, list[str]]) -> Box | None:
    if "bbox" not in properties:
        return None
    x0, y0, x1, y1 = map(number, properties["bbox"])
    return x0, y0, x1, y1
