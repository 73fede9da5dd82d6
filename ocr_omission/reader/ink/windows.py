"""Cut a large sheet into overlapping windows, so that memory does not grow with the page."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from ocr_omission.model.page import Box
from ocr_omission.reader.ink.masks import Rect

_SIDE = 3600
"""An A4 page at 300 dpi is one window."""
_OVERLAP = 256


@dataclass(frozen=True)
class Window:
    seen: Rect
    own: Rect
    """The part of `seen` that is no other window's own."""

    def owns(self, box: Box) -> bool:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return self.own[0] <= x < self.own[2] and self.own[1] <= y < self.own[3]


def windows(width: int, height: int) -> Iterator[Window]:
    for (y0, y1), (x0, x1) in product(_spans(height), _spans(width)):
        seen = (
            max(0, x0 - _OVERLAP),
            max(0, y0 - _OVERLAP),
            min(width, x1 + _OVERLAP),
            min(height, y1 + _OVERLAP),
        )
        yield Window(seen, (x0, y0, x1, y1))


def _spans(length: int) -> Iterator[tuple[int, int]]:
    count = max(1, -(-length // _SIDE))
    return pairwise(length * step // count for step in range(count + 1))
