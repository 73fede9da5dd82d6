import os
from collections import Counter
from pathlib import Path

import pytest

from eval.corpora.edgar.pdf import EdgarPdf
from eval.corpora.table_scoring import LabelledTable, ParsedOutput, look_up
from eval.corpora.table_scoring.questions import table_facts
from eval.corpora.table_scoring.true_output import as_html, as_markdown
from eval.stored.declaration import Declaration
from ocr_omission.errors import UnavailableError
from tests.eval.corpora.test_table_scoring import labelled, markdown


def tagged(rows):
    """Every cell that starts with * is a tagged number."""
    cells = (
        cell._replace(text=cell.text[1:], facts=(cell.text.strip("*$ %"),))
        if cell.text.startswith("*")
        else cell
        for cell in labelled(rows).cells
    )
    return LabelledTable(tuple(cells))


TABLE = tagged(
    [
        ["", "Year ended", "<"],
        ["", "2031", "2030"],
        ["", "(in millions)", "<"],
        ["Sales of grain (1)", "*$ 4,420", "*$ 4,180"],
        ["Losses", "*(317)", "*(29.5)"],
    ]
)
YEARS, SALES = ["", "2031", "2030"], ["Sales of grain", "4,420", "4,180"]
LOSSES = ["Losses", "(317)", "(29.5)"]
RIGHT = ["right"] * 4


def answers(tables, output):
    return [answer for table in look_up(tables, ParsedOutput(output)) for answer in table]


@pytest.mark.parametrize(
    "rows",
    [
        [YEARS, SALES, LOSSES],
        [["", "Year en", "ded"], YEARS, ["", "(in mil", "lions)"], SALES, LOSSES],
        [["", "Year ended 2031", "**Year ended**<br>2030"], SALES, LOSSES],
        [YEARS, ["Sales of", "", ""], ["GRAIN", "4420", "4,180"], ["Losses", "-317", "−29.50"]],
        [YEARS, ["Income: Sales of grain", *SALES[1:]], LOSSES],
        [
            ["", "2031", "", "2030", "", ""],
            ["", "", "(in millions)", "", "---", ""],
            ["Sales of grain", "$", "4,420", "$", "4,180", ""],
            ["Losses", "", "(317", ")", "(29.5", ")"],
        ],
    ],
)
def test_a_readable_table_gives_every_number(rows):
    assert answers([TABLE], markdown(rows)) == RIGHT


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["", "2030", "2031"], SALES, LOSSES], ["wrong"] * 4),
        ([YEARS, SALES, ["Losses", "317", "—"]], ["right", "right", "wrong", "wrong"]),
        ([YEARS, SALES, ["Losses", "", "(317)"]], ["right", "right", "empty", "wrong"]),
        ([YEARS, ["Sales of grain Losses", "4,420 (317)", "4,180 (29.5)"]], ["merged"] * 4),
        ([YEARS, SALES], ["right", "right", "no_row", "no_row"]),
        ([SALES, LOSSES], ["no_heading"] * 4),
        ([["", "20", "31 2030"], SALES, LOSSES], ["no_heading"] * 4),
        ([["", "2031 2030", ""], SALES, LOSSES], ["no_heading"] * 4),
    ],
)
def test_a_fault_gives_a_wrong_number_or_none(rows, expected):
    assert answers([TABLE], markdown(rows)) == expected


def test_nothing_outside_a_table_is_read():
    assert answers([TABLE], "\n".join(map(" ".join, [YEARS, SALES, LOSSES]))) == ["no_row"] * 4
    assert answers([TABLE], f"2031 2030\n\n{markdown([SALES, LOSSES])}") == ["no_heading"] * 4


PLACES, BARLEY = ["", "U.S.", "Non-U.S.", "U.S.", "Non-U.S."], ["Barley", "11", "12", "13", "14"]
GROUPED = tagged([["", "Sown", "<", "Reaped", "<"], PLACES, ["Barley", "*11", "*12", "*13", "*14"]])


@pytest.mark.parametrize(
    ("upper", "expected"),
    [
        (["Sown", "", "Reaped", ""], RIGHT),
        (["", "Sown", "", "Reaped"], RIGHT),
        (["Sown", "Sown", "Reaped", "Reaped"], RIGHT),
        (["Reaped", "", "Sown", ""], ["wrong"] * 4),
        (["Sown", "", "Rea", "ped"], ["right", "right", "no_heading", "no_heading"]),
    ],
)
def test_an_upper_heading_may_stand_over_any_column_of_its_group(upper, expected):
    assert answers([GROUPED], markdown([["", *upper], PLACES, BARLEY])) == expected


def test_a_heading_is_found_without_its_spaces():
    table = tagged([["", "Net weight", "Net cost"], ["Rye", "*11", "*12"]])
    output = markdown([["", "Netweight", "Net<br>cost"], ["Rye", "11", "12"]])
    assert answers([table], output) == ["right"] * 2


def test_a_repeated_label_is_found_by_its_position_only_if_no_row_is_lost():
    other = tagged([YEARS, ["Losses", "*(5)", "*(6)"]])
    assert answers([TABLE, other], as_markdown([TABLE, other])) == ["right"] * 6
    assert answers([TABLE, other], as_markdown([other])) == ["no_row"] * 6


def test_a_number_without_a_label_a_heading_or_a_cell_of_its_own_is_not_asked_for():
    table = tagged([["", "2031", ""], ["Rye", "*11", "*12"], ["", "*13", ""], ["Hay", "*14", ""]])
    *cells, last = table.cells
    table = LabelledTable((*cells, last._replace(text="14 bales")))
    asked = {fact.value: bool(fact.question) for fact in table_facts([table])}
    assert asked == {"11": True, "12": False, "13": False}


@pytest.mark.parametrize("write", [as_markdown, as_html])
def test_true_tables_give_every_number(write):
    assert answers([TABLE, GROUPED], write([TABLE, GROUPED])) == RIGHT * 2


@pytest.mark.skipif("OCR_OMISSION_DATA" not in os.environ, reason="OCR_OMISSION_DATA is unset")
def test_the_true_tables_of_real_filings_give_every_number():
    # These have the hardest headers: several levels, repeated headings and columns of footnotes.
    ids = ["v-10-k-2024-11-13-p089", "xom-10-q-2025-08-04-p007", "xom-10-q-2025-08-04-p016"]
    corpus = EdgarPdf(Declaration(corpus="edgar-pdf", engine="true-text", metrics=["lookups"]))
    try:
        pages = list(corpus.pages(Path(os.environ["OCR_OMISSION_DATA"]), ids))
    except UnavailableError as error:
        pytest.skip(str(error))
    for page in pages:
        for output in (page.outputs["true-text"], as_html(page.tables)):
            counts = Counter(answers(page.tables, output))
            assert counts["right"] == counts.total() > 40, page.id
