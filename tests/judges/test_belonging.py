"""Every word is in the output, and some are with the wrong partner."""

from dataclasses import replace

import pytest

from ocr_omission import check_pages
from tests.judges.test_tables import LEDGER, changed, faults, markdown, page, repaired, running
from tests.judges.typeset import reported


def kinds(printed, output):
    return {kind for kind, *_ in reported(printed, output, "a.md")}


FORM = "Owner:|Ann Marsh\nSkipper:|Bo Tarrow\nBerth:|1407\nLicence:|5582"


@pytest.mark.parametrize("printed", [FORM, FORM.replace("|", " ")])
@pytest.mark.parametrize(
    ("output", "is_right"),
    [
        ("Owner: Ann Marsh Skipper: Bo Tarrow Berth: 1407 Licence: 5582", True),
        ("Berth: 1407\n\nLicence: 5582\n\nOwner: Ann Marsh\n\nSkipper: Bo Tarrow", True),
        ("|Owner|Skipper|Berth|Licence|\n|-|-|-|-|\n|Ann Marsh|Bo Tarrow|1407|5582|", True),
        ("Owner: Bo Tarrow Skipper: Ann Marsh Berth: 1407 Licence: 5582", False),
        ("Owner: Ann Marsh Skipper: Bo Tarrow Berth: Licence: 5582 1407", False),
        ("Owner: Skipper: Berth: Licence: Ann Marsh Bo Tarrow 1407 5582", False),
        ("|Owner|Skipper|Berth|Licence|\n|-|-|-|-|\n|Bo Tarrow|Ann Marsh|1407|5582|", False),
    ],
)
def test_a_value_stays_with_its_label(printed, output, is_right):
    found = kinds(printed, output)
    assert bool(found) != is_right
    # Within one paragraph of the page, a word that has moved may be reported as changed.
    assert is_right or "|" not in printed or found == {"misplaced"}


def test_values_under_their_labels_may_be_read_by_rows_but_not_exchanged():
    printed = "Berth:|Licence:\n140712|5582"
    assert not kinds(printed, "Berth: Licence:\n\n140712 5582")
    assert not kinds(printed, "Berth: 140712\n\nLicence: 5582")
    assert "misplaced" in kinds(printed, "Berth: 5582\n\nLicence: 140712")


TEXT = "The county paid for the slipway{} and the yard gave the crane{} last year"
NOTES = "{} A loan for ten years\n{} Valued in the spring"


@pytest.mark.parametrize(
    ("marks", "notes", "found"),
    [("12", "12", set()), ("21", "12", {"misplaced"}), ("12", "21", {"misplaced"})],
)
def test_a_footnotes_mark_stays_with_its_word_and_its_note(marks, notes, found):
    printed = f"{TEXT.format(*'¹²')}\n{NOTES.format(*'¹²')}"
    text = TEXT.format(*(f"<sup>{mark}</sup>" for mark in marks))
    assert kinds(printed, f"{text}\n\n{NOTES.format(*notes)}") == found


def test_tables_stay_with_their_captions():
    more = [
        LEDGER[0],
        ["Oars", "51", "64", "2.2"],
        ["Flags", "12", "5", "8.4"],
        ["Tar", "7", "29", "1"],
    ]
    one, two = "Table 1. Summer", "Table 2. Winter"
    printed = page([[one, "", "", ""], *LEDGER, [""], [two], *more])
    assert not kinds(printed, "\n\n".join([one, markdown(LEDGER), two, markdown(more)]))
    assert not kinds(printed, "\n\n".join([markdown(LEDGER), one, markdown(more), two]))
    crossed = "\n\n".join([one, markdown(more), two, markdown(LEDGER)])
    assert kinds(printed, crossed) == {"misplaced"}


STAFF = [
    ["Division", "Post", "Salary"],
    ["Marine", "Warden", "31,200"],
    ["", "Pilot", "42,800"],
    ["Office", "Clerk", "24,100"],
    ["", "Cashier", "22,900"],
]


def test_a_row_stays_in_its_group():
    assert not faults(page(STAFF), markdown(changed(STAFF, r2c0="Marine", r4c0="Office")))
    [fault] = faults(page(STAFF), markdown(changed(STAFF, r2c0="Office", r4c0="Office")))
    assert fault.remark.en.startswith("“Pilot” is listed under “Marine” on the page")


def test_a_groups_name_may_be_left_out_of_its_later_rows_but_not_moved():
    assert not faults(page(STAFF), markdown(STAFF))
    assert faults(page(STAFF), markdown(changed(STAFF, r3c0="", r4c0="Office")))


