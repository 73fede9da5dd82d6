import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.repair.editor import edits_for
from tests.judges.typeset import compare, findings, reading


def verified(page, output):
    [differences] = compare([reading(page, exact=True)], output, verify=True)
    assert not differences.unchecked
    return [(finding.kind, finding.text, finding.output) for finding in findings(differences)]


def in_a_row(value):
    return f"Opening balance|77\nNet cash used|{value}|1,005\nClosing balance|88"


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("(2,914)", "2,914"),
        ("(84)", "84"),
        ("(7)", "7"),
        ("2,914", "(2,914)"),
        ("-2%", "2%"),
        ("−0.5", "0.5"),
        ("- 512", "512"),
        ("12.00-", "12.00"),
        ("$ (1.25)", "$ 1.25"),
        ("12.50", "1250"),
        ("12.50", "12 50"),
        ("12,50", "1250"),
        (".75", "75"),
        ("1.250", "1250"),
        ("1,250", "1.250"),
        ("1,000", "10,000"),
        ("1000", "1 0 0 0 0"),
        ("0.05", "0.005"),
        ("€500", "6500"),
        ("€ 500", "6 500"),
        ("€500", "£500"),
        ("5.5%", "5.5"),
        ("18,420", "18,426"),
        ("105", "1O5"),
        ("3", "8"),
        ("412", "9,976"),
        ("(909)", "(606)"),
        ("4.2.1", "4.21"),
        ("12/10/98", "12/10/93"),
        ("03/04/2024", "04/03/2024"),
        ("2024-03-12", "2024-08-12"),
        ("June 30, 2024", "July 30, 2024"),
        ("12 March 2024", "12 May 2024"),
        ("2024年3月12日", "2024年3月17日"),
        ("INV-2024-B17", "INV-2024-D17"),
        ("007", "7"),
        ("10²", "10 2"),
        ("940²", "9402"),
        ("ab12cd", "ab12ed"),
        ("(3.4m)", "3.4m"),
    ],
)
def test_these_are_changed(printed, given):
    output = in_a_row(given).replace("|", " ")
    assert verified(in_a_row(printed), output) == [("changed", printed, given)]


@pytest.mark.parametrize(
    ("printed", "given"),
    [
        ("(2,914)", "-2,914"),
        ("(2,914)", "−2914"),
        ("-2,914", "( 2,914 )"),
        ("$(2,914)", "-$2,914"),
        ("$|(2,914|)", "($2,914)"),
        ("(2.5)%", "-2.5%"),
        ("18,420", "18420"),
        ("18,420", "18 420"),
        ("18'420", "18,420"),
        ("1.250,75", "1,250.75"),
        ("12,5", "12.5"),
        ("12.50", "12.5"),
        (".75", "0.75"),
        ("1,250.00", "1250"),
        ("58%", "5 8 %"),
        ("58|%", "58%"),
        ("+4", "4"),
        ("１２５０", "1,250"),
        ("2019–2020", "2019 -2020"),
        ("—|512", "- 512"),
        ("December31,2023", "December 31, 2023"),
        ("March 12, 2024", "12 Mar 2024"),
        ("03/04/2024", "3/4/2024"),
        ("2024年3月12日", "2024-03-12"),
    ],
)
def test_these_are_other_ways_to_write_the_value(printed, given):
    assert verified(in_a_row(printed), in_a_row(given).replace("|", " ")) == []


@pytest.mark.parametrize(
    ("page", "output", "expected"),
    [
        ("3.10 Notices are written", "3.1 Notices are written", [("3.10", "3.1")]),
        ("4.2 Term of the lease", "42 Term of the lease", [("4.2", "42")]),
        ("(1) Includes all fees", "1. Includes all fees", []),
        ("- 20 boxes of paper", "20 boxes of paper", []),
        ("• 20 boxes of paper", "- 20 boxes of paper", []),
        ("Preis 1.250 und 3,50 und 7,25", "Preis 1250 und 3,50 und 7,25", []),
        ("Cash|600\nDebt|500", "Cash 500 Debt 500", [("600", "500")]),
        ("Cash|500\nDebt|500", "Cash 600 Debt 500", [("500", "600")]),
        ("Cash|(500)\nDebt|500", "Cash 500 Debt 500", [("(500)", "500")]),
        ("Cash|—|(500)", "Cash - 500", [("(500)", "- 500")]),
        ("Cash|500", "Cash - 500", []),
        ("a change of - 2.5 points", "a change of 2.5 points", [("- 2.5", "2.5")]),
        ("同比-5.2%左右", "同比5.2%左右", [("-5.2%", "5.2%")]),
        ("收入5万元", "收入5亿元", [("万", "亿")]),
        ("paid 5 million in all", "paid 5 billion in all", [("million", "billion")]),
        ("Fees 3.2 and 4.5 and 1.5", "Fees 3,2 and 4.5 and 1.5", [("3.2", "3,2")]),
        ("Fees 3.2 and 4.5", "Fees 3,2 and 4,5", []),
        ("Other|5|7", "Other 57", [("5", "57")]),
        ("Cash|(500)\nDebt|500", "Debt 500 Cash (500)", []),
    ],
)
def test_a_value_is_judged_in_its_setting(page, output, expected):
    assert verified(page, output) == [("changed", *pair) for pair in expected]


