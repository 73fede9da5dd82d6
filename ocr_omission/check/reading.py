"""Read one page: its own text where it has any, and with the networks what that leaves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ocr_omission import layout
from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.boxes import Box, area, covered_share, intersection, scaled, share_inside
from ocr_omission.model.finding import Role
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.model.request import Mode
from ocr_omission.reader.own_text import OwnText, read_own_text


class Survey:
    """What is on one page. Each part is got when it is needed, and once for all its outputs."""

    def __init__(self, source: PageSource) -> None:
        self.source = source
        self.own: OwnText | None = None
        with opened_pdf(source) as stream:
            if stream:
                self.own = read_own_text(stream, source.name, source.number)
        self.hidden = self.own.hidden if self.own else ()
        if self.own and not self.own.lines:
            self.own = None
        self.zones, self.parts = layout.survey_own(self.own) if self.own else ([], [])
        self._without_boxes: dict[Mode, PageReading] = {}

    @cached_property
    def page(self) -> Page:
        return self.source.load()

    @property
    def size(self) -> tuple[int, int]:
        return self.own.size if self.own else (self.page.width, self.page.height)

    def placed(self, output: PageOutput | EngineRun | TextLayer) -> PageOutput:
        """With its boxes in the page's pixels. Raises MisalignedError."""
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

    def reading(self, output: PageOutput | None, mode: Mode) -> PageReading:
        """`output` is `placed`, or None if it has no boxes."""
        if output is None and mode in self._without_boxes:
            return self._without_boxes[mode]
        blocks = [block for block in output.blocks if block.has_text] if output else None
        if own := self.own:
            rest = self._rest(own, blocks, mode)
            read = replace(
                rest,
                lines=_woven(own.lines, rest.lines),
                rules=own.rules,
                zones=self.zones,
                skipped=self._skipped(mode),
            )
        else:
            read = self._scan(blocks, mode)
            read = replace(read, zones=layout.survey_scan(self.page.grey(), read.lines))
        read = replace(read, hidden=self.hidden)
        if output is None:
            self._without_boxes[mode] = read
        return read

    def _scan(self, blocks: Sequence[OutputBlock] | None, mode: Mode) -> PageReading:
        from ocr_omission.reader.boxed import read_boxes
        from ocr_omission.reader.ink import find_rules
        from ocr_omission.reader.pixels import read_again
        from ocr_omission.reader.regions import shows_through

        if blocks is not None:
            return read_boxes(self.page, blocks, inside=mode.reads_inside_boxes)
        grey = self.page.grey()
        lines = [
            line for line in read_again(self.source, self.page) if not shows_through(grey, line)
        ]
        return PageReading(self.size, lines, rules=[*find_rules(self.page)])

    def _rest(self, own: OwnText, blocks: Sequence[OutputBlock] | None, mode: Mode) -> PageReading:
        """What the page's own text does not explain."""
        if not (parts := self._unexplained(mode)):
            return PageReading(self.size, ())
        from ocr_omission.reader.boxed import read_boxes
        from ocr_omission.reader.pixels import read_parts

        if blocks is None:
            lines = read_parts(own.rest, [scaled(part, own.scale) for part in parts])
            return PageReading(self.size, [line.enlarged(1 / own.scale) for line in lines])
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
        page = own.erased_from(self.page, [box for _, box in self._skipped(mode)])
        return read_boxes(page, others, inside=mode.reads_inside_boxes or own.broken, coarse=shared)

    def _unexplained(self, mode: Mode) -> list[Box]:
        """Where there may be text that is not the page's own."""
        return [box for role, box in self.parts if role not in mode.ignore]

    def _skipped(self, mode: Mode) -> list[tuple[Role, Box]]:
        return [part for part in self.parts if part[0] in mode.ignore]


def _woven(exact: Sequence[Line], read: Iterable[Line]) -> list[Line]:
    """Each line that was read goes after the one beside it, or else the one above it."""
    lines = list(exact)
    for line in read:
        x0, y0, x1, y1 = line.box
        before = [
            ((x0 - box.right if beside else line.height * 10 + y0 - box.bottom), n)
            for n, box in enumerate(other.box for other in lines)
            if ((beside := y0 < box.middle < y1) and box.left < x0)
            or (box.bottom < y1 and box.left < x1 and x0 < box.right)
        ]
        lines.insert(min(before)[1] + 1 if before else 0, line)
    return lines
