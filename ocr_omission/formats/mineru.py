"""MinerU's JSON. Its items nest differently in each version, under the same keys."""

import re
from collections.abc import Iterator

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Passage,
    counted,
)

_HOLDS_TEXT = re.compile(
    r"text|html|blocks|lines|spans|list_items|(\w+_)?content|(\w+_)?(caption|footnote)s?|\w+_body"
)
_FORMULAS = ("inline_equation", "interline_equation", "equation_inline", "equation")
_SPANS = ("text", "hyperlink", "code_inline", *_FORMULAS)
_PICTURES = ("image", "image_body", "chart", "chart_body")
_TAGS = {"superscript": "sup", "subscript": "sub", "strikethrough": "del"}


def _mineru_text(item: Node, kind: object = None, key: str = "") -> Iterator[Passage]:
    if isinstance(item.value, str):
        if kind in _FORMULAS or key == "math_content":
            yield item.formula()
        elif kind in _PICTURES and key == "content":  # what a model saw in the picture
            yield item.passage(style="unprinted")
        else:
            is_code = kind == "code_body" and "```" not in item.text
            yield item.passage("plain" if is_code else "markdown")
    elif isinstance(item.value, list) and item and all(map(_is_span, item)):
        glue = " " if item.first().has("bbox") else ""
        yield Passage(glue.join(map(_span_text, item)), "markdown", item.origin)
    elif isinstance(item.value, list):
        for part in item:
            yield from _mineru_text(part)
    elif isinstance(item.value, dict) and (kind := item["type"].value or kind) != "discarded":
        parts = [(key, part) for key, part in item.fields() if _HOLDS_TEXT.fullmatch(key)]
        # As in its Markdown, a table's caption comes before it, and any footnote last.
        parts.sort(key=lambda p: ("footnote" in p[0]) - (kind == "table" and "caption" in p[0]))
        for key, part in parts:
            yield from _mineru_text(part, kind, key)


def _is_span(item: Node) -> bool:
    if not item.has("type") or item["type"].value not in _SPANS or item.has("index"):
        return False
    is_block = item.has("bbox") and "/spans/" not in item.pointer
    return not is_block and (isinstance(item["content"].value, str) or item.has("url"))


def _span_text(span: Node) -> str:
    content = span["content"]
    text = "".join(map(_span_text, content)) if isinstance(content.value, list) else content.text
    if span["type"].value in _FORMULAS and text.strip() and "$$" not in text:
        return f"<math>{text.replace('<', '&lt;')}</math>"
    for tag in (_TAGS[style.text] for style in span["styles"] if style.text in _TAGS):
        text = f"<{tag}>{text}</{tag}>"
    return text


def _is_content_list(reply: Node) -> bool:
    """Recognise items in reading order or, in version 2, a list of them for each page."""
    if isinstance(reply.first().value, list):
        first = next((page.first() for page in reply if page), Node(None))
        return first.has("type") and isinstance(first["content"].value, dict)
    return reply.first().has("page_idx") and reply.first().has("type")


def _content_list(reply: Node) -> Iterator[PageOutput]:
    pages: dict[int, list[Passage]] = {}
    moved = set()
    for position, entry in enumerate(reply):
        is_page = isinstance(entry.value, list)
        if not (is_page or entry.has("page_idx")):
            raise ValueError(f"item {position} has no page_idx")
        index = position if is_page else entry["page_idx"].count
        passages = pages.setdefault(index, [])
        for item in entry if is_page else [entry]:
            passages += _mineru_text(item)
            # What was joined to the page before leaves an empty item behind.
            is_joinable = index and item["type"].value in ("text", "paragraph", "table")
            if is_joinable and not any(passage.text.strip() for passage in passages):
                moved.add(index)
    return counted(pages, moved)


def _is_middle(reply: Node) -> bool:
    """Recognise the `middle` file, or MinerU 4's `structured_content`."""
    return reply.has("pdf_info") or (reply.has("is_full_document") and reply.has("pages"))


def _middle(reply: Node) -> Iterator[PageOutput]:
    """Read each page's blocks, without those that MinerU discarded."""
    pages, moved = {}, set()
    for page in reply["pdf_info pages"]:
        index, blocks = page["page_idx"].count, page["para_blocks blocks preproc_blocks"]
        pages[index] = [passage for block in blocks for passage in _mineru_text(block)]
        if any(blocks.values_of("cross_page")) or any(blocks.first().values_of("lines_deleted")):
            moved.add(index)
    return counted(pages, moved)


FORMATS = (
    Format("MinerU content_list", _is_content_list, _content_list),
    Format("MinerU middle", _is_middle, _middle),
)
