"""A document as words: those of its pages, those of its output, and the links between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ocr_omission.model.page import Box

Span = tuple[int, int]
"""From one position of a sequence up to, and without, another."""

UNSPACED = "\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LETTER = rf"[^\W_{UNSPACED}{RAISED}]"
_ACCENT = "[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e]"
# Chinese has no spaces, so each character is a word. 1,250.50 is one word, and so is don't.
_WORD = re.compile(
    rf"(?:{LETTER}|{_ACCENT}|(?<=\d)[.,](?=\d)|(?<={LETTER})['’](?={LETTER}))+|[{RAISED}]+|\S"
)

Gap = Literal["", " ", "\n"]
Style = Literal["", "raised", "lowered", "struck", "formula", "unprinted"]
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


How = Literal["same", "similar", "instead"]


class Link(NamedTuple):
    """Words of the page, and the words of the output that stand for them.

    They are the `same` letters (but for case, accents and spaces), `similar` ones, or others that
    stand in their place `instead`.
    """

    ours: Span
    theirs: Span
    how: How


def split_words(text: str) -> Iterator[tuple[Gap, Span]]:
    """The one way to cut text into words, for the page and the output alike."""
    end = 0
    for word in _WORD.finditer(text):
        start = word.start()
        gap: Gap = "\n" if not end or "\n" in text[end:start] else " " if start > end else ""
        end = word.end()
        yield gap, (start, end)


def joined(words: Sequence[Word]) -> str:
    """On one line."""
    return "".join(" " * bool(word.gap) + word.text for word in words).strip()
