"""Which metrics a study has: those that it declares, or all that its files allow."""

from collections.abc import Mapping
from contextlib import suppress

from eval.corpora.base import Offer
from eval.metrics import DEFAULT_METRICS, get_metric
from eval.metrics.base import Metric
from ocr_omission.errors import OcrOmissionError, UnavailableError

Metrics = Mapping[str, type[Metric]]

_LACK: dict[Offer, str] = {
    "facts": "facts",
    "words": "a label for every word",
    "zones": "labelled signatures or logos",
    "boxes": "output with boxes, and facts that each name one page",
    "confidence": "output with confidences",
    "generated": "generated pages, as it publishes one",
}


def installed_metrics() -> Metrics:
    """Return the default metrics that need no missing extra."""
    found = {}
    for name in DEFAULT_METRICS:
        with suppress(UnavailableError):
            for probe in get_metric(name).probes:
                probe.versions()
            found[name] = get_metric(name)
    return found


def allowed(metrics: Metrics, offers: frozenset[Offer]) -> Metrics:
    return {name: metric for name, metric in metrics.items() if metric.needs <= offers}


def refuse_unless_allowed(metrics: Metrics, offers: frozenset[Offer]) -> None:
    for name, metric in metrics.items():
        if lacking := sorted(metric.needs - offers):
            raise OcrOmissionError(
                f"The `{name}` metric needs {_LACK[lacking[0]]}. Take it out of `metrics`."
            )
