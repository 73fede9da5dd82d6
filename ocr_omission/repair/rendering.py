"""Render a text with parsers that are not ours, so that an edit can be verified."""

from collections.abc import Iterator
from functools import cache

from lxml import etree, html
from markdown_it import MarkdownIt

from ocr_omission.formats.markup.printout import Syntax

Shown = list[str]
"""Each character that is no space, and each tag, as in "<td" and "/td"."""


@cache
def markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def shown(text: str, syntax: Syntax) -> Shown:
    if syntax == "plain":
        return characters(text)
    page = markdown().render(text) if syntax == "markdown" else text
    parser = html.HTMLParser(encoding="utf-8")
    root = etree.fromstring(f"<body>{page}</body>".encode(errors="replace"), parser)
    return [each for each in _walked(root) if each[1:] not in ("html", "head", "body")]


def characters(text: str) -> Shown:
    return list("".join(text.split()))


def _walked(root: etree._Element) -> Iterator[str]:
    for event, element in etree.iterwalk(root, ("start", "end", "comment")):
        if event == "start":
            yield f"<{element.tag}"
            yield from characters(element.text or "")
        else:
            yield f"/{element.tag}" if event == "end" else "<!--"
            yield from characters(element.tail or "")


def tags(text: Shown) -> Shown:
    return [each for each in text if each[1:]]


def outside_tables(text: Shown) -> Shown:
    kept, depth = [], 0
    for each in text:
        depth -= each == "/table"
        if not depth:
            kept.append(each)
        depth += each == "<table"
    return kept


def is_only_longer(old: Shown, new: Shown) -> bool:
    """Say whether `new` is `old` with one stretch added."""
    same = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return len(new) > len(old) and old[same:] == new[len(new) - len(old) + same :]
