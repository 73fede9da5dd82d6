"""A number, date or code as a text writes it, with the sign, currency and percent around it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from ocr_omission.model.dates import DATE, days_meant
from ocr_omission.model.words import LETTER, LOOK_ALIKES, RAISED, VARIANTS, Span

_NUMERALS = "二三四五六七八九十百千万亿零壹贰叁肆伍陆柒捌玖拾佰仟"
_NUMBER_WORDS = {"million", "billion", "trillion", *_NUMERALS}
TOKEN = re.compile(
    rf"{DATE}|{LETTER}+(?:(?:[-‐‑/]|(?<=\d)[.,:'’](?=\d)){LETTER}+)*|[{_NUMERALS}]", re.IGNORECASE
)
"""A word, or a value without its sign."""

Sign = Literal["", "brackets", "minus", "dash"]
"""A `dash` is set a space apart from its number."""

_CURRENCY = "$¢£¥€₩₹₽￥￡＄"
_MINUS = "-‐‑‒–−－"
_FIGURE = re.compile(rf"[\d{RAISED}₀-₉¼-¾⅐-⅞]")
_CONTEXT = 12
_BEFORE = re.compile(
    rf"(?:(?:[{_CURRENCY}] ?)?(?:[(（] ?|(?<!{LETTER})(?<![%)+])(?<!\+/)[{_MINUS}+] ?|[△▲]))?"
    rf"(?:[{_CURRENCY}] ?)?(?:(?<![\w.)%])\.)?\Z"
)
# After a number, a longer dash opens a range.
_AFTER = re.compile(r"(?: ?[%％‰])?(?: ?[)）](?: ?[%％])?|[-−－](?!\S))?")
_NEAR = re.compile(rf"[{_MINUS}—一(（][\s{_CURRENCY}.]*\Z")
_SPACED_DASH = re.compile(f"[{_MINUS}] ")
_PERCENT_AFTER = re.compile(r"[\s)）]*(?:[%％‰]|per ?cent)", re.IGNORECASE)
_PERCENT_BEFORE = re.compile(r"(?<!\S)%\Z")
"""As in Turkish, and in much right-to-left text."""
_AMOUNT = re.compile(r"[\d\s.,'’]+(?:[kmbx]|bn|mn|pp|bps?)?", re.IGNORECASE)
_NUMBER = re.compile(r"\d*\.\d+(?![.,]?\d)|\d+(?:[.,]\d+)*")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,](\d+))?")
_CODE_LETTERS = re.compile(r"(?<![A-Za-z])[A-Z]{1,5}(?![A-Za-z])|\b[a-z]{1,3}\d+[a-z]|\d[a-z]\d")


@dataclass(frozen=True)
class Value:
    body: str
    before: str
    """The sign, currency and leading point that belong to it."""
    after: str
    extent: Span
    """Of all three, in the text that it stands in."""
    sign: Sign
    near: str
    """The brackets or dashes before it, which may be its sign, or a bullet or an empty cell."""
    may_be_percent: bool
    is_label: bool
    """It opens a line of words, as a clause's number does."""
    follows_stop: bool
    """As a footnote's number does. Spaces may make that stop look like its decimal point."""
    decimal_mark: str
    """The one that its text mostly uses."""

    @classmethod
    def at(cls, text: str, start: int, end: int, decimal_mark: str = ".") -> "Value":
        body = text[start:end]
        left, right = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        before, after = affixes_at(text, start, end)
        preceding, following = left[: len(left) - len(before)].rstrip(" "), right[len(after) :]
        is_label = preceding[-1:] in ("", "\n") and bool(re.match(r"\.? *[^\W\d]", following))
        is_bullet_or_range = is_label or preceding[-1:].isdigit()
        if is_bullet_or_range and (dash := _SPACED_DASH.search(before)):
            before = before[dash.end() :]
        if after == "-" and body.isdigit() and preceding[-1:] not in ("", "\n"):
            after = ""  # a hyphen at a line's end
        is_note = is_label and len(body) <= 2 and before in ("(", "（")
        near = _NEAR.search(left)
        return cls(
            body,
            before,
            after,
            (start - len(before), end + len(after)),
            _sign_in(before, after) if _AMOUNT.fullmatch(body) and not is_note else "",
            near[0] if near else "",
            bool(_PERCENT_AFTER.match(right) or _PERCENT_BEFORE.search(left)),
            is_label,
            preceding.rstrip().endswith(".") and not before,
            decimal_mark,
        )

    @classmethod
    def of(cls, text: str) -> "Value | None":
        """A text that is one value, with whatever sign it has."""
        tokens = list(TOKEN.finditer(text))
        return cls.at(text, tokens[0].start(), tokens[-1].end()) if tokens else None

    def __str__(self) -> str:
        return " ".join(f"{self.before}{self.body}{self.after}".split())

    @property
    def currency(self) -> set[str]:
        return {*unicodedata.normalize("NFKC", self.before)} & {*_CURRENCY}

    def is_kept_by(self, other: "Value") -> bool:
        """Whether `other`, the output's, means what this one on the page does."""
        if (word := self.body.lower()) in _NUMBER_WORDS:
            return other.body.lower() not in _NUMBER_WORDS - {word}
        if not self._sign_is_kept_by(other):
            return False
        pairs = ((self, other), (other, self))
        if any({*one.after} & {*"%％‰"} and not two.may_be_percent for one, two in pairs):
            return False
        if self.currency and other.currency and self.currency != other.currency:
            return False
        point = "" if self.follows_stop else "."
        ours, theirs = (
            unicodedata.normalize(
                "NFKC", point * value.before.endswith(".") + value.body
            ).translate(VARIANTS)
            for value in (self, other)
        )
        if "." in ours and other.decimal_mark == "." and re.fullmatch(r"\d+,\d\d?", theirs):
            # Among decimal points, 3,2 is no way to write 3.2.
            return False
        return mean_the_same(ours, theirs, self.decimal_mark, self.is_label)

    def _sign_is_kept_by(self, other: "Value") -> bool:
        # A dash that stands apart in the output is most often the empty cell before the number.
        if self.sign == "brackets":
            return other.sign in ("brackets", "minus") or "(" in other.near
        if self.sign:
            return bool(other.sign or other.near)
        return bool(self.near) or other.sign in ("", "dash")


