"""What a table's `page` column points at."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import PurePosixPath

from ocr_omission.decode.sources import PageSource
from ocr_omission.score.cells import FactTableError
from ocr_omission.score.table import FactRow

Pages = tuple[PageSource, ...]
"""What a fact is said to be on: one page, or all of a file's."""

_NUMBERED = re.compile(r"(?:(.+?)\s*(?:#(?:page=)?|:|,? p(?:age|\.)? ?))?\s*(\d{1,6})")


class PageNames:
    """A file's name or stem means all its pages, and `name#3` one of them.

    A bare number will do where there is only one file.
    """

    def __init__(self, sources: Iterable[PageSource]) -> None:
        self.files: dict[str, list[PageSource]] = defaultdict(list)
        for source in sources:
            self.files[source.name].append(source)
        self.by_key: dict[str, set[str]] = defaultdict(set)
        for name in self.files:
            path = PurePosixPath(name)
            for spelling in (name, path.name, path.stem, str(path.parent / path.stem)):
                self.by_key[_key(spelling)].add(name)

    def pages(self, row: FactRow) -> Pages:
        if pages := self._file(row.page, row):
            if row.fact.box and len(pages) > 1:
                raise FactTableError(
                    f"{row.where}: a fact with a box needs its page, as in {pages[0].name}#2."
                )
            return tuple(pages)
        if numbered := _NUMBERED.fullmatch(row.page.lower()):
            name, number = numbered[1], int(numbered[2])
            only = next(iter(self.files.values())) if len(self.files) == 1 else []
            if pages := self._file(name, row) if name else only:
                if not 1 <= number <= len(pages):
                    raise FactTableError(f"{row.where}: {pages[0].name} has no page {number}.")
                return (pages[number - 1],)
        near = get_close_matches(row.page, list(self.files), n=1)
        hint = f" Did you mean '{near[0]}'?" if near else ""
        raise FactTableError(f"{row.where}: '{row.page}' is not among the pages.{hint}")

    def _file(self, written: str, row: FactRow) -> list[PageSource]:
        if written in self.files:
            return self.files[written]
        # A pasted path may start further up than the pages' folder.
        parts = _key(written).split("/")
        for start in range(len(parts)):
            names = sorted(self.by_key.get("/".join(parts[start:]), ()))
            if len(names) > 1:
                raise FactTableError(f"{row.where}: '{written}' could be {' or '.join(names[:3])}.")
            if names:
                return self.files[names[0]]
        return []


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
