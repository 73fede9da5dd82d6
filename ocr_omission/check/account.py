"""From a page's findings to its result: roles, what is ignored, and the count of words."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor

from ocr_omission.check.text.letters import Letters
from ocr_omission.layout.layout import Layout
from ocr_omission.model.finding import ROLES, Finding, Role
from ocr_omission.model.page import Box
from ocr_omission.model.result import PageResult
from ocr_omission.views.groups import in_reading_order

_HEIGHTS_TO_A_WORD = 2.5


@dataclass(frozen=True)
class Account:
    """All that is needed besides the findings. Small, so that it can leave the worker."""

    page: PageResult
    layout: Layout
    words: int
    """Outside the ignored roles."""
    ignore: Collection[Role] = ()
    skipped: Sequence[Role] = ()
    """One for each part that was not looked at, as its role is ignored."""

    def result(self, findings: Iterable[Finding]) -> PageResult:
        placed = [self._placed(finding) for finding in findings]
        kept = in_reading_order(finding for finding in placed if finding.role not in self.ignore)
        left_out = Counter([*self.skipped, *(f.role for f in placed if f.role in self.ignore)])
        lost = count_words((f.text, f.place) for f in kept if f.kind == "text")
        return replace(
            self.page,
            findings=tuple(kept),
            ignored={role: left_out[role] for role in ROLES if left_out[role]},
            words=max(self.words, lost),
            words_lost=lost,
        )

    def _placed(self, finding: Finding) -> Finding:
        """With its role, in whole pixels that lie on the page."""
        box, role = finding.box, self.layout.role_of(finding.box)
        if box:
            right = min(ceil(box[2]), self.page.width or 0)
            bottom = min(ceil(box[3]), self.page.height or 0)
            box = (max(0, floor(box[0])), max(0, floor(box[1])), right, bottom)
        return replace(finding, box=box, role=role, score=round(float(finding.score), 3))


def count_words(texts: Iterable[tuple[str, Box]]) -> int:
    """A Chinese character is a word. Of text that could not be read, the box gives a guess."""
    read, guessed = [], 0
    for text, (x0, y0, x1, y1) in texts:
        short, long = sorted((x1 - x0, y1 - y0))
        read.append(text)
        guessed += 0 if text else max(1, round(long / max(1, short) / _HEIGHTS_TO_A_WORD))
    return len(Letters(read).words) + guessed
