"""The glyphs of a page, each with its character, its font and its place in pixels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

JOINED, GUESSED, SPACE, NEW_LINE = range(4)
"""What stands before a glyph. PDFium guesses at the spaces that a file does not write."""

LIGATURES = ("ff", "fi", "fl", "ffi", "ffl", "ft", "st", "ti", "tt", "Th")


@dataclass
class Glyphs:
    """A table with a row for each glyph. It is indexed as its columns are.

    A mask that keeps every row gives the table itself, not a copy.
    """

    text: np.ndarray
    """Several letters for a ligature."""
    box: np.ndarray
    """Tight around the ink."""
    direction: np.ndarray
    """Of the writing, as a complex number of length 1."""
    start: np.ndarray
    end: np.ndarray
    """Of the room that the glyph takes, measured along `direction`."""
    baseline: np.ndarray
    """How far down it lies, measured across `direction`."""
    size: np.ndarray
    font: np.ndarray
    """0 where the glyph's shape need not, or cannot, be compared with its name."""
    maths: np.ndarray
    grey: np.ndarray
    """The shade of its paint, or NaN if it has none."""
    gap: np.ndarray
    struck: np.ndarray
    font_name: np.ndarray
    tag: np.ndarray
    """The name of its marked content."""
    owner: np.ndarray
    """The text object that draws it."""
    code: np.ndarray
    """What PDFium calls it. This tells apart most glyphs that have no character."""

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, rows: Any) -> Glyphs:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        return Glyphs(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: Glyphs) -> Glyphs:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Glyphs(*map(np.concatenate, pairs))

    def where(self, test: Any) -> np.ndarray:
        """Return whether each glyph's text passes the test."""
        texts = self.text.tolist()
        passing = set(filter(test, set(texts)))
        if not passing:
            return np.zeros(len(texts), bool)
        return np.frombuffer(bytearray(map(passing.__contains__, texts)), bool)

    def boxes_from(self, firsts: np.ndarray) -> np.ndarray:
        """Return a box around the glyphs from each of these rows up to the next."""
        ends = (
            np.minimum.reduceat(self.box[:, :2], firsts),
            np.maximum.reduceat(self.box[:, 2:], firsts),
        )
        return np.hstack(ends)

    def ink(self) -> np.ndarray:
        return turned(self.box, self.direction)


def turned(boxes: np.ndarray, direction: Any) -> np.ndarray:
    """Return each box's start, top, end and bottom, for writing in that direction."""
    if boxes.ndim > 1 and np.all(direction == 1):
        return boxes.copy()
    x0, y0, x1, y1 = boxes.T
    dx, dy, width, height = abs(direction.real), abs(direction.imag), x1 - x0, y1 - y0
    middle = (x0 + x1 + 1j * (y0 + y1)) / direction
    length, depth = np.maximum(width * dx, height * dy), np.maximum(width * dy, height * dx)
    along, down = middle.real, middle.imag
    return np.stack([along - length, down - depth, along + length, down + depth], axis=-1) / 2
