"""Join the layouts of a document's pages."""

from collections.abc import Sequence
from dataclasses import replace

from ocr_omission.layout.continuations import repeated_lines
from ocr_omission.layout.margins import margins_of
from ocr_omission.layout.tables.cells import wrapped_signs
from ocr_omission.layout.words import mark_inline_formulas, words_of
from ocr_omission.model.layout import Block, BlockType, DocumentLayout, PageLayout
from ocr_omission.model.reading import Line
from ocr_omission.model.words import Word


def join(pages: Sequence[PageLayout]) -> DocumentLayout:
    blocks: list[Block] = []
    lines: list[Line] = []
    words: list[Word] = []
    starts, block_numbers, by_page = [0], [], []
    for number, (page, margins) in enumerate(zip(pages, margins_of(pages), strict=True)):
        first_block, first_line = len(blocks), len(lines)
        lines += page.lines
        for n, own in enumerate(page.blocks):
            block = replace(
                own,
                type="margin" if n in margins else _type_within_the_text(own, page),
                lines=range(first_line + own.lines.start, first_line + own.lines.stop),
                follows=None if own.follows is None else first_block + own.follows,
            )
            for at in block.lines:
                words += (new := words_of(lines[at], at, number, block.role))
                if block.role == "body" and block.type != "table":
                    mark_inline_formulas(lines[at], new)
                starts.append(len(words))
                block_numbers.append(len(blocks))
            for at in wrapped_signs(block.table) if block.table else ():
                words[starts[block.lines.start] + at].gap = ""
            blocks.append(block)
        by_page.append(blocks[first_block:])
    repeated = repeated_lines(lines, by_page) if pages[1:] else {}
    return DocumentLayout(pages, blocks, lines, words, starts, block_numbers, repeated)


def _type_within_the_text(block: Block, page: PageLayout) -> BlockType:
    """What looks like a margin and does not recur is a heading or, if it is drawn, a logo."""
    if block.type != "margin":
        return block.type
    is_drawn = not any(page.lines[at].exact for at in block.lines)
    return "figure" if is_drawn and any(line.exact for line in page.lines) else "heading"
