"""The JSON of document parsers, whose text is Markdown, HTML or TeX."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ocr_omission.formats import mineru
from ocr_omission.formats.json_engines import paddle_page_number, paddle_result
from ocr_omission.formats.json_node import Node
from ocr_omission.formats.markup.printout import TICKED, UNTICKED
from ocr_omission.formats.page_output import (
    Format,
    PageOutput,
    Passage,
    boxed,
    counted,
    failed,
    parsed,
    stated_size,
    unfinished,
)

_REFERENCE = re.compile(r"""<content-ref src=["']([^"']*)["']></content-ref>""")


def _is_marker(reply: Node) -> bool:
    """Recognise Marker's tree, or its flat chunks."""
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
    """Yield a block's HTML, with the children that it refers to in their places."""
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
    """Return the reply, without the wrapper that a batch job adds."""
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
    """Recognise a document's line of olmOCR's JSONL, or its model's reply for one page."""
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
        passages.append(content.formula() if is_formula else content.passage())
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
    return counted(pages, pages if is_chunked else ())


def _is_llamaparse(reply: Node) -> bool:
    """Recognise a result of version 1, or version 2's job with the forms that were asked for."""
    if reply.has("job_metadata") and reply.has("markdown text pages"):
        return True
    page = reply.first("pages")
    is_fast = page.has("text") and page.has("page") and page.has("status")
    return (reply.has("job") and reply["job"].has("status")) or page.has("md") or is_fast


def _llamaparse(reply: Node) -> Iterator[PageOutput]:
    """Read the Markdown or, in fast mode, which writes none, the text."""
    if (status := reply["job"]["status"].text) not in ("", "COMPLETED"):
        yield unfinished(status, reply["job"]["error_message"].text)
    elif isinstance((whole := reply["markdown text"]).value, str):
        yield parsed([whole.passage("markdown" if reply.has("markdown") else "plain")])
    elif pages := reply["pages"] or reply["markdown"]["pages"]:
        yield from map(_llamaparse_page, pages)
    elif reply["markdown_full"]:
        yield parsed([reply["markdown_full"].passage()])
    elif pages := reply["text"]["pages"]:
        yield from map(_llamaparse_page, pages)
    elif reply["text_full"]:
        yield parsed([reply["text_full"].passage("plain")])
    else:
        yield PageOutput(error='holds no Markdown. Ask LlamaParse for it with expand=["markdown"]')


def _llamaparse_page(page: Node) -> PageOutput:
    number, markdown = page["page_number page"].count or None, page["markdown md"]
    if page["error"]:
        return failed(page["error"].value, number)
    body = page["text"].passage("plain") if markdown.value is None else markdown.passage()
    if body.text.strip() == "NO_CONTENT_HERE":
        body = body._replace(text="")
    # Its header and footer may stand in the Markdown too.
    head, foot = (
        []
        if re.search(rf"(?<!\w){re.escape(part.text.strip())}(?!\w)", body.text)
        else [part.passage()]
        for part in (page["header pageHeaderMarkdown"], page["footer pageFooterMarkdown"])
    )
    return parsed([*head, body, *foot], number=number)


def _dots(reply: Node) -> Iterator[PageOutput]:
    passages = (
        part["text"].formula() if part["category"].text == "Formula" else part["text"].passage()
        for part in reply
    )
    yield parsed(passages, has_tables=True)


def _is_surya(reply: Node) -> bool:
    """Recognise a page, or `results.json`, which has each document's pages under its name."""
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
    *mineru.FORMATS,
    Format("Unstructured", lambda r: r.first().has("element_id"), _unstructured),
    Format("LlamaParse", _is_llamaparse, _llamaparse),
    Format("dots.ocr", lambda r: r.first().has("category") and r.first().has("bbox"), _dots),
    Format("Surya", _is_surya, _surya),
    Format("PyMuPDF4LLM", lambda r: r.has("toc_items") and r.has("text"), _page_chunk),
)
