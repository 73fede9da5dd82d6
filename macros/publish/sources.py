"""The studies behind a page's numbers, with their files and the command that repeats each."""

import json
from dataclasses import dataclass

from eval.results import Figure, Results, Study
from eval.results.audit import AUDIT, VERDICTS
from eval.results.declarations import REPORTED_SUFFIX
from macros.edition import Edition
from macros.publish.downloads import FOLDER, Downloads, columns_path

# The data sets that need no --data: their pages are generated, downloaded or the author's own.
_WITHOUT_DATA = ("sample", "tables", "fincritical", "files", "table")


@dataclass(frozen=True)
class Source:
    """In the reader's words. Paths are from the top of the site."""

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
    def of(cls, name: str, study: Study, edition: Edition, downloads: Downloads) -> "Source":
        scope = edition.study(study)
        if study.pages:
            pages = edition.number(study.pages, "count")
            scope = edition.say("site_study_pages", study=scope, pages=pages)
        is_audit = name == AUDIT
        records = {} if downloads.is_private(study) else records_of(study, edition)
        return cls(
            scope=scope,
            version=version_of(study),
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
        return cls.of(figure.study_name, figure.study, edition, downloads)


def named_engine(study: Study) -> str:
    return f"{study.engine} {study.versions.get(study.engine, '')}".strip() + _run_on(study)


def _run_on(study: Study) -> str:
    """The date of output that others made, which may be long before it was measured."""
    return f" ({day})" if (day := study.settings.get("run_on")) else ""


def version_of(study: Study) -> str:
    """Of the engine and its model or, where it is made of other programs, of those."""
    if study.engine in study.versions:
        return named_engine(study) + (f" ({study.model})" if study.model else "")
    return study.model or ", ".join(map(" ".join, study.versions.items())) + _run_on(study)


def particulars(edition: Edition, results: Results) -> dict[str, list[str]]:
    """For each study, what tells it from others of its title."""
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
    told = [named_engine(study)] if study.engine in study.versions else []
    if study.pages:
        told.append(edition.say("site_page_count", pages=edition.number(study.pages, "count")))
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
    """One that runs in this site's folder: a clone has a Makefile, and what `init` made has not."""
    name = study_name.removesuffix(REPORTED_SUFFIX)
    if name not in results.declarations:
        return None
    needs_data = results.declarations[name].corpus not in _WITHOUT_DATA
    makefile = results.content.parent / "Makefile"
    if makefile.is_file() and b"ocr-omission measure" in makefile.read_bytes():
        return f"make measure STUDY={name}" + " DATA=DIR" * needs_data
    return f"ocr-omission measure --study {name}" + " --data DIR" * needs_data
