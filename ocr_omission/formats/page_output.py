"""What every format is read into."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from ocr_omission.errors import OcrOmissionError
from ocr_omission.formats.markup import Syntax, printout_of
from ocr_omission.limits import MAX_NESTING
from ocr_omission.model.page import Block
from ocr_omission.model.words import Cell, Origin, Span, Style

Size = tuple[float, float]

# Far past any page in any unit; keeps later arithmetic finite.
MAX_COORDINATE = 10_000_000
TOO_DEEP = f"is nested past the limit of {MAX_NESTING} levels"


class UnreadableOutputError(OcrOmissionError):
    """OCR output is absent, in an unknown format, damaged, cut short or past a limit."""


class UnknownFormatError(UnreadableOutputError):
    """A file is in no format that we read, and may be no OCR output at all."""


class ErrorReplyError(UnreadableOutputError):
    """A service answered with an error, or before its job was done."""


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


@dataclass(frozen=True)
class PageOutput:
    """One page of OCR output, still in the format's own coordinates."""

    blocks: Collection[Block] = ()
    size: Size | None = None
    """The page's width and height in those coordinates, where the file gives them."""
    unit: Literal["pixel", "length", "fraction"] = "pixel"
    dpi: float | None = None
    """Units to the inch: of a length, or of the pixels into which the engine renders a PDF."""
    number: int | None = None
    """The page that the file says it is, counted from 1."""
    passages: Sequence[Passage] | None = None
    """Set, in place of blocks, by output that has no boxes."""
    turned: int = 0
    """Degrees by which the engine turned the page anticlockwise before it read."""
    caveat: str | None = None
    """A known reason why the boxes may not fit, with its remedy."""
    loose: bool = False
    """Boxes follow a font's measures and not the ink."""
    continued: bool = False
    """The reply breaks off on this page and goes on in another."""
    coarse: bool = False
    """Boxes are whole paragraphs or tables, and would hide what is lost inside them."""
    error: str | None = None
    """Set, in place of any result, where the service failed on this page."""
    source: str | None = None
    """The file that was read, where one output holds many documents."""
    file: str = ""
    """The file that holds it."""

    @property
    def has_boxes(self) -> bool:
        return self.passages is None

    @property
    def has_tables(self) -> bool:
        return any(part.syntax != "plain" or part.cell for part in self.passages or ())

    @property
    def text(self) -> str | None:
        """What output without boxes would print."""
        return None if self.passages is None else printed_text([self])


def marked_up(text: str, **fields: object) -> PageOutput:
    return PageOutput(passages=(Passage(text, "markdown"),), **fields)  # type: ignore[arg-type]


def printed_text(outputs: Sequence[PageOutput]) -> str:
    parts, row = [], None
    for _, passage in rejoined(outputs):
        parts += [" " if passage.cell and passage.cell[:2] == row else "\n", passage.printed]
        row = passage.cell and passage.cell[:2]
    return "".join(parts[1:]).replace("\r", "").replace("|", " ")


def rejoined(outputs: Sequence[PageOutput]) -> Iterator[tuple[int, Passage]]:
    """Each passage with its page's position. A text that was cut into pages is whole again."""
    runs, count, reached = [], 0, None
    for page, output in enumerate(outputs):
        for passage in output.passages or ():
            origin = passage.origin and passage.origin._replace(file=output.file)
            span = origin and origin.span
            count += not span or (output.file, span[0]) != reached
            reached = span and (output.file, span[1])
            runs.append((count, page, passage._replace(origin=origin)))
    for _, group in groupby(runs, key=lambda run: run[0]):
        _, pages, passages = zip(*group, strict=True)
        yield pages[0], passages[0]._replace(text="".join(passage.text for passage in passages))


def passages_at(text: str, spans: Iterable[Span], syntax: Syntax) -> Iterator[Passage]:
    """Stretches of a file, in the order in which they stand there."""
    line, line_start, reached = 1, 0, 0
    for start, stop in spans:
        for end in re.compile(r"\r\n?|\n").finditer(text, reached, start):
            line, line_start = line + 1, end.end()
        reached = start
        origin = Origin("", line, start - line_start + 1, (start, stop))
        yield Passage(text[start:stop], syntax, origin)


def outlined(
    text: str, points: Iterable[Sequence[float]], confidence: float | None = None
) -> Block:
    """A block from its outline, which is kept only if it says more than the box does."""
    block = Block.from_polygon(text, points, confidence)
    corners = set(block.polygon or ())
    upright = len({x for x, _ in corners}) <= 2 and len({y for _, y in corners}) <= 2
    return Block(text, block.box, confidence) if upright else block


def stated_size(width: float | None, height: float | None) -> Size | None:
    """Writers that do not know a page's size leave it out or put zero."""
    return (width, height) if width and height and min(width, height) > 0.01 else None


def number(text: str | None) -> float:
    """A number in a text format. Raises ValueError, which the caller words for the user."""
    if text is None:
        raise ValueError("a coordinate is missing")
    if not abs(value := float(text)) <= MAX_COORDINATE:
        raise ValueError(f"{text[:20]} is out of range")
    return value
