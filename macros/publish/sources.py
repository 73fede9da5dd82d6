"""The studies behind a page's numbers, with their files and the command that repeats each."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from eval.results import Figure, Results, Study
from eval.results.audit import AUDIT, VERDICTS
from eval.results.declarations import REPORTED_SUFFIX
from macros.edition import Edition
from macros.programs import NAMES, readers_of, with_version
from macros.publish.downloads import FOLDER, Downloads, columns_path
from macros.studies import parser_of

# The data sets that need no --data: their pages are generated, downloaded or the author's own.
_WITHOUT_DATA = ("sample", "tables", "fincritical", "files", "table")
# The data sets that are measured a document at a time, so that a study's `pages` are documents.
_OF_DOCUMENTS = ("annual-reports", "icdar2013")


class Scope(NamedTuple):
    """What a number was measured on: a study's pages, or only those of them that are held out."""

    study_name: str
    held_out: bool

    @classmethod
    def of(cls, figure: Figure) -> "Scope":
        return cls(figure.study_name, figure.held_out)


@dataclass(frozen=True)
class Source:
    """A study as pop-ups and printed pages describe it. Paths are from the top of the site."""

    scope: str
    version: str
    origin: str
    date: str
    address: str | None
    results_file: str
    """Empty if none is published."""
    records: dict[str, str]
    """By what a row is."""
    columns_file: str
    command: str | None
    is_measured: bool

    @classmethod
    def of(cls, scope: Scope, study: Study, edition: Edition, downloads: Downloads) -> "Source":
        name, described = scope.study_name, edition.study(study)
        if study.pages:
            held_out = count_held_out(study, downloads.results.content) if scope.held_out else None
            size = _size(study, edition, held_out)
            described = edition.say("site_study_size", study=described, size=size)
        is_audit = name == AUDIT
        records = {} if downloads.is_private(study) else records_of(study, edition)
        return cls(
            scope=described,
            version=version_of(study, edition),
            origin=edition.say("site_origin_audit") if is_audit else edition.origin(study),
            date=edition.number(study.date, "date"),
            address=study.address,
            results_file=FOLDER + VERDICTS if is_audit else downloads.results_path(name),
            records={rows: FOLDER + file for rows, file in records.items()},
            columns_file=columns_path(name),
            command=study.command if is_audit else measure_command(name, downloads.results),
            is_measured=study.origin == "measured",
        )

    @classmethod
    def behind(cls, figure: Figure, edition: Edition, downloads: Downloads) -> "Source":
        return cls.of(Scope.of(figure), figure.study, edition, downloads)


def count_held_out(study: Study, content: Path) -> int | None:
    """How many of its pages are held out. None if all are, or if it has no records."""
    records = content / (study.page_records or study.records or "")
    if not records.is_file():
        return None
    with records.open(encoding="utf-8-sig", newline="") as file:
        are_held_out = [row.get("held_out") != "0" for row in csv.DictReader(file)]
    return None if all(are_held_out) else sum(are_held_out)


def _size(study: Study, edition: Edition, held_out: int | None = None) -> str:
    unit = "document" if study.corpus in _OF_DOCUMENTS else "page"
    total = edition.number(study.pages, "count")
    if held_out is None:
        return edition.say(f"site_{unit}_count", pages=total)
    return edition.say(
        f"site_held_out_{unit}s", count=edition.number(held_out, "count"), total=total
    )


def version_of(study: Study, edition: Edition) -> str:
    """Name the engine with its version and model or, with several parsers, each program."""
    readers = readers_of(study)
    if len(readers) != 1:
        programs = [*readers, *(program for program in study.versions if program in NAMES)]
    elif study.engine in study.versions:
        programs = readers
    else:
        programs = [] if study.model else list(study.versions)
    if not programs:
        return study.model or ""
    named = edition.dated(edition.listed(with_version(one, study) for one in programs), study)
    return f"{named} ({study.model})" if study.model else named


def particulars(edition: Edition, results: Results) -> dict[str, list[str]]:
    """For each study, list the details that tell it from others with its title."""
    titles = {name: edition.study(study) for name, study in results.studies.items()}
    by_title: dict[str, list[Study]] = {}
    for name, study in results.studies.items():
        by_title.setdefault(titles[name], []).append(study)
    return {
        name: _particulars(study, by_title[titles[name]], edition)
        for name, study in results.studies.items()
    }


def _particulars(study: Study, namesakes: list[Study], edition: Edition) -> list[str]:
    settings = [
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in study.settings.items()
        if any(other.settings.get(key, value) != value for other in namesakes)
    ]
    told = [parser_of(study, edition)] if study.engine in study.versions else []
    if study.pages:
        told.append(_size(study, edition))
    return told + settings


def records_of(study: Study, edition: Edition) -> dict[str, str]:
    """A study's records files, by what a row is."""
    files = {"facts": study.records, "pages": study.page_records or study.records}
    if study.corpus == "table":
        files = {"rows": study.records}
    elif not study.omission and files["facts"] == files["pages"]:
        del files["facts"]
    return {edition.say(f"site_downloads_{rows}"): file for rows, file in files.items() if file}


def measure_command(study_name: str, results: Results) -> str | None:
    """Return the command that measures a study again: with make, if the site has a Makefile."""
    name = study_name.removesuffix(REPORTED_SUFFIX)
    if name not in results.declarations:
        return None
    needs_data = results.declarations[name].corpus not in _WITHOUT_DATA
    makefile = results.content.parent / "Makefile"
    if makefile.is_file() and b"ocr-omission measure" in makefile.read_bytes():
        return f"make measure STUDY={name}" + " DATA=DIR" * needs_data
    return f"ocr-omission measure --study {name}" + " --data DIR" * needs_data
