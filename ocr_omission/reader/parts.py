"""Read some parts of a page with the networks, at a cost that follows their area."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import area, enclosing, intersection
from ocr_omission.model.page import Box, Page
from ocr_omission.model.reading import Line
from ocr_omission.reader.networks import text_probability
from ocr_omission.reader.outlines import outlines_in, resized
from ocr_omission.reader.pixels import read_again
from ocr_omission.reader.regions import facing, read_either_way

_LIKE_A_PAGE = 600_000
"""Pixels. A larger part may be turned, or hold print of any size."""
_MOST_PARTS = 40
_DETECTED_AT = 0.75
_RIGHT = np.array([1, 0])


def read_parts(grey: np.ndarray, parts: Sequence[Box]) -> Iterator[Line]:
    for part in _merged(parts) if len(parts) <= _MOST_PARTS else [enclosing(parts)]:
        left, top, right, bottom = (max(0, round(edge)) for edge in part)
        crop = np.ascontiguousarray(grey[top:bottom, left:right])
        for line in _read(crop) if crop.size else ():
            # A bullet, a tick box or an icon is no text.
            if any(map(str.isalnum, line.text)) or line.length > 2 * line.height:
                yield replace(line, corners=[(x + left, y + top) for x, y in line.corners])


def _read(crop: np.ndarray) -> Sequence[Line]:
    if crop.size > _LIKE_A_PAGE:
        # The cache knows a part by its pixels.
        return read_again(PageSource("", crop.tobytes(), crop.shape[1]), Page(crop))
    outlines = outlines_in(text_probability(resized(crop, _DETECTED_AT)))
    return [
        replace(read_either_way(crop, facing(corners / _DETECTED_AT, _RIGHT)), presence=presence)
        for corners, presence in sorted(outlines, key=lambda outline: outline.corners[:, 1].mean())
    ]


def _merged(parts: Sequence[Box]) -> list[Box]:
    merged: list[Box] = []
    for part in parts:
        while touching := [other for other in merged if area(intersection(part, other))]:
            merged = [other for other in merged if other not in touching]
            part = enclosing([part, *touching])
        merged.append(part)
    return merged
