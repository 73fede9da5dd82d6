import shutil

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from eval.results import Study, integrity
from eval.results.reading import read_toml
from eval.results.writing import as_toml
from macros import reviewed
from macros.checks.wording import check_page
from macros.registry import MACROS
from macros.reviewed import Review, read_reviews
from macros.site import Site
from macros.source import Source


class Project:
    """A copy of the real site, to edit as an author would."""

    def __init__(self, root, log):
        self.root, self.docs, self.content = root, root / "docs", root / "content"
        self._log = log

    def replace(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1), "utf-8")

    def append(self, name, text):
        """Returns where the text starts, as a fault names it."""
        file = self.root / name
        before = file.read_text("utf-8") + "\n" if file.exists() else ""
        file.write_text(f"{before}{text}\n", "utf-8")
        return f"{name}:{before.count(chr(10)) + 1}:"

    def append_to_both(self, text):
        self.append("docs/index.zh.md", text)
        return self.append("docs/index.en.md", text)

    def repin(self, change):
        """Change the studies, and give them the checksums that `make measure` would."""
        for file in self.content.glob("*_results.toml"):
            document = read_toml(file)
            change(file.name, document["studies"])
            for name, study in document["studies"].items():
                if study["origin"] == "measured":
                    paths = Study.model_validate(study).files
                    files = {path: (self.content / path).read_bytes() for path in paths}
                    study["checksum"] = integrity.checksum(name, study, files)
            file.write_text(as_toml(document), "utf-8")

    def site(self):
        return Site(self.docs.glob("*.md"), self.content, ["zh", "en"])

    def build(self):
        build(load_config(str(self.root / "mkdocs.yml")))
        return self.root / "site"

    def refusal(self):
        with pytest.raises(Abort):
            self.build()
        assert not (self.root / "site").exists()
        return self._log.records[-1].getMessage()


@pytest.fixture
def project(repo, tmp_path, caplog):
    for folder in ("docs", "content"):
        shutil.copytree(repo / folder, tmp_path / folder)
    shutil.copy(repo / "mkdocs.yml", tmp_path)
    # These tests move figures at will, so they keep only the accepted phrases.
    reviews = read_reviews(tmp_path / "content", ())
    phrases = {page: Review(phrases=review.phrases) for page, review in reviews.items()}
    (tmp_path / "content/reviewed.toml").write_text(reviewed.as_toml(phrases), "utf-8")
    # These tests start from the article as it was reported, even after someone has measured it.
    file = tmp_path / "content/fincritical_results.toml"
    document = read_toml(file)
    studies = {k: study for k, study in document["studies"].items() if k.endswith("-reported")}
    if studies != document["studies"]:
        file.write_text(as_toml(document | {"studies": studies}), "utf-8")
    return Project(tmp_path, caplog)


@pytest.fixture(scope="module")
def wording_faults(tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "page.en.md"

    def faults(text):
        file.write_text(text, "utf-8")
        source = Source(file, "en")
        return [*source.faults, *check_page(source.page, MACROS)]

    return faults
