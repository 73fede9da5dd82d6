"""The output of a document, as words."""

from collections.abc import Sequence

from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.words import Word, split_words


def words_of(outputs: Sequence[PageOutput]) -> list[Word]:
    """In the output's own order. Where it has boxes, `outputs` has one for each page."""
    words, line = [], 0
    for page, output in enumerate(outputs):
        for text in (output.text or "").splitlines():
            words += [Word(text[a:b], gap, line=line) for gap, (a, b) in split_words(text)]
            line += 1
        for block in output.blocks:
            for gap, (a, b) in split_words(block.text):
                confidence = 1.0 if block.confidence is None else block.confidence
                words.append(Word(block.text[a:b], gap, page, block.box, confidence, line))
            line += 1
    return words


def has_tables(outputs: Sequence[PageOutput]) -> bool:
    """Whether their format can write a table."""
    return False
