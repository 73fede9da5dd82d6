"""What a page draws that bears on its text: rules, lines that strike it out, and tick boxes.

They are looked for in the page's `ground`, which is its picture without its text. So it does not
matter whether a path, an image, an annotation or a form field draws them, and none is hidden.
"""

from collections.abc import Iterator
from ctypes import c_ushort
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdfium import moved
from ocr_omission.reader.own_text.glyphs import SPACE, Glyphs, turned
from ocr_omission.reader.own_text.symbols import EMPTY_BOX, EMPTY_BOXES, TICKED_BOX, TICKS
from ocr_omission.reader.own_text.visibility import boxes_in, in_pixels

# In pixels, of which 200 go to the inch.
_THICKEST_RULE = 9
_STEP = 3
"""A rule is looked at only this often along its length."""
_BAND = 12
"""Rows are passed over in bands. One is a whole number of steps, and thicker than a rule."""
_SHORTEST_RULE = 22
_SMALLEST_BOX, _LARGEST_BOX = 15, 60

_MOST_BOXES = 1000
"""More squares than this are a pattern, or the points of a chart."""
_FAINTEST_RULE, _INK = 20, 50
"""Grey levels."""
_STRIKES_AT = (0.12, 0.55)
"""Above the baseline, in sizes of the type."""
_FIELDS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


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
    """The boxes of thin lines, level or upright, that are darker or lighter than both sides."""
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
    """A line through text begins and ends with it. That of a chart's grid runs on."""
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


def fields_of(page: pypdfium2.PdfPage, matrix: np.ndarray) -> Iterator[tuple[np.ndarray, bool]]:
    """A form's check boxes and radio buttons, and whether each is on."""
    form, rect, state = page.formenv, raw.FS_RECTF(), (c_ushort * 8)()
    for index in range(raw.FPDFPage_GetAnnotCount(page) if form else 0):
        field = raw.FPDFPage_GetAnnot(page, index)
        shown = not raw.FPDFAnnot_GetFlags(field) & _NOT_SHOWN
        if shown and raw.FPDFAnnot_GetFormFieldType(form, field) in _FIELDS:
            raw.FPDFAnnot_GetRect(field, rect)
            state[0] = 0
            length = raw.FPDFAnnot_GetStringValue(field, b"AS", state, 2 * len(state))
            is_on = length > 2 and bytes(state)[:length] != "Off\0".encode("utf-16-le")
            yield (
                moved(np.array([[rect.left, rect.top, rect.right, rect.bottom]]), matrix)[0],
                is_on,
            )
        raw.FPDFPage_CloseAnnot(field)


def squares_in(
    ground: np.ndarray, condensed: Condensed, paths: np.ndarray, pictures: np.ndarray
) -> Iterator[tuple[np.ndarray, bool]]:
    """Small frames that stand alone, and whether each holds a mark. A tick may cross its frame."""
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
            inside = _inside(ground, box)
            if np.ptp(inside) > _INK:
                if _has_mark(inside):
                    yield box.astype(float), True
            elif inside.mean() > np.median(crop[0]) - _INK:  # or else it is the key of a chart
                yield box.astype(float), False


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
    """A tick or a cross is in one piece, or two where its corner lies outside. Hatching is not."""
    if not inside.size or np.ptp(inside) <= _INK:
        return False
    return cv2.connectedComponents((inside < inside.max() - _INK).view(np.uint8))[0] <= 3


def with_tick_boxes(
    glyphs: Glyphs, drawn: list[tuple[np.ndarray, bool]], ground: np.ndarray
) -> tuple[Glyphs, np.ndarray]:
    """Each box, with any mark in it, as one glyph. Also the places that are explained so."""
    is_box, places = glyphs.where({*EMPTY_BOXES}.issuperset), np.empty((0, 4))
    if not drawn and not is_box.any():
        return glyphs, places
    centre = (glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2
    is_tick = glyphs.where({*TICKS}.issuperset)
    typed = [(box, _has_mark(_inside(ground, box))) for box in glyphs.box[is_box]]
    order, kept = [*map(float, range(len(glyphs)))], np.ones(len(glyphs), bool)
    added = glyphs[:0]
    for box, marked in (*drawn, *typed):
        middle = (box[:2] + box[2:]) / 2
        if ((places[:, :2] < middle) & (middle < places[:, 2:])).all(axis=1).any():
            continue
        held = ((box[:2] < centre) & (centre < box[2:])).all(axis=1)
        if (held & ~is_box & ~is_tick).any():
            continue
        places = np.vstack([places, box])
        marked = marked or (held & is_tick).any()
        kept &= ~(held & is_tick)
        if (held & is_box).any():
            if marked:
                glyphs.text[held & is_box], glyphs.font[held & is_box] = TICKED_BOX, 0
        else:
            place, glyph = _as_glyph(box, TICKED_BOX if marked else EMPTY_BOX, glyphs, ~held)
            order.append(place)
            added += glyph
    rows = np.argsort(order, kind="stable")
    kept = np.r_[kept, np.ones(len(added), bool)]
    return (glyphs + added)[rows[kept[rows]]], places


def _as_glyph(box: np.ndarray, text: str, glyphs: Glyphs, free: np.ndarray) -> tuple[float, Glyphs]:
    """It is set beside the nearest glyph of its row, which is most often its label's first."""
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