def is_value(token: str) -> bool:
    return token.lower() in _NUMBER_WORDS or bool(_FIGURE.search(token))


def affixes_at(text: str, start: int, end: int) -> tuple[str, str]:
    """Return the signs before and after a number, without a bracket that opens a longer remark."""
    left, right = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    opening, closing = _BEFORE.search(left), _AFTER.match(right)
    before, after = opening[0] if opening else "", closing[0] if closing else ""
    if not {*before} & {*"(（"}:
        return before, re.split(r" ?[)）]", after)[0]
    # A table may keep the closing bracket in a cell of its own.
    if {*after} & {*")）"} or not re.match(r"[ ,;]*\w", right[len(after) :]):
        return before, after
    return re.sub(r".*[(（] ?", "", before), after


def _sign_in(before: str, after: str) -> Sign:
    if {*before} & {*"(（"}:
        return "brackets"
    if _SPACED_DASH.search(before):
        return "dash"
    return "minus" if {*before, *after} & {*_MINUS, *"△▲"} else ""


def decimal_mark_of(text: str) -> str:
    """Whether 1.250 is a little over one or over a thousand shows in the other numbers."""
    commas, points = (len(re.findall(rf"\d[{mark}]\d\d?(?![\d.,])", text)) for mark in ",.")
    return "," if commas > points else "."


def mean_the_same(ours: str, theirs: str, decimal_mark: str, is_label: bool) -> bool:
    if "".join(ours.split()).casefold() == "".join(theirs.split()).casefold():
        return True
    days, their_days = days_meant(ours), days_meant(theirs)
    if days and their_days:
        swapped = len(days) == len(their_days) == 2 and _digits(ours) != _digits(theirs)
        return bool(days & their_days) and not swapped
    if _CODE_LETTERS.search(ours) and not days:
        # O and 0 look alike in print, so in a code either reading is accepted.
        ours, theirs = (code.casefold().translate(LOOK_ALIKES) for code in (ours, theirs))
        if re.sub(r"[\W\d]", "", ours) != re.sub(r"[\W\d]", "", theirs):
            return False
    forms = [_forms(text, decimal_mark, is_label) for text in (ours, theirs)]
    return bool(forms[0] & forms[1])


def _digits(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def _forms(text: str, decimal_mark: str, is_label: bool) -> set[tuple[str, ...]]:
    """Its numbers, with spaces that part them and with spaces that mean nothing."""
    text = re.sub("['’]", "", text)
    return {
        tuple(part for n in _NUMBER.findall(way) for part in _plain(n, decimal_mark, is_label))
        for way in (text, "".join(text.split()))
    }


def _plain(number: str, decimal_mark: str, is_label: bool) -> list[str]:
    """Without separators and needless zeros. A clause's number or a list gives several."""
    parts = re.split("[.,]", number)
    grouped = _GROUPED.fullmatch(number)
    if grouped and (len(parts) > 2 or grouped[1] != decimal_mark):
        parts = ["".join(parts[:-1]), grouped[2]] if grouped[2] else ["".join(parts)]
    if len(parts) != 2 or ("," in number and re.fullmatch(r"(19|20)\d\d", parts[1])):
        return parts
    # Clause 3.10 is not clause 3.1.
    fraction = parts[1] if is_label and len(parts[0]) <= 2 else parts[1].rstrip("0")
    return [f"{parts[0] or 0}.{fraction}".rstrip(".")]
