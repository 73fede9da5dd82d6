"""The README's command, and `repair`, on parsers' tables. Only the labels say what is right."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Rows, Table, View, column
from eval.metrics.helpers.checked import CHECK, parts_of, refuse_bugs
from eval.metrics.helpers.parsed import split_by_parser
from eval.metrics.helpers.tabled import SCORER, FateRow, LookupRates, LookupRow, tabled_document
from eval.stored.table_rule import FATES, Answer, Fate
from ocr_omission.model.boxes import Box

if TYPE_CHECKING:
    from eval.corpora.table_scoring import LabelledTable
    from ocr_omission.model.result import CheckResult


_BROKEN_BODY = ("misplaced", "flattened")


class TableItem(FateRow, LookupRow):
    parser: str = column(zh="解析器", en="The parser")
    repaired_fate: Fate = column(zh="修复后的判定", en="Its class after repair")
    table_stopped: bool = column(
        zh="check 是否在该表格范围内报错", en="Whether any error overlaps it"
    )
    table_named: bool = column(
        zh="是否有错位或散成文字的错误与它重叠",
        en="Whether a misplaced or flattened error overlaps it",
    )
    repaired_right: int = column(zh="修复后取对的", en="Lookups that are right after repair")
    repaired_wrong: int = column(
        zh="修复后查到了别的数的", en="Lookups that give another number after repair"
    )
    lookups_worsened: int = column(
        zh="修复前取对、修复后取不对的", en="Lookups that were right, and are not after repair"
    )


class TablesRow(Row):
    stray_table_findings: int = column(
        zh="不与任何标注表格重叠的表格错误数", en="Table errors that overlap no labelled table"
    )
    items: list[TableItem]


def _observe(view: View) -> TablesRow:
    from eval.corpora.table_scoring import ParsedOutput, look_up, score_table

    document = tabled_document(view)
    items, strays = [], 0
    with tempfile.TemporaryDirectory() as folder:
        pages = document.pages_in(Path(folder))
        for parser, markdown in document.outputs.items():
            (file := Path(folder, f"{parser}.md")).write_text(markdown, "utf-8")
            result = ocr_omission.check_pages(pages, ocr=file, jobs=0)
            refuse_bugs(result.pages)
            before = after = ParsedOutput(markdown)
            if result.exit_code:
                copies = Path(folder, "copies")
                repaired = ocr_omission.repair_pages(pages, ocr=file, to=copies, jobs=0)
                refuse_bugs(repaired.remaining.pages)
                after = ParsedOutput((copies / file.name).read_text("utf-8"))
            findings = _findings(result, document.tables)
            strays += sum(kind in _BROKEN_BODY and not tables for kind, tables in findings)
            old, new = (look_up(document.tables, output) for output in (before, after))
            for number, table in enumerate(document.tables):
                kinds = {kind for kind, tables in findings if number in tables}
                items.append(
                    TableItem(
                        parser=parser,
                        table=number,
                        table_fate=score_table(table, before).fate,
                        repaired_fate=score_table(table, after).fate,
                        table_stopped=bool(kinds),
                        table_named=not kinds.isdisjoint(_BROKEN_BODY),
                        **_lookup_columns(old[number], new[number]),
                    )
                )
    return TablesRow(stray_table_findings=strays, items=items)


def _lookup_columns(before: list[Answer], after: list[Answer]) -> dict[str, int]:
    pairs = zip(before, after, strict=True)
    return {
        "lookups": len(before),
        "lookups_right": before.count("right"),
        "lookups_wrong": before.count("wrong"),
        "repaired_right": after.count("right"),
        "repaired_wrong": after.count("wrong"),
        "lookups_worsened": sum(old == "right" != new for old, new in pairs),
    }


def _findings(result: CheckResult, tables: tuple[LabelledTable, ...]) -> list[tuple[str, set[int]]]:
    """The kind of each, and the tables that it overlaps. An unchecked page flags all of its own."""
    found: list[tuple[str, set[int]]] = []
    for page in result.pages:
        size = page.width or 1, page.height or 1
        boxes = [(str(fault.kind), fault.place) for fault in parts_of(page.errors)]
        for kind, box in boxes if page.status == "checked" else [(page.status, Box(0, 0, *size))]:
            under = {n for n, each in enumerate(tables) if each.is_under(box, page.page - 1, size)}
            found.append((kind, under))
    return found


_CODE = (*CHECK, *SCORER, "eval/corpora/icdar2013.py")
TABLES = Probe(TablesRow, _observe, code=_CODE, held_out_only=True)


class Stops(Table):
    """The tables of one class that `check` flags."""

    stopped: Rate
    """By any error."""
    named: Rate
    """By an error about tables."""

    @classmethod
    def of(cls, tables: Rows[TableItem], fate: Fate) -> Self:
        rows = tables.where(lambda row: row.table_fate == fate)
        return cls(
            stopped=rows.share(lambda row: row.table_stopped),
            named=rows.share(lambda row: row.table_named),
        )

    def figures(self, key: str) -> Iterator[Entry]:
        yield key, self.stopped.total, "count"
        yield f"{key}_stopped", self.stopped, "whole_percent"
        yield f"{key}_named", self.named, "whole_percent"


class RepairedLookups(Table):
    before: LookupRates
    after: LookupRates
    worsened: Rate
    """Right lookups that are not right after repair."""

    @classmethod
    def of(cls, tables: Rows[TableItem]) -> Self:
        before = tables.flat(lambda t: [(t.lookups_right, t.lookups_wrong, t.lookups)])
        after = tables.flat(lambda t: [(t.repaired_right, t.repaired_wrong, t.lookups)])
        return cls(
            before=LookupRates.of(before),
            after=LookupRates.of(after),
            worsened=tables.pooled(lambda t: t.lookups_worsened, lambda t: t.lookups_right),
        )


class Effects(Table):
    """What `check` and `repair` did to the tables of one parser, or of all."""

    by_fate: dict[Fate, Stops]
    restored: Rate
    """Tables with a broken header or body that are right after repair."""
    worsened: Rate
    """Right tables that are not."""
    body_worsened: Rate | None = None
    """Tables with only a broken header whose body is not right after repair."""
    unsure_worsened: Rate
    """Unsure tables that are misplaced or flattened after repair."""
    lookups: RepairedLookups | None = None

    @staticmethod
    def of(tables: Rows[TableItem]) -> Effects:
        def became(fate: Fate, is_worse: Callable[[Fate], bool]) -> Rate:
            rows = tables.where(lambda row: row.table_fate == fate)
            return rows.share(lambda row: is_worse(row.repaired_fate))

        return Effects(
            by_fate={fate: Stops.of(tables, fate) for fate in FATES},
            restored=tables.where(lambda row: row.table_fate != "right").share(
                lambda row: row.repaired_fate == "right", lambda row: row.table_fate == "unsure"
            ),
            worsened=became("right", lambda fate: fate != "right"),
            body_worsened=became("broken_header", lambda f: f not in ("right", "broken_header")),
            unsure_worsened=became("unsure", lambda fate: fate in _BROKEN_BODY),
            lookups=RepairedLookups.of(tables) if any(row.lookups for row in tables) else None,
        )

    def figures_under(self, key: str) -> Iterator[Entry]:
        for fate, stops in self.by_fate.items():
            yield from stops.figures(f"{key}.{fate}")
        yield f"{key}.restored", self.restored, "whole_percent"
        yield f"{key}.worsened", self.worsened, "count"
        yield f"{key}.body_worsened", self.body_worsened, "count"
        yield f"{key}.unsure_worsened", self.unsure_worsened, "count"
        if self.lookups:
            yield f"{key}.lookups", self.lookups.before.right.total, "count"
            yield from self.lookups.before.figures(f"{key}.before")
            yield from self.lookups.after.figures(f"{key}.after")
            yield f"{key}.lookups_worsened", self.lookups.worsened, "count"


class TableCheck(Metric, Effects):
    """In the totals, a table counts once for each parser."""

    current_version = 3
    probes = (TABLES,)

    strays: int
    by_parser: dict[str, Effects] = {}
    by_rough_fate: dict[Fate, Stops] = {}
    """Only versions 1 and 2 have this: the same by a simpler scorer."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        documents = records.of(TABLES)
        tables = documents.flat(lambda document: document.items)
        return cls(
            **dict(Effects.of(tables)),
            strays=sum(document.stray_table_findings for document in documents),
            by_parser={name: Effects.of(own) for name, own in split_by_parser(tables).items()},
        )

    def figures(self) -> Iterator[Entry]:
        yield from self.figures_under("tables")
        yield "tables.stray_findings", self.strays, "count"
        for parser, own in self.by_parser.items():
            yield from own.figures_under(f"tables.{parser.replace('-', '_')}")
        for fate, stops in self.by_rough_fate.items():
            yield from stops.figures(f"rough_tables.{fate}")
