"""A page as blocks in reading order. Alignment, the judges and the views all work from these."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ocr_omission.model.boxes import Box, share_inside
from ocr_omission.model.finding import Finding, Role
from ocr_omission.model.reading import Line
from ocr_omission.model.words import Word

BlockType = Literal[
    "paragraph",
    "item",
    "heading",
    "caption",
    "note",
    "field",
    "table",
    "formula",
    "figure",
    "margin",
    "code",
]


def role_of(type: BlockType) -> Role:
    return type if type in ("formula", "figure", "margin") else "body"


@dataclass(frozen=True)
class Block:
    type: BlockType
    box: Box
    lines: range
    """Positions among the lines of its page or, once the pages are joined, of its document."""
    certainty: float = 1.0
    """Of its type, from 0 to 1. Each line has the confidence of its own text."""
    margin_chance: float = 0.0
    """How much it looks like a margin. In a document, repetition decides."""
    figure_chance: float = 0.0
    is_running_text: bool = False
    """Whether it is a paragraph or list item of the page's main text, which has an order."""
    follows: int | None = None
    """The block that must be read before it, where the page leaves no doubt."""
    table: Any = None
    """A `layout.tables.grid.Table`, if it is a table whose rows and columns could be found."""
    has_drop_cap: bool = False
    """Whether its first line is only a large initial."""

    @property
    def role(self) -> Role:
        return role_of(self.type)


class Unread(NamedTuple):
    """A picture, logo or drawn formula that may hold text, and was not read."""

    role: Role
    box: Box
    has_print: bool
    """Whether some of its ink is shaped like rows of letters."""


@dataclass(frozen=True)
class PageLayout:
    """All that is known of a page. It holds no pixels, and can be pickled."""

    size: tuple[int, int]
    lines: Sequence[Line] = ()
    """In reading order, as the blocks are."""
    blocks: Sequence[Block] = ()
    hidden: Sequence[Line] = ()
    marks: Sequence[Finding] = ()
    unread: Sequence[Unread] = ()


@dataclass(frozen=True)
class DocumentLayout:
    """The pages joined. Positions of blocks, lines and words run through the whole document."""

    pages: Sequence[PageLayout]
    blocks: Sequence[Block]
    lines: Sequence[Line]
    words: Sequence[Word]
    starts: Sequence[int]
    """Of each line's words, and then the end of the last."""
    block_numbers: Sequence[int]
    """Of each line."""
    repeated: Mapping[int, int]
    """For a line that repeats an earlier page's, as a continued header does: that line."""

    def words_in(self, lines: range) -> range:
        return range(self.starts[lines.start], self.starts[lines.stop])

    def words_in_line(self, line: int) -> range:
        return range(self.starts[line], self.starts[line + 1])

    def block_number_of(self, word: int) -> int:
        return self.block_numbers[self.words[word].line]

    def block_of(self, word: int) -> Block:
        return self.blocks[self.block_number_of(word)]

    def page_of(self, block: Block) -> int:
        return self.words[self.starts[block.lines.start]].page or 0

    def blocks_on(self, page: int) -> Sequence[Block]:
        first, end = (bisect_left(self.blocks, n, key=self.page_of) for n in (page, page + 1))
        return self.blocks[first:end]

    def role_at(self, page: int, box: Box | None) -> Role:
        """Return the role of the block or unread picture that holds a box."""
        holders: list[Block | Unread] = [*self.blocks_on(page), *self.pages[page].unread]
        return next((e.role for e in holders if box and share_inside(box, e.box) > 0.6), "body")
