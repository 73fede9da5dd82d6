"""How well each signal puts the pages that have a loss before those that have none."""

from collections.abc import Iterator
from typing import Literal, get_args

from pydantic import Field, NonNegativeInt

from eval.stored.base import MetricTable, Parameters, Share
from eval.stored.values import Entry, Estimate, Rate, Table

REVIEW_SHARE = 0.1
SIGNAL_MIN_PAGES = 5
"""With fewer pages that have a loss, or fewer that have none, pages are not ranked."""
RANKING: Parameters = {"review_share": Share(REVIEW_SHARE), "signal_min_pages": SIGNAL_MIN_PAGES}
Signal = Literal["quality", "mean_confidence", "lowest_confidence", "ink", "layout", "check"]
SIGNALS: tuple[Signal, ...] = get_args(Signal)


class Power(Table):
    auc: Estimate
    caught: Rate
    """Affected pages that are among those that the score sends to review."""


class Comparison(Table):
    affected: Rate
    by_signal: dict[Signal, Power]


class Signals(MetricTable):
    current_version = 2
    parameters = RANKING

    silent: Comparison
    misread: Comparison
    losses_caught: dict[Signal, list[NonNegativeInt]] = Field(default_factory=dict)
    """Silent losses on the most suspect pages, at each step from no page reviewed to all."""

    def figures(self) -> Iterator[Entry]:
        yield "signals.pages", self.silent.affected.total, "count"
        for target, comparison in (("silent", self.silent), ("misread", self.misread)):
            yield f"signals.{target}.pages", comparison.affected, "count"
            for signal, ranked in comparison.by_signal.items():
                yield f"signals.{target}.{signal}.auc", ranked.auc, "short_score"
                yield f"signals.{target}.{signal}.caught", ranked.caught, "whole_percent"
