"""Compare the output's cells with the tables on the page. A broken table is one finding."""

from collections.abc import Iterator, Sequence

from ocr_omission.judges.tables.faults import REMARKS, Fault, broken_rows, loose_rows, misplacements
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Kind, Remark, TableShown
from ocr_omission.model.words import Cell, joined

_ROWS_SHOWN = 12
_LONGEST_QUOTE = 40


def judge(alignment: Alignment) -> Iterator[Difference]:
    if alignment.has_boxes and not alignment.has_tables:
        return
    for block in alignment.layout.blocks:
        if not block.table:
            continue
        tracing = Tracing(block, alignment)
        if not alignment.has_tables:
            yield from _difference("flattened", [*broken_rows(tracing)], tracing)
        elif faults := misplacements(tracing):
            yield from _difference("misplaced", faults, tracing)
        else:
            yield from _difference("flattened", [*loose_rows(tracing)], tracing)


def _difference(kind: Kind, faults: Sequence[Fault], tracing: Tracing) -> Iterator[Difference]:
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
    yield Difference(
        kind,
        ours=[n for each in table.phrases for n in tracing.words(each)],
        theirs=[place],
        score=1 - 0.5 / len(faults),
        text=" | ".join(each.text for each in table.rows[phrase.row]),
        output=_row_at(place, tracing),
        remark=Remark(
            english.format(*(f"“{q}”" if any(map(str.isalpha, q)) else q for q in quotes)),
            chinese.format(*quotes),
        ),
        table=_shown(cells, tracing) if cells else None,
        detail=repr(sorted((fault.remark, *fault.quotes) for fault in faults)),
    )


def _row_at(place: int, tracing: Tracing) -> str:
    theirs = tracing.alignment.theirs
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
