"""The work that is done in a worker: read a page, judge a document, settle a page.

The parent imports this module only to name its functions, so OpenCV and the models load in them.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.model.finding import BLANK_FILE, Edit, Finding, Kind, Role
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.reading import PageReading
from ocr_omission.model.request import Mode
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import Origin
from ocr_omission.views.groups import in_reading_order

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Verdict
    from ocr_omission.views.report.picture import Picture

Boxed = PageOutput | EngineRun | TextLayer
_PLACES_ACROSS = 40
"""An id knows its finding's place no more closely than this, so that a box may grow a little."""


class Read(NamedTuple):
    reading: PageReading
    output: PageOutput | None
    """With its boxes in the page's pixels. None if it has no boxes."""
    misaligned: str | None = None


class Checked(NamedTuple):
    result: PageResult
    picture: Picture | None = None


def read(source: PageSource, outputs: Sequence[Boxed | None], mode: Mode) -> list[Read]:
    """For each of the outputs that are held against this page."""
    from ocr_omission.check.reading import Survey
    from ocr_omission.files.placement import MisalignedError

    survey, reads = Survey(source), []
    for output in outputs:
        try:
            placed = survey.placed(output) if output else None
            reads.append(Read(survey.reading(placed, mode), placed))
        except MisalignedError as error:
            reads.append(Read(PageReading(survey.size, ()), PageOutput(error.blocks), str(error)))
    return reads


def judge(
    _: PageSource, pages: Sequence[PageReading], outputs: Sequence[PageOutput], mode: Mode
) -> list[Verdict]:
    from ocr_omission.align import align
    from ocr_omission.formats.words import has_tables, words_of
    from ocr_omission.judges import charges_in
    from ocr_omission.judges.findings import verdicts_of
    from ocr_omission.layout import roles_of

    layouts = roles_of(pages)
    document = align(pages, layouts, words_of(outputs), has_tables(outputs))
    return verdicts_of(document, layouts, charges_in(document, mode))


def settle(
    source: PageSource,
    page: PageResult,
    verdict: Verdict | None,
    mode: Mode,
    start: Origin | None,
    blocks: Sequence[OutputBlock] | None,
) -> Checked:
    """Findings with no place of their own are at `start`. With `blocks`, a picture is drawn."""
    if verdict:
        findings = [*verdict.findings, *_borne_out(source, verdict, mode)]
        left_out = Counter(filter(None, (_ignored_as(finding, mode) for finding in findings)))
        kept = in_reading_order(each for each in findings if not _ignored_as(each, mode))
        kept = [_in_its_file(each, start) for each in _identified(kept, page)]
        page = replace(
            page,
            findings=tuple(each for each in kept if each.id not in mode.accept),
            accepted=tuple(each for each in kept if each.id in mode.accept),
            ignored=dict(sorted((left_out + Counter(page.ignored)).items())),
            words=sum(count for role, count in verdict.words.items() if role not in mode.ignore),
            misspellings=verdict.misspellings,
        )
        page = replace(
            page,
            words=max(page.words or 0, page.words_lost or 0),
            remark=page.remark if page.text_findings else None,
        )
    if blocks is None or not (page.findings or page.status == "misaligned"):
        return Checked(page)
    from ocr_omission.views.report.picture import draw

    return Checked(page, draw(source, page, blocks))


def _in_its_file(finding: Finding, start: Origin | None) -> Finding:
    """Where each page has a file, an empty one's text does not belong in the file before it."""
    if finding.at is None:
        return replace(finding, at=start)
    if finding.kind != "text" or start is None or finding.at.file == start.file:
        return finding
    edits = [Edit(BLANK_FILE, text) for _, text in finding.edits if isinstance(text, str)]
    return replace(finding, at=start, edits=edits)


def needs_pixels(verdict: Verdict | None, mode: Mode, illustrated: bool) -> bool:
    if verdict is None:
        return illustrated
    shown = [*(doubt.finding for doubt in verdict.doubts), *verdict.findings * illustrated]
    return any(not _ignored_as(finding, mode) for finding in shown)


def _borne_out(source: PageSource, verdict: Verdict, mode: Mode) -> Iterator[Finding]:
    if doubts := [doubt for doubt in verdict.doubts if not _ignored_as(doubt.finding, mode)]:
        from ocr_omission.judges.second_look import look_again
        from ocr_omission.reader.regions import read_region

        look = partial(read_region, source.load().grey())
        yield from filter(None, (look_again(doubt, look) for doubt in doubts))


def _ignored_as(finding: Finding, mode: Mode) -> Role | Kind | None:
    return next((name for name in (finding.role, finding.kind) if name in mode.ignore), None)


def _identified(findings: Iterable[Finding], page: PageResult) -> Iterator[Finding]:
    """By what the page says and where, so that an edit elsewhere in the output changes no id."""
    seen = Counter[str]()
    for finding in findings:
        place = [int(edge * _PLACES_ACROSS // (page.width or 1)) for edge in finding.place[:2]]
        name = ascii((page.source, page.page, finding.kind, finding.text, finding.output, place))
        seen[name] += 1
        yield replace(finding, id=hashlib.sha256(f"{name}{seen[name]}".encode()).hexdigest()[:12])
