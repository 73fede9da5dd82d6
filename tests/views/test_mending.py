import pytest

from ocr_omission.formats.rewriting import Source
from ocr_omission.views.mending import mended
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


def repaired(lines, output):
    [verdict] = compare([[line for line in lines if line.text]], output, True, "a.md")
    return mended(Source(output, "markdown"), "a.md", verdict.findings)[0].text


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
        ("The board", "Not The board"),
        (") it", ")"),
        (" met", " **never** met"),
        (" met", " [never ever](b.html) met"),
        ("**.", "** or."),
        ("The board", "Here is your text:\n\nThe board"),
        ("gauge\n", "gauge\n\nThank you for reading.\n"),
    ],
)
def test_the_markup_comes_out_as_it_should_have_been(right, wrong, newline):
    output = MARKDOWN.replace(right, wrong).replace("\n", newline)
    assert repaired(reading(PAGE, exact=True), output) == MARKDOWN.replace("\n", newline)


def test_an_item_of_an_html_list_comes_back_as_one():
    page = reading("• Open the valve\n• Start the pump", exact=True)
    whole = "<ul><li>Open the valve</li><li>Start the pump</li></ul>"
    assert repaired(page, whole.replace("<li>Start the pump</li>", "")) == whole


def test_an_empty_output_is_filled():
    text = "The board met\nin March.\n\nFares rise.\n"
    assert repaired(reading(text, exact=True), "") == text


def test_a_lost_sidebar_stays_out_of_the_sentence_beside_it():
    lines = reading(
        "The board met in|Dogs now\nMarch to review|go free\nthe ferry service.", exact=True
    )
    body, aside = lines[::2], lines[1::2]
    output = "The board met in March to review the ferry service."
    assert repaired(body + aside, output) == f"{output}\n\nDogs now go free"
