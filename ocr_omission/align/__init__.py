"""Link the words of a document's pages with those of its output.

From the surest evidence that a word is there to the weakest.
"""

from collections import Counter
from collections.abc import Sequence
from math import hypot

from ocr_omission.align import same, similar
from ocr_omission.align.illegible import Accounting
from ocr_omission.align.pairing import Pairing
from ocr_omission.align.signs import link_signs
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.layout import DocumentLayout
from ocr_omission.model.words import Link, Word, is_unspaced

_OTHER_TEXT = "The text has almost nothing in common with the page: it may be for another page."
_FEWEST_LETTERS = 100
_SAME_WRITING = 0.8
"""The cosine of letter counts. Two languages in one alphabet give more, and garbled text less."""


def align(
    layout: DocumentLayout,
    theirs: Sequence[Word],
    has_tables: bool = True,
    keeps_all_text: bool = False,
) -> Alignment:
    ours, pages = layout.words, layout.pages
    pairing = Pairing(layout, theirs)
    page_of = [ours[start].page or 0 for start in layout.starts[:-1]]

    same.link_rewritten_dates(pairing, ours, theirs)
    same.link_stretches(pairing)
    same.link_parts(pairing)
    same.link_strays(pairing)
    is_of_other_pages = _is_of_other_pages(pairing)
    same.settle_twins(pairing)
    similar.note_echoes(pairing)
    similar.link_similar(pairing)
    similar.unlink_chance(pairing)
    similar.link_stand_ins(pairing)
    similar.unlink_chance(pairing)
    similar.unlink_displaced(pairing)
    similar.link_replacements(pairing, theirs)
    illegible = Accounting(pairing, page_of, theirs).run()
    if is_of_other_pages and not illegible.unchecked:
        illegible.unchecked = dict.fromkeys(range(len(pages)), _OTHER_TEXT)

    links = [
        Link(pairing.ours.among_words(link.ours), pairing.theirs.among_words(link.theirs), link.how)
        for link in sorted(pairing.links, key=lambda link: (link.theirs, link.ours))
    ]
    links += link_signs(ours, theirs, links)
    links.sort(key=lambda link: (link.theirs, link.ours))
    return Alignment(layout, theirs, links, has_tables, keeps_all_text, illegible)


def _is_of_other_pages(pairing: Pairing) -> bool:
    """A short text has the benefit of the doubt. A loop is the text of no page, but invented."""
    ours, theirs = ({*side.keys} for side in (pairing.ours, pairing.theirs))
    fewer = min(sum(map(len, keys)) for keys in (ours, theirs))
    if pairing.has_boxes or fewer < _FEWEST_LETTERS or 3 * len(theirs) < len(pairing.theirs) < 2000:
        return False
    phrases = [
        {text[start : start + 6] for start in range(min(len(text), 200_000) - 5)}
        for text in (pairing.ours.text, pairing.theirs.text)
    ]
    shared_words = sum(map(len, ours & theirs)) > 0.6 * fewer
    shared_phrases = len(phrases[0] & phrases[1]) >= 0.1 * min(map(len, phrases))
    return not (shared_words or shared_phrases or _is_garbled(pairing))


def _is_garbled(pairing: Pairing) -> bool:
    """Say whether the output has other letters than the page, as OCR in the wrong language has."""
    ours, theirs = (
        Counter("文" if is_unspaced(each) else each for each in side.text[:5000] if each.isalpha())
        for side in (pairing.ours, pairing.theirs)
    )
    shared = sum(count * theirs[letter] for letter, count in ours.items())
    return shared < _SAME_WRITING * hypot(*ours.values()) * hypot(*theirs.values())
