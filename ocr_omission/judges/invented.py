"""What the output adds: its words that nothing on the page accounts for."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ocr_omission.judges.spans import is_spare_label, spans_written_out
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.boxes import enclosing, overlap
from ocr_omission.model.finding import Remark
from ocr_omission.model.layout import Block, Unread
from ocr_omission.model.markers import LIST_MARKER
from ocr_omission.model.reading import CONFIDENT, Line
from ocr_omission.model.words import Link, Span, Word, is_foreign, is_unspaced, joined, letters_of

_NUMBER = re.compile(r"\d[.,]?\d")
_LABEL = re.compile(rf"{LIST_MARKER.pattern}|[a-z] |https?:|mailto:")
DEBRIS = re.compile(
    r"(?i)\(cid:\d+\)|glyph[<\[]|/(?:[a-z#.]{1,3}\d[\da-f]{1,5})\b|(?:/[a-z][a-z\d]){4,}"
)
REPEATED = Remark("The output repeats it", "输出重复了这段文字")
_HIDDEN = Remark("This text is in the PDF, but not visible", "PDF 里有这段文字，但读者看不到")


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = alignment.ours, alignment.theirs
    links = [link for link in alignment.links if letters_of(ours[link.ours[0]].text)]
    starts = [link.theirs[0] for link in links]
    printed = ["".join(letters_of(line.text) for line in page.lines) for page in alignment.pages]
    trusted = [alignment.lines[number].box for number in alignment.illegible.trusted]
    for run in _spare_runs(alignment):
        words = [theirs[at] for at in run]
        letters = "".join(letters_of(word.text) for word in words)
        if trusted and is_foreign(letters):
            continue
        after = bisect(starts, run[0])
        around = links[max(0, after - 1) : after + 1]
        page = words[0].page
        pages = [page] if page is not None else _pages_of(alignment, around, after, run)
        start, end = _with_punctuation(alignment, run)
        score = len(letters) / (len(letters) + 5)
        difference = Difference("invented", (), range(start, end), score, "", page=pages[0])
        output = joined(theirs[start:end])
        # What the output adds again and again, such as a glyph's name, has one cause.
        cause = "debris" if DEBRIS.search(joined(theirs[max(0, start - 2) : end + 1])) else output
        difference = replace(difference, cause=("invented", cause))
        gap = _gap_in_a_line(alignment, around, run, letters)
        is_exact = all(line.exact for line in alignment.pages[pages[0]].lines)
        if hidden := _hidden(alignment, pages, words):
            difference = replace(
                difference, page=hidden[0], box=hidden[1].box, role="hidden", cause="hidden"
            )
            yield from [replace(difference, remark=_HIDDEN)] * (len(letters) > 1)
        elif words[0].style == "unprinted":
            yield from [replace(difference, role="figure")] * (len(letters) > 8)
        elif _stands_for_a_mark(alignment, around, run, letters):
            continue
        elif _stands_for_a_bullet(alignment, around, run):
            yield replace(difference, is_ornament=True, role="body")
        elif len(letters) > 4 and is_spare_label(alignment, run, printed[pages[0]]):
            yield replace(difference, is_ornament=True, remark=REPEATED)
        elif gap or is_exact or _is_weighty(words, letters):
            boxes = [word.box for word in words if word.box] or [word.place for word in gap]
            box = enclosing(boxes) if boxes else None
            if box and any(overlap(box, other) > 0.5 for other in trusted):
                continue
            is_repeat = len(letters) > 7 and any(letters[:40] in printed[n] for n in pages)
            difference = replace(difference, box=box, remark=REPEATED if is_repeat else None)
            if all(word.style == "formula" for word in words):
                difference = replace(difference, role="formula")
            elif not (box or is_repeat or _is_prose(words)):
                aside = _aside_at(alignment, pages[0], around, run[0])
                if isinstance(aside, Unread):
                    continue  # It would be a warning at most, so the picture is not read for it.
                difference = replace(difference, role=aside.role if aside else None)
            yield difference


def _with_punctuation(alignment: Alignment, run: Sequence[int]) -> Span:
    """But for the bracket before it or the stop after it that the page has too."""
    ours, theirs, start, end = alignment.ours, alignment.theirs, run[0], run[-1] + 1
    before, after = (alignment.link_of_theirs.get(at) for at in (start - 1, end))
    if end < len(theirs) and not (theirs[end].gap or after or letters_of(theirs[end].text)):
        end += not before or joined(ours[before.ours[1] : before.ours[1] + 1]) != theirs[end].text
    if start and not (theirs[start].gap or before) and theirs[start - 1].text in "([$€£¥-/":
        start -= not after or ours[after.ours[0] - 1].text != theirs[start - 1].text
    return start, end


def _aside_at(
    alignment: Alignment, page: int, around: Sequence[Link], theirs: int
) -> Block | Unread | None:
    """Return the figure, formula or logo at that place of the output, whose text we may lack."""
    layout, spare = alignment.layout, alignment.theirs[theirs]
    top, bottom = 0.0, math.inf
    for link in around:
        word, given = alignment.ours[link.ours[0]], alignment.theirs[link.theirs[0]]
        if word.role in ("figure", "formula"):
            return replace(layout.block_of(link.ours[0]), type=word.role)
        if (
            word.role == "body"
            and spare.cell
            and given.cell
            and spare.cell.table == given.cell.table
        ):
            return None
        if word.page == page and word.role != "margin":
            top, bottom = (
                (word.place.top, bottom) if link.theirs[0] < theirs else (top, word.place.bottom)
            )
    asides: list[Block | Unread] = [*alignment.pages[page].unread]
    asides += (each for each in layout.blocks_on(page) if each.role in ("figure", "formula"))
    if top > bottom:  # The output goes on in the next column.
        return next(
            (each for each in asides if top < each.box.bottom or each.box.top < bottom), None
        )
    return next((each for each in asides if top < each.box.bottom and each.box.top < bottom), None)


def _pages_of(
    alignment: Alignment, around: Sequence[Link], after: int, run: Sequence[int]
) -> list[int]:
    """Return the pages that spare words may belong to, the likeliest first."""
    pages = [alignment.ours[link.ours[0]].page or 0 for link in around] or [0]
    first, last = (0, pages[0]) if not after else (pages[0], pages[-1])
    last = len(alignment.pages) - 1 if after and len(around) < 2 else last
    between = range(first, last + 1)
    if len(around) == 2 and first < last and _opens_a_page(alignment, around, run):
        between = between[::-1]
    # A page with no text of ours between the two is the likeliest.
    return sorted([*between] or pages, key=lambda page: bool(alignment.pages[page].lines))


def _opens_a_page(alignment: Alignment, around: Sequence[Link], run: Sequence[int]) -> bool:
    """Say whether words between two pages' text go with the later page."""
    theirs = alignment.theirs
    before, after = theirs[around[0].theirs[0]], theirs[around[1].theirs[0]]
    if before.piece != after.piece:
        return theirs[run[0]].piece != before.piece
    if theirs[run[0]].line == before.line:
        return False
    page = alignment.ours[around[0].ours[0]].page or 0
    # They may describe a picture at the foot of the earlier page.
    return theirs[run[-1]].line == after.line or not _aside_at(alignment, page, around, run[0])


