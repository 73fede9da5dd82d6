import json

import pytest
from typer.testing import CliRunner

from ocr_omission import OcrOmissionError, check_pages
from ocr_omission.cli.app import app
from tests import pdfs

PDF, WHOLE = pdfs.pdf(pdfs.prose()), "\n".join(pdfs.PROSE)
FAULTY = WHOLE.replace("38,412", "88,412").replace("northern ", "")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(PDF)
    return tmp_path


def checked(folder, output, **options):
    (folder / "a.md").write_text(output)
    return check_pages("a.pdf", ocr="a.md", jobs=0, **options)


def test_an_id_survives_edits_elsewhere(folder):
    [changed, lost] = checked(folder, FAULTY).pages[0].findings
    [moved] = checked(folder, "\n\n# " + WHOLE.replace("northern ", "")).pages[0].findings
    assert (moved.id, moved.at.line) == (lost.id, lost.at.line + 2)
    assert changed.id != lost.id


def test_a_baseline_passes_what_is_known_and_stops_what_is_new(folder):
    (folder / "known.json").write_text(checked(folder, FAULTY).to_json(), "utf-16")
    same = checked(folder, FAULTY, baseline="known.json")
    assert (same.exit_code, same.accepted, same.gone) == (0, 2, 0)
    # A run with a baseline can be the next one's.
    (folder / "known.json").write_text(same.to_json())
    other = checked(folder, FAULTY.replace("88,412", "98,412"), baseline="known.json")
    assert (other.exit_code, json.loads(other.to_json())["baseline"]) == (
        1,
        {"accepted": 1, "gone": 1},
    )
    run = CliRunner().invoke(app, ["check", "a.pdf", "--ocr", "a.md", "--baseline", "known.json"])
    assert "a.md:2:15" in run.stdout
    assert "1 known finding passed, 1 no longer found" in run.stdout


def test_dismissals_are_a_baseline_and_other_files_are_refused(folder):
    findings = checked(folder, FAULTY).pages[0].findings
    dismissed = [{"id": each.id, "source": "a.pdf", "page": 1} for each in findings]
    (folder / "saved.json").write_text(json.dumps({"format": 1, "dismissed": dismissed}))
    assert checked(folder, FAULTY, baseline="saved.json").exit_code == 0
    with pytest.raises(OcrOmissionError, match="is not a baseline"):
        checked(folder, FAULTY, baseline="a.md")


@pytest.mark.parametrize(("wrong", "code"), [(("ferry", "fairy"), 0), (("38,412", "88,412"), 1)])
def test_max_loss_tolerates_a_changed_word_and_never_a_changed_value(folder, wrong, code):
    assert checked(folder, WHOLE.replace(*wrong), max_loss=0.05).exit_code == code
