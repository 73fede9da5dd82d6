"""The README's command, and `repair`, on parsers' tables. Only the labels say what is right."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self

import ocr_omission
from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.base.checked import CHECK, parts_of
from eval.stored import table_check as stored
from eval.stored.table_check import FATES, Fate, Stops, TableItem, TablesRow
from ocr_omission.errors import BugError, OcrOmissionError
from ocr_omission.model.boxes import Box

if TYPE_CHECKING:
    from eval.corpora.table_scoring import LabelledTable
    from ocr_omission.model.result import CheckResult

_WRECKED = ("misplaced", "flattened")


def _observe(view: View) -> TablesRow:
    from eval.corpora.icdar2013 import TabledDocument
    from eval.corpora.table_scoring import ParsedOutput, score_roughly, score_table

    document = view.labels
    if not isinstance(document, TabledDocument):
        raise OcrOmissionError(
            "`table_check` needs labelled tables, as icdar2013 and edgar-pdf have."
        )
    items, strays = [], 0
    with tempfile.TemporaryDirectory() as folder:
        pages = document.pages_in(Path(folder))
        for parser, markdown in document.outputs.items():
            (file := Path(folder, f"{parser}.md")).write_text(markdown, "utf-8")
            result = ocr_omission.check_pages(pages, ocr=file, jobs=0)
            _refuse_bugs(result)
            before = after = ParsedOutput(markdown)
            if result.exit_code:
                copies = Path(folder, "copies")
                repaired = ocr_omission.repair_pages(pages, ocr=file, to=copies, jobs=0)
                _refuse_bugs(repaired.remaining)
                after = ParsedOutput((copies / file.name).read_text("utf-8"))
            findings = _findings(result, document.tables)
            strays += sum(kind in _WRECKED and not tables for kind, tables in findings)
            items += [
                TableItem(
                    parser=parser,
                    table=number,
                    table_fate=score_table(table, before).fate,
                    rough_fate=score_roughly(table, before),
                    repaired_fate=score_table(table, after).fate,
                    table_stopped=any(number in on for _, on in findings),
                    table_named=any(number in on and kind in _WRECKED for kind, on in findings),
                )
                for number, table in enumerate(document.tables)
            ]
    return TablesRow(stray_table_findings=strays, items=items)


def _refuse_bugs(result: CheckResult) -> None:
    """Or a crash would count as stopping every table of its page."""
    if any(page.bug for page in result.pages):
        raise BugError("`check` met a bug, whose traceback is above.")


def _findings(result: CheckResult, tables: tuple[LabelledTable, ...]) -> list[tuple[str, set[int]]]:
    """The kind of each, and the tables that it overlaps. An unchecked page stops all of its own."""
    found: list[tuple[str, set[int]]] = []
    for page in result.pages:
        size = page.width or 1, page.height or 1
        boxes = [(str(fault.kind), fault.place) for fault in parts_of(page.errors)]
        for kind, box in boxes if page.status == "checked" else [(page.status, Box(0, 0, *size))]:
            under = {n for n, each in enumerate(tables) if each.is_under(box, page.page - 1, size)}
            found.append((kind, under))
    return found


_CODE = (
    *CHECK,
    "eval/corpora/icdar2013.py",
    "eval/corpora/table_scoring.py",
    "eval/stored/table_check.py",
)
TABLES = Probe(TablesRow, _observe, code=_CODE, held_out_only=True)


class TableCheck(Metric, stored.TableCheck):
    probes = (TABLES,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        documents = records.of(TABLES)
        tables = documents.flat(lambda document: document.items)

        def stops(fate: Fate, fate_of: Callable[[TableItem], Fate]) -> Stops:
            rows = tables.where(lambda row: fate_of(row) == fate)
            return Stops(
                stopped=rows.share(lambda row: row.table_stopped),
                named=rows.share(lambda row: row.table_named),
            )

        return cls(
            by_fate={fate: stops(fate, lambda row: row.table_fate) for fate in FATES},
            by_rough_fate={fate: stops(fate, lambda row: row.rough_fate) for fate in FATES},
            strays=sum(document.stray_table_findings for document in documents),
            restored=tables.where(lambda row: row.table_fate != "right").share(
                lambda row: row.repaired_fate == "right", lambda row: row.table_fate == "unsure"
            ),
            worsened=tables.where(lambda row: row.table_fate == "right").share(
                lambda row: row.repaired_fate != "right"
            ),
            unsure_worsened=tables.where(lambda row: row.table_fate == "unsure").share(
                lambda row: row.repaired_fate in _WRECKED
            ),
        )
