"""Horizontal bars, each under its label, so that a long label costs the bar no width."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from eval.results import Figure
from macros.charts.base import Panel, Tone
from macros.charts.drawing.plot import Plot

_ROW = 46
_THICKNESS = 18


class Bar(NamedTuple):
    label: str
    text: str
    segments: Sequence[tuple[float, Tone]]
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, figure: Figure, label: str, tone: Tone, lang: str) -> Bar:
        length = figure.value if isinstance(figure.value, int | float) else 0
        return cls(label, figure.text(lang), [(length, tone)], figure.interval)

    @property
    def reach(self) -> float:
        return max(0, sum(length for length, _ in self.segments), *(self.interval or ()))


def bars_panel(
    title: str,
    bars: Sequence[Bar],
    scale: Sequence[tuple[float, str]] = (),
    beside: Sequence[Bar] = (),
) -> Panel:
    """Draw a panel of bars. `scale` gives the ticks of a fixed track for them to lie on.

    Without one, the longest of `bars` and of those `beside` them fills the width.
    """
    svg = _draw(bars, scale, max(bar.reach for bar in (*bars, *beside)) or 1)
    return Panel(
        title, svg, "; ".join(f"{bar.label}: {bar.text}".removesuffix(": ") for bar in bars)
    )


def _draw(bars: Sequence[Bar], scale: Sequence[tuple[float, str]], longest: float) -> Markup:
    height = _ROW * len(bars)
    bottom = 18 if scale else 0
    low, high = (scale[0][0], scale[-1][0]) if scale else (0, longest)
    plot = Plot(height + bottom, (low, high), (height, 0), bottom=bottom, right=0 if scale else 58)
    for index, bar in enumerate(bars):
        middle = index * _ROW + 30
        edges = (middle - _THICKNESS / 2, middle + _THICKNESS / 2)
        plot.text(low, middle - 15, bar.label)
        if scale:
            plot.box((low, high), edges, "wash")
        start = 0.0
        for length, tone in bar.segments:
            plot.box((start, start + length), edges, tone)
            start += length
        if bar.interval:
            plot.error_bar(bar.interval, middle)
        # On a track there is no margin to spill into.
        end = min(bar.reach, high - (high - low) * 0.13) if scale else bar.reach
        plot.text(end, middle + 5, bar.text, dx=6, bold=True, size=14)
    for position, text in scale:
        if position in (low, high):
            plot.text(
                position, height + 10, text, "muted", align="start" if position == low else "end"
            )
        else:
            plot.text(position, height + 10, text, "muted", align="middle")
    return plot.svg()
