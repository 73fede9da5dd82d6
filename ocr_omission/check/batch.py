"""Hands the pages of a run to workers, and gathers their results."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from ocr_omission.check.mode import Mode
from ocr_omission.check.one_page import Done, Pending, Task, check_source, compare_text, finish
from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure, failure_from
from ocr_omission.files.documents import Document
from ocr_omission.files.outputs import WholeText
from ocr_omission.model.result import PageResult
from ocr_omission.views.report.picture import Picture

INTERRUPTED = "The run was interrupted before this page was finished."


class Batch:
    """Pages are known by their position. Only their results stay in memory."""

    def __init__(
        self,
        documents: Sequence[Document],
        mode: Mode,
        keep: Callable[[int, Picture], None] | None,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self.documents, self.mode, self.keep = documents, mode, keep
        self.progress = progress or (lambda done, total: None)
        self.sources = [page for document in documents for page in document.pages]
        self.begun: set[int] = set()
        self.finished: dict[int, PageResult] = {}
        self.texts: dict[int, str] = {}
        self.waiting: dict[int, dict[int, Done | Failure]] = defaultdict(dict)
        self.unfinished: dict[int, Pending] = {}

    def run(self, executor: Executor) -> None:
        self.progress(0, len(self.sources))
        for (document, position), done in executor.run(check_source, self._tasks()):
            self._record(position, done)
            if document in self.texts:
                self.waiting[document][position] = done
                if len(self.waiting[document]) == len(self.documents[document].pages):
                    self._compare(self.waiting.pop(document), self.texts.pop(document))
        tasks = ((at, self.sources[at], pending) for at, pending in self.unfinished.items())
        for position, done in executor.run(finish, tasks):
            self._record(position, done)

    def results(self) -> tuple[PageResult, ...]:
        """Of every page, even if the run did not end."""
        return tuple(
            self.finished.get(position) or _failed(source, Failure(INTERRUPTED))
            for position, source in enumerate(self.sources)
        )

    def _tasks(self) -> Iterator[tuple[tuple[int, int], PageSource, Task]]:
        pages = ((n, *page) for n, each in enumerate(self.documents) for page in each.outputs())
        for position, (document, source, output) in enumerate(pages):
            if isinstance(output, Failure):
                self._record(position, output)
                continue
            if isinstance(output, WholeText):
                # The text stays here; workers only read the pages.
                self.texts[document], output = output.text, WholeText("")
            yield (document, position), source, Task(output, self.mode, bool(self.keep))

    def _record(self, position: int, done: Done | Failure) -> None:
        if isinstance(done, Failure):
            self.finished[position] = _failed(self.sources[position], done)
        elif not done.pending:
            self.finished[position] = done.result
            if self.keep and done.picture:
                self.keep(position, done.picture)
        if position not in self.begun:
            self.begun.add(position)
            self.progress(len(self.begun), len(self.sources))

    def _compare(self, pages: dict[int, Done | Failure], text: str) -> None:
        read = {
            position: done.pending
            for position, done in sorted(pages.items())
            if isinstance(done, Done) and done.pending
        }
        try:
            for position, pending in zip(read, compare_text([*read.values()], text), strict=True):
                if pending.needs_pixels:
                    self.unfinished[position] = pending
                else:
                    self._record(position, finish(self.sources[position], pending))
        except Exception as error:
            failure = failure_from(error, self.sources[min(pages)].name)
            for position in read:
                self._record(position, failure)


def _failed(source: PageSource, failure: Failure) -> PageResult:
    is_bug = failure.cause == "bug"
    return PageResult(source.name, source.number, "failed", reason=failure.reason, bug=is_bug)
