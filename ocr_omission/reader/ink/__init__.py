"""Find the ink on a page that no block accounts for, and say what it is."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from ocr_omission.model.boxes import Box, area, intersection
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.model.reading import Line
from ocr_omission.reader.ink.leftover import find_leftover, type_size
from ocr_omission.reader.ink.marks import find_signs, lift_seals, with_marks
from ocr_omission.reader.ink.masks import straight_rules, within
from ocr_omission.reader.ink.text import find_text

_SIDE = 3600
"""A larger sheet is cut into windows, which bounds memory. An A4 page at 300 dpi is one."""
_OVERLAP = 256


@dataclass(frozen=True)
class Ink:
    lines: Sequence[Line]
    """The text that no block covers. Its `presence` is our belief that it is text."""
    marks: Sequence[Finding]
    rules: Sequence[Box]
    pieces: np.ndarray
    """The box of each connected piece, covered or not, from the top down."""
    size: float
    """The height of a usual capital."""

    @cached_property
    def middles(self) -> np.ndarray:
        return (self.pieces[:, :2] + self.pieces[:, 2:]) / 2


def survey_ink(page: Page, blocks: Sequence[OutputBlock]) -> Ink:
    lines, marks, rules, pieces, sizes = [], [], [], [], []
    for seen, own in _windows(page.width, page.height):
        left, top = seen[:2]
        inside = [
            _moved_block(block, -left, -top)
            for block in blocks
            if block.has_text and area(intersection(block.box, seen))
        ]
        ink = _search(Page(page.pixels[within(seen)]), inside)
        own = _moved(own, -left, -top)
        lines += [
            replace(line, corners=[(x + left, y + top) for x, y in line.corners])
            for line in ink.lines
            if _owns(own, line.box)
        ]
        marks += [
            replace(mark, box=_moved(mark.place, left, top))
            for mark in ink.marks
            if _owns(own, mark.place)
        ]
        rules += [_moved(rule, left, top) for rule in ink.rules if area(intersection(rule, own))]
        pieces.append(ink.pieces[_owns(own, ink.pieces.T)] + (left, top, left, top))
        sizes += [ink.size] * (1 + len(pieces[-1]))
    boxes = np.vstack(pieces)
    from_the_top = np.argsort(boxes[:, 1] + boxes[:, 3], kind="stable")
    return Ink(lines, marks, rules, boxes[from_the_top], float(np.median(sizes)))


def find_rules(page: Page) -> Iterator[Box]:
    """Straight drawn lines, level or upright."""
    for _, own in _windows(page.width, page.height):
        grey = Page(page.pixels[within(own)]).grey()
        leftover = find_leftover(grey, (), type_size(grey))
        for rule in straight_rules(leftover.rules, leftover.size, leftover.step):
            yield _moved(rule, *own[:2])


def _search(page: Page, blocks: Sequence[OutputBlock]) -> Ink:
    grey = page.grey()
    size = type_size(grey)
    seals = lift_seals(page.pixels, grey, size) if page.pixels.ndim == 3 else []
    leftover = find_leftover(grey, blocks, size)
    lines, marks = with_marks(leftover, find_text(leftover, blocks))
    all_, step = leftover.pieces, leftover.step
    pieces = np.column_stack([all_.x, all_.y, all_.x + all_.width, all_.y + all_.height])
    lines += find_signs(leftover, blocks)
    rules = straight_rules(leftover.rules, leftover.size, step)
    return Ink(lines, seals + marks, rules, step * pieces[all_.area > 2].astype(float), size)


def _windows(width: int, height: int) -> Iterator[tuple[Box, Box]]:
    """What each sees, and the part of that which is no other's own."""
    edges = [
        np.linspace(0, n, 1 + math.ceil(n / _SIDE), dtype=int).tolist() for n in (height, width)
    ]
    for (y0, y1), (x0, x1) in product(*map(pairwise, edges)):
        left, top = max(0, x0 - _OVERLAP), max(0, y0 - _OVERLAP)
        right, bottom = min(width, x1 + _OVERLAP), min(height, y1 + _OVERLAP)
        yield Box(left, top, right, bottom), Box(x0, y0, x1, y1)


def _owns(own: Box, box: Box | np.ndarray) -> bool | np.ndarray:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return (own.left <= x) & (x < own.right) & (own.top <= y) & (y < own.bottom)


def _moved(box: Box, right: float, down: float) -> Box:
    x0, y0, x1, y1 = box
    return Box(x0 + right, y0 + down, x1 + right, y1 + down)


def _moved_block(block: OutputBlock, right: float, down: float) -> OutputBlock:
    polygon = block.polygon and tuple((x + right, y + down) for x, y in block.polygon)
    return replace(block, box=_moved(block.box, right, down), polygon=polygon)
