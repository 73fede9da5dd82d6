"""Build a page's blocks once, in reading order. Nothing after this groups words by geometry."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ocr_omission.layout.artwork import Artwork, Drawing
from ocr_omission.layout.blocks import IS_BODY, Grouping
from ocr_omission.layout.frame import usual_height
from ocr_omission.layout.graph import Graph, graph_of
from ocr_omission.layout.network import TYPES, Guesses, guess
from ocr_omission.layout.order import Draft, in_reading_order
from ocr_omission.layout.overlays import overlays
from ocr_omission.model.boxes import enclosing
from ocr_omission.model.layout import Block, PageLayout, Unread, role_of
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.words import Role

_MAY_HOLD_TEXT = 0.15
_PRINT = 4
"""Of letters in rows, in heights of the usual line."""


class Analysis:
    """The lines that have been read on a page, and the artwork that they leave."""

    def __init__(self, lines: Sequence[Line], art: Artwork, size: tuple[int, int]) -> None:
        self.art, self.size, self.unit = art, size, usual_height(lines, size)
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

    def drawings(self) -> Iterator[tuple[Drawing, Unread | None]]:
        """Yield each drawing that may hold print, and what to call it if it need not be read."""
        for n, drawing in enumerate(self.art.drawings, len(self.lines)):
            if drawing.pieces:
                chances = self.guesses.types[n]
                # A word that the reader set aside costs little to read.
                is_small = drawing.box.height < 2.5 * self.unit and chances @ IS_BODY > 0.5
                role: Role = role_of(TYPES[int((chances * ~IS_BODY).argmax())])
                unread = Unread(role, drawing.box, drawing.print_length > _PRINT)
                may_hold_text = drawing.is_scanned_print or self.guesses.text[n] > _MAY_HOLD_TEXT
                yield drawing, None if is_small or may_hold_text else unread

    def lay_out(self, reading: PageReading, unread: Sequence[Unread] = ()) -> PageLayout:
        drafts = []
        if self.lines:
            found = list(Grouping(self.lines, self.graph, self.guesses).drafts(reading.rules))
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
    )
