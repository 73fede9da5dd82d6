"""What a chart is made from, and what it gives the page."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import unquote

from markupsafe import Markup

from eval.results import Figure, Results, Study
from macros.context import MacroError
from macros.edition import Edition
from macros.studies import shown_studies

Tone = Literal[
    "lost", "read", "sky", "amber", "violet", "plain", "ink", "muted", "rule", "wash", "paper"
]
"""A colour of the theme, by the name of its CSS variable."""
Shape = Literal["square", "dot", "ring", "diamond"]
Row = Mapping[str, object]

_Metric = TypeVar("_Metric")


@dataclass(frozen=True)
class Request:
    results: Results
    edition: Edition
    study_name: str
    """Empty for a chart that compares studies."""
    downloads: str
    """The way from the page to the site's copies of the studies' files."""
    study_names: Sequence[str] | None = None
    """Those that the page names, for a chart that compares studies."""
    columns: Sequence[str] | None = None
    rows: Sequence[str] | None = None
    """Those that the page names, for a chart of a table."""
    log: str = ""
    """Its axes that have a log scale."""

    @classmethod
    def of(
        cls, results: Results, edition: Edition, downloads: str, given: Mapping[str, str]
    ) -> "Request":
        """Build the request from the attributes of the placeholder that `chart` wrote."""
        studies = given["data-studies"].split() if "data-studies" in given else None
        chosen = json.loads(unquote(given.get("data-chosen", "{}")))
        return cls(results, edition, given["data-study"], downloads, studies, **chosen)

    @property
    def study(self) -> Study:
        return self.results.study(self.study_name)

    def figure(self, key: str) -> Figure:
        return self.results.figure(f"{self.study_name}.{key}")

    def need(self, metric: _Metric | None, name: str) -> _Metric:
        if not metric:
            raise lacking(self.study_name, name)
        return metric

    def replications(self, metric: str) -> dict[str, Study]:
        studies = shown_studies(self.results, self.study_names)
        return {name: study for name, study in studies.items() if metric in study.metrics}


def lacking(study: str, metric: str) -> MacroError:
    subject = f"The study '{study}' has no" if study else "No measured study has"
    return MacroError(
        f"{subject} {metric} to draw. Add the metric in studies.toml, and run: ocr-omission measure"
    )


class Panel(NamedTuple):
    """One drawing of a chart. On a phone panels are stacked, so that text keeps its size."""

    title: str
    svg: Markup
    alt: str
    note: str = ""


class Key(NamedTuple):
    tone: Tone
    text: str
    shape: Shape | Literal["line", "dashes"] = "square"


@dataclass(frozen=True)
class Chart:
    studies: Sequence[Study]
    rows: Sequence[Row]
    """Its data, for download."""
    panels: Sequence[Panel] = ()
    legend: Sequence[Key] = ()
    interactive: Markup = field(default_factory=Markup)
    shows_intervals: bool = True
    """Whether the intervals among its rows are drawn, and so need their method named."""
    still: "Chart | None" = None
    """What stands for an interactive chart in its SVG file."""


class Kind(NamedTuple):
    build: Callable[[Request], Chart]
    metric: str
    """Empty for a chart of a table."""
    default_study: str = ""
    """Empty for a chart that compares studies."""


def row_of(figure: Figure, **columns: object) -> dict[str, object]:
    """A figure as a row of a chart's data. A count goes under `count`, never under `value`."""
    low, high = figure.interval or (None, None)
    value, count = figure.value, figure.count
    if figure.style == "count" and isinstance(value, int):
        value, count = value / figure.total if figure.total else None, value
    return {
        "study": figure.study_name,
        "origin": figure.study.origin,
        **(columns or {"figure": figure.name.partition(".")[2]}),
        "value": value,
        "count": count,
        "total": figure.total,
        "counts_reconstructed": figure.reconstructed,
        "interval_low": low,
        "interval_high": high,
        "interval_method": figure.method,
    }
