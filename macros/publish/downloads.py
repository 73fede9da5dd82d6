"""The files that readers can take away: results, records and each chart's data."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from eval.results import Figure, Results, Study
from eval.results.audit import VERDICTS
from eval.results.reading import read_toml
from eval.stored.cells import guarded
from eval.stored.declaration import OWN_FILES, OWN_TABLE
from macros.charts.base import Row
from macros.comparisons import digits_of

FOLDER = "downloads/"
"""Laid out as content/ is, so that the paths inside a results file hold."""


@dataclass(frozen=True)
class Downloads:
    """The data that the site publishes. Of an author's own, that is only what a page shows."""

    results: Results
    printed: Mapping[str, Figure]
    is_complete: bool
    """Whether a page calls `downloads()`, and so asks for everything to be published."""

    def is_private(self, study: Study) -> bool:
        return study.corpus in (OWN_FILES, OWN_TABLE) and not self.is_complete

    def reveals(self, figure: Figure) -> bool:
        return figure.name in self.printed or not self.is_private(figure.study)

    @cached_property
    def public(self) -> dict[str, Study]:
        return {name: one for name, one in self.results.studies.items() if not self.is_private(one)}

    @property
    def names(self) -> list[str]:
        """The files of content/ that are published."""
        tables = {self.results.files[name].name for name in self.public}
        records = {file for study in self.public.values() for file in study.files}
        return [*sorted(tables), *([VERDICTS] if self.results.verdicts else []), *sorted(records)]

    def results_path(self, study_name: str) -> str:
        """Return the path of a study's results, or nothing if none of them is published."""
        if study_name in self.public:
            return FOLDER + self.results.files[study_name].name
        return f"{FOLDER}shown/{study_name}.csv" if study_name in self._shown else ""

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Return the published files, by their paths from the top of the site."""
        files = self.results.files
        mixed = {file.name for name, file in files.items() if name not in self.public}
        for name in self.names:
            file = self.results.content / name
            yield FOLDER + name, self._public_part(name) if name in mixed else file.read_bytes()
        for name, rows in self._shown.items():
            yield self.results_path(name), as_csv(rows)

    @cached_property
    def _shown(self) -> dict[str, list[Row]]:
        """The printed figures of each private study."""
        shown: dict[str, list[Row]] = {}
        for name, figure in self.printed.items():
            if self.is_private(figure.study):
                row = {"figure": name, "value": digits_of(figure)}
                shown.setdefault(figure.study_name, []).append(row)
        return shown

    def _public_part(self, name: str) -> bytes:
        from eval.results.writing import as_toml  # Slow to load, and seldom needed.

        document = read_toml(self.results.content / name)
        studies = {key: one for key, one in document["studies"].items() if key in self.public}
        return as_toml(document | {"studies": studies}).encode()


def columns_path(study_name: str) -> str:
    """Return the path of the file that explains a study's records."""
    return f"{FOLDER}columns/{study_name}.csv"


def as_text(text: str) -> bytes:
    """Encode text with a byte order mark if needed, as a static host may name no charset."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_csv(rows: Sequence[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(column for row in rows for column in row)))
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return as_text(text.getvalue())


def _cell(value: object) -> object:
    return f"{value:.6g}" if isinstance(value, float) else guarded(value)
