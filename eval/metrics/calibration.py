"""Does a fact's confidence say whether it survived?"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Self

from pydantic import Field, NonNegativeInt

from eval.metrics.base import Entry, Estimate, Metric, Rate, Records, Rows, Share, Siblings, Table
from eval.metrics.helpers.facts import FACTS, FactRow, facts_of
from eval.metrics.helpers.ranking import RANKING, REVIEW_SHARE, SIGNAL_MIN_PAGES
from eval.metrics.omission import Omission
from ocr_omission.score.constants import Outcome

BIN_EDGES = (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.0)
TARGET_SURVIVAL = 0.95
THRESHOLD_MIN_FACTS = 30

_RANKED_OUTCOMES: tuple[Outcome, ...] = ("misread", "skipped", "unboxed")
# Finer towards the top, where most confidences lie.
_SWEEP = (0, 0.1, 0.2, 0.3, 0.4, *(step / 100 for step in range(50, 100)), 0.995, 0.999, 1)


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


class Calibration(Metric):
    parameters = {
        **RANKING,
        "bin_edges": list(BIN_EDGES),
        "target_survival": Share(TARGET_SURVIVAL),
        "threshold_min_facts": THRESHOLD_MIN_FACTS,
    }
    probes = (FACTS,)
    needs = frozenset({"facts", "confidence"})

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

    @classmethod
    def measure(cls, records: Records) -> Self:
        facts = facts_of(records)
        paired = facts.where(lambda fact: fact.confidence is not None)
        safe = lowest_safe_threshold(list(map(_confidence, paired)), [f.is_found for f in paired])
        none_is_safe = Estimate(reason="no confidence gives the target survival")
        sweep = [_cut(paired, threshold) for threshold in _SWEEP]
        usual = min(sweep, key=lambda cut: abs(cut.reviewed - REVIEW_SHARE * len(facts)))
        return cls(
            bins=[_bin(paired, index) for index in range(len(BIN_EDGES) - 1)],
            unpaired=len(facts) - len(paired),
            threshold=none_is_safe if safe is None else Estimate(value=safe),
            threshold_cost=None if safe is None else _reviewed(paired, safe),
            caught={
                outcome: _reviewed(_with_outcome(facts, outcome), usual.threshold)
                for outcome in _RANKED_OUTCOMES
            },
            slope=_slope(paired),
            auc={outcome: _confidence_auc(paired, outcome) for outcome in _RANKED_OUTCOMES},
            sweep=sweep,
        )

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


def bin_of(confidence: float) -> int:
    """Return a confidence's bin. A bin includes its lower edge, and the top one also 1."""
    return bisect_right(BIN_EDGES[1:-1], confidence)


def lowest_safe_threshold(confidence: Sequence[float], found: Sequence[bool]) -> float | None:
    """The lowest confidence at or above which enough facts reach the target survival."""
    kept, survived, previous = len(found), sum(found), None
    for score, is_found in sorted(zip(confidence, found, strict=True)):
        if score != previous and kept >= THRESHOLD_MIN_FACTS and survived / kept >= TARGET_SURVIVAL:
            return score
        kept, survived, previous = kept - 1, survived - is_found, score
    return None


def _confidence(fact: FactRow) -> float:
    return fact.confidence or 0.0


def _bin(paired: Rows[FactRow], index: int) -> Bin:
    def inside(fact: FactRow) -> bool:
        return bin_of(_confidence(fact)) == index

    survival = paired.pooled(lambda fact: inside(fact) and fact.is_found, inside)
    return Bin(low=BIN_EDGES[index], high=BIN_EDGES[index + 1], survival=survival)


def _cut(paired: Rows[FactRow], threshold: float) -> Cut:
    below = [fact for fact in paired if _confidence(fact) < threshold]
    return Cut(
        threshold=threshold,
        reviewed=len(below),
        not_found=sum(not fact.is_found for fact in below),
        silent=sum(fact.is_silent for fact in below),
        unboxed=sum(fact.outcome == "unboxed" for fact in below),
    )


def _reviewed(facts: Rows[FactRow], threshold: float) -> Rate:
    return facts.share(lambda fact: fact.confidence is not None and fact.confidence < threshold)


def _with_outcome(facts: Rows[FactRow], outcome: Outcome) -> Rows[FactRow]:
    return facts.where(lambda fact: fact.outcome == outcome)


def _slope(paired: Rows[FactRow]) -> Estimate:
    import numpy as np

    from eval.metrics.base import intervals

    scores = list(map(_confidence, paired))
    found = np.array([fact.is_found for fact in paired], bool)
    upper = np.array(scores) >= median(scores or [0])
    return intervals.from_sums(
        lambda a, b, c, d: a / b - c / d,
        [found & upper, upper, found & ~upper, ~upper],
        paired.documents,
        "the confidences do not differ",
    )


def _confidence_auc(paired: Rows[FactRow], outcome: Outcome) -> Estimate:
    facts = paired.where(lambda fact: fact.outcome in ("found", outcome))
    if len(set(facts.where(lambda fact: not fact.is_found).documents)) < SIGNAL_MIN_PAGES:
        return Estimate(reason="too few documents have such a fact to tell")
    return facts.auc(lambda fact: -_confidence(fact), lambda fact: not fact.is_found)
