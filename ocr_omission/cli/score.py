"""`ocr-omission score`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocr_omission.cli import options
from ocr_omission.limits import PAGE_SECONDS

if TYPE_CHECKING:
    from ocr_omission.score.bootstrap import Share
    from ocr_omission.score.result import ScoreResult

_MEANINGS = {
    "found": "read exactly",
    "spacing": "only spaces or line breaks differ",
    "misread": "something close to it was read",
    "skipped": "inside an OCR box, but missing from that box's text",
    "unboxed": "outside every OCR box",
    "missing": "nothing like it was read",
}
_NEAREST_CHARACTERS = 80


def score(
    pages: Annotated[list[Path], typer.Argument(help="Images, PDFs, or folders of them.")],
    facts: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="CSV or XLSX with the columns page and value; optionally kind and x0, y0, x1, y1.",
        ),
    ],
    ocr: options.Ocr = None,
    engine: options.Engine = None,
    lang: options.Lang = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    encoding: options.Encoding = None,
    timeout: options.Timeout = PAGE_SECONDS,
    verbose: options.Verbose = False,
) -> None:
    """Measure how many known values are missing from OCR output.

    List the values that the pages should contain in the --facts file. In its page column,
    write a file's name, or report.pdf#3 for one of its pages.
    """
    from ocr_omission.cli.terminal import progress_bar
    from ocr_omission.score.scoring import score_pages

    with progress_bar("Reading") as progress:
        result = score_pages(
            pages,
            facts,
            ocr=ocr,
            engine=engine,
            lang=lang,
            jobs=jobs,
            encoding=encoding,
            timeout=timeout,
            progress=progress,
        )
    if as_json:
        print(result.to_json())
    else:
        _show(result)


def _show(result: "ScoreResult") -> None:
    from ocr_omission.cli.terminal import console, counted, plain, table

    lost = table("Page", "Expected", "Outcome", "Nearest text read")
    for fact in result.facts:
        if fact.outcome != "found":
            nearest = fact.nearest[:_NEAREST_CHARACTERS]
            lost.add_row(*map(plain, (fact.page, fact.value, fact.outcome, nearest)))
    outcomes = table("Outcome", "Facts", "Meaning")
    for outcome, count in result.outcomes().items():
        if count:
            outcomes.add_row(outcome, f"{count:,}", _MEANINGS[outcome])
    kinds = table("Kind", "Omission rate", "Silent loss")
    for kind, part in result.by_kind().items():
        kinds.add_row(plain(kind), _worded(part.omission_rate()), _worded(part.silent_loss_rate()))

    out = console()
    for part_of_report in (lost, outcomes, kinds):
        if part_of_report.row_count:
            out.print(part_of_report, "")
    if result.not_counted:
        values, first = counted(len(result.not_counted), "value"), result.not_counted[0]
        out.print(plain(f"Not counted: {values} with no letter or digit, as in {first.where}."))
    out.print(f"Omission rate: {_worded(result.omission_rate())}", style="bold")
    out.print(f"Silent loss:   {_worded(result.silent_loss_rate())}", style="bold")


def _worded(rate: "Share") -> str:
    from ocr_omission.score.constants import INTERVAL_LEVEL

    low, high = rate.interval
    return (
        f"{rate.rate:.1%} ({rate.count:,} of {rate.total:,}; "
        f"{INTERVAL_LEVEL:.0%} interval {low:.1%} to {high:.1%})"
    )
