"""Our reading of some pages beside the output's text, and how far apart two letters stand."""

from bisect import bisect
from collections.abc import Sequence

from ocr_omission.check.text.letters import FREE, Letters, Span
from ocr_omission.model.page import Block, Point
from ocr_omission.model.reading import Line, Reading

CONFIDENT = 0.88
"""Below this, our own reading of a word is no evidence against the output."""
BEYOND_DOUBT = 0.97


class Comparison:
    """Each letter of the output can account for one letter of the reading, and no more."""

    def __init__(self, readings: Sequence[Reading], output: str | Sequence[Block]) -> None:
        self.lines = [line for reading in readings for line in reading]
        self.pages = [page for page, reading in enumerate(readings) for _ in reading]
        self.blocks = [] if isinstance(output, str) else output
        self.ours = Letters([line.text for line in self.lines])
        self.theirs = Letters(
            output.splitlines() if isinstance(output, str) else [block.text for block in output]
        )
        self.echoes: set[int] = set()
        """The output's lines that say another once more than the page does."""
        self.vouched: set[int] = set()
        """The output's letters that stand for lines which we cannot read."""
        self._anchors: list[int] = []
        self._their_anchors: list[int] = []
        self._centres: dict[int, Point] = {}

    def note_anchors(self) -> None:
        """Let `expected` and `same_page` go by the pairs made so far."""
        self._anchors = [i for i, partner in enumerate(self.ours.partner) if partner != FREE]
        self._their_anchors = [
            i for i, partner in enumerate(self.theirs.partner) if partner != FREE
        ]

    def expected(self, ours: int) -> list[int]:
        """Where the output would have this letter, going by the nearest pair on either side."""
        after = bisect(self._anchors, ours)
        anchors = self._anchors[max(0, after - 1) : after + 1]
        guesses = [self.ours.partner[anchor] + ours - anchor for anchor in anchors]
        return guesses or [ours * len(self.theirs) // max(1, len(self.ours))]

    def detour(self, ours: int, theirs: int) -> int:
        """How many letters `theirs` is from where it was expected."""
        return min(abs(theirs - guess) for guess in self.expected(ours))

    def pages_around(self, theirs: int) -> range:
        """The pages that their letter may be of, going by the pairs around it."""
        after = bisect(self._their_anchors, theirs)
        pages = [
            self.page_of(self.theirs.partner[self._their_anchors[index]])
            if 0 <= index < len(self._their_anchors)
            else end
            for index, end in ((after - 1, 0), (after, self.pages[-1] if self.pages else 0))
        ]
        return range(min(pages), max(pages) + 1)

    def same_page(self, ours: int, theirs: int) -> bool:
        return not self.pages[-1] or self.page_of(ours) in self.pages_around(theirs)

    def same_place(self, ours: int, theirs: int) -> bool:
        """Whether our letter lies in the output's box that holds theirs."""
        x, y = self.centre(ours)
        x0, y0, x1, y1 = self.blocks[self.theirs.line[theirs]].box
        slack = 0.4 * self.line_of(ours).height
        return x0 - slack <= x <= x1 + slack and y0 - slack <= y <= y1 + slack

    def page_of(self, ours: int) -> int:
        return self.pages[self.ours.line[ours]]

    def line_of(self, ours: int) -> Line:
        return self.lines[self.ours.line[ours]]

    def columns(self, span: Span, extent: Span | None = None) -> Span:
        """Where our letters, or an extent around them, stand in the first one's line."""
        start, end = extent or self.ours.extent(span)
        first = self.ours.line_offsets[self.ours.line[span[0]]]
        return max(0, start - first), min(len(self.line_of(span[0]).text), end - first)

    def confidence(self, span: Span) -> float:
        line = self.line_of(span[0])
        return 1.0 if line.exact else line.confidence(*self.columns(span))

    def centre(self, ours: int) -> Point:
        if ours not in self._centres:
            x0, y0, x1, y1 = self.line_of(ours).box_of(*self.columns((ours, ours + 1)))
            self._centres[ours] = (x0 + x1) / 2, (y0 + y1) / 2
        return self._centres[ours]


def is_sure(line: Line) -> bool:
    return line.legible and line.confidence() >= CONFIDENT


def is_beyond_doubt(line: Line) -> bool:
    return line.exact or (line.legible and line.confidence() >= BEYOND_DOUBT)
