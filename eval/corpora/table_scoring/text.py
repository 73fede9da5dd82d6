"""How the scorer compares text: by words and numbers, without case or punctuation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

Words = tuple[str, ...]

NOTE_MARK = re.compile(r"\(\s*\w\s*\)")
_WORD = re.compile(r"[\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3400-\u9fff]+")
_YEAR = re.compile(r"(19|20)\d\d")


def words_of(text: str) -> Words:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def is_value(text: str) -> bool:
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))


def is_amount(text: str) -> bool:
    """Return whether it is a value other than a year or a date, which often head a column."""
    return is_value(text) and not any(map(_YEAR.fullmatch, words_of(text)))


def has_phrase(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


def has_text(words: Sequence[str], text: Sequence[str]) -> bool:
    """Return whether the words hold all of the text, allowing for lost spaces or another order."""
    return "".join(text) in "".join(words) or Counter(text) <= Counter(words)
