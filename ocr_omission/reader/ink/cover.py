"""What the blocks account for: the ink under them, unless they have far too little text for it."""

from collections.abc import Sequence
from unicodedata import east_asian_width

import cv2
import numpy as np
from rapidfuzz import fuzz

from ocr_omission.model.boxes import area
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block
from ocr_omission.reader.ink.masks import Components
from ocr_omission.reader.regions import corners_of

_EXCESS, _SLACK = 1.6, 6
"""A block may stand for this many times its own characters, and this many more."""
_ROOMY = 4
"""So may each of its characters have a square this many glyphs high."""
_UNSURE = 0.8
"""Scraps that the engine itself gives less confidence are a misread, and no silent loss."""
_ALIKE = 70


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.replace("×", "x"))).casefold()


def owners(blocks: Sequence[Block], shape: tuple[int, ...], step: int) -> np.ndarray:
    """For each pixel of a page reduced by `step`, the smallest block over it, counted from 1."""
    owner = np.zeros(shape, np.int32)
    for index, block in sorted(enumerate(blocks), key=lambda pair: -area(pair[1].box)):
        cv2.fillPoly(owner, [(_outline(block) / step).astype(np.int32)], (index + 1,))
    return owner


def doubted_blocks(
    blocks: Sequence[Block], pieces: Components, step: int, size: float
) -> list[Block]:
    """Those that lie over many more glyphs than they have characters, or over far smaller ones."""
    glyphs = (pieces.height >= 0.5 * size) & (pieces.width >= 0.25 * pieces.height)
    centres = pieces.y + pieces.height // 2, pieces.x + pieces.width // 2
    owner = owners(blocks, pieces.labels.shape, step)[centres[0][glyphs], centres[1][glyphs]]
    counts = np.bincount(owner, minlength=len(blocks) + 1)[1:]
    heights = np.bincount(owner, pieces.height[glyphs], len(blocks) + 1)[1:] / counts.clip(1)
    return [
        block
        for block, count, height in zip(blocks, counts, heights * step, strict=True)
        if count > _SLACK and (_is_crowded(block, count) or _is_roomy(block, height))
    ]


def unaccounted(findings: Sequence[Finding], doubted: Sequence[Block]) -> list[Finding]:
    """Without the findings that a doubted block, once the ink under it is read, does explain."""
    explained = []
    for block in doubted:
        under = [found for found in findings if _lies_under(found, block)]
        crowded = _is_crowded(block, sum(map(_characters, under)))
        for found in under:
            roomy = len(found.text) > 3 and _is_roomy(block, _sides(found)[0])
            if not (crowded or roomy) or _is_in(found.text, block.text):
                explained.append(found)
    return [found for found in findings if found not in explained]


def _outline(block: Block) -> np.ndarray:
    corners = np.array(block.polygon) if block.polygon else corners_of(block.box)
    return corners.clip(-1e5, 1e5).astype(np.float32)


def _lies_under(finding: Finding, block: Block) -> bool:
    x0, y0, x1, y1 = finding.place
    return cv2.pointPolygonTest(_outline(block), ((x0 + x1) / 2, (y0 + y1) / 2), False) > 0


def _width(text: str) -> int:
    """A Chinese character is as wide as two letters, and often in as many pieces."""
    wide = 0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text)
    return len("".join(text.split())) + wide


def _is_crowded(block: Block, glyphs: float) -> bool:
    flagged = block.confidence is not None and block.confidence < _UNSURE
    return not flagged and glyphs > _EXCESS * _width(block.text) + _SLACK


def _is_roomy(block: Block, glyph_height: float) -> bool:
    across, along = sorted(cv2.minAreaRect(_outline(block))[1])
    room = _ROOMY * glyph_height
    return across > 1.2 * room and across * along > _width(block.text) * room**2


def _sides(finding: Finding) -> list[float]:
    x0, y0, x1, y1 = finding.place
    return sorted((x1 - x0, y1 - y0))


def _characters(finding: Finding) -> float:
    height, length = _sides(finding)
    return _width(finding.text) or length / max(1, height)


def _is_in(ours: str, theirs: str) -> bool:
    ours, theirs = letters_of(ours), letters_of(theirs)
    likeness = fuzz.partial_ratio if len(ours) <= len(theirs) else fuzz.ratio
    return likeness(ours, theirs) >= _ALIKE
