"""The metrics: each has its probes, and fills its table of `eval.stored`. Internal.

A `measure` with nothing to do loads them, so they import numpy, OpenCV and the readers late.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eval.metrics.base import Metric
    from eval.stored.base import Parameter

METRICS = {
    "omission": "omission.Omission",
    "outcomes": "outcomes.Outcomes",
    "quality": "quality.Quality",
    "calibration": "calibration.Calibration",
    "zone_confidence": "zone_confidence.ZoneConfidence",
    "zone_ink": "ink.ZoneInk",
    "fact_ink": "ink.FactInk",
    "zone_layout": "layout.ZoneLayout",
    "fact_layout": "layout.FactLayout",
    "signals": "signals.Signals",
    "detection": "detection.Detection",
    "deleted_boxes": "detection.deleted.DeletedBoxes",
    "marks": "detection.Marks",
    "thorough": "thorough.Thorough",
    "verify": "verify.engines.Verify",
    "verify_edits": "verify.seeded.VerifyEdits",
    "meaning": "verify.meaning.Meaning",
    "values": "values.Values",
    "parts": "parts.Parts",
    "gate": "gate.Gate",
    "mending": "gate.Mending",
    "peers": "peers.Peers",
    "order": "order.Order",
    "table_fates": "table_fates.TableFates",
    "table_check": "table_check.TableCheck",
    "bench_tests": "open_pages.BenchTests",
    "roles": "open_pages.Roles",
    "picking": "picking.Picking",
    "demo": "demo.Demo",
}


@cache
def get_metric(name: str) -> type[Metric]:
    module, _, metric_class = METRICS[name].rpartition(".")
    metric: type[Metric] = getattr(import_module(f"{__name__}.{module}"), metric_class)
    return metric


def parameters_of(metrics: Iterable[str]) -> dict[str, Parameter]:
    """What the code would measure these metrics with."""
    found = {k: v for metric in metrics for k, v in get_metric(metric).all_parameters().items()}
    return dict(sorted(found.items()))