def _spare_runs(alignment: Alignment) -> list[list[int]]:
    """With boxes, each keeps to one row of them."""
    theirs, runs, last = alignment.theirs, list[list[int]](), None
    accounted = alignment.illegible.stand_ins | spans_written_out(alignment)
    for index, word in enumerate(theirs):
        if index in alignment.link_of_theirs or index in accounted:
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


def _hidden(
    alignment: Alignment, pages: Sequence[int], words: Sequence[Word]
) -> tuple[int, Line] | None:
    """Return the page and the invisible line that spare words come from, if there is one."""
    found = [
        (n, line) for n in sorted(pages) if (line := _source(alignment.pages[n].hidden, words))
    ]
    # Between two pages that both have it, a footer is the first one's and a header the second's.
    is_footer = found and 2 * found[0][1].box.middle > alignment.pages[found[0][0]].size[1]
    return found[0 if is_footer else -1] if found else None


def _source(lines: Sequence[Line], words: Sequence[Word]) -> Line | None:
    if len(joined(words)) < 3 and all(line.text != joined(words) for line in lines):
        return None
    text = "".join(letters_of(line.text) for line in lines)
    keys = [letters_of(word.text) for word in words] if text else []
    if keys and sum(len(key) for key in keys if key in text) >= 0.9 * sum(map(len, keys)):
        longest = max(keys, key=len)
        return max(lines, key=lambda line: longest in letters_of(line.text))
    return None


def _stands_for_a_mark(
    alignment: Alignment, around: Sequence[Link], run: Sequence[int], letters: str
) -> bool:
    """A parser numbers lists and notes, and gives a bullet, × or ™ in letters."""
    ours, theirs, first = alignment.ours, alignment.theirs, run[0]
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
        ours[at].text for at in beside if 0 <= at < len(ours) and at not in alignment.link_of_ours
    )
    is_note = theirs[first].is_raised and theirs[first].gap == "\n"
    return is_note or any(
        mark in "•·*†‡§¶" or unicodedata.category(mark[0]) in ("So", "Sm", "Co") for mark in marks
    )


def _stands_for_a_bullet(alignment: Alignment, around: Sequence[Link], run: Sequence[int]) -> bool:
    """A parser that cannot name a bullet writes its font's name for it, as in (cid:2)."""
    ours, following = alignment.ours, [link for link in around if link.theirs[0] > run[0]]
    if len(run) > 2 or not following or not (at := following[0].ours[0]):
        return False
    mark, first = ours[at - 1], alignment.theirs[run[0]]
    is_name = len(run) == 1 and (
        alignment.theirs[run[0] - 1].text == "/" or not first.text.isalpha()
    )
    is_name &= not first.text[0].isdigit()
    is_bullet = (
        mark.gap == "\n" and not letters_of(mark.text) and at - 1 not in alignment.link_of_ours
    )
    return is_bullet and (is_name or first.text.lower() in ("cid", "glyph"))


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
    alignment: Alignment, around: Sequence[Link], run: Sequence[int], letters: str
) -> Sequence[Word]:
    """Our words on both sides, if the output puts a word between neighbours in a line."""
    if len(around) < 2 or not (len(letters) > 1 or is_unspaced(letters) or letters.isdigit()):
        return ()
    words = alignment.ours[around[0].ours[1] - 1 : around[1].ours[0] + 1]
    if not 2 <= len(words) <= 4 or any(letters_of(word.text) for word in words[1:-1]):
        return ()
    ends = (alignment.theirs[at].line for at in (around[0].theirs[0], run[0], around[1].theirs[0]))
    in_line = words[0].line == words[-1].line or (len({*ends}) == 1 and letters.isalpha())
    is_digit = (
        letters.isdigit() and not alignment.theirs[run[0]].text.isdigit() and len(letters) < 2
    )
    sure = min(word.confidence for word in words) >= CONFIDENT
    return words if in_line and sure and not is_digit else ()
