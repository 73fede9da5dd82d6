"""What the columns of the published CSV files mean.

A probe describes its own. The others, which are charts' or every record's, are labels.
"""

import csv
from collections.abc import Iterable, Sequence
from functools import cache

from eval.metrics import METRICS, get_metric
from eval.results import Results, Study
from eval.results.figures import column_of
from eval.results.numbers import in_language
from eval.stored.declaration import Column
from macros.charts.base import Chart
from macros.edition import Edition
from macros.publish.downloads import as_csv

Glossary = dict[str, list[tuple[str, str]]]
"""Columns with their meanings, under headings."""


def of_records(study: Study, edition: Edition, results: Results) -> dict[str, str]:
    """Return the meaning of each column of a study's records that has a description."""
    if study.cells:
        declared = {name: column_of(study, name) for name in study.cells.columns}
        return {name: _of_column(name, column, edition) for name, column in declared.items()}
    # The first release also recorded columns that none of the study's metrics used.
    described = _of_metrics(METRICS, edition.lang)
    described = described | _of_metrics(tuple(study.metrics), edition.lang)
    names = []
    for file in dict.fromkeys(filter(None, (study.records, study.page_records))):
        with (results.content / file).open(encoding="utf-8-sig") as rows:
            names += next(csv.reader(rows), [])
    meanings = {name: described.get(name) or _labelled(name, edition) for name in names}
    return {name: meaning for name, meaning in meanings.items() if meaning}


def as_file(study: Study, editions: Iterable[Edition], results: Results) -> bytes:
    """A row for each column of a study's records, in every language."""
    rows: dict[str, dict[str, str]] = {}
    for edition in editions:
        for name, meaning in of_records(study, edition, results).items():
            rows.setdefault(name, {"column": name})[edition.lang] = meaning
    return as_csv(list(rows.values()))


def glossary(results: Results, charts: Sequence[Chart], edition: Edition) -> Glossary:
    """Explain every published column. A name with several meanings lists each with its data set."""
    corpora: dict[str, dict[str, dict[str, None]]] = {}
    for study in results.studies.values():
        for name, meaning in of_records(study, edition, results).items():
            corpora.setdefault(name, {}).setdefault(meaning, {})[edition.corpus(study)] = None
    separator = edition.say("list_separator")
    in_records = [
        (name, meaning + f" ({separator.join(whose)})" * (len(meanings) > 1))
        for name, meanings in corpora.items()
        for meaning, whose in meanings.items()
    ]
    drawn = (chart for chart in charts if not chart.studies[0].cells)
    names = dict.fromkeys(name for chart in drawn for row in chart.rows for name in row)
    in_charts = [(name, meaning) for name in names if (meaning := _labelled(name, edition))]
    groups = {"site_columns_records": in_records, "site_columns_charts": in_charts}
    return {edition.say(key): columns for key, columns in groups.items() if columns}


def _of_column(name: str, column: Column, edition: Edition) -> str:
    title, unit = (
        in_language(words, edition.lang) for words in (column.title or name, column.unit or "")
    )
    return edition.say("chart_title_unit", title=title, unit=unit) if unit else title


@cache
def _of_metrics(names: tuple[str, ...], lang: str) -> dict[str, str]:
    """Collect the metrics' descriptions of columns. Of two for one name, the first is used."""
    metrics = map(get_metric, reversed(names))
    return {name: said for metric in metrics for name, said in metric.columns(lang).items()}


def _labelled(name: str, edition: Edition) -> str:
    return edition.say(f"column_{name}") if f"column_{name}" in edition.labels else ""
