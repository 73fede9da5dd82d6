"""Which signal best picks out the pages that lost a fact?

On held-out pages only, since `check` was tuned on the others.
"""

from collections.abc import Callable, Iterator
from typing import Literal, Self, get_args

from pydantic import Field, NonNegativeInt

from eval.metrics.base import Entry, Metric, PageRecord, Rate, Records, Rows, Table
from eval.metrics.detection import CHECK
from eval.metrics.helpers.facts import FACTS
from eval.metrics.helpers.ink import INK
from eval.metrics.helpers.layout import LAYOUT
from eval.metrics.helpers.ranking import RANKING, Power, power
from eval.metrics.quality import QUALITY

Signal = Literal["quality", "mean_confidence", "lowest_confidence", "ink", "layout", "check"]
SIGNALS: tuple[Signal, ...] = get_args(Signal)

_STEPS = 20

# Each is turned so that higher means more suspect.
_SUSPICION: dict[Signal, Callable[[PageRecord], float]] = {
    "quality": lambda page: -page[QUALITY].quality,
    "mean_confidence": lambda page: -page[QUALITY].mean_confidence,
    "lowest_confidence": lambda page: -page[QUALITY].lowest_confidence,
    "ink": lambda page: page[INK].uncovered_ink_ratio,
    "layout": lambda page: page[LAYOUT].unfilled_share,
    "check": lambda page: page[CHECK].check_score,
}


class Comparison(Table):
    affected: Rate
    by_signal: dict[Signal, Power]


class Signals(Metric):
    current_version = 2
    parameters = RANKING
    probes = (FACTS, QUALITY, INK, LAYOUT, CHECK)
    needs = frozenset({"facts", "boxes", "confidence"})

    silent: Comparison
    misread: Comparison
    losses_caught: dict[Signal, list[NonNegativeInt]] = Field(default_factory=dict)
    """Silent losses on the most suspect pages, at each step from no page reviewed to all."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.pages.where(lambda page: page.held_out and page[FACTS].facts)
        return cls(
            silent=_compare(pages, lambda page: page[FACTS].silent > 0),
            misread=_compare(pages, lambda page: page[FACTS].misread > 0),
            losses_caught={signal: _losses_caught(pages, signal) for signal in SIGNALS},
        )

    def figures(self) -> Iterator[Entry]:
        yield "signals.pages", self.silent.affected.total, "count"
        for target, comparison in (("silent", self.silent), ("misread", self.misread)):
            yield f"signals.{target}.pages", comparison.affected, "count"
            for signal, ranked in comparison.by_signal.items():
                yield f"signals.{target}.{signal}.auc", ranked.auc, "short_score"
                yield f"signals.{target}.{signal}.caught", ranked.caught, "whole_percent"


def _compare(pages: Rows[PageRecord], affected: Callable[[PageRecord], bool]) -> Comparison:
    return Comparison(
        affected=pages.share(affected),
        by_signal={signal: power(pages, _SUSPICION[signal], affected) for signal in SIGNALS},
    )


def _losses_caught(pages: Rows[PageRecord], signal: Signal) -> list[int]:
    losses = [page[FACTS].silent for page in sorted(pages, key=_SUSPICION[signal], reverse=True)]
    return [sum(losses[: round(step * len(losses) / _STEPS)]) for step in range(_STEPS + 1)]
