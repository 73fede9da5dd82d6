"""A scratch folder with the inputs and the runs that several rows share."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import tomli_w

from eval.bench.timing import Cost, timed
from eval.corpora import get_corpus
from ocr_omission.cache import Cache
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines import get_engine

_BARE_SITE = """
site_name: bare
theme: {name: material}
plugins:
  - search
  - i18n: {languages: [{locale: zh, name: zh, default: true}, {locale: en, name: en}]}
"""
_ARTICLE_METRICS = ["omission", "outcomes", "quality", "calibration", "fact_ink"]
# Batches repeat so few pages that both sizes hold the same mix.
_BATCH_MIX = 20


@dataclass
class Workbench:
    folder: Path
    data: Path | None
    page_count: int
    batch_size: int

    @property
    def corpus(self) -> str:
        return "funsd" if self.data else "sample"

    def run(self, *command: object, within: str = "", cache: Path | None = None) -> Cost:
        """Nothing is cached unless a cache is given. `check` and `repair` may exit with 1."""
        cache = cache or Path(tempfile.mkdtemp(dir=self.folder))
        return timed(
            command,
            self.folder / within,
            cache,
            worst_exit=int("check" in command or "repair" in command),
        )

    def build(self, site: str, cache: Path | None = None) -> Cost:
        return self.run("mkdocs", "build", within=site, cache=cache)

    @cached_property
    def bare_site(self) -> str:
        (docs := self.folder / "bare/docs").mkdir(parents=True)
        (docs.parent / "mkdocs.yml").write_text(_BARE_SITE)
        (docs / "index.en.md").write_text("# A page\n\nSome words.\n")
        (docs / "index.zh.md").write_text("# 一页\n\n几个字。\n", "utf-8")
        return "bare"

    @cached_property
    def article(self) -> str:
        self.run("ocr-omission", "init", "article")
        return "article"

    @cached_property
    def pages(self) -> list[Path]:
        (folder := self.folder / "pages").mkdir()
        for page in islice(get_corpus(self.corpus).pages(self.data), self.page_count):
            file = page.source.file
            content = file if isinstance(file, bytes) else file.read_bytes()
            (folder / page.source.name).write_bytes(content)
        return sorted(folder.iterdir())

    @cached_property
    def plain_loop(self) -> Cost:
        """Leaves rapidocr's output in ocr/."""
        return self.run("python", "-m", "eval.bench.plain_loop", self.pages[0].parent, "ocr")

    def lines_of(self, page: Path) -> list[str]:
        """What the plain loop read."""
        lines = json.loads((self.folder / "ocr" / f"{page.stem}.json").read_text())
        return [line["txt"] for line in lines or ()]

    @cached_property
    def first_measure(self) -> Cost:
        study = {"corpus": self.corpus, "engine": "rapidocr", "metrics": _ARTICLE_METRICS}
        studies = {"format": 1, "studies": {"bench": study | {"first": self.page_count}}}
        (self.folder / "content").mkdir()
        (self.folder / "content/studies.toml").write_text(tomli_w.dumps(studies))
        return self.measure()

    def measure(self) -> Cost:
        command = ["ocr-omission", "measure", "--study", "bench"]
        data = ["--data", self.data] if self.data else []
        return self.run(*command, *data, cache=self.folder / "measured")

    def measured_lines_of(self, page: Path) -> list[str]:
        digest, engine = PageSource(page.name, page).digest(), get_engine("rapidocr").identity()
        blocks = Cache(self.folder / "measured").get_blocks(digest, engine)
        return [block.text for block in blocks or ()]

    def batch(self, size: int) -> Path:
        """A folder of that many pages, with their output. The plain loop must have run."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for part in ("pages", "ocr"):
            (folder / part).mkdir()
        for number, page in enumerate(islice(cycle(self.pages[:_BATCH_MIX]), size)):
            shutil.copy(page, folder / "pages" / f"{number}{page.suffix}")
            shutil.copy(self.folder / "ocr" / f"{page.stem}.json", folder / f"ocr/{number}.json")
        return folder
