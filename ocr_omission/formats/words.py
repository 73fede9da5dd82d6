"""The output of a document, as words."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ocr_omission.formats.markup import Printout, Run, printout_of
from ocr_omission.formats.page_output import PageOutput, Passage, rejoined
from ocr_omission.model.words import Cell, Origin, Word, split_words

# Parts two styles or cells. `split_words` takes it for a space, and it makes no gap.
_CUT = "\x1f"
_LINE_END = re.compile(r"\r\n?|\n")


def words_of(outputs: Sequence[PageOutput]) -> list[Word]:
    """In the output's own order. Where it has boxes, `outputs` has one for each page."""
    words: list[Word] = []
    tables: dict[object, int] = {}

    def add(passage: Passage, page: int) -> list[Word]:
        new = list(_words_in(passage, words[-1].line + 1 if words else 0))
        # A table is known by its number within a page or, if markup draws it, within a passage.
        scope = (page, passage.cell.table) if passage.cell else None
        for cell, group in _by_cell(new, passage.cell):
            key = scope or (-1 - len(words), cell.table)
            renumbered = cell._replace(table=tables.setdefault(key, len(tables)))
            for word in group:
                word.cell = renumbered
        words.extend(new)
        return new

    for page, passage in rejoined(outputs):
        add(passage, page)
    for page, output in enumerate(outputs):
        for block in output.blocks:
            for word in add(Passage(block.text), page):
                word.page, word.box = page, block.box
                word.confidence = 1.0 if block.confidence is None else block.confidence
    return words


def has_tables(outputs: Sequence[PageOutput]) -> bool:
    """Whether their format can write a table."""
    return any(output.has_tables for output in outputs)


def _by_cell(words: list[Word], shared: Cell | None) -> list[tuple[Cell, list[Word]]]:
    cells: dict[Cell, list[Word]] = {}
    for word in words:
        if cell := shared or word.cell:
            cells.setdefault(cell, []).append(word)
    return list(cells.items())


def _words_in(passage: Passage, line: int) -> Iterator[Word]:
    printout = printout_of(passage.text, passage.syntax)
    runs = _with_cuts(printout)
    text = "".join(run.text for run in runs)
    ends = list(accumulate(len(run.text) for run in runs))
    origin, cell, index, reached = passage.origin, None, 0, 0
    is_placed = origin is not None and origin.line > 0
    line_starts = [0, *(end.end() for end in _LINE_END.finditer(passage.text))] if is_placed else []
    for gap, (start, stop) in split_words(text):
        while ends[index] <= start:
            index += 1
        run = runs[index]
        if reached and (run.cell != cell or (gap == "\n" and cell is None and not passage.cell)):
            gap, line = "\n", line + 1
        elif gap == " " and start == reached + 1 and text[reached] == _CUT:
            gap = ""
        cell, reached = run.cell, stop
        word = Word(text[start:stop], gap, line=line, style=passage.style or run.style)
        word.cell, word.origin = None if cell is None else printout.cells[cell], origin
        if origin and is_placed:
            first = run.stop - (ends[index] - start) if _is_verbatim(run) else run.start
            is_whole = not run.fixed
            while ends[index] < stop:
                index += 1
                is_whole &= runs[index].start == run.stop and not runs[index].fixed
                run = runs[index]
            last = run.stop - (ends[index] - stop) if _is_verbatim(run) else run.stop
            row = bisect_right(line_starts, first) - 1
            column = first - line_starts[row] + (1 if row else origin.column)
            offset = origin.span[0] if origin.span and is_whole else None
            span = None if offset is None else (offset + first, offset + last)
            word.origin = Origin(origin.file, origin.line + row, column, span)
        yield word


def _is_verbatim(run: Run) -> bool:
    return len(run.text) == run.stop - run.start


def _with_cuts(printout: Printout) -> list[Run]:
    printed = [run for run in printout.runs if run.text]
    runs = printed[:1]
    for before, run in pairwise(printed):
        if before.style != run.style or before.cell != run.cell:
            runs.append(Run(_CUT, run.start, run.start))
        runs.append(run)
    return runs
