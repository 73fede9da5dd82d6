"""The PDF parsers that we run ourselves. They are no dependencies, and have their own Python."""

import json
import os
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ocr_omission.cache import Cache, cache_key
from ocr_omission.decode.sources import PageSource
from ocr_omission.engines.base import Identity, Settings
from ocr_omission.errors import OcrOmissionError, UnavailableError


class Parser(NamedTuple):
    packages: tuple[str, ...]
    """Its own, then those that read the PDF for it."""
    settings: Settings
    """All else is left at its default."""


PARSERS = {
    "liteparse": Parser(("liteparse",), {"ocr_enabled": False, "output_format": "markdown"}),
    "markitdown": Parser(("markitdown", "pdfminer.six", "pdfplumber"), {}),
    "opendataloader": Parser(("opendataloader-pdf",), {"format": "markdown"}),
    "pdf-inspector": Parser(("pdf-inspector",), {}),
    "pymupdf4llm": Parser(("pymupdf4llm", "pymupdf", "pymupdf-layout"), {"use_ocr": False}),
}
EVERY_PARSER = "parsers"
"""The engine of a study that takes them all."""
_DRIVER = Path(__file__).with_name("driver.py")
_REMEDY = (
    "Give the parsers a Python of their own: python -m venv PEERS && PEERS/bin/pip install "
    "liteparse 'markitdown[pdf]' opendataloader-pdf pdf-inspector pymupdf4llm, and set "
    "OCR_OMISSION_PEERS=PEERS/bin/python. opendataloader needs Java too."
)


def named_by(engine: str) -> list[str]:
    return [parser for parser in PARSERS if engine in (parser, EVERY_PARSER)]


def identity(engine: str) -> Identity | None:
    """None if the engine is no parser of these."""
    if not (parsers := named_by(engine)):
        return None
    versions = {name: version for parser in parsers for name, version in _versions(parser).items()}
    settings = PARSERS[engine].settings if engine in PARSERS else {}
    return Identity(engine, "", versions, dict(settings))


def outputs_of(engine: str, pdfs: Sequence[PageSource]) -> list[dict[str, str]]:
    """For each PDF, the Markdown of each parser that the engine names."""
    by_parser = {parser: _markdown(parser, pdfs) for parser in named_by(engine)}
    return [{parser: each[n] for parser, each in by_parser.items()} for n in range(len(pdfs))]


def _markdown(parser: str, pdfs: Sequence[PageSource]) -> list[str]:
    settings, store = PARSERS[parser].settings, Cache()
    keys = [cache_key("parser", _versions(parser), settings, pdf.digest()) for pdf in pdfs]
    found = {key: markdown for key in keys if (markdown := store.get(key)) is not None}
    if missing := {key: pdf.file for key, pdf in zip(keys, pdfs, strict=True) if key not in found}:
        with TemporaryDirectory() as folder:
            for key, file in missing.items():
                content = file if isinstance(file, bytes) else file.read_bytes()
                Path(folder, f"{key}.pdf").write_bytes(content)
            run = _drive(parser, json.dumps(settings), folder)
            for written in Path(folder).glob("*.md"):
                found[written.stem] = written.read_text("utf-8")
                store.put(written.stem, found[written.stem])
        if failed := [pdf.name for key, pdf in zip(keys, pdfs, strict=True) if key not in found]:
            cause = run.stderr.strip().rpartition("\n")[2]
            raise OcrOmissionError(f"{parser} wrote nothing for {failed[0]}. {cause}")
    return [found[key] for key in keys]


@cache
def _versions(parser: str) -> dict[str, str]:
    own, *beneath = packages = PARSERS[parser].packages
    if (run := _drive("versions", *packages)).returncode:
        raise UnavailableError(f"OCR_OMISSION_PEERS lacks a parser. {_REMEDY}")
    versions = json.loads(run.stdout)
    return {parser: versions[own], **{package: versions[package] for package in beneath}}


def _drive(*arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [os.environ.get("OCR_OMISSION_PEERS", ""), "-I", str(_DRIVER), *arguments]
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise UnavailableError(f"The parsers were not given. {_REMEDY}") from error
