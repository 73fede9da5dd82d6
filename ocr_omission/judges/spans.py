"""Markdown has no spans, so a parser may write a heading in each cell that it stands over."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ocr_omission.model.alignment import Alignment
from ocr_omission.model.words import letters_of

_DATUM = re.compile(r"(?!(19|20)\d\d$)[\d.,]+|(?i:yes|no|y|n)|[是否有无]")
_PLACEHOLDER = re.compile(r"(?:Col(?:umn)? ?|Unnamed )?\d\d?")
_HEADER_ROWS = 3
_LONGEST_LABEL = 4
"""Words."""


def spans_written_out(alignment: Alignment) -> set[int]:
    """Return the output's words in cells that copy the next cell, or that only fill a header."""
    theirs, links = alignment.theirs, alignment.link_of_theirs
    cells: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, word in enumerate(theirs):
        if word.cell and letters_of(word.text):
            cells[word.cell[:3]].append(index)
    texts = {cell: " ".join(theirs[at].text for at in words) for cell, words in cells.items()}
    rows = {cell[:2] for cell, words in cells.items() if not links.keys().isdisjoint(words)}
    headings: dict[int, set[str]] = defaultdict(set)
    for (table, row, _), words in cells.items():
        if row < _HEADER_ROWS:
            headings[table].update(theirs[at].text for at in words if at in links)
    excused = set()
    for (table, row, column), words in cells.items():
        text = texts[table, row, column]
        beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        may_span = row < _HEADER_ROWS - 1 or not column or not _DATUM.fullmatch(text)
        if may_span and (table, row) in rows and text in (texts.get((table, *at)) for at in beside):
            excused.update(words)
        elif not row and _PLACEHOLDER.fullmatch(text):
            excused.update(words)  # Markdown's table must have a header.
        elif not row:
            # A header of several rows is joined into one, or given again where a table is cut.
            known = headings[table] | headings[table - 1]
            excused.update(at for at in words if theirs[at].text in known)
    return excused


def is_spare_label(alignment: Alignment, run: Sequence[int], printed: str) -> bool:
    """Say whether spare words only repeat a label, in a header or on a line of their own.

    `printed` is the page's letters. Such a copy tells a reader nothing that the page does not.
    """
    theirs = alignment.theirs
    words = [theirs[at] for at in run]
    if len(words) > _LONGEST_LABEL or any(_DATUM.fullmatch(word.text) for word in words):
        return False
    around = (at for at in (run[0] - 1, run[-1] + 1) if 0 <= at < len(theirs))
    is_alone = {theirs[at].line for at in around}.isdisjoint(word.line for word in words)
    is_apart = cell.row == 0 if (cell := words[-1].cell) else is_alone
    return is_apart and all(letters_of(word.text) in printed for word in words)
