"""Pair our reading with the output, step by step, and say what is left on either side."""

from collections.abc import Sequence

from ocr_omission.check.text import changes, exact, filler, misreads, repeats
from ocr_omission.check.text.comparison import Comparison
from ocr_omission.check.text.differences import Differences
from ocr_omission.check.text.illegible import account_for_illegible
from ocr_omission.check.text.inventions import find_inventions
from ocr_omission.check.text.omissions import find_omissions
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block
from ocr_omission.model.reading import Reading

_OTHER_TEXT = "The text has next to nothing in common with the page: it is for another page."
_PHRASE = 6
_FEWEST_PHRASES = 100
_LONGEST_LOOP = 2000


def compare(
    readings: Sequence[Reading], output: str | Sequence[Block], *, verify: bool = False
) -> list[Differences]:
    """For each page, how its reading differs from `output`: one text, or one page's blocks."""
    comparison = Comparison(readings, output)
    _pair(comparison, verify)
    illegible = account_for_illegible(comparison)
    judged = comparison.blocks or illegible.unchecked
    if not judged and _is_of_other_pages(comparison, verify):
        return [Differences(unchecked=_OTHER_TEXT) for _ in readings]
    pages = [Differences() for _ in readings]
    if verify and readings:
        for span, other, change in list(changes.find_changes(comparison)):
            differences = pages[comparison.page_of(span[0])]
            if comparison.line_of(span[0]).exact:
                differences.findings.append(change.finding)
            else:
                differences.doubts.append(change)
            # What differs within a changed value is not lost or invented as well.
            comparison.ours.pair(span, comparison.theirs, other)
        for page, added in find_inventions(comparison, illegible):
            if isinstance(added, Finding):
                pages[page].findings.append(added)
            else:
                pages[page].doubts.append(added)
    for page, finding in find_omissions(comparison, illegible):
        pages[page].findings.append(finding)
    for page, reason in illegible.unchecked.items():
        pages[page] = Differences(unchecked=reason)
    return pages


def _pair(comparison: Comparison, verify: bool) -> None:
    """From the surest evidence that a word is there to the weakest."""
    changes.pair_rewritten_dates(comparison)
    if comparison.blocks:
        exact.pair_whole_words(comparison, in_place=True)
    exact.pair_whole_words(comparison)
    filler.note_echoes(comparison)
    misreads.pair_similar_words(comparison)
    exact.pair_parts_of_words(comparison)
    misreads.pair_similar_words(comparison)
    filler.part_chance_pairs(comparison)
    repeats.settle_repeats(comparison)
    misreads.pair_stand_ins(comparison, misreads.as_misread)
    filler.part_chance_pairs(comparison)
    if verify:
        misreads.pair_stand_ins(comparison, changes.as_value)


def _is_of_other_pages(comparison: Comparison, verify: bool) -> bool:
    """A short text has the benefit of the doubt. A loop is the text of no page, but invented."""
    ours, theirs = (
        {text[start : start + _PHRASE] for start in range(len(text) - _PHRASE + 1)}
        for text in (comparison.ours.text, comparison.theirs.text)
    )
    fewer = min(len(ours), len(theirs))
    is_a_loop = verify and len(theirs) < min(_LONGEST_LOOP, 0.4 * len(comparison.theirs))
    return fewer >= _FEWEST_PHRASES and len(ours & theirs) < 0.1 * fewer and not is_a_loop
