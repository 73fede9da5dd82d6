"""What a reader does with a finger, in Chromium."""

import pytest
from playwright.sync_api import expect

from eval.results import load
from tests.macros.publish.test_their_site import project


def swipe(page, element, across, down):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    box, touch = element.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2
    before = page.evaluate("scrollY")
    for step in range(9):
        point = {"x": x + across * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return page.evaluate("scrollY") - before


@pytest.mark.parametrize("control", ["[data-part=area]", "input"])
def test_a_finger_on_the_threshold_scrolls_the_page_or_drags_but_not_both(visit, control):
    page = visit("", phone=True, has_touch=True)
    figure = page.locator("#figure-threshold")
    plot, slider = figure.locator(control), figure.get_by_role("slider")
    start = slider.input_value()
    assert swipe(page, plot, across=6, down=-80) > 30
    assert slider.input_value() == start
    swipe(page, plot, across=-150, down=0)
    expect(slider).not_to_have_value(start)


def test_the_lost_facts_are_legible_with_their_true_text_and_none_is_a_misread(visit, repo, home):
    facts = load(repo / "content").study("sample").demo.lost
    lost = [fact for fact in facts if fact.kind in ("unboxed", "skipped", "missing")]
    figure = visit(home, phone=True).locator("#figure-layers")
    assert figure.locator("[data-layer=lost] title").all_text_contents() == [f.text for f in lost]
    expect(figure.locator(".close-up text")).to_have_text([fact.text for fact in lost])
    for fact, close_up in zip(lost, figure.locator(".close-up svg").all(), strict=True):
        assert close_up.evaluate("svg => svg.getScreenCTM().a") * (fact.box[3] - fact.box[1]) > 14
        assert "close-up" in close_up.locator("image").get_attribute("href")


def test_a_command_has_a_button_that_copies_it_and_no_flag_breaks(visit, home):
    page = visit(home + "check/", phone=True, has_touch=True, permissions=["clipboard-read"])
    cell = page.locator("td", has_text="paddleocr ocr").first
    cell.get_by_role("button").first.tap()
    assert (
        page.evaluate("navigator.clipboard.readText()") == cell.locator("code").first.inner_text()
    )
    expect(page.locator("pre button").first).to_be_visible()

    lines_of_flags = page.locator("article :not(pre) > code").evaluate_all(
        """codes => codes.flatMap(code => {
            const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), lines = [];
            while (texts.nextNode()) {
                for (const flag of texts.currentNode.data.matchAll(/--[\\w-]+/g)) {
                    const range = new Range();
                    range.setStart(texts.currentNode, flag.index);
                    range.setEnd(texts.currentNode, flag.index + flag[0].length);
                    lines.push(new Set([...range.getClientRects()].map(box => box.top)).size);
                }
            }
            return lines;
        })"""
    )
    assert set(lines_of_flags) == {1}


def test_a_swiped_table_keeps_its_row_names_in_view(serve, visit, tmp_path):
    cells = " unknown |" * 8
    name = "Kraftfahrzeughaftpflichtversicherungsgesellschaft"
    markdown = f"| Shop |{cells}\n|:--|{'--:|' * 8}\n| North |{cells}\n| {name} |{cells}\n"
    html = f'<table id="raw"><tr><td>North</td>{"<td>unknown</td>" * 8}</tr></table>'
    site = serve(project(tmp_path, {"index": f"{markdown}\n{html}\n"}))
    page = visit("en/", site=site, phone=True, has_touch=True)
    expect(page.locator(".table")).to_have_count(2)
    for table in page.locator(".table").all():
        first, last = table.get_by_text("North"), table.locator("td").last
        start, end = first.bounding_box()["x"], last.bounding_box()["x"]
        swipe(page, table, across=-150, down=0)
        assert last.bounding_box()["x"] < end - 100
        assert first.bounding_box()["x"] == pytest.approx(start, abs=1)
        assert first.bounding_box()["width"] < 180
