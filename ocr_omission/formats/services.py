"""What the readers of cloud services share: cells by their offset, and ticks."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from ocr_omission.formats.markup.printout import BOXES
from ocr_omission.formats.page_output import (
    Placed,
)
from ocr_omission.model.boxes import overlap
from ocr_omission.model.words import Cell


class CellsByOffset:
    """Cells that are given as stretches of the document's text."""

    def __init__(self, stretches: Iterable[tuple[int, int, Cell]]) -> None:
        self.stretches = sorted(stretches)

    def at(self, offset: int) -> Cell | None:
        index = bisect_right(self.stretches, offset, key=lambda stretch: stretch[0]) - 1
        return (
            self.stretches[index][2] if index >= 0 and offset < self.stretches[index][1] else None
        )


def with_marks(words: list[Placed], marks: Iterable[Placed]) -> list[Placed]:
    """Insert each tick, which has no place in the reading order, beside its row's nearest word."""
    before = defaultdict(list)
    ticks = [block.box for block, _ in words if BOXES.search(block.text)]
    for mark in marks:
        if any(overlap(mark[0].box, box) > 0.5 for box in ticks):  # It was read as a word too.
            continue
        ticks.append(mark[0].box)
        x0, y0, x1, y1 = mark[0].box
        beside = (
            (max(box.left - x1, x0 - box.right), index + (box.left < x0))
            for index, box in enumerate(block.box for block, _ in words)
            if box.top < y1 and y0 < box.bottom
        )
        before[min(beside, default=(0, len(words)))[1]].append(mark)
    for group in before.values():
        group.sort(key=lambda mark: mark[0].box)
    return [each for at in range(len(words) + 1) for each in (*before[at], *words[at : at + 1])]
