"""What a reader can do, in Chromium."""

import csv

import pytest
from playwright.sync_api import expect

from eval.results import load

RATE = "fincritical.omission_rate"


@pytest.mark.parametrize("phone", [True, False])
def test_the_language_switch_stays_in_view_and_keeps_the_section(visit, site, phone):
    page = visit("en/replication/#signals", phone=phone)
    switch = page.locator(".language")
    expect(switch).to_be_in_viewport(ratio=1)
    switch.click()
    page.wait_for_url(site.address + "replication/#signals")
    expect(page.locator("#signals")).to_be_in_viewport()

    page.locator("#outcomes").evaluate("h => scrollBy(0, h.getBoundingClientRect().top + 100)")
    switch.click()
    page.wait_for_url(site.address + "en/replication/#outcomes")


def test_the_language_switch_keeps_the_place_far_down_a_section(visit, site):
    page = visit("en/replication/", phone=True)
    last = "#signals ~ h2 >> nth=0"
    page.locator(last).evaluate("h => scrollBy(0, h.getBoundingClientRect().top - 500)")
    assert page.locator("#signals").bounding_box()["y"] < -1000
    page.locator(".language").click()
    page.wait_for_url(site.address + "replication/#signals")
    expect(page.locator(last)).to_be_in_viewport()


def test_the_language_switch_keeps_the_page_and_the_choice_of_dark_mode(visit, site):
    page = visit("method/", color_scheme="light")
    page.get_by_title("配色跟随系统").click()
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(site.address + "en/method/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(site.address + "method/")


def test_colours_keep_following_the_system_until_the_reader_chooses(visit):
    page = visit("data/", color_scheme="light")
    page.emulate_media(color_scheme="dark")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.parametrize("means", ["pointer", "touch", "keyboard"])
def test_a_number_tells_where_it_came_from(visit, repo, means):
    figure = load(repo / "content").figure(RATE)
    page = visit("en/", phone=means == "touch", has_touch=means == "touch")
    number = page.locator(f'article > p > [data-figure="{RATE}"]').first
    card, title = page.locator("#provenance"), page.locator("article h1")
    expect(card).to_be_hidden()
    ask, dismiss = {
        "pointer": (number.hover, title.hover),
        "touch": (number.tap, title.tap),
        "keyboard": (lambda: number.press("Enter"), lambda: number.press("Escape")),
    }[means]

    ask()
    expect(card).to_be_in_viewport(ratio=1)
    for told in (
        f"{figure.count:,} of {figure.total:,}",
        figure.interval_text("en"),
        "FinCriticalED",
        str(figure.study.date.year),
        figure.study.origin.capitalize(),
        figure.study.command or "make measure STUDY=fincritical",
    ):
        expect(card).to_contain_text(told)
    dismiss()
    expect(card).to_be_hidden()


def test_the_keyboard_reaches_a_numbers_files_and_goes_on_to_the_next_number(visit, site, repo):
    study = load(repo / "content").study("funsd-rapidocr")
    page = visit("en/")
    number = page.locator('p > [data-figure^="funsd-rapidocr."]').first
    number.press("Enter")
    for file in ("replication_results.toml", study.records, study.page_records):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.href") == f"{site.address}downloads/{file}"
    for _ in ("columns", "copy", "out"):
        page.keyboard.press("Tab")
    expect(page.locator("#provenance")).to_be_hidden()
    page.keyboard.press("Shift+Tab")
    expect(number).to_be_focused()


def test_the_threshold_follows_the_slider_and_a_drag_on_the_chart(visit, site, home):
    figure = visit(home).locator("#figure-threshold")
    data = site.file(figure.locator("a[href$='.csv']").evaluate("link => link.href"))
    cuts = list(csv.DictReader(data.read_text("utf-8").splitlines()))
    slider, area = figure.get_by_role("slider"), figure.locator("[data-part=area]")

    def shows(cut):
        expect(figure.locator("[data-shows=threshold]")).to_have_text(cut["review_below"])
        caught = int(cut["unboxed_caught"]) / int(cut["unboxed"])
        expect(figure.locator("[data-meter=unboxed] b")).to_have_text(f"{caught:.0%}")
        plot, dot = area.bounding_box(), figure.locator("[data-part=unboxed]").bounding_box()
        across = (dot["x"] + dot["width"] / 2 - plot["x"]) / plot["width"]
        up = 1 - (dot["y"] + dot["height"] / 2 - plot["y"]) / plot["height"]
        reviewed = int(cut["facts_reviewed"]) / int(cut["facts"])
        assert (across, up) == pytest.approx((reviewed, caught), abs=0.01)

    start = figure.locator("[data-shows=threshold]").inner_text()
    slider.press("Home")
    expect(figure.locator(".hint")).to_contain_text(start)
    shows(cuts[0])
    slider.press("End")
    shows(cuts[-1])

    area.scroll_into_view_if_needed()
    plot, mouse = area.bounding_box(), figure.page.mouse
    mouse.move(plot["x"] + plot["width"] - 5, plot["y"] + 50)
    mouse.down()
    mouse.move(plot["x"] + plot["width"] / 4, plot["y"] + 50)
    shows(min(cuts, key=lambda cut: abs(int(cut["facts_reviewed"]) / int(cut["facts"]) - 1 / 4)))


@pytest.mark.parametrize("scripts", [True, False])
def test_each_layer_switches_alone(visit, scripts):
    figure = visit("", java_script_enabled=scripts).locator("#figure-layers")
    layers = figure.get_by_role("img").locator("[data-layer]:visible")
    expect(layers).to_have_count(4)
    for name in ("blocks", "ink", "lost", "findings"):
        figure.locator(f"input[value={name}]").uncheck()
        expect(figure.locator(f"[data-layer={name}]:visible")).to_have_count(0)
        expect(layers).to_have_count(3)
        figure.locator(f"input[value={name}]").check()


def test_without_scripts_the_threshold_is_a_chart_and_numbers_are_links(visit):
    page = visit("", java_script_enabled=False)
    figure = page.locator("#figure-threshold")
    expect(figure.get_by_role("img")).to_be_visible()
    expect(figure.locator("[data-meter=unboxed] b")).to_contain_text("%")
    expect(figure.get_by_role("slider")).to_have_count(0)
    expect(page.locator(".number[role], .number:not(a[href$='.toml'])")).to_have_count(0)
