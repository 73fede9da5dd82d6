"""Intervals by a seeded bootstrap over documents.

Facts on one page share a scanner and a font, so resampling facts would give too narrow an interval.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ocr_omission.score.constants import BOOTSTRAP_MIN_DOCUMENTS, INTERVAL_LEVEL, RESAMPLES
from ocr_omission.score.wilson import wilson

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Floats]
"""Takes, for each resample, how often each document was drawn."""

DIGITS = 6
_SEED = 0
_BATCH = 100


@dataclass(frozen=True, slots=True)
class Share:
    """`count` of `total`, with its interval."""

    count: int
    total: int
    interval: tuple[float, float]
    method: Literal["bootstrap", "wilson"]

    @property
    def rate(self) -> float:
        return self.count / self.total


def pooled_share(counts: ArrayLike, totals: ArrayLike, documents: Sequence[str]) -> Share:
    """Pool rows that each belong to a document. `totals` may be 1, and must not all be 0."""
    hits, trials = np.broadcast_arrays(np.asarray(counts, float), np.asarray(totals, float))
    count, total = round(hits.sum()), round(trials.sum())
    counted = [document for document, n in zip(documents, trials, strict=True) if n]
    statistic = of_sums(np.divide, [hits[trials > 0], trials[trials > 0]], counted)
    ends = interval(statistic, len(set(counted)))
    if ends and ends[0] < ends[1]:
        return Share(count, total, ends, "bootstrap")
    # Resampling a few documents, or ones that all agree, would claim certainty.
    return Share(count, total, wilson(count, total), "wilson")


def of_sums(
    function: Callable[..., Floats], columns: Sequence[Any], documents: Sequence[str]
) -> Statistic:
    """A function of the columns' sums, which it takes as one argument each."""
    index = document_index(documents)
    sums = np.array([np.bincount(index, np.asarray(column, float)) for column in columns], float)
    return lambda weights: function(*(sums @ weights.T))


def document_index(documents: Sequence[str]) -> NDArray[np.intp]:
    return np.unique(np.array(documents, str), return_inverse=True)[1]


def interval(statistic: Statistic, documents: int) -> tuple[float, float] | None:
    """Return the bootstrap interval, or None if there are too few documents to resample."""
    if documents < BOOTSTRAP_MIN_DOCUMENTS:
        return None
    # Unlike Generator's, RandomState's stream is the same in every numpy release.
    random = np.random.RandomState(_SEED)
    shape = (_BATCH, documents)
    batches = (random.randint(documents, size=shape) for _ in range(RESAMPLES // _BATCH))
    with np.errstate(divide="ignore", invalid="ignore"):
        resampled = np.concatenate([statistic(_times_drawn(draws)) for draws in batches])
    tail = (1 - INTERVAL_LEVEL) / 2
    low, high = np.quantile(resampled[np.isfinite(resampled)], [tail, 1 - tail])
    return round(float(low), DIGITS), round(float(high), DIGITS)


def _times_drawn(draws: NDArray[Any]) -> Floats:
    rows, size = draws.shape
    flat = (draws + size * np.arange(rows)[:, None]).ravel()
    return np.bincount(flat, minlength=rows * size).reshape(rows, size).astype(float)
