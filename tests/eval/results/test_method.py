from dataclasses import replace

import pytest

from eval.corpora import get_corpus
from eval.metrics import parameters_of
from eval.results import UnknownFigureError, load
from eval.results.method import pinned_constant
from macros.context import Context
from macros.inline import constant
from macros.labels import Labels


@pytest.fixture(scope="module")
def results(repo):
    return load(repo / "content")


def measured_with(results, names, **parameters):
    studies = {
        name: study.model_copy(update={"parameters": study.parameters | parameters})
        if name in names
        else study
        for name, study in results.studies.items()
    }
    return replace(results, studies=studies, _figures={})


def test_this_repository_is_pinned_with_the_parameters_and_versions_of_its_code(results):
    for name, study in results.studies.items():
        if study.origin == "measured":
            remedy = f"Run: make measure STUDY={name}"
            corpus = get_corpus(study.corpus, results.declarations[name])
            code = parameters_of(study.metrics) | corpus.parameters
            assert {key: study.parameters.get(key) for key in code} == code, remedy
            assert all(t.version == t.current_version for t in study.metrics.values()), remedy


def test_pages_show_the_stored_value_and_not_the_codes(results):
    stored = measured_with(results, results.studies, misread_edits_at_place=0.125)
    assert constant(Context(stored, Labels(), "en"), "misread_edits_at_place") == "12.5%"


def test_studies_that_disagree_have_no_common_value(results):
    mixed = measured_with(results, ["sample"], place_covered=0.9)
    with pytest.raises(UnknownFigureError, match=r"0\.9 in 'sample', 0\.3 in"):
        pinned_constant(mixed, "place_covered")
    assert pinned_constant(mixed, "place_covered", "sample") == 0.9


def test_a_derived_interval_is_at_the_studys_own_level(results):
    wider = measured_with(results, ["sample"], interval_level=0.99)
    name = "sample.flagged_rate"
    assert wider.figure(name).interval[1] > results.figure(name).interval[1]
