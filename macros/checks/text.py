"""Prose as the checks read it: folded to one spelling, with a mark wherever a macro stands."""

import re
import unicodedata
from functools import cache
from typing import Literal

Form = Literal["prose", "bare", "text"]
"""In prose a figure is marked, so that readers can ask where it came from. In a heading or a link
it is bare Markdown, and in code or front matter plain text."""

GAP = "\ufffc"
"""Stands for what is not prose, so that the words on either side of it do not join."""
CELL = "\ufff9"
"""Parts the cells of a table's row."""
END = "\ufffb"
"""Closes the words of a macro, which follow its mark."""
BRANCH = "\ufffa"
"""Stands where an `if` or its like had a line of its own."""
_FIRST_MARK = 0xF0000
MARKS = re.compile("[\U000f0000-\U000ffffd]")

_ADDRESS = re.compile(
    r"\[\^[^\]\s]+\]"  # a footnote's mark
    r"|(?:https?://|www\.)[!#-'*-;=?-Z_a-z~]+"
    r"|[¹²³⁰⁴-⁹①-⑳]"
)
_UNSEEN = re.compile("[*\\\\\u00ad\u200b-\u200d\u2060]|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])")
# Markdown takes only "1." for a list's marker, and none at all in a heading.
_NUMBERING = re.compile(r"\A *(?:\d{1,2}(?:\.\d{1,2})*[.)] |\d{1,2}、|\(\d{1,2}\))")
_NUMBERED_LINE = re.compile(r"^ *(?:\d{1,2}、|\(\d{1,2}\))", re.MULTILINE)


def mark(index: int) -> str:
    """Return the private-use character that stands for a macro while Markdown is parsed."""
    return chr(_FIRST_MARK + index)


def as_read(text: str) -> str:
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", _ADDRESS.sub(GAP, text)))
    return _NUMBERED_LINE.sub("", _NUMBERING.sub("", text))


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile with ASCII word boundaries, so that a Latin word may touch a Chinese one."""
    return re.compile(source, re.ASCII)


@cache
def either(words: str) -> str:
    """Any of these words or patterns, in either language. `_` stands for a space."""
    choices = sorted(words.split(), key=len, reverse=True)
    latin = "|".join(word for word in choices if word.isascii()).replace("_", " ")
    others = [word for word in choices if not word.isascii()]
    return "(?:" + "|".join(([rf"\b(?:{latin})\b"] if latin else []) + others) + ")"
