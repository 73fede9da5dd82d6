"""What a program gets when it looks up each tagged number by its row and column in the output."""

from collections.abc import Iterator
from typing import Self

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.helpers.tabled import SCORER, LookupRates, LookupRow, only_output, tabled_document


class LookupItem(LookupRow):
    lookups_no_row: int = column(zh="找不到行的", en="Lookups that did not find the row")
    lookups_no_heading: int = column(
        zh="找到了行、找不到列的", en="Lookups that found the row, but not the column's heading"
    )


class LookupsRow(Row):
    tagged_numbers: int = column(zh="页面上带标签的数字个数", en="Tagged numbers on the page")
    tagged_in_cells: int = column(
        zh="其中独占一个单元格的", en="Those that have a table's cell to themselves"
    )
    items: list[LookupItem]


def _observe(view: View) -> LookupsRow:
    from eval.corpora.table_scoring import look_up
    from eval.corpora.table_scoring.questions import table_facts

    document = tabled_document(view)
    return LookupsRow(
        tagged_numbers=sum(fact.kind == "number" for fact in document.facts),
        tagged_in_cells=len(list(table_facts(document.tables))),
        items=[
            LookupItem(
                table=number,
                lookups=len(answers),
                lookups_right=answers.count("right"),
                lookups_wrong=answers.count("wrong"),
                lookups_no_row=answers.count("no_row"),
                lookups_no_heading=answers.count("no_heading"),
            )
            for number, answers in enumerate(look_up(document.tables, only_output(document)))
        ],
    )


LOOKUPS = Probe(LookupsRow, _observe, code=SCORER)


class Lookups(Metric):
    probes = (LOOKUPS,)
    needs = frozenset({"facts"})

    rates: LookupRates
    no_row: Rate
    no_heading: Rate
    """These two are the main reasons for `rates.absent`, as shares of all the lookups."""
    outside_cells: int
    """Tagged numbers that are left out because they are outside the tables, or share a cell."""
    unnamed: int
    """Those that are left out because their row has no label, or their column no heading."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(LOOKUPS)
        tables = pages.flat(lambda page: page.items)
        counts = tables.flat(lambda row: [(row.lookups_right, row.lookups_wrong, row.lookups)])
        in_cells = sum(page.tagged_in_cells for page in pages)
        return cls(
            rates=LookupRates.of(counts),
            no_row=tables.pooled(lambda row: row.lookups_no_row, lambda row: row.lookups),
            no_heading=tables.pooled(lambda row: row.lookups_no_heading, lambda row: row.lookups),
            outside_cells=sum(page.tagged_numbers for page in pages) - in_cells,
            unnamed=in_cells - sum(row.lookups for row in tables),
        )

    def figures(self) -> Iterator[Entry]:
        made = self.rates.right.total or 0
        yield "lookups.tagged", made + self.outside_cells + self.unnamed, "count"
        yield "lookups.made", made, "count"
        yield "lookups.outside_cells", self.outside_cells, "count"
        yield "lookups.unnamed", self.unnamed, "count"
        yield from self.rates.figures("lookups")
        yield "lookups.no_row", self.no_row, "per_thousand"
        yield "lookups.no_heading", self.no_heading, "per_thousand"
