"""Fill in and check every page of every language at once, with no help from MkDocs."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from eval.results import Fault, Figure, Results, ResultsError, load
from eval.results.claims import Claims
from macros import frame
from macros.checks import claims, twins
from macros.checks.meaning import check_meaning
from macros.checks.names import Names
from macros.checks.page import Doubt, Page
from macros.checks.wording import check_page
from macros.context import Context
from macros.drift import Move, moves
from macros.labels import Labels
from macros.registry import MACROS
from macros.reviewed import Review, read_reviews
from macros.source import FilledPage, Source


class Site:
    def __init__(
        self,
        pages: Iterable[Path],
        content: Path,
        languages: Sequence[str],
        settings: Path | None = None,
    ) -> None:
        self.content, self.languages = content, languages
        self.labels = Labels.load(content)
        self.claims = Claims.load(content)
        self.results: Results | None = None
        self.pages: dict[Path, FilledPage] = {}
        """Empty if the results cannot be read."""
        self.printed: dict[str, Figure] = {}
        self._found: list[Fault] = [*self.claims.faults, *self.labels.faults]
        try:
            self.results = load(content)
            self._found += self.results.faults
        except ResultsError as error:
            self._found += error.faults
        names = Names(self.results, self._wording) if self.results else None
        sources = self._read(pages)
        self._check(sources, names)
        self._found += frame.check_labels(self.labels, languages)
        self._found += frame.check_titles(self.results, languages) if self.results else ()
        self._found += frame.check_settings(settings, names) if settings else ()

        self.shown: dict[str, list[Figure]] = {self.name_of(one.file): [] for one in sources}
        """By page, as are the next four."""
        for file, page in self.pages.items():
            self.shown[self.name_of(file)] += page.shown
        self.doubts: dict[str, list[Doubt]] = defaultdict(list)
        for doubt in self._found:
            if isinstance(doubt, Doubt):
                self.doubts[self.name_of(doubt.file)].append(doubt)
        self.reviews = self._read_reviews()
        self.current = {name: self._record(name) for name in self.shown}
        self.held: dict[str, list[Move]] = {}
        for name, shown in self.shown.items():
            moved = moves(self.reviews[name], self.current[name], shown)
            if any(move.reason for move in moved):
                self.held[name] = moved

    @property
    def errors(self) -> list[Fault]:
        """What only an edit or a new measurement can fix."""
        return [f for f in self._unaccepted() if not isinstance(f, Doubt) or f.is_certain]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [f for f in self._unaccepted() if isinstance(f, Doubt) and not f.is_certain]

    @property
    def faults(self) -> list[Fault]:
        return [*self.errors, *self.open_doubts, *map(self._hold, self.held)]

    @property
    def calls_downloads(self) -> bool:
        calls = (call for page in self.pages.values() for call in page.made)
        return any(call.macro == "downloads" for call in calls)

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the author's own studies are measured from."""
        declared = self.results.declarations.values() if self.results else ()
        paths = (path for declaration in declared for path in declaration.paths.values())
        return [self.content.parent / Path(path).expanduser() for path in paths]

    def name_of(self, file: Path) -> str:
        """`post` for docs/post.en.md and its twins. Any other file goes by its path."""
        page = file.with_suffix("").with_suffix("") if file.suffix == ".md" else file
        return Path(os.path.relpath(page, self.content.parent)).as_posix().removeprefix("docs/")

    def versions_of(self, name: str) -> dict[Path, FilledPage]:
        return {file: page for file, page in self.pages.items() if self.name_of(file) == name}

    def _record(self, name: str) -> Review:
        if not self.results:
            return Review()
        pages = self.versions_of(name).values()
        quoted = [figure for page in pages for figure in page.quoted]
        lists = {k: v for page in pages for own in page.lists.values() for k, v in own.items()}
        return Review.of(self.shown[name], quoted, lists, self.results)

    def _unaccepted(self) -> Iterator[Fault]:
        for fault in dict.fromkeys(self._found):
            if not (
                isinstance(fault, Doubt)
                and fault.phrase in self.reviews[self.name_of(fault.file)].phrases
            ):
                yield fault

    def _hold(self, name: str) -> Fault:
        first, *others = (move for move in self.held[name] if move.reason)
        file, line = next(
            (file, call.line)
            for file, page in self.versions_of(name).items()
            for call in page.calls_showing({first.name})
        )
        moved = f"{first}{f', and {len(others)} more' if others else ''}"
        message = f'The page "{name}" is held, as its figures have moved ({moved})'
        return Fault(file, line, message, "Read it again with: ocr-omission review")

    def _read_reviews(self) -> dict[str, Review]:
        names = {*self.shown, *self.doubts}
        try:
            reviews = read_reviews(self.content, names)
        except ResultsError as error:
            self._found += error.faults
            reviews = {"": Review()}
        return {
            name: reviews[""].model_copy(deep=True) for name in names - reviews.keys()
        } | reviews

    def _wording(self, key: str) -> Mapping[str, str]:
        label = self.labels.find(key)
        return label.wording if label else {}

    def _read(self, pages: Iterable[Path]) -> list[Source]:
        sources = []
        for file in sorted(pages):
            lang = Path(file.stem).suffix.removeprefix(".")
            if lang not in self.languages:
                name = Path(file.stem).stem
                names = " and ".join(f"{name}.{known}.md" for known in self.languages)
                message = "The page is in none of the site's languages"
                self._found.append(Fault(file, 1, message, f"Write it as {names}."))
            else:
                sources.append(Source(file, lang))
        return sources

    def _check(self, sources: Sequence[Source], names: Names | None) -> None:
        results = self.results
        studies = [*results.declarations, *results.studies] if results else []
        versions: dict[str, dict[str, Page]] = defaultdict(dict)
        for source in sources:
            page = versions[self.name_of(source.file)][source.lang] = source.page
            self._found += [*source.faults, *source.shadowing(studies)]
            shown = []
            if results and names:
                context = Context(results, self.labels, source.lang, claims=self.claims.by_name)
                context = replace(context, printed=self.printed)
                filled = self.pages[source.file] = source.fill(context)
                self._found += [*filled.faults, *check_meaning(page, filled.made, names)]
                shown = filled.shown
            self._found += check_page(page, MACROS, names, shown)
        for version in versions.values():
            self._found += twins.check_twins(version, self.languages)
        self._found += claims.check_untied([source.page for source in sources])
        if results:
            made = [(file, call) for file, page in self.pages.items() for call in page.made]
            self._found += claims.check_claims(made, self.claims.by_name, results)
