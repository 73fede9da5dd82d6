"""The confidence that goes with a fact.

A lost fact makes no block, so it borrows from the block around it. That is only a proxy for how
well the engine read that part of the page.
"""

from collections import Counter
from collections.abc import Sequence
from math import hypot

from ocr_omission.model.boxes import intersection
from ocr_omission.model.page import Block, Box
from ocr_omission.score.fact import Fact
from ocr_omission.score.likeness import closest
from ocr_omission.score.match import tokens
from ocr_omission.score.token_run import TokenRun, is_at, mean_confidence


def paired_confidence(fact: Fact, holders: Sequence[list[Block]], page: TokenRun) -> float | None:
    """Of the blocks that hold the fact or, if none does, that its surroundings fall in."""
    if not page.blocks:
        return None
    if place := fact.box:
        if holders:
            return mean_confidence(min(holders, key=lambda blocks: _gap(blocks[0], place)))
        there = [block for block in page.blocks if is_at(block, place)]
        return mean_confidence(there or [min(page.blocks, key=lambda block: _gap(block, place))])
    return mean_confidence(holders[0] if holders else _around(fact.context, page))


def _gap(block: Block, place: Box) -> float:
    x0, y0, x1, y1 = intersection(block.box, place)
    return hypot(max(0.0, x0 - x1), max(0.0, y0 - y1))


def _around(context: str, page: TokenRun) -> list[Block]:
    words = tokens(context)
    like = closest(words, page.tokens) if words else None
    if like is None:
        return []

    def shared(block: Block) -> int:
        return (Counter(tokens(block.text)) & Counter(words)).total()

    best = max(page.blocks_of(like.start, like.stop), key=shared, default=None)
    return [best] if best and shared(best) else []
