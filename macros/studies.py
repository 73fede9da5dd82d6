"""Which studies a table or a chart shows, and which part of a study's own table."""

from collections.abc import Sequence

from eval.results import Figure, Results, Study
from eval.results.figures import find_name
from macros.context import MacroError, unknown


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
