"""Find where a few wrong or lost words belong: between neighbours that page and output share."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from ocr_omission.layout.tables.phrases import is_currency
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.words import Link, Word, is_unspaced, joined, letters_of
from ocr_omission.repair.places import is_at_an_edge, whole_lines
from ocr_omission.repair.wording import plain

_ENOUGH_LETTERS, _ENOUGH_CHINESE = 8, 3
"""So many characters must agree in and around a gap, as fewer may agree by chance."""
_CONTEXT_WORDS = 20


class Gap(NamedTuple):
    """Words of the page, and the words, if any, that the output has in their place."""

    ours: range
    theirs: range


def gap_of(alignment: Alignment, difference: Difference) -> Gap | None:
    """Return the gap that holds a difference, if its place in the output is certain."""
    gap = _gap(alignment, range_of(difference.ours)) or _gap_in_a_row(alignment, difference)
    if not gap or not _is_anchored(alignment, gap):
        return None
    return _whole_words(alignment, *_trimmed(alignment, *gap))


def range_of(positions: Sequence[int]) -> range:
    return range(positions[0], positions[-1] + 1)


def _passage_around(alignment: Alignment, word: int) -> range:
    """Return the words of a word's block or, in a table, of its line."""
    block, line = alignment.layout.block_of(word), alignment.ours[word].line
    lines = range(line, line + 1) if block.type == "table" else block.lines
    return alignment.layout.words_in(lines)


def _is_anchored(alignment: Alignment, gap: Gap) -> bool:
    """Say whether enough characters agree in and around the gap, or most of a short passage."""
    ours, theirs = gap
    if not ours:
        return False
    whole = _passage_around(alignment, ours.start)
    before, new, after = _with_context(alignment.ours, ours, whole)
    their_before, old, their_after = _with_context(
        alignment.theirs, theirs, range(len(alignment.theirs))
    )
    if not (before or after) and alignment.layout.block_of(ours.start).type == "table":
        return True
    agreed = (
        Postfix.similarity(before, their_before)
        + LCSseq.similarity(new, old)
        + Prefix.similarity(after, their_after)
    )
    enough = _ENOUGH_CHINESE if is_unspaced(before + after) else _ENOUGH_LETTERS
    return agreed >= enough or 2 * agreed > len(before + after)


def _with_context(words: Sequence[Word], inner: range, whole: range) -> tuple[str, str, str]:
    """Return the letters before some words, their own, and those after them."""
    start = max(whole.start, inner.start - _CONTEXT_WORDS)
    stop = min(whole.stop, inner.stop + _CONTEXT_WORDS)
    return (
        letters_of(joined(words[start : inner.start])),
        letters_of(joined(words[inner.start : inner.stop])),
        letters_of(joined(words[inner.stop : stop])),
    )


def _gap(alignment: Alignment, faulty: range) -> Gap | None:
    """Widen some words of the page to the right words around them, and find the output's between.

    Either side may instead be the block's edge, if the output's line or cell ends there too.
    """
    theirs, whole = alignment.theirs, _passage_around(alignment, faulty.start)
    if faulty[-1] not in whole:
        return None
    left = _anchor(alignment, range(faulty.start - 1, whole.start - 1, -1))
    right = _anchor(alignment, range(faulty.stop, whole.stop))
    ours = range(left.ours[1] if left else whole.start, right.ours[0] if right else whole.stop)
    inner = [link for at in ours if (link := alignment.link_of_ours.get(at))]
    if not (links := [*filter(None, [left]), *inner, *filter(None, [right])]):
        return None
    start = left.theirs[1] if left else _edge(alignment, links[0].theirs[0], -1)
    end = right.theirs[0] if right else _edge(alignment, links[-1].theirs[1] - 1, 1)
    if start is None or end is None or start > end:
        return None
    is_shut = all(start <= link.theirs[0] and link.theirs[1] <= end for link in inner)
    is_own = all(
        link in inner for at in range(start, end) if (link := alignment.link_of_theirs.get(at))
    )
    cells = {word.cell for word in theirs[start - bool(left) : end + bool(right)]}
    if not (is_shut and is_own and len(cells) == 1):
        return None
    # The output has its own way to mark an item of a list.
    first = ours.start
    if not left and (marker := LIST_MARKER.match(joined(alignment.ours[first : first + 4]))):
        while (
            first < ours.stop
            and len(joined(alignment.ours[ours.start : first + 1])) <= marker.end()
        ):
            first += 1
        if first > ours.start and any(letters_of(word.text) for word in theirs[start:end]):
            return None
    return Gap(range(first, ours.stop), range(start, end))


