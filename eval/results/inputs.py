"""Fingerprints of a study's own files: by content, so that a clone or a touch changes none."""

import hashlib
import re
import time
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ocr_omission.cache import Cache, cache_key
from ocr_omission.files.folders import walk

_BY_PRODUCTS = re.compile(r"thumbs\.db|desktop\.ini|~\$.*|.*~|.*\.pyc", re.IGNORECASE)
# For a study whose files lie in the site's own folder.
_OF_THE_SITE = ("content", "docs", "site", "mkdocs.yml", "README.md")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:(\w{64})")
_CHUNK = 1 << 20
# A file that was written this lately could change again within the same tick of its clock.
_SETTLED_NS = 50_000_000


def fingerprints(paths: Mapping[str, str], site: Path) -> dict[str, str]:
    """Hash each of a study's files and folders. Missing ones and empty folders are left out."""
    found = {key: _of_place(site / Path(path).expanduser(), site) for key, path in paths.items()}
    return {key: digest for key, digest in found.items() if digest}


def _of_place(place: Path, site: Path) -> str | None:
    """Hash a file or folder. Digests are cached by size and times, to skip unchanged files."""
    cache, key = Cache(), cache_key("inputs", ascii(place.resolve()))
    known, to_cache, digests = cache.get(key) or {}, {}, {}
    settled = time.time_ns() - _SETTLED_NS
    try:
        for name, file in _files(place, site):
            status = file.stat()
            stamp = ascii((name, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
            digests[name] = known.get(stamp) or _of_file(file)
            if status.st_ctime_ns < settled:
                to_cache[stamp] = digests[name]
    except OSError:
        return None
    if to_cache != known:
        cache.put(key, to_cache)
    return cache_key(digests)[:16] if digests else None


def _files(place: Path, site: Path) -> Iterator[tuple[str, Path]]:
    if place.is_file():
        yield "", place
        return
    skipped: list[tuple[str, ...]] = []
    with suppress(ValueError):
        inside = site.resolve().relative_to(place.resolve())
        skipped = [(inside / name).parts for name in _OF_THE_SITE]
    depth = len(place.parts)
    for entry in walk(place):
        parts = entry.path.parts[depth:]
        if entry.hidden or entry.fault or _BY_PRODUCTS.fullmatch(entry.path.name):
            continue
        if not any(parts[: len(own)] == own for own in skipped):
            yield unicodedata.normalize("NFC", "/".join(parts)), entry.path


def _of_file(file: Path) -> str:
    """Hash a file, ignoring a text's line endings. A Git LFS pointer gives its file's hash."""
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        chunk = stream.read(_CHUNK)
        if pointer := _LFS_POINTER.match(chunk):
            return pointer[1].decode()
        is_text = b"\0" not in chunk[:8000] and not chunk.startswith(b"%PDF")
        while chunk:
            digest.update(chunk.replace(b"\r", b"") if is_text else chunk)
            chunk = stream.read(_CHUNK)
    return digest.hexdigest()
