"""What every format is read into."""

import pickle
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeVar

from ocr_omission.errors import OcrOmissionError
from ocr_omission.formats.markup import printout_of
from ocr_omission.formats.markup.printout import Syntax
from ocr_omission.limits import MAX_NESTING, MAX_PAGES
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Cell, Origin, Span, Style

Size = tuple[float, float]
T = TypeVar("T")

# Far past any page in any unit; keeps later arithmetic finite.
MAX_COORDINATE = 10_000_000
TOO_DEEP = f"is nested past the limit of {MAX_NESTING} levels"
LINE_END = re.compile(r"\r\n?|\n")


class UnreadableOutputError(OcrOmissionError):
    """OCR output is absent, in an unknown format, damaged, cut short or past a limit."""


class UnknownFormatError(UnreadableOutputError):
    """A file is in no format that we read, and may be no OCR output at all."""


class UnpairedError(UnreadableOutputError):
    """No output was given for a page."""

    cause = "unpaired"


class Passage(NamedTuple):
    """Output as it is written. Its markup is parsed only when its words are asked for."""

    text: str
    syntax: Syntax = "plain"
    origin: Origin | None = None
    """Of its start. Its words have spans only if it has one."""
    cell: Cell | None = None
    style: Style = ""

    @property
    def printed(self) -> str:
        return "" if self.style == "unprinted" else printout_of(self.text, self.syntax).text


Placed = tuple[OutputBlock, Passage]


@dataclass(frozen=True)
class PageOutput:
    """One page of OCR output, still in the format's own coordinates."""

    blocks: Collection[OutputBlock] = ()
    size: Size | None = None
    """The page's width and height in those coordinates, where the file gives them."""
    unit: Literal["pixel", "length", "fraction"] = "pixel"
    dpi: float | None = None
    """Units to the inch: of a length, or of the pixels into which the engine renders a PDF."""
    number: int | None = None
    """The page that the file says it is, counted from 1."""
    passages: Collection[Passage] | None = None
    """All the text of output without boxes. With boxes, none, or one for each block with text."""
    has_tables: bool = False
    """It is of a sort that gives cells. Markdown and HTML need not say so."""
    from_parser: bool = False
    """It is a parser's JSON or DocTags. Markdown and HTML need not say so."""
    turned: int = 0
    """Degrees by which the engine turned the page anticlockwise before it read."""
    caveat: str | None = None
    """A known reason why the boxes may not fit, with its remedy."""
    loose: bool = False
    """Boxes follow a font's measures and not the ink."""
    continued: bool = False
    """The reply breaks off on this page and goes on in another."""
    moved: bool = False
    """Some of its text was joined to a paragraph or table of another page."""
    error: str | None = None
    """Set, in place of any result, where the service failed on this page."""
    source: str | None = None
    """The file that was read, where one output holds many documents."""
    file: str = ""
    """The file that holds it."""

    @property
    def has_boxes(self) -> bool:
        return self.passages is None or bool(self.blocks)

    @property
    def text(self) -> str | None:
        """What output without boxes would print."""
        return None if self.has_boxes else printed_text([self])

    def packed(self) -> "PageOutput":
        """Return a compressed copy, to hold while the pages before it are checked."""
        if not self.blocks:
            return self
        rows = [(block.text, block.box, block.confidence, block.polygon) for block in self.blocks]
        passages = _Packed(Passage, list(map(tuple, self.passages or ())))
        return replace(self, blocks=_Packed(OutputBlock, rows), passages=passages)


class _Packed(Collection[T]):
    def __init__(self, kind: type[T], rows: Sequence[tuple[Any, ...]]) -> None:
        self._kind, self._count = kind, len(rows)
        self._data = zlib.compress(pickle.dumps(rows), level=1)

    def __iter__(self) -> Iterator[T]:
        return (self._kind(*row) for row in pickle.loads(zlib.decompress(self._data)))

    def __len__(self) -> int:
        return self._count

    def __contains__(self, item: object) -> bool:
        return item in list(self)


class Format(NamedTuple):
    name: str
    recognises: Callable[[Any], object]
    read: Callable[[Any], Iterable[PageOutput]]
    """May raise ValueError, which is worded for the user as a fault in this format."""


def boxed(placed: Iterable[Placed], size: Size | None = None, **fields: Any) -> PageOutput:
    pairs = list(placed)
    passages = tuple(passage for block, passage in pairs if block.has_text)
    return PageOutput(tuple(block for block, _ in pairs), size, passages=passages or None, **fields)


