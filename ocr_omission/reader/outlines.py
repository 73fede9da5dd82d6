"""Where the lines of a page are: a rectangle, at any angle, around each."""

from typing import NamedTuple

import cv2
import numpy as np

from ocr_omission.reader.networks import text_probability

_SHORTEST_SIDE = 736
_LONGEST_SIDE = 1600
_SMALLEST_LINE = 14
_MOST_PIXELS = 24_000_000  # keeps a worker within its memory
_ON_A_LINE = 0.3
_LIKELY = 0.4
_GROWTH = 1.6


class Outline(NamedTuple):
    corners: np.ndarray
    """Clockwise."""
    presence: float


def find_outlines(grey: np.ndarray) -> list[Outline]:
    """The lines of a whole page. A large page with small print is seen closer."""
    scale = min(max(1.0, _SHORTEST_SIDE / min(grey.shape)), 2.0, _LONGEST_SIDE / max(grey.shape))
    closest = min(1.0, (_MOST_PIXELS / grey.size) ** 0.5)
    while True:
        found = outlines_in(text_probability(resized(grey, scale)))
        height = np.median([min(cv2.minAreaRect(o.corners)[1]) for o in found]) if found else 0
        if scale >= closest or height >= _SMALLEST_LINE or (not found and scale > 0.3):
            return [Outline(corners / scale, presence) for corners, presence in found]
        scale = min(closest, 2 * scale)


def resized(grey: np.ndarray, scale: float) -> np.ndarray:
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def outlines_in(
    probability: np.ndarray, likely: float = _LIKELY, *, snug: bool = False
) -> list[Outline]:
    """The lines in the detection network's answer. A `snug` outline ignores a line's bulges."""
    spines = cv2.dilate((probability > _ON_A_LINE).astype(np.uint8), np.ones((2, 2), np.uint8))
    count, labels, bounds, _ = cv2.connectedComponentsWithStats(spines)
    outlines = []
    for label in range(1, count):
        left, top, width, height, _ = bounds[label]
        window = np.s_[top : top + height, left : left + width]
        spine = labels[window] == label
        points = np.argwhere(spine)[:, ::-1]
        (x, y), (w, h), angle = cv2.minAreaRect(points)
        if snug and (usual := len(points) / max(w, h, 1)) < 0.8 * min(w, h):
            across = np.radians(angle + 90 * (w > h))
            normal = np.array([np.cos(across), np.sin(across)])
            x, y = (x, y) + normal * np.median((points - (x, y)) @ normal)
            w, h = (w, usual) if w > h else (usual, h)
        presence = float(probability[window][spine].mean())
        if min(w, h) >= 2 and presence >= likely:
            # The network marks a line shrunk by a margin that follows from area and perimeter.
            margins = _GROWTH * w * h / (w + h)
            corners = cv2.boxPoints(((left + x, top + y), (w + margins, h + margins), angle))
            outlines.append(Outline(corners, presence))
    return outlines
