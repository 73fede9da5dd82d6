"""`check`, from files or from memory to a result and a report."""

import os
import threading
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ocr_omission.check.batch import Batch
from ocr_omission.check.route import Job, check_document, run_here
from ocr_omission.check.scheduling import Progress
from ocr_omission.decode import count_pages
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import CallError, OcrOmissionError, UnavailableError
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.finding import Severity
from ocr_omission.model.options import Options, Request
from ocr_omission.model.result import CheckResult, PageResult
from ocr_omission.text import refuse_unknown_encoding

if TYPE_CHECKING:
    from ocr_omission.files.in_memory import GivenOutput, GivenPage

_NOT_GIVEN: Any = object()
# PDFium is not safe among threads.
_one_at_a_time = threading.Lock()


def check_pages(
    pages: AnyPath | Iterable[AnyPath] | bytes,
    *,
    ocr: AnyPath | None = None,
    output: "GivenOutput | None" = _NOT_GIVEN,
    engine: str | None = None,
    lang: str | None = None,
    thorough: bool = False,
    verify: bool = True,
    ignore: str | Iterable[str] = (),
    fail_on: Severity = "error",
    max_loss: float = 0.0,
    baseline: AnyPath | None = None,
    encoding: str | None = None,
    report: AnyPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = PAGE_SECONDS,
    progress: Progress | None = None,
) -> CheckResult:
    """Find what the output lost, changed, invented or moved.

    Args:
        pages: Images, PDFs or folders of them; or the bytes of one document.
        ocr: A file of output, or a folder that is paired with the pages by file stem.
        output: One document's output itself, as `str`, `bytes` or parsed JSON. None is
            an empty output.
        engine: An engine to run instead. With none of these, a PDF is compared with its text layer.
        lang: Tesseract's language, such as "chi_sim+eng".
        verify: If False, look for lost text only, and on a scan only outside the output's boxes.
        thorough: Without `verify`, look for lost text inside the boxes too.
        ignore: Roles and kinds whose findings are not reported, such as "margin,disordered".
        fail_on: With "warning", a missing margin, figure or formula also fails its page.
        max_loss: A page passes if its only errors are missing or changed words, below this share.
        baseline: Known findings, which do not fail: an earlier run's JSON or a report's dismissals.
        encoding: The encoding of output that is not Unicode, such as "cp1251".
        report: Where to write one self-contained HTML file that shows the findings.
        jobs: Worker processes; by default one for each core. With 0, work in this process.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
        timeout: The time limit in seconds for reading a page, and for comparing a document.
        progress: Called with the number of pages done and the number in all.

    A file that cannot be checked gives a page with a reason, and the rest are still checked. An
    invalid call raises OcrOmissionError, and so does a report that cannot be written at the end.
    That error, like the KeyboardInterrupt of Ctrl-C, has the finished pages as its `result`.
    """
    options = Options.of(
        thorough=thorough,
        verify=verify,
        ignore=ignore,
        fail_on=fail_on,
        max_loss=max_loss,
        baseline=baseline,
        encoding=encoding,
        report=report,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
    )
    paths = [] if isinstance(pages, bytes) else as_paths(pages)
    with Batch(options) as batch:
        if isinstance(pages, bytes) or not (
            output is _NOT_GIVEN or (output is None and (ocr or engine))
        ):
            from ocr_omission.files.in_memory import gather_in_memory

            if ocr and output not in (None, _NOT_GIVEN):
                raise CallError("Give either ocr= or output=, not both.")
            whole = pages if isinstance(pages, bytes) else paths
            given = Path(ocr) if ocr else None if engine and output is None else _given(output)
            batch.start([gather_in_memory(whole, given, engine, lang, encoding)])
        else:
            batch.start([gather(paths, ocr, engine, lang, encoding)])
        deque(batch.check(progress=progress), maxlen=0)
        result = batch.result()
        request = Request(tuple(paths), Path(ocr) if ocr else None, engine, options, lang)
        batch.report(result, request)
    return result


def _given(output: object) -> object:
    """A model's empty reply is None, so None is no request for the text layer."""
    return None if output is _NOT_GIVEN else "" if output is None else output


def check_page(
    page: "GivenPage",
    output: "GivenOutput | None" = _NOT_GIVEN,
    *,
    thorough: bool = False,
    verify: bool = True,
    ignore: str | Iterable[str] = (),
    fail_on: Severity = "error",
    encoding: str | None = None,
) -> PageResult:
    """Check one page, in this process. The models stay loaded, so it can be called in a loop.

    Args:
        page: A path, a file's bytes, a PIL image or an RGB array.
        output: A `Path`, the output itself as `str` or `bytes`, or parsed JSON. If it is left out,
            a PDF is compared with its text layer.

    The rest is as for `check_pages`, and so is a bad file: it gives a `failed` page.
    """
    from ocr_omission.files.in_memory import as_file, as_output

    options = Options.of(thorough=thorough, verify=verify, ignore=ignore, fail_on=fail_on)
    refuse_unknown_encoding(encoding)
    name = Path(page).name if isinstance(page, str | os.PathLike) else "page"
    try:
        with _one_at_a_time:
            source = PageSource(name, as_file(page))
            if (count := count_pages(source)) > 1:
                raise CallError(f"{name} has {count} pages. Give it to check_pages, with output=.")
            job = Job([source], [[as_output(_given(output), source, encoding)]], options)
            return check_document(job, run_here)[0][0].result
    except (CallError, UnavailableError):
        raise
    except OcrOmissionError as error:
        return PageResult(name, 1, "failed", reason=str(error), cause=error.cause)
