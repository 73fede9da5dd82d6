"""Draw a page with and without its text."""

from __future__ import annotations

from itertools import compress
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdf import render
from ocr_omission.decode.pdfium import Objects, returned
from ocr_omission.reader.own_text.glyphs import Glyphs
from ocr_omission.reader.own_text.visibility import (
    camouflaged,
    hue_contrast,
    in_pixels,
    overprinted,
    painted,
    window,
)

_MARGIN = np.array([-3, -3, 3, 3])
"""Pixels by which paint may stray from its object's box."""
_WHITE = 250
"""Nothing as light as this has a hue."""
_MOST_LAYERS = 4


class Rendering(NamedTuple):
    whole: np.ndarray
    """The page in grey."""
    ground: np.ndarray
    """The same without its text."""
    paint: np.ndarray
    """How much the text differs from the ground: light on black."""
    shows: np.ndarray
    """Whether a reader can see each glyph."""


def rendered(
    page: pypdfium2.PdfPage, dpi: float, objects: Objects, matrix: np.ndarray, glyphs: Glyphs
) -> Rendering:
    """Render the page twice in grey, and again only where that leaves a glyph in doubt."""
    drawing = _Drawing(page, dpi, objects, matrix)
    whole, ground = drawing.whole(), drawing.ground
    paint = cv2.absdiff(whole, ground)
    alike = camouflaged(glyphs, ground)
    shows = painted(glyphs, paint, ground) & ~alike
    if overprinted(glyphs[shows])[1].any():
        shows &= ~_under_other_text(drawing, glyphs, shows, paint)
    if (rows := np.flatnonzero(alike & (glyphs.grey < _WHITE))).size:
        hues = drawing.paint_in(glyphs[rows].boxes_from(np.array([0])), drawing.texts, by_hue=True)
        shows[rows] = painted(glyphs[rows], hues, ground)
        paint = cv2.max(paint, hues)
    return Rendering(whole, ground, paint, shows)


def _under_other_text(
    drawing: _Drawing, glyphs: Glyphs, shows: np.ndarray, paint: np.ndarray
) -> np.ndarray:
    """Return the glyphs that are covered or clipped, and only seem to show since others do."""
    layers, crowded = _layers(drawing.texts, drawing.boxes)
    ground, hidden = drawing.ground, np.zeros(len(glyphs), bool)
    for layer in layers:
        rows = np.flatnonzero(shows & np.isin(glyphs.owner, [*{*layer} & {*crowded}]))
        if len(rows):
            alone = drawing.paint_in(glyphs[rows].boxes_from(np.array([0])), layer)
            hidden[rows] = ~painted(glyphs[rows], alone, ground)
    # PDFium gives only the first of two like glyphs in one place, and that may be the hidden one.
    if hidden.any():
        unexplained = paint.copy()
        for box in in_pixels(glyphs.box[shows & ~hidden] + _MARGIN / 2, paint.shape):
            unexplained[window(box)] = 0
        twins = glyphs[hidden].owner[painted(glyphs[hidden], unexplained, ground)]
        hidden &= ~np.isin(glyphs.owner, twins)
    return hidden


class _Drawing:
    """A page that can be drawn with any part of its text."""

    def __init__(
        self, page: pypdfium2.PdfPage, dpi: float, objects: Objects, matrix: np.ndarray
    ) -> None:
        self.page, self.dpi = page, dpi
        self.texts = objects.of(raw.FPDF_PAGEOBJ_TEXT)
        self.boxes = objects.boxes_of(raw.FPDF_PAGEOBJ_TEXT, matrix)
        _draw(self.texts, False)
        self.ground = render(page, dpi, grey=True)
        # Pictures take most of the time, so those that no text touches are drawn only once.
        self.drawn_once = []
        pictures = objects.boxes_of(raw.FPDF_PAGEOBJ_IMAGE, matrix)
        for image, box in zip(objects.of(raw.FPDF_PAGEOBJ_IMAGE), pictures, strict=True):
            if not _touch(self.boxes, box + 2 * _MARGIN).any():
                _draw([image], False)
                self.drawn_once.append(self._window(box))

    def whole(self) -> np.ndarray:
        pixels = self._rendered(self.texts, grey=True)
        for part in self.drawn_once:
            pixels[part] = self.ground[part]
        return pixels

    def paint_in(self, box: np.ndarray, texts: list[int], by_hue: bool = False) -> np.ndarray:
        """Return how much these text objects alone differ from the ground, within the box."""
        paint, (rows, columns) = np.zeros_like(self.ground), self._window(box)
        if (under := self.ground[rows, columns]).size:
            part = columns.start, rows.start, columns.stop, rows.stop
            drawn = self._rendered(texts, part=part, grey=not by_hue)
            paint[rows, columns] = (
                hue_contrast(drawn, self._rendered([], part=part))
                if by_hue
                else cv2.absdiff(drawn, under)
            )
        return paint

    def _rendered(self, texts: list[int], **how: Any) -> np.ndarray:
        _draw(texts, True)
        pixels = render(self.page, self.dpi, **how)
        _draw(texts, False)
        return pixels

    def _window(self, box: np.ndarray) -> tuple[slice, slice]:
        return window(in_pixels(box.reshape(1, 4) + _MARGIN, self.ground.shape)[0])


def _layers(texts: list[int], boxes: np.ndarray) -> tuple[list[list[int]], list[int]]:
    """Part text objects into a few sets without overlaps. Also return those that overlap any."""
    inner = boxes + (boxes[:, 3:] - boxes[:, 1:2]).clip(max=20) * (0.1, 0.1, -0.1, -0.1)
    numbers, crowded = np.zeros(len(texts), int), np.zeros(len(texts), bool)
    for n, box in enumerate(inner):
        if (below := _touch(inner[:n], box)).any():
            numbers[n] = np.bincount(numbers[:n][below], minlength=_MOST_LAYERS).argmin()
            crowded[:n][below] = crowded[n] = True
    layers = [list(compress(texts, numbers == layer)) for layer in range(_MOST_LAYERS)]
    return layers, list(compress(texts, crowded))


def _touch(boxes: np.ndarray, box: np.ndarray) -> np.ndarray:
    (x0, y0, x1, y1), (left, top, right, bottom) = boxes.T, box.tolist()
    return (left < x1) & (x0 < right) & (top < y1) & (y0 < bottom)


def _draw(objects: list[int], active: bool) -> None:
    returned(raw.FPDFPageObj_SetIsActive, objects, [active] * len(objects))
