"""`check_page`: one page and its output, in the calling process."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path

from ocr_omission.check.mode import Mode, roles_named
from ocr_omission.check.one_page import Task, check_source
from ocr_omission.decode import count_pages
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import CallError, OcrOmissionError, UnavailableError
from ocr_omission.files.in_memory import GivenOutput, GivenPage, as_file, as_output
from ocr_omission.model.result import PageResult
from ocr_omission.text import refuse_unknown_encoding

# PDFium is not safe among threads.
_one_at_a_time = threading.Lock()


def check_page(
    page: GivenPage,
    output: GivenOutput | None = None,
    *,
    thorough: bool = False,
    verify: bool = False,
    ignore: str | Iterable[str] = (),
    encoding: str | None = None,
) -> PageResult:
    """Check one page. The models stay loaded, so it can be called in a loop.

    Args:
        page: A path, a file's bytes, a PIL image or an RGB array.
        output: A `Path`, the output itself as `str` or `bytes`, or parsed JSON. With none, a PDF
            is held against its text layer.

    The rest is as for `check_pages`, and so is a bad file: it gives a `failed` page.
    """
    mode = Mode(thorough, verify, roles_named(ignore))
    refuse_unknown_encoding(encoding)
    name = Path(page).name if isinstance(page, str | os.PathLike) else "page"
    try:
        with _one_at_a_time:
            source = PageSource(name, as_file(page))
            if (count := count_pages(source)) > 1:
                raise CallError(f"{name} has {count} pages. Give its path to check_pages.")
            task = Task(as_output(output, source, encoding), mode, illustrated=False)
            return check_source(source, task).result
    except (CallError, UnavailableError):
        raise
    except OcrOmissionError as error:
        return PageResult(name, 1, "failed", reason=str(error))
