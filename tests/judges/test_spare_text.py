"""Text that the output adds, and how much it matters."""

from dataclasses import replace

import pytest

from ocr_omission.check.steps import judge
from ocr_omission.model.layout import Unread
from ocr_omission.model.options import Options
from ocr_omission.model.reading import PageReading
from tests.judges.typeset import compare, findings, laid_out, outputs_of, reading, reported
from tests.pdfs import PROSE

TABLE = "Vessel|Status\nFerry|Approved\nTug|Refused\nBarge"
ROWS = "| Vessel | Status |\n|-|-|\n| Ferry | Approved |\n| Tug | Refused |\n| Barge | {} |\n"


def judged(page, output):
    return compare([reading(page, exact=True)], output, True, "a.md")[0]


@pytest.mark.parametrize(
    ("output", "severity"),
    [
        (ROWS.format("") + "\nStatus\n", "warning"),
        (ROWS.format("Approved"), "error"),
        (ROWS.format("") + "\nOverdue\n", "error"),
        (ROWS.format("") + "\n" + "Status " * 9, "error"),
    ],
)
def test_a_label_that_is_only_repeated_is_a_warning(output, severity):
    found = findings(judged(TABLE, output))
    assert [(each.kind, each.severity) for each in found] == [("invented", severity)]


def test_the_names_of_glyphs_have_one_cause():
    output = "The wave /.0021 runs along the /.0255 whole of the /#5D quay"
    parts = judged("The wave runs along the whole of the quay", output).parts
    assert [part.cause for part in parts] == [("invented", "debris")] * 3


def test_garbled_text_is_an_error_and_another_pages_text_is_refused():
    page = "\n".join(PROSE)
    garbled = judged(page, "".join(chr(ord(each) + 3) if each.isalpha() else each for each in page))
    assert not garbled.unchecked
    assert {"text", "invented"} <= {each.kind for each in findings(garbled)}
    other = (
        "Gardeners prune their roses before spring arrives, spread compost around every bed,"
        " then sow lettuce, radish, onions or carrots wherever sunlight reaches longest."
    )
    assert "another page" in judged(page, other).unchecked


@pytest.mark.parametrize(("printed", "given"), [("\u2206", "\u0394"), ("\u0394", "\u2206")])
def test_the_two_deltas_are_one(printed, given):
    assert (
        reported(f"A rise of {printed}T and {printed} H", f"A rise of {given}T and {given} H") == []
    )


def test_a_glyph_without_a_name_may_follow_a_hyphen():
    assert reported("Cells were given TGF-\ufffd daily", "Cells were given TGFβ daily") == []


def test_specks_over_english_print_are_no_lost_accents():
    read = reading("The balançe was paíd and the stöck was söld")
    assert reported(read, "The balance was paid and the stock was sold") == []


@pytest.mark.parametrize(("rows_down", "page"), [(0, 1), (18, 0)])
def test_hidden_text_between_two_pages_is_reported_on_its_own(rows_down, page):
    hidden = reading("\n" * rows_down + "Printed by the harbour office", exact=True)[-1:]
    pages = [PageReading((2000, 600), reading(line, exact=True), hidden) for line in PROSE[:2]]
    output = f"{PROSE[0]}\n\nPrinted by the harbour office\n\n{PROSE[1]}"
    found = [findings(each) for each in compare(pages, output, True, "a.md")]
    assert [each.role for each in found[page]] == ["hidden"]
    assert found[1 - page] == []


def test_a_line_break_that_is_spelt_out_in_a_cell_is_none_of_its_text():
    output = r"<table><tr><td>Landed by\n2031</td><td>Path C:\new</td></tr></table>"
    assert reported("Landed by 2031|Path C:\\new", output, "a.md") == []


@pytest.mark.parametrize("is_pictured", [False, True])
def test_hidden_text_is_looked_for_in_a_picture_at_its_place(is_pictured):
    hidden = reading("\n" * 9 + "Harbour archive 31973", exact=True)[-1]
    layout = laid_out(PageReading((2000, 600), reading(PROSE[0], exact=True), [hidden]))
    layout = replace(layout, unread=[Unread("margin", hidden.box, False)] * is_pictured)
    [page] = judge(None, [layout], outputs_of(f"{PROSE[0]}\n\n{hidden.text}", "a.md"), Options())
    [part] = page.parts
    assert (part.finding.role, part.doubt is not None) == ("hidden", is_pictured)
