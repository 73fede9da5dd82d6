"""Data sets, each turned into labelled pages. Internal."""

from importlib import import_module

from eval.corpora.base import Corpus, Fact, LabelledPage, Output, Word, Zone
from eval.stored.declaration import Declaration
from ocr_omission.errors import UnavailableError

__all__ = ["Corpus", "Fact", "LabelledPage", "Output", "Word", "Zone", "get_corpus"]

_CORPORA = {
    "annual-reports": "annual_reports.AnnualReports",
    "doclaynet": "doclaynet.DocLayNet",
    "dpbench": "dpbench.DpBench",
    "edgar": "edgar.Edgar",
    "edgar-pdf": "edgar.pdf.EdgarPdf",
    "files": "files.Files",
    "fincritical": "fincritical.FinCritical",
    "funsd": "funsd.Funsd",
    "icdar2013": "icdar2013.Icdar2013",
    "olmocr": "olmocr.Olmocr",
    "sample": "sample.Sample",
    "sroie": "sroie.Sroie",
    "tables": "tables.Tables",
    "tobacco800": "tobacco800.Tobacco800",
    "xfund": "xfund.Xfund",
}


def get_corpus(name: str, declaration: Declaration | None = None) -> Corpus:
    if name not in _CORPORA:
        raise UnavailableError(f"Unknown corpus '{name}'. Choose from: {', '.join(_CORPORA)}.")
    module, _, corpus_class = _CORPORA[name].rpartition(".")
    corpus: type[Corpus] = getattr(import_module(f"{__name__}.{module}"), corpus_class)
    return corpus(declaration or Declaration(corpus=name, engine="", metrics=["omission"]))
