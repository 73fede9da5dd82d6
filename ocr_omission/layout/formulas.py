"""Formulas, which parsers rewrite in TeX or leave as pictures."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import cv2

from ocr_omission.layout.artwork import Artwork, boxes_in, window
from ocr_omission.layout.spans import Span
from ocr_omission.model.boxes import area, grown, intersection, share_inside
from ocr_omission.model.page import Box
from ocr_omission.model.reading import Line

_RELATION = re.compile(r"[=≈≠≡≤≥∝∈→⇒∑∏∫∂∇√]")
_FUNCTIONS = re.compile(r"\b(sin|cos|tan|log|exp|max|min|lim|arg|det|mod)h?\b")
_WORD = re.compile(r"[A-Za-z\u00c0-\u024f\u0400-\u1cff]{3,}|[\u3040-\ud7ff]")
_TALLEST_DRAWN = 4.5
"""In sizes of the type."""


def displayed(spans: Sequence[Span]) -> list[Box]:
    """Lines of symbols around a relation, with their numerators, limits and indices."""
    wordless = [span for span in spans if span.text and not _has_words(span.text)]
    found = [s for s in wordless if _RELATION.search(s.text) and any(map(str.isalpha, s.text))]
    for _ in range(2):
        near = [grown(span.box, 2 * span.height, 0.3 * span.height) for span in found]
        found = [s for s in wordless if any(area(intersection(s.box, box)) for box in near)]
    return [span.box for span in found]


def inline(lines: Sequence[Line], maths: Sequence[Box]) -> Iterator[Box]:
    """Symbols within a sentence. `maths` are the letters that are set in a font for them."""
    for line in lines:
        within = [letter for letter in maths if share_inside(letter, line.box) > 0.5]
        if line.text.isascii() and not within:
            continue
        for word in re.finditer(r"\S+", line.text):
            box = line.box_of(*word.span())
            set_apart = any(share_inside(letter, box) > 0.5 for letter in within)
            if not _has_words(word[0]) and (set_apart or any(map(_is_symbol, word[0]))):
                yield box


def drawn(art: Artwork) -> list[Box]:
    """On a page with text of its own: a row or two of outlines with an equals sign among them."""
    rows = art.clustered(art.specks if art.pieces else [], 0.8, 0.3)
    low = [row for row in rows if row[3] - row[1] < _TALLEST_DRAWN * art.size]
    return [row for row in low if row[2] - row[0] > 2 * art.size and _has_equals_sign(art, row)]


def _has_equals_sign(art: Artwork, box: Box) -> bool:
    ink = cv2.threshold(art.grey[window(box)], 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    pieces = boxes_in(ink)
    dashes = [b for b in pieces if max(0.3 * art.size, 4 * (b[3] - b[1])) < b[2] - b[0]]
    return any(
        abs(a[0] - b[0]) <= 1 and abs(a[2] - b[2]) <= 1 and 0 < b[1] - a[3] < (a[2] - a[0]) / 2
        for a in dashes
        for b in dashes
        if a[2] - a[0] < 1.5 * art.size
    )


def _has_words(text: str) -> bool:
    letters = sum(map(len, _WORD.findall(_FUNCTIONS.sub("", text))))
    return letters > 0.25 * len(text)


def _is_symbol(character: str) -> bool:
    return unicodedata.name(character, "").startswith("MATHEMATICAL")
