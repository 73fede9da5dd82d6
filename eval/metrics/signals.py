"""Which signal best picks out the pages that lost a fact?

On held-out pages only, since `check` was tuned on the others.
"""

from collections.abc import Callable
from typing import Self

from eval.metrics.base import Metric, PageRecord, Records, Rows
from eval.metrics.base.facts import FACTS
from eval.metrics.base.ranking import power
from eval.metrics.detection import CHECK
from eval.metrics.ink import INK
from eval.metrics.layout import LAYOUT
from eval.metrics.quality import QUALITY
from eval.stored import ranking as stored
from eval.stored.ranking import SIGNALS, Comparison, Signal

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


class Signals(Metric, stored.Signals):
    probes = (FACTS, QUALITY, INK, LAYOUT, CHECK)
    needs = frozenset({"facts", "boxes", "confidence"})

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.pages.where(lambda page: page.held_out and page[FACTS].facts)
        return cls(
            silent=_compare(pages, lambda page: page[FACTS].silent > 0),
            misread=_compare(pages, lambda page: page[FACTS].misread > 0),
            losses_caught={signal: _losses_caught(pages, signal) for signal in SIGNALS},
        )


def _compare(pages: Rows[PageRecord], affected: Callable[[PageRecord], bool]) -> Comparison:
    return Comparison(
        affected=pages.share(affected),
        by_signal={signal: power(pages, _SUSPICION[signal], affected) for signal in SIGNALS},
    )


def _losses_caught(pages: Rows[PageRecord], signal: Signal) -> list[int]:
    losses = [page[FACTS].silent for page in sorted(pages, key=_SUSPICION[signal], reverse=True)]
    return [sum(losses[: round(step * len(losses) / _STEPS)]) for step in range(_STEPS + 1)]
