"""The ink that a page's known text leaves: rules, shading, pictures, and print not yet read."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, area, grown, scaled

_TYPE_SIZE = 14
"""Pixels. The page is reduced until its usual line is about this high."""
_CELL = 4
_EDGE = 18
"""Grey levels, across two pixels."""
_MOSTLY = 0.7
_GRAINY = 0.6
"""Of the pixels, on an edge."""
_BACKDROP = 0.8
"""Of the page's area. A larger picture is a scan or a background, and is taken apart."""
_MOST_DRAWINGS = 400
# In heights of the usual line.
_RULE = 2.5
_TALLEST_LETTER = 2.2
_LOWEST_LETTER = 0.25
_WIDER_THAN_A_LOGO = 20
_FEW_WORDS = 8

LAYERS = 4
"""Of `Artwork.cells`: shading, level rules, upright rules, and all other edges."""
DRAWING_FEATURES = 18


class Drawing(NamedTuple):
    """Ink that hangs together, or one of a PDF's pictures. Boxes are in the page's pixels."""

    box: Box
    features: Sequence[float]
    pieces: Sequence[Box]
    """Its parts that are large enough to be letters."""
    print_length: float
    """Of its rows of letter-sized pieces, in heights of the usual line."""
    is_scanned_print: bool = False
    """Whether it is a wide picture of little but rules and rows of letters."""


