"""Pictures and PDFs that an OCR program wrote, where its output lies among the pages."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ocr_omission.files import file_names as names
from ocr_omission.files.page_files import PageFile

_PICTURE_FOLDER = re.compile(r"images|imgs|.+_artifacts")
_PICTURE_LINK = re.compile(rb"""(?:\]\(|src=["'])([^)"'\n]{1,300})[)"']""")
_MARKUP_SUFFIXES = (".md", ".mmd", ".html")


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
