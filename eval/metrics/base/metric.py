"""The base class of every metric."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

from eval.metrics.base.probe import Probe
from eval.stored.parameters import Parameters, Share
from eval.stored.values import Entry, Table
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


M = TypeVar("M", bound="Metric")


class Siblings(Protocol):
    """What a metric sees of the study that it is in."""

    @property
    def origin(self) -> str: ...

    @property
    def pages(self) -> int | None: ...

    def table(self, metric: type[M]) -> M | None: ...


class Metric(Table):
    """Its fields are its table in a results file.

    Tables that a release has stored must go on loading, so a new field needs a default.
    """

    current_version: ClassVar[int] = 1
    """Raise it when the metric's meaning changes."""
    parameters: ClassVar[Parameters] = {}
    probes: ClassVar[tuple[Probe[Any], ...]]
    needs: ClassVar[frozenset[Offer]] = frozenset({"words"})
    """What the labels and the output must have."""

    version: int | None = None
    """Reported figures have none."""

    @classmethod
    @abstractmethod
    def measure(cls, records: Records) -> Self:
        """Compute the fields from the rows that the probes gave."""

    @abstractmethod
    def figures(self) -> Iterator[Entry]:
        """Each figure's key, number and style. A number that is None makes no figure."""

    def recounted(self, records: Path, parameters: Parameters) -> Iterator[Entry]:
        """Figures that are counted from the pinned records, which older studies so have too."""
        return iter(())

    def contradictions(self, study: Siblings) -> Iterator[str]:
        """What cannot be true together. It guards reported studies, which are typed by hand."""
        return iter(())

    @property
    def files(self) -> list[str]:
        """Those that `measure` attached to the records."""
        return []

    @classmethod
    def is_held_out(cls) -> bool:
        """Whether its figures come from the study's held-out pages alone."""
        return any(probe.held_out_only for probe in cls.probes)

    @classmethod
    def all_parameters(cls) -> Parameters:
        of_probes = {key: value for probe in cls.probes for key, value in probe.parameters.items()}
        return {**_OF_EVERY_METRIC, **of_probes, **cls.parameters}

    @classmethod
    def columns(cls, lang: str) -> dict[str, str]:
        """Return the description of each column that its probes add to the records."""
        return {k: text for probe in cls.probes for k, text in probe.row.columns(lang).items()}
