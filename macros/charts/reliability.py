"""Fact survival in each confidence bin, and how many facts each bin holds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import floor

from eval.metrics.calibration import Calibration
from eval.results import Figure
from macros.charts.base import Chart, Key, Panel, Request, Row, row_of
from macros.charts.drawing import bins
from macros.edition import Edition


class Curve:
    """One study's reliability table."""

    def __init__(self, request: Request, study_name: str) -> None:
        request = replace(request, study_name=study_name)
        table: Calibration = request.need(request.study.calibration, "calibration")
        self.edition = request.edition
        self.edges = [table.bins[0].low, *(row.high for row in table.bins)]
        self.figures = [request.figure(f"bin.{index}.survival") for index in range(len(table.bins))]

    def rows(self) -> list[Row]:
        return [
            row_of(figure, confidence_from=low, confidence_to=high)
            for figure, (low, high) in zip(self.figures, pairwise(self.edges), strict=True)
        ]

    def survival_panel(self, title: str, lowest: float) -> Panel:
        points = [
            bins.Point(
                figure.value, figure.text(self.edition.lang), figure.interval, _is_firm(figure)
            )
            if isinstance(figure.value, float)
            else None
            for figure in self.figures
        ]
        target = self.figures[0].study.parameter("target_survival")
        svg = bins.survival(self._bins(), points, target, lowest)
        return Panel(title, svg, self._describe(points))

    def counts_panel(self, title: str) -> Panel:
        points = [
            bins.Point(figure.total, self.edition.number(figure.total, "count"))
            if figure.total
            else None
            for figure in self.figures
        ]
        return Panel(title, bins.counts(self._bins(), points), self._describe(points))

    def _bins(self) -> bins.Bins:
        say = self.edition.say
        return bins.Bins(self.edges, say("chart_bins_axis"), say("chart_bins_empty"))

    def _describe(self, points: list[bins.Point | None]) -> str:
        return "; ".join(
            f"{low:g}–{high:g}: {point.text if point else self.edition.say('chart_bins_empty')}"
            for point, (low, high) in zip(points, pairwise(self.edges), strict=True)
        )


def build(request: Request) -> Chart:
    say = request.edition.say
    curve = Curve(request, request.study_name)
    panels = [
        curve.survival_panel(say("chart_bins_survival"), axis_floor(curve.figures)),
        curve.counts_panel(say("chart_bins_counts")),
    ]
    return Chart([request.study], curve.rows(), panels, legend(request.edition, curve.figures))


def legend(edition: Edition, figures: Sequence[Figure]) -> list[Key]:
    study = figures[0].study
    target = edition.number(study.parameter("target_survival"), "whole_percent")
    keys = [Key("read", edition.say("chart_bins_point"), "dot")]
    if any(figure.total and not _is_firm(figure) for figure in figures):
        least = round(study.parameter("threshold_min_facts"))
        keys.append(Key("read", edition.say("chart_bins_few", least=least), "ring"))
    if any(figure.total == 0 for figure in figures):
        keys.append(Key("wash", edition.say("chart_bins_empty")))
    return [*keys, Key("lost", edition.say("chart_bins_target", target=target), "dashes")]


def _is_firm(figure: Figure) -> bool:
    return figure.total is None or figure.total >= figure.study.parameter("threshold_min_facts")


def axis_floor(figures: Sequence[Figure]) -> float:
    """Choose where the axis starts: below every interval, and low enough to keep noise flat."""
    lows = [(f.interval or [f.value])[0] for f in figures if isinstance(f.value, float)]
    return min(0.6, floor(min(lows, default=0) * 5) / 5)
