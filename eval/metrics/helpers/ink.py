"""The probe that measures the ink outside every block of the output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from eval.metrics.base import Probe, Row, View, column
from ocr_omission.model.page import RENDER_DPI

if TYPE_CHECKING:
    from eval.metrics.helpers.ink_masks import Mask


BOX_GROWTH_PX = 4
"""At RENDER_DPI."""


class InkRow(Row):
    uncovered_ink_ratio: float = column(
        zh="未被任何文本块覆盖的墨迹占比", en="The share of the ink that no block covers"
    )
    density_inside: float | None = column(
        zh="签名和徽标区域内的未覆盖墨迹密度",
        en="Uncovered ink per pixel, in signature and logo zones",
    )
    density_outside: float | None = column(
        zh="这些区域之外的未覆盖墨迹密度", en="Uncovered ink per pixel, outside those zones"
    )


def ink_masks(view: View) -> tuple[Mask, Mask]:
    """All ink, and the ink that no block covers."""
    from eval.metrics.helpers import ink_masks as masks

    ink = masks.ink_mask(view.page.grey())
    dpi = view.corpus.dpi or view.page.dpi or RENDER_DPI
    return ink, masks.uncovered_ink(ink, view.blocks, round(BOX_GROWTH_PX * dpi / RENDER_DPI))


def _measure_ink(view: View) -> InkRow:
    from eval.metrics.helpers import ink_masks as masks

    ink, uncovered = ink_masks(view)
    zones = [zone.box for zone in view.labels.zones]
    inside, outside = masks.zone_densities(uncovered, zones) or (None, None)
    return InkRow(
        uncovered_ink_ratio=masks.uncovered_ink_ratio(ink, uncovered),
        density_inside=inside,
        density_outside=outside,
    )


INK = Probe(
    InkRow,
    _measure_ink,
    code=("eval/metrics/helpers/ink_masks.py",),
    parameters={"box_growth_px": BOX_GROWTH_PX},
)
