"""Where in the leftover ink a line of text may stand.

The detection network sees only the surroundings of that ink, packed into mosaics that are usually
a small fraction of the page. It is poor at lone and turned glyphs, so ink is also grouped by shape.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ocr_omission.model.boxes import Box
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import Rect, bounds, extent, groups, grown, within
from ocr_omission.reader.networks import outlines_in, resized, text_probability
from ocr_omission.reader.regions import corners_of, facing, height_of, length_of, widened

_TYPE_SIZE = 13
"""In pixels, as the detection network is shown it."""
_SHELF = 960
_FAINTLY = 0.3
_CORE = 0.62
_OVERHANG = 0.25
_RIGHT = np.array([1.0, 0.0])


@dataclass(frozen=True)
class Candidate:
    corners: np.ndarray
    """Tight around its ink, clockwise from the top left."""
    points: np.ndarray
    """The x and y of that ink."""
    presence: float = 0
    """The detection network's belief in it, if that is what found it."""

    @property
    def rect(self) -> Rect:
        return bounds(self.points)

    @property
    def height(self) -> float:
        return height_of(self.corners)

    @property
    def length(self) -> float:
        return length_of(self.corners)

    def paint(self, mask: np.ndarray) -> None:
        cv2.fillPoly(mask, [self.corners.round().astype(np.int32)], (255,))


def find_lines(leftover: Leftover) -> Iterator[Candidate]:
    scale = _TYPE_SIZE / leftover.size
    cuttings = [(rect, resized(image, scale)) for rect, image in _cuttings(leftover)]
    for rect, probability in _on_shelves(cuttings):
        for corners, presence in outlines_in(probability, _FAINTLY, snug=True):
            outline = facing((corners + 0.5) / scale + rect[:2], _RIGHT)
            yield from _unread_stretches(outline, presence, leftover)


def find_groups(leftover: Leftover, explained: np.ndarray) -> Iterator[Candidate]:
    """Rows of glyphs outside the mask `explained`, and words that lie on their sides."""
    size, parts = leftover.size, leftover.parts
    free = (parts.count(explained) < 0.5 * parts.area) & (parts.height <= 4 * size)
    glyphs = free & (parts.height >= max(5, 0.45 * size))
    lying = free & (parts.width >= 0.4 * size) & (parts.width <= 2 * size)
    if not glyphs.any() and not lying.any():
        return
    seeds, small = parts.mask(glyphs), parts.mask(free & ~glyphs)
    for rect, own in groups(seeds, size, 1):
        rect = extent(seeds[within(rect)] * own, *rect[:2])
        # Signs, points and loose strokes belong to the row that they lie against.
        place = within(rect, 0.5 * (rect[3] - rect[1]), 0.2 * (rect[3] - rect[1]))
        beside = np.argwhere(small[place])[:, ::-1] + (place[1].start, place[0].start)
        yield upright(np.vstack([np.argwhere(seeds[within(rect)])[:, ::-1] + rect[:2], beside]))
    stacked = parts.mask(lying)
    for rect, own in groups(stacked, 1, 0.45 * size):
        points = cv2.findNonZero(stacked[within(rect)] * own).reshape(-1, 2) + rect[:2]
        column = upright(points)
        several = len(np.unique(parts.labels[points[:, 1], points[:, 0]])) > 1
        if several and column.height > 1.5 * column.length:
            yield column


def upright(points: np.ndarray) -> Candidate:
    points = points.astype(np.int32)
    return Candidate(corners_of(Box(*bounds(points))), points)


def _cuttings(leftover: Leftover) -> Iterator[tuple[Rect, np.ndarray]]:
    """Each cluster of unread ink as the page shows it, with what was read painted out."""
    size, parts = leftover.size, leftover.parts
    seeds = parts.mask(leftover.glyphs() & (parts.width >= 0.25 * size))
    for rect, own in groups(seeds, 2.5 * size, 1.2 * size):
        place = within(rect)
        shown = own & (grown(leftover.read_ink[place], 3, 3) == 0)
        image = np.where(shown, leftover.grey[place], leftover.ground[place])
        if (screened := leftover.screened[place] > 0).any():
            lifted = ~cv2.convertScaleAbs(leftover.contrast[place] * shown, alpha=3)
            image = np.where(screened, lifted, image)
        yield rect, cv2.normalize(image, image, 0, 255, cv2.NORM_MINMAX)


