"""`ocr-omission init`."""

import json
import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import tomli
import typer

from eval.results.locales import locale_of
from eval.results.numbers import in_language
from eval.results.starter import STARTER
from ocr_omission.errors import OcrOmissionError, missing_extra

_NAV = re.compile(r"^nav:\n(?:  .*\n)+", re.MULTILINE)
_OURS = re.compile(r"^(site_name|site_author|copyright): .*", re.MULTILINE)
_LOCALES = re.compile(r"(?:^ +- \{locale: .*\n)+", re.MULTILINE)
_TITLE = re.compile(r"\{ zh = [^{}]*\}")
# What the i18n plugin accepts.
_CODE = re.compile(r"([a-z]{2})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}))?", re.IGNORECASE)


def init(
    folder: Path, start: Literal["article", "example", "table"], languages: str | None = None
) -> None:
    """`languages` are codes with commas between them."""
    codes = _read_codes("zh,en" if languages is None else languages)
    try:
        if folder.exists() and any(folder.iterdir()):
            raise OcrOmissionError(f"{folder} is not empty. Choose a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        if start == "article":
            _copy_articles(folder)
        else:
            _copy_start(folder, start, codes)
    except OSError as error:
        raise OcrOmissionError(f"Could not fill {folder}: {error.strerror or error}.") from error
    typer.echo(f"Copied the {'article' if start == 'article' else 'example'} to {folder}. Next:\n")
    typer.echo(f"  cd {shlex.quote(str(folder))}\n  ocr-omission measure\n  mkdocs build")
    if not find_spec("mkdocs"):
        typer.echo(f"\n{missing_extra('mkdocs build', 'site')}")


def _read_codes(languages: str) -> list[str]:
    codes = []
    for written in languages.replace(",", " ").split() or [languages]:
        if not (parts := _CODE.fullmatch(written)):
            raise OcrOmissionError(
                f'"{written}" is no language code. Write them as in en,de,pt-BR.'
            )
        language, script, territory = parts.groups("")
        codes.append("-".join(filter(None, (language.lower(), script.title(), territory.upper()))))
        locale_of(codes[-1])
    return list(dict.fromkeys(codes))


def _copy_articles(folder: Path) -> None:
    shutil.copyfile(STARTER / "mkdocs.yml", folder / "mkdocs.yml")
    for part in ("docs", "content"):
        shutil.copytree(
            STARTER / part,
            folder / part,
            ignore=shutil.ignore_patterns("dev", ".*"),
            copy_function=shutil.copyfile,
        )


def _copy_start(folder: Path, start: str, codes: list[str]) -> None:
    theirs = {"site_name": "My study", "site_author": "Your name", "copyright": '""'}
    settings = (STARTER / "mkdocs.yml").read_text("utf-8")
    settings = _OURS.sub(lambda line: f"{line[1]}: {theirs[line[1]]}", settings)
    settings = _LOCALES.sub(
        lambda _: "".join(_locale_line(c, c == codes[0]) for c in codes), settings
    )
    (folder / "mkdocs.yml").write_text(_NAV.sub("nav:\n  - index.md\n", settings), "utf-8")
    template = Path(__file__).parent / start
    shutil.copytree(
        template,
        folder,
        ignore=shutil.ignore_patterns("__*", "*.md"),
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    pages = {file.suffixes[0][1:]: file.read_text("utf-8") for file in template.glob("docs/*.md")}
    for code in codes:
        (folder / f"docs/index.{code}.md").write_text(in_language(pages, code), "utf-8")
        if code[:2] not in pages:
            typer.echo(f"docs/index.{code}.md and its titles are in English: translate them.")
    studies = folder / "content/studies.toml"
    declared = _TITLE.sub(lambda title: _title_in(title[0], codes), studies.read_text("utf-8"))
    studies.write_text(declared, "utf-8")
    if start == "example":
        from eval.commands.example import write_statements

        write_statements(folder)


def _locale_line(code: str, is_default: bool) -> str:
    name = locale_of(code).display_name or code
    # YAML reads Norwegian's code as false.
    locale = '"no"' if code == "no" else code
    default = ", default: true" * is_default
    name = name[0].upper() + name[1:].replace(",", "")
    return f"        - {{locale: {locale}, name: {name}{default}}}\n"


def _title_in(title: str, codes: list[str]) -> str:
    """A title of the template's, as TOML, with a wording for each of these languages."""
    words = tomli.loads(f"title = {title}")["title"]
    texts = {code: json.dumps(in_language(words, code), ensure_ascii=False) for code in codes}
    return "{ " + ", ".join(f"{code} = {text}" for code, text in texts.items()) + " }"
