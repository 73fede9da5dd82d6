"""`content/reviewed.toml`: what each page showed when it was last read, and accepted phrases."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from eval.results import Figure, Results
from eval.results.numbers import in_language
from eval.results.reading import read_toml, validate
from eval.results.summaries import data_rows
from macros.checks.names import key_of

REVIEWED = "reviewed.toml"
_HEADER = (
    "# Written by `ocr-omission measure` and `review`. Keep it with the results.\nformat = 1\n"
)
_TABLES = ("figures", "intervals", "units", "ranks", "lists")
# These change with any run, and say nothing of what was found.
_INCIDENTAL = ("date", "model", "engine_version")
# Every clone draws and reads these pages again, so their figures move with its machine.
_DRAWN_CORPORA = ("sample", "tables")

Seen = int | float | str


class Review(BaseModel):
    """What one page showed, in all its languages, when it was last accepted."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    phrases: list[str] = Field(default_factory=list)
    figures: dict[str, Seen] = Field(default_factory=dict)
    intervals: dict[str, Annotated[list[float], Field(min_length=2, max_length=2)]] = Field(
        default_factory=dict
    )
    units: dict[str, str] = Field(default_factory=dict)
    """Of the numbers from an author's table."""
    ranks: dict[str, str] = Field(default_factory=dict)
    """Of the cells that a sentence quotes: "highest", "joint lowest" or the like, or empty."""
    lists: dict[str, list[str]] = Field(default_factory=dict)
    """The rows and columns of tables and charts, where the data chooses them."""

    @classmethod
    def of(
        cls,
        shown: Iterable[Figure],
        quoted: Iterable[Figure],
        lists: Mapping[str, Sequence[str]],
        results: Results,
    ) -> "Review":
        """The record of what a page shows now."""
        review = cls(ranks=_ranks(quoted, results), lists={k: list(v) for k, v in lists.items()})
        for figure in shown:
            if key_of(figure) in _INCIDENTAL or figure.study.corpus in _DRAWN_CORPORA:
                continue
            name, value = figure.name, figure.value
            review.figures[name] = value if isinstance(value, int | float) else figure.text("en")
            if figure.interval:
                review.intervals[name] = list(figure.interval)
            if figure.notation:
                review.units[name] = unit_of(figure)
        return review

    def add_missing(self, now: "Review") -> None:
        """Add new entries and keep the old ones, so that small moves add up against them."""
        self.intervals |= {k: v for k, v in now.intervals.items() if k not in self.figures}
        self.figures = now.figures | self.figures
        self.units = now.units | self.units
        self.ranks = now.ranks | {name: rank for name, rank in self.ranks.items() if rank}
        self.lists = now.lists | self.lists

    def forget(self, names: Container[str]) -> None:
        for key in _TABLES:
            setattr(self, key, {k: v for k, v in getattr(self, key).items() if k not in names})

    @property
    def names(self) -> set[str]:
        return {*self.figures, *self.lists}


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    format: Literal[1]
    pages: dict[str, Review] = Field(default_factory=dict)


def unit_of(figure: Figure) -> str:
    """Return a figure's unit as the author's table writes it."""
    return in_language(figure.notation.unit, "en") if figure.notation else ""


def read_reviews(content: Path, pages: Container[str]) -> dict[str, Review]:
    """Read the reviews by page. Those of removed pages are merged under "", for a rename."""
    file = content / REVIEWED
    reviews = validate(_File, read_toml(file), file).pages if file.exists() else {}
    gone = Review()
    for review in [reviews[name] for name in reviews if name not in pages]:
        gone.phrases += review.phrases
        gone.add_missing(review)
    return reviews | {"": gone}


def as_toml(reviews: dict[str, Review]) -> str:
    """Write one line for each figure and phrase, so that diffs are short."""

    def written(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    text = _HEADER
    for page, review in sorted(reviews.items()):
        if page and review.phrases:
            phrases = "".join(f"    {written(phrase)},\n" for phrase in sorted({*review.phrases}))
            text += f"\n[pages.{written(page)}]\nphrases = [\n{phrases}]\n"
        for key in _TABLES:
            if page and (table := getattr(review, key)):
                text += f"\n[pages.{written(page)}.{key}]\n"
                text += "".join(f"{written(k)} = {written(v)}\n" for k, v in sorted(table.items()))
    return text


def _ranks(quoted: Iterable[Figure], results: Results) -> dict[str, str]:
    @cache
    def values_of(column: str) -> dict[str, float]:
        """Return the values to rank, or none if their units differ."""
        cells = [cell for cell in data_rows(results.column(column)) if cell.notation]
        are_alike = len({cell.unit for cell in cells}) == 1
        return {c.name: c.value for c in cells if are_alike and isinstance(c.value, int | float)}

    ranks = {}
    for cell in quoted:
        if cell.column and cell.row is not None and cell.notation:
            values = values_of(f"{cell.study_name}.{cell.column}")
            own, every = values.get(cell.name), list(values.values())
            ends = {min(every): "lowest", max(every): "highest"} if len(set(every)) > 1 else {}
            rank = "" if own is None else ends.get(own, "")
            ranks[cell.name] = f"joint {rank}" if rank and every.count(own or 0) > 1 else rank
    return ranks
