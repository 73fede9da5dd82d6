"""Bars, lines and points over an author's own table."""

import datetime
from collections.abc import Sequence
from math import ceil

from eval.results import Figure
from eval.results.figures import column_of
from eval.results.numbers import Notation, in_language
from eval.stored.cells import Amount, value_of
from macros.charts.base import Chart, Key, Panel, Request, Row, Shape, Tone
from macros.charts.drawing.axes import Axis, date_axis, number_axis
from macros.charts.drawing.plot import WIDTH, Plot, shortened, text_width
from macros.charts.drawing.series import draw_line, frame, label_points
from macros.context import MacroError
from macros.studies import shown_cells

_Columns = dict[str, list[Figure]]

# Shapes differ too, for readers who cannot tell the colours apart.
_SERIES: Sequence[tuple[Tone, Shape]] = (
    ("read", "dot"),
    ("lost", "diamond"),
    ("amber", "square"),
    ("violet", "ring"),
    ("sky", "diamond"),
    ("muted", "square"),
)
_MOST_BARS = 60
_MOST_LABELLED = 30
_FLATTENED_FROM = 20
_BAR_ROW = 42


def bars(request: Request) -> Chart:
    """A panel for each column. Those of one unit share a scale, which always has zero."""
    columns = drawn_columns(request)
    if request.log:
        raise MacroError("Bars start from zero, which a log scale lacks. Leave out `log`.")
    if len(next(iter(columns.values()))) > _MOST_BARS:
        raise MacroError(f"That is over {_MOST_BARS} bars. Choose rows=[...], or draw lines.")
    panels = []
    for cells in columns.values():
        unit = _notation(cells).unit
        alike = [one for one in columns.values() if unit and _notation(one).unit == unit]
        scale = [cell for one in alike or [cells] for cell in one]
        plot = _draw_bars(cells, scale, request.edition.lang)
        panels.append(_panel(request, _title(request, cells, with_unit=False), plot, [cells]))
    return Chart([request.study], _rows(request, columns), panels)


def lines(request: Request) -> Chart:
    """The rows' names run across. Columns of one unit share a panel."""
    columns = drawn_columns(request)
    if len(columns) > len(_SERIES):
        raise MacroError(f"That is over {len(_SERIES)} lines. Choose columns=[...].")
    across, places, title = _row_axis(request, next(iter(columns.values())))
    styles = dict(zip(columns, _SERIES, strict=False))
    panels = []
    for group in _on_one_axis(columns, "y" in request.log):
        every = [cell for cells in group.values() for cell in cells]
        up = _axis(request, every, "y" in request.log, zero=True)
        plot = frame(across, up, title)
        for name, cells in group.items():
            points = sorted(zip(places, map(_value, cells), strict=True), key=lambda p: p[0])
            draw_line(plot, points, up, *styles[name])
        heading = _title(request, every) if len(group) == 1 else _unit_words(request, every)
        panels.append(_panel(request, heading, plot, list(group.values())))
    is_shared = len(panels) < len(columns)
    legend = [
        Key(tone, _title(request, columns[name], with_unit=False), shape)
        for name, (tone, shape) in styles.items()
    ]
    return Chart([request.study], _rows(request, columns), panels, legend if is_shared else ())


def points(request: Request) -> Chart:
    """A point for each row: the first column across, and the second up."""
    columns = drawn_columns(request)
    if len(columns) > 2:
        raise MacroError('Points have two columns. Write columns=["ACROSS", "UP"].')
    # A row that lacks a value is not drawn, so its other value must not be published.
    whole = [row for row in zip(*columns.values(), strict=True) if None not in map(_value, row)]
    if not whole:
        raise MacroError("No row has a value in both columns. Choose other columns.")
    columns = dict(zip(columns, map(list, zip(*whole, strict=True)), strict=True))
    *first, heights = columns.values()
    if first:
        across, title = _axis(request, first[0], "x" in request.log), _title(request, first[0])
        places = [across.place(_value(cell) or 0) for cell in first[0]]
    else:
        across, places, title = _row_axis(request, heights)
    up = _axis(request, heights, "y" in request.log)
    plot = frame(across, up, title)
    named = [
        (x, up.place(_value(cell) or 0), cell.row or "")
        for x, cell in zip(places, heights, strict=True)
    ]
    for x, y, _ in named:
        plot.dot(x, y, "read", size=8 if len(named) <= _MOST_LABELLED else 5)
    if first and len(named) > _MOST_LABELLED:
        return _unnamed_points(request, columns, plot)
    if first:
        label_points(plot, named)
    panel = _panel(request, _title(request, heights), plot, list(columns.values()))
    return Chart([request.study], _rows(request, columns), [panel])


