"""Confidence, ink and layout: zones against the rest, lossy pages against whole ones."""

from collections.abc import Iterator
from math import isclose
from typing import ClassVar

from eval.stored.base import MetricTable, Row, Siblings, column
from eval.stored.values import Entry, Estimate, Rate, Style

# A published ratio may come from unrounded means.
_RATIO_TOLERANCE = 0.1


class ZoneContrast(MetricTable):
    """A page-level value inside signature and logo zones, against the same outside them."""

    prefix: ClassVar[str]
    ratio_style: ClassVar[Style] = "ratio"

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


class LossContrast(MetricTable):
    """A coverage signal on pages where some fact was not found, against the other pages."""

    prefix: ClassVar[str]
    correlation_style: ClassVar[Style]
    """The article gave its two correlations to different precisions."""

    with_loss: Estimate | None = None
    without_loss: Estimate | None = None
    ratio: Estimate | None = None
    correlation: Estimate
    silent_correlation: Estimate | None = None
    """With silent loss alone, since most facts that are not found were misread."""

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


class OcclusionRow(Row):
    occluded_blocks: int = column(
        zh="被签名或印章压住的文本块数", en="Blocks on a signature or stamp that lies over print"
    )
    occluded_confidence: float = column(zh="这些块的平均置信度", en="Their mean confidence")
    clear_blocks: int = column(zh="其余文本块数", en="The other blocks")
    clear_confidence: float = column(zh="其余块的平均置信度", en="The others' mean confidence")


class ZoneConfidence(ZoneContrast):
    prefix = "zone_confidence"
    ratio_style = "short_score"


class InkRow(Row):
    uncovered_ink_ratio: float = column(
        zh="未被任何文本块覆盖的墨迹占比", en="The share of the ink that no block covers"
    )
    density_inside: float | None = column(
        zh="签名和标志区域内的未覆盖墨迹密度",
        en="Uncovered ink per pixel, in signature and logo zones",
    )
    density_outside: float | None = column(
        zh="这些区域之外的未覆盖墨迹密度", en="Uncovered ink per pixel, outside those zones"
    )


class ZoneInk(ZoneContrast):
    prefix = "zone_ink"


class FactInk(LossContrast):
    prefix = "fact_ink"
    correlation_style = "short_score"


class LayoutRow(Row):
    regions: int = column(zh="版面模型找到的区域数", en="Regions that the layout model found")
    unfilled_regions: int = column(
        zh="其中未被文本块填满的区域数", en="Regions that the blocks leave mostly empty"
    )
    zone_regions: int = column(zh="落在签名或标志上的区域数", en="Regions on a signature or logo")
    unfilled_zone_regions: int = column(
        zh="落在签名或标志上且未填满的区域数", en="Mostly empty regions on a signature or logo"
    )

    @property
    def unfilled_share(self) -> float:
        return self.unfilled_regions / self.regions if self.regions else 0.0


class ZoneLayout(ZoneContrast):
    prefix = "zone_layout"


class FactLayout(LossContrast):
    prefix = "fact_layout"
    correlation_style = "score"


def _impossible(prefix: str, ratio: Estimate | None, **sides: Estimate | None) -> Iterator[str]:
    top, bottom = (side.value if side else None for side in sides.values())
    for name, value in zip(sides, (top, bottom), strict=True):
        if value is not None and not 0 <= value <= 1:
            yield f"`{prefix}.{name}` is {value}, outside 0 to 1"
    stated = ratio.value if ratio else None
    if top and bottom and stated and not isclose(stated, top / bottom, rel_tol=_RATIO_TOLERANCE):
        yield f"its `{prefix}` ratio is {stated}, not {top} / {bottom}"
