"""What must hold on every page, in Chromium."""

import gzip
from collections import Counter
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from eval.results import load

SMALLEST_CHART_TEXT_PX = 11
WEIGHT_BUDGET = 150_000


# Each table's row names and intervals, once it is scrolled to its far end.
SWIPED_TABLES = """frames => frames.flatMap(frame => {
    frame.scrollLeft = frame.scrollWidth;
    const edge = frame.getBoundingClientRect(), faults = [];
    for (const name of frame.scrollLeft ? frame.querySelectorAll("tr > :first-child") : []) {
        const box = name.getBoundingClientRect();
        if (box.left < edge.left - 1) faults.push(`out of view: ${name.innerText}`);
        if (box.width > edge.width * 0.6) faults.push(`covers the table: ${name.innerText}`);
        if (name.scrollWidth > name.clientWidth + 11) faults.push(`spills: ${name.innerText}`);
    }
    for (const small of frame.querySelectorAll("small")) {
        const lines = small.offsetHeight / parseFloat(getComputedStyle(small).lineHeight);
        const isInterval = /^[^a-z]+( to |～)[^a-z]+$/.test(small.innerText);
        if (isInterval && lines > 1.5) faults.push(`broken: ${small.innerText}`);
    }
    return faults;
})"""
# The error bars, thin lines and labels whose contrast with what lies under them is below 3 to 1.
FAINT_MARKS = """marks => marks.flatMap(mark => {
    const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
    const style = getComputedStyle(mark), isText = mark.matches("text");
    const isOutlined = isText && style.stroke !== "none";
    if (isOutlined || !isText && parseFloat(style.strokeWidth) >= 2) return [];
    const box = mark.getBBox(), siblings = [...mark.parentNode.children];
    const below = siblings.slice(0, siblings.indexOf(mark)).filter(one => one.matches("path"));
    const ratios = [0.1, 0.3, 0.5, 0.7, 0.9].map(part => {
        const point = isText
            ? new DOMPoint(box.x + part * box.width, box.y + box.height / 2)
            : mark.getPointAtLength(part * mark.getTotalLength());
        let ground = getComputedStyle(document.body).backgroundColor;
        for (const shape of below) {
            const { fill, stroke } = getComputedStyle(shape);
            if (fill !== "none" && shape.isPointInFill(point)) ground = fill;
            if (shape.style.stroke === "var(--paper)" && shape.isPointInStroke(point)) {
                ground = stroke;
            }
        }
        const ratio = luminance(isText ? style.fill : style.stroke) / luminance(ground);
        return Math.max(ratio, 1 / ratio);
    });
    return Math.min(...ratios) < 3 ? [`${mark.closest("figure").id}: ${mark.outerHTML}`] : [];
})"""


def faint_marks(page):
    lines = "path[style*='fill:none;stroke']:not([style*='--rule'], [style*='--paper'])"
    return page.locator(f".drawing :is(text, {lines})").evaluate_all(FAINT_MARKS)


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def brightness(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 3


def test_on_a_phone_in_light_mode(visit, path):
    page = visit(path, phone=True, color_scheme="light")
    assert brightness(page) > 200
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    chart_text = page.locator(".chart svg text").evaluate_all(
        """texts => texts.map(text => ({
            words: text.textContent,
            size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
            left: text.getBoundingClientRect().left,
            right: text.getBoundingClientRect().right,
        }))"""
    )
    assert [text for text in chart_text if text["size"] < SMALLEST_CHART_TEXT_PX] == []
    assert [text for text in chart_text if text["left"] < 0 or text["right"] > 360] == []
    assert faint_marks(page) == []
    assert page.locator(".table").evaluate_all(SWIPED_TABLES) == []


def test_on_a_desktop_in_dark_mode(visit, site, path):
    page = visit(path, color_scheme="dark")
    assert brightness(page) < 50
    assert serious_findings(page) == []
    assert faint_marks(page) == []
    ids = Counter(page.locator("[id]").evaluate_all("all => all.map(one => one.id)"))
    assert [name for name, count in ids.items() if count > 1] == []
    # The theme takes these out while Material starts; a crawler that runs scripts must see them.
    expect(page.locator("link[rel=alternate][hreflang]")).to_have_count(3)


def test_no_link_is_broken(site, path):
    links = {
        urljoin(site.address + path, link) for link in site.parse(path).xpath("//@href|//@src")
    }
    own = [link for link in links if urlsplit(link).netloc == urlsplit(site.address).netloc]
    assert own
    for link in own:
        assert site.file(link).is_file(), link
        if anchor := unquote(urlsplit(link).fragment):
            assert anchor in site.parse(link.removeprefix(site.address)).xpath("//@id"), link


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_wrong_address_is_answered_in_both_languages(visit, site, scheme):
    page = visit("en/no/such/page/", phone=True, missing=True, color_scheme=scheme)
    assert serious_findings(page) == []
    expect(page.locator("[lang=zh] > h1")).to_have_text("找不到这个页面")
    expect(page.locator("[lang=en] > h1")).to_have_text("Page not found")
    ways_back = page.locator(".not-found a").evaluate_all("links => links.map(link => link.href)")
    assert ways_back == [site.address, site.address + "en/"]


def test_the_first_screen_of_a_phone_holds_the_answer_and_both_numbers(visit, repo, home):
    page = visit(home, phone=True)
    expect(page.locator(".contrast .number")).to_have_count(2)
    for part in ("h1", ".lead", ".contrast", ".credit"):
        expect(page.locator(f"article {part}")).to_be_in_viewport(ratio=1)
    study = load(repo / "content").study("fincritical")
    expect(page.locator(".credit")).to_contain_text(str(study.date.year))
    assert ("contract-rag" in page.locator(".credit").inner_text()) == (study.origin == "reported")


def test_the_article_is_light_with_all_that_it_loads(visit, site, home):
    site.served.clear()
    visit(home).wait_for_load_state("networkidle")
    files = {file / "index.html" if file.is_dir() else file for file in site.served}
    assert {".html", ".css", ".js", ".webp"} <= {file.suffix for file in files}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= WEIGHT_BUDGET


def test_search_has_no_serious_finding(visit):
    page = visit("data/", phone=True)
    page.keyboard.press("/")
    page.keyboard.insert_text("置信度")
    expect(page.locator(".search li").first).to_be_visible()
    assert serious_findings(page) == []
