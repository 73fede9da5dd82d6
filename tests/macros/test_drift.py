"""Changes of a table that make a sentence false, though no figure has moved by a fifth."""

from pathlib import Path

import pytest

SHOPS = "shop,time,price\nNorth,3,$31.50\nPort,2,$30.00\nEast,1,$18.75\n"
TABLE, BARS = '{{ table("t") }}', '{{ chart("bars", "t", caption="A") }}'
NORTH, PORT = '{{ figure("t.north.price") }}', '{{ figure("t.port.price") }}'
SOME = '{{ table("t", rows=["North", "Port"], columns=["price"]) }}'
ADDED, REMOVED = SHOPS + "West,2,$20.00\n", SHOPS.replace("East,1,$18.75\n", "")
WIDER = SHOPS.replace("\n", ",7\n").replace("price,7", "price,staff")


@pytest.mark.parametrize(
    ("text", "table", "reason"),
    [
        (TABLE, ADDED, "rows of t: added West"),
        (BARS, ADDED, "rows of t: added West"),
        (TABLE, REMOVED, "rows of t: removed East"),
        (BARS, REMOVED, "rows of t: removed East"),
        (TABLE, WIDER, "columns of t: added staff"),
        (BARS, WIDER, "columns of t: added staff"),
        (SOME, ADDED, None),
        (SOME, WIDER, None),
        (NORTH, ADDED, None),
        (NORTH, SHOPS.replace("$", "€"), "$31.50 -> €31.50, in another unit"),
        (BARS, SHOPS.replace("$", ""), "$31.50 -> 31.50, in another unit"),
        (TABLE, SHOPS.replace("North,3", "North,3 h"), "3 ms -> 3 h, in another unit"),
        (NORTH, SHOPS.replace("price", "price (€)"), "renamed from t.North.price"),
        (TABLE, SHOPS.replace("$30.00", ""), "30 -> n/a, another value"),
        (BARS, SHOPS.replace("$30.00", ""), "30 -> n/a, another value"),
        (TABLE, SHOPS.replace("$30.00", "closed"), "30 -> closed, another value"),
        (NORTH, SHOPS.replace("30.00", "32.00"), "no longer the highest of its column"),
        (NORTH, SHOPS.replace("30.00", "31.50"), "no longer the highest of its column"),
        (NORTH, SHOPS + "West,2,$99.00\n", "no longer the highest of its column"),
        (NORTH, SHOPS + "Total,6,$80.25\n", None),
        (PORT, SHOPS + "West,2,$99.00\n", None),
        ('{{ lowest("t.price") }}', SHOPS + "West,2,$9.00\n", "East -> West, another value"),
        ('{{ lowest("t.price") }}', SHOPS.replace("18.75", "1.00"), None),
        ('{{ total("t.price") }}', ADDED, "$80.25 -> $100.25, by over a fifth"),
    ],
)
def test_what_holds_a_page(author, text, table, reason):
    author.pin(SHOPS)
    author.write(text)
    author.pin(table)
    if reason:
        assert reason in author.run("review", code=1)
        author.pin(f"{table}\n")
        assert list(author.site().held) == ["index"]
        author.run("review", "--accept")
    assert author.site().faults == []


@pytest.mark.parametrize(
    ("header", "old", "new", "is_held"),
    [
        ("size", "0.4", "0", True),
        ("seconds", "1", "2", False),
        ("wait (min)", "1", "2", False),
        ("km/h", "1", "2", True),
        ("cost per hour", "1", "2", True),
        ("hours", "$1", "$2", True),
    ],
)
def test_only_a_time_is_allowed_noise(author, header, old, new, is_held):
    author.pin(f"tool,time,{header}\na,1,{old}\n")
    author.write(TABLE)
    author.pin(f"tool,time,{header}\na,1,{new}\n")
    assert bool(author.site().held) == is_held


def test_review_shows_the_sentence_whose_row_was_overtaken(author):
    author.pin(SHOPS)
    author.write(f"Hello.\n\nThe dearest costs {NORTH}.\n\n{TABLE}")
    author.pin(SHOPS.replace("30.00", "32.00"))
    shown = author.run("review", code=1)
    assert "docs/index.en.md:5: The dearest costs $31.50." in shown
    assert "Hello" not in shown


def test_a_declared_unit_that_changes_holds_the_page(author):
    author.write(TABLE)
    author.run("review", "--accept")
    studies = Path("content/studies.toml")
    studies.write_text(studies.read_text().replace('"ms"', '"s"'))
    assert "10 ms -> 10 s, in another unit" in author.run("review", code=1)


@pytest.mark.parametrize("arguments", [[], ["--accept"]])
def test_review_fails_on_a_stale_study(author, arguments):
    author.write(TABLE)
    Path("t.csv").write_text(SHOPS)
    shown = author.run("review", *arguments, code=1)
    assert "is stale" in shown
    assert "Nothing to review" not in shown
