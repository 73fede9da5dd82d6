"""What became of labelled tables in parsers' output, and which of them `check` stops."""

from collections import defaultdict

from eval.stored.table_check import Fate
from macros.charts.base import Chart, Key, Request, Row, Tone, row_of
from macros.charts.drawing.bars import Bar, bars_panel
from macros.studies import parser_of

_TONES: dict[Fate, Tone] = {
    "right": "sky",
    "unsure": "rule",
    "flattened": "amber",
    "misplaced": "lost",
}


def fates(request: Request) -> Chart:
    """A panel for each corpus. Each bar is all of its tables."""
    edition, studies = request.edition, request.replications("table_fates")
    bars: dict[str, list[Bar]] = defaultdict(list)
    rows: list[Row] = []
    for name, study in studies.items():
        shares = [request.results.figure(f"{name}.fates.{fate}") for fate in _TONES]
        segments = [
            ((share.count or 0) / (share.total or 1), tone)
            for share, tone in zip(shares, _TONES.values(), strict=True)
        ]
        right = Bar.of(shares[0], parser_of(study, edition), "sky", edition.lang)
        tables = edition.number(shares[0].total, "count")
        title = edition.say("chart_tables_of", corpus=edition.corpus(study), tables=tables)
        bars[title].append(right._replace(segments=segments))
        rows += map(row_of, shares)
    panels = [bars_panel(title, each) for title, each in bars.items()]
    legend = [Key(tone, edition.say(f"table_fate_{fate}")) for fate, tone in _TONES.items()]
    return Chart(list(studies.values()), rows, panels, legend)


def stops(request: Request) -> Chart:
    """A panel for each study, and a bar for the tables of each fate."""
    edition, studies = request.edition, request.replications("table_check")
    scale = [(x, edition.number(x, "whole_percent")) for x in (0.0, 1.0)]
    panels = []
    rows: list[Row] = []
    for name, study in studies.items():
        bars = []
        for fate, tone in reversed(_TONES.items()):
            stopped = request.results.figure(f"{name}.tables.{fate}_stopped")
            part = edition.part(stopped.count or 0, stopped.total or 0)
            label = edition.say("chart_stopped", fate=edition.say(f"table_fate_{fate}"), part=part)
            bars += [Bar.of(stopped, label, tone, edition.lang)] if stopped.total else []
            rows.append(row_of(stopped))
        panels.append(bars_panel(edition.corpus(study), bars, scale))
    return Chart(list(studies.values()), rows, panels)
