"""A page of a PDF, rendered."""

import io
import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from mmap import mmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np
import pypdfium2
from pypdfium2 import raw

from ocr_omission.decode.pdfium import objects_of, written
from ocr_omission.errors import UnreadablePageError
from ocr_omission.limits import refuse_many_pixels
from ocr_omission.model.page import RENDER_DPI, Page

_POINTS_PER_INCH = 72
_PAGES_AN_OPENING = 32
_TAIL_BYTES = 65_536
_PORTFOLIO = re.compile(rb"/Collection(<<| \d+ 0 R)")
_POSTER_SQUARE_INCHES = 1000
_SMALL_PAGE, _LARGE_PAGE = 500, 1200
"""Units. A small page may have large units, and is then drawn at its true size, up to a point."""


def count_pages(stream: BinaryIO, name: str) -> int:
    with open_pdf(stream, name) as document:
        _refuse_portfolio(document, name)
        return len(document)


def decode(stream: BinaryIO, name: str, number: int) -> Page:
    with open_page(stream, name, number) as (page, dpi):
        pixels = render(page, dpi)
        return Page(pixels, name, number, dpi, rotation=page.get_rotation(), from_pdf=True)


def render(
    page: pypdfium2.PdfPage, dpi: float, grey: bool = False, part: Sequence[int] = ()
) -> np.ndarray:
    """As a viewer shows it, with annotations and filled form fields. `part` is a box of pixels."""
    width, height = size_at(page, dpi)
    left, top, right, bottom = part or (0, 0, width, height)
    shape = (bottom - top, right - left) if grey else (bottom - top, right - left, 3)
    pixels = np.full(shape, 255, np.uint8)
    kind = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGR
    flags = raw.FPDF_ANNOT | (raw.FPDF_GRAYSCALE if grey else raw.FPDF_REVERSE_BYTE_ORDER)
    bitmap = raw.FPDFBitmap_CreateEx(*shape[1::-1], kind, pixels.ctypes.data, pixels.strides[0])
    raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, width, height, 0, flags)
    if page.formenv:
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, -left, -top, width, height, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels


def size_at(page: pypdfium2.PdfPage, dpi: float) -> tuple[int, int]:
    width, height = (math.ceil(side * (dpi / _POINTS_PER_INCH)) for side in page.get_size())
    return width, height


def user_unit(page: pypdfium2.PdfPage, number: int) -> float:
    """Points to one unit of the page. PDFium ignores /UserUnit, but keeps it in a copy."""
    with closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(page.pdf, [number - 1])
        copy.save(saved := io.BytesIO())
    stated = re.search(rb"/UserUnit (\d*\.?\d+)", saved.getbuffer())
    return (float(stated[1]) if stated else 0) or 1


@contextmanager
def open_page(
    stream: BinaryIO, name: str, number: int
) -> Iterator[tuple[pypdfium2.PdfPage, float]]:
    """A page that is within the limits, and how many of its pixels go to 72 of its units."""
    with _explained(name), ExitStack() as stack:
        document = None
        if number > 1 and isinstance(stream, io.BufferedReader):
            status = os.fstat(stream.fileno())
            version = status.st_ino, status.st_size, status.st_mtime_ns, os.getpid()
            document = _kept_open(stream.name, name, version, number // _PAGES_AN_OPENING)
        # Reading a form's fields changes the document, so a form is opened for each page.
        if document is None or document.get_formtype() != raw.FORMTYPE_NONE:
            document = stack.enter_context(open_pdf(stream, name))
        if number == 1:
            _refuse_portfolio(document, name)
        if document.get_formtype() != raw.FORMTYPE_NONE:
            _draw_fields(document)
        page = stack.enter_context(closing(document[number - 1]))
        images = objects_of(page).of(raw.FPDF_PAGEOBJ_IMAGE)
        sizes = written(raw.FPDFImageObj_GetImagePixelSize, images, kind=np.uint32, count=2)
        for width, height in sizes.tolist():
            refuse_many_pixels(f"An image in {name}", width, height)
        dpi = _resolution(page, number)
        refuse_many_pixels(name, *size_at(page, dpi))
        yield page, dpi


@contextmanager
def open_pdf(stream: BinaryIO, name: str) -> Iterator[pypdfium2.PdfDocument]:
    """Open a PDF, or say why it cannot be read."""
    with _explained(name), closing(_opened(stream, name)) as document:
        yield document


@lru_cache(maxsize=1)
def _kept_open(path: str, name: str, version: tuple[int, ...], part: int) -> pypdfium2.PdfDocument:
    """Finding a page takes as long as the file is. But PDFium keeps all that it has read, so each
    `part` of a long file is opened anew."""
    return _opened(Path(path).open("rb"), name, owned=True)


def _opened(stream: BinaryIO, name: str, owned: bool = False) -> pypdfium2.PdfDocument:
    if _is_cut_short(stream):
        raise UnreadablePageError(f"{name} is a truncated PDF. Copy or download it again.")
    document = pypdfium2.PdfDocument(stream, autoclose=owned)
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        document.close()
        raise UnreadablePageError(
            f"{name} is a dynamic XFA form: its pages are only a placeholder. "
            "Print it to a new PDF from Adobe Reader, and check that."
        )
    return document


def _refuse_portfolio(document: pypdfium2.PdfDocument, name: str) -> None:
    """PDFium does not show a catalog's keys, but writes them uncompressed in a copy."""
    if not document.count_attachments():
        return
    with TemporaryFile() as copy:
        document.save(copy)
        copy.flush()
        with mmap(copy.fileno(), 0) as saved:
            is_portfolio = _PORTFOLIO.search(saved) is not None
    if is_portfolio:
        raise UnreadablePageError(
            f"{name} is a PDF portfolio: its pages are only a cover for the files inside it. "
            "Extract those files, and check them."
        )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadablePageError(
                f"{name} is an encrypted PDF. Save a copy without its password."
            ) from error
        raise UnreadablePageError(f"{name} is a damaged PDF.") from error


def _draw_fields(document: pypdfium2.PdfDocument) -> None:
    document.init_forms()
    # The tint that a viewer gives to fields is not on the page.
    raw.FPDF_RemoveFormFieldHighlight(document.formenv)


def _is_cut_short(stream: BinaryIO) -> bool:
    """PDFium would open some of these, and draw the lost pages blank."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - _TAIL_BYTES))
    _, marker, rest = stream.read().rpartition(b"%%EOF")
    return not marker or b" obj" in rest


def _resolution(page: pypdfium2.PdfPage, number: int) -> float:
    """A photo wrapped at 72 dpi poses as a poster. Enlarging it would add only pixels."""
    width, height = page.get_size()
    if (longest := max(width, height)) < _SMALL_PAGE:
        return RENDER_DPI * max(1, min(user_unit(page, number), _LARGE_PAGE / longest))
    square_inches = width * height / _POINTS_PER_INCH**2
    if square_inches > _POSTER_SQUARE_INCHES:
        for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
            left, bottom, right, top = picture.get_bounds()
            if (right - left) * (top - bottom) >= 0.9 * width * height:
                own = math.sqrt(math.prod(picture.get_px_size()) / square_inches)
                return min(RENDER_DPI, max(_POINTS_PER_INCH, round(own)))
    return RENDER_DPI
