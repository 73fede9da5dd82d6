"""On valid input, our words are those that markdown-it-py and lxml render."""

import random

import pytest
from lxml import etree, html
from markdown_it import MarkdownIt

from ocr_omission.formats.registry import read_data
from ocr_omission.formats.words import words_of
from ocr_omission.model.words import split_words

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
INLINE_TAGS = {"a", "b", "code", "em", "kbd", "s", "span", "strong", "time"}
WORDS = ["ferry", "Total", "1,250", "née", "合计", "snake_case", "x", "(net)", "7%", "R&D", "a < b"]
ENTITIES = ["&amp;", "&lt;b&gt;", "&#35;", "&#x41;", "&copy;", "&eacute;t&eacute;", "&nothing;"]
CODE = ["<b>x</b>", "a * b * c", "**kw", "&amp;", r"\*", "[a](b)", "$x^2$", "<!-- c -->", "_a_"]
LEAVES = [
    *(r"\*", r"\_", r"\<b>", r"\`", r"\#", r"\&amp;", r"\|", "[none]", "[a][none]", "&copy"),
    *("<a@b.org>", "<o'k@b.org>", "<https://b.org/a_b*c>", "<HTTP://B.ORG>", "un<!-- c -->cut"),
    *("[Ferry]", "[ferry][]", "[time  table]", "![a](b.png)", "![ferry]", "<span hidden>h</span>"),
    *(f"`{code}`" for code in CODE),
    "`` a`b ``",
]
WRAPPERS = ["*{}*", "**{}**", "_{}_", "__{}__", "~~{}~~", "<b>{}</b>", "<kbd>{}</kbd>", "({})"]
LINKS = ["()", "(u)", "(<a b>)", "(u 'a b')", '( u "a \\" )" )', "(u (t))", "(a(b(c)))", "[FERRY]"]
DEFINITIONS = "\n\n[ferry]: /a\n[Time Table]:\n  <b c>\n  'A title'\n [//]: # (a remark)\n"


def phrase(pick, wrappers=WRAPPERS, link=True):
    parts = [pick.choice(WORDS[:3])]
    for _ in range(pick.randrange(3)):
        kind = pick.random()
        if kind < 0.3 and wrappers:
            wrapper = pick.choice(wrappers)
            others = [each for each in wrappers if each != wrapper]
            parts.append(wrapper.format(phrase(pick, others, link)))
        elif kind < 0.4 and link:
            parts.append(f"[{pick.choice(WORDS)} [1] *a*]{pick.choice(LINKS)}")
        else:
            parts.append(pick.choice([*WORDS, *ENTITIES, *LEAVES]))
    return " ".join(parts)


def markdown_blocks(pick, depth=0):
    lines = [phrase(pick)]
    for _ in range(pick.randrange(1, 4 - depth) if depth < 3 else 0):
        lines += ["", *markdown_block(pick, depth), "", phrase(pick)]
    return lines


def markdown_block(pick, depth):
    code = [pick.choice(CODE), pick.choice([*CODE, "- a", "# b", "| a | b |", "> c"])]
    inner = markdown_blocks(pick, depth + 1)
    fence = pick.choice(["```", "~~~", "````"])
    fenced = [fence + pick.choice(["", "c", " text a=1"]), *code, "", "``", fence]
    cells = [f"| {phrase(pick)} | {phrase(pick)} |" for _ in range(2)]
    table = [cells[0], "|:-|--:|", cells[1]]
    inner = pick.choice([inner, inner, fenced, table])
    return pick.choice(
        [
            [phrase(pick) + pick.choice(["", "  ", "\\"]), "     " + phrase(pick)],
            [f"## {phrase(pick)}{pick.choice(['', ' ##'])}"],
            [phrase(pick), pick.choice(["===", "---"])],
            [pick.choice(["***", "- - -", "___"])],
            ["a `b", "*c*` d"],
            [f"    {line}" for line in code],
            ["<!--", phrase(pick, []).replace("--", ""), "", "<!-- b -->"],
            ["<pre>", "*a* &lt;", "", "    \\_b", "</pre>"],
            ["<div hidden>", "", *inner, "", "</div>"],
            [f"> {line}" for line in inner],
            [f">{line}" if line[:1].isalpha() else f"> {line}" for line in inner],
            [f"> {phrase(pick)}", phrase(pick)],
            [f"- {inner[0]}", *(f"  {line}" for line in inner[1:]), f"- {phrase(pick)}"],
            [f"*   {inner[0]}", *(f"    {line}" for line in inner[1:])],
            fenced,
            table,
        ]
    )


def html_blocks(pick, depth=0):
    def text():
        inline = pick.choice(["{}", "<b>{}</b>", "un<time>{}</time>", "<SPAN{}>a</SPAN>"])
        inside = pick.choice([*WORDS, *ENTITIES, "a&nbsp b", "&copy2020", "&#38 c", "*a*"])
        return inline.format(hidden() if "SPAN" in inline else inside)

    def hidden():
        return pick.choice([""] * 6 + [" hidden", " style='display: none'", " title='a>b'"])

    def element(name, inside, is_optional=True):
        return f"<{name}{hidden()}>{inside}" + f"</{name}>" * (
            not is_optional or pick.random() < 0.5
        )

    def some(make):
        return "".join(make() for _ in range(pick.randint(1, 3)))

    def inner():
        return html_blocks(pick, depth + 1) if depth < 2 and pick.random() < 0.3 else text()

    def row():
        return element("tr", some(lambda: element(pick.choice(["td", "th"]), inner())))

    blocks = [
        lambda: element("p", text()),
        lambda: element("div", inner(), False),
        lambda: element("ul", some(lambda: element("li", text())), False),
        lambda: element("dl", element("dt", text()) + element("dd", text()), False),
        lambda: element("table", some(row), False),
        lambda: "<!-- <p>a <!-- b -->",
        lambda: "<script>if (a<b) write('<script><p>c')</script><style>p>a{b:c}</style>",
    ]
    return some(lambda: pick.choice(blocks)() + "\n")


def shown(element):
    if element.tag in ("script", "style", etree.Comment):
        return ""
    if "hidden" in element.attrib or "none" in element.get("style", ""):
        return ""
    gap = "" if element.tag in INLINE_TAGS else " "
    inside = "".join(shown(child) + (child.tail or "") for child in element)
    return gap + (element.text or "") + inside + gap


def rendered(page):
    text = shown(html.document_fromstring(f"<!doctype html><body>{page}"))
    return [text[start:stop] for _, (start, stop) in split_words(text)]


def ours(text, name):
    return [word.text for word in words_of(read_data(text, name)) if word.style != "unprinted"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown(newline):
    pick = random.Random(newline)
    for _ in range(150):
        text = ("\n".join(markdown_blocks(pick)) + DEFINITIONS).replace("\n", newline)
        assert ours(text, "a.md") == rendered(MARKDOWN.render(text)), text


def test_html():
    pick = random.Random(0)
    for _ in range(300):
        text = html_blocks(pick)
        assert ours(f"<title>Name</title>{text}", "a.html") == rendered(text), text
