"""Which of a page's tagged numbers an output has right. No code of `check` takes part."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

import ocr_omission
from eval.metrics.base import View
from ocr_omission.model.boxes import overlap

if TYPE_CHECKING:
    from eval.corpora import Fact, Word
    from ocr_omission.model.boxes import Box
    from ocr_omission.model.page import OutputBlock

Truth = Literal["right", "wrong", "missing", "unsure"]

ON_THE_NUMBER = 0.3
_NUMBER = re.compile(
    r"(?P<sign>\([ $]*|(?<![\w%)])[-−–]\$?)?"
    r"(?<![\d.])(?P<digits>\d+(?:[.,]\d+)*|\.\d+)(?P<remark> *[a-zA-Z])?"
)
_WELL_FORMED = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?")


def truth_of(fact: Fact, words: Sequence[Word], blocks: Sequence[OutputBlock]) -> Truth:
    """Say whether the output has a tagged number right, with its sign, at the number's place.

    It is wrong when the boxes there hold text, but not its value. It is unsure when a box has the
    value less often than the page does there, or when only spaces or the boxes' places are off.
    """
    values = values_in(fact.value)
    if fact.box is None or values.total() != 1:
        return "unsure"
    [value] = values
    there = [block for block in blocks if block.has_text and is_on(block.box, fact.box)]
    printed = [word for word in words if any(is_on(word.box, block.box) for block in there)]
    text = _text(sorted(there, key=lambda block: block.box.left))
    if given := values_in(text)[value]:
        return "right" if given >= values_in(_text(printed))[value] else "unsure"
    elsewhere = values_in(_text(blocks))[value] >= values_in(_text(words))[value]
    if elsewhere or values_in(text.replace(" ", ""))[value]:
        return "unsure"
    return "wrong" if there else "missing"


def values_in(text: str) -> Counter[Decimal]:
    """Parse numbers as in an American filing: (2,914) is -2914, and 2.914 is not 2914."""
    return Counter(
        Decimal(number["digits"].replace(",", "")) * (-1 if _is_negative(number) else 1)
        for number in _NUMBER.finditer(unicodedata.normalize("NFKC", text))
        if _WELL_FORMED.fullmatch(number["digits"])
    )


def repairs_of(view: View, text: str) -> Iterator[bool]:
    """Repair a text. For each edit that writes a number, say whether the page has fewer of it."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "page.txt")).write_text(text, "utf-8")
        page = view.source.file
        if isinstance(page, bytes):
            Path(folder, "page").write_bytes(page)
            page = Path(folder, "page")
        edits = ocr_omission.repair_pages(page, ocr=file, to=Path(folder, "to"), jobs=0).edits
        surplus = values_in(Path(folder, "to/page.txt").read_text("utf-8"))
    surplus -= values_in(_text(view.labels.words))
    for edit in edits:
        if written := values_in(edit.after):
            yield any(abs(value) in map(abs, surplus) for value in written)


def is_on(one: Box, other: Box) -> bool:
    return overlap(one, other) >= ON_THE_NUMBER


def _is_negative(number: re.Match[str]) -> bool:
    """Say whether a number has a sign. The bracket of "($5 million)" is not one."""
    sign = number["sign"] or ""
    return bool(sign) and not (sign.startswith("(") and number["remark"])


def _text(parts: Sequence[OutputBlock] | Sequence[Word]) -> str:
    return " ".join(part.text for part in parts)
