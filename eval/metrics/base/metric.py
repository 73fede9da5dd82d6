"""A metric extends its stored table with the way to measure it."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Self

from eval.metrics.base.probe import Probe
from eval.stored.base import MetricTable, Parameters, Share
from ocr_omission.model.page import RENDER_DPI
from ocr_omission.score import constants

if TYPE_CHECKING:
    from eval.corpora.base import Offer
    from eval.metrics.base.records import Records

_OF_EVERY_METRIC: Parameters = {
    "render_dpi": RENDER_DPI,
    "interval_level": Share(constants.INTERVAL_LEVEL),
    "resamples": constants.RESAMPLES,
    "bootstrap_min_documents": constants.BOOTSTRAP_MIN_DOCUMENTS,
}


class Metric(MetricTable):
    probes: ClassVar[tuple[Probe[Any], ...]]
    needs: ClassVar[frozenset[Offer]] = frozenset({"words"})
    """What the labels and the output must have."""

    @classmethod
    @abstractmethod
    def measure(cls, records: Records) -> Self: ...

    @classmethod
    def all_parameters(cls) -> Parameters:
        of_probes = {key: value for probe in cls.probes for key, value in probe.parameters.items()}
        return {**_OF_EVERY_METRIC, **of_probes, **cls.parameters}
