"""A page as the network sees it: a node for each line and drawing, and each node's neighbours.

A change here needs a new fit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocr_omission.layout.artwork import DRAWING_FEATURES, Artwork
from ocr_omission.layout.cues import CUES, cues_of
from ocr_omission.layout.frame import Frame, usual_height
from ocr_omission.model.reading import Line

ABOVE, BELOW, LEFT, RIGHT, DRAWN_BEFORE, DRAWN_AFTER, DRAWING = range(SINGLE := 7)
"""The columns of `Graph.neighbours`. The nearest few nodes come after these."""
NEAREST = 8
_AT_ONCE = 500
"""Nodes that are compared with all others in one step. This bounds memory."""
_CORNERS = [0, 1, 2, 1, 2, 3, 0, 3]


class Graph(NamedTuple):
    """The lines come first, and then the drawings."""

    features: np.ndarray
    neighbours: np.ndarray
    """Positions of other nodes, or -1."""
    boxes: np.ndarray
    """In the upright frame, and in heights of the usual line."""
    page: tuple[float, float]
    """Its width and height, likewise."""


def graph_of(lines: Sequence[Line], art: Artwork, size: tuple[int, int]) -> Graph:
    frame, unit, count = Frame.of(lines, size), usual_height(lines, size), len(lines)
    corners = np.array([line.corners for line in lines], float).reshape(-1, 4, 2)
    drawn = np.array([each.box for each in art.drawings], float).reshape(-1, 4)[:, _CORNERS]
    boxes = (np.vstack([frame.boxes(corners), frame.boxes(drawn)]) / unit).astype(np.float32)
    page = frame.width / unit, frame.height / unit
    is_line = np.arange(len(boxes)) < count

    own = np.zeros((len(boxes), CUES + 3 + DRAWING_FEATURES), np.float32)
    own[:count, :CUES] = cues_of(lines)
    down = (corners[:, 3] - corners[:, 0]) @ frame.matrix[:2] / unit
    heights = np.r_[np.hypot(*down.T), np.ones(len(drawn))].clip(0.05)
    own[:count, CUES] = abs(down[:, 0]) / heights[:count]  # 1 for sideways text
    own[:, CUES + 1], own[:, CUES + 2] = 2 * np.log(heights).clip(-2, 2), ~is_line
    own[count:, CUES + 3 :] = np.reshape([d.features for d in art.drawings], (-1, DRAWING_FEATURES))

    some = (np.arange(len(boxes))[n : n + _AT_ONCE] for n in range(0, len(boxes), _AT_ONCE))
    neighbours, crowding = map(
        np.vstack, zip(*(_neighbours(rows, boxes, is_line) for rows in some), strict=True)
    )
    # A PDF mostly draws its text in reading order.
    typed = np.flatnonzero([line.exact for line in lines])
    neighbours[typed[1:], DRAWN_BEFORE], neighbours[typed[:-1], DRAWN_AFTER] = typed[:-1], typed[1:]
    fonts = np.unique(
        [line.setting.font for line in lines] + [""] * len(drawn), return_inverse=True
    )
    features = [
        own,
        crowding,
        _places(boxes, is_line, page),
        _relations(boxes, heights, fonts[1], neighbours),
        _surroundings(boxes, is_line, art, frame, unit),
    ]
    return Graph(np.hstack(features, dtype=np.float32), neighbours, boxes, page)


def squashed(lengths: np.ndarray) -> np.ndarray:
    """Keep the sign of lengths, and bring the large ones near to the small."""
    return np.asarray(np.arcsinh(2 * lengths) / 2)


def _neighbours(
    rows: np.ndarray, boxes: np.ndarray, is_line: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Find the neighbours of some nodes, and count the lines that share their rows or edges."""
    left, top, right, bottom = boxes.T
    width, height, centre, middle = right - left, bottom - top, left + right, top + bottom
    # Gaps between all pairs. They are negative where the two overlap.
    across = np.maximum(left[rows, None], left) - np.minimum(right[rows, None], right)
    down = np.maximum(top[rows, None], top) - np.minimum(bottom[rows, None], bottom)
    itself = rows[:, None] == np.arange(len(boxes))
    others = is_line & ~itself
    in_row = down < -0.5 * np.minimum(height[rows, None], height)
    stacked, beside = others & ~in_row & (across < 0), others & in_row
    is_higher, is_before = middle < middle[rows, None], centre < centre[rows, None]
    apart = np.hypot(across.clip(0), down.clip(0))
    apart[itself] = np.inf

    def nearest(allowed: np.ndarray, distance: np.ndarray) -> np.ndarray:
        return np.where(allowed.any(axis=1), np.where(allowed, distance, np.inf).argmin(axis=1), -1)

    # Of the pieces of a row, the one that lies most squarely over a line is its neighbour.
    step = down + across / 100
    single = [
        nearest(stacked & is_higher, step),
        nearest(stacked & ~is_higher, step),
        nearest(beside & is_before, across),
        nearest(beside & ~is_before, across),
        *np.full((2, len(rows)), -1),
        nearest(~is_line & (apart < 8), apart - np.log1p(np.minimum(width, height).clip(0))),
    ]
    closest = np.full((len(rows), NEAREST), -1)
    if (known := min(NEAREST, len(boxes) - 1)) > 0:
        closest[:, :known] = apart.argpartition(known - 1, axis=1)[:, :known]
    near = others & (down < 10)
    counted = (
        beside,
        others & ~in_row & is_higher,
        others & ~in_row & ~is_higher,
        *(near & (abs(edge[rows, None] - edge) < 0.2) for edge in (left, right, centre / 2)),
        others & (apart < 3),
    )
    crowding = np.log1p(np.array([each.sum(axis=1) for each in counted]).T) / 2
    return np.column_stack([*single, closest]), crowding


