import csv
import io

import pytest

import ocr_omission
from eval.corpora import get_corpus
from eval.corpora.number_scoring import judge
from eval.corpora.text_layer import page_texts
from eval.measure.plan import plan_study
from eval.measure.study import measure_study
from eval.metrics.report_numbers import FAULTS
from eval.results import load
from eval.results.declarations import Declaration, read_declarations
from ocr_omission.cache import Cache
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import open_executor
from tests.pdfs import PROSE, pdf, prose

LINES = [*PROSE, "Fares rose by 4.25% and brought in 91,730.50 over the year."]
TRUE = "\n".join(LINES)


@pytest.fixture
def measure(tmp_path):
    def measured(output, engine="mine"):
        files = {"pdfs/a.pdf": pdf(prose(LINES)), "reviewed/a.md": TRUE.encode()}
        files[f"output/mine/{'b' if output is None else 'a'}.md"] = (output or "").encode()
        for name, content in files.items():
            (file := tmp_path / "annual-reports" / name).parent.mkdir(parents=True)
            file.write_bytes(content)
        declared = Declaration(corpus="annual-reports", engine=engine, metrics=["report_numbers"])
        with open_executor(0) as executor:
            plan = plan_study("s", declared, tmp_path, False)
            study, files = measure_study(plan, executor, Cache(), lambda done, total: None)
        return study.report_numbers, list(
            csv.DictReader(io.StringIO(files[study.records].decode()))
        )

    return measured


def test_a_changed_and_a_lost_number_are_counted_and_check_reports_both(measure):
    numbers, rows = measure(TRUE.replace("4.25", "4.26").replace("38,412 ", ""))
    assert (numbers.wrong.count, numbers.wrong.total, numbers.reported.count) == (2, 3, 2)
    assert [(row["number_fault"], row["pdf_page"]) for row in rows] == [
        ("missing", "1"),
        ("changed", "1"),
    ]


def test_an_error_elsewhere_on_the_page_does_not_report_a_number(measure, monkeypatch):
    def of_another_output(pages, ocr, jobs, check=ocr_omission.check_pages):
        ocr.write_text(TRUE.replace("northern jetty ", ""))
        return check(pages, ocr=ocr, jobs=jobs)

    monkeypatch.setattr(ocr_omission, "check_pages", of_another_output)
    numbers, _ = measure(TRUE.replace("4.25", "4.27"))
    assert (numbers.reported.count, numbers.on_flagged_page.count) == (0, 1)


def test_a_right_output_has_no_wrong_number(measure):
    numbers, _ = measure(TRUE)
    assert (numbers.wrong.count, numbers.flagged_pages.count, numbers.reported.total) == (0, 0, 0)


@pytest.mark.parametrize(
    ("output", "engine", "named"), [(TRUE, "other", "other"), (None, "mine", "a.md")]
)
def test_missing_output_is_named(measure, output, engine, named):
    with pytest.raises(OcrOmissionError, match=named):
        measure(output, engine)


def test_the_real_reports_give_the_pinned_count(data_folder, repo):
    name = "annual-reports-paddleocr-vl"
    corpus = get_corpus("annual-reports", read_declarations(repo / "content")[name])
    outcomes = [
        number.outcome
        for report in corpus.pages(data_folder, ["006", "008", "009"])
        for number in judge(page_texts(report.source), report.reviewed, report.output.text)
        if number
    ]
    pinned = load(repo / "content").study(name).report_numbers
    assert len(outcomes) == pinned.wrong.total
    assert {fault: outcomes.count(fault) for fault in FAULTS} == pinned.faults
