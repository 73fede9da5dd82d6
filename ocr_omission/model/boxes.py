"""Upright boxes, and their geometry."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """Edges in pixels, from the top left of the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        """Halfway between left and right."""
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        """Halfway between top and bottom."""
        return (self.top + self.bottom) / 2


NOWHERE = Box(0, 0, 0, 0)


def area(box: Box) -> float:
    return max(0.0, box.right - box.left) * max(0.0, box.bottom - box.top)


def intersection(a: Box, b: Box) -> Box:
    left, top = max(a.left, b.left), max(a.top, b.top)
    return Box(left, top, min(a.right, b.right), min(a.bottom, b.bottom))


def overlap(a: Box, b: Box) -> float:
    """The shared area as a share of the smaller box."""
    smaller = min(area(a), area(b))
    return area(intersection(a, b)) / smaller if smaller else 0.0


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def covered_share(box: Box, covers: Iterable[Box]) -> float:
    """The share of `box` that lies under at least one of `covers`."""
    parts = [part for cover in covers if area(part := intersection(box, cover))]
    edges = sorted({x for part in parts for x in (part.left, part.right)})
    covered = 0.0
    for left, right in pairwise(edges):
        reached = box.top
        spans = ((p.top, p.bottom) for p in parts if p.left <= left and right <= p.right)
        for top, bottom in sorted(spans):
            covered += max(0.0, bottom - max(top, reached)) * (right - left)
            reached = max(reached, bottom)
    return covered / area(box) if parts else 0.0


def scaled(box: Box, factor: float) -> Box:
    return Box(box.left * factor, box.top * factor, box.right * factor, box.bottom * factor)


def grown(box: Box, sideways: float, up_and_down: float) -> Box:
    left, top, right, bottom = box
    return Box(left - sideways, top - up_and_down, right + sideways, bottom + up_and_down)


def share_inside(box: Box, outer: Box) -> float:
    return area(intersection(box, outer)) / area(box) if area(box) else 0.0
