"""A page of a PDF, rendered."""

import io
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_uint
from typing import Any, BinaryIO

import numpy as np
import pypdfium2
from pypdfium2 import PdfMatrix, raw

from ocr_omission.errors import UnreadablePageError
from ocr_omission.limits import refuse_many_pixels
from ocr_omission.model.page import RENDER_DPI, Page

_POINTS_PER_INCH = 72
_TAIL_BYTES = 65_536
_POSTER_SQUARE_INCHES = 1000


def count_pages(stream: BinaryIO, name: str) -> int:
    with open_pdf(stream, name) as document:
        return len(document)


def decode(stream: BinaryIO, name: str, number: int) -> Page:
    with open_page(stream, name, number) as (page, dpi):
        pixels = render(page, dpi)
        return Page(pixels, name, number, dpi, rotation=page.get_rotation(), from_pdf=True)


def render(page: pypdfium2.PdfPage, dpi: float, grey: bool = False) -> np.ndarray:
    """As a viewer shows it, with annotations and filled form fields."""
    scale = dpi / _POINTS_PER_INCH
    pixels = page.render(scale=scale, rev_byteorder=True, grayscale=grey).to_numpy()
    return pixels.reshape(pixels.shape[:2]) if grey else pixels


def size_at(page: pypdfium2.PdfPage, dpi: float) -> tuple[int, int]:
    width, height = (math.ceil(side * (dpi / _POINTS_PER_INCH)) for side in page.get_size())
    return width, height


def objects_of(page: pypdfium2.PdfPage, kind: int) -> Iterator[tuple[Any, PdfMatrix]]:
    """PDFium's own handles, which are quick, each with the matrix of the forms that hold it."""
    count, nowhere = raw.FPDFPage_CountObjects(page), PdfMatrix()
    waiting = [(raw.FPDFPage_GetObject(page.raw, n), nowhere) for n in range(count)]
    while waiting:
        each, outer = waiting.pop()
        if (found := raw.FPDFPageObj_GetType(each)) == kind:
            yield each, outer
        elif found == raw.FPDF_PAGEOBJ_FORM:
            inner, count = matrix_of(each).multiply(outer), raw.FPDFFormObj_CountObjects(each)
            waiting += [(raw.FPDFFormObj_GetObject(each, n), inner) for n in range(count)]


def matrix_of(handle: Any) -> PdfMatrix:
    raw.FPDFPageObj_GetMatrix(handle, matrix := raw.FS_MATRIX())
    return PdfMatrix.from_raw(matrix)


@contextmanager
def open_page(
    stream: BinaryIO, name: str, number: int
) -> Iterator[tuple[pypdfium2.PdfPage, float]]:
    """A page that is within the limits, and the resolution at which its pixels are counted."""
    with open_pdf(stream, name) as document:
        if document.get_formtype() != raw.FORMTYPE_NONE:
            _draw_fields(document)
        page = document[number - 1]
        width, height = c_uint(), c_uint()
        for each, _ in objects_of(page, raw.FPDF_PAGEOBJ_IMAGE):
            raw.FPDFImageObj_GetImagePixelSize(each, width, height)
            refuse_many_pixels(f"An image in {name}", width.value, height.value)
        dpi = _resolution(page)
        refuse_many_pixels(name, *size_at(page, dpi))
        yield page, dpi


@contextmanager
def open_pdf(stream: BinaryIO, name: str) -> Iterator[pypdfium2.PdfDocument]:
    """Open a PDF, or say why it cannot be read."""
    if _is_cut_short(stream):
        raise UnreadablePageError(f"{name} is a truncated PDF. Copy or download it again.")
    try:
        with closing(pypdfium2.PdfDocument(stream)) as document:
            yield document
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


def _resolution(page: pypdfium2.PdfPage) -> float:
    """A photo wrapped at 72 dpi poses as a poster. Enlarging it would add only pixels."""
    width, height = page.get_size()
    square_inches = width * height / _POINTS_PER_INCH**2
    if square_inches > _POSTER_SQUARE_INCHES:
        for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
            left, bottom, right, top = picture.get_bounds()
            if (right - left) * (top - bottom) >= 0.9 * width * height:
                own = math.sqrt(math.prod(picture.get_px_size()) / square_inches)
                return min(RENDER_DPI, max(_POINTS_PER_INCH, round(own)))
    return RENDER_DPI
