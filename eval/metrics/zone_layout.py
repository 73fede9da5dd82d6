"""Are more of a layout model's regions left empty on signatures and logos than elsewhere?"""

from typing import Self

from eval.metrics.base import Records
from eval.metrics.helpers.contrasts import ZoneContrast
from eval.metrics.helpers.layout import LAYOUT


class ZoneLayout(ZoneContrast):
    prefix = "zone_layout"
    probes = (LAYOUT,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        from eval.metrics.base.intervals import from_sums

        pages = records.of(LAYOUT)
        sums = [
            [page.unfilled_zone_regions for page in pages],
            [page.zone_regions for page in pages],
            [page.unfilled_regions - page.unfilled_zone_regions for page in pages],
            [page.regions - page.zone_regions for page in pages],
        ]
        return cls(
            inside=from_sums(lambda a, b: a / b, sums[:2], pages.documents),
            outside=from_sums(lambda a, b: a / b, sums[2:], pages.documents),
            ratio=from_sums(lambda a, b, c, d: (a / b) / (c / d), sums, pages.documents),
        )
