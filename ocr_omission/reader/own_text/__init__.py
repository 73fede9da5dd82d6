"""A PDF's own text as the reading, as far as it can be seen and believed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

import cv2
import numpy as np
from pypdfium2 import raw

from ocr_omission.decode.pdf import open_page, size_at, user_unit
from ocr_omission.decode.pdfium import objects_of
from ocr_omission.model.boxes import Box, overlap
from ocr_omission.model.page import RENDER_DPI, Page
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text import fields, strokes, tick_boxes
from ocr_omission.reader.own_text.extraction import drop_actual_text, glyphs_of, to_pixels
from ocr_omission.reader.own_text.fonts import check_names
from ocr_omission.reader.own_text.glyphs import JOINED, NEW_LINE, Glyphs
from ocr_omission.reader.own_text.lines import arranged, lines_of
from ocr_omission.reader.own_text.rendering import rendered
from ocr_omission.reader.own_text.symbols import EMPTY_BOX, TICKED_BOX
from ocr_omission.reader.own_text.visibility import (
    beside_unnamed,
    in_pixels,
    is_faint,
    overprinted,
    without_ocr_layer,
)

_DPI = 200
_MOST_PIXELS = 24_000_000  # keeps a worker within its memory
_SMALLEST_TYPE, _LOWEST_BACKDROP = 2.5 / 72, 0.5
"""Inches."""


@dataclass(frozen=True)
class OwnText:
    """Places are in the pixels of the decoded page, which is `size` large.

    All of it can be pickled, but `rest` and `erased` take megabytes.
    """

    size: tuple[int, int]
    lines: Sequence[Line]
    """Empty where all of the text is hidden or set aside: that page is read as a scan is."""
    pictures: Sequence[Box]
    rest: np.ndarray
    """The page in grey without these lines, so all that they do not explain. It is smaller."""
    erased: np.ndarray
    """Where `rest` differs from the page."""
    broken: bool
    """Some visible text was set aside, as its font names its glyphs wrongly."""
    hidden: Sequence[Line]
    """What no reader sees: white, covered, tiny or off the page. Never a scan's OCR layer."""
    rules: Sequence[Box]
    """Straight drawn lines, level or upright."""
    paths: np.ndarray
    """The box of each thing that the page draws with lines and curves."""
    restated: bool = False
    """These lines are not the text layer: that names glyphs otherwise, or lacks a form's values."""

    @property
    def scale(self) -> float:
        """Of `rest`."""
        return self.rest.shape[1] / self.size[0]

    def has(self, text: str, box: Box) -> bool:
        lines = (line for line in self.lines if text and text in line.text)
        return any(overlap(box, line.box) > 0.5 for line in lines)

    def erased_from(self, page: Page, blanks: Sequence[Box]) -> Page:
        """Return the decoded page without these lines, and with nothing in `blanks`."""
        where = cv2.dilate(cv2.resize(self.erased, self.size), np.ones((3, 3), np.uint8))
        rest = cv2.cvtColor(cv2.resize(self.rest, self.size), cv2.COLOR_GRAY2RGB)
        pixels = np.asarray(cv2.copyTo(rest, where, page.pixels.copy()), np.uint8)
        for x0, y0, x1, y1 in np.array(blanks, int).reshape(-1, 4).clip(0):
            pixels[y0:y1, x0:x1] = 255
        return replace(page, pixels=pixels)


