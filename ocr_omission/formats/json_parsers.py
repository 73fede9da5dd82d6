"""The JSON of document parsers, whose text is Markdown, HTML or TeX."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ocr_omission.formats.json_engines import paddle_page_number, paddle_result
from ocr_omission.formats.json_node import Node
from ocr_omission.formats.json_services import unfinished
from ocr_omission.formats.markup.printout import TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Passage,
    boxed,
    failed,
    parsed,
    stated_size,
)
from ocr_omission.limits import MAX_PAGES


def _counted(pages: Mapping[int, list[Passage]], moved: Collection[int]) -> Iterator[PageOutput]:
    """A page on which nothing was read has no item, so the pages are counted and not numbered."""
    if pages and not 0 <= min(pages) <= max(pages) < MAX_PAGES:
        raise ValueError("a page's number is out of range")
    for index in range(max(pages, default=-1) + 1):
        yield parsed(pages.get(index, ()), moved=index in moved, has_tables=True)


def _formula(node: Node) -> Passage:
    """With or without its dollar signs."""
    return node.passage("markdown" if "$$" in node.text else "tex")


# MinerU's items nest differently in each version, under the same keys.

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
            yield _formula(item)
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
    """Items in reading order or, in version 2, a list of them for each page."""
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
    return _counted(pages, moved)


def _is_middle(reply: Node) -> bool:
    """Or MinerU 4's `structured_content`."""
    return reply.has("pdf_info") or (reply.has("is_full_document") and reply.has("pages"))


def _middle(reply: Node) -> Iterator[PageOutput]:
    """What counts is its result, and not the blocks that it discarded."""
    pages, moved = {}, set()
    for page in reply["pdf_info pages"]:
        index, blocks = page["page_idx"].count, page["para_blocks blocks preproc_blocks"]
        pages[index] = [passage for block in blocks for passage in _mineru_text(block)]
        if any(blocks.values_of("cross_page")) or any(blocks.first().values_of("lines_deleted")):
            moved.add(index)
    return _counted(pages, moved)


_REFERENCE = re.compile(r"""<content-ref src=["']([^"']*)["']></content-ref>""")


def _is_marker(reply: Node) -> bool:
    """Its tree, or its flat chunks."""
    if reply.has("block_type"):
        return reply["block_type"].value in ("Document", "Page")
    is_chunks = reply.has("page_info") and reply.has("blocks")
    return is_chunks or reply.first("children").has("block_type")


def _marker(reply: Node) -> Iterator[PageOutput]:
    pages: dict[int, list[Passage]] = {int(index): [] for index, _ in reply["page_info"].fields()}
    is_page = reply["block_type"].text == "Page"
    for position, block in enumerate([reply] if is_page else reply["children"] or reply["blocks"]):
        # A chunk's own `page` is that of its block, and not always its page's.
        named = re.match(r"/page/(\d{1,6})/", block["id"].text)
        pages.setdefault(int(named[1]) if named else position, []).extend(_marker_text(block))
    return (parsed(passages, number=index + 1) for index, passages in sorted(pages.items()))


def _marker_text(block: Node) -> Iterator[Passage]:
    """A table has its whole HTML and its cells as well; other parents only refer to theirs."""
    own = block["html"].passage("html")
    if not own.text.strip():
        yield from (passage for child in block["children"] for passage in _marker_text(child))
    children = {child["id"].text: child for child in block["children"]}
    for index, part in enumerate(_REFERENCE.split(own.text)):
        if index % 2 and part in children:
            yield from _marker_text(children.pop(part))
        elif part and not index % 2:
            yield own._replace(text=part)


def _mistral_body(reply: Node) -> Node:
    """A batch job wraps each reply."""
    return (
        reply["response"]["body"]
        if reply.has("response") and reply["response"].has("body")
        else reply
    )


def _mistral(reply: Node) -> Iterator[PageOutput]:
    for page in _mistral_body(reply)["pages"]:
        passages, rest = [page["header"].passage()], page["markdown"].passage()
        for table in page["tables"]:
            before, _, after = rest.text.partition(f"[{table['id'].text}]({table['id'].text})")
            passages += [rest._replace(text=before), table["content"].passage()]
            rest = rest._replace(text=after)
        yield parsed([*passages, rest, page["footer"].passage()], number=page["index"].count + 1)


def _is_olmocr(reply: Node) -> bool:
    """A line of its JSONL, which is a document, or its model's reply for one page."""
    if reply.has("text"):
        return reply["source"].value == "olmocr" or reply["attributes"].has("pdf_page_numbers")
    return reply.has("natural_text")


def _olmocr(reply: Node) -> Iterator[PageOutput]:
    whole = reply["text natural_text"].passage()
    source = reply["metadata"]["Source-File"].text or None
    for start, stop, number in (pages := reply["attributes"]["pdf_page_numbers"]):
        part = whole._replace(text=whole.text[start.count : stop.count])
        yield parsed([part], number=number.count, source=source)
    if not pages:
        yield parsed([whole], source=source)


