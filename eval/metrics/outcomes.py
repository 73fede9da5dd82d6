"""Why facts were not found, and how many of them were lost in silence."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from pydantic import NonNegativeInt

from eval.metrics.base import Entry, Metric, Rate, Records, Siblings
from eval.metrics.helpers.facts import FACTS, facts_of
from eval.metrics.omission import Omission
from ocr_omission.score.constants import OUTCOMES, SILENT_OUTCOMES, Outcome


class Outcomes(Metric):
    current_version = 2
    probes = (FACTS,)
    needs = frozenset({"facts"})

    counts: dict[Outcome, NonNegativeInt]
    silent: Rate
    misread: Rate
    silent_share: Rate
    """Silent losses among the facts that were not found."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        facts = facts_of(records)
        counts = Counter(fact.outcome for fact in facts)
        return cls(
            counts={outcome: counts[outcome] for outcome in OUTCOMES},
            silent=facts.share(lambda fact: fact.is_silent),
            misread=facts.share(lambda fact: fact.outcome == "misread"),
            silent_share=facts.where(lambda f: not f.is_found).share(lambda f: f.is_silent),
        )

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
