"""Replace the output's table with the page's, together with any text that is mixed into it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from ocr_omission.judges.tables.tracing import Tracing
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.edits import Passage, Rebuild, Rows
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Word, letters_of
from ocr_omission.repair.cells import rows_of
from ocr_omission.repair.certainty import is_a_poor_scan, is_sure
from ocr_omission.repair.extent import Region, extent_of
from ocr_omission.repair.passages import sure_passage
from ocr_omission.repair.places import places_of, span_of, whole_lines

_MOST_BLOCKS = 7


def table_edit(alignment: Alignment, number: int, is_broken: bool) -> Rebuild | None:
    """Rebuild a table. Unless its structure `is_broken`, only add to its cells.

    If the output has mixed a broken table with its caption, its notes or other neighbours, then
    as few of those as will do are rewritten with it.
    """
    blocks = alignment.layout.blocks
    tracing = cache(lambda n: Tracing(blocks[n], alignment))

    @cache
    def passage(n: int) -> Passage | None:
        return _table(tracing(n)) if blocks[n].table else _text(alignment, blocks[n])

    if not passage(number):
        return None
    for run in _runs_around(alignment, number) if is_broken else [range(number, number + 1)]:
        passages = {n: each for n in run if (each := passage(n))}
        if len(passages) < len(run):
            continue
        tables = {n: rows for n, (rows, _) in passages.items() if not isinstance(rows, str)}
        prose = [blocks[n] for n in run if n not in tables]
        if stretch := extent_of(Region(alignment, [*map(tracing, tables)], prose)):
            agrees = all(
                _agrees(tracing(n), rows, stretch, is_broken) for n, rows in tables.items()
            )
            span = span_of(alignment.theirs, stretch[0], stretch[-1])
            return Rebuild(*span, tuple(passages.values())) if span and agrees else None
    return None


def _agrees(tracing: Tracing, rows: Rows, stretch: range, is_broken: bool) -> bool:
    """Say whether the output's table gives no reason to doubt our rows and columns."""
    alignment, keys = tracing.alignment, [[letters_of(cell) for cell in row] for row in rows]
    given = _cells_of(alignment.theirs[stretch.start : stretch.stop])
    if _joins_names(given, keys) or (not tracing.table.framed and _parts_a_name(given, keys)):
        return False
    links = alignment.link_of_theirs
    right = [alignment.theirs[at] for at in stretch if at in links and links[at].how == "same"]
    return is_broken or _only_adds(_cells_of(right), keys)


def _runs_around(alignment: Alignment, number: int) -> Iterator[range]:
    """Yield each run of its page's blocks that includes a block, the shortest first."""
    layout = alignment.layout
    page = layout.page_of(layout.blocks[number])
    for size in range(1, _MOST_BLOCKS + 1):
        for start in range(max(0, number - size + 1), min(number, len(layout.blocks) - size) + 1):
            run = range(start, start + size)
            own = layout.blocks[run.start : run.stop]
            # Text beside a table would come between it and its caption.
            parts_caption = any(a.type == "caption" and b.is_running_text for a, b in pairwise(own))
            if not parts_caption and all(layout.page_of(block) == page for block in own):
                yield run


def _table(tracing: Tracing) -> Passage | None:
    rows = rows_of(tracing) if _is_surely_read(tracing) else None
    return Passage(rows) if rows else None


def _text(alignment: Alignment, block: Block) -> Passage | None:
    """Return None for a heading that is intact in the output, as it would lose its markup."""
    places, theirs = places_of(alignment, block), alignment.theirs
    if any(theirs[at].style == "formula" for at in places):
        return None
    if block.type == "heading" and places and not theirs[places[0]].cell:
        line = whole_lines(theirs, places[0], places[0])
        if all(at in places for at in line if letters_of(theirs[at].text)):
            return None
    return sure_passage(alignment, block)


def _is_surely_read(tracing: Tracing) -> bool:
    """Say whether each word is the PDF's own, is in the output too, or is lost and read surely."""
    alignment, links = tracing.alignment, tracing.alignment.link_of_ours
    words = (n for phrase in tracing.table.phrases for n in tracing.keyed(phrase))
    read = [
        n
        for n in words
        if not alignment.line_of(n).exact and not (n in links and links[n].how == "same")
    ]
    if not read:
        return True
    is_poor = is_a_poor_scan(alignment.pages[alignment.ours[read[0]].page or 0])
    return not is_poor and links.keys().isdisjoint(read) and is_sure(alignment, read)


def _cells_of(words: Sequence[Word]) -> list[dict[int, str]]:
    """Return the letters of each row's cells, by column."""
    rows: dict[tuple[int, ...], dict[int, str]] = defaultdict(lambda: defaultdict(str))
    for word in words:
        if word.cell:
            rows[word.cell.table, word.cell.row][word.cell.column] += letters_of(word.text)
    return [*rows.values()]


def _only_adds(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether each row of the output is still one row, with each cell in its column."""
    # A header of two rows may be one in the output.
    with_header = [*rows, ["".join(column) for column in zip(*rows[:2], strict=True)]]
    return all(
        any(
            all(_is_in(key, "".join(row[n : n + 1])) for n, key in cells.items())
            for row in with_header
        )
        for cells in given
    )


def _is_in(old: str, new: str) -> bool:
    """Say whether `new` has the letters of `old`, in their order."""
    return LCSseq.similarity(old, new) == len(old)


def _parts_a_name(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether the end of a row's name would get a row of its own. It may only be wrapped."""
    names = {cells.get(0) for cells in given}
    return any(
        above[0] and below[0] and not any(below[1:]) and above[0] + below[0] in names
        for above, below in pairwise(rows)
    )


def _joins_names(given: Sequence[dict[int, str]], rows: Sequence[list[str]]) -> bool:
    """Say whether two rows that each have values in the output would get one name."""
    names = [cells.get(0, "") if any(cells[n] for n in cells if n) else "" for cells in given]
    pairs = [above + below for above, below in pairwise(names) if above and below]
    return any(
        pair in row[0] and not below[0] and any(below)
        for row, below in pairwise(rows)
        for pair in pairs
    )
