"""A query to offer for a table whose rows' names repeat, such as one with a row for each run."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import tomli_w

from eval.measure.table.columns import SqlColumn, sql_column
from eval.measure.table.query import quoted, run_query
from eval.measure.table.values import Grid
from ocr_omission.errors import OcrOmissionError

_COUNTER = re.compile(
    r"id|#|(run|rep|repeat|repetition|trial|iter|iteration|attempt|round|seed)"
    r"([ _]?(id|no|number))?",
    re.IGNORECASE,
)
_MOST_PIVOTED = 12


def suggested_query(grid: Grid) -> str:
    """Return the first candidate query that runs, as a line of TOML."""
    header = [name or "column0" for name in grid.header]
    columns = {
        name: sql_column(cells, names_rows=False)
        for name, cells in zip(header, grid.columns, strict=True)
    }
    query = 'select row_number() over () as "row number", * from data'
    for candidate in _candidates(columns):
        with suppress(OcrOmissionError):
            run_query(candidate, grid)
            query = candidate
            break
    # In single quotes TOML needs no backslashes.
    return tomli_w.dumps({"query": query}).strip() if "'" in query else f"query = '{query}'"


def _candidates(columns: dict[str, SqlColumn]) -> Iterator[str]:
    """Yield queries for the median of each combination of settings, such as system and size."""
    first, *others = [name for name in columns if not _COUNTER.fullmatch(name)] or columns
    settings = [first, *(name for name in others if _is_setting(columns[name], columns[first]))]
    measures = [name for name in others if columns[name].is_numeric and name not in settings]
    if not measures and len(settings) > 1 and columns[settings[-1]].is_numeric:
        measures = [settings.pop()]
    # A number or a date names the rows, as it can be a chart's axis.
    key = next((name for name in settings if columns[name].type != "VARCHAR"), first)
    across = [name for name in settings if name != key]
    for spell in (_bare, quoted):  # a bare name may be a keyword
        medians = [f"median({spell(name)}) as {spell(name)}" for name in measures]
        values = ", ".join(medians) or "count(*) as count"
        ending = f"group by {spell(key)} order by {spell(key)}"
        if across:
            using = f"median({spell(measures[0])})" if len(measures) == 1 else values
            yield f"pivot data on {', '.join(map(spell, across))} using {using} {ending}"
        else:
            yield f"select {spell(key)}, {values} from data {ending}"


def _is_setting(column: SqlColumn, first: SqlColumn) -> bool:
    """Say whether a column has a few values that each repeat, and vary within a row name."""
    counts = Counter(column.keys)
    is_repeated = None not in counts and min(counts.values()) > 1 and len(counts) > 1
    is_few = len(counts) <= _MOST_PIVOTED or column.type != "VARCHAR"
    varies = len(set(zip(first.keys, column.keys, strict=True))) > len(set(first.keys))
    return is_repeated and is_few and varies


def _bare(name: str) -> str:
    return name if name.isidentifier() else quoted(name)
