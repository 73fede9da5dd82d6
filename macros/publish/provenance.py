"""Where a number or a chart came from, in the reader's words."""

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from eval.results import Figure, Study
from eval.results.numbers import in_language
from eval.stored.declaration import OWN_FILES, OWN_TABLE
from macros.charts.base import Chart
from macros.comparisons import figures_behind, formula
from macros.edition import Edition
from macros.programs import readers_of, with_version
from macros.publish import code
from macros.publish.downloads import Downloads
from macros.publish.sources import Scope, Source

_QUALIFIER = re.compile(r" ?[(（][^()（）]*[)）]$")

Rows = list[tuple[str, Markup]]
"""A pop-up's terms, each with its HTML."""


def of_number(
    name: str, about: Mapping[Scope, Rows], edition: Edition, downloads: Downloads
) -> Rows:
    """A number's pop-up. `about` has the rows that describe each source."""
    figures = figures_behind(downloads.results, name)
    told: dict[str, str | None] = {}
    if all(map(downloads.reveals, figures)):
        told["formula"] = formula(downloads.results, name, edition.lang)
    if len(figures) == 1 and (cells := figures[0].operands):
        column, rows = in_language(cells[0].title or "", edition.lang), len(cells)
        told["formula"] = edition.say("site_sum", column=column, rows=edition.number(rows, "count"))
    elif len(figures) == 1:
        told |= {"counts": _counts(figures[0], edition), "interval": _interval(figures[0], edition)}
    scopes = dict.fromkeys(map(Scope.of, figures))
    return _rows(told, edition) + [row for scope in scopes for row in about[scope]]


def of_source(source: Source, edition: Edition, root: str) -> Rows:
    """Describe a source for a pop-up. `root` leads from the page to the top of the site."""
    say = edition.say
    kind = "site_shown_file" if source.results_file.endswith(".csv") else "site_results_file"
    files = {say(kind): source.results_file} if source.results_file else {}
    files |= {say("site_records_file", rows=rows): file for rows, file in source.records.items()}
    if source.records:
        files[say("site_columns_file")] = source.columns_file
    link = Markup('<a href="{}" download>{}</a>')
    command = source.command and code.command(source.command, edition)
    told = {
        "study": source.scope,
        "version": source.version,
        "date": source.date,
        "origin": source.origin,
        "files": Markup(" ").join(link.format(root + f, words) for words, f in files.items()),
        "command" if source.is_measured else "repeat": command,
    }
    return _rows(told, edition)


def _rows(told: Mapping[str, str | None], edition: Edition) -> Rows:
    return [(edition.say(f"site_provenance_{k}"), escape(text)) for k, text in told.items() if text]


def of_chart(chart: Chart, edition: Edition, held_out: bool = False) -> str:
    """The source line under a chart."""
    say, listed = edition.say, edition.listed
    origins = [edition.origin(study) for study in chart.studies]
    kinds = {(study.origin, study.generated) for study in chart.studies}
    if kinds == {("measured", False), ("measured", True)}:
        origins = [say("site_origin_partly_generated", publisher=edition.publisher)]
    engines = [name for study in chart.studies for name in _readers(study, edition)]
    sentences = [
        say(
            "chart_source" if engines else "site_chart_source",
            corpora=listed(_data_set(study, edition) for study in chart.studies),
            engines=listed(engines),
            origin=listed(origins),
            date=edition.number(max(study.date for study in chart.studies), "date"),
        )
    ]
    if held_out:
        sentences.append(say("chart_held_out"))
    if any(row.get("counts_reconstructed") for row in chart.rows):
        sentences.append(say("chart_reconstructed"))
    methods = [str(row["interval_method"]) for row in chart.rows if row.get("interval_high")]
    if methods and chart.shows_intervals:
        named = listed([edition.interval_method(method, chart.studies[0]) for method in methods])
        sentences.append(say("chart_intervals", method=named))
    return "".join(sentences).strip()


def _readers(study: Study, edition: Edition) -> list[str]:
    named = [with_version(program, study) for program in readers_of(study)]
    if named and "run_on" in study.settings:
        return [edition.dated(edition.listed(named), study)]
    return named


def _data_set(study: Study, edition: Edition) -> str:
    """Name the data set, without the brackets that tell two studies of it apart."""
    title = edition.corpus(study)
    is_qualified = study.title and study.corpus not in (OWN_FILES, OWN_TABLE)
    return _QUALIFIER.sub("", title) if is_qualified else title


def _counts(figure: Figure, edition: Edition) -> str | None:
    if figure.count is None or figure.total is None:
        return None
    part = edition.part(figure.count, figure.total)
    return edition.say("site_reconstructed", part=part) if figure.reconstructed else part


def _interval(figure: Figure, edition: Edition) -> str | None:
    if not figure.interval or not figure.method:
        return None
    return edition.say(
        "site_interval",
        bounds=figure.interval_text(edition.lang),
        method=edition.interval_method(figure.method, figure.study),
    )
