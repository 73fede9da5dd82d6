"""A document's pages beside its output, and what a judge says of the two."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ocr_omission.model.boxes import Box
from ocr_omission.model.finding import Change, Edit, Kind, Remark, Role, TableShown
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.words import Link, Word


@dataclass
class Illegible:
    """What became of the lines that we see but cannot read."""

    lost: set[int] = field(default_factory=set)
    trusted: set[int] = field(default_factory=set)
    """The output has text that may be theirs, which is all that we can tell."""
    stand_ins: set[int] = field(default_factory=set)
    """The words of that text."""
    unchecked: dict[int, str] = field(default_factory=dict)
    """Pages on which a lost line would not show, and the reason to give."""


@dataclass(frozen=True)
class Document:
    pages: Sequence[PageReading]
    lines: Sequence[Line]
    """Of all the pages. `line` of one of our words is a position in this."""
    roles: Sequence[Role]
    """Of each of those lines."""
    ours: Sequence[Word]
    """Line by line as they were read, which need not be the order in which a person reads."""
    theirs: Sequence[Word]
    links: Sequence[Link]
    """In the output's order. Punctuation is mostly in none; signs and ticks are linked."""
    has_tables: bool = True
    """Whether the output's format can write a table."""
    illegible: Illegible = field(default_factory=Illegible)

    def line_of(self, ours: int) -> Line:
        return self.lines[self.ours[ours].line]

    @cached_property
    def link_of_ours(self) -> dict[int, Link]:
        return {word: link for link in self.links for word in range(*link.ours)}

    @cached_property
    def link_of_theirs(self) -> dict[int, Link]:
        return {word: link for link in self.links for word in range(*link.theirs)}


@dataclass(frozen=True)
class Charge:
    """A judge's word on some words, given by position. It becomes a finding.

    The finding lies on the page of the first of `ours`, around those of them on that page, and
    at the first of `theirs`. Its `text` and `output` are those words, unless they are given.
    """

    kind: Kind
    ours: Sequence[int] = ()
    theirs: Sequence[int] = ()
    score: float = 1.0
    text: str | None = None
    output: str | None = None
    remark: Remark | None = None
    table: TableShown | None = None
    edits: Sequence[Edit] = ()
    change: Change | None = None
    role: Role | None = None
    box: Box | None = None
    page: int | None = None
    """These three are given where our words do not tell them."""
