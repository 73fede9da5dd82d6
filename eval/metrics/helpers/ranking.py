"""How well a score puts the pages that have a loss before those that have none."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from eval.metrics.base import Estimate, Parameters, Rate, Rows, Share, Table

REVIEW_SHARE = 0.1
SIGNAL_MIN_PAGES = 5
"""With fewer pages that have a loss, or fewer that have none, pages are not ranked."""
RANKING: Parameters = {"review_share": Share(REVIEW_SHARE), "signal_min_pages": SIGNAL_MIN_PAGES}

T = TypeVar("T")


_TOO_FEW = "too few pages with a loss, or too few without, to tell"


class Power(Table):
    auc: Estimate
    caught: Rate
    """Affected pages that are among those that the score sends to review."""


def power(pages: Rows[T], suspicion: Callable[[T], float], affected: Callable[[T], bool]) -> Power:
    flags = list(map(affected, pages))
    if min(flags.count(True), flags.count(False)) < SIGNAL_MIN_PAGES:
        return Power(auc=Estimate(reason=_TOO_FEW), caught=Rate(reason=_TOO_FEW))
    sent = sent_to_review(list(map(suspicion, pages)))
    fates = Rows(list(zip(flags, sent, strict=True)), pages.documents)
    return Power(auc=pages.auc(suspicion, affected), caught=fates.pooled(all, lambda f: f[0]))


def sent_to_review(suspicion: Sequence[float]) -> list[bool]:
    """The most suspect share of the pages, and at least one. Ties go to the earlier page."""
    order = sorted(range(len(suspicion)), key=lambda page: -suspicion[page])
    sent = set(order[: max(1, round(REVIEW_SHARE * len(order)))])
    return [page in sent for page in range(len(order))]
