"""Checks of the words that stand around the pages: labels, studies' titles and the settings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from eval.results import Fault, Results
from eval.results.declarations import DECLARATIONS
from eval.results.faults import line_of
from eval.results.locales import codes_of
from eval.stored.declaration import Title
from macros.checks.names import Names
from macros.checks.text import GAP, as_read
from macros.checks.wording import check_numbers
from macros.labels import Labels
from macros.source import LOADER, scalars

_FIELD = re.compile(r"\{[^{}]*\}")
_SITE_WORDING = {"site_name", "site_description", "nav", "nav_translations"}


def check_labels(labels: Labels, languages: Sequence[str]) -> Iterator[Fault]:
    for key, label in labels.entries.items():
        problems = [
            (lang, f'has no "{lang}" wording', f'Add {lang} = "...".')
            for lang in languages
            if not (labels.wording(key, lang) or "").strip()
        ]
        if len({frozenset(_FIELD.findall(text)) for text in label.wording.values()}) > 1:
            problems.append((languages[0], "has fields that differ by language", "Match them."))
        for lang, problem, remedy in problems:
            line = line_of(label.file, [key, lang])
            yield Fault(label.file, line, f"The label [{key}] {problem}", remedy)
        for lang, text in label.wording.items():
            words = as_read(_FIELD.sub(GAP, text)).replace("\n", " ")
            for doubt in check_numbers(words, label.file, [0]):
                remedy = f"If it is a result, pass it to [{key}] as a {{field}}."
                yield replace(doubt, line=line_of(label.file, [key, lang]), remedy=remedy)


def check_titles(results: Results, languages: Sequence[str]) -> Iterator[Fault]:
    """Check that a title or unit that is given by language is given in each."""
    file = results.content / DECLARATIONS
    for name, declaration in results.declarations.items():
        titles: dict[tuple[str, ...], Title | None] = {(name, "title"): declaration.title}
        for header, column in declaration.columns.items():
            titles[name, "columns", header, "title"] = column.title
            titles[name, "columns", header, "unit"] = column.unit
        for keys, title in titles.items():
            for lang in languages if isinstance(title, dict) else ():
                if not any(code in (title or ()) for code in codes_of(lang)):
                    message = f'`{".".join(keys)}` has no "{lang}" wording'
                    remedy = f'Add {lang} = "...", or give one text for all languages.'
                    yield Fault(file, line_of(file, ["studies", *keys]), message, remedy)


def check_settings(file: Path, names: Names | None) -> Iterator[Fault]:
    """Find typed numbers and macros in the site's name, description and navigation."""
    remedy = "If it is a result, move it to a page's front matter, where macros work."
    for keys, node in scalars(yaml.compose(file.read_text("utf-8-sig"), LOADER)):
        if _SITE_WORDING.intersection(keys):
            titles = [key for key in keys if isinstance(key, str)][-1:]
            text = as_read(f"{' '.join(titles)} {GAP} {node.value}").replace("\n", " ")
            line = node.start_mark.line + 1
            yield from (replace(d, remedy=remedy) for d in check_numbers(text, file, [line], names))
            if braces := re.search(r"\{[{%].*", text):
                yield Fault(file, line, f'"{braces[0]}" would be published as it is typed', remedy)
