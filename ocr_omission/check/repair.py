"""`repair`: mended copies of the output."""

import difflib
import hashlib
import logging
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ocr_omission.cache import Cache, cache_key
from ocr_omission.check.route import travel
from ocr_omission.check.run import Progress, check_pages, counter, job_for
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Executor, open_executor
from ocr_omission.files.gathering import AnyPath, as_paths, gather
from ocr_omission.formats.rewriting import Source
from ocr_omission.limits import PAGE_SECONDS
from ocr_omission.model.finding import Finding
from ocr_omission.model.request import Mode, ignorable
from ocr_omission.model.result import CheckResult
from ocr_omission.views.baseline import Baseline
from ocr_omission.views.mending import Repair, mended

_UNCHECKED = 10**6
"""The weight of a page that cannot be checked, in words."""
_MOST_ROUNDS = 5
"""One edit can make another certain, as when a value is put back into a table that is rebuilt."""


@dataclass(frozen=True)
class RepairResult:
    edits: tuple[Repair, ...]
    """Each names its file by the path below the folder of copies."""
    remaining: CheckResult
    """What `check` says of the copies."""
    _texts: Mapping[str, tuple[str, str]] = field(repr=False)

    @property
    def exit_code(self) -> int:
        return self.remaining.exit_code

    def diff(self) -> str:
        """Unified, from the originals to the copies."""
        lines = (
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for name, (old, new) in self._texts.items()
            for line in difflib.unified_diff(_lines(old), _lines(new), f"a/{name}", f"b/{name}")
        )
        return "".join(lines)


def repair_pages(
    pages: AnyPath | Iterable[AnyPath],
    *,
    ocr: AnyPath,
    to: AnyPath,
    progress: Progress | None = None,
    **options: Any,
) -> RepairResult:
    """Copy the output `ocr` into the folder `to`, and mend what is certain in the copies.

    The other options are those of `check_pages`. A file in `to` is replaced only if an earlier
    repair wrote it and it has not changed since.
    """
    paths, output, folder = as_paths(pages), Path(ocr), Path(to)
    verify, encoding = options.get("verify", True), options.get("encoding")
    mode = Mode(options.get("thorough", False), verify, ignorable(options.get("ignore", ())))
    known = Baseline.read(Path(options["baseline"])) if options.get("baseline") else Baseline()
    documents = gather(paths, output, encoding=encoding).documents
    files = _files_of(output, folder, {page.file for each in documents for page in each.pages})
    workers = (options.get("jobs"), options.get("scheduler"), options.get("timeout", PAGE_SECONDS))
    with _writing(folder), TemporaryDirectory() as scratch, _quietly():
        drafts = Path(scratch, output.resolve().name if output.is_dir() else "")
        for name, file in files.items():
            (drafts / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, drafts / name)
        drafts.mkdir(exist_ok=True)
        mender = _Mender(paths, drafts, "" if output.is_dir() else output.name, encoding)
        with open_executor(*workers) as executor:
            mender.run(mode, known, executor, progress)
        _publish(drafts, folder, files)
        remaining = check_pages(paths, ocr=folder / mender.only, **options)
    return RepairResult(tuple(mender.edits), remaining, mender.texts)


@dataclass
class _Mender:
    pages: Sequence[Path]
    drafts: Path
    only: str
    """The one file of output, if no folder was given."""
    encoding: str | None
    edits: list[Repair] = field(default_factory=list)
    texts: dict[str, tuple[str, str]] = field(default_factory=dict)

    def run(
        self, mode: Mode, known: Baseline, executor: Executor, progress: Progress | None
    ) -> None:
        """Edits stand only once a check of the copy has found less at fault than before."""
        trials: dict[int, tuple[int, list[tuple[str, Source, Source, list[Repair]]]]] = {}
        for turn in range(_MOST_ROUNDS + 1):
            documents = gather(
                self.pages, self.drafts / self.only, encoding=self.encoding
            ).documents
            numbers = sorted(trials) if turn else list(range(len(documents)))
            total = sum(len(documents[number].pages) for number in numbers)
            jobs = (job_for([documents[number]], mode, known) for number in numbers)
            tried, trials = trials, {}
            for index, [checked] in travel(
                jobs, executor, counter(None if turn else progress, total)
            ):
                faults = [finding for page in checked for finding in page.result.faults]
                weight = sum(
                    page.words_harmed if page.status == "checked" else _UNCHECKED
                    for page, _ in checked
                )
                before, changes = tried.get(numbers[index], (weight + 1, []))
                is_better = weight < before
                for name, old, new, repairs in changes:
                    if is_better:
                        self.edits += repairs
                        self.texts[name] = self.texts.get(name, (old.text,))[0], new.text
                    else:
                        (self.drafts / name).write_bytes(old.encoded(old.text))
                if is_better and turn < _MOST_ROUNDS and (made := list(self._mend(faults))):
                    trials[numbers[index]] = weight, made
            if not trials:
                break
        self.edits.sort(key=lambda edit: edit.at[:3])

    def _mend(
        self, findings: Sequence[Finding]
    ) -> Iterator[tuple[str, Source, Source, list[Repair]]]:
        by_file = defaultdict(list)
        for finding in findings:
            if finding.edits and finding.at and finding.at.pointer is None:
                by_file[Path(finding.at.file)].append(finding)
        for path, some in by_file.items():
            name, old = path.relative_to(self.drafts).as_posix(), Source.read(path, self.encoding)
            new, repairs = mended(old, name, some)
            if repairs and old.encoded(old.text) == path.read_bytes():
                path.write_bytes(new.encoded(new.text))
                yield name, old, new, repairs


def _files_of(output: Path, folder: Path, pages: set[Path | bytes]) -> dict[str, Path]:
    """By the names that their copies get. Pictures beside the output go along with it."""
    source, target = output.resolve(), folder.resolve()
    if target.is_relative_to(source) or (target == source.parent and source.is_file()):
        raise OcrOmissionError(f"{folder} is among the originals. Give --to a folder of its own.")
    if not output.is_dir():
        return {output.name: output}
    theirs = {page.resolve() for page in pages if isinstance(page, Path)}
    files = {path.relative_to(output).as_posix(): path for path in sorted(output.rglob("*"))}
    return {
        name: path
        for name, path in files.items()
        if path.is_file() and "/." not in f"/{name}" and path.resolve() not in theirs
    }


def _publish(drafts: Path, folder: Path, files: Mapping[str, Path]) -> None:
    """Nothing is written unless all can be. The cache remembers which files are ours."""
    cache, originals = Cache(), {file.resolve() for file in files.values()}
    for name in files:
        target = folder / name
        if target.exists() or target.is_symlink():
            plain = (
                target.is_file() and not target.is_symlink() and target.resolve() not in originals
            )
            if not plain or _digest(target) not in (
                cache.get(_key(target)),
                _digest(drafts / name),
            ):
                raise OcrOmissionError(
                    f"{target} exists, and is not as a repair left it. Nothing was written: "
                    "move it, or give --to another folder."
                )
    folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as beside:
            Path(shutil.copyfile(drafts / name, Path(beside, "copy"))).replace(target)
        cache.put(_key(target), _digest(target))


def _key(path: Path) -> str:
    return cache_key("repaired", str(path.resolve()))


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _lines(text: str) -> list[str]:
    *lines, last = text.split("\n")
    return [f"{line}\n" for line in lines] + [last] * bool(last)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OcrOmissionError(f"Cannot write the copies to {folder}: {error.strerror}") from error


@contextmanager
def _quietly() -> Iterator[None]:
    """The warnings about the files have been given once."""
    log = logging.getLogger("ocr_omission.files")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)
