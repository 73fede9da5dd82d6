"""A page's words and facts, from the characters that the browser laid out."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image

from eval.corpora.base import Fact, Word
from ocr_omission.model.boxes import Box, enclosing

# In ems. A space is at least a quarter of one, and a footnote mark is raised by a third.
_WORD_GAP = 0.15
_BASELINE_SHIFT = 0.2
_OPENING = re.compile(r"\([\s$€£¥]*$")
_CLOSING = re.compile(r"[\s%]*\)")
_MINUS = re.compile(r"(?<![\w%)])[-−][$€£¥]?$")
_SIGN_REACH = 4
_LEAST_CONTRAST = 40


class Character(NamedTuple):
    """In CSS pixels. `tag` numbers the outermost tagged fact around it, or is -1."""

    text: str
    ink: Box
    left: float
    right: float
    baseline: float
    size: float
    tag: int
    kind: str
    cell: Sequence[int] | None = None
    """Of the HTML: its table's number, its row and column, and how many of each it spans."""

    @property
    def is_blank(self) -> bool:
        return unicodedata.category(self.text[0]) in ("Zs", "Cc", "Cf")


def visible(characters: Sequence[Character], image: Image.Image, scale: float) -> list[Character]:
    """Without those that leave no ink: filers pad cells and hide tags with white text."""
    grey = np.asarray(image.convert("L"))

    def shows(character: Character) -> bool:
        x0, y0, x1, y1 = (round(edge * scale) for edge in character.ink)
        patch = grey[max(0, y0 - 2) : y1 + 2, max(0, x0) : x1 + 1].tobytes()
        return bool(patch) and max(patch) - min(patch) >= _LEAST_CONTRAST

    return [character for character in characters if character.is_blank or shows(character)]


def words_of(characters: Sequence[Character], scale: float) -> list[Word]:
    """Characters that touch are one word, even across cells: (1,234 and its )."""
    runs: list[list[Character]] = []
    for character in characters:
        if character.is_blank:
            continue
        if runs and _touch(runs[-1][-1], character):
            runs[-1].append(character)
        else:
            runs.append([character])
    return [Word(_text(run), _box(run, scale)) for run in runs]


def facts_of(characters: Sequence[Character], scale: float) -> Iterator[Fact]:
    """A dash or a word that is tagged as a number, such as "two", is left out."""
    for tag, group in groupby(range(len(characters)), key=lambda index: characters[index].tag):
        inked = [index for index in group if not characters[index].is_blank]
        if tag < 0 or not inked:
            continue
        start, stop = inked[0], inked[-1] + 1
        kind = characters[start].kind
        value = " ".join(word.text for word in words_of(characters[start:stop], scale))
        if kind == "number":
            if not any(map(str.isdigit, value)):
                continue
            value, start, stop = _signed(value, characters, start, stop)
        yield Fact(value, kind, _box(characters[start:stop], scale))


def _signed(
    digits: str, characters: Sequence[Character], start: int, stop: int
) -> tuple[str, int, int]:
    """A tag holds the digits alone. Its parentheses or minus stand outside it."""
    before = _text(characters[max(0, start - _SIGN_REACH) : start])
    opening = _OPENING.search(before)
    closing = _CLOSING.match(_text(characters[stop : stop + _SIGN_REACH]))
    if opening and closing:
        return f"({digits})", start - len(opening[0]), stop + len(closing[0])
    if (minus := _MINUS.search(before)) and _touch(characters[start - 1], characters[start]):
        return f"-{digits}", start - len(minus[0]), stop
    return digits, start, stop


def _touch(left: Character, right: Character) -> bool:
    em = max(left.size, right.size)
    level = abs(left.baseline - right.baseline) < _BASELINE_SHIFT * em
    return level and abs(right.left - left.right) < _WORD_GAP * em


def _text(characters: Sequence[Character]) -> str:
    return "".join(character.text for character in characters)


def _box(characters: Sequence[Character], scale: float) -> Box:
    ink = enclosing(character.ink for character in characters if not character.is_blank)
    x0, y0, x1, y1 = (round(edge * scale) for edge in ink)
    return Box(x0, y0, max(x1, x0 + 1), max(y1, y0 + 1))
