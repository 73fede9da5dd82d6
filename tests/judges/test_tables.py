import math
import random
from dataclasses import replace

import pytest

from ocr_omission.align import align
from ocr_omission.formats.registry import read_data
from ocr_omission.formats.words import has_tables, words_of
from ocr_omission.judges import differences_in
from ocr_omission.judges.tables import judge
from ocr_omission.layout.document import join
from ocr_omission.model.boxes import Box
from ocr_omission.model.edits import Rebuild
from ocr_omission.model.reading import Line, PageReading
from ocr_omission.repair.editor import edits_for
from ocr_omission.repair.source import Source
from ocr_omission.repair.splicing import edited
from tests.judges.typeset import laid_out

LEDGER = [
    ["Entry", "2030", "2031", "Change"],
    ["Rope and tackle", "4,210", "", "17.5"],
    ["Paint", "0", "0", "0"],
    ["Sail cloth", "", "962", "3.1"],
    ["Lamps", "338", "75", "0"],
    ["Harbour dues", "1,875", "2,044", "9.6"],
]
GLOSSARY = [
    ["Knot", "Use", "Weakness"],
    ["Bowline", "Makes a loop", "Shakes loose"],
    ["Clove hitch", "Holds a fender", "Slips on steel"],
    ["Sheet bend", "Joins two ropes", "Needs a load"],
]