def _places(boxes: np.ndarray, is_line: np.ndarray, page: tuple[float, float]) -> np.ndarray:
    """Say where each node lies on the page, and against the edges of its text."""
    width, height = page
    left, top, right, bottom = boxes.T
    text = boxes[is_line & (right - left > 8)]
    text = np.sort(text if len(text) else boxes, axis=0)
    edges = np.r_[text[len(text) // 10, :2], text[-1 - len(text) // 10, 2:]]
    from_edges = np.column_stack([left, top, width - right, height - bottom])
    shares = from_edges / (width, height, width, height)
    sizes = right - left, bottom - top, (left + right - width) / 2
    of_page = np.log([width / height, height / 70, (1 + is_line.sum()) ** 0.5 / 7])
    return np.column_stack(
        [
            shares,
            (8 * shares).clip(0, 2),
            squashed(np.column_stack([from_edges, boxes - edges, *sizes])),
            abs(sizes[2]) < 1,
            np.broadcast_to(of_page, (len(boxes), 3)),
        ]
    )


def _relations(
    boxes: np.ndarray, heights: np.ndarray, fonts: np.ndarray, neighbours: np.ndarray
) -> np.ndarray:
    """Say how each node lies to each of its single neighbours."""
    single = neighbours[:, :SINGLE]
    own, other = boxes[:, None], boxes[single]
    gaps = np.maximum(own[..., :2], other[..., :2]) - np.minimum(own[..., 2:], other[..., 2:])
    # Spacing shows most against the spacing of the same lines' other neighbours.
    leading = np.where(single[:, :2] < 0, 20, gaps[:, :2, 1])
    relations = np.dstack(
        [
            np.ones(single.shape),
            squashed(np.dstack([gaps / heights[:, None, None], other - own])),
            3 * np.log(heights[single] / heights[:, None]).clip(-0.7, 0.7),
            fonts[single] == fonts[:, None],
        ]
    )
    spacing = [leading[:, 0] - leading[:, 1], leading[:, 0] - leading[single[:, ABOVE], 0]]
    return np.column_stack(
        [
            (relations * (single >= 0)[..., None]).reshape(len(boxes), -1),
            squashed(3 * np.column_stack([*spacing, leading - np.median(leading[:, 0])])),
            single[:, ABOVE] == single[:, DRAWN_BEFORE],
            single[single[:, ABOVE], BELOW] == np.arange(len(boxes)),
        ]
    )


def _surroundings(
    boxes: np.ndarray, is_line: np.ndarray, art: Artwork, frame: Frame, unit: float
) -> np.ndarray:
    """Measure the shading, rules, other ink and text in each node and on each side of it."""
    cell = art.cell_side
    shape = max(1, round(frame.width / cell)), max(1, round(frame.height / cell))
    ink = cv2.warpAffine(art.cells, (frame.matrix / [[1], [1], [cell]]).T, shape, flags=0)
    text = np.zeros(ink.shape[:2], np.uint8)
    for left, top, right, bottom in (boxes[is_line] * unit / cell).clip(0).astype(int).tolist():
        text[top : bottom + 1, left : right + 1] = 255
    reaches = [(0, 0, 0, 0), (-2, -2, 2, 2), (-8, -8, 8, 8)]
    windows = [boxes + reach for reach in reaches]
    for side, reach in enumerate((-4, -1.5, 4, 1.5)):
        windows.append(strip := boxes.copy())
        strip[:, (side + 2) % 4], strip[:, side] = boxes[:, side], boxes[:, side] + reach
    edges = (np.array(windows) * unit / cell + (0, 0, 1, 1)).clip(0, shape * 2).astype(int)
    left, top, right, bottom = edges.T
    areas = ((right - left) * (bottom - top)).clip(1)[..., None] * 255
    totals = [
        (sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]) / areas
        for sums in (cv2.integral(ink), cv2.integral(text)[..., None])
    ]
    return np.asarray(2 * np.sqrt(np.dstack(totals).clip(0)).reshape(len(boxes), -1))
