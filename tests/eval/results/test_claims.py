import hashlib
import random
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest

from eval.results import load
from eval.results.claims import Claims, broken_claims, packaged_claims
from eval.results.expressions import Evaluation, ExpressionError, NoValueError


@pytest.fixture
def reported(repo, tmp_path):
    """The article's reported results, after some edits."""

    def edited(*edits):
        text = (repo / "content/fincritical_results.toml").read_text("utf-8")
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "fincritical_results.toml").write_text(text, "utf-8")
        shutil.copy(repo / "content/studies.toml", tmp_path)
        shutil.copytree(repo / "content/pages", tmp_path / "pages", dirs_exist_ok=True)
        results = load(tmp_path)
        results.studies = {k: v for k, v in results.studies.items() if k.endswith("-reported")}
        return results

    return edited


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("facts_are_lost", [("count = 38,", "count = 3,")]),
        ("costly_kinds", [("number = { value = 0.083", "number = { value = 0.05")]),
        ("flat_curve", [("count = 73, total = 80", "count = 9, total = 10")]),
        ("no_threshold", [("count = 380", "count = 400")]),
        ("old_scans_pass", [("count = 0, total = 100", "count = 1, total = 100")]),
        ("confidence_dips", [("0.893", "0.97")]),
        ("confidence_dips", [("0.893", "0.6")]),
        ("denser_in_zones", [("count = 57", "count = 30")]),
        ("more_ink_with_loss", [("0.041", "0.02")]),
        ("weak_correlation", [("value = 0.18", "value = -0.7")]),
        ("weak_correlation", [("value = 0.18", 'reason = "the pages do not differ"')]),
        ("layout_sharper_on_zones", [("0.495", "0.1")]),
        ("layout_weak_correlation", [("0.136", "0.5")]),
    ],
)
def test_a_claim_holds_as_reported_and_can_break(reported, name, edits):
    assert name not in [broken.name for broken in broken_claims(reported())]
    assert name in [broken.name for broken in broken_claims(reported(*edits))]


@pytest.fixture(scope="module")
def results(repo):
    return load(repo / "content")


def another(figure, draw):
    """The figure as another measurement might give it."""
    if figure.style == "threshold":
        return replace(figure, value=draw.choice([None, draw.random()]))
    if figure.style == "count":
        return replace(figure, value=draw.choice([0, 1, 40, 10 * (figure.value or 0) + 100]))
    is_signed = "correlation" in figure.name or "slope" in figure.name
    is_share = figure.style != "ratio" and abs(figure.value or 0) <= 1 and "per_" not in figure.name
    least, most = -1 if is_signed else 0, 1 if is_share else 3 * (figure.value or 0) + 3
    low, value, high = sorted(draw.choice([least, most, draw.uniform(least, most)]) for _ in "123")
    return replace(figure, value=value, interval=figure.interval and (low, high))


def can_break(expression, results):
    """By coming out false, which a figure that has no value does not show."""
    draw, pinned = random.Random(0), {}
    try:
        for _ in range(500):
            evaluation = Evaluation(results)
            with suppress(NoValueError):
                if not evaluation.is_true(expression):
                    return True
            pinned = evaluation.read | pinned
            for name, figure in pinned.items():
                study, _, key = name.partition(".")
                results.figures(study)[key] = draw.choice([figure, another(figure, draw)])
        return False
    finally:
        for name, figure in pinned.items():
            study, _, key = name.partition(".")
            results.figures(study)[key] = figure


@pytest.mark.parametrize("name", packaged_claims())
def test_each_claim_of_ours_can_break(results, name):
    assert [e for e in packaged_claims()[name].expressions if not can_break(e, results)] == []


@pytest.mark.parametrize(
    "expression",
    [
        "sample.omission_rate < 20",
        "sample.omission_rate <= 100%",
        "0.01 < sample.omission_rate < 20",
        "20 > high(sample.omission_rate)",
        "not sample.omission_rate > 20",
        "sample.facts >= 0",
        "sample.quality < 95",
        "abs(sample.fact_ink.correlation) < 30",
        "sample.omission_rate - sample.silent_rate < 5",
        "sample.facts < 9 and spread('sample') < 5",
    ],
)
def test_a_bound_that_no_value_could_break_is_refused(results, expression):
    with pytest.raises(ExpressionError, match="no value could break"):
        Evaluation(results).is_true(expression)


def test_a_bound_within_reach_is_not(results):
    expression = "0 <= sample.omission_rate < 100% and 100 * sample.omission_rate < 20"
    assert Evaluation(results).is_true(expression)


