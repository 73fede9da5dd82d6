"""The commands of a site. Their work is done in `eval` and `macros`, which load only for them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from ocr_omission.cli.options import Data, Jobs, Scheduler, Timeout, Verbose
from ocr_omission.limits import PAGE_SECONDS


def measure(
    study: Annotated[
        list[str] | None,
        typer.Option(help="Measure only this study, and download what it needs. Repeatable."),
    ] = None,
    data: Data = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    timeout: Timeout = PAGE_SECONDS,
    verbose: Verbose = False,
) -> None:
    """Measure this site's studies and save their results.

    A study is a table or an experiment that ./content/studies.toml declares. Its results are
    saved ("pinned") in ./content, and the site's pages take their numbers from there.
    """
    from eval.commands import measure

    def pages() -> Any:
        """A run that changes nothing never loads them."""
        from macros import review

        return review

    keep_figures = cache(lambda: pages().keep_figures())
    measure.measure(
        study, data, jobs, scheduler, timeout, keep_figures, lambda: pages().held_pages()
    )


def review(
    pages: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PAGE]...", help="Only these, such as index or docs/index.en.md."),
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record that you have read them and they are right.")
    ] = False,
    verbose: Verbose = False,
) -> None:
    """List the text to reread before the site can be built.

    That is each paragraph whose figures have changed, and each phrase that may be wrong, such as
    a number that was typed in rather than taken from the data.
    """
    from macros import review

    raise typer.Exit(review.review(pages or [], accept))


def remove(
    studies: Annotated[list[str], typer.Argument(metavar="STUDY...", help="Names of studies.")],
) -> None:
    """Delete a study's declaration, results and records."""
    from eval.commands import remove

    remove.remove(studies)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    example: Annotated[
        bool,
        typer.Option("--example", help="Start with one page about OCR on generated scans."),
    ] = False,
    table: Annotated[
        bool, typer.Option("--table", help="Start with one page about a CSV file, with no OCR.")
    ] = False,
    languages: Annotated[
        str | None,
        typer.Option(
            metavar="CODES",
            help="With --table or --example: the site's languages, such as en,de. "
            "The first is the default.",
            show_default="zh,en",
        ),
    ] = None,
) -> None:
    """Start a new site in a folder.

    Without --table or --example, it is a copy of this project's site, for you to measure again
    and publish.
    """
    from eval.commands import init

    if example and table:
        raise typer.BadParameter("Give --example or --table, not both.")
    if languages is not None and not (example or table):
        raise typer.BadParameter("--languages needs --table or --example.")
    init.init(folder, "example" if example else "table" if table else "article", languages)
