"""Everything below a folder, with what could not be opened."""

import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    path: Path
    hidden: bool
    """Its name or a folder's starts with a dot, or it leads back to a folder above."""
    fault: str | None = None
    """Set unless it is a plain file. It follows the name in a sentence."""


def walk(root: Path) -> Iterator[Entry]:
    """Links are followed. A folder is searched once, under its own name if it has one here."""
    above = root.resolve().parents
    seen: set[tuple[Path, bool]] = set()
    waiting = deque([Entry(root, hidden=False)])
    while waiting:
        folder = waiting.pop()
        if (place := (folder.path.resolve(), folder.hidden)) in seen:
            continue
        seen.add(place)
        try:
            with os.scandir(folder.path) as listing:
                items = sorted(listing, key=lambda item: item.name)
        except OSError as error:
            yield Entry(folder.path, folder.hidden, f"cannot be searched: {error.strerror}")
            continue
        for item in items:
            path, hidden = folder.path / item.name, folder.hidden or item.name.startswith(".")
            if not _is_folder(item):
                yield Entry(path, hidden, _fault(item))
            elif not item.is_symlink():
                waiting.append(Entry(path, hidden))
            elif hidden or path.resolve() in above:
                yield Entry(path, hidden=True, fault="is a link that is not followed")
            else:
                waiting.appendleft(Entry(path, hidden))


def _is_folder(item: os.DirEntry[str]) -> bool:
    try:
        return item.is_dir()
    except OSError:
        return False


def _fault(item: os.DirEntry[str]) -> str | None:
    try:
        if item.is_file():
            return None
        item.stat()
    except OSError as error:
        return f"is a broken link: {error.strerror}"
    return "is a pipe or a device, not a file"
