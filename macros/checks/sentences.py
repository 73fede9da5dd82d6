"""Reads the sentences that have figures, in a form that patterns can match.

A sentence is in lower case, with a capital for each thing that is known: F is a figure, W a
comparison made by a macro, N a name and X any other macro.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from eval.results import Figure
from macros.checks.markup import Block
from macros.checks.names import Names
from macros.checks.page import Call, Made, Page, Part
from macros.checks.text import BRANCH, CELL, END, MARKS, either, pattern

COMPARISONS = ("compare", "difference", "ratio")
# "That is higher than ..." goes on with the figure before it.
_SENTENCE_END = (
    rf"(?:[。!?{BRANCH}]|(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bal)\.(?!\w))"
    r"(?! ?(?:(?:that|this) (?:is|was)\b|这[^,。]{0,5}[比于]))"
)
THAN = r"(?<![对相占分类好无])比(?![例率值如较对重])"
LOSING = either("los(?:t|es?|s) miss(?:e[sd])? omit(?:s|ted)? drops? 遗漏率? 漏掉? 丢[失掉]?")
JOIN = either(
    "and but while whereas although though because so if when where which or"
    " 而 但 因为 如果 所以 可见 和 与 或 ;"
)


class Shown(NamedTuple):
    call: Call
    figures: Sequence[Figure]
    """One, or the two that it compares."""


class Problem(NamedTuple):
    call: Call
    cause: str
    remedy: str


@dataclass
class Sentence:
    text: str = ""
    shown: dict[int, Shown] = field(default_factory=dict)
    """By offset, as the names are."""
    names: dict[int, str] = field(default_factory=dict)
    headings: Sequence[str] = ()
    """The names that head its row and its column, or label its card."""

    def split(self, separator: str) -> Iterator["Sentence"]:
        cuts = [(0, 0), *(cut.span() for cut in pattern(separator).finditer(self.text))]
        for (_, start), (end, _) in zip(cuts, [*cuts[1:], (len(self.text), 0)], strict=True):
            yield Sentence(
                self.text[start:end],
                {at - start: one for at, one in self.shown.items() if start <= at < end},
                {at - start: one for at, one in self.names.items() if start <= at < end},
                self.headings,
            )

    def __str__(self) -> str:
        things = self.names | {at: one.call.subject for at, one in self.shown.items()}
        return "".join(things.get(at, letter) for at, letter in enumerate(self.text)).strip()


def read_sentences(page: Page, made: Made, names: Names) -> Iterator[Sentence]:
    for keys, part in (*page.fields.items(), ((), page.body)):
        label = page.fields.get((*keys[:-1], "label")) if keys[-1:] == ("figure",) else None
        marks = {mark for mark, call in part.calls.items() if _is_in_sentence(call, made)}
        for block in part.blocks:
            if marks.isdisjoint(MARKS.findall(block.text)):
                continue
            cells = list(_read(block, part, made, names).split(CELL))
            if label:
                cells[0].headings = [*_read(label.blocks[0], label, made, names).names.values()]
            if block.head:
                row = [name for cell in cells if not cell.shown for name in cell.names.values()]
                columns = _read(block.head, part, made, names).split(CELL)
                for cell, column in zip(cells, columns, strict=False):
                    cell.headings = [*row, *column.names.values()]
            for cell in cells:
                yield from (one for one in cell.split(_SENTENCE_END) if one.shown)


def _is_in_sentence(call: Call, made: Made) -> bool:
    return call in made and call.macro in ("figure", "interval", *COMPARISONS)


def _read(block: Block, part: Part, made: Made, names: Names) -> Sentence:
    text = " ".join(block.text.replace("’", "'").split())
    text = re.sub(r"(?<=[A-Za-z]) \d+(?:\.\d+)+", "", text)  # A version belongs to its name.
    text = re.sub(" ?([<>]) ?", lambda sign: " is below " if sign[1] == "<" else " is above ", text)
    for mark in MARKS.findall(text):
        call = part.calls.get(mark)
        if not (call and _is_in_sentence(call, made)):
            continue
        if call.macro == "figure" and isinstance(name := made[call][0].value, str):
            text = text.replace(mark, name)
        elif call.words:  # compare() prints only one of its wordings.
            text = re.sub(f"(?<={mark})[^{END}]*", "", text)
    text = text.replace(END, "")
    sentence, end = Sentence(), 0
    for found in sorted((*names.find(text), *MARKS.finditer(text)), key=re.Match.start):
        sentence.text += text[end : found.start()].lower()
        end, call = found.end(), part.calls.get(found[0])
        if found.re is not MARKS:
            sentence.names[len(sentence.text)] = found[0].lower()
            sentence.text += "N"
        elif call and _is_in_sentence(call, made):
            sentence.shown[len(sentence.text)] = Shown(call, made[call][:2])
            sentence.text += "W" if call.macro in COMPARISONS else "F"
        elif not call or call.macro in ("measured", "holds"):
            sentence.text += BRANCH
        elif call.macro != "claim":
            sentence.text += "X"
    sentence.text += text[end:].lower()
    return sentence
