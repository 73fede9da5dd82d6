"""Several posts on one site, and references to their charts and tables."""

import json
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest

from macros.publish.card import social_card

PREVIEW = """
from mkdocs.commands.build import build
from mkdocs.config import load_config
config = load_config("mkdocs.yml", strict=False)
config.plugins.on_startup(command="serve", dirty=False)
build(config)
"""


def chart(more=""):
    return f'{{{{ chart("bars", "t", caption="A"{more}) }}}}\n\n'


def test_a_reference_follows_its_chart_or_table(author):
    text = 'See {{ ref("sizes") }} and {{ ref("all") }}.\n\n{{ table("t") }}\n\n'
    text += '{% call table("t", id="all") %}\n**Every** tool.\n{% endcall %}\n\n'
    for before, number in (("", 1), (chart(), 2)):
        author.write(text + before + chart(', id="sizes"'))
        for path, names in (("en/index.html", "Figure|Table"), ("index.html", "图|表")):
            page, (figure, table) = author.built(path), names.split("|")
            links = {a.get("href"): a.text for a in page.xpath("//article/p/a")}
            assert links == {"#sizes": f"{figure} {number}", "#all": f"{table} 1"}
            for target, name in links.items():
                assert page.get_element_by_id(target[1:]).text_content().strip().startswith(name)
            assert len(page.xpath("//table")) == 2
    assert "Table 1 **Every** tool.\n" in Path("site/en/index.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{{ ref("a") }}\n\n' + chart(', id="b"'), 'No chart or table here has the id "a"'),
        (chart(', id="a"') + '{{ table("t", id="a") }}', "is used twice"),
        ("## A {#a}\n\n" + chart(', id="a"'), 'A heading has the id "a" too'),
        (chart(', id="a b"'), "cannot be an id"),
    ],
)
def test_an_id_must_name_one_thing(author, text, cause):
    author.write(text)
    assert [cause in fault.message for fault in author.site().faults] == [True, True]


def test_a_post_has_its_own_date_citation_and_card_and_is_listed(author, monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://example.org/")
    author.write("{{ posts() }}")
    author.write("Undated.", "about")
    for name, date in (("first", "2024-03-09"), ("second", '"2025-11-02"')):
        front = f"---\ntitle: The {name} <b>\ndate: {date}\n---\n"
        author.write("{{ citation() }}", name, front)
    listed = author.built().xpath('//ul[@class="posts"]/li')
    assert [(li[0].get("href"), li[0].text, li[1].text) for li in listed] == [
        ("../en/second/", "The second <b>", "2 November 2025"),
        ("../en/first/", "The first <b>", "9 March 2024"),
    ]
    assert "(../en/second.md)\n- 2024-03-09" in Path("site/en/index.md").read_text("utf-8")

    post = lxml.html.parse("site/en/first/index.html").getroot()
    assert post.find_class("byline")[0].text_content().strip() == "9 March 2024"
    cited = post.find_class("citation")[0].text_content()
    assert "(2024). “The first <b>”. https://example.org/en/first/" in cited
    assert "@misc{my-study-first-2024-en," in cited
    described = json.loads(post.xpath("//script[@type='application/ld+json']")[0].text)
    assert described["datePublished"] == "2024-03-09"
    card = Path("site", described["image"].removeprefix("https://example.org/"))
    assert card.read_bytes() == social_card("My study", "The first <b>", [])
    assert "Your name" not in Path("site/en/first/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("date", "cause"),
    [("3/4/2026", "year-month-day"), ("2026-02-30", "out of range"), ("2026-01-02", "`date: ")],
)
def test_a_date_must_be_a_day_and_the_same_in_each_language(author, date, cause):
    author.write("Hello.", front="---\ndate: 2026-01-01\n---\n")
    Path("docs/index.en.md").write_text(f"---\ndate: {date}\n---\n# Title\n")
    assert cause in str(author.site().faults[0])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_preview_shows_a_draft_that_has_no_twin_yet(author, lang, repo, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(repo))
    author.write("Hello.")
    Path(f"docs/draft.{lang}.md").write_text("# Draft\n")
    subprocess.run([sys.executable, "-c", PREVIEW], check=True, capture_output=True)
    assert "The page has no translation" in Path("site/en/draft/index.html").read_text("utf-8")


def test_a_cached_page_is_the_same_and_its_links_are_still_checked(author, caplog):
    author.write("## A {#a}\n\n### Sub\n\n$x$ and [b](more.md#b)")
    author.write("## B {#b}", "more")
    first, second = (lxml.html.tostring(author.built()) for _ in range(2))
    assert first == second
    for text, complaint in (("## C {#c}", "an anchor '#b'"), ("[x](gone.md)", "'gone.md'")):
        author.write(text, "more")
        for _ in range(2):
            caplog.clear()
            with pytest.raises(SystemExit):
                author.built()
            assert complaint in caplog.text
