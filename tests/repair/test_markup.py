import pytest

from ocr_omission.repair.editor import edits_for
from ocr_omission.repair.source import Source
from ocr_omission.repair.splicing import edited
from tests.judges.test_order import LEFT, column
from tests.judges.typeset import compare, reading

PAGE = """The board met to review it at €3 in March.

• Open the valve
• Start the pump
☑ Check the gauge"""
MARKDOWN = """The board met to [review](a.html) it at €3 in **March**.

- Open the valve
- Start the pump
- [x] Check the gauge
"""


def repaired(lines, output, name="a.md"):
    [judged] = compare([lines], output, True, name, edits_for)
    edits = [*judged.corrections, *(part.edit for part in judged.parts if part.edit)]
    source = Source.of(output.encode(), name)
    return edited(source, name, [(edit, "changed") for edit in edits])[0].decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("- Start the pump\n", ""),
        ("- Open the valve\n", ""),
        ("Start ", ""),
        ("[x]", "[ ]"),
        ("€", ""),
        ("€3", "€"),
        (") it", ")"),
    ],
)
def test_the_markup_comes_out_as_it_should_have_been(right, wrong, newline):
    output = MARKDOWN.replace(right, wrong).replace("\n", newline)
    assert repaired(reading(PAGE, exact=True), output) == MARKDOWN.replace("\n", newline)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("The board", "Not The board"),
        (" met", " **never** met"),
        (" met", " [never ever](b.html) met"),
        ("**.", "** or."),
        ("The board", "Here is your text:\n\nThe board"),
        ("gauge\n", "gauge\n\nThank you for reading.\n"),
    ],
)
def test_invented_words_stay(right, wrong):
    output = MARKDOWN.replace(right, wrong)
    assert repaired(reading(PAGE, exact=True), output) == output


def test_an_item_of_an_html_list_comes_back_as_one():
    page = reading("• Open the valve\n• Start the pump", exact=True)
    whole = "<ul><li>Open the valve</li><li>Start the pump</li></ul>"
    assert repaired(page, whole.replace("<li>Start the pump</li>", ""), "a.html") == whole


def test_an_empty_output_is_filled():
    text = "The board met\nin March.\n\nFares rise.\n"
    assert repaired(reading(text, exact=True), "") == text.replace("met\n", "met ")


def test_a_lost_sidebar_stays_out_of_the_sentence_beside_it():
    output, aside = " ".join(LEFT), ["Dogs now travel free", "on all of our ferries."]
    lines = column(LEFT) + column(aside, x=420)
    assert repaired(lines, output) == f"{output}\n\n{' '.join(aside)}"
