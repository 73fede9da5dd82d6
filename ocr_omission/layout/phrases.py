"""Text as the layout sees it, alike whether the reader gave words or lines."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ocr_omission.model.boxes import Box, enclosing
from ocr_omission.model.reading import Line
from ocr_omission.model.words import RAISED

FIGURE_CAPTION = re.compile(
    r"(?i)\s*(fig(ure|ura)?|abb(ildung)?|chart|graph|diagram|рис(унок)?|图表?|圖|図)[\s.]*[A-Z]?\.?\d"
)
CAPTION = re.compile(
    rf"{FIGURE_CAPTION.pattern}|\s*\(?((table|tab\.|exhibit|表)\s*[A-Z]?[.-]?\d"
    r"|(sources?|notes?|资料来源|数据来源|来源|注)\s*\d?\s*[:：.]|[*†‡])"
)
_RAISE = str.maketrans("0123456789", RAISED)
_WORD_GAP = 0.7
"""In heights of the type."""


class Phrase(NamedTuple):
    """A line, a cell or a label. `text` is empty if it could not be read."""

    box: Box
    text: str

    @property
    def width(self) -> float:
        return self.box.width

    @property
    def height(self) -> float:
        return self.box.height

    @property
    def is_sideways(self) -> bool:
        return self.height > 2 * self.width and len(self.text) not in (1, 2)

    @property
    def size(self) -> float:
        """Of its type."""
        return max(1.0, self.width if self.is_sideways else self.height)


def phrases_of(lines: Iterable[Line]) -> list[Phrase]:
    """Words that follow one another closely are joined."""
    phrases: list[Phrase] = []
    for line in lines:
        text = line.text.strip() if line.legible else ""
        if text and line.styles and line.styles[0] == "raised":
            text = text[0].translate(_RAISE) + text[1:]
        phrase = Phrase(line.box, text)
        if phrases and _continues(phrases[-1], phrase):
            last = phrases.pop()
            phrase = Phrase(enclosing([last.box, phrase.box]), f"{last.text} {phrase.text}")
        phrases.append(phrase)
    return phrases


def rows_of(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """From the top, and each from the left."""
    rows: list[list[Phrase]] = []
    reach = float("-inf")
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.top + phrase.box.bottom):
        if phrase.box.middle > reach:
            rows.append([])
            reach = phrase.box.bottom
        rows[-1].append(phrase)
    return [sorted(row) for row in rows]


def _continues(last: Phrase, phrase: Phrase) -> bool:
    level = last.box.top < phrase.box.middle < last.box.bottom
    close = abs(phrase.box.left - last.box.right) < _WORD_GAP * min(last.height, phrase.height)
    return level and close and bool(last.text and phrase.text) and not last.is_sideways
