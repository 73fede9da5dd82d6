"""The English words, which tell a misreading from another word."""

from collections.abc import Mapping
from functools import cache


@cache
def dictionary() -> Mapping[str, int]:
    """Return the English words, in small letters, and how common each is."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
