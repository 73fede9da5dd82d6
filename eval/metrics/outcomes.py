"""Why facts were not found, and how many of them were lost in silence."""

from collections import Counter
from typing import Self

from eval.metrics.base import Metric, Records
from eval.metrics.base.facts import FACTS, facts_of
from eval.stored import facts as stored
from ocr_omission.score.constants import OUTCOMES


class Outcomes(Metric, stored.Outcomes):
    probes = (FACTS,)
    needs = frozenset({"facts"})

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
