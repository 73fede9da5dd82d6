"""What a finding shows of a broken table: the values at fault, on the page and in the output."""

from collections.abc import Iterable, Sequence
from math import dist

from ocr_omission.judges.tables.remarks import Fault
from ocr_omission.judges.tables.tracing import Tracing, key_of
from ocr_omission.layout.tables.phrases import Phrase
from ocr_omission.model.boxes import enclosing
from ocr_omission.model.excerpts import TableShown, cells_around, excerpt_of
from ocr_omission.model.words import joined


def misplaced_cells(quoted: Fault, faults: Sequence[Fault], tracing: Tracing) -> TableShown:
    """Mark the phrases at fault in the output's table, those that the remark quotes first."""
    others = _nearest_first((fault.phrase for fault in faults), quoted.phrase)
    phrases = [*dict.fromkeys([*_quoted(quoted, tracing), *others])]
    cells = [tracing.cells[each] for each in phrases if each in tracing.cells]
    if not cells:
        return running_text(phrases[:2], tracing)
    marked = [(cell.row, cell.column) for cell in cells if cell.table == cells[0].table]
    return _on_the_page(cells_around(tracing.texts(cells[0].table), marked), phrases, tracing)


def running_text(phrases: Sequence[Phrase], tracing: Tracing) -> TableShown:
    """Mark these phrases in the output's text."""
    marked = {at for run in places_of(phrases, tracing) for at in run}
    excerpt = excerpt_of(tracing.alignment.theirs, marked)
    return _on_the_page(TableShown(excerpt=excerpt), phrases, tracing)


def places_of(phrases: Sequence[Phrase], tracing: Tracing) -> list[range]:
    """Return the output's words for each phrase that it has.

    A value that the table repeats is taken where it stands nearest to the other phrases.
    """
    theirs, taken, runs = tracing.alignment.theirs, set[int](), list[range]()
    sure = [tracing.places[each] for each in phrases if each in tracing.places]
    sure = sure or [at for each in phrases for at in tracing.linked(each)]
    keyed = [at for at in tracing.stretch if key_of(theirs[at])]
    keys = [key_of(theirs[at]) for at in keyed]
    for phrase in phrases:
        wanted = [key_of(tracing.alignment.ours[at]) for at in tracing.keyed(phrase)]
        found = [
            range(start, keyed[n + len(wanted) - 1] + 1)
            for n, start in enumerate(keyed)
            if wanted and start not in taken and keys[n : n + len(wanted)] == wanted
        ]
        if found:
            near = tracing.places.get(phrase, runs[-1].stop if runs else min(sure, default=0))
            runs.append(min(found, key=lambda run: abs(run.start - near)))
            taken.update(runs[-1])
        else:
            runs += [range(at, at + 1) for at in tracing.linked(phrase)]
    return runs


def text_at(runs: Sequence[range], tracing: Tracing) -> str:
    """Quote the output from the first of these runs to the last, without long gaps."""
    pieces = excerpt_of(tracing.alignment.theirs, {at for run in runs for at in run})
    marked = [n for n, (_, is_marked) in enumerate(pieces) if is_marked]
    between = pieces[marked[0] : marked[-1] + 1] if marked else ()
    texts = (text if is_marked or len(text) < 20 else " … " for text, is_marked in between)
    return " ".join("".join(texts).split())


def _quoted(fault: Fault, tracing: Tracing) -> list[Phrase]:
    """Return the fault's phrase, and the other one if its remark is about a pair."""
    phrase = fault.phrase
    named = (each for each in tracing.table.phrases if each.text == fault.quotes[0] != phrase.text)
    return [phrase, *_nearest_first(named, phrase)[:1]]


def _nearest_first(phrases: Iterable[Phrase], to: Phrase) -> list[Phrase]:
    return sorted(phrases, key=lambda each: dist(each.box[:2], to.box[:2]))


def _on_the_page(shown: TableShown, phrases: Sequence[Phrase], tracing: Tracing) -> TableShown:
    ours = tracing.alignment.ours
    return shown._replace(
        boxes=[enclosing(ours[at].place for at in tracing.words(each)) for each in phrases],
        text=joined([ours[at] for each in tracing.table.phrases for at in tracing.words(each)]),
    )
