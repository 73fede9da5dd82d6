"""Whether a parser keeps each number in its cell. No code of `check` takes part."""

import re
from collections import Counter
from functools import partial
from typing import Self

from eval.metrics.base import Metric, Probe, Records, View
from eval.stored import table_fates as stored
from eval.stored.table_check import FATES, Fate
from eval.stored.table_fates import FateItem, FatesRow
from ocr_omission.errors import OcrOmissionError

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def _observe(view: View) -> FatesRow:
    from eval.corpora.icdar2013 import TabledDocument
    from eval.corpora.table_scoring import LabelledTable, ParsedOutput, first_body_row, score_table

    document = view.labels
    if not isinstance(document, TabledDocument) or len(document.outputs) != 1:
        raise OcrOmissionError("`table_fates` takes one parser, on icdar2013 or edgar-pdf.")
    output = ParsedOutput(*document.outputs.values())
    written, items = Counter(output.words), []
    for index, table in enumerate(document.tables):
        numbers = Counter(number for cell in table.cells for number in _NUMBER.findall(cell.text))
        top = first_body_row(table)
        body = LabelledTable(tuple(cell for cell in table.cells if cell.row >= top))
        items.append(
            FateItem(
                table=index,
                table_fate=score_table(table, output).fate,
                table_body_right=score_table(body, output).fate == "right",
                table_numbers=numbers.total(),
                table_numbers_absent=(numbers - written).total(),
            )
        )
    return FatesRow(items=items)


TABLE_FATES = Probe(
    FatesRow, _observe, code=("eval/corpora/table_scoring.py", "eval/stored/table_check.py")
)


class TableFates(Metric, stored.TableFates):
    probes = (TABLE_FATES,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        tables = records.of(TABLE_FATES).flat(lambda document: document.items)
        return cls(
            fates={fate: tables.share(partial(_has, fate)) for fate in FATES},
            heading_unsure=tables.share(lambda row: _has("unsure", row) and row.table_body_right),
            wrecked=tables.share(_is_wrecked),
            wrecked_whole=tables.where(_is_wrecked).share(lambda row: not row.table_numbers_absent),
            numbers_present=tables.pooled(
                lambda row: row.table_numbers - row.table_numbers_absent,
                lambda row: row.table_numbers,
            ),
        )


def _has(fate: Fate, row: FateItem) -> bool:
    return row.table_fate == fate


def _is_wrecked(row: FateItem) -> bool:
    return row.table_fate in ("misplaced", "flattened")
