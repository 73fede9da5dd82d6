"""One generated page with its layers."""

from collections.abc import Iterator

from pydantic import Field

from eval.stored.base import MetricTable
from eval.stored.values import Entry, Table
from ocr_omission.score.constants import SILENT_OUTCOMES

# In the image's pixels. At a phone's width, a close-up makes the finest print legible.
_CLOSE_UP_WIDTH = 140
_CLOSE_UP_MARGIN = 8
_CLOSE_UPS = 4


class Region(Table):
    box: list[float] = Field(min_length=4, max_length=4)
    text: str
    kind: str = ""
    """A lost fact's outcome, or a finding's kind."""


class Picture(Table):
    box: list[float] = Field(min_length=4, max_length=4)
    image: str


class Demo(MetricTable):
    """What the engine and `check` made of the page, in the image's pixels."""

    current_version = 2

    page: str
    width: int
    height: int
    image: str
    ink: str
    """A PNG of the image's size, opaque where ink lies outside every block."""
    blocks: list[Region]
    lost: list[Region]
    """Every fact that was not found, the misread ones too."""
    findings: list[Region]
    close_ups: list[Picture] = Field(default_factory=list)
    """Of the `enlarged` facts, from the scan's own pixels. The first release pinned none."""

    @property
    def silently_lost(self) -> list[Region]:
        return [fact for fact in self.lost if fact.kind in SILENT_OUTCOMES]

    @property
    def enlarged(self) -> list[Region]:
        return self.silently_lost[:_CLOSE_UPS]

    def window(self, fact: Region) -> list[float]:
        """The part of the page that a fact's close-up shows."""
        x0, y0, x1, y1 = fact.box
        width = min(max(_CLOSE_UP_WIDTH, x1 - x0 + 2 * _CLOSE_UP_MARGIN), self.width)
        left = min(max(0, (x0 + x1 - width) / 2), self.width - width)
        top, bottom = max(0, y0 - _CLOSE_UP_MARGIN), min(self.height, y1 + _CLOSE_UP_MARGIN)
        return [round(edge, 1) for edge in (left, top, left + width, bottom)]

    def figures(self) -> Iterator[Entry]:
        return iter(())

    @property
    def files(self) -> list[str]:
        return [self.image, self.ink, *(picture.image for picture in self.close_ups)]