def test_a_claim_that_cannot_break_would_be_noticed(results):
    expression = "fincritical.facts > 5 or fincritical.facts < 9"
    assert not can_break(expression, results)


RELEASED = """
chinese_cells_vanish:ea69 classifier_mostly_agrees:0f45 confidence_dips:f0b7
confidence_ranks_misreads:10d9 confidence_sees_skipped:4e9f confidence_weakest_on_unboxed:e95f
costly_kinds:bf26 denser_in_zones:fdf7 every_study_loses:9a64 facts_are_lost:8868 flat_curve:be29
layout_sharper_on_zones:89ae layout_weak_correlation:a0f1 misreads_lead:7e3d more_ink_with_loss:e609
near_perfect_quality:0591 no_signal_wins:0125 no_threshold:10cb old_scans_pass:93da
open_confidence_helps:2510 open_confidence_leaks:8f5f open_curves_rise:aaa7 open_deeper_dip:f28f
open_denser_in_zones:897e open_layout_no_sharper:94e1 open_losses_pass:68be open_mostly_read:e16b
open_neighbours_help:9ddf open_no_ink_signal:4dd8 open_threshold_exists:4fcb
tesseract_loses_more:39b3 top_two_bins:315b weak_correlation:7ae3
"""


def test_released_claims_keep_their_meaning():
    """Older sites get these from the package. Give a new meaning a new name."""
    for name, digest in (pair.split(":") for pair in RELEASED.split()):
        said = " ".join(packaged_claims()[name].expressions)
        assert hashlib.sha256(said.encode()).hexdigest()[:4] == digest, name


@pytest.fixture
def declare(tmp_path):
    def declared(holds, more=""):
        text = f"# Mine\n[mine]\nmeans = 'it is so'\nholds = '''{holds}'''\n{more}"
        (tmp_path / "claims.toml").write_text(text, "utf-8")
        return Claims.load(tmp_path)

    return declared


@pytest.mark.parametrize(
    ("holds", "is_true"),
    [
        ("fincritical-reported.not_found == 38", True),
        ("7.7% < fincritical-reported.omission_rate < 7.8%", True),
        ("fincritical-reported.facts - fincritical-reported.bin.5.facts == 80", True),
        ("figure('fincritical-reported.facts') > 4.e2", True),
        ("low(fincritical-reported.omission_rate) > 6%", False),
        ("high( fincritical-reported.omission_rate ) > review_share", True),
        ("not fincritical-reported.threshold > 0.5", False),
        ("low(fincritical-reported.quality) > 0", False),
        ("1 / tobacco800-reported.flagged_pages > 0", False),
        ("fincritical-reported.facts", False),
    ],
)
def test_an_authors_expression(results, declare, holds, is_true):
    claims = declare(holds)
    assert claims.faults == []
    assert (claims.by_name["mine"].broken_by(results) is None) == is_true


@pytest.mark.parametrize(
    ("holds", "cause"),
    [
        ("a.b >", "cannot be read"),
        ("a.b = 3", "cannot be read"),
        ("a.b > 9 ** 9 ** 9", "cannot be read"),
        ("a.b > 0 or (1).real", "cannot be read"),
        ("a.b > 0 or open('f')", "`open`, which is no"),
        ("omission_rate < 0.1", "`omission_rate`, which is no"),
        ("1 < 2", "could never break"),
        ("a.b > 0" + " + 1" * 400, "longer than"),
    ],
)
def test_a_bad_expression_is_a_fault_on_its_line(declare, holds, cause):
    [fault] = declare(holds).faults
    assert (fault.file.name, fault.line) == ("claims.toml", 4)
    assert cause in fault.message


def test_a_claim_on_a_figure_that_is_gone_is_broken_and_says_so(results, declare):
    broken = declare("layout.quality > 0").by_name["mine"].broken_by(results)
    assert "has no figure 'quality'" in str(broken)


def test_a_sites_claim_replaces_the_packages_but_not_its_own(declare, tmp_path):
    (tmp_path / "claims").mkdir()
    other = "[flat_curve]\nmeans = 'other'\nholds = 'a.b > 0'\n"
    (tmp_path / "claims/more.toml").write_text(f"format = 1\n{other}")
    claims = declare("a.b > 0")
    assert claims.by_name["flat_curve"].means == "other"
    assert claims.by_name["no_threshold"] == packaged_claims()["no_threshold"]
    [fault] = declare("a.b > 0", other).faults
    assert "[flat_curve] is in claims.toml too" in fault.message
