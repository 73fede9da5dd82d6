"""Hashes of the code and files that cached results depend on, so that an edit clears them."""

import hashlib
import inspect
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import ocr_omission
from eval.metrics.base import Probe

_EVAL, _LIBRARY = Path(__file__).parent.parent, Path(ocr_omission.__file__).parent
_ARITHMETIC = ("numpy", "pillow", "rapidfuzz", "rapidocr", "onnxruntime")
_EVERY_PROBE = (
    _EVAL / "metrics/base/row.py",
    _EVAL / "metrics/base/probe.py",
    _EVAL / "metrics/base/view.py",
    _LIBRARY / "model/boxes.py",
    _LIBRARY / "decode",
)


@cache
def of_probe(probe: Probe[Any]) -> str:
    own = [Path(inspect.getfile(part)) for part in (probe.observe, probe.row)]
    return _of_code([*_EVERY_PROBE, *own, *(_EVAL.parent / place for place in probe.code)])


@cache
def of_all_code() -> str:
    return _of_code([_EVAL, _LIBRARY])


def of_files(places: Iterable[Path]) -> str:
    """Hash files by name, size and time, which is quick however large they are."""
    paths = [path for place in places for path in (place, *sorted(place.rglob("*")))]
    files = [(str(path.resolve()), path.stat()) for path in paths if path.is_file()]
    stamps = [(path, status.st_size, status.st_ctime_ns) for path, status in files]
    return hashlib.sha256(ascii(stamps).encode()).hexdigest()


def _of_code(places: Iterable[Path]) -> str:
    digest = hashlib.sha256(_library_versions().encode())
    for place in places:
        for file in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def _library_versions() -> str:
    return " ".join(map(version, _ARITHMETIC))
