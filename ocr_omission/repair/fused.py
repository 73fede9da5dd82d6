"""Find words of the output that have a second word of the page fused to them.

Correcting such a word would remove the second one, as when 2.16 and a footnote's 8 are 2.168.
"""

from collections.abc import Container, Iterator

from rapidfuzz.distance import LCSseq

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.boxes import overlap
from ocr_omission.model.words import joined, letters_of


def has_fused_words(alignment: Alignment, stretch: range, written: Container[int]) -> bool:
    """Say whether a stretch of the output has such a word, whose second one is not `written`."""
    links = {link for at in stretch if (link := alignment.link_of_theirs.get(at))}
    return any(
        is_fused(
            alignment, range(*ours), letters_of(joined(alignment.theirs[slice(*theirs)])), written
        )
        for ours, theirs, how in links
        if how != "same"
    )


def is_fused(alignment: Alignment, ours: range, old: str, written: Container[int]) -> bool:
    """Say whether the letters `old` are these words and a neighbour that is not `written`."""
    new = letters_of(joined(alignment.ours[ours.start : ours.stop]))
    if len(old) <= len(new):
        return False
    shared, neighbours = LCSseq.similarity(old, new), _unmatched_neighbours(alignment, ours)
    keys = (letters_of(alignment.ours[at].text) for at in neighbours if at not in written)
    return any(
        2 * (LCSseq.similarity(old, both) - shared) > len(key)
        for key in keys
        for both in (key + new, new + key)
    )


def _unmatched_neighbours(alignment: Alignment, ours: range) -> Iterator[int]:
    """Yield each word next to these that the output lacks or garbles.

    A word that touches them counts too, as a footnote's mark may be anywhere in our reading order.
    """
    layout, last = alignment.layout, alignment.ours[ours[-1]]
    reach = last.place._replace(right=last.place.right + last.place.height)
    on_page = (at for b in layout.blocks_on(last.page or 0) for at in layout.words_in(b.lines))
    touching = [at for at in on_page if overlap(alignment.ours[at].place, reach) > 0]
    for at in {ours.start - 1, ours.stop, *touching}.difference(ours):
        link = alignment.link_of_ours.get(at)
        if 0 <= at < len(alignment.ours) and not (link and link.how == "same"):
            yield at
