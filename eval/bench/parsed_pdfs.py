"""DP-Bench's pages as PDFs and as scans, with five parsers' output for each."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import cast

from PIL import Image

from eval.bench.timing import Cost, timed
from eval.bench.workbench import Workbench
from eval.corpora import get_corpus
from eval.corpora.dpbench import ParsedPage

_PARSERS = ("docling", "liteparse", "markitdown", "opendataloader", "pymupdf4llm")
_IGNORING = "--ignore", "margin,figure,formula"


def lay_out(bench: Workbench, count: int, as_scans: bool = False) -> Path:
    """Pages from all through the set, so that no one document decides."""
    pages = cast("list[ParsedPage]", list(get_corpus("dpbench").pages(bench.data)))
    folder = Path(tempfile.mkdtemp(dir=bench.folder))
    for name in ("pages", "json", *_PARSERS):
        (folder / name).mkdir()
    for number in range(count):
        page = pages[number * max(1, len(pages) // count) % len(pages)]
        if as_scans:
            Image.fromarray(page.source.load().pixels).save(folder / f"pages/{number}.png")
        else:
            shutil.copy(cast("Path", page.source.file), folder / f"pages/{number}.pdf")
        for parser in _PARSERS:
            (folder / f"{parser}/{number}.md").write_text(page.outputs[parser].markdown, "utf-8")
        paged = [{"page": 1, "text": page.outputs[_PARSERS[0]].markdown}]
        (folder / f"json/{number}.json").write_text(json.dumps(paged))
    return folder


def check(bench: Workbench, folder: Path, *more: str) -> Cost:
    command = "ocr-omission", "check", "pages", "--ocr", _PARSERS[0], *_IGNORING, "--jobs", 1
    return bench.run(*command, *more, within=folder.name)


def compare(bench: Workbench, folder: Path) -> Cost:
    outputs = (f"--ocr={parser}" for parser in _PARSERS)
    command = "ocr-omission", "compare", "pages", *outputs, *_IGNORING, "--jobs", 1
    return bench.run(*command, within=folder.name)


def pdfmux(folder: Path) -> Cost | None:
    """None where the peers are not installed."""
    if not (python := os.environ.get("OCR_OMISSION_PEERS")):
        return None
    command = Path(python).absolute().with_name("pdfmux"), "verify", "-s", "pages", "-e", "json"
    return timed(command, folder, folder / "unused")