def test_a_row_stays_under_its_section():
    rows = [LEDGER[0], ["Afloat", "", "", ""], *LEDGER[1:4], ["Ashore", "", "", ""], *LEDGER[4:]]
    assert not faults(page(rows), markdown(rows))
    [fault] = faults(page(rows), markdown([*rows[:4], rows[5], rows[4], *rows[6:]]))
    assert "“Afloat” on the page and under “Ashore”" in fault.remark.en


def test_a_heading_stays_over_its_columns():
    leaves = ["Route", "Spring", "Autumn", "Adults", "Children"]
    body = [
        [name, *(str(n * step) for n in (11, 13, 17, 19))]
        for name, step in (("Ash", 3), ("Elm", 7), ("Oak", 20))
    ]
    printed = page([["", "Sailings", "", "Passengers", ""], leaves, *body], ruled=True)
    # The rules within the two headings begin under them.
    rules = [r._replace(top=1029) if r.left in (1499, 1999) else r for r in printed.rules]
    printed = replace(printed, rules=rules)
    right = ["", "Sailings", "Sailings", "Passengers", "Passengers"]
    assert not faults(printed, markdown([right, leaves, *body]))
    wrong = ["", "Sailings", "Passengers", "Passengers", "Passengers"]
    [fault] = faults(printed, markdown([wrong, leaves, *body]))
    assert fault.remark.en.startswith("The heading “Passengers” is above 39")


@pytest.mark.parametrize(
    ("output", "remark"),
    [
        (f"{running(LEDGER[:1])}\n{markdown(LEDGER[1:])}", "The header that begins"),
        (f"{markdown(LEDGER[:1])}\n{markdown(LEDGER[1:])}", "The header that begins"),
        (markdown(changed(LEDGER, r0c1="20", r0c2="30 2031")), "2030 is one word on the page"),
    ],
)
def test_a_header_stays_whole_and_in_its_table(output, remark):
    [fault] = faults(page(LEDGER), output)
    assert (fault.kind, fault.remark.en[: len(remark)]) == ("misplaced", remark)
    assert not faults(page(LEDGER), repaired(page(LEDGER), output))


@pytest.mark.parametrize("ruled", [False, True])
def test_a_wrapped_line_stays_in_its_row(ruled):
    printed = page(changed(LEDGER, r4c0="Lamps for\nthe pier"), ruled)
    output = markdown(changed(LEDGER, r4c0="Lamps for", r5c0="the pier Harbour dues"))
    [fault] = faults(printed, output)
    assert fault.remark.en.startswith("“the pier” is in row “Lamps for”")


def test_a_table_is_cut_out_of_rows_that_hold_other_text_too():
    note = ["These sums were checked by the bosun", "", "", ""]
    printed = page([*LEDGER, [""], [""], [""], [""], note[:1]])
    fixed = repaired(printed, markdown([*changed(LEDGER, r1c1="", r1c2="4,210"), note]))
    assert (
        fixed
        == f"{markdown(LEDGER)}\n|  |  |  |  |\n| --- | --- | --- | --- |\n| {note[0]} |  |  |  |\n"
    )


def test_a_table_that_is_joined_across_pages_is_not_cut_apart():
    more = [["Oars", "51", "64", "2.2"], ["Flags", "12", "0", "8.4"], ["Tar", "7", "29", "0"]]
    output = markdown([*changed(LEDGER, r1c1="", r1c2="4,210"), *more])
    assert repaired([page(LEDGER), page([LEDGER[0], *more])], output) == output


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["CREATE TABLE", "berths", "("],
            ["id", "NUMBER", "10,"],
            ["depth", "NUMBER", "4,"],
            ["fee", "NUMBER", "8,"],
            ["name", "CHAR", "2);"],
        ],
        [["Rigging", "1-4"], ["Tides", "1-4"], ["Weather", "1-12"], ["Charts", "2-3"]],
    ],
    ids=["SQL", "contents"],
)
def test_what_is_no_table_may_be_given_in_any_cells(rows):
    assert not faults(page(rows), running(rows))
    assert not faults(page(rows), markdown([[" ".join(row)] for row in rows]))


SPANNER = "Tonnes that were landed at the quay"
UNDER_IT = [["Port", "Cod", "Hake"], ["North", "4,210", "962"], ["South", "338", "75"]]


@pytest.mark.parametrize(
    ("top", "remarks"),
    [
        (["", SPANNER, ""], []),
        (["", SPANNER, SPANNER], []),
        (["", "Tonnes that were", "landed at the quay"], ["one heading on the page"]),
    ],
)
def test_a_heading_over_several_others_stays_in_one_cell(top, remarks):
    rows = [*UNDER_IT, ["East", "1,875", "2,044"]]
    found = faults(page([["", SPANNER, ""], *rows]), markdown([top, *rows]))
    assert len(found) == len(remarks)
    assert all(remark in each.remark.en for remark, each in zip(remarks, found, strict=True))


