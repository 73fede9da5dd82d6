"""What the output may give in any way, whichever judge reports it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ocr_omission.judges.invented import DEBRIS
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.words import Word, joined, letters_of

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_UNKNOWN = "\ufffd"
_WORDS_TO_A_GLYPH = 3
_REDACTED = re.compile(
    r"(?i)\W*((text|name|content) )?(redacted|redaction|blacked.out|withheld|censored|x{3,}"
    r"|[\[(<] ?(hidden|removed|obscured|masked)|\( ?b ?\) ?\( ?\d"
    r"|geschwärzt|caviardé|已?(涂黑|遮盖|遮挡|隐去|脱敏))( (text|name|content))?\W*"
)


def excused_words(alignment: Alignment) -> set[int]:
    return _beside_unknown_glyphs(alignment) | _list_markers(alignment)


def excused_output(alignment: Alignment) -> set[int]:
    """Return the output's words that stand for what we cannot see or name."""
    return {*_for_unknown_glyphs(alignment), *_for_redactions(alignment)}


def _for_unknown_glyphs(alignment: Alignment) -> Iterator[int]:
    """A few spare words in a glyph's place may be its reading, but its code in the font is not."""
    ours, links = alignment.ours, alignment.link_of_ours
    if not any(_UNKNOWN in line.text for line in alignment.lines):
        return
    for is_linked, group in groupby(range(len(ours)), key=links.__contains__):
        run = list(group)
        glyphs = 0 if is_linked else sum(ours[at].text == _UNKNOWN for at in run)
        for link, step in ((links.get(run[0] - 1), 1), (links.get(run[-1] + 1), -1)):
            if glyphs and link:
                spare = _spare_from(
                    alignment, link.theirs[1] if step > 0 else link.theirs[0] - 1, step
                )
                words = [alignment.theirs[at] for at in spare]
                is_short = (
                    sum(bool(letters_of(w.text)) for w in words) <= glyphs * _WORDS_TO_A_GLYPH
                )
                if is_short and not DEBRIS.search(joined(words)):
                    yield from spare


def _spare_from(alignment: Alignment, start: int, step: int) -> range:
    """Return the output's words from a position up to the next one that is linked."""
    end = start
    while 0 <= end < len(alignment.theirs) and end not in alignment.link_of_theirs:
        end += step
    return range(start, end) if step > 0 else range(end + 1, start + 1)


def _for_redactions(alignment: Alignment) -> Iterator[int]:
    """Yield each placeholder such as [REDACTED], unless the page has no room for it."""
    ours, links = alignment.ours, alignment.link_of_theirs
    for is_linked, group in groupby(range(len(alignment.theirs)), key=links.__contains__):
        run = [] if is_linked else list(group)
        text = joined([alignment.theirs[at] for at in run])
        if len(text) > 1 and letters_of(text) and not _REDACTED.sub("", text):
            before, after = links.get(run[0] - 1), links.get(run[-1] + 1)
            if not (before and after and _are_close(ours[before.ours[1] - 1], ours[after.ours[0]])):
                yield from run


def _are_close(left: Word, right: Word) -> bool:
    return left.line == right.line and right.place.left - left.place.right < left.place.height


def _beside_unknown_glyphs(alignment: Alignment) -> set[int]:
    """A glyph that the PDF does not name may be a ligature, a sign or an ornament."""
    ours, beside = alignment.ours, set[int]()
    for at in (at for at, word in enumerate(ours) if word.text == _UNKNOWN):
        for step in (-1, 1):
            other = at + step
            # A hyphen may stand between them, as in TGF-β.
            while 0 <= other < len(ours) and not ours[max(other, other - step)].gap:
                beside.update((at, other))
                other = other + step if ours[other].text == "-" else -1
    return {at for at in beside if _has_kept_its_letters(alignment, at)}


def _has_kept_its_letters(alignment: Alignment, at: int) -> bool:
    link, letters = alignment.link_of_ours.get(at), letters_of(alignment.ours[at].text)
    given = alignment.theirs[slice(*link.theirs)] if link else ()
    return letters in letters_of(joined(given))


def _list_markers(alignment: Alignment) -> set[int]:
    """The third item of a list needs no "3." or "(c)". A clause's number that says more does."""
    ours, theirs = alignment.ours, alignment.theirs
    items = {word.line: (at, word.item) for at, word in enumerate(theirs) if word.item}
    excused: set[int] = set()
    for _, run in groupby(range(len(ours)) if items else (), key=lambda at: ours[at].line):
        start = next(run)
        ends = (start + size for size in (3, 2, 1))
        end = next((end for end in ends if LIST_MARKER.fullmatch(joined(ours[start:end]))), None)
        if end is None or not (link := alignment.link_of_ours.get(end)):
            continue
        first, item = items.get(theirs[link.theirs[0]].line, (0, 0))
        opens_it = (
            item and sum(bool(letters_of(w.text)) for w in theirs[first : link.theirs[0]]) < 2
        )
        names = {"o", str(item), chr(ord("a") + item % 32 - 1), *_ROMAN[item - 1 : item]}
        is_counted = opens_it and any(word.text.lower() in names for word in ours[start:end])
        if is_counted and not _is_cited(alignment, ours[start:end]):
            excused.update(range(start, end))
    return excused


def _is_cited(alignment: Alignment, marker: Sequence[Word]) -> bool:
    """Say whether the page refers to an item by its letter, as in "under item (b)"."""
    letter, lines = joined(marker).strip("()[].（）"), alignment.pages[marker[0].page or 0].lines
    citation = (
        rf"(?i)\b(item|clause|(sub)?(paragraph|section)|point|under)s? \({re.escape(letter)}\)"
    )
    return letter.isalpha() and any(re.search(citation, line.text) for line in lines)
