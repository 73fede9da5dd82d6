"""Options that `check` and `score` share."""

from pathlib import Path
from typing import Annotated

import typer

from ocr_omission.cli.messages import set_verbose

Ocr = Annotated[
    Path | None,
    typer.Option(
        metavar="PATH",
        help="The parser's or OCR engine's output: one file, or a folder whose files are named "
        "like the pages (a.md for a.pdf).",
    ),
]
Engine = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Instead of --ocr, run an engine: rapidocr, tesseract, paddleocr or granite-docling.",
    ),
]
Lang = Annotated[
    str | None, typer.Option(metavar="CODES", help="Tesseract's language, such as chi_sim+eng.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Worker processes. [default: every core]")
]
Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", envvar="OCR_OMISSION_DATA", help="A folder with a sub-folder per data set."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="Give up on a page after this long.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding of files that are not Unicode, as in cp1251."),
]
Verbose = Annotated[
    bool,
    typer.Option("--verbose", callback=set_verbose, help="Log each step to standard error."),
]
