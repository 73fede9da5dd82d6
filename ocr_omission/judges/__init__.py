"""Each judge is a function of the alignment, and yields the differences of one sort."""

from collections.abc import Callable, Iterable, Iterator

from ocr_omission.judges import (
    footnotes,
    invented,
    letters,
    literals,
    lost,
    order,
    pairs,
    signs,
    tables,
    values,
    words,
)
from ocr_omission.judges.cut_cells import given_whole
from ocr_omission.judges.excuses import excused_output, excused_words
from ocr_omission.model.alignment import Alignment, Difference

Judge = Callable[[Alignment], Iterable[Difference]]

# Of two differences in one word the earlier stands.
_VERIFYING: tuple[Judge, ...] = (
    values.judge,
    letters.judge,
    words.judge,
    literals.judge,
    signs.judge,
    invented.judge,
    order.judge,
    lost.judge,
    tables.judge,
    pairs.judge,
    footnotes.judge,
)
_LOST_ONLY: tuple[Judge, ...] = (lost.judge, lost.judge_replaced)


def differences_in(alignment: Alignment, verify: bool) -> Iterator[Difference]:
    ours, theirs = excused_words(alignment), excused_output(alignment)
    for printed, given in (*given_whole(alignment), *footnotes.renumbered_marks(alignment)):
        ours.update(printed)
        theirs.update(given)
    for judge in _VERIFYING if verify else _LOST_ONLY:
        for difference in judge(alignment):
            at_fault, excused = (
                (difference.ours, ours) if difference.ours else (difference.theirs, theirs)
            )
            if not (at_fault and excused.issuperset(at_fault)):
                yield difference
