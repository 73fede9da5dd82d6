"""Each judge is a function of the alignment, and yields the differences of one sort."""

from collections.abc import Callable, Iterable, Iterator

from ocr_omission.judges import invented, lost, order, signs, tables, values, words
from ocr_omission.judges.excuses import excused_words
from ocr_omission.model.alignment import Alignment, Difference

Judge = Callable[[Alignment], Iterable[Difference]]

# Of two differences in one word the earlier stands.
_VERIFYING: tuple[Judge, ...] = (
    values.judge,
    words.judge,
    signs.judge,
    invented.judge,
    order.judge,
    lost.judge,
    tables.judge,
)
_LOST_ONLY: tuple[Judge, ...] = (lost.judge, lost.judge_replaced)


def differences_in(alignment: Alignment, verify: bool) -> Iterator[Difference]:
    excused = excused_words(alignment)
    for judge in _VERIFYING if verify else _LOST_ONLY:
        for difference in judge(alignment):
            if not (difference.ours and excused.issuperset(difference.ours)):
                yield difference
