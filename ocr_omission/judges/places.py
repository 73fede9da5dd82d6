"""Where a charge belongs in the output's file, and the edits that would mend it there."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ocr_omission.judges.tables import rebuilt
from ocr_omission.model.boxes import overlap
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import BLANK_FILE, Edit
from ocr_omission.model.reading import BEYOND_DOUBT, Line
from ocr_omission.model.words import BULLETS, RAISE, Link, Word, is_unspaced, letters_of

_SURE = 0.99
_ROW = 8
_OPENS_ITEM = re.compile(rf"[{BULLETS}]|[-–*] |[(（]?(?:\d{{1,2}}|[a-z])(?:[.)] |[）、])")


class Places:
    def __init__(self, document: Document, lost: Sequence[int]) -> None:
        self.document = document
        self.tables = rebuilt(document, lost) if lost else {}
        """For a lost word in a table, that table anew."""
        self.linked: dict[int, list[Link]] = defaultdict(list)
        """By our line, in its order."""
        self.lines_on: dict[int | None, list[int]] = defaultdict(list)
        for link in sorted(document.links):
            word = document.ours[link.ours[0]]
            if not self.linked[word.line]:
                self.lines_on[word.page].append(word.line)
            self.linked[word.line].append(link)
        self._last_lost: tuple[int, int] | None = None
        self._places: dict[int, tuple[Link, bool] | None] = {}
        """Of the lines that are lost whole."""

    def of(self, charge: Charge) -> tuple[int | None, Sequence[Edit]]:
        """The output's word at or beside the place. Call it for each charge in the page's order."""
        if charge.theirs:
            return charge.theirs[0], charge.edits or self._rewritten(charge)
        if not charge.ours or not (beside := self._beside(charge.ours[0])):
            return None, charge.edits or self._from_nothing(charge)
        link, is_before = beside
        at = link.theirs[1] - 1 if is_before else link.theirs[0]
        table = [self.tables[charge.ours[0]]] if charge.ours[0] in self.tables else ()
        return at, charge.edits or self._put_back(charge, link, is_before) or table

    def _from_nothing(self, charge: Charge) -> Sequence[Edit]:
        if self.document.theirs or not charge.ours or not self._is_certain(charge):
            return ()
        words = [self.document.ours[at] for at in self._with_punctuation(charge)]
        above, line = (self.document.lines[words[0].line + step] for step in (-1, 0))
        gap = " " if line.is_beside(above) else "\n" if _goes_on(above, line) else "\n\n"
        return [Edit(BLANK_FILE, gap + _spelt(words).strip())]

    def _beside(self, index: int) -> tuple[Link, bool] | None:
        """The link before it in its line or after it, else above it or below it on its page."""
        word, lines = self.document.ours[index], self.document.lines
        if links := self.linked.get(word.line):
            before = [link for link in links if link.ours[0] < index]
            after = links[len(before) :]
            if (
                word.gap
                and after
                and after[0].ours[0] == index + 1
                and not self.document.ours[index + 1].gap
            ):
                return after[0], False  # as a currency sign goes with its amount
            return (before[-1], True) if before else (links[0], False)
        if word.line not in self._places:
            # Lost lines that read on from each other stay together.
            above = word.line - 1
            is_lost = above in self._places and self.document.ours[index - 1].page == word.page
            pair = lines[above], lines[word.line]
            follows = is_lost and (_goes_on(*pair) or _is_prose_above(*pair))
            self._places[word.line] = self._places[above] if follows else self._nearest(word)
        return self._places[word.line]

    def _nearest(self, word: Word) -> tuple[Link, bool] | None:
        lines = self.document.lines
        line = lines[word.line]
        x0, y0, x1, y1 = line.box

        def distance(number: int) -> float:
            left, top, right, bottom = lines[number].box
            across, is_above = max(0, left - x1, x0 - right), top + bottom < y0 + y1
            if line.is_beside(lines[number]) and not _is_long(line.box):
                return across / 50
            if _OPENS_ITEM.match(line.text) and _OPENS_ITEM.match(lines[number].text):
                return 3 * abs(left - x0) + max(y0 - bottom, top - y1 + 1)
            return 3 * across + (y0 - bottom if is_above else 4 * (top - y1) + 3 * line.height)

        if not (nearby := self.lines_on.get(word.page)):
            earlier = [page for page in self.lines_on if (page or 0) < (word.page or 0)]
            if earlier:
                on_page = (k for n in self.lines_on[earlier[-1]] for k in self.linked[n])
                return max(on_page, key=lambda link: link.theirs), True
            return (self.document.links[0], False) if self.document.links else None
        other = lines[number := min(nearby, key=distance)]
        is_before = other.box.left < x0 if line.is_beside(other) else other.box.top < y0
        link, below = self.linked[number][-1 if is_before else 0], word.line + 1
        is_block = (
            below < len(lines)
            and not self.linked.get(below)
            and _is_prose_above(line, lines[below])
        )
        is_aside = other.box.right < x0 or x1 < other.box.left
        if is_block and is_aside and not self.document.theirs[link.theirs[0]].cell:
            return self._end_of_paragraph(link), True
        return link, is_before

    def _end_of_paragraph(self, link: Link) -> Link:
        """A sidebar must not come into the sentence that it stands beside."""
        theirs, links = self.document.theirs, self.document.link_of_theirs
        for at in range(link.theirs[1], len(theirs)):
            if theirs[at].gap == "\n" and theirs[at - 1].text in ".!?。！？":
                break
            link = links.get(at, link)
        return link

    def _rewritten(self, charge: Charge) -> Sequence[Edit]:
        """Word by word, so that the markup between them stays."""
        document = self.document
        theirs = [document.theirs[at] for at in charge.theirs]
        spans = [word.origin.span for word in theirs if word.origin and word.origin.span]
        if any(word.style == "formula" for word in theirs):
            return _number_in_a_formula(charge, [document.ours[at] for at in charge.ours], theirs)
        if len(spans) < len(theirs):
            return ()
        if charge.kind == "invented":
            page = document.pages[charge.page or 0]
            # Text in a picture may be real, and too small for us to read.
            is_plain = all(line.exact for line in page.lines) and not (page.zones or page.skipped)
            certain = charge.role != "figure" and (is_plain or charge.remark or charge.box)
            # A chart's faint label may be hidden to us, and not to a keen eye.
            box = charge.box if charge.role == "hidden" else None
            in_figure = box and any(
                role == "figure" and overlap(box, at) for role, at in page.zones
            )
            return [Edit(span, "") for span in spans if certain and page.lines and not in_figure]
        ours = [document.ours[at] for at in charge.ours]
        apart = len({word.cell for word in theirs}) > 1 or len({word.line for word in ours}) > 2
        if (
            charge.kind != "changed"
            or apart
            or any(word.style == "struck" for word in ours + theirs)
        ):
            return ()
        return [Edit(spans[0], _spelt(ours).strip()), *(Edit(span, "") for span in spans[1:])]

    def _is_certain(self, charge: Charge) -> bool:
        """Plain words can spell a variable amid prose, and not a formula or a scrap of one."""
        words, lines = [self.document.ours[at] for at in charge.ours], self.document.lines
        line = lines[words[0].line]
        is_formula = 4 * sum(word.style == "formula" for word in words) > len(words)
        number = words[0].line
        # Without one of its cells, the rest of a lost row would mislead.
        row = range(max(0, number - _ROW), min(len(lines), number + _ROW))
        is_doubtful = not self.linked.get(number) and any(
            not self.linked.get(n) and line.is_beside(lines[n]) and _is_scrap(lines[n]) for n in row
        )
        if line.source == "ink" or is_formula or is_doubtful:
            return False
        return charge.kind in ("text", "changed") and all(map(_is_sure, words))

    def _with_punctuation(self, charge: Charge) -> range:
        """A sign takes only its brackets."""
        if not charge.ours:
            return range(0)
        ours, start, end = self.document.ours, charge.ours[0], charge.ours[-1] + 1

        def goes_along(at: int) -> bool:
            in_line = 0 <= at < len(ours) and ours[at].line == ours[charge.ours[0]].line
            if not in_line or at in self.document.link_of_ours or letters_of(ours[at].text):
                return False
            if _OPENS_ITEM.match(ours[at].text):
                return not self.linked.get(ours[at].line)
            return charge.kind == "text" or ours[at].text in "()（）"

        while goes_along(start - 1):
            start -= 1
        while goes_along(end):
            end += 1
        return range(start, end)

    def _put_back(self, charge: Charge, link: Link, is_before: bool) -> Sequence[Edit]:
        ours, theirs = self.document.ours, self.document.theirs
        words, number = self._with_punctuation(charge), ours[charge.ours[0]].line
        start, end = words.start, words.stop
        line, other = self.document.lines[number], self.document.line_of(link.ours[0])
        if not self._is_certain(charge) or link.how == "part":
            return ()
        # The output may have kept the punctuation around what it lost.
        step, edge = (1, 1) if is_before else (-1, 0)
        here, at = link.ours[edge], link.theirs[edge]

        def is_kept(our_edge: int, their_edge: int) -> bool:
            mine, given = our_edge + edge - 1, their_edge + edge - 1
            inside = 0 <= mine < len(ours) and 0 <= given < len(theirs)
            return (
                inside and ours[mine].text == theirs[given].text and not letters_of(ours[mine].text)
            )

        while is_kept(here, at):
            here, at = here + step, at + step
        if line is other and is_before:
            start, end = max(start, here), end - is_kept(end - 1, at)
        elif line is other:
            start, end = start + is_kept(start + 1, at), min(end, here)
        word = theirs[at - 1] if is_before else theirs[at]
        if word.style == "formula" and line is not other:
            # A formula's number goes before whatever follows the formula.
            word, is_before = (
                next((w for w in theirs[at : at + 200] if w.style != "formula"), word),
                False,
            )
        if not (word.origin and word.origin.span) or word.style == "formula":
            return ()
        offset, text = word.origin.span[is_before], _spelt(ours[start:end])
        if line is not other:
            text = self._apart(text.strip(), ours[start], link, is_before, offset)
        elif not is_before:
            text = text.strip() + " " * bool(end < len(ours) and ours[end].gap)
        return [Edit((offset, offset), text)] if text else ()

    def _apart(self, text: str, first: Word, link: Link, is_before: bool, offset: int) -> str:
        """A whole line goes on from its neighbour or makes a paragraph, but not in a table."""
        lines, theirs, number = self.document.lines, self.document.theirs, first.line
        same_page = first.page == self.document.ours[link.ours[0]].page
        line, other = lines[number], self.document.line_of(link.ours[0])
        last, self._last_lost = self._last_lost, (offset, number)
        follows = last is not None and last[0] == offset
        above = lines[last[1]] if last and follows else other
        goes_on = (follows or same_page) and _goes_on(above, line)
        if cell := theirs[link.theirs[0]].cell:
            outer = link.theirs[1] if is_before else link.theirs[0] - 1
            rest = (word for word in theirs[max(0, outer) :: 1 if is_before else -1][:20])
            beyond = next((word.cell for word in rest if letters_of(word.text)), None)
            wraps = is_before and goes_on and text[0].islower() and not line.is_beside(other)
            is_over_it = not is_before and not cell.row
            is_inside = beyond and beyond.table == cell.table and not is_over_it
            if not wraps and (line.is_beside(other) or is_inside):
                return ""
            goes_on &= follows or wraps
        if not is_before:
            flows = _is_long(line.box) and not text.endswith((".", "。", ":")) and not cell
            flows = (flows or line.is_beside(other)) and not theirs[link.theirs[0]].item
            return text + (" " if flows and same_page else "\n")
        unspaced = is_unspaced(text[:1]) or above.text.endswith("-")
        return ("\n" if not goes_on else "" if unspaced else " ") + text


def _goes_on(above: Line, line: Line) -> bool:
    """Whether they are of one paragraph."""
    return line.is_beside(above) or (_is_under(above, line) and not _OPENS_ITEM.match(line.text))


def _is_prose_above(above: Line, line: Line) -> bool:
    """A lost column of numbers is no sidebar: each belongs to its row."""
    return sum(map(str.isalpha, above.text)) > 5 and _is_under(above, line, 1.5)


def _is_under(above: Line, line: Line, spacing: float = 0.6) -> bool:
    near = -line.height / 2 < line.box.top - above.box.bottom < spacing * line.height
    in_column = line.box.left < above.box.right and above.box.left < line.box.right
    return near and in_column and abs(line.height / above.height - 1) < 0.15


def _number_in_a_formula(
    charge: Charge, ours: Sequence[Word], theirs: Sequence[Word]
) -> list[Edit]:
    """Some parsers write any number as TeX."""
    printed, given = ([word for word in side if letters_of(word.text)] for side in (ours, theirs))
    if charge.change != "value" or len(printed) != 1 or len(given) != 1:
        return []
    span = given[0].origin and given[0].origin.span
    return [Edit(span, printed[0].text)] if span and printed[0].text.isdigit() else []


def _is_scrap(line: Line) -> bool:
    is_short = len(line.text) < 4 and not is_unspaced(line.text)
    return not line.exact and (is_short or line.confidence() < BEYOND_DOUBT)


def _is_sure(word: Word) -> bool:
    needed = _SURE if any(map(str.isdigit, word.text)) else BEYOND_DOUBT * word.text.isalpha()
    return word.confidence >= needed


def _is_long(box: Sequence[float]) -> bool:
    return box[2] - box[0] > 15 * (box[3] - box[1])


def _spelt(words: Sequence[Word]) -> str:
    return "".join(
        " " * bool(word.gap) + (word.text.translate(RAISE) if word.is_raised else word.text)
        for word in words
    )
