"""The English words, which tell a misreading from another word."""

from collections.abc import Container
from functools import cache


@cache
def dictionary() -> Container[str]:
    """Return the English words, in small letters."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
