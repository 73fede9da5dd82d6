"""Read a page by the boxes of its output, which spares the search for its lines.

A box says where to look, and the ink under it says how far: an engine's box may stop short of a
sign, or hold a whole paragraph. What lies outside every box is left to `ink`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from unicodedata import east_asian_width

import cv2
import numpy as np

from ocr_omission.model.boxes import Box, around, enclosing, grown, share_inside
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.reader.ink import Ink, survey_ink
from ocr_omission.reader.pixels import direction_of_text, outlines_within
from ocr_omission.reader.regions import (
    Look,
    corners_of,
    facing,
    height_of,
    length_of,
    read_either_way,
    read_region,
    widened,
)

# Lengths are in heights of the glyphs at hand.
_NEXT_ROW = 1.1
_ROOMY = 4.5
_COLUMN_GAP = 1.5
_REACH = 0.8
"""Ink this near the end of a line is part of it."""
_MARGIN = 0.2
_EXCESS, _SLACK = 1.6, 6
"""A box may stand for this many times its own characters, and this many more."""
_UNSURE = 0.8
"""Scraps that the engine itself gives less confidence are a misread, and no silent loss."""
_SCRAP = 30
"""Characters. A coarse box with more is a paragraph, however unsure the engine was."""
_PITCH, _NARROWEST = 0.29, 0.5
"""Characters are read as well when squeezed to this share of their line's height, and sooner."""
_SURE = 0.9

_Cell = tuple[np.ndarray, float]
"""An outline, and how far it may be squeezed."""


def read_boxes(
    page: Page, blocks: Sequence[OutputBlock], *, inside: bool, coarse: Sequence[Box] = ()
) -> PageReading:
    """Unless told to read `inside` them, it trusts the boxes that hold one plausible line.

    Boxes that are known to be `coarse` are searched for lines, whatever their shape.
    """
    blocks = [block for block in blocks if block.has_text]
    grey, ink = page.grey(), survey_ink(page, [*blocks, *(OutputBlock("?", box) for box in coarse)])
    direction = _lie_of(blocks)
    places = [_Place.of(_outline(block), direction, ink, block) for block in blocks]
    searched = [
        place.is_coarse and (inside or not place.is_flagged or len(place.block.text) > _SCRAP)
        for place in places
    ]
    coarse = [*coarse, *(block.box for block in compress(blocks, searched))]
    places = [place for place, is_searched in zip(places, searched, strict=True) if not is_searched]
    for corners in outlines_within(grey, coarse, ink.size):
        places.append(_Place.of(corners, direction, ink, OutputBlock("", Box(0, 0, 0, 0))))

    free = np.ones(len(ink.pieces), bool)
    for place in places:
        free[place.pieces] = False
    for line in ink.lines:
        # A lost word is a line of its own, but a lone character may be the end of a number.
        if line.length > 1.5 * max(line.height, ink.size):
            free[_under(np.array(line.corners), ink)] = False
    trusted: list[Line] = []
    cells: list[_Cell] = []
    for row in _rows(places, direction):
        if inside or any(place.is_doubted for place in row):
            cells += _cells(row, ink, free)
        else:
            trusted.append(_on_trust(row))

    read: list[Line] = []
    turn = 0
    for corners, squeeze in sorted(cells, key=lambda cell: -length_of(cell[0])):
        line = read_region(grey, np.roll(corners, turn, axis=0), Look(squeeze=squeeze))
        # The longest line tells whether the page may be upside down.
        if not (
            read or line.legible or direction_of_text(grey, [c for c, _ in cells]) @ direction > 0
        ):
            direction, turn = -direction, 2
        is_cramped = (
            squeeze < 1 and _PITCH * len(line.text) * line.height > 1.3 * squeeze * line.length
        )
        if is_cramped or not line.legible:
            line = read_either_way(grey, np.roll(corners, turn, axis=0))
        read.append(line)
    read = [line for line in read if line.text or line.presence > 0.5]
    unread = [line for line in ink.lines if not any(_spells(other, line) for other in read)]
    size = page.width, page.height
    return PageReading(size, [*trusted, *read, *unread], marks=ink.marks, rules=ink.rules)