def read_own_text(stream: BinaryIO, name: str, number: int) -> OwnText | None:
    """Read a page's embedded text. Return None for a scan, with or without an OCR layer."""
    with open_page(stream, name, number) as (page, full_dpi):
        size = size_at(page, full_dpi)
        shrink = min(_DPI / min(full_dpi, RENDER_DPI), (_MOST_PIXELS / (size[0] * size[1])) ** 0.5)
        dpi = full_dpi * min(1, shrink)
        matrix = to_pixels(page, *size_at(page, dpi))
        values = fields.inline_values(page, number, matrix)
        objects = objects_of(page)
        if not (texts := objects.of(raw.FPDF_PAGEOBJ_TEXT)):
            return None
        restated = drop_actual_text(texts)
        glyphs, pictures = glyphs_of(page, matrix), objects.boxes_of(raw.FPDF_PAGEOBJ_IMAGE, matrix)
        if not len(glyphs) or (np.isnan(glyphs.grey).all() and _lie_on(glyphs, pictures)):
            return None
        glyphs = fields.after_their_labels(glyphs, values)
        whole, ground, paint, shows = rendered(page, dpi, objects, matrix, glyphs)
        tiny = shows & (glyphs.size < _SMALLEST_TYPE * dpi)
        if tiny.any():
            tiny &= glyphs.size * user_unit(page, number) < _SMALLEST_TYPE * dpi
        states = fields.check_boxes(page, matrix)
        squares = [(box, TICKED_BOX if is_on else EMPTY_BOX) for box, is_on in states]
        paths = objects.boxes_of(raw.FPDF_PAGEOBJ_PATH, matrix)

    shown, growth = glyphs[shows & ~tiny], size[0] / whole.shape[1]
    unseen = lines_of(arranged(glyphs[~shows | tiny], np.empty((0, 4))))
    legible = [line for line in unseen if any(map(str.isalnum, line.text))]
    hidden = without_ocr_layer(legible, ground, _listed(pictures))
    if not len(shown) and not hidden:
        return None
    condensed = strokes.Condensed.of(ground)
    straight = strokes.strokes_in(condensed)
    rules, boxes = strokes.rules_among(straight), np.empty((0, 4))
    if len(shown):
        # The strokes of a watermark or a texture behind the text strike nothing out.
        backdrops = pictures[pictures[:, 3] - pictures[:, 1] > _LOWEST_BACKDROP * dpi]
        shown.struck = strokes.struck(shown, straight[~_within(straight, backdrops)])
        drawn = tick_boxes.squares_in(ground, condensed, paths, pictures)
        squares += [each for each in drawn if not _within(each[0][None], values.boxes)[0]]
        shown, boxes = tick_boxes.with_tick_boxes(shown[~overprinted(shown)[0]], squares, ground)
        rules = rules[~_within(rules, boxes)]
    shown = arranged(shown, rules)
    wrong, renamed = check_names(shown, paint)
    erased = np.zeros_like(paint)
    _fill(erased, np.vstack([_word_boxes(shown), glyphs.box[tiny]]), 255, beside=5, above=3)
    lacking = beside_unnamed(shown, cv2.subtract(paint, erased))
    trusted, doubted = _parted(shown, wrong | lacking | overprinted(shown)[1])
    _fill(erased, _word_boxes(doubted), 0, beside=5, above=1)
    if (faint := ~shows & ~np.isnan(glyphs.grey)).any():  # or the networks would read them
        _fill(under := np.zeros_like(paint), glyphs.box[faint], 255, beside=2, above=2)
        erased |= cv2.copyTo(under, is_faint(paint))
    erased = cv2.copyTo(erased, paint)
    rest = cv2.copyTo(ground, erased, whole)
    for x0, y0, x1, y1 in in_pixels(boxes + np.array([-2, -2, 2, 2]), rest.shape).tolist():
        if (box := rest[y0:y1, x0:x1]).size:
            box[:], erased[y0:y1, x0:x1] = np.median(np.r_[box[0], box[-1]]), 255
    return OwnText(
        size,
        [line.enlarged(growth) for line in lines_of(trusted)],
        _listed(pictures * growth),
        rest,
        erased,
        bool(wrong.any()),
        [line.enlarged(growth) for line in hidden],
        _listed(rules * growth),
        paths * growth,
        restated or renamed or bool(values.texts),
    )


def _lie_on(glyphs: Glyphs, pictures: np.ndarray) -> bool:
    return bool(_within(glyphs.box, pictures).mean() > 0.9)


def _within(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    found = np.zeros(len(boxes), bool)
    for other in others:
        found |= ((boxes[:, :2] > other[:2] - 4) & (boxes[:, 2:] < other[2:] + 4)).all(axis=1)
    return found


def _parted(glyphs: Glyphs, doubted: np.ndarray) -> tuple[Glyphs, Glyphs]:
    """Split the glyphs into the words without a doubted glyph, and the others."""
    word = (glyphs.gap != JOINED).cumsum()
    doubted = np.isin(word, word[doubted])
    glyphs.gap[1:][doubted[:-1]] = NEW_LINE
    return glyphs[~doubted], glyphs[doubted]


def _word_boxes(glyphs: Glyphs) -> np.ndarray:
    """Return a box for each word, as a substitute font does not keep to its letters' boxes."""
    level = abs(glyphs.direction.real * glyphs.direction.imag) < 0.02
    return glyphs.boxes_from(np.flatnonzero((glyphs.gap != JOINED) | ~level))


def _fill(mask: np.ndarray, boxes: np.ndarray, value: int, beside: int, above: int) -> None:
    grown = boxes + np.array([-beside, -above, beside, above])
    for x0, y0, x1, y1 in in_pixels(grown, mask.shape).tolist():
        mask[y0:y1, x0:x1] = value


def _listed(boxes: np.ndarray) -> list[Box]:
    return [Box(x0, y0, x1, y1) for x0, y0, x1, y1 in boxes.tolist()]
