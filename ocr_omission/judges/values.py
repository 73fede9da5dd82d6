"""The numbers, dates and codes to which the output gives another value than the page."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dates import days_meant
from ocr_omission.model.finding import Remark
from ocr_omission.model.rows import rows_of
from ocr_omission.model.signs import PLAIN_DASHES
from ocr_omission.model.values import TOKEN, Value, decimal_mark_of, is_value
from ocr_omission.model.words import RAISE, Link, Span, Transcript, Word, letters_of

_UNSEEN = re.compile(r"[^\w().%$€£¥+-]")
_DASHES = PLAIN_DASHES | str.maketrans("－（）", "-()")


class _Side(Transcript):
    def __init__(self, words: Sequence[Word]) -> None:
        super().__init__(words)
        self.tokens = [self.words_in(token.span()) for token in TOKEN.finditer(self.text)]
        self.decimal_mark = decimal_mark_of(self.text)

    def value(self, span: Span) -> Value:
        return Value.at(self.text, *self.extent(span), self.decimal_mark)

    def written(self, span: Span) -> str:
        return self.text[slice(*self.extent(span))]

    def setting(self, span: Span) -> tuple[str, str, str]:
        """With the characters next to it, on whatever line they are."""
        start, end = self.extent(span)
        left, right = (
            _UNSEEN.sub("", part.translate(_DASHES))
            for part in (self.text[max(0, start - 6) : start], self.text[end : end + 6])
        )
        return left[-2:], self.text[start:end], right[:1]

    def whole_tokens(self, span: Span) -> Span:
        first, last = (bisect(self.tokens, (at + 1, 0)) - 1 for at in (span[0], span[1] - 1))
        within = first >= 0 and self.tokens[first][1] > span[0]
        end = self.tokens[last][1] if last >= 0 else 0
        return self.tokens[first][0] if within else span[0], max(end, span[1])


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = _Side(alignment.ours), _Side(alignment.theirs)
    yield from _raised_figures(alignment, ours, theirs)
    reached = 0
    for token in ours.tokens:
        if token[0] < reached or not is_value(ours.written(token)):
            continue
        if not (other := _across(alignment.link_of_ours, token, 1, ours, theirs)):
            continue
        if ours.setting(token) == theirs.setting(other) or _is_wrapped_date(
            alignment, theirs, other
        ):
            continue
        # One side may have in several pieces what the other has in one.
        back = _across(alignment.link_of_theirs, other, 0, theirs, ours) or token
        span = min(token[0], back[0]), max(token[1], back[1])
        if _is_several_cells(alignment, span) and not days_meant(theirs.written(other)):
            span = token
        elif span != token:
            other = _across(alignment.link_of_ours, span, 1, ours, theirs) or other
        reached = span[1]
        # A note's mark or an index has no sign or decimals of its own.
        marked = any(word.is_raised or word.style == "lowered" for word in ours.words[slice(*span)])
        if marked and letters_of(ours.written(span)) == letters_of(theirs.written(other)):
            continue
        lines = {word.line for word in ours.words[slice(*span)]}
        if len(lines) > 1 and lines - _linked_lines(alignment, span):
            continue  # Something else was read between its lines.
        value = ours.value(span)
        given = theirs.value(_with_stray_digits(alignment, theirs, other, value))
        last = theirs.words_in(given.extent)[1] - 1
        if given.after == " %" and last in alignment.link_of_theirs and not value.may_be_percent:
            given = replace(given, after="")  # The page has that sign, in another place.
        if not value.is_kept_by(given):
            yield Difference(
                "changed",
                range(*ours.words_in(value.extent)),
                range(*theirs.words_in(given.extent)),
                min(word.confidence for word in ours.words[slice(*span)] if letters_of(word.text)),
                str(value),
                str(given),
                change="value",
            )


def _across(links: dict[int, Link], span: Span, way: int, side: _Side, other: _Side) -> Span | None:
    """The other side's tokens that are linked with these words, if they stand together."""
    found = [links[word] for word in range(*span) if word in links]
    if not found or any(link.how == "part" for link in found):
        return None
    spans = [link.theirs if way else link.ours for link in found]
    whole = other.whole_tokens((min(spans)[0], max(spans)[1]))
    fits = len(other.written(whole)) <= 3 * len(side.written(span)) + 12
    return whole if fits else None