@dataclass(frozen=True)
class _Place:
    """A box and the ink under it. Places are measured along its `axes`: its length, and down."""

    block: OutputBlock
    corners: np.ndarray
    pieces: np.ndarray
    """Positions in `ink.pieces`."""
    ink: Ink

    @classmethod
    def of(
        cls, corners: np.ndarray, direction: np.ndarray, ink: Ink, block: OutputBlock
    ) -> "_Place":
        place = cls(block, facing(corners, direction), _under(corners, ink), ink)
        is_tall = height_of(place.corners) > 1.5 * length_of(place.corners)
        if is_tall and (len(block.text) > 2 or place.has_rows):
            sideways = replace(place, corners=np.roll(place.corners, -1, axis=0))
            return place if sideways.has_rows else sideways
        return place

    @cached_property
    def axes(self) -> np.ndarray:
        along = (self.corners[1] - self.corners[0]) / length_of(self.corners)
        return np.array([along, (-along[1], along[0])])

    @cached_property
    def glyphs(self) -> np.ndarray:
        """The boxes of its pieces, without dots, dashes and specks."""
        boxes = _turned(self.ink.pieces[self.pieces], self.axes)
        top, bottom = self.corners[[0, 3]] @ self.axes[1]
        heights = boxes[:, 3] - boxes[:, 1]
        tall = heights >= max(4, 0.35 * self.ink.size, 0.5 * _upper(heights))
        # What reaches far out of the box is joined to another line.
        within = np.minimum(boxes[:, 3], bottom) - np.maximum(boxes[:, 1], top) > 0.7 * heights
        return np.asarray(boxes[tall & within])

    @cached_property
    def is_clear(self) -> bool:
        """Where print is faint or broken, only the box tells where it is."""
        width = np.sum(self.glyphs[:, 2] - self.glyphs[:, 0])
        return bool(width > 0.25 * self.size * max(1, sum(map(str.isalnum, self.block.text))))

    @cached_property
    def size(self) -> float:
        return _upper(self.glyphs[:, 3] - self.glyphs[:, 1]) or self.ink.size

    @cached_property
    def extent(self) -> Box:
        """As long as the box, and as high as its glyphs if they are clear enough to tell."""
        (left, top), _, (right, bottom), _ = self.corners @ self.axes.T
        if self.is_clear:
            top, bottom = self.glyphs[:, 1].min(), self.glyphs[:, 3].max()
        return Box(left, top, right, bottom)

    @cached_property
    def has_rows(self) -> bool:
        middles = np.sort(self.glyphs[:, 1] + self.glyphs[:, 3]) / 2
        return len(middles) > 1 and bool(middles[-1] - middles[0] > _NEXT_ROW * self.size)

    @property
    def is_coarse(self) -> bool:
        """Whether it holds more than one line, or has room to, and so could hide a loss."""
        is_roomy = len(self.glyphs) > 2 and height_of(self.corners) > _ROOMY * self.size
        return is_roomy or self.has_rows

    @property
    def is_flagged(self) -> bool:
        confidence = self.block.confidence
        return confidence is not None and confidence < _UNSURE

    @property
    def is_doubted(self) -> bool:
        """Whether it has far too few letters for its glyphs, or none."""
        text = self.block.text
        if self.is_flagged:
            return False
        if not any(map(str.isalnum, text)):
            return not text or (len(text) > 1 and len(self.glyphs) > 0)
        return len(self.glyphs) > _EXCESS * _width("".join(text.split())) + _SLACK


def _on_trust(row: Sequence[_Place]) -> Line:
    """Make one line of the boxes of a row, as the output has them."""
    axes = max(row, key=lambda place: length_of(place.corners)).axes
    boxes = [around(place.corners @ axes.T) for place in row]
    whole, texts, centres = enclosing(boxes), [], []
    for place, box in zip(row, boxes, strict=True):
        texts.append(text := " ".join(place.block.text.split()))
        # The last is the space after it.
        places = box.left + box.width * (np.arange(len(text) + 1) + 0.5) / len(text)
        centres += ((places - whole.left) / whole.width).tolist()
    text, corners = " ".join(texts), corners_of(whole) @ axes
    return Line(text, corners.round(1).tolist(), centres[:-1], [1.0] * len(text), "output")


