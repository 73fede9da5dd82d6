import csv
import subprocess
import sys
from dataclasses import replace

import pytest

from eval.results import UnknownFigureError, load
from eval.results.audit import Verdicts, audit_figures
from eval.results.conclusions import CONCLUSIONS
from eval.results.figures import Figure, figures_of, make_figure
from eval.results.numbers import format_value
from eval.results.readme import files_with_figures, with_current_figures
from eval.stored.values import Estimate, Rate


@pytest.fixture(scope="module")
def results(repo):
    return load(repo / "content")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fincritical-reported.omission_rate", "7.7%"),
        ("fincritical-reported.omission_one_in", "1 in 13"),
        ("fincritical-reported.bin.second.survival", "0.912"),
        ("fincritical-reported.bin.top.survival", "0.925"),
        ("fincritical-reported.fact_ink.ratio", "1.8"),
        ("fincritical-reported.fact_ink.correlation", "0.18"),
        ("tobacco800-reported.zone_ink.ratio", "5.4"),
        ("tobacco800-reported.zone_ink.higher_rate", "78%"),
        ("layout.zone_layout.ratio", "11"),
        ("layout.fact_layout.correlation", "0.136"),
        ("layout.date", "12 July 2026"),
    ],
)
def test_reported_figures_read_as_they_were_published(results, name, text):
    assert results.figure(name).text("en") == text


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0"), (0.0004, "0.4"), (0.2342, "234"), (1, "1,000")]
)
def test_a_rare_event_in_a_thousand_is_not_shown_as_none(share, text):
    assert format_value(share, "per_thousand", "en") == text


def test_a_misspelt_figure_gets_a_suggestion(results):
    with pytest.raises(UnknownFigureError, match="Did you mean omission_rate"):
        results.figure("fincritical.omision_rate")


def test_the_pinned_results_are_sound(results):
    assert results.faults == []


@pytest.mark.parametrize("name", ["README.md", "docs/dev/accuracy.md"])
def test_the_manual_shows_the_pinned_figures(results, repo, name):
    text = (repo / name).read_text("utf-8")
    assert repo / name in files_with_figures(repo)
    assert "<!--figure " in text
    assert with_current_figures(text, results) == text, "run: make measure"


def test_a_marked_interval_is_refreshed_like_a_figure(results):
    marked = "<!--interval fincritical-reported.omission_rate-->{}<!--/-->"
    assert with_current_figures(marked.format("?"), results) == marked.format("5.7% to 10.4%")


def test_check_has_the_same_results_alone_and_beside_its_peers(results):
    alone, beside = (results.study(f"dpbench-{name}").gate for name in ("check", "peers"))
    untimed = {"check": {"cpu_seconds"}}
    assert alone.model_dump(exclude=untimed) == beside.model_dump(exclude=untimed), "measure both"


def test_the_counts_are_those_of_the_records(results):
    with_facts = [study for study in results.studies.values() if study.outcomes]
    assert with_facts
    for study in with_facts:
        with (results.content / study.records).open() as stream:
            outcomes = [row["outcome"] for row in csv.DictReader(stream)]
        assert {
            name: outcomes.count(name) for name in study.outcomes.counts
        } == study.outcomes.counts
    assert sum(file.stat().st_size for file in (results.content / "records").iterdir()) < 5e6


def test_agreement_is_derived_from_verdicts_and_records(results, tmp_path):
    rows = ["page,fact,outcome", "a,0,misread", "a,1,skipped", "a,2,skipped", "a,3,found"]
    (tmp_path / "r.csv").write_text("\n".join(rows))
    study = results.study("sample").model_copy(update={"records": "r.csv"})
    seen = [
        {"study": "s", "page": "a", "fact": fact, "verdict": verdict}
        for fact, verdict in enumerate(["misread", "unboxed", "label", "misread"])
    ]
    verdicts = Verdicts.model_validate({"format": 1, "date": study.date, "verdicts": seen})
    figures = audit_figures(verdicts, {"s": study}, tmp_path)
    keys = ("facts", "agreement", "silent_agreement", "overcalled", "undercalled")
    assert [figures[key].value for key in keys] == [3, 1 / 3, 2 / 3, 1, 0]


@pytest.mark.parametrize(
    ("conclusion", "interval", "standing"),
    [
        ("flat_curve", [-0.01, 0.04], "holds"),
        ("flat_curve", [0.01, 0.09], "undecided"),
        ("flat_curve", [-0.2, -0.1], "fails"),
        ("flat_curve", None, "undecided"),
        ("denser_in_zones", [1.1, 9.0], "holds"),
        ("denser_in_zones", [0.9, 9.0], "undecided"),
        ("confidence_blind", [0.4, 0.6], "holds"),
        ("confidence_blind", [0.4, 0.9], "undecided"),
        ("confidence_blind", [0.6, 0.9], "fails"),
    ],
)
def test_a_conclusion_is_decided_by_its_whole_interval(results, conclusion, interval, standing):
    stored = Estimate(value=0.5, interval=interval, method="bootstrap")
    figure = make_figure("x", stored, "score", "sample", results.study("sample"))
    assert CONCLUSIONS[conclusion].test(figure) == standing


def test_reading_results_loads_no_heavy_library():
    code = "import sys, eval.results.claims as c; c.packaged_claims(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "eval.results.store" in loaded.split()
    assert not {"numpy", "cv2", "rapidocr", "mkdocs"} & set(loaded.split())


@pytest.mark.parametrize(("conclusion", "value"), [("flat_curve", 0.0), ("no_threshold", None)])
def test_one_filled_bin_decides_nothing(results, conclusion, value):
    study = results.study("sample")
    *lower, top = study.calibration.bins
    bins = [row.model_copy(update={"survival": Rate(reason="empty")}) for row in lower]
    calibration = study.calibration.model_copy(update={"bins": [*bins, top]})
    thin = study.model_copy(update={"calibration": calibration})
    figure = Figure("x", value, "score", "sample", study, interval=(0, 0))
    assert CONCLUSIONS[conclusion].test(figure) == "holds"
    assert CONCLUSIONS[conclusion].test(replace(figure, study=thin)) == "undecided"


def test_no_two_studies_go_by_one_name(results):
    names = [
        (str(one.title or one.corpus), one.engine, one.origin) for one in results.studies.values()
    ]
    assert [name for name in names if names.count(name) > 1] == []


def test_lost_facts_are_recounted_by_their_paired_block(results, tmp_path):
    rows = [
        "confidence,fate,place_confidence",
        "0.5,lost,",
        "0.95,lost,0.1",
        ",lost,",
        "0.1,wrong,",
    ]
    (tmp_path / "r.csv").write_text("\n".join(rows))
    study = results.study("edgar-tesseract")
    figures = figures_of("s", "s", study, tmp_path / "r.csv")
    assert figures["lost_paired_doubted"].value == 1 / 3
    assert figures["lost_without_confidence"].value == 2