def unboxed(passages: Iterable[Passage], **fields: Any) -> PageOutput:
    return PageOutput(passages=tuple(passages), **fields)


def parsed(passages: Iterable[Passage], **fields: Any) -> PageOutput:
    """Return a parser's page without its boxes, which would hide a loss inside a paragraph."""
    return unboxed(passages, from_parser=True, **fields)


def counted(pages: Mapping[int, list[Passage]], moved: Collection[int]) -> Iterator[PageOutput]:
    """Yield every page up to the last that has text, including the empty ones between."""
    if pages and not 0 <= min(pages) <= max(pages) < MAX_PAGES:
        raise ValueError("a page's number is out of range")
    for index in range(max(pages, default=-1) + 1):
        yield parsed(pages.get(index, ()), moved=index in moved, has_tables=True)


def unfinished(status: str, message: str) -> PageOutput:
    return PageOutput(error=f"holds no result: the job's status is {status}. {message}".strip())


def failed(said: object, number: int | None = None) -> PageOutput:
    return PageOutput(number=number, error=f"holds an error, not a result: {said!s:.200}")


def printed_text(outputs: Sequence[PageOutput]) -> str:
    parts, row = [], None
    for _, passage in rejoined(outputs):
        parts += [" " if passage.cell and passage.cell[:2] == row else "\n", passage.printed]
        row = passage.cell and passage.cell[:2]
    return "".join(parts[1:]).replace("\r", "").replace("|", " ")


def rejoined(outputs: Sequence[PageOutput]) -> Iterator[tuple[int, Passage]]:
    """Yield each passage with its page's position, and rejoin text that was cut into pages."""
    runs, count, reached = [], 0, None
    for page, output in enumerate(outputs):
        for passage in output.passages or ():
            span = passage.origin and passage.origin.span
            count += not span or (output.file, span[0]) != reached
            reached = span and (output.file, span[1])
            runs.append((count, page, passage))
    for _, group in groupby(runs, key=lambda run: run[0]):
        _, pages, passages = zip(*group, strict=True)
        yield pages[0], passages[0]._replace(text="".join(passage.text for passage in passages))


def origins_in(text: str, spans: Iterable[Span]) -> Iterator[Origin]:
    """Yield the line and column of each stretch of a file. They must be given in order."""
    line, line_start, reached = 1, 0, 0
    for start, stop in spans:
        for end in LINE_END.finditer(text, reached, start):
            line, line_start = line + 1, end.end()
        reached = start
        yield Origin("", line, start - line_start + 1, (start, stop))


def outlined(
    text: str, points: Iterable[Sequence[float]], confidence: float | None = None
) -> OutputBlock:
    """Return a block, which keeps its outline only if that is no upright box."""
    block = OutputBlock.from_polygon(text, points, confidence)
    corners = set(block.polygon or ())
    upright = len({x for x, _ in corners}) <= 2 and len({y for _, y in corners}) <= 2
    return OutputBlock(text, block.box, confidence) if upright else block


def stated_size(width: float | None, height: float | None) -> Size | None:
    """Return a page's size, or None if the writer left it out or put zero."""
    return (width, height) if width and height and min(width, height) > 0.01 else None


def number(written: str | float | None) -> float:
    if written is None:
        raise ValueError("a coordinate is missing")
    value = float(written) if isinstance(written, str) else written
    if not abs(value) <= MAX_COORDINATE:
        raise ValueError(f"{written!s:.20} is out of range")
    return float(value)


def cell_at(table: int, row: float, column: float, rows: float = 1, columns: float = 1) -> Cell:
    """Return a cell, taking a span of zero for one."""
    place = (max(0, int(row)), max(0, int(column)))
    return Cell(table, *place, max(1, int(rows)), max(1, int(columns)))


def laid_out(table: int, spans: Iterable[Iterable[Sequence[float]]]) -> Iterator[Cell]:
    """Yield cells from each row's spans, down and across, each in the first free column."""
    above: dict[int, Cell] = {}
    for row, cells in enumerate(spans):
        column = 0
        for rows, columns in cells:
            while (taken := above.get(column)) and taken.row + taken.rows > row:
                column += taken.columns
            above[column] = cell = cell_at(table, row, column, rows, columns)
            column += cell.columns
            yield cell
