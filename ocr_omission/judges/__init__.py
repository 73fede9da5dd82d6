"""Each judge is a function of a document's links. The mode chooses which of them run."""

from collections.abc import Callable, Iterable, Iterator

from ocr_omission.judges import invented, lost, order, signs, tables, values, words
from ocr_omission.judges.excuses import excused_words
from ocr_omission.model.document import Charge, Document
from ocr_omission.model.request import Mode

Judge = Callable[[Document], Iterable[Charge]]

# Of two charges on one word the earlier stands.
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


def charges_in(document: Document, mode: Mode) -> Iterator[Charge]:
    excused = excused_words(document)
    for judge in _VERIFYING if mode.verify else _LOST_ONLY:
        for charge in judge(document):
            if not (charge.ours and excused.issuperset(charge.ours)):
                yield charge
