"""Find the ink on a page that no block accounts for, and say what it is."""

from collections.abc import Sequence
from dataclasses import replace

from ocr_omission.model.boxes import area, intersection
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block, Box, Page
from ocr_omission.reader.ink.cover import unaccounted
from ocr_omission.reader.ink.leftover import find_leftover, type_size
from ocr_omission.reader.ink.marks import with_marks
from ocr_omission.reader.ink.masks import rounded, within
from ocr_omission.reader.ink.seals import lift_seals
from ocr_omission.reader.ink.signs import find_signs
from ocr_omission.reader.ink.text import find_text
from ocr_omission.reader.ink.windows import windows

__all__ = ["find_unread"]


def find_unread(page: Page, blocks: Sequence[Block]) -> list[Finding]:
    """Text and marks on `page` that none of `blocks` accounts for, from the top down."""
    findings = []
    for window in windows(page.width, page.height):
        left, top = window.seen[:2]
        inside = [
            _moved_block(block, -left, -top)
            for block in blocks
            if block.has_text and area(intersection(block.box, window.seen))
        ]
        for finding in _search(Page(page.pixels[within(window.seen)]), inside):
            box = rounded(_moved(finding.place, left, top))
            if window.owns(box):
                findings.append(replace(finding, box=box, score=round(finding.score, 3)))
    return sorted(findings, key=lambda finding: (finding.place[1], finding.place[0]))


def _search(page: Page, blocks: Sequence[Block]) -> list[Finding]:
    grey = page.grey()
    size = type_size(grey)
    seals = lift_seals(page.pixels, grey, size) if page.pixels.ndim == 3 else []
    leftover = find_leftover(grey, blocks, size)
    texts = unaccounted(find_text(leftover, blocks), leftover.doubted)
    return [*seals, *with_marks(leftover, texts), *find_signs(leftover, blocks)]


def _moved(box: Box, right: float, down: float) -> Box:
    x0, y0, x1, y1 = box
    return x0 + right, y0 + down, x1 + right, y1 + down


def _moved_block(block: Block, right: float, down: float) -> Block:
    polygon = block.polygon and tuple((x + right, y + down) for x, y in block.polygon)
    return replace(block, box=_moved(block.box, right, down), polygon=polygon)
