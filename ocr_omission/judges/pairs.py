"""Every word is in the output, but with the wrong partner: a label or a caption.

The links may pair a repeated word with its twin, so a fault must show in the output's own text.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ocr_omission.layout.pairs import Field, captioned_tables, fields_on
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Remark
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Word, joined, letters_of

_UNDER_LABEL = Remark(
    "“{}” belongs to “{}” on the page and to “{}” in the output",
    "“{}”在页面上属于“{}”，在输出中却属于“{}”",
)
_UNDER_CAPTION = Remark(
    "The table captioned “{1}” has the caption “{2}” in the output",
    "标题为“{1}”的表格，在输出中配上了标题“{2}”",
)
_LONGEST_QUOTE = 60


class _Fault(NamedTuple):
    ours: range
    place: int
    quotes: tuple[str, str, str]
    """The words at fault, and their partners on the page and in the output."""


def judge(alignment: Alignment) -> Iterator[Difference]:
    for page in range(len(alignment.pages)):
        # Where there are boxes, they say what stands beside what.
        fields = [] if alignment.has_boxes else fields_on(alignment.layout, page)
        yield from _difference(_UNDER_LABEL, [*_moved_values(alignment, fields)])
        yield from _difference(_UNDER_CAPTION, [*_crossed_captions(alignment, page)])


def _difference(remark: Remark, faults: Sequence[_Fault]) -> Iterator[Difference]:
    if faults:
        ours, place, quotes = faults[0]
        shown = [quote[:_LONGEST_QUOTE] for quote in quotes]
        yield Difference(
            "misplaced",
            ours,
            [place],
            1 - 0.5 / len(faults),
            text=f"{shown[1]} {shown[0]}",
            output=f"{shown[2]} {shown[0]}",
            remark=Remark(*(each.format(*shown) for each in remark)),
            detail=repr(sorted(fault.quotes for fault in faults)),
        )


def _moved_values(alignment: Alignment, fields: Sequence[Field]) -> Iterator[_Fault]:
    """Yield the values that the output gives to another field's label."""
    theirs = alignment.theirs
    if len(fields) < 2 or all(_is_kept(alignment, field) for field in fields):
        return
    labels = {field: place for field in fields if (place := _place_of(alignment, field.label))}
    in_order = sorted(labels, key=lambda field: labels[field].start)
    starts = [labels[field].start for field in in_order]
    moves = []
    for field in labels:
        if _is_kept(alignment, field) or not (place := _place_of(alignment, field.value)):
            continue
        if not (before := bisect(starts, place.start)):
            continue
        word = theirs[place.start]
        heads = [each for each in labels if _is_headed_by(word, theirs[labels[each].start])]
        if field in heads:
            continue
        other = in_order[before - 1]
        if heads and not _is_in_row(word, theirs[labels[other].start]):
            other = heads[0]
        if _letters(alignment.ours, other.label) != _letters(alignment.ours, field.label):
            is_next = other in heads or not _letters(theirs, range(labels[other].stop, place.start))
            moves.append((field, other, place.start, is_next))
    givers, takers = ({move[side] for move in moves if move[-1]} for side in (0, 1))
    for field, other, start, is_next in moves:
        # Where the page may be read in other ways too, only an exchange is a fault.
        if (field.is_sure and other.is_sure) or (is_next and other in givers and field in takers):
            runs = (field.value, field.label, other.label)
            what, own_text, other_text = (_text(alignment, run) for run in runs)
            ours = range(
                min(field.label[0], field.value[0]), max(field.label[-1], field.value[-1]) + 1
            )
            is_together = len(ours) == len(field.label) + len(field.value)
            yield _Fault(ours if is_together else field.value, start, (what, own_text, other_text))


def _is_kept(alignment: Alignment, field: Field) -> bool:
    """Say whether the output has the value's opening right after the label."""
    opening = field.value[:6]
    wanted = _letters(alignment.ours, field.label) + _letters(alignment.ours, opening)
    return any(
        _letters(alignment.theirs, range(start, start + len(field.label) + 20)).startswith(wanted)
        for start in _starts_of(alignment, field.label)
    )


def _place_of(alignment: Alignment, words: range) -> range | None:
    """Return where the output has these words, all together."""
    theirs, wanted = alignment.theirs, _letters(alignment.ours, words)
    for start in _starts_of(alignment, words):
        end, given = start, ""
        while len(given) < len(wanted) and end < len(theirs):
            given += letters_of(theirs[end].text)
            end += 1
        if given == wanted:
            return range(start, end)
    return None


def _starts_of(alignment: Alignment, words: range) -> Iterator[int]:
    """Yield where these words would start in the output, going by the link of each in turn."""
    ours, theirs = alignment.ours, alignment.theirs
    for at in words:
        if (link := alignment.link_of_ours.get(at)) and letters_of(ours[at].text):
            start, lacking = link.theirs[0], len(_letters(ours, range(words.start, link.ours[0])))
            while lacking > 0 and start:
                start -= 1
                lacking -= len(letters_of(theirs[start].text))
            yield start


def _is_headed_by(value: Word, label: Word) -> bool:
    """Say whether a value is in the cell under a label, as in a form written as a table."""
    below, above = value.cell, label.cell
    if not (below and above) or (below.table, below.column) != (above.table, above.column):
        return False
    return below.row == above.row + above.rows


def _is_in_row(value: Word, label: Word) -> bool:
    return bool(value.cell and label.cell and value.cell[:2] == label.cell[:2])


def _crossed_captions(alignment: Alignment, page: int) -> Iterator[_Fault]:
    """Yield the tables that come in another order than their captions do."""
    captioned = captioned_tables(alignment.layout, page)
    if len(captioned) < 2:
        return
    captions, tables = (_own_places(alignment, blocks) for blocks in zip(*captioned, strict=True))
    for one, other in combinations(range(len(captioned)), 2):
        if _order(captions[one], captions[other]) * _order(tables[one], tables[other]) < 0:
            own, given = (alignment.layout.words_in(captioned[n][0].lines) for n in (one, other))
            words = alignment.layout.words_in(captioned[one][1].lines)
            what, own_text, other_text = (_text(alignment, run) for run in (words, own, given))
            yield _Fault(words, tables[one][0], (what, own_text, other_text))


def _own_places(alignment: Alignment, blocks: Sequence[Block]) -> list[list[int]]:
    """Return where the output has the words that set each block apart from the others."""
    ours, runs = alignment.ours, [alignment.layout.words_in(block.lines) for block in blocks]
    counts = Counter(key for run in runs for key in {letters_of(ours[at].text) for at in run})
    own = ([at for at in run if counts[letters_of(ours[at].text)] == 1] for run in runs)
    links = (filter(None, map(alignment.link_of_ours.get, each)) for each in own)
    return [sorted(link.theirs[0] for link in each if link.how == "same") for each in links]


def _order(one: Sequence[int], other: Sequence[int]) -> int:
    """Return 1 if nearly all of `one` come first, -1 if those of `other` do, and else 0."""
    if not (one and other):
        return 0
    (a, b), (c, d) = ((each[len(each) // 8], each[-1 - len(each) // 8]) for each in (one, other))
    return (b < c) - (d < a)


def _letters(words: Sequence[Word], run: range) -> str:
    return "".join(letters_of(word.text) for word in words[run.start : run.stop])


def _text(alignment: Alignment, run: range) -> str:
    return joined(alignment.ours[run.start : run.stop])
