"""Read one page and lay it out: by its own text where it has any, and the rest by pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from ocr_omission.cache import cached
from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.layout import Analysis
from ocr_omission.layout.artwork import Artwork
from ocr_omission.layout.frame import usual_height
from ocr_omission.model.boxes import (
    Box,
    area,
    covered_share,
    intersection,
    overlap,
    scaled,
    share_inside,
)
from ocr_omission.model.finding import Role
from ocr_omission.model.layout import PageLayout, Unread
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.reader.own_text import OwnText, read_own_text

if TYPE_CHECKING:
    from ocr_omission.reader.pixels import Found

_CODE = ("decode", "reader", "layout", "model", "check/reading.py")


class PageReader:
    """Each part of the page is read when it is needed, and once for all its outputs."""

    def __init__(self, source: PageSource) -> None:
        self.source = source
        self._layouts: dict[str, PageLayout] = {}

    @cached_property
    def page(self) -> Page:
        return self.source.load()

    @cached_property
    def own(self) -> OwnText | None:
        with opened_pdf(self.source) as stream:
            return read_own_text(stream, self.source.name, self.source.number) if stream else None

    def placed(self, output: PageOutput | EngineRun | TextLayer) -> PageOutput:
        """Return the output with its boxes in the page's pixels. Raises MisalignedError."""
        from ocr_omission.files.placement import place

        if isinstance(output, EngineRun):
            return PageOutput(output.read(self.source, self.page))
        if isinstance(output, PageOutput):
            return replace(output, blocks=place(output, self.page))
        layer = output.read(self.source)
        blocks = place(layer, self.page)
        if (own := self.own) and not own.restated:
            # These lines are the layer, though it may give a word's letters in another order.
            shown = [line.box for line in own.lines]
            others = [block for block in blocks if covered_share(block.box, shown) <= 0.5]
            blocks = [*(OutputBlock(line.text, line.box) for line in own.lines), *others]
        return replace(layer, blocks=blocks)

    def layout(
        self,
        output: PageOutput | None = None,
        inside_boxes: bool = True,
        skipping: frozenset[Role] = frozenset(),
    ) -> PageLayout:
        """Lay out the page, through the cache.

        `output` is `placed`, or None if it has no boxes. Pictures of the roles in `skipping` are
        left unread.
        """
        blocks = [block for block in output.blocks if block.has_text] if output else None
        key = repr((self.source.digest(), blocks, bool(blocks) and inside_boxes, sorted(skipping)))

        def read() -> PageLayout:
            if self.own and self.own.lines:
                return self._typeset(self.own, blocks, inside_boxes, skipping)
            return self._scanned(blocks, inside_boxes)

        if key not in self._layouts:
            self._layouts[key] = cached(_CODE, key, read)
        return self._layouts[key]

    def read_parts(self, parts: Sequence[Box]) -> list[Line]:
        """Read these places with the networks, without the page's own text."""
        return self._read(self._find(parts))

    def _find(self, parts: Sequence[Box]) -> list[Found]:
        from ocr_omission.reader.pixels import find_lines

        grey = self.own.rest if self.own else self.page.grey()
        return list(find_lines(grey, [scaled(part, self._scale) for part in parts]))

    def _read(self, found: Iterable[Found]) -> list[Line]:
        from ocr_omission.reader.pixels import read_lines

        return [line.enlarged(1 / self._scale) for line in read_lines(found)]

    @property
    def _scale(self) -> float:
        """Of the pixels that the networks are shown."""
        return self.own.scale if self.own else 1

    def _scanned(self, blocks: Sequence[OutputBlock] | None, inside_boxes: bool) -> PageLayout:
        from ocr_omission.reader.boxed import read_boxes
        from ocr_omission.reader.ink import find_rules
        from ocr_omission.reader.pixels import read_page
        from ocr_omission.reader.regions import shows_through

        grey, size = self.page.grey(), (self.page.width, self.page.height)
        if blocks is None:
            lines = [line for line in read_page(self.page) if not shows_through(grey, line)]
            reading = PageReading(size, lines, rules=[*find_rules(self.page)])
        else:
            reading = read_boxes(self.page, blocks, inside=inside_boxes)
        known = [line.box for line in reading.lines if line.legible]
        art = Artwork(grey, 1, usual_height(reading.lines, size), known)
        hidden = self.own.hidden if self.own else ()
        return Analysis(reading.lines, art, size).lay_out(replace(reading, hidden=hidden))

    def _typeset(
        self,
        own: OwnText,
        blocks: Sequence[OutputBlock] | None,
        inside_boxes: bool,
        skipping: frozenset[Role],
    ) -> PageLayout:
        analysis, rest = _analysed(own), PageReading(own.size, ())
        pictures = list(analysis.pictures())
        optional = [each for each in pictures if each.unread.role in skipping]
        unread = [each.unread for each in optional if not each.may_hold_text]
        wanted = (each.drawing for each in pictures if each.unread not in unread)
        if (parts := analysis.art.parts(wanted)) and blocks is None:
            doubtful = [e.unread for e in optional if e.may_hold_text and not e.likely_holds_text]
            lines, skipped = self._pictured_lines(own, parts, doubtful)
            rest, unread = replace(rest, lines=lines), unread + skipped
        elif parts and blocks is not None:
            rest = self._rest_by_boxes(own, blocks, parts, unread, inside_boxes)
        if rest.lines:
            analysis = _analysed(own, rest.lines, [line.box for line in rest.lines if line.legible])
        reading = replace(rest, rules=own.rules, hidden=own.hidden)
        return analysis.lay_out(reading, unread, own.broken)

    def _pictured_lines(
        self, own: OwnText, parts: Sequence[Box], doubtful: Sequence[Unread]
    ) -> tuple[list[Line], list[Unread]]:
        """Read these parts, but for the `doubtful` pictures that turn out to have only labels."""
        found, skipped = self._find(parts), []
        outlines = [each.unread.enlarged(1 / own.scale) for each in found]
        boxes = [line.box for line in outlines]
        if sum(any(overlap(box, each.box) > 0.5 for each in doubtful) for box in boxes) > 1:
            sketch = _analysed(own, outlines, boxes)
            skipped = [each for each in doubtful if sketch.has_only_labels(each.box)]
        is_wanted = (all(overlap(box, each.box) <= 0.5 for each in skipped) for box in boxes)
        return self._read(compress(found, is_wanted)), skipped

    def _rest_by_boxes(
        self,
        own: OwnText,
        blocks: Sequence[OutputBlock],
        parts: Sequence[Box],
        unread: Sequence[Unread],
        inside_boxes: bool,
    ) -> PageReading:
        from ocr_omission.reader.boxed import read_boxes

        others, shared = [], []
        shown = [line.box for line in own.lines]
        for block in blocks:
            touched = [box for part in parts if area(box := intersection(part, block.box))]
            if not touched or own.has(block.text, block.box):
                continue
            # The text of a box that holds own text too says nothing of the ink that is left in it.
            if any(share_inside(box, block.box) > 0.5 for box in shown):
                shared += touched
            else:
                others.append(block)
        page = own.erased_from(self.page, [each.box for each in unread])
        return read_boxes(page, others, inside=inside_boxes or own.broken, coarse=shared)


def _analysed(own: OwnText, pictured: Sequence[Line] = (), known: Sequence[Box] = ()) -> Analysis:
    """The ink in the `known` boxes is accounted for."""
    lines = [*own.lines, *pictured]
    height = usual_height(lines, own.size)
    art = Artwork(own.rest, own.scale, height, known, own.pictures, own.paths)
    return Analysis(lines, art, own.size)
