"""All pinned results, as the site and the summaries read them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from eval.results import integrity
from eval.results.audit import AUDIT, VERDICTS, Verdicts, audit_figures, read_verdicts
from eval.results.declarations import REPORTED_SUFFIX, read_declarations
from eval.results.faults import Fault, ResultsError, line_of
from eval.results.figures import Figure, figures_of, find_name
from eval.results.reading import read_toml, validate
from eval.results.schema import ResultsFile, Study
from eval.results.summaries import SUMMARY, summary
from eval.stored.declaration import OWN_FILES, OWN_TABLE, Declaration
from ocr_omission.errors import OcrOmissionError


class UnknownFigureError(OcrOmissionError, LookupError):
    """A page or a claim names a study or figure that is not pinned."""


@dataclass
class Results:
    content: Path
    declarations: dict[str, Declaration]
    studies: dict[str, Study] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    """The results file of each study."""
    faults: list[Fault] = field(default_factory=list)
    """Studies that were edited, are stale or contradict themselves. They load all the same."""
    unsound: set[str] = field(default_factory=set)
    """The names of those studies."""
    verdicts: Verdicts | None = None
    _figures: dict[str, dict[str, Figure]] = field(default_factory=dict, repr=False)

    def resolve(self, name: str) -> str:
        """Return NAME if that study was measured, and otherwise NAME-reported."""
        for candidate in (name, name + REPORTED_SUFFIX):
            if candidate in self.studies:
                return candidate
        if declaration := self.declarations.get(name):
            raise UnknownFigureError(
                f"The study '{name}' is not in {declaration.results_file}. "
                f"Run: {_measure_command(name)}"
            )
        known = {study.removesuffix(REPORTED_SUFFIX) for study in self.studies}
        raise UnknownFigureError(f"There is no study '{name}'. {_suggest(name, known)}")

    def study(self, name: str) -> Study:
        return self.studies[self.resolve(name)]

    def figures(self, name: str) -> dict[str, Figure]:
        """A study's figures by their keys, such as `omission_rate`."""
        if name == AUDIT and self.verdicts and name not in self._figures:
            self._figures[name] = audit_figures(self.verdicts, self.studies, self.content)
        if name not in self._figures:
            study = self.study(name)
            records = self.content / (study.records or "")
            self._figures[name] = figures_of(
                name, self.resolve(name), study, records if records.is_file() else None
            )
        return self._figures[name]

    def column(self, name: str) -> list[Figure]:
        """The cells of STUDY.COLUMN, from top to bottom."""
        study, _, asked = name.partition(".")
        if not (cells := self.study(study).cells):
            raise UnknownFigureError(f"The study '{study}' is not of a table. Name one that is.")
        if (header := find_name(asked, cells.columns[1:])) is None:
            raise UnknownFigureError(
                f"The study '{study}' has no column '{asked}'. {_suggest(asked, cells.columns[1:])}"
            )
        figures = self.figures(study)
        return [figures[f"{row}.{header}"] for row in cells.names]

    def figure(self, name: str) -> Figure:
        if asked := SUMMARY.fullmatch(name):
            cells = self.column(asked[2])
            return summary(asked[1], f"{cells[0].study_name}.{cells[0].column}", cells)
        study, _, key = name.partition(".")
        figures = self.figures(study)
        if key not in figures and study != AUDIT and self.study(study).cells:
            key = find_name(key, figures) or key
        if key not in figures:
            file = VERDICTS if study == AUDIT else self.files[self.resolve(study)].name
            raise UnknownFigureError(
                f"The study '{study}' in {file} has no figure '{key}'. {_suggest(key, figures)}"
            )
        return figures[key]


def load(content: Path) -> Results:
    """Load all results. Raise ResultsError with every fault if a file does not fit its schema."""
    malformed: list[Fault] = []
    results = Results(content, {})
    try:
        results.declarations = read_declarations(content)
    except ResultsError as error:
        malformed += error.faults
    try:
        results.verdicts = read_verdicts(content)
    except ResultsError as error:
        malformed += error.faults
    for file in sorted(content.glob("*_results.toml")):
        try:
            _add_file(results, file)
        except ResultsError as error:
            malformed += error.faults
    if malformed:
        raise ResultsError(malformed + (results.faults if results.declarations else []))
    # The order of declaration is the order of rows in tables.
    order = {name: index for index, name in enumerate(results.declarations)}
    results.studies = dict(sorted(results.studies.items(), key=lambda s: order.get(s[0], -1)))
    return results


def _add_file(results: Results, file: Path) -> None:
    tables = read_toml(file)
    for name, study in validate(ResultsFile, tables, file).studies.items():
        declaration = results.declarations.get(name)
        problems = [
            *integrity.edits(name, study, tables["studies"][name], results.content),
            *integrity.staleness(study, declaration, results.content.parent),
            *integrity.contradictions(study),
        ]
        if name in results.studies:
            problems.append(("origin", f"is also pinned in {results.files[name].name}"))
        if study.origin == "reported":
            remedy = "Correct it from the original publication."
        elif declaration:
            remedy = f"Undo the change, or run: {_measure_command(name)}"
        else:
            remedy = f"Declare it again, or run: ocr-omission remove {name}"
        results.faults += [
            Fault(file, line_of(file, ["studies", name, key]), f"study '{name}' {what}", remedy)
            for key, what in problems
        ]
        if problems:
            results.unsound.add(name)
        if declaration:
            own_name = name if declaration.corpus in (OWN_FILES, OWN_TABLE) else None
            shown = {"title": declaration.title or own_name, "columns": declaration.columns}
            study = study.model_copy(update=shown)
        results.studies[name], results.files[name] = study, file


def _measure_command(name: str) -> str:
    """Return the command in both forms, as a folder made by `init` has no Makefile."""
    return f"ocr-omission measure --study {name} (in a clone, make measure STUDY={name})"


def _suggest(name: str, known: Iterable[str]) -> str:
    known = sorted(known)
    close = get_close_matches(name, known, n=3)
    return (
        f"Did you mean {' or '.join(close)}?" if close else f"Choose from: {', '.join(known[:60])}."
    )
