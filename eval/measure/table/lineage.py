"""Which of the file's columns a query's column takes its unit from, by DuckDB's syntax tree.

A median, sum or difference of seconds is in seconds. A count, ratio or product has no unit.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Node = Mapping[str, Any]

_ROUNDING = {"round", "round_even", "floor", "ceil", "ceiling", "trunc"}
_OF_FIRST_ARGUMENT = _ROUNDING | {
    *("sum", "fsum", "avg", "mean", "favg", "geomean", "weighted_avg", "median", "mode", "abs"),
    *("quantile", "quantile_cont", "quantile_disc", "stddev", "stddev_samp", "stddev_pop", "mad"),
    *("min", "max", "first", "last", "any_value", "arg_min", "arg_max", "min_by", "max_by"),
    *("argmin", "argmax", "lag", "lead", "first_value", "last_value", "nth_value", "nullif"),
}
_OF_ALL_ARGUMENTS = {"+", "-", "least", "greatest", "ifnull"}


class Source(NamedTuple):
    columns: frozenset[str]
    """Empty for a constant, which fits any unit."""
    is_rounded: bool = False


_Lookup = Callable[[str], Source | None]
"""The source of a relation's column, by its name in lower case."""


def nodes_in(tree: Any) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
    for child in (
        tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    ):
        yield from nodes_in(child)


def column_name(expression: Node) -> str | None:
    is_column = expression.get("type") == "COLUMN_REF"
    return str(expression["column_names"][-1]).lower() if is_column else None


def arguments_of(function: Node) -> list[Node]:
    return [argument["expression"] for argument in function.get("arguments", ())]


def sources_of(query: Node, names: list[str], header: list[str]) -> list[Source | None]:
    """Find the source of each column in `names`. `header` names the columns of `data`."""
    in_file = {name.lower(): Source(frozenset({name})) for name in header}
    lookup = _of_query(query, {"data": in_file.get}, names)
    return [lookup(name.lower()) for name in names]


def _of_query(query: Node, tables: Mapping[str, _Lookup], names: list[str]) -> _Lookup:
    """Return a lookup of each column's source. `names` are aliases of its first columns."""
    for entry in query["cte_map"]["map"]:
        named = _of_query(entry["value"]["query_node"], tables, entry["value"]["aliases"])
        tables = {**tables, entry["key"].lower(): named}
    if query["type"] == "SET_OPERATION_NODE":
        first = query["children"][0]
        if "BY_NAME" in query["setop_type"]:
            names = []
        elif not names:
            names = [_name_of(one) for one in first.get("select_list", ())]
        parts = [_of_query(part, tables, names) for part in query["children"]]
        return lambda name: _joined(part(name) for part in parts)
    if query["type"] != "SELECT_NODE":
        return lambda name: None
    return _of_select(query["select_list"], _of_table(query["from_table"], tables), names)


def _name_of(expression: Node) -> str:
    return expression["alias"] or column_name(expression) or ""


def _of_select(selected: list[Node], table: _Lookup, names: list[str]) -> _Lookup:
    starred = [one for one in selected if _star_in(one)]
    if starred or len(names) != len(selected):
        names = list(map(_name_of, selected))
    found: dict[str, Source | None] = {}
    for name, expression in zip(names, selected, strict=True):
        # An expression may use the name of an earlier one.
        source = _of_expression(expression, lambda column: table(column) or found.get(column))
        found[name.lower()] = source
        found.setdefault(_name_of(expression).lower(), source)

    def lookup(name: str) -> Source | None:
        if name in found or not starred:
            return found.get(name)
        return _joined(_of_starred(expression, name, table) for expression in starred)

    return lookup


def _star_in(expression: Node) -> Node | None:
    """Find a `*` or `columns(...)` that is not in a subquery."""
    parts = [] if expression["type"] == "SUBQUERY" else nodes_in(expression)
    return next((node for node in parts if node.get("type") == "STAR"), None)


def _of_starred(expression: Node, name: str, table: _Lookup) -> Source | None:
    star = _star_in(expression) or {}
    renamed = {one["value"].lower(): one["key"]["column"].lower() for one in star["rename_list"]}
    replaced = {one["key"].lower(): one["value"] for one in star["replace_list"]}
    source = (
        _of_expression(replaced[name], table)
        if name in replaced
        else table(renamed.get(name, name))
    )
    return _of_expression(expression, lambda column: source if column == "*" else table(column))


def _of_table(table: Node, tables: Mapping[str, _Lookup]) -> _Lookup:
    if table["type"] == "BASE_TABLE" and not table["column_name_alias"]:
        return tables.get(table["table_name"].lower(), lambda name: None)
    if table["type"] == "SUBQUERY":
        return _of_query(table["subquery"]["node"], tables, table["column_name_alias"])
    if table["type"] == "JOIN":
        left, right = _of_table(table["left"], tables), _of_table(table["right"], tables)
        return lambda name: _joined(filter(None, (left(name), right(name))))
    if table["type"] == "PIVOT":
        return _of_pivot(table, _of_table(table["source"], tables))
    return lambda name: None


def _of_pivot(pivot: Node, table: _Lookup) -> _Lookup:
    if stacked := [name.lower() for name in pivot["unpivot_names"]]:
        entries = [entry["star_expr"] for entry in pivot["pivots"][0]["entries"]]
        source = _joined(entry and _of_expression(entry, table) for entry in entries)
        return lambda name: source if name in stacked else table(name)
    aggregates, groups = pivot["aggregates"], [name.lower() for name in pivot["groups"]]

    def lookup(name: str) -> Source | None:
        if name in groups or (not groups and table(name)):
            return table(name)
        # Of several aggregates, each one's columns end in its name.
        own = [one for one in aggregates if name.endswith(f"_{one['alias'].lower()}")]
        own = sorted(own, key=lambda one: len(one["alias"]))[-1:]
        return _joined(_of_expression(one, table) for one in own or aggregates)

    return lookup


def _of_expression(expression: Node, table: _Lookup) -> Source | None:
    if expression["type"] == "STAR":
        return table("*")
    if name := column_name(expression):
        return table(name)
    if expression["type"] == "VALUE_CONSTANT":
        return Source(frozenset())
    source = _joined(_of_expression(part, table) for part in _parts_with_its_unit(expression))
    is_rounded = expression.get("function_name") in _ROUNDING
    return source._replace(is_rounded=True) if source and is_rounded else source


def _parts_with_its_unit(expression: Node) -> list[Node]:
    kind, function = expression["type"], expression.get("function_name")
    arguments = arguments_of(expression)
    if kind == "OPERATOR_CAST":
        return [expression["child"]]
    if kind == "OPERATOR_COALESCE":
        return list(expression["children"])
    if kind == "CASE_EXPR":
        return [
            *(check["then_expr"] for check in expression["case_checks"]),
            expression["else_expr"],
        ]
    if function == "if":
        return arguments[1:]
    if function in _OF_FIRST_ARGUMENT:
        orders = (expression.get("order_bys") or {}).get("orders")
        is_within_group = orders and (not arguments or arguments[0]["type"] == "VALUE_CONSTANT")
        return [orders[0]["expression"]] if orders and is_within_group else arguments[:1]
    return arguments if function in _OF_ALL_ARGUMENTS else []


def _joined(sources: Iterable[Source | None]) -> Source | None:
    """Combine sources. Return None if there are none, or if one has no unit."""
    every = list(sources)
    known = [source for source in every if source]
    if not every or len(known) < len(every):
        return None
    columns = frozenset(column for source in known for column in source.columns)
    return Source(columns, any(source.is_rounded for source in known))
