"""The article's omission rate: every fact that is not `found`."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field

from eval.metrics.base import Entry, Metric, Rate, Records, Siblings
from eval.metrics.helpers.facts import FACTS, facts_of


class Omission(Metric):
    probes = (FACTS,)
    needs = frozenset({"facts"})

    not_found: Rate
    by_kind: dict[str, Rate] = Field(default_factory=dict)

    @classmethod
    def measure(cls, records: Records) -> Self:
        facts = facts_of(records)

        def of_kind(kind: str) -> Rate:
            return facts.where(lambda f: f.kind == kind).share(lambda f: not f.is_found)

        return cls(
            not_found=facts.share(lambda fact: not fact.is_found),
            by_kind={kind: of_kind(kind) for kind in sorted({f.kind for f in facts}) if kind},
        )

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
        """Yield each way in which another table's count of the same facts differs from this."""
        lost, total = self.not_found.count, self.not_found.total
        if lost is not None and total is not None:
            if facts != total:
                yield f"the facts {where} sum to {facts}, not {total}"
            if found != total - lost:
                yield f"the facts found {where} sum to {found}, not {total - lost}"
