"""On a drawn page that is really read: no lost line passes, and no right value is reported."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from ocr_omission.judges.second_look import confirmed
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock, Page
from ocr_omission.model.result import CheckResult, PageResult
from ocr_omission.reader.pixels import read_page
from tests.judges.typeset import compare

LINES = [
    "Statement",
    "The board did not approve the loan",
    "Interest came to 1,250 dollars",
    "Paper 4 120.00",
    "Paper 6 180.00",
    "Net loss (2,914)",
    "4,310",
    "Please pay within thirty days",
]
FILLERS = [
    "",
    "[illegible]",
    "... (table continues with similar rows)",
    "I am sorry, but the rest of the image is not clear to me.",
    "![](images/4310-1250-120.00.png)",
    '<div class="statement" data-amount="4,310"></div>',
    "<loc_4><loc_310><loc_120><loc_180>",
    "此处文字无法辨认",
    "Остальной текст не читается",
    "Page 7 of 12",
]
WORDS = "a an and as at be by for from in is it of on or that the to was with 1 2 10 100"


@pytest.fixture(scope="module")
def page():
    image = Image.new("L", (740, 460), 255)
    for row, text in enumerate(LINES):
        ImageDraw.Draw(image).text((40, 30 + 50 * row), text, font=ImageFont.load_default(28))
    return Page(np.asarray(image))


@pytest.fixture(scope="module")
def reading(page):
    return read_page(page)


def findings(page, reading, output, verify=True):
    [verdict] = compare([reading], output, verify, "a.md")
    assert not verdict.unchecked
    return [part.finding for part in confirmed(verdict.parts, SimpleNamespace(page=page))]


def exit_code(page, reading, lines, verify):
    found = findings(page, reading, "\n\n".join(lines), verify)
    return CheckResult((PageResult("a", 1, "checked", findings=tuple(found)),)).exit_code


@pytest.mark.parametrize("verify", [False, True])
def test_the_whole_text_passes(page, reading, verify):
    assert exit_code(page, reading, LINES, verify) == 0


@settings(derandomize=True, deadline=None, max_examples=250)
@given(
    st.integers(0, len(LINES) - 1),
    st.sampled_from(FILLERS + LINES) | st.lists(st.sampled_from(WORDS.split())).map(" ".join),
    st.integers(1, 4),
)
def test_nothing_makes_up_for_a_deleted_line(page, reading, gone, filler, times):
    lines = [*LINES[:gone], *[filler] * times, *LINES[gone + 1 :]]
    # Another number in a number's place is a changed value, which only verifying looks for.
    verify = all(any(map(str.isdigit, text)) for text in (LINES[gone], filler))
    is_lost = filler != LINES[gone]
    assert exit_code(page, reading, lines, verify and is_lost) == is_lost


def test_a_second_look_bears_out_a_lost_sign(page, reading):
    [finding] = findings(page, reading, "\n".join(LINES).replace("(2,914)", "2,914"))
    assert (finding.kind, finding.text, finding.output) == ("changed", "(2,914)", "2,914")


def test_a_second_look_clears_the_output_of_our_own_mistakes(page, reading):
    misread = [replace(line, text=line.text.replace("1,250", "1,280")) for line in reading]
    overlooked = [line for line in misread if line.text != "4,310"]
    blocks = [OutputBlock(line.text, line.box) for line in reading]
    [judged] = compare([overlooked], blocks, verify=True)
    assert [bool(part.doubt) for part in judged.parts] == [True, True]
    assert findings(page, overlooked, blocks) == []


def test_a_box_of_text_on_bare_paper_is_invented(page, reading):
    blocks = [OutputBlock(line.text, line.box) for line in reading]
    blocks += [
        OutputBlock("All", Box(500, 30, 560, 60)),
        OutputBlock("paid", Box(580, 30, 700, 60)),
    ]
    [finding] = findings(page, reading, blocks)
    assert (finding.kind, finding.output) == ("invented", "All paid")
    assert finding.box == (500, 30, 700, 60)
