"""The one route from a document and its outputs to results: read, judge, confirm.

Each part of a page is accounted for by the output, reported, or named as not looked at: in
`ignored`, in a warning, or by a status other than `checked`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ocr_omission.check import steps
from ocr_omission.check.steps import Checked, Read, Standard
from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Failure
from ocr_omission.files.outputs import Output, TextLayer, WholeText
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.finding import Remark, Role
from ocr_omission.model.options import Options
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import Origin
from ocr_omission.views.baseline import Baseline

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Editor, Judged

_NO_LAYER = Remark("The page has no text layer.", "这一页没有文本层。")
_NO_TEXT = Remark("The page has no OCR text at all.", "这一页完全没有 OCR 文字。")
_ASIDES: tuple[Role, ...] = ("margin", "figure", "formula")


class Job(NamedTuple):
    """A document and, for each of the outputs to check, what each page is compared with."""

    pages: Sequence[PageSource]
    outputs: Sequence[Sequence[Output | Failure]]
    options: Options
    baseline: Baseline = Baseline()
    illustrated: bool = False
    editor: Editor | None = None
    """What `repair` adds: it says how each finding could be fixed."""


class Task(NamedTuple):
    source: PageSource
    step: Callable[..., Any]
    arguments: tuple[Any, ...]


Run = Callable[[Sequence[Task]], list[Any]]
"""Does tasks that can run side by side. Returns each one's result, or a Failure."""
Results = list[list[Checked]]
"""For each output, for each page."""


def check_document(job: Job, run: Run) -> Results:
    cases = [_Case(outputs) for outputs in job.outputs]
    _read(job, cases, run)
    _judge(job, cases, run)
    return [_confirm(job, case, run) for case in cases]


def run_here(tasks: Sequence[Task]) -> list[Any]:
    return [task.step(task.source, *task.arguments) for task in tasks]


def failed(source: PageSource, failure: Failure) -> PageResult:
    return PageResult(
        source.name, source.number, "failed", reason=failure.reason, cause=failure.cause
    )


@dataclass
class _Case:
    """What is known so far of one output. Pages are known by their position."""

    outputs: Sequence[Output | Failure]
    reads: dict[int, Read] = field(default_factory=dict)
    judged: dict[int, Judged] = field(default_factory=dict)
    failures: dict[int, Failure] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.failures = {n: out for n, out in enumerate(self.outputs) if isinstance(out, Failure)}

    @property
    def comparable(self) -> list[int]:
        return [page for page, read in sorted(self.reads.items()) if not read.misaligned]

    def written(self, pages: Sequence[int]) -> Sequence[PageOutput]:
        reads = (self.reads.get(page) for page in pages)
        outputs = [(r and r.output) or self.outputs[n] for n, r in zip(pages, reads, strict=True)]
        whole = next((output for output in outputs if isinstance(output, WholeText)), None)
        return whole.outputs if whole else [out for out in outputs if isinstance(out, PageOutput)]


def _skipping(job: Job, cases: Sequence[_Case]) -> frozenset[Role]:
    """Return the roles whose pictures need no reading, as no finding in them would fail."""
    standard = Standard.of(case.written(range(len(job.pages))) for case in cases)
    if not standard.keeps_all_text and job.options.fail_on == "error":
        return frozenset(_ASIDES)
    return frozenset(role for role in _ASIDES if role in job.options.ignore)


def _read(job: Job, cases: Sequence[_Case], run: Run) -> None:
    skipping = _skipping(job, cases)
    readers = {n: [case for case in cases if n not in case.failures] for n in range(len(job.pages))}
    readers = {page: some for page, some in readers.items() if some}
    tasks = [
        Task(job.pages[page], steps.read, (wanted, job.options.reads_inside_boxes))
        for page, some in readers.items()
        for wanted in [[(_boxed(case.outputs[page]), skipping) for case in some]]
    ]
    for (page, some), answer in zip(readers.items(), run(tasks), strict=True):
        for index, case in enumerate(some):
            if isinstance(answer, Failure):
                case.failures[page] = answer
            else:
                case.reads[page] = answer[index]


def _boxed(output: Output | Failure) -> steps.Boxed | None:
    """Text without boxes plays no part in reading, and is not sent along."""
    is_text = isinstance(output, PageOutput) and not output.has_boxes
    return None if is_text or isinstance(output, WholeText | Failure) else output


def _judge(job: Job, cases: Sequence[_Case], run: Run) -> None:
    cases, nowhere = [case for case in cases if case.comparable], PageSource(job.pages[0].name, b"")
    written = [case.written(case.comparable) for case in cases]
    standard = Standard.of(written) if len(job.outputs) > 1 else None
    shared = job.options, job.editor, standard, job.illustrated
    tasks = [
        Task(nowhere, steps.judge, (layouts, outputs, *shared))
        for case, outputs in zip(cases, written, strict=True)
        for layouts in [[case.reads[page].layout for page in case.comparable]]
    ]
    for case, answer in zip(cases, run(tasks), strict=True):
        if isinstance(answer, Failure):
            case.failures |= dict.fromkeys(case.comparable, answer)
        else:
            case.judged = dict(zip(case.comparable, answer, strict=True))


def _confirm(job: Job, case: _Case, run: Run) -> list[Checked]:
    """Only the pages whose pixels are needed go to a worker again."""
    pages = [page for page in range(len(job.pages)) if page not in case.failures]
    tasks = {page: _confirming(job, case, page) for page in pages}
    sent = {
        page: task
        for page, task in tasks.items()
        if steps.needs_pixels(case.judged.get(page), job.options, job.illustrated)
    }
    answers = case.failures | dict(zip(sent, run([*sent.values()]), strict=True))
    results = (answers.get(page) or run_here([tasks[page]])[0] for page in range(len(job.pages)))
    return [
        Checked(failed(source, each)) if isinstance(each, Failure) else each
        for source, each in zip(job.pages, results, strict=True)
    ]


def _confirming(job: Job, case: _Case, page: int) -> Task:
    source, (layout, placed, reason) = job.pages[page], case.reads[page]
    judged, output = case.judged.get(page), case.outputs[page]
    result = PageResult(source.name, source.number, "checked", *layout.size)
    if reason := reason or (judged.unchecked if judged else None):
        result, judged = replace(result, status="misaligned", reason=reason), None
    if judged and case.failures and isinstance(output, WholeText):
        # What no page has may be the text of one that could not be read.
        judged.parts = [each for each in judged.parts if each.finding.box]
    blocks = [block for block in placed.blocks if block.has_text] if placed else []
    if placed and not blocks:
        result = replace(result, remark=_NO_LAYER if isinstance(output, TextLayer) else _NO_TEXT)
    written = output.outputs[0] if isinstance(output, WholeText) else output
    start = Origin(written.file, 1, 1) if isinstance(written, PageOutput) else None
    known = job.baseline.on(source.name, source.number)
    drawn = blocks if job.illustrated else None
    return Task(source, steps.confirm, (result, judged, job.options, known, start, drawn))
