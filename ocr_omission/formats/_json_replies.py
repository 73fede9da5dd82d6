"""Which JSON format a reply is in. A file may hold one reply, or one for each page or document."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ocr_omission.formats import (
    azure,
    cloud_vision,
    docling,
    doctr,
    document_ai,
    marker,
    mineru_content_list,
    mineru_middle,
    mistral,
    olmocr,
    paddle_parsing,
    paddleocr2,
    paddleocr3,
    rapidocr,
    textract,
)
from ocr_omission.formats._json import has_key, values_of
from ocr_omission.formats._wording import read_worded
from ocr_omission.formats.page_output import (
    ErrorReplyError,
    PageOutput,
    UnknownFormatError,
    UnreadableOutputError,
)

FORMATS = (
    *(rapidocr, paddleocr2, paddle_parsing, paddleocr3, docling, doctr, marker, mistral, olmocr),
    *(mineru_content_list, mineru_middle, textract, azure, cloud_vision, document_ai),
)
_TEXT_KEYS = ("text", "Text", "content", "value", "markdown", "html", "description", "txt")


def read(data: Any) -> Iterator[PageOutput]:
    unnamed: set[object] = set()
    for reply in _replies(data):
        reader = _reader(reply)
        if reader is None and has_key(reply, "error", "Error"):
            said = reply.get("error") or reply.get("Error")
            yield PageOutput(error=f"holds an error, not a result: {said!s:.200}")
            continue
        if reader is None:
            raise UnknownFormatError
        try:
            outputs = list(read_worded(reader, reply))
        except ErrorReplyError as error:
            outputs = [PageOutput(error=str(error))]
        _refuse_unread_text(reader, reply, outputs)
        if reader is olmocr and "text" in reply and not outputs[0].source:
            # A run that is resumed may write a document twice.
            if reply["text"] in unnamed:
                continue
            if unnamed:
                raise UnreadableOutputError("holds several documents, and no Source-File for each")
            unnamed.add(reply["text"])
        yield from outputs


def _replies(data: Any) -> list[Any]:
    match data:
        # PaddleOCR's HTTP service
        case {"result": {"layoutParsingResults": list(pages)} | {"ocrResults": list(pages)}}:
            return pages
        case {"layoutParsingResults": list(pages)} | {"ocrResults": list(pages)}:
            return pages
        case list() if not _reader(data):
            return (
                [reply for part in data for reply in _replies(part)]
                if isinstance(data[0], dict)
                else data
            )
    return [data]


def _reader(reply: Any) -> ModuleType | None:
    return next((reader for reader in FORMATS if reader.recognises(reply)), None)


def _refuse_unread_text(reader: ModuleType, reply: Any, outputs: list[PageOutput]) -> None:
    """A variant that we do not know must not pass for a page on which nothing was read."""
    if any(
        page.error or page.continued or not page.has_boxes or any(b.has_text for b in page.blocks)
        for page in outputs
    ):
        return
    if any(isinstance(text, str) and text.strip() for text in values_of(reply, *_TEXT_KEYS)):
        raise UnreadableOutputError(
            f"looks like {reader.NAME}, but its text is laid out in a way that is not known. "
            "Give the text as Markdown or plain text instead"
        )
