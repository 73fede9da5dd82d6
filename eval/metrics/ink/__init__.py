"""Ink coverage: does ink outside every block show signatures, or single lost facts?"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from eval.metrics.base import Probe, Records, Row, View, column
from eval.metrics.base.contrasts import LossContrast, ZoneContrast, contrast
from eval.metrics.base.facts import FACTS
from ocr_omission.model.page import RENDER_DPI

if TYPE_CHECKING:
    from eval.metrics.ink.masks import Mask

BOX_GROWTH_PX = 4
"""At RENDER_DPI."""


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


def ink_masks(view: View) -> tuple[Mask, Mask]:
    """All ink, and the ink that no block covers."""
    from eval.metrics.ink import masks

    ink = masks.ink_mask(view.page.grey())
    dpi = view.corpus.dpi or view.page.dpi or RENDER_DPI
    return ink, masks.uncovered_ink(ink, view.blocks, round(BOX_GROWTH_PX * dpi / RENDER_DPI))


def _weigh_ink(view: View) -> InkRow:
    from eval.metrics.ink import masks

    ink, uncovered = ink_masks(view)
    zones = [zone.box for zone in view.labels.zones]
    inside, outside = masks.zone_densities(uncovered, zones) or (None, None)
    return InkRow(
        uncovered_ink_ratio=masks.uncovered_ink_ratio(ink, uncovered),
        density_inside=inside,
        density_outside=outside,
    )


INK = Probe(InkRow, _weigh_ink, parameters={"box_growth_px": BOX_GROWTH_PX})


class ZoneInk(ZoneContrast):
    probes = (INK,)
    prefix = "zone_ink"

    @classmethod
    def measure(cls, records: Records) -> Self:
        pairs = records.of(INK).flat(_densities)
        inside, outside, ratio = contrast(pairs, lambda p: (p[0], 1), lambda p: (p[1], 1))
        higher = pairs.share(lambda pair: pair[0] > pair[1])
        return cls(inside=inside, outside=outside, ratio=ratio, higher_inside=higher)


def _densities(page: InkRow) -> list[tuple[float, float]]:
    inside, outside = page.density_inside, page.density_outside
    return [] if inside is None or outside is None else [(inside, outside)]


class FactInk(LossContrast):
    probes = (FACTS, INK)
    prefix = "fact_ink"
    correlation_style = "short_score"

    @classmethod
    def measure(cls, records: Records) -> Self:
        return cls.of_signal(records, lambda page: page[INK].uncovered_ink_ratio)
