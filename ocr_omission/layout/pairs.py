"""What belongs together on a page: a label and its value, a caption and its table."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ocr_omission.model.boxes import Box
from ocr_omission.model.layout import Block, DocumentLayout
from ocr_omission.model.markers import SENTENCE_END
from ocr_omission.model.reading import Line
from ocr_omission.model.rows import rows_of
from ocr_omission.model.words import letters_of

_LONGEST_LABEL, _LONGEST_VALUE = 40, 60
"""In characters."""
_FARTHEST_VALUE = 15
"""In heights of its label."""
_COLONS = (":", "：")
_COLON = re.compile(r":(\s|$)|：")
_TABLE_CAPTION = re.compile(
    r"\s*(?i:tab(le|la|ela|elle|leau)?|exhibit|schedule|таблица|表)[\s.]*"
    r"([A-Z]?[.-]?\d|([IVX]+|[A-Z])\b)"
)


class Field(NamedTuple):
    """A label and its value, as positions among the document's words."""

    label: range
    value: range
    is_sure: bool = False
    """Whether the page can be read in no other way, as with a value level with a label's colon."""


def fields_on(layout: DocumentLayout, page: int) -> list[Field]:
    """Return the fields of a page's forms. Those in an evident table are judged as its cells."""
    blocks = [
        block
        for block in layout.blocks_on(page)
        if block.role == "body" and not (block.table and block.table.is_evident)
    ]
    prose = {n for block in blocks if _is_prose(layout, block) for n in block.lines}
    return [*_fields(layout, [n for block in blocks for n in block.lines], prose)]


def captioned_tables(layout: DocumentLayout, page: int) -> list[tuple[Block, Block]]:
    """Return the caption or heading of each table that has one, and the table."""
    blocks = [block for block in layout.blocks_on(page) if block.role == "body"]

    def is_caption(block: Block) -> bool:
        text = layout.lines[block.lines.start].text
        return not block.table and bool(_TABLE_CAPTION.match(text))

    def is_title(block: Block) -> bool:
        is_short = len(block.lines) == 1 and not SENTENCE_END.search(
            layout.lines[block.lines[0]].text
        )
        return block.type in ("heading", "caption") or (is_short and not block.table)

    over = [(a, b) for a, b in pairwise(blocks) if b.table and is_caption(a)]
    under = [(b, a) for a, b in pairwise(blocks) if a.table and is_caption(b)]
    headed = [
        (a, b) for a, b in pairwise(blocks) if b.table and is_title(a) and _is_over(a.box, b.box)
    ]
    return max(over, under, headed, key=len)


def _is_over(upper: Box, lower: Box) -> bool:
    return upper.middle < lower.top and upper.left < lower.right and lower.left < upper.right


def _is_prose(layout: DocumentLayout, block: Block) -> bool:
    """Say whether a block is a paragraph, and no form, most of whose lines have a colon."""
    colons = sum(bool(_COLON.search(layout.lines[n].text)) for n in block.lines)
    return len(block.lines) > 2 and block.is_running_text and 2 * colons < len(block.lines)


def _fields(layout: DocumentLayout, numbers: Sequence[int], prose: set[int]) -> Iterator[Field]:
    lines, words = layout.lines, layout.words_in_line
    short = [n for n in numbers if len(lines[n].text) < _LONGEST_LABEL + _LONGEST_VALUE]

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
                yield Field(range(own.start, colon + 1), range(colon + 1, own.stop), True)
            elif following is not None and _is_beside(line, lines[following]):
                taken |= {number, following}
                yield Field(words(number), words(following), line.text.endswith(_COLONS))
    stacked: set[int] = set()
    for above, below in pairwise(rows):
        for upper, lower in product(set(above) - taken - prose, set(below) - taken):
            if _is_under(lines[upper], lines[lower]):
                taken.add(lower)
                stacked.add(upper)
                yield Field(words(upper), words(lower))
    for row in rows:
        if _is_row_of_two(layout, row) and taken.isdisjoint(row) and stacked.isdisjoint(row):
            yield Field(words(row[0]), words(row[1]))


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


def _is_row_of_two(layout: DocumentLayout, row: Sequence[int]) -> bool:
    """Say whether two lines are a whole row of a list in columns, however far apart they are."""
    first, last = (layout.blocks[layout.block_numbers[n]] for n in (row[0], row[-1]))
    return len(row) == 2 and first is last and bool(first.table)


def _is_under(label: Line, value: Line) -> bool:
    drop, indent = value.box.top - label.box.bottom, abs(value.box.left - label.box.left)
    is_close = -label.height / 2 < drop < 1.5 * label.height and indent < label.height
    return is_close and _may_be_field(label, value)
