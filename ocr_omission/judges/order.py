"""Text that the output has out of its reading order.

The page's order is taken from its geometry, and only where that leaves no doubt: along a line,
down a column of running text, from a column to its like beside it, and from page to page.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, pairwise
from statistics import median, median_low

import numpy as np

from ocr_omission.layout.phrases import CAPTION
from ocr_omission.model.boxes import Box, Point, enclosing, grown, overlap
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Remark
from ocr_omission.model.reading import PageReading
from ocr_omission.model.words import RAISED, is_unspaced, joined

_BACKWARDS = Remark(
    "The words of “{0}” run backwards in the output.", "“{0}”的词序在输出中是颠倒的。"
)
_MIXED = Remark(
    "The output mixes the lines of “{0}” with those of “{1}”.",
    "输出把“{0}”和“{1}”两处的行交错在了一起。",
)
_SWAPPED = Remark(
    "“{0}” comes before “{1}” on the page, and after it in the output.",
    "“{0}”在页面上位于“{1}”之前，在输出中却在其后。",
)
_PAGES = Remark(
    "Page {0} comes before page {1} in the output.", "输出中第 {0} 页排在了第 {1} 页之前。"
)

_MARKER = r"(?:[•◦▪■●○·–—\-\ue000-\uf8ff]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)、）])"
_ITEM = re.compile(rf"{_MARKER}(?:\s|$|(?=[\u3400-\u9fff]))")
_ENDS = re.compile(r"[.!?:。！？：؟][”’\"')）]*$")
_FIELD = re.compile(r"_{3}|(\. ?){4}|^[^:：]{2,40}[:：](?!.*[.。]$)")
_NOTE = re.compile(rf"[{RAISED}]|\d{{1,3}}\s+[A-Z“\"]")
_FEWEST_WORDS = 5
"""Of what is taken for running text."""
_FEWEST_BREAKS = 3
"""A caption or a note that is set into a sentence breaks it once."""
_QUOTED = 40
_MOST_LINES = 1500


@dataclass(eq=False)
class _Line:
    box: Box
    """On the page turned upright."""
    text: str
    ours: list[int]
    places: list[int]
    """Where the output has its words, outside tables."""
    words: float
    is_sure: bool = False
    """Whether those places can be believed."""
    is_note: bool = False

    @property
    def height(self) -> float:
        return self.box.height

    @cached_property
    def place(self) -> int:
        return median_low(self.places)


@dataclass(eq=False)
class _Passage:
    """Lines that read on, one below the other."""

    lines: list[_Line]
    is_item: bool

    @cached_property
    def box(self) -> Box:
        return enclosing(line.box for line in self.lines)

    @cached_property
    def size(self) -> float:
        return median(line.height for line in self.lines)

    @cached_property
    def sure(self) -> list[_Line]:
        return [line for line in self.lines if line.is_sure]

    @property
    def is_running_text(self) -> bool:
        lengths = [line.words for line in self.lines]
        is_sentence = len(lengths) > 1 or bool(_ENDS.search(self.lines[0].text))
        if self.is_item:
            return sum(lengths) >= 2
        return sum(lengths) >= _FEWEST_WORDS and max(lengths) >= 3 and is_sentence


def judge(document: Document) -> Iterator[Charge]:
    """At most one charge for a page, and one for a run of pages."""
    pages = _lines_by_page(document)
    for number, lines in pages.items():
        passages = _running_text(lines, document.pages[number])
        faults = chain(
            _backwards(document, lines), _mixed(document, passages), _swapped(document, passages)
        )
        if charge := next(faults, None):
            yield charge
    yield from _pages_swapped(document, pages)


def _lines_by_page(document: Document) -> dict[int, list[_Line]]:
    """The body's lines, on the pages whose output has an order."""
    words = defaultdict(list)
    for at, word in enumerate(document.ours):
        words[word.line].append(at)
    placed = _pages_with_line_boxes(document)
    downs = [_down(page) for page in document.pages]
    pages = defaultdict(list)
    for number, ours in words.items():
        line, page = document.lines[number], document.ours[ours[0]].page or 0
        if (
            document.roles[number] != "body"
            or page in placed
            or not (line.legible and line.text.strip())
        ):
            continue
        terms = [at for at in ours if document.ours[at].text[:1].isalnum()]
        links = (document.link_of_ours.get(at) for at in terms)
        places = [link.theirs[0] for link in links if link and link.how in ("same", "similar")]
        places = [at for at in places if not document.theirs[at].cell]
        count = sum(document.ours[at].text[0].isalpha() for at in terms) / (
            1 + is_unspaced(line.text)
        )
        is_note = document.ours[ours[0]].is_raised or bool(CAPTION.match(line.text))
        each = _Line(
            _upright(line.box, downs[page]), line.text.strip(), ours, places, count, is_note=is_note
        )
        together = sum(0 <= b - a <= 4 for a, b in pairwise(places))
        each.is_sure = count >= 2 and together >= 0.6 * max(1, len(terms) - 1)
        pages[page].append(each)
    # Of two lines that say the same, either may be linked.
    copies = Counter(line.text for lines in pages.values() for line in lines)
    for each in chain(*pages.values()):
        each.is_sure &= copies[each.text] == 1
    return {page: lines for page, lines in pages.items() if len(lines) <= _MOST_LINES}


