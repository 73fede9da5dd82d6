from collections import Counter

import pytest

from eval.results import load
from macros.charts import CHARTS
from macros.charts.base import Request
from macros.context import Context, MacroError
from macros.labels import Labels
from macros.parser_table import parser_table


@pytest.fixture(scope="module")
def context(repo):
    return Context(load(repo / "content"), Labels.load(repo / "content"), "en")


@pytest.mark.parametrize("chart", ["table_fates", "lookups"])
def test_a_charts_data_counts_each_table_or_lookup_once(chart, context):
    rows = CHARTS[chart].build(Request(context.results, context.edition, "", "")).rows
    counted = Counter()
    for row in rows:
        counted[row["study"]] += row["count"]
    assert len(counted) > 5
    assert counted == {row["study"]: row["total"] for row in rows}


def test_a_table_of_parsers_has_a_row_for_each_and_one_for_all(context):
    table = parser_table(context, "icdar2013-check", {"tables.misplaced": "Misplaced"})
    *parsers, total = (line.strip("| ").split(" | ") for line in table.strip().splitlines()[2:])
    assert [name for name, _ in (parsers[0], total)] == ["LiteParse", "All"]
    figures = context.results.figures("icdar2013-check")
    assert parsers[0][1] == context.show(figures["tables.liteparse.misplaced"])
    assert total[1] == context.show(figures["tables.misplaced"])
    with pytest.raises(MacroError, match="not of several parsers"):
        parser_table(context, "icdar2013-liteparse", {"fates.right": "Right"})
