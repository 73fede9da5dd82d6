"""Where a charge belongs in the output's file, and the edits that would mend it there."""

from collections import defaultdict
from collections.abc import Sequence

from ocr_omission.judges.tables import rebuilt
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.finding import Edit
from ocr_omission.model.reading import BEYOND_DOUBT
from ocr_omission.model.words import RAISED, Link, Word, is_unspaced, letters_of

_SURE = 0.99
_RAISE = str.maketrans("0123456789", RAISED)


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

    def of(self, charge: Charge) -> tuple[int | None, Sequence[Edit]]:
        """The output's word at or beside the place. Call it for each charge in the page's order."""
        if charge.theirs:
            return charge.theirs[0], charge.edits or self._rewritten(charge)
        if not charge.ours or not (beside := self._beside(charge.ours[0])):
            return None, charge.edits
        link, is_before = beside
        at = link.theirs[1] - 1 if is_before else link.theirs[0]
        table = [self.tables[charge.ours[0]]] if charge.ours[0] in self.tables else ()
        return at, charge.edits or self._put_back(charge, link, is_before) or table

    def _beside(self, index: int) -> tuple[Link, bool] | None:
        """The link before it in its line or after it, else above it or below it on its page."""
        word, lines = self.document.ours[index], self.document.lines
        if links := self.linked.get(word.line):
            before = [link for link in links if link.ours[0] < index]
            return (before[-1], True) if before else (links[0], False)
        line = lines[word.line]
        x0, y0, x1, y1 = line.box

        def distance(number: int) -> float:
            left, top, right, bottom = lines[number].box
            across, is_above = max(0, left - x1, x0 - right), top + bottom < y0 + y1
            if line.is_beside(lines[number]) and not _is_long(line.box):
                return across / 50
            return 3 * across + (y0 - bottom if is_above else 4 * (top - y1) + 3 * line.height)

        if not (nearby := self.lines_on.get(word.page)):
            earlier = [page for page in self.lines_on if (page or 0) < (word.page or 0)]
            if earlier:
                on_page = (k for n in self.lines_on[earlier[-1]] for k in self.linked[n])
                return max(on_page, key=lambda link: link.theirs), True
            return (self.document.links[0], False) if self.document.links else None
        other = lines[number := min(nearby, key=distance)]
        is_before = other.box[0] < x0 if line.is_beside(other) else other.box[1] < y0
        return self.linked[number][-1 if is_before else 0], is_before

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
            return [Edit(span, "") for span in spans] if certain and page.lines else ()
        ours = [document.ours[at] for at in charge.ours]
        apart = len({word.cell for word in theirs}) > 1 or len({word.line for word in ours}) > 2
        if charge.kind != "changed" or apart or any(word.style == "struck" for word in ours):
            return ()
        return [Edit(spans[0], _spelt(ours).strip()), *(Edit(span, "") for span in spans[1:])]

    def _put_back(self, charge: Charge, link: Link, is_before: bool) -> Sequence[Edit]:
        ours, theirs, links = self.document.ours, self.document.theirs, self.document.link_of_ours
        start, end, number = charge.ours[0], charge.ours[-1] + 1, ours[charge.ours[0]].line
        line, other = self.document.lines[number], self.document.line_of(link.ours[0])
        words = [ours[at] for at in charge.ours]
        sure = line.source != "ink" and all(map(_is_sure, words))
        if not sure or charge.kind not in ("text", "changed") or link.how == "part":
            return ()

        def is_punctuation(at: int) -> bool:
            in_line = 0 <= at < len(ours) and ours[at].line == number and at not in links
            return in_line and charge.kind == "text" and not letters_of(ours[at].text)

        while is_punctuation(start - 1):
            start -= 1
        while is_punctuation(end):
            end += 1
        # The output may have kept the punctuation around what it lost.
        step, edge = (1, 1) if is_before else (-1, 0)
        here, at = link.ours[edge], link.theirs[edge]

        def is_kept(our_edge: int, their_edge: int) -> bool:
            mine, given = our_edge + edge - 1, their_edge + edge - 1
            inside = 0 <= mine < len(ours) and 0 <= given < len(theirs) and mine not in charge.ours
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
            text = self._apart(text.strip(), number, link, is_before, offset)
        elif not is_before:
            text = text.strip() + " " * bool(end < len(ours) and ours[end].gap)
        return [Edit((offset, offset), text)] if text else ()

    def _apart(self, text: str, number: int, link: Link, is_before: bool, offset: int) -> str:
        """A whole line goes on from its neighbour or makes a paragraph, but not in a table."""
        lines, theirs = self.document.lines, self.document.theirs
        line, other = lines[number], self.document.line_of(link.ours[0])
        last, self._last_lost = self._last_lost, (offset, number)
        follows = last is not None and last[0] == offset
        above = lines[last[1]] if last and follows else other
        near = line.box[1] - above.box[3] < 0.6 * line.height
        goes_on = line.is_beside(above) or (near and abs(line.height / above.height - 1) < 0.15)
        if cell := theirs[link.theirs[0]].cell:
            outer = link.theirs[1] if is_before else link.theirs[0] - 1
            rest = (word for word in theirs[max(0, outer) :: 1 if is_before else -1][:20])
            beyond = next((word.cell for word in rest if letters_of(word.text)), None)
            wraps = is_before and goes_on and text[0].islower() and not line.is_beside(other)
            if not wraps and (line.is_beside(other) or (beyond and beyond.table == cell.table)):
                return ""
            goes_on &= follows or wraps
        if not is_before:
            flows = _is_long(line.box) and not text.endswith((".", "。", ":")) and not cell
            return text + (" " if line.is_beside(other) or flows else "\n")
        unspaced = is_unspaced(text[:1]) or above.text.endswith("-")
        return ("\n" if not goes_on else "" if unspaced else " ") + text


def _number_in_a_formula(
    charge: Charge, ours: Sequence[Word], theirs: Sequence[Word]
) -> list[Edit]:
    """Some parsers write any number as TeX."""
    printed, given = ([word for word in side if letters_of(word.text)] for side in (ours, theirs))
    if charge.change != "value" or len(printed) != 1 or len(given) != 1:
        return []
    span = given[0].origin and given[0].origin.span
    return [Edit(span, printed[0].text)] if span and printed[0].text.isdigit() else []


def _is_sure(word: Word) -> bool:
    """Plain words cannot spell a formula."""
    needed = _SURE if any(map(str.isdigit, word.text)) else BEYOND_DOUBT * word.text.isalpha()
    return word.confidence >= needed and word.style != "formula"


def _is_long(box: Sequence[float]) -> bool:
    return box[2] - box[0] > 15 * (box[3] - box[1])


def _spelt(words: Sequence[Word]) -> str:
    return "".join(
        " " * bool(word.gap) + (word.text.translate(_RAISE) if word.is_raised else word.text)
        for word in words
    )
