"""A run of `check`, `repair` or `compare`: its workers, its results so far, and its report."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import accumulate
from typing import TYPE_CHECKING, Self

from ocr_omission.check.route import Job, Results, failed
from ocr_omission.check.scheduling import Counter, Progress, check_documents
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Failure, failure_from, open_executor
from ocr_omission.files.gathering import Inputs
from ocr_omission.model.options import Options, Request
from ocr_omission.model.result import CheckResult
from ocr_omission.views.baseline import Baseline

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Editor
    from ocr_omission.views.report.writer import ReportWriter

_INTERRUPTED = Failure("The run was interrupted before this page was finished.", "interrupted")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. In `result`, the pages that were not finished have `failed`."""

    result: CheckResult


class ReportError(OcrOmissionError):
    """The pages were checked, as `result` shows, but the report could not be written."""

    result: CheckResult


class Batch:
    """Use as a context manager. The baseline and the report's place are tried before any work."""

    def __init__(self, options: Options) -> None:
        self.options, self._baseline = options, Baseline.read(options.baseline)
        self.writer: ReportWriter | None = None
        self._report_failure: Failure | None = None

    def __enter__(self) -> Self:
        options = self.options
        with ExitStack() as stack:
            if options.report:
                from ocr_omission.views.report.writer import ReportWriter

                self.writer = stack.enter_context(ReportWriter(options.report))
            executor = open_executor(options.jobs, options.scheduler, options.timeout)
            self._executor, self._stack = stack.enter_context(executor), stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def start(self, inputs: Sequence[Inputs]) -> None:
        """Take the same documents as they pair with each output."""
        self.inputs, documents = inputs, inputs[0].documents
        unfinished = [[failed(page, _INTERRUPTED) for page in each.pages] for each in documents]
        self.pages = [list(unfinished) for _ in inputs]
        """For each output, for each document, the latest result of each page."""
        self._starts = [0, *accumulate(map(len, unfinished))]

    def check(
        self,
        numbers: Iterable[int] | None = None,
        progress: Progress | None = None,
        editor: Editor | None = None,
    ) -> Iterator[tuple[int, Results]]:
        """Check these documents, or all. Yield each one's position and results as it is done."""
        chosen = range(len(self.pages[0])) if numbers is None else list(numbers)
        jobs = (self._job(number, editor) for number in chosen)
        counter = Counter(progress, sum(len(self.pages[0][number]) for number in chosen))
        try:
            for index, results in check_documents(jobs, self._executor, counter):
                number = chosen[index]
                for output, checked in enumerate(results):
                    self.pages[output][number] = [page.result for page in checked]
                    for position, page in enumerate(checked, self._starts[number]):
                        if self.writer and (page.picture or page.written):
                            shown = page.picture, page.written
                            self._for_the_report(self.writer.keep, (output, position), *shown)
                yield number, results
        except KeyboardInterrupt as error:
            interrupted = Interrupted()
            interrupted.result = self.result()
            raise interrupted from error

    def result(self, output: int = 0) -> CheckResult:
        pages = tuple(page for document in self.pages[output] for page in document)
        passed_over, options = tuple(self.inputs[output].passed_over), self.options
        gone = self._baseline.gone(pages)
        return CheckResult(pages, passed_over, options.max_loss, gone, options.fail_on)

    def report(self, result: CheckResult, request: Request) -> None:
        """Write the report, if one was asked for."""
        if self.writer:
            self._for_the_report(self.writer.write, result, request)
        if self._report_failure:
            unwritten = ReportError(self._report_failure.reason)
            unwritten.result = result
            raise unwritten

    def _job(self, number: int, editor: Editor | None) -> Job:
        """A document's outputs are read from their files only now."""
        files = [each.documents[number] for each in self.inputs]
        pages, outputs = files[0].pages, [[out for _, out in each.outputs()] for each in files]
        known = self._baseline.of_pages((page.name, page.number) for page in pages)
        return Job(pages, outputs, self.options, known, bool(self.writer), editor)

    def _for_the_report(self, step: Callable[..., None], *arguments: object) -> None:
        """A fault in the report waits for the end of the run, so that it costs no result."""
        try:
            if not self._report_failure:
                step(*arguments)
        except Exception as error:
            self._report_failure = failure_from(error, "the report")
