"""Where an axis ends and has its ticks, from matplotlib.

It takes longer to load than a site takes to build, so its answers are cached.
"""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import gcd, log10
from typing import Any, Literal

from eval.results import locales
from eval.results.numbers import Notation
from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import missing_extra

Scale = Literal["linear", "whole", "log", "date"]
"""`whole` has ticks on whole numbers only."""

# Raise this when the ticks of an unchanged range change.
_VERSION = 1
_MOST_TICKS = 6
_MOST_MONTHS = 8
_LATE_IN_THE_MONTH = 25


@dataclass(frozen=True)
class Axis:
    """An axis. `place` turns a value into the coordinate in which ends and ticks are given."""

    ends: tuple[float, float]
    ticks: Sequence[tuple[float, str]]
    place: Callable[[float], float] = float


def number_axis(
    values: Sequence[float], notation: Notation, log: bool, lang: str, *, zero: bool
) -> Axis:
    """Make an axis of numbers. With `zero` it starts at zero, unless that flattens the values."""
    low, high = float(min(values)), float(max(values))
    if zero and not log and 0 < low < 0.6 * high:
        low = 0
    is_whole = all(float(value).is_integer() for value in values) and notation.unit != "%"
    ticks = _ticks("log" if log else "whole" if is_whole else "linear", low, high)
    place: Callable[[float], float] = log10 if log else float
    labels = _labels(ticks, notation, lang, each_its_own=log)
    ends = place(min(low, ticks[0])), place(max(high, ticks[-1]))
    return Axis(ends, list(zip(map(place, ticks), labels, strict=True)), place)


def date_axis(days: Sequence[datetime.date], lang: str) -> Axis:
    """Make an axis of dates, whose `place` takes a day's ordinal."""
    months = sorted(_month(day.toordinal()) for day in days)
    is_alike = len({min(day.day, _LATE_IN_THE_MONTH) for day in days}) == 1
    if is_alike and len(set(months)) == len(days) > 1:
        return _monthly_axis(months, lang)
    low, high = min(days).toordinal(), max(days).toordinal()
    ticks = [datetime.date.fromordinal(round(tick)) for tick in _ticks("date", low, high)]
    are_years = len(ticks) > 1 and all((tick.month, tick.day) == (1, 1) for tick in ticks)
    skeleton = "" if are_years else "MMM" if all(tick.day == 1 for tick in ticks) else "MMMd"
    labels = _date_labels(ticks, skeleton, lang)
    return Axis((low, high), list(zip(map(datetime.date.toordinal, ticks), labels, strict=True)))


def _monthly_axis(months: Sequence[int], lang: str) -> Axis:
    """Make an axis on which a month, quarter or year is drawn over its own label."""
    first, last = months[0], months[-1]
    period = gcd(*(month - first for month in months))
    steps = (step for step in count(period, period) if 12 % step == 0 or step % 12 == 0)
    step = next(step for step in steps if (last - first) // step < _MOST_MONTHS)
    places = range(first, last + 1, step)
    ticks = [datetime.date(place // 12, place % 12 + 1, 1) for place in places]
    are_years = period % 12 == 0 or all(tick.month == 1 for tick in ticks)
    labels = _date_labels(ticks, "" if are_years else "MMM", lang)
    return Axis((first, last), list(zip(places, labels, strict=True)), _month)


def _month(ordinal: float) -> int:
    day = datetime.date.fromordinal(round(ordinal))
    return 12 * day.year + day.month - 1


def _date_labels(ticks: Sequence[datetime.date], skeleton: str, lang: str) -> list[str]:
    """Label the ticks as years or, given a skeleton, with each new year on a second line."""
    labels = []
    for index, tick in enumerate(ticks):
        is_new = not index or ticks[index - 1].year != tick.year
        words = [locales.date(tick, lang, skeleton)] if skeleton else []
        labels.append("\n".join(words + [str(tick.year)] * is_new))
    return labels


def _labels(ticks: Sequence[float], notation: Notation, lang: str, each_its_own: bool) -> list[str]:
    """Label the ticks with the fewest decimals that are exact."""
    unit = "%" if notation.unit == "%" else ""
    shown = [f"{tick * (100 if unit else 1):.12f}".rstrip("0") for tick in ticks]
    decimals = [len(number.partition(".")[2][:9].rstrip("0")) for number in shown]
    return [
        Notation(own if each_its_own else max(decimals), unit, notation.grouped).format(tick, lang)
        for tick, own in zip(ticks, decimals, strict=True)
    ]


def _ticks(scale: Scale, low: float, high: float) -> list[float]:
    cache, key = Cache(), cache_key("ticks", _VERSION, scale, low, high)
    if (ticks := cache.get(key)) is None:
        cache.put(key, ticks := [float(f"{tick:.12g}") for tick in _locate(scale, low, high)])
    return list(ticks)


def _locate(scale: Scale, low: float, high: float) -> Any:
    try:
        from matplotlib import ticker
    except ImportError as error:
        raise missing_extra("A chart of lines or points", "site") from error
    if scale == "date":
        return _locate_days(round(low), round(high))
    if scale == "log":
        steps = (1.0, 2.0, 5.0) if high < 30 * low else (1.0,)
        ticks = ticker.LogLocator(subs=steps, numticks=_MOST_TICKS + 1).tick_values(low, high)
        first = max((tick for tick in ticks if tick <= low), default=low)
        last = min((tick for tick in ticks if tick >= high), default=high)
        return [tick for tick in ticks if first <= tick <= last] or [low]
    locator = ticker.MaxNLocator(_MOST_TICKS - 1, steps=[1, 2, 5, 10], integer=scale == "whole")
    margin = (abs(low) / 10 or 1) if low == high else 0
    return locator.tick_values(low - margin, high + margin)


def _locate_days(first: int, last: int) -> Sequence[int]:
    from matplotlib import dates

    if last - first < _MOST_TICKS:
        return range(first, last + 1)
    locator: Any = dates.AutoDateLocator(minticks=2, maxticks=_MOST_TICKS)
    ends = (
        datetime.datetime.fromordinal(day).replace(tzinfo=datetime.UTC) for day in (first, last)
    )
    days = (dates.num2date(tick).toordinal() for tick in locator.tick_values(*ends))
    return [day for day in days if first <= day <= last] or [first, last]
