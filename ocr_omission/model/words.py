"""A document as words: those of its pages, those of its output, and the links between them."""

import re
import unicodedata
from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from ocr_omission.model.boxes import NOWHERE, Box

Span = tuple[int, int]
"""From one position of a sequence up to, and without, another."""

UNSPACED = "\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISE = str.maketrans("0123456789-−", f"{RAISED}⁻⁻")
LETTER = rf"[^\W_{UNSPACED}{RAISED}]"
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e]"
# Chinese has no spaces, so each character is a word. 1,250.50 is one word, and so is don't.
_WORD = re.compile(
    rf"(?:{LETTER}|{_ACCENT}|(?<=\d)[.,](?=\d)|(?<={LETTER})['’](?={LETTER}))+|[{RAISED}]+|\S"
)

_HEIGHTS_TO_A_WORD = 2.5
LOOK_ALIKES = str.maketrans("oil", "011")
VARIANTS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹یک", "01234567890123456789يك")
"""Arabic and Persian fonts draw these for each other, so either may be read."""
LOOSE_ACCENT = re.compile("[`¨¯´¸\u02b9-\u02df]")
"""TeX draws an accent apart from its letter."""
_UNSPACED = re.compile(f"[{UNSPACED}]")
# A formula has single Greek letters, so only several in a row are a foreign word.
_FOREIGN = re.compile(rf"[^\W\d_\x00-\u036f\u1e00-\u1eff{UNSPACED}]{{3,}}")

Role = Literal["body", "margin", "figure", "formula", "hidden"]
Gap = Literal["", " ", "\n"]
Style = Literal["", "raised", "lowered", "struck", "formula", "unprinted", "code"]
"""`unprinted` is what a parser adds to describe a picture, or to number a list."""


class Cell(NamedTuple):
    """A place in one of the output's tables. Everything counts from 0."""

    table: int
    row: int
    column: int
    rows: int = 1
    columns: int = 1


class Origin(NamedTuple):
    """Where a word is written in a file of output."""

    file: str
    line: int = 0
    column: int = 0
    """Both count from 1, and are 0 where there is a `pointer` instead."""
    span: Span | None = None
    """Characters of the decoded file, where the word can be rewritten in place."""
    pointer: str | None = None
    """A JSON pointer."""

    def __str__(self) -> str:
        place = f":{self.line}:{self.column}" if self.pointer is None else f"#{self.pointer}"
        return self.file + place

    def as_data(self) -> dict[str, str | int]:
        if self.pointer is None:
            return {"file": self.file, "line": self.line, "column": self.column}
        return {"file": self.file, "pointer": self.pointer}


@dataclass(slots=True)
class Word:
    """A run of letters and digits, one Chinese character, or one sign or mark of punctuation."""

    text: str
    gap: Gap = " "
    """What parts it from the word before: nothing, a space, or the end of a line or paragraph."""
    page: int | None = None
    """Its page's position in the document, from 0. Output may not say."""
    box: Box | None = None
    """On the page, the word's own. In the output, that of the block that holds it."""
    confidence: float = 1.0
    line: int = 0
    """Words of one line of the page, or one block or cell of the output, share this number."""
    style: Style = ""
    cell: Cell | None = None
    origin: Origin | None = None
    role: Role = "body"
    """Of a word of the page."""
    item: int = 0
    """If it opens an item of a list in the output, which item that is, from 1."""
    piece: int = 0
    """Where the output is divided into pages, the words of one of them share this number."""

    @property
    def place(self) -> Box:
        """The box, or an empty one if there is none."""
        return self.box or NOWHERE

    @property
    def is_raised(self) -> bool:
        return self.style == "raised" or (bool(self.text) and self.text[0] in RAISED)


How = Literal["same", "part", "similar", "instead"]


class Link(NamedTuple):
    """Words of the page, and the words of the output that stand for them.

    They are the `same` letters (but for case, accents and spaces), `similar` ones, or others that
    stand in their place `instead`. A word that one side has whole and the other in pieces that
    stand apart, as when it is broken at a line's end, has a link for each `part`.
    """

    ours: Span
    theirs: Span
    how: How


class Transcript:
    """Words as one string, in which a raised figure or a lowered minus stands apart."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        parts, was_raised = [], False
        for word in words:
            raised = word.is_raised
            is_apart = raised != was_raised or (word.style == "lowered" and word.text in "-−")
            parts.append((word.gap or " " * is_apart) + word.text)
            was_raised = raised
        self.text = "".join(parts)
        self._ends = list(accumulate(map(len, parts)))

    def extent(self, words: Span) -> Span:
        """The characters of these words."""
        return self._ends[words[0]] - len(self.words[words[0]].text), self._ends[words[1] - 1]

    def words_in(self, extent: Span) -> Span:
        return bisect(self._ends, extent[0]), bisect_left(self._ends, extent[1]) + 1


def split_words(text: str) -> Iterator[tuple[Gap, Span]]:
    """The one way to cut text into words, for the page and the output alike."""
    end = 0
    for word in _WORD.finditer(text):
        start = word.start()
        gap: Gap = "\n" if not end or "\n" in text[end:start] else " " if start > end else ""
        end = word.end()
        yield gap, (start, end)


def one_form(text: str) -> str:
    """Write the increment sign, which looks the same and is no letter, as the letter delta."""
    return text.replace("\u2206", "\u0394")


def joined(words: Sequence[Word]) -> str:
    """On one line."""
    return "".join(" " * bool(word.gap) + word.text for word in words).strip()


@lru_cache(maxsize=1 << 16)
def letters_of(text: str) -> str:
    """What two readings of a word share: no case, accents or punctuation, and O for 0."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(VARIANTS)
    return "".join(filter(str.isalnum, LOOSE_ACCENT.sub("", plain))).translate(LOOK_ALIKES)


def is_unspaced(letters: str) -> bool:
    return 2 * len(_UNSPACED.findall(letters)) > len(letters)


def is_foreign(letters: str) -> bool:
    """In another script than those that the recogniser reads: Latin, Chinese and Japanese."""
    return 2 * sum(map(len, _FOREIGN.findall(letters))) > len(letters)


def count_words(text: str, box: Box | None = None) -> int:
    """Of text that could not be read, the box gives a guess."""
    if text or not box:
        return sum(word[0].isalnum() for word in _WORD.findall(text))
    short, long = sorted((box.width, box.height))
    return max(1, round(long / max(1, short) / _HEIGHTS_TO_A_WORD))
