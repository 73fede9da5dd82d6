"""Dates, in the ways that English and Chinese write them."""

import re

Day = tuple[int, int, int]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?<![a-z\d])(?:{_DAY}[ -]?{_MONTH}[ ,-]{{0,2}}\d{{4}}|{_MONTH} ?{_DAY}(?:, ?| )\d{{4}}"
    r"|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|\d\d? {_MONTH}(?![a-z])|{_MONTH} (?:\d{{4}}|{_DAY}))(?![a-z\d]|[-/.,]\d)"
)
"""Match it without regard to case."""
_DATE = re.compile(DATE, re.IGNORECASE)
_NAME = re.compile(_MONTH, re.IGNORECASE)


def days_meant(text: str) -> frozenset[Day]:
    """Year, month and day, with 0 for what is not given. 3/4/2024 may be two days."""
    if not _DATE.fullmatch(text):
        return frozenset()
    numbers = re.findall(r"\d+", text)
    year = next((int(number) for number in numbers if len(number) == 4), 0)
    rest = [int(number) for number in numbers if len(number) < 4]
    if name := _NAME.search(text):
        return frozenset({(year, _MONTHS.index(name[0][:3].casefold()) + 1, sum(rest))})
    first, second = rest
    if len(numbers[0]) == 4:
        return frozenset({(year, first, second)})
    return frozenset({(year, first, second), (year, second, first)})
