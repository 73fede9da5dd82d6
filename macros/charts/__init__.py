"""The figures that a page can place. A new chart is one file here and one line in CHARTS.

A macro only marks a place. `macros.publish` fills it once the page is HTML, so that no drawing
passes through Markdown or the build's checks.
"""

import json
from collections.abc import Callable
from html import escape
from typing import Any, Literal
from urllib.parse import quote
from zlib import crc32

from macros.charts import (
    cells,
    checkers,
    facts,
    filings,
    layers,
    outcomes,
    parsers,
    reliability,
    reliability_measured,
    review_cost,
    signals,
    single_fact,
    table_fates,
    threshold,
    zones,
)
from macros.charts.base import Kind, Request, lacking
from macros.context import Context, MacroError, unknown
from macros.numbering import number
from macros.studies import shown_studies, watch_cells

CHARTS = {
    "bars": Kind(cells.bars, ""),
    "lines": Kind(cells.lines, ""),
    "points": Kind(cells.points, ""),
    "checkers": Kind(checkers.build, "peers", "dpbench-peers"),
    "facts": Kind(facts.build, "omission", "fincritical"),
    "filings_doubt": Kind(filings.doubt, "values"),
    "filings_fates": Kind(filings.fates, "values"),
    "filings_rule": Kind(filings.rule, "values"),
    "layers": Kind(layers.build, "demo", "sample"),
    "lookups": Kind(table_fates.lookups, "lookups"),
    "outcomes": Kind(outcomes.build, "outcomes"),
    "parsers_main": Kind(parsers.main_text, "parts"),
    "parsers_surroundings": Kind(parsers.surroundings, "parts"),
    "reliability": Kind(reliability.build, "calibration", "fincritical"),
    "reliability_measured": Kind(reliability_measured.build, "calibration"),
    "review_cost": Kind(review_cost.build, "signals"),
    "signals": Kind(signals.build, "signals"),
    "single_fact": Kind(single_fact.build, "fact_ink", "fincritical"),
    "table_fates": Kind(table_fates.fates, "table_fates"),
    "table_stops": Kind(table_fates.stops, "table_check"),
    "threshold": Kind(threshold.build, "calibration", "funsd-rapidocr"),
    "zones": Kind(zones.build, "zone_ink", "tobacco800"),
}


def chart(
    context: Context,
    name: str,
    study: str = "",
    *,
    studies: list[str] | None = None,
    columns: list[str] | None = None,
    rows: list[str] | None = None,
    log: Literal["", "x", "y", "xy"] = "",
    id: str = "",
    caption: str = "",
    caller: Callable[[], str] | None = None,
) -> str:
    """A chart, with the body of its `call` block as the caption."""
    if name not in CHARTS:
        raise unknown("chart", name, CHARTS)
    kind = CHARTS[name]
    given = {"columns": columns, "rows": rows, "log": log or None}
    chosen: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    # Faults are found now, while the line that calls for the chart is known.
    if kind.metric:
        if chosen:
            raise MacroError(f'The chart "{name}" takes no {min(chosen)}. Leave that out.')
        _check_studies(context, name, study, studies)
        study = study or kind.default_study
    elif not study or studies is not None:
        raise MacroError(f'The chart "{name}" shows one table. Write chart("{name}", "STUDY").')
    else:
        request = Request(context.results, context.edition, study, "", **chosen)
        drawn, corner = cells.drawn_columns(request), cells.corner(request)
        named = {row.get(corner) for row in kind.build(request).rows}
        watch_cells(context, study, drawn, chosen, "drawn")
        context.printed.update({cell.name: cell for cell in context.shown if cell.row in named})
    caption = (caller() if caller else caption).strip()
    if not caption:
        raise MacroError(f'The chart has no caption. Put one in {{% call chart("{name}") %}}.')
    identifier = name if study == kind.default_study else f"{name}-{study}"
    listed = f' data-studies="{escape(" ".join(studies))}"' if studies else ""
    listed += f' data-chosen="{quote(json.dumps(chosen))}"' if chosen else ""
    if listed:
        identifier += f"-{crc32(listed.encode()):08x}"
    number(context, "chart", id)
    anchor = id or f"figure-{identifier}"
    return (
        f'\n<figure data-chart="{name}" data-study="{escape(study)}"{listed} '
        f'data-file="{escape(identifier)}" id="{escape(anchor)}" markdown="1">\n'
        f'<figcaption markdown="span">{caption}</figcaption>\n</figure>\n'
    )


def _check_studies(context: Context, name: str, study: str, studies: list[str] | None) -> None:
    kind = CHARTS[name]
    if study and not kind.default_study:
        raise MacroError(f'The chart "{name}" compares studies. Name them as studies=[...].')
    if studies is not None and kind.default_study:
        raise MacroError(f'The chart "{name}" shows one study. Write chart("{name}", "STUDY").')
    named = [study or kind.default_study] if kind.default_study else studies
    shown = shown_studies(context.results, named)
    without = [key for key, one in shown.items() if kind.metric not in one.metrics]
    if len(without) == len(shown) or (named and without):
        raise lacking(without[0] if named else "", kind.metric)
    drawn = [key for key in shown if key not in without]
    if not named:
        context.lists[f"studies with the metric {kind.metric}"] = drawn
    for key in drawn:
        figures = context.results.figures(key)
        keys = (entry[0] for entry in shown[key].metrics[kind.metric].figures())
        context.shown.extend(figures[one] for one in keys if one in figures)


def downloads(context: Context) -> str:
    """The table of results files and records. It makes every study public in full."""
    return _insert(context, "downloads")


def citation(context: Context) -> str:
    """How to cite the page, in words and as BibTeX."""
    return _insert(context, "citation")


def posts(context: Context) -> str:
    """The site's dated pages, newest first."""
    return _insert(context, "posts")


def _insert(context: Context, name: str) -> str:
    if context.form == "text":
        raise MacroError(
            f"{name}() cannot stand in code or front matter. "
            "To show it as it is written, wrap it in {% raw %} and {% endraw %}."
        )
    return f'\n<div data-insert="{name}"></div>\n'


MACROS: dict[str, Callable[..., str]] = {
    "chart": chart,
    "citation": citation,
    "downloads": downloads,
    "posts": posts,
}
