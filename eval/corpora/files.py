"""An author's own scans and table of facts, read and matched exactly as `score` does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from eval.corpora.base import Corpus, LabelledPage, Offer, Output
from eval.stored.declaration import ENCODING_OPTION, Declaration
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Executor
from ocr_omission.files.gathering import gather
from ocr_omission.files.outputs import EngineRun
from ocr_omission.score.constants import BOOTSTRAP_MIN_DOCUMENTS
from ocr_omission.score.fact_pages import FactPages, read_fact_pages
from ocr_omission.score.match import fold
from ocr_omission.score.table import read_facts


class Files(Corpus):
    """A page of the records is what the table's `page` column names: one page, or a whole file."""

    credit = "the study's author"
    needs_data = False
    rule = "signed"
    defaults = {"encoding": ""}  # noqa: RUF012

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        self._targets: dict[str, FactPages] = {}
        given = {"scans": declaration.scans, "facts": declaration.facts, "ocr": declaration.ocr}
        self._paths = {key: Path(path).expanduser() for key, path in given.items() if path}

    def files(self, data: Path | None) -> list[Path]:
        return list(self._paths.values())

    def supplier(self, data: Path | None) -> Identity | None:
        return Identity(self.declaration.engine, "", {}, {}) if "ocr" in self._paths else None

    def is_held_out(self, page: LabelledPage) -> bool:
        return True

    def open(
        self, run: EngineRun | None, executor: Executor, progress: Callable[[int, int], None]
    ) -> frozenset[Offer]:
        facts, encoding = self._paths["facts"], str(self.options["encoding"]) or None
        inputs = gather([self._paths["scans"]], self._paths.get("ocr"), run, encoding=encoding)
        table = read_facts(facts, encoding, ENCODING_OPTION)
        targets = read_fact_pages(
            inputs.documents, table, executor, place_all=True, progress=progress
        )
        if not targets:
            raise OcrOmissionError(f"No value in {facts} has a letter or a digit.")
        paged = {p.name for document in inputs.documents for p in document.pages if p.number > 1}
        self._targets = {_id_of(target.pages, paged): target for target in targets}
        if unknown := [page for page in self.declaration.ids or () if page not in self._targets]:
            raise OcrOmissionError(
                f"`pages` lists '{unknown[0]}', which has no fact in {facts}. "
                f"Pages are named as in '{min(self._targets)}'."
            )
        return frozenset(_offers(targets))

    def pages(
        self, data: Path | None, ids: Sequence[str] | None = None, download: bool = False
    ) -> Iterator[LabelledPage]:
        for key, path in self._paths.items():
            if not path.exists():
                raise OcrOmissionError(
                    f"{path} does not exist. Correct `{key}` in content/studies.toml: "
                    "its path starts from the folder of mkdocs.yml."
                )
        return self._stream(ids)

    def count_pages(self, ids: Sequence[str]) -> int:
        return len({source for page in ids for source in self._targets[page].pages})

    def _stream(self, ids: Sequence[str] | None) -> Iterator[LabelledPage]:
        names = {target.pages[0].name for target in self._targets.values()}
        in_order = sorted(self._targets, key=lambda page: _place(self._targets[page]))
        for page in in_order if ids is None else ids:
            target = self._targets[page]
            # With too few files to resample, their pages are the next best.
            document = target.pages[0].name if len(names) >= BOOTSTRAP_MIN_DOCUMENTS else page
            facts = tuple(replace(fact, kind=fold(fact.kind)) for fact in target.facts)
            output = Output(tuple(target.text.blocks), boxed=target.text.placed)
            yield LabelledPage(page, document, target.pages[0], facts, output=output)


def _place(target: FactPages) -> tuple[str, int, int]:
    return target.pages[0].name, target.pages[0].number, len(target.pages)


def _offers(targets: Sequence[FactPages]) -> Iterator[Offer]:
    yield "facts"
    if all(target.text.placed and len(target.pages) == 1 for target in targets):
        yield "boxes"
    read = [target.text.blocks for target in targets if target.text.blocks]
    if read and all(any(block.confidence is not None for block in page) for page in read):
        yield "confidence"


def _id_of(sources: Sequence[PageSource], paged: set[str]) -> str:
    first = sources[0]
    return (
        f"{first.name}#{first.number}" if len(sources) == 1 and first.name in paged else first.name
    )
