"""Spell the page's words as an edit would write them, and compare spellings."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from ocr_omission.model.dictionary import dictionary
from ocr_omission.model.signs import PLAIN_DASHES
from ocr_omission.model.words import (
    RAISE,
    Word,
    is_unspaced,
    letters_of,
)

_ALIKE, _CLOSE = 50, 75
_MOST_LOOSE = 3
_ADDRESS = re.compile(r"://|www\.|@")
HYPHENS = frozenset("-‐\xad")
_PLAIN = PLAIN_DASHES | str.maketrans("‘’‚“”„", "'''\"\"\"")
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def spelt(words: Sequence[Word]) -> str:
    """Join words as running text, with those that a line's end has broken whole again."""
    parts: list[str] = []
    for at, word in enumerate(words):
        text, gap = _written(word), " " * bool(word.gap and parts)
        if word.gap == "\n" and parts:
            if parts[-1] in HYPHENS and not words[at - 1].gap:
                gap = ""
                is_address = _ADDRESS.search("".join(parts).rpartition(" ")[2])
                if at > 1 and is_one_word(words[at - 2].text, word.text) and not is_address:
                    parts.pop()
            elif is_unspaced(parts[-1][-1:]) or is_unspaced(text[:1]) or _has_drop_cap(parts, text):
                gap = ""
        parts += [gap, text] if gap else [text]
    return "".join(parts)


def plain(text: str) -> str:
    """Return the text without ligatures, and with the quotation marks and dashes of a keyboard."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def are_misspellings(spare: Iterable[str], lost: str) -> bool:
    """Say whether the output's spare words are all wrong copies of the text that it lacks."""
    letters = letters_of(lost)
    likeness = [fuzz.partial_ratio(letters_of(word), letters) for word in spare if _is_real(word)]
    # In a long passage, most words find something a little like them.
    return min(likeness, default=100) >= _ALIKE and sum(e < _CLOSE for e in likeness) <= _MOST_LOOSE


def _is_real(word: str) -> bool:
    """Say whether it is a number or an English word, and so no mere debris."""
    is_number = word[:1].isdigit() and not any(map(str.isalpha, word))
    return is_number or (len(word) > 3 and word.lower() in dictionary())


def _written(word: Word) -> str:
    if word.text.isascii() and not word.style:
        return word.text
    if word.is_raised:
        return word.text.translate(RAISE)
    # Ligatures and the shaped letters of Arabic are forms of print, and no part of the text.
    forms = (
        unicodedata.normalize("NFKC", c) if "\ufb00" <= c <= "\ufefc" else c for c in word.text
    )
    return "".join(forms).translate(_LOWER if word.style == "lowered" else {})


def _has_drop_cap(before: Sequence[str], rest: str) -> bool:
    """Say whether a text's first letter stands apart from the rest of its word."""
    if len(before) != 1 or len(letter := before[0]) != 1 or not letter.isupper():
        return False
    return rest not in dictionary() and letter.lower() + rest in dictionary()


def is_one_word(start: str, end: str) -> bool:
    """Say whether the hyphen at a line's end is only there to break one word."""
    if not (start.isalpha() and end.isalpha() and end[0].islower()):
        return False
    words, start = dictionary(), start.lower()
    return start + end in words or not (start in words and end in words and len(start) > 2)
