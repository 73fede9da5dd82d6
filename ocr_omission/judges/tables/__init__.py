"""Hold the output's cells against the tables on the page. A wrecked table is one charge."""

from collections.abc import Collection, Container, Iterator, Sequence
from itertools import groupby

from ocr_omission.judges.tables.faults import REMARKS, Fault, broken_rows, loose_rows, misplacements
from ocr_omission.judges.tables.rebuilding import edits_for
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.layout.tables import tables_of
from ocr_omission.layout.tables.grid import Table
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Edit, Kind, Remark, TableShown
from ocr_omission.model.words import Cell, joined

_ROWS_SHOWN = 12
_LONGEST_QUOTE = 40


def judge(document: Document) -> Iterator[Charge]:
    if not document.has_tables and any(word.box for word in document.theirs):
        return
    for table in _tables(document, range(len(document.pages))):
        tracing = Tracing(table, document)
        if not document.has_tables:
            yield from _charge("flattened", [*broken_rows(tracing)], tracing)
        elif faults := misplacements(tracing):
            yield from _charge("misplaced", faults, tracing)
        else:
            yield from _charge("flattened", [*loose_rows(tracing)], tracing)


def rebuilt(document: Document, lost: Collection[int]) -> dict[int, Edit]:
    """For each of these words of ours that is in a table, the edit that makes that table whole."""
    edits: dict[int, Edit] = {}
    pages = {document.ours[n].page or 0 for n in lost} if document.has_tables else ()
    for table in _tables(document, pages):
        if words := {n for phrase in table.phrases for n in phrase.words}.intersection(lost):
            edits |= {n: edit for edit in edits_for(Tracing(table, document)) for n in words}
    return edits


def _tables(document: Document, pages: Container[int]) -> Iterator[Table]:
    ours = document.ours
    content = (n for n, w in enumerate(ours) if document.roles[w.line] in ("body", "formula"))
    for page, words in groupby(content, key=lambda n: ours[n].page or 0):
        if page in pages:
            yield from tables_of(ours, words, document.lines, document.pages[page].rules)


def _charge(kind: Kind, faults: Sequence[Fault], tracing: Tracing) -> Iterator[Charge]:
    if not faults:
        return
    table, (phrase, remark, quotes) = (
        tracing.table,
        min(faults, key=lambda f: [*REMARKS].index(f.remark)),
    )
    quotes = [q if len(q) <= _LONGEST_QUOTE else f"{q[: _LONGEST_QUOTE - 1]}…" for q in quotes]
    english, chinese = REMARKS[remark]
    place = tracing.places.get(phrase, tracing.stretch.start)
    at_fault = [phrase, *(fault.phrase for fault in faults)]
    cells = [tracing.cells[each] for each in at_fault if each in tracing.cells]
    yield Charge(
        kind,
        ours=[n for each in table.phrases for n in each.words],
        theirs=[place],
        score=1 - 0.5 / len(faults),
        text=" | ".join(each.text for each in table.rows[phrase.row]),
        output=_row_at(place, tracing),
        remark=Remark(
            english.format(*(f"“{q}”" if any(map(str.isalpha, q)) else q for q in quotes)),
            chinese.format(*quotes),
        ),
        table=_shown(cells, tracing) if cells else None,
        edits=edits_for(tracing) if tracing.document.has_tables else (),
    )


def _row_at(place: int, tracing: Tracing) -> str:
    theirs = tracing.document.theirs
    if not (cell := theirs[place].cell) or place not in tracing.stretch:
        return joined([w for w in theirs[place : place + 30] if w.line == theirs[place].line])
    texts = {c: text for (r, c), text in tracing.texts(cell.table).items() if r == cell.row}
    return " | ".join(texts.get(column, "") for column in range(max(texts) + 1))


def _shown(cells: Sequence[Cell], tracing: Tracing) -> TableShown:
    """The top row, and those around the first fault."""
    table, row = cells[0][:2]
    texts = tracing.texts(table)
    top, *rest = sorted({r for r, _ in texts})
    rows = [top, *[r for r in rest if r > row - _ROWS_SHOWN / 2][: _ROWS_SHOWN - 1]]
    columns = range(max(c for _, c in texts) + 1)
    marked = {(rows.index(c.row), c.column) for c in cells if c.table == table and c.row in rows}
    return TableShown([[texts.get((r, c), "") for c in columns] for r in rows], sorted(marked))
