"""Shapes that text and tables do not make: the bars of a chart, a pie, a photograph."""

from collections.abc import Iterator

import cv2
import numpy as np

from ocr_omission.layout.artwork import Artwork, kernel, window
from ocr_omission.model.boxes import scaled
from ocr_omission.model.page import Box

_TINTED = 14
"""Grey levels away from the paper."""
_SLACK = 3
"""Pixels between edges that are level."""
_SMALLEST_PICTURE = 5
"""In sizes of the type."""


def tinted(art: Artwork) -> np.ndarray:
    plain = cv2.inRange(art.grey, np.array(art.paper - _TINTED), np.array(art.paper + _TINTED))
    return cv2.bitwise_not(plain)


def bar_groups(art: Artwork, tint: np.ndarray) -> Iterator[tuple[list[Box], bool]]:
    """Bars of one thickness and unequal lengths on one base, and whether they stand upright."""
    bars = np.array(list(_plain_rectangles(art, tint))).reshape(-1, 4)
    for upright, (side, start, other_side, end) in ((True, (0, 1, 2, 3)), (False, (1, 2, 3, 0))):
        thickness, length = bars[:, other_side] - bars[:, side], abs(bars[:, end] - bars[:, start])
        taken = np.zeros(len(bars), bool)
        for n in range(len(bars)):
            for base in (end, start) if upright else (end,):
                group = abs(bars[:, base] - bars[n, base]) <= _SLACK
                group &= (abs(thickness - thickness[n]) <= _SLACK) & ~taken
                steps = (np.diff(np.sort(length[group])) > _SLACK).sum()
                if steps >= 2 and length[group].max() > max(2 * art.size, thickness[n]):
                    taken |= group
                    yield [tuple(bar) for bar in bars[group].tolist()], upright


def solids(art: Artwork, tint: np.ndarray) -> tuple[list[Box], list[Box]]:
    """Photographs, and discs or rings in a few flat shades."""
    step = max(1, int(art.size / 6))
    small = art.grey[::step, ::step]
    solid = cv2.medianBlur(np.ascontiguousarray(tint[::step, ::step]), 3)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, kernel(5, 5))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, kernel(3, 3))
    photographs, pies = [], []
    for outline in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if min(width, height) * step < _SMALLEST_PICTURE * art.size:
            continue
        box = x, y, x + width, y + height
        hull = cv2.contourArea(cv2.convexHull(outline))
        smooth = cv2.contourArea(outline) > 0.93 * hull
        if _has_many_shades(small[window(box)]):
            photographs.append(scaled(box, step))
        elif smooth and 0.7 < hull / (width * height) < 0.83 and 0.85 < width / height < 1.2:
            pies.append(scaled(box, step))
    return photographs, pies


def is_mostly_paper(grey: np.ndarray) -> bool:
    """As a scan of text or of a table is, whatever the colour of its paper or its shading."""
    return not _has_many_shades(grey[::2, ::2])


def _has_many_shades(grey: np.ndarray) -> bool:
    counts = np.sort(np.bincount(grey.ravel() // 12, minlength=22))
    return bool(counts[-4:].sum() < 0.65 * grey.size)


def _plain_rectangles(art: Artwork, tint: np.ndarray) -> Iterator[Box]:
    flat = cv2.subtract(tint, art.edges)
    if not cv2.hasNonZero(flat):
        return
    flat = cv2.morphologyEx(flat, cv2.MORPH_OPEN, kernel(3, 3))
    for outline in cv2.findContours(flat, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        box = x, y, x + width, y + height
        if min(width, height) > 0.2 * art.size and flat[window(box)].mean() > 0.8 * 255:
            yield box
