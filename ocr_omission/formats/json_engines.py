"""The JSON of OCR engines, which place each line or word: RapidOCR, PaddleOCR and docTR."""

from collections.abc import Iterator

from ocr_omission.formats.json_node import Node
from ocr_omission.formats.page_output import Format, PageOutput, boxed, cell_at

_PADDLE_PDF_DPI = 144
_UNWARPED = (
    "PaddleOCR unwarped the page before reading it, so its boxes do not match the original. "
    "Run it with --use_doc_unwarping False."
)


def _is_rapidocr(reply: Node) -> bool:
    """Recognise RapidOCR's `result.to_json()`, which is null for an empty page."""
    return reply.value in (None, []) or (reply.first().has("txt") and reply.first().has("box"))


def _rapidocr(reply: Node) -> Iterator[PageOutput]:
    yield boxed(line["txt"].placed(line["box"].points, line["score"].score) for line in reply)


def _is_paddleocr2(reply: Node) -> bool:
    """Recognise lines of `[quad, [text, score]]`, or RapidOCR 1's `[quad, text, score]`."""
    match reply.value:
        case [[[[_, _], *_], [str(), _]], *_] | [[[[_, _], *_], str(), _], *_]:
            return True
    return False


def _paddleocr2(reply: Node) -> Iterator[PageOutput]:
    lines = []
    for quad, *rest in reply:
        text, score = rest[0] if len(rest) == 1 else rest
        lines.append(text.placed(quad.points, score.score))
    yield boxed(lines, dpi=_PADDLE_PDF_DPI)


def paddle_result(reply: Node) -> Node:
    """Unwrap a result from the "res" of `result.json` or the HTTP service's "prunedResult"."""
    return reply["res prunedResult"] if reply.has("res prunedResult") else reply


def paddle_page_number(result: Node) -> int | None:
    return None if result["pageIndex"].value is None else result["pageIndex"].count + 1


def _paddleocr3(reply: Node) -> Iterator[PageOutput]:
    result = paddle_result(reply)
    lines, preprocessing = result["overallOcrRes"] or result, result["docPreprocessorRes"]
    texts, outlines = list(lines["recTexts"]), list(lines["recPolys"] or lines["recBoxes"])
    if len(outlines) != len(texts):
        raise ValueError(f"it has {len(texts)} texts and {len(outlines)} boxes")
    if (angle := preprocessing["angle"].count) not in (-1, 0, 90, 180, 270):
        raise ValueError("its angle is not a multiple of 90 degrees")
    scores = dict(enumerate(score.score for score in lines["recScores"]))
    yield boxed(
        (text.placed(outlines[at].points, scores.get(at)) for at, text in enumerate(texts)),
        dpi=_PADDLE_PDF_DPI,
        number=paddle_page_number(result),
        turned=max(0, angle),
        caveat=_UNWARPED if preprocessing["modelSettings"]["useDocUnwarping"] else None,
    )


def _is_doctr(reply: Node) -> bool:
    page = reply.first("pages") or reply
    return page.has("page_idx") and page.has("dimensions")


def _doctr(reply: Node) -> Iterator[PageOutput]:
    """Read the export of a document or a page, with any `predictions` of key information."""
    for page in reply["pages"] or [reply]:
        words = page.each("blocks", "lines", "words")
        words += [word for _, group in page["predictions"].fields() for word in group]
        placed = [w["value"].placed(w["geometry"].points, w["confidence"].score) for w in words]
        for index, table in enumerate(page["tables"]):
            for each in table["cells"]:
                top, left = each["row_start"].count, each["col_start"].count
                spans = each["row_end"].count - top + 1, each["col_end"].count - left + 1
                cell, points = cell_at(index, top, left, *spans), each["geometry"].points
                placed.append(each["value"].placed(points, each["confidence"].score, cell))
        number, has_tables = page["page_idx"].count + 1, bool(page["tables"])
        yield boxed(placed, (1, 1), unit="fraction", number=number, has_tables=has_tables)


def _is_paddleocr3(reply: Node) -> bool:
    """Recognise an OCR result, but not the raw OCR pass inside a parser's result."""
    result = paddle_result(reply)
    return result.has("recTexts overallOcrRes") and not result.has("parsingResList")


FORMATS = (
    Format("RapidOCR", _is_rapidocr, _rapidocr),
    Format("PaddleOCR 2", _is_paddleocr2, _paddleocr2),
    Format("PaddleOCR 3", _is_paddleocr3, _paddleocr3),
    Format("docTR", _is_doctr, _doctr),
)
