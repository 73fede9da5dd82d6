"""Which files of OCR output belong to which image or PDF, and which pictures it only wrote."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath, PureWindowsPath
from urllib.parse import unquote

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files import file_names as names
from ocr_omission.files.folders import Entry, walk
from ocr_omission.files.page_files import PageFile
from ocr_omission.formats.page_output import UnknownFormatError
from ocr_omission.formats.registry import read_output
from ocr_omission.model.result import PassedOver

_NEVER_OUTPUT = (names.PAGE_SUFFIXES | names.UNREAD_SUFFIXES) - {".pdf"}
Folders = tuple[str, ...]
_PICTURE_FOLDER = re.compile(r"images|imgs|.+_artifacts")
_PICTURE_LINK = re.compile(rb"""(?:\]\(|src=["'])([^)"'\n]{1,300})[)"']""")
_MARKUP_SUFFIXES = (".md", ".mmd", ".html")

_log = logging.getLogger(__name__)


class Pairing:
    """Gives each output at or below `ocr` to the page file whose name it fits most closely."""

    def __init__(self, files: Sequence[PageFile], ocr: Path, encoding: str | None) -> None:
        self.files, self.ocr, self.encoding = files, ocr, encoding
        self.root = ocr if ocr.is_dir() else ocr.parent
        self.owners = by_key(files)
        self.passed_over: list[PassedOver] = []
        self.among_output: set[PageFile] = set()
        """Page files that lie in the folder of output themselves."""
        self.has_sources = False
        """Some file was paired by the sources that it names."""

    def run(self) -> None:
        pages = {file.path.resolve(): file for file in self.files}
        unnamed = []
        for entry in walk(self.ocr) if self.ocr.is_dir() else [Entry(self.ocr, hidden=False)]:
            path = entry.path
            if entry.hidden:
                continue
            if (page := pages.get(path.resolve())) is not None:
                self.among_output.add(page)
                if self._may_be_output(path):  # A searchable PDF is also its image's output.
                    number, owners = self._lookup(path.name, self._folders(path))
                    _give(path, number, [owner for owner in owners if owner is not page])
            elif entry.fault:
                self.passed_over.append(PassedOver(self._name(path), "unopened"))
            elif self._may_be_output(path) and not (self._by_source(path) or self._by_name(path)):
                unnamed.append(path)
        named = {file for file in self.files if file.has_output}
        for path in unnamed:
            if not self._by_folder(path, named) and not self._is_by_product(path):
                self.leave_unpaired([path])
        for file in self.files:
            self._keep_nearest(file)

    def leave_unpaired(self, paths: Sequence[Path]) -> None:
        outputs = (p for p in paths if names.suffix_of(p) in {".pdf", *names.OUTPUT_SUFFIXES})
        self.passed_over += [PassedOver(self._name(path), "unpaired") for path in outputs]

    def _may_be_output(self, path: Path) -> bool:
        is_ours_or_a_list = names.is_report(path) or names.is_list_of_outputs(path)
        return names.suffix_of(path) not in _NEVER_OUTPUT and not is_ours_or_a_list

    def _by_name(self, path: Path) -> bool:
        number, owners = self._lookup(path.name, self._folders(path))
        _give(path, number, owners)
        return bool(owners)

    def _by_folder(self, path: Path, named: set[PageFile]) -> bool:
        """a/result.mmd and a/page_3.md, for a file that has no output under its own name."""
        if not (match := names.nameless(path)):
            return False
        folders = (self.root.resolve().name, *self._folders(path))
        owners: list[PageFile] = []
        for at in reversed(range(len(folders))):
            if namesakes := self.owners.get(names.key(folders[at])):
                owners = namesakes.closest(folders[at], folders[1:at])
                break
        if len(self.files) == len(folders) == 1 and not names.nameless(self.files[0].path):
            owners = list(self.files)
        number = int(match[1]) if match[1] else None
        _give(path, number, [file for file in owners if file not in named])
        return bool(owners)

    def _by_source(self, path: Path) -> bool:
        """olmOCR and Surya write many documents into one file, named after none of them."""
        is_lines = names.suffix_of(path) == ".jsonl"
        if not is_lines and path.name != "results.json":
            return False
        try:
            outputs = read_output(path, self.encoding)
        except OcrOmissionError as error:
            # Otherwise the pages that it is for give the reason.
            if (
                is_lines
                and path != self.ocr
                and not self._lookup(path.name, self._folders(path))[1]
            ):
                _log.warning("%s", error)
            return False
        documents = defaultdict(list)
        for output in outputs:
            documents[output.source or ""].append(output)
        owners = {source: self._owners_of_source(source) for source in documents}
        if len(documents) == 1 and not any(owners.values()):
            return False
        self.has_sources = True
        for source, records in documents.items():
            for owner in owners[source]:
                owner.records += records
            if not owners[source]:
                self.passed_over.append(PassedOver(f"{self._name(path)}: {source}", "unpaired"))
        return True

    def _owners_of_source(self, source: str) -> list[PageFile]:
        # It takes either slash. A file in an archive is named as in a.tar.gz::b.pdf.
        path = PureWindowsPath(source.replace("::", "/"))
        for spelling in (path.name, path.stem):
            if namesakes := self.owners.get(names.key(spelling)):
                return namesakes.closest(spelling, path.parts[:-1])
        return []

    def _lookup(self, name: str, folders: Folders) -> tuple[int | None, list[PageFile]]:
        for stem, number in names.stems(name):
            if namesakes := self.owners.get(names.key(stem)):
                return number, namesakes.closest(stem, folders)
        return None, []

    def _is_by_product(self, path: Path) -> bool:
        original = names.original_of(path)
        is_raw = path.name == "model_output.json"  # MinerU's
        return is_raw or bool(original and self._lookup(original, self._folders(path))[1])

    def _keep_nearest(self, file: PageFile) -> None:
        """Of case1/page.json and case2/page.json, case1/page.png takes the first."""
        mirror, place = PurePath(file.name).parts[:-1], file.path.absolute().parts[:-1]
        folders = {path: self._folders(path) for path in file.outputs}
        near = [path for path, tail in folders.items() if tail == mirror] or [
            path for path, tail in folders.items() if tail and place[-len(tail) :] == tail
        ]
        if near:
            self.leave_unpaired([path for path in file.outputs if path not in near])
            file.outputs = near

    def _folders(self, path: Path) -> Folders:
        return path.parts[len(self.root.parts) : -1]

    def _name(self, path: Path) -> str:
        return "/".join((*self._folders(path), path.name))


def outputs_beside(
    files: Sequence[PageFile], given: Sequence[Path], encoding: str | None
) -> dict[PageFile, Path]:
    """Output for these PDFs, in the folders that were given or beside the files that were."""
    owners = by_key([file for file in files if names.suffix_of(file.path) == ".pdf"])
    folders = {path for path in given if owners and os.path.isdir(path)}  # noqa: PTH112
    paths = [entry.path for folder in sorted(folders) for entry in walk(folder) if not entry.hidden]
    for parent in {path.parent for path in given if owners and path not in folders}:
        # Programs that make a PDF searchable also save its text beside it.
        paths += (path for path in parent.glob("*") if names.suffix_of(path) != ".txt")
    found: dict[PageFile, Path] = {}
    for path in (path for path in paths if names.suffix_of(path) in names.OUTPUT_SUFFIXES):
        stems = [stem for stem, number in names.stems(path.name) if number in (None, 0, 1)]
        stems += [path.parent.name] if names.nameless(path) else []
        namesakes = next(filter(None, (owners.get(names.key(stem)) for stem in stems)), None)
        if namesakes and namesakes.files[0] not in found and _is_output(path, encoding):
            found |= dict.fromkeys(namesakes.files, path)
    return found


def _is_output(path: Path, encoding: str | None) -> bool:
    try:
        return path.is_file() and not names.is_report(path) and bool(read_output(path, encoding))
    except OcrOmissionError as error:
        return not isinstance(error, UnknownFormatError)


def _give(path: Path, number: int | None, owners: Sequence[PageFile]) -> None:
    for owner in owners:
        (owner.outputs if number is None else owner.parts.setdefault(number, [])).append(path)


class Namesakes:
    """Page files that share a name or a stem."""

    def __init__(self) -> None:
        self.files: list[PageFile] = []
        self._by_folder: dict[Folders, list[PageFile]] = defaultdict(list)
        self._by_tail: dict[Folders, list[PageFile]] = defaultdict(list)
        self._places: set[Folders] = set()

    def add(self, file: PageFile) -> None:
        self.files.append(file)
        self._by_folder[PurePath(file.name).parts[:-1]].append(file)
        self._places.add(place := file.path.absolute().parts[:-1])
        for start in range(len(place)):
            self._by_tail[place[start:]].append(file)

    def closest(self, stem: str, folders: Folders) -> list[PageFile]:
        """The output's sub-folder decides, then letter case."""
        files = self.files if len(self._places) == 1 else self._in(folders, stem)
        return [file for file in files if stem in (file.path.name, file.path.stem)] or files

    def _in(self, folders: Folders, stem: str) -> list[PageFile]:
        # MinerU and Marker add folders of their own below, as in x/a/auto/a.md.
        own = [at for at, folder in enumerate(folders) if names.key(folder) == names.key(stem)]
        candidates = [folders, *(folders[:at] for at in reversed(own))]
        for tried in candidates:
            if files := self._by_folder.get(tried) or self._by_tail.get(tried):
                return files
        # Others add folders above, as in markdown/pdfs/x/a.md.
        tails = (tried[start:] for tried in candidates for start in range(1, len(tried)))
        return next((self._by_tail[tail] for tail in tails if tail in self._by_tail), [])


def by_key(files: Sequence[PageFile]) -> dict[str, Namesakes]:
    index: dict[str, Namesakes] = defaultdict(Namesakes)
    stems = {names.key(file.path.stem) for file in files}
    for file in files:
        for spelling in _spellings(file.path, stems):
            index[spelling].add(file)
    return dict(index)


def _spellings(path: PurePath, stems: set[str]) -> Iterable[str]:
    stem = names.key(path.stem)
    # MinerU's copy of a document stands in for it, where that is all there is.
    copied = {stem.removesuffix("_origin")} - stems
    return {names.key(path.name), stem, *copied}


def by_products(files: Sequence[PageFile], among_output: Collection[PageFile]) -> set[PageFile]:
    """A file with output of its own is never one, nor is a file that was asked for by name."""
    paired = [file for file in files if file.has_output]
    unpaired = [f for f in files if f.searched and f in among_output and not f.has_output]
    if not unpaired:
        return set()
    outputs = [path.resolve() for file in paired for path in _outputs_of(file)]
    stems = {names.key(path.stem) for path in (*outputs, *(file.path for file in paired))}
    output_folders = {path.parent for path in outputs}
    page_folders = {file.path.resolve().parent for file in paired}
    linked = set(_linked_pictures(outputs))

    def is_by_product(path: Path) -> bool:
        original = names.original_of(path)
        if original and any(names.key(stem) in stems for stem, _ in names.stems(original)):
            return True
        # MinerU also saves pictures of tables and formulas, which its Markdown does not link.
        folder = path.parent
        beside_output = folder.parent in output_folders and folder not in page_folders
        return path in linked or (beside_output and bool(_PICTURE_FOLDER.fullmatch(folder.name)))

    return {file for file in unpaired if is_by_product(file.path.resolve())}


def _outputs_of(file: PageFile) -> list[Path]:
    return [*file.outputs, *(path for paths in file.parts.values() for path in paths)]


def _linked_pictures(outputs: Iterable[Path]) -> Iterator[Path]:
    for path in outputs:
        if names.suffix_of(path) in _MARKUP_SUFFIXES:
            with suppress(OSError):  # Its own pages will fail, and say why.
                links = _PICTURE_LINK.findall(path.read_bytes())
                yield from (path.parent / unquote(link) for link in links)
