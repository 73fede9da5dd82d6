"""The output of a document, as words."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from ocr_omission.formats.markup import PAGE_MARK, printout_of
from ocr_omission.formats.markup.printout import Printout, Run
from ocr_omission.formats.page_output import LINE_END, PageOutput, Passage, rejoined
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Cell, Origin, Word, one_form, split_words

# Parts two styles or cells. `split_words` takes it for a space, and it makes no gap.
_CUT = "\x1f"


def words_of(outputs: Sequence[PageOutput]) -> list[Word]:
    """Return the output's words in its own order. With boxes, there is one output for each page."""
    words: list[Word] = []
    tables: dict[tuple[int, int], int] = {}
    for position, (page, passage, block) in enumerate(_passages(outputs)):
        origin = passage.origin and passage.origin._replace(file=outputs[page].file)
        new = list(_words_in(passage._replace(origin=origin)))
        if not new:
            continue
        cells: dict[Cell | None, Cell | None] = {None: None}
        for cell in dict.fromkeys(passage.cell or word.cell for word in new):
            if cell:
                # A table is known by its number in a page or, if markup draws it, in a passage.
                key = (page if passage.cell else -1 - position, cell.table)
                cells[cell] = cell._replace(table=tables.setdefault(key, len(tables)))
        last = words[-1] if words else Word("", line=-1)
        in_same_cell = passage.cell is not None and cells[passage.cell] == last.cell
        for word in new:
            word.line += last.line + (not in_same_cell)
            word.piece += page
            word.cell = cells[passage.cell or word.cell]
            if block:
                word.page, word.box = page, block.box
                word.confidence = 1.0 if block.confidence is None else block.confidence
        if last.page == page and last.cell == new[0].cell and _reads_on(last.box, new[0].box):
            new[0].gap = " "
        words += new
    return words


def has_tables(outputs: Sequence[PageOutput]) -> bool:
    """Say whether the output's format can write a table."""
    texts = (each for output in outputs if not output.has_boxes for each in output.passages or ())
    return any(output.has_tables for output in outputs) or any(t.syntax != "plain" for t in texts)


def keeps_all_text(outputs: Sequence[PageOutput]) -> bool:
    """Say whether an OCR engine wrote the output. Parsers drop margins and figures."""
    texts = (each for output in outputs if not output.has_boxes for each in output.passages or ())
    return not any(each.from_parser for each in outputs) and all(t.syntax == "plain" for t in texts)


def _passages(outputs: Sequence[PageOutput]) -> Iterator[tuple[int, Passage, OutputBlock | None]]:
    for has_boxes, group in groupby(enumerate(outputs), key=lambda each: each[1].has_boxes):
        pages = list(group)
        if not has_boxes:
            texts = rejoined([output for _, output in pages])
            yield from ((pages[at][0], passage, None) for at, passage in texts)
            continue
        for page, output in pages:
            blocks = [block for block in output.blocks if block.has_text]
            passages = output.passages or [Passage(block.text) for block in blocks]
            yield from ((page, *pair) for pair in zip(passages, blocks, strict=True))


def _reads_on(before: Box | None, after: Box | None) -> bool:
    """Say whether two boxes are neighbours in a line."""
    if not before or not after or before == after:
        return False
    gap, height = max(after.left - before.right, before.left - after.right), before.height
    return before.top < after.middle < before.bottom and gap < 2 * height


def _words_in(passage: Passage) -> Iterator[Word]:
    printout = printout_of(passage.text, passage.syntax)
    runs = _with_cuts(printout)
    text = one_form("".join(run.text for run in runs))
    ends = list(accumulate(len(run.text) for run in runs))
    origin, cell, index, reached = passage.origin, None, 0, 0
    line = 0
    items = [
        (printout.runs[at].start, count)
        for at, count in reversed(printout.items.items())
        if at < len(printout.runs)
    ]
    is_placed = origin is not None and origin.line > 0
    line_starts = [0, *(end.end() for end in LINE_END.finditer(passage.text))] if is_placed else []
    page_ends = [mark.end() for mark in PAGE_MARK.finditer(passage.text)] if is_placed else []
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
        while items and items[-1][0] <= run.start:
            word.item = items.pop()[1]
        if origin and is_placed:
            first = run.stop - (ends[index] - start) if _is_verbatim(run) else run.start
            is_whole = not run.fixed
            while ends[index] < stop:
                index += 1
                between = passage.text[run.stop : runs[index].start]
                is_whole &= not (between.strip(" ") or runs[index].fixed)
                run = runs[index]
            last = run.stop - (ends[index] - stop) if _is_verbatim(run) else run.stop
            word.piece = bisect_right(page_ends, first)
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
        # Code may be part of a word, as in `Word`s.
        is_restyled = before.style != run.style and {before.style, run.style} != {"", "code"}
        if is_restyled or before.cell != run.cell:
            runs.append(Run(_CUT, run.start, run.start))
        runs.append(run)
    return runs
