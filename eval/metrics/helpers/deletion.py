"""Measure `--thorough` by deleting from a transcription that our recogniser had no part in.

Each trial deletes one thing from a page's labels and hands over the rest as plain text, in the
labels' order and without boxes. The deletion is found when findings that the untouched page did
not have lie on more than half of the deleted words. A finding on an untouched page is false, even
where the labels overlook something that the page does show. As in the scoring of `check`, one on a
word that the labels box but leave blank counts neither way; these are counted apart.
"""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from ocr_omission.model.boxes import Box, overlap
from ocr_omission.model.finding import Finding

if TYPE_CHECKING:
    from eval.corpora import Word

KINDS = ("word", "number", "row", "paragraph")
TRIALS = 2
"""Of each kind on each page."""

_PARAGRAPH_LINES = 3
_ON_THE_WORD = 0.3
_HAN = "\u3400-\u9fff"
# Most Chinese words have two characters.
_TOKEN = re.compile(rf"[{_HAN}]{{1,2}}|[^\s{_HAN}]+")


@dataclass(frozen=True)
class DeletionCounts:
    """Deletions are counted by kind. Counts add up, starting from `DeletionCounts()`."""

    pages: int = 0
    false: int = 0
    on_blank_labels: int = 0
    deleted: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: DeletionCounts) -> DeletionCounts:
        return DeletionCounts(
            self.pages + other.pages,
            self.false + other.false,
            self.on_blank_labels + other.on_blank_labels,
            self.deleted + other.deleted,
            self.found + other.found,
        )


@dataclass(frozen=True)
class Token:
    """A word or number in label number `label`. The label's box is all that places it."""

    label: int
    start: int
    text: str
    box: Box


def score_deletions(
    words: Sequence[Word], find: Callable[[str], Sequence[Finding]], seed: str
) -> DeletionCounts:
    """Try one page. `find` gives the findings for a text; `seed` is the page's id."""
    untouched = find(transcribe(words))
    on_blank = sum(_only_on_blank_labels(finding, words) for finding in untouched)
    counts = DeletionCounts(1, len(untouched) - on_blank, on_blank)
    for kind, tokens in choose_deletions(words, seed):
        known = {finding.box for finding in untouched}
        new = [finding for finding in find(transcribe(words, tokens)) if finding.box not in known]
        hit = sum(any(overlap(f.place, token.box) >= _ON_THE_WORD for f in new) for token in tokens)
        counts.deleted[kind] += 1
        counts.found[kind] += hit > len(tokens) / 2
    return counts


def transcribe(words: Sequence[Word], without: Sequence[Token] = ()) -> str:
    texts = [word.text for word in words]
    for token in sorted(without, key=lambda token: -token.start):
        text = texts[token.label]
        texts[token.label] = text[: token.start] + text[token.start + len(token.text) :]
    return "\n".join(texts)


def choose_deletions(words: Sequence[Word], seed: str) -> Iterator[tuple[str, list[Token]]]:
    tokens = [
        Token(label, match.start(), match[0], word.box)
        for label, word in enumerate(words)
        for match in _TOKEN.finditer(word.text)
        if any(map(str.isalnum, match[0]))
    ]
    lines = _lines(tokens)
    candidates = {
        "word": [[token] for token in tokens if not _has_digit(token)],
        "number": [[token] for token in tokens if _has_digit(token)],
        "row": [line for line in lines if _has_cells(line)],
        "paragraph": [
            [token for line in lines[first : first + _PARAGRAPH_LINES] for token in line]
            for first in range(len(lines) - _PARAGRAPH_LINES + 1)
        ],
    }
    generator = random.Random(seed)
    for kind in KINDS:
        for chosen in generator.sample(candidates[kind], min(TRIALS, len(candidates[kind]))):
            yield kind, chosen


def _only_on_blank_labels(finding: Finding, words: Sequence[Word]) -> bool:
    touched = [word.text for word in words if overlap(finding.place, word.box) >= _ON_THE_WORD]
    return bool(touched) and not "".join(touched).strip()


def _has_digit(token: Token) -> bool:
    return any(map(str.isdigit, token.text))


def _lines(tokens: Sequence[Token]) -> list[list[Token]]:
    """Tokens side by side across the page, from the top down."""
    lines: list[list[Token]] = []
    bottom = float("-inf")
    for token in sorted(tokens, key=lambda token: token.box.top + token.box.bottom):
        if token.box.middle > bottom:
            lines.append([])
            bottom = token.box.bottom
        lines[-1].append(token)
    return lines


def _has_cells(line: Sequence[Token]) -> bool:
    """Say whether a line is a table row, which has a gap wider than the line is high."""
    boxes = sorted({token.box for token in line})
    return any(right.left - left.right > left.height for left, right in pairwise(boxes))
