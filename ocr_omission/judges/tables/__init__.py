"""Compare the output's cells with the tables on the page. A broken table is one finding."""

from collections.abc import Iterator, Sequence

from ocr_omission.judges.tables import showing
from ocr_omission.judges.tables.belonging import wrong_partners
from ocr_omission.judges.tables.faults import broken_rows, loose_rows, misplacements
from ocr_omission.judges.tables.remarks import REMARKS, Fault
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Kind, Remark
from ocr_omission.model.words import joined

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
        elif faults := [*misplacements(tracing), *wrong_partners(tracing)]:
            yield from _difference("misplaced", faults, tracing)
        else:
            yield from _difference("flattened", [*loose_rows(tracing)], tracing)


def _difference(kind: Kind, faults: Sequence[Fault], tracing: Tracing) -> Iterator[Difference]:
    if not faults:
        return
    quoted = min(faults, key=lambda f: [*REMARKS].index(f.remark))
    table, (phrase, remark, quotes) = tracing.table, quoted
    quotes = [q if len(q) <= _LONGEST_QUOTE else f"{q[: _LONGEST_QUOTE - 1]}…" for q in quotes]
    english, chinese = REMARKS[remark]
    row = table.rows[phrase.row]
    runs = showing.places_of(row, tracing)
    place = tracing.places.get(phrase, runs[0].start if runs else tracing.stretch.start)
    if kind == "flattened":
        output, shown = showing.text_at(runs, tracing), showing.running_text(row, tracing)
    else:
        output, shown = _row_at(place, tracing), showing.misplaced_cells(quoted, faults, tracing)
    yield Difference(
        kind,
        ours=[n for each in table.phrases for n in tracing.words(each)],
        theirs=[place],
        score=1 - 0.5 / len(faults),
        text=" | ".join(each.text for each in row),
        output=output,
        remark=Remark(
            english.format(*(f"“{q}”" if any(map(str.isalpha, q)) else q for q in quotes)),
            chinese.format(*quotes),
        ),
        table=shown,
        detail=repr(sorted((fault.remark, *fault.quotes) for fault in faults)),
    )


def _row_at(place: int, tracing: Tracing) -> str:
    theirs = tracing.alignment.theirs
    if not (cell := theirs[place].cell) or place not in tracing.stretch:
        return joined([w for w in theirs[place : place + 30] if w.line == theirs[place].line])
    texts = {c: text for (r, c), text in tracing.texts(cell.table).items() if r == cell.row}
    return " | ".join(texts.get(column, "") for column in range(max(texts) + 1))
