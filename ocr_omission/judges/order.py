"""Text that the output has out of its reading order, where the layout is sure of that order."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from statistics import median, median_low

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Remark
from ocr_omission.model.markers import SENTENCE_END
from ocr_omission.model.words import Link, is_unspaced, joined, letters_of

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
_INTRUDES = Remark(
    "“{0}” is not part of the text around it, but the output puts it after “{1}”.",
    "“{0}”不属于周围的正文，输出却把它放在了“{1}”之后。",
)
_FEWEST_BREAKS = 3
"""A caption or a note that is set into a sentence breaks it once."""
_QUOTED = 40


@dataclass(eq=False)
class _Line:
    text: str
    ours: range
    places: list[int]
    """Where the output has its words."""
    words: float
    is_sure: bool
    """Whether those places can be believed."""

    @cached_property
    def place(self) -> int:
        return median_low(self.places)


_Passages = dict[int, list[_Line]]
"""The lines of a page's blocks, by the block's position."""


def judge(alignment: Alignment) -> Iterator[Difference]:
    """Yield at most one difference in a page's order, and one for a run of pages."""
    blocks, pages = alignment.layout.blocks, _lines_by_page(alignment)
    for page in pages.values():
        sure = {n: [line for line in lines if line.is_sure] for n, lines in page.items()}
        running = {n: lines for n, lines in sure.items() if lines and blocks[n].is_running_text}
        faults = chain(
            _backwards(alignment, page), _mixed(alignment, running), _swapped(alignment, running)
        )
        if difference := next(faults, None):
            yield difference
    yield from _pages_swapped(alignment, pages)
    yield from _intrusions(alignment)


def _lines_by_page(alignment: Alignment) -> dict[int, _Passages]:
    """Return the body's lines, on the pages whose output has an order."""
    layout, placed = alignment.layout, _pages_with_line_boxes(alignment)
    # Of two lines that say the same, either may be linked.
    copies = Counter(line.text for line in layout.lines)
    pages: dict[int, _Passages] = defaultdict(dict)
    for number, block in enumerate(layout.blocks):
        if (
            block.role == "body"
            and not block.table
            and (page := layout.page_of(block)) not in placed
        ):
            legible = (n for n in block.lines if layout.lines[n].legible)
            pages[page][number] = [_line(alignment, n, copies) for n in legible]
    return pages


def _line(alignment: Alignment, number: int, copies: Counter[str]) -> _Line:
    ours, text = alignment.ours, alignment.lines[number].text
    words = alignment.layout.words_in_line(number)
    terms = [at for at in words if ours[at].text[:1].isalnum() and ours[at].role == "body"]
    links = filter(None, map(alignment.link_of_ours.get, terms))
    places = [link.theirs[0] for link in links if link.how in ("same", "similar")]
    count = sum(ours[at].text[0].isalpha() for at in terms) / (1 + is_unspaced(text[:12]))
    together = sum(0 <= b - a <= 4 for a, b in pairwise(places))
    is_sure = count >= 2 and together >= 0.6 * max(1, len(terms) - 1) and copies[text] == 1
    return _Line(text.strip(), words, places, count, is_sure)


def _pages_with_line_boxes(alignment: Alignment) -> set[int]:
    """Such output says where each line or word stands, and not what follows it."""
    low, boxed = Counter[int](), Counter[int]()
    for link in alignment.links if alignment.has_boxes else ():
        ours, box = alignment.ours[link.ours[0]], alignment.theirs[link.theirs[0]].box
        if box:
            boxed[ours.page or 0] += 1
            low[ours.page or 0] += (
                min(box.width, box.height) < 2 * alignment.lines[ours.line].height
            )
    return {page for page in boxed if low[page] > 0.7 * boxed[page]}


def _backwards(alignment: Alignment, passages: _Passages) -> Iterator[Difference]:
    def is_backwards(line: _Line) -> bool:
        if line.is_sure or line.words < 3:
            return False
        steps = [b - a for a, b in pairwise(line.places) if a != b]
        return sum(-4 <= step < 0 for step in steps) >= max(2, 0.75 * len(steps))

    if wrong := [line for line in chain(*passages.values()) if is_backwards(line)]:
        yield _difference(alignment, wrong, wrong, _BACKWARDS, _quoted(wrong[0].text))


