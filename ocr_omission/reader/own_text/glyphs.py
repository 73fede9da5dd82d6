"""What a PDF says that it draws: each character with its font and its place in pixels."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from ctypes import addressof, c_ulong, create_string_buffer
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdfium import address, bare, marks_of, matrices, moved, returned, written
from ocr_omission.reader.own_text.symbols import NOT, UNMAPPED, is_for_maths, maths_sign, sign_for

JOINED, GUESSED, SPACE, NEW_LINE = range(4)
"""What stands before a glyph. PDFium guesses at the spaces that a file does not write."""

LIGATURES = ("ff", "fi", "fl", "ffi", "ffl", "ft", "st", "ti", "tt", "Th")
_SPELT_APART = re.compile(r"^[^\W\d]$|[\u0590-\u1cff]")
_ARABIC_LETTERS, _LAM_ALEF = re.compile("[\u0621-\u064a\u066e-\u06d3]{2,}"), re.compile("ل[اأإآ]")
_REVERSED = re.compile("[اأإآ]ل|[\u0591-\u05c7\u064b-\u0652]+\\w+")
"""No glyph is an alef and a lam, or begins with a vowel mark."""
_LONGEST_CLUSTER = 4
_STANDARD_FONT = re.compile("Helvetica|Arial|Times|Courier|Symbol|Dingbats")
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_FILLED = (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP)
_COLOUR: dict[str, Any] = {"kind": np.uint32, "count": 4, "unset": (0, 0, 0, 255)}
_ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328",
}  # fmt: skip


@dataclass
class Glyphs:
    """A table with a row for each glyph. It is indexed as its columns are.

    A mask that keeps every row gives the table itself, not a copy.
    """

    text: np.ndarray
    """Several letters for a ligature."""
    box: np.ndarray
    """Tight around the ink."""
    direction: np.ndarray
    """Of the writing, as a complex number of length 1."""
    start: np.ndarray
    end: np.ndarray
    """Of the room that the glyph takes, measured along `direction`."""
    baseline: np.ndarray
    """How far down it lies, measured across `direction`."""
    size: np.ndarray
    font: np.ndarray
    """0 where the glyph's shape need not, or cannot, be held against its name."""
    maths: np.ndarray
    grey: np.ndarray
    """The shade of its paint, or NaN if it has none."""
    gap: np.ndarray
    struck: np.ndarray
    font_name: np.ndarray
    tag: np.ndarray
    """The name of its marked content."""
    owner: np.ndarray
    """The text object that draws it."""
    code: np.ndarray
    """What PDFium calls it. This tells apart most glyphs that have no character."""

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, rows: Any) -> Glyphs:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        return Glyphs(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: Glyphs) -> Glyphs:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Glyphs(*map(np.concatenate, pairs))

    def where(self, test: Any) -> np.ndarray:
        """Whether each one's text passes."""
        texts = self.text.tolist()
        passing = set(filter(test, set(texts)))
        if not passing:
            return np.zeros(len(texts), bool)
        return np.frombuffer(bytearray(map(passing.__contains__, texts)), bool)

    def boxes_from(self, firsts: np.ndarray) -> np.ndarray:
        """Around the glyphs from each of these rows up to the next."""
        ends = (
            np.minimum.reduceat(self.box[:, :2], firsts),
            np.maximum.reduceat(self.box[:, 2:], firsts),
        )
        return np.hstack(ends)

    def ink(self) -> np.ndarray:
        return turned(self.box, self.direction)


def turned(boxes: np.ndarray, direction: Any) -> np.ndarray:
    """Each box as the reader of writing in that direction has it: start, top, end and bottom."""
    if boxes.ndim > 1 and np.all(direction == 1):
        return boxes.copy()
    x0, y0, x1, y1 = boxes.T
    dx, dy, width, height = abs(direction.real), abs(direction.imag), x1 - x0, y1 - y0
    middle = (x0 + x1 + 1j * (y0 + y1)) / direction
    length, depth = np.maximum(width * dx, height * dy), np.maximum(width * dy, height * dx)
    along, down = middle.real, middle.imag
    return np.stack([along - length, down - depth, along + length, down + depth], axis=-1) / 2


