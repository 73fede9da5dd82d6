"""How well a score puts the pages that have a loss before those that have none."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from eval.metrics.base import Estimate, Rate, Rows
from eval.stored.ranking import (
    REVIEW_SHARE,
    SIGNAL_MIN_PAGES,
    Power,
)

T = TypeVar("T")


_TOO_FEW = "too few pages with a loss, or too few without, to tell"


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
