"""`compare`: which of several outputs suits these pages."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from ocr_omission.check.route import travel
from ocr_omission.check.run import Progress, counter, job_for
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.executors import open_executor
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.request import Mode, ignorable
from ocr_omission.model.result import CheckResult, PageResult
from ocr_omission.views.baseline import Baseline
from ocr_omission.views.comparison import CompareResult, ranked
from ocr_omission.views.report.writer import ReportWriter


def compare_pages(
    pages: AnyPath | Iterable[AnyPath],
    *,
    ocr: Iterable[AnyPath],
    thorough: bool = False,
    verify: bool = True,
    ignore: str | Iterable[str] = (),
    baseline: AnyPath | None = None,
    encoding: str | None = None,
    report: AnyPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = PAGE_SECONDS,
    progress: Progress | None = None,
) -> CompareResult:
    """Read the pages once, and rank the outputs. The options are as for `check_pages`."""
    paths, outputs = as_paths(pages), as_paths(ocr)
    if len({output.resolve() for output in outputs}) < max(2, len(outputs)):
        raise CallError("Give two or more outputs to compare, each once: --ocr A --ocr B.")
    mode = Mode(thorough, verify, ignorable(ignore))
    known = Baseline.read(Path(baseline)) if baseline else Baseline()
    with ExitStack() as stack:
        writer = None if report is None else stack.enter_context(ReportWriter(Path(report)))
        inputs = [gather(paths, output, encoding=encoding) for output in outputs]
        shapes = [[document.pages for document in each.documents] for each in inputs]
        if any(shape != shapes[0] for shape in shapes):
            raise OcrOmissionError(
                "The outputs do not pair with the same documents. Give each a folder of its own, "
                "apart from the pages, with a file for each document."
            )
        documents = zip(*(each.documents for each in inputs), strict=True)
        work = (job_for(each, mode, known) for each in documents)
        with open_executor(jobs, scheduler, timeout) as executor:
            done = dict(travel(work, executor, counter(progress, sum(map(len, shapes[0])))))

        def pages_of(output: int) -> tuple[PageResult, ...]:
            return tuple(page.result for number in sorted(done) for page in done[number][output])

        comparison = ranked(
            {
                str(output): CheckResult(pages_of(n), tuple(inputs[n].passed_over))
                for n, output in enumerate(outputs)
            }
        )
        if not comparison.pages:
            first = comparison.outputs[0].result.pages[0]
            raise OcrOmissionError(f"No page could be checked. {first.source}: {first.reason}")
        if writer:
            writer.write_comparison(comparison)
    return comparison