def _pages_with_line_boxes(document: Document) -> set[int]:
    """Such output says where each line or word stands, and not what follows it."""
    low, boxed = Counter[int](), Counter[int]()
    for link in document.links:
        ours, box = document.ours[link.ours[0]], document.theirs[link.theirs[0]].box
        if box:
            boxed[ours.page or 0] += 1
            low[ours.page or 0] += min(box.width, box.height) < 2 * document.lines[ours.line].height
    return {page for page in boxed if low[page] > 0.7 * boxed[page]}


def _down(page: PageReading) -> Point:
    """The way from one line to the next."""
    ways = Counter[Point]()
    for line in page.lines:
        (x0, y0), (x1, y1) = line.corners[0], line.corners[3]
        ways[(np.sign(x1 - x0), 0) if abs(x1 - x0) > abs(y1 - y0) else (0, np.sign(y1 - y0))] += (
            len(line.text)
        )
    return max(ways, key=ways.__getitem__, default=(0, 1))


def _upright(box: Box, down: Point) -> Box:
    dx, dy = down
    (x0, y0), (x1, y1) = ((x * dy - y * dx, x * dx + y * dy) for x, y in (box[:2], box[2:]))
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _running_text(lines: Sequence[_Line], page: PageReading) -> list[_Passage]:
    """Without captions, notes, headings, cells and a form's fields."""
    passages = _passages(lines)
    # Notes in small type can have most of a page's words.
    heights = [line.height for line in lines for _ in range(int(line.words))]
    usual = float(np.quantile(heights or [0], 0.7))
    slack = 0.12 if all(line.exact for line in page.lines) else 0.3
    down = _down(page)
    rules = np.array([_upright(rule, down) for rule in page.rules]).reshape(-1, 4)
    figures = [_upright(box, down) for role, box in page.zones if role == "figure"]
    cells = [
        p.box for p in passages if len(p.lines) == 1 and p.lines[0].words < 3 and not p.is_item
    ]
    foot = max(line.box.bottom for line in lines)

    def is_aside(passage: _Passage) -> bool:
        (_, y0, x1, y1), first, size = passage.box, passage.lines[0], passage.size
        is_short = len(passage.lines) <= 2
        return (
            first.is_note
            or not 1 - slack < size / max(usual, 1) < 1 + 2 * slack
            or (bool(_NOTE.match(first.text)) and foot - y0 < 12 * size)
            or (len(passage.lines) == 1 and bool(_FIELD.search(first.text)))
            or (is_short and any(overlap(grown(passage.box, 0, 2 * size), box) for box in figures))
            or (len(passage.lines) < 5 and any(y0 < c.middle < y1 and c.left > x1 for c in cells))
            or _is_ruled_in(passage.box, rules, max(page.size) / 2)
        )

    return [each for each in passages if each.sure and each.is_running_text and not is_aside(each)]


