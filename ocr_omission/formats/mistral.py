"""Mistral OCR: Markdown for each page, with its tables, header and footer apart if so asked."""

from collections.abc import Iterator
from typing import Any

from ocr_omission.formats._json import Model, first_has_key
from ocr_omission.formats.page_output import PageOutput, marked_up

NAME = "Mistral OCR"


class _Table(Model):
    id: str
    content: str


class _Page(Model):
    index: int
    markdown: str
    tables: list[_Table] = []
    header: str = ""
    footer: str = ""


class _Reply(Model):
    pages: list[_Page]


def recognises(data: Any) -> bool:
    return first_has_key(_unwrapped(data), "pages", "markdown")


def read(data: Any) -> Iterator[PageOutput]:
    for page in _Reply.model_validate(_unwrapped(data)).pages:
        markdown = page.markdown
        for table in page.tables:
            link, content = f"[{table.id}]({table.id})", f"\n\n{table.content}\n\n"
            markdown = markdown.replace(link, content) if link in markdown else markdown + content
        text = "\n\n".join([page.header, markdown, page.footer])
        yield marked_up(text, number=page.index + 1)


def _unwrapped(data: Any) -> Any:
    """A batch job wraps each reply."""
    match data:
        case {"response": {"body": body}}:
            return body
    return data
