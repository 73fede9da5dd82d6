"""How well `check` marks the labelled signatures and logos, on held-out pages."""

from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Rate, Records
from eval.metrics.detection import CHECK


class Marks(Metric):
    current_version = 5
    probes = (CHECK,)
    needs = frozenset({"zones", "boxes"})

    pages: NonNegativeInt
    recall: Rate
    precision: Rate

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(CHECK)
        return cls(
            pages=len(pages),
            recall=pages.pooled(lambda page: page.zones_marked, lambda page: page.zones),
            precision=pages.pooled(lambda page: page.marks_on_zone, lambda page: page.marks),
        )

    def figures(self) -> Iterator[Entry]:
        yield "marks.pages", self.pages, "count"
        yield "marks.recall", self.recall, "short_score"
        yield "marks.precision", self.precision, "short_score"
