import re
import tomllib

import openpyxl
import pytest

from eval.measure.table import query

RUNS = """system,size,run,seconds
old,1000,1,2.50
old,1000,2,2.75
old,20,1,0.10
old,20,2,0.30
new,1000,1,1.20
new,1000,2,1.20
new,20,1,0.05
new,20,2,0.07
"""
SHOPS = """shop,opened,month,price,returned,wait,code
North,2026-01-31,Feb 2026,$31.50,4.2%,12 ms,007
South,2025-12-01,Dec 2025,$18.00,7.0%,,NA
East,2026-03-09,Apr 2026,$44.10,2.6%,9 ms,KE
"""


def test_runs_are_pivoted_and_keep_their_declared_unit(study):
    pivot = "pivot data on system using median(seconds) group by size order by size"
    printed = study.printed(RUNS, query=pivot, columns={"seconds": {"unit": "s", "title": "Time"}})
    assert printed == ["size|new|old", "20|0.06 s|0.20 s", "1000|1.20 s|2.625 s"]
    assert study.cells.places == ["20", "1000"]
    assert study.figures["20.new"].title == "new"


def test_declared_columns_may_be_left_out_or_subtracted(study):
    units = {"a": {"unit": "ms"}, "b": {"unit": "ms"}, "c": {"unit": "MB"}, "d": {"title": "D"}}
    table, sql = "n,a,b,c,d\nx,5,3,1,0\n", "select n, a - b as gap, a + c as mixed from data"
    assert "no column 'e'" in study.refusal(table, query=sql, columns={"e": {"unit": "s"}})
    assert study.printed(table, query=sql, columns=units) == ["n|gap|mixed", "x|2 ms|6"]


def test_all_that_passes_through_is_unchanged(study):
    assert study.printed(SHOPS, query="select * from data;") == study.printed(SHOPS)


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("select shop, price as p from data order by p desc limit 1", ["East|$44.10"]),
        ("select month, wait from data order by 1 limit 2", ["Dec 2025|n/a", "Feb 2026|12 ms"]),
        ("select shop, returned from data where returned = 0.042", ["North|4.2%"]),
        ("select shop, opened + 1 from data where opened < '2026-01-01'",
         ["South|2 December 2025"]),
        ("select 'all', sum(price), avg(returned), count(wait) from data", ["all|$93.60|4.6%|2"]),
        ("select 'all', max(wait) - min(wait), max(wait) / min(wait) from data",
         ["all|3 ms|1.333"]),
        ("select 'all', round(avg(price)), round(sum(price), 1) from data", ["all|$31|$93.6"]),
        ("select 'all', stddev(price), median(price) from data where wait > 0",
         ["all|$8.91|$37.80"]),
        ("select shop, wait * 1000 as wait from data limit 1", ["North|12,000"]),
        ("select shop, price + wait, wait / 0 from data limit 1", ["North|43.5|n/a"]),
        ("select shop, coalesce(wait, 0) from data offset 1", ["South|0 ms", "East|9 ms"]),
        ("select shop, sum(price) over (), rank() over (order by price) from data order by 3 "
         "limit 1", ["South|$93.60|1"]),
        ("with t(n, v) as (select shop, price from data) from (from t) limit 1", ["North|$31.50"]),
        ("select shop, wait from data where wait > 10 union all select 'sum', sum(wait) from data",
         ["North|12 ms", "sum|21 ms"]),
        ("select a.shop, b.price from data a join data b using (shop) where a.wait = 9",
         ["East|$44.10"]),
        ("select * replace (price * 2 as price) from (select shop, price, wait from data) limit 1",
         ["North|63|12 ms"]),
        ("select 'all', max(columns('price|wait')) from data", ["all|$44.10|12 ms"]),
        ("pivot (select 'x' as k, * from data limit 1) on shop using first(price) as p, "
         "count(*) as n, max(wait) as w group by k", ["x|$31.50|1|12 ms"]),
        ("select k, North + East from (pivot (select 'x' as k, * from data) on shop "
         "using sum(price) group by k)", ["x|$75.60"]),
        ("unpivot (select price from data limit 1) on price", ["price|$31.50"]),
    ],
)  # fmt: skip
def test_a_value_keeps_its_unit_only_where_that_is_true(study, sql, rows):
    assert study.printed(SHOPS, query=sql)[1:] == rows