def corner(request: Request) -> str:
    """The header of the column that names the rows."""
    assert request.study.cells
    return request.study.cells.columns[0]


def _unnamed_points(request: Request, columns: _Columns, plot: Plot) -> Chart:
    """Draw points without labels, and leave the rows' names out of the data and description."""
    titles = [_title(request, cells) for cells in columns.values()]
    panel = Panel(titles[1], plot.svg(widest=1.35 * WIDTH), " – ".join(titles))
    rows = [{key: row[key] for key in columns} for row in _rows(request, columns)]
    # The table's order may be alphabetical, which would give the names away.
    return Chart([request.study], sorted(rows, key=str), [panel])


def drawn_columns(request: Request) -> _Columns:
    """The columns that the page names, or else all that hold numbers."""
    columns = shown_cells(request.results, request.study_name, request.columns, request.rows)
    if request.columns is None:
        columns = {name: cells for name, cells in columns.items() if any(c.notation for c in cells)}
    if not columns:
        raise MacroError(f"The table of '{request.study_name}' has no numbers. Use table().")
    for name, cells in columns.items():
        if odd := next((c for c in cells if c.value is not None and not c.notation), None):
            raise MacroError(
                f'"{odd.text("en")}", in row "{odd.row}" of column "{name}", is not a number. '
                "Correct or empty the cell, or choose other rows or columns."
            )
        if len(units := sorted({cell.unit for cell in cells if cell.notation})) != 1:
            has = f"mixes {' and '.join(units)}" if units else "is empty"
            raise MacroError(f'The column "{name}" {has}. A chart needs numbers of one unit.')
    return columns


def _on_one_axis(columns: _Columns, log: bool) -> list[_Columns]:
    """Group the columns that can share an axis: by unit or, without one, by magnitude."""
    groups: dict[str, _Columns] = {}
    for name, cells in columns.items():
        groups.setdefault(_unit(cells), {})[name] = cells
    plain = {name: cells for name, cells in columns.items() if not _notation(cells).unit}
    reach = [max(abs(_value(cell) or 0) for cell in cells) for cells in plain.values()]
    if log or not reach or max(reach) <= _FLATTENED_FROM * min(reach):
        return list(groups.values())
    others = [group for group in groups.values() if group.keys() != plain.keys()]
    return [*({name: cells} for name, cells in plain.items()), *others]


def _value(cell: Figure) -> float | None:
    return cell.value if isinstance(cell.value, int | float) else None


def _notation(cells: Sequence[Figure]) -> Notation:
    return next(cell.notation for cell in cells if cell.notation)


def _unit(cells: Sequence[Figure]) -> str:
    return next(cell.unit for cell in cells if cell.notation)


def _unit_words(request: Request, cells: Sequence[Figure]) -> str:
    """Return the unit for an axis title. A percentage has none, as each tick shows its sign."""
    return in_language(_notation(cells).unit, request.edition.lang).removeprefix("%")


def _title(request: Request, cells: Sequence[Figure], with_unit: bool = True) -> str:
    title = in_language(cells[0].title or "", request.edition.lang)
    return _with_unit(request, title, _unit_words(request, cells) if with_unit else "")


def _with_unit(request: Request, title: str, unit: str) -> str:
    if not unit or title.rstrip(")）]").endswith((f"({unit}", f"（{unit}", f"[{unit}")):
        return title
    return request.edition.say("chart_title_unit", title=title, unit=unit)


