"""The one route from a document and its outputs to results, and the two ways to travel it.

Each part of a page is accounted for by the output, reported, or named as not looked at: in
`ignored`, if the user asked for that, and else by a status other than `checked`.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ocr_omission.check import steps
from ocr_omission.check.steps import Checked, Read
from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure
from ocr_omission.files.outputs import Output, TextLayer, WholeText
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.finding import Remark
from ocr_omission.model.request import Mode
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import Origin

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Verdict

_NO_LAYER = Remark("The page has no text layer.", "这一页没有文字层。")
_NO_TEXT = Remark("The page has no OCR text at all.", "这一页完全没有 OCR 文字。")


class Job(NamedTuple):
    """A document, and for each of the outputs to check, what each page is held against."""

    pages: Sequence[PageSource]
    outputs: Sequence[Sequence[Output | Failure]]
    mode: Mode
    illustrated: bool = False


class _Task(NamedTuple):
    source: PageSource
    step: Callable[..., Any]
    arguments: tuple[Any, ...]


Results = list[list[Checked]]
"""For each output, for each page."""
_Route = Generator[list[_Task], list[Any], Results]
"""Yields tasks that can run side by side, and is sent their results."""


@dataclass
class _Case:
    """One output's way along the route. Pages are known by their position."""

    outputs: Sequence[Output | Failure]
    reads: dict[int, Read] = field(default_factory=dict)
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    failures: dict[int, Failure] = field(default_factory=dict)

    def note(self, page: int, answer: Read | Failure) -> None:
        if isinstance(answer, Failure):
            self.failures[page] = answer
        else:
            self.reads[page] = answer

    @property
    def judged(self) -> list[int]:
        reads = sorted(self.reads.items())
        return [page for page, read in reads if not read.misaligned and page not in self.failures]

    def written(self) -> Sequence[PageOutput]:
        outputs = [self.reads[page].output or self.outputs[page] for page in self.judged]
        whole = next((output for output in outputs if isinstance(output, WholeText)), None)
        return (
            whole.outputs if whole else [each for each in outputs if isinstance(each, PageOutput)]
        )

    def unread_behind_charges(self) -> list[int]:
        """The output may have read a figure that we passed over."""
        accused = set()
        for page, verdict in self.verdicts.items():
            findings = [*verdict.findings, *(doubt.finding for doubt in verdict.doubts)]
            if verdict.unchecked or any(finding.kind == "invented" for finding in findings):
                accused |= {page, page + 1}
        return [
            page for page in self.judged if page in accused and self.reads[page].reading.skipped
        ]


def _route(job: Job) -> _Route:
    cases = [_Case(outputs) for outputs in job.outputs]
    for case in cases:
        case.failures = {n: out for n, out in enumerate(case.outputs) if isinstance(out, Failure)}
    wanted = [[n for n in range(len(job.pages)) if n not in case.failures] for case in cases]
    for mode in (job.mode, replace(job.mode, ignore=frozenset())):
        yield from _read(job, cases, wanted, mode)
        yield from _judge(job, [case for case, pages in zip(cases, wanted, strict=True) if pages])
        wanted = [case.unread_behind_charges() for case in cases]

    tasks = [[_settling(job, case, page) for page in range(len(job.pages))] for case in cases]
    answers = iter((yield [task for row in tasks for task in row if isinstance(task, _Task)]))
    return [
        [
            _or_failed(source, next(answers) if isinstance(task, _Task) else task)
            for source, task in zip(job.pages, row, strict=True)
        ]
        for row in tasks
    ]


def _read(
    job: Job, cases: Sequence[_Case], wanted: Sequence[Sequence[int]], mode: Mode
) -> Generator[list[_Task], list[Any], None]:
    readers: dict[int, list[_Case]] = {}
    for case, pages in zip(cases, wanted, strict=True):
        for page in pages:
            readers.setdefault(page, []).append(case)
    answers = yield [
        _Task(job.pages[page], steps.read, ([_boxed(case.outputs[page]) for case in some], mode))
        for page, some in readers.items()
    ]
    for (page, some), answer in zip(readers.items(), answers, strict=True):
        for index, case in enumerate(some):
            case.note(page, answer if isinstance(answer, Failure) else answer[index])


def _boxed(output: Output | Failure) -> steps.Boxed | None:
    """Text without boxes plays no part in reading, and stays here."""
    is_text = isinstance(output, PageOutput) and not output.has_boxes
    return None if is_text or isinstance(output, WholeText | Failure) else output


def _judge(job: Job, cases: Sequence[_Case]) -> Generator[list[_Task], list[Any], None]:
    cases, nowhere = [case for case in cases if case.judged], PageSource(job.pages[0].name, b"")
    answers = yield [
        _Task(nowhere, steps.judge, ([c.reads[n].reading for n in c.judged], c.written(), job.mode))
        for c in cases
    ]
    for case, answer in zip(cases, answers, strict=True):
        if isinstance(answer, Failure):
            case.failures |= dict.fromkeys(case.judged, answer)
        else:
            case.verdicts = dict(zip(case.judged, answer, strict=True))


