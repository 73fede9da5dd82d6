"""Estimates with intervals, by a seeded bootstrap over documents.

Each function takes one value for each row, and the document that the row belongs to.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from eval.stored.values import Estimate, Rate
from ocr_omission.score import bootstrap
from ocr_omission.score.bootstrap import DIGITS, Floats


def rate(counts: ArrayLike, totals: ArrayLike, documents: Sequence[str]) -> Rate:
    """Return the pooled rate. `totals` may be 1, for rows that are single facts."""
    if not len(documents) or not np.sum(totals):
        return Rate(count=0, total=0, reason="there is nothing to count")
    share = bootstrap.pooled_share(counts, totals, documents)
    ends = [round(end, DIGITS) for end in share.interval]
    return Rate(count=share.count, total=share.total, interval=ends, method=share.method)


def mean(values: ArrayLike, documents: Sequence[str], weights: ArrayLike = 1) -> Estimate:
    x, w = np.broadcast_arrays(np.asarray(values, float), np.asarray(weights, float))
    return from_sums(lambda a, b: a / b, [x * w, w], documents, "no page has a value")


def point_biserial(values: ArrayLike, flags: ArrayLike, documents: Sequence[str]) -> Estimate:
    """Pearson's correlation between a value and a yes or no."""

    def correlation(*sums: Floats) -> Floats:
        n, x, y, xx, xy = sums
        spread = (n * xx - x * x).round(12) * (n * y - y * y)
        return (n * xy - x * y) / np.sqrt(spread)

    x, y = np.asarray(values, float), np.asarray(flags, float)
    columns = [np.ones_like(x), x, y, x * x, x * y]
    return from_sums(correlation, columns, documents, "the pages do not differ")


def auc(scores: ArrayLike, flags: ArrayLike, documents: Sequence[str]) -> Estimate:
    """The chance that a flagged row outscores an unflagged one. A tie counts half."""
    order = np.argsort(np.asarray(scores, float))
    flagged, index = np.asarray(flags, bool)[order], bootstrap.document_index(documents)[order]
    ties = np.unique(np.asarray(scores, float)[order], return_index=True)[1]

    def area(weights: Floats) -> Floats:
        yes, no = (np.add.reduceat(weights * side, ties, axis=1) for side in (flagged, ~flagged))
        beaten = no.cumsum(axis=1) - no / 2
        return (yes * beaten).sum(axis=1) / (yes.sum(axis=1) * no.sum(axis=1))

    return _estimate(lambda weights: area(weights[:, index]), documents, "the pages do not differ")


def from_sums(
    statistic: Callable[..., Floats],
    columns: Sequence[Any],
    documents: Sequence[str],
    reason: str = "there is nothing to divide by",
) -> Estimate:
    """Estimate a statistic of the columns' sums, which it takes as one argument each."""
    return _estimate(bootstrap.of_sums(statistic, columns, documents), documents, reason)


def _estimate(statistic: bootstrap.Statistic, documents: Sequence[str], reason: str) -> Estimate:
    size = len(set(documents))
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(statistic(np.ones((1, size)))[0])
    if not np.isfinite(value):
        return Estimate(reason=reason)
    if ends := bootstrap.interval(statistic, size):
        return Estimate(value=round(value, DIGITS), interval=list(ends), method="bootstrap")
    return Estimate(value=round(value, DIGITS))
