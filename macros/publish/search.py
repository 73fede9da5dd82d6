"""What search looks through: all that a language's finished pages print, section by section."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

import lxml.html
from lxml.html.defs import block_tags

from macros.edition import Edition
from macros.publish.draft import Draft

INDEX = "search/search_index.json"

_HEADINGS = ("h1", "h2", "h3")
_SET_APART = {*block_tags, "br", "figcaption", "label", "small", "summary"}
_UNPRINTED = ("script", "style", "title")


def index(pages: Iterable[tuple[Draft, str]], edition: Edition) -> bytes:
    """The index of one language, from each of its pages with its finished HTML."""
    docs = [
        section
        for draft, html in pages
        if not _is_excluded(draft.meta.get("search"))
        for section in _sections(draft, html)
    ]
    # A language without these lists is searched without them.
    synonyms, stop_words = (
        edition.labels.wording(key, edition.lang) or ""
        for key in ("search_synonyms", "search_stop_words")
    )
    contents = {
        "docs": docs,
        "synonyms": [group for line in synonyms.splitlines() if (group := _terms(line))],
        "stop_words": _terms(stop_words),
    }
    return json.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode()


def _terms(listed: str) -> list[str]:
    return [term.strip().lower() for term in re.split("[,，、\n]", listed) if term.strip()]


def _keywords(draft: Draft) -> str:
    """The page's name in the header, and its `keywords`, which are a list or one line."""
    given = draft.meta.get("keywords") or []
    keywords = [draft.meta.get("nav"), *(given if isinstance(given, list) else [given])]
    return ", ".join(str(keyword) for keyword in keywords if keyword)


def _is_excluded(setting: object) -> bool:
    return isinstance(setting, Mapping) and bool(setting.get("exclude"))


def _sections(draft: Draft, html: str) -> Iterator[dict[str, str]]:
    body = lxml.html.fragment_fromstring(html, create_parent=True)
    for element in list(body.iter(*_UNPRINTED)):
        element.drop_tree()
    # Ticks and labels that a chart's panels repeat would fill a result's excerpt.
    for figure in body.iter("figure"):
        labels = list(figure.iter("text"))
        words = dict.fromkeys(label.text_content() for label in labels)
        for label in labels:
            label.drop_tree()
        figure.tail = f"{' '.join(words)} {figure.tail or ''}"
    for element in body.iter(*_SET_APART):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"

    sections: list[tuple[str, str, list[str]]] = [("", draft.title, [])]
    for element in body.iterchildren("*"):
        if element.tag in _HEADINGS and element.get("id"):
            sections.append((f"#{element.get('id')}", element.text_content(), []))
        else:
            sections[-1][2].extend((element.text_content(), element.tail or ""))
    keywords = _keywords(draft)
    for anchor, title, texts in sections:
        if (text := " ".join("".join(texts).split())) or anchor:
            yield {
                "location": draft.path.removeprefix(draft.edition.home) + anchor,
                "page": str(draft.meta.get("nav", draft.title)),
                "title": " ".join(title.split()),
                "keywords": keywords,
                "text": text,
            }
            keywords = ""  # They lead to the top of the page.
