"""Whether two ways to write a number, date or code mean the same, their signs aside."""

import re

from ocr_omission.check.text.letters import LOOK_ALIKES
from ocr_omission.model.dates import days_meant

_NUMBER = re.compile(r"\d*\.\d+(?![.,]?\d)|\d+(?:[.,]\d+)*")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,](\d+))?")
_CODE_LETTERS = re.compile(r"(?<![A-Za-z])[A-Z]{1,5}(?![A-Za-z])|\b[a-z]{1,3}\d+[a-z]|\d[a-z]\d")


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
        # Type hardly tells O from 0, so in a code neither reading can be held against the other.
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
