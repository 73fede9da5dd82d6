"""Find the stretch of the output that has a table's words, and no words of other blocks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.model.alignment import Alignment
from ocr_omission.model.layout import Block
from ocr_omission.model.words import Cell, joined
from ocr_omission.repair.fused import has_fused_words
from ocr_omission.repair.places import places_of, whole_lines
from ocr_omission.repair.wording import are_misspellings

_Unit = Callable[[Cell], tuple[int, ...]]
"""Names the table or the row of a cell."""


@dataclass(frozen=True)
class Region:
    """Neighbouring blocks of a page, of which one or more are tables."""

    alignment: Alignment
    tables: Sequence[Tracing]
    prose: Sequence[Block] = ()

    @cached_property
    def words(self) -> set[int]:
        cells = (n for each in self.tables for p in each.table.phrases for n in each.words(p))
        return {*cells, *(n for b in self.prose for n in self.alignment.layout.words_in(b.lines))}

    @cached_property
    def keys(self) -> Counter[str]:
        return Counter(filter(None, (key_of(self.alignment.ours[n]) for n in sorted(self.words))))


def extent_of(region: Region) -> range | None:
    """Return the output's words for a region: whole tables of its own, or else whole rows."""
    if any(region.alignment.ours[n].style == "struck" for n in region.words):
        return None
    if not all(each.places for each in region.tables):
        return None
    prose = [at for block in region.prose for at in places_of(region.alignment, block)]
    traced = [at for each in region.tables for at in each.places.values()]
    # The tables around it may have the same headings and names, but seldom the same values.
    values = [at for each in region.tables for at in _values_in(each)]
    for unit_of, places in (
        (_table_of, traced),
        (_table_of, values),
        (_row_of, values),
        (_row_of, traced),
    ):
        stretch = _widened(region, min(places + prose), max(places + prose), unit_of)
        if not _is_only_of(region, stretch):
            continue
        if unit_of is _table_of or all(_may_be_cut_out(each, stretch) for each in region.tables):
            return stretch
    return None


def _values_in(tracing: Tracing) -> list[int]:
    places = tracing.places
    return [at for phrase, at in places.items() if phrase.is_value] or [*places.values()]


def _widened(region: Region, first: int, last: int, unit_of: _Unit) -> range:
    theirs = region.alignment.theirs
    lacking = Counter("".join(region.keys.elements()))
    lacking.subtract("".join(map(key_of, theirs[first : last + 1])))
    first = _furthest(region, range(first, -1, -1), lacking, unit_of)
    return range(first, _furthest(region, range(last, len(theirs)), lacking, unit_of) + 1)


def _is_only_of(region: Region, stretch: range) -> bool:
    """Say whether a stretch has no words but the region's, and none of those are elsewhere."""
    alignment, wanted = region.alignment, region.keys
    given = Counter(filter(None, (key_of(alignment.theirs[n]) for n in stretch)))
    # Words may be spaced otherwise, and a heading may be written out over each of its columns.
    repeatable = {key for each in region.tables for key in _repeatable(each, stretch)} & {*wanted}
    more = [key for key in (given - wanted).elements() if key not in repeatable]
    lacking = "".join((wanted - given).elements())
    has_others = Counter("".join(more)) - Counter(lacking)
    if has_others and not _are_garbled(region, stretch, more, lacking):
        return False
    return not any(
        any(given[key_of(alignment.ours[n])] == 0 for n in each.keyed(phrase))
        and any(n not in stretch for n in each.linked(phrase))
        for each in region.tables
        for phrase in each.table.phrases
    )


def _are_garbled(region: Region, stretch: range, more: Sequence[str], lacking: str) -> bool:
    """Say whether the output's other words in the stretch are wrong copies of words that it lacks.

    Only a PDF's own text is exact enough to overrule them.
    """
    alignment = region.alignment
    is_exact = all(alignment.line_of(n).exact for n in region.words)
    if not is_exact or len("".join(more)) > len(lacking) + 1:
        return False
    spare, keys = [], set(more)
    for at in stretch:
        word, link = alignment.theirs[at], alignment.link_of_theirs.get(at)
        if key_of(word) not in keys:
            continue
        if not word.cell or word.style or (link and link.ours[0] not in region.words):
            return False
        spare += [] if link else [word.text]
    return are_misspellings(spare, lacking) and not has_fused_words(
        alignment, stretch, region.words
    )


