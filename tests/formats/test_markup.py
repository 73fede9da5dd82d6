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
    ('a <!-- FigureContent="500 450" --> <noscript>b</noscript>', "a 500 450"),
    ("a <p style='opacity: 0'>b</p> <p style='opacity: 0.5'>c</p>", "a c"),
    ("a <span style='font-size:0px'>b</span> <span style='font-size:0.8em'>c</span>", "a c"),
    ("<style>aside {display: none}</style>a <aside>b</aside>", "a"),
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


HIDING = "<style>/* a */ .x, p#y { DISPLAY: none } @media print { .z { display: none } }</style>"
SPECIFIED = [
    # Front matter
    ("md", "---\nsource-file: a.pdf\n# c\ntags:\n- a\n  - b\n\nsha256: |\n  9f\n...\nText", "Text"),
    ("md", "```markdown\n---\r\nPages: 1\r\n---\r\nText\n```", "Text"),
    ("md", '+++\ntitle = "a"\n+++\nText', "Text"),
    ("md", "---\nA plain line\n---\nText", "A plain line Text"),
    ("md", "a\n\n---\nnote: b\n---", "a note: b"),
    # Links and notes
    ("md", "[a][1] [b] [2]\n\n[1]: Smith\n[B]: Jones\n[2]: Lee", "a b [2] [2]: Lee"),
    ("md", 'a ![b](c "d)") <tel:123>\n==', "a tel:123"),
    (
        "md",
        "a[^xy] b[^7][^no]: c [^abc]\n\n[^no]: d\n\n    *e*\n[^XY]: f",
        "a 1 b 7 3 : c [^abc] 3 d e 1 f",
    ),
    ("md", "> [!NOTE]\n> $$\n> a\n> $$\n\n>5 mm\n\n## b {#c}", "a >5 mm b"),
    # Code, and indents that are none
    ("md", "1. ```\n   *a*\n\n2. *b*\n\n\t\t*c*\n\n```c\n*d*", "1. *a* 2. b *c* *d*"),
    ("md", "a\n```\n*b*", "a b"),
    ("md", "a\n\n      - **b**\n\n-      *c*", "a b c"),
    ("md", "<div>\n\n    <p>a</p>\n</div>", "a"),
    ("md", "*n*th **(*a*)** **b(*)**", "nth (a) b(*)"),
    # What is not shown
    ("md", "a <!-- b\n\nc <!-- d -->\n\n<!-- e\n\nf", "a <!-- b c"),
    ("md", "|a <!--|b|\n|-|-|\n|c -->|d|", "a <!-- b c --> d"),
    ("md", "a <span hidden>b\n\nc <title>d</title> <address> <script>", "a c d <address> <script>"),
    ("md", '<!-- PageHeader: a b -->\n<!-- PageFooter="c" -->\n<!-- Page 2 -->', "a b c"),
    ("md", "a\n\nNO_CONTENT_HERE\n", "a"),
    ("html", "<head><title>a</title><body>b<svg><desc>c</desc></svg><!-- d", "b"),
    ("html", "<template><template>a</template>b</template><dialog>c</dialog>d", "d"),
    ("html", "<p style='visibility:hidden'>a <b style='visibility:visible'>b</b><p>c", "b c"),
    ("html", f"{HIDING}<p class='w x'>a<p id=y>b<p class=z>c", "c"),
    ("html", "<style>.x{display:none}.x.on{display:block}</style><p class='x on'>a", "a"),
    ("html", "<![if !supportLists]>a<![endif]><?php b ?><code>$x^2$</code>", "a $x^2$"),
]


@pytest.mark.parametrize(("suffix", "markup", "words"), SPECIFIED)
def test_only_what_a_reader_would_see_is_printed(suffix, markup, words):
    [page] = read_data(markup, f"a.{suffix}")
    assert page.text.split() == words.split()
