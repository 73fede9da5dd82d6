"""Pairs the numbers and words of a page's true text with those of the output, one to one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from ocr_omission.score.match import fold

_TERM = re.compile(
    r"(?P<opening>\( ?\$? ?|(?<![\w%)-])-\$?)?"
    r"(?P<digits>\d+(?:(?:[.,]|, (?=\d{3}\b))\d+)*)(?P<closing>(?= ?%? ?\)))?"
    r"|[^\W\d_]+"
)
_THOUSANDS = re.compile(r", ?(?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Term:
    """A number without its sign and separators, or a word."""

    text: str
    owner: int
    """Which of the texts it starts in."""
    sign_marks: int = 0
    """Two for a minus or both parentheses, and one for a single parenthesis."""

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()


def terms_of(texts: Sequence[str]) -> list[Term]:
    folded = [f"{fold(text).strip()} " for text in texts]
    owners = [index for index, text in enumerate(folded) for _ in text]
    terms = []
    for match in _TERM.finditer("".join(folded)):
        if match["digits"] is None:
            terms.append(Term(match[0], owners[match.start()]))
            continue
        opening = match["opening"] or ""
        marks = 2 if "-" in opening else bool(opening) + (match["closing"] is not None)
        terms.append(Term(_THOUSANDS.sub("", match["digits"]), owners[match.start(2)], marks))
    return terms


@dataclass(frozen=True)
class Counterpart:
    """What the output has for a printed term."""

    term: Term | None
    same: bool
    """It has the same characters, though spaces may have come or gone."""
    after: Term | None = None
    """Where it has nothing: the term with which it goes on, or else its last."""


def align(printed: Sequence[Term], written: Sequence[Term]) -> list[Counterpart]:
    """Pair equal terms in order, then equal terms that moved, then the most similar in a gap."""
    pairs: dict[int, int] = {}
    gaps = []
    start = (0, 0)
    ours, theirs = [term.text for term in printed], [term.text for term in written]
    for a, b, size in Indel.opcodes(ours, theirs).as_matching_blocks():
        gaps.append((range(start[0], a), range(start[1], b)))
        pairs |= {a + step: b + step for step in range(size)}
        start = (a + size, b + size)

    respaced = {
        a: right[0]
        for left, right in gaps
        if "".join(ours[a] for a in left) == "".join(theirs[b] for b in right)
        for a in left
    }
    spare = {b for left, right in gaps if not respaced.keys() & left for b in right}

    def pair(candidates: Sequence[tuple[int, int]]) -> None:
        for a, b in candidates:
            if a not in pairs and a not in respaced and b in spare:
                pairs[a] = b
                spare.remove(b)

    unpaired = [a for left, _ in gaps for a in left]
    pair([(a, b) for a, b in product(unpaired, sorted(spare)) if ours[a] == theirs[b]])
    for left, right in gaps:
        pair(
            sorted(product(left, right), key=lambda ab: -_likeness(printed[ab[0]], written[ab[1]]))
        )

    resumes = {a: min(right.start, len(written) - 1) for left, right in gaps for a in left}

    def counterpart(a: int) -> Counterpart:
        if a in respaced:
            return Counterpart(replace(printed[a], owner=written[respaced[a]].owner), True)
        if a in pairs:
            return Counterpart(written[pairs[a]], ours[a] == theirs[pairs[a]])
        return Counterpart(None, False, written[resumes[a]] if written else None)

    return [counterpart(a) for a in range(len(printed))]


def _likeness(printed: Term, written: Term) -> float:
    return fuzz.ratio(printed.text, written.text) + (printed.is_number == written.is_number)
