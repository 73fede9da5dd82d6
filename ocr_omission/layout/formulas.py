"""Formulas, which parsers rewrite in TeX or leave as pictures."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ocr_omission.layout.artwork import Artwork, boxes_in, window
from ocr_omission.layout.phrases import Phrase
from ocr_omission.model.boxes import Box, area, grown, intersection, share_inside
from ocr_omission.model.reading import Line

_RELATION = re.compile(r"[=≈≠≡≤≥∝∈→⇒∑∏∫∂∇√]")
_FUNCTIONS = re.compile(r"\b(sin|cos|tan|log|exp|max|min|lim|arg|det|mod)h?\b")
_WORD = re.compile(r"[A-Za-z\u00c0-\u024f\u0400-\u1cff]{3,}|[\u3040-\ud7ff]")
# In sizes of the type.
_TALLEST_DRAWN = 4.5
_LONGEST_CELL = 12


def written(lines: Sequence[Line], phrases: Sequence[Phrase]) -> list[Box]:
    """The formulas in a page's text. What stands in a table's cell is none."""
    found = [*_displayed(phrases), *_inline(lines)]
    cells = _cells(phrases) if found else []
    return [box for box in found if not any(share_inside(box, cell) > 0.5 for cell in cells)]


def _cells(phrases: Sequence[Phrase]) -> list[Box]:
    """Short phrases with others in their row, in a column of three or more."""
    short = [phrase.box for phrase in phrases if phrase.width < _LONGEST_CELL * phrase.height]
    x0, y0, x1, y1 = np.reshape(short, (-1, 4)).T
    height = y1 - y0
    in_row = np.array(
        [(abs(y0 + y1 - b.top - b.bottom) < 0.6 * height).sum() > 1 for b in short], bool
    )

    def column(box: Box) -> np.ndarray:
        left, right = x0 - box.left, x1 - box.right
        aligned = np.minimum.reduce([abs(left), abs(right), abs(left + right) / 2]) < 0.4 * height
        return np.flatnonzero(in_row & aligned & (abs(y0 - box.top) < 7 * height))

    return [
        box for box, has_row in zip(short, in_row, strict=True) if has_row and len(column(box)) > 2
    ]


def _displayed(phrases: Sequence[Phrase]) -> list[Box]:
    """Lines of symbols around a relation, with their numerators, limits and indices."""
    wordless = [phrase for phrase in phrases if phrase.text and not _has_words(phrase.text)]
    found = [s for s in wordless if _RELATION.search(s.text) and any(map(str.isalpha, s.text))]
    for _ in range(2):
        near = [grown(phrase.box, 2 * phrase.height, 0.3 * phrase.height) for phrase in found]
        found = [s for s in wordless if any(area(intersection(s.box, box)) for box in near)]
    return [phrase.box for phrase in found]


def _inline(lines: Sequence[Line]) -> Iterator[Box]:
    """Symbols within a sentence: mathematical letters, or any in a font for them."""
    for line in lines:
        if line.text.isascii() and "formula" not in line.styles:
            continue
        for word in re.finditer(r"\S+", line.text):
            styled = zip(word[0], line.styles[word.start() :], strict=False)
            set_apart = any(letter.isalpha() and style == "formula" for letter, style in styled)
            if not _has_words(word[0]) and (set_apart or any(map(_is_symbol, word[0]))):
                yield line.box_of(*word.span())


def drawn(art: Artwork) -> list[Box]:
    """On a page with text of its own: a row or two of outlines with an equals sign among them."""
    rows = art.clustered(art.specks if art.pieces else [], 0.8, 0.3)
    low = [row for row in rows if row.height < _TALLEST_DRAWN * art.size]
    return [row for row in low if row.width > 2 * art.size and _has_equals_sign(art, row)]


def _has_equals_sign(art: Artwork, box: Box) -> bool:
    ink = cv2.threshold(art.grey[window(box)], 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    pieces = boxes_in(ink)
    dashes = [b for b in pieces if max(0.3 * art.size, 4 * b.height) < b.width]
    return any(
        abs(a.left - b.left) <= 1
        and abs(a.right - b.right) <= 1
        and 0 < b.top - a.bottom < (a.width) / 2
        for a in dashes
        for b in dashes
        if a.width < 1.5 * art.size
    )


def _has_words(text: str) -> bool:
    letters = sum(map(len, _WORD.findall(_FUNCTIONS.sub("", text))))
    return letters > 0.25 * len(text)


def _is_symbol(character: str) -> bool:
    return unicodedata.name(character, "").startswith("MATHEMATICAL")
