"""What we see on a page: lines that know the place and confidence of each character."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from ocr_omission.model.boxes import Box, Point, around
from ocr_omission.model.finding import Finding
from ocr_omission.model.words import Style

CONFIDENT = 0.88
"""Below this, our own reading of a word is no evidence against the output."""
BEYOND_DOUBT = 0.97
_LEGIBLE = 0.85
_WIDEST_CHARACTER = 1.2
"""In heights of its line."""

Source = Literal["own", "pixels", "ink", "output"]


class Setting(NamedTuple):
    """What a PDF says of a line's type, at the middle of the line."""

    font: str = ""
    shade: float = 0
    """Of its paint, from 0 for black to 255."""
    tag: str = ""
    """The name of its marked content, such as Artifact, H1 or TD."""


@dataclass(frozen=True)
class Line:
    text: str
    """Empty, or scraps, where a line was seen but could not be read: see `legible`."""
    corners: Sequence[Point]
    """Clockwise from the text's own top left, whichever way it runs on the page."""
    centres: Sequence[float]
    """Of each character, as a share of the line's length."""
    confidences: Sequence[float]
    source: Source = "pixels"
    """A PDF's `own` text, the networks' reading of `pixels`, `ink` that no box of the output covers
    and that was found to be text, or a box of the `output` that is taken on trust."""
    presence: float = 1.0
    """Our belief that it is writing, legible or not."""
    styles: Sequence[Style] = ()
    """Of each character, or empty where all are plain."""
    widths: Sequence[float] = ()
    """Of each character, as a share of the line's length, where they are known."""
    setting: Setting = Setting()  # noqa: RUF009

    @property
    def exact(self) -> bool:
        return self.source == "own"

    @cached_property
    def box(self) -> Box:
        return around(self.corners)

    @cached_property
    def length(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @cached_property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])

    @property
    def spelt_share(self) -> float:
        """How much of its length its characters account for."""
        if not self.centres or not self.length:
            return 0.0
        widest = _WIDEST_CHARACTER * self.height / self.length
        steps = (min(widest, right - left) for left, right in pairwise(self.centres))
        return min(1.0, widest + sum(steps))

    @property
    def legible(self) -> bool:
        """Whether `text` can be shown. Of a script it lacks, the recogniser reads a few letters."""
        return self.exact or (self.confidence() >= _LEGIBLE and self.spelt_share >= 0.6)

    def enlarged(self, factor: float) -> "Line":
        return replace(self, corners=[(x * factor, y * factor) for x, y in self.corners])

    def confidence(self, start: int = 0, end: int | None = None) -> float:
        """The mean over some characters, without the spaces."""
        pairs = zip(self.text[start:end], self.confidences[start:end], strict=True)
        return fmean([value for character, value in pairs if not character.isspace()] or [0.0])

    def part(self, start: int, end: int) -> "Line":
        """Return some characters of a line that was read from pixels, as a line of their own."""
        first, last = self._shares(start, end)
        return replace(
            self,
            text=self.text[start:end],
            corners=self.corners_of(start, end),
            centres=[(centre - first) / (last - first) for centre in self.centres[start:end]],
            confidences=self.confidences[start:end],
        )

    def corners_of(self, start: int, end: int) -> list[Point]:
        """Return the outline of the characters from `start` up to `end`."""
        a, b, c, d = self.corners
        first, last = self._shares(start, end)
        return [
            (p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1]))
            for p, q, share in ((a, b, first), (a, b, last), (d, c, last), (d, c, first))
        ]

    def box_of(self, start: int, end: int) -> Box:
        (left, top), (right, level), (_, bottom), _ = self.corners
        if top != level or right < left or bottom < top:
            return around(self.corners_of(start, end))
        first, last = self._shares(start, end)
        return Box(left + first * (right - left), top, left + last * (right - left), bottom)

    def _shares(self, start: int, end: int) -> tuple[float, float]:
        if self.widths:
            before, after = self.widths[start] / 2, self.widths[end - 1] / 2
        else:
            before = after = 0.35 * self.height / (self.length or 1)
        first, last = self.centres[start] - before, self.centres[end - 1] + after
        return first if first > 0 else 0.0, last if last < 1 else 1.0


Reading = Sequence[Line]
"""The lines of one page, with those that were seen but not read."""


@dataclass(frozen=True)
class PageReading:
    """What the reader gives the layout."""

    size: tuple[int, int]
    lines: Sequence[Line]
    hidden: Sequence[Line] = ()
    """Text that a PDF holds and no reader sees, such as white on white. Never a scan's layer."""
    marks: Sequence[Finding] = ()
    rules: Sequence[Box] = ()
    """Straight drawn lines, as of a table."""
