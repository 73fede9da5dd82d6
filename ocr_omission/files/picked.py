"""Copy the output that `compare` picked for each document into one folder."""

import filecmp
import logging
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import OcrOmissionError
from ocr_omission.files import copies
from ocr_omission.files.documents import DocumentFiles
from ocr_omission.files.file_names import PAGE_SUFFIXES, suffix_of
from ocr_omission.files.gathering import Inputs
from ocr_omission.files.outputs import TextLayer
from ocr_omission.files.page_files import PageFile

_PICTURE = re.compile(r"""!\[[^\]]*\]\(<?([^()<>"\n]+)|<img\b[^<>]*\bsrc=["']([^"'\n]+)""")
_PICTURE_SUFFIXES = {*PAGE_SUFFIXES, ".svg", ".gif"} - {".pdf"}

_log = logging.getLogger(__name__)


def refuse_uncopyable(outputs: Sequence[Path], inputs: Sequence[Inputs], folder: Path) -> None:
    """Refuse, before any page is read, what `copy_picked` could not do."""
    for output, each in zip(outputs, inputs, strict=True):
        copies.refuse_among_originals(folder, output)
        files = [file for one in each.documents for file in _files_of(one, output).values()]
        if shared := [file for file, times in Counter(files).items() if times > 1]:
            raise OcrOmissionError(
                f"{shared[0]} holds several documents, so --to cannot copy one of them. "
                "Give each document a file of its own."
            )


def copy_picked(
    outputs: Sequence[Path], inputs: Sequence[Inputs], picks: Sequence[int | None], folder: Path
) -> list[tuple[str, ...]]:
    """Copy each document's files from the output at that position. Return the copies' names.

    What an earlier run picked for a document is removed, so that no document has two outputs.
    """
    cache, documents = Cache(), inputs[0].documents
    keys = [cache_key("picked", str(folder.resolve()), each.pages[0].name) for each in documents]
    chosen: dict[str, Path] = {}
    names, outdated, originals = [], set[str](), list[Path]()
    for number, pick in enumerate(picks):
        rivals = [_files_of(i.documents[number], o) for o, i in zip(outputs, inputs, strict=True)]
        outdated.update(cache.get(keys[number]) or (), *rivals)
        originals += (file for files in rivals for file in files.values())
        files = {} if pick is None else rivals[pick]
        if taken := files.keys() & chosen.keys():
            raise OcrOmissionError(f"Two documents' copies would be named {min(taken)}.")
        names.append(tuple(files))
        chosen |= files
    for name, picture in [each for copy in chosen.items() for each in _pictures_in(*copy)]:
        if not filecmp.cmp(chosen.setdefault(name, picture), picture, shallow=False):
            _log.warning(
                "%s was not copied, as another output has a picture of that name.", picture
            )
    originals += (p.file for each in documents for p in each.pages if isinstance(p.file, Path))
    copies.write_copies(chosen, folder, originals, outdated - chosen.keys())
    for key, each in zip(keys, names, strict=True):
        cache.put(key, each)
    return names


def _files_of(document: DocumentFiles, output: Path) -> dict[str, Path]:
    """Return a document's files of output, by the names that their copies get."""
    given, page = document.given, document.pages[0]
    if isinstance(given, PageFile):
        files = [*given.outputs, *(path for paths in given.parts.values() for path in paths)]
        files += (Path(record.file) for record in given.records)
        # Some parsers leave a copy of the PDF beside their output.
        files = [file for file in files if suffix_of(file) != ".pdf"] or files
    else:
        files = [page.file] if isinstance(given, TextLayer) and isinstance(page.file, Path) else []
    if output.is_dir():
        return {Path(os.path.relpath(file, output)).as_posix(): file for file in files}
    # The copy of docling.md is named after its document, so that it pairs with it.
    stem, is_one = Path(page.name).stem, page.name == document.pages[-1].name
    is_named = output.name.startswith(f"{stem}.") or not is_one
    return {file.name if is_named else stem + file.suffix: file for file in files}


def _pictures_in(name: str, file: Path) -> Iterator[tuple[str, Path]]:
    """Yield the pictures that Markdown or HTML shows from its folder, by their copies' names."""
    if suffix_of(file) not in (".md", ".markdown", ".mmd", ".html", ".htm"):
        return
    for links in _PICTURE.findall(file.read_text("utf-8", errors="replace")):
        link = Path(unquote("".join(links).strip()))
        picture = file.parent / link
        is_below = not link.is_absolute() and ".." not in link.parts
        # Path.is_file raises for a name that is too long, as an inline picture's is.
        if is_below and suffix_of(link) in _PICTURE_SUFFIXES and os.path.isfile(picture):  # noqa: PTH113
            yield (Path(name).parent / link).as_posix(), picture
