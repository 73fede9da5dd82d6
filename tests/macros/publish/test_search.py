"""Search, in Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.macros.publish.test_their_site import project

TERMS_A_PAGE = 25
# What the reader sees under each heading, a chart's labels too.
SECTIONS = """() => {
    const sections = {};
    let id;
    for (const part of document.querySelector("article").children) {
        if (part.matches("h1, h2, h3")) id = part.id;
        sections[id] = `${sections[id] ?? ""}\\n${part.innerText}`;
    }
    return sections;
}"""
RESULTS = """async queries => {
    const box = document.querySelector(".search input"), results = [];
    for (const query of queries) {
        box.value = query;
        box.dispatchEvent(new Event("input"));
        await new Promise(done => setTimeout(done));
        results.push([...document.querySelectorAll(".search li a")].map(link => link.href));
    }
    return results;
}"""


def open_search(page):
    page.locator(".search-button").click()
    expect(page.locator(".search [role=status]")).not_to_be_empty()
    return page


def draw_term(chance, text):
    """A few words or, from Chinese, a few characters that may begin or end inside a word."""
    line = chance.choice([line for line in re.split(r"[\n\t]", text) if re.search(r"\w", line)])
    pieces = re.findall(r"[一-鿿]|[^\s一-鿿]+|\s", line)
    start = chance.choice([at for at, piece in enumerate(pieces) if re.search(r"[^\W_]", piece)])
    return "".join(pieces[start : start + chance.randint(1, 6)]).strip()


def test_any_term_that_a_page_prints_leads_to_its_section(visit, site, lang, home):
    chance, page, wanted = random.Random(0), visit(home), []
    for path in (path for path in site.paths if path.startswith("en/") == (lang == "en")):
        page.goto(site.address + path)
        sections = list(page.evaluate(SECTIONS).items())
        for anchor, text in chance.choices(sections, k=TERMS_A_PAGE):
            wanted.append((draw_term(chance, text), f"{site.address}{path}#{anchor}"))

    results = open_search(page).evaluate(RESULTS, [term for term, _ in wanted])
    assert [one for one, found in zip(wanted, results, strict=True) if one[1] not in found] == []
    languages = {link.startswith(site.address + "en/") for found in results for link in found}
    assert languages == {lang == "en"}


def test_the_first_result_has_the_term_as_it_was_typed(visit):
    page = open_search(visit("data/"))
    for term in (
        "未覆盖墨迹",
        "没找到",
        "原研究",
        "大模型",
        "安装",
        "OCR置信度",
        "--thorough",
        "ｏｃｒ",
        "墨",
    ):
        page.locator(".search input").fill(term)
        printed = r"\s*".join(map(re.escape, "ocr" if term == "ｏｃｒ" else term))
        expect(page.locator(".search li").first).to_contain_text(re.compile(printed, re.I))
        expect(page.locator(".search li mark").first).to_be_visible()
    page.locator(".search input").fill("<b>龘(")
    expect(page.locator(".search [role=status]")).to_contain_text("没有找到")


def test_a_word_from_an_input_method_is_searched_with_no_key_press(visit):
    page = open_search(visit("data/"))
    browser = page.context.new_cdp_session(page)
    browser.send("Input.imeSetComposition", {"text": "zxd", "selectionStart": 3, "selectionEnd": 3})
    browser.send("Input.insertText", {"text": "置信度"})
    expect(page.locator(".search li mark").first).to_have_text("置信度")


@pytest.mark.parametrize("means", ["touch", "keyboard"])
def test_a_result_on_the_same_page_goes_to_its_section(visit, means):
    page = visit("en/method/", phone=means == "touch", has_touch=means == "touch")
    heading = page.locator("article h2").nth(3)
    result = page.locator(f".search a[href$='/method/#{heading.get_attribute('id')}']")
    if means == "touch":
        page.get_by_title("Search").tap()
        page.keyboard.insert_text(heading.inner_text())
        result.tap()
    else:
        page.keyboard.press("/")
        page.keyboard.insert_text(heading.inner_text())
        for _ in range(
            result.evaluate("a => [...a.closest('ol').children].indexOf(a.parentNode)") + 1
        ):
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    expect(page.locator(".search")).to_be_hidden()
    page.wait_for_timeout(300)  # Material would put the page back by now.
    assert 48 < heading.bounding_box()["y"] < 120


def test_a_word_is_found_in_another_form_and_by_what_a_reader_would_call_it(visit, site):
    queries = ["threshold", "thresholds", "licence", "license", "cite", "BibTeX"]
    found = dict(zip(queries, open_search(visit("en/")).evaluate(RESULTS, queries), strict=True))
    assert set(found["thresholds"]) == set(found["threshold"]) != set()
    assert set(found["license"]) == set(found["licence"]) != set()
    assert found["cite"][0] == found["BibTeX"][0] == site.address + "en/data/#citation"


@pytest.mark.parametrize(
    ("start", "queries"),
    [
        ("en/", ["installation", "installing", "How do I install it?"]),
        ("", ["怎么安装", "如何安装？", "安装方法"]),
    ],
)
def test_a_question_or_another_form_of_a_word_leads_first_to_its_section(
    visit, site, start, queries
):
    results = open_search(visit(start)).evaluate(RESULTS, queries)
    assert {found[0] for found in results} == {f"{site.address}{start}check/#run"}


@pytest.mark.parametrize(
    ("start", "queries"),
    [("en/", ["false positive", "False positives"]), ("", ["假阳性", "误报率是多少"])],
)
def test_a_synonym_finds_what_the_site_calls_otherwise(visit, site, start, queries):
    for found in open_search(visit(start)).evaluate(RESULTS, queries):
        assert any(link.startswith(f"{site.address}{start}accuracy/") for link in found[:3])


def test_an_authors_site_is_searched_by_stems_keywords_and_their_own_synonyms(
    serve, visit, tmp_path
):
    text = "## Nests {#nests}\n\nThey migrate. Wir installieren Kameras. 候鸟在春天筑巢。\n"
    project(tmp_path, {"index": text, "more": "Nothing."})
    page = tmp_path / "docs/more.en.md"
    page.write_text(page.read_text().replace("---\n", "---\nkeywords: [ornithology]\n", 1))
    (tmp_path / "content/labels").mkdir()
    synonyms = 'search_synonyms = { en = "nest, roosting place", zh = "筑巢，搭窝" }'
    (tmp_path / "content/labels/own.toml").write_text(synonyms, "utf-8")
    site = serve(tmp_path)
    wanted = {
        "en/": {
            "why migration?": ["#nests"],
            "installiert": ["#nests"],
            "roosting places": ["#nests"],
            "ornithology": ["more/#top"],
            "nestlewood": [],
        },
        "": {"候鸟什么时候筑巢": ["#nests"], "怎么搭窝": ["#nests"], "区块链": []},
    }
    for home, links in wanted.items():
        results = open_search(visit(home, site=site)).evaluate(RESULTS, list(links))
        found = [[link.removeprefix(site.address + home) for link in one] for one in results]
        assert dict(zip(links, found, strict=True)) == links
