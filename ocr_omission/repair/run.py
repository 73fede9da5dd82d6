"""`repair`, from files or from memory to repaired copies."""

from __future__ import annotations

import difflib
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ocr_omission.check.batch import Batch
from ocr_omission.check.scheduling import Progress
from ocr_omission.errors import CallError
from ocr_omission.files import copies
from ocr_omission.files.gathering import AnyPath, Inputs, as_paths, gather
from ocr_omission.files.in_memory import gather_in_memory
from ocr_omission.model.finding import Finding, Kind
from ocr_omission.model.options import Options, Request
from ocr_omission.model.result import CheckResult
from ocr_omission.repair.source import Source
from ocr_omission.repair.splicing import Repair, edited

if TYPE_CHECKING:
    from ocr_omission.judges.findings import Edits
    from ocr_omission.model.alignment import Alignment, Difference
    from ocr_omission.model.edits import Edit

_MOST_ROUNDS = 3
"""One edit can make another certain, as when a paragraph is put back beside a lost one."""
_IN_MEMORY = "output.md"


@dataclass(frozen=True)
class RepairResult:
    edits: tuple[Repair, ...]
    """Each names its file by the path below the folder of copies."""
    remaining: CheckResult
    """What `check` says of the copies."""
    output: str | bytes | None = None
    """The repaired output, where it was given in memory."""
    _texts: Mapping[str, tuple[str, str]] = field(default_factory=dict, repr=False)

    @property
    def exit_code(self) -> int:
        return self.remaining.exit_code

    def diff(self) -> str:
        """Return a unified diff from the originals to the copies."""
        lines = (
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for name, (old, new) in self._texts.items()
            for line in difflib.unified_diff(_lines(old), _lines(new), f"a/{name}", f"b/{name}")
        )
        return "".join(lines)


def repair_pages(
    pages: AnyPath | Iterable[AnyPath] | bytes,
    *,
    ocr: AnyPath | None = None,
    to: AnyPath | None = None,
    output: str | bytes | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> RepairResult:
    """Copy the output `ocr` into the folder `to`, and fix what is certain in the copies.

    One document's Markdown or HTML can be given as `output` instead, and the result's `output` is
    then its repaired copy. The other options are those of `check_pages`. A file in `to` is
    replaced only if an earlier repair wrote it and it has not changed since.
    """
    paths = [] if isinstance(pages, bytes) else as_paths(pages)
    with Batch(Options.of(**options)) as batch, TemporaryDirectory() as scratch:
        drafts = _Drafts(batch, Path(scratch))
        if isinstance(output, str | bytes) and ocr is None and to is None:
            result = drafts.repair_in_memory(
                pages if isinstance(pages, bytes) else paths, output, progress
            )
        elif output is None and ocr and to and paths:
            result = drafts.repair_files(paths, Path(ocr), Path(to), progress)
        else:
            raise CallError("Give files with ocr= and to=, or one document's text as output=.")
        batch.report(
            result.remaining, Request(tuple(paths), Path(to) if to else None, None, batch.options)
        )
    return result


@dataclass
class _Drafts:
    """The copies while they are being edited, in a folder that only we can read."""

    batch: Batch
    folder: Path
    edits: list[Repair] = field(default_factory=list)
    texts: dict[str, tuple[str, str]] = field(default_factory=dict)

    def repair_in_memory(
        self, pages: bytes | Sequence[Path], output: str | bytes, progress: Progress | None
    ) -> RepairResult:
        draft = self.folder / _IN_MEMORY
        draft.write_bytes(output.encode(errors="replace") if isinstance(output, str) else output)
        inputs = gather_in_memory(pages, draft, encoding=self.batch.options.encoding)
        self._repair(inputs, {draft: draft}, progress)
        repaired = draft.read_bytes().decode() if isinstance(output, str) else draft.read_bytes()
        return replace(self._result(Path()), output=repaired if self.edits else output)

    def repair_files(
        self, pages: Sequence[Path], output: Path, to: Path, progress: Progress | None
    ) -> RepairResult:
        inputs = gather(pages, output, encoding=self.batch.options.encoding)
        copies.refuse_among_originals(to, output)
        shown = {page.file for each in inputs.documents for page in each.pages}
        files = copies.files_in(output, but=(file for file in shown if isinstance(file, Path)))
        drafts = {file: self.folder / name for name, file in files.items()}
        with copies.writing(to):
            for file, draft in drafts.items():
                draft.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, draft)
            self._repair(inputs, drafts, progress)
            for file, draft in drafts.items():
                shutil.copymode(file, draft)
        copies.write_copies(
            {name: drafts[file] for name, file in files.items()}, to, files.values()
        )
        return self._result(to)

    def _repair(
        self, inputs: Inputs, drafts: Mapping[Path, Path], progress: Progress | None
    ) -> None:
        """Edit the drafts, and check again those that changed. The last check edits nothing."""
        batch, changed = self.batch, None
        batch.start([replace(inputs, documents=[each.moved(drafts) for each in inputs.documents])])
        for turn in range(_MOST_ROUNDS + 1):
            editor = _edits_for if turn < _MOST_ROUNDS else None
            checked = batch.check(changed, None if turn else progress, editor)
            changed = [
                number
                for number, [pages] in checked
                if self._edit(e for p in pages for e in p.edits)
            ]
            if not changed:
                return

    def _edit(self, edits: Iterable[tuple[Edit, Kind]]) -> bool:
        by_file, before = defaultdict(list), len(self.edits)
        for edit, kind in edits:
            by_file[Path(edit.file)].append((edit, kind))
        for path, some in by_file.items():
            if not (path.is_relative_to(self.folder) and path.is_file()):
                continue
            name, encoding = path.relative_to(self.folder).as_posix(), self.batch.options.encoding
            source = Source.of(path.read_bytes(), path.name, encoding)
            data, made = edited(source, name, some)
            if made:
                path.write_bytes(data)
                self.edits += made
                new = data.decode(source.encoding).removeprefix("\ufeff")
                self.texts[name] = self.texts.get(name, (source.text,))[0], new
        return len(self.edits) > before

    def _result(self, to: Path) -> RepairResult:
        def in_its_copy(finding: Finding) -> Finding:
            if not finding.at or not (file := Path(finding.at.file)).is_relative_to(self.folder):
                return finding
            at = finding.at._replace(file=str(to / file.relative_to(self.folder)))
            return replace(finding, at=at, parts=tuple(map(in_its_copy, finding.parts)))

        result = self.batch.result()
        pages = (
            replace(
                page,
                findings=tuple(map(in_its_copy, page.findings)),
                accepted=tuple(map(in_its_copy, page.accepted)),
            )
            for page in result.pages
        )
        edits = tuple(sorted(self.edits, key=lambda edit: edit.at[:3]))
        return RepairResult(edits, replace(result, pages=tuple(pages)), None, self.texts)


def _edits_for(alignment: Alignment, differences: Sequence[Difference]) -> Edits:
    """Only the workers load the layout, and OpenCV with it."""
    from ocr_omission.repair.editor import edits_for

    return edits_for(alignment, differences)


def _lines(text: str) -> list[str]:
    *lines, last = text.split("\n")
    return [f"{line}\n" for line in lines] + [last] * bool(last)
