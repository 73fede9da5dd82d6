import csv
import io

import pytest

from eval.measure.plan import plan_study
from eval.measure.study import measure_study
from eval.results import load
from eval.results.declarations import read_declarations
from eval.results.integrity import contradictions
from ocr_omission.cache import Cache
from ocr_omission.executors import open_executor


def rows_of(records):
    return list(csv.DictReader(io.StringIO(records.decode())))


@pytest.mark.parametrize(
    "name", ["funsd-rapidocr", "sroie-tesseract", "xfund-tesseract", "tobacco800-rapidocr"]
)
def test_a_real_page_gives_the_row_that_is_pinned_for_it(name, data_folder, repo, request):
    declared = read_declarations(repo / "content")[name]
    pinned = load(repo / "content").study(name)
    if declared.engine == "tesseract":
        request.getfixturevalue("tesseract")
    with (repo / "content" / (pinned.page_records or pinned.records)).open() as stream:
        held_out = [row for row in csv.DictReader(stream) if row["held_out"] == "1"]
    # A page on which `check` finds something, so that a change to it shows.
    expected = next(row for row in held_out if int(row["true_findings"]) + int(row["zones_marked"]))
    one_page = declared.model_copy(update={"pages": [expected["page"]]})
    plan = plan_study(name, one_page, data_folder, False)
    if plan.versions != pinned.versions:
        pytest.skip(f"pinned with {pinned.versions}")
    with open_executor(1) as executor:
        study, files = measure_study(plan, executor, Cache(), lambda done, total: None)
    assert not list(contradictions(study))

    (row,) = rows_of(files[study.page_records or study.records])
    assert "check_score" in row
    columns = row.keys() - {"page", "document"}
    now, then = ({key: float(cells.get(key) or -1) for key in columns} for cells in (row, expected))
    assert now == pytest.approx(then, rel=0.01, abs=0.02), f"Run: make measure STUDY={name}"


def quick_pages_of_every_sort(outputs, seconds):
    """The quickest page for each kind of error, and for each label with and without a flag."""
    chosen = {}
    for row in sorted(outputs, key=lambda row: float(seconds[row["page"]])):
        label = "lossy" if int(row["lossy_elements"]) else f"clean={row['clean']}"
        for sort in [(label, row["check_flagged"]), *row["check_kinds"].split()]:
            chosen.setdefault(sort, row["page"])
    return sorted(set(chosen.values()))


def test_real_pages_give_the_rows_behind_the_readmes_table(data_folder, repo):
    name, content = "dpbench-check", repo / "content"
    assert f"<!--figure {name}.check." in (repo / "README.md").read_text("utf-8")
    pinned = load(content).study(name)
    outputs = rows_of((content / pinned.records).read_bytes())
    by_page = rows_of((content / pinned.page_records).read_bytes())
    pages = quick_pages_of_every_sort(outputs, {r["page"]: r["check_seconds"] for r in by_page})
    declared = read_declarations(content)[name].model_copy(update={"pages": pages})
    with open_executor(1) as executor:
        plan = plan_study(name, declared, data_folder, False)
        study, files = measure_study(plan, executor, Cache(), lambda done, total: None)
    expected = [row for row in outputs if row["page"] in pages]
    assert {row["check_flagged"] for row in expected} == {"0", "1"}
    assert rows_of(files[study.records]) == expected, f"Run: make measure STUDY={name}"
