"""Are more of a layout model's regions left empty on pages that lost a fact?"""

from typing import Self

from eval.metrics.base import Records
from eval.metrics.helpers.contrasts import LossContrast
from eval.metrics.helpers.facts import FACTS
from eval.metrics.helpers.layout import LAYOUT


class FactLayout(LossContrast):
    prefix = "fact_layout"
    correlation_style = "score"
    probes = (FACTS, LAYOUT)

    @classmethod
    def measure(cls, records: Records) -> Self:
        return cls.of_signal(records, lambda page: page[LAYOUT].unfilled_share)
