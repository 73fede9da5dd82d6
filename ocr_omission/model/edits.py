"""The edits that `repair` can make. Spans count the characters of the decoded file."""

from dataclasses import dataclass
from typing import NamedTuple

from ocr_omission.model.words import Span

Rows = tuple[tuple[str, ...], ...]
"""The text of a table's cells. The first row is its header."""


class Passage(NamedTuple):
    """A block of the page, to be written into the output."""

    content: str | Rows
    marker: str = ""
    """Of a list item: "-" for a bullet, or its number or letter as it is printed."""


@dataclass(frozen=True)
class Edit:
    file: str
    span: Span


@dataclass(frozen=True)
class Replace(Edit):
    """Put words in place of others, or of nothing. They keep the spaces at their ends."""

    text: str
    joins_left: bool = False
    joins_right: bool = False
    """Whether a space on that side must go."""


@dataclass(frozen=True)
class Delete(Edit):
    """Take out words, or whole blocks."""


@dataclass(frozen=True)
class Insert(Edit):
    """Add blocks after the block that the word at `span` ends, or before one that it starts."""

    passages: tuple[Passage, ...]
    is_before: bool = False


@dataclass(frozen=True)
class Fill(Edit):
    """Add blocks to a file that has no words."""

    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Rewrite(Edit):
    """Put blocks in place of the whole blocks from the first word of `span` to its last."""

    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Rebuild(Edit):
    """Put tables, and any text around them, in place of the rows or lines that have these words."""

    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Reorder(Edit):
    """Let whole blocks change places. Each is given from its first word to its last."""

    in_order: tuple[Span, ...]
