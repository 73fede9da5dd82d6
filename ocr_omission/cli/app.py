"""The console script. Commands import their libraries when run, so that --help is quick."""

import typer

from ocr_omission.cli.check import check, compare, repair
from ocr_omission.cli.command import Command, faults_as_messages
from ocr_omission.cli.publish import init, measure, remove, review
from ocr_omission.cli.score import score

app = typer.Typer(
    help="Check the output of a PDF parser or OCR engine against its pages (check, repair, "
    "compare, score), and build sites whose text stays in step with their data (init, measure, "
    "review, remove).",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (check, repair, compare, score, init, measure, review, remove):
    app.command(cls=Command)(command)


def run(command_line: typer.Typer) -> None:
    with faults_as_messages():
        command_line()


def main() -> None:
    run(app)
