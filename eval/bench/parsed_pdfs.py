"""DP-Bench's pages as PDFs and as scans, with six parsers' output for each."""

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
_WRITTEN = (*_PARSERS, "marker")


def lay_out(bench: Workbench, count: int, as_scans: bool = False) -> Path:
    """Pages from all through the set, so that no one document decides."""
    pages = cast("list[ParsedPage]", list(get_corpus("dpbench").pages(bench.data)))
    folder = Path(tempfile.mkdtemp(dir=bench.folder))
    for name in ("pages", *_WRITTEN, *(f"{parser}-json" for parser in _WRITTEN)):
        (folder / name).mkdir()
    for number in range(count):
        page = pages[number * max(1, len(pages) // count) % len(pages)]
        if as_scans:
            Image.fromarray(page.source.load().pixels).save(folder / f"pages/{number}.png")
        else:
            shutil.copy(cast("Path", page.source.file), folder / f"pages/{number}.pdf")
        for parser in _WRITTEN:
            text = page.outputs[parser].markdown
            (folder / f"{parser}/{number}.md").write_text(text, "utf-8")
            paged = json.dumps([{"page": 1, "text": text}])
            (folder / f"{parser}-json/{number}.json").write_text(paged)
    return folder


def check(bench: Workbench, folder: Path, *more: str, parser: str = "docling") -> Cost:
    command = "ocr-omission", "check", "pages", "--ocr", parser, "--jobs", 1
    return bench.run(*command, *more, within=folder.name)


def repair(bench: Workbench, folder: Path) -> Cost:
    command = "ocr-omission", "repair", "pages", "--ocr=docling", "--to=repaired", "--jobs", 1
    return bench.run(*command, within=folder.name)


def compare(bench: Workbench, folder: Path) -> Cost:
    outputs = (f"--ocr={parser}" for parser in _PARSERS)
    command = "ocr-omission", "compare", "pages", *outputs, "--jobs", 1
    return bench.run(*command, within=folder.name)


def pdfmux(folder: Path, parser: str) -> Cost | None:
    """None where the peers are not installed."""
    if not (python := os.environ.get("OCR_OMISSION_PEERS")):
        return None
    program = Path(python).absolute().with_name("pdfmux")
    return timed(
        (program, "verify", "-s", "pages", "-e", f"{parser}-json"), folder, folder / "unused"
    )
