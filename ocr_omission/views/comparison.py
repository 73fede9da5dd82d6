"""Several outputs of the same pages, ranked by the share of words affected by errors."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

import numpy as np

from ocr_omission.model.finding import Finding, Severity
from ocr_omission.model.result import JSON_FORMAT, CheckResult, PageResult
from ocr_omission.views.picking import Pick

_RESAMPLES = 2000
_FEWEST_DOCUMENTS = 5


def _words(*kinds: str) -> Callable[[Finding], int]:
    return lambda finding: finding.words * (finding.kind in kinds)


_COUNTS: dict[str, Callable[[Finding], int]] = {
    "words_lost": _words("text"),
    "words_invented": _words("invented"),
    "words_changed": lambda finding: finding.words * (finding.change == "word"),
    "values_changed": lambda finding: finding.change in ("value", "sign"),
    "tables_wrecked": lambda finding: finding.kind in ("misplaced", "flattened"),
}


@dataclass(frozen=True)
class Tally:
    count: int
    interval: tuple[float, float]
    """The count's 95% confidence interval."""


@dataclass(frozen=True)
class Outlier:
    """A document that has most of an output's affected words."""

    source: str
    share: float


@dataclass(frozen=True)
class Standing:
    """How one output did."""

    name: str
    harmed_share: float
    """The share of the pages' words affected by errors, including all on unchecked pages."""
    interval: tuple[float, float]
    tallies: Mapping[str, Tally]
    tied_with: tuple[str, ...]
    """The outputs whose difference from this one may be due to chance."""
    result: CheckResult = field(repr=False)
    mostly_from: Outlier | None = None
    position: int = field(default=0, repr=False)
    """Among the outputs as they were given."""


@dataclass(frozen=True)
class CompareResult:
    outputs: tuple[Standing, ...]
    """Best first."""
    pages: int
    words: int
    resampled: str
    """What the intervals are over: `documents` or, with fewer than five, `pages`."""
    unchecked: int
    """Pages that could not be checked for any output. They are left out of every figure."""
    picks: tuple[Pick, ...] = ()
    """The output with the least damage, for each document."""

    def to_json(self) -> str:
        outputs = [
            {
                "name": each.name,
                "harmed_share": each.harmed_share,
                "interval": each.interval,
                **{name: asdict(tally) for name, tally in each.tallies.items()},
                "tied_with": each.tied_with,
                "mostly_from": each.mostly_from and asdict(each.mostly_from),
            }
            for each in self.outputs
        ]
        rest = {key: getattr(self, key) for key in ("pages", "words", "resampled", "unchecked")}
        picks = [asdict(pick) for pick in self.picks]
        return json.dumps({"format": JSON_FORMAT, **rest, "outputs": outputs, "picks": picks})


def ranked(results: Mapping[str, CheckResult]) -> CompareResult:
    """Every output is resampled by the same draws, so that their differences are paired."""
    rows = list(zip(*(result.pages for result in results.values()), strict=True))
    fail_on = next(iter(results.values())).fail_on
    checked = [row for row in rows if any(page.status == "checked" for page in row)]
    by_document = len({row[0].source for row in checked}) >= _FEWEST_DOCUMENTS
    units: dict[object, np.ndarray] = {}
    harmed = [Counter[str]() for _ in results]
    names = [*_COUNTS, "pages_disordered", "pages_unchecked", "harmed", "words"]
    for number, row in enumerate(checked):
        words = min(page.words for page in row if page.words is not None)
        counts = np.array(
            [[_counted(page, words, fail_on)[name] for name in names] for page in row], float
        )
        for by_source, count in zip(harmed, counts[:, -2], strict=True):
            by_source[row[0].source] += int(count)
        key = row[0].source if by_document else number
        units[key] = units.get(key, 0) + counts
    table = np.array([*units.values()] or [np.zeros((len(results), len(names)))])
    random, size = np.random.default_rng(0), len(table)
    draws = np.array([table[random.integers(size, size=size)].sum(0) for _ in range(_RESAMPLES)])
    totals = table.sum(0)
    shares = draws[..., -2] / draws[..., -1].clip(1)

    def is_tied(one: int, other: int) -> bool:
        low, high = _interval(shares[:, one] - shares[:, other])
        return size < _FEWEST_DOCUMENTS or low <= 0 <= high

    standings = (
        Standing(
            name,
            round(totals[n, -2] / max(1, totals[n, -1]), 6),
            _interval(shares[:, n]),
            {
                key: Tally(int(totals[n, column]), _interval(draws[:, n, column]))
                for column, key in enumerate(names[:-2])
            },
            tuple(other for m, other in enumerate(results) if m != n and is_tied(n, m)),
            result,
            _outlier(harmed[n]),
            n,
        )
        for n, (name, result) in enumerate(results.items())
    )
    return CompareResult(
        tuple(sorted(standings, key=lambda each: each.harmed_share)),
        len(checked),
        int(totals[0, -1]),
        "documents" if by_document else "pages",
        len(rows) - len(checked),
    )


def _counted(page: PageResult, words: int, fail_on: Severity) -> Counter[str]:
    failing = [finding for finding in page.findings if finding.fails(fail_on)]
    counts = Counter({name: sum(map(count, failing)) for name, count in _COUNTS.items()})
    unchecked = page.status != "checked"
    counts["pages_disordered"] = int(any(each.kind == "disordered" for each in failing))
    counts["pages_unchecked"] = int(unchecked)
    counts["words"] = max(1, words)
    counts["harmed"] = (
        counts["words"] if unchecked else min(counts["words"], page.words_harmed(fail_on))
    )
    return counts


def _outlier(harmed: Counter[str]) -> Outlier | None:
    """Return the document that has over half of the affected words."""
    if len(harmed) < 2:
        return None
    [(source, count)], total = harmed.most_common(1), harmed.total()
    return Outlier(source, round(count / total, 6)) if 2 * count > total else None


def _interval(draws: Sequence[float] | np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(draws, [2.5, 97.5]).round(6).tolist()
    return low, high
