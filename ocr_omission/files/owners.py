"""Finds the page file that a name points at, in a time that does not grow with its namesakes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from ocr_omission.files.file_names import key
from ocr_omission.files.page_files import PageFile

Folders = tuple[str, ...]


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
        own = [at for at, folder in enumerate(folders) if key(folder) == key(stem)]
        candidates = [folders, *(folders[:at] for at in reversed(own))]
        for tried in candidates:
            if files := self._by_folder.get(tried) or self._by_tail.get(tried):
                return files
        # Others add folders above, as in markdown/pdfs/x/a.md.
        tails = (tried[start:] for tried in candidates for start in range(1, len(tried)))
        return next((self._by_tail[tail] for tail in tails if tail in self._by_tail), [])


def by_key(files: Sequence[PageFile]) -> dict[str, Namesakes]:
    index: dict[str, Namesakes] = defaultdict(Namesakes)
    stems = {key(file.path.stem) for file in files}
    for file in files:
        for spelling in _spellings(file.path, stems):
            index[spelling].add(file)
    return dict(index)


def _spellings(path: PurePath, stems: set[str]) -> Iterable[str]:
    stem = key(path.stem)
    # MinerU's copy of a document stands in for it, where that is all there is.
    copied = {stem.removesuffix("_origin")} - stems
    return {key(path.name), stem, *copied}