def _paddle(reply: Node) -> Iterator[PageOutput]:
    result, passages, moved = paddle_result(reply), [], False
    for block in result["parsingResList"]:
        label, content = block["blockLabel"].text, block["blockContent"]
        is_formula = label in ("formula", "display_formula", "inline_formula")
        passages.append(_formula(content) if is_formula else content.passage())
        moved |= label == "table" and not content.text.strip()
    yield parsed(passages, number=paddle_page_number(result), moved=moved, has_tables=True)


def _unstructured(reply: Node) -> Iterator[PageOutput]:
    pages: dict[int, list[Passage]] = defaultdict(list)
    for element in reply:
        kind, html = element["type"].text, element["metadata"]["text_as_html"]
        passages = pages[max(element["metadata"]["page_number"].count, 1) - 1]
        if element.has("checked") or kind.endswith(("Checked", "Unchecked")):
            is_ticked = element["checked"] or kind.endswith("Checked")
            passages.append(Passage(TICKED if is_ticked else UNTICKED, origin=element.origin))
        is_table = html and kind.startswith("Table")
        passages.append(html.passage("html") if is_table else element["text"].passage("plain"))
    # A chunk may run over several pages, and names the first.
    is_chunked = any(element["type"].text == "CompositeElement" for element in reply)
    return _counted(pages, pages if is_chunked else ())


def _is_llamaparse(reply: Node) -> bool:
    """Version 2 has the job with the forms that were asked for. Version 1 has pages with `md`."""
    return (reply.has("job") and reply["job"].has("status")) or reply.first("pages").has("md")


def _llamaparse(reply: Node) -> Iterator[PageOutput]:
    if (status := reply["job"]["status"].text) not in ("", "COMPLETED"):
        yield unfinished(status, reply["job"]["error_message"].text)
        return
    if pages := reply["pages"] or reply["markdown"]["pages"]:
        yield from map(_llamaparse_page, pages)
    elif reply["markdown_full"]:
        yield parsed([reply["markdown_full"].passage()])
    else:
        yield PageOutput(error='holds no Markdown. Ask LlamaParse for it with expand=["markdown"]')


def _llamaparse_page(page: Node) -> PageOutput:
    number, body = page["page_number page"].count or None, page["markdown md"].passage()
    if page["error"]:
        return failed(page["error"].value, number)
    # Its header and footer may stand in the Markdown too.
    head, foot = (
        [] if part.text in body.text else [part.passage()]
        for part in (page["header"], page["footer"])
    )
    return parsed([*head, body, *foot], number=number)


def _dots(reply: Node) -> Iterator[PageOutput]:
    passages = (
        _formula(part["text"]) if part["category"].text == "Formula" else part["text"].passage()
        for part in reply
    )
    yield parsed(passages, has_tables=True)


def _is_surya(reply: Node) -> bool:
    """A page, or `results.json`, which has the pages of each document under its name."""
    documents = reply.fields() if isinstance(reply.value, dict) else ()
    page = next((pages.first() for _, pages in documents), reply)
    return any(each.has("image_bbox") and each.has("blocks text_lines") for each in (page, reply))


def _surya(reply: Node) -> Iterator[PageOutput]:
    documents = [(None, [reply])] if reply.has("image_bbox") else reply.fields()
    for name, page in ((name, page) for name, pages in documents for page in pages):
        fields = {"number": page["page"].count or None, "source": name}
        if page.has("blocks"):
            blocks = sorted(page["blocks"], key=lambda block: block["reading_order"].count)
            yield parsed((block["html"].passage("html") for block in blocks), **fields)
            continue
        placed = []  # Before it read whole blocks, it read lines.
        for line in page["text_lines"]:
            passage, points = line["text"].passage("html"), line["polygon"].points
            block, _ = line.placed(points, line["confidence"].score, text=passage.printed.strip())
            placed.append((block, passage))
        yield boxed(placed, stated_size(*page["image_bbox"].points[-1]), **fields)


def _page_chunk(reply: Node) -> Iterator[PageOutput]:
    number = reply["metadata"]["page_number page"].count or None
    yield parsed([reply["text"].passage()], number=number)


FORMATS = (
    Format(
        "PP-StructureV3 or PaddleOCR-VL", lambda r: paddle_result(r).has("parsingResList"), _paddle
    ),
    Format("Marker", _is_marker, _marker),
    Format("Mistral OCR", lambda r: _mistral_body(r).first("pages").has("markdown"), _mistral),
    Format("olmOCR", _is_olmocr, _olmocr),
    Format("MinerU content_list", _is_content_list, _content_list),
    Format("MinerU middle", _is_middle, _middle),
    Format("Unstructured", lambda r: r.first().has("element_id"), _unstructured),
    Format("LlamaParse", _is_llamaparse, _llamaparse),
    Format("dots.ocr", lambda r: r.first().has("category") and r.first().has("bbox"), _dots),
    Format("Surya", _is_surya, _surya),
    Format("PyMuPDF4LLM", lambda r: r.has("toc_items") and r.has("text"), _page_chunk),
)
