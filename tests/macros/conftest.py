"""An author at work on a site about a table."""

import shutil
from pathlib import Path

import lxml.html
import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from typer.testing import CliRunner

from macros.site import Site
from ocr_omission.cli.app import app

STUDY = 'format = 1\n[studies.t]\ntable = "t.csv"\n[studies.t.columns.time]\nunit = "ms"\n'


class Author:
    def run(self, *arguments, code=0):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def measure(self, old=100, new=200, old_time=10, new_time=20):
        return self.pin(f"tool,size,time\nold,{old},{old_time}\nnew,{new},{new_time}\n")

    def pin(self, rows):
        Path("t.csv").write_text(rows, "utf-8")
        return self.run("measure")

    def write(self, text, page="index", front=""):
        for lang in ("zh", "en"):
            Path(f"docs/{page}.{lang}.md").write_text(f"{front}# Title\n\n{text}\n", "utf-8")

    def site(self):
        pages = Path("docs").glob("*.md")
        return Site(pages, Path("content"), ["zh", "en"], Path("mkdocs.yml"))

    def built(self, page="en/index.html"):
        build(load_config("mkdocs.yml"))
        return lxml.html.parse(f"site/{page}").getroot()


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    author = Author()
    author.run("init", ".", "--table")
    for folder in ("content", "docs"):
        shutil.rmtree(folder)
        Path(folder).mkdir()
    Path("content/studies.toml").write_text(STUDY)
    author.measure()
    return author
