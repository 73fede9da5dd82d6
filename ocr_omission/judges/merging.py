"""Make one finding of the parts that have one cause, and give each finding its id."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ocr_omission.judges.findings import Part
from ocr_omission.model.boxes import enclosing
from ocr_omission.model.finding import Finding
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import is_unspaced

_PLACES_ACROSS = 40
"""An id knows its finding's place no more closely than this, so that a box may grow a little."""
_PUNCTUATION = 3
"""So many words between two parts of lost text are taken for its punctuation."""


def merged(parts: Iterable[Part], page: PageResult) -> list[tuple[Finding, list[Part]]]:
    """Return the findings with their parts, in the order of their first parts."""
    parts = list(parts)
    causes = defaultdict(list)
    for part, finding in zip(parts, _identified((p.finding for p in parts), page), strict=True):
        cause = finding.id if part.cause is None else (part.cause, finding.severity)
        causes[cause].append(part._replace(finding=finding))
    return [
        (next(_identified([_joined(each)], page)) if each[1:] else each[0].finding, each)
        for each in causes.values()
    ]


def _joined(parts: Sequence[Part]) -> Finding:
    findings = tuple(part.finding for part in parts)
    first = findings[0]
    text, output = [first.text], [first.output or ""]
    for before, part in pairwise(parts):
        is_next = first.kind == "text" and part.words.start - before.words.stop <= _PUNCTUATION
        is_chinese = is_unspaced(before.finding.text[-1:] + part.finding.text[:1])
        gap = " … " if not is_next else "" if is_chinese else " "
        text += [gap, part.finding.text] * bool(part.finding.text)
        output += [gap, part.finding.output or ""] * bool(part.finding.output)
    boxes = [each.box for each in findings if each.box]
    return replace(
        first,
        box=enclosing(boxes) if boxes else None,
        text="".join(text).removeprefix(" … ").strip(),
        output=None if first.output is None else "".join(output).removeprefix(" … "),
        score=max(each.score for each in findings),
        words=sum(each.words for each in findings),
        parts=findings,
    )


def _identified(findings: Iterable[Finding], page: PageResult) -> Iterator[Finding]:
    """An id is of what the page says and where, so an edit elsewhere in the output changes none."""
    seen = Counter[str]()
    for finding in findings:
        place = [int(edge * _PLACES_ACROSS // (page.width or 1)) for edge in finding.place[:2]]
        name = ascii((page.source, page.page, finding.kind, finding.text, finding.output, place))
        seen[name] += 1
        named = f"{name}{seen[name]}{finding.detail}".encode(errors="replace")
        yield replace(finding, id=hashlib.sha256(named).hexdigest()[:12])
