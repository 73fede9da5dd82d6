"""The output's words know their style, their cell and their place."""

import pytest

from ocr_omission.formats.registry import read_data
from ocr_omission.formats.words import has_tables, words_of
from ocr_omission.model.words import joined


def words(text, name="a.md"):
    return words_of(read_data(text, name))


STYLED = [
    ("940<sup>2</sup> H<sub>2</sub>O", "940 raised:2 H lowered:2 O"),
    (r"$10^{-5}$ 940[^1] m^{2}", "formula:10 raised:- raised:5 940 raised:1 m raised:2"),
    ("~~50~~ <del>6</del><s>7</s> ~5 to ~6", "struck:50 struck:67 ~ 5 to ~ 6"),
    ("![A chart](a.png) ![b.png](b.png)", "unprinted:A unprinted:chart"),
    (
        "![](a.png)\n<details>\n<summary>natural_image</summary>\n\nCat\n</details>x",
        "unprinted:Cat x",
    ),
    ("<details><summary>more</summary>x</details>", "more x"),
    ("Image /page/0/Picture/1 description: Cat\n\nx", "unprinted:Cat x"),
    ('<ol start="11"><li>a<li>b</ol>', "unprinted:11 unprinted:. a unprinted:12 unprinted:. b"),
    (
        "<math><msup><mi>x</mi><mn>2</mn></msup><annotation>y</annotation></math>",
        "formula:x raised:2",
    ),
    (r"$\dfrac{3}{4}\mbox{ of it}$", "formula:3 formula:/ formula:4 formula:of formula:it"),
    ("# a\n* b\n> c\n- 5\n\n---", "a b c unprinted:- 5"),
    ("- [x] a\n- [ ] b <input type=checkbox checked> :unselected:", "☑ a ☐ b ☑ ☐"),
    ('Name <input type="text" value="Petrel"/>', "Name Petrel"),
    ("a < b ≤ $5 ± 2% = x<b and y>d", "a < b ≤ $ 5 ± 2 % = x < b and y > d"),
    ("0.4** and 0.3** but **bold **", "0.4 * * and 0.3 * * but bold"),
    ("```c\n<b>a</b>\n```\n<b>b</b>", "code:< code:b code:> code:a code:< code:/ code:b code:> b"),
    (
        "`a` <code>b<sup>2</sup></code> <pre>c</pre> `Word`s",
        "code:a code:b raised:2 code:c code:Words",
    ),
    ("x\n\n    *a*\n\n<a@b>", "x code:* code:a code:* unprinted:< a @ b unprinted:>"),
    ("```html\n<p>a</p>\n```", "a"),
]


@pytest.mark.parametrize(("markup", "expected"), STYLED)
def test_signs_and_styles(markup, expected):
    assert [f"{w.style}:{w.text}" if w.style else w.text for w in words(markup)] == expected.split()


def test_plain_text_has_no_markup_and_no_tables():
    text = "<a penalty> of **ninety** &amp; |x|y|"
    assert joined(words(text, "a.txt")) == text
    assert [has_tables(read_data(text, name)) for name in ("a.txt", "a.md")] == [False, True]


CELLS = [
    ("|a|b|\n|-|-|\n|-|-|\n||c|d|", "a0.0.0 b0.0.1 -0.1.0 -0.1.1 c0.2.1 d0.2.2"),
    ("a | b\n--|--\nc | d\\|\n\ne | f", "a0.0.0 b0.0.1 c0.1.0 d0.1.1 |0.1.1 e | f"),
    ("|a|\n|---|\n|b|\n\f|c|\n|---|", "a0.0.0 b0.1.0 c1.0.0"),
    (
        "<table><tr><td rowspan=2>a<td colspan='2'>b<tr><td>c</td><td>d</table>e",
        "a0.0.0+2.1 b0.0.1+1.2 c0.1.1 d0.1.2 e",
    ),
    ("<table><tr><td>a\n\n|b|c|\n\nd", "a0.0.0 b1.0.0 c1.0.1 d"),
    ("<table><tr><td>\n\na\n\nb</td></table>", "a0.0.0 b0.0.0"),
    ("<table><td><table><td>a</table>b<td>c</table>", "a0.0.0 b1.0.0 c1.0.1"),
    ("> a|b\n> -|-\n> c|`\\|`\n\nd", "a0.0.0 b0.0.1 c0.1.0 |0.1.1 d"),
    (
        "<table><tr><td rowspan=0>a<td>b<tr><td>c<tbody><td rowspan=9>d</table>",
        "a0.0.0+2.1 b0.0.1 c0.1.1 d0.2.0",
    ),
    ("<table><tr hidden><td>a<tr><td hidden>b<td>c</tr><td>d</table>", "c0.0.0 d0.1.0"),
    ("<fcel>a<lcel><fcel>b<nl><ucel><xcel><fcel>c<nl>d", "a0.0.0+2.2 b0.0.2 c0.1.2 d"),
    (r"\begin{tabular}{ll}\multicolumn{2}{c}{a}\\b & c\end{tabular}", "a0.0.0+1.2 b0.1.0 c0.1.1"),
]


def with_cell(word):
    if not word.cell:
        return word.text
    place, span = (".".join(map(str, part)) for part in (word.cell[:3], word.cell[3:]))
    return word.text + place + ("" if span == "1.1" else f"+{span}")


@pytest.mark.parametrize(("markup", "expected"), CELLS)
def test_cells(markup, expected):
    assert list(map(with_cell, words(markup))) == expected.split()


def test_a_line_or_a_cell_has_one_number():
    found = [(word.text, word.gap, word.line) for word in words("a x<sup>2</sup>\n\n|b<br>c|d|")]
    assert found == [
        *[("a", "\n", 0), ("x", " ", 0), ("2", "", 0)],
        *[("b", "\n", 1), ("c", "\n", 1), ("d", "\n", 2)],
    ]


def test_a_span_covers_escapes_and_entities_but_never_markup():
    text = "# Caf&eacute;s\r\n\f\\$5 **T**otal $x^2$"
    found = [
        (w.text, *w.origin[1:3], w.origin.span and text[slice(*w.origin.span)]) for w in words(text)
    ]
    assert found == [
        *[("Cafés", 1, 3, "Caf&eacute;s"), ("$", 2, 2, "\\$"), ("5", 2, 4, "5")],
        *[("Total", 2, 8, None), ("x", 2, 17, None), ("2", 2, 19, "2")],
    ]


@pytest.mark.parametrize("mark", ["\f", "\f\n", "<!-- PageBreak -->\n", "<--- Page Split --->\n"])
def test_page_marks_make_no_difference(mark):
    lines = [
        "# a",
        "",
        "|b|c|",
        "|-|-|",
        "|d|e|",
        "",
        "<table><tr>",
        "<td>f",
        "</table>",
        "```",
        "*g*",
        "```",
    ]
    plain, marked = (words(f"\n{glue}".join(lines)) for glue in ("", mark))
    for word in plain + marked:
        word.origin, word.piece = None, 0
    assert marked == plain
