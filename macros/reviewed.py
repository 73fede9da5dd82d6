"""`content/reviewed.toml`: each page's figures as they were last read, and accepted phrases."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import inf
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from eval.results import Figure
from eval.results.reading import read_toml, validate
from macros.checks.names import is_time, key_of
from macros.comparisons import is_derived

REVIEWED = "reviewed.toml"
_HEADER = (
    "# Written by `ocr-omission measure` and `review`. Keep it with the results.\nformat = 1\n"
)
_MATERIAL = 0.2 + 1e-9
# These change with any run, and say nothing of what was found.
_INCIDENTAL = ("date", "model", "engine_version")
# Every clone draws and reads these pages again, so their figures move with its machine.
_DRAWN_CORPORA = ("sample", "tables")
_STORED_PRECISION = 1e-6

Seen = int | float | str


class Review(BaseModel):
    """Of one page, in all its languages."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    phrases: list[str] = Field(default_factory=list)
    figures: dict[str, Seen] = Field(default_factory=dict)
    intervals: dict[str, Annotated[list[float], Field(min_length=2, max_length=2)]] = Field(
        default_factory=dict
    )

    def note(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            if key_of(figure) not in _INCIDENTAL and figure.study.corpus not in _DRAWN_CORPORA:
                self.figures[figure.name] = _seen(figure)
                self.intervals.pop(figure.name, None)
                if figure.interval:
                    self.intervals[figure.name] = list(figure.interval)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    format: Literal[1]
    pages: dict[str, Review] = Field(default_factory=dict)


class Move(NamedTuple):
    old: Figure
    new: Figure
    reason: str
    """Why it is material. Empty if it is not."""

    def __str__(self) -> str:
        values = f"{self.new.name}: {self.old.text('en')} -> {self.new.text('en')}"
        return f"{values}, {self.reason}" if self.reason else values


def read_reviews(content: Path, pages: Container[str]) -> dict[str, Review]:
    """By page. Those that are gone are merged under "", for a renamed page to start from."""
    file = content / REVIEWED
    reviews = validate(_File, read_toml(file), file).pages if file.exists() else {}
    gone = Review()
    for review in [reviews[name] for name in reviews if name not in pages]:
        gone.phrases += review.phrases
        gone.figures |= review.figures
        gone.intervals |= review.intervals
    return reviews | {"": gone}


def as_toml(reviews: dict[str, Review]) -> str:
    """A line for each figure and phrase, so that diffs read well."""

    def written(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    text = _HEADER
    for page, review in sorted(reviews.items()):
        if page and review.phrases:
            phrases = "".join(f"    {written(phrase)},\n" for phrase in sorted({*review.phrases}))
            text += f"\n[pages.{written(page)}]\nphrases = [\n{phrases}]\n"
        for key, table in (("figures", review.figures), ("intervals", review.intervals)):
            if page and table:
                text += f"\n[pages.{written(page)}.{key}]\n"
                text += "".join(f"{written(k)} = {written(v)}\n" for k, v in sorted(table.items()))
    return text


def moves(review: Review, shown: Iterable[Figure]) -> Iterator[Move]:
    """The figures of a page that no longer print as they did."""
    now = {figure.name: figure for figure in shown}
    was = {name: review.figures.get(name, _seen(figure)) for name, figure in now.items()}
    moved = [
        (old, new)
        for name, new in now.items()
        if was[name] != _seen(new)
        and (old := replace(new, value=was[name])).text("en") != new.text("en")
    ]
    passed = _passed(now.values(), was) if moved else {}
    for old, new in moved:
        reason = _how_far(old, new, review.intervals.get(new.name))
        yield Move(old, new, reason or (f"past {passed[new.name]}" if new.name in passed else ""))


def _how_far(old: Figure, new: Figure, interval: list[float] | None) -> str:
    if not (isinstance(old.value, int | float) and isinstance(new.value, int | float)):
        return "another value"
    if is_time(new):  # Times are noisy, so only their order counts.
        return ""
    if old.value * new.value < 0:
        return "across zero"
    if abs(new.value - old.value) > _MATERIAL * abs(old.value):
        return "by over a fifth"
    is_outside = (
        interval and max(interval[0] - new.value, new.value - interval[1]) > _STORED_PRECISION
    )
    return "out of its interval" if is_outside else ""


def _passed(figures: Iterable[Figure], was: dict[str, Seen]) -> dict[str, str]:
    """For each figure that has changed places with others of its unit, one of those."""
    by_unit: dict[tuple[str, bool], list[tuple[float, float, str]]] = defaultdict(list)
    for figure in figures:
        old, new = was[figure.name], figure.value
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


def _seen(figure: Figure) -> Seen:
    return figure.value if isinstance(figure.value, int | float) else figure.text("en")
