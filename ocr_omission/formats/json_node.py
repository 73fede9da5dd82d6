"""JSON whose values know their place, for a word's origin and for the message about a fault."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ocr_omission.formats.markup.printout import Syntax
from ocr_omission.formats.page_output import (
    TOO_DEEP,
    Passage,
    Placed,
    Size,
    UnreadableOutputError,
    number,
    outlined,
    stated_size,
)
from ocr_omission.model.boxes import Point
from ocr_omission.model.words import Cell, Origin, Style


class Node:
    """What is absent or null is empty, of any kind. A value of another kind raises ValueError."""

    __slots__ = ("pointer", "value")

    def __init__(self, value: Any, pointer: str = "") -> None:
        self.value, self.pointer = value, pointer

    def __getitem__(self, names: str) -> "Node":
        """Return the first of these fields that is set, in camelCase or snake_case."""
        fields = self._as(dict, "an object") or {}
        for name in _spellings(names):
            if (value := fields.get(name)) is not None:
                return Node(value, f"{self.pointer}/{name}")
        return Node(None, f"{self.pointer}/{names.split()[0]}")

    def __iter__(self) -> Iterator["Node"]:
        items = enumerate(self._as(list, "a list") or ())
        return (Node(item, f"{self.pointer}/{index}") for index, item in items)

    def __bool__(self) -> bool:
        return bool(self.value)

    def fields(self) -> Iterator[tuple[str, "Node"]]:
        for name, value in (self._as(dict, "an object") or {}).items():
            step = str(name).replace("~", "~0").replace("/", "~1")
            yield str(name), Node(value, f"{self.pointer}/{step}")

    def each(self, *lists: str) -> list["Node"]:
        """Return the items of nested lists, as in `each("blocks", "lines")`."""
        nodes = [self]
        for names in lists:
            nodes = [item for node in nodes for item in node[names]]
        return nodes

    def has(self, names: str) -> bool:
        return isinstance(self.value, dict) and any(n in self.value for n in _spellings(names))

    def first(self, names: str = "") -> "Node":
        """Return the first item of this list or of a field's, or an empty node. It never raises."""
        node = self if not names else self[names] if self.has(names) else Node(None)
        return next(iter(node)) if node and isinstance(node.value, list) else Node(None)

    def values_of(self, *keys: str) -> Iterator[Any]:
        """Yield the values under these keys, at any depth."""
        pending = [self.value]
        while pending:
            if isinstance(item := pending.pop(), dict):
                yield from (item[key] for key in keys if key in item)
                pending += item.values()
            elif isinstance(item, list):
                pending += item

    @property
    def text(self) -> str:
        return self._as(str, "text") or ""

    @property
    def number(self) -> float:
        """Protocol buffers leave out every zero, and write long integers as text."""
        return number(self._as((int, float, str), "a number") or 0)

    @property
    def count(self) -> int:
        return int(self.number)

    @property
    def score(self) -> float | None:
        return None if self.value is None else self.number

    @property
    def size(self) -> Size | None:
        return stated_size(self["width"].number, self["height"].number)

    @property
    def points(self) -> list[Point]:
        """From objects of x and y, from pairs, or from a flat list."""
        flat: list[float] = []
        for item in self:
            is_list = isinstance(item.value, list)
            parts = (item["x X"], item["y Y"]) if isinstance(item.value, dict) else (item,)
            flat += (part.number for part in (item if is_list else parts))
        if len(flat) < 4 or len(flat) % 2:
            raise ValueError(f"{self.pointer} is not an outline")
        return list(zip(flat[::2], flat[1::2], strict=True))

    @property
    def origin(self) -> Origin:
        return Origin("", pointer=self.pointer)

    def passage(
        self, syntax: Syntax = "markdown", cell: Cell | None = None, style: Style = ""
    ) -> Passage:
        return Passage(self.text, syntax, self.origin, cell, style)

    def formula(self) -> Passage:
        """Return the text as a formula, whether or not it has its dollar signs."""
        return self.passage("markdown" if "$$" in self.text else "tex")

    def placed(
        self,
        points: list[Point],
        confidence: float | None = None,
        cell: Cell | None = None,
        text: str | None = None,
    ) -> Placed:
        text = self.text if text is None else text
        return outlined(text, points, confidence), Passage(text, "plain", self.origin, cell)

    def _as(self, kind: type | tuple[type, ...], wording: str) -> Any:
        if self.value is None or isinstance(self.value, kind):
            return self.value
        raise ValueError(f"{self.pointer or 'it'} is not {wording}")


@cache
def _spellings(names: str) -> tuple[str, ...]:
    snake = re.sub(r"(?<=[a-z])[A-Z]", lambda capital: f"_{capital[0].lower()}", names)
    return tuple(dict.fromkeys(f"{names} {snake}".split()))


def as_json(data: Any) -> Any:
    """Convert a library's result, with any tuples, enumerations and arrays, to plain JSON."""
    from pydantic_core import to_jsonable_python  # slow to import, and text does not need it

    try:
        return to_jsonable_python(data, bytes_mode="base64", fallback=lambda array: array.tolist())
    except (ValueError, AttributeError) as error:
        raise UnreadableOutputError(f"is not JSON: {error}") from error


def parse_json(text: str) -> Any:
    """Parse JSON, or JSON Lines as a list."""
    from pydantic_core import from_json

    try:
        return from_json(text)
    except ValueError as error:
        if "trailing" in str(error) and re.search(r"[}\]]\s*\n\s*[{\[]", text):
            return [parse_json(line) for line in text.split("\n") if line.strip()]
        if "EOF" in str(error):
            raise UnreadableOutputError("is cut short: its JSON does not end") from error
        if "recursion" in str(error):
            raise UnreadableOutputError(TOO_DEEP) from error
        raise UnreadableOutputError(f"is not valid JSON: {error}") from error
