"""Which of a report's numbers a parser's Markdown lost or changed. No code of `check` takes part.

A number counts if the reviewed Markdown has it and the PDF's own text confirms it. Only numbers
with a decimal point or a thousands separator count: years, days, page numbers and list numbers
recur too often to be traced, and parsers rightly drop some of them.
"""

import html
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import Literal

from rapidfuzz import fuzz
from rapidfuzz.distance import Hamming, Indel

Outcome = Literal["kept", "spaced", "missing", "changed", "sign", "merged"]
"""`spaced` has its value, with spaces inside. `merged` is run into another, or cut across cells."""

ALIKE = 70
"""Of 100: how much of its digits a changed number shares with the true one."""
NEARBY = 20
"""How many numerals away from a number's place its changed form may stand."""
_MOST_PIECES = 8
_NUMERAL = re.compile(r"\d+(?:[,.]\d+)*")
_COUNTED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+")
_BREAK = re.compile(r"\s*[,.，]?\s*")
_NOT_VALUE = re.compile(r"[\s,，]")
_LINE_BREAK = re.compile(r"<br\s*/?>|\\n|\\[,;!]")
_MARKUP = re.compile(r"<!--.*?-->|</?[a-zA-Z][^<>\n]*>|(?<=\])\([^()\s]*\)")
_STYLE = re.compile(r"[{}$*]")
_MINUS = re.compile(r"(?<![\d%])-$")
_PLAIN_FORMS = str.maketrans("０１２３４５６７８９．（）－−–—", "0123456789.()----")


@dataclass(frozen=True)
class Numeral:
    """Digits as a text has them."""

    text: str
    start: int
    is_negative: bool | None
    """None where a dash or bracket before it may be a bullet, an empty cell or an aside."""

    @staticmethod
    def within(text: str, start: int, end: int) -> "Numeral":
        before, after = text[max(0, start - 4) : start], text[end : end + 2]
        is_negative = None if before.rstrip().endswith(("-", "(")) else False
        if _MINUS.search(before) or (before.endswith("(") and ")" in after):
            is_negative = True
        return Numeral(text[start:end], start, is_negative)

    @cached_property
    def value(self) -> str:
        return _NOT_VALUE.sub("", self.text)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def counts(self) -> bool:
        return bool(_COUNTED.fullmatch(self.text))

    @property
    def is_spaced(self) -> bool:
        return not _NUMERAL.fullmatch(self.text)


@dataclass(frozen=True)
class JudgedNumber:
    """One of the report's numbers, and what became of it."""

    value: str
    page: int
    """From 0."""
    line: int
    """Of the output, from 1: where the number is, or should be."""
    outcome: Outcome


def judge(pages: Sequence[str], reviewed: str, output: str) -> list[JudgedNumber | None]:
    """Judge each number of the reviewed Markdown. It is None if the PDF's pages do not have it."""
    printed = "|".join(pages).translate(_PLAIN_FORMS)
    page_starts = [0, *accumulate(len(page) + 1 for page in pages)]
    expected = _corrected(_numerals(_plain(reviewed)), printed)
    in_pdf, in_output = Alignment(expected, printed), Alignment(expected, _plain(output))
    originals = {n: in_pdf.partner(n) for n, numeral in enumerate(expected) if numeral.counts}
    flipped = _flipped(expected, in_pdf, in_output)

    def judged(n: int, original: Numeral) -> JudgedNumber:
        outcome: Outcome
        if (written := in_output.partner(n)) is None:
            outcome = _absence(original.value, in_output.spare_near(n))
        else:
            outcome = "sign" if n in flipped else "spaced" if written.is_spaced else "kept"
        page = bisect(page_starts, original.start) - 1
        return JudgedNumber(original.value, page, in_output.line(n), outcome)

    return [judged(n, original) if original else None for n, original in originals.items()]


