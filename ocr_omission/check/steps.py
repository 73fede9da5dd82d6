"""The work that is done in a worker: read a page, judge a document, confirm a page's findings.

The parent imports this module only to name its functions, so OpenCV and the models load in them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ocr_omission.decode.sources import PageSource
from ocr_omission.files.outputs import EngineRun, TextLayer
from ocr_omission.formats.page_output import PageOutput
from ocr_omission.formats.words import has_tables, keeps_all_text, words_of
from ocr_omission.model.edits import Edit, Fill, Insert
from ocr_omission.model.finding import Kind, Role
from ocr_omission.model.layout import PageLayout
from ocr_omission.model.options import Options
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import Origin, Word
from ocr_omission.views.baseline import Baseline

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Editor, Judged, Part
    from ocr_omission.views.report.picture import Picture

Boxed = PageOutput | EngineRun | TextLayer


class Read(NamedTuple):
    layout: PageLayout
    output: PageOutput | None
    """With its boxes in the page's pixels. None if it has no boxes."""
    misaligned: str | None = None


class Standard(NamedTuple):
    """What is expected of a document's outputs. It is the same for all that are compared."""

    has_tables: bool
    """Some output's format can write a table, so each has to."""
    keeps_all_text: bool
    """OCR engines wrote them all, so none may leave out a margin or a figure."""

    @classmethod
    def of(cls, outputs: Iterable[Sequence[PageOutput]]) -> Standard:
        pages = [page for output in outputs for page in output]
        return cls(has_tables(pages), keeps_all_text(pages))


class Checked(NamedTuple):
    result: PageResult
    picture: Picture | None = None
    edits: Sequence[tuple[Edit, Kind]] = ()
    written: Sequence[Word] = ()


def read(
    source: PageSource, outputs: Sequence[tuple[Boxed | None, frozenset[Role]]], inside_boxes: bool
) -> list[Read]:
    """Lay out the page for each of its outputs, which comes with the roles that it may skip."""
    from ocr_omission.check.reading import PageReader
    from ocr_omission.files.placement import MisalignedError

    reader, reads = PageReader(source), []
    for output, skipping in outputs:
        try:
            placed = reader.placed(output) if output else None
            reads.append(Read(reader.layout(placed, inside_boxes, skipping), placed))
        except MisalignedError as error:
            blank = PageLayout((reader.page.width, reader.page.height))
            reads.append(Read(blank, PageOutput(error.blocks), str(error)))
    return reads


def judge(
    _: PageSource,
    pages: Sequence[PageLayout],
    outputs: Sequence[PageOutput],
    options: Options,
    editor: Editor | None = None,
    standard: Standard | None = None,
    illustrated: bool = False,
) -> list[Judged]:
    """Judge one output of a document. Give a `standard` if it is compared with others."""
    from ocr_omission.align import align
    from ocr_omission.judges import differences_in
    from ocr_omission.judges.breaks import breaks_by_page
    from ocr_omission.judges.findings import by_page
    from ocr_omission.layout.document import join
    from ocr_omission.views.report.versions import words_by_page

    alignment = align(join(pages), words_of(outputs), *(standard or Standard.of([outputs])))
    judged = by_page(alignment, differences_in(alignment, options.verify), editor)
    for page, breaks in enumerate(breaks_by_page(alignment) if standard and options.verify else ()):
        judged[page].breaks = breaks
    for page, written in enumerate(words_by_page(alignment) if standard and illustrated else ()):
        judged[page].written = written
    return judged


def confirm(
    source: PageSource,
    page: PageResult,
    judged: Judged | None,
    options: Options,
    baseline: Baseline,
    start: Origin | None,
    blocks: Sequence[OutputBlock] | None,
) -> Checked:
    """Finish a page's result. Findings with no place in the output are at `start`.

    With `blocks`, a picture is drawn.
    """
    edits: list[tuple[Edit, Kind]] = []
    if judged:
        page, edits = _with_findings(source, page, judged, options, baseline, start)
    written = judged.written if judged else ()
    if blocks is None or not (page.findings or page.status == "misaligned"):
        return Checked(page, None, edits, written)
    from ocr_omission.views.report.picture import draw

    return Checked(page, draw(source, page, blocks), edits, written)


def _with_findings(
    source: PageSource,
    page: PageResult,
    judged: Judged,
    options: Options,
    baseline: Baseline,
    start: Origin | None,
) -> tuple[PageResult, list[tuple[Edit, Kind]]]:
    from ocr_omission.judges.merging import merged

    parts = [
        _in_its_file(part, start) for part in judged.parts if not options.ignores(part.finding)
    ]
    if any(part.doubt for part in parts):
        from ocr_omission.check.reading import PageReader
        from ocr_omission.judges.second_look import confirmed

        parts = confirmed(parts, PageReader(source))
    findings, accepted = [], []
    edits: list[tuple[Edit, Kind]] = [(edit, "changed") for edit in judged.corrections]
    for finding, own in merged(parts, page):
        if baseline.knows(finding):
            accepted.append(finding)
        else:
            findings.append(finding)
            edits += [(part.edit, finding.kind) for part in own if part.edit]
    left_out = (part for part in judged.parts if options.ignores(part.finding) and not part.doubt)
    ignored = Counter(options.ignores(finding) or "body" for finding, _ in merged(left_out, page))
    ignored.update({role: count for role, count in judged.unread.items() if role in options.ignore})
    words = sum(count for role, count in judged.words.items() if role not in options.ignore)
    lost = [finding.words for finding in findings if finding.kind == "text"]
    page = replace(
        page,
        findings=tuple(findings),
        accepted=tuple(accepted),
        ignored=dict(sorted(ignored.items())),
        words=max(words, sum(lost)),
        misspellings=judged.misspellings,
        breaks=sum(count for kind, count in judged.breaks.items() if kind not in options.ignore),
        remark=page.remark if lost else None,
    )
    return page, edits


def needs_pixels(judged: Judged | None, options: Options, illustrated: bool) -> bool:
    if judged is None:
        return illustrated
    shown = (part for part in judged.parts if not options.ignores(part.finding))
    return any(illustrated or part.doubt for part in shown)


def _in_its_file(part: Part, start: Origin | None) -> Part:
    """Where each page has a file, an empty one's text does not belong in the file before it."""
    finding, edit = part.finding, part.edit
    if not start or (finding.at and (finding.kind != "text" or finding.at.file == start.file)):
        return part
    edit = Fill(start.file, (0, 0), edit.passages) if isinstance(edit, Fill | Insert) else None
    return part._replace(finding=replace(finding, at=start), edit=edit)
