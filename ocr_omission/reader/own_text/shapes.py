"""Whether a glyph looks like the character that its font calls it, without a network.

Its picture is compared with the same characters in the standard fonts that PDFium carries.
"""

import math
import string
from contextlib import closing
from ctypes import c_ushort
from functools import cache

import cv2
import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.reader.own_text.glyphs import Glyphs, glyphs_of, to_pixels

KNOWN = (*string.ascii_letters, *string.digits, *"$%&()+-.,/:;=?@€£¥", "fi", "fl", "ff", "Th")
_FONTS = (
    *("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    *("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Courier-Bold"),
)
_SIDE, _BORDER, _ZONE = 24, 2, 4
_SIZE = 30
_PROPORTION = 0.1


def likeness(glyphs: Glyphs, paint: np.ndarray) -> np.ndarray:
    """For each glyph and each of the KNOWN characters, up to 1."""
    known, known_aspects = _standard()
    pictures, aspects = _described(glyphs, paint)
    scores = pictures @ known.T - _PROPORTION * abs(aspects[:, None] - known_aspects)
    return scores.reshape(len(glyphs), len(_FONTS), len(KNOWN)).max(axis=1)


def _described(glyphs: Glyphs, paint: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The directions of each glyph's edges, zone by zone, and the log of its proportions."""
    pictures = np.zeros((len(glyphs), _SIDE, _SIDE), np.float32)
    aspects = np.zeros(len(glyphs))
    inner = _SIDE - 2 * _BORDER
    turns = np.rint(np.angle(glyphs.direction) / (math.pi / 2)).astype(int).tolist()
    for n, (x0, y0, x1, y1) in enumerate(np.rint(glyphs.box).clip(0).astype(int).tolist()):
        # Glyphs are drawn on whole pixels, up to one from where their box says.
        crop = paint[max(0, y0 - 1) : y1 + 1, x0 : max(x1, x0 + 1)]
        if not crop.any():
            continue
        left, top, width, height = cv2.boundingRect((crop > crop.max() // 3).view(np.uint8))
        picture = cv2.resize(crop[top : top + height, left : left + width], (inner, inner))
        quarters = turns[n]
        pictures[n, _BORDER:-_BORDER, _BORDER:-_BORDER] = (
            np.rot90(picture, quarters) if quarters else picture
        )
        aspects[n] = math.log(height / width if quarters % 2 else width / height)
    strip = cv2.GaussianBlur(pictures.reshape(-1, _SIDE), (0, 0), 1)
    gx, gy = cv2.Sobel(strip, cv2.CV_32F, 1, 0), cv2.Sobel(strip, cv2.CV_32F, 0, 1)
    zones, shape = [], (_SIDE // _ZONE, len(strip) // _ZONE)
    for edge in (gx, gy, 0.7 * (gx + gy), 0.7 * (gx - gy)):
        for signed in (edge, -edge):
            pooled = cv2.resize(signed.clip(0), shape, interpolation=cv2.INTER_AREA)
            zones.append(pooled.reshape(len(glyphs), -1))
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