def _outline(block: OutputBlock) -> np.ndarray:
    corners = np.array(block.polygon) if block.polygon else corners_of(block.box)
    centre, sides, angle = cv2.minAreaRect(corners.clip(-1e5, 1e5).astype(np.float32))
    return cv2.boxPoints((centre, tuple(max(1.0, side) for side in sides), angle)).astype(float)


def _lie_of(blocks: Sequence[OutputBlock]) -> np.ndarray:
    """To the right, or downwards on a page that was fed in turned."""
    boxes = np.array([b.box for b in blocks if len(b.text) > 2]).reshape(-1, 4)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    is_turned = np.sum(heights > 2 * widths) > np.sum(widths > 2 * heights)
    return np.array([0.0, 1.0] if is_turned else [1.0, 0.0])


def _under(corners: np.ndarray, ink: Ink) -> np.ndarray:
    """The pieces whose middle is within an outline."""
    first, last = np.searchsorted(ink.middles[:, 1], (corners[:, 1].min(), corners[:, 1].max()))
    sides = corners[[1, 3]] - corners[0]
    shares = (ink.middles[first:last] - corners[0]) @ sides.T / (sides**2).sum(axis=1)
    return first + np.flatnonzero(np.abs(shares - 0.5).max(axis=1, initial=0) <= 0.5)


