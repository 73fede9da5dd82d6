"""Plain text, Markdown or HTML, with or without DeepSeek-OCR's grounding: output without boxes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

from ocr_omission.formats.markup import PAGE_MARK
from ocr_omission.formats.markup.printout import Syntax
from ocr_omission.formats.page_output import Format, PageOutput, Passage, origins_in, unboxed

_HTML_START = re.compile(r"\s*(?:<\?xml[^<>]*>\s*)?<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_SYNTAXES: dict[str, Syntax] = {".txt": "plain", ".html": "html", ".htm": "html", ".xhtml": "html"}
# A label and its boxes open each part. A reply that ran out of tokens may stop within the boxes,
# and one that was decoded without its special tokens has no tags.
_GROUNDING = re.compile(
    r"<\|ref\|>((?:(?!<\|).)*+)<\|/ref\|>\s*<\|det\|>[-\d\s.,\[\]]*(?:<\|/det\|>)?"
    r"|^[a-z_]{3,20}\[(?:\[\d+(?:, ?\d+){3}\](?:, ?)?)+\](?=[ \t]*\r?$)",
    re.DOTALL | re.MULTILINE,
)


def syntax_of(text: str, name: str) -> Syntax:
    if _HTML_START.match(text):
        return "html"
    named = _SYNTAXES.get(PurePath(name).suffix.lower(), "markdown")
    return "markdown" if _GROUNDING.search(text) else named


def read(text: str, syntax: Syntax) -> Iterator[PageOutput]:
    """Split text into pages, which keep their page marks so that they can be joined again."""
    marks = list(PAGE_MARK.finditer(text))
    # Marker's stand before each page, and the others' after it.
    if marks and marks[0][0].startswith("{") and not text[: marks[0].start()].strip():
        marks = [mark for mark in marks[1:] if mark[0].startswith("{")]
    spans = list(pairwise([0, *(mark.end() for mark in marks), len(text)]))
    for (start, stop), origin in zip(spans, origins_in(text, spans), strict=True):
        yield unboxed([Passage(text[start:stop], syntax, origin)])


def without_grounding(text: str) -> str:
    """Replace the grounding tags with as many blanks, so that all positions are kept."""
    labels, between = {*_GROUNDING.findall(text)}, _GROUNDING.sub("", text)
    # Asked for lines and not for Markdown, it puts each line's text where the label would be.
    names_lines = not PAGE_MARK.sub("", between).strip() and not labels <= {"image", ""}

    def blanked(part: re.Match[str]) -> str:
        kept = " " * len("<|ref|>") + part[1] if names_lines and part[1] else ""
        return kept + re.sub(r"[^\r\n]", " ", part[0][len(kept) :])

    return _GROUNDING.sub(blanked, text)


DEEPSEEK = Format(
    "DeepSeek-OCR", _GROUNDING.search, lambda text: read(without_grounding(text), "markdown")
)
