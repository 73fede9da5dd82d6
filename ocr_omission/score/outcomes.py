"""What became of each fact. The first outcome that fits decides."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ocr_omission.model.boxes import covered_share, enclosing
from ocr_omission.model.page import Block, Box
from ocr_omission.score.confidence import paired_confidence
from ocr_omission.score.constants import (
    MISREAD_EDITS_ANYWHERE,
    MISREAD_EDITS_AT_PLACE,
    PLACE_COVERED,
    Outcome,
    Rule,
)
from ocr_omission.score.fact import Fact
from ocr_omission.score.likeness import closest
from ocr_omission.score.match import find_ignoring_spaces, fold, is_word, kind_of, tokens
from ocr_omission.score.signs import bare, has_signs, signs_of
from ocr_omission.score.token_run import TokenRun, in_rows, is_at, text_of


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    nearest: str
    """The text that was read at the fact's place or, without one, that is most like it."""
    confidence: float | None


def is_measurable(fact: Fact) -> bool:
    """A label that normalises to nothing, such as a bare $, is not counted."""
    return bool(tokens(fact.value))


def judge(facts: Sequence[Fact], blocks: Sequence[Block], rule: Rule = "article") -> list[Verdict]:
    """One verdict for each of a page's measurable facts."""
    page = TokenRun(blocks)
    expected = {"".join(bare(tokens(fact.value))) for fact in facts}
    verdicts = []
    for fact in facts:
        holders = page.holders(tokens(fact.value), _signs(fact, rule))
        outcome: Outcome
        if holders:
            outcome, nearest = "found", text_of(holders[0])
        else:
            outcome, nearest = _why_not_found(fact, page, expected, rule)
            outcome = "label" if fact.contradicted else outcome
        verdicts.append(Verdict(outcome, nearest, paired_confidence(fact, holders, page)))
    return verdicts


def _signs(fact: Fact, rule: Rule) -> Counter[str]:
    return signs_of(fold(fact.value)) if rule == "signed" else Counter()


def _why_not_found(
    fact: Fact, page: TokenRun, expected: set[str], rule: Rule
) -> tuple[Outcome, str]:
    value = bare(tokens(fact.value))
    length, others = len("".join(value)), expected - {"".join(value)}
    if fact.box is None:
        page = page.near(value)
        like = closest(value, bare(page.tokens), others)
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
    read = bare(rows.tokens)
    like = closest(value, read, others if len(read) > len(value) else ())
    # One character read as another, with nothing else in its box, is as close as it can be.
    swapped = length == len("".join(read)) == 1
    close = like and like.edits <= MISREAD_EDITS_AT_PLACE * length
    if swapped or close or _is_another_number(fact.value, fact.box, rows):
        return "misread", nearest
    covered = covered_share(fact.box, (block.box for block in there)) >= PLACE_COVERED
    return "skipped" if covered else "unboxed", nearest


def _is_another_number(value: str, place: Box, read: TokenRun) -> bool:
    """989 read as 686, in a box of its own, is a misread although it shares little with it."""
    if not 0 < len(read.tokens) <= len(tokens(value)):
        return False
    left, _, right, _ = enclosing([block.box for block in read.blocks])
    slack = 2 * (place[3] - place[1])
    is_own_box = place[0] - slack <= left and right <= place[2] + slack
    return is_own_box and kind_of(value) == kind_of("".join(read.tokens)) == "number"


def _differs_in_spaces(fact: Fact, read: TokenRun, rule: Rule) -> bool:
    text = read.folded
    for start, stop in find_ignoring_spaces(fact.value, text):
        inside_a_word = is_word(text[start - 1 : start]) or is_word(text[stop : stop + 1])
        short_word = is_word(fact.value) and stop - start <= 3
        # With no place to vouch for it, the Ltd in Ltda or the Inc in Income is chance.
        by_chance = fact.box is None and inside_a_word and short_word
        if not by_chance and has_signs(_signs(fact, rule), text, start, stop):
            return True
    return False
