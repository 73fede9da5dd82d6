"""Two tables that several metrics share: zones against the rest, lossy pages against whole ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from eval.metrics.base import Estimate, Metric, PageRecord, Records, Rows
from eval.metrics.base.facts import FACTS
from eval.stored import contrasts as stored
from ocr_omission.model.boxes import overlap

if TYPE_CHECKING:
    from eval.corpora import Zone
    from ocr_omission.model.boxes import Box

T = TypeVar("T")
Side = Callable[[T], tuple[float, float]]
"""A page's value, and the weight that it has in a mean."""

ON_ZONE = 0.3
"""A block or region is on a zone when they share this much of the smaller of the two."""


class ZoneContrast(Metric, stored.ZoneContrast):
    needs = frozenset({"zones", "boxes"})


class LossContrast(Metric, stored.LossContrast):
    needs = frozenset({"facts", "boxes"})

    @classmethod
    def of_signal(cls, records: Records, signal: Callable[[PageRecord], float]) -> Self:
        from eval.metrics.base import intervals

        pages = records.pages.where(lambda page: page[FACTS].facts)
        with_loss, without_loss, ratio = contrast(
            pages,
            lambda page: (signal(page), page[FACTS].not_found > 0),
            lambda page: (signal(page), page[FACTS].not_found == 0),
        )
        values, lost = list(map(signal, pages)), [page[FACTS].not_found > 0 for page in pages]
        silent = [page[FACTS].silent > 0 for page in pages]
        return cls(
            with_loss=with_loss,
            without_loss=without_loss,
            ratio=ratio,
            correlation=intervals.point_biserial(values, lost, pages.documents),
            silent_correlation=intervals.point_biserial(values, silent, pages.documents),
        )


def contrast(pages: Rows[T], top: Side[T], bottom: Side[T]) -> tuple[Estimate, Estimate, Estimate]:
    """Two weighted means and their ratio."""
    import numpy as np

    from eval.metrics.base import intervals

    x, u, y, v = np.array([(*top(page), *bottom(page)) for page in pages], float).reshape(-1, 4).T
    names = pages.documents
    ratio = intervals.from_sums(lambda a, b, c, d: (a / b) / (c / d), [x * u, u, y * v, v], names)
    return intervals.mean(x, names, u), intervals.mean(y, names, v), ratio


def is_on_zone(box: Box, zones: Sequence[Zone]) -> bool:
    return any(overlap(box, zone.box) >= ON_ZONE for zone in zones)
