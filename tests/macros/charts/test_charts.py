import re
from dataclasses import replace

import pytest
from lxml import etree

from eval.metrics.fact_ink import FactInk
from eval.results import load
from eval.stored.values import Estimate
from macros.charts import CHARTS, chart
from macros.charts.base import Request
from macros.charts.drawing import bins
from macros.charts.drawing.bars import Bar, bars_panel
from macros.charts.drawing.grid import grid
from macros.charts.drawing.plot import Plot
from macros.context import Context
from macros.edition import Edition
from macros.labels import Labels
from macros.publish.provenance import of_chart
from ocr_omission.errors import OcrOmissionError


@pytest.fixture(scope="module")
def results(repo):
    return load(repo / "content")


def draw(results, name, study, lang="en"):
    edition = Edition(lang, lang, "", Labels.load(results.content))
    return CHARTS[name].build(Request(results, edition, study, "")), edition


def outlines(svg, tone):
    paths = etree.fromstring(str(svg)).iter("path")
    return [path.get("d") for path in paths if f"fill:var(--{tone})" in path.get("style")]


def words(panel):
    return list(etree.fromstring(str(panel.svg)).itertext())


def width(outline):
    across = [float(x) for x in re.findall(r"[MH]([\d.]+)", outline)]
    return max(across) - min(across)


@pytest.mark.parametrize(("lost", "kept"), [(38, 453), (1, 0), (3, 2000)])
def test_a_grid_has_a_square_for_each_thing(lost, kept):
    svg = grid([(lost, "lost"), (kept, "plain")])
    squares = [sum(d.count("M") for d in outlines(svg, tone) if d) for tone in ("lost", "plain")]
    assert squares == [lost, kept]


def test_bars_start_at_zero_so_their_lengths_compare():
    panel = bars_panel("", [Bar("a", "", [(0.08, "lost")]), Bar("b", "", [(0.02, "plain")])])
    (long,), (short,) = outlines(panel.svg, "lost"), outlines(panel.svg, "plain")
    assert width(long) / width(short) == pytest.approx(4, abs=0.01)


def test_a_mark_stands_where_its_values_say_within_the_margins():
    plot = Plot(120, x=(10, 20), y=(-1, 1), left=30, bottom=20)
    assert [plot.at(10, -1), plot.at(15, 0), plot.at(20, 1)] == [(30, 100), (180, 50), (330, 0)]


@pytest.mark.parametrize(("lang", "empty"), [("zh", "没有事实"), ("en", "No facts")])
def test_the_reported_curve_shows_its_published_values_and_says_whose_they_are(
    results, lang, empty
):
    drawn, edition = draw(results, "reliability", "fincritical-reported", lang)
    survival, counts = drawn.panels
    assert {"0.912", "0.925", empty} <= set(words(survival))
    assert {"80", "411"} <= set(words(counts))
    assert [(row["count"], row["total"]) for row in drawn.rows[-2:]] == [(73, 80), (380, 411)]
    source = of_chart(drawn, edition)
    assert "contract-rag" in source
    assert "Wilson" in source
    assert edition.say("chart_reconstructed").strip() in source


@pytest.mark.parametrize("name", [name for name, kind in CHARTS.items() if kind.default_study])
def test_a_chart_of_a_measured_study_has_only_the_themes_colours_and_no_ids(results, name):
    study = "dpbench-peers" if name == "checkers" else "sample"
    drawn, edition = draw(results, name, study)
    assert ("generated" in of_chart(drawn, edition)) == (study == "sample")
    for panel in drawn.panels:
        assert not re.search(r"#[0-9a-f]{6}|\bid=|<style|font-family", panel.svg)
        assert panel.alt


@pytest.mark.parametrize(
    ("correlation", "shown"), [(Estimate(value=-0.3), "−0.30"), (Estimate(reason="none"), "n/a")]
)
def test_a_correlation_may_be_negative_or_missing(results, correlation, shown):
    none = Estimate(reason="no page lost a fact")
    table = FactInk(with_loss=none, without_loss=none, correlation=correlation)
    study = results.study("sample").model_copy(update={"fact_ink": table})
    drawn, _ = draw(replace(results, studies={"s": study}, _figures={}), "single_fact", "s")
    assert shown in words(drawn.panels[1])


def test_a_chart_shows_the_studies_that_its_page_names_or_else_all_that_have_its_figures(results):
    edition = Edition("en", "en", "", Labels.load(results.content))
    more = replace(results, studies=results.studies | {"new": results.study("funsd-rapidocr")})

    def shown(results, names=None):
        drawn = CHARTS["outcomes"].build(Request(results, edition, "", "", names))
        return list(dict.fromkeys(row["study"] for row in drawn.rows))

    assert shown(more) == [*shown(results), "new"]
    assert "tobacco800-rapidocr" not in shown(more)
    assert shown(more, ["new", "sample"]) == ["new", "sample"]


def test_a_bin_with_few_facts_is_drawn_but_gets_no_value_to_quote():
    points = [bins.Point(0.0, "few", (0, 0.8), is_firm=False), bins.Point(0.9, "many")]
    svg = bins.survival(bins.Bins([0, 0.5, 1], "", ""), points, 0.95, 0)
    assert len(outlines(svg, "paper")) == 1
    assert "many" in svg
    assert "few" not in svg


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "zone", "caption": "x"}, 'Did you mean "zones"'),
        ({"name": "facts"}, "has no caption"),
        ({"name": "signals", "study": "sample", "caption": "x"}, "compares studies"),
        ({"name": "facts", "studies": ["sample"], "caption": "x"}, "shows one study"),
        ({"name": "outcomes", "studies": ["sample", "layout"]}, "'layout' has no outcomes"),
        ({"name": "reliability", "study": "layout"}, "'layout' has no calibration.*measure"),
        ({"name": "facts", "study": "nothing"}, "no study 'nothing'"),
    ],
)
def test_a_wrong_call_is_refused(results, arguments, message):
    with pytest.raises(OcrOmissionError, match=message):
        chart(Context(results, Labels(), "en"), **arguments)


def test_the_checkers_chart_gives_each_tools_misses_and_flags_on_the_same_outputs(results):
    drawn, _ = draw(results, "checkers", "dpbench-peers")
    missed, flagged = drawn.rows[:3], drawn.rows[3:]
    assert len({row["total"] for row in missed}) == len({row["total"] for row in flagged}) == 1
    found = results.study("dpbench-peers").peers.pdfmux.lossy_flagged
    assert missed[2]["count"] == found.total - found.count
    assert f"pdfmux verify, Missed: {missed[2]['value']:.0%}" in drawn.panels[0].alt
