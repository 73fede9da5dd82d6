import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from tests.judges.typeset import compare, reading


def find_omitted(page, output):
    return [part.finding for part in compare([page], output)[0].parts]


def find_omitted_in_document(pages, text):
    return [[part.finding for part in judged.parts] for judged in compare(pages, text)]


def omitted(page, output):
    return [finding.text for finding in find_omitted(reading(page), output)]


@pytest.mark.parametrize(
    ("page", "output"),
    [
        ("Net income rose", "NET INCOME ROSE"),
        ("Net income rose", "Net incorne rose"),
        ("Form 1234567-40118 is due", "Form 123456740116 is due"),
        (
            "an inter-|other column\nnational firm|of words",
            "an international firm other column of words",
        ),
        ("it was declar-|on the right\ned void|side", "it was declared void on the right side"),
        ("Net gain\nNe gain", "Net gain\nNet gain"),
        ("Start|1\nMiddle|3\nLate|13\nEnd", "Start Middle Late End\n1\n3\n13"),
        ("Signed 12 March 2024 here", "Signed 2024-03-12 here"),
        ("Paid 1,250 today", "Paid 7,850 today"),
        ("Paid 12,764.00", "Paid 12, 764 .00"),
        ("an inter-\nnational firm", "an international firm"),
        ("an international firm", "an inter-\nnational firm"),
        ("TOTALAMOUNT due", "total amount due"),
        ("Le café est fermé", "Le cafe est ferme"),
        ("the final offer", "the ﬁnal oﬀer"),
        ("left one|right one\nleft two|right two", "left one left two right one right two"),
        ("Cash|7\nCard|9", "9 7 Card Cash"),
        ("本期营业收入为１２５０万元", "本期营业收人为 1250\n万元"),
        ("----- * -----", ""),
        ("口是|口否|一", "☐是 ☐否 —"),
        ("Net income", "A title that we did not read. Net income"),
    ],
)
def test_these_are_no_omissions(page, output):
    assert omitted(page, output) == []


@pytest.mark.parametrize(
    ("page", "output", "expected"),
    [
        ("We did not agree", "We did agree", ["not"]),
        ("Sales|1,250|980", "Sales 980", ["1,250"]),
        ("Rate|3.5|13.5", "Rate 13.5", ["3.5"]),
        ("Apples|2|4.00", "Apples 4.00", ["2"]),
        ("in the theatre tonight", "in theatre tonight", ["the"]),
        ("TOTALAMOUNT due", "total due", ["AMOUNT"]),
        ("Net income rose sharply", "Net incorne sharply", ["rose"]),
        ("One line here\nA second one\nThe end", "One line here The end", ["A second one"]),
        ("本期营业收入同比增长", "本期营业收入增长", ["同比"]),
        ("甲方不承担责任", "甲方承担责任", ["不"]),
        ("All of it", "", ["All of it"]),
        ("Net income rose", "Net xqzzy rose", ["income"]),
        ("Total payable 1,250.00", "Total payable [illegible]", ["1,250.00"]),
        ("Ink 2 3.50\nStaples 9 18.75", "Ink 2 3.50\n(table continues below)", ["Staples 9 18.75"]),
        ("Item 1 10.00\nItem 2 12.00", "Item 1 10.00\nItem 1 10.00", ["2 12.00"]),
        (
            "Dear Sir\nPay the sum now",
            "Dear Sir\nOmitted for the sake of brevity",
            ["Pay the sum now"],
        ),
        ("甲方承担全部责任", "甲方[无法辨认]责任", ["承担全部"]),
        ("Loss|(171)|-2%|$ (4.5)%|5", "Loss 5", ["(171)", "-2%", "$ (4.5)%"]),
        ("Fees (see note 4) rose", "Fees (see note) rose", ["4"]),
    ],
)
def test_these_are(page, output, expected):
    assert omitted(page, output) == expected


