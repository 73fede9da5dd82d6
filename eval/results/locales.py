"""How a language writes numbers and dates, from Babel. It loads only when one is written."""

from __future__ import annotations

import datetime
import re
from decimal import Decimal, localcontext
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from babel import Locale

# To Babel, plain `en` is American, with the month before the day.
_USUAL = {"en": "en-GB"}
_BETWEEN_DIGIT_AND_HAN = re.compile(r"(?<=\d)(?=[一-鿿])|(?<=[一-鿿])(?=\d)")


@cache
def locale_of(language: str) -> Locale:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise OcrOmissionError(
            f'"{language}" is no known language. Give its code, such as de or pt-BR.'
        ) from error


@cache
def territory_code(language: str) -> str:
    """Return the language with its own or its likeliest territory, such as `de_DE`."""
    from babel.core import get_global

    locale = locale_of(_USUAL.get(language, language))
    likely = get_global("likely_subtags").get(locale.language, "")
    return f"{locale.language}_{locale.territory or likely.rpartition('_')[2]}"


@cache
def codes_of(language: str) -> list[str]:
    """Return the language codes to try in turn, such as `pt-BR` and then `pt`."""
    return list(dict.fromkeys([language, re.split("[-_]", language)[0]]))


def number(digits: str, language: str, unit: str = "") -> str:
    """Localise a number such as -1,240.50. `unit` is % or a currency symbol."""
    locale, text = locale_of(language), digits.lstrip("-")
    if _digits("1,234,567.5", language) != "1,234,567.5":  # Most sites need no more of Babel.
        text = _digits(text, language)
    if unit:
        around = (
            locale.percent_formats[None] if unit == "%" else locale.currency_formats["standard"]
        )
        text = f"{around.prefix[0]}{text}{around.suffix[0]}".replace("¤", unit)
    return "−" * digits.startswith("-") + text


@lru_cache(maxsize=4096)
def date(day: datetime.date, language: str, skeleton: str = "") -> str:
    """Format a date in full, or only the parts that a skeleton such as `MMMd` names."""
    from babel.dates import format_date

    order = locale_of(_USUAL.get(language, language))
    pattern = order.datetime_skeletons[skeleton] if skeleton else order.date_formats["long"]
    text = format_date(day, pattern, locale_of(language))
    # Our Chinese pages set digits off with spaces. An axis has no room for them.
    return _BETWEEN_DIGIT_AND_HAN.sub(" ", text) if language == "zh" and not skeleton else text


@lru_cache(maxsize=4096)
def _digits(digits: str, language: str) -> str:
    from babel.numbers import format_decimal

    locale = locale_of(language)
    whole = locale.decimal_formats[None].pattern.partition(".")[0] if "," in digits else "0"
    pattern = f"{whole}.{'0' * len(digits.partition('.')[2])}".rstrip(".")
    with localcontext(prec=400):
        return format_decimal(Decimal(digits.replace(",", "")), pattern, locale)
