"""The pages that the detector is fitted on. None of them is held out."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from eval.corpora import LabelledPage, get_corpus
from eval.fit.drawn import DrawnPage
from eval.fit.examples import Sample
from eval.metrics.helpers.unread_words import with_boxes_deleted
from eval.stored.declaration import Declaration
from ocr_omission.engines import get_engine
from ocr_omission.engines.base import Settings
from ocr_omission.files.outputs import EngineRun
from ocr_omission.model.page import OutputBlock

_PAGE_LISTS = Path("content/pages")
_DRAWN, _CLUTTERED = 68, 44
_Source = tuple[str, Settings, str, Settings, slice]
"""A corpus, its options, an engine (none for the labels' boxes), its settings, and which pages."""
_SOURCES: tuple[_Source, ...] = (
    ("funsd", {}, "rapidocr", {}, slice(None)),
    ("funsd", {}, "tesseract", {}, slice(0, None, 2)),
    ("sroie", {}, "rapidocr", {}, slice(0, None, 2)),
    ("sroie", {}, "tesseract", {}, slice(1, None, 4)),
    ("xfund", {}, "rapidocr", {}, slice(None)),
    ("xfund", {}, "tesseract", {"lang": "chi_sim+eng"}, slice(0, None, 2)),
    ("edgar", {}, "", {}, slice(1, None, 7)),
    ("edgar", {"fax": True}, "", {}, slice(3, None, 7)),
    ("tobacco800", {}, "rapidocr", {}, slice(24)),
    ("tobacco800", {}, "tesseract", {}, slice(None)),
)
# On these every lone character is deleted instead: it is the hardest to tell from a speck.
_SHORT_WORDS: tuple[_Source, ...] = (
    ("funsd", {}, "tesseract", {}, slice(1, None, 4)),
    ("sroie", {}, "tesseract", {}, slice(0, None, 6)),
    ("edgar", {}, "", {}, slice(2, None, 21)),
)
_DELETED = 0.05


def samples(data: Path) -> Iterator[tuple[str, Callable[[], Sample]]]:
    """Each by name. A page is decoded only when its sample is asked for."""
    for number in range(_DRAWN):
        yield f"drawn {number}", partial(_drawn, number)
    for source in (*_SOURCES, *_SHORT_WORDS):
        name, options, engine, settings, chosen = source
        declaration = Declaration(
            corpus=name, engine=engine, options=dict(options), metrics=["detection"]
        )
        ids = (_PAGE_LISTS / f"{name}.txt").read_text("utf-8").split()[chosen]
        pages = [p for p in get_corpus(name, declaration).pages(data, ids) if not p.held_out]
        reader = get_engine(engine, settings) if engine else None
        run = EngineRun(reader, reader.identity()) if reader else None
        for page in pages:
            make = partial(_scanned, page, run, short=source in _SHORT_WORDS)
            yield " ".join([name, *options, engine, page.id]), make


def _drawn(number: int) -> Sample:
    return DrawnPage(number, cluttered=number < _CLUTTERED).scanned()


def _scanned(labels: LabelledPage, run: EngineRun | None, *, short: bool) -> Sample:
    page = labels.source.load()
    blocks = (
        run.read(labels.source, page) if run else [OutputBlock(w.text, w.box) for w in labels.words]
    )
    blocks = [block for block in blocks if block.has_text]
    if not labels.words:
        return Sample(page, blocks, (), labels.zones)
    if short:
        return Sample(page, [block for block in blocks if len(block.text) > 1], labels.words)
    return Sample(page, with_boxes_deleted(blocks, _DELETED, labels.id), labels.words)
