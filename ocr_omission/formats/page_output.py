"""What every format is read into."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import MAX_NESTING
from ocr_omission.model.page import Block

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
    text: str | None = None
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
