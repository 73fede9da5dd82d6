"""Replace or insert words, where the page and the output agree on their neighbours."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from ocr_omission.judges.cut_cells import may_be_cut
from ocr_omission.judges.invented import DEBRIS
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Replace
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.words import Link, joined, letters_of
from ocr_omission.repair.wording import is_sure, lies_under_print, plain, spelt

_ALIKE = 55
_GOES_ON = re.compile(r"[-\d,]*\d[,.]")
"""The start of an amount that is too long for its column."""


def words_edit(alignment: Alignment, difference: Difference) -> Replace | None:
    if difference.cause == "fused":
        return _replacement(alignment, _span(difference.ours), _span(difference.theirs))
    if not difference.ours:
        return None
    faulty = _span(difference.ours)
    if not (gap := _gap(alignment, faulty) or _gap_in_a_row(alignment, difference)):
        return None
    ours, theirs = _whole_words(alignment, *_trimmed(alignment, *gap))
    given = [alignment.theirs[at] for at in theirs]
    if any(word.style == "formula" for word in given):
        return _number_in_a_formula(alignment, difference)
    # Where the output marks up its notes, a raised character would lead to none of them.
    is_mark = not theirs and all(alignment.ours[at].is_raised for at in ours)
    if is_mark and any(word.style == "raised" for word in alignment.theirs):
        return None
    if not (ours and is_sure(alignment, ours) and _may_go(alignment, ours, theirs)):
        return None
    if theirs:
        return _replacement(alignment, ours, theirs)
    if lies_under_print(alignment, ours):
        return None
    return (
        None
        if _may_be_a_line_number(alignment, ours)
        else _insertion(alignment, ours, theirs.start)
    )


def spelling_edit(alignment: Alignment, difference: Difference) -> Replace | None:
    """On a scan: we surely read a word of the language, and the output has something like it."""
    [word, *more] = (alignment.ours[at] for at in difference.ours)
    given = joined([alignment.theirs[at] for at in difference.theirs])
    if more or len(word.text) < 2 or word.text.lower() not in dictionary():
        return None
    is_spelt_otherwise = given.lower() in dictionary() and len(given) > 2
    return None if is_spelt_otherwise else words_edit(alignment, difference)


def _span(positions: Sequence[int]) -> range:
    return range(positions[0], positions[-1] + 1)


def _gap(alignment: Alignment, faulty: range) -> tuple[range, range] | None:
    """Widen some words of the page to the right words around them, and find the output's between.

    Either side may instead be the block's edge, if the output's line or cell ends there too.
    """
    layout, theirs = alignment.layout, alignment.theirs
    block, line = layout.block_of(faulty.start), alignment.ours[faulty.start].line
    whole = layout.words_in(range(line, line + 1) if block.type == "table" else block.lines)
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
    return range(first, ours.stop), range(start, end)


def _gap_in_a_row(alignment: Alignment, difference: Difference) -> tuple[range, range] | None:
    """Return a changed value of a table that the output writes as lines, if it is in its place."""
    if difference.change != "value" or not difference.theirs:
        return None
    ours, theirs = _span(difference.ours), _span(difference.theirs)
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
    return None if letters_of(joined(between)) else (ours, theirs)


def _anchor(alignment: Alignment, outwards: range) -> Link | None:
    links = filter(None, map(alignment.link_of_ours.get, outwards))
    terms = (link for link in links if letters_of(alignment.ours[link.ours[0]].text))
    return next((link for link in terms if link.how == "same"), None)


def _edge(alignment: Alignment, last: int, step: int) -> int | None:
    """Go on from a word of the output to the end of its line or cell, or back to its start."""
    theirs = alignment.theirs
    while 0 <= last + step < len(theirs) and theirs[last + step].line == theirs[last].line:
        last += step
        if last in alignment.link_of_theirs and letters_of(theirs[last].text):
            return None
    return last + (step > 0)


def _trimmed(alignment: Alignment, ours: range, theirs: range) -> tuple[range, range]:
    """Leave out what both sides have alike at either end."""

    def are_alike(end: int) -> bool:
        one, other = alignment.ours[ours[end]], alignment.theirs[theirs[end]]
        return plain(one.text) == plain(other.text) and one.is_raised == other.is_raised

    while ours and theirs and are_alike(0) and (len(ours), len(theirs)) != (1, 1):
        ours, theirs = ours[1:], theirs[1:]
    while ours and theirs and are_alike(-1):
        ours, theirs = ours[:-1], theirs[:-1]
    return ours, theirs


def _whole_words(alignment: Alignment, ours: range, theirs: range) -> tuple[range, range]:
    """Take in the rest of a word that is broken at the end of the last line."""
    link = alignment.link_of_ours.get(ours.stop)
    if not (ours and link and link.theirs[0] == theirs.stop):
        return ours, theirs
    hyphen, rest = alignment.ours[ours[-1]], alignment.ours[ours.stop]
    is_broken = (hyphen.gap, hyphen.text, rest.gap) == ("", "-", "\n")
    if is_broken and alignment.theirs[theirs.stop].gap != "\n":
        return range(ours.start, link.ours[1]), range(theirs.start, link.theirs[1])
    return ours, theirs


def _may_be_a_line_number(alignment: Alignment, ours: range) -> bool:
    """On a scan, the number in the margin may have been read as a part of its line."""
    terms = [at for at in ours if letters_of(alignment.ours[at].text)]
    if len(terms) != 1 or not (word := alignment.ours[terms[0]]).text.isdecimal():
        return False
    line = alignment.layout.words_in(range(word.line, word.line + 1))
    is_prose = alignment.layout.block_of(terms[0]).type != "table"
    return is_prose and not alignment.line_of(terms[0]).exact and terms[0] in (line[0], line[-1])


def _may_go(alignment: Alignment, ours: range, theirs: range) -> bool:
    """Say whether the output's words there are only a wrong copy of the page's."""
    given = [alignment.theirs[at] for at in theirs]
    if any(word.style in ("struck", "unprinted") for word in given):
        return False
    old, new = letters_of(joined(given)), letters_of(joined([alignment.ours[at] for at in ours]))
    # A font that names its dash wrongly is commoner than a parser that writes a dash for ±.
    if joined(given) == "-" and not new and len(ours) == 1:
        return False
    if not old or DEBRIS.search(joined(given)):
        return True
    # We may see only a part of the cell.
    is_wrapped = _GOES_ON.fullmatch(alignment.line_of(ours.start).text)
    if given[0].cell and (is_wrapped or may_be_cut(alignment.layout, ours.start)):
        return False
    if not new or _holds_other_words(alignment, ours, old, new):
        return False
    terms = [at for at in theirs if letters_of(alignment.theirs[at].text)]
    if all(at in alignment.link_of_theirs for at in terms):
        return True
    is_exact = all(alignment.line_of(at).exact for at in ours)
    return len(old) < len(new) * (1.5 if is_exact else 1.2) + 1 and fuzz.ratio(old, new) >= _ALIKE


def _holds_other_words(alignment: Alignment, ours: range, old: str, new: str) -> bool:
    """An amount that is fused to a date must not go when the date is put right."""
    nearby = range(max(0, ours.start - 30), min(len(alignment.ours), ours.stop + 30))
    lost = (at for at in nearby if at not in ours and at not in alignment.link_of_ours)
    keys = (letters_of(alignment.ours[at].text) for at in lost)
    return any(len(key) > 1 and key in old and key not in new for key in keys)


def _replacement(alignment: Alignment, ours: range, theirs: range) -> Replace | None:
    first, last = alignment.theirs[theirs[0]].origin, alignment.theirs[theirs[-1]].origin
    if not (first and first.span and last and last.span and first.file == last.file):
        return None
    before, after = (
        _gaps(alignment, ours.start, theirs.start),
        _gaps(alignment, ours.stop, theirs.stop),
    )
    text = spelt([alignment.ours[at] for at in ours])
    text = " " * (before == (" ", "")) + text + " " * (after == (" ", ""))
    return Replace(
        first.file, (first.span[0], last.span[1]), text, before == ("", " "), after == ("", " ")
    )


def _insertion(alignment: Alignment, ours: range, at: int) -> Replace | None:
    """Insert the words beside the neighbour in their line, or the one that they touch."""
    words, theirs = alignment.ours, alignment.theirs
    block = alignment.layout.block_of(ours.start)
    has_left, has_right = (
        0 <= n < len(words)
        and alignment.layout.block_of(n) is block
        and (block.type != "table" or words[n].line == words[own].line)
        for n, own in ((ours.start - 1, ours.start), (ours.stop, ours[-1]))
    )
    opens_line = at < len(theirs) and theirs[at].gap == "\n"
    is_marker = has_left and not letters_of(
        joined(words[alignment.layout.words_in(block.lines).start : ours.start])
    )
    touches_right = has_right and not words[ours.stop].gap
    goes_left = (
        has_left and not is_marker and at > 0 and not (touches_right and words[ours.start].gap)
    )
    if opens_line and has_right and words[ours.start].gap == "\n" and words[ours.stop].gap != "\n":
        goes_left = False
    if not (goes_left or at < len(theirs)):
        return None
    beside = theirs[at - goes_left]
    if not (beside.origin and beside.origin.span) or beside.style == "formula":
        return None
    # A caption's word may have been matched with the same word in the table.
    if beside.cell and block.type in ("caption", "heading", "note"):
        return None
    place = beside.origin.span[goes_left]
    if goes_left:
        text = spelt(words[ours.start - 1 : ours.stop])[
            len(spelt(words[ours.start - 1 : ours.start])) :
        ]
        text += " " * (_gaps(alignment, ours.stop, at) == (" ", ""))
    else:
        text = spelt(words[ours.start : ours.stop + 1]).removesuffix(
            spelt(words[ours.stop : ours.stop + 1])
        )
        if touches_right and at > 0 and _gaps(alignment, ours.start, at) == (" ", ""):
            text = f" {text}"
    joins = goes_left and touches_right and not opens_line
    return Replace(beside.origin.file, (place, place), text, joins_right=joins)


def _gaps(alignment: Alignment, ours: int, theirs: int) -> tuple[str, str] | None:
    """Return what stands before a word on each side, unless a line starts there on either."""
    if ours >= len(alignment.ours) or theirs >= len(alignment.theirs):
        return None
    one, other = alignment.ours[ours], alignment.theirs[theirs]
    if one.gap == "\n" and re.search(r"[^\x00-\u2fff]|-", alignment.ours[ours - 1].text):
        return None
    return None if other.gap == "\n" else (one.gap and " ", other.gap)


def _number_in_a_formula(alignment: Alignment, difference: Difference) -> Replace | None:
    """Some parsers write any number as TeX."""
    printed = [at for at in difference.ours if letters_of(alignment.ours[at].text)]
    given = [
        alignment.theirs[at] for at in difference.theirs if letters_of(alignment.theirs[at].text)
    ]
    if difference.change != "value" or len(printed) != 1 or len(given) != 1:
        return None
    origin, text = given[0].origin, alignment.ours[printed[0]].text
    is_plain = text.isdigit() and given[0].text.isdigit() and is_sure(alignment, printed)
    return Replace(origin.file, origin.span, text) if origin and origin.span and is_plain else None
