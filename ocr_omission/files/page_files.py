"""The images and PDFs that were asked for. What could hold a page is never left out unsaid."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ocr_omission.decode.sources import pages_of
from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.file_names import (
    PAGE_SUFFIXES,
    UNREAD_SUFFIXES,
    is_surely_no_page,
    suffix_of,
)
from ocr_omission.files.folders import Entry, walk
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.result import PassedOver


@dataclass(eq=False)
class PageFile:
    path: Path
    name: str
    fault: str | None = None
    """Why it cannot be checked, where that shows before it is opened."""
    searched: bool = False
    """It was found in a folder, and not asked for by name."""
    outputs: list[Path] = field(default_factory=list)
    """Files that share its stem, each for all of it."""
    parts: dict[int, list[Path]] = field(default_factory=dict)
    """Files that add a number to its stem, each for some of its pages."""
    records: list[PageOutput] = field(default_factory=list)
    """Its pages in a file of many documents."""

    @property
    def has_output(self) -> bool:
        return bool(self.outputs or self.parts or self.records)


def find_page_files(
    given: Sequence[Path], ocr: Path | None
) -> tuple[list[PageFile], list[PassedOver]]:
    """Each file once, named as briefly as tells it apart. An empty folder stands for itself."""
    found: dict[Path, PageFile] = {}
    passed_over: list[PassedOver] = []
    for path in given:
        files = [PageFile(path, path.name or str(path))]
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            files[0].fault = f"The folder {path} holds no image or PDF."
            inside, others = _search(path, ocr)
            files, passed_over = inside or files, passed_over + others
        for file in files:
            found.setdefault(file.path.absolute(), file)
    times = Counter(file.name for file in found.values())
    for file in found.values():
        if times[file.name] > 1:
            file.name = file.path.as_posix()
    return list(found.values()), passed_over


def _search(folder: Path, ocr: Path | None) -> tuple[list[PageFile], list[PassedOver]]:
    entries = [entry for entry in walk(folder) if not is_surely_no_page(entry.path)]
    if ocr and folder.resolve() in ocr.resolve().parents:
        # Engines leave overlays and searchable PDFs among their output.
        below = folder / ocr.resolve().relative_to(folder.resolve())
        entries = [entry for entry in entries if not entry.path.is_relative_to(below)]
    drawable = {e.path.with_suffix("") for e in entries if suffix_of(e.path) in PAGE_SUFFIXES}
    files, passed_over = [], []
    for entry in sorted(entries, key=_natural_order):
        path, suffix = entry.path, suffix_of(entry.path)
        name = path.relative_to(folder).as_posix() if path != folder else str(folder)
        if entry.hidden:
            if entry.fault or suffix in PAGE_SUFFIXES:
                passed_over.append(PassedOver(name, "hidden"))
        elif entry.fault:
            files.append(PageFile(path, name, f"{name} {entry.fault}."))
        elif suffix in PAGE_SUFFIXES or _opens_as_page(path):
            files.append(PageFile(path, name, searched=True))
        elif suffix in UNREAD_SUFFIXES and path.with_suffix("") not in drawable:
            advice = f"{suffix} files are not read. Save {name} as a PDF or an image."
            files.append(PageFile(path, name, advice, searched=True))
        else:
            passed_over.append(PassedOver(name, "no_page"))
    return files, passed_over


def _opens_as_page(path: Path) -> bool:
    """Scanners and mail programs also save pages as scan.001, or with no extension."""
    try:
        return suffix_of(path) not in UNREAD_SUFFIXES and bool(pages_of(path))
    except OcrOmissionError:
        return False


def _natural_order(entry: Entry) -> list[str | int]:
    pieces = re.split(r"([0-9]+)", entry.path.as_posix())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
