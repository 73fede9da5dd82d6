"""Pins or removes a study atomically."""

import csv
import hashlib
import io
import os
import re
import shutil
import uuid
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from math import isclose
from pathlib import Path
from typing import Any

import tomli_w
from filelock import FileLock

from eval.metrics import METRICS
from eval.results import integrity
from eval.results.constants import FLOAT_TOLERANCE
from eval.results.reading import read_toml, validate
from eval.results.schema import FORMAT, ResultsFile, Study
from eval.results.sections import around
from eval.stored.cells import guarded
from ocr_omission.errors import OcrOmissionError

_RECORDS = "records"
_HASH_DIGITS = 10
_OUR_FILE = re.compile(rf"({_RECORDS}/.+)-([0-9a-f]{{{_HASH_DIGITS}}})\.(csv|png|webp)")
_OUR_PARTIAL = re.compile(r"\.ocr-omission-[0-9a-f]{32}\.partial")
_OPENING = f"format = {FORMAT}"
_SCORE = re.compile(r"(?<=,)-?\d+(?:\.\d+|(?:\.\d+)?e-\d+)(?=[,\r\n])")
# These differ between two runs that measured the same thing.
_INCIDENTAL = {"date", "versions", "checksum", "command"}
_TIMES = {"cpu_seconds"}


class PinError(OcrOmissionError):
    """The results could not be written."""


def file_name(stem: str, data: bytes, suffix: str) -> str:
    """Name a file by its hash, so that writing it never overwrites the old results' files."""
    return f"{_RECORDS}/{stem}-{hashlib.sha256(data).hexdigest()[:_HASH_DIGITS]}{suffix}"


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode()


def pin(
    file: Path,
    name: str,
    study: Study,
    files: Mapping[str, bytes],
    before_change: Callable[[], None] = lambda: None,
) -> tuple[bool, str]:
    """Replace the study in a results file, unless it says the same already.

    Returns whether any byte changed, and the checksum that is now pinned.
    """
    content = file.parent
    table = study.model_dump(exclude_defaults=True)
    table["checksum"] = integrity.checksum(name, table, files)
    with _writing(file):
        document, old = _read(file, name)
        pinned = document["studies"].get(name)
        intact = old and not any(integrity.edits(name, old, pinned, content))
        if intact and _says_the_same(pinned, table, content, files):
            return False, pinned["checksum"]
        before_change()
        try:
            (content / _RECORDS).mkdir(exist_ok=True)
            for path, data in files.items():
                replace_file(content / path, data)
            rewrite_text(file, _with_study(file, document, name, table))
        finally:
            _remove_unused(content, [*files, *(old.files if old else ())])
    return True, table["checksum"]


def unpin(file: Path, name: str) -> None:
    """Take a study and its records out, and the file too if nothing else is in it."""
    with _writing(file):
        document, old = _read(file, name)
        if (rest := _with_study(file, document, name, None)).strip() == _OPENING:
            file.unlink()
        else:
            rewrite_text(file, rest)
        _remove_unused(file.parent, old.files if old else [])


def rewrite_text(path: Path, text: str) -> None:
    """Replace a file's text, keeping its line endings and byte order mark."""
    old = path.read_bytes() if path.exists() else b""
    line_end = "\r\n" if 2 * old.count(b"\r\n") > old.count(b"\n") else "\n"
    mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    replace_file(path, mark + text.replace("\n", line_end).encode())


def replace_file(path: Path, data: bytes) -> None:
    path = path.resolve()
    partial = path.with_name(f".ocr-omission-{uuid.uuid4().hex}.partial")
    try:
        with partial.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        with FileLock(file.parent / ".lock"):
            yield
    except OSError as error:
        raise PinError(
            f"Could not write to {file.parent}: {error.strerror}. {file.name} is unchanged. "
            "Make room or allow writing, and run again: the pages that were read are cached."
        ) from error


def _read(file: Path, name: str) -> tuple[dict[str, Any], Study | None]:
    document: dict[str, Any] = read_toml(file) if file.exists() else {"format": FORMAT}
    document.setdefault("studies", {})
    return document, validate(ResultsFile, document, file).studies.get(name)


