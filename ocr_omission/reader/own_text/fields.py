"""Read what a form's fields hold: the text that was typed, and which boxes are ticked."""

from collections.abc import Iterator
from contextlib import closing
from ctypes import c_ushort
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdfium import moved, objects_of
from ocr_omission.reader.own_text.glyphs import JOINED, SPACE, Glyphs

_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_COMB = 1 << 24


class Values(NamedTuple):
    """The fields of a page that hold text."""

    boxes: np.ndarray
    is_comb: list[bool]
    """Whether each has a cell for each character."""
    texts: list[int]
    """The text objects that draw them."""


def inline_values(page: pypdfium2.PdfPage, number: int, matrix: np.ndarray) -> Values:
    """Make the page itself draw its filled fields, so that their text is read like any other."""
    boxes, is_comb, texts = {}, [], set()
    for index, field in _fields(page, _TYPED):
        if raw.FPDFAnnot_GetFormFieldValue(page.formenv, field, None, 0) > 2:
            boxes[index] = _box(field, matrix)
            is_comb.append(bool(raw.FPDFAnnot_GetFormFieldFlags(page.formenv, field) & _COMB))
    if boxes:
        printed = objects_of(page).of(raw.FPDF_PAGEOBJ_TEXT)
        page.insert_obj(_drawing_of(page, number, set(boxes)))
        texts = {*objects_of(page).of(raw.FPDF_PAGEOBJ_TEXT)} - {*printed}
        for index, field in _fields(page, _TYPED):
            if index in boxes:
                raw.FPDFAnnot_SetFlags(field, raw.FPDF_ANNOT_FLAG_HIDDEN)
    return Values(np.reshape([*boxes.values()], (-1, 4)), is_comb, list(texts))


def after_their_labels(glyphs: Glyphs, values: Values) -> Glyphs:
    """Put each value after the text to its left, or else after that above it."""
    if not (typed := np.isin(glyphs.owner, values.texts)).any():
        return glyphs
    x, y = (glyphs.box[:, :2] + glyphs.box[:, 2:]).T / 2
    order, within = np.arange(len(glyphs), dtype=float), np.zeros(len(glyphs))
    jumps = abs(glyphs.start[1:] - glyphs.end[:-1] + 1j * np.diff(glyphs.baseline))
    ends = np.flatnonzero(np.r_[(jumps > glyphs.size[1:]) | typed[1:], True] & ~typed)
    for (left, top, right, bottom), is_comb in zip(values.boxes, values.is_comb, strict=True):
        rows = np.flatnonzero(typed & (left < x) & (x < right) & (top < y) & (y < bottom))
        if not len(rows):
            continue
        if is_comb:
            rows = rows[glyphs.start[rows].argsort()]
            _close_up(glyphs, rows)
        start, size = glyphs.start[rows[0]], glyphs.size[rows[0]]
        back, up = start - glyphs.end[ends], glyphs.baseline[rows[0]] - glyphs.baseline[ends]
        is_beside = (abs(up) < size / 2) & (back > -size)
        distance = np.where(is_beside, back, np.where(up > 0, 1e5, 1e6) + 9 * abs(up) + abs(back))
        order[rows] = (ends[distance.argmin()] if len(ends) else 0) + 0.5
        within[rows] = rows.min() + np.arange(len(rows))
        glyphs.gap[rows[0]] = SPACE
    return glyphs[np.lexsort((within, order))]


def _close_up(glyphs: Glyphs, rows: np.ndarray) -> None:
    """Join the characters in neighbouring cells of a field into words."""
    steps = np.diff(glyphs.start[rows] + glyphs.end[rows])
    joined = steps < 1.5 * steps.min(initial=np.inf)
    glyphs.end[rows[:-1][joined]] = glyphs.start[rows[1:][joined]]
    glyphs.gap[rows[1:]] = np.where(joined, JOINED, SPACE)


def check_boxes(page: pypdfium2.PdfPage, matrix: np.ndarray) -> Iterator[tuple[np.ndarray, bool]]:
    """Yield a form's check boxes and radio buttons, and whether each is on."""
    for _, field in _fields(page, _TICKED):
        state = (c_ushort * 8)()
        length = raw.FPDFAnnot_GetStringValue(field, b"AS", state, 2 * len(state))
        is_on = length > 2 and bytes(state)[:length] != "Off\0".encode("utf-16-le")
        yield _box(field, matrix), is_on


def _fields(page: pypdfium2.PdfPage, kinds: tuple[int, ...]) -> Iterator[tuple[int, Any]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page) if page.formenv else 0):
        field = raw.FPDFPage_GetAnnot(page, index)
        shown = not raw.FPDFAnnot_GetFlags(field) & _NOT_SHOWN
        if shown and raw.FPDFAnnot_GetFormFieldType(page.formenv, field) in kinds:
            yield index, field
        raw.FPDFPage_CloseAnnot(field)


def _box(field: Any, matrix: np.ndarray) -> np.ndarray:
    raw.FPDFAnnot_GetRect(field, rect := raw.FS_RECTF())
    return moved(np.array([[rect.left, rect.top, rect.right, rect.bottom]]), matrix)[0]


def _drawing_of(page: pypdfium2.PdfPage, number: int, fields: set[int]) -> pypdfium2.PdfObject:
    """Flatten a copy of the page that has nothing but these annotations."""
    with closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(page.pdf, [number - 1])
        with closing(copy[0]) as bare:
            for index in reversed(range(raw.FPDFPage_GetAnnotCount(bare))):
                if index not in fields:
                    raw.FPDFPage_RemoveAnnot(bare, index)
            for each in list(bare.get_objects(max_depth=1)):
                bare.remove_obj(each)
            bare.set_rotation(0)
            bare.gen_content()
            raw.FPDFPage_Flatten(bare, raw.FLAT_NORMALDISPLAY)
        drawing = copy.page_as_xobject(0, page.pdf).as_pageobject()
    # It is drawn from the corner of the crop box.
    drawing.transform(pypdfium2.PdfMatrix().translate(*page.get_bbox()[:2]))
    return drawing
