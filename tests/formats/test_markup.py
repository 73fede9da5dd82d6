"""Markup never passes for a page's words, and nothing that is printed goes with it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_omission.formats.registry import read_data

PRINTED = [
    ("# Title\n\n**T**otal *due*: `1,250`", "Title Total due: 1,250"),
    ("| a | b |\n|---|:-:|\n|1|2|3|", "a b 1 2 3"),
    ("3. third\n7) seventh", "3. third 7) seventh"),
    ("<table><tr><td>1</td><td colspan=2>2<br>3</td></tr></table>", "1 2 3"),
    ("[ ] Yes [site](https://example.org/9)", "[ ] Yes site"),
    ("```markdown\nR&amp;D \\$5\n```", "R&D $5"),
    ("[1]: Smith\n\nDear <Name>,", "[1]: Smith Dear <Name>,"),
    ('<!-- image -->\n<!-- PageNumber="14" -->', "14"),
    ("2*3*4 and a*b*c, 2**3**4", "2*3*4 and a*b*c, 2**3**4"),
    ("x \0 y", "x y"),
    # Pictures, and what models say about them
    ("a ![img-1.jpeg](img-1.jpeg) ![A chart of 412](data:image/png;base64,AA) b", "a b"),
    ("a ![](my scans/page 3 (1).png) ![][image1] b\n\n[image1]: <data:image/png;base64,AA>", "a b"),
    ("a <img>A logo with 305 stars</img> **==> picture [10 x 20] intentionally omitted <==**", "a"),
    # Tags
    ('<html><head><title>412</title></head><body><section id="s3" class=x>a</section>', "a"),
    ('<?xml version="1.0"?><html xmlns="x"><body><p data-bbox="1 2 3 4">a</p></body></html>', "a"),
    ("<page_number>7</page_number> <my-tag n='305'>b <!-- 1\n\n2 -->", "7 b"),
    ("<fcel>1<fcel>2<nl><ecel><fcel>3<nl>", "1 2 3"),
    ("---\nprimary_language: en\nrotation_correction: 0\n---\nText", "Text"),
    # TeX
    (r"$\frac{12}{5}$ 10<sup>2</sup>", "12/5 10 2"),
    (r"up $( 5 7 \% )$ to $\$ 1 { , } 2 0 0 . 5$", "up (57%) to $1,200.5"),
    (r"$$\mathrm { p H } \times \sigma \tag{3}$$", "pH×σ (3)"),
    (r"\(- 2 5\%\) of \(40\)", "-25% of 40"),
    (r"loss \(2,914\) \[1\]", "loss (2,914) [1]"),
    ("<math>a &lt; 1 0</math>", "a<10"),
    ("$1 0 . 5$ and $n$", "10.5 and n"),
    # Money
    ("$5 and $10, or US$5-$7", "$5 and $10, or US$5-$7"),
    ("|$|1,200|$|900|", "$ 1,200 $ 900"),
    (r"costs $5 or $6 0 \%$ more", "costs $5 or 60% more"),
    ("<td>$</td><td>5^</td><td>$</td>", "$ 5^ $"),
]


@pytest.mark.parametrize(("markup", "words"), PRINTED)
def test_markup_is_dropped_and_all_that_is_printed_stays(markup, words):
    [page] = read_data(markup.encode(), "a.md")
    assert page.text.split() == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "one\ftwo",
        "one\n<--- Page Split --->\ntwo",
        "one\n<!-- PageBreak -->\ntwo",
        f"\n\n{{0}}{'-' * 48}\n\none\n\n{{1}}{'-' * 48}\n\ntwo",
    ],
)
def test_each_tools_page_break_parts_the_pages(text):
    assert [page.text.strip() for page in read_data(text, "a.md")] == ["one", "two"]


def test_lines_are_kept():
    assert read_data("car-\r\nried", "a.txt")[0].text == "car-\nried"


PIECES = r"$ $$ \( \) \[ \] { } \frac \sqrt \begin{array} \text ^ _ % * ![ ]( ) <!-- <b> <math> 1 a"


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=12))
def test_broken_markup_costs_no_text_before_it(pieces):
    [page] = read_data("Total 1,250\n\n" + "".join(pieces), "a.md")
    assert page.text.startswith("Total 1,250")
