"""The text layer of a searchable PDF, as words."""

import io
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from math import copysign, isclose
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ocr_omission.decode.pdf import open_pdf
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.limits import refuse_many_pages
from ocr_omission.model.boxes import Box, Point, enclosing
from ocr_omission.model.page import OutputBlock

NAME = "PDF text layer"
# PDFium's stand-ins for a hyphen at the end of a line.
_HYPHENS = {0x02: "-", 0xFFFE: "-"}
# A wider gap, in heights of a character, parts two words though no space was written.
_WORD_GAP = 0.5
_DESCENT = 0.25
_ASKEW = 0.1


class _Character(NamedTuple):
    position: int
    text: str
    box: Box


def read(file: Path | bytes, name: str, only: int | None = None) -> Iterator[PageOutput]:
    """Yield the text layer of every page, or `only` that of one page number."""
    stream = io.BytesIO(file) if isinstance(file, bytes) else file.open("rb")
    with stream, open_pdf(stream, name) as document:
        refuse_many_pages(name, len(document))
        for index in range(len(document)) if only is None else [only - 1]:
            with closing(document[index]) as page:
                yield _page(page, index + 1)


def _page(page: pypdfium2.PdfPage, number: int) -> PageOutput:
    left, bottom, right, top = page.get_bbox()  # the crop box, within the media box
    blocks = tuple(
        OutputBlock(text, Box(x0 - left, top - y1, x1 - left, top - y0), polygon=polygon or None)
        for text, (x0, y0, x1, y1), slanted in _words(page.get_textpage())
        for polygon in [tuple((x - left, top - y) for x, y in slanted)]
        if x1 > left and x0 < right and y1 > bottom and y0 < top
    )
    # Text is placed on the sheet before /Rotate turns it clockwise.
    size = (right - left, top - bottom)
    return PageOutput(blocks, size, "length", 72, number, turned=page.get_rotation(), loose=True)


def _words(layer: pypdfium2.PdfTextPage) -> Iterator[tuple[str, Box, list[Point]]]:
    words: list[list[_Character]] = [[]]
    for index in range(layer.count_chars()):
        code = pdfium.FPDFText_GetUnicode(layer, index)
        text = _HYPHENS.get(code) or chr(code if 0 < code < 0x110000 else 0xFFFD)
        character = _Character(index, text, Box(*layer.get_charbox(index, loose=True)))
        word = words[-1]
        if text.isspace():
            # Tesseract stretches a word and the space after it, together, over the printed word.
            if word and isclose(_breadth(character.box), _breadth(word[-1].box), rel_tol=0.01):
                word.append(character)
            words.append([])
        elif word and _apart(word[-1].box, character.box):
            words.append([character])
        else:
            word.append(character)
    for word in filter(None, words):
        # A character past the Basic Multilingual Plane comes as two surrogates.
        units = "".join(character.text for character in word).encode("utf-16", "surrogatepass")
        x0, y0, x1, y1 = box = enclosing(character.box for character in word)
        dx, dy = _missing_descent(layer, word[0])
        box = enclosing([box, Box(x0 + dx, y0 + dy, x1 + dx, y1 + dy)])
        yield units.decode("utf-16", "replace").strip(), box, _slanted(layer, word)


def _slanted(layer: pypdfium2.PdfTextPage, word: list[_Character]) -> list[Point]:
    """Return the outline of a word set at an angle, whose box could cover the page."""
    pdfium.FPDFText_GetMatrix(layer, word[0].position, matrix := pdfium.FS_MATRIX())
    along = complex(matrix.a, matrix.b)
    if min(abs(matrix.a), abs(matrix.b)) <= _ASKEW * abs(along):
        return []
    size = pdfium.FPDFText_GetFontSize(layer, word[0].position) * abs(complex(matrix.c, matrix.d))
    along *= size / 2 / abs(along)
    first, last = (
        complex(b.left + b.right, b.top + b.bottom) / 2 for b in (word[0].box, word[-1].box)
    )
    first, last, up = first - 0.7 * along, last + 0.7 * along, 1.2j * along
    return [(p.real, p.imag) for p in (first + up, last + up, last - up, first - up)]


def _missing_descent(layer: pypdfium2.PdfTextPage, character: _Character) -> Point:
    """Return how far to extend a character's box so that it covers descenders.

    The invisible fonts of OCR programs end at the baseline, though print reaches below it.
    """
    x, y, matrix = c_double(), c_double(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetCharOrigin(layer, character.position, x, y)
    pdfium.FPDFText_GetMatrix(layer, character.position, matrix)
    x0, y0, x1, y1 = character.box
    upright = abs(matrix.d) >= abs(matrix.c)
    low, origin, high, up = (y0, y.value, y1, matrix.d) if upright else (x0, x.value, x1, matrix.c)
    present = origin - low if up > 0 else high - origin
    downwards = -copysign(max(0, _DESCENT * (high - low) - present), up)
    return (0, downwards) if upright else (downwards, 0)


def _breadth(box: Box) -> float:
    return box.width + box.height


def _apart(a: Box, b: Box) -> bool:
    gap = max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)
    return gap > _WORD_GAP * max(a.width, a.height)
