"""The README's command, and `repair`, on parsers' tables. Only the labels say what is right."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Table, View, column
from eval.metrics.helpers.checked import CHECK, parts_of
from eval.stored.table_rule import FATES, Fate
from ocr_omission.errors import BugError, OcrOmissionError
from ocr_omission.model.boxes import Box

if TYPE_CHECKING:
    from eval.corpora.table_scoring import LabelledTable
    from ocr_omission.model.result import CheckResult


_WRECKED = ("misplaced", "flattened")


class TableItem(Row):
    parser: str = column(zh="解析器", en="The parser")
    table: int = column(
        zh="表格在文档中的序号，从 0 起", en="The table's number in its document, from 0"
    )
    table_fate: Fate = column(
        zh="按标注：right 正确，misplaced 错位，flattened 成了普通文字，unsure 无法判定",
        en="By the labels, whether it is right, misplaced, flattened or unsure",
    )
    rough_fate: Fate = column(zh="同上，按粗略规则", en="The same by the rough rule")
    repaired_fate: Fate = column(zh="修复后的结果", en="The same as table_fate, after repair")
    table_stopped: bool = column(zh="是否有发现与它重叠", en="Whether any finding overlaps it")
    table_named: bool = column(
        zh="是否有错位或成了普通文字的发现与它重叠",
        en="Whether a misplaced or flattened finding overlaps it",
    )


class TablesRow(Row):
    stray_table_findings: int = column(
        zh="不与任何标注表格重叠的表格发现数", en="Table findings that overlap no labelled table"
    )
    items: list[TableItem]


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
    "eval/stored/table_rule.py",
)
TABLES = Probe(TablesRow, _observe, code=_CODE, held_out_only=True)


class Stops(Table):
    """Of the tables of one fate. A table counts once for each parser."""

    stopped: Rate
    """By any finding."""
    named: Rate
    """By a finding about tables."""


class TableCheck(Metric):
    current_version = 2
    probes = (TABLES,)

    by_fate: dict[Fate, Stops]
    by_rough_fate: dict[Fate, Stops]
    strays: int
    restored: Rate
    """Misplaced and flattened tables that are right after repair."""
    worsened: Rate
    """Right tables that are not."""
    unsure_worsened: Rate
    """Unsure tables that are misplaced or flattened."""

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

    def figures(self) -> Iterator[Entry]:
        for rule, fates in (("tables", self.by_fate), ("rough_tables", self.by_rough_fate)):
            for fate, stops in fates.items():
                yield f"{rule}.{fate}", stops.stopped.total, "count"
                yield f"{rule}.{fate}_stopped", stops.stopped, "whole_percent"
                yield f"{rule}.{fate}_named", stops.named, "whole_percent"
        yield "tables.stray_findings", self.strays, "count"
        yield "tables.restored", self.restored, "whole_percent"
        yield "tables.worsened", self.worsened, "count"
        yield "tables.unsure_worsened", self.unsure_worsened, "count"
