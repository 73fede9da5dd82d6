"""The likely cause when boxes do not sit on the ink: a turn, a scale or a shift that would fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ocr_omission.files.fit import snug_share
from ocr_omission.files.frames import Frame, sheet
from ocr_omission.model.page import Block, Page

_SEARCH_SIDE = 1000
_SCALES = np.geomspace(1 / 8, 8, 3000)
_SHIFTS = np.linspace(-0.2, 0.2, 161)
_CONVINCING_SHARE = 0.4
_FEWEST_BLOCKS = 3


@dataclass(frozen=True)
class Correction:
    """The boxes would fit in this frame, then moved by `shift` pixels."""

    frame: Frame
    shift: tuple[float, float] = (0, 0)

    def cause(self, page: Page, assumed: Frame) -> str:
        if turn := (self.frame.turned - assumed.turned) % 360:
            degrees = min(turn, 360 - turn)
            return f"The boxes are rotated by {degrees} degrees: the OCR read a rotated copy."
        if any(self.shift):
            x, y = (round(-distance) for distance in self.shift)
            return f"The boxes are shifted by ({x}, {y}) px: the OCR read a cropped or padded copy."
        scale = self.frame.size[0] / assumed.size[0]
        return f"The boxes are at {scale:.2f} times the page's scale: the OCR read a resized copy."


def find_correction(page: Page, blocks: Sequence[Block], assumed: Frame) -> Correction | None:
    """`blocks` are a sample, in the file's coordinates."""
    grey = page.grey()

    def share(correction: Correction) -> float:
        dx, dy = correction.shift
        placed = [
            replace(
                b, box=(b.box[0] + dx, b.box[1] + dy, b.box[2] + dx, b.box[3] + dy), polygon=None
            )
            if dx or dy
            else b
            for b in correction.frame.onto(page, blocks)
        ]
        return snug_share(grey, placed)

    candidates = [
        Correction(Frame(size, turned))
        for turned in (0, 90, 180, 270)
        for size in (sheet(page, turned), assumed.size)
    ]
    # A free search can place one or two boxes on almost any page.
    if len(blocks) >= _FEWEST_BLOCKS:
        candidates += _searched(page, blocks, assumed)
    best = max(candidates, key=share)
    needed = max(_CONVINCING_SHARE, min(1, _FEWEST_BLOCKS / len(blocks)))
    return best if best != Correction(assumed) and share(best) >= needed else None


def _searched(page: Page, blocks: Sequence[Block], assumed: Frame) -> Iterator[Correction]:
    strokes = _Strokes(page)
    boxes = np.array([block.box for block in assumed.onto(page, blocks)])
    scale = float(_SCALES[strokes.contrast(boxes * _SCALES[:, None, None]).argmax()])
    yield Correction(replace(assumed, size=(assumed.size[0] / scale, assumed.size[1] / scale)))
    shifts = np.stack(np.meshgrid(_SHIFTS * page.width, _SHIFTS * page.height), -1).reshape(-1, 2)
    dx, dy = shifts[strokes.contrast(boxes[:20] + np.tile(shifts, 2)[:, None]).argmax()]
    yield Correction(assumed, (float(dx), float(dy)))


class _Strokes:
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
