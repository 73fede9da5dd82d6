import os
from pathlib import Path

import pytest

from eval.corpora.icdar2013 import Icdar2013
from eval.corpora.table_scoring import LabelledCell, LabelledTable, ParsedOutput, score_table
from eval.corpora.table_scoring.true_output import as_html, as_markdown
from eval.stored.declaration import Declaration
from ocr_omission.model.boxes import Box

ROWS = [
    ["Crop", "Sown", "Reaped"],
    ["Winter barley", "410", "3,275"],
    ["Oats", "0", "0"],
    ["Rye", "0", "962"],
    ["Flax", "338", ""],
]


def labelled(rows):
    """A cell that is "<" is spanned by the one on its left."""
    cells = []
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            if text == "<":
                cells[-1] = cells[-1]._replace(columns=cells[-1].columns + 1)
            elif text:
                box = Box(c / 4, r / 10, (c + 1) / 4, (r + 1) / 10)
                cells.append(LabelledCell(text, r, c, 1, 1, 0, box))
    return LabelledTable(tuple(cells))


TABLE = labelled(ROWS)


def markdown(rows):
    lines = ["|" + "|".join(row) + "|" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])


def with_row(number, *rows):
    return markdown([*ROWS[:number], *rows, *ROWS[number + 1 :]])


HTML = "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in ROWS)


def scored(table, output):
    return score_table(table, ParsedOutput(f"The harvest was late.\n\n{output}\n\nIt rained."))


@pytest.mark.parametrize(
    ("output", "fate"),
    [
        (markdown(ROWS), "right"),
        (f"<table>{HTML}</table>", "right"),
        (markdown([[a, "", b, c] for a, b, c in ROWS]), "right"),
        (with_row(1, ["Winter", "410", "3,275"], ["barley", "", ""]), "right"),
        (with_row(4, ["Flax", "", "338"]), "misplaced"),
        (with_row(1, ["Winter barley", "410 3,275", ""]), "misplaced"),
        (with_row(2, ["Oats", "0 0", ""]), "misplaced"),
        ("\n".join(map(" ".join, ROWS)), "flattened"),
        (markdown(ROWS[:4]) + "\n\nFlax 338", "unsure"),
        (markdown([[a[:2], a[2:], b, c] for a, b, c in ROWS]), "unsure"),
        ("Nothing grew.", "unsure"),
    ],
)
def test_a_body_is_scored_by_its_labels(output, fate):
    assert scored(TABLE, output).fate == fate


YEARS = ["(in tonnes)", "2031", "2030"]
HEADED = labelled([["", "Autumn season", "<"], YEARS, *ROWS[1:]])


@pytest.mark.parametrize(
    ("before", "header", "fate"),
    [
        ("", [["", "Autumn season", ""], YEARS], "right"),
        ("", [["", "", "Autumn season"], YEARS], "right"),
        ("", [["", "Autumn", ""], ["", "season", ""], YEARS], "right"),
        ("", [["(in tonnes)", "Autumn season 2031", "Autumn season<br>2030"]], "right"),
        ("", [["", "Autumn sea", "son"], YEARS], "cut"),
        ("", [["", "Autumn", "season"], YEARS], "cut"),
        ("", [["(in tonnes)", "Autu<br>2031", "mn season<br>2030"]], "cut"),
        ("Autumn season", [YEARS], "detached"),
        ("Autumn season (in tonnes) 2031 2030", [], "detached"),
        ("", [["", "Autumn season", ""], ["(in tonnes)", "2030", "2031"]], "shifted"),
        ("", [["", "Autumn season", ""], ["(in tonnes)", "2031 2030", ""]], "shifted"),
        ("", [YEARS], "missing"),
    ],
)
def test_every_fault_of_a_header_counts_alike_and_leaves_the_body_right(before, header, fate):
    score = scored(HEADED, f"{before}\n\n{markdown([*header, *ROWS[1:]])}")
    assert (score.body.fate, score.header) == ("right", fate)
    assert score.fate == ("right" if fate == "right" else "broken_header")


def test_a_header_is_right_over_a_misplaced_body():
    score = scored(TABLE, with_row(1, ["Winter barley", "410 3,275", ""]))
    assert (score.fate, score.header, score.has_merged_cells) == ("misplaced", "right", True)
    assert not scored(TABLE, with_row(4, ["Flax", "", "338"])).has_merged_cells


def test_a_title_and_a_note_may_stand_outside_the_table():
    table = labelled([["Crops by weight"], *ROWS, ["Weights are estimates."]])
    output = f"Crops by weight\n\n{markdown(ROWS)}\n\nWeights are estimates."
    assert scored(table, output).fate == "right"


def test_merged_values_are_found_though_none_can_be_traced():
    rows = [["Field", "Wet", "Dry"], *([name, "15", "27"] for name in "abcdef")]
    merged = [rows[0], *([name, "15 27", ""] for name in "abcdef")]
    assert scored(labelled(rows), markdown(merged)).fate == "misplaced"


@pytest.mark.parametrize("write", [as_markdown, as_html])
def test_a_true_table_is_right(write):
    assert scored(HEADED, write([HEADED])).fate == "right"


def test_a_number_that_another_table_has_too_is_not_taken_from_there():
    other = markdown([["Barn", "Length", "Width"], ["North", "962", "338"]])
    parsed = ParsedOutput(f"{other}\n\n{'It rained all year. ' * 9}\n\n{markdown(ROWS)}")
    assert score_table(TABLE, parsed).fate == "right"


def test_a_finding_flags_only_the_table_that_it_overlaps():
    assert TABLE.is_under(Box(10, 10, 20, 20), 0, (100, 100))
    assert not TABLE.is_under(Box(10, 60, 20, 70), 0, (100, 100))
    assert not TABLE.is_under(Box(10, 10, 20, 20), 1, (100, 100))


@pytest.mark.skipif("OCR_OMISSION_DATA" not in os.environ, reason="OCR_OMISSION_DATA is unset")
def test_the_competitions_cells_are_read_with_their_boxes():
    corpus = Icdar2013(Declaration(corpus="icdar2013", engine="", metrics=["omission"]))
    (document,) = corpus.pages(Path(os.environ["OCR_OMISSION_DATA"]), ["eu-010"])
    (table,) = document.tables
    assert len(table.cells) == 22
    boxes = [cell.box for cell in table.cells]
    assert all(0 < x0 < x1 < 1 and 0 < y0 < y1 < 1 for x0, y0, x1, y1 in boxes)
    first, last = table.cells[0], table.cells[-1]
    assert first.row < last.row
    assert first.box[1] < last.box[1]
