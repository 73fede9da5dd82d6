"""Which files of OCR output belong to which image or PDF."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePath, PureWindowsPath

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files import file_names as names
from ocr_omission.files.folders import Entry, walk
from ocr_omission.files.owners import Folders, by_key
from ocr_omission.files.page_files import PageFile
from ocr_omission.files.passed_over import PassedOver
from ocr_omission.formats.registry import read_output

_NEVER_OUTPUT = (names.PAGE_SUFFIXES | names.UNREAD_SUFFIXES) - {".pdf"}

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
        return names.suffix_of(path) not in _NEVER_OUTPUT and not names.is_report(path)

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
        """olmOCR writes many documents into one file, which is named after none of them."""
        if names.suffix_of(path) != ".jsonl":
            return False
        try:
            outputs = read_output(path, self.encoding)
        except OcrOmissionError as error:
            # Otherwise the pages that it is for give the reason.
            if path != self.ocr and not self._lookup(path.name, self._folders(path))[1]:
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
        path = PureWindowsPath(source)  # which takes either slash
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
        return bool(original and self._lookup(original, self._folders(path))[1])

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


def _give(path: Path, number: int | None, owners: Sequence[PageFile]) -> None:
    for owner in owners:
        (owner.outputs if number is None else owner.parts.setdefault(number, [])).append(path)
