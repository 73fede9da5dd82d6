"""The macros that make tables. They write Markdown, so a page's Markdown copy has them too."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from eval.results import Figure
from eval.results.declarations import REPORTED_SUFFIX
from eval.results.figures import column_of
from eval.results.numbers import in_language
from macros.context import Context, MacroError
from macros.inline import figure
from macros.names import heading as heading_of
from macros.numbering import numbered_table
from macros.studies import shown_cells, shown_studies, watch_cells

ABSENT = "–"


def contradiction_table(context: Context, study: str, *, id: str = "") -> str:
    """What the pipeline reports, against what the labels show."""

    def cell(label: str, **figures: str) -> str:
        shown = {field: figure(context, f"{study}.{key}") for field, key in figures.items()}
        return context.label(f"contradiction_{label}", **shown)

    rows = [
        [cell("quality", quality="quality"), cell("rate", rate="omission_rate")],
        [
            cell("confidence", top="bin.top.facts", low="bin.top.low"),
            cell("lost", lost="not_found", facts="facts"),
        ],
        [cell("warning"), cell("one_in", one_in="omission_one_in")],
    ]
    head = [cell("reports"), cell("shows")]
    return numbered_table(context, pipe_table(head, rows, text_columns=2), id)


def reliability_table(context: Context, study: str, *, id: str = "") -> str:
    """Fact survival in each confidence bin. Empty bins at the bottom share a row."""
    calibration = context.results.study(study).calibration
    if calibration is None:
        raise MacroError(f"The study '{study}' has no calibration. Add it to its metrics.")
    bins = calibration.bins
    first = next((index for index, row in enumerate(bins) if row.survival.total), 0)
    rows = [[f"[{bins[0].low:g}, {bins[first].low:g})", "0", *[ABSENT] * 3]] if first else []
    for index, row in enumerate(bins[first:], first):
        key = f"{study}.bin.{index}"
        survival = context.results.figure(f"{key}.survival")
        edges = f"[{row.low:g}, {row.high:g}{']' if row is bins[-1] else ')'}"
        counts = [figure(context, f"{key}.facts"), figure(context, f"{key}.found")]
        rate = context.show(survival) if row.survival.total else ABSENT
        rows.append([edges, *counts, rate, survival.interval_text(context.lang) or ABSENT])
    columns = ("confidence", "facts", "found", "survival", "interval")
    head = [context.label(f"table_{name}") for name in columns]
    return numbered_table(context, pipe_table(head, rows), id)


def reported_table(
    context: Context, study: str, figures: dict[str, str] | list[str], *, id: str = ""
) -> str:
    """A study as it was reported, against the same study as this code measured it."""
    if context.results.study(study).origin != "measured":
        raise MacroError(
            f"The study '{study}' is not measured yet. "
            f'Put the table inside {{% if measured("{study}") %}}.'
        )
    names = (study + REPORTED_SUFFIX, study)
    figures = _headed(context, figures, names)
    rows = [
        [heading, *_cells(context, key, names, intervals=True)] for key, heading in figures.items()
    ]
    head = [context.label(f"table_{name}") for name in ("figure", "reported", "measured")]
    return numbered_table(context, pipe_table(head, rows), id)


def table(
    context: Context,
    figures: dict[str, str] | list[str] | str,
    studies: list[str] | None = None,
    intervals: bool = False,
    transpose: bool = False,
    *,
    columns: list[str] | None = None,
    rows: list[str] | None = None,
    id: str = "",
    caption: str = "",
    caller: Callable[[], str] | None = None,
) -> str:
    """A row for each study and a column for each figure, under its own or a given heading.

    Without `studies`, the rows are all measured studies that have the first figure.
    Given the name of a study of a table, it is that table, or its `columns` and `rows`.
    """
    if studies if isinstance(figures, str) else columns or rows:
        raise MacroError(
            'Write table("STUDY", columns=[...]) for a table of yours, '
            "or table({FIGURE: HEADING}, studies=[...]) to compare studies."
        )
    if isinstance(figures, str):
        markdown = _own_table(context, figures, columns, rows, transpose)
    else:
        markdown = _table_of_studies(context, figures, studies, intervals, transpose)
    return numbered_table(context, markdown, id, caller() if caller else caption)


def _table_of_studies(
    context: Context,
    figures: dict[str, str] | list[str],
    studies: list[str] | None,
    intervals: bool,
    transpose: bool,
) -> str:
    results, first = context.results, next(iter(figures), "")
    if studies is None:
        studies = [name for name in shown_studies(results) if first in results.figures(name)]
        context.lists[f"studies with {first}"] = studies
    studies = list(shown_studies(results, studies))
    if not (figures and studies):
        having = [name for name in results.studies if first in results.figures(name)]
        named = json.dumps(having, ensure_ascii=False)
        remedy = f"Name its rows: studies={named}" if having else "Name a figure that a study has"
        raise MacroError(f"The table is empty. {remedy}.")
    figures = _headed(context, figures, studies)
    grid = [[study_title(context, name) for name in studies]]
    grid += [_cells(context, key, studies, intervals) for key in figures]
    head = [context.label("table_study"), *figures.values()]
    if transpose:
        return pipe_table(
            [context.label("table_figure"), *grid[0]],
            [[heading, *row] for heading, row in zip(head[1:], grid[1:], strict=True)],
        )
    return pipe_table(head, zip(*grid, strict=True))


def _own_table(
    context: Context, study: str, columns: list[str] | None, rows: list[str] | None, transpose: bool
) -> str:
    by_column = shown_cells(context.results, study, columns, rows)
    given = [key for key, names in (("columns", columns), ("rows", rows)) if names]
    watch_cells(context, study, by_column, given, "shown")
    shown = list(by_column.values())
    pinned = context.results.study(study)
    corner = pinned.cells.columns[0] if pinned.cells else ""
    names = [column_of(pinned, corner).title or corner, *(cell.row or "" for cell in shown[0])]
    named = [[context.escape(in_language(name, context.lang)) for name in names]]
    for cells in shown:
        heading = context.escape(in_language(cells[0].title or "", context.lang))
        named.append([heading, *(ABSENT if c.value is None else context.show(c) for c in cells)])
    head, *body = named if transpose else map(list, zip(*named, strict=True))
    words = takewhile(lambda cells: not any(cell.notation for cell in cells), shown)
    return pipe_table(head, body, text_columns=1 if transpose else 1 + len(list(words)))


def study_title(context: Context, name: str) -> str:
    return context.escape(context.edition.study(context.results.study(name)))


def pipe_table(head: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """Write a Markdown table. Columns after the first `text_columns` align right."""
    rule = [":--" if index < text_columns else "--:" for index in range(len(head))]
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *rows))


def _headed(
    context: Context, figures: dict[str, str] | list[str], studies: Sequence[str]
) -> dict[str, str]:
    """Give each figure a heading: its own name, unless the page gave another."""
    if isinstance(figures, dict):
        return figures
    results, headed = context.results, {}
    for key in figures:
        study = next((name for name in studies if key in results.figures(name)), studies[0])
        headed[key] = heading_of(context, results.figure(f"{study}.{key}"))
    return headed


def _cells(context: Context, key: str, studies: Sequence[str], intervals: bool) -> list[str]:
    found = [context.results.figures(study).get(key) for study in studies]
    if not any(found):
        # No study has it, so it is misspelt: let the results suggest a name.
        context.results.figure(f"{studies[0]}.{key}")
    return [_cell(context, one, intervals) if one else ABSENT for one in found]


def _cell(context: Context, shown: Figure, with_interval: bool) -> str:
    bounds = shown.interval_text(context.lang) if with_interval else None
    cell = context.show(shown) + (f" <small>{bounds}</small>" if bounds else "")
    if shown.undecided:
        count = figure(context, f"{shown.name}.undecided")
        cell += f" <small>{context.label('table_undecided', count=count)}</small>"
    return cell
