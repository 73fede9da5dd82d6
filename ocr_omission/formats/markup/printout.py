"""Printed text with its place in the source, and the open elements that give it a style."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ocr_omission.model.words import Cell, Span, Style

Syntax = Literal["plain", "markdown", "html", "tex"]

TICKED, UNTICKED = "☑", "☐"
BOXES = re.compile("[☐-☒□■✓✔]")
STRENGTH = ("", "code", "formula", "lowered", "raised", "struck", "unprinted").index
"""Of two styles, a word takes the stronger."""


@dataclass(slots=True)
class Run:
    """Printed text, and the stretch of the source that gives it."""

    text: str
    start: int
    stop: int
    style: Style = ""
    cell: int | None = None
    """Its position in `Printout.cells`."""
    fixed: bool = False
    """Other words cannot be written in its place."""


@dataclass
class Printout:
    runs: list[Run] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    tables: list[Span] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    """Where nothing is markup, and so nothing can be escaped."""
    items: dict[int, int] = field(default_factory=dict)
    """For the run at which an item of a list starts, the item's place in that list."""

    @property
    def text(self) -> str:
        """With a row of a table on one line, and without what a parser added."""
        parts, style = [], ""
        for run in self.runs:
            if run.style != style and {run.style, style} & {"raised", "lowered", "unprinted"}:
                parts.append(" ")
            style = run.style
            parts.append("" if style == "unprinted" else run.text)
        return "".join(parts)


@dataclass(slots=True)
class Element:
    name: str
    style: Style = ""
    children: int = 0
    numbering: tuple[int, str] | None = None
    """Of a list: the next number, and its type."""
    removed: bool = False
    """It takes no room, as with `display: none`."""
    visible: bool | None = None
    """As CSS's `visibility` says. None takes its parent's."""


class Printer:
    """Collects the runs of one source."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        self.source, self.syntax, self.out = source, syntax, Printout()
        self.cell: int | None = None
        self.elements = [Element("", visible=True)]
        self.depths: dict[str, list[int]] = {}
        """Where in `elements` those of each name stand."""

    def emit(self, text: str, span: Span, style: Style = "", fixed: bool = False) -> None:
        outer = self.elements[-1]
        if outer.style:
            style, fixed = max(style, outer.style, key=STRENGTH), fixed or "math" in self.depths
        text = text if outer.visible else ""
        self.out.runs.append(Run(text, *span, style, self.cell, fixed or style == "unprinted"))

    def copy(self, span: Span, style: Style = "", fixed: bool = False) -> None:
        if span[0] < span[1]:
            self.emit(self.source[span[0] : span[1]], span, style, fixed)

    def gap(self, text: str, at: int) -> None:
        if text:
            self.emit(text, (at, at))

    def open(self, element: Element) -> None:
        parent = self.elements[-1]
        element.style = max(element.style, parent.style, key=STRENGTH)
        element.removed |= parent.removed
        visible = parent.visible if element.visible is None else element.visible
        element.visible = visible and not element.removed
        self.depths.setdefault(element.name, []).append(len(self.elements))
        self.elements.append(element)

    def close(self, *names: str, within: Iterable[str] = ()) -> None:
        """Close the innermost of these, with all in it, unless one of `within` is open in it."""
        depth = self._innermost(names)
        if depth and depth > self._innermost(within):
            while len(self.elements) > depth:
                name = self.elements.pop().name
                self.depths[name].pop()
                if not self.depths[name]:
                    del self.depths[name]

    def _innermost(self, names: Iterable[str]) -> int:
        depth = 0
        for name in names:
            if name in self.depths:
                depth = max(depth, self.depths[name][-1])
        return depth
