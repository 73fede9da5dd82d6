"""Where a page's bytes are. A source is cheap to hold and to send to a worker."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from ocr_omission.errors import UnreadablePageError
from ocr_omission.limits import MAX_PAGE_FILE_BYTES, refuse_large_file
from ocr_omission.model.page import Page


@dataclass(frozen=True)
class PageSource:
    """Page `number` of a file, given as its path or as its bytes."""

    name: str
    file: Path | bytes = field(repr=False)
    number: int = 1

    def digest(self) -> str:
        """Identifies the page by its bytes, for the cache."""
        if isinstance(self.file, bytes):
            return f"{hashlib.sha256(self.file).hexdigest()}:{self.number}"
        try:
            refuse_large_file(self.file, MAX_PAGE_FILE_BYTES)
            status = self.file.stat()
            version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            return f"{_hash_once(self.file, version)}:{self.number}"
        except OSError as error:
            raise UnreadablePageError(f"{self.name}: {error.strerror}") from error

    def load(self) -> Page:
        from ocr_omission.decode import decode

        return decode(self)


@lru_cache(maxsize=64)
def _hash_once(path: Path, version: tuple[int, ...]) -> str:
    """The pages of one file share its hash, for as long as the file is unchanged."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def pages_of(path: Path, name: str | None = None) -> list[PageSource]:
    """One source for each page of an image or PDF."""
    from ocr_omission.decode import count_pages

    first = PageSource(name or path.name, path)
    return [replace(first, number=n + 1) for n in range(count_pages(first))]
