"""A page's ink, and the part of it that the engine's blocks leave uncovered."""

from collections.abc import Iterable, Sequence
from math import ceil, floor

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

Mask = NDArray[np.bool_]


def ink_mask(grey: NDArray[np.uint8]) -> Mask:
    """The dark side of Otsu's threshold. A page of one shade has no ink."""
    if grey.min() == grey.max():
        return np.zeros(grey.shape, bool)
    threshold, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    return grey <= threshold


def box_mask(shape: tuple[int, ...], boxes: Iterable[Box], grow: int = 0) -> Mask:
    mask = np.zeros(shape, bool)
    for x0, y0, x1, y1 in boxes:
        rows = slice(max(0, floor(y0) - grow), max(0, ceil(y1) + grow))
        columns = slice(max(0, floor(x0) - grow), max(0, ceil(x1) + grow))
        mask[rows, columns] = True
    return mask


def uncovered_ink(ink: Mask, blocks: Sequence[OutputBlock], grow: int) -> Mask:
    return ink & ~box_mask(ink.shape, (block.box for block in blocks if block.has_text), grow)


def uncovered_ink_ratio(ink: Mask, uncovered: Mask) -> float:
    return int(uncovered.sum()) / int(ink.sum()) if ink.any() else 0.0


def zone_densities(uncovered: Mask, zones: Sequence[Box]) -> tuple[float, float] | None:
    """Uncovered ink per pixel of area, inside the zones and outside, if the page has both."""
    inside = box_mask(uncovered.shape, zones)
    if inside.all() or not inside.any():
        return None
    return float(uncovered[inside].mean()), float(uncovered[~inside].mean())
