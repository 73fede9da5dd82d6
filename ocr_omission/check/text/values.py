"""A number, date or code as a text writes it, with the sign, currency and percent around it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from ocr_omission.check.text.letters import LETTER, Span
from ocr_omission.check.text.notation import mean_the_same
from ocr_omission.model.dates import DATE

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
_CONTEXT = 12
_BEFORE = re.compile(
    rf"(?:(?:[{_CURRENCY}] ?)?(?:[(（] ?|(?<!{LETTER})(?<![%)])[{_MINUS}+] ?|[△▲]))?"
    rf"(?:[{_CURRENCY}] ?)?(?:(?<![\w.)%])\.)?\Z"
)
_AFTER = re.compile(rf"(?: ?[%％‰])?(?: ?[)）](?: ?[%％])?|[{_MINUS}](?!\S))?")
_NEAR = re.compile(rf"[{_MINUS}—一(（][\s{_CURRENCY}.]*\Z")
_SPACED_DASH = re.compile(f"[{_MINUS}] ")
_PERCENT_AFTER = re.compile(r"[\s)）]*(?:[%％‰]|per ?cent)", re.IGNORECASE)
_AMOUNT = re.compile(r"[\d\s.,'’]+(?:[kmbx]|bn|mn|pp|bps?)?", re.IGNORECASE)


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
        before, after = _affixes(left, right)
        preceding, following = left[: len(left) - len(before)].rstrip(" "), right[len(after) :]
        is_label = preceding[-1:] in ("", "\n") and bool(re.match(r"\.? *[^\W\d]", following))
        is_bullet_or_range = is_label or preceding[-1:].isdigit()
        if is_bullet_or_range and (dash := _SPACED_DASH.search(before)):
            before = before[dash.end() :]
        is_note = is_label and len(body) <= 2 and before in ("(", "（")
        near = _NEAR.search(left)
        return cls(
            body,
            before,
            after,
            (start - len(before), end + len(after)),
            _sign_in(before, after) if _AMOUNT.fullmatch(body) and not is_note else "",
            near[0] if near else "",
            bool(_PERCENT_AFTER.match(right)),
            is_label,
            preceding.rstrip().endswith(".") and not before,
            decimal_mark,
        )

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
            unicodedata.normalize("NFKC", point * value.before.endswith(".") + value.body)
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
    return token.lower() in _NUMBER_WORDS or any(map(str.isdigit, token))


def _affixes(left: str, right: str) -> tuple[str, str]:
    """Without a bracket that belongs to a longer remark."""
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
