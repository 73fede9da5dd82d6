"""Plain text, Markdown or HTML: output without boxes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

from ocr_omission.formats.markup import PAGE_MARK, Syntax
from ocr_omission.formats.page_output import PageOutput, passages_at

NAME = "plain text, Markdown or HTML"
_HTML_START = re.compile(r"\s*(?:<\?xml[^<>]*>\s*)?<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_SYNTAXES: dict[str, Syntax] = {".txt": "plain", ".html": "html", ".htm": "html", ".xhtml": "html"}


def syntax_of(text: str, name: str) -> Syntax:
    named = _SYNTAXES.get(PurePath(name).suffix.lower(), "markdown")
    return "html" if _HTML_START.match(text) else named


def read(text: str, name: str = "") -> Iterator[PageOutput]:
    """The marks stay in the pages, which can so be put together again."""
    marks = list(PAGE_MARK.finditer(text))
    # Marker's stand before each page, and the others' after it.
    if marks and marks[0][0].startswith("{") and not text[: marks[0].start()].strip():
        marks = [mark for mark in marks[1:] if mark[0].startswith("{")]
    spans = pairwise([0, *(mark.end() for mark in marks), len(text)])
    for passage in passages_at(text, spans, syntax_of(text, name)):
        yield PageOutput(passages=(passage,))
