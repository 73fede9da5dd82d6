"""`check`, from files to a result and a report."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from ocr_omission.check.batch import Batch
from ocr_omission.check.mode import Mode, roles_named
from ocr_omission.check.request import Request
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.executors import Failure, failure_from, open_executor
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.result import CheckResult
from ocr_omission.views.report.picture import Picture
from ocr_omission.views.report.writer import ReportWriter


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. In `result`, the pages that were not finished have `failed`."""

    result: CheckResult


class ReportError(OcrOmissionError):
    """The pages were checked, as `result` shows, but the report could not be written."""

    result: CheckResult


def check_pages(
    pages: AnyPath | Iterable[AnyPath],
    *,
    ocr: AnyPath | None = None,
    engine: str | None = None,
    lang: str | None = None,
    thorough: bool = False,
    verify: bool = False,
    ignore: str | Iterable[str] = (),
    max_loss: float = 0.0,
    encoding: str | None = None,
    report: AnyPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = PAGE_SECONDS,
    progress: Callable[[int, int], object] | None = None,
) -> CheckResult:
    """Find the text on `pages` (images, PDFs or folders of them) that OCR did not read.

    Args:
        ocr: A file of OCR output, or a folder that is paired with the pages by file stem.
        engine: An engine to run instead. With neither, a PDF is held against its text layer.
        lang: Tesseract's language, such as "chi_sim+eng".
        thorough: Also read inside the boxes. Output without boxes is always checked this way.
        verify: As `thorough`, and also report `changed` values and `invented` text.
        ignore: Roles whose findings are only counted: "margin", "figure" or "formula".
        max_loss: A page passes if all it has lost is a share of its words below this.
        encoding: Of output that is not Unicode, such as "cp1251". By default it is guessed.
        report: Where to write one self-contained HTML file that shows the findings.
        jobs: Worker processes; by default one for each core.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
        timeout: The seconds after which a page fails.
        progress: Called with the number of pages done and the number in all.

    A file that cannot be checked gives a page with a reason, and the rest go on. Only a fault
    in the request itself raises OcrOmissionError. So does a report that fails at the end; that
    error, like the KeyboardInterrupt of Ctrl-C, has what was finished as its `result`.
    """
    mode, paths = Mode(thorough, verify, roles_named(ignore)), as_paths(pages)
    if not 0 <= max_loss < 1:
        raise CallError(f"max_loss is a share from 0 to 1, such as 0.02, and not {max_loss}.")
    with ExitStack() as stack:
        draft = None if report is None else _Draft(stack.enter_context(ReportWriter(Path(report))))
        inputs = gather(paths, ocr, engine, lang, encoding)
        batch = Batch(inputs.documents, mode, draft.keep if draft else None, progress)

        def result() -> CheckResult:
            return CheckResult(batch.results(), tuple(inputs.passed_over), max_loss)

        try:
            with open_executor(jobs, scheduler, timeout) as executor:
                batch.run(executor)
            if draft:
                draft.write(
                    result(), Request(tuple(paths), Path(ocr) if ocr else None, engine, mode)
                )
        except KeyboardInterrupt as error:
            interrupted = Interrupted()
            interrupted.result = result()
            raise interrupted from error
    return result()


class _Draft:
    """A fault in the report waits for the end of the run, so that it costs no result."""

    def __init__(self, writer: ReportWriter) -> None:
        self.writer = writer
        self.failure: Failure | None = None

    def keep(self, position: int, picture: Picture) -> None:
        self._attempt(lambda: self.writer.keep(position, picture))

    def write(self, result: CheckResult, request: Request) -> None:
        self._attempt(lambda: self.writer.write(result, request))
        if self.failure:
            error = ReportError(self.failure.reason)
            error.result = result
            raise error

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            if not self.failure:
                step()
        except Exception as error:
            self.failure = failure_from(error, "the report")
