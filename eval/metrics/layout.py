"""Layout coverage: do regions of a layout model that the blocks leave empty show a loss?"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Self

from eval.metrics.base import Probe, Records, Share, View
from eval.metrics.base.contrasts import ON_ZONE, LossContrast, ZoneContrast, is_on_zone
from eval.metrics.base.facts import FACTS
from eval.stored import contrasts as stored
from eval.stored.contrasts import LayoutRow
from ocr_omission.errors import broken_import, missing_extra
from ocr_omission.model.boxes import Box, covered_share
from ocr_omission.model.page import OutputBlock

LAYOUT_FILL = 0.5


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
    code=("eval/metrics/base/contrasts.py",),
    parameters={"layout_fill": Share(LAYOUT_FILL), "on_zone": Share(ON_ZONE)},
    versions=_model_version,
)


class ZoneLayout(ZoneContrast, stored.ZoneLayout):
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


class FactLayout(LossContrast, stored.FactLayout):
    probes = (FACTS, LAYOUT)

    @classmethod
    def measure(cls, records: Records) -> Self:
        return cls.of_signal(records, lambda page: page[LAYOUT].unfilled_share)
