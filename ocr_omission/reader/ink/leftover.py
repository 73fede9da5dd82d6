"""The ink that neither a block nor a ruled line explains. It only says where to look."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ocr_omission.model.page import OutputBlock
from ocr_omission.reader.ink.masks import (
    Components,
    above,
    bounds,
    closed,
    grown,
    opened,
    outlines,
    reduced,
    within,
)
from ocr_omission.reader.regions import corners_of

_FAINTEST = 20
"""Grey levels between the palest ink and its ground."""
_SMALLEST_TYPE, _ENOUGH_TYPE = 7, 12.5
_LARGEST_SOLID = 14
_RULE = 4.5
"""A straight stroke this many capitals long is no part of a letter."""


@dataclass(frozen=True)
class Leftover:
    """All images but `page` are reduced by `step`, and all lengths are in their pixels."""

    page: np.ndarray
    step: int
    size: float
    """The height of a usual capital."""
    strength: float
    """The contrast of usual ink."""
    grey: np.ndarray
    screened: np.ndarray
    """Where `grey` was smoothed, as it held a halftone or a hatching."""
    ground: np.ndarray
    contrast: np.ndarray
    rules: np.ndarray
    cover: np.ndarray
    """Where the blocks lie."""
    pieces: Components
    """The connected pieces of all ink but rules."""
    read: np.ndarray
    """For each of `pieces`, whether it was read."""
    read_ink: np.ndarray
    ink: np.ndarray
    """The mask of unread ink."""
    parts: Components
    """Its connected pieces."""

    def glyphs(self) -> np.ndarray:
        """For each of `parts`, whether it is more than a speck, a dash or a scrap of a rule."""
        return (self.parts.height >= max(4, 0.3 * self.size)) & (self.parts.area >= 6)


def type_size(page: np.ndarray) -> float:
    """The height in pixels of a usual capital or digit."""
    step = 2 if page.size > 3e6 else 1
    small = reduced(page, step)
    around = cv2.blur(small, (25, 25))
    darker, lighter = cv2.subtract(around, small), cv2.subtract(small, around)
    # Ink is the minority, so it strays further from the local mean than its ground does.
    ink = lighter if cv2.norm(lighter) > 1.2 * cv2.norm(darker) else darker
    parts = Components(above(ink, _FAINTEST))
    height, width = parts.height, parts.width
    like_type = (height >= 5) & (height <= 120) & (width <= 6 * height) & (height <= 5 * width)
    like_type &= parts.area > 0.12 * width * height
    # Weighted by height, as specks outnumber letters.
    heights = np.repeat(height[like_type], height[like_type])
    return max(_SMALLEST_TYPE, step * float(np.percentile(heights, 60)) if heights.size else 0)


def find_leftover(page: np.ndarray, blocks: Sequence[OutputBlock], size: float) -> Leftover:
    """The page is brought to one size of type, so its resolution does not matter."""
    step = max(1, round(size / _ENOUGH_TYPE))
    size /= step
    grey, screened = _descreened(reduced(page, step), size)
    ground = _ground(grey, size)
    contrast = cv2.subtract(cv2.absdiff(grey, ground), screened & _FAINTEST // 2)
    # Ink stands out from the paper's grain, and from the blur of stronger ink nearby.
    all_ink = above(contrast, _FAINTEST + 1.5 * float(np.median(contrast[::7, ::7])))
    nearby = cv2.convertScaleAbs(grown(contrast, size / 2, size / 2), alpha=0.4)
    all_ink &= cv2.compare(contrast, nearby, cv2.CMP_GT)
    all_ink |= _solids(grey, ground, size)
    rules = _rules(all_ink, size)
    # A rule's ragged edge goes with it, except where a glyph stands on it.
    pieces = Components(grown(all_ink & ~grown(rules, 3, 3), 3, 3) & all_ink & ~rules)
    cover = np.zeros_like(grey)
    for block in blocks:
        corners = np.array(block.polygon or corners_of(block.box)).clip(-1e5, 1e5)
        cv2.fillPoly(cover, [(corners / step).astype(np.int32)], (255,))
    # Tight boxes cut off descenders and accents, so a glyph goes with the greater part of it.
    read = pieces.count(cover) >= 0.5 * pieces.area
    loose = pieces.mask(pieces.area > 0)
    read_ink = pieces.mask(read) & grown(cover, size, size) | loose & cover
    ink = loose & ~read_ink
    sample = contrast[::3, ::3][(read_ink if read[1:].any() else loose)[::3, ::3] > 0]
    strength = float(np.percentile(sample, 80)) if sample.size else 255.0
    # Worn and dot-matrix glyphs are in bits.
    parts = Components(closed(ink, 1, max(3, size / 5)))
    return Leftover(
        *(page, step, size, strength, grey, screened, ground, contrast, rules, cover),
        *(pieces, read, read_ink, ink, parts),
    )


def _descreened(grey: np.ndarray, size: float) -> tuple[np.ndarray, np.ndarray]:
    """Blurring darkens the brightest points of a screen, but not those of paper between lines."""
    smooth = cv2.GaussianBlur(grey, (5, 5), max(0.9, size / 11))
    grain = cv2.subtract(closed(grey, size, size), closed(smooth, size, size))
    screened = grown(opened(above(grain, 1.2 * _FAINTEST), 4 * size, max(11, 1.3 * size)), 3, 3)
    return cv2.copyTo(smooth, screened, grey.copy()), screened


def _ground(grey: np.ndarray, size: float) -> np.ndarray:
    """The commonest shade nearby: paper, a tint, or the dark band under light type."""
    stride = round(size / 3)
    sample = np.ascontiguousarray(grey[::stride, ::stride])
    median = cv2.medianBlur(sample, int(3 * size / stride) | 1)
    whole = cv2.resize(median, None, fx=stride, fy=stride, interpolation=cv2.INTER_NEAREST)
    return np.ascontiguousarray(whole[: grey.shape[0], : grey.shape[1]])


def _solids(grey: np.ndarray, ground: np.ndarray, size: float) -> np.ndarray:
    """The strokes of a logo or a headline are so thick that they pass for ground."""
    half_dark = 0.55 * float(np.median(ground[::7, ::7]))
    solids = np.zeros_like(grey)
    for outline in outlines(~above(ground, half_dark)):
        x0, y0, x1, y1 = rect = bounds(outline)
        if max(x1 - x0, y1 - y0) < _LARGEST_SOLID * size:
            solids[within(rect)] = ~above(grey[within(rect)], half_dark)
    return solids


def _rules(ink: np.ndarray, size: float) -> np.ndarray:
    across, down = opened(ink, 2 * size, 1), opened(ink, 1, 1.5 * size)
    for outline in outlines(across):
        x0, y0, x1, y1 = bounds(outline)
        if x1 - x0 < min(_RULE * size, max(3.2 * size, 15 * (y1 - y0))):
            cv2.fillPoly(across, [outline], (0,))
    for outline in outlines(down):
        x0, y0, x1, y1 = bounds(outline)
        # The side of a cell is short, but it runs from one long rule to another.
        ends_on_rules = all(across[within((x0, y, x1, y), 0, 3)].any() for y in (y0, y1))
        if y1 - y0 < _RULE * size and not (ends_on_rules and x1 - x0 < size / 2):
            cv2.fillPoly(down, [outline], (0,))
    # What is thick may be blurred print, a heavy letter or a bar with print on it.
    thick = max(5, size / 2)
    return (across | down) & ~opened(ink, thick, thick)