def _passages(lines: Sequence[_Line]) -> list[_Passage]:
    lines = sorted(lines, key=lambda line: line.box.top)
    x0, y0, x1, y1 = np.array([line.box for line in lines]).T
    markers = np.array([bool(re.fullmatch(_MARKER, line.text)) for line in lines])
    passages: list[_Passage] = []
    ending: dict[_Line, _Passage] = {}
    for n, line in enumerate(lines):
        height = line.height
        beside = (
            markers & (abs(y1 - y1[n]) < height / 2) & (x1 <= x0[n]) & (x0[n] - x1 < 4 * height)
        )
        is_item = bool(_ITEM.match(line.text) or beside.any())
        over = (x0 < x1[n]) & (x0[n] < x1) & (y1 < y0[n] + height / 2) & (y0[n] - y1 < 1.3 * height)
        above = lines[int(np.where(over, y1, -np.inf).argmax())]
        if over.any() and above in ending and not is_item and _wraps(above, line):
            passage = ending.pop(above)
            passage.lines.append(line)
        else:
            passages.append(passage := _Passage([line], is_item))
        ending[line] = passage
    return passages


def _wraps(above: _Line, line: _Line) -> bool:
    (a0, _, a1, _), (b0, _, b1, _) = above.box, line.box
    aligned = min(abs(a0 - b0), abs(a1 - b1), abs(a0 + a1 - b0 - b1) / 2) < 4 * line.height
    alike = aligned and abs(above.height - line.height) < 0.3 * line.height
    goes_on = above.is_note or not _ENDS.search(above.text)
    starts = line.is_note or (not line.text[0].islower() and _FIELD.search(line.text))
    return alike and goes_on and not starts and a1 - a0 > 0.65 * (b1 - b0)


def _is_ruled_in(box: Box, rules: np.ndarray, tallest: float) -> bool:
    """As a cell, a field or a boxed sidebar is. A border around the page is too tall."""
    x, y = box.centre, box.middle
    x0, y0, x1, y1 = rules.T
    level = y0[(x0 < x) & (x < x1)]
    above, below = level[level < y], level[level > y]
    has_side = ((y0 < y) & (y < y1) & (y1 - y0 > x1 - x0)).any()
    return bool(has_side and above.size and below.size and below.min() - above.max() < tallest)


def _backwards(document: Document, lines: Sequence[_Line]) -> Iterator[Charge]:
    def is_backwards(line: _Line) -> bool:
        steps = [b - a for a, b in pairwise(line.places) if a != b]
        return line.words >= 3 and sum(-4 <= step < 0 for step in steps) >= max(
            2, 0.75 * len(steps)
        )

    if wrong := [line for line in lines if is_backwards(line)]:
        yield _charge(document, wrong, _BACKWARDS, _quoted(wrong[0]))


def _mixed(document: Document, passages: Sequence[_Passage]) -> Iterator[Charge]:
    """Passages whose sentences are broken, line after line, by one another's lines."""
    given = sorted(
        ((line, each) for each in passages for line in each.sure), key=lambda pair: pair[0].place
    )
    places = [line.place for line, _ in given]
    breaks = []
    for passage in passages:
        for above, below in pairwise(passage.sure):
            between = given[bisect(places, above.place) : bisect(places, below.place - 1)]
            if other := next((each for _, each in between if each is not passage), None):
                breaks.append((passage, other))
    if len(breaks) >= _FEWEST_BREAKS:
        lines = [line for each in dict.fromkeys(chain(*breaks)) for line in each.lines]
        yield _charge(document, lines, _MIXED, *(_quoted(each.lines[0]) for each in breaks[0]))


def _swapped(document: Document, passages: Sequence[_Passage]) -> Iterator[Charge]:
    pairs = [
        (above, below, each.lines)
        for each in passages
        for above, below in pairwise(each.sure)
        if min(above.words, below.words) >= 3
    ]
    pairs += [(a.sure[-1], b.sure[0], a.lines + b.lines) for a, b in _in_reading_order(passages)]
    if wrong := [pair for pair in pairs if pair[1].place < pair[0].place]:
        lines = list(dict.fromkeys(line for *_, wrecked in wrong for line in wrecked))
        yield _charge(document, lines, _SWAPPED, _quoted(wrong[0][0]), _quoted(wrong[0][1]))


