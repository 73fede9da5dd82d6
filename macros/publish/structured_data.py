"""A page in schema.org's terms, for search engines."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import lxml.html

from macros.publish.article import Article

_HEADINGS = ("h1", "h2", "h3")


def describe(article: Article, address: str, image: str) -> list[dict[str, Any]]:
    draft = article.draft
    common = {"@context": "https://schema.org", "url": address, "inLanguage": draft.edition.lang}
    things: list[dict[str, Any]] = [
        {
            **common,
            "@type": "TechArticle",
            "headline": draft.title,
            "description": draft.description,
            **({"dateModified": article.date.isoformat()} if article.date else {}),
            **({"datePublished": draft.date.isoformat()} if draft.date else {}),
            # With no type, since nothing says whether it is a person or a group.
            **({"author": {"name": article.author}} if article.author else {}),
            "image": image,
        }
    ]
    questions = [
        {"@type": "Question", "name": name, "acceptedAnswer": {"@type": "Answer", "text": answer}}
        for name, answer in _questions(draft.html)
    ]
    if questions:
        things.append({**common, "@type": "FAQPage", "mainEntity": questions})
    return things


def _questions(html: str) -> Iterator[tuple[str, str]]:
    """Each heading that asks something, with the paragraphs under it."""
    for heading in lxml.html.fragment_fromstring(html, create_parent=True).iter("h2", "h3"):
        section = takewhile(lambda element: element.tag not in _HEADINGS, heading.itersiblings())
        answer = " ".join(_text(element) for element in section if element.tag == "p")
        if _text(heading).endswith(("?", "？")) and answer:
            yield _text(heading), answer


def _text(element: lxml.html.HtmlElement) -> str:
    return " ".join(element.text_content().split())
