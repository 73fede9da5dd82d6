"""Find the straight lines that a page draws: rules, and lines that strike text out.

They are looked for in the page's `ground`, which is its picture without its text. So it does not
matter whether a path, an image, an annotation or a form field draws them, and none is hidden.
"""

from typing import NamedTuple

import cv2
import numpy as np

from ocr_omission.reader.own_text.glyphs import Glyphs, turned
from ocr_omission.reader.own_text.visibility import boxes_in

# In pixels, of which 200 go to the inch.
_THICKEST_RULE = 9
_STEP = 3
"""A rule is looked at only this often along its length."""
_BAND = 12
"""Rows are passed over in bands. One is a whole number of steps, and thicker than a rule."""
_SHORTEST_RULE = 22

_FAINTEST_RULE = 20
"""Grey levels."""
_STRIKES_AT = (0.12, 0.55)
"""Above the baseline, in sizes of the type."""


class Condensed(NamedTuple):
    """A picture with its long runs of identical rows cut short. Most of a ground is such runs."""

    pixels: np.ndarray
    rows: np.ndarray
    """Where each of its rows was, and a few past its end."""

    @classmethod
    def of(cls, picture: np.ndarray) -> "Condensed":
        height = len(picture)
        bands = np.zeros(height // _BAND + 3, bool)
        changes = np.flatnonzero((picture[1:] != picture[:-1]).any(axis=1))
        bands[changes // _BAND + np.arange(3)[:, None]] = bands[1] = bands[-3:] = True
        rows = np.flatnonzero(bands[1:].repeat(_BAND))
        return cls(picture if bands[1:].all() else picture[rows[rows < height]], rows)

    def restored(self, boxes: np.ndarray) -> np.ndarray:
        """Move boxes from the condensed picture to the whole one."""
        top, bottom = boxes[:, 1::2].T.astype(int)
        return np.c_[boxes[:, 0], self.rows[top], boxes[:, 2], self.rows[bottom - 1] + 1]


def strokes_in(ground: Condensed) -> np.ndarray:
    """Return the boxes of thin lines, level or upright, that stand out from both sides."""
    level = _level_strokes(np.ascontiguousarray(ground.pixels[:, ::_STEP]))
    columns = Condensed.of(cv2.transpose(ground.pixels[::_STEP]))
    upright = columns.restored(_level_strokes(columns.pixels))
    return ground.restored(np.vstack([level, upright[:, [1, 0, 3, 2]]]))


def rules_among(strokes: np.ndarray) -> np.ndarray:
    return strokes[(strokes[:, 2:] - strokes[:, :2]).max(axis=1) >= _SHORTEST_RULE]


def _level_strokes(narrowed: np.ndarray) -> np.ndarray:
    across = np.ones((_THICKEST_RULE, 1), np.uint8)
    without_dark = cv2.morphologyEx(narrowed, cv2.MORPH_CLOSE, across)
    # Taken from the closed picture, so that the paper inside a double rule is no light rule.
    thin = cv2.absdiff(narrowed, cv2.morphologyEx(without_dark, cv2.MORPH_OPEN, across))
    mask = cv2.threshold(thin, _FAINTEST_RULE, 255, cv2.THRESH_BINARY)[1]
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, 3), np.uint8))
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))  # where rules cross
    boxes = boxes_in(mask)
    return boxes[boxes[:, 3] - boxes[:, 1] <= _THICKEST_RULE] * (_STEP, 1, _STEP, 1)


def struck(glyphs: Glyphs, strokes: np.ndarray) -> np.ndarray:
    """Return which glyphs are struck out, by a line that begins and ends with their text."""
    found = np.zeros(len(glyphs), bool)
    if not len(strokes):
        return found
    ink, letter = glyphs.ink(), glyphs.where(str.isalnum)
    middle = (ink[:, 0] + ink[:, 2]) / 2
    low, high = (glyphs.baseline - share * glyphs.size for share in _STRIKES_AT)
    for direction in (1, -1, 1j, -1j):
        if not (facing := glyphs.direction == direction).any():
            continue
        edges = turned(strokes, direction)
        heights = (edges[:, 1] + edges[:, 3]) / 2
        begun, ended = (np.sort(each[facing]).searchsorted(heights) for each in (high, low))
        crossing = (edges @ (1, -1, -1, 1) < 0) & (begun > ended)
        for start, top, end, bottom in edges[crossing].tolist():
            level = np.flatnonzero((high < (top + bottom) / 2) & ((top + bottom) / 2 < low))
            rows = level[facing[level] & (start < middle[level]) & (middle[level] < end)]
            if letter[rows].any():
                spare = max(ink[rows, 0].min() - start, end - ink[rows, 2].max())
                filled = (glyphs.end[rows] - glyphs.start[rows]).sum() / (end - start)
                found[rows] |= spare < 1.5 * glyphs.size[rows].max() and 0.3 < filled < 1.3
    return found
