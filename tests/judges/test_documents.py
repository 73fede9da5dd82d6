"""One text for several pages."""

import pytest

from tests.judges.typeset import compare, findings, reading, reported

BODIES = [
    f"{name} trees filled every one of the {name} barns this autumn"
    for name in ("Apple", "Pear", "Plum", "Fig")
]


def found(pages, text, name="a.md"):
    verdicts = compare([reading(page, exact=True) for page in pages], text, True, name)
    return [(n, f.kind, f.text or f.output) for n, v in enumerate(verdicts, 1) for f in findings(v)]


@pytest.mark.parametrize("between", ["\n\n", "\n\f"])
@pytest.mark.parametrize("order", ["{title}\n{body}\n{n}", "{n}\n{body}\n{title}"])
def test_a_repeated_title_and_a_page_number_stay_with_their_page(order, between):
    parts = [{"title": "Background", "body": body, "n": n} for n, body in enumerate(BODIES, 1)]
    pages = ["{title}\n{body}\n{n}".format(**part) for part in parts]
    assert found(pages, between.join(order.format(**part) for part in parts)) == []


def test_a_table_that_is_joined_over_pages_needs_its_header_once():
    pages = ["Item|Price\nBamboo pole|240\nTwine|15", "Item|Price\nLamp|189\nNet|72"]
    rows = ["|Item|Price|", "|-|-|", "|Bamboo pole|240|", "|Twine|15|", "|Lamp|189|", "|Net|72|"]
    assert found(pages, "\n".join(rows)) == []
    assert found(pages, "\n".join(rows[:4] + rows[5:])) == [(2, "text", "Lamp"), (2, "text", "189")]


def test_a_span_may_be_written_out_but_a_value_may_not_be_copied():
    page = "Item|Sales abroad\nPole|240|250\nTwine|15"
    rows = ["|Item|Sales abroad|Sales abroad|", "|-|-|-|", "|Pole|240|250|"]

    def invented(last):
        each = reported(page, "\n".join([*rows, last]), "a.md")
        return [output for kind, _, output in each if kind == "invented"]

    assert invented("|Twine|15||") == []
    assert invented("|Twine|15|15|") == ["15"]


def test_a_finding_says_where_the_output_has_it_or_should():
    page = reading("Rent is due\nIt is 1,200 a month\nPets are allowed", exact=True)
    [verdict] = compare(
        [page], "# Rent is due\n\nIt is **1,800** a month\n\nPets are", True, "a.md"
    )
    assert [(f.text, str(f.at)) for f in findings(verdict)] == [
        ("1,200", "a.md:3:9"),
        ("allowed", "a.md:5:6"),
    ]
