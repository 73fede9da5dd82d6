"""`ocr-omission check`, `repair` and `compare`."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

import ocr_omission
from ocr_omission.cli import findings, options
from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.result import CheckResult

_INTERRUPTED_EXIT = 130

_log = logging.getLogger(__name__)

Pages = Annotated[list[Path], typer.Argument(help="Images, PDFs, or folders of them.")]
Verify = Annotated[
    bool,
    typer.Option(
        help="--no-verify is faster: it looks only for missing text and, on a scan, "
        "only outside the output's bounding boxes."
    ),
]
Thorough = Annotated[
    bool, typer.Option("--thorough", help="With --no-verify, also look inside the bounding boxes.")
]
Ignore = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAMES",
        help="Do not report findings in these parts of a page (margin, figure, formula, hidden) "
        "or of these kinds (misplaced, flattened, disordered). Separate names with commas.",
    ),
]
MaxLoss = Annotated[
    str,
    typer.Option(
        metavar="SHARE",
        show_default=False,
        help="Pass a page if less than this share of its words is missing or changed, as in 2%. "
        "A missing or changed number or negation still fails.",
    ),
]
FailOn = Annotated[
    str,
    typer.Option(
        metavar="LEVEL",
        help="error or warning. With warning, a missing header, footer, figure or formula "
        "also fails its page.",
    ),
]
Command = Callable[..., None]
Baseline = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Fail only on findings that are not in this file: an earlier run's --json output, "
        "or the dismissed findings saved from a report.",
    ),
]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write an HTML report of the findings.")
]


def _shared(
    verify: Verify = True,
    thorough: Thorough = False,
    ignore: Ignore = None,
    fail_on: FailOn = "error",
    max_loss: MaxLoss = "0",
    baseline: Baseline = None,
    encoding: options.Encoding = None,
    report: Report = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = PAGE_SECONDS,
    verbose: options.Verbose = False,
) -> None:
    """The options of all three commands."""


def _with_shared_options(*left_out: str) -> Callable[[Command], Command]:
    """Let a command take them in place of its `given`, which gets them as keywords."""

    def decorate(command: Command) -> Command:
        own = [each for each in signature(command).parameters.values() if each.name != "given"]
        shared = [
            each for each in signature(_shared).parameters.values() if each.name not in left_out
        ]

        @wraps(command)
        def run(**values: Any) -> None:
            given = {each.name: values.pop(each.name) for each in shared}
            del given["verbose"]
            if "max_loss" in given:
                given["max_loss"] = _share(given["max_loss"])
            command(given=given, **values)

        run.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
        return run

    return decorate


@_with_shared_options()
def check(
    pages: Pages,
    given: dict[str, Any],
    ocr: options.Ocr = None,
    engine: options.Engine = None,
    lang: options.Lang = None,
    as_json: options.Json = False,
) -> None:
    """Find missing, changed, invented or misplaced text.

    Compares the output of a parser or OCR engine with the pages, and needs no ground truth. For a
    searchable PDF given without --ocr or --engine, checks the PDF's text layer.

    Exits with 0 if every page was checked and has no error, 1 if some page has an error, and 2
    if some input could not be checked.
    """
    from ocr_omission.check.batch import Interrupted, ReportError
    from ocr_omission.cli.terminal import progress_bar

    def show(result: CheckResult, written: Path | None = None) -> None:
        if as_json:
            print(result.to_json())
        else:
            finished = tuple(page for page in result.pages if page.cause != "interrupted")
            findings.show(replace(result, pages=finished), written, given)

    try:
        with progress_bar("Checking") as progress:
            result = ocr_omission.check_pages(
                pages,
                ocr=ocr,
                engine=engine,
                lang=lang,
                progress=progress,
                **given,
            )
    except Interrupted as stop:
        show(stop.result)
        left = sum(page.cause == "interrupted" for page in stop.result.pages)
        _log.error("Interrupted, with %d of %d pages not checked.", left, len(stop.result.pages))
        raise typer.Exit(_INTERRUPTED_EXIT) from stop
    except ReportError as error:
        show(error.result)
        raise
    show(result, given["report"])
    raise typer.Exit(result.exit_code)


@_with_shared_options()
def repair(
    pages: Pages,
    given: dict[str, Any],
    ocr: Annotated[Path, typer.Option(metavar="PATH", help="The output: a file or a folder.")],
    to: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the repaired copies.")],
    diff: Annotated[bool, typer.Option("--diff", help="Print only a unified diff.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write corrected copies of Markdown, HTML or text output.

    Fixes an error only when the correction is certain, and reports the rest. The originals are
    never changed. The exit code is the one that `check` gives for the copies.
    """
    from ocr_omission.cli.terminal import progress_bar

    if diff and as_json:
        raise OcrOmissionError("Give either --diff or --json, not both.")
    with progress_bar("Repairing") as progress:
        result = ocr_omission.repair_pages(
            pages,
            ocr=ocr,
            to=to,
            progress=progress,
            **given,
        )
    if as_json:
        edits = [vars(edit) | {"at": edit.at.as_data()} for edit in result.edits]
        print(json.dumps(json.loads(result.remaining.to_json()) | {"edits": edits}))
    elif diff:
        findings.show_diff(result.diff())
    else:
        findings.show_edits(result.edits, to)
        findings.show(result.remaining, given["report"], given)
    raise typer.Exit(result.exit_code)


@_with_shared_options("max_loss")
def compare(
    pages: Pages,
    given: dict[str, Any],
    ocr: Annotated[
        list[Path],
        typer.Option(
            metavar="PATH", help="One parser's output: a file or folder. Repeat for each."
        ),
    ],
    to: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Copy each document's best output into this folder."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Rank several parsers by their errors on the same pages.

    Needs no ground truth. With --to, exits with 2 if some document has no output that could be
    checked.
    """
    from ocr_omission.cli.comparison import show_comparison
    from ocr_omission.cli.terminal import progress_bar

    with progress_bar("Comparing") as progress:
        result = ocr_omission.compare_pages(
            pages,
            ocr=ocr,
            to=to,
            progress=progress,
            **given,
        )
    if as_json:
        print(result.to_json())
    else:
        show_comparison(result, to, given["report"])
    if to and (left := [pick.source for pick in result.picks if pick.output is None]):
        more = f" and {len(left) - 1:,} more" if left[1:] else ""
        raise OcrOmissionError(
            f"Nothing was copied for {left[0]}{more}: no output could be checked."
        )


def _share(text: str) -> float:
    """From 2% or 0.02. A bare 2 or 1 could mean either."""
    number = text.strip().replace(",", ".")
    with suppress(ValueError):
        share = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        if 0 <= share < 1:
            return share
    raise OcrOmissionError(f"--max-loss takes a share below 100%, as in 2% or 0.02, not '{text}'.")
