"""A table's class, from its body and its header."""

from typing import NamedTuple

from eval.corpora.table_scoring.body import BodyScore, has_merged_cells, score_body
from eval.corpora.table_scoring.header import score_header
from eval.corpora.table_scoring.labels import LabelledTable
from eval.corpora.table_scoring.output import ParsedOutput
from eval.corpora.table_scoring.tracing import find_table, in_tables, trace_body
from eval.stored.table_rule import Fate, HeaderFate


class Score(NamedTuple):
    body: BodyScore
    header: HeaderFate
    has_merged_cells: bool

    @property
    def fate(self) -> Fate:
        """The body's class, unless only the header is wrong. Every header fault counts the same."""
        if self.body.fate == "right" and self.header != "right":
            return "broken_header"
        return self.body.fate


def score_table(table: LabelledTable, output: ParsedOutput) -> Score:
    found = find_table(table, output)
    traced = trace_body(table, found)
    places = in_tables(traced)
    return Score(
        score_body(table, output, found, traced),
        score_header(table, output, places, found),
        has_merged_cells(table, places, found),
    )