def _mixed(alignment: Alignment, passages: _Passages) -> Iterator[Difference]:
    """Find passages whose sentences are broken, line after line, by one another's lines."""
    given = sorted((line.place, n) for n, lines in passages.items() for line in lines)
    breaks = []
    for number, lines in passages.items():
        for above, below in pairwise(lines):
            between = given[bisect(given, (above.place + 1,)) : bisect(given, (below.place,))]
            other = next((n for _, n in between if n != number), None)
            if other is not None and not SENTENCE_END.search(above.text):
                breaks.append((number, other, above))
    if len(breaks) >= _FEWEST_BREAKS:
        numbers = dict.fromkeys(n for *pair, _ in breaks for n in pair)
        lines = [line for n in numbers for line in passages[n]]
        named = (_quoted(passages[n][0].text) for n in breaks[0][:2])
        yield _difference(alignment, lines, [each[2] for each in breaks], _MIXED, *named)


def _swapped(alignment: Alignment, passages: _Passages) -> Iterator[Difference]:
    pairs = [
        (above, below, lines)
        for lines in passages.values()
        for above, below in pairwise(lines)
        if min(above.words, below.words) >= 3
    ]
    for number, lines in passages.items():
        before = alignment.layout.blocks[number].follows
        while before is not None and before not in passages:
            before = alignment.layout.blocks[before].follows
        # What we take for paragraphs in a column may be a table's cells, which go row by row.
        if before is not None and not any(
            alignment.theirs[line.place].cell for line in (passages[before][-1], lines[0])
        ):
            pairs.append((passages[before][-1], lines[0], passages[before] + lines))
    if wrong := [pair for pair in pairs if pair[1].place < pair[0].place]:
        lines = list(dict.fromkeys(line for *_, broken in wrong for line in broken))
        named = (_quoted(line.text) for line in wrong[0][:2])
        yield _difference(alignment, lines, [each[0] for each in wrong], _SWAPPED, *named)


def _pages_swapped(alignment: Alignment, pages: dict[int, _Passages]) -> Iterator[Difference]:
    telling = {
        number: sure
        for number, page in pages.items()
        if (sure := [each for each in chain(*page.values()) if each.is_sure and each.words >= 4])
    }
    was_wrong = False
    for (before, earlier), (number, later) in pairwise(telling.items()):
        is_wrong = median(line.place for line in later) < min(line.place for line in earlier)
        if is_wrong and not was_wrong:
            yield _difference(alignment, later, [], _PAGES, str(number + 1), str(before + 1))
        was_wrong = is_wrong


def _intrusions(alignment: Alignment) -> Iterator[Difference]:
    """Find a watermark, a line's number or a drop cap within a sentence or a cell of the output."""
    ours, theirs, layout = alignment.ours, alignment.theirs, alignment.layout

    def is_overlay(link: Link) -> bool:
        word, block = ours[link.ours[0]], layout.block_of(link.ours[0])
        if word.role == "margin":
            return block.margin_chance == 1
        return block.has_drop_cap and word.line == block.lines.start

    links = [link for link in alignment.links if letters_of(ours[link.ours[0]].text)]
    runs = [list(run) for _, run in groupby(links, is_overlay)] if not alignment.has_boxes else []
    for before, run, after in zip(runs, runs[1:], [*runs[2:], []], strict=False):
        last, first, end = theirs[before[-1].theirs[0]], run[0].theirs[0], run[-1].theirs[1]
        if not is_overlay(run[0]) or last.line != theirs[first].line:
            continue
        goes_on = after and theirs[after[0].theirs[0]].line == last.line
        is_in_place = run[0].ours[0] == before[-1].ours[1] or (
            after and after[0].ours[0] == run[-1].ours[1]
        )
        if (goes_on or last.cell) and not is_in_place:
            words = [at for link in run for at in range(*link.ours)]
            named = _quoted(joined(theirs[first:end])), last.text
            remark = Remark(*(sentence.format(*named) for sentence in _INTRUDES))
            cause = "intrusion", ours[words[0]].page
            yield Difference(
                "disordered", words, range(first, end), remark=remark, role="body", cause=cause
            )


def _difference(
    alignment: Alignment,
    lines: Sequence[_Line],
    at_fault: Sequence[_Line],
    remark: Remark,
    *named: str,
) -> Difference:
    """It shows the start of the passage, as the page has it and as the output does."""
    ours = [at for line in lines for at in line.ours]
    theirs = sorted(at for line in lines for at in line.places)
    shown = min(len(ours), 30)
    return Difference(
        "disordered",
        ours,
        theirs,
        text=joined([alignment.ours[at] for at in ours[:shown]]),
        output=joined(alignment.theirs[theirs[0] : theirs[0] + shown]),
        remark=Remark(*(sentence.format(*named) for sentence in remark)),
        detail="\n".join(line.text for line in at_fault),
    )


def _quoted(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED].rsplit(' ', 1)[0]}…"
