"""Breaking text into lines, for the pictures that have no browser to do it."""

import re
from collections.abc import Callable

# What a line may not break inside: a Latin word or a Han character, with its closing marks.
# A longer run than any word, such as an address, does break.
_UNBREAKABLE = re.compile(r"[（“《]?(?:[!-ԯḀ-ỿ’]{1,60}|\S)[，。：；、？！）”》]*\s*")


def wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    """A word that does not fit has a line to itself."""
    lines: list[str] = []
    for piece in _UNBREAKABLE.findall(text):
        if not lines or not fits(lines[-1] + piece.rstrip()):
            lines.append("")
        lines[-1] += piece
    return lines
