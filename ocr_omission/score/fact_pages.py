"""A table's facts, grouped by the pages that they are on, with what the OCR read there."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import PurePosixPath

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import BugError
from ocr_omission.executors import Executor, Failure
from ocr_omission.files.documents import DocumentFiles
from ocr_omission.score.cells import FactTableError
from ocr_omission.score.outcomes import is_measurable
from ocr_omission.score.page_text import Pages, PageText, Placing, read_texts
from ocr_omission.score.table import Fact, FactRow

_MOST_FAULTS = 10
_NUMBERED = re.compile(r"(?:(.+?)\s*(?:#(?:page=)?|:|,? p(?:age|\.)? ?))?\s*(\d{1,6})")


@dataclass(frozen=True)
class FactPages:
    pages: Pages
    rows: Sequence[FactRow]
    text: PageText

    @property
    def facts(self) -> list[Fact]:
        """The facts, without their boxes if the output has no boxes to compare them with."""
        return [row.fact if self.text.placed else replace(row.fact, box=None) for row in self.rows]


def read_fact_pages(
    documents: Sequence[DocumentFiles],
    table: Sequence[FactRow],
    executor: Executor,
    *,
    place_all: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> list[FactPages]:
    """Group the measurable rows by page, and read the output of those pages.

    `place_all` converts the output's boxes to the page's pixels even where no fact has a box.
    """
    rows = [row for row in table if is_measurable(row.fact)]
    groups = _grouped(rows, _PageNames(page for each in documents for page in each.pages))
    otherwise = Placing.TRIED if place_all else Placing.NONE
    wanted = {
        pages: Placing.NEEDED if any(row.fact.box for row in group) else otherwise
        for pages, group in groups.items()
    }
    texts = read_texts(documents, wanted, executor, progress or (lambda done, total: None))
    read, faults = [], []
    for pages, group in groups.items():
        if not isinstance(text := texts[pages], Failure):
            read.append(FactPages(pages, group, text))
        elif text.cause == "bug":
            raise BugError(text.reason)
        else:
            faults.append(f"{group[0].where}: {text.reason}")
    _refuse(faults)
    return read


class _PageNames:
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


def _grouped(rows: Sequence[FactRow], names: _PageNames) -> dict[Pages, list[FactRow]]:
    groups: dict[Pages, list[FactRow]] = {}
    # A file's pages are many, so they are looked up once for each way of naming them.
    known: dict[tuple[str, bool], list[FactRow]] = {}
    faults = []
    for row in rows:
        try:
            if (naming := (row.page, bool(row.fact.box))) not in known:
                known[naming] = groups.setdefault(names.pages(row), [])
            known[naming].append(row)
        except FactTableError as error:
            faults.append(str(error))
        if len(faults) > _MOST_FAULTS:
            break
    _refuse(faults)
    return groups


def _refuse(faults: Sequence[str]) -> None:
    if faults:
        more = ["... and more."] if len(faults) > _MOST_FAULTS else []
        raise FactTableError(*faults[:_MOST_FAULTS], *more)
