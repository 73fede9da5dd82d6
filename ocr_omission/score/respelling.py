"""Values that a spreadsheet has rewritten, such as 2024-03-05 as 3/5/2024, look lost.

The OCR may just as well have rewritten them, so they stay lost and a warning names the cause.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal

from ocr_omission.model.dates import DATE, Day, days_meant
from ocr_omission.score.match import fold, tokens
from ocr_omission.score.page_text import PageText
from ocr_omission.score.table import FactRow
from ocr_omission.text import printable

_log = logging.getLogger(__name__)

_NUMBER = r"\d+(?:\.\d+)?"
_SERIAL_ZERO = date(1899, 12, 30)
# A shorter number, such as 5 beside 05, is on many a page by chance.
_FEWEST_DIGITS = 3

_Spellings = dict[Day | Decimal, list[str]]


def warn_of_respelling(rows: Iterable[tuple[FactRow, PageText]]) -> None:
    known: dict[PageText, _Spellings] = {}
    respelt = []
    for row, text in rows:
        if meanings := list(_meanings(row.fact.value)):
            if text not in known:
                known[text] = _spellings(text)
            printed = [form for meaning in meanings for form in known[text].get(meaning, [])]
            if printed and tokens(row.fact.value) not in map(tokens, printed):
                respelt.append((row, printed[0]))
    if respelt:
        (row, form), others = respelt[0], len(respelt) - 1
        _log.warning(
            "%s: %s is not found, but the output has %s%s. If a spreadsheet rewrote the value, "
            "format the column as text and type it as the page prints it.",
            printable(row.where),
            printable(row.fact.value),
            form,
            f" (and {others} more like it)" if others else "",
        )


def _meanings(value: str) -> Iterator[Day | Decimal]:
    yield from days_meant(value)
    if re.fullmatch(r"[1-6]\d{4}", value):
        day = _SERIAL_ZERO + timedelta(int(value))
        yield day.year, day.month, day.day
    number = " ".join(tokens(value))
    if re.fullmatch(_NUMBER, number) and len(number) >= _FEWEST_DIGITS:
        yield Decimal(number)


def _spellings(text: PageText) -> _Spellings:
    spellings: _Spellings = defaultdict(list)
    for block in text.blocks:
        for form in re.findall(DATE, fold(block.text)):
            for day in days_meant(form):
                spellings[day].append(form)
        for token in tokens(block.text):
            if re.fullmatch(_NUMBER, token):
                spellings[Decimal(token)].append(token)
    return spellings
