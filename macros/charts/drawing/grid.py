"""A square for each thing counted."""

from collections.abc import Sequence
from math import ceil, sqrt

from markupsafe import Markup

from macros.charts.base import Tone
from macros.charts.drawing.plot import WIDTH, Plot

_SIDE = 0.8
_ASPECT = 3.3


def grid(groups: Sequence[tuple[int, Tone]]) -> Markup:
    """Draw the squares column by column, so that a group's width shows its share."""
    total = max(1, sum(count for count, _ in groups))
    rows = max(1, round(sqrt(total / _ASPECT)))
    width, height = ceil(total / rows) - 1 + _SIDE, rows - 1 + _SIDE
    plot = Plot(round(WIDTH * height / width, 1), (0, width), (height, 0))
    side = round(_SIDE * WIDTH / width, 1)
    start = 0
    for count, tone in groups:
        corners = (plot.at(*divmod(cell, rows)) for cell in range(start, start + count))
        squares = (f"M{x:g} {y:g}h{side:g}v{side:g}h{-side:g}Z" for x, y in corners)
        plot.path("".join(squares), fill=tone)
        start += count
    return plot.svg()
