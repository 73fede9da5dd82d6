"""From the paths that `check` and `score` are given, to documents."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.engines import get_engine
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.executors import Failure, failure_from
from ocr_omission.files.by_products import by_products
from ocr_omission.files.documents import Document, Given
from ocr_omission.files.file_names import is_report, suffix_of
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.files.page_files import PageFile, find_page_files
from ocr_omission.files.pairing import Pairing
from ocr_omission.files.passed_over import PassedOver, warn_of
from ocr_omission.text import refuse_unknown_encoding

AnyPath = str | os.PathLike[str]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Inputs:
    documents: list[Document]
    passed_over: list[PassedOver]


def as_paths(pages: AnyPath | Iterable[AnyPath]) -> list[Path]:
    try:
        return [Path(pages)] if isinstance(pages, str | os.PathLike) else list(map(Path, pages))
    except TypeError as error:
        raise CallError(
            "The pages must be paths. For a page in memory, call check_page."
        ) from error


def gather(
    pages: Sequence[Path],
    ocr: AnyPath | None = None,
    engine: str | EngineRun | None = None,
    lang: str | None = None,
    encoding: str | None = None,
) -> Inputs:
    """Raises only for a fault in the request. A fault in one file is that document's Failure."""
    if ocr is not None and not isinstance(ocr, str | os.PathLike):
        raise CallError("`ocr` must be a path. For output in memory, call check_page.")
    output = None if ocr is None else Path(ocr)
    _refuse_faulty_request(pages, output, engine, lang)
    refuse_unknown_encoding(encoding)
    files, passed_over = find_page_files(pages, output)
    if output:
        pairing = Pairing(files, output, encoding)
        documents = _paired(pairing)
        passed_over += pairing.passed_over
    else:
        run = _engine_run(engine, lang) if isinstance(engine, str) else engine
        documents = [_document(file, run or _own_text(file)) for file in files]
    warn_of(passed_over)
    _log.info("Found %d pages.", sum(len(document.pages) for document in documents))
    return Inputs([replace(document, encoding=encoding) for document in documents], passed_over)


def _refuse_faulty_request(
    pages: Sequence[Path], ocr: Path | None, engine: object, lang: str | None
) -> None:
    if not pages:
        raise OcrOmissionError("No pages were given.")
    if ocr and engine:
        raise OcrOmissionError("Give either --ocr or --engine, not both.")
    if lang and str(engine).lower() != "tesseract":
        raise OcrOmissionError("--lang is Tesseract's language; it needs --engine tesseract.")
    if ocr and not os.access(ocr, os.R_OK):
        raise OcrOmissionError(f"The OCR output {ocr} does not exist, or may not be read.")
    if ocr and is_report(ocr):
        raise OcrOmissionError(f"{ocr} is a report of ours, and no OCR output.")


def _paired(pairing: Pairing) -> list[Document]:
    pairing.run()
    files, ocr = pairing.files, pairing.ocr
    is_named = len(files) > 1 and any(file.has_output for file in files)
    if not (ocr.is_dir() or is_named or pairing.has_sources or pairing.among_output):
        pairing.passed_over.clear()
        return _in_order(files, ocr)
    written = by_products(files, pairing.among_output)
    pairing.passed_over += [PassedOver(f.name, "by_product") for f in files if f in written]
    return [_with_output(file, pairing) for file in files if file not in written]


def _with_output(file: PageFile, pairing: Pairing) -> Document:
    document = _document(file, file)
    if file.parts and min(file.parts) > len(document.pages) and document.given is file:
        # Beside a one-page scan.png, scan-2.json belongs to some other image.
        pairing.leave_unpaired([path for paths in file.parts.values() for path in paths])
        file.parts = {}
    is_own_output = file in pairing.among_output and suffix_of(file.path) == ".pdf"
    if is_own_output and not file.has_output and document.given is file:
        if pairing.ocr.is_dir():
            _log.warning("%s has no output beside it, so its text layer is checked.", file.name)
        return Document(document.pages, TextLayer(required=True))
    return document


def _in_order(files: Sequence[PageFile], ocr: Path) -> list[Document]:
    """One file that is named after none of the pages is for all of them."""
    whole = PageFile(files[0].path, files[0].name, outputs=[ocr])
    documents = [_document(file, whole) for file in files]
    if broken := [document for document in documents if document.given is not whole]:
        stuck = Failure(f"{ocr.name} is for all the pages, and {broken[0].pages[0].name} failed.")
        return [Document(d.pages, stuck) if d.given is whole else d for d in documents]
    return [Document([page for document in documents for page in document.pages], whole)]


def _engine_run(name: str, lang: str | None) -> EngineRun:
    engine = get_engine(name, {"lang": lang} if lang else None)
    return EngineRun(engine, engine.identity())


def _own_text(file: PageFile) -> TextLayer | Failure:
    if suffix_of(file.path) == ".pdf":
        return TextLayer()
    return Failure(f"No OCR output was given for {file.name}. Add --ocr PATH or --engine NAME.")


def _document(file: PageFile, given: Given) -> Document:
    try:
        if not file.fault:
            return Document(pages_of(file.path, file.name), given)
        failure = Failure(file.fault)
    except Exception as error:
        failure = failure_from(error, file.name)
    return Document([PageSource(file.name, file.path)], failure)