def _settling(job: Job, case: _Case, page: int) -> _Task | Checked | Failure:
    if page in case.failures:
        return case.failures[page]
    source, (reading, placed, reason) = job.pages[page], case.reads[page]
    verdict, output = case.verdicts.get(page), case.outputs[page]
    result = PageResult(source.name, source.number, "checked", *reading.size)
    if reason := reason or (verdict.unchecked if verdict else None):
        result, verdict = replace(result, status="misaligned", reason=reason), None
    else:
        result = replace(result, ignored=Counter(role for role, _ in reading.skipped))
    if verdict and case.failures and isinstance(output, WholeText):
        # What no page has may be the text of one that could not be read.
        verdict.findings = [each for each in verdict.findings if each.box]
    blocks = [block for block in placed.blocks if block.has_text] if placed else []
    if placed and not blocks:
        result = replace(result, remark=_NO_LAYER if isinstance(output, TextLayer) else _NO_TEXT)
    written = output.outputs[0] if isinstance(output, WholeText) else output
    start = Origin(written.file, 1, 1) if isinstance(written, PageOutput) else None
    arguments = result, verdict, job.mode, start, blocks if job.illustrated else None
    if steps.needs_pixels(verdict, job.mode, job.illustrated):
        return _Task(source, steps.settle, arguments)
    return steps.settle(source, *arguments)


def _or_failed(source: PageSource, answer: Checked | Failure) -> Checked:
    return Checked(failed(source, answer)) if isinstance(answer, Failure) else answer


def failed(source: PageSource, failure: Failure) -> PageResult:
    return PageResult(
        source.name, source.number, "failed", reason=failure.reason, cause=failure.cause
    )


def travel_here(source: PageSource, job: Job) -> Results:
    """A document of one page, in this process. A worker may have its own copy of the file."""
    route = _route(job._replace(pages=[source]))
    try:
        tasks = next(route)
        while True:
            tasks = route.send([task.step(task.source, *task.arguments) for task in tasks])
    except StopIteration as end:
        results: Results = end.value
        return results


def _in_one_task(job: Job) -> _Route:
    """One page has nothing to share out, so it makes one trip to a worker."""
    if all(isinstance(output, Failure) for [output] in job.outputs):
        return travel_here(job.pages[0], job)
    [answer] = yield [_Task(job.pages[0], travel_here, (job._replace(pages=()),))]
    if isinstance(answer, Failure):
        return [[_or_failed(job.pages[0], answer)] for _ in job.outputs]
    results: Results = answer
    return results


def _do(source: PageSource, call: tuple[Callable[..., Any], tuple[Any, ...]]) -> Any:
    return call[0](source, *call[1])


@dataclass
class _Trip:
    number: int
    route: _Route
    uncounted: int
    answers: dict[int, Any] = field(default_factory=dict)
    awaited: int = 0


def travel(
    jobs: Iterable[Job], executor: Executor, advance: Callable[[int], object]
) -> Iterator[tuple[int, Results]]:
    """Each job's results as they are ready, with its position. `advance` counts pages."""
    fresh = enumerate(jobs)
    waiting: deque[tuple[tuple[_Trip, int], PageSource, Any]] = deque()
    done: deque[tuple[int, Results]] = deque()

    def go_on(trip: _Trip, answers: Any) -> None:
        try:
            while not (tasks := trip.route.send(answers)):
                answers = []
        except StopIteration as end:
            done.append((trip.number, end.value))
            advance(trip.uncounted)
            return
        trip.answers, trip.awaited = {}, len(tasks)
        # Documents that are under way go first, so that few are in memory at once.
        ready = [((trip, n), task.source, task[1:]) for n, task in enumerate(tasks)]
        waiting.extendleft(reversed(ready))

    def tasks() -> Iterator[tuple[tuple[_Trip, int], PageSource, Any]]:
        with suppress(StopIteration):
            while True:
                while not waiting:
                    number, job = next(fresh)
                    route = _route(job) if job.pages[1:] else _in_one_task(job)
                    go_on(_Trip(number, route, len(job.pages)), None)
                yield waiting.popleft()

    while True:
        for (trip, index), answer in executor.run(_do, tasks()):
            trip.answers[index] = answer
            # Reading is most of the work, and the rest of a document counts as its last page.
            if trip.uncounted > 1:
                trip.uncounted -= 1
                advance(1)
            if len(trip.answers) == trip.awaited:
                go_on(trip, [trip.answers[n] for n in range(trip.awaited)])
            while done:
                yield done.popleft()
        if not waiting:
            yield from done
            return
