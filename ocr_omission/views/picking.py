"""Which output of a document has the least damage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ocr_omission.model.finding import Severity
from ocr_omission.model.result import PageResult

_WORDS_TO_A_BREAK = 5
"""Tuned on olmOCR-bench's pages that are not held out, where any from 3 to 10 does as well."""


@dataclass(frozen=True)
class Pick:
    """The output to keep for one document."""

    source: str
    output: str | None
    """Its name. None if no output could be checked."""
    damage: Mapping[str, int | None]
    """Of each output. None for one that could not be checked."""
    files: tuple[str, ...] = ()
    """The copies, by their paths below the folder that was given as `to`."""


def picked(
    outputs: Mapping[str, Sequence[PageResult]], ranking: Sequence[str], fail_on: Severity
) -> Pick:
    """Pick among the results for one document. Of equal outputs, the first in `ranking` wins.

    As in the ranking, a page that was checked for no output counts nowhere.
    """
    rows = list(zip(*outputs.values(), strict=True))
    counted = [at for at, row in enumerate(rows) if any(each.status == "checked" for each in row)]
    known = {
        name: sum(damage(pages[at], fail_on) for at in counted)
        for name, pages in outputs.items()
        if counted and all(pages[at].status == "checked" for at in counted)
    }
    best = min(known, key=lambda name: (known[name], ranking.index(name)), default=None)
    return Pick(rows[0][0].source, best, {name: known.get(name) for name in outputs})


def damage(page: PageResult, fail_on: Severity) -> int:
    """Measure it in words. A disordered passage still has its words, and counts as one break."""
    failing = [finding for finding in page.findings if finding.fails(fail_on)]
    words = sum(finding.weight for finding in failing if finding.kind != "disordered")
    moved = sum(finding.kind == "disordered" for finding in failing)
    return words + _WORDS_TO_A_BREAK * (page.breaks + moved)
