"""Stretches of text, and which of them are plainly content: prose, captions and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ocr_omission.model.page import Box

FIGURE_CAPTION = re.compile(
    r"(?i)\s*(fig(ure|ura)?|abb(ildung)?|chart|graph|diagram|рис(унок)?|图表?|圖|図)[\s.]*[A-Z]?\.?\d"
)
_CAPTION = re.compile(
    rf"{FIGURE_CAPTION.pattern}|\s*\(?((table|tab\.|exhibit|表)\s*[A-Z]?\.?\d"
    r"|(sources?|notes?|资料来源|数据来源|来源|注)\s*\d?\s*[:：.]|[*†‡])"
)
# In heights of a span.
_PROSE_LENGTH = 16
_LEADING = 0.9
_TABLE_REACH = 7


@dataclass(frozen=True, slots=True)
class Span:
    """A line, a cell or a label. `text` is empty until it has been read."""

    box: Box
    text: str = ""

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def is_caption(self) -> bool:
        return bool(_CAPTION.match(self.text))


class Spans:
    """Says for each span whether it is prose or a table's cell."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.all = spans
        self._x0, self._y0, self._x1, self._y1 = np.array([s.box for s in spans]).reshape(-1, 4).T
        self._height = self._y1 - self._y0

    def paragraphs(self) -> set[Span]:
        """Captions and long lines, with the lines that carry them on."""
        found = {n for n, span in enumerate(self.all) if span.is_caption}
        long = {n for n, span in enumerate(self.all) if _is_wordy(span)}
        found |= {n for n in long if self.all[n].text or long & self._stacked(n)}
        waiting = list(found)
        while waiting:
            n = waiting.pop()
            below = {m for m in self._stacked(n) - found if self._y0[m] > self._y0[n]}
            found |= below
            waiting += [m for m in below if self.all[m].width > 0.7 * self.all[n].width]
        return {self.all[n] for n in found}

    def cells(self, parting: Sequence[Box] = ()) -> set[Span]:
        """Spans in a column of three or more that each have others in their row.

        A drawing between two spans parts them, as it does a bar's name from its value.
        """
        in_rows = np.array([self._has_row(n, parting) for n in range(len(self.all))], bool)
        cells = set()
        for n in np.flatnonzero(in_rows):
            near = abs(self._y0 - self._y0[n]) < _TABLE_REACH * self._height[n]
            if (in_rows & near & self._aligned(n)).sum() >= 3:
                cells.add(self.all[n])
        return cells

    def _aligned(self, n: int) -> np.ndarray:
        left, right = self._x0 - self._x0[n], self._x1 - self._x1[n]
        offset = np.minimum(np.minimum(abs(left), abs(right)), abs(left + right) / 2)
        return (offset < 0.4 * self._height[n]) & self._alike(n)

    def _alike(self, n: int) -> np.ndarray:
        return abs(self._height - self._height[n]) < 0.4 * np.maximum(self._height, self._height[n])

    def _stacked(self, n: int) -> set[int]:
        gap = np.maximum(self._y0 - self._y1[n], self._y0[n] - self._y1)
        close = (gap > -self._height[n] / 2) & (gap < _LEADING * self._height[n])
        return set(np.flatnonzero(close & self._aligned(n)).tolist())

    def _has_row(self, n: int, parting: Sequence[Box]) -> bool:
        middle = (self._y0[n] + self._y1[n]) / 2
        level = abs((self._y0 + self._y1) / 2 - middle) < 0.3 * self._height[n]
        across = [box for box in parting if box[1] < middle < box[3]]
        for m in np.flatnonzero(level & self._alike(n)):
            left, right = min(self._x1[[n, m]]), max(self._x0[[n, m]])
            parted = any(min(right, b[2]) - max(left, b[0]) > (right - left) / 2 for b in across)
            if left < right and not parted and not _is_wordy(self.all[m]):
                return True
        return False


def _is_wordy(span: Span) -> bool:
    if not span.text:
        return span.width > _PROSE_LENGTH * span.height
    letters = sum(map(str.isalpha, span.text))
    return span.width > 0.75 * _PROSE_LENGTH * span.height and letters > 0.6 * len(span.text)
