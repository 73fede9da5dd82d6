"""The ink that a PDF's own text leaves, and which of it is shaped so that it may be print."""

from functools import cached_property

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, grown, scaled

_EDGE = 24
"""Grey levels, across two pixels."""
_GRAINY = 0.4
"""Of the pixels, on an edge."""
# In sizes of the type.
_RULE = 2.5
_TALLEST_LETTER = 2.2
_LOWEST_LETTER = 0.25


class Artwork:
    """`size` is that of the page's type, if it is known. Light print counts like dark."""

    def __init__(self, grey: np.ndarray, size: float | None) -> None:
        self.grey = grey
        # Most rows of a typeset page are blank once its text is gone, and are passed over.
        darkest, lightest = grey.min(axis=1, keepdims=True), grey.max(axis=1, keepdims=True)
        around = kernel(1, 9)
        rows = np.flatnonzero(cv2.dilate(lightest, around) - cv2.erode(darkest, around) > _EDGE)
        rows = rows if len(rows) else np.arange(1)
        inked = grey[rows]
        across, down = _edges(inked, kernel(3, 1)), _edges(inked, kernel(1, 3))
        self.edges, self.rules, self.detail = (np.zeros(grey.shape, np.uint8) for _ in range(3))
        """`detail` is print and drawing, without straight lines and the borders of shading."""
        self.edges[rows] = edges = across | down
        self.size = size or self._commonest_size()
        length = _RULE * self.size
        straight = _straight(down, kernel(length, 1)) | _straight(across, kernel(1, length))
        self.rules[rows] = rules = cv2.dilate(straight, kernel(5, 5))
        self.detail[rows] = cv2.subtract(edges, rules)

    @cached_property
    def specks(self) -> list[Box]:
        """The connected parts of `detail`, however small."""
        return boxes_in(self.detail)

    @cached_property
    def pieces(self) -> list[Box]:
        """Those that are large enough for a letter."""
        lowest = 2 + min(_LOWEST_LETTER * self.size, 6)
        return [b for b in self.specks if b.height > lowest and not self._joins_rules(b)]

    @cached_property
    def runs(self) -> list[Box]:
        """Rows of pieces the size of letters: words and lines, most likely."""
        letters = [b for b in self.pieces if b.height < _TALLEST_LETTER * self.size]
        rows = self.clustered(letters, 0.4, 0)
        return [b for b in rows if b.height < min(1.2 * b.width, 2.5 * self.size)]

    @cached_property
    def grain(self) -> list[Box]:
        """Noise, halftone or hatching, in which shapes say nothing of any print."""
        step = int(self.size / 4) | 1
        density = cv2.blur(np.ascontiguousarray(self.edges[::step, ::step]), (13, 13))
        dense = cv2.threshold(density, _GRAINY * 255, 255, cv2.THRESH_BINARY)[1]
        return [grown(scaled(box, step), self.size, self.size) for box in boxes_in(dense)]

    def clustered(self, boxes: list[Box], sideways: float, up_and_down: float) -> list[Box]:
        """Boxes joined across twice these gaps, which are in sizes of the type."""
        if not boxes:
            return []
        x, y = int(sideways * self.size / 2), int(up_and_down * self.size / 2)
        height, width = self.grey.shape
        mask = np.zeros((height // 2 + 2 * y + 1, width // 2 + 2 * x + 1), np.uint8)
        for x0, y0, x1, y1 in (np.array(boxes).clip(0) // 2).astype(int).tolist():
            mask[y0 : y1 + 2 * y, x0 : x1 + 2 * x] = 1
        return [
            Box(2 * a, 2 * b, 2 * (c - 2 * x), 2 * (d - 2 * y)) for a, b, c, d in boxes_in(mask)
        ]

    def _joins_rules(self, box: Box) -> bool:
        """The side of a table's cell is too short for a rule, if the cell has one line."""
        x0, y0, x1, y1 = box
        ends = Box(x0, y0 - 2, x1, y0), Box(x0, y1, x1, y1 + 2)
        return x1 - x0 < 0.4 * self.size and all(self.rules[window(end)].any() for end in ends)

    def _commonest_size(self) -> float:
        longest = max(self.grey.shape)
        heights = [h for b in boxes_in(self.edges) if longest / 200 < (h := b.height)]
        return float(
            np.clip(1.2 * np.median(heights or [0]), max(4, longest / 130), max(4, longest / 25))
        )


def boxes_in(mask: np.ndarray) -> list[Box]:
    """Of its connected parts. Tracing outlines is quick where there are few."""
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = (outline for n, outline in enumerate(outlines) if family[0, n, 3] < 0)
    return [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outer)]


def window(box: Box) -> tuple[slice, slice]:
    x0, y0, x1, y1 = (max(0, int(edge)) for edge in box)
    return slice(y0, y1), slice(x0, x1)


def kernel(width: float, height: float) -> np.ndarray:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def _edges(grey: np.ndarray, shape: np.ndarray) -> np.ndarray:
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, shape)
    return cv2.threshold(steps, _EDGE, 255, cv2.THRESH_BINARY)[1]


def _straight(edges: np.ndarray, shape: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(edges, cv2.MORPH_OPEN, shape, borderValue=(0,))
