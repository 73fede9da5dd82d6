"""An engine's blocks as one run of tokens, so that a value may run on into the next block."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from rapidfuzz import fuzz, process

from ocr_omission.model.boxes import Box, intersection
from ocr_omission.model.dates import days_meant
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.values import TOKEN, Value, decimal_mark_of
from ocr_omission.model.words import Span
from ocr_omission.score.constants import Rule
from ocr_omission.score.match import fold, token_spans, tokens

# Loose boxes reach into the lines above and below by less than this share of a line.
_SAME_LINE = 0.4
_MOST_TOKENS_ON_A_PAGE = 5000
_PASSAGE, _OVERLAP = 200, 30
"""In tokens."""
_DIGIT, _NUMBER = re.compile(r"\d"), re.compile(r"\d+(?:[.,'’]\d+)*")


class TokenRun:
    def __init__(self, blocks: Sequence[OutputBlock]) -> None:
        self.blocks = [block for block in blocks if block.has_text]
        self.tokens: list[str] = []
        self._block_of: list[int] = []
        for index, block in enumerate(self.blocks):
            found = tokens(block.text)
            self.tokens += found
            self._block_of += [index] * len(found)

    def blocks_of(self, start: int, stop: int) -> list[OutputBlock]:
        """The blocks that hold these tokens."""
        return [self.blocks[index] for index in dict.fromkeys(self._block_of[start:stop])]

    def matches(self, value: str, rule: Rule) -> list[list[OutputBlock]]:
        """For each match of the value, the blocks that hold it."""
        wanted = TokenRun([OutputBlock(value, Box(0, 0, 0, 0))])
        runs = [(at, at + len(wanted.tokens)) for at in self._occurrences(wanted.tokens)]
        if rule == "signed":
            starts = ((run, self._spans[run[0]][0]) for run in runs)
            signed = [run for run, at in starts if keeps_signs(wanted.folded, self.folded, at)]
            runs = signed or sorted({*self._in_other_spellings(wanted)} - {*runs})
        return [self.blocks_of(*run) for run in runs]

    def near(self, value: Sequence[str]) -> "TokenRun":
        """Return all of a page, or of a long document the passages most like the value."""
        if len(self.tokens) <= _MOST_TOKENS_ON_A_PAGE:
            return self
        likest = process.extract("".join(value), self._passages, scorer=fuzz.partial_ratio, limit=5)
        starts = sorted(index * _PASSAGE for _, _, index in likest)
        held = (index for at in starts for index in self._block_of[at : at + _PASSAGE + _OVERLAP])
        return TokenRun([self.blocks[index] for index in dict.fromkeys(held)])

    def _occurrences(self, value: Sequence[str]) -> list[int]:
        """Find where the value starts. For speed, only the places of its rarest token are tried."""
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

    def _in_other_spellings(self, wanted: "TokenRun") -> Iterator[Span]:
        """Find the value with its numbers and dates in another spelling, among the same words."""
        if not (ours := wanted._values):
            return
        words = wanted._words_around(ours, 0, len(wanted.tokens))
        for first in sorted({n for key in _keys(ours[0][0]) for n in self._values_by_key[key]}):
            theirs = self._values[first : first + len(ours)]
            start, stop = theirs[0][1][0] - len(words[0]), theirs[-1][1][1] + len(words[-1])
            if start >= 0 and self._words_around(theirs, start, stop) == words:
                pairs = zip(ours, theirs, strict=True)
                if all(
                    replace(a, decimal_mark=b.decimal_mark).is_kept_by(b)
                    for (a, _), (b, _) in pairs
                ):
                    yield start, stop

    def _words_around(
        self, values: Sequence[tuple[Value, Span]], start: int, stop: int
    ) -> list[list[str]]:
        spans = [(start, start), *(span for _, span in values), (stop, stop)]
        return [self.tokens[before[1] : after[0]] for before, after in pairwise(spans)]

    @cached_property
    def _values(self) -> list[tuple[Value, Span]]:
        """Each number and date, with its tokens. Codes are left out, as they have one spelling."""
        mark, starts, ends = (
            decimal_mark_of(self.folded),
            *([s[n] for s in self._spans] for n in (0, 1)),
        )
        return [
            (
                Value.at(self.folded, *each.span(), mark),
                (bisect_right(ends, each.start()), bisect_left(starts, each.end())),
            )
            for each in TOKEN.finditer(self.folded)
            if _NUMBER.fullmatch(each[0]) or days_meant(each[0])
        ]

    @cached_property
    def _values_by_key(self) -> dict[Hashable, list[int]]:
        places = defaultdict(list)
        for at, (value, _) in enumerate(self._values):
            for key in _keys(value):
                places[key].append(at)
        return places


def _keys(value: Value) -> frozenset[Hashable]:
    """Return lookup keys, of which any two spellings of one value share at least one."""
    return days_meant(value.body) or frozenset([re.sub(r"\D", "", value.body).strip("0")])


def keeps_signs(value: str, text: str, start: int) -> bool:
    """Whether the value's digits, which the text has from `start`, keep their signs there.

    They may gain brackets, as 2023 does in a citation. Both texts are folded.
    """
    digits = _DIGIT.finditer(text, start)
    for number in _NUMBER.finditer(value):
        places = [
            digit.start() for _, digit in zip(_DIGIT.findall(number[0]), digits, strict=False)
        ]
        ours = Value.at(value, *number.span())
        if ours.sign or ours.currency:
            theirs = replace(Value.at(text, places[0], places[-1] + 1), body=ours.body)
            if not ours.is_kept_by(theirs):
                return False
        if (
            not ours.sign
            and value[0] + value[-1] == "()"
            and "(" not in text[max(0, start - 4) : start]
        ):
            return False  # as around US$3 million
    return True


def is_at(block: OutputBlock, place: Box) -> bool:
    x0, y0, x1, y1 = intersection(block.box, place)
    width = min(block.box.width, place.width)
    height = min(block.box.height, place.height)
    return x1 - x0 > _SAME_LINE * min(width, height) and y1 - y0 > _SAME_LINE * height


def in_rows(blocks: Sequence[OutputBlock]) -> list[OutputBlock]:
    """Sort blocks top to bottom and left to right, whatever order the engine gave."""
    rows: list[list[OutputBlock]] = []
    for block in sorted(blocks, key=lambda block: block.box.top + block.box.bottom):
        if rows and block.box.top + block.box.bottom < 2 * rows[-1][0].box.bottom:
            rows[-1].append(block)
        else:
            rows.append([block])
    return [block for row in rows for block in sorted(row, key=lambda block: block.box.left)]


def text_of(blocks: Sequence[OutputBlock]) -> str:
    return " ".join(block.text.strip() for block in blocks)


def mean_confidence(blocks: Sequence[OutputBlock]) -> float | None:
    scores = [block.confidence for block in blocks if block.confidence is not None]
    return fmean(scores) if scores else None
