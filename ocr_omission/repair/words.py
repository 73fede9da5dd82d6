"""Replace or insert words, where the page and the output agree on their neighbours."""

import re

from rapidfuzz import fuzz

from ocr_omission.judges.cut_cells import may_be_cut
from ocr_omission.judges.invented import DEBRIS
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Replace
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.certainty import has_separate_line, is_sure, lies_under_print
from ocr_omission.repair.fused import is_fused
from ocr_omission.repair.gaps import gap_of, range_of
from ocr_omission.repair.places import span_of
from ocr_omission.repair.wording import plain, spelt

_ALIKE = 55
_NEARBY_WORDS = 40
_GOES_ON = re.compile(r"[-\d,]*\d[,.]")
"""The start of an amount that is too long for its column."""


def words_edit(alignment: Alignment, difference: Difference) -> Replace | None:
    if difference.cause == "fused":
        return _replacement(alignment, range_of(difference.ours), range_of(difference.theirs))
    if not (difference.ours and (gap := gap_of(alignment, difference))):
        return None
    ours, theirs = gap
    given = [alignment.theirs[at] for at in theirs]
    if any(word.style == "formula" for word in given):
        return _number_in_a_formula(alignment, difference)
    # Where the output marks up its notes, a raised character would lead to none of them.
    is_mark = not theirs and all(alignment.ours[at].is_raised for at in ours)
    if is_mark and any(word.style == "raised" for word in alignment.theirs):
        return None
    if not (ours and is_sure(alignment, ours) and _may_go(alignment, ours, theirs)):
        return None
    if has_separate_line(alignment, ours):
        return None
    if theirs:
        return _replacement(alignment, ours, theirs)
    if lies_under_print(alignment, ours) or _may_be_a_line_number(alignment, ours):
        return None
    if _is_displaced(alignment, ours, theirs.start):
        return None
    return _insertion(alignment, ours, theirs.start)


def spelling_edit(alignment: Alignment, difference: Difference) -> Replace | None:
    """Correct a misspelling on a scan, if our word is English or the document has it elsewhere."""
    [word, *more] = (alignment.ours[at] for at in difference.ours)
    given = joined([alignment.theirs[at] for at in difference.theirs])
    small = word.text.lower()
    is_known = small in dictionary() or (len(small) > 3 and small in alignment.vocabulary)
    if more or len(small) < 2 or not is_known:
        return None
    is_a_word = given.lower() in dictionary() or given.lower() in alignment.vocabulary
    is_spelt_otherwise = is_a_word and len(given) > 2
    return None if is_spelt_otherwise else words_edit(alignment, difference)


def _is_displaced(alignment: Alignment, ours: range, at: int) -> bool:
    """Say whether the output has these words close by, so that inserting them would repeat them."""
    nearby = range(max(0, at - _NEARBY_WORDS), min(len(alignment.theirs), at + _NEARBY_WORDS))
    spare = {
        letters_of(alignment.theirs[n].text) for n in nearby if n not in alignment.link_of_theirs
    }
    keys = {letters_of(alignment.ours[n].text) for n in ours} - {""}
    return bool(keys) and keys <= spare


def _may_be_a_line_number(alignment: Alignment, ours: range) -> bool:
    """On a scan, the number in the margin may have been read as a part of its line."""
    terms = [at for at in ours if letters_of(alignment.ours[at].text)]
    if len(terms) != 1 or not (word := alignment.ours[terms[0]]).text.isdecimal():
        return False
    line = alignment.layout.words_in_line(word.line)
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
    """Say whether the old text also has another word of the page, fused to the wrong one."""
    nearby = range(
        max(0, ours.start - _NEARBY_WORDS), min(len(alignment.ours), ours.stop + _NEARBY_WORDS)
    )
    lost = (at for at in nearby if at not in ours and at not in alignment.link_of_ours)
    keys = (letters_of(alignment.ours[at].text) for at in lost)
    has_lost_word = any(len(key) > 1 and key in old and key not in new for key in keys)
    return has_lost_word or is_fused(alignment, ours, old, ours)


def _replacement(alignment: Alignment, ours: range, theirs: range) -> Replace | None:
    if not (span := span_of(alignment.theirs, theirs[0], theirs[-1])):
        return None
    before, after = (
        _gaps(alignment, ours.start, theirs.start),
        _gaps(alignment, ours.stop, theirs.stop),
    )
    text = spelt([alignment.ours[at] for at in ours])
    given = alignment.theirs[theirs.start : theirs.stop]
    # The output's own markup raises the words already.
    if all(word.style == "raised" and word.text.isascii() for word in given):
        return Replace(*span, plain(text))
    text = " " * (before == (" ", "")) + text + " " * (after == (" ", ""))
    return Replace(*span, text, before == ("", " "), after == ("", " "))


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
