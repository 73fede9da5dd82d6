"""Ink coverage: does ink outside every block show signatures, or single lost facts?"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from eval.metrics.base import Probe, Records, View
from eval.metrics.base.contrasts import LossContrast, ZoneContrast, contrast
from eval.metrics.base.facts import FACTS
from eval.stored import contrasts as stored
from eval.stored.contrasts import InkRow
from ocr_omission.model.page import RENDER_DPI

if TYPE_CHECKING:
    from eval.metrics.ink.masks import Mask

BOX_GROWTH_PX = 4
"""At RENDER_DPI."""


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


class ZoneInk(ZoneContrast, stored.ZoneInk):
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


class FactInk(LossContrast, stored.FactInk):
    probes = (FACTS, INK)

    @classmethod
    def measure(cls, records: Records) -> Self:
        return cls.of_signal(records, lambda page: page[INK].uncovered_ink_ratio)
