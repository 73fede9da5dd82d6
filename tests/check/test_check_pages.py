"""`check` from end to end, on one batch with a page of each sort."""

import json

import pytest
from typer.testing import CliRunner

import ocr_omission
from ocr_omission.cache import Cache
from ocr_omission.cli.app import app
from ocr_omission.decode.sources import pages_of
from ocr_omission.engines import get_engine
from ocr_omission.model.boxes import Box, overlap
from tests.formats import writers
from tests.formats.drawn import LINES, LOST, OTHER_LINES, draw, without

IMAGE, WORDS = draw()
OTHER_IMAGE, OTHER_WORDS = draw(OTHER_LINES)


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    outputs = {
        "complete.hocr": writers.hocr(WORDS),
        "lost.json": writers.textract(without(WORDS)),
        "empty.json": "null",
        "other.json": writers.rapidocr(OTHER_WORDS),
        "cut.json": '{"Blocks": [',
        "plain.md": "\n".join(LINES).replace(LOST, ""),
        "foreign.txt": " ".join(OTHER_LINES),
    }
    for name, output in outputs.items():
        IMAGE.save(writers.save(folder / name, output).with_suffix(".png"))
    IMAGE.save(folder / "unpaired.png")
    (folder / "corrupt.png").write_bytes(b"\x89PNG")
    OTHER_IMAGE.save(folder / "two.tif", save_all=True, append_images=[IMAGE.copy()])
    writers.save(folder / "two.md", "\n\n".join(OTHER_LINES + LINES).replace(LOST, ""))
    calls = []
    report = folder / "out" / "report.html"
    result = ocr_omission.check_pages(
        str(folder), ocr=folder, jobs=1, report=report, progress=lambda *call: calls.append(call)
    )
    return folder, result, calls


def page_named(result, source, number=1):
    return next(page for page in result.pages if (page.source, page.page) == (source, number))


def test_each_page_has_its_own_status(batch):
    _, result, calls = batch
    assert [(page.source, page.status) for page in result.pages] == [
        ("complete.png", "checked"),
        ("corrupt.png", "failed"),
        ("cut.png", "failed"),
        ("empty.png", "checked"),
        ("foreign.png", "misaligned"),
        ("lost.png", "checked"),
        ("other.png", "misaligned"),
        ("plain.png", "checked"),
        ("two.tif", "checked"),
        ("two.tif", "checked"),
        ("unpaired.png", "failed"),
    ]
    assert all(
        page.reason and not page.findings for page in result.pages if page.status != "checked"
    )
    assert calls == [(done, 11) for done in range(12)]


@pytest.mark.parametrize("page", [("lost.png", 1), ("plain.png", 1), ("two.tif", 2)])
def test_the_lost_number_is_pointed_at(batch, page):
    [finding] = page_named(batch[1], *page).findings
    assert (finding.kind, finding.text) == ("text", LOST)
    assert overlap(finding.box, WORDS[-1].box) > 0.7


def test_an_empty_result_is_no_pass(batch):
    page = page_named(batch[1], "empty.png")
    assert [finding.text for finding in page.text_findings] == [" ".join(LINES)]
    assert page.note == "The page has no OCR text at all."


def test_the_report_shows_the_pages_that_have_something_to_show(batch):
    [report] = (batch[0] / "out").iterdir()
    assert report.read_text().count('class="sheet"') == 6


def test_exit_codes(batch):
    def code(*names):
        return ocr_omission.CheckResult(tuple(page_named(batch[1], n) for n in names)).exit_code

    assert code("complete.png", "two.tif") == 0
    assert code("complete.png", "lost.png") == 1
    assert code("lost.png", "other.png") == code("cut.png") == 2


def test_the_command_prints_the_same_as_json_alone(batch):
    folder, result, _ = batch
    arguments = ["check", str(folder / "lost.png"), "--ocr", str(folder / "lost.json"), "--json"]
    run = CliRunner().invoke(app, arguments)
    alone = ocr_omission.CheckResult((page_named(result, "lost.png"),))
    assert json.loads(run.stdout) == json.loads(alone.to_json())
    assert run.exit_code == 1


def test_the_table_puts_the_worst_page_first(batch, monkeypatch):
    monkeypatch.setattr(ocr_omission, "check_pages", lambda *_, **__: batch[1])
    run = CliRunner().invoke(app, ["check", "."])
    assert run.stdout.splitlines()[2].startswith("empty.png")
    assert "failed cut.png: cut.json is cut short" in run.stdout
    assert "Checked 6 of 11 pages" in run.stdout
    assert run.exit_code == 2


def test_a_name_stays_text_in_the_terminal(tmp_path):
    run = CliRunner().invoke(app, ["check", str(tmp_path / "[red]a\x1b[2J.png")])
    assert "[red]a\ufffd[2J.png" in run.stdout
    assert "\x1b" not in run.stdout


def test_a_terminal_that_lacks_a_character_gets_the_rest(tmp_path):
    run = CliRunner(charset="ascii").invoke(app, ["check", str(tmp_path / "合计.png")])
    assert (run.exit_code, run.stdout.split()[:2]) == (2, ["failed", "??.png:"])


def checked(path, **options):
    return ocr_omission.check_pages(path, jobs=0, **options).pages[0]


def test_thorough_finds_what_a_box_hides_and_reports_each_loss_once(batch, tmp_path):
    words = without(WORDS)
    words[1:3] = [type(words[1])("for", Box(*words[1].box[:2], *words[2].box[2:]))]
    ocr = writers.save(tmp_path / "a.json", writers.rapidocr(words))
    findings = checked(batch[0] / "lost.png", ocr=ocr, verify=False, thorough=True).findings
    assert [finding.text for finding in findings] == ["statement", LOST]


def test_an_engines_reading_comes_from_the_cache(tmp_path):
    IMAGE.save(tmp_path / "a.bmp")
    engine = get_engine("rapidocr")
    Cache().put_blocks(pages_of(tmp_path / "a.bmp")[0].digest(), engine.identity(), without(WORDS))
    result = checked(tmp_path / "a.bmp", engine="rapidocr")
    assert [finding.text for finding in result.findings] == [LOST]


def test_a_pdf_without_a_text_layer_is_no_pass(tmp_path):
    IMAGE.crop((0, 0, 900, 130)).save(tmp_path / "a.pdf", resolution=300)
    result = checked(tmp_path / "a.pdf")
    assert result.text_findings
    assert result.note == "The page has no text layer."
