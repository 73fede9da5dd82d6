"""What is on one page: its own text, its pixels and its parts' roles, each got when needed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ocr_omission import layout as roles
from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.layout import Layout, Span
from ocr_omission.model.boxes import scaled
from ocr_omission.model.finding import Role
from ocr_omission.model.page import Block, Box, Page
from ocr_omission.model.reading import Line, Reading

if TYPE_CHECKING:
    from ocr_omission.reader.own_text import OwnText


class Survey:
    def __init__(self, source: PageSource) -> None:
        self.source = source
        self.own: OwnText | None = None
        self._readings: dict[frozenset[Role], Reading] = {}
        with opened_pdf(source) as stream:
            if stream:
                from ocr_omission.reader.own_text import read_own_text

                self.own = read_own_text(stream, source.name, source.number)

    @cached_property
    def page(self) -> Page:
        return self.source.load()

    @property
    def size(self) -> tuple[int, int]:
        return self.own.size if self.own else (self.page.width, self.page.height)

    def reading(self, skipping: Collection[Role] = ()) -> Reading:
        """The page's own text, and the networks' reading of the rest but for these roles."""
        key = frozenset(skipping if self.own else ())
        if key not in self._readings:
            self._readings[key] = self._read(key)
        return self._readings[key]

    def _read(self, skipping: Collection[Role]) -> Reading:
        if not self.own:
            from ocr_omission.reader.pixels import read_again

            return read_again(self.source, self.page)
        if not (parts := self.unexplained(skipping)):
            return self.own.lines
        from ocr_omission.reader.parts import read_parts

        scale = self.own.scale
        read = read_parts(self.own.rest, [scaled(part, scale) for part in parts])
        return _woven(self.own.lines, (line.enlarged(1 / scale) for line in read))

    def unexplained(self, skipping: Collection[Role] = ()) -> list[Box]:
        """Where there may be text that is not the page's own."""
        return [box for role, box in self._own_layout[1] if role not in skipping]

    def skipped(self, skipping: Collection[Role]) -> list[tuple[Role, Box]]:
        """The parts that `reading` does not look at."""
        return [part for part in self._own_layout[1] if part[0] in skipping] if self.own else []

    def without_own_text(
        self, blocks: Sequence[Block], skipping: Collection[Role]
    ) -> tuple[Page, Sequence[Block]]:
        """The rest of the page and of the output. A watermark's box must not cover a scan."""
        if not self.own:
            return self.page, blocks
        others = [block for block in blocks if not self.own.has(block.text, block.box)]
        return self.own.erased_from(self.page, [box for _, box in self.skipped(skipping)]), others

    def layout(self, spans: Sequence[Span]) -> Layout:
        """`spans` are all the text that is known to be on the page."""
        figures = self._own_layout[0] if self.own else roles.scan_layout(self.page.grey(), spans)
        return roles.with_text_roles(figures, spans, self.size, self.own)

    @cached_property
    def _own_layout(self) -> tuple[Layout, list[tuple[Role, Box]]]:
        assert self.own
        return roles.own_layout(self.own)


def _woven(exact: Sequence[Line], read: Iterable[Line]) -> list[Line]:
    """Each line that was read goes after the one beside it, or else the one above it."""
    lines = list(exact)
    for line in read:
        x0, y0, x1, y1 = line.box
        before = [
            ((x0 - box[2] if beside else line.height * 10 + y0 - box[3]), n)
            for n, box in enumerate(other.box for other in lines)
            if ((beside := y0 < (box[1] + box[3]) / 2 < y1) and box[0] < x0)
            or (box[3] < y1 and box[0] < x1 and x0 < box[2])
        ]
        lines.insert(min(before)[1] + 1 if before else 0, line)
    return lines
