"""A disk cache for work done on pages. It only ever saves time: a fault in it is a miss."""

import hashlib
import io
import json
import os
import pickle
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

# Raise this when a change to decoding or to an adapter alters the blocks of an unchanged page.
_READING_VERSION = 1
_LIBRARIES = ("pypdfium2", "rapidocr")
_PLAIN_DATA = ("ocr_omission.model.", "ocr_omission.layout.tables.")
_OTHER_DATA = {("builtins", "range"), ("numpy", "dtype"), ("numpy._core.multiarray", "scalar")}

T = TypeVar("T")


@dataclass(frozen=True)
class Identity:
    """Everything besides the page that decides what an engine reads."""

    engine: str
    model: str
    versions: dict[str, str]
    settings: dict[str, str | int | float | bool]


def cache_folder() -> Path:
    return Path(os.environ.get("OCR_OMISSION_CACHE") or user_cache_path("ocr-omission"))


def cache_key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Cache:
    """Values by key. Each entry starts with its own checksum, so damage is noticed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder()

    def get(self, key: str) -> Any | None:
        body = self.get_bytes(key)
        return None if body is None else json.loads(body)

    def put(self, key: str, value: object) -> None:
        self.put_bytes(key, json.dumps(value, separators=(",", ":")).encode())

    def get_bytes(self, key: str) -> bytes | None:
        with suppress(OSError):
            checksum, _, body = self._path(key).read_bytes().partition(b"\n")
            if checksum == _checksum(key, body):
                return body
        return None

    def put_bytes(self, key: str, body: bytes) -> None:
        path = self._path(key)
        partial = path.with_name(f"{uuid.uuid4().hex}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_checksum(key, body) + b"\n" + body)
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()

    def get_blocks(self, page_digest: str, engine: Identity) -> list[OutputBlock] | None:
        rows = self.get(_reading_key(page_digest, engine))
        if rows is None:
            return None
        return [
            OutputBlock(text, Box(*box), confidence, polygon and tuple(map(tuple, polygon)))
            for text, box, confidence, polygon in rows
        ]

    def put_blocks(self, page_digest: str, engine: Identity, blocks: Sequence[OutputBlock]) -> None:
        self.put(_reading_key(page_digest, engine), [astuple(block) for block in blocks])

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / key[2:]


def cached(code: tuple[str, ...], subject: object, compute: Callable[[], T]) -> T:
    """Compute a value once for each subject, and for each state of these parts of the library."""
    store, key = Cache(), cache_key(_fingerprint(code), subject)
    if (body := store.get_bytes(key)) is not None:
        with suppress(pickle.UnpicklingError):
            return cast("T", _OurClassesOnly(io.BytesIO(body)).load())
    store.put_bytes(key, pickle.dumps(value := compute()))
    return value


class _OurClassesOnly(pickle.Unpickler):
    """A file that someone else put in the cache must not run code."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(_PLAIN_DATA) or (module, name) in _OTHER_DATA:
            found = super().find_class(module, name)
            if (module, name) in _OTHER_DATA or (
                getattr(found, "__module__", "") == module and isinstance(found, type)
            ):
                return found
        raise pickle.UnpicklingError(f"{module}.{name}")


@cache
def _fingerprint(code: tuple[str, ...]) -> str:
    """Hash these files and folders, with the weights in them, and the libraries that they run."""
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for place in map(Path(__file__).parent.joinpath, code):
        for file in sorted(place.rglob("*.*")) if place.is_dir() else [place]:
            if file.suffix != ".pyc":
                digest.update(file.read_bytes())
    return digest.hexdigest()


def _reading_key(page_digest: str, engine: Identity) -> str:
    return cache_key("blocks", _READING_VERSION, page_digest, asdict(engine))


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()
