"""Find coloured seals and stamps, and lift them off the text that they were pressed on."""

import cv2
import numpy as np

from ocr_omission.model.finding import Finding
from ocr_omission.reader.ink.masks import above, closed, grown, reduced, scaled, within

_VIVID = 45
_DARKEST_PAPER = 100
_SCORE = 0.9


def lift_seals(colour: np.ndarray, grey: np.ndarray, size: float) -> list[Finding]:
    """Return the seals of an RGB image as marks, and wipe them from `grey` in place."""
    step = max(1, int(size / 6))
    brightest, dimmest = _extremes(reduced(colour, step))
    vivid = above(brightest - dimmest, _VIVID)
    paper = np.percentile(dimmest[::4, ::4], 75)
    if not vivid.any() or paper < _DARKEST_PAPER:
        return []
    joined = closed(vivid, 5, 5)
    marks = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if min(width, height) * step < 4 * size or max(width, height) * step > 32 * size:
            continue
        place = within((x, y, x + width, y + height))
        on_paper = np.percentile(dimmest[place], 70) > 0.75 * paper
        if on_paper and _is_seal(cv2.convexHull(outline) - (x, y), vivid[place], brightest[place]):
            rect = scaled((x, y, x + width, y + height), step)
            _lift(colour[within(rect, step)], grey[within(rect, step)])
            marks.append(Finding(rect, "mark", "", _SCORE))
    return marks


def _is_seal(hull: np.ndarray, vivid: np.ndarray, brightest: np.ndarray) -> bool:
    """A coloured outline that is round, or that crosses black print as no printed frame does."""
    rim = cv2.polylines(np.zeros_like(vivid), [hull.astype(np.int32)], True, (255,))
    outlined = cv2.mean(grown(vivid, 5, 5), rim)[0] > 0.75 * 255
    if not outlined or cv2.mean(vivid)[0] > 0.5 * 255:
        return False
    is_round = abs(cv2.contourArea(hull.astype(np.int32)) / vivid.size - np.pi / 4) < 0.05
    black = ~above(brightest, 0.55 * float(np.median(brightest[vivid > 0])))
    return is_round or cv2.countNonZero(black & grown(rim, 3, 3)) > 0.01 * cv2.countNonZero(rim)


def _lift(colour: np.ndarray, grey: np.ndarray) -> None:
    """Coloured ink is nearly as bright as paper in its own channel, and black ink is not."""
    brightest, dimmest = _extremes(colour)
    seal = max(1.0, float(np.percentile(brightest[brightest - dimmest > _VIVID], 20)))
    grey[:] = np.minimum(brightest / seal, 1) * np.percentile(grey, 90)


def _extremes(colour: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    red, green, blue = cv2.split(colour)
    return cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)
