"""`ocr-omission review`: show an author what to read again, and record that they have."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import typer
import yaml

from eval.results import Figure, ResultsError
from eval.results.writing import replace_file
from macros.context import unknown
from macros.reviewed import REVIEWED, Review, as_toml, read_reviews
from macros.site import Site
from macros.source import LOADER, scalars
from ocr_omission.errors import OcrOmissionError

_SETTINGS, _CONTENT = Path("mkdocs.yml"), Path("content")
_OF_ONE_FIGURE = ("figure", "highest", "lowest", "total")
_FIGURE = re.compile(r"""\{\{\s*(\w+)\(\s*(["'])([^{}]+?)\2\s*\)\s*\}\}|(?<=figure: )[^,}]+""")
_MACRO = re.compile(r"\{[{%].*?[%}]\}")
_CLAIM = re.compile(r"""\{\{\s*claim\([^,]+,\s*(["'])(.*?)\1\s*\)\s*\}\}""")


def review(pages: Sequence[str], accept: bool) -> int:
    """List or accept the held pages and the doubts, and return the exit code."""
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
        lines = ["These fail the build too, and cannot be accepted:", *map(str, site.errors)]
        typer.echo("\n  ".join(lines) + "\n")

    counted = " and ".join(_counts({"held page": len(held), "doubt": len(doubts)}))
    if accept:
        for name in chosen:
            _accept(site, name, is_read=bool(pages) or name in held)
        _save({name: site.reviews[name] for name in {*site.shown, *site.doubts}})
        typer.echo(f"Accepted {counted or 'the figures as they are'}.")
        return 1 if site.results.faults else 0
    if held or doubts:
        typer.echo(
            f"{counted} to read. Correct what is not true, in every language. Then run:\n"
            "  ocr-omission review --accept [PAGE...]"
        )
    elif not site.errors:
        typer.echo("Nothing to review.")
    return 1 if held or doubts or site.errors else 0


def keep_figures() -> None:
    """Before results change, record the figures that pages show and have no record of."""
    if _SETTINGS.is_file():
        site = _read_site()
        for name, current in site.current.items():
            site.reviews[name].add_missing(current)
        if any(review.names for review in site.reviews.values()):
            _save(site.reviews)


def held_pages() -> list[str]:
    return (
        list(_read_site().held) if (_CONTENT / REVIEWED).is_file() and _SETTINGS.is_file() else []
    )


def _read_site() -> Site:
    """Read the site without MkDocs, which `measure` may lack. Excluded pages count too."""
    try:
        settings = list(scalars(yaml.compose(_SETTINGS.read_text("utf-8-sig"), LOADER)))
    except (OSError, ValueError, yaml.YAMLError, AttributeError) as error:
        raise OcrOmissionError(
            f"Could not read {_SETTINGS}: {error}. Fix it, or run this in the site's folder."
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
    moves = site.held[name]
    yield f'The page "{name}" is held. Since it was last read:'
    yield from (f"  {move}" for move in sorted(moves, key=lambda move: not move.reason))
    owners = {row.lower() for move in moves if move.reason for row in move.rows}
    olds = {move.name: move.old for move in moves if move.old}
    for file, page in site.versions_of(name).items():
        lang, lines = file.suffixes[-2][1:], file.read_text("utf-8-sig").split("\n")
        texts = {
            (call.macro, *call.arguments.values()): _old_and_new(shown[0], olds, lang)
            for call, shown in page.made.items()
            if call.macro in _OF_ONE_FIGURE
        }
        calls = page.calls_showing({move.name for move in moves})
        numbers = {number for call in calls for number in _paragraph(lines, call.line)}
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


def _old_and_new(figure: Figure, olds: Mapping[str, Figure], lang: str) -> str:
    old = olds.get(figure.name)
    return f"[{old.text(lang)} -> {figure.text(lang)}]" if old else figure.text(lang)


def _filled(line: str, texts: Mapping[tuple[str, ...], str]) -> str:
    """Fill in a text's macros from `texts`, which is by macro and argument."""

    def text(call: re.Match[str]) -> str:
        return texts.get((call[1] or "figure", call[3] or call[0]), call[0])

    return _CLAIM.sub(r"\2", _FIGURE.sub(text, line))


def _paragraph(lines: Sequence[str], number: int) -> range:
    """Return the whole paragraph, as a conclusion is seldom on the line of its figure."""
    edges = [at for at, line in enumerate(lines, 1) if line.strip() in ("", "---")]
    first = max((at for at in edges if at < number), default=0) + 1
    return range(first, min((at for at in edges if at > number), default=len(lines) + 1))


def _accept(site: Site, name: str, is_read: bool) -> None:
    """Record the review. Other pages keep their old figures, so small moves still add up."""
    review, current = site.reviews[name], site.current.get(name, Review())
    doubts = site.doubts.get(name, [])
    phrases = [d.phrase for d in doubts if not d.is_certain or d.phrase in review.phrases]
    if site.errors:  # They may hide a figure or a phrase that is still there.
        review.phrases += phrases
    else:
        review.phrases = phrases
        review.forget(review.names - current.names)
    if is_read:
        review.forget(current.names)
    review.add_missing(current)


def _save(reviews: dict[str, Review]) -> None:
    try:
        replace_file(_CONTENT / REVIEWED, as_toml(reviews).encode())
    except OSError as error:
        raise OcrOmissionError(
            f"Could not write {_CONTENT / REVIEWED}: {error.strerror}."
        ) from error


def _counts(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
