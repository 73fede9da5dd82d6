"""How well `check` points at unread words, and at signatures and logos.

A labelled word with a letter or digit is unread when blocks with text cover under a tenth of
its box. A text finding is true when it touches an unread word, unless it is far larger than the
words it touches. One that touches only partly covered or blank-labelled words counts neither
way. The rest are false.
"""

from __future__ import annotations

import random
import unicodedata
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Literal, Protocol

from ocr_omission.model.boxes import Box, area, covered_share, overlap
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import OutputBlock

UNREAD_BELOW = 0.1
PARTLY_COVERED_UP_TO = 0.7
TOUCHING = 0.3
"""Two boxes touch when they share this much of the smaller one."""
OVERSIZE = 6

Verdict = Literal["true", "false", "neither"]
_State = Literal["unread", "partly", "blank", "other"]


class Labelled(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def box(self) -> Box: ...


@dataclass(frozen=True)
class TextCounts:
    """Recall is `found / unread`, and precision `true / (true + false)`. Counts add up with +."""

    unread: int = 0
    found: int = 0
    true: int = 0
    false: int = 0
    text_matches: int = 0
    """True findings whose text is that of their words, but for case, spaces and punctuation."""

    def __add__(self, other: TextCounts) -> TextCounts:
        return TextCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class MarkCounts:
    """Recall is `zones_hit / zones`, and precision `marks_on_zone / marks`."""

    zones: int = 0
    zones_hit: int = 0
    marks: int = 0
    marks_on_zone: int = 0

    def __add__(self, other: MarkCounts) -> MarkCounts:
        return MarkCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class TextScore:
    """The counts of one page, with the verdicts behind them."""

    counts: TextCounts
    verdicts: tuple[tuple[Finding, Verdict], ...]
    missed: tuple[Labelled, ...]


def with_boxes_deleted(blocks: Sequence[OutputBlock], share: float, seed: str) -> list[OutputBlock]:
    """Real output with a share of its blocks taken out at random, for losses by the thousand."""
    chance = random.Random(seed)
    return [block for block in blocks if chance.random() >= share]


def score_text(
    findings: Sequence[Finding], words: Sequence[Labelled], blocks: Sequence[OutputBlock]
) -> TextScore:
    """Judge the text findings on one page against its labelled words."""
    covers = [block.box for block in blocks if block.has_text]
    states = [_state(word, covers) for word in words]
    unread = {index for index, state in enumerate(states) if state == "unread"}
    found: set[int] = set()
    verdicts = []
    text_matches = 0
    for finding in findings:
        if finding.kind != "text":
            continue
        touched = [
            i for i, word in enumerate(words) if overlap(finding.place, word.box) >= TOUCHING
        ]
        verdict = _verdict(finding, [(words[i], states[i]) for i in touched])
        verdicts.append((finding, verdict))
        if verdict == "true":
            found.update(unread.intersection(touched))
            text_matches += _says(finding, [words[i] for i in touched if i in unread])
    true, false = (sum(v == wanted for _, v in verdicts) for wanted in ("true", "false"))
    return TextScore(
        TextCounts(len(unread), len(found), true, false, text_matches),
        tuple(verdicts),
        tuple(words[i] for i in sorted(unread - found)),
    )


def score_marks(findings: Sequence[Finding], zones: Sequence[Box]) -> MarkCounts:
    """Judge the marks on one page against its signature and logo zones."""
    marks = [finding.place for finding in findings if finding.kind == "mark"]
    hits = [
        (m, z)
        for m, mark in enumerate(marks)
        for z, zone in enumerate(zones)
        if overlap(mark, zone) >= TOUCHING and area(mark) <= OVERSIZE * area(zone)
    ]
    return MarkCounts(len(zones), len({z for _, z in hits}), len(marks), len({m for m, _ in hits}))


def _state(word: Labelled, covers: Sequence[Box]) -> _State:
    if not word.text.strip():
        return "blank"
    share = covered_share(word.box, covers)
    if share < UNREAD_BELOW:
        return "unread" if _letters(word.text) else "other"
    return "partly" if share <= PARTLY_COVERED_UP_TO else "other"


def _verdict(finding: Finding, touched: Sequence[tuple[Labelled, _State]]) -> Verdict:
    states = {state for _, state in touched}
    if "unread" in states:
        lost = sum(area(word.box) for word, state in touched if state in ("unread", "partly"))
        return "true" if area(finding.place) <= OVERSIZE * lost else "false"
    return "neither" if states and "other" not in states else "false"


def _says(finding: Finding, words: Sequence[Labelled]) -> bool:
    in_order = sorted(words, key=lambda word: word.box.left)
    return _letters(finding.text) == _letters("".join(word.text for word in in_order))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
