"""Write copies of output into a folder, without replacing anything that is not ours."""

import hashlib
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import OcrOmissionError


def refuse_among_originals(folder: Path, output: Path) -> None:
    source, target = output.resolve(), folder.resolve()
    if target.is_relative_to(source) or (target == source.parent and source.is_file()):
        raise OcrOmissionError(f"{folder} is among the originals. Give --to a separate folder.")


def files_in(output: Path, but: Iterable[Path] = ()) -> dict[str, Path]:
    """Return the files by their copies' names, through links and without hidden ones."""
    if not output.is_dir():
        return {output.name: output}
    left_out, files = {path.resolve() for path in but}, {}
    for root, folders, names in os.walk(output, followlinks=True):
        here = Path(root)
        # A link to a folder above would never end.
        above = {each.resolve() for each in (here, *here.parents)}
        folders[:] = sorted(n for n in folders if n[0] != "." and (here / n).resolve() not in above)
        for path in (here / name for name in sorted(names) if name[0] != "."):
            if path.is_file() and path.resolve() not in left_out:
                files[path.relative_to(output).as_posix()] = path
    return files


def write_copies(
    copies: Mapping[str, Path],
    folder: Path,
    originals: Iterable[Path],
    outdated: Collection[str] = (),
) -> None:
    """Copy each file, with its permissions, to its name in the folder. Write all or none.

    A file there is replaced, or removed if its name is `outdated`, only if we wrote it and it has
    not changed since, which the cache knows.
    """
    cache, theirs = Cache(), {file.resolve() for file in originals}
    with writing(folder):
        for name in (*copies, *outdated):
            target = folder / name
            if target.exists() or target.is_symlink():
                plain = (
                    target.is_file() and not target.is_symlink() and target.resolve() not in theirs
                )
                same = _digest(copies[name]) if name in copies else None
                if not plain or _digest(target) not in (cache.get(_key(target)), same):
                    raise OcrOmissionError(
                        f"{target} exists, and was edited or not written by ocr-omission. "
                        "Nothing was written: move it, or give --to another folder."
                    )
        folder.mkdir(parents=True, exist_ok=True)
        for name, file in copies.items():
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=target.parent) as beside:
                Path(shutil.copy(file, Path(beside, "copy"))).replace(target)
            cache.put(_key(target), _digest(target))
        for name in outdated:
            (folder / name).unlink(missing_ok=True)


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OcrOmissionError(f"Cannot write the copies to {folder}: {error.strerror}") from error


def _key(path: Path) -> str:
    return cache_key("repaired", str(path.resolve()))


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
