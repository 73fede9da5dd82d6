"""Our own reading of a page, with the two networks that rapidocr ships.

Its pipeline is not used. That shrinks large pages, stops at 1,000 lines, and turns some upright
lines over and so loses them; it also keeps no place or confidence for a character.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from ocr_omission.cache import cached
from ocr_omission.model.boxes import Box, Point, area, enclosing, grown, intersection, overlap
from ocr_omission.model.page import Page
from ocr_omission.model.reading import Line, Reading
from ocr_omission.reader.networks import Outline, outlines_in, resized, text_probability
from ocr_omission.reader.regions import (
    facing,
    height_of,
    length_of,
    read_either_way,
    turns,
)

_TRIAL_LINES = 3
_TRIAL_HEIGHTS = 10
_SHORTEST_SIDE = 736
_LONGEST_SIDE = 1600
_SMALLEST_LINE = 14
_MOST_PIXELS = 24_000_000  # keeps a worker within its memory
_LIKE_A_PAGE = 600_000
"""Pixels. A larger part may be turned, or hold print of any size."""
_MOST_PARTS = 40
_DETECTED_AT = 0.75
_TYPE_SIZE = 13
_RIGHT = np.array([1, 0])


def read_page(page: Page) -> Reading:
    """Find and read all the lines of a page, through the cache."""
    grey = np.ascontiguousarray(page.grey())

    def read() -> Reading:
        outlines = _find_outlines(grey, min(max(1.0, _SHORTEST_SIDE / min(grey.shape)), 2.0))
        direction = direction_of_text(grey, [outline.corners for outline in outlines])
        return [_read(grey, outline, direction) for outline in outlines]

    return cached(("reader", "model"), [hashlib.sha256(grey.data).hexdigest(), grey.shape], read)


class Found(NamedTuple):
    """A line that the detector sees. Reading it costs several times as much."""

    unread: Line
    read: Callable[[], Line]


def find_lines(grey: np.ndarray, parts: Sequence[Box]) -> Iterator[Found]:
    """Find the lines in some parts of a page."""
    for part in _merged(parts) if len(parts) <= _MOST_PARTS else [enclosing(parts)]:
        left, top, right, bottom = (max(0, round(edge)) for edge in part)
        if (crop := np.ascontiguousarray(grey[top:bottom, left:right])).size:
            yield from _lines_of_part(crop, (left, top))


def read_lines(found: Iterable[Found]) -> list[Line]:
    """Read them, and leave out the bullets, tick boxes and icons."""
    lines = (each.read() for each in found)
    return [
        line for line in lines if any(map(str.isalnum, line.text)) or line.length > 2 * line.height
    ]


def _lines_of_part(crop: np.ndarray, origin: Point) -> list[Found]:
    if is_large := crop.size > _LIKE_A_PAGE:
        outlines = _find_outlines(crop, _DETECTED_AT)
    else:
        small = outlines_in(text_probability(resized(crop, _DETECTED_AT)))
        outlines = [Outline(corners / _DETECTED_AT, presence) for corners, presence in small]

    @cache
    def direction() -> np.ndarray:
        return direction_of_text(crop, [each.corners for each in outlines]) if is_large else _RIGHT

    def placed(line: Line) -> Line:
        return replace(line, corners=[(x + origin[0], y + origin[1]) for x, y in line.corners])

    def found(outline: Outline) -> Found:
        unread = Line("\ufffd", facing(outline.corners, _RIGHT).tolist(), [0.5], [0.0])
        return Found(placed(unread), lambda: placed(_read(crop, outline, direction())))

    return list(map(found, outlines))


def _read(grey: np.ndarray, outline: Outline, direction: np.ndarray) -> Line:
    line = read_either_way(grey, facing(outline.corners, direction))
    return replace(line, presence=min(line.presence, round(outline.presence, 3)))


def outlines_within(grey: np.ndarray, boxes: Sequence[Box], size: float) -> Iterator[np.ndarray]:
    """The corners of the lines in some boxes, on a page whose capitals are of this size."""
    scale = min(_TYPE_SIZE / size, (_MOST_PIXELS / grey.size) ** 0.5)
    for part in _merged([grown(box, size, size) for box in boxes]):
        left, top, right, bottom = (max(0, round(edge)) for edge in part)
        if (crop := grey[top:bottom, left:right]).size:
            for corners, _ in outlines_in(text_probability(resized(crop, scale))):
                placed = corners / scale + (left, top)
                seen = Box(*placed.min(axis=0), *placed.max(axis=0))
                if any(overlap(seen, box) > 0.3 for box in boxes):
                    yield placed


def _merged(parts: Sequence[Box]) -> list[Box]:
    merged: list[Box] = []
    for part in parts:
        while touching := [other for other in merged if area(intersection(part, other))]:
            merged = [other for other in merged if other not in touching]
            part = enclosing([part, *touching])
        merged.append(part)
    return merged


def _find_outlines(grey: np.ndarray, scale: float) -> list[Outline]:
    """Find the lines of a page at this scale, or at a larger one if its print is small."""
    scale = min(scale, _LONGEST_SIDE / max(grey.shape))
    closest = min(1.0, (_MOST_PIXELS / grey.size) ** 0.5)
    while True:
        found = outlines_in(text_probability(resized(grey, scale)))
        height = np.median([min(cv2.minAreaRect(o.corners)[1]) for o in found]) if found else 0
        if scale >= closest or height >= _SMALLEST_LINE or (not found and scale > 0.3):
            return [Outline(corners / scale, presence) for corners, presence in found]
        scale = min(closest, 2 * scale)


def direction_of_text(grey: np.ndarray, outlines: Sequence[np.ndarray]) -> np.ndarray:
    """The way most text runs, which is not to the right on a page that was fed in turned."""
    lengthwise = [max(turns(facing(corners, _RIGHT))[:2], key=length_of) for corners in outlines]
    total = np.array([1e-6, 0.0])
    for corners in sorted(lengthwise, key=length_of)[-_TRIAL_LINES:]:
        if length_of(corners) > 3 * height_of(corners):
            share = min(1.0, _TRIAL_HEIGHTS * height_of(corners) / length_of(corners))
            start = corners + (share - 1) * (corners - corners[[0, 0, 3, 3]])
            best = np.array(read_either_way(grey, start).corners)
            total += (best[1] - best[0]) / length_of(best)
    return total / np.linalg.norm(total)