def test_most_of_a_header_may_not_stand_outside_its_table():
    top, units = ["Port", "Cod landed", "Hake landed"], ["name", "(tonnes)", "(boxes)"]
    rows = [units, *UNDER_IT[1:], ["East", "1,875", "2,044"]]
    middle = ["of call", "by trawlers", "by liners"]
    [fault] = faults(page([top, middle, *rows]), running([top, middle]) + "\n" + markdown(rows))
    assert "outside its table" in fault.remark.en


def test_labels_that_end_alike_keep_their_own_values():
    printed = "甲方：青山果园\n乙方：绿水商行"
    assert not kinds(printed, printed)
    assert "misplaced" in kinds(printed, "甲方：绿水商行\n\n乙方：青山果园")


@pytest.mark.parametrize(
    ("marks", "notes", "is_right"), [("*†", "*†", True), ("†*", "*†", False), ("*†", "†*", False)]
)
def test_a_footnotes_sign_stays_with_its_word_and_its_note(marks, notes, is_right):
    printed = f"{TEXT.format(*'*†')}\n{NOTES.format(*'*†')}"
    output = f"{TEXT.format(*marks)}\n{NOTES.format(*notes)}"
    found = {kind for kind, *_ in reported(printed, output)}
    assert found == (set() if is_right else {"misplaced"})


@pytest.mark.parametrize(
    ("notes", "is_right"), [(("loan", "crane"), True), (("crane", "loan"), False)]
)
def test_named_footnotes_match_any_marks_if_they_lead_to_their_own_notes(notes, is_right):
    printed = f"{TEXT.format(*'⁷⁸')}\n{NOTES.format(*'⁷⁸')}"
    text, notes = TEXT.format("[^loan]", "[^crane]"), NOTES.format(*(f"[^{n}]:" for n in notes))
    assert bool(kinds(printed, f"{text}\n\n{notes}")) != is_right


@pytest.mark.parametrize("titles", [("Table I. Summer", "Table II. Winter"), ("Bought", "Sold")])
def test_tables_stay_under_titles_without_figures(titles):
    more = [
        LEDGER[0],
        ["Oars", "51", "64", "2.2"],
        ["Flags", "12", "5", "8.4"],
        ["Tar", "7", "29", "1"],
    ]
    one, two = titles
    printed = page([[one], [""], *LEDGER, [""], [""], [""], [two], [""], *more])
    assert not kinds(printed, "\n\n".join([one, markdown(LEDGER), two, markdown(more)]))
    crossed = "\n\n".join([one, markdown(more), two, markdown(LEDGER)])
    assert "misplaced" in kinds(printed, crossed)


def test_a_row_stays_in_a_group_whose_name_is_centred():
    posts = [["Warden", "31,200"], ["Pilot", "42,800"], ["Diver", "38,050"]]
    posts += [["Clerk", "24,100"], ["Cashier", "22,900"], ["Porter", "19,400"]]

    def rows(*names):
        return [STAFF[0], *([name, *post] for name, post in zip(names, posts, strict=True))]

    centred = rows("", "Marine", "", "", "Office", "")
    assert not faults(page(centred), markdown(centred))
    assert not faults(page(centred), markdown(rows(*["Marine"] * 3, *["Office"] * 3)))
    assert faults(page(centred), markdown(rows(*["Marine"] * 2, *["Office"] * 4)))


def test_marks_after_like_words_are_not_taken_for_exchanged(data_folder):
    folder = data_folder / "icdar2013"
    pdf, output = "competition-dataset-eu/eu-004.pdf", "output/markitdown/eu-004.md"
    pages = check_pages(folder / pdf, ocr=folder / output, jobs=0).pages
    remarks = [each.remark.en for page in pages for each in page.errors if each.remark]
    assert remarks
    assert not any(remark.startswith("Footnote mark") for remark in remarks)


def test_rules_between_the_rows_of_a_grid_table_do_not_end_it():
    rule = "\n+---+---+---+---+\n"
    assert not faults(page(LEDGER), rule.join(["", *(f"|{'|'.join(row)}|" for row in LEDGER), ""]))


def test_a_table_of_two_columns_may_be_given_as_labels_and_values():
    rows = [["Post", "Salary"], *(row[1:] for row in STAFF[1:])]

    def listed(rows):
        return "\n\n".join(map(": ".join, rows))

    assert not faults(page(rows, ruled=True), listed(rows))
    assert faults(page(rows, ruled=True), listed(changed(rows, r1c0="Clerk", r3c0="Warden")))
