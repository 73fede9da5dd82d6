"""`ocr-omission review`: show an author what to read again, and record that they have."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import typer
import yaml

from eval.results import Figure, ResultsError
from eval.results.writing import replace_file
from macros.context import unknown
from macros.reviewed import REVIEWED, Move, Review, as_toml, read_reviews
from macros.site import Site
from macros.source import LOADER, scalars
from ocr_omission.errors import OcrOmissionError

_SETTINGS, _CONTENT = Path("mkdocs.yml"), Path("content")
_FIGURE = re.compile(r"""\{\{\s*figure\(\s*(["'])(.+?)\1\s*\)\s*\}\}|(?<=figure: )[^,}]+""")
_MACRO = re.compile(r"\{[{%].*?[%}]\}")
_CLAIM = re.compile(r"""\{\{\s*claim\([^,]+,\s*(["'])(.*?)\1\s*\)\s*\}\}""")


def review(pages: Sequence[str], accept: bool) -> int:
    """Returns the exit code."""
    site = _read_site()
    if not site.results:
        raise ResultsError(site.errors)
    chosen = {_page_named(site, page) for page in pages} or {*site.shown, *site.doubts}
    held = [name for name in site.held if name in chosen]
    doubts = [doubt for doubt in site.open_doubts if site.name_of(doubt.file) in chosen]
    for name in held:
        typer.echo("\n".join(_held_page(site, name)))
    for doubt in sorted(doubts, key=lambda doubt: (doubt.file, doubt.line)):
        text = doubt.file.read_text("utf-8-sig").split("\n")[doubt.line - 1]
        typer.echo(f"{doubt}\n    {text.strip()}\n")
    if site.errors:
        lines = ["These stop the build too, and cannot be accepted:", *map(str, site.errors)]
        typer.echo("\n  ".join(lines) + "\n")

    counted = " and ".join(_counts({"held page": len(held), "doubt": len(doubts)}))
    if accept:
        for name in chosen:
            _accept(site, name, is_read=bool(pages) or name in held)
        _save({name: site.reviews[name] for name in {*site.shown, *site.doubts}})
        typer.echo(f"Accepted {counted or 'the figures as they are'}.")
    elif held or doubts:
        typer.echo(
            f"{counted} to read. Mend what is not true, in every language. Then run:\n"
            "  ocr-omission review --accept [PAGE...]"
        )
        return 1
    else:
        typer.echo("Nothing to review.")
    return 0


def keep_figures() -> None:
    """Before results change, record the figures that pages show and have no record of."""
    if _SETTINGS.is_file():
        site = _read_site()
        for name, shown in site.shown.items():
            review = site.reviews[name]
            review.note(figure for figure in shown if figure.name not in review.figures)
        if any(review.figures for review in site.reviews.values()):
            _save(site.reviews)


def held_pages() -> list[str]:
    return (
        list(_read_site().held) if (_CONTENT / REVIEWED).is_file() and _SETTINGS.is_file() else []
    )


def _read_site() -> Site:
    """MkDocs is not asked, as `measure` runs without it. So pages that it excludes count too."""
    try:
        settings = list(scalars(yaml.compose(_SETTINGS.read_text("utf-8-sig"), LOADER)))
    except (OSError, ValueError, yaml.YAMLError, AttributeError) as error:
        raise OcrOmissionError(
            f"Could not read {_SETTINGS}: {error}. Mend it, or run this in the site's folder."
        ) from error
    docs = next((node.value for keys, node in settings if keys == ("docs_dir",)), "docs")
    languages = [node.value for keys, node in settings if keys[-1:] == ("locale",)]
    pages = [file for lang in languages for file in Path(docs).rglob(f"[!.]*.{lang}.md")]
    read_reviews(_CONTENT, ())  # A file that cannot be read must not be written over.
    return Site(pages, _CONTENT, languages, _SETTINGS)


def _page_named(site: Site, written: str) -> str:
    known = {*site.shown, *site.doubts}
    path = Path(written)
    for name in (site.name_of(path), site.name_of(path.with_name(f"{path.name}.md"))):
        if name in known:
            return name
    raise unknown("page", written, known)


def _held_page(site: Site, name: str) -> Iterator[str]:
    moves = {move.new.name: move for move in site.held[name]}
    yield f'The page "{name}" is held. Since it was last read:'
    yield from (f"  {move}" for move in sorted(moves.values(), key=lambda move: not move.reason))
    owners = {(m.new.row or m.new.study.engine).lower() for m in moves.values() if m.reason} - {""}
    for file, page in site.pages.items():
        if site.name_of(file) != name:
            continue
        lang, lines = file.suffixes[-2][1:], file.read_text("utf-8-sig").split("\n")
        texts = {
            call.arguments["name"]: _old_and_new(shown[0], moves.get(shown[0].name), lang)
            for call, shown in page.made.items()
            if call.macro == "figure"
        }
        numbers = {
            number
            for call, shown in page.made.items()
            if any(figure.name in moves for figure in shown)
            for number in _paragraph(lines, call.line)
        }
        # "old-ocr is the better engine" has no figure in it, and rests on them all the same.
        for at, line in enumerate(lines, 1):
            words = _MACRO.sub("", line).lower()
            if any(owner in words for owner in owners):
                numbers.update(_paragraph(lines, at))
        for number in sorted(numbers):
            text = _filled(lines[number - 1], texts)
            gap = "" if number - 1 in numbers else "\n"
            yield f"{gap}{file}:{number}: {text}"
    yield "\nWords elsewhere on the page may rest on these figures too: read all of it.\n"


def _old_and_new(figure: Figure, move: Move | None, lang: str) -> str:
    return f"[{move.old.text(lang)} -> {figure.text(lang)}]" if move else figure.text(lang)


def _filled(line: str, texts: Mapping[str, str]) -> str:
    return _CLAIM.sub(r"\2", _FIGURE.sub(lambda call: texts.get(call[2] or call[0], call[0]), line))


def _paragraph(lines: Sequence[str], number: int) -> range:
    """A conclusion seldom stands on the same line as its figure."""
    edges = [at for at, line in enumerate(lines, 1) if line.strip() in ("", "---")]
    first = max((at for at in edges if at < number), default=0) + 1
    return range(first, min((at for at in edges if at > number), default=len(lines) + 1))


def _accept(site: Site, name: str, is_read: bool) -> None:
    """A page that was not shown keeps its old figures, so that small moves still add up."""
    review, shown = site.reviews[name], site.shown.get(name, [])
    doubts = site.doubts.get(name, [])
    phrases = [d.phrase for d in doubts if not d.is_certain or d.phrase in review.phrases]
    if site.errors:  # They may hide a figure or a phrase that is still there.
        review.phrases += phrases
    else:
        names = {figure.name for figure in shown}
        review.phrases = phrases
        review.figures = {key: value for key, value in review.figures.items() if key in names}
        review.intervals = {key: value for key, value in review.intervals.items() if key in names}
    review.note(figure for figure in shown if is_read or figure.name not in review.figures)


def _save(reviews: dict[str, Review]) -> None:
    try:
        replace_file(_CONTENT / REVIEWED, as_toml(reviews).encode())
    except OSError as error:
        raise OcrOmissionError(
            f"Could not write {_CONTENT / REVIEWED}: {error.strerror}."
        ) from error


def _counts(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
