"""Two base classes for metrics that compare a value between two groups of zones or pages."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import isclose
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from eval.metrics.base import (
    Entry,
    Estimate,
    Metric,
    PageRecord,
    Rate,
    Records,
    Rows,
    Siblings,
    Style,
)
from eval.metrics.helpers.facts import FACTS
from ocr_omission.model.boxes import overlap

if TYPE_CHECKING:
    from eval.corpora import Zone
    from ocr_omission.model.boxes import Box


# A published ratio may come from unrounded means.
_RATIO_TOLERANCE = 0.1

T = TypeVar("T")
Side = Callable[[T], tuple[float, float]]
"""A page's value, and the weight that it has in a mean."""

ON_ZONE = 0.3
"""A block or region is on a zone when they share this much of the smaller of the two."""


class ZoneContrast(Metric):
    """A page-level value inside signature and logo zones, against the same outside them."""

    prefix: ClassVar[str]
    ratio_style: ClassVar[Style] = "ratio"
    needs = frozenset({"zones", "boxes"})

    inside: Estimate
    outside: Estimate
    ratio: Estimate | None = None
    """Derived when absent."""
    higher_inside: Rate | None = None

    def figures(self) -> Iterator[Entry]:
        yield f"{self.prefix}.inside", self.inside, "score"
        yield f"{self.prefix}.outside", self.outside, "score"
        yield f"{self.prefix}.ratio", self.ratio or self._derived_ratio(), self.ratio_style
        if self.higher_inside:
            yield f"{self.prefix}.pages", self.higher_inside.total, "count"
            yield f"{self.prefix}.higher_pages", self.higher_inside, "count"
            yield f"{self.prefix}.higher_rate", self.higher_inside, "whole_percent"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        yield from _impossible(self.prefix, self.ratio, inside=self.inside, outside=self.outside)
        if self.higher_inside and self.higher_inside.exceeds(study.pages):
            yield f"`{self.prefix}.higher_inside` counts more than {study.pages} pages"

    def _derived_ratio(self) -> Estimate:
        if self.inside.value is None or not self.outside.value:
            return Estimate(reason="there is nothing outside the zones to divide by")
        return Estimate(value=self.inside.value / self.outside.value)


class LossContrast(Metric):
    """A coverage signal on pages where some fact was not found, against the other pages."""

    prefix: ClassVar[str]
    correlation_style: ClassVar[Style]
    """The article gave its two correlations to different precisions."""
    needs = frozenset({"facts", "boxes"})

    with_loss: Estimate | None = None
    without_loss: Estimate | None = None
    ratio: Estimate | None = None
    correlation: Estimate
    silent_correlation: Estimate | None = None
    """With silent loss alone, since most facts that are not found were misread."""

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

    def figures(self) -> Iterator[Entry]:
        yield f"{self.prefix}.with_loss", self.with_loss, "score"
        yield f"{self.prefix}.without_loss", self.without_loss, "score"
        yield f"{self.prefix}.ratio", self.ratio, "ratio"
        yield f"{self.prefix}.correlation", self.correlation, self.correlation_style
        yield f"{self.prefix}.silent_correlation", self.silent_correlation, "short_score"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        sides = {"with_loss": self.with_loss, "without_loss": self.without_loss}
        yield from _impossible(self.prefix, self.ratio, **sides)
        if abs(self.correlation.value or 0) > 1:
            yield f"`{self.prefix}.correlation` is {self.correlation.value}, outside -1 to 1"


def contrast(pages: Rows[T], top: Side[T], bottom: Side[T]) -> tuple[Estimate, Estimate, Estimate]:
    """Return two weighted means and their ratio."""
    import numpy as np

    from eval.metrics.base import intervals

    x, u, y, v = np.array([(*top(page), *bottom(page)) for page in pages], float).reshape(-1, 4).T
    names = pages.documents
    ratio = intervals.from_sums(lambda a, b, c, d: (a / b) / (c / d), [x * u, u, y * v, v], names)
    return intervals.mean(x, names, u), intervals.mean(y, names, v), ratio


def is_on_zone(box: Box, zones: Sequence[Zone]) -> bool:
    return any(overlap(box, zone.box) >= ON_ZONE for zone in zones)


def _impossible(prefix: str, ratio: Estimate | None, **sides: Estimate | None) -> Iterator[str]:
    top, bottom = (side.value if side else None for side in sides.values())
    for name, value in zip(sides, (top, bottom), strict=True):
        if value is not None and not 0 <= value <= 1:
            yield f"`{prefix}.{name}` is {value}, outside 0 to 1"
    stated = ratio.value if ratio else None
    if top and bottom and stated and not isclose(stated, top / bottom, rel_tol=_RATIO_TOLERANCE):
        yield f"its `{prefix}` ratio is {stated}, not {top} / {bottom}"