class Alignment:
    """Pairs the expected numerals with equal ones in a text: in order, and then those that moved.

    An expected numeral is named by its index, `n`.
    """

    def __init__(self, expected: Sequence[Numeral], text: str) -> None:
        self._found = found = _rejoined(text, expected)
        self._line_ends = [end.start() for end in re.finditer("\n", text)]
        self._pairs: dict[int, int] = {}
        self._places: dict[int, int] = {}
        steps = Indel.opcodes([one.value for one in expected], [one.value for one in found])
        for tag, start, end, found_start, _ in steps.as_list():
            for n in range(start, end):
                self._places[n] = found_start + (n - start if tag == "equal" else 0)
                if tag == "equal":
                    self._pairs[n] = self._places[n]
        self._spare = set(range(len(found))) - set(self._pairs.values())
        for _, n, other in sorted(self._possible_moves(expected)):
            if n not in self._pairs and other in self._spare:
                self._pairs[n] = other
                self._spare.remove(other)

    def _possible_moves(self, expected: Sequence[Numeral]) -> Iterator[tuple[int, int, int]]:
        """Yield the distance and the indexes of every two equal numerals that are unpaired."""
        spare = defaultdict(list)
        for other in self._spare:
            spare[self._found[other].value].append(other)
        for n in self._places.keys() - self._pairs.keys():
            for other in spare[expected[n].value]:
                # The year 2024 in a repeated heading is not a lost 2,024.
                if self._found[other].text.isdigit() == expected[n].text.isdigit():
                    yield abs(other - self._places[n]), n, other

    def partner(self, n: int) -> Numeral | None:
        return self._found[self._pairs[n]] if n in self._pairs else None

    def spare_near(self, n: int) -> list[Numeral]:
        """Return the text's unpaired numerals around the place where `n` should be."""
        around = range(self._places[n] - NEARBY, self._places[n] + NEARBY)
        return [self._found[other] for other in around if other in self._spare]

    def line(self, n: int) -> int:
        """Return the line on which the text has `n`, or else the numeral before its place."""
        other = self._pairs.get(n, self._places[n] - 1)
        return bisect(self._line_ends, self._found[other].start if other >= 0 else 0) + 1


def _plain(markdown: str) -> str:
    """Return the text, on the same lines, with a bar wherever a tag parts it."""
    text = _MARKUP.sub("|", _LINE_BREAK.sub(" ", markdown))
    return _STYLE.sub("", html.unescape(text)).translate(_PLAIN_FORMS)


def _numerals(text: str) -> list[Numeral]:
    return [Numeral.within(text, *found.span()) for found in _NUMERAL.finditer(text)]


def _rejoined(text: str, expected: Sequence[Numeral]) -> list[Numeral]:
    """Return the text's numerals, with those joined up that a narrow cell or a space has broken.

    Pieces are joined only into an expected number that the text would otherwise be short of.
    """
    pieces = _numerals(text)
    short = Counter(one.value for one in expected) - Counter(one.value for one in pieces)
    lacking = {one.value for one in expected if one.counts and one.value in short}
    numerals, first = [], 0
    while first < len(pieces):
        longest, last = pieces[first], first
        for n in range(first + 1, min(first + _MOST_PIECES, len(pieces))):
            if not _BREAK.fullmatch(text, pieces[n - 1].end, pieces[n].start):
                break
            if (
                joined := Numeral.within(text, pieces[first].start, pieces[n].end)
            ).value in lacking:
                longest, last = joined, n
        numerals.append(longest)
        first = last + 1
    return numerals


def _corrected(reviewed: Sequence[Numeral], printed: str) -> list[Numeral]:
    """Take the PDF's number wherever the review has left one wrong digit in it."""
    in_pdf = Alignment(reviewed, printed)
    numerals = list(reviewed)
    for n, numeral in enumerate(reviewed):
        if numeral.counts and not in_pdf.partner(n):
            alike = (one for one in in_pdf.spare_near(n) if one.counts)
            numerals[n] = next(
                (one for one in alike if Hamming.distance(one.text, numeral.text) == 1), numeral
            )
    return numerals


def _flipped(expected: Sequence[Numeral], in_pdf: Alignment, in_output: Alignment) -> set[int]:
    """Return the numerals whose sign in the output is plainly not that of the review and PDF."""
    flips: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for n, numeral in enumerate(expected):
        if (original := in_pdf.partner(n)) and (written := in_output.partner(n)):
            true_signs = {numeral.is_negative, original.is_negative} - {None}
            if written.is_negative is not None and true_signs == {not written.is_negative}:
                flips[numeral.value, written.is_negative].append(n)
    # An amount and its negative that have changed places are both still there.
    return {
        n
        for (value, sign), flipped in flips.items()
        for n in flipped[len(flips.get((value, not sign), ())) :]
    }


def _absence(value: str, spare: Sequence[Numeral]) -> Outcome:
    """Say what became of a number that the output lacks, from what else stands at its place."""
    values = [one.value for one in spare]
    if any(Decimal(one.value) == Decimal(value) for one in spare if one.counts):
        return "kept"
    is_cut = any(value.removeprefix(one) in values for one in values if value.startswith(one))
    is_run_on = any(value in one.value for one in spare if not one.counts)
    if value not in values and (is_cut or is_run_on):
        return "merged"
    others = (one for one in values if one != value)
    return "changed" if any(fuzz.ratio(value, one) >= ALIKE for one in others) else "missing"
