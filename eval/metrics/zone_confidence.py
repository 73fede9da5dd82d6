"""Is the engine less sure of print that lies under a signature or a stamp?"""

from statistics import fmean
from typing import Self

from eval.metrics.base import Probe, Records, Share, View
from eval.metrics.base.contrasts import ON_ZONE, ZoneContrast, contrast, is_on_zone
from eval.stored import contrasts as stored
from eval.stored.contrasts import OcclusionRow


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
    code=("eval/metrics/base/contrasts.py",),
    parameters={"on_zone": Share(ON_ZONE)},
)


class ZoneConfidence(ZoneContrast, stored.ZoneConfidence):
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
