"""What carries meaning without being a letter, in each of the ways that it is written."""

import unicodedata
from collections.abc import Iterator, Sequence

from ocr_omission.model.words import Span, Word

TICK, EMPTY_BOX = "☑", "☐"
PLAIN_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
"""Hyphens, dashes and the minus sign, as a keyboard writes them."""
ANY_SIGN = "\uf000"
"""A symbol font's private code, which parsers copy, and which may stand for any sign."""
_SPELLINGS = {
    "<": "<",
    ">": ">",
    "=": "=",
    "≤": "≤ ⩽ ≦ <= =<",
    "≥": "≥ ⩾ ≧ >=",
    "≠": "≠ != <>",
    "±": "± +/- +/− +-",
    "%": "%",
    "‰": "‰",
    TICK: "☑ ☒ ⊠ ✓ ✔ √ ✅ 🗸 🗹 [x] [X]",
    EMPTY_BOX: "☐ □ ◻ ❏ ❐ ❑ ❒ ⬜ []",
    "↑": "↑ ⬆",
    "↓": "↓ ⬇",
    "✗": "✗ ✘ ❌",
}
SIGN_OF = {spelling: sign for sign, ways in _SPELLINGS.items() for spelling in ways.split()}
_OPENINGS = {spelling[0] for spelling in SIGN_OF}
IN_WORDS = {
    "%": ("percent", "pct"),
    "×": ("x", "*", "·", "∗", "times"),
    "÷": ("/",),
    TICK: ("■",),
    EMPTY_BOX: ("口",),
    "$": ("usd", "dollars"),
    "€": ("eur", "euro", "euros"),
    "£": ("gbp", "pounds"),
    "¥": ("cny", "rmb", "jpy"),
}


def signs_in(words: Sequence[Word]) -> Iterator[tuple[Span, str]]:
    """Each with its usual spelling."""
    reached = 0
    for index, word in enumerate(words):
        if index < reached or len(word.text) != 1 or word.text.isalnum():
            continue
        first = unicodedata.normalize("NFKC", word.text)[0]
        if unicodedata.category(first) == "Sc":
            yield (index, index + 1), first
        elif unicodedata.category(first) == "Co":
            yield (index, index + 1), ANY_SIGN
        elif first in "+×÷" and _is_between_numbers(words, index):
            yield (index, index + 1), first
        elif first in _OPENINGS:
            for end in range(min(len(words), index + 3), index, -1):
                spelling = first + "".join(each.text for each in words[index + 1 : end])
                together = first == "[" or not any(each.gap for each in words[index + 1 : end])
                if together and spelling in SIGN_OF and not _is_hyphenated(words, spelling, end):
                    yield (index, reached := end), SIGN_OF[spelling]
                    break


def _is_hyphenated(words: Sequence[Word], spelling: str, end: int) -> bool:
    """Ca2+-dependent has no ±."""
    return spelling == "+-" and end < len(words) and words[end].text[:2].isalpha()


def _is_between_numbers(words: Sequence[Word], index: int) -> bool:
    three = words[max(0, index - 1) : index + 2]
    in_line = len(three) == 3 and all(word.gap != "\n" for word in three[1:])
    return in_line and three[0].text[-1:].isdigit() and three[2].text[:1].isdigit()
