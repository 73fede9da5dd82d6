"""Geometry of upright boxes."""

from collections.abc import Iterable
from itertools import pairwise

from ocr_omission.model.page import Box


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def overlap(a: Box, b: Box) -> float:
    """The shared area as a share of the smaller box."""
    smaller = min(area(a), area(b))
    return area(intersection(a, b)) / smaller if smaller else 0.0


def enclosing(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def covered_share(box: Box, covers: Iterable[Box]) -> float:
    """The share of `box` that lies under at least one of `covers`."""
    parts = [part for cover in covers if area(part := intersection(box, cover))]
    edges = sorted({x for part in parts for x in (part[0], part[2])})
    covered = 0.0
    for left, right in pairwise(edges):
        reached = box[1]
        for top, bottom in sorted((p[1], p[3]) for p in parts if p[0] <= left and right <= p[2]):
            covered += max(0.0, bottom - max(top, reached)) * (right - left)
            reached = max(reached, bottom)
    return covered / area(box) if parts else 0.0


def scaled(box: Box, factor: float) -> Box:
    return box[0] * factor, box[1] * factor, box[2] * factor, box[3] * factor


def grown(box: Box, sideways: float, up_and_down: float) -> Box:
    return box[0] - sideways, box[1] - up_and_down, box[2] + sideways, box[3] + up_and_down


def share_inside(box: Box, outer: Box) -> float:
    return area(intersection(box, outer)) / area(box) if area(box) else 0.0
