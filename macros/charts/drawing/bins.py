"""Values by confidence bin. Bins get equal widths, or the two that matter would be slivers."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup

from macros.charts.drawing.plot import Plot, Span


class Point(NamedTuple):
    value: float
    text: str
    interval: tuple[float, float] | None = None
    is_firm: bool = True
    """Whether enough facts stand behind it for the curve to pass through it."""


class Bins(NamedTuple):
    edges: Sequence[float]
    title: str
    empty: str
    """What to write where bins hold nothing."""


def survival(bins: Bins, points: Sequence[Point | None], target: float, floor: float) -> Markup:
    plot = _bin_plot(bins, points, (floor, 1), left=30)
    tenths = range(10, round(floor * 10) - 1, -1 if floor >= 0.5 else -2)
    plot.y_axis([(tenth / 10, f"{tenth / 10:.1f}") for tenth in tenths], grid=True)
    plot.line([(end, target) for end in plot.x], "lost", width=1.3, dashed=True)
    for index, (one, other) in enumerate(pairwise(points)):
        if one and other and one.is_firm and other.is_firm:
            plot.line([(index + 0.5, one.value), (index + 1.5, other.value)], "read")
    for index, point in enumerate(points):
        if not point:
            continue
        centre, (low, high) = index + 0.5, point.interval or (point.value, point.value)
        plot.line([(centre, low), (centre, high)], "read" if point.is_firm else "muted")
        if not point.is_firm:
            plot.dot(centre, point.value, "read", "ring", size=6)
            continue
        plot.dot(centre, point.value, "read")
        y, dy = (high, -6) if low - floor < (1 - floor) * 0.12 else (low, 15)
        plot.text(centre, y, point.text, align="middle", dy=dy, bold=True)
    return plot.svg()


def counts(bins: Bins, points: Sequence[Point | None]) -> Markup:
    most = max((point.value for point in points if point), default=1)
    plot = _bin_plot(bins, points, (0, 1.12 * most), left=8)
    plot.line([(end, 0) for end in plot.x], "rule", width=1)
    for index, point in enumerate(points):
        if point:
            plot.box((index + 0.05, index + 0.95), (0, point.value), "plain")
            plot.text(index + 0.5, point.value, point.text, align="middle", dy=-5, bold=True)
    return plot.svg()


def _bin_plot(bins: Bins, points: Sequence[Point | None], y: Span, left: float) -> Plot:
    plot = Plot(200, (0, len(bins.edges) - 1), y, left=left, bottom=42, right=8, top=8)
    plot.x_axis([(index, f"{edge:g}") for index, edge in enumerate(bins.edges)], bins.title)
    # That a bin is empty is a finding, so it keeps its place.
    for is_empty, run in groupby(range(len(points)), key=lambda index: points[index] is None):
        if is_empty:
            indexes = list(run)
            edges = indexes[0], indexes[-1] + 1
            plot.box(edges, y, "wash")
            if len(indexes) > 1:
                plot.text(sum(edges) / 2, sum(y) / 2, bins.empty, "muted", align="middle", dy=-5)
    return plot
