"""A workbook's number formats, such as `#,##0.00 [$€-407]`, and the text that they show."""

import datetime
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from ocr_omission.score.cells import Formatted, Unclear

SIGNIFICANT_DIGITS = 15
REGIONAL_DATE = "mm-dd-yy"
"""Excel's default for dates, which it shows as the reader's own region writes them."""

_RETYPE = "Format the column as text, and type the value as the page prints it."
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|(?P<digits>general|\.?[0#?][0#?,.]*(?:e[-+][0#]+)?)"
    r"|(?P<field>\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+(?:\.0+)?|am/pm)"
    r"|(?P<unseen>\[[^\]]*\]|[_*].|@)|(?P<sign>.)",  # colours, conditions and padding are unseen
    re.IGNORECASE,
)
_PLAIN_DIGITS = re.compile(r"(?:[0#?,]*[0#?])?(?:\.[0#?]*)?")
_MINUS_SIGNS = set("-−(△▲")
_DATE_CODES = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dd": "%d"}


@dataclass(frozen=True)
class Section:
    """One of a format's parts, which are for positive numbers, negative ones and zero."""

    tokens: tuple[tuple[str, str], ...]
    """Each has the name of its group in `_TOKEN`, and its text."""

    def of_kind(self, kind: str) -> list[str]:
        return [text.lower() for name, text in self.tokens if name == kind]

    @property
    def is_date(self) -> bool:
        """Or a time."""
        return bool(self.of_kind("field")) and not self.of_kind("digits")

    @property
    def is_percent(self) -> bool:
        """A % in quotes is only a unit, and does not multiply by 100."""
        return "%" in self.of_kind("sign")

    @property
    def is_general(self) -> bool:
        return self.of_kind("digits") == ["general"]

    @property
    def digits(self) -> tuple[str, str] | None:
        """The pattern on each side of the point. None for fractions, powers and thousands."""
        runs = self.of_kind("digits")
        if len(runs) != 1 or not _PLAIN_DIGITS.fullmatch(runs[0]):
            return None
        whole, _, decimals = runs[0].partition(".")
        return whole, decimals

    @property
    def affixes(self) -> tuple[str, str]:
        """The text before the digits, and after them."""
        before, *_, after = "".join("\0" if k == "digits" else t for k, t in self.tokens).split(
            "\0"
        )
        return before, after


@lru_cache(maxsize=1024)
def sections_of(code: str) -> tuple[Section, ...]:
    parts: list[list[tuple[str, str]]] = [[]]
    for token in _TOKEN.finditer(code):
        if token[0] == ";":
            parts.append([])
        elif token.lastgroup and token.lastgroup != "unseen":
            parts[-1].append((token.lastgroup, token[token.lastgroup]))
    return tuple(Section(tuple(tokens)) for tokens in parts[:3])


def number_sections(code: str) -> tuple[Section, ...]:
    """Return a format's sections that show digits. A format with none counts as General."""
    return tuple(s for s in sections_of(code) if s.of_kind("digits")) or sections_of("General")


def shown_text(cell: Formatted) -> str | Unclear:
    """Return a cell as the sheet shows it: 007 and 1.50, not 7 and 1.5. A minus is kept."""
    if isinstance(cell.value, Decimal):
        return _shown_number(cell.value, cell.code)
    return _shown_date(cell.value, cell.code)


def _shown_number(value: Decimal, code: str) -> str | Unclear:
    if abs(value) >= 10**SIGNIFICANT_DIGITS:
        return Unclear(f"a spreadsheet rounds a number as long as {value:.0f}. {_RETYPE}")
    section, *others = number_sections(code)
    sign = "-" if value < 0 else ""
    if sign and others and _MINUS_SIGNS & set("".join(others[0].affixes)):
        section, sign = others[0], ""
    amount = abs(value).scaleb(2 if section.is_percent else 0)
    has_conditions = re.search(r"\[[<>=]", code) and len({s.tokens for s in (section, *others)}) > 1
    if has_conditions or not (section.digits or section.is_general):
        return Unclear(f"the number {value:f} has the format {code}. {_RETYPE}")
    before, after = section.affixes
    digits = _rounded(amount, *section.digits) if section.digits else f"{amount:f}"
    return f"{sign}{before}{digits}{after}"


def _rounded(amount: Decimal, whole: str, decimals: str) -> str:
    rounded = amount.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, Context(prec=300))
    units, _, fraction = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{units.zfill(whole.count('0'))}{'.' if fraction else ''}{fraction}"


def _shown_date(value: object, code: str) -> str | Unclear:
    section = sections_of(code)[0]
    is_known = set(section.of_kind("field")) <= {*_DATE_CODES, "m", "d"} and not any(
        sign.isascii() and sign.isalpha() for sign in section.of_kind("sign")
    )
    is_regional = code == REGIONAL_DATE or re.search(r"\$-(F800|x-sysdate)|DBNum", code, re.I)
    if not isinstance(value, datetime.date) or is_regional or not is_known:
        return Unclear(f"it holds the date {value}, but not how it is written. {_RETYPE}")
    written = {field: value.strftime(letter) for field, letter in _DATE_CODES.items()}
    written |= {"m": str(value.month), "d": str(value.day)}
    return "".join(
        written[text.lower()] if kind == "field" else text for kind, text in section.tokens
    )
