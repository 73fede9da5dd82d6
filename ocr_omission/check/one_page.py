"""The work done for one page, in a worker.

Each part of a page is accounted for by the output, reported, or named as not looked at: in
`ignored`, if the user asked for that, and else by a status other than `checked`.

The parent imports this module only to name its functions, so OpenCV and the models load in them.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ocr_omission.check.mode import Mode
from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, Output, TextLayer, WholeText
from ocr_omission.model.boxes import covered_share
from ocr_omission.model.finding import Finding, Role
from ocr_omission.model.page import Block, Box, Page
from ocr_omission.model.result import PageResult
from ocr_omission.views.report.picture import Picture, draw

if TYPE_CHECKING:
    from ocr_omission.check.account import Account
    from ocr_omission.check.survey import Survey
    from ocr_omission.check.text import Differences
    from ocr_omission.model.reading import Reading


@dataclass(frozen=True)
class Task:
    output: Output
    mode: Mode
    illustrated: bool


@dataclass(frozen=True)
class Pending:
    """A page that shares its text with others: first read, then compared, then finished."""

    task: Task
    account: Account
    reading: Reading
    differences: Differences | None = None
    text: str = ""
    """The output, where the report needs it."""

    @property
    def needs_pixels(self) -> bool:
        return self.task.illustrated or bool(self.differences and self.differences.doubts)


@dataclass(frozen=True)
class Done:
    result: PageResult
    picture: Picture | None = None
    pending: Pending | None = None


def check_source(source: PageSource, task: Task) -> Done:
    from ocr_omission.check.survey import Survey

    return check_surveyed(Survey(source), task)


def check_surveyed(survey: Survey, task: Task) -> Done:
    source, output, mode = survey.source, task.output, task.mode
    if isinstance(output, EngineRun):
        blocks = output.read(source, survey.page)
        return _check_blocks(survey, blocks, task, output.engine.coarse)
    if isinstance(output, WholeText):
        # There is no second chance to read a figure whose words would pass for invented.
        skipping: Collection[Role] = () if mode.verify else mode.ignore
        reading = survey.reading(skipping)
        account = _account(survey, _texts_of(reading), mode, skipping)
        return Done(account.page, pending=Pending(task, account, reading))
    if isinstance(output, TextLayer):
        output = output.read(source)
    if output.text is not None:
        reading, differences, skipping = _compare(survey, output.text, mode)
        account = _account(survey, _texts_of(reading), mode, skipping)
        pending = Pending(task, account, reading, differences, output.text)
        return _finish(pending, survey.page if pending.needs_pixels else None)

    from ocr_omission.files.alignment import MisalignedError, place

    try:
        blocks = place(output, survey.page)
    except MisalignedError as error:
        result = PageResult(source.name, source.number, "misaligned", *survey.size, (), str(error))
        return Done(result, draw(survey.page, (), error.blocks) if task.illustrated else None)
    return _check_blocks(survey, blocks, task, output.coarse)


def compare_text(pages: Sequence[Pending], text: str) -> list[Pending]:
    """Hold one text without boxes against the pages that it is for."""
    from ocr_omission.check.text import compare

    verify = any(page.task.mode.verify for page in pages)
    compared = compare([page.reading for page in pages], text, verify=verify) if pages else []
    return [
        replace(page, differences=found, text=text if page.task.illustrated else "")
        for page, found in zip(pages, compared, strict=True)
    ]


def finish(source: PageSource, pending: Pending) -> Done:
    return _finish(pending, source.load() if pending.needs_pixels else None)


def _finish(pending: Pending, page: Page | None) -> Done:
    from ocr_omission.check.text import settle
    from ocr_omission.views.report.excerpts import excerpts_for

    account, differences = pending.account, pending.differences
    assert differences
    if differences.unchecked:
        result = replace(account.page, status="misaligned", reason=differences.unchecked)
    else:
        result = account.result(settle(differences, page) if page else differences.findings)
    if not (page and pending.task.illustrated):
        return Done(result)
    excerpts = excerpts_for(result.findings, pending.text, pending.reading)
    return Done(result, draw(page, result.findings, (), excerpts))


def _compare(
    survey: Survey, output: str | Sequence[Block], mode: Mode
) -> tuple[Reading, Differences, Collection[Role]]:
    """Also says which roles went unread."""
    from ocr_omission.check.text import compare

    reading = survey.reading(mode.ignore)
    [differences] = compare([reading], output, verify=mode.verify)
    accused = any(finding.kind == "invented" for finding in differences.findings)
    if (accused or differences.doubts or differences.unchecked) and survey.skipped(mode.ignore):
        # The output may have read a figure that we passed over.
        return _compare(survey, output, replace(mode, ignore=frozenset()))
    return reading, differences, mode.ignore


def _check_blocks(survey: Survey, blocks: Sequence[Block], task: Task, coarse: bool) -> Done:
    from ocr_omission.check.text import compare, settle
    from ocr_omission.reader.ink import find_unread

    mode, own, page = task.mode, survey.own, survey.page
    found: list[Finding] = []
    reading: Reading = ()
    skipping: Collection[Role] = mode.ignore
    # A box says nothing of a line lost from its paragraph, or of a broken font's letters.
    reads_all = mode.reads_inside_boxes or coarse or bool(own and own.broken)
    if reads_all:
        reading, differences, skipping = _compare(survey, blocks, mode)
        found = settle(differences, page)
    elif own:
        reading, found = own.lines, compare([own.lines], blocks)[0].findings
    if own and isinstance(task.output, TextLayer):
        # These lines are the layer, though it may give a word's letters in another order.
        found = [finding for finding in found if not own.has(finding.text, finding.place)]
    rest: Sequence[Block] = ()
    if not own or survey.unexplained(skipping):
        unexplained, rest = survey.without_own_text(blocks, skipping)
        found = _each_once(find_unread(unexplained, rest), found)

    texts = _texts_of(reading)
    if not reads_all:
        boxes = [box for _, box in texts]
        texts += [(b.text, b.box) for b in rest if b.has_text and not _within(b.box, boxes)]
        texts += [
            (f.text, f.place) for f in found if f.kind == "text" and not _within(f.place, boxes)
        ]
    result = _account(survey, texts, mode, skipping, bool(found)).result(found)
    if result.text_findings and not any(block.has_text for block in blocks):
        lacking = "text layer" if isinstance(task.output, TextLayer) else "OCR text at all"
        result = replace(result, note=f"The page has no {lacking}.")
    return Done(result, draw(page, result.findings, blocks) if task.illustrated else None)


def _each_once(unread: Sequence[Finding], compared: Sequence[Finding]) -> list[Finding]:
    """Both methods see words that lie outside every box."""
    omitted = [finding.place for finding in compared if finding.kind == "text"]
    kept = [found for found in unread if found.kind == "mark" or not _within(found.place, omitted)]
    boxes = [finding.place for finding in kept if finding.kind == "text"]
    return kept + [f for f in compared if f.kind != "text" or not _within(f.place, boxes)]


def _within(box: Box, others: Sequence[Box]) -> bool:
    return covered_share(box, others) > 0.5


def _texts_of(reading: Reading) -> list[tuple[str, Box]]:
    lines = (line for line in reading if line.legible or line.length > 2 * line.height)
    return [(line.text if line.legible else "", line.box) for line in lines]


def _account(
    survey: Survey,
    texts: Sequence[tuple[str, Box]],
    mode: Mode,
    skipping: Collection[Role],
    needs_roles: bool = True,
) -> Account:
    from ocr_omission.check.account import Account, count_words
    from ocr_omission.layout import Layout, Span

    layout = Layout()
    if needs_roles or mode.ignore:
        layout = survey.layout([Span(box, text) for text, box in texts])
    counted = (
        each for each in texts if not (mode.ignore and layout.role_of(each[1]) in mode.ignore)
    )
    return Account(
        PageResult(survey.source.name, survey.source.number, "checked", *survey.size),
        layout,
        count_words(counted),
        mode.ignore,
        [role for role, _ in survey.skipped(skipping)],
    )
