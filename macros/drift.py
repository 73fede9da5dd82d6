"""What has changed on a page since it was last read, and whether that is enough to hold it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import product
from math import inf
from typing import NamedTuple

from eval.results import Figure
from eval.results.figures import name_words
from macros.checks.names import is_time
from macros.comparisons import is_derived
from macros.reviewed import Review, Seen, unit_of

_MATERIAL = 0.2 + 1e-9
_TIME_NOISE = 3 + 1e-9
_STORED_PRECISION = 1e-6
_MOST_DECIMALS = 6
_MOST_NAMED = 5


class Move(NamedTuple):
    name: str
    """Of a figure, or of a list of rows or columns."""
    change: str
    reason: str
    """Why it holds the page. Empty if it does not."""
    old: Figure | None = None
    """The figure as it was, if it printed differently."""
    rows: tuple[str, ...] = ()
    """The rows or engines that it concerns, which sentences may name."""

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(filter(None, (self.change, self.reason)))}"


def moves(was: Review, now: Review, shown: Iterable[Figure]) -> list[Move]:
    """List the figures that differ between the last review, `was`, and the page `now`."""
    figures = {figure.name: figure for figure in shown if figure.name in now.figures}
    found = [*_of_values(was, now, figures), *_of_names(was, figures), *_of_lists(was, now)]
    for name, figure in figures.items():
        # A row that only stops sharing its place has not lost it.
        rank = was.ranks.get(name)
        if rank and now.ranks.get(name, rank) not in (rank, rank.removeprefix("joint ")):
            reason = f"no longer the {rank} of its column"
            found.append(Move(name, figure.text("en"), reason, rows=_owner(figure)))
    return found


def _of_values(was: Review, now: Review, figures: Mapping[str, Figure]) -> Iterator[Move]:
    changed = [
        (_as_it_was(new, was), new)
        for name, new in figures.items()
        if was.figures.get(name, now.figures[name]) != now.figures[name]
        or (name in now.units and was.units.get(name, now.units[name]) != now.units[name])
    ]
    passed = _passed(figures.values(), was.figures) if changed else {}
    for old, new in changed:
        if old.text("en") != new.text("en"):
            reason = _how_far(old, new, was.intervals.get(new.name))
            reason = reason or (f"past {passed[new.name]}" if new.name in passed else "")
            change = f"{old.text('en')} -> {new.text('en')}"
            yield Move(new.name, change, reason, old, (*_owner(old), *_owner(new)))


def _as_it_was(new: Figure, was: Review) -> Figure:
    value = was.figures.get(new.name, new.value)
    if isinstance(value, str):
        return replace(new, value=value, row=value if new.value == new.row else new.row)
    if not new.notation:
        return replace(new, value=value, style="number" if new.style == "name" else new.style)
    unit, notation = was.units.get(new.name), new.notation
    if unit is not None and unit != unit_of(new):
        notation = replace(notation, unit=unit)
    # Or 0.4 would print as the 0 that has replaced it.
    if _decimals(new.value, unit_of(new)) <= notation.decimals:
        own = min(_decimals(value, str(notation.unit)), _MOST_DECIMALS)
        notation = replace(notation, decimals=max(own, notation.decimals))
    return replace(new, value=value, notation=notation)


def _decimals(value: object, unit: str) -> int:
    exact = Decimal(f"{value:.15g}") * (100 if unit == "%" else 1)
    return -int(exact.normalize().as_tuple().exponent)


def _how_far(old: Figure, new: Figure, interval: list[float] | None) -> str:
    if not (isinstance(old.value, int | float) and isinstance(new.value, int | float)):
        return "another value"
    if old.unit != new.unit:
        return "in another unit"
    if old.value * new.value < 0:
        return "across zero"
    if is_time(new):
        smaller, larger = sorted((abs(old.value), abs(new.value)))
        return "by a factor of over three" if larger > _TIME_NOISE * smaller else ""
    if abs(new.value - old.value) > _MATERIAL * abs(old.value):
        return "by over a fifth"
    is_outside = (
        interval and max(interval[0] - new.value, new.value - interval[1]) > _STORED_PRECISION
    )
    return "out of its interval" if is_outside else ""


def _passed(figures: Iterable[Figure], was: Mapping[str, Seen]) -> dict[str, str]:
    """For each figure that has changed places with others of its unit, one of those."""
    by_unit: dict[tuple[str, bool], list[tuple[float, float, str]]] = defaultdict(list)
    for figure in figures:
        old, new = was.get(figure.name, figure.value), figure.value
        if (
            isinstance(old, int | float)
            and isinstance(new, int | float)
            and not is_derived(figure.name)
        ):
            by_unit[figure.unit, is_time(figure)].append((old, new, figure.name))
    passed = {}
    for group, way in product(by_unit.values(), (1, -1)):
        # In their old order, each should be the furthest so far. Old ties are sorted to be so.
        furthest, its_name = -inf, ""
        for _, new, name in sorted(group, reverse=way < 0):
            if way * new < furthest:
                passed[name] = its_name
            else:
                furthest, its_name = way * new, name
    return passed


def _of_names(was: Review, figures: Mapping[str, Figure]) -> Iterator[Move]:
    """Find figures whose column was renamed, as from "Price ($)" to "Price (¥)"."""
    gone = {name_words(name): name for name in was.figures.keys() - figures.keys()}
    for name, figure in figures.items() if gone else ():
        if figure.study.cells and (old_name := gone.get(name_words(name))):
            yield Move(name, figure.text("en"), f"renamed from {old_name}", rows=_owner(figure))


def _of_lists(was: Review, now: Review) -> Iterator[Move]:
    for name, members in now.lists.items():
        old, new = dict.fromkeys(was.lists.get(name, members)), dict.fromkeys(members)
        added, removed = [m for m in new if m not in old], [m for m in old if m not in new]
        changes = [
            f"{verb} {', '.join(some[:_MOST_NAMED])}{', ...' * (len(some) > _MOST_NAMED)}"
            for verb, some in (("added", added), ("removed", removed))
            if some
        ]
        if changes:
            yield Move(name, "", "; ".join(changes), rows=(*added, *removed))


def _owner(figure: Figure) -> tuple[str, ...]:
    return (owner,) if (owner := figure.row or figure.study.engine) else ()
