"""Whether boxes sit on the ink, judged by their shapes alone, so in any script.

A box around text is snug: ink fills it to both ends and does not run on across its edges. That
holds however badly the text was read, and seldom by chance.
"""

from collections.abc import Sequence
from math import cos, radians, sin, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.reader.networks import read_line

Pixels = NDArray[np.uint8]

_SAMPLE = 60
# A patch is scaled to this many pixels for a line's height; the other lengths are in its pixels.
_LINE = 20
_MARGIN = 8
_LONGEST_PATCH = 900
_LONGEST_WARP = 32_000
_LEAST_CONTRAST = 14
_SEARCH_SIDE = 1000
# Shares of the boxes. By chance, under a fifth are snug.
_PLAINLY_SNUG = 0.75
_SNUG = 0.5
_ENCLOSING = 0.75
_CONFIRMED = 0.4
_FEW_BLOCKS = 16
_FEW_CHARACTERS = 30


def sample(blocks: Sequence[OutputBlock], count: int = _SAMPLE) -> list[OutputBlock]:
    """Blocks spread through the output. Words say more about fit than stray marks do."""
    words = [block for block in blocks if sum(map(str.isalnum, block.text)) > 1]
    chosen = words if 2 * len(words) >= min(len(blocks), count) else list(blocks)
    return (
        chosen if len(chosen) <= count else [chosen[i * len(chosen) // count] for i in range(count)]
    )


def fits(grey: Pixels, blocks: Sequence[OutputBlock]) -> bool:
    few = sample(blocks, _FEW_BLOCKS)
    if snug_share(grey, few) >= _PLAINLY_SNUG or snug_share(grey, blocks) >= _SNUG:
        return True
    if sum(_encloses_ink(grey, block) for block in blocks) >= _ENCLOSING * len(blocks):
        return True
    if sum(len(block.text) for block in blocks) < _FEW_CHARACTERS:
        # Too little was read to tell poor OCR from misplaced boxes.
        return 2 * sum(has_ink(grey, block) for block in blocks) > len(blocks)
    # Some engines place their words carelessly, as Tesseract does in Chinese.
    confirmed = sum(_is_snug(grey, block) or _reads_alike(grey, block) for block in few)
    return confirmed >= _CONFIRMED * len(few)


def _reads_alike(grey: Pixels, block: OutputBlock) -> bool:
    if not has_ink(grey, block):
        return False
    seen = default_process(read_line(_patch(grey, block, line=32, margin=5)).text)
    return fuzz.ratio(seen, default_process(block.text)) >= 50 and bool(seen)


def snug_share(grey: Pixels, blocks: Sequence[OutputBlock]) -> float:
    return sum(_is_snug(grey, block) for block in blocks) / len(blocks)


def has_ink(grey: Pixels, block: OutputBlock) -> bool:
    return bool(_ink(grey, block)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].sum() >= _LINE)


def _encloses_ink(grey: Pixels, block: OutputBlock) -> bool:
    """However loosely: there is ink inside, and none crosses an edge."""
    ink = _ink(grey, block)
    rows, columns = ink[:, _MARGIN:-_MARGIN].sum(axis=1), ink[_MARGIN:-_MARGIN].sum(axis=0)
    edges = (rows, rows[::-1], columns, columns[::-1])
    return has_ink(grey, block) and not any(e[_MARGIN - 2 : _MARGIN + 1].any() for e in edges)


def _is_snug(grey: Pixels, block: OutputBlock) -> bool:
    ink = _ink(grey, block)
    rows = ink[:, _MARGIN:-_MARGIN].mean(axis=1)
    height = len(rows) - 2 * _MARGIN
    inset = _MARGIN + min(height // 4, _LINE // 4)
    filled = rows[inset:-inset].mean()
    if filled < 0.03:
        return False
    for edge in (rows, rows[::-1]):
        if edge[_MARGIN - 3 : _MARGIN + 3].min() > 0.25 * filled:
            return False
        if edge[_MARGIN : _MARGIN + min(height // 2, _LINE)].max() < 0.5 * filled:
            return False
    columns = ink[inset:-inset].mean(axis=0)
    return all(
        end[_MARGIN : _MARGIN + _LINE].any() and _has_space(end[: _MARGIN + 4], filled)
        for end in (columns, columns[::-1])
    )


def _patch(grey: Pixels, block: OutputBlock, line: int = _LINE, margin: int = _MARGIN) -> Pixels:
    """The block's part of the page with a margin, levelled, at `line` pixels to a line of text."""
    centre, length, height, angle = _axes(block)
    # A block with more text than one line of its shape could hold is a paragraph.
    line_height = min(height, 2 * sqrt(length * height / max(1, len(block.text.strip()))))
    step = max(line_height / line, length / _LONGEST_PATCH, height / _LONGEST_PATCH)
    columns, rows = (max(2, round(side / step)) + 2 * margin for side in (length, height))
    axes = step * np.array([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])
    corner = centre - 0.5 - axes @ ((columns - 1) / 2, (rows - 1) / 2)
    # OpenCV cannot warp from an image with a side past 32,767 px, so it gets only what it needs.
    reach = np.abs(axes) @ (columns, rows) / 2 + 2
    last = np.array(grey.shape[::-1]) - 1
    (x0, y0), (x1, y1) = np.clip([centre - reach, centre + reach], 0, last).astype(int)
    stride = 1 + max(x1 - x0, y1 - y0) // _LONGEST_WARP
    return np.asarray(
        cv2.warpAffine(
            grey[y0 : y1 + 1 : stride, x0 : x1 + 1 : stride],
            np.column_stack([axes, corner - (x0, y0)]) / stride,
            (columns, rows),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
    )


def _axes(block: OutputBlock) -> tuple[np.ndarray, float, float, float]:
    """Centre, length along the text, height across it, and its angle in radians."""
    x0, y0, x1, y1 = block.box
    corners = np.array(block.polygon or (), np.float32)
    if len(corners) < 3:
        corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], np.float32)
    centre, (length, height), degrees = cv2.minAreaRect(corners)
    quarter_turns = round(degrees / 90)
    degrees -= 90 * quarter_turns
    if quarter_turns % 2:
        length, height = height, length
    if height > 1.5 * length and len(block.text.strip()) > 2:
        length, height, degrees = height, length, degrees - 90
    return np.array(centre), max(1, length), max(1, height), radians(degrees)


def _ink(grey: Pixels, block: OutputBlock) -> NDArray[np.bool_]:
    """Dark on light or light on dark, without the rules that cross the whole patch."""
    pixels = cv2.blur(_patch(grey, block), (3, 1))
    contrast = np.abs(pixels.astype(np.int16) - int(np.median(pixels)))
    inside = contrast[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    ink = contrast > max(_LEAST_CONTRAST, 0.45 * inside.max())
    rules = (ink.mean(axis=1) > 0.85)[:, None] | (ink.mean(axis=0) > 0.9)
    return np.asarray(ink & ~rules)


def _has_space(columns: NDArray[np.float64], filled: float) -> bool:
    """Wider than the gap between two letters."""
    return bool(np.convolve(columns[2:], np.ones(4) / 4, "valid").min() <= 0.1 * filled)


class Strokes:
    """Upright strokes, summed so that thousands of placements can be tried at once."""

    def __init__(self, page: Page) -> None:
        self.scale = min(1, _SEARCH_SIDE / (page.width * page.height) ** 0.5)
        size = [max(1, round(side * self.scale)) for side in (page.width, page.height)]
        small = cv2.resize(page.grey(), size, interpolation=cv2.INTER_AREA).astype(np.int16)
        self.sums = cv2.integral((np.abs(np.diff(small, prepend=small[:, :1])) > 20).view(np.uint8))

    def contrast(self, boxes: np.ndarray) -> np.ndarray:
        """For each set of boxes, how much denser strokes are inside than just around them."""
        boxes = boxes * self.scale
        sides = np.maximum(1, boxes[..., 2:] - boxes[..., :2])
        margin = np.maximum(1, sides.min(axis=-1, keepdims=True) / 4)
        inside = self._sum(boxes)
        around = self._sum(boxes + margin * (-1, -1, 1, 1)) - inside
        ring = (sides + 2 * margin).prod(axis=-1) - sides.prod(axis=-1)
        denser = np.minimum(inside / np.maximum(40, sides.prod(axis=-1)), 0.25) - 2 * around / ring
        return np.asarray(np.maximum(0, denser).sum(axis=-1))

    def _sum(self, boxes: np.ndarray) -> np.ndarray:
        height, width = self.sums.shape
        limits = (width - 1, height - 1) * 2
        x0, y0, x1, y1 = np.moveaxis(boxes.round().clip(0, limits).astype(int), -1, 0)
        sums = self.sums
        return np.asarray(sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0])
