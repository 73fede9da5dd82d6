"""Azure: Document Intelligence 2 to 4, the Read API, and Image Analysis 4."""

from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices, Field

from ocr_omission.formats._json import Model, Number, ServiceError, has_key, unfinished
from ocr_omission.formats.page_output import PageOutput, outlined, stated_size
from ocr_omission.model.page import Block

NAME = "Azure"
_RESULT_KEYS = (
    "analyzeResult",
    "analyze_result",
    "readResults",
    "read_results",
    "readResult",
    "read_result",
)


def _either(default: Any, *names: str) -> Any:
    """A field that changed its name between versions."""
    return Field(default, validation_alias=AliasChoices(*names))


class _Point(Model):
    x: Number
    y: Number


class _Word(Model):
    text: str = _either("", "content", "text")
    polygon: list[Number] | list[_Point] = _either(
        [], "polygon", "boundingBox", "bounding_box", "boundingPolygon"
    )
    confidence: Number | None = None


class _Line(_Word):
    words: list[_Word] = []


class _Page(Model):
    number: int | None = _either(None, "pageNumber", "page_number", "page")
    width: Number = 0
    height: Number = 0
    unit: str = "pixel"
    words: list[_Word] = []
    lines: list[_Line] = []


class _ImageText(Model):
    blocks: list[_Page] = []
    pages: list[_Page] = []
    """In the previews of Image Analysis 4."""


class _Result(Model):
    pages: list[_Page] = _either([], "pages", "readResults", "read_results")
    read_result: _ImageText | None = None
    metadata: _Page = _Page()


class _Reply(_Result):
    status: str = "succeeded"
    error: ServiceError = ServiceError()
    analyze_result: _Result | None = None


def recognises(data: Any) -> bool:
    if has_key(data, "modelId", "model_id"):
        return has_key(data, "pages")
    return has_key(data, *_RESULT_KEYS, "createdDateTime")


def read(data: Any) -> Iterator[PageOutput]:
    reply = _Reply.model_validate(data)
    if reply.status.lower() != "succeeded":
        raise unfinished(reply.status, reply.error.message)
    result = reply.analyze_result or reply
    if result.read_result and result.read_result.pages:
        yield from map(_page, result.read_result.pages)
    elif result.read_result:
        lines = [line for block in result.read_result.blocks for line in block.lines]
        yield _page(result.metadata.model_copy(update={"lines": lines}))
    yield from map(_page, result.pages)


def _page(page: _Page) -> PageOutput:
    words = page.words or [word for line in page.lines for word in line.words or [line]]
    in_inches = page.unit == "inch"
    return PageOutput(
        tuple(_block(word) for word in words),
        stated_size(page.width, page.height),
        unit="length" if in_inches else "pixel",
        dpi=1 if in_inches else None,
        number=page.number,
    )


def _block(word: _Word) -> Block:
    flat = [n for p in word.polygon for n in ((p.x, p.y) if isinstance(p, _Point) else (p,))]
    if not flat or len(flat) % 2:
        raise ValueError("a word has no outline")
    return outlined(word.text, zip(flat[::2], flat[1::2], strict=True), word.confidence)
