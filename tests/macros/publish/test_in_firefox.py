"""What depends most on the browser. Chromium's tests have the details."""

from tests.macros.publish.test_their_site import project

FRACTION = r"$$\frac{a}{b}$$"
CARD = "document.querySelector('#provenance')"
IS_SHOWN = f"{CARD}.checkVisibility({{visibilityProperty: true}})"
THRESHOLD = "document.querySelector('#figure-threshold [data-shows=threshold]').textContent"


def test_a_numbers_origin_pops_up_and_is_dismissed(firefox, site):
    firefox.goto(f"{site.address}en/")
    firefox.hover('p > [data-figure^="funsd-rapidocr."]')
    assert firefox.comes_true(IS_SHOWN)
    assert "FUNSD" in firefox.evaluate(f"{CARD}.innerText")
    box = firefox.evaluate(f"{CARD}.getBoundingClientRect()")
    assert 0 <= box["left"] < box["right"] <= 1280 and 0 <= box["top"] < box["bottom"] <= 800
    firefox.press("Escape")
    assert firefox.comes_true(f"!{IS_SHOWN}")


def test_the_threshold_follows_the_slider(firefox, site):
    firefox.goto(f"{site.address}en/")
    firefox.click("#figure-threshold input[type=range]")
    firefox.press("Home")
    lowest = firefox.evaluate(THRESHOLD)
    firefox.press("End")
    assert float(lowest) < float(firefox.evaluate(THRESHOLD))


def test_a_fraction_is_stacked_in_the_maths_font(firefox, serve, tmp_path):
    firefox.goto(f"{serve(project(tmp_path, {'index': FRACTION})).address}en/")
    fonts = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
    assert firefox.evaluate(fonts) == ["loaded"]
    parts = "[...document.querySelector('mfrac').children].map(e => e.getBoundingClientRect())"
    above, below = firefox.evaluate(parts)
    assert above["height"] > 0 and above["bottom"] <= below["top"]
