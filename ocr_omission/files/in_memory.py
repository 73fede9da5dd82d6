"""A document and its output as a program holds them, made into what a run of files has."""

import io
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from ocr_omission.decode import count_pages, opened_pdf
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import CallError, UnavailableError, UnreadablePageError
from ocr_omission.executors import Failure, failure_from
from ocr_omission.files.documents import DocumentFiles, Given, Read, divided
from ocr_omission.files.file_names import OUTPUT_SUFFIXES, suffix_of
from ocr_omission.files.gathering import Inputs, engine_run, refuse_faulty_request
from ocr_omission.files.outputs import Output, TextLayer
from ocr_omission.formats.page_output import UnpairedError, UnreadableOutputError
from ocr_omission.formats.registry import read_data, read_output
from ocr_omission.limits import refuse_many_pixels

GivenPage = str | os.PathLike[str] | bytes | Image.Image | NDArray[Any]
GivenOutput = os.PathLike[str] | str | bytes | dict[str, Any] | list[Any]

_OUTPUT = "The output"
_LONGEST_PATH = 1000


def as_file(page: object) -> Path | bytes:
    if isinstance(page, str | os.PathLike):
        return Path(page)
    if isinstance(page, bytes | bytearray | memoryview):
        return bytes(page)
    if isinstance(page, np.ndarray):
        page = _as_image(page)
    if isinstance(page, Image.Image):
        return _as_tiff(page)
    raise CallError(
        f"A page is a path, bytes, a PIL image or an RGB array, not {type(page).__name__}."
    )


def _as_image(pixels: NDArray[Any]) -> Image.Image:
    has_channels = pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4)
    if pixels.dtype not in (np.uint8, np.bool_) or not (pixels.ndim == 2 or has_channels):
        raise CallError(
            "An array must be uint8, of shape (height, width, 3) or (height, width). "
            f"This one is {pixels.dtype}, of shape {pixels.shape}."
        )
    pixels = pixels * np.uint8(255) if pixels.dtype == np.bool_ else pixels
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _as_tiff(image: Image.Image) -> bytes:
    """As a file it is decoded and cached like any other. Without compression that costs little."""
    refuse_many_pixels("The image", *image.size)
    file = io.BytesIO()
    try:
        is_deep_grey = image.mode.startswith(("I", "F"))
        mode = image.mode if is_deep_grey or image.mode == "L" else "RGB"
        plain = image.convert("RGBA" if image.has_transparency_data and not is_deep_grey else mode)
        tags = {ExifTags.Base.Orientation: image.getexif().get(ExifTags.Base.Orientation, 1)}
        plain.save(file, "TIFF", compression="raw", tiffinfo=tags, dpi=image.info.get("dpi"))
    except (OSError, ValueError, SystemError) as error:
        raise UnreadablePageError(f"The image is damaged, closed or empty: {error}") from error
    return file.getvalue()


def gather_in_memory(
    document: bytes | Sequence[Path],
    output: object,
    engine: str | None = None,
    lang: str | None = None,
    encoding: str | None = None,
) -> Inputs:
    """As `gather`, for one document of which the pages or the output are no file."""
    refuse_faulty_request(output is not None, engine, lang, encoding)
    if isinstance(document, bytes):
        first = PageSource("document", document)
    elif len(document) == 1 and not document[0].is_dir():
        first = PageSource(document[0].name, document[0])
    else:
        raise CallError("output= is for one document. Pair several with their files by ocr=.")
    given: Given | None = engine_run(engine, lang) if engine else None
    pages = [first]
    try:
        pages = [replace(first, number=n + 1) for n in range(count_pages(first))]
        given = given or _given(output, first, encoding)
    except (CallError, UnavailableError):
        raise
    except Exception as error:
        given = failure_from(error, first.name)
    return Inputs([DocumentFiles(pages, given)], [])


def as_output(output: object, source: PageSource, encoding: str | None) -> Output:
    if isinstance(given := _given(output, source, encoding), TextLayer):
        return given
    [only] = divided(given.outputs, [source], given.name)
    if isinstance(only, Failure):
        raise UnreadableOutputError(only.reason)
    return only


def _given(output: object, source: PageSource, encoding: str | None) -> Read | TextLayer:
    if output is None:
        with opened_pdf(source) as stream:
            if not stream:
                raise UnpairedError(f"No OCR output was given for {source.name}.")
        return TextLayer()
    if isinstance(output, os.PathLike):
        return Read(read_output(Path(output), encoding), Path(output).name)
    if isinstance(output, str) and _names_a_file(output):
        raise CallError(f"A str is the output itself. For the file, give Path({output!r}).")
    if isinstance(output, str | bytes | dict | list):
        return Read(read_data(output, _OUTPUT, encoding), _OUTPUT)
    raise CallError(f"Output is a Path, str, bytes or parsed JSON, not {type(output).__name__}.")


def _names_a_file(text: str) -> bool:
    is_like_one = len(text) < _LONGEST_PATH and suffix_of(Path(text)) in OUTPUT_SUFFIXES
    return is_like_one and os.access(text.replace("\0", ""), os.F_OK)
