"""Which glyphs can be seen. The page is drawn with and without its text, and the two compared.

That one test covers text that is white, clipped, covered, on a hidden layer or off the page.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, share_inside
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text.glyphs import Glyphs

_FAINTEST = 12
"""Grey levels between a glyph and its ground."""
_LEAST_PAINT = 0.06
"""Of a glyph's box."""
_OTHER_SIZE = 2.5
_INK = 40
"""Grey levels between print and its paper."""


def in_pixels(boxes: np.ndarray, shape: Sequence[int]) -> np.ndarray:
    """The whole pixels that the boxes touch, within a picture of that shape."""
    whole = np.hstack([np.floor(boxes[:, :2]), np.ceil(boxes[:, 2:])])
    return whole.clip(0, (shape[1], shape[0]) * 2).astype(int)


def boxes_in(mask: np.ndarray) -> np.ndarray:
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = np.flatnonzero(family[0, :, 3] < 0) if outlines else np.empty(0, int)
    boxes = np.array([cv2.boundingRect(outlines[n]) for n in outer], float).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def painted(glyphs: Glyphs, paint: np.ndarray, ground: np.ndarray) -> np.ndarray:
    height, width = paint.shape
    sides = glyphs.box[:, 2:] - glyphs.box[:, :2]
    # Glyphs are drawn on whole pixels, so a speck may lie just outside its box.
    slack = np.tile(sides < 1.5, 2) * (-1, -1, 1, 1)
    x0, y0, x1, y1 = in_pixels(glyphs.box + slack, paint.shape).T
    sums = cv2.integral(cv2.threshold(paint, _FAINTEST, 1, cv2.THRESH_BINARY)[1])
    amount = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0]
    shows = (amount > _LEAST_PAINT * sides.prod(axis=1)) & (sides.min(axis=1) > 0)
    shows &= ~np.isnan(glyphs.grey)
    # The paint may be another glyph's. On a rule, only some of the ground has the glyph's shade.
    under = ground[((y0 + y1) // 2).clip(max=height - 1), ((x0 + x1) // 2).clip(max=width - 1)]
    for n in np.flatnonzero(shows & (abs(glyphs.grey - under) <= _FAINTEST)).tolist():
        shows[n] = abs(ground[y0[n] : y1[n], x0[n] : x1[n]].mean() - glyphs.grey[n]) > _FAINTEST
    return shows


def overprinted(glyphs: Glyphs) -> tuple[np.ndarray, np.ndarray]:
    """Glyphs that share a place: the copies that make type bold, and letters that contest it.

    Where a value was covered and another typed on top, the paint may be either's. A watermark,
    larger or slanted, contests nothing.
    """
    copies, contested = np.zeros((2, len(glyphs)), bool)
    corners = glyphs.box[:, 0] + 1j * glyphs.box[:, 1], glyphs.box[:, 2] + 1j * glyphs.box[:, 3]
    centre, reach = (corners[0] + corners[1]) / 2, 0.6 * (corners[1] - corners[0])
    letter, band = glyphs.where(str.isalnum), np.median(glyphs.size).clip(1) if len(glyphs) else 1
    for shift in (0, 0.5):  # two glyphs of one place are neighbours in a band, cut either way
        order = np.lexsort((centre.real, np.floor(centre.imag / band + shift)))
        for step in (1, 2):
            a, b = np.sort([order[:-step], order[step:]], axis=0)
            apart, sizes = centre[a] - centre[b], np.sort([glyphs.size[a], glyphs.size[b]], axis=0)
            near = abs(apart.real) < np.minimum(reach[a].real, reach[b].real)
            near &= abs(apart.imag) < np.minimum(reach[a].imag, reach[b].imag)
            near &= abs(glyphs.direction[a] - glyphs.direction[b]) < 0.1
            near &= sizes[1] < _OTHER_SIZE * sizes[0]
            same = (glyphs.text[a] == glyphs.text[b]) & (abs(apart) < sizes[0] / 8)
            copies[b[near & same]] = True
            rivals = near & ~same & letter[a] & letter[b] & (abs(a - b) > 1)
            contested[a[rivals]] = contested[b[rivals]] = True
    return copies, contested


def beside_unnamed(glyphs: Glyphs, unnamed: np.ndarray) -> np.ndarray:
    """PDFium leaves some glyphs out of its text. Their paint shows which words lack a letter."""
    found, reach = np.zeros(len(glyphs), bool), glyphs.size[:, None] / 4
    if cv2.countNonZero(mask := cv2.threshold(unnamed, 128, 255, cv2.THRESH_BINARY)[1]):
        letter = glyphs.where(str.isalnum)
        for box in boxes_in(mask):
            if (side := (box[2:] - box[:2]).min()) > 4:
                apart = np.maximum(box[:2] - glyphs.box[:, 2:], glyphs.box[:, :2] - box[2:])
                touches = (apart < reach).all(axis=1) & (apart.min(axis=1) < 0)
                found |= letter & touches & (side > reach[:, 0])
    return found


def without_ocr_layer(
    unseen: Sequence[Line], ground: np.ndarray, pictures: Sequence[Box]
) -> list[Line]:
    """Text that cannot be seen is not hidden where it stands for print, as it does on a scan."""
    boxes = in_pixels(np.array([line.box for line in unseen]).reshape(-1, 4), ground.shape)
    inky = [_has_print(ground[y0:y1, x0:x1]) for x0, y0, x1, y1 in boxes.tolist()]
    for picture in pictures:
        over = [n for n, line in enumerate(unseen) if share_inside(line.box, picture) > 0.5]
        if 2 * sum(inky[n] for n in over) >= len(over):
            for n in over:  # OCR also finds words in specks
                inky[n] = True
    return [line for line, has_print in zip(unseen, inky, strict=True) if not has_print]


def _has_print(crop: np.ndarray) -> bool:
    """Print varies both ways, and a rule or the edge of a bar only one."""
    return bool(crop.size) and all((np.ptp(crop, axis) > _INK).mean() > 0.25 for axis in (0, 1))
