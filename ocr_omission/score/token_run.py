"""An engine's blocks as one run of tokens, so that a value may run on into the next block."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from rapidfuzz import fuzz, process

from ocr_omission.model.boxes import intersection
from ocr_omission.model.page import Block, Box
from ocr_omission.score.match import fold, token_spans, tokens
from ocr_omission.score.signs import has_signs

# Loose boxes reach into the lines above and below by less than this share of a line.
_SAME_LINE = 0.4
_MOST_TOKENS_ON_A_PAGE = 5000
_PASSAGE, _OVERLAP = 200, 30
"""In tokens."""


class TokenRun:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = [block for block in blocks if block.has_text]
        self.tokens: list[str] = []
        self._block_of: list[int] = []
        for index, block in enumerate(self.blocks):
            found = tokens(block.text)
            self.tokens += found
            self._block_of += [index] * len(found)

    def blocks_of(self, start: int, stop: int) -> list[Block]:
        """The blocks that hold these tokens."""
        return [self.blocks[index] for index in dict.fromkeys(self._block_of[start:stop])]

    def holders(self, value: Sequence[str], signs: Counter[str] | None = None) -> list[list[Block]]:
        """For each strict match of the value's tokens and `signs`, the blocks that hold it."""
        runs = [(at, at + len(value)) for at in self._occurrences(value)]
        return [self.blocks_of(*run) for run in runs if not signs or self._has(signs, *run)]

    def near(self, value: Sequence[str]) -> "TokenRun":
        """All of a page; but of a long document, only the passages that are most like the value."""
        if len(self.tokens) <= _MOST_TOKENS_ON_A_PAGE:
            return self
        likest = process.extract("".join(value), self._passages, scorer=fuzz.partial_ratio, limit=5)
        starts = sorted(index * _PASSAGE for _, _, index in likest)
        held = (index for at in starts for index in self._block_of[at : at + _PASSAGE + _OVERLAP])
        return TokenRun([self.blocks[index] for index in dict.fromkeys(held)])

    def _occurrences(self, value: Sequence[str]) -> list[int]:
        """Only the places of its rarest token are tried, as the text may be a whole book."""
        if not value:
            return []
        rarest = min(range(len(value)), key=lambda at: len(self._places[value[at]]))
        starts = (at - rarest for at in self._places[value[rarest]] if at >= rarest)
        return [at for at in starts if self.tokens[at : at + len(value)] == list(value)]

    @cached_property
    def _passages(self) -> list[str]:
        starts = range(0, len(self.tokens) - _OVERLAP, _PASSAGE)
        return ["".join(self.tokens[at : at + _PASSAGE + _OVERLAP]) for at in starts]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, token in enumerate(self.tokens):
            places[token].append(at)
        return places

    @cached_property
    def folded(self) -> str:
        return fold(text_of(self.blocks))

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return token_spans(self.folded)

    def _has(self, signs: Counter[str], start: int, stop: int) -> bool:
        return has_signs(signs, self.folded, self._spans[start][0], self._spans[stop - 1][1])


def is_at(block: Block, place: Box) -> bool:
    x0, y0, x1, y1 = intersection(block.box, place)
    width = min(block.box[2] - block.box[0], place[2] - place[0])
    height = min(block.box[3] - block.box[1], place[3] - place[1])
    return x1 - x0 > _SAME_LINE * min(width, height) and y1 - y0 > _SAME_LINE * height


def in_rows(blocks: Sequence[Block]) -> list[Block]:
    """Top to bottom and left to right, whatever order the engine gave."""
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda block: block.box[1] + block.box[3]):
        if rows and block.box[1] + block.box[3] < 2 * rows[-1][0].box[3]:
            rows[-1].append(block)
        else:
            rows.append([block])
    return [block for row in rows for block in sorted(row, key=lambda block: block.box[0])]


def text_of(blocks: Sequence[Block]) -> str:
    return " ".join(block.text.strip() for block in blocks)


def mean_confidence(blocks: Sequence[Block]) -> float | None:
    scores = [block.confidence for block in blocks if block.confidence is not None]
    return fmean(scores) if scores else None