class Artwork:
    """Finds the drawings in a grey picture of a page, which is `scale` times the page's size.

    `line_height` is that of the page's usual line. The ink in the `known` boxes is left out.
    """

    def __init__(
        self,
        grey: np.ndarray,
        scale: float,
        line_height: float,
        known: Iterable[Box] = (),
        pictures: Sequence[Box] = (),
        paths: np.ndarray | None = None,
    ) -> None:
        step = max(1, min(round(line_height * scale / _TYPE_SIZE), max(grey.shape) // 700))
        self._scale = scale / step
        self._size = float(np.clip(line_height * self._scale, 5, 3 * _TYPE_SIZE))
        self.cell_side = _CELL / self._scale
        rows, columns = (-(-side // (step * _CELL)) for side in grey.shape)
        self.cells = np.zeros((rows, columns, LAYERS), np.uint8)
        """How much of each layer lies in each square of `cell_side` pixels of the page."""
        self.drawings: list[Drawing] = []
        self._shape = rows * _CELL, columns * _CELL
        darkest, lightest = cv2.minMaxLoc(grey)[:2]
        if lightest - darkest > _EDGE:
            small = _reduced(grey, step, self._shape)
            detail, edges = self._sort_ink(small, [scaled(box, self._scale) for box in known])
            page_area = grey.size / scale**2
            framed = [box for box in pictures if area(box) < _BACKDROP * page_area]
            self.drawings = self._gather(detail, edges, framed, paths)

    def parts(self, drawings: Iterable[Drawing]) -> list[Box]:
        """Return the places in these drawings where the networks should look for text."""
        pieces = [scaled(piece, self._scale) for each in drawings for piece in each.pieces]
        size, parts = self._size, []
        for cluster in self._clustered(pieces, 1, 0.6):
            if cluster.width >= size / 4:  # or else it is the stub of a rule
                # The straight strokes of large letters are not among the pieces.
                beside = min(max(size, cluster.height), 3 * size)
                parts.append(scaled(grown(cluster, beside, size / 2), 1 / self._scale))
        return parts

    def _sort_ink(self, grey: np.ndarray, known: Sequence[Box]) -> tuple[np.ndarray, np.ndarray]:
        """Fill `cells`. Return the masks of the edges that are no rules, and of all edges."""
        across, down = _edges(grey, _kernel(3, 1)), _edges(grey, _kernel(1, 3))
        for box in known:
            across[_window(grown(box, 1, 1))] = down[_window(grown(box, 1, 1))] = 0
        level = _straight(down, _kernel(_RULE * self._size, 1))
        upright = _straight(across, _kernel(1, _RULE * self._size))
        self._rules = cv2.dilate(level | upright, _kernel(3, 3))
        edges = across | down
        detail = cv2.subtract(edges, self._rules)
        paper = int(np.bincount(grey[::7, ::7].ravel()).argmax())
        shade = cv2.absdiff(_in_cells(grey), np.full(self.cells.shape[:2], paper, np.uint8))
        for box in known:
            shade[_window(grown(scaled(box, 1 / _CELL), 1, 1))] = 0
        self.cells = cv2.merge([shade, *map(_in_cells, (level, upright, detail))])
        return detail, edges

    def _gather(
        self,
        detail: np.ndarray,
        edges: np.ndarray,
        pictures: Sequence[Box],
        paths: np.ndarray | None,
    ) -> list[Drawing]:
        density = _in_cells(edges)
        pictured = np.zeros_like(density)
        for box in pictures:
            pictured[_window(scaled(box, 1 / self.cell_side))] = 255
        inked, count = cv2.max(density, pictured), math.inf
        while count > _MOST_DRAWINGS:
            inked = cv2.dilate(inked, _kernel(3, 3))
            count, labels, bounds, _ = cv2.connectedComponentsWithStats(inked)

        def label_at(x: float, y: float) -> int:
            return labels[min(int(y), len(labels) - 1), min(int(x), labels.shape[1] - 1)]

        def sorted_out(boxes: Iterable[Box]) -> list[list[Box]]:
            each: list[list[Box]] = [[] for _ in bounds]
            for box in boxes:
                # A ring's middle is blank, but its box starts near its ink.
                label = label_at(box.centre / _CELL, box.middle / _CELL)
                each[label or labels[_window(scaled(box, 1 / _CELL))].max(initial=0)].append(box)
            return each

        grainy = _above(cv2.blur(density, (11, 11)), _GRAINY * 255)
        pieces = self._pieces(detail)
        # In noise, halftone or hatching, shapes say nothing of any print.
        grain = [grown(scaled(box, _CELL), self._size, self._size) for box in boxes_in(grainy)]
        runs, pieces_of = sorted_out(self._runs(pieces)), sorted_out([*pieces, *grain])
        inside = np.flatnonzero(labels)
        owners = labels.take(inside)
        layers = [*cv2.split(self.cells), pictured, grainy]
        sums = np.array([np.bincount(owners, each.take(inside), len(bounds)) for each in layers]).T
        curves = np.zeros(len(bounds), int)
        if paths is not None and len(paths):
            x, y = ((paths[:, :2] + paths[:, 2:]) / 2 / self.cell_side).clip(0).astype(int).T
            at = labels[y.clip(max=len(labels) - 1), x.clip(max=labels.shape[1] - 1)]
            curves = np.bincount(at, minlength=len(bounds))
        return [
            self._drawing(bounds[n], sums[n] / 255, curves[n], pieces_of[n], runs[n])
            for n in range(1, len(bounds))
        ]

    def _drawing(
        self, bounds: np.ndarray, sums: np.ndarray, paths: int, pieces: list[Box], runs: list[Box]
    ) -> Drawing:
        left, top, width, height, cells = bounds.tolist()
        lengths = [run.width / self._size for run in runs] or [0]
        in_runs = sum(map(area, runs)) / _CELL**2
        tallest = max([piece.height for piece in pieces] or [0]) / self._size
        share_in_runs = in_runs / 2 / max(1, sums[3])
        features = [
            *np.sqrt(sums / cells),
            cells / (width * height),
            min(2, in_runs / cells),
            min(2, share_in_runs),
            min(2, sum(map(area, pieces)) / _CELL**2 / cells),
            *(math.log1p(each) / 2 for each in (paths, len(pieces), len(runs), tallest)),
            *(math.log1p(each) / 2 for each in (sum(lengths), max(lengths))),
            math.log1p(sum(length for length in lengths if length > 6)) / 2,
            math.log1p(sum(lengths) / len(lengths)) / 2,
        ]
        box = scaled(Box(left + 1, top + 1, left + width - 1, top + height - 1), self.cell_side)
        placed = [scaled(piece, 1 / self._scale) for piece in pieces]
        print_length = sum(length for length in lengths if length > 1.5)
        is_wide = width * _CELL > _WIDER_THAN_A_LOGO * self._size and print_length > _FEW_WORDS
        is_scanned_print = is_wide and min(sums[4] / cells, share_in_runs) > _MOSTLY
        return Drawing(box, features, placed, print_length, bool(is_scanned_print))

    def _pieces(self, detail: np.ndarray) -> list[Box]:
        lowest = 2 + min(_LOWEST_LETTER * self._size, 3)
        return [b for b in boxes_in(detail) if b.height > lowest and not self._joins_rules(b)]

    def _runs(self, pieces: Sequence[Box]) -> list[Box]:
        """Return the rows of pieces the size of letters: words and lines, most likely."""
        letters = [box for box in pieces if box.height < _TALLEST_LETTER * self._size]
        rows = self._clustered(letters, 0.4, 0)
        return [row for row in rows if row.height < min(1.2 * row.width, 2.5 * self._size)]

    def _clustered(self, boxes: Sequence[Box], sideways: float, up_and_down: float) -> list[Box]:
        """Join boxes across twice these gaps, which are in heights of the usual line."""
        if not boxes:
            return []
        x, y = int(sideways * self._size), int(up_and_down * self._size)
        mask = np.zeros((self._shape[0] + 2 * y, self._shape[1] + 2 * x), np.uint8)
        for left, top, right, bottom in np.array(boxes).clip(0).astype(int).tolist():
            mask[top : bottom + 2 * y, left : right + 2 * x] = 1
        return [Box(b.left, b.top, b.right - 2 * x, b.bottom - 2 * y) for b in boxes_in(mask)]

    def _joins_rules(self, box: Box) -> bool:
        """The side of a table's cell is too short for a rule, if the cell has one line."""
        ends = (
            box._replace(top=box.top - 2, bottom=box.top),
            box._replace(top=box.bottom, bottom=box.bottom + 2),
        )
        return box.width < 0.4 * self._size and all(self._rules[_window(e)].any() for e in ends)


def boxes_in(mask: np.ndarray) -> list[Box]:
    """Return the box of each connected part. Tracing outlines is quick where there are few."""
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = (outline for n, outline in enumerate(outlines) if family[0, n, 3] < 0)
    return [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outer)]


def _reduced(grey: np.ndarray, step: int, shape: tuple[int, int]) -> np.ndarray:
    below, beside = shape[0] * step - grey.shape[0], shape[1] * step - grey.shape[1]
    whole = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return cv2.resize(whole, shape[::-1], interpolation=cv2.INTER_AREA) if step > 1 else whole


def _in_cells(image: np.ndarray) -> np.ndarray:
    for _ in range(2):  # halving is quicker by far
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image


def _window(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, int(edge)) for edge in box)
    return slice(top, bottom), slice(left, right)


def _kernel(width: float, height: float) -> np.ndarray:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def _edges(grey: np.ndarray, shape: np.ndarray) -> np.ndarray:
    return _above(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, shape), _EDGE)


def _above(image: np.ndarray, level: float) -> np.ndarray:
    return cv2.threshold(image, level, 255, cv2.THRESH_BINARY)[1]


def _straight(edges: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """Keep the edges that run as far as the kernel. A box filter is quick at any length."""
    size = shape.shape[::-1]
    whole = _above(cv2.blur(edges, size, borderType=cv2.BORDER_CONSTANT), 254)
    return _above(cv2.blur(whole, size), 0) if cv2.countNonZero(whole) else whole
