"""`ocr-omission check`."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import ocr_omission
from ocr_omission.cli import findings, options
from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.result import CheckResult

_INTERRUPTED_EXIT = 130

_log = logging.getLogger(__name__)


def check(
    pages: Annotated[list[Path], typer.Argument(help="Images, PDFs, or folders of them.")],
    ocr: options.Ocr = None,
    engine: options.Engine = None,
    lang: options.Lang = None,
    verify: Annotated[
        bool, typer.Option(help="Without it, only lost text is looked for, outside the boxes.")
    ] = True,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="With --no-verify, look inside the boxes too.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLES", help="Leave out findings of these roles: margin,figure,formula."
        ),
    ] = None,
    max_loss: Annotated[
        str | None,
        typer.Option(
            metavar="SHARE", help="Pass if each page lost less than this share of words, as in 2%."
        ),
    ] = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML file that shows each page.")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use the workers of a Dask scheduler.")
    ] = None,
    timeout: options.Timeout = PAGE_SECONDS,
    verbose: options.Verbose = False,
) -> None:
    """Point at the text that OCR did not read. Needs no labels.

    A searchable PDF given on its own is checked against its text layer.

    Exits with 0 if every page was checked and nothing but marks was found, 1 if text was lost,
    changed or invented, and 2 if some input could not be checked.
    """
    from ocr_omission.check.run import Interrupted, ReportError
    from ocr_omission.cli.terminal import progress_bar

    def show(result: CheckResult, written: Path | None = None) -> None:
        if as_json:
            print(result.to_json())
        else:
            finished = tuple(page for page in result.pages if page.cause != "interrupted")
            shown = replace(result, pages=finished)
            findings.show(shown, written, thorough=thorough, verify=verify)

    try:
        with progress_bar("Checking") as progress:
            result = ocr_omission.check_pages(
                pages,
                ocr=ocr,
                engine=engine,
                lang=lang,
                thorough=thorough,
                verify=verify,
                ignore=ignore or (),
                max_loss=_share(max_loss or "0"),
                encoding=encoding,
                report=report,
                jobs=jobs,
                scheduler=scheduler,
                timeout=timeout,
                progress=progress,
            )
    except Interrupted as stop:
        show(stop.result)
        left = sum(page.cause == "interrupted" for page in stop.result.pages)
        _log.error("Interrupted, with %d of %d pages not checked.", left, len(stop.result.pages))
        raise typer.Exit(_INTERRUPTED_EXIT) from stop
    except ReportError as error:
        show(error.result)
        raise
    show(result, report)
    if result.max_loss and not as_json:
        failing = sum(not result.passes(page) for page in result.pages)
        print(f"With --max-loss {result.max_loss * 100:g}%, pages that do not pass: {failing:,}.")
    raise typer.Exit(result.exit_code)


def _share(text: str) -> float:
    """From 2% or 0.02. A bare 2 or 1 could mean either."""
    number = text.strip().replace(",", ".")
    with suppress(ValueError):
        share = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        if 0 <= share < 1:
            return share
    raise OcrOmissionError(f"--max-loss takes a share below 100%, as in 2% or 0.02, not '{text}'.")
