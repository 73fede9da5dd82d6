"""Ink that is no line of text and matters: signatures, logos, seals and stray minus signs."""

import re
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, covered_share
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.reading import Line
from ocr_omission.reader.ink.candidates import Candidate, upright
from ocr_omission.reader.ink.features import Features, looks
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import (
    Rect,
    above,
    closed,
    extent,
    groups,
    grown,
    opened,
    reduced,
    scaled,
    within,
)
from ocr_omission.reader.regions import corners_of
from ocr_omission.reader.verdict import chance

_TALL = 2.0
_TALLEST, _WIDEST = 18, 45
_VIVID = 45
_DARKEST_PAPER = 100
_SEAL_SCORE = 0.9
_STARTS_WITH_NUMBER = re.compile(r"\s*[$€£¥￥]?\s*\.?\d")
_ENDS_WITH_AMOUNT = re.compile(r"\d[.,]\d\d\s*$")
_FURTHEST = 1.3
"""In heights of the number. That is a typewriter's space, and less than a column's."""
_SIGN_SCORE = 0.8


def with_marks(leftover: Leftover, texts: Sequence[Line]) -> tuple[list[Line], list[Finding]]:
    """Ink that is tall and cannot be read is whichever of the two it is more like."""
    lines, marks = list(texts), []
    for candidate, features in drawings(leftover):
        box = scaled(candidate.rect, leftover.step)
        score = chance("mark", features)
        surer = [text for text in texts if text.text or text.presence > score]
        if score > 0.5 and covered_share(box, [text.box for text in surer]) < 0.6:
            lines = [
                text for text in lines if text in surer or covered_share(text.box, [box]) < 0.5
            ]
            marks.append(Finding(box, "mark", "", round(score, 3)))
    return lines, marks


def drawings(leftover: Leftover) -> Iterator[tuple[Candidate, Features]]:
    """Groups of tall pieces, read or not: engines make up words for a signature."""
    size, pieces = leftover.size, leftover.pieces
    rows, columns = leftover.ink.shape
    tall = (pieces.height >= _TALL * size) & (pieces.width >= size)
    # Borders and the shadows of a binding reach the edge of the page.
    tall &= (np.minimum(pieces.x, pieces.y) > size) & (pieces.x + pieces.width < columns - size)
    tall &= pieces.y + pieces.height < rows - size
    if not tall.any():
        return
    ink = pieces.mask(tall)
    for rect, own in groups(ink, 4 * size, size):
        drawn = ink[within(rect)] * own
        candidate = upright(np.argwhere(drawn)[:, ::-1] + rect[:2])
        if 2.5 * size <= candidate.length <= _WIDEST * size and candidate.height <= _TALLEST * size:
            yield candidate, looks(candidate, leftover) | _strokes(candidate, drawn, leftover)


def _strokes(candidate: Candidate, drawn: np.ndarray, leftover: Leftover) -> Features:
    xs, ys = candidate.points.T
    height, length, size = candidate.height, candidate.length, leftover.size
    outlines = cv2.findContours(drawn, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    travelled = sum(cv2.arcLength(outline, True) for outline in outlines) / 2 + 1
    middle = (np.abs(xs - xs.mean()) < length / 4) & (np.abs(ys - ys.mean()) < height / 4)
    straight = opened(drawn, 1, 0.55 * height) | opened(drawn, 0.55 * length, 1)
    paper = np.median(leftover.ground[::9, ::9])
    return {
        "ink": float(np.log(len(xs) / size**2)),
        # A pen that writes doubles back; a tick, a bracket, a frame or a hole's rim does not.
        "doubling_back": float(np.log(travelled / (height + length))),
        "convexity": len(xs) / (cv2.contourArea(cv2.convexHull(candidate.points)) + len(xs)),
        "middle": float(middle.mean()),
        "straight": np.count_nonzero(straight) / len(xs),
        "covered": float(leftover.cover[ys, xs].mean() / 255),
        "shaded": float(np.mean(leftover.ground[within(candidate.rect, 2 * size)] < 0.75 * paper)),
    }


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
            rect = scaled(Box(x, y, x + width, y + height), step)
            _lift(colour[within(rect, step)], grey[within(rect, step)])
            marks.append(Finding(Box(*rect), "mark", "", _SEAL_SCORE))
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


def find_signs(leftover: Leftover, blocks: Sequence[OutputBlock]) -> Iterator[Line]:
    """A minus left outside its number's box: the least ink that can change a fact."""
    parts = leftover.parts
    dashes = (parts.width >= np.maximum(3, 1.5 * parts.height)) & (parts.width < 3 * leftover.size)
    if not dashes.any():
        return
    middle, right = parts.y + parts.height / 2, parts.x + parts.width
    for block in blocks:
        leads, trails = _STARTS_WITH_NUMBER.match(block.text), _ENDS_WITH_AMOUNT.search(block.text)
        if not leads and not trails:
            continue
        place = within(scaled(block.box, 1 / leftover.step))
        if not leftover.read_ink[place].any():
            continue
        x0, y0, x1, y1 = extent(leftover.read_ink[place], place[1].start, place[0].start)
        height = y1 - y0
        level = dashes & (np.abs(middle - (y0 + y1) / 2) <= 0.25 * height)
        level &= (parts.width >= 0.2 * height) & (parts.width <= 1.1 * height)
        level &= parts.height <= max(2, 0.25 * height)
        before = np.flatnonzero(level & (right <= x0) & (right >= x0 - _FURTHEST * height))
        after = np.flatnonzero(level & (parts.x >= x1) & (parts.x <= x1 + _FURTHEST * height))
        # A dash on both sides is the ornament of a page number.
        if len(before) + len(after) != 1 or not (leads if len(before) else trails):
            continue
        dash = parts.rect([*before, *after][0])
        reach = round(max(0.7 * height, 1.5 * max(x0 - dash[2], dash[0] - x1)))
        if _stands_alone(dash, reach, leftover, leading=bool(len(before))):
            corners = corners_of(scaled(dash, leftover.step)).tolist()
            yield Line("-", corners, [0.5], [1.0], "ink", _SIGN_SCORE)


def _stands_alone(dash: Rect, reach: int, leftover: Leftover, *, leading: bool) -> bool:
    """Not a hyphen, a range, an axis's tick or the end of a leader: its far side is blank."""
    x0, y0, x1, y1 = dash
    peak = int(leftover.contrast[within(dash)].max())
    far = (x0 - reach, y0, x0 - 1, y1) if leading else (x1 + 1, y0, x1 + reach, y1)
    beyond = leftover.contrast[within(far, 0, 1)] & ~leftover.rules[within(far, 0, 1)]
    return (
        peak > 0.35 * leftover.strength
        and beyond.max(initial=0) < peak / 2
        and not leftover.rules[within(dash, 1)].any()
    )
