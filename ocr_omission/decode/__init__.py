"""Bytes to pixels. An image is read as it is; a PDF page is rendered."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, BinaryIO

from ocr_omission.errors import UnreadablePageError
from ocr_omission.limits import MAX_PAGE_FILE_BYTES, refuse_large_file, refuse_many_pages
from ocr_omission.model.page import Page

if TYPE_CHECKING:
    from ocr_omission.decode.sources import PageSource


def count_pages(source: PageSource) -> int:
    with _opened(source) as stream:
        count: int = _decoder(stream).count_pages(stream, source.name)
    refuse_many_pages(source.name, count)
    return count


def decode(source: PageSource) -> Page:
    with _opened(source) as stream:
        page: Page = _decoder(stream).decode(stream, source.name, source.number)
    return page


@contextmanager
def opened_pdf(source: PageSource) -> Iterator[BinaryIO | None]:
    """None for an image."""
    with _opened(source) as stream:
        yield stream if _is_pdf(stream) else None


def _decoder(stream: BinaryIO) -> Any:
    """Chosen by content. Only the one that is needed is loaded, as PDFium is slow to start."""
    return import_module(".pdf" if _is_pdf(stream) else ".image", __name__)


def _is_pdf(stream: BinaryIO) -> bool:
    head = stream.read(1024)
    stream.seek(0)
    return b"%PDF-" in head


@contextmanager
def _opened(source: PageSource) -> Iterator[BinaryIO]:
    file = source.file
    try:
        if not isinstance(file, bytes):
            refuse_large_file(file, MAX_PAGE_FILE_BYTES)
        with io.BytesIO(file) if isinstance(file, bytes) else file.open("rb") as stream:
            yield stream
    except OSError as error:
        raise UnreadablePageError(f"{source.name}: {error.strerror}") from error
