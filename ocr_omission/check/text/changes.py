"""The numbers, dates and codes to which the output gives another value than the page."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from ocr_omission.check.text.comparison import Comparison
from ocr_omission.check.text.differences import Change
from ocr_omission.check.text.letters import FREE, Letters, Span
from ocr_omission.check.text.notation import decimal_mark_of
from ocr_omission.check.text.values import TOKEN, Value, is_value
from ocr_omission.model.dates import DATE, days_meant
from ocr_omission.model.finding import Finding

_DIGIT = re.compile(r"\d")
_DATE = re.compile(DATE, re.IGNORECASE)


def pair_rewritten_dates(comparison: Comparison) -> None:
    """12 March 2024 and 2024-03-12 share too few letters to be paired by them."""
    ours, theirs = comparison.ours, comparison.theirs
    our_dates, their_dates = (list(_DATE.finditer(letters.source)) for letters in (ours, theirs))
    printed = {ours[ours.within(*date.span())] for date in our_dates}
    rewritten = defaultdict(list)
    for date in their_dates:
        if theirs[span := theirs.within(*date.span())] not in printed:
            for day in days_meant(date[0]):
                rewritten[day].append(span)
    for date in our_dates if rewritten else ():
        for day in sorted(days_meant(date[0])):
            if rewritten[day]:
                ours.pair_if_free(ours.within(*date.span()), theirs, rewritten[day].pop(0))


def as_value(comparison: Comparison, span: Span, other: Span) -> float:
    """Any number in a number's place is the output's value for it."""
    ours, theirs = comparison.ours, comparison.theirs
    if not all(_is_number(text) for text in (ours.written(span), theirs.written(other))):
        return 0
    words = ours.count_words(span) + theirs.count_words(other)
    return Levenshtein.normalized_similarity(ours[span], theirs[other]) + 1 / max(1, words)


def find_changes(comparison: Comparison) -> Iterator[tuple[Span, Span, Change]]:
    """Our letters, theirs, and what is to be said of them."""
    ours, theirs = comparison.ours, comparison.theirs
    tokens, their_tokens = _tokens(ours), _tokens(theirs)
    our_mark, their_mark = decimal_mark_of(ours.source), decimal_mark_of(theirs.source)
    reached = 0
    for token in tokens:
        if token[0] < reached or not is_value(ours.written(token)):
            continue
        if not (other := _counterpart(ours, token, their_tokens)):
            continue
        # One text may have in several pieces what the other has in one.
        back = _counterpart(theirs, other, tokens) or token
        span = min(token[0], back[0]), max(token[1], back[1])
        if _is_several_cells(comparison, span):
            span = token
        elif span != token:
            if span[1] - span[0] > _longest(other):
                continue
            other = _counterpart(ours, span, their_tokens) or other
        reached = span[1]
        value = Value.at(ours.source, *ours.extent(span), our_mark)
        other = _with_stray_digits(theirs, other, value)
        given = Value.at(theirs.source, *theirs.extent(other), their_mark)
        if not value.is_kept_by(given):
            line = comparison.line_of(span[0])
            box = line.box_of(*comparison.columns(span, value.extent))
            score = comparison.confidence(span)
            finding = Finding(box, "changed", str(value), score, output=str(given))
            corners = line.corners_of(*comparison.columns(span))
            yield span, other, Change(finding, corners, value, given)


def _is_several_cells(comparison: Comparison, span: Span) -> bool:
    """5 and 7, far apart in a row, are not 57."""
    first, last = comparison.line_of(span[0]), comparison.line_of(span[1] - 1)
    apart = math.dist(first.corners[1], last.corners[0]) > first.height
    return first is not last and first.is_beside(last) and apart


def _is_number(text: str) -> bool:
    return len(_DIGIT.findall(text)) >= sum(map(str.isalpha, text)) and text[0].isalnum()


def _tokens(letters: Letters) -> list[Span]:
    spans = (letters.within(*token.span()) for token in TOKEN.finditer(letters.source))
    return [span for span in spans if span[0] < span[1]]


def _longest(span: Span) -> int:
    return 2 * (span[1] - span[0]) + 8


def _counterpart(letters: Letters, span: Span, tokens: list[Span]) -> Span | None:
    """The other text's tokens that hold the partners of `span`, if these stand together."""
    partners = [partner for partner in letters.partner[slice(*span)] if partner != FREE]
    if not partners or max(partners) - min(partners) > _longest(span):
        return None
    first, last = (bisect(tokens, (at + 1, 0)) - 1 for at in (min(partners), max(partners)))
    start = tokens[first][0] if first >= 0 and tokens[first][1] > min(partners) else min(partners)
    return start, max(tokens[last][1] if last >= 0 else 0, max(partners) + 1)


def _with_stray_digits(theirs: Letters, span: Span, value: Value) -> Span:
    """With a spare digit beside it: € read as 6, or one more zero among TeX's spaced digits."""
    start, end = span
    spaced = " " in theirs.written(span)

    def is_stray(index: int, beside: int) -> bool:
        alone = theirs.is_free(index) and {index, index + 1} <= theirs.edges
        return alone and theirs.line[index] == theirs.line[beside] and theirs.text[index].isdigit()

    lost_currency = value.currency and not Value.at(theirs.source, *theirs.extent(span)).currency
    if (spaced or lost_currency) and is_stray(start - 1, start):
        start -= 1
    return start, end + (spaced and is_stray(end, end - 1))