def test_a_change_is_placed_on_the_value_and_is_not_reported_without_verify():
    page = reading("Cash|(500)\nDebt|(500)", exact=True)
    output = "Cash (500) Debt 500"
    [finding] = findings(compare([page], output, verify=True)[0])
    assert finding.box == pytest.approx(page[3].box, abs=3)
    assert findings(compare([page], output)[0]) == []


PAGE = "The tenant shall pay the rent\nRent|1,200\nWater|85"


@pytest.mark.parametrize(
    ("page", "output", "added"),
    [
        (PAGE, "The tenant shall pay the rent Rent 1,200 Gas 40 Water 85", "Gas 40"),
        (PAGE, "The tenant shall not pay the rent Rent 1,200 Water 85", "not"),
        (PAGE, f"{PAGE}\nPets are forbidden here", "Pets are forbidden here"),
        (PAGE, f"{PAGE}\nWater 85\nWater 85", "Water 85 Water 85"),
        (PAGE, f"{PAGE}\nTax 3", "Tax 3"),
        (PAGE, f"{PAGE} (310)", "(310)"),
        ("甲方承担责任", "甲方不承担责任", "不"),
    ],
)
def test_these_are_invented(page, output, added):
    assert verified(page, output) == [("invented", "", added)]


def test_any_text_for_a_blank_page_is_invented():
    [finding] = findings(compare([[]], "Hi", verify=True)[0])
    assert (finding.kind, finding.output, finding.box) == ("invented", "Hi", None)
    assert findings(compare([[]], "Hi")[0]) == []


def test_invented_text_is_given_to_its_page():
    pages = ["The first page is about the rent", "The second one is about water", "And the end"]
    text = f"{pages[0]} The second one is 4,000 about water {pages[2]}"
    found = compare([reading(page, exact=True) for page in pages], text, verify=True)
    assert [len(page.parts) for page in found] == [0, 1, 0]


FIGURES = st.text("0123456789 ,.()-%$€\n|aO年", max_size=30)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(FIGURES | st.text(), FIGURES | st.text())
def test_any_two_texts_are_verified_and_a_text_agrees_with_itself(page, output):
    assert verified(page, page.replace("|", "\n")) == []
    verified(page, output)
    verified(page, [OutputBlock(output, Box(0, 0, 50, 20))])


def test_a_full_stop_before_a_footnotes_number_is_no_decimal_point():
    assert not verified(
        "We call them a and b. 3 Then we go on", "We call them a and b .3 Then we go on"
    )
    assert verified("The rate fell by 3 in May", "The rate fell by .3 in May")


@pytest.mark.parametrize(("exact", "lost"), [(True, ["cold"]), (False, [])])
def test_a_pdfs_own_word_needs_a_closer_likeness_than_one_that_we_read(exact, lost):
    page = reading("Keep it in a cold and dry place", exact=exact)
    [differences] = compare([page], "Keep it in a cued and dry place")
    assert [finding.text for finding in findings(differences)] == lost


@pytest.mark.parametrize(("confidence", "is_mended"), [(1.0, True), (0.9, False)])
def test_no_lone_value_is_mended_on_a_scan_that_we_read_poorly_elsewhere(confidence, is_mended):
    page = [*reading("Rent 1,200 monthly"), *reading("\nSigned by both", confidence)[1:]]
    [judged] = compare([page], "Rent 1,800 monthly\nSigned by both", True, editor=edits_for)
    assert bool(judged.parts[0].edit) == is_mended


@pytest.mark.parametrize("exact", [True, False])
def test_only_a_pdfs_own_text_tells_a_codes_letter_from_a_digit(exact):
    page = reading("Order part A1O-7 today", exact=exact)
    assert len(compare([page], "Order part A10-7 today", verify=True)[0].parts) == exact


def test_a_date_may_be_joined_from_the_lines_of_a_wrapped_cell():
    page = "现任|2023年03|51,178\n月10日"
    assert verified(page, "现任 2023年03月10日 51,178") == []
    assert verified(page, "现任 2023年10月03日 51,178")
