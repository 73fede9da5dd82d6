"""A table with a row for each parser, of a study that ran several."""

from collections.abc import Callable

from eval.results import Figure
from macros.context import Context, MacroError
from macros.numbering import numbered_table
from macros.programs import program_name, readers_of
from macros.tables import ABSENT, pipe_table


def parser_table(
    context: Context,
    study: str,
    figures: dict[str, str],
    *,
    id: str = "",
    caption: str = "",
    caller: Callable[[], str] | None = None,
) -> str:
    """A column for each figure, under the given heading. The last row is of all the parsers.

    A parser's own value of `METRIC.NAME` is the figure `METRIC.PARSER.NAME`.
    """
    if len(parsers := readers_of(context.results.study(study))) < 2:
        raise MacroError(f"The study '{study}' is not of several parsers. Use table().")
    infixes = {program_name(parser): f".{parser.replace('-', '_')}." for parser in parsers}
    infixes[context.label("table_all_parsers")] = "."
    rows = []
    for name, infix in infixes.items():
        own = (context.results.figure(f"{study}.{key.replace('.', infix, 1)}") for key in figures)
        rows.append([name, *(_cell(context, figure) for figure in own)])
    markdown = pipe_table([context.label("table_parser"), *figures.values()], rows)
    return numbered_table(context, markdown, id, caller() if caller else caption)


def _cell(context: Context, figure: Figure) -> str:
    """One parser may have few cases, so a percentage comes with its counts."""
    if figure.total == 0:
        return ABSENT
    if figure.unit != "rate" or figure.count is None or figure.total is None:
        return context.show(figure)
    part = context.escape(context.edition.part(figure.count, figure.total))
    return f"{context.show(figure)} <small>{part}</small>"
