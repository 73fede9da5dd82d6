"""A block of the page as an edit would write it, if it is surely body text and surely read."""

import re

from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Passage
from ocr_omission.model.layout import Block
from ocr_omission.model.markers import BULLET, CAPTION, LIST_MARKER, SENTENCE_END
from ocr_omission.model.words import joined, letters_of
from ocr_omission.repair.cells import rows_of
from ocr_omission.repair.certainty import has_separate_line, is_sure, lies_under_print
from ocr_omission.repair.wording import spelt

_MARGIN_CHANCE, _MARGIN_CHANCE_OF_A_SENTENCE, _MARGIN_CHANCE_OF_A_NOTE = 0.03, 0.15, 0.35
_FIGURE_CHANCE_OF_A_LABEL, _FIGURE_CHANCE = 0.1, 0.3
"""The most that layout may doubt that a block is body text."""
_LONGER_THAN_A_LABEL = 8
_LONGEST_LOGO = 20
_BRACKETED, _UNOPENED = re.compile(r"\([^()]*\)"), re.compile(r"[^(]*\)")


def sure_passage(alignment: Alignment, block: Block) -> Passage | None:
    """Return None for a block that may be no body text, or that we cannot write."""
    words = alignment.layout.words_in(block.lines)
    if not _is_body_text(alignment, block) or len(letters_in(alignment, block)) < 3:
        return None
    if block.table:
        is_writable = alignment.has_tables and is_sure(alignment, words)
        rows = rows_of(Tracing(block, alignment)) if is_writable else None
        return Passage(rows) if rows else None
    text = spelt(alignment.ours[words.start : words.stop])
    if block.type == "table" and not CAPTION.match(text):
        return None
    # A piece of a formula on a line of its own may be out of its place in our reading.
    scraps = (n for n in block.lines if len(letters_of(alignment.lines[n].text)) < 3)
    if has_separate_line(
        alignment, {at for n in scraps for at in alignment.layout.words_in_line(n)}
    ):
        return None
    passage = _with_marker(text, block)
    # A bracket without its partner is likely another sign that we misread, such as ½.
    is_exact = all(alignment.lines[n].exact for n in block.lines)
    if not is_exact and _UNOPENED.match(LIST_MARKER.sub("", _BRACKETED.sub("", text), 1)):
        return None
    # A bullet is not copied, so it does not matter what we read it as.
    return passage if is_sure(alignment, words[passage.marker == "-" :]) else None


def is_prose(alignment: Alignment, block: Block) -> bool:
    return (
        block.is_running_text and len(alignment.layout.words_in(block.lines)) > _LONGER_THAN_A_LABEL
    )


def letters_in(alignment: Alignment, block: Block) -> str:
    words = alignment.layout.words_in(block.lines)
    return letters_of(joined(alignment.ours[words.start : words.stop]))


def _with_marker(text: str, block: Block) -> Passage:
    marker = LIST_MARKER.match(text)
    if marker and (
        BULLET.match(text) or text[:2] == "- " or (block.type == "item" and marker[0] in "-–—*o")
    ):
        return Passage(text[marker.end() :].strip(), "-")
    if marker and marker[0][:-1].isdigit() and text[marker.end() :].startswith(" "):
        return Passage(text[marker.end() :].strip(), marker[0])
    return Passage(text)


def _is_body_text(alignment: Alignment, block: Block) -> bool:
    layout, words = alignment.layout, alignment.layout.words_in(block.lines)
    if (
        block.role != "body"
        or block.type == "code"
        or all(n in layout.repeated for n in block.lines)
    ):
        return False
    is_label = len(words) < _LONGER_THAN_A_LABEL
    return (
        block.figure_chance <= (_FIGURE_CHANCE_OF_A_LABEL if is_label else _FIGURE_CHANCE)
        and block.margin_chance <= _most_margin_chance(alignment, block)
        and not (lies_under_print(alignment, words) or _may_be_a_logo(alignment, block))
    )


def _most_margin_chance(alignment: Alignment, block: Block) -> float:
    """Footnotes and last sentences stand where footers do, but footers seldom read like them."""
    span = alignment.layout.words_in(block.lines)
    words = alignment.ours[span.start : span.stop]
    is_prose = len(words) > 5 and 3 * sum(word.text.islower() for word in words) > len(words)
    if is_prose and block.type == "note" and words[0].text.isdigit():
        return _MARGIN_CHANCE_OF_A_NOTE
    is_sentence = is_prose and SENTENCE_END.search(joined(words))
    return _MARGIN_CHANCE_OF_A_SENTENCE if is_sentence else _MARGIN_CHANCE


def _may_be_a_logo(alignment: Alignment, block: Block) -> bool:
    """Say whether it is a few drawn words in a document that otherwise has text of its own."""
    is_drawn = not any(alignment.lines[n].exact for n in block.lines)
    if not is_drawn or len(letters_in(alignment, block)) > _LONGEST_LOGO:
        return False
    return 2 * sum(line.exact for line in alignment.lines) > len(alignment.lines)
