"""A disk cache for work done on pages. It only ever saves time: a fault in it is a miss."""

import hashlib
import json
import os
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

# Raise this when a change to decoding or to an adapter alters the blocks of an unchanged page.
_READING_VERSION = 1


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
    """JSON values by key. Each entry starts with its own checksum, so damage is noticed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder()

    def get(self, key: str) -> Any | None:
        with suppress(OSError):
            checksum, _, body = self._path(key).read_bytes().partition(b"\n")
            if checksum == _checksum(key, body):
                return json.loads(body)
        return None

    def put(self, key: str, value: object) -> None:
        body = json.dumps(value, separators=(",", ":")).encode()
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


def _reading_key(page_digest: str, engine: Identity) -> str:
    return cache_key("blocks", _READING_VERSION, page_digest, asdict(engine))


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()
