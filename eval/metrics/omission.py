"""The article's omission rate: every fact that is not `found`."""

from typing import Self

from eval.metrics.base import Metric, Rate, Records
from eval.metrics.base.facts import FACTS, facts_of
from eval.stored import facts as stored


class Omission(Metric, stored.Omission):
    probes = (FACTS,)
    needs = frozenset({"facts"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        facts = facts_of(records)

        def of_kind(kind: str) -> Rate:
            return facts.where(lambda f: f.kind == kind).share(lambda f: not f.is_found)

        return cls(
            not_found=facts.share(lambda fact: not fact.is_found),
            by_kind={kind: of_kind(kind) for kind in sorted({f.kind for f in facts}) if kind},
        )
