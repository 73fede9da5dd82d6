"""Writes the report. Pictures wait on disk, so a long batch takes no more memory."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ocr_omission.check.request import Request
from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.result import CheckResult
from ocr_omission.views.report import is_report
from ocr_omission.views.report.decisions import decisions_in
from ocr_omission.views.report.picture import Picture
from ocr_omission.views.report.rendering import render


class ReportWriter:
    """A place that cannot be written to is refused before any page is checked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._writing():
            if path.exists() and not is_report(path) and not _is_empty(path):
                raise OcrOmissionError(
                    f"{path} exists and is not a report. Give --report another name."
                )
            # A reviewer may have saved their decisions here, and nowhere else.
            earlier = path.read_text("utf-8", errors="replace") if path.exists() else ""
            self.decisions = decisions_in(earlier) or {}
            path.parent.mkdir(parents=True, exist_ok=True)
            self.scratch = TemporaryDirectory(prefix=".report-", dir=path.parent)

    def keep(self, position: int, picture: Picture) -> None:
        with self._writing():
            Path(self.scratch.name, str(position)).write_bytes(pickle.dumps(picture))

    def write(self, result: CheckResult, request: Request) -> None:
        stream = render(result, request, self._picture, self.decisions)
        draft = Path(self.scratch.name, "report.html")
        with self._writing():
            stream.dump(str(draft), "utf-8", errors="replace")
            draft.replace(self.path)

    def _picture(self, position: int) -> Picture | None:
        kept = Path(self.scratch.name, str(position))
        return pickle.loads(kept.read_bytes()) if kept.exists() else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OcrOmissionError(f"Cannot write {self.path}: {error.strerror}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.scratch.cleanup()


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size
