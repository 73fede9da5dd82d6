import os
from pathlib import Path

import pytest

from eval.corpora.icdar2013 import Icdar2013
from eval.corpora.table_scoring import (
    LabelledCell,
    LabelledTable,
    ParsedOutput,
    score_roughly,
    score_table,
)
from eval.stored.declaration import Declaration
from ocr_omission.model.boxes import Box

ROWS = [
    ["Crop", "Sown", "Reaped"],
    ["Winter barley", "410", "3,275"],
    ["Oats", "0", "0"],
    ["Rye", "0", "962"],
    ["Flax", "338", ""],
]
TABLE = LabelledTable(
    tuple(
        LabelledCell(text, r, c, 1, 1, 0, Box(c / 4, r / 10, (c + 1) / 4, (r + 1) / 10))
        for r, row in enumerate(ROWS)
        for c, text in enumerate(row)
        if text
    )
)


def markdown(rows):
    lines = ["|" + "|".join(row) + "|" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])


def with_row(number, *rows):
    return markdown([*ROWS[:number], *rows, *ROWS[number + 1 :]])


HTML = "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in ROWS)


@pytest.mark.parametrize(
    ("output", "better", "rough"),
    [
        (markdown(ROWS), "right", "right"),
        (f"<table>{HTML}</table>", "right", "right"),
        (markdown([[a, "", b, c] for a, b, c in ROWS]), "right", "right"),
        (with_row(1, ["Winter", "410", "3,275"], ["barley", "", ""]), "right", "unsure"),
        (with_row(4, ["Flax", "", "338"]), "misplaced", "misplaced"),
        (with_row(1, ["Winter barley", "410 3,275", ""]), "misplaced", "misplaced"),
        (with_row(2, ["Oats", "0 0", ""]), "misplaced", "right"),
        (with_row(0, ["Crop", "Reaped", "Sown"]), "misplaced", "unsure"),
        ("\n".join(map(" ".join, ROWS)), "flattened", "flattened"),
        (markdown(ROWS[:4]) + "\n\nFlax 338", "unsure", "unsure"),
        ("Nothing grew.", "unsure", "unsure"),
    ],
)
def test_a_table_is_scored_by_its_labels(output, better, rough):
    parsed = ParsedOutput(f"The harvest was late.\n\n{output}\n\nIt rained.")
    assert (score_table(TABLE, parsed).fate, score_roughly(TABLE, parsed)) == (better, rough)


def test_a_number_that_another_table_has_too_is_not_taken_from_there():
    other = markdown([["Barn", "Length", "Width"], ["North", "962", "338"]])
    parsed = ParsedOutput(f"{other}\n\n{'It rained all year. ' * 9}\n\n{markdown(ROWS)}")
    assert score_table(TABLE, parsed).fate == "right"


def test_a_finding_stops_only_the_table_that_it_overlaps():
    assert TABLE.is_under(Box(10, 10, 20, 20), 0, (100, 100))
    assert not TABLE.is_under(Box(10, 60, 20, 70), 0, (100, 100))
    assert not TABLE.is_under(Box(10, 10, 20, 20), 1, (100, 100))


@pytest.mark.skipif("OCR_OMISSION_DATA" not in os.environ, reason="OCR_OMISSION_DATA is unset")
def test_the_competitions_cells_are_read_with_their_boxes():
    corpus = Icdar2013(Declaration(corpus="icdar2013", engine="", metrics=["omission"]))
    (document,) = corpus.pages(Path(os.environ["OCR_OMISSION_DATA"]), ["eu-010"])
    (table,) = document.tables
    assert len(table.cells) == 22
    assert all(0 < x0 < x1 < 1 and 0 < y0 < y1 < 1 for *_, (x0, y0, x1, y1) in table.cells)
    first, last = table.cells[0], table.cells[-1]
    assert first.row < last.row
    assert first.box[1] < last.box[1]
