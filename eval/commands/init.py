"""`ocr-omission init`."""

import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import typer

from eval.results.starter import STARTER
from ocr_omission.errors import OcrOmissionError, missing_extra

_NAV = re.compile(r"^nav:\n(?:  .*\n)+", re.MULTILINE)
_OURS = re.compile(r"^(site_name|site_author|copyright): .*", re.MULTILINE)


def init(folder: Path, start: Literal["article", "example", "table"]) -> None:
    try:
        if folder.exists() and any(folder.iterdir()):
            raise OcrOmissionError(f"{folder} is not empty. Choose a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        if start == "article":
            _copy_articles(folder)
        else:
            _copy_start(folder, start)
    except OSError as error:
        raise OcrOmissionError(f"Could not fill {folder}: {error.strerror or error}.") from error
    typer.echo(f"Copied the {'article' if start == 'article' else 'example'} to {folder}. Next:\n")
    typer.echo(f"  cd {shlex.quote(str(folder))}\n  ocr-omission measure\n  mkdocs build")
    if not find_spec("mkdocs"):
        typer.echo(f"\n{missing_extra('mkdocs build', 'site')}")


def _copy_articles(folder: Path) -> None:
    shutil.copyfile(STARTER / "mkdocs.yml", folder / "mkdocs.yml")
    for part in ("docs", "content"):
        shutil.copytree(
            STARTER / part,
            folder / part,
            ignore=shutil.ignore_patterns("dev", ".*"),
            copy_function=shutil.copyfile,
        )


def _copy_start(folder: Path, start: str) -> None:
    theirs = {"site_name": "My study", "site_author": "Your name", "copyright": '""'}
    settings = (STARTER / "mkdocs.yml").read_text("utf-8")
    settings = _OURS.sub(lambda line: f"{line[1]}: {theirs[line[1]]}", settings)
    (folder / "mkdocs.yml").write_text(_NAV.sub("nav:\n  - index.md\n", settings), "utf-8")
    shutil.copytree(
        Path(__file__).parent / start,
        folder,
        ignore=shutil.ignore_patterns("__*"),
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    if start == "example":
        from eval.commands.example import write_statements

        write_statements(folder)