def _on_shelves(cuttings: list[tuple[Rect, np.ndarray]]) -> Iterator[tuple[Rect, np.ndarray]]:
    """The network's answer for each cutting. Those of like height go through it side by side."""
    waiting = sorted(cuttings, key=lambda cutting: len(cutting[1]))
    while waiting:
        height = -(-len(waiting[-1][1]) // 32) * 32
        shelf, width = [], 0
        while waiting and width < _SHELF and len(waiting[-1][1]) > 0.7 * height - 32:
            shelf.append((*waiting.pop(), width))
            width += shelf[-1][1].shape[1] + _TYPE_SIZE
        mosaic = np.full((height, width), 255, np.uint8)
        places = []
        for _, image, left in shelf:
            top = (height - len(image)) // 2
            places.append(np.s_[top : top + len(image), left : left + image.shape[1]])
            mosaic[places[-1]] = image
        probability = text_probability(mosaic)
        yield from ((each[0], probability[at]) for each, at in zip(shelf, places, strict=True))


def _unread_stretches(
    outline: np.ndarray, presence: float, leftover: Leftover
) -> Iterator[Candidate]:
    """The unread ink within an outline, parted wherever read ink comes between."""
    length, height = length_of(outline), height_of(outline)
    along = (outline[1] - outline[0]) / length
    if max(length, height) < 2 * min(length, height) or abs(along[1]) * max(length, height) < 2:
        along = _RIGHT
    axes = np.array([along, (-along[1], along[0])])
    # The network's outline often stops short of a last letter, a sign or a bracket.
    outline = widened(outline, _OVERHANG, 0) if length > height else outline
    place = within(bounds(outline.round().astype(np.int32)))
    corner = place[1].start, place[0].start
    points, read = (
        np.argwhere(mask[place])[:, ::-1] + corner for mask in (leftover.ink, leftover.read_ink)
    )
    points = _own_ink(points, outline, leftover)
    read = read[_offsets(read, outline)[0] < 0.25] @ along
    cuts = np.setdiff1d(read // 2, points @ along // 2) * 2 if length > height else []
    stretch = np.searchsorted(cuts, points @ along)
    for number in np.unique(stretch):
        own = points[stretch == number].astype(np.int32)
        turned = (own + 0.5) @ axes.T
        box = Box(*(turned.min(axis=0) - 0.5), *(turned.max(axis=0) + 0.5))
        if box[3] - box[1] >= 4:
            yield Candidate(corners_of(box) @ axes, own, presence)


def _own_ink(points: np.ndarray, outline: np.ndarray, leftover: Leftover) -> np.ndarray:
    """An outline reaches into the lines above and below. Its own glyphs lie mostly in its core."""
    parts = leftover.parts
    across, along = _offsets(points, outline)
    inside = np.maximum(across, along) <= 1
    points, core = points[inside], across[inside] < _CORE
    labels = parts.labels[points[:, 1], points[:, 0]]
    own = np.bincount(labels[core], minlength=len(parts.area)) >= 0.5 * parts.area
    # Of a part that joins several lines, only what is in the core is this line's.
    joining = parts.height > 0.6 * min(length_of(outline), height_of(outline))
    kept = own[labels] | (core & joining[labels])
    return points[kept & leftover.glyphs()[labels[kept]].any()]


def _offsets(points: np.ndarray, outline: np.ndarray) -> np.ndarray:
    """How far each point is from the middle, across the line and along it. The edge is at 1."""
    sides = np.array(sorted((outline[1] - outline[0], outline[3] - outline[0]), key=np.linalg.norm))
    return np.abs(2 * sides @ (points - outline.mean(axis=0)).T) / (sides**2).sum(axis=1)[:, None]
