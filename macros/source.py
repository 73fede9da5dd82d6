"""A page's file: its front matter and its body, each read as a template."""

import datetime
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from eval.results import Fault, Figure
from macros import names
from macros.checks.page import Call, Keys, Made, Page
from macros.context import Context
from macros.numbering import id_faults, with_references
from macros.registry import MACROS
from macros.template import Template

_FRONT_MATTER = re.compile(r"\s*-{3}[ \t]*\n(.*?\n)(?:\.{3}|-{3})[ \t]*(?:\n|\Z)", re.DOTALL)
_SETTINGS = ("hide", "icon", "search", "status", "template")
"""Front matter that no reader sees."""
_NO_SHADOWS = ("name", "date", "ref")
"""Macros whose names are usual keys of front matter."""
_DATE_REMEDY = "Write it as year-month-day, such as 2026-01-31."

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class FilledPage:
    markdown: str
    meta: dict[str, Any]
    made: Made = field(compare=False)
    lists: dict[Call, dict[str, list[str]]] = field(compare=False)
    faults: list[Fault]

    @property
    def shown(self) -> list[Figure]:
        return [figure for figures in self.made.values() for figure in figures]

    @property
    def quoted(self) -> list[Figure]:
        """The figures that stand in a sentence or a card, and not in a table or chart."""
        calls = (call for call in self.made if call.macro not in ("table", "chart"))
        return [figure for call in calls for figure in self.made[call]]

    def calls_showing(self, names: Container[str]) -> Iterator[Call]:
        """Find the calls that show any of these figures or lists."""
        for call, figures in self.made.items():
            if any(name in names for name in (*self.lists[call], *(f.name for f in figures))):
                yield call


@dataclass
class Source:
    file: Path
    lang: str
    body: Template = field(init=False)
    meta: dict[str, Any] = field(default_factory=dict)
    key_lines: dict[str, int] = field(default_factory=dict)
    fields: dict[Keys, Template] = field(default_factory=dict)
    """The front matter's prose, by the keys that lead to it."""
    _faults: list[Fault] = field(default_factory=list)

    def __post_init__(self) -> None:
        try:
            text = self.file.read_text("utf-8-sig")
        except UnicodeDecodeError:
            self._faults.append(Fault(self.file, 1, "Not UTF-8 text", "Save it as UTF-8."))
            text = ""
        start = 0
        if front := _FRONT_MATTER.match(text):
            self._read_front_matter(front[1], 1 + text.count("\n", 0, front.start(1)))
            start = front.end()
        self.body = Template(self.file, text[start:], 1 + text.count("\n", 0, start))

    @property
    def faults(self) -> list[Fault]:
        templates = (*self.fields.values(), self.body)
        return self._faults + [fault for template in templates for fault in template.faults]

    @property
    def page(self) -> Page:
        fields = {keys: template.part for keys, template in self.fields.items()}
        return Page(
            self.file, self.lang, fields, self.body.part, not self.faults, self.meta.get("date")
        )

    def fill(self, context: Context) -> FilledPage:
        context = replace(context, numbered=[])
        fields = {keys: template.render(context) for keys, template in self.fields.items()}
        body = self.body.render(context)
        texts = {
            keys: with_references(part.text, context)
            for keys, part in fields.items()
            if not _names_figure(keys)
        }
        meta = _with_text(self.meta, (), texts)
        if "card" in meta:
            plain = replace(context, form="text")
            meta["card"] = [
                one if "label" in one else one | {"label": names.name(plain, one["figure"])}
                for index, one in enumerate(meta["card"])
                if fields["card", index, "figure"].made
            ]
        parts = [*fields.values(), body]
        made = {call: shown for part in parts for call, shown in part.made.items()}
        lists = {call: listed for part in parts for call, listed in part.lists.items()}
        faults = [fault for part in parts for fault in part.faults]
        faults += () if faults or self.faults else id_faults(self.page, made)
        markdown = with_references(body.text, context).lstrip("\n")
        return FilledPage(markdown, meta, made, lists, faults)

    def shadowing(self, studies: Sequence[str]) -> Iterator[Fault]:
        """Report front matter named like a macro or study, which would override nothing."""
        for key, line in self.key_lines.items():
            if key in (*MACROS, "results", "studies", *studies) and key not in _NO_SHADOWS:
                message = f'The front matter key "{key}" shadows a macro or the data'
                yield Fault(self.file, line, message, "Remove it: figures come from content/.")

    def _read_front_matter(self, text: str, first_line: int) -> None:
        try:
            root, meta = yaml.compose(text, LOADER), yaml.load(text, LOADER)
            if not isinstance(meta, dict):
                raise yaml.YAMLError
        except (yaml.YAMLError, ValueError) as error:
            # MkDocs itself would publish such front matter as text.
            mark = getattr(error, "problem_mark", None)
            remedy = "Write `key: value` lines, with single quotes around a value that has a macro."
            if isinstance(error, ValueError):  # YAML raises it for a day that no calendar has.
                remedy = f"It has a date whose {error}."
            line = first_line + (mark.line if mark else 0)
            self._faults.append(Fault(self.file, line, "The front matter is not YAML", remedy))
            return
        self.meta = meta
        self.key_lines = {key.value: first_line + key.start_mark.line for key, _ in root.value}
        card = meta.get("card", [])
        if not isinstance(card, list) or not all(
            isinstance(one, dict) and isinstance(one.get("figure"), str) for one in card
        ):
            remedy = "Write it as a list of {figure: STUDY.NAME}, each with a `label` if you like."
            line = self.key_lines["card"]
            self._faults.append(Fault(self.file, line, "`card` cannot be read", remedy))
            del meta["card"]
        if "date" in meta:
            self._read_date()
        for keys, node in scalars(root):
            if keys[0] not in (*_SETTINGS, "date") and not node.tag.endswith((":bool", ":null")):
                line = first_line + node.start_mark.line + (node.style in ("|", ">"))
                text = f"{{{{ figure({node.value!r}) }}}}" if _names_figure(keys) else node.value
                self.fields[keys] = Template(self.file, text, line, plain=True)

    def _read_date(self) -> None:
        try:
            self.meta["date"] = datetime.datetime.fromisoformat(str(self.meta["date"])).date()
        except ValueError:
            message = f'The date "{self.meta.pop("date")}" cannot be read'
            self._faults.append(Fault(self.file, self.key_lines["date"], message, _DATE_REMEDY))


def scalars(node: yaml.Node, keys: Keys = ()) -> Iterator[tuple[Keys, yaml.ScalarNode]]:
    if isinstance(node, yaml.ScalarNode):
        yield keys, node
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield from scalars(item, (*keys, index))
    else:
        for key, item in node.value:
            yield from scalars(item, (*keys, key.value))


def _names_figure(keys: Keys) -> bool:
    """Say whether these front matter keys lead to the name of a card's figure."""
    return keys[0] == "card" and keys[-1] == "figure"


def _with_text(value: Any, keys: Keys, texts: dict[Keys, str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_text(item, (*keys, key), texts) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_text(item, (*keys, index), texts) for index, item in enumerate(value)]
    return texts[keys].strip() if keys in texts else value
