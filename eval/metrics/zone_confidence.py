"""Is the engine less sure of print that lies under a signature or a stamp?"""

from statistics import fmean
from typing import Self

from eval.metrics.base import Probe, Records, Row, Share, View, column
from eval.metrics.helpers.contrasts import ON_ZONE, ZoneContrast, contrast, is_on_zone


class OcclusionRow(Row):
    occluded_blocks: int = column(
        zh="被签名或印章压住的文本块数", en="Blocks on a signature or stamp that lies over print"
    )
    occluded_confidence: float = column(zh="这些块的平均置信度", en="Their mean confidence")
    clear_blocks: int = column(zh="其余文本块数", en="The other blocks")
    clear_confidence: float = column(zh="其余块的平均置信度", en="The others' mean confidence")


def _split_blocks(view: View) -> OcclusionRow:
    zones = [zone for zone in view.labels.zones if zone.occluded]
    occluded: list[float] = []
    clear: list[float] = []
    for block in view.blocks:
        if block.has_text and block.confidence is not None:
            (occluded if is_on_zone(block.box, zones) else clear).append(block.confidence)
    return OcclusionRow(
        occluded_blocks=len(occluded),
        occluded_confidence=fmean(occluded or [0]),
        clear_blocks=len(clear),
        clear_confidence=fmean(clear or [0]),
    )


OCCLUSION = Probe(
    OcclusionRow,
    _split_blocks,
    code=("eval/metrics/helpers/contrasts.py",),
    parameters={"on_zone": Share(ON_ZONE)},
)


class ZoneConfidence(ZoneContrast):
    prefix = "zone_confidence"
    ratio_style = "short_score"
    probes = (OCCLUSION,)
    needs = frozenset({"zones", "boxes", "confidence"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        inside, outside, ratio = contrast(
            records.of(OCCLUSION),
            lambda page: (page.occluded_confidence, page.occluded_blocks),
            lambda page: (page.clear_confidence, page.clear_blocks),
        )
        return cls(inside=inside, outside=outside, ratio=ratio)