def _gap_in_a_row(alignment: Alignment, difference: Difference) -> Gap | None:
    """Return a changed value of a table that the output writes as lines, if it is in its place."""
    if difference.change != "value" or not difference.theirs:
        return None
    ours, theirs = range_of(difference.ours), range_of(difference.theirs)
    # A statement sets its currency signs apart, so they are no part of the page's value.
    signs = alignment.ours[ours.start].text, alignment.theirs[theirs.start].text
    theirs = theirs[is_currency(signs[1]) and not is_currency(signs[0]) :]
    block = alignment.layout.block_of(ours.start)
    if block.type != "table" or any(alignment.theirs[at].cell for at in theirs):
        return None
    whole = alignment.layout.words_in(block.lines)
    left = _anchor(alignment, range(ours.start - 1, whole.start - 1, -1))
    right = _anchor(alignment, range(ours.stop, whole.stop))
    if not (left and right and left.theirs[1] <= theirs.start and theirs.stop <= right.theirs[0]):
        return None
    between = (
        *alignment.ours[left.ours[1] : ours.start],
        *alignment.ours[ours.stop : right.ours[0]],
        *alignment.theirs[left.theirs[1] : theirs.start],
        *alignment.theirs[theirs.stop : right.theirs[0]],
    )
    return None if letters_of(joined(between)) else Gap(ours, theirs)


def _anchor(alignment: Alignment, outwards: range) -> Link | None:
    """Return the link of the nearest word that the output spells as the page does."""
    links = filter(None, map(alignment.link_of_ours.get, outwards))
    terms = (link for link in links if letters_of(alignment.ours[link.ours[0]].text))
    return next((link for link in terms if link.how == "same"), None)


def _edge(alignment: Alignment, last: int, step: int) -> int | None:
    """Go on from a word of the output to the end of its line or cell, or back to its start."""
    if not is_at_an_edge(alignment, last, step < 0):
        return None
    line = whole_lines(alignment.theirs, last, last)
    return line.stop if step > 0 else line.start


def _trimmed(alignment: Alignment, ours: range, theirs: range) -> Gap:
    """Leave out what both sides have alike at either end."""

    def are_alike(end: int) -> bool:
        one, other = alignment.ours[ours[end]], alignment.theirs[theirs[end]]
        return plain(one.text) == plain(other.text) and one.is_raised == other.is_raised

    while ours and theirs and are_alike(0) and (len(ours), len(theirs)) != (1, 1):
        ours, theirs = ours[1:], theirs[1:]
    while ours and theirs and are_alike(-1):
        ours, theirs = ours[:-1], theirs[:-1]
    return Gap(ours, theirs)


def _whole_words(alignment: Alignment, ours: range, theirs: range) -> Gap:
    """Take in the rest of a word that is broken at the end of the last line."""
    link = alignment.link_of_ours.get(ours.stop)
    if not (ours and link and link.theirs[0] == theirs.stop):
        return Gap(ours, theirs)
    hyphen, rest = alignment.ours[ours[-1]], alignment.ours[ours.stop]
    is_broken = (hyphen.gap, hyphen.text, rest.gap) == ("", "-", "\n")
    if is_broken and alignment.theirs[theirs.stop].gap != "\n":
        return Gap(range(ours.start, link.ours[1]), range(theirs.start, link.theirs[1]))
    return Gap(ours, theirs)
