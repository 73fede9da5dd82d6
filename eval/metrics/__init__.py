"""The metrics, one to a file: `zone_ink.py` defines `ZoneInk`, the metric `zone_ink`. Internal.

A site build imports these files, so they import numpy, OCR libraries, corpora and `check` only
inside functions.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from eval.metrics.base import Metric
from eval.stored.parameters import Parameter

METRICS = tuple(module.name for module in iter_modules(__path__) if not module.ispkg)

DEFAULT_METRICS = (
    "omission",
    "outcomes",
    "quality",
    "calibration",
    "fact_ink",
    "fact_layout",
    "signals",
)
"""A study of an author's own files that names no metrics gets those of these that it allows."""


@cache
def get_metric(name: str) -> type[Metric]:
    module = import_module(f"{__name__}.{name}")
    metric: type[Metric] = getattr(module, name.title().replace("_", ""))
    return metric


def parameters_of(metrics: Iterable[str]) -> dict[str, Parameter]:
    """What the code would measure these metrics with."""
    found = {k: v for metric in metrics for k, v in get_metric(metric).all_parameters().items()}
    return dict(sorted(found.items()))
