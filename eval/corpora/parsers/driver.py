"""Runs in the peers' own Python: `PARSER SETTINGS FOLDER` writes NAME.md beside each NAME.pdf."""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any


def converter(parser: str, settings: dict[str, Any]) -> Callable[[str], str | None]:
    library = import_module(parser.replace("-", "_"))
    if parser == "pymupdf4llm":
        return lambda pdf: library.to_markdown(pdf, **settings)
    if parser == "pdf-inspector":
        return lambda pdf: library.process_pdf(pdf, **settings).markdown
    if parser == "markitdown":
        markitdown = library.MarkItDown(**settings)
        return lambda pdf: markitdown.convert(pdf).markdown
    liteparse = library.LiteParse(**settings)
    return lambda pdf: liteparse.parse(pdf).text


def parse(parser: str, settings: dict[str, Any], folder: Path) -> None:
    pdfs = sorted(folder.glob("*.pdf"))
    if parser == "opendataloader":
        # All in one call, since each starts Java.
        import_module("opendataloader_pdf").convert([*map(str, pdfs)], str(folder), **settings)
        return
    convert = converter(parser, settings)
    for pdf in pdfs:
        pdf.with_suffix(".md").write_text(convert(str(pdf)) or "", "utf-8")


if __name__ == "__main__":
    if sys.argv[1] == "versions":
        print(json.dumps({package: version(package) for package in sys.argv[2:]}))
    else:
        parse(sys.argv[1], json.loads(sys.argv[2]), Path(sys.argv[3]))
