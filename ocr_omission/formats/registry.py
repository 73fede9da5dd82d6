"""Recognise OCR output by its content, and read it into pages."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from ocr_omission.errors import LimitError
from ocr_omission.formats import alto, docling, hocr, page_xml, plain_text, tsv, xml_file
from ocr_omission.formats.json_node import Node, as_json, parse_json
from ocr_omission.formats.page_output import (
    TOO_DEEP,
    Format,
    PageOutput,
    UnknownFormatError,
    UnreadableOutputError,
    failed,
)
from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.text import decode_text

_OCR_FILES = (hocr.HOCR, tsv.TSV, alto.ALTO, page_xml.PAGE)
_TAGGED_TEXT = (docling.DOCTAGS, plain_text.DEEPSEEK)

MAX_PLAIN_TEXT_BYTES = 20_000_000
_HEAD = 1 << 16
# Markdown may open with a bracket too, as in "[ ] Yes" or "[1] Smith".
_JSON_START = re.compile(
    r'[\[\s]*(\{\s*["}]|null\s*([,\]]|$)|\[\s*\[\s*[-\d\]])|[\[\]{\s]+$|\[\s*\[\s*\]'
)
# Plain text has no signature. Under one of these names it is a damaged or unknown format.
_NEVER_PLAIN = {".json", ".jsonl", ".xml", ".alto", ".hocr", ".tsv", ".csv", ".box", ".pdf"}
# Parsers write a few of these for glyphs that they cannot name. In binary files they are common.
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_BINARY_SHARE = 0.05
_UNNAMED_GLYPHS_SHARE = 0.4
"""In Markdown of a page whose fonts name no glyph."""
_TEXT_KEYS = ("text", "Text", "content", "value", "markdown", "html", "description", "txt")
# What is left of words that were saved in an encoding without their letters.
_NO_LETTERS = re.compile(r"[?\ufffd\s]+")
_ADVICE = "Save its text as Markdown, in a file such as a.md for a.pdf, and give that"


def read_output(path: Path, encoding: str | None = None) -> list[PageOutput]:
    """Return the pages in a file of OCR output. An error names the file and the cause."""
    return _gathered(lambda: _read_file(path, encoding), path.name, str(path))


def read_data(
    data: bytes | str | dict[str, Any] | list[Any], name: str, encoding: str | None = None
) -> list[PageOutput]:
    """Return the pages of output in memory, which may be parsed JSON."""
    if isinstance(data, dict | list):
        return _gathered(lambda: _read_json(Node(as_json(data))), name, name)
    return _gathered(lambda: _read(data, name, encoding), name, name)


def _gathered(read: Callable[[], Iterable[PageOutput]], name: str, file: str) -> list[PageOutput]:
    try:
        pages = (replace(_without_placeholders(output), file=file) for output in read())
        outputs = [output.packed() if index else output for index, output in enumerate(pages)]
    except OSError as error:
        raise UnreadableOutputError(f"{name}: {error.strerror}") from error
    except MemoryError as error:
        raise UnreadableOutputError(f"{name} does not fit in memory; split it") from error
    except RecursionError as error:
        raise UnreadableOutputError(f"{name} {TOO_DEEP}") from error
    except UnknownFormatError as error:
        known = ", ".join(each.name for each in (*_OCR_FILES, *_json_formats(), *_TAGGED_TEXT))
        raise UnknownFormatError(
            f"{name} is in an unknown format. {_ADVICE}. Known formats: {known}, "
            "a PDF's text layer, and plain text, Markdown or HTML"
        ) from error
    except UnreadableOutputError as error:
        raise UnreadableOutputError(f"{name} {error}") from error
    if not outputs:
        raise UnreadableOutputError(f"{name} holds no page; it may be cut short")
    if all(output.error for output in outputs):
        raise UnreadableOutputError(f"{name} {outputs[0].error}")
    return [replace(each, error=f"{name} {each.error}") if each.error else each for each in outputs]


def _without_placeholders(output: PageOutput) -> PageOutput:
    """Empty the boxes whose text is only "???", which the engine saw and did not read."""
    if not any(_NO_LETTERS.fullmatch(block.text) for block in output.blocks):
        return output
    pairs = zip(
        (block for block in output.blocks if block.has_text), output.passages or (), strict=False
    )
    return replace(
        output,
        blocks=tuple(
            replace(b, text="") if _NO_LETTERS.fullmatch(b.text) else b for b in output.blocks
        ),
        passages=tuple(
            passage for block, passage in pairs if not _NO_LETTERS.fullmatch(block.text)
        ),
    )


def _read_file(path: Path, encoding: str | None) -> Iterable[PageOutput]:
    with path.open("rb") as stream:
        if stream.read(5) == b"%PDF-":
            return _read_pdf(path, path.name)
    refuse_large_file(path, MAX_OUTPUT_BYTES)
    return _read(path.read_bytes(), path.name, encoding)


def _read(data: bytes | str, name: str, encoding: str | None) -> Iterable[PageOutput]:
    if isinstance(data, bytes) and data.startswith(b"%PDF-"):
        return _read_pdf(data, name)
    _refuse_large(data, name, MAX_OUTPUT_BYTES)
    text = data.removeprefix("\ufeff") if isinstance(data, str) else _decoded(data, encoding)
    head = text[:_HEAD].lstrip()
    if found := _recognised((*_OCR_FILES, xml_file.OTHER_XML), head):
        return _worded(found, text)
    if _JSON_START.match(head[:1000]):
        return _read_json(Node(parse_json(text)))
    tagged = _recognised(_TAGGED_TEXT, head)
    suffix = PurePath(name).suffix.lower()
    is_utf8 = isinstance(data, str) or data.startswith(text[:_HEAD].encode(errors="replace"))
    most = _UNNAMED_GLYPHS_SHARE if suffix == ".md" and is_utf8 else _BINARY_SHARE
    if (suffix in _NEVER_PLAIN and not tagged) or _is_binary(head, most):
        raise UnknownFormatError if head else UnreadableOutputError("is empty; it may be cut short")
    _refuse_large(data, name, MAX_PLAIN_TEXT_BYTES)
    return tagged.read(text) if tagged else plain_text.read(text, plain_text.syntax_of(text, name))


def _read_pdf(file: Path | bytes, name: str) -> Iterable[PageOutput]:
    from ocr_omission.formats import pdf_text  # PDFium is slow to import

    return pdf_text.read(file, name)


@cache
def _json_formats() -> list[Format]:
    """Return the JSON formats. They are imported late, as text does not need them."""
    from ocr_omission.formats import azure, google, json_engines, json_parsers, textract

    modules = (json_engines, docling, json_parsers, textract, azure, google)
    return [each for module in modules for each in module.FORMATS]


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return decode_text(data, encoding=encoding)
    except UnicodeDecodeError as error:
        if error.encoding == "utf-8" and _is_binary(data[:_HEAD].decode("latin-1")):
            raise UnknownFormatError from error
        advice = f"is cut short, or is not {error.encoding} text. Try --encoding"
        raise UnreadableOutputError(advice) from error


def _is_binary(head: str, most: float = _BINARY_SHARE) -> bool:
    return len(_CONTROL.findall(head)) > max(2, most * len(head))


def _read_json(whole: Node) -> Iterator[PageOutput]:
    """Read one reply, or a list with one for each page or document."""
    unnamed: set[object] = set()
    for reply in _replies(whole):
        if not (found := _recognised(_json_formats(), reply)):
            if not reply.has("error Error"):
                raise UnknownFormatError
            yield failed(reply["error Error"].value)
            continue
        outputs = list(_worded(found, reply))
        _refuse_unread_text(found, reply, outputs)
        if found.name == "olmOCR" and reply.has("text") and not outputs[0].source:
            # A run that is resumed may write a document twice.
            if reply["text"].text in unnamed:
                continue
            if unnamed:
                raise UnreadableOutputError("holds several documents, and no Source-File for each")
            unnamed.add(reply["text"].text)
        yield from outputs


def _replies(node: Node) -> list[Node]:
    served = "layoutParsingResults ocrResults"  # by PaddleOCR's HTTP service
    result = node["result"] if node.has("result") else node
    if result.first(served):
        return list(result[served])
    if not isinstance(node.value, list) or _recognised(_json_formats(), node):
        return [node]
    is_of_objects = isinstance(node.value[0], dict)
    return [reply for part in node for reply in _replies(part)] if is_of_objects else list(node)


def _recognised(formats: Iterable[Format], content: str | Node) -> Format | None:
    return next((each for each in formats if each.recognises(content)), None)


def _worded(found: Format, content: str | Node) -> Iterator[PageOutput]:
    try:
        yield from found.read(content)
    except ValueError as error:
        raise UnreadableOutputError(f"is not valid {found.name}: {error}") from error


def _refuse_unread_text(found: Format, reply: Node, outputs: list[PageOutput]) -> None:
    """Raise an error if a reply holds text that we did not find, as an unknown variant may."""
    if any(page.error or page.continued or page.passages is not None for page in outputs):
        return
    if any(isinstance(text, str) and text.strip() for text in reply.values_of(*_TEXT_KEYS)):
        raise UnreadableOutputError(
            f"looks like {found.name}, but its text is stored in an unknown structure. " + _ADVICE
        )


def _refuse_large(data: bytes | str, name: str, limit: int) -> None:
    if len(data) > limit:
        raise LimitError(
            f"{name} has {len(data) / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB. "
            "Split it into smaller files."
        )
