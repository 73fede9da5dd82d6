"""Words of the page that the output may give in any way, whichever judge reports them."""

from itertools import groupby, pairwise

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.words import joined, letters_of

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_UNKNOWN = "\ufffd"


def excused_words(alignment: Alignment) -> set[int]:
    return _beside_unknown_glyphs(alignment) | _list_markers(alignment)


def _beside_unknown_glyphs(alignment: Alignment) -> set[int]:
    """A glyph that the PDF does not name may be a ligature, a sign or an ornament."""
    return {
        at + step
        for at, (left, right) in enumerate(pairwise(alignment.ours))
        if not right.gap and _UNKNOWN in (left.text, right.text)
        for step in (0, 1)
        if _has_kept_its_letters(alignment, at + step)
    }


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
        if opens_it and any(word.text.lower() in names for word in ours[start:end]):
            excused.update(range(start, end))
    return excused
