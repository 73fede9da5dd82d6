"""A metric is the table that a study stores for it, and knows how to measure and show itself."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

from eval.metrics.base.probe import Parameters, Probe, Share
from eval.results.values import Entry, Table
from ocr_omission.model.page import RENDER_DPI
from ocr_omission.score import constants

if TYPE_CHECKING:
    from eval.corpora.base import Offer
    from eval.metrics.base.records import Records
    from eval.results import Study

_OF_EVERY_METRIC: Parameters = {
    "render_dpi": RENDER_DPI,
    "interval_level": Share(constants.INTERVAL_LEVEL),
    "resamples": constants.RESAMPLES,
    "bootstrap_min_documents": constants.BOOTSTRAP_MIN_DOCUMENTS,
}


class Metric(Table):
    """Tables that a release has stored must go on loading, so a new field needs a default."""

    current_version: ClassVar[int] = 1
    """Raise it when the metric's meaning changes."""
    probes: ClassVar[tuple[Probe[Any], ...]]
    parameters: ClassVar[Parameters] = {}
    needs: ClassVar[frozenset[Offer]] = frozenset({"words"})
    """What the labels and the output must have."""

    version: int | None = None
    """Reported figures have none."""

    @classmethod
    @abstractmethod
    def measure(cls, records: Records) -> Self: ...

    @abstractmethod
    def figures(self) -> Iterator[Entry]:
        """Each figure's key, number and style. A number that is None makes no figure."""

    def contradictions(self, study: Study) -> Iterator[str]:
        """What cannot be true together. It guards reported studies, which are typed by hand."""
        return iter(())

    @property
    def files(self) -> list[str]:
        """Those that `measure` attached to the records."""
        return []

    @classmethod
    def all_parameters(cls) -> Parameters:
        of_probes = {key: value for probe in cls.probes for key, value in probe.parameters.items()}
        return {**_OF_EVERY_METRIC, **of_probes, **cls.parameters}
