"""Read one page: its own text where it has any, and with the networks what that leaves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ocr_omission import layout
from ocr_omission.decode import opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.boxes import covered_share, scaled
from ocr_omission.model.finding import Role
from ocr_omission.model.page import Block, Box, Page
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
        from ocr_omission.files.alignment import place

        if isinstance(output, EngineRun):
            return PageOutput(output.read(self.source, self.page), coarse=output.engine.coarse)
        if isinstance(output, PageOutput):
            return replace(output, blocks=place(output, self.page))
        layer = output.read(self.source)
        blocks = place(layer, self.page)
        if own := self.own:
            # These lines are the layer, though it may give a word's letters in another order.
            shown = [line.box for line in own.lines]
            others = [block for block in blocks if covered_share(block.box, shown) <= 0.5]
            blocks = [*(Block(line.text, line.box) for line in own.lines), *others]
        return replace(layer, blocks=blocks)

    def reading(self, output: PageOutput | None, mode: Mode) -> PageReading:
        """`output` is `placed`, or None if it has no boxes."""
        if output is None:
            if mode not in self._without_boxes:
                self._without_boxes[mode] = self._reading(self._lines(mode), mode)
            return self._without_boxes[mode]
        from ocr_omission.reader.ink import find_unread

        own, blocks = self.own, [block for block in output.blocks if block.has_text]
        others = [block for block in blocks if not (own and own.has(block.text, block.box))]
        # A box says nothing of a line lost from its paragraph, or of a broken font's letters.
        if mode.reads_inside_boxes or output.coarse or (own and own.broken):
            lines = self._lines(mode)
        else:
            lines = [*(own.lines if own else ())]
            lines += [Line.filling(block.box, block.text, "output") for block in others]
        found = []
        if not own:
            found = find_unread(self.page, blocks)
        elif self._unexplained(mode):
            found = find_unread(
                own.erased_from(self.page, [b for _, b in self._skipped(mode)]), others
            )
        read = [line.box for line in lines if line.source != "output" and line.legible]
        inked = [f for f in found if f.kind == "text" and covered_share(f.place, read) <= 0.5]
        boxes = [finding.place for finding in inked]
        lines = [line for line in lines if line.legible or covered_share(line.box, boxes) <= 0.5]
        lines += [Line.filling(each.place, each.text, "ink", each.score) for each in inked]
        return replace(self._reading(lines, mode), marks=[f for f in found if f.kind == "mark"])

    def _reading(self, lines: Sequence[Line], mode: Mode) -> PageReading:
        if own := self.own:
            skipped = self._skipped(mode)
            return PageReading(self.size, lines, own.hidden, (), own.rules, self.zones, skipped)
        return PageReading(self.size, lines, zones=layout.survey_scan(self.page.grey(), lines))

    def _lines(self, mode: Mode) -> list[Line]:
        if not self.own:
            from ocr_omission.reader.pixels import read_again

            return [*read_again(self.source, self.page)]
        if not (parts := self._unexplained(mode)):
            return [*self.own.lines]
        from ocr_omission.reader.parts import read_parts

        scale = self.own.scale
        read = read_parts(self.own.rest, [scaled(part, scale) for part in parts])
        return _woven(self.own.lines, (line.enlarged(1 / scale) for line in read))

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
            ((x0 - box[2] if beside else line.height * 10 + y0 - box[3]), n)
            for n, box in enumerate(other.box for other in lines)
            if ((beside := y0 < (box[1] + box[3]) / 2 < y1) and box[0] < x0)
            or (box[3] < y1 and box[0] < x1 and x0 < box[2])
        ]
        lines.insert(min(before)[1] + 1 if before else 0, line)
    return lines
