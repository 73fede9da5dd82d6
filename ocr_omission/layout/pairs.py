"""What belongs together on a page: label and value, word and footnote, caption and table."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Literal, NamedTuple

from ocr_omission.model.boxes import Box
from ocr_omission.model.layout import Block, DocumentLayout
from ocr_omission.model.markers import CAPTION, SENTENCE_END
from ocr_omission.model.reading import Line
from ocr_omission.model.rows import rows_of
from ocr_omission.model.words import letters_of

_LONGEST_LABEL, _LONGEST_VALUE = 40, 60
"""In characters."""
_FARTHEST_VALUE = 15
"""In heights of its label."""
_COLONS = (":", "：")
_COLON = re.compile(r":(\s|$)|：")
_TABLE_CAPTION = re.compile(r"(?i)\s*(tab|exhibit|таблица|表)")
_NOTE_MARK = re.compile(r"\d{1,3}|[a-z]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


class Pair(NamedTuple):
    """Two runs of the document's words, of which the second is read right after the first."""

    kind: Literal["field", "reference", "note"]
    """A label and its value, a word and its footnote's mark, or a footnote's mark and its text."""
    first: range
    second: range
    is_sure: bool = False
    """Whether the page can be read in no other way, as with a value level with a label's colon."""


def pairs_on(layout: DocumentLayout, page: int) -> list[Pair]:
    blocks = [block for block in layout.blocks_on(page) if block.role == "body"]
    outside_tables = [n for block in blocks if not block.table for n in block.lines]
    in_forms = [
        n for block in blocks if not (block.table and block.table.is_evident) for n in block.lines
    ]
    prose = {n for block in blocks if _is_prose(layout, block) for n in block.lines}
    return [*_fields(layout, in_forms, prose), *_footnotes(layout, outside_tables)]


def captioned_tables(layout: DocumentLayout, page: int) -> list[tuple[Block, Block]]:
    """Return the caption or heading of each table that has one, and the table."""
    blocks = [block for block in layout.blocks_on(page) if block.role == "body"]

    def is_caption(block: Block) -> bool:
        text = layout.lines[block.lines.start].text
        return not block.table and bool(CAPTION.match(text) and _TABLE_CAPTION.match(text))

    over = [(a, b) for a, b in pairwise(blocks) if b.table and is_caption(a)]
    under = [(b, a) for a, b in pairwise(blocks) if a.table and is_caption(b)]
    headed = [
        (a, b)
        for a, b in pairwise(blocks)
        if b.table and a.type in ("heading", "caption") and _is_over(a.box, b.box)
    ]
    return max(over, under, headed, key=len)


def _is_over(upper: Box, lower: Box) -> bool:
    return upper.middle < lower.top and upper.left < lower.right and lower.left < upper.right


def _is_prose(layout: DocumentLayout, block: Block) -> bool:
    """A form's lines may be taken for a paragraph, but most of them have a colon."""
    colons = sum(bool(_COLON.search(layout.lines[n].text)) for n in block.lines)
    return len(block.lines) > 2 and block.is_running_text and 2 * colons < len(block.lines)


def _fields(layout: DocumentLayout, numbers: Sequence[int], prose: set[int]) -> Iterator[Pair]:
    lines = layout.lines
    short = [n for n in numbers if len(lines[n].text) < _LONGEST_LABEL + _LONGEST_VALUE]

    def words(number: int) -> range:
        return layout.words_in(range(number, number + 1))

    taken: set[int] = set()
    rows = rows_of(short, lambda n: lines[n].box)
    for row in rows:
        for number, following in zip(row, [*row[1:], None], strict=True):
            line = lines[number]
            if number in taken or number in prose:
                continue
            if colon := _inner_colon(layout, words(number)):
                own = words(number)
                taken.add(number)
                yield Pair("field", range(own.start, colon + 1), range(colon + 1, own.stop), True)
            elif following is not None and _is_beside(line, lines[following]):
                taken |= {number, following}
                yield Pair("field", words(number), words(following), line.text.endswith(_COLONS))
    for above, below in pairwise(rows):
        for upper, lower in product(set(above) - taken - prose, set(below) - taken):
            if _is_under(lines[upper], lines[lower]):
                taken.add(lower)
                yield Pair("field", words(upper), words(lower))


def _inner_colon(layout: DocumentLayout, words: range) -> int | None:
    """Return where the label ends, in a line that has its value too."""
    ours, text = layout.words, layout.lines[layout.words[words[0]].line].text
    if sum(map(text.count, _COLONS)) != 1 or text[0].islower() or text.find(":") > _LONGEST_LABEL:
        return None
    colons = (at for at in words[1:-1] if ours[at].text in _COLONS)
    return next((at for at in colons if ours[at + 1].gap or ours[at].text == "："), None)


def _may_be_field(label: Line, value: Line) -> bool:
    is_label = len(label.text) <= _LONGEST_LABEL and any(map(str.isalpha, label.text))
    is_value = len(value.text) <= _LONGEST_VALUE and bool(letters_of(value.text))
    goes_on = value.text[:1].islower() and value.text.count(" ") > 3
    if not (is_label and is_value) or goes_on or _COLON.search(value.text):
        return False
    if label.text[0].islower() or label.text[0] == "(":
        return False
    # Without a colon, its type or its lack of figures must set a label apart.
    has_figures = [2 * sum(map(str.isdigit, each.text)) > len(each.text) for each in (label, value)]
    is_set_apart = label.setting.font != value.setting.font or has_figures == [False, True]
    return label.text.endswith(_COLONS) or (is_set_apart and not SENTENCE_END.search(label.text))


def _is_beside(label: Line, value: Line) -> bool:
    gap = value.box.left - label.box.right
    return -1 < gap / label.height < _FARTHEST_VALUE and _may_be_field(label, value)


def _is_under(label: Line, value: Line) -> bool:
    drop, indent = value.box.top - label.box.bottom, abs(value.box.left - label.box.left)
    is_close = -label.height / 2 < drop < 1.5 * label.height and indent < label.height
    return is_close and _may_be_field(label, value)


def _footnotes(layout: DocumentLayout, numbers: Sequence[int]) -> Iterator[Pair]:
    ours, marks, openings = layout.words, set(), []
    for number in numbers:
        words = layout.words_in(range(number, number + 1))
        if len(words) > 2 and _NOTE_MARK.fullmatch(ours[words[0]].text):
            openings.append(words)
        for at in words[1:]:
            if ours[at].is_raised and _NOTE_MARK.fullmatch(ours[at].text):
                host = next(
                    (n for n in range(at - 1, words.start - 1, -1) if _is_term(layout, n)), 0
                )
                if host and not ours[host].is_raised and ours[host].role == "body":
                    marks.add(letters_of(ours[at].text))
                    yield Pair("reference", range(host, at), range(at, at + 1))
    for words in openings:
        if ours[words[0]].is_raised or letters_of(ours[words[0]].text) in marks:
            yield Pair("note", words[:1], words[1:])


def _is_term(layout: DocumentLayout, at: int) -> bool:
    return bool(letters_of(layout.words[at].text))
