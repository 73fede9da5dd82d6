"""What `python -m eval.fincritical` and `python -m eval.coverage` share. They pin nothing."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from eval.corpora import get_corpus
from eval.measure.plan import plan_study
from eval.measure.study import measure_study
from eval.results.figures import Figure, figures_of
from eval.stored.declaration import Declaration
from ocr_omission.cache import Cache
from ocr_omission.cli.app import run
from ocr_omission.cli.terminal import progress_bar
from ocr_omission.errors import UnavailableError
from ocr_omission.executors import open_executor

EngineName = Annotated[str, typer.Option(metavar="NAME", help="rapidocr, paddleocr or tesseract.")]
Limit = Annotated[int, typer.Option(min=1, metavar="N", help="Read only the first N pages.")]


def choose_corpora(wanted: list[str], data: Path | None) -> list[str]:
    """The generated sample stands in for a missing data set, unless --data holds none of them."""
    missing = {}
    for name in wanted:
        try:
            get_corpus(name).pages(data)
        except UnavailableError as error:
            missing[name] = error
    typed = data is not None and data != Path(os.environ.get("OCR_OMISSION_DATA", ""))
    if typed and len(missing) == len(wanted):
        reasons = "\n".join(map(str, missing.values()))
        raise UnavailableError(f"{data} has no usable {' or '.join(wanted)} folder.\n{reasons}")
    for name, reason in missing.items():
        typer.echo(f"Generated pages stand in for {name}. {reason}", err=True)
    return ["sample" if name in missing else name for name in wanted]


def run_experiment(
    corpus: str, metrics: list[str], data: Path | None, engine: str, limit: int
) -> dict[str, Figure]:
    """Measure, say on what, and return the figures."""
    declaration = Declaration(corpus=corpus, engine=engine, first=limit, metrics=metrics)
    plan = plan_study(corpus, declaration, data, download=True)
    with open_executor() as executor, progress_bar(corpus) as progress:
        study, _ = measure_study(plan, executor, Cache(), progress)
    pages = f"{study.pages} {'generated ' if study.generated else ''}pages"
    typer.echo(f"{corpus}: {pages}, read by {study.engine} ({study.model})")
    for page in study.unreadable:
        typer.echo(f"Unreadable, and counted apart: {page.reason}")
    return figures_of(corpus, corpus, study)


def show(figure: Figure) -> str:
    if figure.value is None:
        return f"none: {figure.reason}"
    counts = figure.total and f"{figure.count} of {figure.total}"
    interval = figure.interval and f"interval {figure.interval_text('en')}"
    details = "; ".join(str(detail) for detail in (counts, interval) if detail)
    return figure.text("en") + (f" ({details})" if details else "")


def run_command(command: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command()(command)
    run(app)
