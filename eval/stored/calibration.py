"""Whether a fact's confidence says that it survived."""

from collections.abc import Iterator

from pydantic import Field, NonNegativeInt

from eval.stored.base import MetricTable, Share, Siblings
from eval.stored.facts import Omission
from eval.stored.ranking import RANKING
from eval.stored.values import Entry, Estimate, Rate, Table
from ocr_omission.score.constants import Outcome

BIN_EDGES = (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.0)
TARGET_SURVIVAL = 0.95
THRESHOLD_MIN_FACTS = 30


class Bin(Table):
    low: float
    high: float
    survival: Rate


class Cut(Table):
    """What goes to review when facts paired with a confidence below `threshold` do."""

    threshold: float
    reviewed: NonNegativeInt
    not_found: NonNegativeInt
    silent: NonNegativeInt
    unboxed: NonNegativeInt | None = None
    """Of the silent losses."""


class Calibration(MetricTable):
    parameters = {
        **RANKING,
        "bin_edges": list(BIN_EDGES),
        "target_survival": Share(TARGET_SURVIVAL),
        "threshold_min_facts": THRESHOLD_MIN_FACTS,
    }

    bins: list[Bin] = Field(min_length=2)
    unpaired: NonNegativeInt = 0
    """Facts with no block to take a confidence from. None of them was found."""
    threshold: Estimate
    threshold_cost: Rate | None = None
    """The facts that `threshold` sends to review."""
    caught: dict[Outcome, Rate] = Field(default_factory=dict)
    """Facts with this outcome that are reviewed at the cut nearest to the review share."""
    slope: Estimate | None = None
    """Survival in the more confident half of the facts, less that in the other half."""
    auc: dict[Outcome, Estimate] = Field(default_factory=dict)
    """The chance that a fact with this outcome has a lower confidence than one that was found."""
    sweep: list[Cut] = Field(default_factory=list)

    def figures(self) -> Iterator[Entry]:
        yield "threshold", self.threshold, "threshold"
        yield "threshold_cost", self.threshold_cost, "whole_percent"
        for outcome, caught in self.caught.items():
            yield f"caught.{outcome}", caught, "count"
            yield f"caught_rate.{outcome}", caught, "whole_percent"
        yield "slope", self.slope, "score"
        for outcome, auc in self.auc.items():
            yield f"confidence_auc.{outcome}", auc, "short_score"
        yield "unpaired", self.unpaired, "count"
        positions = {len(self.bins) - 1: "top", len(self.bins) - 2: "second"}
        for index, row in enumerate(self.bins):
            for key in filter(None, (str(index), positions.get(index))):
                yield f"bin.{key}.low", row.low, "edge"
                yield f"bin.{key}.high", row.high, "edge"
                yield f"bin.{key}.facts", row.survival.total, "count"
                yield f"bin.{key}.found", row.survival, "count"
                yield f"bin.{key}.survival", row.survival, "score"

    def contradictions(self, study: Siblings) -> Iterator[str]:
        if omission := study.table(Omission):
            facts = sum(row.survival.total or 0 for row in self.bins) + self.unpaired
            found = sum(row.survival.count or 0 for row in self.bins)
            yield from omission.disagreements("in its bins", facts, found)