def _with_study(
    file: Path, document: Mapping[str, Any], name: str, table: Mapping[str, Any] | None
) -> str:
    """Return the file's text with one study replaced or removed. Other comments are kept."""
    parts = around(file.read_text("utf-8-sig") if file.exists() else _OPENING, name)
    if parts is None:
        others = {key: study for key, study in document["studies"].items() if key != name}
        parts = as_toml({**document, "studies": others}), "", ""
    before, _, after = parts
    own = "\n".join(_lines_of(name, table)) if table else ""
    return "\n\n".join(part.strip("\n") for part in (before, own, after) if part.strip()) + "\n"


def _says_the_same(
    old: Mapping[str, Any], new: Mapping[str, Any], content: Path, files: Mapping[str, bytes]
) -> bool:
    keys = (old.keys() | new.keys()) - _INCIDENTAL
    return (
        old.get("parameters") == new.get("parameters")
        and all(_agree(old.get(key), new.get(key)) for key in keys)
        and all(
            _without_scores((content / old[key]).read_bytes()) == _without_scores(files[new[key]])
            for key in keys & {"records", "page_records"}
        )
    )


def _without_scores(records: bytes) -> list[str]:
    """Return the records' lines without their floats, which differ slightly between machines."""
    return _SCORE.sub("", records.decode("utf-8-sig")).splitlines()


def _agree(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        keys = (old.keys() | new.keys()) - _TIMES
        return all(_agree(old.get(key), new.get(key)) for key in keys)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_agree, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return isclose(old, new, rel_tol=FLOAT_TOLERANCE, abs_tol=FLOAT_TOLERANCE)
    return bool(old == new) or all(_OUR_FILE.fullmatch(str(name)) for name in (old, new))


def _remove_unused(content: Path, records: Sequence[str]) -> None:
    """Delete the versions of these records that no study names, and a killed run's leftovers.

    A file is deleted only if its content has the hash that is in its name.
    """
    kinds = {(ours[1], ours[3]) for path in records if (ours := _OUR_FILE.fullmatch(path))}
    with suppress(OSError, UnicodeDecodeError):
        pinned = "".join(file.read_text("utf-8") for file in content.glob("*_results.toml"))
        for path in [*content.iterdir(), *(content / _RECORDS).iterdir()]:
            ours = _OUR_FILE.fullmatch(path.relative_to(content).as_posix())
            if _OUR_PARTIAL.fullmatch(path.name):
                path.unlink()
            elif ours and (ours[1], ours[3]) in kinds and path.name not in pinned:
                data = path.read_bytes()
                as_written = (data, data.replace(b"\r\n", b"\n"))
                if any(hashlib.sha256(one).hexdigest().startswith(ours[2]) for one in as_written):
                    path.unlink()


def as_toml(document: Mapping[str, Any]) -> str:
    studies = ("\n".join(_lines_of(*study)) for study in sorted(document["studies"].items()))
    return "\n\n".join([f"format = {document['format']}", *studies]) + "\n"


def _lines_of(name: str, study: Mapping[str, Any]) -> Iterator[str]:
    """Yield a study's TOML, with one line for each figure so that diffs are easy to read."""
    header, tables = f"studies.{_key(name)}", ("parameters", "cells", *METRICS)
    yield f"[{header}]"
    for key, value in study.items():
        yield from () if key in tables else _entries(_key(key), value)
    for table in (table for table in study if table in tables):
        yield from ("", f"[{header}.{table}]")
        for key, value in study[table].items():
            yield from _entries(_key(key), value)


def _entries(key: str, value: Any) -> list[str]:
    if isinstance(value, dict) and any(isinstance(part, dict) for part in value.values()):
        return [line for k, part in value.items() for line in _entries(f"{key}.{_key(k)}", part)]
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return [f"{key} = [", *(f"    {_inline(row)}," for row in value), "]"]
    return [f"{key} = {_inline(value)}"]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
