"""The share of labelled words that each parser's output lacks, by part of the page."""

from collections.abc import Sequence

from macros.charts.base import Chart, Key, Request, Row, row_of
from macros.charts.drawing.bars import Bar, bars_panel
from macros.studies import parser_of

# What each parser's own documentation says that its Markdown leaves out, or keeps as an image.
_BY_DESIGN = {
    "docling": {"margin", "figure"},
    "marker": {"margin", "figure"},
    "mineru": {"margin", "figure", "footnote"},
}


def main_text(request: Request) -> Chart:
    return _chart(request, ("body", "table"))


def surroundings(request: Request) -> Chart:
    return _chart(request, ("footnote", "margin", "figure"))


def _chart(request: Request, parts: Sequence[str]) -> Chart:
    edition, studies = request.edition, request.replications("parts")
    bars: dict[str, list[Bar]] = {part: [] for part in parts}
    rows: list[Row] = []
    any_by_design = False
    for part in parts:
        for name, study in studies.items():
            lost = request.results.figure(f"{name}.words_lost.{part}")
            by_design = part in _BY_DESIGN.get(study.engine, ())
            label = parser_of(study, edition)
            bars[part].append(Bar.of(lost, label, "plain" if by_design else "lost", edition.lang))
            rows.append(row_of(lost))
            any_by_design |= by_design
    every = [bar for part in parts for bar in bars[part]]
    panels = [bars_panel(edition.say(f"part_{part}"), bars[part], beside=every) for part in parts]
    legend = [
        Key("plain", edition.say("chart_parsers_by_design")),
        Key("lost", edition.say("chart_parsers_other")),
    ]
    return Chart(list(studies.values()), rows, panels, legend if any_by_design else ())
