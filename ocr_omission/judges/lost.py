"""What the output leaves out: the words of the page that nothing in it accounts for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from rapidfuzz.distance import Indel

from ocr_omission.model.document import Charge, Document
from ocr_omission.model.reading import CONFIDENT
from ocr_omission.model.values import Value, is_value
from ocr_omission.model.words import Link, Transcript, joined, letters_of

_NEEDED = (0.98, CONFIDENT, 0.85)
"""The confidence to report one letter, two, and more."""
_SHORTEST_PART = 4
_HEADER_ROWS = 4
# What a dash, a bar and a tick box are read as.
_SHAPES = frozenset("一丨口")


def judge(document: Document) -> Iterator[Charge]:
    ours, links = document.ours, document.link_of_ours
    joined_headers = _joined_headers(document)
    for number, run in groupby(range(len(ours)), key=lambda index: ours[index].line):
        line, words = document.lines[number], list(run)
        unread = line.source == "ink" and links.keys().isdisjoint(words)
        if unread or number in document.illegible.lost:
            text = line.text if unread or line.legible else ""
            yield Charge("text", words, (), line.presence / (2 - unread), text, box=line.box)
        elif line.source != "output" and number not in document.illegible.trusted:
            terms = [at for at in words if letters_of(ours[at].text) and ours[at].style != "struck"]
            for is_free, free in groupby(terms, key=lambda at: at not in links):
                if is_free and not joined_headers.issuperset(lost := list(free)):
                    yield from _if_sure(document, lost, words)
    for link in document.links:
        if link.how == "similar" and not document.line_of(link.ours[0]).exact:
            yield from _lost_part(document, link)


def judge_replaced(document: Document) -> Iterator[Charge]:
    """Where changes are not looked for, a word that has another in its place is lost."""
    for link in document.links:
        words = range(*link.ours)
        text = joined(document.ours[slice(*link.ours)])
        if link.how != "instead" or not letters_of(text):
            continue
        if any(map(str.isdigit, text)):
            ours, theirs = Value.of(text), Value.of(joined(document.theirs[slice(*link.theirs)]))
            is_number = sum(map(str.isdigit, text)) >= sum(map(str.isalpha, text))
            is_misread = theirs and is_value(theirs.body) and (is_number or len(words) == 1)
            is_misread = is_misread and not document.line_of(words[0]).exact
            if is_misread or (ours and theirs and ours.is_kept_by(theirs)):
                continue
        for _, run in groupby(words, key=lambda at: document.ours[at].line):
            line = list(run)
            if terms := [at for at in line if letters_of(document.ours[at].text)]:
                yield from _if_sure(document, terms, line)


def _if_sure(document: Document, terms: Sequence[int], line: Sequence[int]) -> Iterator[Charge]:
    words = [document.ours[at] for at in terms]
    text = "".join(word.text for word in words)
    confidence = sum(word.confidence * len(word.text) for word in words) / len(text)
    is_shape = set(text) <= _SHAPES and not document.line_of(terms[0]).exact
    if confidence >= _NEEDED[min(len(text), len(_NEEDED)) - 1] and not is_shape:
        # With the sign, brackets and percent of a number at either end.
        transcript = Transcript(document.ours[line[0] : line[-1] + 1])
        first, last = (
            transcript.extent((at - line[0], at - line[0] + 1)) for at in (terms[0], terms[-1])
        )
        start = Value.at(transcript.text, *first).extent[0] if text[0].isdigit() else first[0]
        end = Value.at(transcript.text, *last).extent[1] if text[-1].isdigit() else last[1]
        span = transcript.words_in((start, end))
        yield Charge("text", range(line[0] + span[0], line[0] + span[1]), (), confidence)


def _lost_part(document: Document, link: Link) -> Iterator[Charge]:
    """The recogniser drops spaces, so that one of our words may be two, of which one is lost."""
    ours = document.ours[slice(*link.ours)]
    text = "".join(word.text for word in ours)
    one, other = letters_of(text), letters_of(joined(document.theirs[slice(*link.theirs)]))
    confidence = min(word.confidence for word in ours)
    if len(one) - len(other) >= _SHORTEST_PART and confidence >= CONFIDENT:
        places = [at for at, character in enumerate(text) for _ in letters_of(character)]
        for step in Indel.opcodes(one, other):
            start, end = step.src_start, step.src_end
            if step.tag == "delete" and end - start >= _SHORTEST_PART:
                part = text[places[start] : places[end - 1] + 1]
                yield Charge("text", range(*link.ours), range(*link.theirs), confidence, part)


def _joined_headers(document: Document) -> set[int]:
    """A table that goes on over pages repeats its header, which the output rightly gives once."""
    ours, theirs = document.ours, document.theirs
    headers: dict[int, set[str]] = defaultdict(set)
    tops: dict[int, dict[int, float]] = defaultdict(dict)
    for link in document.links if len(document.pages) > 1 else ():
        if cell := theirs[link.theirs[0]].cell:
            word, top = ours[link.ours[0]], tops[cell.table]
            if cell.row < _HEADER_ROWS:
                headers[cell.table].update(letters_of(w.text) for w in ours[slice(*link.ours)])
            top[word.page or 0] = min(word.place.bottom, top.get(word.page or 0, word.place.bottom))
            top[-1] = min(word.page or 0, top.get(-1, len(document.pages)))
    going_on = defaultdict(list)
    for table, top in tops.items():
        for page in top.keys() - {-1, top[-1]}:
            going_on[page].append((top[page], headers[table]))
    lines = groupby(range(len(ours)), key=lambda at: ours[at].line) if going_on else ()
    excused: set[int] = set()
    for _, run in lines:
        words = list(run)
        first, letters = ours[words[0]], {letters_of(ours[at].text) for at in words} - {""}
        for top_row, header in going_on[first.page or 0]:
            if first.place.top < top_row and letters <= header:
                excused.update(words)
    return excused
