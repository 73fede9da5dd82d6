"""Put right the spaces, hyphens and quotation marks of words whose letters the output has.

They are no findings, as the words are there, but a search for such a word fails.
"""

import re
from collections.abc import Iterator

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.edits import Replace
from ocr_omission.model.reading import BEYOND_DOUBT
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.certainty import is_sure
from ocr_omission.repair.places import span_of
from ocr_omission.repair.wording import plain, spelt

_STRAY_SPACE = re.compile(r"(?<=[^\W_]) +(?=[.,]|-[^\W\d_])|(?<=\() +| +(?=\))")


def corrections(alignment: Alignment) -> Iterator[tuple[Difference, Replace]]:
    for block in alignment.layout.blocks:
        if block.role != "body" or block.type in ("table", "code"):
            continue
        for ours in _tokens(alignment, alignment.layout.words_in(block.lines)):
            if (theirs := _copy_of(alignment, ours)) and (edit := _edit(alignment, ours, theirs)):
                yield Difference("changed", ours, theirs, change="spelling"), edit


def _tokens(alignment: Alignment, words: range) -> Iterator[range]:
    """Split at spaces, and yield what has punctuation or is in pieces in the output."""
    ours, start = alignment.ours, words.start
    for at in range(words.start + 1, words.stop + 1):
        is_broken = at < words.stop and ours[at].gap == "\n" and at - start > 1
        if at == words.stop or (ours[at].gap and not (is_broken and ours[at - 1].text == "-")):
            link = alignment.link_of_ours.get(start)
            if at - start > 1 or (link and link.theirs[1] - link.theirs[0] > 1):
                yield range(start, at)
            start = at


def _copy_of(alignment: Alignment, ours: range) -> range | None:
    """Return the output's words for a token, with as much punctuation around them as it has."""
    terms = [at for at in ours if letters_of(alignment.ours[at].text)]
    links = [link for at in terms if (link := alignment.link_of_ours.get(at))]
    if not terms or len(links) < len(terms):
        return None
    start = links[0].theirs[0] - (links[0].ours[0] - ours.start)
    stop = links[-1].theirs[1] + (ours.stop - links[-1].ours[1])
    is_within = ours.start <= links[0].ours[0] and links[-1].ours[1] <= ours.stop
    return range(start, stop) if is_within and 0 <= start < stop <= len(alignment.theirs) else None


def _edit(alignment: Alignment, ours: range, theirs: range) -> Replace | None:
    printed, given = (
        alignment.ours[ours.start : ours.stop],
        alignment.theirs[theirs.start : theirs.stop],
    )
    if any(word.style for word in (*printed, *given)) or given[0].line != given[-1].line:
        return None
    text = spelt(printed)
    new, old = plain(text), plain(joined(given))
    # A hyphen at a line's end may belong to the word, so a copy that keeps it is faithful.
    as_printed = plain(joined(printed)).replace("\n", " ")
    if old in (new, as_printed, as_printed.replace(" ", "")) or not is_sure(alignment, ours):
        return None
    # Two quotation marks in a row are halves of one, in a font that names them wrongly.
    if '""' in new:
        return None
    # From pixels, we cannot tell one quotation mark from another, nor a hyphen from a speck.
    if not all(alignment.line_of(at).exact for at in ours):
        marks = (word for word in printed if not word.text.isalnum())
        if re.search("['\"]", old + new) or any(word.confidence < BEYOND_DOUBT for word in marks):
            return None
    span = span_of(alignment.theirs, theirs[0], theirs[-1])
    return Replace(*span, text) if span and _is_a_slip(old, new, as_printed) else None


def _is_a_slip(old: str, new: str, as_printed: str) -> bool:
    """Say whether the two differ in no way that could be a slip of our own reading."""
    old, new, as_printed = (each.replace('"', "'") for each in (old, new, as_printed))
    tidy = _STRAY_SPACE.sub("", old)
    if tidy in (new, as_printed.replace(" ", "")):
        return True
    if " " not in as_printed and re.sub(r"(?<=[^\W\d_])-(?=[^\W\d_])", "", new) == tidy:
        return True
    pieces, word = re.findall(r"\w+", tidy.lower()), "".join(filter(str.isalpha, new.lower()))
    is_split = tidy.replace(" ", "") == new and len(word) > 3 and word in dictionary()
    return is_split and not all(piece in dictionary() and len(piece) > 2 for piece in pieces)
