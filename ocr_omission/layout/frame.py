"""The page turned so that its text is level and runs from left to right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ocr_omission.model.reading import Line

_QUARTER = math.pi / 2


@dataclass(frozen=True)
class Frame:
    matrix: np.ndarray
    """Moves a point of the page as `(x, y, 1) @ matrix`."""
    width: float
    height: float

    @classmethod
    def of(cls, lines: Sequence[Line], size: tuple[int, int]) -> Self:
        """Follow most of the text. A page of Arabic or Hebrew is mirrored too."""
        corners = np.array([line.corners for line in lines], float).reshape(-1, 4, 2)
        along, down = ((corners[:, n] - corners[:, 0]) @ (1, 1j) for n in (1, 3))
        turns = np.rint(np.angle(down / 1j) / _QUARTER).astype(int) % 4
        turn = int(np.bincount(turns, abs(along), 4).argmax())
        ways = along[turns == turn] / 1j**turn
        longest = ways[abs(ways).argsort()[-(len(ways) // 4 + 1) :]]
        skew = float(np.median(np.angle(longest**2))) / 2 if len(longest) else 0
        cos, sin = math.cos(turn * _QUARTER + skew), math.sin(turn * _QUARTER + skew)
        turning = np.array([[cos, -sin], [sin, cos]]) * (-1 if ways.real.sum() < 0 else 1, 1)
        width, height = size[::-1] if turn % 2 else size
        shift = (np.array([width, height]) - np.array(size) @ turning) / 2
        return cls(np.vstack([turning, shift]), width, height)

    def boxes(self, corners: np.ndarray) -> np.ndarray:
        """Return a row of left, top, right and bottom for each outline of four corners."""
        moved = corners.reshape(-1, 4, 2) @ self.matrix[:2] + self.matrix[2]
        return np.hstack([moved.min(axis=1), moved.max(axis=1)])


def usual_height(lines: Sequence[Line], size: tuple[int, int]) -> float:
    """Return the height of the median letter's line, or a guess on a page without text."""
    heights = [line.height for line in lines for _ in range(len(line.text) // 10)]
    return max(1.0, float(np.median(heights))) if heights else max(size) / 75