def test_a_workbook_is_queried_by_what_it_stores_and_shown_as_it_shows(study):
    book = openpyxl.Workbook()
    for row in (["n", "v"], ["a", 1.231], ["b", 1.234]):
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = '"$"0.00'
    sql = "(from data order by v desc) union all select 'sum', sum(v) from data"
    assert study.printed(book, query=sql) == ["n|v", "b|$1.23", "a|$1.23", "sum|$2.47"]
    assert study.figures["sum.v"].value == 2.465


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("select system, secs from data", '"seconds" DOUBLE'),
        ("selec 1", "syntax error"),
        ("from 't.csv'", "may read only `data`"),
        ("copy data to 'out.csv'", "must be one SELECT"),
        ("from data; from data", "must be one SELECT"),
        ("select system, random() from data", "uses random"),
        ("select system, current_date from data", "uses current_date"),
        ("from data where size = 7", "gives no rows"),
        ("select count(*) from data", "gives one column"),
        ("from data", "two rows named 'old'"),
        ("select system, list(run) from data group by 1", "a list"),
        ("select range, 1 from range(1000000000)", "limit of 100,000 cells"),
    ],
)
def test_a_query_at_fault_is_one_message_and_pins_nothing(study, sql, message):
    assert message in study.refusal(RUNS, query=sql)
    assert not (study.folder / "out.csv").exists()


def test_a_query_is_stopped_at_its_limits(study, monkeypatch):
    monkeypatch.setitem(query._SETTINGS, "memory_limit", "30MB")
    large = "select 'x', median(range) from range(100000000)"
    assert "of memory" in study.refusal(RUNS, query=large)
    monkeypatch.setattr(query, "MAX_SECONDS", 0.2)
    endless = "select 'x', sum(range % 7) from range(10000000000000)"
    assert "limit of 0.2 seconds" in study.refusal(RUNS, query=endless)


@pytest.mark.parametrize("odd", ["timeout", "2 min"])
@pytest.mark.parametrize(
    "sql", ["from data order by v", "select n, median(v) from data group by n"]
)
def test_numbers_are_never_ranked_as_text(study, odd, sql):
    table = f"n,v\na,9\nb,10\nc,{odd}\n"
    assert f"cell B4 (column 'v'), row 4: '{odd}'" in study.refusal(table, query=sql)
    cast = "select n, try_cast(v as double) as v from data order by try_cast(v as double)"
    assert study.printed(table, query=cast) == ["n|v", "a|9", "b|10", "c|n/a"]


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        (RUNS, ["size|new|old", "20|0.06|0.20", "1000|1.20|2.625"]),
        ("run,system,s\n1,a,1.5\n1,b,2.5\n2,a,2.5\n2,b,4.5\n", ["system|s", "a|2.0", "b|3.5"]),
        ("order,\"Ann's \"\"time\"\"\"\nx,1\nx,3\n", ["order|Ann's \"time\"", "x|2"]),
        ("group,table\nx,1 ms\nx,3 ms\n", ["group|table", "x|2 ms"]),
        ("name,note\nx,good\nx,bad\n", ["name|count", "x|2"]),
        ("n,v\nx,1\nX,2\n", ["row number|n|v", "1|x|1", "2|X|2"]),
    ],
)  # fmt: skip
def test_the_query_that_is_offered_for_repeated_names_works_when_pasted(study, table, printed):
    offered = tomllib.loads(study.refusal(table).splitlines()[-1])
    assert study.printed(table, **offered) == printed


def test_the_manuals_examples_give_what_it_says(study, repo):
    manual = (repo / "docs/dev/measuring.md").read_text("utf-8")
    (runs,) = re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)
    declared = {}
    for block in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL):
        declared |= tomllib.loads(block)["studies"]
    del declared["bench"]["table"], declared["ranking"]["table"]
    for row in study.printed(runs, **declared["bench"]):
        assert f"| {row.replace('|', ' | ')} |" in manual

    book = openpyxl.Workbook()
    book.active.title = "Sales"
    rows = [["South", "Bo", 80], ["North", "Ann", 120.5], ["Total", None, 200.5]]
    for row in (["Sales in 2026"], ["Shop", "Manager", "Net sales"], *rows):
        book.active.append(row)
    for cell in book.active["C"]:
        cell.number_format = "#,##0.00 [$€-407]"
    ranking = study.printed(book, **declared["ranking"])
    assert ranking == ["Shop|Net sales|Rank", "North|€120.50|1", "South|€80.00|2"]