def _axis(request: Request, cells: Sequence[Figure], log: bool, zero: bool = False) -> Axis:
    values = [value for cell in cells if (value := _value(cell)) is not None]
    return _checked_axis(request, values, _notation(cells), log, zero)


def _checked_axis(
    request: Request, values: Sequence[float], notation: Notation, log: bool, zero: bool
) -> Axis:
    if log and min(values) <= 0:
        raise MacroError(f"A log scale cannot show {min(values):g}. Leave out `log`.")
    return number_axis(values, notation, log, request.edition.lang, zero=zero)


def _row_axis(request: Request, cells: Sequence[Figure]) -> tuple[Axis, list[float], str]:
    """The axis of the rows' names, the place of each on it, and its title."""
    table, lang = request.study.cells, request.edition.lang
    assert table
    column = column_of(request.study, table.columns[0])
    title = in_language(column.title or table.columns[0], lang)
    names = [cell.row or "" for cell in cells]
    by_name = dict(zip(table.names, map(value_of, table.places), strict=False))
    values = [by_name.get(name) for name in names]
    if amounts := [value for value in values if isinstance(value, Amount)]:
        numbers = [amount.number for amount in amounts]
        notation = Notation(0, grouped=max(numbers) > 2200 or min(numbers) < 1000)
        axis = _checked_axis(request, numbers, notation, "x" in request.log, zero=False)
        unit = amounts[0].unit or in_language(column.unit or "", lang)
        return axis, list(map(axis.place, numbers)), _with_unit(request, title, unit)
    if "x" in request.log:
        raise MacroError("A log scale needs rows that are named by numbers. Leave out `log`.")
    if days := [value for value in values if isinstance(value, datetime.date)]:
        axis = date_axis(days, lang)
        return axis, [axis.place(day.toordinal()) for day in days], title
    room = 0.8 * WIDTH
    widest = min(max(map(text_width, names)), room / min(3, len(names)) - 8)
    step = ceil(len(names) * (widest + 8) / room - 1e-6)
    ticks = [(index, shortened(name, widest)) for index, name in enumerate(names)][::step]
    return Axis((-0.4, len(names) - 0.6), ticks), list(map(float, range(len(names)))), title


def _draw_bars(cells: Sequence[Figure], scale: Sequence[Figure], lang: str) -> Plot:
    """Draw each bar under its name, with its value to its right."""
    values = [0, *(_value(cell) or 0 for cell in scale)]
    room = max(text_width(cell.text(lang), 14) for cell in scale) * 1.1 + 8
    height = _BAR_ROW * len(cells)
    plot = Plot(height, (min(values), max(values)), (height, 0), right=min(room, WIDTH / 2))
    for index, cell in enumerate(cells):
        top, value = index * _BAR_ROW + 19, _value(cell) or 0
        plot.text(plot.x[0], top - 5, shortened(cell.row or "", WIDTH))
        plot.box((0, value), (top, top + 17), "lost" if value < 0 else "read")
        if min(values) < 0:
            plot.line([(0, top - 1), (0, top + 18)], "muted", width=1)
        plot.text(max(0, value), top + 13.5, cell.text(lang), dx=6, bold=True, size=14)
    return plot


def _panel(request: Request, title: str, plot: Plot, columns: Sequence[list[Figure]]) -> Panel:
    """Make a panel. Of a long table, its description lists about a dozen rows."""
    said = []
    for cells in columns:
        some = cells if len(cells) <= _MOST_BARS else [*cells[: -1 : len(cells) // 12], cells[-1]]
        values = "; ".join(f"{cell.row}: {cell.text(request.edition.lang)}" for cell in some)
        said.append(f"{_title(request, cells, with_unit=False)}. {values}.")
    return Panel(title, plot.svg(widest=1.35 * WIDTH), " ".join(said))


def _rows(request: Request, columns: _Columns) -> list[Row]:
    """Return the chart's data for download, unrounded."""
    table = request.study.cells
    assert table
    pinned = {row[0]: dict(zip(table.columns, row, strict=True)) for row in table.rows}
    names = [cell.row or "" for cell in next(iter(columns.values()))]
    return [{key: pinned[name][key] for key in (table.columns[0], *columns)} for name in names]
