"""Pinning a study, whole or not at all."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from math import isclose
from pathlib import Path
from typing import Any

import tomli_w
from filelock import FileLock

from eval.results import integrity
from eval.results.constants import FLOAT_TOLERANCE
from eval.results.reading import read_toml, validate
from eval.results.schema import FORMAT, ResultsFile, Study
from eval.stored import metric_tables
from ocr_omission.errors import OcrOmissionError

_RECORDS = "records"
_HASH_DIGITS = 10
_OUR_FILE = re.compile(rf".+-[0-9a-f]{{{_HASH_DIGITS}}}\.(csv|png|webp)(\.partial)?")
_SCORE = re.compile(r"(?<=,)-?\d+(?:\.\d+|(?:\.\d+)?e-\d+)(?=[,\r\n])")
# These differ between two runs that measured the same thing.
_INCIDENTAL = {"date", "versions", "checksum", "command"}
_TIMES = {"cpu_seconds"}
_OWN_TABLES = ("parameters", *metric_tables())


class PinError(OcrOmissionError):
    """The results could not be written."""


def file_name(stem: str, data: bytes, suffix: str) -> str:
    """Named by its hash, so that writing it never touches what the old results point at."""
    return f"{_RECORDS}/{stem}-{hashlib.sha256(data).hexdigest()[:_HASH_DIGITS]}{suffix}"


def pin(file: Path, name: str, study: Study, files: Mapping[str, bytes]) -> tuple[bool, str]:
    """Replace the study in a results file, unless it says the same already.

    Returns whether any byte changed, and the checksum that is now pinned.
    """
    content = file.parent
    table = study.model_dump(exclude_defaults=True)
    table["checksum"] = integrity.checksum(name, table, files)
    try:
        with FileLock(content / ".lock"):
            document: dict[str, Any] = read_toml(file) if file.exists() else {"format": FORMAT}
            old = validate(ResultsFile, document, file).studies.get(name)
            studies = document.setdefault("studies", {})
            intact = old and not any(integrity.edits(name, old, studies[name], content))
            if intact and _says_the_same(studies[name], table, content, files):
                return False, studies[name]["checksum"]
            studies[name] = table
            try:
                (content / _RECORDS).mkdir(exist_ok=True)
                for path, data in files.items():
                    replace_file(content / path, data)
                replace_file(file, as_toml(document).encode())
            finally:
                _remove_orphans(content)
    except OSError as error:
        raise PinError(
            f"Could not write to {content}: {error.strerror}. {file.name} is unchanged. "
            "Make room or allow writing, and run again: the pages that were read are cached."
        ) from error
    return True, table["checksum"]


def replace_file(path: Path, data: bytes) -> None:
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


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
    """Scores differ a little between machines, and the figures show if they differ by more."""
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


def _remove_orphans(content: Path) -> None:
    """Records that no study names: those just replaced, and those of a run that was killed."""
    with suppress(OSError, UnicodeDecodeError):
        pinned = "".join(file.read_text("utf-8") for file in content.glob("*_results.toml"))
        for path in (content / _RECORDS).iterdir():
            if _OUR_FILE.fullmatch(path.name) and path.name not in pinned:
                path.unlink()


def as_toml(document: Mapping[str, Any]) -> str:
    """A table for each study and metric, and one line for each figure, so that diffs read well."""
    lines = [f"format = {document['format']}"]
    for name, study in sorted(document["studies"].items()):
        header = f"studies.{_key(name)}"
        lines += ["", f"[{header}]"]
        for key, value in study.items():
            lines += [] if key in _OWN_TABLES else _entries(_key(key), value)
        for table in (table for table in study if table in _OWN_TABLES):
            lines += ["", f"[{header}.{table}]"]
            for key, value in study[table].items():
                lines += _entries(_key(key), value)
    return "\n".join(lines) + "\n"


def _entries(key: str, value: Any) -> list[str]:
    if isinstance(value, dict) and any(isinstance(part, dict) for part in value.values()):
        return [line for k, part in value.items() for line in _entries(f"{key}.{_key(k)}", part)]
    if isinstance(value, list) and value and isinstance(value[0], dict):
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
