"""Marks placed by their values, as inline SVG that takes the page's colours and font.

The SVG is written directly: a plotting library took longer than the rest of a build.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from markupsafe import Markup, escape

from macros.charts.base import Shape, Tone

WIDTH = 330
"""Of a panel, in CSS pixels: a phone's column, or half of a desktop's."""
TEXT_SIZE = 12.5

Span = tuple[float, float]
Ticks = Sequence[tuple[float, str]]


class Plot:
    """`x` runs from left to right and `y` from bottom to top. Later marks cover earlier ones.

    Margins are fixed, in pixels, since only the reader's browser knows how wide the text is.
    A mark with a `part` can be found by a script, as `[data-part=NAME]`.
    """

    def __init__(
        self,
        height: float,
        x: Span = (0, 1),
        y: Span = (0, 1),
        *,
        left: float = 0,
        bottom: float = 0,
        right: float = 0,
        top: float = 0,
    ) -> None:
        self.height, self.x, self.y = height, x, y
        self._across, self._up = (left, WIDTH - right), (height - bottom, top)
        self.marks: list[Markup] = []

    def x_axis(self, ticks: Ticks, title: str = "", *, grid: bool = False) -> None:
        for x, label in ticks:
            if grid:
                self.line([(x, end) for end in self.y], "rule", width=1)
            self.text(x, self.y[0], label, "muted", align="middle", dy=17)
        self.text(sum(self.x) / 2, self.y[0], title, "muted", align="middle", dy=37)

    def y_axis(self, ticks: Ticks, tone: Tone = "muted", *, grid: bool = False) -> None:
        for y, label in ticks:
            if grid:
                self.line([(end, y) for end in self.x], "rule", width=1)
            self.text(self.x[0], y, label, tone, align="end", dx=-7, dy=4)

    def box(self, x: Span, y: Span, tone: Tone | None, *, part: str = "") -> None:
        (left, top), (right, bottom) = self.at(x[0], y[0]), self.at(x[1], y[1])
        self.path(f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z", fill=tone, part=part)

    def line(
        self,
        points: Iterable[tuple[float, float]],
        tone: Tone,
        *,
        width: float = 1.5,
        dashed: bool = False,
        part: str = "",
    ) -> None:
        places = ("{:g} {:g}".format(*self.at(x, y)) for x, y in points)
        self.path("M" + "L".join(places), stroke=tone, width=width, dashed=dashed, part=part)

    def error_bar(self, interval: Span, y: float) -> None:
        """Draw an interval, outlined in the background's colour to show on a bar of any tone."""
        (left, down), (right, _) = (self.at(end, y) for end in interval)
        outline = f"M{left:g} {down - 3:g}v6m0 -3H{right:g}m0 -3v6"
        self.path(outline, stroke="paper", width=3.6)
        self.path(outline, stroke="ink")

    def dot(
        self, x: float, y: float, tone: Tone, shape: Shape = "dot", size: float = 8, part: str = ""
    ) -> None:
        (across, down), half = self.at(x, y), size / 2
        start = f"M{across - half:g} {down:g}"
        circle = start + "".join(f"a{half:g} {half:g} 0 0 0 {way:g} 0" for way in (size, -size))
        if shape == "diamond":
            sides = f"l{half:g} {-half:g} {half:g} {half:g} {-half:g} {half:g}Z"
            self.path(start + sides, fill=tone, part=part)
        elif shape == "square":
            self.path(f"{start}v{-half:g}h{size:g}v{size:g}h{-size:g}Z", fill=tone, part=part)
        elif shape == "ring":
            self.path(circle, fill="paper", stroke=tone, part=part)
        else:
            self.path(circle, fill=tone, part=part)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        tone: Tone = "ink",
        *,
        align: Literal["start", "middle", "end"] = "start",
        dx: float = 0,
        dy: float = 0,
        bold: bool = False,
        size: float = TEXT_SIZE,
    ) -> None:
        """Write text with its baseline at `y`, moved right by `dx` and down by `dy` pixels."""
        if not words:
            return
        across, down = self.at(x, y)
        style = f"fill:var(--{tone});font-size:{size:g}px"
        style += f";text-anchor:{align}" * (align != "start") + ";font-weight:700" * bold
        place = f'x="{across + dx:g}" y="{down + dy:g}"'
        self.marks.append(Markup(f'<text {place} style="{style}">{escape(words)}</text>'))

    def path(
        self,
        outline: str,
        *,
        fill: Tone | None = None,
        stroke: Tone | None = None,
        width: float = 1.3,
        dashed: bool = False,
        part: str = "",
    ) -> None:
        """Any other shape: SVG path data, in pixels."""
        style = f"fill:var(--{fill})" if fill else "fill:none"
        if stroke:
            style += f";stroke:var(--{stroke});stroke-width:{width:g};stroke-linejoin:round"
            style += ";stroke-dasharray:5 4" * dashed
        named = f' data-part="{escape(part)}"' if part else ""
        self.marks.append(Markup(f'<path d="{outline}" style="{style}"{named}/>'))

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Convert values to pixels from the top left."""
        return _scaled(x, self.x, self._across), _scaled(y, self.y, self._up)

    def svg(self, widest: float | None = None) -> Markup:
        """`widest` keeps a panel that stands alone from filling a desktop's column."""
        style = Markup(' style="max-width:{:.0f}px"').format(widest) if widest else ""
        element = Markup('<svg{} viewBox="0 0 {} {:g}" aria-hidden="true">{}</svg>')
        return element.format(style, WIDTH, self.height, Markup().join(self.marks))


def text_width(words: str, size: float = TEXT_SIZE) -> float:
    """Estimate the width in pixels, generously, since the font is the reader's."""
    return size * sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in words)


def shortened(words: str, width: float) -> str:
    if text_width(words) <= width:
        return words
    kept = words[: int(width)]
    while kept and text_width(f"{kept}…") > width:
        kept = kept[:-1]
    return f"{kept}…"


def _scaled(value: float, values: Span, pixels: Span) -> float:
    share = (value - values[0]) / (values[1] - values[0] or 1)
    return round(pixels[0] + share * (pixels[1] - pixels[0]), 1)
