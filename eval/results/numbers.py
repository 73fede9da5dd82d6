"""How each style of figure is written in each language."""

import datetime
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal

from eval.stored.cells import CURRENCIES
from eval.stored.values import Style as Style
from eval.stored.values import Value as Value

# A language that is not listed gets the English forms.
_WORDING = {
    "en": {
        "none": "n/a",
        "one_in": "1 in {}",
        "range": "{} to {}",
        "date": "{0.day} {1} {0.year}",
        "times": "{} times",
        "points": "{} percentage points",
        "point": "{} percentage point",
        "higher": "higher",
        "lower": "lower",
    },
    "zh": {
        "none": "无法计算",
        "one_in": "每 {} 个就有 1 个",
        "range": "{}～{}",
        "date": "{0.year} 年 {0.month} 月 {0.day} 日",
        "times": "{} 倍",
        "points": "{} 个百分点",
        "point": "{} 个百分点",
        "higher": "高",
        "lower": "低",
    },
}
# Not strftime, whose names follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December"
_FEWEST_DECIMALS = {"threshold": 3, "edge": 2}
_STORED_PRECISION = Decimal("1e-6")
_RATES = ("percent", "whole_percent", "one_in")


@dataclass(frozen=True)
class Notation:
    """How a number in an author's table is written. The value of 12% is 0.12."""

    decimals: int
    unit: str | dict[str, str] = ""
    grouped: bool = True

    def format(self, value: float, language: str) -> str:
        unit, digits = in_language(self.unit, language), self._digits(abs(value))
        sign = "−" if value < 0 and digits.strip("0.") else ""
        if unit and unit in CURRENCIES:
            return f"{sign}{unit}{digits}"
        return f"{sign}{digits}{'' if unit in ('', '%', '×') else ' '}{unit}"

    def format_gap(self, value: float, language: str) -> str:
        if self.unit != "%":
            return self.format(value, language)
        digits = self._digits(value)
        return wording_of("point" if digits == "1" else "points", language).format(digits)

    def _digits(self, value: float) -> str:
        """Halves go up, as in a spreadsheet."""
        exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")
        exact *= 100 if self.unit == "%" else 1
        rounded = exact.quantize(Decimal(10) ** -self.decimals, ROUND_HALF_UP, Context(prec=400))
        return f"{rounded:{',' * self.grouped}f}"


def in_language(words: str | dict[str, str], language: str) -> str:
    if isinstance(words, str):
        return words
    return words.get(language) or next(iter(words.values()), "")


def format_value(value: Value, style: Style, language: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.date):
        return wording_of("date", language).format(value, _MONTHS.split()[value.month - 1])
    if value is None or (style == "one_in" and not value):
        return wording_of("none", language)
    if style == "one_in":
        return wording_of("one_in", language).format(f"{1 / value:,.0f}")
    if style in _FEWEST_DECIMALS:
        return _bound(value, _FEWEST_DECIMALS[style])
    pattern = {
        "count": ",.0f",
        "percent": ".2%" if 0 < value < 0.001 else ".1%",
        "whole_percent": ".0%",
        "score": "z.4f" if 0 < abs(value) < 0.001 else "z.3f",
        "short_score": "z.2f",
        "number": ",g",
        "ratio": ".1f" if value < 9.95 else ",.0f",
    }[style]
    return format(value, pattern).replace("-", "−")


def format_range(bounds: tuple[float, float], style: Style, language: str) -> str:
    ends = (
        format_value(end, "percent" if style == "one_in" else style, language) for end in bounds
    )
    return wording_of("range", language).format(*ends)


def format_ratio(value: float, language: str) -> str:
    text = format_value(value, "ratio", language) if value >= 2 else _with_digits(value, 2)
    return wording_of("times", language).format(text)


def format_difference(value: float, style: Style, language: str) -> str:
    """How far apart two figures of this style are. A small gap never shows as none."""
    if style == "count":
        return format_value(value, style, language)
    if style in _RATES:
        text = _with_digits(value * 100, 0 if style == "whole_percent" else 1)
        return wording_of("point" if text == "1" else "points", language).format(text)
    return _with_digits(value, {"ratio": 1, "short_score": 2}.get(style, 3))


def unit_of(style: Style) -> str:
    """Only figures with the same unit can be compared."""
    return "rate" if style in _RATES else style if style in ("count", "ratio") else "score"


def wording_of(key: str, language: str) -> str:
    return _WORDING.get(language, _WORDING["en"])[key]


def _bound(value: float, decimals: int) -> str:
    """A bound keeps its digits: survival may miss its target on either side of a threshold."""
    exact = Decimal(repr(value)).quantize(_STORED_PRECISION, ROUND_CEILING)
    return f"{exact:.{max(decimals, len(str(exact).rstrip('0').partition('.')[2]))}f}"


def _with_digits(value: float, decimals: int) -> str:
    while value and not round(value, decimals) and decimals < 6:
        decimals += 1
    return f"{value:,.{decimals}f}"
