"""Put Arabic, Persian and Hebrew, which a page sets from the right, in the order of reading."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import bidirectional

import numpy as np

from ocr_omission.model.words import Span
from ocr_omission.reader.own_text.glyphs import GUESSED, JOINED, NEW_LINE, SPACE, Glyphs

_OPENERS, _CLOSERS = "([{«", ")]}»"
_LEADING_PERCENT = re.compile(r"(?<!\d)[%٪]\d+([.,/٫٬]\d+)*")
_ARABIC_LETTER = "\u0627"


@lru_cache(maxsize=8192)
def runs_left(text: str) -> bool:
    return any(bidirectional(character) in ("R", "AL") for character in text)


def from_the_left(glyphs: Glyphs, rows: Sequence[Span]) -> Glyphs:
    """Sort each of these rows as it stands. PDFium gives its words in no dependable order."""
    order, middles = np.arange(len(glyphs)), glyphs.start + glyphs.end
    spaced = np.r_[glyphs.gap != JOINED, True]
    ends_a_word, gaps = spaced[:-1] | spaced[1:], glyphs.gap.copy()
    for a, b in rows:
        order[a:b] = a + middles[a:b].argsort(kind="stable")
        left, right = order[a : b - 1], order[a + 1 : b]
        # PDFium may put a space on the wrong side of a sign, so none is more than a guess.
        parted = np.where(
            abs(left - right) == 1,
            spaced[np.maximum(left, right)],
            ends_a_word[left] & ends_a_word[right],
        )
        gaps[a + 1 : b] = np.where(parted, GUESSED, JOINED)
    glyphs = glyphs[order]
    glyphs.gap = gaps
    return glyphs


def in_reading_order(glyphs: Glyphs, lines: Sequence[Span]) -> Glyphs:
    """Reorder each of these lines, whose glyphs are given from the left."""
    order, gaps = np.arange(len(glyphs)), glyphs.gap.copy()
    for a, b in lines:
        rows = [row for n in range(a, b) for row in [-1] * int(gaps[n] == SPACE) + [n]]
        shown = "".join(" " if row < 0 else _first_letter(glyphs.text[row]) for row in rows)
        logical = _logical_order(shown)
        # Programs set a percent sign on either side of its number, and it is read after it.
        for match in _LEADING_PERCENT.finditer("".join(shown[n] for n in logical)):
            logical.insert(match.end() - 1, logical.pop(match.start()))
        read = "".join(shown[n] for n in logical)
        rows = [rows[n] for n in logical]
        order[a:b] = [row for row in rows if row >= 0]
        gaps[a + 1 : b] = [
            SPACE if rows[n - 1] < 0 else JOINED for n in range(len(rows)) if rows[n] >= 0
        ][1:]
        for n, bracket in _brackets(read):
            glyphs.text[rows[n]] = bracket + glyphs.text[rows[n]][1:]
    glyphs = glyphs[order]
    glyphs.gap = gaps
    return glyphs


def cells_from_the_right(glyphs: Glyphs, rows: Sequence[Span]) -> Glyphs:
    """Reverse the order of the lines in each of these rows, if most of its letters run left."""
    order, line = np.arange(len(glyphs)), (glyphs.gap == NEW_LINE).cumsum()
    leftward, letter = glyphs.where(runs_left), glyphs.where(str.isalpha)
    for a, b in rows:
        if 2 * leftward[a:b].sum() > letter[a:b].sum():
            order[a:b] = a + (-line[a:b]).argsort(kind="stable")
    return glyphs[order]


def _first_letter(text: str) -> str:
    return next(filter(str.isalnum, text), text[0])


def _logical_order(shown: str) -> list[int]:
    """Apply Unicode's bidirectional algorithm to a line as it is shown, which undoes it."""
    from bidi import algorithm

    kinds = [kind for kind in map(bidirectional, shown) if kind in ("L", "R", "AL")]
    is_latin = kinds[0] == "L" and (kinds[-1] == "L" or 2 * kinds.count("L") > len(kinds))
    # The letter before a number decides how its signs run, and here that letter comes after it.
    lead = _ARABIC_LETTER if "AL" in kinds and not is_latin else ""
    storage = algorithm.get_empty_storage()
    storage["base_level"], storage["base_dir"] = (0, "L") if is_latin else (1, "R")
    algorithm.get_embedding_levels(lead + shown, storage)
    for position, character in enumerate(storage["chars"], -len(lead)):
        character["position"] = position
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return [each["position"] for each in storage["chars"] if each["position"] >= 0]


def _brackets(line: str) -> list[tuple[int, str]]:
    """Return each bracket's position and direction, going by the word that it touches.

    Files name a mirrored bracket either way.
    """
    either, found = re.escape(_OPENERS + _CLOSERS), []
    opening, closing = rf"(?<!\S)[{either}](?=\w)", rf"(?<=\S)[{either}](?![\w{either}])"
    for pattern, brackets in ((opening, _OPENERS), (closing, _CLOSERS)):
        for match in re.finditer(pattern, line):
            found.append((match.start(), brackets[(_OPENERS + _CLOSERS).index(match[0]) % 4]))
    return found