def _turned(boxes: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Their middles move with the axes. Their sides stay, or change places."""
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2 @ axes.T
    halves = (boxes[:, 2:] - boxes[:, :2])[:, :: 1 if abs(axes[0, 0]) > 0.7 else -1] / 2
    return np.hstack([middles - halves, middles + halves])


def _upper(values: np.ndarray) -> float:
    return float(np.sort(values)[3 * len(values) // 4]) if len(values) else 0.0


def _rows(places: Sequence[_Place], direction: np.ndarray) -> list[list[_Place]]:
    """Words that follow each other. The recogniser does better with more of a line."""
    rows: list[list[_Place]] = []
    ends = np.full((len(places), 4), np.nan)
    for place in sorted(places, key=lambda place: place.corners[0] @ direction):
        if place.axes[0] @ direction < 0.99:
            rows.append([place])
            continue
        corners = corners_of(place.extent) @ place.axes
        (start, top), (end, end_top), (_, end_bottom), (_, bottom) = np.column_stack(
            [corners @ direction, corners @ (-direction[1], direction[0])]
        )
        reached, tops, bottoms, sizes = ends[: len(rows)].T
        lower, higher = np.sort([bottoms - tops, np.full(len(rows), bottom - top)], axis=0)
        shared = np.minimum(bottoms, bottom) - np.maximum(tops, top)
        follows = (shared > 0.6 * lower) & (start - reached < 2 * higher)
        follows &= np.abs(tops + bottoms - top - bottom) < 1.2 * np.maximum(sizes, place.size)
        follows &= (higher < 2.2 * lower) | (higher < 2 * place.ink.size)
        number = int(np.where(follows, shared, 0).argmax()) if follows.any() else len(rows)
        if number == len(rows):
            rows.append([])
        rows[number].append(place)
        if len(place.glyphs) or len(rows[number]) == 1:
            ends[number, 1:] = end_top, end_bottom, place.size
        ends[number, 0] = np.fmax(end, ends[number, 0])
    return rows


def _cells(row: Sequence[_Place], ink: Ink, free: np.ndarray) -> Iterator[_Cell]:
    """A row's ink, with any that its boxes cut off, parted at wide gaps."""
    longest = max(row, key=lambda place: length_of(place.corners))
    axes, own = longest.axes, np.unique(np.concatenate([place.pieces for place in row]))
    size = _upper(np.concatenate([p.glyphs[:, 3] - p.glyphs[:, 1] for p in row])) or ink.size
    corners = np.array([corners_of(place.extent) @ place.axes for place in row])
    if len(row) > 2 and np.ptp(corners @ axes[0]) > 12 * size:
        # The boxes of words stand upright, however the line runs.
        lengths = np.ptp(corners @ axes[0], axis=1)
        along, down = (corners.mean(axis=1) @ axes.T).T
        slope = np.polyfit(along, down, 1, w=lengths)[0].clip(-0.1, 0.1) if np.ptp(along) > 1 else 0
        axes = np.array([(1, slope), (-slope, 1)]) @ axes / np.hypot(1, slope)
    extents = [Box(*each.min(axis=0), *each.max(axis=0)) for each in corners @ axes.T]
    left, _, right, _ = enclosing(extents)
    clear = [extent for extent, place in zip(extents, row, strict=True) if place.is_clear]
    _, tops, _, bottoms = np.sort(clear or extents, axis=0).T
    top, bottom = tops[len(tops) // 6], bottoms[-1 - len(tops) // 6]
    whole = Box(left, top, right, bottom)

    near = _under(corners_of(grown(whole, 2.5 * size, 0)) @ axes, ink)
    loose = _turned(ink.pieces[near[free[near]]], axes)
    widths, heights = (loose[:, 2:] - loose[:, :2]).T / size
    # A point stands close to its number, and a typewriter leaves a space after a minus.
    kinds = heights > 1.8, np.maximum(widths, heights) < 0.25, heights < 0.3
    reach = size * np.select(kinds, (-np.inf, _REACH / 2, _COLUMN_GAP), _REACH)
    unclear = [extent for extent in extents if extent not in clear]
    boxes = np.vstack([_turned(ink.pieces[own], axes), *unclear])
    boxes = boxes[boxes[:, 0].argsort()].clip(min=(left - size, *[-np.inf] * 3))
    reached = np.maximum.accumulate(boxes[:, 2]).clip(max=right + size)
    cuts = np.flatnonzero(boxes[1:, 0] - reached[:-1] > _COLUMN_GAP * max(size, ink.size)) + 1
    spans = np.column_stack([boxes[np.r_[0, cuts], 0], reached[np.r_[cuts - 1, -1]]])
    # An engine that pads its boxes has done so here too.
    margin = _MARGIN if clear or not longest.block.polygon else 0
    height = max(bottom - top, 0.8 * size)
    letters = sum(max(_width(place.block.text), len(place.glyphs)) + 1 for place in row) - 1
    squeeze = _PITCH * letters * height * (1 + 2 * margin) / max(1, np.diff(spans).sum())
    is_told = not any(place.is_doubted for place in row)
    for start, end in spans:
        for _ in range(2):
            beside = loose[(loose[:, 2] > start - reach) & (loose[:, 0] < end + reach)]
            start = max(left - 2.5 * size, beside[:, 0].min(initial=start))
            end = min(right + 2.5 * size, beside[:, 2].max(initial=end))
        middle = (top + bottom) / 2
        tight = corners_of(
            Box(start, middle - height / 2, max(end, start + 1), middle + height / 2)
        )
        narrowest = _NARROWEST if is_told and end - start > 1.5 * height else 1
        yield widened(tight @ axes, _MARGIN, margin), float(np.clip(squeeze, narrowest, 1))


def _width(text: str) -> int:
    """A Chinese character is as wide as two letters, and often in as many pieces."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def _spells(line: Line, unread: Line) -> bool:
    """Whether a line has surely read what the ink found there."""
    if share_inside(unread.box, line.box) < 0.5:
        return False
    there = [
        at
        for at, character in enumerate(line.text)
        if share_inside(line.box_of(at, at + 1), grown(unread.box, 0, line.height)) > 0.3
        and character.isalnum() == any(map(str.isalnum, unread.text or "x"))
    ]
    return bool(there) and line.confidence(there[0], there[-1] + 1) >= _SURE
