"""Link the words of a document's pages with those of its output.

From the surest evidence that a word is there to the weakest.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ocr_omission.align import same, similar
from ocr_omission.align.illegible import Accounting
from ocr_omission.align.pairing import Pairing
from ocr_omission.align.signs import link_signs
from ocr_omission.layout import Layout
from ocr_omission.model.document import Document
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.words import Link, Word, split_words

_OTHER_TEXT = "The text has next to nothing in common with the page: it is for another page."
_FEWEST_LETTERS = 100


def align(
    pages: Sequence[PageReading],
    layouts: Sequence[Layout],
    theirs: Sequence[Word],
    has_tables: bool = True,
) -> Document:
    lines = [line for page in pages for line in page.lines]
    page_of = [number for number, page in enumerate(pages) for _ in page.lines]
    ours = [word for n, line in enumerate(lines) for word in _words_of(line, n, page_of[n])]
    pairing = Pairing(pages, lines, ours, theirs)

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
    roles = [layouts[page].role_of(line.box) for page, line in zip(page_of, lines, strict=True)]
    return Document(pages, lines, roles, ours, theirs, links, has_tables, illegible)


def _words_of(line: Line, number: int, page: int) -> Iterator[Word]:
    """A footnote's number is a word of its own. A line that we cannot read is one without text."""
    if not line.text.strip():
        yield Word("", "\n", page, line.box, 0, number)
    # A maths font is no reason to cut a word.
    styles = [style.replace("formula", "") for style in line.styles] or [""] * len(line.text)
    reached = -1
    for _, (first, last) in split_words(line.text):
        for _, run in groupby(range(first, last), key=styles.__getitem__):
            start, *rest = run
            end = start + len(rest) + 1
            yield Word(
                line.text[start:end],
                "\n" if reached < 0 else " " if start > reached else "",
                page,
                line.box_of(start, end),
                1.0 if line.exact else line.confidence(start, end),
                number,
                line.styles[start] if line.styles else "",
            )
            reached = end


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
    return not shared_words and len(phrases[0] & phrases[1]) < 0.1 * min(map(len, phrases))