@pytest.mark.parametrize(
    ("output", "rows"),
    [
        ("Total Cash 7.40 Change due 0.00", [0]),
        ("Total 7.40 Cash Change due 0.00", [1]),
        ("Total 7.40 Change due 0.00", [1, 1]),
    ],
)
def test_of_two_equal_values_the_one_left_out_is_found(output, rows):
    findings = find_omitted(reading("Total|7.40\nCash|7.40\nChange due|0.00"), output)
    assert [finding.box[1] / 30 for finding in findings] == rows


@pytest.mark.parametrize(("kept", "lost"), [(0, 1), (1, 0)])
def test_boxes_tell_equal_neighbours_apart(kept, lost):
    page = reading("5.00|5.00")
    [finding] = find_omitted(page, [OutputBlock("5.00", page[kept].box_of(0, 4))])
    assert finding.box == page[lost].box_of(0, 4)


def test_a_word_is_found_inside_a_paragraph_box():
    page = reading("The board did not\napprove the loan")
    [finding] = find_omitted(
        page, [OutputBlock("The board did approve the loan", Box(0, 0, 200, 60))]
    )
    assert finding.text == "not"
    assert finding.box == pytest.approx((140, 0, 170, 20), abs=3)


@pytest.mark.parametrize(("text", "expected"), [("lmorqomie", []), ("[illegible]", ["Inorganic"])])
def test_what_a_box_holds_must_look_like_the_word_under_it(text, expected):
    assert omitted("Inorganic", [OutputBlock(text, Box(0, 0, 90, 20))]) == expected


def test_a_doubtful_scrap_is_not_reported():
    assert find_omitted(reading("a sm", confidence=0.6), "") == []


def test_a_running_header_is_missed_on_the_right_page():
    header = "Annual report of the example company\n"
    bodies = [f"Chapter {word} begins here" for word in ("apple", "banana", "cherry")]
    text = header + bodies[0] + "\n" + bodies[1] + "\n" + header + bodies[2]
    findings = find_omitted_in_document([reading(header + body) for body in bodies], text)
    assert [[f.text for f in page] for page in findings] == [[], [header.strip()], []]


def test_the_text_of_another_page_is_told_from_a_short_one():
    page = " ".join(str(7919 * n) for n in range(60))
    other = " ".join(f"{n**5:x}" for n in range(60))
    texts = [page[:200], "", other, other[:200] * 9]
    refused = [bool(compare([reading(page)], text, verify=True)[0].unchecked) for text in texts]
    assert refused == [False, False, True, False]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(), st.text())
def test_any_two_texts_compare_and_a_text_omits_nothing_of_itself(page, output):
    assert omitted(page, page) == []
    page = re.sub(r"[^\S\n]+", " ", page)
    assert all(text in page for text in omitted(page, output))
    assert all(text in page for text in omitted(page, [OutputBlock(output, Box(0, 0, 50, 20))]))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(["0", "10", "a", "an", "and", "tax", "税"]), min_size=1), st.data())
def test_what_is_found_is_as_long_as_what_was_deleted(words, data):
    gone = data.draw(st.integers(0, len(words) - 1))
    found = omitted(" ".join(words), " ".join(words[:gone] + words[gone + 1 :]))
    assert len("".join(found).replace(" ", "")) == len(words[gone])


def test_equal_values_are_told_apart_in_an_output_that_goes_by_columns():
    page = reading("North|0.0|up\nSouth|1.5|down\nEast|2.5|flat\nWest|0.0|none")
    [finding] = find_omitted(page, "North South East West 1.5 2.5 0.0 none flat down up")
    assert finding.box[1] == 0


def test_a_word_on_another_page_does_not_make_up_for_one_left_out():
    pages = [
        "The first page says that we paid 12 dollars",
        "The second one is wholly about the weather",
    ]
    text = "The first page says that we paid dollars. The second one is wholly about the weather 12"
    findings = find_omitted_in_document([reading(page) for page in pages], text)
    assert [[f.text for f in page] for page in findings] == [["12"], []]


def test_half_of_an_exact_number_is_too_little_likeness():
    [finding] = find_omitted(reading("rose by 31% in all", exact=True), "rose by 37% in all")
    assert finding.text == "31"
