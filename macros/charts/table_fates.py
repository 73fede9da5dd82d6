"""What became of labelled tables in parsers' output, and which of them `check` stops."""

from collections import defaultdict

from macros.charts.base import Chart, Key, Request, Row, Tone, row_of
from macros.charts.drawing.bars import Bar, bars_panel
from macros.studies import parser_of

_SEGMENTS: dict[str, Tone] = {
    "right": "sky",
    "heading_unsure": "plain",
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
        shares = {key: request.results.figure(f"{name}.fates.{key}") for key in _SEGMENTS}
        counts = {key: share.count or 0 for key, share in shares.items()}
        counts["unsure"] -= counts["heading_unsure"]
        total = sum(counts.values())
        segments = [(counts[key] / (total or 1), tone) for key, tone in _SEGMENTS.items()]
        right = shares["right"]
        label = edition.say(
            "chart_tables_right", parser=parser_of(study, edition), share=right.text(edition.lang)
        )
        tables = edition.number(total, "count")
        title = edition.say("chart_tables_of", corpus=edition.corpus(study), tables=tables)
        bars[title].append(Bar(label, "", segments, right.interval))
        rows += map(row_of, shares.values())
    scale = [(end, edition.number(end, "whole_percent")) for end in (0, 1)]
    panels = [bars_panel(title, each, scale) for title, each in bars.items()]
    legend = [Key(tone, edition.say(f"table_fate_{key}")) for key, tone in _SEGMENTS.items()]
    return Chart(list(studies.values()), rows, panels, legend)


def stops(request: Request) -> Chart:
    """A panel for each study, and a bar for the tables of each fate."""
    edition, studies = request.edition, request.replications("table_check")
    panels = []
    rows: list[Row] = []
    for name, study in studies.items():
        bars = []
        for fate in ("misplaced", "flattened", "unsure", "right"):
            stopped = request.results.figure(f"{name}.tables.{fate}_stopped")
            part = edition.part(stopped.count or 0, stopped.total or 0)
            label = edition.say("chart_stopped", fate=edition.say(f"table_fate_{fate}"), part=part)
            bars += [Bar.of(stopped, label, _SEGMENTS[fate], edition.lang)] if stopped.total else []
            rows.append(row_of(stopped))
        panels.append(bars_panel(edition.corpus(study), bars, beside=[Bar("", "", [(1, "wash")])]))
    return Chart(list(studies.values()), rows, panels)
