"""Our own reading of a page, with the two networks that rapidocr ships.

Its pipeline is not used. That shrinks large pages, stops at 1,000 lines, and turns some upright
lines over and so loses them; it also keeps no place or confidence for a character.
"""

import math
from dataclasses import astuple, replace
from importlib.metadata import version

import numpy as np

from ocr_omission.cache import Cache, cache_key
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.page import Page
from ocr_omission.model.reading import Line, Reading
from ocr_omission.reader.outlines import Outline, find_outlines
from ocr_omission.reader.regions import (
    certainty,
    facing,
    height_of,
    length_of,
    read_either_way,
    read_region,
    turns,
)

# Raise this when a change alters the reading of an unchanged page.
_READING_VERSION = 3
_TRIAL_LINES = 3
_TRIAL_HEIGHTS = 10


def read_again(source: PageSource, page: Page | None = None) -> Reading:
    """Read a page through the cache. Pass `page` if it is already decoded."""
    cache = Cache()
    key = cache_key("thorough", _READING_VERSION, version("rapidocr"), source.digest())
    if (rows := cache.get(key)) is None:
        rows = [astuple(line) for line in read_page(page or source.load())]
        cache.put(key, rows)
    return [Line(*row) for row in rows]


def read_page(page: Page) -> Reading:
    grey = page.grey()
    outlines = find_outlines(grey)
    direction = _direction_of_text(grey, [outline.corners for outline in outlines])
    upright = [Outline(facing(corners, direction), presence) for corners, presence in outlines]
    return [
        replace(read_either_way(grey, corners), presence=round(presence, 3))
        for corners, presence in _row_by_row(upright, direction)
    ]


def _direction_of_text(grey: np.ndarray, outlines: list[np.ndarray]) -> np.ndarray:
    """The way most text runs, which is not to the right on a page that was fed in turned."""
    lengthwise = [max(turns(corners)[:2], key=length_of) for corners in outlines]
    total = np.array([1e-6, 0.0])
    for corners in sorted(lengthwise, key=length_of)[-_TRIAL_LINES:]:
        if length_of(corners) > 3 * height_of(corners):
            share = min(1.0, _TRIAL_HEIGHTS * height_of(corners) / length_of(corners))
            start = corners + (share - 1) * (corners - corners[[0, 0, 3, 3]])
            best = max(turns(start)[::2], key=lambda way: certainty(read_region(grey, way)))
            total += (best[1] - best[0]) / length_of(best)
    return total / np.linalg.norm(total)


def _row_by_row(outlines: list[Outline], direction: np.ndarray) -> list[Outline]:
    down = np.array([-direction[1], direction[0]])
    rows: list[list[Outline]] = []
    reach = -math.inf
    for outline in sorted(outlines, key=lambda outline: outline.corners.mean(axis=0) @ down):
        if (level := outline.corners.mean(axis=0) @ down) > reach:
            rows.append([])
            reach = level + min(height_of(outline.corners), length_of(outline.corners)) / 2
        rows[-1].append(outline)
    return [each for row in rows for each in sorted(row, key=lambda o: o.corners[0] @ direction)]
