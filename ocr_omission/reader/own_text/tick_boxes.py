"""Find a page's tick boxes, and tell them from the other small squares that it draws.

They are looked for in the page's `ground`, which is its picture without its text.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ocr_omission.reader.own_text.glyphs import JOINED, SPACE, Glyphs, turned
from ocr_omission.reader.own_text.strokes import Condensed
from ocr_omission.reader.own_text.symbols import EMPTY_BOX, EMPTY_BOXES, TICKED_BOX, TICKS, UNMAPPED
from ocr_omission.reader.own_text.visibility import boxes_in, in_pixels, window

_SMALLEST_BOX, _LARGEST_BOX = 15, 60
"""Pixels, of which 200 go to the inch."""
_MOST_BOXES = 1000
"""More squares than this are a pattern, or the points of a chart."""
_INK, _OTHER_SHADE = 50, 12
"""Grey levels."""
_LABEL_GAP = 2
"""In sizes of the type."""

Square = tuple[np.ndarray, str]
"""A box, and the character that it stands for."""


def squares_in(
    ground: np.ndarray, condensed: Condensed, paths: np.ndarray, pictures: np.ndarray
) -> list[Square]:
    """Return the small frames that may be tick boxes. A tick may cross its frame."""
    squares: list[Square] = []
    plain: list[tuple[np.ndarray, float]] = []
    for box, paper in _frames(ground, condensed, paths, pictures):
        inside = _inside(ground, box)
        if np.ptp(inside) <= _INK:
            plain.append((box, max(0, paper - inside.mean())))
        elif _is_ticked(ground, box, paper):
            squares.append((box, TICKED_BOX))
    has_ticks = bool(squares)
    sides, depths = np.array([(box[3] - box[1], depth) for box, depth in plain]).reshape(-1, 2).T
    for (box, depth), side in zip(plain, sides, strict=True):
        alike = depths[abs(sides - side) <= 2]
        if not has_ticks and alike.min() < _INK and np.ptp(alike) > _OTHER_SHADE:
            squares.append((box, UNMAPPED))  # the key of a chart, or a box that was filled in
        elif depth < _INK:
            squares.append((box, EMPTY_BOX))
    return squares


def _frames(
    ground: np.ndarray, condensed: Condensed, paths: np.ndarray, pictures: np.ndarray
) -> Iterator[tuple[np.ndarray, float]]:
    """Yield the small squares that stand alone, and the shade of the paper around each."""
    dark = cv2.threshold(condensed.pixels, 255 - _INK, 255, cv2.THRESH_BINARY_INV)[1]
    for x0, y0, x1, y1 in in_pixels(pictures, ground.shape).tolist():
        if max(x1 - x0, y1 - y0) > 2 * _LARGEST_BOX:
            top, bottom = condensed.rows.searchsorted((y0, y1))
            dark[top:bottom, x0:x1] = 0  # a picture of text may hold 口
    boxes = np.vstack([condensed.restored(boxes_in(dark)), paths])
    short, long = np.sort(boxes[:, 2:] - boxes[:, :2]).T
    square = (short >= _SMALLEST_BOX) & (long <= _LARGEST_BOX) & (long < 1.2 * short)
    squares = np.unique(in_pixels(boxes[square], ground.shape), axis=0)
    for box in squares if len(squares) <= _MOST_BOXES else ():
        x0, y0, x1, y1 = box.tolist()
        crop = ground[y0 - 3 : y1 + 3, x0 - 3 : x1 + 3]
        if crop.shape == (y1 - y0 + 6, x1 - x0 + 6) and crop.size and _is_lone_frame(crop):
            yield box.astype(float), float(np.median(crop[0]))


def _is_ticked(ground: np.ndarray, box: np.ndarray, paper: float) -> bool:
    def dark(part: np.ndarray) -> np.ndarray:
        return ground[window(in_pixels(part[None], ground.shape)[0])] < paper - _INK

    # The corners of a QR code have its dots both beside them and above or below.
    side = box[2] - box[0]
    steps = side * np.array([(1, 0, 1, 0), (-1, 0, -1, 0), (0, 1, 0, 1), (0, -1, 0, -1)])
    busy = [0.2 < dark(box + step).sum() / side**2 < 0.75 for step in steps]
    if any(busy[:2]) and any(busy[2:]):
        return False
    inset = side * np.array([1, 1, -1, -1])
    face, core = dark(box + 0.12 * inset), dark(box + 0.22 * inset)
    if face.sum() - core.sum() < 0.8 * (face.size - core.size):
        return _has_mark(_inside(ground, box))
    # A light mark on a dark face is most often an icon. A tick ends high on the right.
    ys, xs = np.nonzero(~face)
    if not len(xs) or len(xs) > 0.45 * (np.ptp(xs) + 1) * (np.ptp(ys) + 1):
        return False
    across = (xs - xs.min()) / max(1, np.ptp(xs))
    return bool(across[ys <= ys.min() + 1].min() > 0.7 and across[ys == ys.max()].mean() < 0.55)


def _is_lone_frame(crop: np.ndarray) -> bool:
    around = np.r_[crop[0], crop[:, -1], crop[-1, ::-1], crop[::-1, 0]]
    paper = np.median(around) - _INK
    lines_out = np.count_nonzero(np.diff(around < paper)) / 2
    sides = (np.rot90(crop, n)[2:7, 5:-5] < paper for n in range(4))
    return bool(
        lines_out <= 1
        and (around < paper).mean() < 0.1
        and all(side.all(axis=1).any() for side in sides)
    )


def _inside(ground: np.ndarray, box: np.ndarray) -> np.ndarray:
    margin = np.tile(box[2:] - box[:2], 2) * (0.28, 0.28, -0.28, -0.28)
    x0, y0, x1, y1 = in_pixels((box + margin)[None], ground.shape)[0]
    return ground[y0:y1, x0:x1]


def _has_mark(inside: np.ndarray) -> bool:
    """Say whether a box holds a tick or a cross: ink in one or two pieces, unlike hatching."""
    if not inside.size or np.ptp(inside) <= _INK:
        return False
    return cv2.connectedComponents((inside < inside.max() - _INK).view(np.uint8))[0] <= 3


def with_tick_boxes(
    glyphs: Glyphs, drawn: list[Square], ground: np.ndarray
) -> tuple[Glyphs, np.ndarray]:
    """Make one glyph of each box and any mark in it. Also return the places that these cover."""
    is_box, places = glyphs.where({*EMPTY_BOXES}.issuperset), np.empty((0, 4))
    if not drawn and not is_box.any():
        return glyphs, places
    centre = (glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2
    is_tick = glyphs.where({*TICKS}.issuperset)
    typed = [
        (box, TICKED_BOX if _has_mark(_inside(ground, box)) else EMPTY_BOX)
        for box in glyphs.box[is_box]
    ]
    order, kept = [*map(float, range(len(glyphs)))], np.ones(len(glyphs), bool)
    added = glyphs[:0]
    for box, sign in (*drawn, *typed):
        middle = (box[:2] + box[2:]) / 2
        if ((places[:, :2] < middle) & (middle < places[:, 2:])).all(axis=1).any():
            continue
        held = ((box[:2] < centre) & (centre < box[2:])).all(axis=1)
        if (held & ~is_box & ~is_tick).any():
            continue
        places = np.vstack([places, box])
        sign = TICKED_BOX if (held & is_tick).any() else sign
        kept &= ~(held & is_tick)
        if (held & is_box).any():
            if sign == TICKED_BOX:
                glyphs.text[held & is_box], glyphs.font[held & is_box] = TICKED_BOX, 0
        else:
            place, glyph = _as_glyph(box, sign, glyphs, ~held)
            order.append(place)
            added += glyph
    rows = np.argsort(order, kind="stable")
    kept = np.r_[kept, np.ones(len(added), bool)]
    glyphs = (glyphs + added)[rows[kept[rows]]]
    glyphs.text[_ends_of_proofs(glyphs)] = UNMAPPED
    return glyphs, places


def _ends_of_proofs(glyphs: Glyphs) -> list[int]:
    """Return the empty squares amid mathematics that have no label and no other in their row."""
    if not glyphs.maths.any() or (glyphs.text == TICKED_BOX).any():
        return []
    found, is_box = [], glyphs.where({*EMPTY_BOXES}.issuperset)
    for n in np.flatnonzero(is_box & (glyphs.gap != JOINED)).tolist():
        level = abs(glyphs.baseline - glyphs.baseline[n]) < glyphs.size / 2
        gap = (glyphs.start[level] - glyphs.end[n]) / glyphs.size[level]
        if is_box[level].sum() == 1 and not ((gap > -0.1) & (gap < _LABEL_GAP)).any():
            found.append(n)
    return found


def _as_glyph(box: np.ndarray, text: str, glyphs: Glyphs, free: np.ndarray) -> tuple[float, Glyphs]:
    """Return a position beside the nearest glyph of a box's row, and the box as a glyph."""
    start, top, end, bottom = turned(box, glyphs.direction).T
    off_row = abs(glyphs.baseline - 0.35 * glyphs.size - (top + bottom) / 2)
    level = off_row < (bottom - top) / 2
    distance = np.maximum(glyphs.start - end, 2 * (start - glyphs.end))
    n = int(np.where(free, distance + np.where(level, 0, 1e4 + 10 * off_row), np.inf).argmin())
    glyph = glyphs[[n]]
    glyph.text[0], glyph.box[0], glyph.start[0], glyph.end[0] = text, box, start[n], end[n]
    glyph.font[0], glyph.maths[0], glyph.struck[0], glyph.gap[0] = 0, False, False, SPACE
    if not level[n]:
        glyph.baseline[0], glyph.size[0] = bottom[n], bottom[n] - top[n]
        # It must not part a word.
        return len(glyphs), glyph
    if start[n] < glyphs.start[n]:
        glyphs.gap[n] = SPACE
        return n - 0.5 + start[n] / 1e6, glyph
    return n + 0.4 + start[n] / 1e6, glyph
