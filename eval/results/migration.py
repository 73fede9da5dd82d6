"""Upgrades the studies of earlier releases as they load. Their files are never rewritten."""

from collections.abc import Collection
from typing import Any

from eval.stored.parameters import Parameter, Share

# The first release stored no parameters. These are the ones that it measured with.
_OF_ALL: dict[str, Parameter] = {
    "bootstrap_min_documents": 5,
    "interval_level": Share(0.95),
    "render_dpi": 300,
    "resamples": 2000,
}
_BY_METRICS: dict[str, dict[str, Parameter]] = {
    "omission outcomes quality calibration fact_ink fact_layout signals demo": {
        "match_rule": "article",
        "misread_edits_anywhere": Share(0.25),
        "misread_edits_at_place": Share(0.5),
        "place_covered": Share(0.3),
    },
    "quality signals": {
        "confidence_weight": 0.15,
        "empty_weight": 0.15,
        "garble_weight": 0.45,
        "garbled_share": Share(0.15),
        "table_weight": 0.25,
    },
    "quality": {"review_below": 0.75},
    "calibration": {
        "bin_edges": [0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.0],
        "target_survival": Share(0.95),
        "threshold_min_facts": 30,
    },
    "calibration signals detection": {"review_share": Share(0.1), "signal_min_pages": 5},
    "zone_confidence zone_layout fact_layout signals": {"on_zone": Share(0.3)},
    "zone_ink fact_ink signals": {"box_growth_px": 4},
    "zone_layout fact_layout signals": {"layout_fill": Share(0.5)},
    "detection marks signals": {
        "oversize": 6,
        "partly_covered_up_to": Share(0.7),
        "touching": Share(0.3),
        "unread_below": Share(0.1),
    },
    "thorough": {"deletion_trials": 2},
}


def _first_release(metrics: Collection[str] | None = None) -> dict[str, Parameter]:
    """Return the first release's parameters for these metrics, or for all."""
    return _OF_ALL | {
        name: value
        for users, parameters in _BY_METRICS.items()
        if metrics is None or set(metrics) & set(users.split())
        for name, value in parameters.items()
    }


FIRST_RELEASE = _first_release()


def migrated(study: Any) -> Any:
    """Add the first release's parameters to a study that stores none, such as a reported one."""
    if not isinstance(study, dict) or "cells" in study or study.get("parameters"):
        return study
    return {**study, "parameters": _first_release(study.keys())}
