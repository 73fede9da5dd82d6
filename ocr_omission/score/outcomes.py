"""What became of each fact. The first outcome that fits decides."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import hypot

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from ocr_omission.model.boxes import Box, covered_share, enclosing, intersection
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.constants import (
    MISREAD_EDITS_ANYWHERE,
    MISREAD_EDITS_AT_PLACE,
    PLACE_COVERED,
    Outcome,
    Rule,
)
from ocr_omission.score.match import find_ignoring_spaces, fold, is_word, kind_of, tokens
from ocr_omission.score.table import Fact
from ocr_omission.score.token_run import (
    TokenRun,
    in_rows,
    is_at,
    keeps_signs,
    mean_confidence,
    text_of,
)

_LOOKALIKES = str.maketrans("oilszb", "011528")
# A shorter value turns up inside other words by chance.
_DISTINCTIVE_LENGTH = 5


@dataclass(frozen=True)
class FactOutcome:
    outcome: Outcome
    nearest: str
    """The text that was read at the fact's place or, without one, that is most like it."""
    confidence: float | None


def is_measurable(fact: Fact) -> bool:
    """Say whether a fact has any token. One without, such as a bare $, is not counted."""
    return bool(tokens(fact.value))


def judge(
    facts: Sequence[Fact], blocks: Sequence[OutputBlock], rule: Rule = "article"
) -> list[FactOutcome]:
    """Return the outcome of each of a page's measurable facts."""
    page = TokenRun(blocks)
    expected = {"".join(_without_signs(tokens(fact.value))) for fact in facts}
    outcomes = []
    for fact in facts:
        matches = page.matches(fact.value, rule)
        outcome: Outcome
        if matches:
            outcome, nearest = "found", text_of(matches[0])
        else:
            outcome, nearest = _why_not_found(fact, page, expected, rule)
            outcome = "label" if fact.contradicted else outcome
        outcomes.append(FactOutcome(outcome, nearest, _confidence(fact, matches, page)))
    return outcomes


def _without_signs(tokens: Sequence[str]) -> list[str]:
    """Remove minus and percent signs, so that a number that differs only in them is a misread."""
    return [token.removeprefix("-").removesuffix("%") for token in tokens]


def _why_not_found(
    fact: Fact, page: TokenRun, expected: set[str], rule: Rule
) -> tuple[Outcome, str]:
    value = _without_signs(tokens(fact.value))
    length, others = len("".join(value)), expected - {"".join(value)}
    if fact.box is None:
        page = page.near(value)
        like = _closest(value, _without_signs(page.tokens), others)
        nearest = text_of(page.blocks_of(like.start, like.stop)) if like else ""
        if _differs_in_spaces(fact, page, rule):
            return "spacing", nearest
        close = like and like.edits <= MISREAD_EDITS_ANYWHERE * length
        return "misread" if close else "missing", nearest

    there = [block for block in page.blocks if is_at(block, fact.box)]
    rows = TokenRun(in_rows(there))
    nearest = text_of(rows.blocks)
    if _differs_in_spaces(fact, TokenRun(there), rule) or _differs_in_spaces(fact, rows, rule):
        return "spacing", nearest
    read = _without_signs(rows.tokens)
    like = _closest(value, read, others if len(read) > len(value) else ())
    # One character read as another, with nothing else in its box, is as close as it can be.
    swapped = length == len("".join(read)) == 1
    close = like and like.edits <= MISREAD_EDITS_AT_PLACE * length
    if swapped or close or _is_another_number(fact.value, fact.box, rows):
        return "misread", nearest
    covered = covered_share(fact.box, (block.box for block in there)) >= PLACE_COVERED
    return "skipped" if covered else "unboxed", nearest


def _is_another_number(value: str, place: Box, read: TokenRun) -> bool:
    """Say whether the value's own box holds another number, as when 989 is read as 686."""
    if not 0 < len(read.tokens) <= len(tokens(value)):
        return False
    left, _, right, _ = enclosing([block.box for block in read.blocks])
    slack = 2 * place.height
    is_own_box = place.left - slack <= left and right <= place.right + slack
    return is_own_box and kind_of(value) == kind_of("".join(read.tokens)) == "number"


def _differs_in_spaces(fact: Fact, read: TokenRun, rule: Rule) -> bool:
    text = read.folded
    for start, stop in find_ignoring_spaces(fact.value, text):
        inside_a_word = is_word(text[start - 1 : start]) or is_word(text[stop : stop + 1])
        short_word = is_word(fact.value) and stop - start <= 3
        # With no place to vouch for it, the Ltd in Ltda or the Inc in Income is chance.
        by_chance = fact.box is None and inside_a_word and short_word
        if not by_chance and (rule == "article" or keeps_signs(fold(fact.value), text, start)):
            return True
    return False


def _confidence(fact: Fact, matches: Sequence[list[OutputBlock]], page: TokenRun) -> float | None:
    """Return the confidence of the blocks that hold the fact or, if none does, of nearby ones.

    The latter is only a proxy for how well the engine read that part of the page.
    """
    if not page.blocks:
        return None
    if place := fact.box:
        if matches:
            return mean_confidence(min(matches, key=lambda blocks: _gap(blocks[0], place)))
        there = [block for block in page.blocks if is_at(block, place)]
        return mean_confidence(there or [min(page.blocks, key=lambda block: _gap(block, place))])
    return mean_confidence(matches[0] if matches else _around(fact.context, page))


def _gap(block: OutputBlock, place: Box) -> float:
    x0, y0, x1, y1 = intersection(block.box, place)
    return hypot(max(0.0, x0 - x1), max(0.0, y0 - y1))


def _around(context: str, page: TokenRun) -> list[OutputBlock]:
    words = tokens(context)
    like = _closest(words, page.tokens) if words else None
    if like is None:
        return []

    def shared(block: OutputBlock) -> int:
        return (Counter(tokens(block.text)) & Counter(words)).total()

    best = max(page.blocks_of(like.start, like.stop), key=shared, default=None)
    return [best] if best and shared(best) else []


@dataclass(frozen=True)
class _NearMatch:
    edits: int
    start: int
    stop: int
    """The stretch's first token, and the one after its last."""


def _closest(
    value: Sequence[str], read: Sequence[str], taken: Collection[str] = ()
) -> _NearMatch | None:
    """Find the tokens most like the value, ignoring spaces and lookalikes such as O and 0.

    A stretch in `taken` is exactly some other value, and so is not a misreading of this one.
    """
    wanted, text = "".join(value), "".join(read)
    offsets = [0, *accumulate(map(len, read))]
    spans = [
        (offsets[start], offsets[stop])
        for start in range(len(read))
        for reach in [bisect_left(offsets, offsets[start] + len(wanted), hi=len(read))]
        for stop in (reach - 1, reach)
        if stop > start
    ]
    wordy = sum(map(str.isalpha, wanted)) > 1
    if len(text) > len(wanted) >= _DISTINCTIVE_LENGTH and (wordy or wanted in text):
        # Where spaces were lost too, the stretch starts or ends inside a token.
        window = fuzz.partial_ratio_alignment(wanted, text)
        spans += [(window.dest_start, window.dest_end)] if window else []
    spans = [span for span in spans if text[slice(*span)] not in taken]
    blurred = text.translate(_LOOKALIKES)
    best = process.extractOne(
        wanted.translate(_LOOKALIKES),
        [blurred[slice(*span)] for span in spans],
        scorer=Levenshtein.distance,
    )
    if best is None:
        return None
    first, last = spans[best[2]]
    return _NearMatch(int(best[1]), bisect_right(offsets, first) - 1, bisect_left(offsets, last))
