"""A study's records as CSV: a row for each page, and a row for each fact or element."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from eval.metrics.base import PageRecord, Row
from eval.results import writing

Cells = Mapping[str, object]


def page_rows(pages: Iterable[PageRecord]) -> Iterator[Cells]:
    for page in pages:
        yield _joined({**_place(page), "held_out": page.held_out}, page.rows.values())


def item_rows(pages: Iterable[PageRecord]) -> Iterator[Cells]:
    for page in pages:
        for items in zip_longest(*(getattr(row, "items", ()) for row in page.rows.values())):
            yield _joined(_place(page), filter(None, items))


def as_csv(rows: Sequence[Cells]) -> bytes:
    """Write rows as CSV, leaving out the columns that are empty in every row."""
    names = {name: None for row in rows for name in row}
    filled = {name for row in rows for name, value in row.items() if value is not None}
    header = [name for name in names if name in filled]
    return writing.as_csv([header, *([_cell(row.get(name)) for name in header] for row in rows)])


def _place(page: PageRecord) -> Cells:
    return {"page": page.id, "document": page.document}


def _joined(first: Cells, rows: Iterable[Row]) -> Cells:
    cells = dict(first)
    for row in rows:
        for name, value in row.model_dump(exclude={"items"}).items():
            if cells.setdefault(name, value) != value:
                raise ValueError(f"Two probes give the column '{name}' different values.")
    return cells


def _cell(value: object) -> object:
    return int(value) if isinstance(value, bool) else value
