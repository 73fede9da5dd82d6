"""Small operations on masks, which are 8-bit images of 0 and 255."""

from collections.abc import Iterator

import cv2
import numpy as np

from ocr_omission.model.boxes import Box

Rect = tuple[int, int, int, int]
"""x0, y0, x1, y1 in whole pixels."""


class Components:
    """The connected pieces of a mask, as arrays by label. Label 0, the ground, has no extent.

    Ink is sparse, so working from a list of its pixels beats OpenCV's statistics severalfold.
    """

    def __init__(self, mask: np.ndarray) -> None:
        self.labels: np.ndarray
        count, self.labels = cv2.connectedComponents(mask)
        self._pixels = np.flatnonzero(mask > 0)
        self._owners = self.labels.take(self._pixels).astype(np.intp)
        rows = self._pixels // mask.shape[1]
        self.x, self.width = self._spans(self._pixels - rows * mask.shape[1], count)
        self.y, self.height = self._spans(rows, count)
        self.area = np.bincount(self._owners, minlength=count)

    def rect(self, label: int) -> Rect:
        x, y = int(self.x[label]), int(self.y[label])
        return x, y, x + int(self.width[label]), y + int(self.height[label])

    def count(self, mask: np.ndarray) -> np.ndarray:
        """How many pixels of each piece lie in `mask`."""
        return np.bincount(self._owners[mask.take(self._pixels) > 0], minlength=len(self.area))

    def mask(self, chosen: np.ndarray) -> np.ndarray:
        mask = np.zeros(self.labels.size, np.uint8)
        mask[self._pixels[chosen[self._owners]]] = 255
        return mask.reshape(self.labels.shape)

    def _spans(self, positions: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        last = np.full(count, -1)
        np.maximum.at(last, self._owners, positions)
        first = last + 1
        np.minimum.at(first, self._owners, positions)
        return first, last + 1 - first


def outlines(mask: np.ndarray) -> list[np.ndarray]:
    """The outer boundary of each connected piece. Quicker than labelling, where they are few."""
    found, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [outline for index, outline in enumerate(found) if links[0, index, 3] < 0]


def bounds(points: np.ndarray) -> Rect:
    x, y, width, height = cv2.boundingRect(points)
    return x, y, x + width, y + height


def straight_rules(rules: np.ndarray, size: float, step: int) -> list[Box]:
    """The level and the upright lines of a mask of rules, enlarged by `step`."""
    ways = opened(rules, size, 1), opened(rules, 1, size)
    return [scaled(bounds(outline), step) for way in ways for outline in outlines(way)]


def groups(mask: np.ndarray, width: float, height: float) -> Iterator[tuple[Rect, np.ndarray]]:
    """Ink joined across gaps of this size: each group's rectangle, and where in that it is."""
    joined = grown(mask, width, height)
    for outline in outlines(joined):
        rect = bounds(outline)
        labels = cv2.connectedComponents(joined[within(rect)])[1]
        x, y = outline[0, 0] - rect[:2]
        yield rect, labels == labels[y, x]


def grown(image: np.ndarray, width: float, height: float) -> np.ndarray:
    return cv2.dilate(image, _kernel(width, height))


def opened(image: np.ndarray, width: float, height: float) -> np.ndarray:
    """Only what a rectangle of this size fits in."""
    return cv2.morphologyEx(image, cv2.MORPH_OPEN, _kernel(width, height))


def closed(image: np.ndarray, width: float, height: float) -> np.ndarray:
    """With the gaps filled that a rectangle of this size does not fit in."""
    return cv2.morphologyEx(image, cv2.MORPH_CLOSE, _kernel(width, height))


def above(image: np.ndarray, level: float) -> np.ndarray:
    return cv2.threshold(image, level, 255, cv2.THRESH_BINARY)[1]


def reduced(image: np.ndarray, factor: int) -> np.ndarray:
    if factor == 1:
        return image
    height, width = (max(1, side // factor) for side in image.shape[:2])
    whole = image[: height * factor, : width * factor]
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)


def scaled(rect: Rect | Box, factor: float) -> Box:
    """Enlarge a rectangle to a box in whole pixels."""
    return Box(*(round(edge * factor) for edge in rect))


def within(rect: Rect | Box, pad_x: float = 0, pad_y: float | None = None) -> tuple[slice, slice]:
    """The index of a rectangle and a margin around it."""
    dx, dy = round(pad_x), round(pad_x if pad_y is None else pad_y)
    x0, y0, x1, y1 = map(int, rect)
    return slice(max(0, y0 - dy), max(0, y1 + dy)), slice(max(0, x0 - dx), max(0, x1 + dx))


def extent(mask: np.ndarray, left: int = 0, top: int = 0) -> Rect:
    """The rectangle around what is set in a mask whose corner lies at `left`, `top`."""
    x0, y0, x1, y1 = bounds(mask)
    return left + x0, top + y0, left + x1, top + y1


def _kernel(width: float, height: float) -> np.ndarray:
    # An even side would shift the result by a pixel.
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
