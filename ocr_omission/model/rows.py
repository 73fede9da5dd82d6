"""The one way to gather what stands level on a page into rows."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ocr_omission.model.boxes import Box

_LEVEL = 0.45
"""How far apart the middles of a row may be, in heights of the taller."""

Item = TypeVar("Item")


def rows_of(items: Iterable[Item], box_of: Callable[[Item], Box]) -> list[list[Item]]:
    """Return the rows from the top down, each from the left."""
    rows: list[list[tuple[Box, Item]]] = []
    for box, item in sorted(((box_of(each), each) for each in items), key=lambda p: p[0].middle):
        first = rows[-1][0][0] if rows else None
        if not first or box.middle - first.middle > _LEVEL * max(first.height, box.height):
            rows.append([])
        rows[-1].append((box, item))
    return [[item for _, item in sorted(row, key=lambda pair: pair[0].left)] for row in rows]
