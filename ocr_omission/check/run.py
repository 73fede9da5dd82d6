"""`check`, from files or from memory to a result and a report."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from ocr_omission.check.route import Job, failed, travel, travel_here
from ocr_omission.decode import count_pages
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import CallError, OcrOmissionError, UnavailableError
from ocr_omission.executors import Failure, failure_from, open_executor
from ocr_omission.files.documents import DocumentFiles
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.request import Mode, Request, ignorable
from ocr_omission.model.result import CheckResult, PageResult
from ocr_omission.text import refuse_unknown_encoding
from ocr_omission.views.baseline import Baseline
from ocr_omission.views.report.writer import ReportWriter

if TYPE_CHECKING:
    from ocr_omission.files.in_memory import GivenOutput, GivenPage

Progress = Callable[[int, int], object]
_INTERRUPTED = Failure("The run was interrupted before this page was finished.", "interrupted")
# PDFium is not safe among threads.
_one_at_a_time = threading.Lock()


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. In `result`, the pages that were not finished have `failed`."""

    result: CheckResult


class ReportError(OcrOmissionError):
    """The pages were checked, as `result` shows, but the report could not be written."""

    result: CheckResult


def check_pages(
    pages: AnyPath | Iterable[AnyPath] | bytes,
    *,
    ocr: AnyPath | None = None,
    output: "GivenOutput | None" = None,
    engine: str | None = None,
    lang: str | None = None,
    thorough: bool = False,
    verify: bool = True,
    ignore: str | Iterable[str] = (),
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
        output: One document's output itself, as `str`, `bytes` or parsed JSON.
        engine: An engine to run instead. With none of these, a PDF is held against its text layer.
        lang: Tesseract's language, such as "chi_sim+eng".
        verify: If False, look for lost text only, and on a scan only outside the output's boxes.
        thorough: Without `verify`, look for lost text inside the boxes too.
        ignore: Roles and kinds whose findings are left out, such as "margin,figure,formula".
        max_loss: A page passes if its only faults are lost or changed words, below this share.
        baseline: An earlier run's JSON, or a report's dismissals, whose findings pass.
        encoding: Of output that is not Unicode, such as "cp1251".
        report: Where to write one self-contained HTML file that shows the findings.
        jobs: Worker processes; by default one for each core. With 0, the work is done here.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
        timeout: The seconds after which the reading of a page, or a document's comparison, fails.
        progress: Called with the number of pages done and the number in all.

    A file that cannot be checked gives a page with a reason, and the rest go on. Only a fault
    in the request itself raises OcrOmissionError. So does a report that fails at the end; that
    error, like the KeyboardInterrupt of Ctrl-C, has what was finished as its `result`.
    """
    mode = Mode(thorough, verify, ignorable(ignore))
    if not 0 <= max_loss < 1:
        raise CallError(f"max_loss is a share from 0 to 1, such as 0.02, and not {max_loss}.")
    known = Baseline.read(Path(baseline)) if baseline else Baseline()
    paths = [] if isinstance(pages, bytes) else as_paths(pages)
    with ExitStack() as stack:
        writer = None if report is None else stack.enter_context(ReportWriter(Path(report)))
        if isinstance(pages, bytes) or output is not None:
            from ocr_omission.files.in_memory import gather_in_memory

            if ocr and output is not None:
                raise CallError("Give either ocr= or output=, not both.")
            whole = pages if isinstance(pages, bytes) else paths
            inputs = gather_in_memory(whole, Path(ocr) if ocr else output, engine, lang, encoding)
        else:
            inputs = gather(paths, ocr, engine, lang, encoding)
        documents = inputs.documents
        results = [[failed(page, _INTERRUPTED) for page in each.pages] for each in documents]
        starts = [0, *accumulate(map(len, results))]
        faults: list[Failure] = []

        def result() -> CheckResult:
            pages = tuple(page for document in results for page in document)
            return CheckResult(pages, tuple(inputs.passed_over), max_loss, known.gone(pages))

        def attempt(step: Callable[..., None], *arguments: object) -> None:
            """A fault in the report waits for the end of the run, so that it costs no result."""
            try:
                if not faults:
                    step(*arguments)
            except Exception as error:
                faults.append(failure_from(error, "the report"))

        work = (job_for([each], mode, known, illustrated=bool(writer)) for each in documents)
        try:
            with open_executor(jobs, scheduler, timeout) as executor:
                for number, [checked] in travel(work, executor, counter(progress, starts[-1])):
                    results[number] = [page.result for page in checked]
                    for position, (_, picture) in enumerate(checked, starts[number]):
                        if writer and picture:
                            attempt(writer.keep, position, picture)
            if writer:
                request = Request(tuple(paths), Path(ocr) if ocr else None, engine, mode)
                attempt(writer.write, result(), request)
        except KeyboardInterrupt as error:
            interrupted = Interrupted()
            interrupted.result = result()
            raise interrupted from error
    if faults:
        unwritten = ReportError(faults[0].reason)
        unwritten.result = result()
        raise unwritten
    return result()


def job_for(
    outputs: Sequence[DocumentFiles], mode: Mode, known: Baseline, illustrated: bool = False
) -> Job:
    """One document's pages, with each of its outputs. These are read from their files now."""
    pages = outputs[0].pages
    mode = replace(mode, accept=known.ids_for(page.name for page in pages))
    return Job(pages, [[out for _, out in each.outputs()] for each in outputs], mode, illustrated)


def counter(progress: Progress | None, total: int) -> Callable[[int], object]:
    done = 0

    def advance(pages: int) -> None:
        nonlocal done
        done += pages
        if progress and (pages or not done):
            progress(done, total)

    advance(0)
    return advance


def check_page(
    page: "GivenPage",
    output: "GivenOutput | None" = None,
    *,
    thorough: bool = False,
    verify: bool = True,
    ignore: str | Iterable[str] = (),
    encoding: str | None = None,
) -> PageResult:
    """Check one page, in this process. The models stay loaded, so it can be called in a loop.

    Args:
        page: A path, a file's bytes, a PIL image or an RGB array.
        output: A `Path`, the output itself as `str` or `bytes`, or parsed JSON. With none, a PDF
            is held against its text layer.

    The rest is as for `check_pages`, and so is a bad file: it gives a `failed` page.
    """
    from ocr_omission.files.in_memory import as_file, as_output

    mode = Mode(thorough, verify, ignorable(ignore))
    refuse_unknown_encoding(encoding)
    name = Path(page).name if isinstance(page, str | os.PathLike) else "page"
    try:
        with _one_at_a_time:
            source = PageSource(name, as_file(page))
            if (count := count_pages(source)) > 1:
                raise CallError(f"{name} has {count} pages. Give it to check_pages, with output=.")
            job = Job([source], [[as_output(output, source, encoding)]], mode)
            return travel_here(source, job)[0][0].result
    except (CallError, UnavailableError):
        raise
    except OcrOmissionError as error:
        return PageResult(name, 1, "failed", reason=str(error), cause=error.cause)
