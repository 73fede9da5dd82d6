"""`highest`, `lowest` and `total`, in pages and in claims."""

from pathlib import Path

import pytest

from eval.results import load
from eval.results.claims import Claim

SHOPS = """Shop,time,Net sales,Share,Note
North,0.1,"$1,200",10%,a
Old Port,0.2,$30.50,20%,b
East,,$-4,20%,c
Total,0.3,"$1,226.50",50%,
"""


def test_they_skip_empty_cells_and_a_row_of_totals(author):
    author.pin(SHOPS.replace("$-4", "-$4"))
    calls = (
        'highest("t.net_sales")',
        'lowest("t.time")',
        'total("t.Net sales")',
        'total("t.time")',
    )
    card = "---\ncard:\n  - figure: total(t.share)\n---\n"
    author.write(" | ".join(f"{{{{ {call} }}}}" for call in calls) + "\n{.lead}", front=card)
    page = author.built()
    assert "North | North | $1,226.50 | 0.3 ms" in page.text_content()
    assert "50% Share (total)" in page.text_content()
    assert "over 3 rows" in page.get_element_by_id("provenance-data").text
    assert "30.50" not in Path("site/downloads/shown/t.csv").read_text()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('highest("t.share")', '"Old Port" and "East" are equal'),
        ('total("t.note")', 'row "North" has "a"'),
        ('total("t.net_sales")', "mixes $ and €"),
        ('lowest("t.tme")', "has no column 'tme'"),
    ],
)
def test_a_column_with_no_answer_stops_the_build(author, call, cause):
    author.pin(SHOPS.replace("$-4", "€4"))
    author.write(f"{{{{ {call} }}}}")
    assert [cause in fault.message for fault in author.site().faults] == [True, True]


@pytest.mark.parametrize(
    ("holds", "evidence"),
    [
        ('highest("t.time") == "Old Port" and "old_port" == highest(t.time)', None),
        ("lowest(t.time) == highest(t.net_sales) != lowest(t.net_sales)", None),
        ('total(t.time) == 0.3 and t.north.net_sales / total("t.Net sales") > 90%', None),
        ('highest(t.time) == "North"', "highest(t.time) = Old Port"),
        ('highest(t.time) != "Nroth"', "'Nroth', which names none"),
        ("highest(t.time) > 5", "cannot be worked out"),
        ('highest(t.share) == "East"', "are equal"),
        ("total(t.share) < 60", "write 20%"),
    ],
)
def test_claims_can_use_them(author, holds, evidence):
    author.pin(SHOPS.replace("$-4", "-$4"))
    broken = Claim("c", "it", (holds,), Path()).broken_by(load(Path("content")))
    assert evidence in broken.evidence if evidence else broken is None
