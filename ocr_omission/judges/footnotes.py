"""Footnote marks that the output exchanges, or renumbers together with their notes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocr_omission.layout.footnotes import NOTE_SIGNS, Mark, mark_at, marks_on
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Remark
from ocr_omission.model.words import Word, joined, letters_of

_IN_TEXT = Remark(
    "Footnote mark {} follows “{}” on the page and “{}” in the output",
    "注号 {} 在页面上跟在“{}”之后，在输出中却跟在“{}”之后",
)
_IN_NOTE = Remark(
    "Note {} is “{}” on the page and “{}” in the output",
    "注 {} 在页面上是“{}”，在输出中却是“{}”",
)
_LONGEST_QUOTE = 60
_REACH = 4
"""Marks of punctuation that may stand between a word and its footnote mark."""


class _Match(NamedTuple):
    """A mark of the page, and the one that the output has beside the same word."""

    mark: Mark
    theirs: range
    printed: str
    given: str


def judge(alignment: Alignment) -> Iterator[Difference]:
    for page in range(len(alignment.pages)):
        matches = _matches(alignment, page)
        kept = _renumbered(alignment, matches)
        changed = [each for each in matches if each.printed != each.given and each not in kept]
        for opens_note in (False, True):
            alike = [each for each in changed if each.mark.opens_note == opens_note]
            yield from _exchanged(alignment, alike, _IN_NOTE if opens_note else _IN_TEXT)


def renumbered_marks(alignment: Alignment) -> Iterator[tuple[range, range]]:
    """Yield the page's words and the output's, for each mark that still leads to its own note."""
    for page in range(len(alignment.pages)):
        for each in _renumbered(alignment, _matches(alignment, page)):
            yield each.mark.words, each.theirs


def _renumbered(alignment: Alignment, matches: Sequence[_Match]) -> list[_Match]:
    """Return the marks that have one new name, in the text and at the note, that no other has."""
    kept = []
    for given in {each.given for each in matches if each.given != each.printed}:
        named = [each for each in matches if each.given == given]
        references = [each for each in named if not each.mark.opens_note]
        if (
            0 < len(references) < len(named)
            and all(alignment.theirs[each.theirs[0]].is_raised for each in references)
            and named == [each for each in matches if each.printed == named[0].printed]
        ):
            kept += named
    return kept


def _exchanged(
    alignment: Alignment, changed: Sequence[_Match], remark: Remark
) -> Iterator[Difference]:
    """Yield one difference for the marks that have taken each other's places."""
    takers, printed = {each.given: each for each in changed}, {each.printed for each in changed}

    def host(match: _Match) -> str:
        return joined(_words(alignment.ours, match.mark.host))[:_LONGEST_QUOTE]

    moved = [each for each in changed if each.given in printed and each.printed in takers]
    # Between two like words, it may be our links that are crossed.
    if not (moved := [each for each in moved if host(each) != host(takers[each.printed])]):
        return
    first = moved[0]
    own, other = host(first), host(takers[first.printed])
    mark = joined(_words(alignment.ours, first.mark.words))
    ends = (*first.mark.words, *first.mark.host)
    yield Difference(
        "misplaced",
        range(min(ends), max(ends) + 1),
        first.theirs[:1],
        1 - 0.5 / len(moved),
        text=f"{own} {mark}",
        output=f"{other} {mark}",
        remark=Remark(*(each.format(mark, own, other) for each in remark)),
        detail=repr([(each.printed, each.given) for each in moved]),
    )


def _matches(alignment: Alignment, page: int) -> list[_Match]:
    # Where there are boxes, they say what stands beside what.
    marks = [] if alignment.has_boxes else marks_on(alignment.layout, page)
    return [
        _Match(mark, given, _name(alignment.ours, mark.words), _name(alignment.theirs, given))
        for mark in marks
        if (given := _given_for(alignment, mark))
    ]


def _given_for(alignment: Alignment, mark: Mark) -> range | None:
    """Return the output's mark after the same word, or before the same note."""
    theirs, step = alignment.theirs, -1 if mark.opens_note else 1
    link = alignment.link_of_ours.get(mark.host[0])
    if not link or link.ours[0] <= mark.words[0] < link.ours[1]:
        return None
    start = link.theirs[0] - 1 if mark.opens_note else link.theirs[1]
    for at in range(start, start + step * _REACH, step):
        if not 0 <= at < len(theirs) or theirs[at].line != theirs[link.theirs[0]].line:
            break
        if letters_of(theirs[at].text) or theirs[at].text in NOTE_SIGNS:
            return mark_at(theirs, at)
    return None


def _name(words: Sequence[Word], mark: range) -> str:
    text = joined(_words(words, mark))
    return letters_of(text) or text


def _words(words: Sequence[Word], run: range) -> Sequence[Word]:
    return words[run.start : run.stop]
