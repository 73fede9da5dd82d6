"""What a PDF says that it draws: each character with its font and its box in pixels."""

import math
import re
from ctypes import c_double, c_float, c_uint, c_void_p, cast, create_string_buffer
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from ocr_omission.model.page import Box, Point

UNMAPPED = "\ufffd"
# PDFium's stand-ins for a hyphen at the end of a line, and the soft hyphen.
_HYPHENS = {0x02, 0xFFFE, 0xAD}
_MATHS_FONT = re.compile(
    r"(?i:math)|CM(MI|B?SY|EX)|MS[AB]M|MT(MI|SY|EX|-?Extra)|[tp]x(mi|sy|ex)|EU[FS]M"
)
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


@dataclass(slots=True, eq=False)
class Style:
    """What the glyphs of one text object share."""

    font: int
    font_name: str
    size: float
    """Of the type, in pixels."""
    direction: Point
    baseline: float
    """How far down it lies, measured across `direction`."""
    grey: float | None
    """The shade of its paint, or None if it has none."""

    @property
    def is_maths(self) -> bool:
        return bool(_MATHS_FONT.search(self.font_name))


@dataclass(slots=True, eq=False)
class Glyph:
    text: str
    """Several letters for a ligature."""
    box: Box
    """Tight around the ink."""
    style: Style
    after_space: bool


def to_pixels(page: pypdfium2.PdfPage, width: int, height: int) -> PdfMatrix:
    """From the page's own coordinates to those of its upright rendering."""
    left, bottom, right, top = page.get_bbox()
    shares = PdfMatrix().translate(-left, -top).scale(1 / (right - left), -1 / (top - bottom))
    for _ in range(page.get_rotation() // 90):
        shares = shares.multiply(PdfMatrix(0, 1, -1, 0, 1, 0))
    return shares.scale(width, height)


def glyphs_of(page: pypdfium2.PdfPage, matrix: PdfMatrix) -> list[Glyph]:
    """In the order of the file, which is most often the order of reading."""
    textpage = page.get_textpage()
    layer = textpage.raw
    a, b, c, d, e, f = matrix.get()
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    styles: dict[bytes, Style] = {}
    glyphs: list[Glyph] = []
    spaced = False
    for index in range(textpage.count_chars()):
        text = _character(raw.FPDFText_GetUnicode(layer, index))
        if text.isspace() or not (owner := raw.FPDFText_GetTextObject(layer, index)):
            spaced = True
            continue
        if (style := styles.get(address := bytes(owner))) is None:
            style = styles[address] = _style(layer, index, owner, matrix)
        raw.FPDFText_GetCharBox(layer, index, left, right, bottom, top)
        x0, y0 = a * left.value + c * top.value + e, b * left.value + d * top.value + f
        x1, y1 = a * right.value + c * bottom.value + e, b * right.value + d * bottom.value + f
        box = (x0, y0, x1, y1) if a > 0 else (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        if glyphs and glyphs[-1].box == box and glyphs[-1].style is style:
            glyphs[-1].text += text
        elif math.isfinite(x0 + y0 + x1 + y1):
            glyphs.append(Glyph(text, box, style, spaced))
        spaced = False
    for glyph in glyphs:
        if not glyph.text.isascii():
            glyph.text = _printable(glyph.text)
    return glyphs


def _character(code: int) -> str:
    if code in _HYPHENS:
        return "-"
    return chr(code) if 0x20 <= code < 0x110000 or code in (0x0A, 0x0D) else UNMAPPED


def _printable(text: str) -> str:
    # A character past the Basic Multilingual Plane comes as two surrogates.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(character if character.isprintable() else UNMAPPED for character in whole)


def _style(layer: Any, index: int, owner: Any, page_matrix: PdfMatrix) -> Style:
    font, name = raw.FPDFTextObj_GetFont(owner), create_string_buffer(128)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    raw.FPDFTextObj_GetFontSize(owner, size := c_float())
    raw.FPDFText_GetMatrix(layer, index, own := raw.FS_MATRIX())
    a, b, c, d, x, y = PdfMatrix.from_raw(own).multiply(page_matrix).get()
    length = math.copysign(math.hypot(a, b) or 1, size.value)
    dx, dy = a / length, b / length
    return Style(
        cast(font, c_void_p).value or 0,
        name.value.decode("latin-1"),
        abs(size.value * (d * dx - c * dy)),
        (dx, dy),
        y * dx - x * dy,
        _grey(owner),
    )


def _grey(owner: Any) -> float | None:
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    filled = mode in (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP)
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    colour = raw.FPDFPageObj_GetFillColor if filled else raw.FPDFPageObj_GetStrokeColor
    colour(owner, red, green, blue, alpha)
    if mode in _UNPAINTED or not alpha.value:
        return None
    return 0.3 * red.value + 0.59 * green.value + 0.11 * blue.value
