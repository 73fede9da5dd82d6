"""Count the places where the output parts words that belong together on the page.

Each is too slight or too unsure to be a finding, but their number tells two outputs apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ocr_omission.layout.tables.phrases import Phrase
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.finding import Kind
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Cell, Link, letters_of


def breaks_by_page(alignment: Alignment) -> list[Counter[Kind]]:
    """Count each page's breaks, by the kind of finding that they resemble."""
    layout, ours = alignment.layout, alignment.ours
    words = ((link, ours[link.ours[0]]) for link in alignment.links)
    in_body = (link for link, word in words if word.role == "body" and letters_of(word.text))
    ranks = {link: rank for rank, link in enumerate(in_body)}
    pages = [Counter[Kind]() for _ in alignment.pages]
    for block in layout.blocks:
        if not block.table:
            links = map(alignment.link_of_ours.get, layout.words_in(block.lines))
            order = dict.fromkeys(ranks[link] for link in links if link in ranks)
            jumps = sum(after != before + 1 for before, after in pairwise(order))
            pages[layout.page_of(block)]["disordered"] += jumps
        elif alignment.has_tables and block.role == "body":
            pages[layout.page_of(block)].update(_in_table(block, alignment, ranks))
    return pages


def _in_table(block: Block, alignment: Alignment, ranks: Mapping[Link, int]) -> Iterator[Kind]:
    first = alignment.layout.starts[block.lines.start]
    cells: dict[Phrase, Cell] = {}
    columns: dict[range, list[Phrase]] = defaultdict(list)
    for phrase in block.table.phrases:
        links = (alignment.link_of_ours.get(first + n) for n in phrase.words)
        if link := next((link for link in links if link in ranks), None):
            if cell := alignment.theirs[link.theirs[0]].cell:
                cells[phrase] = cell
                columns[phrase.columns].append(phrase)
            else:
                yield "flattened"
    for row in block.table.rows:
        for left, right in pairwise(phrase for phrase in row if phrase in cells):
            if cells[left] == cells[right] and left.columns != right.columns:
                yield "misplaced"
    for upper, lower in (pair for column in columns.values() for pair in pairwise(column)):
        above, below = cells[upper], cells[lower]
        if (above.table, above.column) == (below.table, below.column):
            are_merged = above == below and upper.is_value and lower.is_value
            is_cut = above != below and lower.text[:1].islower() and not upper.is_value
            if are_merged or is_cut:
                yield "misplaced"
