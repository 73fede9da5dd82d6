"""DeepSeek-OCR with grounding: Markdown in which a label and its boxes open each part."""

import re
from collections.abc import Iterator

from ocr_omission.formats import plain_text
from ocr_omission.formats.markup import PAGE_MARK
from ocr_omission.formats.page_output import PageOutput

NAME = "DeepSeek-OCR"
# A reply that ran out of tokens may stop within its boxes.
_PART = re.compile(
    r"<\|ref\|>((?:(?!<\|).)*+)<\|/ref\|>\s*<\|det\|>[-\d\s.,\[\]]*(?:<\|/det\|>)?", re.DOTALL
)


def recognises(text: str) -> bool:
    return "<|ref|>" in text


def read(text: str) -> Iterator[PageOutput]:
    between = _PART.split(text)[2::2]
    # Asked for lines and not for Markdown, it puts each line's text where the label would be.
    names_lines = not PAGE_MARK.sub("", "".join(between)).strip()
    only_pictures = set(_PART.findall(text)) <= {"image"}
    return plain_text.read(_PART.sub(r"\1" if names_lines and not only_pictures else "\n", text))
