"""`baselines/` has what 69f8be7 wrote for this page and output, as JSON and as a saved report."""

from pathlib import Path

import pytest

from ocr_omission import check_pages
from tests.check.test_gate import ROWS, cells, pipes
from tests.judges.test_order import STEPS
from tests.pdfs import PROSE, pdf, prose

PDF = pdf(prose() + cells(ROWS, 230) + prose(STEPS, 360))
KEPT = " ".join(PROSE[:4]).replace("38,412", "88,412")
TABLE = pipes(ROWS).replace("980 | 275", "275 | 980")
OUTPUT = "\n\n".join([KEPT, TABLE, " ".join(STEPS), "All dogs now travel free of charge."])


@pytest.mark.parametrize("name", ["69f8be7.json", "69f8be7.html"])
def test_it_passes_its_findings_and_no_others(tmp_path, name):
    def checked(output):
        (tmp_path / "a.md").write_text(output)
        baseline = Path(__file__).parent / "baselines" / name
        return check_pages(tmp_path, ocr=tmp_path / "a.md", baseline=baseline, jobs=0)

    (tmp_path / "a.pdf").write_bytes(PDF)
    result = checked(OUTPUT)
    assert (result.exit_code, result.gone) == (0, 0)
    kinds = sorted(each.kind for each in result.pages[0].accepted)
    assert kinds == ["changed", "invented", "misplaced", "text"]
    for old, new in [("88,412", "98,412"), ("northern ", ""), ("dogs", "cats and geese")]:
        assert checked(OUTPUT.replace(old, new)).exit_code == 1
