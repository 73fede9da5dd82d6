import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ocr_omission import OcrOmissionError, compare_pages
from ocr_omission.cli.app import app
from tests import pdfs
from tests.views.report import ledger

PDF, WHOLE = pdfs.pdf(pdfs.prose()), "\n".join(pdfs.PROSE)
FAULTY = WHOLE.replace("38,412", "88,412").replace("northern ", "")
TRUNCATED = '{"pages": ['


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def copies():
    files = (file for file in Path("best").rglob("*") if file.is_file())
    return {file.relative_to("best").as_posix(): file.read_text() for file in files}


def compared(*outputs, **options):
    return compare_pages("pages", ocr=outputs, jobs=0, **options)


def command(*arguments):
    return CliRunner().invoke(app, ["compare", "pages", "--ocr", "x", "--ocr", "y", *arguments])


def test_compare_ranks_outputs_and_says_which_cannot_be_told_apart(folder):
    outputs = {"faulty": FAULTY, "whole": WHOLE, "nearly": WHOLE}
    for name in ["pages", *outputs]:
        (folder / name).mkdir()
    for number in range(6):
        (folder / f"pages/{number}.pdf").write_bytes(PDF)
        for name, text in outputs.items():
            (folder / f"{name}/{number}.md").write_text(text)
    (folder / "nearly/0.md").write_text(WHOLE.replace("ferry ", ""))
    result = json.loads(compare_pages("pages", ocr=outputs, jobs=0, report="r.html").to_json())
    ranking = [(each["name"], each["tied_with"]) for each in result["outputs"]]
    assert ranking == [("whole", ["nearly"]), ("nearly", ["whole"]), ("faulty", [])]
    assert result["outputs"][2]["values_changed"] == {"count": 6, "interval": [6, 6]}
    assert "88,412" in (folder / "r.html").read_text()
    run = CliRunner().invoke(app, ["compare", "pages", "--ocr", "nearly", "--ocr", "whole"])
    assert (run.exit_code, "difference between whole and nearly" in run.stdout) == (0, True)
    assert "Most of the affected words in nearly (100%) are in one document, 0.pdf." in run.stdout
    [missing] = (line for line in run.stdout.splitlines() if "Words missing" in line)
    assert missing.split()[2:] == ["0", "1"]
    assert result["outputs"][2]["mostly_from"] is None


def test_the_same_bytes_rank_alike_as_text_and_as_markdown():
    flat = ledger.running_text()
    write({"pages/a.pdf": ledger.pdf(), "x/a.txt": flat, "y/a.md": flat})
    one, other = compared("x", "y").outputs
    assert (one.harmed_share, one.tallies) == (other.harmed_share, other.tallies)
    assert (one.tallies["tables_wrecked"].count, one.tallies["words_lost"].count) == (1, 0)


def test_each_documents_best_output_is_copied_and_named():
    write({"pages/a.pdf": PDF, "x/a.md": FAULTY, "y/a.txt": WHOLE})
    write({"pages/sub/b.pdf": PDF, "x/sub/b.md": WHOLE, "y/sub/b.txt": FAULTY})
    run = command("--to", "best")
    assert (run.exit_code, copies()) == (0, {"a.txt": WHOLE, "sub/b.md": WHOLE})
    rows = [line.split()[:2] for line in run.stdout.splitlines()]
    assert ["a.pdf", "y"] in rows and ["sub/b.pdf", "x"] in rows


def test_an_output_that_could_not_be_checked_never_wins():
    write({"pages/a.pdf": PDF, "x/a.json": TRUNCATED, "y/a.md": "Nothing like it. " * 99})
    write({"pages/b.pdf": PDF, "x/b.json": TRUNCATED})
    run = command("--to", "best", "--json")
    assert (run.exit_code, [*copies()]) == (2, ["a.md"])
    picks = json.loads(run.stdout)["picks"]
    assert [(each["output"], each["damage"]["x"]) for each in picks] == [("y", None), (None, None)]


def test_of_equal_outputs_the_first_wins_and_a_break_counts_against_one():
    write({"pages/a.pdf": ledger.pdf(), "x/a.md": ledger.markdown(), "y/a.md": ledger.markdown()})
    assert [compared(*order).picks[0].output for order in ("xy", "yx")] == ["x", "y"]
    write(
        {"pages/a.pdf": PDF, "x/a.md": "\n".join([*pdfs.PROSE[1:], pdfs.PROSE[0]]), "y/a.md": WHOLE}
    )
    result = compared("x", "y")
    assert [each.result.pages[0].breaks for each in result.outputs if each.name == "x"] == [1]
    assert result.picks[0].output == "y"
    assert compared("x", "y", ignore="disordered").picks[0].damage == {"x": 0, "y": 0}


def test_a_later_pick_replaces_our_copy_and_never_an_edited_one():
    write({"pages/a.pdf": PDF, "x/a.md": FAULTY, "y/a.txt": WHOLE})
    compared("x", "y", to="best")
    write({"x/a.md": WHOLE})
    compared("x", "y", to="best")
    assert copies() == {"a.md": WHOLE}
    write({"best/a.md": "Edited", "x/a.md": FAULTY})
    with pytest.raises(OcrOmissionError, match="edited or not written by ocr-omission"):
        compared("x", "y", to="best")
    assert copies() == {"a.md": "Edited"}
    with pytest.raises(OcrOmissionError, match="among the originals"):
        compared("x", "y", to="y/best")


def test_a_single_file_is_named_after_its_document_and_brings_its_pictures():
    shown = f"{WHOLE}\n\n![](images/one.png) ![](../secret.png)"
    write({"pages/a.pdf": PDF, "out/x.md": FAULTY, "out/y.md": shown, "secret.png": "No"})
    write({"out/images/one.png": "One", "out/images/two.png": "Two"})
    compared("out/x.md", "out/y.md", to="best")
    assert copies() == {"a.md": shown, "images/one.png": "One"}


def test_a_file_of_several_documents_is_not_copied():
    records = (
        {"id": name, "text": WHOLE, "source": "olmocr", "metadata": {"Source-File": f"{name}.pdf"}}
        for name in "ab"
    )
    write({"pages/a.pdf": PDF, "pages/b.pdf": PDF, "y/a.md": WHOLE})
    write({"x/all.jsonl": "\n".join(map(json.dumps, records))})
    with pytest.raises(OcrOmissionError, match="holds several documents"):
        compared("x", "y", to="best")


def test_a_tie_goes_to_the_output_that_does_better_on_the_other_documents():
    write({"pages/a.pdf": PDF, "pages/b.pdf": PDF})
    write({"x/a.md": WHOLE, "x/b.md": FAULTY, "y/a.md": WHOLE, "y/b.md": WHOLE})
    assert [pick.output for pick in compared("x", "y").picks] == ["y", "y"]
