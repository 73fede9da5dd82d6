"""`python -m eval.fincritical`: the article's omission rate and reliability table."""

from itertools import pairwise

import typer

from eval.commands._experiment import (
    EngineName,
    Limit,
    choose_corpora,
    run_command,
    run_experiment,
    show,
)
from eval.metrics.calibration import BIN_EDGES, TARGET_SURVIVAL
from ocr_omission.cli.options import Data
from ocr_omission.engines import DEFAULT_ENGINE


def main(data: Data = None, engine: EngineName = DEFAULT_ENGINE, limit: Limit = 100) -> None:
    """Print the omission rate, the rate by kind and the reliability table. Pins nothing."""
    (corpus,) = choose_corpora(["fincritical"], data)
    figures = run_experiment(corpus, ["omission", "quality", "calibration"], data, engine, limit)
    typer.echo(f"\nOmission rate: {show(figures['omission_rate'])}")
    for key, figure in figures.items():
        if key.startswith("omission_rate."):
            typer.echo(f"  {key.partition('.')[2]}: {show(figure)}")
    typer.echo(f"Mean quality score: {show(figures['quality'])}")
    typer.echo("\nReliability table\n  Confidence    Facts  Survival")
    for index, (low, high) in enumerate(pairwise(BIN_EDGES)):
        survival = figures[f"bin.{index}.survival"]
        edges = f"[{low:.2f}, {high:.2f}{']' if high == 1 else ')'}"
        typer.echo(f"  {edges}  {survival.total:5}  {show(survival) if survival.total else '-'}")
    typer.echo(
        f"Lowest confidence with {TARGET_SURVIVAL:.0%} survival: {show(figures['threshold'])}"
    )


if __name__ == "__main__":
    run_command(main)
