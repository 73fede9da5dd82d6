"""What became of each fact, the omission rate, and why facts were not found."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeInt

from eval.stored.base import MetricTable, Row, Siblings, column
from eval.stored.values import Entry, Rate
from ocr_omission.score.constants import SILENT_OUTCOMES, Outcome


class FactRow(Row):
    fact: int = column(
        zh="事实在该页标注中的序号，从零开始", en="The fact's position among the page's, from zero"
    )
    kind: str = column(zh="事实的类型", en="The kind of fact")
    outcome: Outcome = column(
        zh="结果：found 找到，label 标注有误，spacing 仅空格不同，misread 认错，"
        "skipped 有框但漏读，unboxed 没有框，missing 缺失且位置不明",
        en="found, label (the label is at fault), spacing, misread, skipped (inside a box), "
        "unboxed, or missing (from an unknown place)",
    )
    confidence: float | None = column(
        zh="与该事实配对的文本块的置信度；没有可配对的则留空",
        en="The confidence of the block paired with the fact; empty if there is none",
    )

    @property
    def is_found(self) -> bool:
        return self.outcome == "found"

    @property
    def is_silent(self) -> bool:
        return self.outcome in SILENT_OUTCOMES


class FactsRow(Row):
    facts: int = column(zh="该页的事实数", en="Facts on the page")
    not_found: int = column(zh="没找到的事实数", en="Facts that were not found")
    silent: int = column(zh="静默丢失的事实数", en="Facts that were silently lost")
    misread: int = column(zh="认错的事实数", en="Facts that were misread")
    items: list[FactRow]


class Omission(MetricTable):
    not_found: Rate
    by_kind: dict[str, Rate] = Field(default_factory=dict)

    def figures(self) -> Iterator[Entry]:
        yield "facts", self.not_found.total, "count"
        yield "not_found", self.not_found, "count"
        yield "omission_rate", self.not_found, "percent"
        yield "omission_one_in", self.not_found, "one_in"
        for kind, rate in self.by_kind.items():
            yield f"omission_rate.{kind}", rate, "percent"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        kinds = self.by_kind.values()
        # Only a reported study's kinds are typed by hand. Measured facts may have no kind.
        if study.origin == "reported" and kinds and all(kind.count is not None for kind in kinds):
            facts, lost = sum(k.total or 0 for k in kinds), sum(k.count or 0 for k in kinds)
            yield from self.disagreements("by kind", facts, facts - lost)

    def disagreements(self, where: str, facts: int, found: int) -> Iterator[str]:
        """With another table's count of the same facts."""
        lost, total = self.not_found.count, self.not_found.total
        if lost is not None and total is not None:
            if facts != total:
                yield f"the facts {where} sum to {facts}, not {total}"
            if found != total - lost:
                yield f"the facts found {where} sum to {found}, not {total - lost}"


class Outcomes(MetricTable):
    current_version = 2

    counts: dict[Outcome, NonNegativeInt]
    silent: Rate
    misread: Rate
    silent_share: Rate
    """Silent losses among the facts that were not found."""

    def figures(self) -> Iterator[Entry]:
        for outcome, count in self.counts.items():
            yield f"outcome.{outcome}", count, "count"
        yield "silent", self.silent, "count"
        yield "silent_rate", self.silent, "percent"
        yield "silent_share", self.silent_share, "whole_percent"
        yield "misread_rate", self.misread, "percent"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        if omission := study.table(Omission):
            facts, found = sum(self.counts.values()), self.counts.get("found", 0)
            yield from omission.disagreements("by outcome", facts, found)
        silent = sum(count for name, count in self.counts.items() if name in SILENT_OUTCOMES)
        if self.silent.count not in (None, silent):
            yield f"the silent losses sum to {silent}, not {self.silent.count}"
