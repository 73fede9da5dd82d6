from collections import Counter

import pytest
import yaml

from eval.commands.init import init
from eval.results import load
from ocr_omission import score_pages
from ocr_omission.errors import OcrOmissionError


def test_the_copy_holds_the_article_and_its_results_and_no_code(tmp_path, repo):
    folder = tmp_path / "new" / "我的 文章"
    init(folder, "article")
    assert {path.name for path in folder.iterdir()} == {"mkdocs.yml", "docs", "content"}
    assert not (folder / "docs/dev").exists()
    assert (folder / "docs/index.zh.md").read_bytes() == (repo / "docs/index.zh.md").read_bytes()
    assert load(folder / "content").studies == load(repo / "content").studies


def test_the_example_holds_one_page_and_the_files_that_its_studies_name(tmp_path):
    init(tmp_path, "example")
    assert sorted(page.name for page in tmp_path.glob("docs/*")) == ["index.en.md", "index.zh.md"]
    assert yaml.load((tmp_path / "mkdocs.yml").read_bytes(), yaml.BaseLoader)["nav"] == ["index.md"]
    theirs = load(tmp_path / "content").declarations["theirs"]
    scans, facts, ocr = (tmp_path / path for path in (theirs.scans, theirs.facts, theirs.ocr))
    outcomes = Counter(fact.outcome for fact in score_pages(scans, facts, ocr=ocr).facts)
    assert outcomes == {"found": 20, "misread": 5, "missing": 5}


def test_a_folder_that_is_not_empty_is_left_alone(tmp_path):
    (tmp_path / "mkdocs.yml").write_text("mine")
    with pytest.raises(OcrOmissionError, match="is not empty"):
        init(tmp_path, "article")
    with pytest.raises(OcrOmissionError, match="Not a directory"):
        init(tmp_path / "mkdocs.yml", "table")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