def _is_wrapped_date(alignment: Alignment, theirs: _Side, span: Span) -> bool:
    """Say whether the page has the output's date word for word, in lines that are read apart."""
    links = [link for at in range(*span) if (link := alignment.link_of_theirs.get(at))]
    if len(links) < span[1] - span[0] or any(link.how != "same" for link in links):
        return False
    steps = [after.ours[0] - link.ours[1] for link, after in pairwise(links)]
    return any(steps) and min(steps) >= 0 and bool(days_meant(theirs.written(span)))


def _linked_lines(alignment: Alignment, span: Span) -> set[int]:
    return {alignment.ours[at].line for at in range(*span) if at in alignment.link_of_ours}


def _is_several_cells(alignment: Alignment, span: Span) -> bool:
    """5 and 7, far apart in a row, are not 57."""
    first, last = alignment.line_of(span[0]), alignment.line_of(span[1] - 1)
    apart = math.dist(first.corners[1], last.corners[0]) > first.height
    return first is not last and apart and len(rows_of([first.box, last.box], lambda box: box)) == 1


def _with_stray_digits(alignment: Alignment, theirs: _Side, span: Span, value: Value) -> Span:
    """With a spare digit beside it: € read as 6, or one more zero among TeX's spaced digits."""
    (start, end), words = span, theirs.words
    spaced = " " in theirs.written(span)

    def is_stray(index: int, beside: int) -> bool:
        free = 0 <= index < len(words) and index not in alignment.link_of_theirs
        in_line = free and words[index].line == words[beside].line
        return in_line and len(words[index].text) == 1 and words[index].text.isdigit()

    lost_currency = value.currency and not theirs.value(span).currency
    if (spaced or lost_currency) and is_stray(start - 1, start):
        start -= 1
    return start, end + (spaced and is_stray(end, end - 1))


def _powers(side: _Side) -> Iterator[tuple[Span, str]]:
    """Each number with a raised figure, and that figure."""
    words = side.words
    for index, word in enumerate(words):
        if word.is_raised and word.text.isdigit() and not word.gap and index:
            signed = words[index - 1].text in "-−⁻" and not words[index - 1].gap
            signed &= words[index - 1].is_raised or words[index - 1].text == "⁻"
            base = words[max(0, start := index - 1 - signed)]
            if start >= 0 and not base.is_raised and base.text[-1:].isdigit():
                yield (start, index + 1), "-" * signed + unicodedata.normalize("NFKC", word.text)


def _raised_figures(alignment: Alignment, ours: _Side, theirs: _Side) -> Iterator[Difference]:
    """940² is not 9402. Nor is 10⁵ the same as 10 5, though a note's mark may be given so."""
    links, given = alignment.link_of_ours, dict(_powers(theirs))
    notes = {(word.page, letters_of(word.text)) for word in ours.words if word.gap == "\n"}
    for (start, end), figure in _powers(ours):
        if start not in links or end - 1 not in links or links[end - 1].how != "same":
            continue
        span = links[start].theirs[0], links[end - 1].theirs[1]
        words = theirs.words[slice(*span)]
        is_marked = any(word.is_raised or word.text in "^[(" for word in words)
        is_note = len(words) > 1 and (ours.words[start].page, letters_of(figure)) in notes
        is_level = 0 < len(words) <= 3 and not (is_marked or is_note)
        if is_level or given.get(span, figure) != figure:
            remark = Remark(
                f"{figure} is a superscript on the page, but part of the number in the output",
                f"{figure} 在页面上是上标，在输出中与前面的数字连在一起",
            )
            yield Difference(
                "changed",
                range(start, end),
                range(*span),
                text=ours.words[start].text + figure.translate(RAISE),
                remark=remark if is_level else None,
                change="value",
            )
    for span, figure in given.items():
        link = alignment.link_of_theirs.get(span[0])
        if link and link.theirs == span and alignment.line_of(link.ours[0]).exact:
            [word, *others] = ours.words[slice(*link.ours)]
            if not (others or word.style) and link.how == "same":
                output = theirs.words[span[0]].text + figure.translate(RAISE)
                yield Difference(
                    "changed", link.ours[:1], range(*span), output=output, change="value"
                )
