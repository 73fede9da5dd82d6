"""olmOCR: the lines of its JSONL, a document each, or its model's reply for one page."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from ocr_omission.formats._json import Model, has_key
from ocr_omission.formats.page_output import PageOutput, marked_up

NAME = "olmOCR"


class _Metadata(Model):
    source_file: str | None = Field(default=None, validation_alias="Source-File")


class _Attributes(Model):
    pdf_page_numbers: list[tuple[int, int, int]] = []
    """Where each page starts and ends in the text, and its number."""


class _Document(Model):
    text: str = ""
    natural_text: str = ""
    metadata: _Metadata = _Metadata()
    attributes: _Attributes = _Attributes()


def recognises(data: Any) -> bool:
    if has_key(data, "text"):
        return data.get("source") == "olmocr" or has_key(data.get("attributes"), "pdf_page_numbers")
    return has_key(data, "natural_text")


def read(data: Any) -> Iterator[PageOutput]:
    document = _Document.model_validate(data)
    text, source = document.text or document.natural_text, document.metadata.source_file
    for start, stop, number in document.attributes.pdf_page_numbers:
        yield marked_up(text[start:stop], number=number, source=source)
    if not document.attributes.pdf_page_numbers:
        yield marked_up(text, source=source)
