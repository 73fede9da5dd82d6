"""What MinerU's files share. Their items nest differently in each version, under the same keys."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ocr_omission.formats.page_output import PageOutput, marked_up
from ocr_omission.limits import MAX_PAGES

_HOLDS_TEXT = re.compile(
    r"text|html|blocks|lines|spans|list_items|(\w+_)?content|\w+_(caption|footnote|body)"
)
_FORMULAS = ("inline_equation", "interline_equation", "equation_inline", "equation")
_SPANS = ("text", "hyperlink", "code_inline", *_FORMULAS)


def markdown_of(item: Any) -> str:
    if isinstance(item, list):
        # The spans of one line follow each other without a break.
        inline = all(_is_span(part) for part in item)
        glue = " " if inline and any("bbox" in part for part in item) else "" if inline else "\n"
        return glue.join(map(markdown_of, item))
    if not isinstance(item, dict):
        return item if isinstance(item, str) else ""
    if item.get("type") == "discarded":
        return ""
    parts = {key: markdown_of(part) for key, part in item.items() if _HOLDS_TEXT.fullmatch(key)}
    text = "\n".join(parts.values())
    is_formula = item.get("type") in _FORMULAS or "math_content" in item
    return f"$${text}$$" if is_formula and text.strip() and "$$" not in text else text


def paged(pages: Mapping[int, str], carried_over: bool) -> Iterator[PageOutput]:
    """One text for the document, if a paragraph or a table was joined across pages."""
    if pages and not 0 <= min(pages) <= max(pages) < MAX_PAGES:
        raise ValueError("a page_idx is out of range")
    # A page on which nothing was read has no item, so the pages are counted and not numbered.
    texts = [pages.get(index, "") for index in range(max(pages, default=-1) + 1)]
    return (marked_up(text) for text in (["\n".join(texts)] if carried_over else texts))


def _is_span(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and item.get("type") in _SPANS
        and (isinstance(item.get("content"), str) or item["type"] == "hyperlink")
        and "index" not in item
    )
