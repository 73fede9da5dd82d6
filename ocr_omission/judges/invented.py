"""What the output adds: its words that nothing on the page accounts for."""

import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ocr_omission.model.boxes import enclosing, overlap
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Remark, Role
from ocr_omission.model.reading import CONFIDENT, Line
from ocr_omission.model.words import Link, Span, Word, is_foreign, is_unspaced, joined, letters_of

_NUMBER = re.compile(r"\d[.,]?\d")
_DATUM = re.compile(r"(?!(19|20)\d\d$)[\d.,]+|(?i:yes|no|y|n)|[是否有无]")
_PLACEHOLDER = re.compile(r"(?:Col(?:umn)? ?|Unnamed )?\d\d?")
_LABEL = re.compile(r"[(\[（]?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)\]）、]|[a-z] |https?:|mailto:")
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
        start, end = _with_punctuation(document, run)
        score = len(letters) / (len(letters) + 5)
        charge = Charge("invented", (), range(start, end), score, "", page=pages[0])
        gap = _gap_in_a_line(document, around, run, letters)
        is_exact = all(line.exact for line in document.pages[pages[0]].lines)
        if hidden := _hidden(document, pages, words):
            charge = replace(charge, page=hidden[0], box=hidden[1].box, role="hidden")
            yield from [replace(charge, remark=_HIDDEN)] * (len(letters) > 1)
        elif words[0].style == "unprinted":
            yield from [replace(charge, role="figure")] * (len(letters) > 8)
        elif _stands_for_a_mark(document, around, run, letters):
            continue
        elif gap or is_exact or _is_weighty(words, letters):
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


def _with_punctuation(document: Document, run: Sequence[int]) -> Span:
    """But for the bracket before it or the stop after it that the page has too."""
    ours, theirs, start, end = document.ours, document.theirs, run[0], run[-1] + 1
    before, after = (document.link_of_theirs.get(at) for at in (start - 1, end))
    if end < len(theirs) and not (theirs[end].gap or after or letters_of(theirs[end].text)):
        end += not before or joined(ours[before.ours[1] : before.ours[1] + 1]) != theirs[end].text
    if start and not (theirs[start].gap or before) and theirs[start - 1].text in "([$€£¥-/":
        start -= not after or ours[after.ours[0] - 1].text != theirs[start - 1].text
    return start, end


def _zone_at(document: Document, page: int, around: Sequence[Link], theirs: int) -> Role | None:
    """The figure or formula at that place of the output, whose labels we may not have read."""
    top, bottom = 0.0, math.inf
    for link in around:
        word = document.ours[link.ours[0]]
        if (role := document.roles[word.line]) in ("figure", "formula"):
            return role
        if word.page == page and role != "margin":
            top, bottom = (
                (word.place.top, bottom) if link.theirs[0] < theirs else (top, word.place.bottom)
            )
    zones = (zone for zone in document.pages[page].zones if zone[0] != "body")
    return next((role for role, box in zones if top < box.bottom and box.top < bottom), None)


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
    in_a_row = one.place.top <= other.place.middle <= one.place.bottom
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
    headings: dict[int, set[str]] = defaultdict(set)
    for (table, row, _), words in cells.items():
        if row < _HEADER_ROWS:
            headings[table].update(theirs[at].text for at in words if at in links)
    excused = set()
    for (table, row, column), words in cells.items():
        text = texts[table, row, column]
        beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        may_span = row < _HEADER_ROWS - 1 or not column or not _DATUM.fullmatch(text)
        if may_span and (table, row) in rows and text in (texts.get((table, *at)) for at in beside):
            excused.update(words)
        elif not row and _PLACEHOLDER.fullmatch(text):
            excused.update(words)  # Markdown's table must have a header.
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
        if len(joined(words)) < 3 and all(line.text != joined(words) for line in lines):
            continue
        keys = [letters_of(word.text) for word in words] if text else []
        if keys and sum(len(key) for key in keys if key in text) >= 0.9 * sum(map(len, keys)):
            longest = max(keys, key=len)
            return page, max(lines, key=lambda line: longest in letters_of(line.text))
    return None


def _stands_for_a_mark(
    document: Document, around: Sequence[Link], run: Sequence[int], letters: str
) -> bool:
    """A parser numbers lists and notes, and gives a bullet, × or ™ in letters."""
    ours, theirs, first = document.ours, document.theirs, run[0]
    start = first - (not theirs[first].gap and theirs[first - 1].text in "([（")
    label = _LABEL.match(joined(theirs[start : first + 2]))
    if len(run) == 1 and label and (theirs[start].gap == "\n" or len(letters) > 3):
        return True
    is_number = theirs[first].text.isdigit() and not theirs[first].is_raised
    if len(letters) > 2 or is_unspaced(letters) or is_number:
        return False
    in_line = (link for link in around if theirs[link.theirs[0]].line == theirs[first].line)
    beside = (link.ours[1] if link.theirs[0] < first else link.ours[0] - 1 for link in in_line)
    marks = (
        ours[at].text for at in beside if 0 <= at < len(ours) and at not in document.link_of_ours
    )
    is_note = theirs[first].is_raised and theirs[first].gap == "\n"
    return is_note or any(
        mark in "•·*†‡§¶" or unicodedata.category(mark[0]) in ("So", "Sm", "Co") for mark in marks
    )


def _is_weighty(words: Sequence[Word], letters: str) -> bool:
    """In pixels, our reader passes over a short word at times."""
    return len(letters) >= (4 if len(words) > 1 else 8) or bool(_NUMBER.search(joined(words)))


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