def _table_of(cell: Cell) -> tuple[int, ...]:
    return cell[:1]


def _row_of(cell: Cell) -> tuple[int, ...]:
    return cell[:2]


def _may_be_cut_out(tracing: Tracing, stretch: range) -> bool:
    """Say whether the rows around it in the output's table are other matter than its own."""
    alignment, table = tracing.alignment, tracing.table
    theirs, header = alignment.theirs, [p for row in table.rows[: table.body] for p in row]
    given = {key_of(theirs[at]) for at in stretch}
    keys = [key_of(alignment.ours[at]) for phrase in header for at in tracing.keyed(phrase)]
    # A table that goes on from the page before has no header of its own there.
    if 2 * sum(key in given for key in keys) <= len(keys):
        return False
    last = theirs[stretch[-1]].cell
    after = next((at for at in range(stretch.stop, len(theirs)) if key_of(theirs[at])), None)
    if after is None or not (last and (cell := theirs[after].cell)) or cell.table != last.table:
        return True
    row = takewhile(lambda word: word.cell and word.cell[:2] == cell[:2], theirs[after:])
    text = joined(list(row))
    link = alignment.link_of_theirs.get(after)
    block = alignment.layout.block_of(link.ours[0]) if link else None
    if link and block and block.table:
        opening = link.ours[0] - alignment.layout.starts[block.lines.start]
        # A name alone in its row opens a section, whose rows still need the header above.
        headers = takewhile(lambda row: len(row) > 1, block.table.rows[: block.table.body])
        top = (phrase for row in headers for phrase in row)
        return block.table is not table and any(opening in phrase.words for phrase in top)
    # A line or two under a table are its note, whatever they look like.
    is_prose = block is not None and (block.type != "table" or len(block.lines) < 3)
    return is_prose and sum(map(str.isalpha, text)) > 4 * sum(map(str.isdigit, text))


def _repeatable(tracing: Tracing, stretch: range) -> set[str]:
    """Return the words of cells that span several, on the page or as the output writes them out."""
    alignment, table = tracing.alignment, tracing.table
    spanning = (p for row in table.rows[: table.body] for p in row if p.column is None)
    keys = {key_of(alignment.ours[at]) for phrase in spanning for at in tracing.keyed(phrase)}
    words = alignment.theirs[stretch.start : stretch.stop]
    cells = {c[:3]: [*map(key_of, run)] for c, run in groupby(words, lambda w: w.cell) if c}
    for (number, row, column), own in cells.items():
        if own in (cells.get((number, row + 1, column)), cells.get((number, row, column + 1))):
            keys.update(key for key in own if not key[:1].isdigit())
    return keys


def _furthest(region: Region, onwards: range, lacking: Counter[str], unit_of: _Unit) -> int:
    """Return the last word of the output's table or row, or of what follows it and belongs too.

    That goes on for as long as it supplies letters that are `lacking`, which are struck off.
    """
    theirs, printed = region.alignment.theirs, "".join(region.keys)

    def unit(n: int) -> tuple[int, ...] | int:
        cell = theirs[n].cell
        return unit_of(cell) if cell else n

    end = onwards[0]
    for each, run in groupby(onwards[1:], key=unit):
        positions = [*run]
        keys = [key_of(theirs[n]) for n in positions]
        letters = Counter("".join(keys))
        if each != unit(end) and (letters - lacking or not all(key in printed for key in keys)):
            break
        opens_a_line = theirs[positions[0]].line != theirs[end].line
        if letters and opens_a_line and isinstance(each, int) and _is_other_prose(region, each):
            break
        # Punctuation on a line of its own is the table's only if more of the table follows.
        if letters or not opens_a_line or each == unit(end):
            lacking.subtract(letters)
            end = positions[-1]
    return end


def _is_other_prose(region: Region, at: int) -> bool:
    """Say whether a word's whole line of the output is a copy of text outside the region."""
    alignment = region.alignment
    line = (n for n in whole_lines(alignment.theirs, at, at) if key_of(alignment.theirs[n]))
    return all(
        link
        and link.ours[0] not in region.words
        and alignment.layout.block_of(link.ours[0]).type != "table"
        for link in map(alignment.link_of_theirs.get, line)
    )
