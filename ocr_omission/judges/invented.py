"""What the output adds: its words that nothing on the page accounts for."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ocr_omission.model.boxes import enclosing, overlap
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Remark, Role
from ocr_omission.model.reading import CONFIDENT, Line
from ocr_omission.model.words import Link, Word, is_foreign, is_unspaced, joined, letters_of

_NUMBER = re.compile(r"\d[.,]?\d")
_AMOUNT = re.compile(r"(?!(19|20)\d\d$)[\d.,]+")
_HEADER_ROWS = 3
_REPEATED = Remark("The output repeats it", "输出重复了这段文字")
_HIDDEN = Remark("The PDF holds it, but no reader sees it", "PDF 里有这段文字，但读者看不到")


def judge(document: Document) -> Iterator[Charge]:
    ours, theirs = document.ours, document.theirs
    links = [link for link in document.links if letters_of(ours[link.ours[0]].text)]
    starts = [link.theirs[0] for link in links]
    printed = ["".join(letters_of(line.text) for line in page.lines) for page in document.pages]
    trusted = [document.lines[number].box for number in document.illegible.trusted]
    for run in _spare_runs(document):
        words = [theirs[at] for at in run]
        letters = "".join(letters_of(word.text) for word in words)
        if trusted and is_foreign(letters):
            continue
        after = bisect(starts, run[0])
        around = links[max(0, after - 1) : after + 1]
        pages = [words[0].page] if words[0].page is not None else _pages_of(document, around, after)
        end = run[-1] + 1
        end += end < len(theirs) and not theirs[end].gap and not letters_of(theirs[end].text)
        start = run[0] - (run[0] > 0 and not words[0].gap and theirs[run[0] - 1].text in "([$€£¥-")
        score = len(letters) / (len(letters) + 5)
        charge = Charge("invented", (), range(start, end), score, "", page=pages[0])
        gap = _gap_in_a_line(document, around, run, letters)
        is_exact = all(line.exact for line in document.pages[pages[0]].lines)
        if len(letters) > 1 and (hidden := _hidden(document, pages, words)):
            yield replace(charge, page=hidden[0], box=hidden[1].box, role="hidden", remark=_HIDDEN)
        elif words[0].style == "unprinted":
            yield from [replace(charge, role="figure")] * (len(letters) > 8)
        elif gap or _is_weighty(words, letters, is_exact) or not document.lines:
            boxes = [word.box for word in words if word.box] or [word.place for word in gap]
            box = enclosing(boxes) if boxes else None
            if box and any(overlap(box, other) > 0.5 for other in trusted):
                continue
            is_repeat = len(letters) > 7 and any(letters[:40] in printed[page] for page in pages)
            charge = replace(charge, box=box, remark=_REPEATED if is_repeat else None)
            if all(word.style == "formula" for word in words):
                charge = replace(charge, role="formula")
            elif not (box or is_repeat or _is_prose(words)):
                charge = replace(charge, role=_zone_at(document, pages[0], around, run[0]))
            yield charge


def _zone_at(document: Document, page: int, around: Sequence[Link], theirs: int) -> Role | None:
    """The figure or formula at that place of the output, whose labels we may have failed to read."""
    top, bottom = 0.0, math.inf
    for link in around:
        word = document.ours[link.ours[0]]
        if (role := document.roles[word.line]) in ("figure", "formula"):
            return role
        if word.page == page and role != "margin":
            top, bottom = (
                (word.place[1], bottom) if link.theirs[0] < theirs else (top, word.place[3])
            )
    zones = (zone for zone in document.pages[page].zones if zone[0] != "body")
    return next((role for role, box in zones if top < box[3] and box[1] < bottom), None)


def _pages_of(document: Document, around: Sequence[Link], after: int) -> list[int]:
    pages = [document.ours[link.ours[0]].page or 0 for link in around] or [0]
    first, last = (0, pages[0]) if not after else (pages[0], pages[-1])
    last = len(document.pages) - 1 if after and len(around) < 2 else last
    between = range(first, last + 1)
    # A page with no text of ours between the two is the likeliest.
    return sorted([*between] or pages, key=lambda page: bool(document.pages[page].lines))


def _spare_runs(document: Document) -> list[list[int]]:
    """With boxes, each keeps to one row of them."""
    theirs, runs, last = document.theirs, list[list[int]](), None
    accounted = document.illegible.stand_ins | _spans_written_out(document)
    for index, word in enumerate(theirs):
        if index in document.link_of_theirs or index in accounted:
            last = None if letters_of(word.text) else last
        elif letters_of(word.text):
            if not (last and _go_together(last, word)):
                runs.append([])
            runs[-1].append(index)
            last = word
    return runs


def _go_together(one: Word, other: Word) -> bool:
    in_a_row = one.place[1] <= (other.place[1] + other.place[3]) / 2 <= one.place[3]
    alike = (one.style == "unprinted") == (other.style == "unprinted")
    return in_a_row and alike and one.page == other.page and bool(one.cell) == bool(other.cell)


def _spans_written_out(document: Document) -> set[int]:
    """Markdown has no spans, so a parser may write a heading in each cell that it stands over."""
    theirs, links = document.theirs, document.link_of_theirs
    cells: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, word in enumerate(theirs):
        if word.cell and letters_of(word.text):
            cells[word.cell[:3]].append(index)
    texts = {cell: " ".join(theirs[at].text for at in words) for cell, words in cells.items()}
    rows = {cell[:2] for cell, words in cells.items() if not links.keys().isdisjoint(words)}
    headings = defaultdict(set)
    for (table, row, _), words in cells.items():
        if row < _HEADER_ROWS:
            headings[table].update(theirs[at].text for at in words if at in links)
    excused = set()
    for (table, row, column), words in cells.items():
        text = texts[table, row, column]
        beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        may_span = row < _HEADER_ROWS - 1 or not column or not _AMOUNT.fullmatch(text)
        if may_span and (table, row) in rows and text in (texts.get((table, *at)) for at in beside):
            excused.update(words)
        elif not row:
            # A header of several rows is joined into one, or given again where a table is cut.
            known = headings[table] | headings[table - 1]
            excused.update(at for at in words if theirs[at].text in known)
    return excused


def _hidden(
    document: Document, pages: Sequence[int], words: Sequence[Word]
) -> tuple[int, Line] | None:
    for page in pages:
        lines = document.pages[page].hidden
        text = "".join(letters_of(line.text) for line in lines)
        keys = [letters_of(word.text) for word in words] if text else []
        if keys and sum(len(key) for key in keys if key in text) >= 0.9 * sum(map(len, keys)):
            longest = max(keys, key=len)
            return page, max(lines, key=lambda line: longest in letters_of(line.text))
    return None


def _is_weighty(words: Sequence[Word], letters: str, is_exact: bool) -> bool:
    """Our reader passes over a lone letter or digit at times, and a parser numbers its lists."""
    least = 2 if is_unspaced(letters) and is_exact else 4 if len(words) > 1 or is_exact else 8
    return len(letters) >= least or bool(_NUMBER.search(joined(words)))


def _is_prose(words: Sequence[Word]) -> bool:
    longest = max(
        sum(other.line == line for other in words[:200]) for line in {w.line for w in words[:200]}
    )
    return longest > 6 and 2 * sum(
        word.text.islower() and len(word.text) > 2 for word in words
    ) > len(words)


def _gap_in_a_line(
    document: Document, around: Sequence[Link], run: Sequence[int], letters: str
) -> Sequence[Word]:
    """Our words on both sides, if the output puts a word between neighbours in a line."""
    if len(around) < 2 or not (len(letters) > 1 or is_unspaced(letters) or letters.isdigit()):
        return ()
    words = document.ours[around[0].ours[1] - 1 : around[1].ours[0] + 1]
    if not 2 <= len(words) <= 4 or any(letters_of(word.text) for word in words[1:-1]):
        return ()
    ends = (document.theirs[at].line for at in (around[0].theirs[0], run[0], around[1].theirs[0]))
    in_line = words[0].line == words[-1].line or (len({*ends}) == 1 and letters.isalpha())
    is_digit = letters.isdigit() and not document.theirs[run[0]].text.isdigit() and len(letters) < 2
    sure = min(word.confidence for word in words) >= CONFIDENT
    return words if in_line and sure and not is_digit else ()
