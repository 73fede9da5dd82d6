"""A study's `query`: one SQL statement, run by DuckDB on the file's table and on nothing else."""

from __future__ import annotations

import json
import re
import threading
from typing import TYPE_CHECKING, Any

from eval.measure.table.columns import SqlColumn, as_cells, sql_column
from eval.measure.table.lineage import Node, arguments_of, column_name, nodes_in, sources_of
from eval.measure.table.values import MAX_CELLS, Grid, repeated_name
from ocr_omission.errors import LimitError, OcrOmissionError, missing_extra

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

MAX_SECONDS = 30
_MAX_MEMORY = "1GB"
_SETTINGS = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": _MAX_MEMORY,
    "temp_directory": "",
    "threads": 1,  # so that sums, and rows that tie, come out the same on every run
}
_CHANGING = {
    *("random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid", "now", "today", "current_date"),
    *("current_time", "current_timestamp", "get_current_time", "get_current_timestamp"),
    *("localtime", "localtimestamp", "current_localtime", "current_localtimestamp"),
    "transaction_timestamp",
}
_RANKING = re.compile(r"min|max|median|quantile.*|(arg_?(min|max))|(min|max)_by|least|greatest")
# DuckDB gives the tree of a pivot only if it lists its values, and they do not affect its units.
_PIVOT_ON = re.compile(
    r"\bon\b(?:(?!\b(?:on|select|join|into)\b).)*?(?=\b(?:using|group\s+by|order\s+by)\b|\Z)",
    re.IGNORECASE | re.DOTALL,
)


def run_query(query: str, grid: Grid) -> tuple[Grid, dict[str, list[str]]]:
    """Return the result, and the source columns of each column that it renames or computes."""
    columns = {
        name or "column0": sql_column(cells, names_rows=not index)
        for index, (name, cells) in enumerate(zip(grid.header, grid.columns, strict=True))
    }
    tree, names, rows = _execute(query, columns, grid)
    _refuse_unless_a_table(names, rows)
    cells, sources = [], {}
    for index, source in enumerate(sources_of(tree, names, list(columns))):
        named = sorted(source.columns) if source else []
        if len({columns[name].unit for name in named}) > 1:
            named = []
        is_rounded = bool(source and source.is_rounded)
        values = [row[index] for row in rows]
        cells.append(as_cells(values, [columns[name] for name in named], is_rounded))
        if named and named != [names[index]]:
            sources[names[index]] = named
    _refuse_unless_named([cell.text for cell in cells[0]], names[0])
    numbers = list(range(1, len(rows) + 1)), list(range(1, len(names) + 1))
    return Grid("the query's result", names, cells, *numbers), sources


