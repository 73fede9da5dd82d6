"""How each style of figure is written in each language."""

import datetime
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal

from eval.results import locales
from eval.stored.cells import CURRENCIES
from eval.stored.values import Style as Style
from eval.stored.values import Value as Value

_WORDING = {
    "en": {"none": "n/a", "one_in": "1 in {}", "range": "{} to {}"},
    "zh": {"none": "无法计算", "one_in": "每 {} 个就有 1 个", "range": "{}～{}"},
}
_IN_ANY_LANGUAGE = {"none": "–", "one_in": "1/{}", "range": "{}–{}"}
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
        digits = "-" * bool(value < 0 and digits.strip("0.")) + digits
        if unit == "%" or (unit and unit in CURRENCIES):
            return locales.number(digits, language, unit)
        return f"{locales.number(digits, language)}{'' if unit in ('', '×') else ' '}{unit}"

    def format_gap(self, value: float, language: str) -> str:
        """Format a difference. Between percentages it is in points, with no % sign."""
        if self.unit == "%":
            return locales.number(self._digits(value), language)
        return self.format(value, language)

    def _digits(self, value: float) -> str:
        """Round to the decimals shown, with halves going up as in a spreadsheet."""
        exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")
        exact *= 100 if self.unit == "%" else 1
        rounded = exact.quantize(Decimal(10) ** -self.decimals, ROUND_HALF_UP, Context(prec=400))
        return f"{rounded:{',' * self.grouped}f}"


def in_language(words: str | dict[str, str], language: str) -> str:
    """Pick the wording for a language, falling back to English and then to any."""
    if isinstance(words, str):
        return words
    found = (words[code] for code in (*locales.codes_of(language), "en", *words) if code in words)
    return next(found, "")


def format_value(value: Value, style: Style, language: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.date):
        return locales.date(value, language)
    if value is None or (style == "one_in" and not value):
        return _wording("none", language)
    if style == "one_in":
        return _wording("one_in", language).format(locales.number(f"{1 / value:,.0f}", language))
    if style == "per_thousand":
        # A rare event must not read as none.
        decimals = 1 if 0 < value < 0.001 else 0
        return locales.number(f"{1000 * value:,.{decimals}f}", language)
    if style in _FEWEST_DECIMALS:
        return locales.number(_bound(value, _FEWEST_DECIMALS[style]), language)
    pattern = {
        "count": ",.0f",
        "percent": ".2%" if 0 < value < 0.001 else ".1%",
        "whole_percent": ".0%",
        "score": "z.4f" if 0 < abs(value) < 0.001 else "z.3f",
        "short_score": "z.2f",
        "number": ",g",
        "ratio": ".1f" if value < 9.95 else ",.0f",
    }[style]
    digits, percent, _ = format(value, pattern).partition("%")
    return locales.number(f"{Decimal(digits):,f}" if "e" in digits else digits, language, percent)


def format_range(bounds: tuple[float, float], style: Style, language: str) -> str:
    ends = (
        format_value(end, "percent" if style == "one_in" else style, language) for end in bounds
    )
    return _wording("range", language).format(*ends)


def format_ratio(value: float, language: str) -> str:
    if value >= 2:
        return format_value(value, "ratio", language)
    return _with_digits(value, 2, language)


def format_difference(value: float, style: Style, language: str) -> str:
    """Format a difference, in points for rates, with enough digits that it is not shown as 0."""
    if style in ("count", "per_thousand"):
        return format_value(value, style, language)
    if style in _RATES:
        return _with_digits(value * 100, 0 if style == "whole_percent" else 1, language)
    return _with_digits(value, {"ratio": 1, "short_score": 2}.get(style, 3), language)


def unit_of(style: Style) -> str:
    """Return a style's unit. Figures can be compared only if they share it."""
    if style in _RATES:
        return "rate"
    return style if style in ("count", "ratio", "per_thousand") else "score"


def _wording(key: str, language: str) -> str:
    return _WORDING.get(language[:2], _IN_ANY_LANGUAGE)[key]


def _bound(value: float, decimals: int) -> str:
    """Format a threshold with all its digits, as a rounded one may miss the target survival."""
    exact = Decimal(repr(value)).quantize(_STORED_PRECISION, ROUND_CEILING)
    return f"{exact:.{max(decimals, len(str(exact).rstrip('0').partition('.')[2]))}f}"


def _with_digits(value: float, decimals: int, language: str) -> str:
    while value and not round(value, decimals) and decimals < 6:
        decimals += 1
    return locales.number(f"{value:,.{decimals}f}", language)
