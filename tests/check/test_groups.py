import random

from ocr_omission.views.groups import grouped, in_reading_order

from ocr_omission import Finding
from ocr_omission.model.boxes import Box


def text(words, x, y, role="body"):
    return Finding(Box(x, y, x + 10 * len(words), y + 20), "text", words, 0.9, role)


def shown(findings):
    random.Random(0).shuffle(findings)
    return [group.text for group in grouped(findings)]


def test_a_row_reads_from_the_left_though_it_is_not_level():
    row = [text("Cash", 0, 104), text("(171)", 400, 101), text("2,028", 600, 98)]
    assert shown([*row, text("Later", 0, 300)]) == ["Cash (171) 2,028", "Later"]


def test_paragraphs_side_by_side_are_read_one_after_the_other():
    left = ["The tenant shall keep the house", "in good repair and pay the rent", "on time."]
    right = ["The landlord shall insure it all", "against fire, storm and any flood", "or theft."]
    lines = [
        text(line, x, 100 + 26 * row)
        for x, column in ((0, left), (400, right))
        for row, line in enumerate(column)
    ]
    assert shown(lines) == ["\n".join(left), "\n".join(right)]


def test_a_tables_rows_keep_their_numbers():
    rows = [("Payments to acquire property", "5"), ("Proceeds from sale of ships", "7")]
    cells = [
        text(cell, 500 * c, 26 * r) for r, row in enumerate(rows) for c, cell in enumerate(row)
    ]
    assert shown(cells) == ["\n".join(map(" ".join, rows))]


def test_a_stamp_and_its_words_are_one_thing():
    stamp = Finding(Box(0, 0, 200, 200), "mark", "", 0.5)
    [group] = grouped([text("PAID", 50, 40), stamp, text("MAY", 60, 140)])
    assert (group.kind, group.text, group.box) == ("text", "PAID\nMAY", stamp.box)


def test_other_kinds_and_roles_stand_alone_and_what_has_no_place_comes_last():
    invented = Finding(None, "invented", "", 1, output="Extra")
    changed = Finding(Box(200, 0, 250, 20), "changed", "5", 1, output="6")
    findings = [text("Cash", 0, 0), changed, text("7", 600, 0, "margin"), invented]
    assert len(grouped(findings)) == 4
    assert in_reading_order(findings[::-1]) == findings


def test_close_columns_of_numbered_notes_do_not_run_together():
    notes = ["See the lease of the mill", "See the deed of the barn."]
    cells = [("1", 0, 0), (notes[0], 35, 0), (notes[0], 35, 26)]
    cells += [("2", 310, 0), (notes[1], 345, 0), (notes[1], 345, 26)]
    assert shown([text(*cell) for cell in cells]) == [
        f"{number} {note}\n{note}" for number, note in enumerate(notes, 1)
    ]


def test_a_charts_labels_are_one_thing_and_a_far_charts_another():
    ticks = [text(str(n), 0, 100 * n, "figure") for n in range(5)]
    ticks += [text(str(n), 150 * n, 450, "figure") for n in range(1, 5)]
    groups = grouped([*ticks, text("far", 0, 1500, "figure")])
    assert [len(group.findings) for group in groups] == [9, 1]
