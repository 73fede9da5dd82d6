"""Is there more ink outside every block on pages that lost a fact?"""

from typing import Self

from eval.metrics.base import Records
from eval.metrics.helpers.contrasts import LossContrast
from eval.metrics.helpers.facts import FACTS
from eval.metrics.helpers.ink import INK


class FactInk(LossContrast):
    prefix = "fact_ink"
    correlation_style = "short_score"
    probes = (FACTS, INK)

    @classmethod
    def measure(cls, records: Records) -> Self:
        return cls.of_signal(records, lambda page: page[INK].uncovered_ink_ratio)
