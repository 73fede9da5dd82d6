"""Find a minus sign left outside its number's box: the least ink that can change a fact."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block
from ocr_omission.reader.ink.leftover import Leftover
from ocr_omission.reader.ink.masks import Rect, extent, scaled, within

_STARTS_WITH_NUMBER = re.compile(r"\s*[$€£¥￥]?\s*\.?\d")
_ENDS_WITH_AMOUNT = re.compile(r"\d[.,]\d\d\s*$")
_FURTHEST = 1.3
"""In heights of the number. That is a typewriter's space, and less than a column's."""
_SCORE = 0.8


def find_signs(leftover: Leftover, blocks: Sequence[Block]) -> Iterator[Finding]:
    parts = leftover.parts
    dashes = (parts.width >= np.maximum(3, 1.5 * parts.height)) & (parts.width < 3 * leftover.size)
    if not dashes.any():
        return
    middle, right = parts.y + parts.height / 2, parts.x + parts.width
    for block in blocks:
        leads, trails = _STARTS_WITH_NUMBER.match(block.text), _ENDS_WITH_AMOUNT.search(block.text)
        if not leads and not trails:
            continue
        place = within(scaled(block.box, 1 / leftover.step))
        if not leftover.read_ink[place].any():
            continue
        x0, y0, x1, y1 = extent(leftover.read_ink[place], place[1].start, place[0].start)
        height = y1 - y0
        level = dashes & (np.abs(middle - (y0 + y1) / 2) <= 0.25 * height)
        level &= (parts.width >= 0.2 * height) & (parts.width <= 1.1 * height)
        level &= parts.height <= max(2, 0.25 * height)
        before = np.flatnonzero(level & (right <= x0) & (right >= x0 - _FURTHEST * height))
        after = np.flatnonzero(level & (parts.x >= x1) & (parts.x <= x1 + _FURTHEST * height))
        # A dash on both sides is the ornament of a page number.
        if len(before) + len(after) != 1 or not (leads if len(before) else trails):
            continue
        dash = parts.rect([*before, *after][0])
        reach = round(max(0.7 * height, 1.5 * max(x0 - dash[2], dash[0] - x1)))
        if _stands_alone(dash, reach, leftover, leading=bool(len(before))):
            yield Finding(scaled(dash, leftover.step), "text", "-", _SCORE)


def _stands_alone(dash: Rect, reach: int, leftover: Leftover, *, leading: bool) -> bool:
    """Not a hyphen, a range, an axis's tick or the end of a leader: its far side is blank."""
    x0, y0, x1, y1 = dash
    peak = int(leftover.contrast[within(dash)].max())
    far = (x0 - reach, y0, x0 - 1, y1) if leading else (x1 + 1, y0, x1 + reach, y1)
    beyond = leftover.contrast[within(far, 0, 1)] & ~leftover.rules[within(far, 0, 1)]
    return (
        peak > 0.35 * leftover.strength
        and beyond.max(initial=0) < peak / 2
        and not leftover.rules[within(dash, 1)].any()
    )
