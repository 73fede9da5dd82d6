"""The rows that probes gave, and the rates and estimates that a metric computes from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from eval.metrics.base.probe import Probe, R
from eval.metrics.base.row import Row
from eval.stored.values import Estimate, Rate

if TYPE_CHECKING:
    from eval.metrics.base.view import View

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Rows(Generic[T]):
    """Rows with the document of each, since intervals are drawn over documents."""

    rows: Sequence[T]
    documents: Sequence[str]

    @staticmethod
    def of(pairs: Iterable[tuple[U, str]]) -> Rows[U]:
        listed = list(pairs)
        return Rows([row for row, _ in listed], [document for _, document in listed])

    def __iter__(self) -> Iterator[T]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, holds: Callable[[T], object]) -> Rows[T]:
        return self.flat(lambda row: [row] if holds(row) else [])

    def flat(self, items: Callable[[T], Iterable[U]]) -> Rows[U]:
        pairs = zip(self.rows, self.documents, strict=True)
        return Rows.of((item, document) for row, document in pairs for item in items(row))

    def share(
        self, holds: Callable[[T], bool], undecided: Callable[[T], bool] | None = None
    ) -> Rate:
        """Return the share of rows for which `holds` is true. `undecided` ones are left out."""
        if undecided is None:
            return self.pooled(holds, lambda _: 1)
        return self.pooled(
            lambda row: not undecided(row) and holds(row), lambda row: not undecided(row), undecided
        )

    def pooled(
        self,
        count: Callable[[T], int],
        total: Callable[[T], int],
        undecided: Callable[[T], int] | None = None,
    ) -> Rate:
        from eval.metrics.base import intervals

        rate = intervals.rate(list(map(count, self)), list(map(total, self)), self.documents)
        return rate.model_copy(update={"undecided": sum(map(undecided, self))} if undecided else {})

    def mean(self, value: Callable[[T], float]) -> Estimate:
        from eval.metrics.base import intervals

        return intervals.mean(list(map(value, self)), self.documents)

    def auc(self, score: Callable[[T], float], flag: Callable[[T], bool]) -> Estimate:
        from eval.metrics.base import intervals

        return intervals.auc(list(map(score, self)), list(map(flag, self)), self.documents)


@dataclass(frozen=True)
class PageRecord:
    id: str
    document: str
    held_out: bool
    rows: dict[Probe[Any], Row]

    def __getitem__(self, probe: Probe[R]) -> R:
        return cast("R", self.rows[probe])


@dataclass
class Records:
    pages: Rows[PageRecord]
    view: Callable[[str], View]
    """Opens the page with this id again."""
    attach: Callable[[str, bytes, str], str]
    """Takes a name, bytes and a suffix, pins that file with the study, and gives its path."""

    def of(self, probe: Probe[R]) -> Rows[R]:
        """The row of each page that the probe looked at."""
        return self.pages.flat(lambda page: [page[probe]] if probe in page.rows else [])
