"""What became of labelled tables in parsers' output, of lookups in them, and what `check` flags."""

from collections import defaultdict

from eval.stored.declaration import TRUE_TEXT
from macros.charts.base import Chart, Key, Request, Row, Tone, row_of
from macros.charts.drawing.bars import Bar, bars_panel
from macros.studies import parser_of

_FATES: dict[str, Tone] = {
    "right": "sky",
    "broken_header": "violet",
    "unsure": "rule",
    "flattened": "amber",
    "misplaced": "lost",
}
_FAILURES: dict[str, Tone] = {"absent": "amber", "wrong": "lost"}


def fates(request: Request) -> Chart:
    """A panel for each corpus. Each bar is all of its tables, each in one class."""
    edition, studies = request.edition, request.replications("table_fates")
    bars: dict[str, list[Bar]] = defaultdict(list)
    rows: list[Row] = []
    for name, study in studies.items():
        figures = request.results.figures(name)
        shares = {fate: figures[key] for fate in _FATES if (key := f"fates.{fate}") in figures}
        right = shares["right"]
        total = right.total or 0
        segments = [((s.count or 0) / (total or 1), _FATES[fate]) for fate, s in shares.items()]
        label = edition.say(
            "chart_tables_right", parser=parser_of(study, edition), share=right.text(edition.lang)
        )
        tables = edition.number(total, "count")
        title = edition.say("chart_tables_of", corpus=edition.corpus(study), tables=tables)
        bars[title].append(Bar(label, "", segments, right.interval))
        rows += map(row_of, shares.values())
    scale = [(end, edition.number(end, "whole_percent")) for end in (0, 1)]
    panels = [bars_panel(title, each, scale) for title, each in bars.items()]
    legend = [Key(tone, edition.say(f"table_fate_{fate}")) for fate, tone in _FATES.items()]
    return Chart(list(studies.values()), rows, panels, legend)


def lookups(request: Request) -> Chart:
    """A panel for each way in which a lookup fails, on one scale, with a bar for each study."""
    edition, studies = request.edition, request.replications("lookups")
    bars: dict[str, list[Bar]] = defaultdict(list)
    rows: list[Row] = []
    for name, study in studies.items():
        figures = request.results.figures(name)
        is_control = study.engine == TRUE_TEXT
        label = edition.say("chart_lookups_control") if is_control else parser_of(study, edition)
        for key, tone in _FAILURES.items():
            bars[key].append(Bar.of(figures[f"lookups.{key}"], label, tone, edition.lang))
        rows += (row_of(figures[f"lookups.{key}"]) for key in ("right", *_FAILURES))
    base, every = edition.number(1, "per_thousand"), [*bars["absent"], *bars["wrong"]]
    panels = [
        bars_panel(edition.say(f"chart_lookups_{key}", base=base), each, beside=every)
        for key, each in bars.items()
    ]
    return Chart(list(studies.values()), rows, panels)


def stops(request: Request) -> Chart:
    """A panel for each study, and a bar for the tables of each class."""
    edition, studies = request.edition, request.replications("table_check")
    panels = []
    rows: list[Row] = []
    for name, study in studies.items():
        figures, bars = request.results.figures(name), []
        for fate in ("misplaced", "flattened", "broken_header", "unsure", "right"):
            if (flagged := figures.get(f"tables.{fate}_stopped")) and flagged.total:
                part = edition.part(flagged.count or 0, flagged.total)
                label = edition.say(f"table_fate_{fate}")
                label = edition.say("chart_stopped", fate=label, part=part)
                bars.append(Bar.of(flagged, label, _FATES[fate], edition.lang))
                rows.append(row_of(flagged))
        panels.append(bars_panel(edition.corpus(study), bars, beside=[Bar("", "", [(1, "wash")])]))
    return Chart(list(studies.values()), rows, panels)
