"""Which glyphs can be seen. The page is drawn with and without its text, and the two compared.

That one test covers text that is white, clipped, covered, on a hidden layer or off the page.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, share_inside
from ocr_omission.model.reading import Line
from ocr_omission.reader.own_text.glyphs import Glyphs

_FAINTEST = np.linspace(40, 12, 256)
"""Grey levels between a glyph and its ground, by the shade of that. Glare drowns dark shades."""
_RED_GREEN, _BLUE_YELLOW = 1.3, 0.65
"""What a difference of hue is worth in grey levels. The eye resolves blue and yellow poorly."""
_PROBES = (np.arange(4) + 0.5) / 4
_LEAST_PAINT = 0.06
"""Of a glyph's box."""
_OTHER_SIZE = 2.5
_INK = 40
"""Grey levels between print and its paper."""


def in_pixels(boxes: np.ndarray, shape: Sequence[int]) -> np.ndarray:
    """Return the whole pixels that the boxes touch, within a picture of that shape."""
    whole = np.hstack([np.floor(boxes[:, :2]), np.ceil(boxes[:, 2:])])
    return whole.clip(0, (shape[1], shape[0]) * 2).astype(int)


def boxes_in(mask: np.ndarray) -> np.ndarray:
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = np.flatnonzero(family[0, :, 3] < 0) if outlines else np.empty(0, int)
    boxes = np.array([cv2.boundingRect(outlines[n]) for n in outer], float).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def painted(glyphs: Glyphs, paint: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """Return whether each glyph stands out from its ground enough to be read."""
    sides = glyphs.box[:, 2:] - glyphs.box[:, :2]
    # Glyphs are drawn on whole pixels, so a speck may lie just outside its box.
    slack = np.tile(sides < 1.5, 2) * (-1, -1, 1, 1)
    boxes = in_pixels(glyphs.box + slack, paint.shape)
    x0, y0, x1, y1 = boxes.T
    inked = (sides[:, 0] > 0) & (sides[:, 1] > 0) & (x0 < x1) & (y0 < y1) & ~np.isnan(glyphs.grey)
    faintest = _FAINTEST[_shade_under(glyphs, ground)]
    # A few pixels settle most glyphs. The others have all of theirs counted.
    xs, ys = ((a + (b - a) * _PROBES[:, None]).astype(int) for a, b in ((x0, x1), (y0, y1)))
    probed = paint.take(ys[:, None] * paint.shape[1] + xs, mode="clip")
    shows = inked & ((probed > faintest).sum(axis=(0, 1)) > 3)
    for n in np.flatnonzero(inked & ~shows).tolist():
        amount = np.count_nonzero(paint[window(boxes[n])] > faintest[n])
        shows[n] = amount > _LEAST_PAINT * sides[n, 0] * sides[n, 1]
    return shows


def is_faint(paint: np.ndarray) -> np.ndarray:
    """Return a mask of the paint that may be too faint to see."""
    return cv2.threshold(paint, _FAINTEST.max(), 255, cv2.THRESH_BINARY_INV)[1]


def camouflaged(glyphs: Glyphs, ground: np.ndarray) -> np.ndarray:
    """Return whether each glyph has the shade of its ground. Any paint in its box is another's."""
    under = _shade_under(glyphs, ground)
    alike = abs(glyphs.grey - under) <= _FAINTEST[under]
    rows = np.flatnonzero(alike)
    # On a rule, only some of the ground has the glyph's shade.
    for n, box in zip(rows, in_pixels(glyphs.box[rows], ground.shape), strict=True):
        if (crop := ground[window(box)]).size:
            alike[n] = abs((mean := cv2.mean(crop)[0]) - glyphs.grey[n]) <= _FAINTEST[int(mean)]
    return alike


def hue_contrast(whole: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """Return how far two colour pictures differ in hue, as grey levels that show as plainly."""
    apart = cv2.absdiff(*(cv2.cvtColor(each, cv2.COLOR_RGB2YCrCb) for each in (whole, ground)))
    return cv2.transform(apart, np.array([[0, _RED_GREEN, _BLUE_YELLOW]]))


def _shade_under(glyphs: Glyphs, ground: np.ndarray) -> np.ndarray:
    middles = (glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2
    x, y = middles.clip(0, np.subtract(ground.shape[::-1], 1)).astype(int).T
    return ground[y, x]


def window(box: np.ndarray) -> tuple[slice, slice]:
    x0, y0, x1, y1 = box.tolist()
    return slice(y0, y1), slice(x0, x1)


def overprinted(glyphs: Glyphs) -> tuple[np.ndarray, np.ndarray]:
    """Return the glyphs that are copies drawn to look bold, and those that overlap another.

    Where a value was covered and another typed on top, the paint may be either's. A watermark,
    larger or slanted, does not count.
    """
    copies, contested = np.zeros((2, len(glyphs)), bool)
    x0, y0, x1, y1 = glyphs.box.T
    x, y, across, down = (x0 + x1) / 2, (y0 + y1) / 2, 0.6 * (x1 - x0), 0.6 * (y1 - y0)
    band, pairs = np.median(glyphs.size).clip(1) if len(glyphs) else 1, []
    for shift in (0, 0.5):  # two glyphs of one place are neighbours in a band, cut either way
        order = (np.floor(y / band + shift) * 1e6 + x).argsort(kind="stable")
        along, reach = x[order], across[order]
        for step in (1, 2):
            close = abs(along[step:] - along[:-step]) < np.minimum(reach[step:], reach[:-step])
            pairs.append((order[:-step][close], order[step:][close]))
    a, b = np.sort(np.hstack(pairs), axis=0)
    smaller, larger = np.sort([glyphs.size[a], glyphs.size[b]], axis=0)
    near = (abs(y[a] - y[b]) < np.minimum(down[a], down[b])) & (larger < _OTHER_SIZE * smaller)
    near &= abs(glyphs.direction[a] - glyphs.direction[b]) < 0.1
    same = (glyphs.text[a] == glyphs.text[b]) & (np.hypot(x[a] - x[b], y[a] - y[b]) < smaller / 8)
    copies[b[near & same]] = True
    for pair in np.c_[a, b][near & ~same & (b - a > 1)]:
        contested[pair] |= "".join(glyphs.text[pair]).isalnum()
    return copies, contested


def beside_unnamed(glyphs: Glyphs, unnamed: np.ndarray) -> np.ndarray:
    """Return the letters that touch the paint of a glyph that PDFium left out of its text."""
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
    """Return the unseen lines, except those that stand for print, as an OCR layer's do."""
    boxes = in_pixels(np.array([line.box for line in unseen]).reshape(-1, 4), ground.shape)
    inky = [_has_print(ground[y0:y1, x0:x1]) for x0, y0, x1, y1 in boxes.tolist()]
    for picture in pictures:
        over = [n for n, line in enumerate(unseen) if share_inside(line.box, picture) > 0.5]
        if 2 * sum(inky[n] for n in over) >= len(over):
            for n in over:  # OCR also finds words in specks
                inky[n] = True
    return [line for line, has_print in zip(unseen, inky, strict=True) if not has_print]


def _has_print(crop: np.ndarray) -> bool:
    """Say whether pixels vary both ways, as print does and a rule or a bar's edge does not."""
    return bool(crop.size) and all((np.ptp(crop, axis) > _INK).mean() > 0.25 for axis in (0, 1))
