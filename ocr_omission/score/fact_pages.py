"""A table's facts, grouped by the pages that they are on, with what the OCR read there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ocr_omission.errors import BugError
from ocr_omission.executors import Executor, Failure
from ocr_omission.files.documents import Document
from ocr_omission.score.cells import FactTableError
from ocr_omission.score.fact import Fact
from ocr_omission.score.outcomes import is_measurable
from ocr_omission.score.page_names import PageNames, Pages
from ocr_omission.score.page_text import PageText, Placing, read_texts
from ocr_omission.score.respelling import warn_of_respelling
from ocr_omission.score.table import FactRow

_MOST_FAULTS = 10


@dataclass(frozen=True)
class FactPages:
    pages: Pages
    rows: Sequence[FactRow]
    text: PageText

    @property
    def facts(self) -> list[Fact]:
        """Without their boxes, if the output has none to hold them against."""
        return [row.fact if self.text.placed else replace(row.fact, box=None) for row in self.rows]


def read_fact_pages(
    documents: Sequence[Document],
    table: Sequence[FactRow],
    executor: Executor,
    *,
    place_all: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> list[FactPages]:
    """The measurable rows. `place_all` lays boxes on their page even where no fact has a box."""
    rows = [row for row in table if is_measurable(row.fact)]
    groups = _grouped(rows, PageNames(page for each in documents for page in each.pages))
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
    warn_of_respelling((row, each.text) for each in read for row in each.rows)
    return read


def _grouped(rows: Sequence[FactRow], names: PageNames) -> dict[Pages, list[FactRow]]:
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
