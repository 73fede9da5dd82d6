"""`ocr-omission measure`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager

    from eval.measure.run import Attempt
    from eval.results import Results

_CONTENT = Path("content")


def measure(
    study: list[str] | None,
    data: Path | None,
    jobs: int | None,
    scheduler: str | None,
    timeout: float,
    before_change: Callable[[], None],
    held_pages: Callable[[], list[str]],
) -> None:
    """The last two are the site's: it notes the figures that pages show, and which have moved."""
    from eval.measure.run import measure_all
    from eval.results import load
    from ocr_omission.executors import open_executor

    before = load(_CONTENT)
    if unknown := [name for name in study or () if name not in before.declarations]:
        raise OcrOmissionError(
            f"{_CONTENT / 'studies.toml'} declares no study '{unknown[0]}'. "
            f"Choose from: {', '.join(before.declarations)}."
        )
    with open_executor(jobs, scheduler, timeout) as executor:
        attempts = list(measure_all(before, study or [], data, executor, _progress, before_change))
    _print_attempts(attempts)
    changed = any(attempt.status == "pinned" for attempt in attempts)
    after = load(_CONTENT) if changed else before
    if changed:
        _print_changes(before, after)
        _print_list("Pages to read again (run: ocr-omission review)", held_pages())
    _print_list("The site will not build until these are put right", list(map(str, after.faults)))
    _refresh_figures(after)
    if any(attempt.status == "failed" for attempt in attempts):
        raise typer.Exit(2)


def _progress(study: str) -> AbstractContextManager[Callable[[int, int], None]]:
    from ocr_omission.cli.terminal import progress_bar

    typer.echo(f"Measuring {study}", err=True)
    return progress_bar(study)


def _print_attempts(attempts: list[Attempt]) -> None:
    """Studies that fared alike share a line, and each missing thing is said once."""
    groups: dict[tuple[str, ...], list[Attempt]] = {}
    for attempt in attempts:
        alike = () if attempt.status == "skipped" else attempt.notes
        groups.setdefault((attempt.status, *alike), []).append(attempt)
    for (status, *_), group in groups.items():
        # A remedy that several things share stands after the last of them.
        notes = dict.fromkeys(note for attempt in group[::-1] for note in attempt.notes[::-1])
        title = f"{status.capitalize()}: {', '.join(attempt.study for attempt in group)}"
        typer.echo("\n  ".join([title, *reversed(notes)]), err=status == "failed")


def _print_changes(before: Results, after: Results) -> None:
    from eval.measure.changes import moved_figures, newly_broken_claims

    _print_list("Figures that moved", list(moved_figures(before, after)))
    _print_list("Claims that broke", list(newly_broken_claims(before, after)))


def _print_list(title: str, lines: list[str]) -> None:
    if lines:
        typer.echo("\n  ".join([f"\n{title}:", *lines]))


def _refresh_figures(results: Results) -> None:
    from eval.results.readme import files_with_figures, with_current_figures
    from eval.results.writing import replace_file

    for file in files_with_figures(Path()):
        old = file.read_bytes().decode(errors="surrogateescape")
        if (new := with_current_figures(old, results)) != old:
            try:
                replace_file(file, new.encode(errors="surrogateescape"))
            except OSError as error:
                raise OcrOmissionError(f"Could not write {file}: {error.strerror}.") from error
            typer.echo(f"\nRefreshed the figures in {file}.")