def page(rows, ruled=False, degrees=0, source="own"):
    """Columns are 250 apart and rows 30. A character is 10 wide. A line break wraps a cell."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    lines, tops = [], [0]
    for row in rows:
        for column, cell in enumerate(row):
            for n, text in enumerate(cell.splitlines()):
                x0, y0 = 250 * column + 10, tops[-1] + 5 + 22 * n
                x1, y1 = x0 + 10 * len(text), y0 + 20
                corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
                turned = [(x * cos - y * sin + 999, x * sin + y * cos + 999) for x, y in corners]
                centres = [(n + 0.5) / len(text) for n in range(len(text))]
                lines.append(Line(text, turned, centres, [1.0] * len(text), source))
        tops.append(tops[-1] + 30 + 22 * max(cell.count("\n") for cell in row))
    sides = range(999, 1000 + 250 * len(rows[0]), 250)
    rules = [Box(sides[0], 999 + y, sides[-1], 1000 + y) for y in tops]
    rules += [Box(x, 999, x + 1, 999 + tops[-1]) for x in sides]
    return PageReading((3000, 3000), lines, rules=rules if ruled else ())


def markdown(rows):
    lines = ["| " + " | ".join(row).replace("\n", " ") + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) + "\n"


def running(rows):
    return "\n".join(" ".join(filter(None, row)).replace("\n", " ") for row in rows) + "\n"


def aligned(pages, output, name="a.md"):
    pages = pages if isinstance(pages, list) else [pages]
    outputs = read_data(output, name)
    words = words_of(outputs)
    return align(join([laid_out(each) for each in pages]), words, has_tables(outputs))


def faults(*given):
    return list(judge(aligned(*given)))


def changed(rows, **cells):
    """r2c1="7" puts 7 in row 2 and column 1."""
    return [[cells.get(f"r{r}c{c}", x) for c, x in enumerate(row)] for r, row in enumerate(rows)]


def rebuilt(printed, output, name="a.md"):
    """The edits for all that differs."""
    alignment = aligned(printed, output, name)
    differences = [replace(each, role="body") for each in differences_in(alignment, True)]
    return [edit for _, edit in edits_for(alignment, differences) if isinstance(edit, Rebuild)]


def repaired(printed, output):
    edits = [(edit, "misplaced") for edit in rebuilt(printed, output)]
    return edited(Source.of(output.encode(), "a.md", None), "a.md", edits)[0].decode()


def as_lists(edit):
    [(rows, _)] = edit.passages
    return [list(row) for row in rows]


MERGED = ["Sail cloth Lamps", "338", "962 75", "3.1 0"]
BROKEN = {
    "4,210 is under 2030 on the page and under 2031 in the output": markdown(
        changed(LEDGER, r1c1="", r1c2="4,210")
    ),
    "is under 2030 on the page and under 2031": markdown(changed(LEDGER, r0c1="2031", r0c2="2030")),
    "1,875 is in row “Harbour dues” on the page and in row “Lamps”": markdown(
        changed(LEDGER, r4c1="1,875", r5c1="338")
    ),
    "“Sail cloth” and “Lamps” are in two rows": markdown([*LEDGER[:3], MERGED, LEDGER[5]]),
    "0 is under 2031 on the page and under 2030": markdown(changed(LEDGER, r2c1="0 0", r2c2="")),
    "not in the same table": "\n".join(markdown([r[a : a + 2] for r in LEDGER]) for a in (0, 2)),
    "“Entry 2030 2031 Change” came out as running text": running(LEDGER),
    "The row with “Harbour dues” is outside": f"{markdown(LEDGER[:5])}\n{running(LEDGER[5:])}",
}


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("remark", BROKEN)
def test_a_broken_table_is_one_fault_and_is_rebuilt(remark, ruled):
    output = f"Before.\n\n{BROKEN[remark]}\nAfter.\n"
    [fault] = faults(page(LEDGER, ruled), output)
    assert remark in fault.remark.en
    assert fault.kind == (
        "flattened" if "running" in remark or "outside" in remark else "misplaced"
    )
    assert as_lists(rebuilt(page(LEDGER, ruled), output)[0]) == LEDGER
    fixed = repaired(page(LEDGER, ruled), output)
    assert fixed.startswith("Before.\n\n| Entry |")
    assert fixed.endswith("| 9.6 |\n\nAfter.\n")
    assert not faults(page(LEDGER, ruled), fixed)


def test_the_cell_at_fault_is_shown_and_told_in_chinese():
    wrong = changed(LEDGER, r1c1="", r1c2="4,210")
    [fault] = faults(page(LEDGER), markdown(wrong))
    assert (fault.table.rows, fault.table.marked) == (wrong[:4], [(1, 2)])
    assert fault.remark.zh == "4,210 在页面上位于“2030”一列，在输出中却位于“2031”一列"


@pytest.mark.parametrize("degrees", [1.5, 90, -90])
def test_a_page_may_be_askew_or_turned(degrees):
    scan = page(LEDGER, degrees=degrees, source="pixels")
    assert not faults(scan, markdown(LEDGER))
    [fault] = faults(scan, markdown(changed(LEDGER, r1c1="", r1c2="4,210")))
    assert fault.remark.en.startswith("4,210 is under 2030")


def test_ticks_and_text_have_their_places_too():
    menu = [["Dish", "Nuts", "Milk"], ["Salad", "✓", ""], ["Tart", "", "✓"], ["Cake", "✓", "✓"]]
    [tick] = faults(page(menu), markdown(changed(menu, r1c1="", r1c2="✓")))
    assert tick.remark.en == "✓ is under “Nuts” on the page and under “Milk” in the output"
    swapped = changed(GLOSSARY, r2c1=GLOSSARY[2][2], r2c2=GLOSSARY[2][1])
    assert [each.kind for each in faults(page(GLOSSARY), markdown(swapped))] == ["misplaced"]


def test_a_repeated_value_that_changes_rows_is_found():
    rows = changed(LEDGER, r3c1="12", r4c1="12", r5c1="0")
    [fault] = faults(page(rows), markdown(changed(rows, r2c1="12", r3c1="0")))
    assert fault.remark.en.startswith("0 is in row “Paint” on the page and in row “Sail")


def test_wrapped_cells_of_a_ruled_table_are_rebuilt_whole():
    wrapped = changed(GLOSSARY, r1c1="Makes a loop\nThat stays open", r2c0="Clove\nhitch")
    [edit] = rebuilt(page(wrapped, ruled=True), running(wrapped))
    assert as_lists(edit) == [[c.replace("\n", " ") for c in row] for row in wrapped]


WRAPPED = changed(LEDGER, r1c0="Rope and\ntackle", r0c3="Change\nin year", r5c3="9.6\n(1.2)")
DOLLARS = [LEDGER[0], *([a, b and f"$ {b}", c, d] for a, b, c, d in LEDGER[1:])]
SPANNED = [["", "Spent", "", ""], *LEDGER]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        (LEDGER, [[a, "", b, c, "", d] for a, b, c, d in LEDGER]),
        (LEDGER, [LEDGER[0], *LEDGER[:0:-1]]),
        (WRAPPED, WRAPPED),
        (WRAPPED, [LEDGER[0], ["", "", "", "in year"], *changed(LEDGER, r5c3="9.6 (1.2)")[1:]]),
        (DOLLARS, [[a, "$" * (b[:1] == "$"), b.lstrip("$ "), c, d] for a, b, c, d in DOLLARS]),
        (SPANNED, changed(SPANNED, r0c2="Spent")),
        (SPANNED, changed(LEDGER, r0c1="Spent 2030", r0c2="Spent 2031")),
    ],
    ids=[
        "spacers",
        "row order",
        "wrapped",
        "two-row header",
        "$",
        "span written out",
        "one header",
    ],
)
def test_what_keeps_the_meaning_passes(printed, given):
    assert not faults(page(printed), markdown(given))


def test_a_table_may_be_joined_across_pages():
    more = [["Oars", "51", "64", "2.2"], ["Flags", "12", "0", "8.4"], ["Tar", "7", "29", "0"]]
    assert not faults([page(LEDGER), page([LEDGER[0], *more])], markdown(LEDGER + more))


PROSE = "and the tide went out past the"


@pytest.mark.parametrize(
    "rows",
    [
        [["Chapter", "Page"], ["Rigging", "3"], ["Tides", "17"], ["Weather", "42"]],
        [["Name:", "A. Marsh"], ["Berth:", "14"], ["Length:", "9.5"], ["Draught:", "1.8"]],
        [["Mooring", "7a", "7b"], ["Fuel", "", "8"], ["Repairs", "", "9"], ["Dues", "", "10"]],
        [["1.", "Cast off"], ["2.", "Raise the sail"], ["3.", "Mind the boom"]],
        [["400", "", "80"], ["300", "", "60"], ["200", "", "40"], ["100", "", "20"]],
        [[f"{PROSE} {n}", "", f"{n} {PROSE}"] for n in ("pier", "buoy", "bar", "light")],
    ],
    ids=["contents", "form", "numbered form", "list", "axes", "two columns"],
)
def test_what_is_no_table_may_be_running_text(rows):
    assert not faults(page(rows), running(rows))


def test_in_plain_text_only_a_row_must_stay_together():
    assert not faults(page(LEDGER), running(LEDGER), "a.txt")
    assert not faults(page(LEDGER), running(LEDGER).replace(" ", "\n"), "a.txt")
    [fault] = faults(page(LEDGER), running(zip(*LEDGER, strict=True)), "a.txt")
    assert fault.kind == "flattened"
    assert not rebuilt(page(LEDGER), running(zip(*LEDGER, strict=True)), "a.txt")


def test_a_table_with_other_words_among_its_own_is_not_rebuilt():
    output = running([*LEDGER[:3], ["The bosun checked these."], *LEDGER[3:]])
    assert faults(page(LEDGER), output)
    assert not rebuilt(page(LEDGER), output)


def test_a_lost_row_is_put_back_by_rebuilding_its_table():
    assert not faults(page(LEDGER), markdown(LEDGER[:-1]))
    assert repaired(page(LEDGER), markdown(LEDGER[:-1])) == markdown(LEDGER)


def test_a_scan_is_not_rebuilt_from_a_reading_that_the_output_disputes():
    scan = page(LEDGER, source="pixels")
    assert rebuilt(scan, running(LEDGER))
    assert not rebuilt(scan, running(changed(LEDGER, r4c1="388")))


@pytest.mark.parametrize("seed", range(20))
def test_equal_values_are_never_taken_for_each_other(seed):
    chance = random.Random(seed)
    rows = [[name, *chance.choices(["0", "0", "12", "-", "", "7"], k=3)] for name, *_ in LEDGER]
    rows[0] = LEDGER[0]
    reading = page(rows)
    chance.shuffle(reading.lines)
    assert not faults(reading, markdown(rows))
