"""Build a page's blocks once, in reading order. Nothing after this groups words by geometry."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ocr_omission.layout.artwork import Artwork, Drawing
from ocr_omission.layout.blocks import IS_BODY, Grouping
from ocr_omission.layout.frame import usual_height
from ocr_omission.layout.graph import Graph, graph_of
from ocr_omission.layout.line_numbers import with_numbers_apart
from ocr_omission.layout.network import TYPES, Guesses, guess
from ocr_omission.layout.order import Draft, in_reading_order
from ocr_omission.layout.overlays import overlays
from ocr_omission.model.boxes import Box, enclosing, overlap
from ocr_omission.model.layout import Block, PageLayout, Unread, role_of
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.words import Role

_POSSIBLE_TEXT, _LIKELY_TEXT = 0.15, 0.5
_PLAINLY_NOT = 0.05
_PRINT = 4
"""Of letters in rows, in heights of the usual line."""


class Picture(NamedTuple):
    drawing: Drawing
    unread: Unread
    """What to call it if it is not read."""
    may_hold_text: bool
    likely_holds_text: bool
    """Both are of body text, and not of labels."""


class Analysis:
    """The lines that have been read on a page, and the artwork that they leave."""

    def __init__(self, lines: Sequence[Line], art: Artwork, size: tuple[int, int]) -> None:
        self.art, self.size, self.unit = art, size, usual_height(lines, size)
        lines = with_numbers_apart(lines, self.unit)
        apart = overlays(lines, self.unit)
        self.overlays = [[lines[n] for n in each] for each in apart]
        left_out = {n for each in apart for n in each}
        self.lines = [line for n, line in enumerate(lines) if n not in left_out]

    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.lines, self.art, self.size)

    @cached_property
    def guesses(self) -> Guesses:
        return guess(self.graph)

    def pictures(self) -> Iterator[Picture]:
        """Yield each drawing that may hold print."""
        for n, drawing in enumerate(self.art.drawings, len(self.lines)):
            if drawing.pieces:
                chances, text = self.guesses.types[n], self.guesses.text[n]
                # A word that the reader set aside costs little to read.
                is_small = drawing.box.height < 2.5 * self.unit and chances @ IS_BODY > 0.5
                role: Role = role_of(TYPES[int((chances * ~IS_BODY).argmax())])
                unread = Unread(role, drawing.box, drawing.print_length > _PRINT)
                is_likely = bool(is_small or text > _LIKELY_TEXT)
                is_possible = is_likely or drawing.is_scanned_print or text > _POSSIBLE_TEXT
                yield Picture(drawing, unread, bool(is_possible), is_likely)

    def has_only_labels(self, box: Box) -> bool:
        """Say whether a picture's lines are plainly not body text, by where they stand."""
        inside = [
            n
            for n, line in enumerate(self.lines)
            if not line.exact and overlap(line.box, box) > 0.5
        ]
        return bool(inside and (self.guesses.types[inside] @ IS_BODY).max() < _PLAINLY_NOT)

    def lay_out(
        self, reading: PageReading, unread: Sequence[Unread] = (), has_broken_font: bool = False
    ) -> PageLayout:
        drafts = []
        if self.lines:
            own = sum(len(line.text) * (1 if line.exact else -1) for line in self.lines)
            grouping = Grouping(
                self.lines, self.graph, self.guesses, own > 0 and not has_broken_font
            )
            found = list(grouping.drafts(reading.rules))
            drafts = in_reading_order(found, self.graph.page[1])
        lines: list[Line] = []
        blocks: list[Block] = []
        numbers = {draft: n for n, draft in enumerate(drafts)}
        for draft in drafts:
            blocks.append(_block(draft, len(lines), numbers))
            lines += draft.lines
        for each in self.overlays:
            box = enclosing(line.box for line in each)
            blocks.append(Block("margin", box, range(len(lines), len(lines) + len(each)), 1, 1))
            lines += each
        return PageLayout(self.size, lines, blocks, reading.hidden, reading.marks, unread)


def _block(draft: Draft, start: int, numbers: dict[Draft, int]) -> Block:
    return Block(
        draft.type,
        enclosing(line.box for line in draft.lines),
        range(start, start + len(draft.lines)),
        draft.chances.get(draft.type, 1),
        0 if draft.table else min(0.999, draft.chances["margin"]),
        draft.chances["figure"] + draft.chances["formula"],
        draft.is_running_text,
        numbers[draft.follows] if draft.follows else None,
        draft.table,
        draft.has_drop_cap,
    )
