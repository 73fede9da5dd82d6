"""Each signal's AUC for pages with a silent loss, and for pages with a misread."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from eval.metrics.signals import SIGNALS
from eval.results import Figure
from macros.charts.base import Chart, Key, Panel, Request, Row, Shape, Tone, row_of
from macros.charts.drawing.plot import Plot
from macros.edition import Edition

_CHANCE = 0.5
_ROW = 26

_Aucs = dict[tuple[str, str], Figure]
"""By signal and target."""


class _Target(NamedTuple):
    tone: Tone
    shape: Shape
    offset: float


class _Dot(NamedTuple):
    row: int
    target: str
    auc: float
    interval: tuple[float, float] | None


_TARGETS = {"silent": _Target("lost", "dot", -0.19), "misread": _Target("read", "diamond", 0.19)}


def build(request: Request) -> Chart:
    edition, studies = request.edition, request.replications("signals")
    panels = []
    rows: list[Row] = []
    for name, study in studies.items():
        figures = request.results.figures(name)
        aucs: _Aucs = {
            (signal, target): auc
            for signal in SIGNALS
            for target in _TARGETS
            if (auc := figures.get(f"signals.{target}.{signal}.auc"))
        }
        rows += [row_of(auc, signal=s, target=t) for (s, t), auc in aucs.items()]
        panels.append(_panel(edition, edition.study(study), aucs, _note(edition, figures, aucs)))
    legend = [
        Key("lost", edition.say("chart_signals_silent"), "dot"),
        Key("read", edition.say("chart_signals_misread"), "diamond"),
        Key("muted", edition.say("chart_signals_chance"), "dashes"),
    ]
    return Chart(list(studies.values()), rows, panels, legend)


def _panel(edition: Edition, title: str, aucs: _Aucs, note: str) -> Panel:
    labels = [edition.say(f"signal_{signal}") for signal in SIGNALS]
    dots, said = [], []
    for row, (signal, label) in enumerate(zip(SIGNALS, labels, strict=True)):
        for target in _TARGETS:
            if (auc := aucs.get((signal, target))) and isinstance(auc.value, float):
                dots.append(_Dot(row, target, auc.value, auc.interval))
                outcome = edition.say(f"outcome_{target}")
                said.append(f"{label}, {outcome}: {auc.text(edition.lang)}")
    return Panel(
        title, _draw(labels, dots, edition.say("chart_signals_none")), "; ".join(said) or note, note
    )


def _note(edition: Edition, figures: dict[str, Figure], aucs: _Aucs) -> str:
    """How many pages each comparison rests on, and whether that is too few."""
    told = {target for (_, target), auc in aucs.items() if auc.value is not None}
    counts = {
        target: edition.say(
            "chart_signals_enough" if target in told else "chart_signals_too_few",
            count=figures[f"signals.{target}.pages"].text(edition.lang),
        )
        for target in _TARGETS
    }
    pages = figures["signals.pages"].text(edition.lang)
    return edition.say("chart_signals_pages", pages=pages, **counts)


def _draw(labels: Sequence[str], dots: Sequence[_Dot], if_none: str) -> Markup:
    rows = len(labels)
    plot = Plot(_ROW * rows + 24, y=(rows - 0.5, -0.5), left=118, bottom=22, right=8, top=2)
    for row in range(0, rows, 2):
        plot.box(plot.x, (row - 0.5, row + 0.5), "wash")
    ticks = [(0, "AUC 0"), (0.25, ""), (_CHANCE, f"{_CHANCE}"), (0.75, ""), (1, "1")]
    plot.x_axis(ticks, grid=True)
    plot.y_axis(list(enumerate(labels)), "ink")
    plot.line([(_CHANCE, end) for end in plot.y], "muted", width=1.2, dashed=True)
    if not dots:
        plot.text(_CHANCE, rows / 2 - 0.35, if_none, align="middle", bold=True)
    for dot in dots:
        tone, shape, offset = _TARGETS[dot.target]
        if dot.interval:
            plot.line([(end, dot.row + offset) for end in dot.interval], tone)
        plot.dot(dot.auc, dot.row + offset, tone, shape)
    return plot.svg()
