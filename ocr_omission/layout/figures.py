"""Where a page's charts and pictures are, as a small fitted network sees it."""

from collections.abc import Sequence

import cv2
import numpy as np

from ocr_omission.layout.artwork import boxes_in, kernel, window
from ocr_omission.layout.phrases import CAPTION, FIGURE_CAPTION, Phrase
from ocr_omission.layout.weights import weights
from ocr_omission.model.boxes import Box, area, covered_share, grown, scaled
from ocr_omission.model.finding import Role

SIDE, CELL = 768, 6
"""In pixels: the longer side of the page as it is sketched, and one cell of the sketch."""
DOWN = ((2, 1), (2, 1), (2, 1), (1, 1), (1, 2), (1, 4))
"""The stride and dilation of the network's first layers. Two more go back up, beside the first."""
_ROOTS = (16 * np.sqrt(np.arange(256))).astype(np.uint8)
_SURE, _LIKELY, _UNLIKELY = 0.9, 0.5, 0.25
_SMALLEST, _BACKDROP = 0.002, 0.75
"""Of the page's area. What is written on a slide's background is body."""
_TITLE = 0.035
"""Of the page's longer side. No chart has labels in such type."""


def figure_zones(
    grey: np.ndarray, scale: float, phrases: Sequence[Phrase], pictures: Sequence[Box] = ()
) -> list[tuple[Role, Box]]:
    """Figures, and the body text in their boxes. `grey` is `scale` times as large as the page."""
    chances = figure_chances(sketch(grey, scale, phrases))
    cell = max(grey.shape) / scale / SIDE * CELL
    found = [
        scaled(grown(box, 1, 1), cell)
        for box in boxes_in((chances > _LIKELY).astype(np.uint8))
        if area(box) > _SMALLEST * chances.size and chances[window(box)].max() > _SURE
    ]
    found += [picture for picture in pictures if covered_share(picture, found) > 0.75]
    zones: list[tuple[Role, Box]] = [("figure", box) for box in sorted(found, key=area)[::-1]]
    is_backdrop = any(area(box) > _BACKDROP * grey.size / scale**2 for box in found)
    for phrase in phrases:
        if phrase.text and (inside := covered_share(phrase.box, found)):
            under = chances[window(grown(scaled(phrase.box, 1 / cell), 0.5, 0.5))]
            is_title = phrase.size > _TITLE * max(grey.shape) / scale
            if (
                is_backdrop
                or is_title
                or CAPTION.match(phrase.text)
                or under.sum() < _UNLIKELY * under.size
            ):
                zones.append(("body", phrase.box))
            elif inside < 1:
                zones.append(("figure", phrase.box))
    return zones


def sketch(grey: np.ndarray, scale: float, phrases: Sequence[Phrase]) -> np.ndarray:
    """How much each cell holds of six sorts of ink and five of text. The text's ink is left out."""
    factor = SIDE / max(grey.shape)
    size = [max(1, round(side * factor)) for side in grey.shape[::-1]]
    while max(grey.shape) >= 2 * SIDE and min(grey.shape) > 1:  # halving is quicker by far
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    grey = cv2.resize(grey, size)
    paper = int(np.bincount(grey[::7, ::7].ravel()).argmax())
    more = [-side % (8 * CELL) for side in grey.shape]
    grey = cv2.copyMakeBorder(grey, 0, more[0], 0, more[1], cv2.BORDER_REPLICATE)
    across = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, kernel(3, 1))
    down = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, kernel(1, 3))
    text = np.zeros((5, *grey.shape), np.uint8)
    for phrase in phrases:
        if phrase.text:
            box = scaled(phrase.box, scale * factor)
            across[window(grown(box, 2, 2))] = down[window(grown(box, 2, 2))] = 0
            text[:, *window(box)] = _sorts(phrase)[:, None, None]
    level = cv2.morphologyEx(down, cv2.MORPH_OPEN, kernel(15, 1))
    upright = cv2.morphologyEx(across, cv2.MORPH_OPEN, kernel(1, 15))
    straight = cv2.dilate(cv2.max(level, upright), kernel(3, 3))
    edges = cv2.max(across, down)
    shade = cv2.absdiff(
        cv2.morphologyEx(grey, cv2.MORPH_CLOSE, kernel(5, 5)), np.full_like(grey, paper)
    )
    detail, slopes = cv2.subtract(edges, straight), cv2.subtract(cv2.min(across, down), straight)
    ink = [cv2.LUT(each, _ROOTS) for each in (shade, level, upright, detail, slopes)]
    grain = cv2.inRange(edges, np.array(4), np.array(30))
    cells = [side // CELL for side in grey.shape[::-1]]
    return np.dstack(
        [cv2.resize(each, cells, interpolation=cv2.INTER_AREA) for each in (*ink, grain, *text)]
    )


def figure_chances(cells: np.ndarray) -> np.ndarray:
    """For each cell of a sketch."""
    layers = [cells.astype(np.float32) / 255]
    for n, (stride, dilation) in enumerate(DOWN):
        found = _convolved(layers[-1], n, stride, dilation)
        layers.append(found + layers[-1] if stride == 1 else found)
    found = layers[-1]
    for n, beside in enumerate((layers[2], layers[1]), len(DOWN)):
        found = _convolved(np.dstack([found.repeat(2, 0).repeat(2, 1), beside]), n, 1, 1)
    odds = found @ weights()["figure.out"] + weights()["figure.out.bias"]
    return np.asarray(1 / (1 + np.exp(-cv2.resize(odds, cells.shape[1::-1]).clip(-20, 20))))


def _convolved(layer: np.ndarray, number: int, stride: int, dilation: int) -> np.ndarray:
    filters, bias = weights()[f"figure.{number}"], weights()[f"figure.{number}.bias"]
    reach = len(filters) // 2 * dilation
    padded = np.pad(layer, ((reach, reach), (reach, reach), (0, 0)))
    starts = range(0, 2 * reach + 1, dilation)
    height, width = layer.shape[:2]
    seen = [padded[y : y + height : stride, x : x + width : stride] for y in starts for x in starts]
    return np.asarray(np.tensordot(np.dstack(seen), filters.reshape(-1, len(bias)), 1) + bias).clip(
        0
    )


def _sorts(phrase: Phrase) -> np.ndarray:
    digits = sum(map(str.isdigit, phrase.text)) / len(phrase.text)
    length = min(1, max(phrase.width, phrase.height) / phrase.size / 25)
    captions = (bool(pattern.match(phrase.text)) for pattern in (FIGURE_CAPTION, CAPTION))
    return 255 * np.array([1, digits, length, *captions])
