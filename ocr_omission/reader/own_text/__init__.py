"""A PDF's own text as the reading, as far as it can be seen and believed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import BinaryIO

import cv2
import numpy as np
from pypdfium2 import raw

from ocr_omission.decode.pdf import matrix_of, objects_of, open_page, render, size_at
from ocr_omission.model.boxes import overlap, scaled
from ocr_omission.model.page import Box, Page
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text.fonts import misnamed
from ocr_omission.reader.own_text.glyphs import Glyph, glyphs_of, to_pixels
from ocr_omission.reader.own_text.leftwards import in_reading_order
from ocr_omission.reader.own_text.lines import SetLine, lines_of
from ocr_omission.reader.own_text.visibility import overprinted, visible

_DPI = 200
_MOST_PIXELS = 24_000_000  # keeps a worker within its memory


@dataclass(frozen=True)
class OwnText:
    """Places are in the pixels of the decoded page, which is `size` large."""

    size: tuple[int, int]
    lines: Sequence[Line]
    maths: Sequence[Box]
    """The letters that are set in a font for mathematics."""
    pictures: Sequence[Box]
    rest: np.ndarray
    """The page in grey without these lines, so all that they do not explain. It is smaller."""
    erased: np.ndarray
    """Where `rest` differs from the page."""
    broken: bool
    """Some visible text was set aside, as its font names its glyphs wrongly."""
    hidden: Sequence[Line] = ()
    rules: Sequence[Box] = ()

    @property
    def scale(self) -> float:
        """Of `rest`."""
        return self.rest.shape[1] / self.size[0]

    def has(self, text: str, box: Box) -> bool:
        lines = (line for line in self.lines if text and text in line.text)
        return any(overlap(box, line.box) > 0.5 for line in lines)

    def erased_from(self, page: Page, blanks: Sequence[Box]) -> Page:
        """The decoded page without these lines, and with nothing in `blanks`."""
        where = cv2.dilate(cv2.resize(self.erased, self.size), np.ones((3, 3), np.uint8))
        rest = cv2.cvtColor(cv2.resize(self.rest, self.size), cv2.COLOR_GRAY2RGB)
        pixels = np.asarray(cv2.copyTo(rest, where, page.pixels.copy()), np.uint8)
        for x0, y0, x1, y1 in np.array(blanks, int).reshape(-1, 4).clip(0):
            pixels[y0:y1, x0:x1] = 255
        return replace(page, pixels=pixels)


def read_own_text(stream: BinaryIO, name: str, number: int) -> OwnText | None:
    """None for a page that shows no text of its own, such as a scan, with an OCR layer or not."""
    with open_page(stream, name, number) as (page, full_dpi):
        size = size_at(page, full_dpi)
        dpi = min(_DPI, full_dpi, full_dpi * (_MOST_PIXELS / (size[0] * size[1])) ** 0.5)
        matrix = to_pixels(page, *size_at(page, dpi))
        glyphs = [glyph for glyph in glyphs_of(page, matrix) if glyph.style.grey is not None]
        if not glyphs:
            return None
        whole = render(page, dpi, grey=True)
        for text, _ in objects_of(page, raw.FPDF_PAGEOBJ_TEXT):
            raw.FPDFPageObj_SetIsActive(text, False)
        ground = render(page, dpi, grey=True)
        pictures = [
            matrix_of(picture).multiply(outer).multiply(matrix).on_rect(0, 0, 1, 1)
            for picture, outer in objects_of(page, raw.FPDF_PAGEOBJ_IMAGE)
        ]

    paint = cv2.absdiff(whole, ground)
    shown, tiny = visible(glyphs, paint, ground, dpi)
    if not shown:
        return None
    lines = list(lines_of([*in_reading_order(shown)]))
    wrong = misnamed(lines, paint)
    lines = list(_without_words(lines, wrong | overprinted(shown)))
    trusted = dict.fromkeys(glyph for line in lines for glyph in line.glyphs if glyph)
    erased = _mask([*trusted, *tiny], [glyph for glyph in shown if glyph not in trusted], paint)
    growth = size[0] / whole.shape[1]
    return OwnText(
        size,
        [line.line.enlarged(growth) for line in lines],
        [scaled(g.box, growth) for g in trusted if g.style.is_maths and g.text.isalpha()],
        [scaled(box, growth) for box in pictures],
        cv2.copyTo(ground, erased, whole),
        erased,
        bool(wrong),
    )


def _without_words(lines: Sequence[SetLine], doubted: set[Glyph]) -> Iterator[SetLine]:
    """The lines, cut where a word has one of these glyphs."""
    for line in lines:
        if doubted.isdisjoint(line.glyphs):
            yield line
            continue
        words = [[*word] for is_word, word in groupby(line.glyphs, bool) if is_word]
        for sound, run in groupby(words, doubted.isdisjoint):
            if sound:
                yield from lines_of([*dict.fromkeys(g for word in run for g in word if g)])


def _mask(erase: Sequence[Glyph], keep: Sequence[Glyph], paint: np.ndarray) -> np.ndarray:
    mask = np.zeros_like(paint)
    for glyphs, value, margin in ((erase, 255, 2), (keep, 0, 1)):
        boxes = np.array([glyph.box for glyph in glyphs]).reshape(-1, 4)
        grown = (boxes + np.array([-margin, -margin, margin + 1, margin + 1])).clip(0, 1e6)
        for x0, y0, x1, y1 in grown.astype(int).tolist():
            mask[y0:y1, x0:x1] = value
    return cv2.copyTo(mask, paint)