def _execute(
    query: str, columns: dict[str, SqlColumn], grid: Grid
) -> tuple[Node, list[str], list[tuple[Any, ...]]]:
    """Run the query, and return its syntax tree, column names and rows."""
    try:
        import duckdb
    except ImportError as error:
        raise missing_extra("`query`", "site") from error

    with duckdb.connect(config=dict(_SETTINGS)) as database:  # type: ignore[arg-type]
        _load(database, columns)
        database.execute("set timezone = 'UTC'; set enable_progress_bar = false")
        database.execute("set lock_configuration = true")
        timer = threading.Timer(MAX_SECONDS, database.interrupt)
        timer.start()
        try:
            tree = _syntax_tree(database, query)
            _refuse_changing(tree, columns)
            _refuse_ranking_text(tree, columns, grid)
            names = [column[0] for column in database.execute(query).description]
            return tree, names, database.fetchmany(MAX_CELLS // len(names) + 1)
        except duckdb.Error as error:
            if timer.finished.is_set() or isinstance(error, duckdb.InterruptException):
                raise LimitError(f"`query` is past the limit of {MAX_SECONDS} seconds.") from error
            if isinstance(error, duckdb.OutOfMemoryException):
                raise LimitError(
                    f"`query` is past the limit of {_MAX_MEMORY} of memory."
                ) from error
            if isinstance(error, duckdb.PermissionException):
                raise OcrOmissionError("`query` may read only `data`, and no file.") from error
            described = ", ".join(f"{quoted(name)} {one.type}" for name, one in columns.items())
            raise OcrOmissionError(
                f"`query` failed. {str(error).strip()}\nThe table `data` has: {described}."
            ) from error
        finally:
            timer.cancel()


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _load(database: DuckDBPyConnection, columns: dict[str, SqlColumn]) -> None:
    """Create the table `data` from JSON, which DuckDB loads far faster than Python objects."""
    selected = (
        f"""unnest(from_json(?, '["VARCHAR"]'))::{column.type} as {quoted(name)}"""
        for name, column in columns.items()
    )
    texts = ([None if key is None else str(key) for key in one.keys] for one in columns.values())
    database.execute(
        f"create table data as select {', '.join(selected)}", list(map(json.dumps, texts))
    )


def _syntax_tree(database: DuckDBPyConnection, query: str) -> Node:
    """Return the query's syntax tree. Raise unless it is one statement that only reads."""
    if len(database.extract_statements(query)) == 1:
        start = re.search(r"\bpivot", query, re.IGNORECASE)
        head = query[: start.start()] if start else query
        for text in (query, head + _PIVOT_ON.sub("on _ in (0) ", query[len(head) :])):
            ((serialized,),) = database.execute("select json_serialize_sql(?)", [text]).fetchall()
            if statements := json.loads(serialized).get("statements"):
                return dict(statements[0]["node"])
    raise OcrOmissionError(
        "`query` must be one SELECT, UNPIVOT or PIVOT ... USING statement, "
        "as in: select * from data"
    )


def _refuse_changing(tree: Node, columns: dict[str, SqlColumn]) -> None:
    keywords = {name for name in _CHANGING if name.startswith(("current_", "local"))}
    keywords -= set(map(str.lower, columns))
    for node in nodes_in(tree):
        function, column = node.get("function_name"), column_name(node)
        used = function if function in _CHANGING else column if column in keywords else None
        if used or node.get("sample"):
            raise OcrOmissionError(
                f"`query` uses {used or 'a sample'}, so its result would change from run to run. "
                "Write a fixed date or condition in its place."
            )


def _refuse_ranking_text(tree: Node, columns: dict[str, SqlColumn], grid: Grid) -> None:
    """Raise if the query sorts numbers that are mixed with text, as 10 would come before 9."""
    ranked: list[Node] = []
    for node in nodes_in(tree):
        if "null_order" in node:
            ranked.append(node["expression"])
        elif re.match("COMPARE_(LESS|GREATER)", str(node.get("type"))):
            ranked += [node["left"], node["right"]]
        elif _RANKING.fullmatch(function := node.get("function_name", "")):
            ranked += arguments_of(node)[1 if re.search("arg|_by", function) else 0 :]
    names = set(map(column_name, ranked))
    for index, (name, column) in enumerate(columns.items()):
        if column.odd_row is not None and name.lower() in names:
            raise OcrOmissionError(
                f"{grid.place(column.odd_row, index)}: '{column.cells[column.odd_row].text}' is "
                "not a number in the unit of the others, so `query` would rank the column as "
                f"text. Correct or empty the cell, or use try_cast({quoted(name)} as double), "
                "which is NULL for all but plain numbers."
            )


def _refuse_unless_a_table(names: list[str], rows: list[tuple[Any, ...]]) -> None:
    if len(names) * len(rows) > MAX_CELLS:
        raise LimitError(f"The result of `query` is past the limit of {MAX_CELLS:,} cells.")
    if not rows:
        raise OcrOmissionError("`query` gives no rows, so nothing was pinned.")
    if len(names) < 2:
        raise OcrOmissionError(
            "`query` gives one column. Select one that names the rows, and then their values, "
            "as in: select 'all' as name, count(*) as runs from data"
        )
    if twice := repeated_name(names):
        raise OcrOmissionError(
            f"`query` gives two columns named '{names[twice[1]]}'. Rename one with `as`."
        )


def _refuse_unless_named(names: list[str], column: str) -> None:
    if "" in names:
        raise OcrOmissionError(
            f"`query` gives a row with no name, as its first column, '{column}', is empty there. "
            "Fill the file's cell, or filter the row out."
        )
    if twice := repeated_name(names):
        raise OcrOmissionError(
            f"`query` gives two rows named '{names[twice[1]]}'. Its first column, '{column}', "
            "must tell the rows apart: group by it alone, and pivot on the others."
        )
