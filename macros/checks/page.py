"""A page as the checks read it: blocks of text, with a mark wherever a macro is called."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eval.results import Fault, Figure
from macros.checks.markup import Block
from macros.checks.text import GAP, Form

_WORDED_ARGUMENTS = ("words", "caption", "word", "higher", "lower", "same")
_EITHER_WAY_ROUND = ("compare", "difference")

Keys = tuple[str | int, ...]


@dataclass(frozen=True, eq=False)
class Call:
    macro: str
    arguments: dict[str, Any]
    line: int
    form: Form = "prose"

    @property
    def words(self) -> str:
        """The prose among its arguments: a claim's words, a caption, a table's headings."""
        words = [self.arguments[key] for key in _WORDED_ARGUMENTS if key in self.arguments]
        for value in self.arguments.values():
            words += value.values() if isinstance(value, dict) else ()
        return f" {GAP} ".join(words).replace("\n", " ")

    @property
    def subject(self) -> str:
        """The call without its prose, which is the same in every language."""
        parts = [
            repr(list(value) if isinstance(value, dict) else value).replace("'", '"')
            for key, value in sorted(self.arguments.items())
            if key not in _WORDED_ARGUMENTS
        ]
        if self.macro in _EITHER_WAY_ROUND:
            parts.sort()
        return f"{self.macro}({', '.join(parts)})"


Made = Mapping[Call, Sequence[Figure]]
"""The calls in the branches that were taken, each with the figures that it showed."""


@dataclass(frozen=True)
class Part:
    """A page's body, or one value of its front matter."""

    first_line: int
    source: str
    blocks: Sequence[Block]
    calls: Mapping[str, Call]
    """By their marks."""


@dataclass(frozen=True)
class Page:
    file: Path
    lang: str
    fields: Mapping[Keys, Part]
    body: Part
    is_whole: bool
    """Whether every macro could be read."""
    date: datetime.date | None = None

    @property
    def parts(self) -> list[Part]:
        return [*self.fields.values(), self.body]


@dataclass(frozen=True)
class Doubt(Fault):
    """A suspected fault. It fails a build until it is fixed, or its author accepts it."""

    phrase: str
    """What is accepted: it outlasts edits elsewhere, and does not cover another sentence."""
    is_certain: bool = False
    """It cannot be accepted. But a phrase that was, stays so when a figure comes to equal it."""
