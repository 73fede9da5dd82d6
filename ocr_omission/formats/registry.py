"""Recognise OCR output by its content, and read it into pages.

A format is a module with a `NAME` and a `read`. It is listed here by the syntax that it is written
in or, if that is JSON, in `_json_replies.py`.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ocr_omission.errors import LimitError
from ocr_omission.formats import (
    _json_replies,
    alto,
    deepseek,
    doctags,
    hocr,
    page_xml,
    pdf_text,
    plain_text,
    tesseract_tsv,
)
from ocr_omission.formats._json import parse_json
from ocr_omission.formats._packed import PackedBlocks
from ocr_omission.formats._wording import read_worded
from ocr_omission.formats._xml import root_name
from ocr_omission.formats.page_output import PageOutput, UnknownFormatError, UnreadableOutputError
from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.text import decode_text

_XML = (alto, page_xml)
_TABULAR = (hocr, tesseract_tsv)
_TAGGED_TEXT = (doctags, deepseek)

MAX_PLAIN_TEXT_BYTES = 20_000_000
_HEAD_BYTES = 1 << 16
# Markdown may open with a bracket too, as in "[ ] Yes" or "[1] Smith".
_JSON_START = re.compile(
    r'[\[\s]*(\{\s*["}]|null\s*([,\]]|$)|\[\s*\[\s*[-\d\]])|[\[\]{\s]+$|\[\s*\[\s*\]'
)
_XML_START = re.compile(r"<\?xml|<!DOCTYPE\s+(?!(?i:html))|(?s:<!--.*?)?<(\w+:)?(alto|PcGts)\b")
_XHTML = re.compile(r"<html\b", re.IGNORECASE)
# Plain text has no signature. Under one of these names it is a damaged or unknown format.
_NEVER_PLAIN = {".json", ".jsonl", ".xml", ".alto", ".hocr", ".tsv", ".csv", ".box", ".pdf"}
# Parsers write a few of these for glyphs that they cannot name. In binary files they are common.
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_BINARY_SHARE = 0.05


def read_output(path: Path, encoding: str | None = None) -> list[PageOutput]:
    """The pages in a file of OCR output. An error names the file and the cause."""
    return _gathered(lambda: _read_file(path, encoding), path.name, str(path))


def read_data(
    data: bytes | str | dict[str, Any] | list[Any], name: str, encoding: str | None = None
) -> list[PageOutput]:
    """The same for output in memory, which may be parsed JSON."""
    if isinstance(data, dict | list):
        return _gathered(lambda: _json_replies.read(data), name, name)
    return _gathered(lambda: _read(data, name, encoding), name, name)


def _gathered(read: Callable[[], Iterator[PageOutput]], name: str, file: str) -> list[PageOutput]:
    try:
        outputs = [
            replace(
                output, file=file, blocks=PackedBlocks(output.blocks) if index else output.blocks
            )
            for index, output in enumerate(read())
        ]
    except OSError as error:
        raise UnreadableOutputError(f"{name}: {error.strerror}") from error
    except MemoryError as error:
        raise UnreadableOutputError(f"{name} does not fit in memory; split it") from error
    except UnicodeDecodeError as error:
        raise UnreadableOutputError(
            f"{name} is cut short, or is not {error.encoding} text. Try --encoding"
        ) from error
    except UnknownFormatError as error:
        readers = (*_TABULAR, *_XML, *_json_replies.FORMATS, *_TAGGED_TEXT, pdf_text, plain_text)
        known = ", ".join(reader.NAME for reader in readers)
        raise UnknownFormatError(f"{name} is in an unknown format. Known are: {known}") from error
    except UnreadableOutputError as error:
        raise UnreadableOutputError(f"{name} {error}") from error
    if not outputs:
        raise UnreadableOutputError(f"{name} holds no page; it may be cut short")
    if all(output.error for output in outputs):
        raise UnreadableOutputError(f"{name} {outputs[0].error}")
    return [replace(each, error=f"{name} {each.error}") if each.error else each for each in outputs]


def _read_file(path: Path, encoding: str | None) -> Iterator[PageOutput]:
    with path.open("rb") as stream:
        if stream.read(5) == b"%PDF-":
            return pdf_text.read(path, path.name)
    refuse_large_file(path, MAX_OUTPUT_BYTES)
    return _read(path.read_bytes(), path.name, encoding)


def _read(data: bytes | str, name: str, encoding: str | None) -> Iterator[PageOutput]:
    def text() -> str:
        return (
            data.removeprefix("\ufeff")
            if isinstance(data, str)
            else decode_text(data, encoding=encoding)
        )

    if isinstance(data, bytes) and data.startswith(b"%PDF-"):
        return pdf_text.read(data, name)
    _refuse_large(data, name, MAX_OUTPUT_BYTES)
    start = data[:_HEAD_BYTES]
    head = start if isinstance(start, str) else start.decode(json.detect_encoding(start), "replace")
    head = head.lstrip("\ufeff").lstrip()
    never_plain = PurePath(name).suffix.lower() in _NEVER_PLAIN
    for reader in _TABULAR:
        if reader.recognises(head):
            return read_worded(reader, text())
    if _XML_START.match(head) and not _XHTML.search(head[:1000]):
        # Text that is decoded already must not be decoded again as its declaration says.
        return _read_xml(
            data
            if isinstance(data, bytes)
            else re.sub(r"\A\s*<\?xml[^>]*>", "", text()).encode(errors="replace")
        )
    if _JSON_START.match(head[:1000]):
        return _json_replies.read(parse_json(text()))
    tagged = next((reader for reader in _TAGGED_TEXT if reader.recognises(head)), None)
    if (never_plain and not tagged) or len(_CONTROL.findall(head)) > max(
        2, _BINARY_SHARE * len(head)
    ):
        raise UnknownFormatError if head else UnreadableOutputError("is empty; it may be cut short")
    _refuse_large(data, name, MAX_PLAIN_TEXT_BYTES)
    return tagged.read(text()) if tagged else plain_text.read(text(), name)


def _read_xml(data: bytes) -> Iterator[PageOutput]:
    root = root_name(data)
    for reader in _XML:
        if root == reader.ROOT:
            return read_worded(reader, data)
    raise UnknownFormatError


def _refuse_large(data: bytes | str, name: str, limit: int) -> None:
    if len(data) > limit:
        raise LimitError(
            f"{name} has {len(data) / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB. "
            "Split it into smaller files."
        )
