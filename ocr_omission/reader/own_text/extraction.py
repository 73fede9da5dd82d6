"""Take from PDFium what a page says that it draws: each character, its font and its place."""

import re
from ctypes import addressof, c_ulong, create_string_buffer
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdfium import Characters, bare, marks_of, moved, returned, written
from ocr_omission.reader.own_text.composing import composed
from ocr_omission.reader.own_text.glyphs import GUESSED, JOINED, LIGATURES, SPACE, Glyphs, turned
from ocr_omission.reader.own_text.symbols import UNMAPPED, is_for_maths, maths_sign, sign_for

_SPELT_APART = re.compile(r"^[^\W\d]$|[\u0590-\u1cff]")
_STANDARD_FONT = re.compile("Helvetica|Arial|Times|Courier|Symbol|Dingbats")
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_FILLED = (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP)
_COLOUR: dict[str, Any] = {"kind": np.uint32, "count": 4, "unset": (0, 0, 0, 255)}


def to_pixels(page: pypdfium2.PdfPage, width: int, height: int) -> np.ndarray:
    """Return the matrix from the page's own coordinates to those of its upright rendering."""
    left, bottom, right, top = page.get_bbox()
    shares = np.array([[1, 0, 0], [0, 1, 0], [-left, -top, 1]]) / (right - left, bottom - top, 1)
    quarter = np.array([[0, 1, 0], [-1, 0, 0], [1, 0, 1]])
    return shares @ np.linalg.matrix_power(quarter, page.get_rotation() // 90) * (width, height, 1)


def drop_actual_text(objects: list[int]) -> bool:
    """Remove /ActualText, which PDFium would give in place of what is printed.

    It stays where glyphs may not spell their text: a ligature, a small capital or a shaped script.
    Returns whether any words or numbers were dropped.
    """
    value, length = create_string_buffer(1024), c_ulong()
    get_value = bare(raw.FPDFPageObjMark_GetParamBlobValue)
    key, dropped = create_string_buffer(b"ActualText"), False
    pairs = zip(objects, marks_of(objects), strict=True)
    for mark, each in {mark: each for each, marks in pairs for mark in marks}.items():
        if get_value(mark, addressof(key), addressof(value), len(value), addressof(length)):
            stated = value.raw[: length.value]
            text = stated.decode("utf-16" if stated[:1] == b"\xfe" else "latin-1", "replace")
            if not (text in LIGATURES or _SPELT_APART.search(text)):
                bare(raw.FPDFPageObjMark_RemoveParam)(each, mark, addressof(key))
                dropped |= any(map(str.isalnum, text))
    return dropped


@np.errstate(invalid="ignore")  # a file may give any matrix
def glyphs_of(page: pypdfium2.PdfPage, matrix: np.ndarray) -> Glyphs:
    """Return the page's glyphs in the order of the file, which is most often that of reading."""
    textpage = page.get_textpage()
    layer = Characters(textpage)
    codes = layer.returned(raw.FPDFText_GetUnicode, range(textpage.count_chars()))
    names = {code: _character(code) for code in set(codes)}
    texts = np.array([*map(names.get, codes)], object)
    owners = np.array(layer.returned(raw.FPDFText_GetTextObject, range(len(codes))), np.uint64)
    code = np.array(codes, np.int64)
    # TeX's fl has the code of a carriage return.
    controls = np.flatnonzero((code >= 0x09) & (code <= 0x0D) & (owners != 0))
    texts[controls[_is_unmapped(layer, controls)]] = UNMAPPED
    blank = (texts == " ") | (owners == 0)
    gap = np.full(len(codes) + 1, JOINED)
    blanks = np.flatnonzero(blank)
    guessed = layer.returned(raw.FPDFText_IsGenerated, blanks.tolist())
    gap[blanks + 1] = np.where(guessed, GUESSED, SPACE)
    rows = np.flatnonzero(~blank)
    at = rows.tolist()
    for index in np.flatnonzero(code == 2).tolist():
        if raw.FPDFText_IsHyphen(textpage, index):  # its stand-in for one that ends a line
            texts[index] = "-"

    ink = layer.written(raw.FPDFText_GetCharBox, at, kind=np.float64, count=4)[:, [0, 2, 1, 3]]
    room = layer.written(raw.FPDFText_GetLooseCharBox, at, kind=np.float32, count=4)
    origins = layer.written(raw.FPDFText_GetCharOrigin, at, kind=np.float64, count=2)
    origin = (origins @ matrix[:2, :2] + matrix[2, :2]) @ np.array([1, 1j])

    # The glyphs of one text object share the rest.
    handles, firsts, owner = np.unique(owners[rows], return_index=True, return_inverse=True)
    objects = handles.tolist()
    axes = layer.written(raw.FPDFText_GetMatrix, rows[firsts].tolist(), kind=np.float32, count=6)
    along, up = (axes[:, :4].reshape(-1, 2, 2) @ (matrix[:2, :2] @ np.array([1, 1j]))).T
    stated = written(raw.FPDFTextObj_GetFontSize, objects, kind=np.float32)[:, 0]
    direction = np.exp(1j * np.angle(along * stated)).round(6)
    size = abs(stated * (up / direction).imag)[owner]
    direction = direction[owner]
    font = np.array(returned(raw.FPDFTextObj_GetFont, objects), np.uint64)[owner]
    place = origin / direction
    glyphs = Glyphs(
        texts[rows],
        moved(ink, matrix),
        direction,
        place.real.copy(),
        turned(moved(room, matrix), direction)[:, 2],
        place.imag.copy(),
        size,
        font,
        np.zeros(len(rows), bool),
        _greys(objects)[owner],
        gap[rows],
        np.zeros(len(rows), bool),
        np.full(len(rows), "", object),
        _tags(objects)[owner],
        owners[rows],
        code[rows],
    )
    _mend_fonts(glyphs, abs(along * stated)[owner])
    maths = np.flatnonzero(glyphs.maths)
    _name_maths(glyphs, maths, _is_unmapped(layer, rows[maths]))
    _turn_columns(glyphs)
    glyphs = composed(glyphs)
    return glyphs[np.isfinite(glyphs.box.sum(axis=1) + glyphs.end + glyphs.baseline + glyphs.size)]


def _is_unmapped(layer: Characters, indices: np.ndarray) -> np.ndarray:
    return np.equal(layer.returned(raw.FPDFText_HasUnicodeMapError, indices.tolist()), 1)


def _character(code: int) -> str:
    if 0xF730 <= code <= 0xF739 or 0xF761 <= code <= 0xF77A:
        return chr(code - 0xF700)  # Adobe's private codes for old-style figures and small capitals
    text = chr(code) if 0x20 <= code < 0x110000 or code in (0x09, 0x0A, 0x0D) else UNMAPPED
    return " " if text.isspace() else text


def _greys(objects: list[int]) -> np.ndarray:
    modes = returned(raw.FPDFTextObj_GetTextRenderMode, objects)
    colours = written(raw.FPDFPageObj_GetFillColor, objects, **_COLOUR)
    outlined = np.flatnonzero(~np.isin(modes, _FILLED))
    strokes = [objects[n] for n in outlined]
    colours[outlined] = written(raw.FPDFPageObj_GetStrokeColor, strokes, **_COLOUR)
    unpainted = np.isin(modes, _UNPAINTED) | (colours[:, 3] == 0)
    return np.where(unpainted, np.nan, colours[:, :3] @ (0.3, 0.59, 0.11))


def _tags(objects: list[int]) -> np.ndarray:
    """Return, for each object, the name of the innermost marked content that says what it is."""
    name, length, nests = create_string_buffer(64), c_ulong(), marks_of(objects)
    get_name, tags = bare(raw.FPDFPageObjMark_GetName), dict.fromkeys(nests, "")
    for marks in tags:
        for mark in marks:
            get_name(mark, addressof(name), len(name), addressof(length))
            found = name.raw[: max(0, length.value - 2)].decode("utf-16-le", "replace")
            if found not in ("Span", "OC") and tags[marks] != "Artifact":
                tags[marks] = found
    return np.array([*map(tags.get, nests)], object)


def _mend_fonts(glyphs: Glyphs, breadth: np.ndarray) -> None:
    name, ink = create_string_buffer(128), glyphs.ink()
    for font in set(glyphs.font.tolist()):
        rows = np.flatnonzero(glyphs.font == font)
        bare(raw.FPDFFont_GetBaseFontName)(font, addressof(name), len(name))
        font_name, texts = name.value.decode("latin-1"), glyphs.text[rows]
        glyphs.font_name[rows] = font_name
        glyphs.maths[rows] = is_for_maths(font_name)
        for text in set(texts.tolist()):
            if sign := sign_for(text, font_name):
                glyphs.text[rows[texts == text]], glyphs.font[rows[texts == text]] = sign, 0
        if not (_STANDARD_FONT.search(font_name) or bare(raw.FPDFFont_GetIsEmbedded)(font)):
            # PDFium fits another font to the stated widths, but gives that font's own boxes.
            codes = [*map(ord, texts)]
            widths = written(
                raw.FPDFFont_GetGlyphWidth, repeat(font), codes, [1.0] * len(rows), kind=np.float32
            )[:, 0]
            fitted = rows[known := (widths > 0) & (glyphs.direction[rows] == 1)]
            glyphs.end[fitted] = glyphs.start[fitted] + widths[known] * breadth[fitted]
            glyphs.box[fitted, 0], glyphs.box[fitted, 2] = glyphs.start[fitted], glyphs.end[fitted]
        # A Type 3 font states no true size.
        heights = np.sort((ink[rows, 3] - ink[rows, 1]) / np.maximum(glyphs.size[rows], 1e-9))
        if (tall := heights[int(0.9 * len(rows))]) > 1.3:
            glyphs.size[rows] *= 1.35 * tall


def _name_maths(glyphs: Glyphs, rows: np.ndarray, unmapped: np.ndarray) -> None:
    """Name the glyphs of maths fonts, for which PDFium may give only their codes."""
    each = zip(rows, glyphs.code[rows].tolist(), glyphs.font_name[rows], unmapped, strict=True)
    for row, code, font_name, is_unmapped in each:
        if sign := maths_sign(code, font_name, bool(is_unmapped)):
            glyphs.text[row], glyphs.font[row] = sign, 0


def _turn_columns(glyphs: Glyphs) -> None:
    """Give a downward direction to Chinese and Japanese that is set in columns."""
    owner = glyphs.owner
    steps = (owner[1:] == owner[:-1]) & (np.diff(glyphs.baseline) > glyphs.size[1:] / 2)
    if steps.any():
        rows = np.isin(owner, owner[1:][steps])
        glyphs.direction[rows] *= 1j
        start, top, end, bottom = glyphs[rows].ink().T
        half = glyphs.size[rows] / 2
        glyphs.start[rows], glyphs.end[rows] = (start + end) / 2 - half, (start + end) / 2 + half
        glyphs.baseline[rows], glyphs.font[rows] = (top + bottom) / 2 + 0.7 * half, 0
