"""Seeded edits to a page's true text: wrong numbers, harmless rewrites and invented text."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from eval.metrics.helpers.tagged_numbers import is_on, values_in

if TYPE_CHECKING:
    from eval.corpora import Fact, Word

Edit = Callable[[str, Sequence[str], Random], str]
"""Takes a number as it is printed and the page's other numbers. It may leave it as it is."""


def _one_digit(number: str, others: Sequence[str], random: Random) -> str:
    at = random.choice([n for n, character in enumerate(number) if character.isdigit()])
    return number[:at] + random.choice("123456789".replace(number[at], "")) + number[at + 1 :]


EDITS: dict[str, Edit] = {
    "sign": lambda number, *_: re.sub(r"[()−-]", "", number),
    "point": lambda number, *_: re.sub(r"\.(?=\d)", "", number),
    "zero": lambda number, *_: re.sub(r"\d+", r"\g<0>0", number, count=1),
    "digit": _one_digit,
    "copy": lambda _, others, random: random.choice(others),
}
ADDITIONS = ("row", "clause", "loop")
_CLAUSE = "Management considers the remaining balance to be fully recoverable."
_LOOPS = 5


def number_words(words: Sequence[Word], facts: Sequence[Fact]) -> list[int]:
    """Return the indexes of the words that hold a tagged number."""
    places = [fact.box for fact in facts if fact.kind == "number" and fact.box]
    return [
        index
        for index, word in enumerate(words)
        if values_in(word.text).total() == 1 and any(is_on(word.box, box) for box in places)
    ]


def wrong_numbers(
    words: Sequence[Word], numbers: Sequence[int], random: Random
) -> dict[int, tuple[str, str]]:
    """Make one edit of each kind that the page allows. Map its word to its kind and new text."""
    others = [words[index].text for index in numbers]
    edited: dict[int, tuple[str, str]] = {}
    for kind, edit in EDITS.items():
        for index in random.sample(numbers, len(numbers)):
            text = edit(words[index].text, others, random)
            if index not in edited and values_in(text) != values_in(words[index].text):
                edited[index] = kind, text
                break
    return edited


def rewritten(words: Sequence[Word], numbers: Sequence[int]) -> dict[int, str]:
    """Rewrite the numbers with the same values: a minus for brackets, and no separators."""
    signed = {n: re.sub(r"^(\$?)\(([\d.,]+)\)", r"-\1\2", words[n].text) for n in numbers}
    return {n: re.sub(r"(?<=\d),(?=\d{3})", "", text) for n, text in signed.items()}


def lines_of(words: Sequence[Word], replaced: Mapping[int, str]) -> list[str]:
    """Join words into lines. A word that is not to the right of the last starts a new line."""
    lines: list[str] = []
    for index, word in enumerate(words):
        text = replaced.get(index, word.text)
        if index and word.box.left > words[index - 1].box.left:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
    return lines


def with_addition(lines: Sequence[str], kind: str, random: Random) -> list[str]:
    at = random.randrange(len(lines))
    row = f"Other adjustments {random.randint(100, 9999):,} {random.randint(100, 9999):,}"
    added = {"row": [row], "clause": [_CLAUSE], "loop": [lines[at]] * _LOOPS}[kind]
    return [*lines[:at], *added, *lines[at:]]
