"""What the output leaves out: the words of the page that nothing in it accounts for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rapidfuzz.distance import Indel

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.reading import CONFIDENT
from ocr_omission.model.values import Value, is_value
from ocr_omission.model.words import Link, Transcript, joined, letters_of

_NEEDED = (0.98, CONFIDENT, 0.85)
"""The confidence to report one letter, two, and more."""
_SHORTEST_PART = 4
# What a dash, a bar, a tick box, ± and + are read as.
_SHAPES = frozenset("一丨口土士十冈区囚回")


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, links = alignment.ours, alignment.link_of_ours
    given_once = _given_once(alignment)
    for number, in_line in groupby(range(len(ours)), key=lambda index: ours[index].line):
        line, words = alignment.lines[number], list(in_line)
        if number in given_once:
            continue
        unread = line.source == "ink" and links.keys().isdisjoint(words)
        if unread or number in alignment.illegible.lost:
            text = line.text if unread or line.legible else ""
            yield Difference("text", words, (), line.presence / (2 - unread), text, box=line.box)
        elif line.source != "output" and number not in alignment.illegible.trusted:
            terms = [at for at in words if letters_of(ours[at].text) and ours[at].style != "struck"]
            for role, run in groupby(terms, key=lambda at: at not in links and ours[at].role):
                if role:
                    yield from _if_sure(alignment, list(run), words)
    for link in alignment.links:
        if link.how == "similar" and not alignment.line_of(link.ours[0]).exact:
            yield from _lost_part(alignment, link)


def judge_replaced(alignment: Alignment) -> Iterator[Difference]:
    """Where changes are not looked for, a word that has another in its place is lost."""
    for link in alignment.links:
        words = range(*link.ours)
        text = joined(alignment.ours[slice(*link.ours)])
        if link.how != "instead" or not letters_of(text):
            continue
        if any(map(str.isdigit, text)):
            ours, theirs = Value.of(text), Value.of(joined(alignment.theirs[slice(*link.theirs)]))
            is_number = sum(map(str.isdigit, text)) >= sum(map(str.isalpha, text))
            is_misread = theirs and is_value(theirs.body) and (is_number or len(words) == 1)
            is_misread = is_misread and not alignment.line_of(words[0]).exact
            if is_misread or (ours and theirs and ours.is_kept_by(theirs)):
                continue
        for _, run in groupby(words, key=lambda at: alignment.ours[at].line):
            line = list(run)
            if terms := [at for at in line if letters_of(alignment.ours[at].text)]:
                yield from _if_sure(alignment, terms, line)


def _if_sure(
    alignment: Alignment, terms: Sequence[int], line: Sequence[int]
) -> Iterator[Difference]:
    words = [alignment.ours[at] for at in terms]
    text = "".join(word.text for word in words)
    confidence = sum(word.confidence * len(word.text) for word in words) / len(text)
    is_shape = set(text) <= _SHAPES and not alignment.line_of(terms[0]).exact
    if confidence >= _NEEDED[min(len(text), len(_NEEDED)) - 1] and not is_shape:
        # With the sign, brackets and percent of a number at either end.
        transcript = Transcript(alignment.ours[line[0] : line[-1] + 1])
        first, last = (
            transcript.extent((at - line[0], at - line[0] + 1)) for at in (terms[0], terms[-1])
        )
        start = Value.at(transcript.text, *first).extent[0] if text[0].isdigit() else first[0]
        end = Value.at(transcript.text, *last).extent[1] if text[-1].isdigit() else last[1]
        span = transcript.words_in((start, end))
        yield Difference("text", range(line[0] + span[0], line[0] + span[1]), (), confidence)


def _lost_part(alignment: Alignment, link: Link) -> Iterator[Difference]:
    """The recogniser drops spaces, so that one of our words may be two, of which one is lost."""
    ours = alignment.ours[slice(*link.ours)]
    text = "".join(word.text for word in ours)
    one, other = letters_of(text), letters_of(joined(alignment.theirs[slice(*link.theirs)]))
    confidence = min(word.confidence for word in ours)
    if len(one) - len(other) >= _SHORTEST_PART and confidence >= CONFIDENT:
        places = [at for at, character in enumerate(text) for _ in letters_of(character)]
        for step in Indel.opcodes(one, other):
            start, end = step.src_start, step.src_end
            if step.tag == "delete" and end - start >= _SHORTEST_PART:
                part = text[places[start] : places[end - 1] + 1]
                yield Difference("text", range(*link.ours), range(*link.theirs), confidence, part)


def _given_once(alignment: Alignment) -> set[int]:
    """Return the lines that the output may lack, as it has them from another page."""
    layout = alignment.layout
    if alignment.keeps_all_text:
        return set()
    excused, standing = set(layout.repeated), set()
    for copy, original in sorted(layout.repeated.items(), reverse=True):
        words = layout.words_in_line(copy)
        if copy in standing or 2 * sum(at in alignment.link_of_ours for at in words) >= len(words):
            standing.add(original)
    return excused | standing
