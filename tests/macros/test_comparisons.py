"""Ratios, differences and comparing words, from the article's reported figures."""

import re
from pathlib import Path

import pytest

from eval.results import load
from eval.results.numbers import format_value
from macros.comparisons import figures_behind, formula
from macros.context import Context
from macros.labels import Labels
from macros.template import Template

NAMES = {
    "ALL": "fincritical-reported.omission_rate",  # 38 of 491
    "NUMBERS": "fincritical-reported.omission_rate.number",  # 0.083
    "NAMES": "fincritical-reported.omission_rate.reporting_entity",  # 0.083
    "INSIDE": "tobacco800-reported.zone_ink.inside",  # 0.087
    "OUTSIDE": "tobacco800-reported.zone_ink.outside",  # 0.016
    "FLAGGED": "tobacco800-reported.flagged_pages",  # 0
    "PAGES": "tobacco800-reported.pages",
    "NONE": "fincritical-reported.threshold",
}


@pytest.fixture(scope="module")
def site(repo):
    return load(repo / "content"), Labels.load(repo / "content")


def render(site, call, lang="en"):
    call = re.sub("[A-Z]+", lambda name: repr(NAMES[name[0]]), call)
    return Template(Path("page.md"), f"{{{{ {call} }}}}").render(Context(*site, lang))


@pytest.mark.parametrize(
    ("call", "english", "chinese"),
    [
        ("ratio(INSIDE, OUTSIDE)", "5.4 times", "5.4 倍"),
        ("ratio(NUMBERS, ALL)", "1.07 times", "1.07 倍"),
        ("difference(ALL, NUMBERS)", "0.6 percentage points", "0.6 个百分点"),
        ("difference(INSIDE, OUTSIDE)", "0.071", "0.071"),
        ("difference(FLAGGED, PAGES)", "100", "100"),
        ("compare(ALL, NUMBERS)", "lower", "低"),
        ("compare(NUMBERS, ALL)", "higher", "高"),
        ("compare(ALL, NUMBERS, higher='worse', lower='better')", "better", "better"),
        ("compare(ALL, NUMBERS, 'below')", "below", "below"),
        ("compare(NAMES, NUMBERS, same='no higher')", "no higher", "no higher"),
    ],
)
def test_a_comparison_in_each_language(site, call, english, chinese):
    for lang, expected in (("en", english), ("zh", chinese)):
        assert re.sub("<.*?>", "", render(site, call, lang).text) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("compare(ALL, NUMBERS, 'higher')", "the first is below the second"),
        ("compare(ALL, NUMBERS, '高于')", "the first is below the second"),
        ("compare(ALL, NUMBERS, higher='worse')", "the first is below the second"),
        ("compare(ALL, NUMBERS, 'worse')", "not clear which way"),
        ("compare(ALL, NUMBERS, higher='less', lower='more')", "the opposite"),
        ("compare(NAMES, NUMBERS)", "equal to"),
        ("ratio(PAGES, FLAGGED)", "have no ratio"),
        ("difference(ALL, PAGES)", "of one kind"),
        ("difference(INSIDE, NONE)", "is not a number"),
    ],
)
def test_a_comparison_that_the_data_does_not_bear_out(site, call, cause):
    [fault] = render(site, call).faults
    assert cause in str(fault)


def test_a_comparison_has_an_origin(site):
    [name] = re.findall('data-figure="(.*?)"', render(site, "difference(OUTSIDE, INSIDE)").text)
    behind = [figure.name for figure in figures_behind(site[0], name)]
    assert behind == [NAMES["OUTSIDE"], NAMES["INSIDE"]]
    assert formula(site[0], name, "en") == "0.087 − 0.016"


@pytest.mark.parametrize(
    ("value", "text"), [(0.99903, "0.99903"), (0.9, "0.900"), (0.9990301, "0.999031"), (1, "1.000")]
)
def test_a_threshold_is_never_printed_below_itself(value, text):
    assert format_value(value, "threshold", "en") == text
