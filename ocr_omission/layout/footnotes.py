"""Find a page's footnote marks: those in its text, and those that open its notes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocr_omission.model.layout import DocumentLayout
from ocr_omission.model.words import RAISED, Word, letters_of

NOTE_SIGNS = frozenset("*†‡§¶")
_NUMBER_OR_LETTER = re.compile(rf"\d{{1,3}}|[a-z]|[{RAISED}]+")


class Mark(NamedTuple):
    words: range
    host: range
    """The word that it follows, or the first line of its note."""
    opens_note: bool = False


def marks_on(layout: DocumentLayout, page: int) -> list[Mark]:
    blocks = [block for block in layout.blocks_on(page) if block.role == "body"]
    ours, references, notes = layout.words, list[Mark](), []
    for block in blocks:
        for number in block.lines:
            line = layout.words_in_line(number)
            references += _references(ours, line)
            if len(line) > 2 and not block.table and (mark := mark_at(ours, line[0])):
                text = [at for at in range(mark.stop, line.stop) if letters_of(ours[at].text)]
                notes += [Mark(mark, range(at, line.stop), True) for at in text[:1]]

    def name(mark: Mark) -> str:
        return letters_of(text := ours[mark.words[0]].text) or text

    cited = {*map(name, references)}
    return references + [n for n in notes if ours[n.words[0]].is_raised or name(n) in cited]


def mark_at(words: Sequence[Word], at: int) -> range | None:
    """Return the words of the mark that a word may be part of. A sign may be repeated: **."""
    text, start, end = words[at].text, at, at + 1
    if text not in NOTE_SIGNS:
        return range(start, end) if _NUMBER_OR_LETTER.fullmatch(text) else None
    while start and not words[start].gap and words[start - 1].text == text:
        start -= 1
    while end < len(words) and not words[end].gap and words[end].text == text:
        end += 1
    return range(start, end)


def _references(ours: Sequence[Word], line: range) -> Iterator[Mark]:
    """Yield the first mark after each word. A sign is one whether or not it is raised."""
    host = None
    for at in line:
        word = ours[at]
        if word.is_raised or (word.text in NOTE_SIGNS and not word.gap):
            if host is not None and (mark := mark_at(ours, at)):
                yield Mark(mark, range(host, at))
            host = None
        elif letters_of(word.text):
            host = at if word.role == "body" else None
