"""Marker: its JSON tree, or its flat chunks. Each block's text is HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ocr_omission.formats._json import Model, first_has_key, has_key
from ocr_omission.formats.page_output import PageOutput, marked_up

NAME = "Marker"
_REFERENCE = re.compile(r"""<content-ref src=["']([^"']*)["']></content-ref>""")


class _Block(Model):
    id: str = ""
    html: str = ""
    children: list["_Block"] = []


class _Document(Model):
    children: list[_Block] = []
    blocks: list[_Block] = []
    page_info: dict[int, Any] = {}


def recognises(data: Any) -> bool:
    if has_key(data, "block_type"):
        return data["block_type"] in ("Document", "Page")
    chunks = has_key(data, "page_info") and has_key(data, "blocks")
    return chunks or first_has_key(data, "children", "block_type")


def read(data: Any) -> Iterator[PageOutput]:
    document = _Document.model_validate(
        {"children": [data]} if data.get("block_type") == "Page" else data
    )
    pages = defaultdict(list, {index: list[str]() for index in document.page_info})
    for position, block in enumerate(document.children or document.blocks):
        # A chunk's own `page` is that of its block, and not always its page's.
        named = re.match(r"/page/(\d{1,6})/", block.id)
        pages[int(named[1]) if named else position].append(_html(block))
    for index, parts in sorted(pages.items()):
        yield marked_up("\n\n".join(parts), number=index + 1)


def _html(block: _Block) -> str:
    """A table has its whole HTML and its cells as well; other parents only refer to theirs."""
    if block.html.strip() and not _REFERENCE.search(block.html):
        return block.html
    children = {child.id: child for child in block.children}
    if not block.html.strip():
        return "\n\n".join(map(_html, block.children))
    return _REFERENCE.sub(
        lambda to: f"\n{_html(children.pop(to[1]))}\n" if to[1] in children else "", block.html
    )
