"""`ocr-omission remove`."""

import re
from pathlib import Path

import typer

from eval.results.declarations import DECLARATIONS, REPORTED_SUFFIX
from eval.results.reading import read_toml
from eval.results.sections import around
from eval.results.writing import replace_file, unpin
from ocr_omission.errors import OcrOmissionError

_CONTENT = Path("content")


def remove(names: list[str]) -> None:
    """It reads no more than it must, so that it also removes a study that is at fault."""
    declarations = _CONTENT / DECLARATIONS
    studies = {file: _studies(file) for file in (declarations, *_CONTENT.glob("*_results.toml"))}
    known = {name for of_file in studies.values() for name in of_file}
    for name in names:
        if name not in known:
            raise OcrOmissionError(
                f"There is no study '{name}'. Choose from: {', '.join(sorted(known))}."
            )
        if name.endswith(REPORTED_SUFFIX):
            raise OcrOmissionError(
                f"'{name}' was typed from a publication, and no command could bring it back. "
                "Delete it from its results file by hand."
            )
    for name in dict.fromkeys(names):
        for file in sorted(file for file in studies if name in studies[file]):
            if file != declarations:
                unpin(file, name)
                typer.echo(f"Removed {name} from {file}, with its records.")
        if name in studies[declarations]:
            _undeclare(declarations, name)
        if places := _places_that_name(name):
            typer.echo("\n  ".join([f"These still name {name}:", *places]))


def _studies(file: Path) -> list[str]:
    studies = read_toml(file).get("studies")
    return list(studies) if isinstance(studies, dict) else []


def _undeclare(file: Path, name: str) -> None:
    text = file.read_bytes().decode()  # with its line ends and any byte order mark
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    before, own, after = around(text, name) or ("", "", "")
    if not own:
        raise OcrOmissionError(f"{file} has no [studies.{name}] line. Delete the study by hand.")
    rest = before + after if after else re.sub(r"(?<=\n)\s+\Z", "", before)
    replace_file(file, (mark + rest).encode())
    typer.echo(f"Removed this from {file}:\n\n{own.strip()}\n")


def _places_that_name(name: str) -> list[str]:
    """As a figure's first part, or in quotes."""
    named = re.compile(rf"(?<![\w.-]){re.escape(name)}\.\w|[\"']{re.escape(name)}[\"']")
    files = [*Path("docs").rglob("*.*.md"), *_CONTENT.glob("claims*.toml")]
    files += [*_CONTENT.glob("claims/*.toml"), *Path().glob("README.md")]
    return [
        f"{file}:{number}"
        for file in sorted(files)
        for number, line in enumerate(file.read_text("utf-8", errors="replace").splitlines(), 1)
        if named.search(line)
    ]
