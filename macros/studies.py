"""Which studies a table or a chart shows, what it calls them, and which part of a table."""

from collections.abc import Container, Mapping, Sequence

from eval.results import Figure, Results, Study
from eval.results.figures import find_name
from macros.context import Context, MacroError, unknown
from macros.edition import Edition
from macros.programs import with_version


def parser_of(study: Study, edition: Edition) -> str:
    """Name a study's parser with its version and, if someone else ran it, the date."""
    return edition.dated(with_version(study.engine, study), study)


def parser(context: Context, study: str) -> str:
    return context.escape(parser_of(context.results.study(study), context.edition))


def shown_studies(results: Results, names: Sequence[str] | None = None) -> dict[str, Study]:
    """The studies that a page names, in its order, or else all that were measured."""
    if names is None:
        return {name: one for name, one in results.studies.items() if one.origin == "measured"}
    _refuse_repeats("study", names)
    return {name: results.study(name) for name in names}


def shown_cells(
    results: Results, study: str, columns: Sequence[str] | None, rows: Sequence[str] | None
) -> dict[str, list[Figure]]:
    """By column: the cells that a page names, in its order, or else all."""
    if not (cells := results.study(study).cells):
        raise MacroError(f"The study '{study}' is not of a table. Name one that has `table`.")
    figures, names = results.figures(study), _chosen("row", rows, cells.names)
    return {
        column: [figures[f"{row}.{column}"] for row in names]
        for column in _chosen("column", columns, cells.columns[1:])
    }


def watch_cells(
    context: Context,
    study: str,
    columns: Mapping[str, list[Figure]],
    given: Container[str],
    kind: str,
) -> None:
    """Hold the page when one of these cells moves, or the data adds or removes a row or column.

    `given` says which of "rows" and "columns" the page names itself.
    """
    context.shown.extend(cell for cells in columns.values() for cell in cells)
    if "rows" not in given:
        context.lists[f"rows of {study}"] = [c.row or "" for c in next(iter(columns.values()))]
    if "columns" not in given:
        context.lists[f"{kind} columns of {study}"] = list(columns)


def _chosen(kind: str, asked: Sequence[str] | None, known: list[str]) -> list[str]:
    if asked is None:
        return known
    if not asked:
        raise MacroError(f"The list of {kind}s is empty. Name one, or leave the list out.")
    found = []
    for name in asked:
        if (spelt := find_name(name, known)) is None:
            raise unknown(kind, name, known[:60])
        found.append(spelt)
    _refuse_repeats(kind, found)
    return found


def _refuse_repeats(kind: str, names: Sequence[str]) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise MacroError(f"The {kind} '{twice[0]}' is named twice. Remove one.")
