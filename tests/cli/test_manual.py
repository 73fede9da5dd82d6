"""The example on the Check page is what the command prints."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ocr_omission import repair_pages
from ocr_omission.cli.app import app
from tests import pdfs


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("pdfs", "output"):
        Path(folder).mkdir()
    Path("pdfs/a.pdf").write_bytes(pdfs.pdf(pdfs.prose()))
    text = "\n".join(pdfs.PROSE).replace("38,412", "88,412").replace(" by Easter", "")
    Path("output/a.md").write_text(text)
    command = ["check", "pdfs/", "--ocr", "output/", "--jobs", "1"]
    return lambda *options: CliRunner().invoke(app, [*command, *options]).stdout


def examples(repo, kind):
    """Return the first code block of this kind in each language."""
    pages = [(repo / f"docs/check.{lang}.md").read_text("utf-8") for lang in ("en", "zh")]
    return [re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for page in pages]


def test_the_terminal_example(repo, check):
    printed = [line.rstrip() for line in check().splitlines()]
    assert [shown.splitlines() for shown in examples(repo, "text")] == [printed, printed]


def test_the_json_example_is_part_of_the_output(repo, check):
    [page] = json.loads(check("--json"))["pages"]
    for example in examples(repo, "json"):
        [shown] = json.loads(example)["pages"]
        [finding] = shown.pop("findings")
        assert shown.items() <= page.items()
        assert finding.items() <= page["findings"][0].items()


def test_repair_restores_the_example(check):
    repair_pages("pdfs", ocr="output", to="repaired", jobs=0)
    assert Path("repaired/a.md").read_text() == "\n".join(pdfs.PROSE)
