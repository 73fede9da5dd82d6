"""The probe that counts a layout model's regions that the output's blocks leave empty."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from eval.metrics.base import Probe, Row, Share, View, column
from eval.metrics.helpers.contrasts import ON_ZONE, is_on_zone
from ocr_omission.errors import broken_import, missing_extra
from ocr_omission.model.boxes import Box, covered_share
from ocr_omission.model.page import OutputBlock

LAYOUT_FILL = 0.5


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


def is_unfilled(region: Box, blocks: Sequence[OutputBlock]) -> bool:
    return covered_share(region, (block.box for block in blocks if block.has_text)) < LAYOUT_FILL


def _count_regions(view: View) -> LayoutRow:
    boxes = _model()(view.page.bgr()).boxes
    regions = [Box(*map(float, box)) for box in boxes]
    unfilled = [region for region in regions if is_unfilled(region, view.blocks)]
    return LayoutRow(
        regions=len(regions),
        unfilled_regions=len(unfilled),
        zone_regions=sum(is_on_zone(region, view.labels.zones) for region in regions),
        unfilled_zone_regions=sum(is_on_zone(region, view.labels.zones) for region in unfilled),
    )


@cache
def _model() -> Any:
    import logging

    # It announces every step on standard error, through loggers that it sets up itself.
    logging.disable(logging.INFO)
    try:
        from rapid_layout import RapidLayout
    except ImportError as error:
        raise broken_import(error, "Layout coverage", "layout") from error
    return RapidLayout(engine_cfg={"intra_op_num_threads": 1, "inter_op_num_threads": 1})


def _model_version() -> dict[str, str]:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return {"rapid-layout": version("rapid-layout")}
    except PackageNotFoundError as error:
        raise missing_extra("Layout coverage", "layout") from error


LAYOUT = Probe(
    LayoutRow,
    _count_regions,
    code=("eval/metrics/helpers/contrasts.py",),
    parameters={"layout_fill": Share(LAYOUT_FILL), "on_zone": Share(ON_ZONE)},
    versions=_model_version,
)