def to_pixels(page: pypdfium2.PdfPage, width: int, height: int) -> np.ndarray:
    """From the page's own coordinates to those of its upright rendering."""
    left, bottom, right, top = page.get_bbox()
    shares = np.array([[1, 0, 0], [0, 1, 0], [-left, -top, 1]]) / (right - left, bottom - top, 1)
    quarter = np.array([[0, 1, 0], [-1, 0, 0], [1, 0, 1]])
    return shares @ np.linalg.matrix_power(quarter, page.get_rotation() // 90) * (width, height, 1)


def drop_actual_text(objects: list[int]) -> bool:
    """PDFium would give a span's /ActualText, which can be anything, in place of what is printed.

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
    """In the order of the file, which is most often the order of reading."""
    textpage = page.get_textpage()
    layer = repeat(address(textpage.raw))
    codes = returned(raw.FPDFText_GetUnicode, layer, range(textpage.count_chars()))
    names = {code: _character(code) for code in set(codes)}
    texts = np.array([*map(names.get, codes)], object)
    owners = np.array(returned(raw.FPDFText_GetTextObject, layer, range(len(codes))), np.uint64)
    code = np.array(codes, np.int64)
    # TeX's fl has the code of a carriage return.
    controls = np.flatnonzero((code >= 0x09) & (code <= 0x0D) & (owners != 0))
    texts[controls[_is_unmapped(layer, controls)]] = UNMAPPED
    blank = (texts == " ") | (owners == 0)
    gap = np.full(len(codes) + 1, JOINED)
    blanks = np.flatnonzero(blank)
    guessed = returned(raw.FPDFText_IsGenerated, layer, blanks.tolist())
    gap[blanks + 1] = np.where(guessed, GUESSED, SPACE)
    rows = np.flatnonzero(~blank)
    at = rows.tolist()
    for index in np.flatnonzero(code == 2).tolist():
        if raw.FPDFText_IsHyphen(textpage, index):  # its stand-in for one that ends a line
            texts[index] = "-"

    ink = written(raw.FPDFText_GetCharBox, layer, at, kind=np.float64, count=4)[:, [0, 2, 1, 3]]
    room = written(raw.FPDFText_GetLooseCharBox, layer, at, kind=np.float32, count=4)
    origins = written(raw.FPDFText_GetCharOrigin, layer, at, kind=np.float64, count=2)
    origin = (origins @ matrix[:2, :2] + matrix[2, :2]) @ np.array([1, 1j])

    # The glyphs of one text object share the rest.
    handles, firsts, owner = np.unique(owners[rows], return_index=True, return_inverse=True)
    objects = handles.tolist()
    axes = matrices(raw.FPDFText_GetMatrix, layer, rows[firsts].tolist()) @ matrix
    along, up = (axes[:, :2, :2] @ np.array([1, 1j])).T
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
    glyphs = _composed(glyphs)
    return glyphs[np.isfinite(glyphs.box.sum(axis=1) + glyphs.end + glyphs.baseline + glyphs.size)]


def _is_unmapped(layer: Iterable[int], indices: np.ndarray) -> np.ndarray:
    return np.equal(returned(raw.FPDFText_HasUnicodeMapError, layer, indices.tolist()), 1)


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
    """Where a font gives a glyph no character, PDFium gives the glyph's code in its place."""
    each = zip(rows, glyphs.code[rows].tolist(), glyphs.font_name[rows], unmapped, strict=True)
    for row, code, font_name, is_unmapped in each:
        if sign := maths_sign(code, font_name, bool(is_unmapped)):
            glyphs.text[row], glyphs.font[row] = sign, 0


def _turn_columns(glyphs: Glyphs) -> None:
    """Chinese and Japanese can be set downwards, in upright letters."""
    owner = glyphs.owner
    steps = (owner[1:] == owner[:-1]) & (np.diff(glyphs.baseline) > glyphs.size[1:] / 2)
    if steps.any():
        rows = np.isin(owner, owner[1:][steps])
        glyphs.direction[rows] *= 1j
        start, top, end, bottom = glyphs[rows].ink().T
        half = glyphs.size[rows] / 2
        glyphs.start[rows], glyphs.end[rows] = (start + end) / 2 - half, (start + end) / 2 + half
        glyphs.baseline[rows], glyphs.font[rows] = (top + bottom) / 2 + 0.7 * half, 0


def _turn_ligatures(glyphs: Glyphs) -> None:
    """PDFium reverses the letters of an Arabic ligature, unless its font gives it one character.

    A font's lam-alef tells which it does, as there is no alef-lam.
    """
    fonts_in_order = glyphs.font[glyphs.where(_LAM_ALEF.fullmatch)]
    likely = glyphs.where(_ARABIC_LETTERS.fullmatch) & ~np.isin(glyphs.font, fonts_in_order)
    for n in np.flatnonzero(likely | glyphs.where(_REVERSED.fullmatch)):
        glyphs.text[n] = glyphs.text[n][::-1]


def _base_of_cluster(glyphs: Glyphs, mark: int, bases: np.ndarray) -> int | None:
    """PDFium shares out the box of an /ActualText among a letter and its vowel marks. Undo that."""
    rows = np.flatnonzero(glyphs.owner == glyphs.owner[mark])
    if len(rows) > _LONGEST_CLUSTER or not bases[rows].any():
        return None
    base = int(min(rows[bases[rows]], key=lambda row: abs(row - mark + 0.1)))
    pair = [base, mark]
    glyphs.start[base], glyphs.end[base] = glyphs.start[pair].min(), glyphs.end[pair].max()
    return base


def _composed(glyphs: Glyphs) -> Glyphs:
    """PDFium gives a ligature letter by letter, and an accent apart from its letter."""
    text, box, owner = glyphs.text, glyphs.box, glyphs.owner
    apart = np.ones(len(glyphs), bool)
    apart[1:] = (box[1:] != box[:-1]).any(axis=1) | (owner[1:] != owner[:-1])
    for n in np.flatnonzero(~apart)[::-1]:
        text[n - 1] += text[n]
    glyphs = glyphs[apart]
    if not apart.all():
        _turn_ligatures(glyphs)

    text, box, ink = glyphs.text, glyphs.box, glyphs.ink()
    # A soft hyphen shows where it is drawn, but a font for mathematics has a letter in its place.
    text[(text == "\xad") & (ink[:, 3] - ink[:, 1] < glyphs.size / 4)] = "-"
    accents = glyphs.where(lambda text: text in _ACCENTS or unicodedata.category(text[0]) == "Mn")
    bases, kept = glyphs.where(str.isalpha) & ~accents, np.ones(len(glyphs), bool)
    for n in np.flatnonzero(accents).tolist():
        middle = (ink[n, 0] + ink[n, 2]) / 2
        near = (m for m in (n - 1, n + 1, n - 2) if 0 <= m < len(text) and bases[m])
        level = (m for m in near if abs(glyphs.baseline[m] - glyphs.baseline[n]) < glyphs.size[m])
        base = next((m for m in level if ink[m, 0] < middle < ink[m, 2]), None)
        if base is None and "\u0590" <= text[n] <= "\u06ff":
            base = _base_of_cluster(glyphs, n, bases)
        if base is not None:
            accented = text[base].replace("ı", "i") + _ACCENTS.get(text[n], text[n])
            text[base], kept[n] = unicodedata.normalize("NFC", accented), False
            box[base] = *np.minimum(box[base], box[n])[:2], *np.maximum(box[base], box[n])[2:]
            glyphs.gap[base] = glyphs.gap[min(base, n)]
    for n in np.flatnonzero(glyphs.where({NOT, "↦"}.__contains__)[:-1]).tolist():
        # TeX draws these in two parts.
        sign = unicodedata.normalize("NFC", text[n + 1] + NOT) if text[n] == NOT else "↦"
        if len(sign) == 1 and kept[n] and (text[n] == NOT or text[n + 1] == "→"):
            text[n + 1], kept[n], glyphs.gap[n + 1] = sign, False, glyphs.gap[n]
            glyphs.font[n + 1] = 0
    for n in np.flatnonzero(glyphs.where(lambda text: not text.isprintable())):
        # A character past the Basic Multilingual Plane comes as two surrogates.
        whole = text[n].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text[n] = "".join(each if each.isprintable() else UNMAPPED for each in whole)
    return glyphs[kept]
