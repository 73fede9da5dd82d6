"""Where our own reading of a page may be at fault, the output stays as it is."""

from dataclasses import replace

import pytest

from ocr_omission.align import align
from ocr_omission.judges import differences_in
from ocr_omission.judges.findings import Doubt, Part
from ocr_omission.judges.second_look import look_again
from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.layout.document import join
from ocr_omission.layout.words import words_of
from ocr_omission.model.boxes import Box
from ocr_omission.model.finding import Finding
from ocr_omission.model.layout import Block, PageLayout
from ocr_omission.model.reading import PageReading
from ocr_omission.model.words import Word
from ocr_omission.repair.cells import rows_of
from ocr_omission.repair.editor import edits_for
from ocr_omission.repair.passages import sure_passage
from ocr_omission.repair.source import Source
from ocr_omission.repair.spacing import corrections
from ocr_omission.repair.splicing import edited
from ocr_omission.repair.tables import table_edit
from ocr_omission.repair.wording import spelt
from tests.judges.test_tables import LEDGER, aligned, as_lists, changed, markdown, page, running
from tests.judges.typeset import reading


def rebuilt(printed, output, is_broken=True):
    alignment = aligned(page(printed), markdown(output))
    [number] = (n for n, each in enumerate(alignment.layout.blocks) if each.table)
    edit = table_edit(alignment, number, is_broken)
    return edit and as_lists(edit)


def test_a_table_that_only_lacks_words_keeps_its_cells_in_their_columns():
    assert rebuilt(LEDGER, changed(LEDGER, r4c2=""), is_broken=False) == LEDGER
    shifted = changed(LEDGER, r1c1="", r1c2="4,210")
    assert rebuilt(LEDGER, shifted) == LEDGER
    assert rebuilt(LEDGER, shifted, is_broken=False) is None


def test_a_name_that_may_only_be_wrapped_is_not_given_a_row_of_its_own():
    printed = [*LEDGER[:3], ["Varnish", "", "", ""], *LEDGER[3:]]
    assert rebuilt(printed, changed(printed, r1c1="", r1c2="4,210")) == printed
    assert rebuilt(printed, changed(LEDGER, r1c1="", r1c2="4,210", r2c0="Paint Varnish")) is None


@pytest.mark.parametrize(
    ("read", "output", "stands"),
    [
        ("S5.50", "$5.50", False),
        ("1.2O", "1.20", False),
        ("S5.50", "$6.50", True),
        ("5B", "58", True),
    ],
)
def test_a_letter_that_we_read_within_an_amount_accuses_no_output(read, output, stands):
    finding = Finding(Box(0, 0, 50, 20), "changed", read, 1.0, "body", output, "value")
    seen = look_again(Part(finding), Doubt(), lambda *_: reading(read)[0])
    assert bool(seen) == stands


def test_a_value_in_a_table_that_is_written_as_lines_is_put_right_between_its_neighbours():
    right = running(LEDGER)
    wrong = right.replace("2,044", "2,944")
    alignment = aligned(page(LEDGER), wrong, "a.txt")
    differences = [replace(each, role="body") for each in differences_in(alignment, True)]
    edits = [(edit, "changed") for _, edit in edits_for(alignment, differences) if edit]
    assert edited(Source.of(wrong.encode(), "a.txt", None), "a.txt", edits)[0].decode() == right


def test_such_a_value_keeps_a_currency_sign_that_stands_apart_on_the_page():
    rows = [[name, "$" * bool(n), *rest] for n, (name, *rest) in enumerate(LEDGER)]
    right = running(rows)
    wrong = right.replace("1,875", "1,975")
    alignment = aligned(page(rows), wrong, "a.txt")
    differences = [replace(each, role="body") for each in differences_in(alignment, True)]
    edits = [(edit, "changed") for _, edit in edits_for(alignment, differences) if edit]
    assert edited(Source.of(wrong.encode(), "a.txt", None), "a.txt", edits)[0].decode() == right


def test_an_amount_that_a_pages_end_cuts_in_two_may_be_given_whole():
    rest = [["", "1,380.61", "", ""], ["Oars", "52", "47", "1.5"], ["Tar", "18", "29", "2.5"]]
    pages = [page(changed(LEDGER, r5c1="2,382,64")), page(rest)]

    def differing(amount):
        alignment = aligned(pages, markdown([*changed(LEDGER, r5c1=amount), *rest[1:]]))
        differences = [replace(each, role="body") for each in differences_in(alignment, True)]
        edits = [edit for _, edit in edits_for(alignment, differences) if edit]
        return differences, [getattr(edit, "text", "") for edit in edits]

    assert differing("2,382,641,380.61") == ([], [])
    differences, written = differing("2,382,641,390.61")
    assert differences
    assert "2,382,64" not in written


def test_such_an_amount_excuses_no_second_copy_of_itself():
    rest = [["", "1,380.61", "", ""], ["Oars", "52", "47", "1.5"], ["Tar", "18", "", "2.5"]]
    pages = [page(changed(LEDGER, r5c1="2,382,64")), page(rest)]
    rows = [*changed(LEDGER, r5c1="2,382,641,380.61"), *changed(rest, r2c2="2,382,641,380.61")[1:]]
    assert [each.kind for each in differences_in(aligned(pages, markdown(rows)), True)] == [
        "invented"
    ]


@pytest.mark.parametrize(("rest", "whole"), [("everal", "Several"), ("ferry", "S ferry")])
def test_a_drop_cap_is_joined_to_the_rest_of_its_word(rest, whole):
    assert spelt([Word("S", "\n"), Word(rest, "\n")]) == whole


def test_names_without_rules_stay_beside_their_ruled_values():
    ruled = page(LEDGER, ruled=True)
    inner = [rule for rule in ruled.rules if rule.width > 9][2:-1]
    rules = [rule._replace(left=1249) if rule in inner else rule for rule in ruled.rules]
    alignment = aligned(replace(ruled, rules=rules), running(LEDGER))
    [block] = alignment.layout.blocks
    assert [list(row) for row in rows_of(Tracing(block, alignment))] == LEDGER


def test_an_address_keeps_the_hyphen_at_which_its_line_ends():
    lines = reading("see https://example.org/otosclerosis-\nonline today", exact=True)
    words = [word for n, line in enumerate(lines) for word in words_of(line, n)]
    assert spelt(words) == "see https://example.org/otosclerosis-online today"


@pytest.mark.parametrize(("length", "is_written"), [("2 ft.", True), ("2) ft.", False)])
def test_a_stray_bracket_on_a_scan_is_not_written(length, is_written):
    printed = f"The marten is a small hunter (about {length} long) of the northern woods."
    layout = PageLayout(
        (2000, 600), lines := reading(printed), [Block("paragraph", lines[0].box, range(1))]
    )
    alignment = align(join([layout]), [])
    assert bool(sure_passage(alignment, alignment.layout.blocks[0])) == is_written


def test_two_halves_of_a_quotation_mark_are_left_as_the_output_has_them():
    printed = reading("One stands for „„strongly disagree on this scale", exact=True)
    alignment = aligned(
        PageReading((2000, 600), printed), "One stands for ''strongly disagree on this scale"
    )
    assert list(corrections(alignment)) == []