def _in_reading_order(passages: Sequence[_Passage]) -> Iterator[tuple[_Passage, _Passage]]:
    """Pairs of which the first is plainly read before the second."""
    columns: list[list[_Passage]] = []
    for passage in passages:
        over = [column for column in columns if _is_above(column[-1], passage)]
        if column := max(over, key=lambda column: column[-1].box.bottom, default=None):
            yield column[-1], passage
            column.append(passage)
        else:
            columns.append([passage])
    for one, other in combinations(columns, 2):
        left, right = sorted((one, other), key=lambda column: column[-1].box.left)
        if _is_leftwards(left[0].lines[0].text):
            left, right = right, left
        if _reads_across(left, right):
            yield left[-1], right[0]


def _is_above(upper: _Passage, lower: _Passage) -> bool:
    """In one column. A sidebar is set to other edges than the text around it."""
    (a0, _, a1, foot), (b0, top, b1, _) = upper.box, lower.box
    size = max(upper.size, lower.size)
    starts = abs(a1 - b1) if _is_leftwards(upper.lines[0].text) else abs(a0 - b0)
    widths = [each.box.width for each in (upper, lower)]
    narrower = upper if widths[0] < widths[1] else lower
    as_wide = len(narrower.lines) < 3 or min(widths) > 0.7 * max(widths)
    return foot < top + size / 2 and starts < 4 * size and as_wide and min(a1, b1) > max(a0, b0)


def _reads_across(first: Sequence[_Passage], second: Sequence[_Passage]) -> bool:
    """Two columns of one text are alike, side by side, and long or joined by a sentence."""
    (a0, top, a1, foot), (b0, other_top, b1, other_foot) = (
        enclosing(p.box for p in c) for c in (first, second)
    )
    size = first[0].size
    gutter = max(b0 - a1, a0 - b1)
    alike = abs(a1 - a0 - b1 + b0) < 0.2 * (a1 - a0) and 0 < gutter < 0.5 * (a1 - a0)
    beside = other_top < foot and top < other_foot < foot + 3 * size
    carries_on = (
        not _ENDS.search(first[-1].lines[-1].text) and second[0].lines[0].text[:1].islower()
    )
    # A table's columns have gaps between their cells.
    fewest = min(sum(len(passage.lines) for passage in column) for column in (first, second))
    is_long = fewest >= max(10, 0.5 * (min(foot, other_foot) - max(top, other_top)) / size)
    return alike and beside and (carries_on or is_long)


def _is_leftwards(text: str) -> bool:
    return 2 * len(re.findall("[\u0590-\u08ff]", text)) > len(text)


def _pages_swapped(document: Document, pages: dict[int, list[_Line]]) -> Iterator[Charge]:
    telling = {
        n: sure
        for n, lines in pages.items()
        if (sure := [line for line in lines if line.is_sure and line.words >= 4])
    }
    was_wrong = False
    for (before, earlier), (number, later) in pairwise(telling.items()):
        is_wrong = median(line.place for line in later) < min(line.place for line in earlier)
        if is_wrong and not was_wrong:
            yield _charge(document, later, _PAGES, str(number + 1), str(before + 1))
        was_wrong = is_wrong


def _charge(document: Document, lines: Sequence[_Line], remark: Remark, *named: str) -> Charge:
    """It shows the start of the passage, as the page has it and as the output does."""
    ours = [at for line in lines for at in line.ours]
    theirs = sorted(at for line in lines for at in line.places)
    shown = min(len(ours), 30)
    return Charge(
        "disordered",
        ours,
        theirs,
        text=joined([document.ours[at] for at in ours[:shown]]),
        output=joined(document.theirs[theirs[0] : theirs[0] + shown]),
        remark=Remark(*(sentence.format(*named) for sentence in remark)),
    )


def _quoted(line: _Line) -> str:
    return line.text if len(line.text) <= _QUOTED else f"{line.text[:_QUOTED].rsplit(' ', 1)[0]}…"
