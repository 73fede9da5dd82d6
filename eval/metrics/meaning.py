"""`check` on seeded changes of words and signs in a PDF's true text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.checked import checked, parts_of
from eval.metrics.helpers.seeded_edits import lines_of
from eval.metrics.helpers.tagged_numbers import is_on
from eval.metrics.verify import CODE

if TYPE_CHECKING:
    from eval.corpora import Word


_Fault = Callable[[Sequence[str], Sequence[str], Random], list[str] | None]
"""Takes some words of a line and the page's others. Gives what stands in their place, if it can."""

_QUANTITIES = {
    **{
        "million": "billion",
        "billion": "million",
        "millions": "thousands",
        "thousands": "millions",
    },
    **{"two": "ten", "three": "thirteen", "six": "sixty", "nine": "ninety", "months": "weeks"},
}
_WINDOW = 5


class MeaningRow(Row):
    faults: str = column(zh="植入的各类错误", en="The kinds of fault that were seeded")
    faults_found: str = column(zh="被发现的各类错误", en="The kinds of fault that were found")
    true_words: int = column(zh="真实文本的词数", en="Words of the true text")
    false_findings: int = column(
        zh="检查正确无误的原文时报出的问题数", en="Findings on the true text"
    )


def _in_one_word(pattern: str, new: Callable[[re.Match[str]], str]) -> _Fault:
    def fault(words: Sequence[str], *_: object) -> list[str] | None:
        changed = re.sub(pattern, new, words[0], count=1)
        return None if changed == words[0] else [changed]

    return fault


def _another_word(words: Sequence[str], others: Sequence[str], random: Random) -> list[str] | None:
    choices = sorted({word for word in others if word.isalpha() and word.islower()} - {words[0]})
    return (
        [random.choice(choices)] if words[0].isalpha() and words[0].islower() and choices else None
    )


def _swapped(words: Sequence[str], *_: object) -> list[str] | None:
    is_prose = len({word.lower() for word in words if word.isalpha()}) == _WINDOW
    return [words[-1], *words[1:-1], words[0]] if is_prose else None


def _run_together(words: Sequence[str], *_: object) -> list[str] | None:
    is_prose = sum(word.isalpha() and len(word) > 1 for word in words) == _WINDOW
    return ["".join(words), *[""] * (_WINDOW - 1)] if is_prose else None


FAULTS: dict[str, _Fault] = {
    "quantity": _in_one_word(rf"\b({'|'.join(_QUANTITIES)})\b", lambda word: _QUANTITIES[word[0]]),
    "currency": _in_one_word(r"\$", lambda _: "€"),
    "percent": _in_one_word("%", lambda _: ""),
    "negation": _in_one_word(r"^[a-z]{6,}$", lambda word: f"un{word[0]}"),
    "ending": _in_one_word(r"(?<=[a-z]{4})(or|er|ed|al)$", lambda _: "ee"),
    "word": _another_word,
    "swap": _swapped,
    "spaces": _run_together,
}


def seeded(words: Sequence[Word], random: Random) -> dict[str, dict[int, str]]:
    """Make one fault of each kind that the page allows, apart from the others, as new words."""
    texts, taken, faults = [word.text for word in words], set[int](), {}
    for kind, fault in FAULTS.items():
        for index in random.sample(range(len(words)), len(words)):
            line = [index]
            while len(line) < _WINDOW and _goes_on(words, line[-1]):
                line.append(line[-1] + 1)
            if taken.isdisjoint(line) and (
                new := fault(texts[index : line[-1] + 1], texts, random)
            ):
                faults[kind] = dict(enumerate(new, index))
                taken.update(range(index - 2, index + len(new) + 2))
                break
    return faults


def _goes_on(words: Sequence[Word], index: int) -> bool:
    if index + 1 == len(words):
        return False
    (x0, y0, x1, y1), following = words[index].box, words[index + 1].box
    return x0 < following.left < x1 + (y1 - y0)


def _try_faults(view: View) -> MeaningRow:
    words = view.labels.words
    faults = seeded(words, Random(view.labels.id))
    edits = {index: text for fault in faults.values() for index, text in fault.items()}
    true, faulty = (checked(view, "\n".join(lines_of(words, each))).errors for each in ({}, edits))
    known = {each.id for each in parts_of(true)}
    new = [finding.place for finding in parts_of(faulty) if finding.id not in known]
    found = (
        kind
        for kind, fault in faults.items()
        if any(is_on(place, words[index].box) for place in new for index in fault)
    )
    return MeaningRow(
        faults=" ".join(faults),
        faults_found=" ".join(found),
        true_words=len(words),
        false_findings=len(true),
    )


MEANING = Probe(MeaningRow, _try_faults, code=CODE, held_out_only=True)


class Meaning(Metric):
    current_version = 2
    probes = (MEANING,)
    needs = frozenset({"words"})

    pages: NonNegativeInt
    recall: Rate
    by_kind: dict[str, Rate]
    false: Rate
    """Findings on the true text, of its words."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(MEANING)

        def recall(*kinds: str) -> Rate:
            return pages.pooled(
                lambda page: len({*kinds} & {*page.faults_found.split()}),
                lambda page: len({*kinds} & {*page.faults.split()}),
            )

        return cls(
            pages=len(pages),
            recall=recall(*FAULTS),
            by_kind={kind: recall(kind) for kind in FAULTS},
            false=pages.pooled(lambda page: page.false_findings, lambda page: page.true_words),
        )

    def figures(self) -> Iterator[Entry]:
        yield "meaning.pages", self.pages, "count"
        yield "meaning.faults", self.recall.total, "count"
        yield "meaning.recall", self.recall, "whole_percent"
        yield "meaning.words", self.false.total, "count"
        yield "meaning.false", self.false.count, "count"
        for kind, rate in self.by_kind.items():
            yield f"meaning.recall.{kind}", rate, "whole_percent"
