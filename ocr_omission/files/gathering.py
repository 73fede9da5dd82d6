"""From the paths that `check` and `score` are given, to documents."""

import filecmp
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.engines import get_engine
from ocr_omission.errors import CallError, OcrOmissionError
from ocr_omission.executors import Failure, failure_from
from ocr_omission.files.documents import DocumentFiles, Given
from ocr_omission.files.file_names import is_report, suffix_of
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.files.page_files import PageFile, find_page_files
from ocr_omission.files.pairing import Pairing, by_products, outputs_beside
from ocr_omission.model.result import PassedOver, Reason
from ocr_omission.text import refuse_unknown_encoding

AnyPath = str | os.PathLike[str]
_WORDING: dict[Reason, str] = {
    "unpaired": "OCR output that pairs with no page",
    "hidden": "Skipped, because hidden or a link to a parent folder",
    "no_page": "Skipped, because not an image or PDF",
    "by_product": "Skipped, because written by the OCR program",
    "unopened": "OCR output that could not be opened",
}
_MOST_NAMES = 10

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Inputs:
    documents: list[DocumentFiles]
    passed_over: list[PassedOver]


def as_paths(pages: AnyPath | Iterable[AnyPath]) -> list[Path]:
    try:
        return [Path(pages)] if isinstance(pages, str | os.PathLike) else list(map(Path, pages))
    except TypeError as error:
        raise CallError(
            "The pages must be paths, or the bytes of one document. For an image, call check_page."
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
        raise CallError("`ocr` must be a path. Give output in memory as output=.")
    output = None if ocr is None else Path(ocr)
    if not pages:
        raise OcrOmissionError("No pages were given.")
    refuse_faulty_request(bool(output), engine, lang, encoding)
    if output and not os.access(output, os.R_OK):
        raise OcrOmissionError(f"The OCR output {output} does not exist, or is not readable.")
    if output and is_report(output):
        raise OcrOmissionError(f"{output} is an ocr-omission report, not OCR output.")
    files, passed_over = find_page_files(pages, output)
    if output:
        pairing = Pairing(files, output, encoding)
        documents = _paired(pairing)
        passed_over += pairing.passed_over
    else:
        run = engine_run(engine, lang) if isinstance(engine, str) else engine
        beside = {} if run else outputs_beside(files, pages, encoding)
        documents = [_document(file, run or _own_text(file, beside.get(file))) for file in files]
    _warn_of(passed_over)
    _log.info("Found %d pages.", sum(len(document.pages) for document in documents))
    return Inputs([replace(document, encoding=encoding) for document in documents], passed_over)


def refuse_faulty_request(
    has_output: bool, engine: object, lang: str | None, encoding: str | None
) -> None:
    if has_output and engine:
        raise OcrOmissionError("Give either --ocr or --engine, not both.")
    if lang and str(engine).lower() != "tesseract":
        raise OcrOmissionError("--lang is Tesseract's language; it needs --engine tesseract.")
    refuse_unknown_encoding(encoding)


def _paired(pairing: Pairing) -> list[DocumentFiles]:
    pairing.run()
    files, ocr = pairing.files, pairing.ocr
    is_named = len(files) > 1 and any(file.has_output for file in files)
    if not (ocr.is_dir() or is_named or pairing.has_sources or pairing.among_output):
        pairing.passed_over.clear()
        return _in_order(files, ocr)
    written = by_products(files, pairing.among_output)
    pairing.passed_over += [PassedOver(f.name, "by_product") for f in files if f in written]
    files = [file for file in files if file not in written]
    is_parsed = any(
        suffix_of(file.path) == ".pdf" and file.has_output and not _has_only_pdfs(file)
        for file in files
    )
    return [_with_output(file, pairing, is_parsed) for file in files]


def _has_only_pdfs(file: PageFile) -> bool:
    return bool(file.outputs) and all(suffix_of(path) == ".pdf" for path in file.outputs)


def _with_output(file: PageFile, pairing: Pairing, is_parsed: bool) -> DocumentFiles:
    """Where some PDF of the run `is_parsed` into another format, none is compared with itself."""
    document = _document(file, file)
    if file.parts and min(file.parts) > len(document.pages) and document.given is file:
        # Beside a one-page scan.png, scan-2.json belongs to some other image.
        pairing.leave_unpaired([path for paths in file.parts.values() for path in paths])
        file.parts = {}
    if suffix_of(file.path) != ".pdf" or document.given is not file:
        return document
    if pairing.ocr.is_dir() and _has_only_pdfs(file):
        if is_parsed or any(filecmp.cmp(file.path, path, shallow=False) for path in file.outputs):
            copy = file.outputs[0]
            advice = f"Add {file.path.stem}.md, or check that file with --ocr {copy}."
            reason = f"The only output for {file.name} is {copy}, which looks like a copy of it."
            return DocumentFiles(document.pages, Failure(f"{reason} {advice}", "unpaired"))
    elif file in pairing.among_output and not file.has_output and not is_parsed:
        if pairing.ocr.is_dir():
            _log.warning("%s has no output beside it, so its text layer is checked.", file.name)
        return DocumentFiles(document.pages, TextLayer(required=True))
    return document


def _in_order(files: Sequence[PageFile], ocr: Path) -> list[DocumentFiles]:
    """One file that is named after none of the pages is for all of them."""
    whole = PageFile(files[0].path, files[0].name, outputs=[ocr])
    documents = [_document(file, whole) for file in files]
    if broken := [document for document in documents if document.given is not whole]:
        stuck = Failure(f"{ocr.name} covers all the pages, but {broken[0].pages[0].name} failed.")
        return [DocumentFiles(d.pages, stuck) if d.given is whole else d for d in documents]
    return [DocumentFiles([page for document in documents for page in document.pages], whole)]


def engine_run(name: str, lang: str | None) -> EngineRun:
    engine = get_engine(name, {"lang": lang} if lang else None)
    return EngineRun(engine, engine.identity())


def _own_text(file: PageFile, beside: Path | None) -> TextLayer | Failure:
    if beside:
        return Failure(
            f"{beside.name} looks like output for {file.name}, and --ocr was not given. Add "
            f"--ocr {beside.parent}, or --ocr {file.path} for the PDF's own text layer.",
            "unpaired",
        )
    if suffix_of(file.path) == ".pdf":
        return TextLayer()
    return Failure(
        f"No OCR output was given for {file.name}. Add --ocr PATH or --engine NAME.", "unpaired"
    )


def _document(file: PageFile, given: Given) -> DocumentFiles:
    try:
        if not file.fault:
            return DocumentFiles(pages_of(file.path, file.name), given)
        failure = Failure(file.fault, "page")
    except Exception as error:
        failure = failure_from(error, file.name)
    return DocumentFiles([PageSource(file.name, file.path)], failure)


def _warn_of(files: Iterable[PassedOver]) -> None:
    by_reason = defaultdict(list)
    for file in files:
        by_reason[file.reason].append(file.file)
    for reason, names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
        _log.warning("%s: %s%s", _WORDING[reason], ", ".join(names[:_MOST_NAMES]), more)
