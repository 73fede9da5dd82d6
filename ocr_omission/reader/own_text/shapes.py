"""Whether a glyph looks like the character that its font calls it, without a network.

Its picture is compared with the same characters in the standard fonts that PDFium carries.
"""

import math
import string
import unicodedata
from contextlib import closing
from ctypes import c_ushort
from functools import cache, lru_cache

import cv2
import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.reader.own_text.extraction import glyphs_of, to_pixels
from ocr_omission.reader.own_text.glyphs import Glyphs

KNOWN = (*string.ascii_letters, *string.digits, *"$%&()+-.,/:;=?@€£¥", "fi", "fl", "ff", "Th")
_FONTS = (
    *("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    *("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Courier-Bold"),
)
_SIDE, _BORDER, _ZONE = 24, 2, 4
_SIZE = 30
_PROPORTION = 0.1
_SAME_SHAPE = str.maketrans("oil|авекмнорстухαβεικνορτυχ", "0111abekmh0pctyxabe1kv0ptux")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Return the text without case, accents or spaces, and with one character for each shape."""
    plain = unicodedata.normalize("NFKD", text).casefold().replace(" ", "")
    return "".join(c for c in plain if not unicodedata.combining(c)).translate(_SAME_SHAPE)


@lru_cache(maxsize=8192)
def same_shapes(text: str) -> np.ndarray:
    """Return which of the KNOWN characters look like this one."""
    return _folded_known() == folded(text)


@cache
def _folded_known() -> np.ndarray:
    return np.array([*map(folded, KNOWN)])


def ink_in(paint: np.ndarray, box: list[int]) -> np.ndarray:
    """Crop a glyph tightly. Glyphs are drawn on whole pixels, up to one from their boxes."""
    x0, y0, x1, y1 = box
    if not (crop := paint[max(0, y0 - 1) : y1 + 1, x0 : max(x1, x0 + 1)]).size:
        return crop
    inked = cv2.threshold(crop, cv2.minMaxLoc(crop)[1] // 3, 1, cv2.THRESH_BINARY)[1]
    left, top, width, height = cv2.boundingRect(inked)
    return crop[top : top + height, left : left + width]


def likeness(glyphs: Glyphs, paint: np.ndarray) -> np.ndarray:
    """Return how much each glyph resembles each of the KNOWN characters, up to 1."""
    known, known_aspects = _standard()
    pictures, aspects = _described(glyphs, paint)
    scores = known @ pictures.T - _PROPORTION * abs(known_aspects[:, None] - aspects)
    return scores.reshape(len(_FONTS), len(KNOWN), len(glyphs)).max(axis=0).T


def _described(glyphs: Glyphs, paint: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the directions of each glyph's edges, by zone, and the log of its proportions."""
    pictures = np.zeros((len(glyphs), _SIDE, _SIDE), np.float32)
    aspects = np.zeros(len(glyphs), np.float32)
    inner = _SIDE - 2 * _BORDER
    turns = np.rint(np.angle(glyphs.direction) / (math.pi / 2)).astype(int).tolist()
    for n, box in enumerate(np.rint(glyphs.box).clip(0).astype(int).tolist()):
        if not (ink := ink_in(paint, box)).size:
            continue
        picture, (height, width) = cv2.resize(ink, (inner, inner)), ink.shape
        quarters = turns[n]
        pictures[n, _BORDER:-_BORDER, _BORDER:-_BORDER] = (
            np.rot90(picture, quarters) if quarters else picture
        )
        aspects[n] = math.log(height / width if quarters % 2 else width / height)
    strip = cv2.GaussianBlur(pictures.reshape(-1, _SIDE), (0, 0), 1)
    gx, gy = cv2.Sobel(strip, cv2.CV_32F, 1, 0), cv2.Sobel(strip, cv2.CV_32F, 0, 1)
    zones, shape = [], (_SIDE // _ZONE, len(strip) // _ZONE)
    for edge in (gx, gy, 0.7 * (gx + gy), 0.7 * (gx - gy)):
        pair = edge, abs(edge)
        signed, both = (cv2.resize(each, shape, interpolation=cv2.INTER_AREA) for each in pair)
        zones += [((both + sign * signed) / 2).clip(0).reshape(len(glyphs), -1) for sign in (1, -1)]
    features = np.sqrt(np.hstack(zones))
    features -= features.mean(axis=1, keepdims=True)
    return features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9), aspects


@cache
def _standard() -> tuple[np.ndarray, np.ndarray]:
    step = 3 * _SIZE // 2
    width, height = step * (len(KNOWN) + 1), step * (len(_FONTS) + 1)
    with closing(pypdfium2.PdfDocument.new()) as document:
        page = document.new_page(width, height)
        for row, font in enumerate(_FONTS):
            for column, character in enumerate(KNOWN):
                text = raw.FPDFPageObj_NewTextObj(document, font.encode(), _SIZE)
                raw.FPDFText_SetText(text, (c_ushort * 3)(*map(ord, character)))
                x, y = step * (column + 0.5), height - step * (row + 1)
                raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, x, y)
                raw.FPDFPage_InsertObject(page, text)
        paint = 255 - page.render(grayscale=True).to_numpy().reshape(height, width)
        letters = glyphs_of(page, to_pixels(page, width, height))
    lengths = np.tile([*map(len, KNOWN)], len(_FONTS))
    firsts = lengths.cumsum() - lengths
    glyphs = letters[firsts]
    glyphs.box = letters.boxes_from(firsts)
    return _described(glyphs, paint)
