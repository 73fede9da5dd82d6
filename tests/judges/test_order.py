from dataclasses import replace

import pytest

from ocr_omission import check_page
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.reading import PageReading
from tests.judges.typeset import compare, findings, reading
from tests.pdfs import pdf, text

LEFT = [
    "Growers on the upper slopes",
    "pick their pears in August,",
    "and send them down by cart",
    "before the market opens.",
]
RIGHT = [
    "Millers along the lower river",
    "grind barley through the night",
    "while the water is running",
    "high enough for the wheel.",
]
STEPS = [
    "Switch off the pump and let the pipes cool down.",
    "Loosen the clamp that holds the upper hose.",
    "Drain what is left into a shallow tray.",
    "Fit the new hose and tighten its clamp by hand.",
]
HEBREW = ["הרכבת יוצאת מהתחנה בשעה שמונה", "אין לעבור את הקו הצהוב"]
MIXED = [line for row in zip(LEFT, RIGHT, strict=True) for line in row]


def column(rows, x=50, y=100, step=26):
    lines = [reading(row, exact=True)[0] for row in rows]
    return [
        replace(line, corners=[(a + x, b + y + step * n) for a, b in line.corners])
        for n, line in enumerate(lines)
    ]


def disordered(pages, output, name="a.txt"):
    pages = [p if isinstance(p, PageReading) else PageReading((1000, 1400), p) for p in pages]
    output = "\n".join(output) if isinstance(output[0], str) else output
    verdicts = compare(pages, output, verify=True, name=name)
    return [f for verdict in verdicts for f in findings(verdict) if f.kind == "disordered"]


COLUMNS = column(LEFT) + column(RIGHT, x=420)


@pytest.mark.parametrize("drawn", [COLUMNS, sorted(COLUMNS, key=lambda line: -line.box[1])])
def test_interleaved_columns_are_one_finding_however_the_page_was_drawn(drawn):
    assert not disordered([drawn], LEFT + RIGHT)
    [finding] = disordered([drawn], MIXED)
    assert finding.box == Box(50, 100, 720, 198)
    assert all(LEFT[0] in said and RIGHT[0] in said for said in finding.remark)


def test_a_page_that_lies_on_its_side_is_judged_too():
    turned = [replace(each, corners=[(1000 - y, x) for x, y in each.corners]) for each in COLUMNS]
    assert not disordered([turned], LEFT + RIGHT)
    assert disordered([turned], MIXED)


@pytest.mark.parametrize("order", [(1, 0, 2, 3), (3, 2, 1, 0), (0, 2, 3, 1)])
@pytest.mark.parametrize(
    "steps", [STEPS, ["1. Stop it", "2. Open valve", "3. Drain oil", "4. Go on"]]
)
def test_shuffled_steps_are_one_finding(steps, order):
    page = column(steps, step=40)
    assert not disordered([page], steps)
    assert len(disordered([page], [steps[n] for n in order])) == 1


def test_columns_are_in_order_only_where_a_sentence_joins_them():
    assert not disordered([COLUMNS], RIGHT + LEFT)
    left, right = LEFT[:3], ["before the market has opened", *RIGHT[1:3]]
    assert disordered([column(left) + column(right, x=400)], right + left)


@pytest.mark.parametrize(
    "aside",
    [
        column(["Figure 2. Carts on the road to the market."], y=215),
        column(["3 The carts are drawn by mules in wet years."], y=1300),
        column(RIGHT, x=600),
    ],
)
@pytest.mark.parametrize("at", [0, 2, 8])
def test_an_aside_may_move(aside, at):
    main = LEFT + STEPS
    page = column(LEFT) + column(STEPS, y=260, step=40) + aside
    assert not disordered([page], [*main[:at], *(line.text for line in aside), *main[at:]])


def test_cells_and_fields_have_no_order_here():
    rules = [Box(40, y, 760, y + 1) for y in (96, 123, 149, 175, 201)] + [
        Box(x, 96, x + 1, 201) for x in (40, 400, 760)
    ]
    assert not disordered([PageReading((1000, 1400), COLUMNS, rules=rules)], MIXED)
    fields = ["Name of the grower: Upper Slopes Ltd", "Place where the pears are kept: old barn"]
    assert not disordered([column(fields, step=40)], fields[::-1])


def test_boxes_of_lines_say_where_text_stands():
    by_rows = sorted(COLUMNS, key=lambda line: line.box[1])
    assert not disordered([COLUMNS], [OutputBlock(line.text, line.box) for line in by_rows])
    assert disordered([COLUMNS], [OutputBlock(" ".join(MIXED), Box(50, 100, 720, 198))])


def test_words_that_run_backwards():
    assert not disordered([column(HEBREW)], HEBREW)
    [finding] = disordered([column(HEBREW)], [" ".join(row.split()[::-1]) for row in HEBREW])
    assert "backwards" in finding.remark.en


def test_reversed_pages_are_one_finding():
    pages = [column(rows) for rows in (LEFT, RIGHT, STEPS)]
    assert not disordered(pages, LEFT + RIGHT + STEPS)
    [finding] = disordered(pages, STEPS + RIGHT + LEFT)
    assert finding.remark.en == "Page 2 comes before page 1 in the output."


def test_order_is_checked_by_default_and_can_be_ignored():
    data = pdf("".join(text(step, y=200 + 24 * n) for n, step in enumerate(STEPS)))
    output = "\n\n".join(STEPS[::-1])
    assert [finding.kind for finding in check_page(data, output).faults] == ["disordered"]
    assert not check_page(data, output, ignore=["disordered"]).faults


def test_columns_that_are_mixed_within_a_cell_are_found():
    def in_cells(*cells):
        return [f"| {' | '.join(map(' '.join, cells))} |", "|---" * len(cells) + "|"]

    assert not disordered([COLUMNS], in_cells(LEFT, RIGHT), "a.md")
    assert len(disordered([COLUMNS], in_cells(MIXED, []), "a.md")) == 1
