"""The words of a document's pages, linked with those of its output, and where the two differ."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ocr_omission.model.boxes import Box
from ocr_omission.model.excerpts import TableShown
from ocr_omission.model.finding import Change, Kind, Remark, Role
from ocr_omission.model.layout import DocumentLayout, PageLayout
from ocr_omission.model.reading import Line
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
class Alignment:
    layout: DocumentLayout
    theirs: Sequence[Word]
    links: Sequence[Link]
    """In the output's order. Punctuation is mostly in none; signs and ticks are linked."""
    has_tables: bool = True
    """Whether the output's format can write a table."""
    keeps_all_text: bool = False
    """Whether an OCR engine wrote the output. Parsers drop margins and figures on purpose."""
    illegible: Illegible = field(default_factory=Illegible)

    @property
    def pages(self) -> Sequence[PageLayout]:
        return self.layout.pages

    @cached_property
    def lines(self) -> Sequence[Line]:
        return self.layout.lines

    @cached_property
    def ours(self) -> Sequence[Word]:
        """The words of the pages, in reading order."""
        return self.layout.words

    @cached_property
    def has_boxes(self) -> bool:
        return any(word.box for word in self.theirs)

    @cached_property
    def links_in_page_order(self) -> list[Link]:
        return sorted(self.links)

    @cached_property
    def vocabulary(self) -> set[str]:
        """The words, in small letters, that the page and the output somewhere spell alike."""
        pairs = (
            (self.ours[link.ours[0]], self.theirs[link.theirs[0]])
            for link in self.links
            if link.how == "same"
        )
        return {ours.text.lower() for ours, theirs in pairs if ours.text == theirs.text}

    @cached_property
    def linked_pages(self) -> set[int | None]:
        return {self.ours[link.ours[0]].page for link in self.links}

    def page_of(self, difference: "Difference") -> int:
        page = difference.page
        return (self.ours[difference.ours[0]].page or 0) if page is None else page

    def line_of(self, ours: int) -> Line:
        return self.lines[self.ours[ours].line]

    @cached_property
    def link_of_ours(self) -> dict[int, Link]:
        return {word: link for link in self.links for word in range(*link.ours)}

    @cached_property
    def link_of_theirs(self) -> dict[int, Link]:
        return {word: link for link in self.links for word in range(*link.theirs)}


@dataclass(frozen=True)
class Difference:
    """What a judge sees in some words, which are given by position. It becomes a finding.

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
    change: Change | None = None
    role: Role | None = None
    box: Box | None = None
    page: int | None = None
    """These three are given where our words do not tell them."""
    is_ornament: bool = False
    cause: Hashable = None
    """What it shares with other differences of its page, where the judge knows."""
    detail: str = ""
    """All that is wrong, where `text` and `output` show only some of it."""
