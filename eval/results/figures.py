"""The figures that pages may name, as `STUDY.FIGURE`."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from math import floor, log10
from pathlib import Path

from eval.results.numbers import (
    Notation,
    Style,
    Value,
    format_difference,
    format_range,
    format_value,
    in_language,
    unit_of,
)
from eval.results.schema import Study
from eval.stored.cells import Amount, Cells
from eval.stored.declaration import Column, Title
from eval.stored.values import Entry as Entry
from eval.stored.values import Estimate, Method, Rate, Stored

# A cell with more decimals than this was computed and never rounded.
_MOST_DECIMALS = 6
_SIGNIFICANT_DIGITS = 4
_OF_YEARS = re.compile(r"(?<![a-z])year(?![a-z])|年", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    """A number with all that a reader may ask about it."""

    name: str
    value: Value
    """None if it cannot be computed; `reason` then says why."""
    style: Style
    study_name: str
    study: Study
    count: int | None = None
    total: int | None = None
    interval: tuple[float, float] | None = None
    method: Method | None = None
    reconstructed: bool = False
    reason: str | None = None
    undecided: int | None = None
    """Cases that could not be judged, and are in neither `count` nor `total`."""
    held_out: bool = False
    """Whether it comes from the study's held-out pages alone."""
    notation: Notation | None = None
    row: str | None = None
    column: str | None = None
    title: Title | None = None
    """These four are a cell's. The title is its column's."""
    operands: tuple["Figure", ...] = ()
    """Those that it was worked out from."""

    @property
    def unit(self) -> str:
        """The unit. Figures can be compared only if they share it."""
        if not self.notation:
            return unit_of(self.style)
        unit = in_language(self.notation.unit, "en")
        return "rate" if unit == "%" else unit or "plain number"

    def gap_text(self, other: "Figure", language: str) -> str:
        """Format the difference from another figure. For rates it is in percentage points."""
        assert isinstance(self.value, int | float)
        assert isinstance(other.value, int | float)
        gap = abs(self.value - other.value)
        if not self.notation:
            return format_difference(gap, self.style, language)
        decimals = max(self.notation.decimals, other.notation.decimals if other.notation else 1)
        return replace(self.notation, decimals=decimals).format_gap(gap, language)

    def text(self, language: str) -> str:
        if self.notation and isinstance(self.value, int | float):
            return self.notation.format(self.value, language)
        return format_value(self.value, self.style, language)

    def interval_text(self, language: str) -> str | None:
        return self.interval and format_range(self.interval, self.style, language)


def figures_of(
    name: str, study_name: str, study: Study, records: Path | None = None
) -> dict[str, Figure]:
    """Every figure of a study, which pages call by `name`."""
    figures = _figures(_provenance(study), name, study_name, study)
    for table in study.metrics.values():
        recounted = table.recounted(records, study.parameters) if records else ()
        own = _figures([*table.figures(), *recounted], name, study_name, study)
        if table.is_held_out():
            own = {key: replace(figure, held_out=True) for key, figure in own.items()}
        figures |= own
    if study.cells:
        figures |= _of_cells(study.cells, Figure(name, None, "number", study_name, study))
    return figures


def _figures(
    entries: Iterable[Entry], name: str, study_name: str, study: Study
) -> dict[str, Figure]:
    listed = list(entries)
    listed += [
        (f"{key}.undecided", stored.undecided, "count")
        for key, stored, _ in listed
        if isinstance(stored, Rate)
    ]
    return {
        key: make_figure(f"{name}.{key}", stored, style, study_name, study)
        for key, stored, style in listed
        if stored is not None
    }


def find_name(asked: str, names: Collection[str]) -> str | None:
    """Find a name as it is spelt, in any letter case, or with _ for its spaces and signs."""
    if asked in names:
        return asked
    for spelling in (str.casefold, name_words):
        if len(alike := [name for name in names if spelling(name) == spelling(asked)]) == 1:
            return alike[0]
    return None


def column_of(study: Study, header: str) -> Column:
    """Return a column's declaration. A query's column inherits its source's unit and decimals."""
    headers = study.cells.columns if study.cells else []
    declared = (one for key, one in study.columns.items() if find_name(key, headers) == header)
    column = next(declared, Column())
    source = study.cells.sources.get(header) if study.cells else None
    if source and (key := find_name(source, study.columns)):
        inherited = study.columns[key].model_dump(exclude={"title"})
        return Column(**inherited | column.model_dump(exclude_none=True))
    return column


def name_words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", name.casefold()))


def _of_cells(cells: Cells, blank: Figure) -> Iterator[tuple[str, Figure]]:
    for index, header in enumerate(cells.columns[1:], 1):
        column = column_of(blank.study, header)
        values = cells.values(index)
        amounts = [value for value in values if isinstance(value, Amount)]
        is_raw = any(amount.decimals > _MOST_DECIMALS for amount in amounts)
        are_years = _OF_YEARS.search(header) and all(1000 < a.number < 2200 for a in amounts)
        of_column = replace(blank, column=header, title=column.title or header)
        for row, value in zip(cells.names, values, strict=True):
            key = f"{row}.{header}"
            cell = replace(of_column, name=f"{blank.name}.{key}", row=row)
            if value is None:
                yield key, replace(cell, reason="its cell is empty")
            elif isinstance(value, Amount):
                notation = _notation(value, column, is_raw, grouped=not are_years)
                number = (
                    float(f"{value.number / 100:.15g}") if notation.unit == "%" else value.number
                )
                yield key, replace(cell, value=number, notation=notation)
            else:
                style: Style = "name" if isinstance(value, str) else "date"
                yield key, replace(cell, value=value, style=style)


def _notation(amount: Amount, column: Column, is_raw: bool, grouped: bool) -> Notation:
    decimals = amount.decimals
    if column.decimals is not None:
        decimals = column.decimals
    elif is_raw and amount.number:
        decimals = min(decimals, max(0, _SIGNIFICANT_DIGITS - 1 - floor(log10(abs(amount.number)))))
    declared = column.unit or ""
    spellings = [declared] if isinstance(declared, str) else list(declared.values())
    unit = amount.unit if amount.unit not in ("", *spellings) else declared
    return Notation(decimals, unit, grouped)


def make_figure(name: str, stored: Stored, style: Style, study_name: str, study: Study) -> Figure:
    if not isinstance(stored, Estimate):
        return Figure(name, stored, style, study_name, study)
    rate = stored if isinstance(stored, Rate) else None
    is_count = style == "count"
    return Figure(
        name,
        rate.count if rate and is_count else stored.number,
        style,
        study_name,
        study,
        count=rate.count if rate else None,
        total=rate.total if rate else None,
        interval=None if is_count else stored.bounds_at(study.parameter("interval_level")),
        method=None if is_count else stored.method,
        reconstructed=bool(rate and rate.reconstructed),
        reason=None if is_count else stored.reason,
        undecided=rate.undecided if rate else None,
    )


def _provenance(study: Study) -> Iterator[Entry]:
    yield "pages", study.pages, "count"
    yield "unreadable_pages", len(study.unreadable), "count"
    yield "date", study.date, "date"
    yield "engine", study.engine, "name"
    yield "model", study.model, "name"
    yield "engine_version", study.versions.get(study.engine), "name"
