"""What the output has at each fact's own place, going by the page's true text."""

from collections.abc import Iterator, Sequence
from typing import Literal

from eval.corpora.base import Fact, Word
from eval.metrics.helpers.term_alignment import Counterpart, Term, align, terms_of
from ocr_omission.model.boxes import overlap
from ocr_omission.model.page import OutputBlock
from ocr_omission.score.match import occurrences
from ocr_omission.score.token_run import in_rows, is_at

Fate = Literal["right", "wrong", "garbled", "lost"]
_INSIDE = 0.5


def fates(
    facts: Sequence[Fact], words: Sequence[Word], blocks: Sequence[OutputBlock], coarse: bool
) -> Iterator[tuple[Fate, float | None]]:
    """Each fact's fate, and the confidence of what stands at its place.

    With boxes of words or lines, a place is the blocks over the fact. With `coarse` boxes, it is
    the fact's position in the page's text.
    """
    whole = _Passage(words, blocks) if coarse else None
    for fact in facts:
        yield (whole or _passage_at(fact, words, blocks)).fate(fact)


class _Passage:
    """Some of the true text, aligned with what was written for it."""

    def __init__(self, words: Sequence[Word], blocks: Sequence[OutputBlock]) -> None:
        self.words, self.blocks = words, blocks
        self.printed = terms_of([word.text for word in words])
        self.counterparts = align(self.printed, terms_of([block.text for block in blocks]))

    def fate(self, fact: Fact) -> tuple[Fate, float | None]:
        found = [(self.printed[at], self.counterparts[at]) for at in self._positions(fact)]
        terms = [term for _, other in found if (term := other.term or other.after)]
        there = [self.blocks[term.owner] for term in terms] or self.blocks
        scores = [block.confidence for block in there if block.confidence is not None]
        return _fate(found), min(scores, default=None)

    def _positions(self, fact: Fact) -> Sequence[int]:
        under = [at for at, term in enumerate(self.printed) if _has(self.words[term.owner], fact)]
        value = [term.text for term in terms_of([fact.value])]
        starts = occurrences(value, [self.printed[at].text for at in under])
        return under[starts[0] : starts[0] + len(value)] if starts else under


def _passage_at(fact: Fact, words: Sequence[Word], blocks: Sequence[OutputBlock]) -> _Passage:
    there = [block for block in blocks if block.has_text and fact.box and is_at(block, fact.box)]
    covered = [w for w in words if _has(w, fact) or any(is_at(block, w.box) for block in there)]
    return _Passage(covered, in_rows(there))


def _has(word: Word, fact: Fact) -> bool:
    return fact.box is not None and overlap(word.box, fact.box) > _INSIDE


def _fate(found: Sequence[tuple[Term, Counterpart]]) -> Fate:
    written = [(term, other.term) for term, other in found if other.term]
    if not written:
        return "lost"
    # One parenthesis still shows a negative. Only a sign that is wholly gone, or new, is wrong.
    signs_kept = all(abs(term.sign_marks - other.sign_marks) < 2 for term, other in written)
    if signs_kept and all(other.same for _, other in found):
        return "right"
    return "garbled" if any(a.is_number and not b.is_number for a, b in written) else "wrong"
