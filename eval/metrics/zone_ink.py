"""Is there more ink outside every block on signatures and logos than elsewhere?"""

from typing import Self

from eval.metrics.base import Records
from eval.metrics.helpers.contrasts import ZoneContrast, contrast
from eval.metrics.helpers.ink import INK, InkRow


class ZoneInk(ZoneContrast):
    prefix = "zone_ink"
    probes = (INK,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pairs = records.of(INK).flat(_densities)
        inside, outside, ratio = contrast(pairs, lambda p: (p[0], 1), lambda p: (p[1], 1))
        higher = pairs.share(lambda pair: pair[0] > pair[1])
        return cls(inside=inside, outside=outside, ratio=ratio, higher_inside=higher)


def _densities(page: InkRow) -> list[tuple[float, float]]:
    inside, outside = page.density_inside, page.density_outside
    return [] if inside is None or outside is None else [(inside, outside)]
