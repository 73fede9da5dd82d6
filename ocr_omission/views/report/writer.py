"""Writes the report. Pictures wait on disk, so a long batch takes no more memory."""

import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING, Self

from jinja2.environment import TemplateStream

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.file_names import is_report
from ocr_omission.model.options import Request
from ocr_omission.model.result import CheckResult
from ocr_omission.views.report.decisions import decisions_in, is_reviewed
from ocr_omission.views.report.picture import Picture
from ocr_omission.views.report.rendering import render, render_comparison
from ocr_omission.views.report.versions import PageWords

if TYPE_CHECKING:
    from ocr_omission.views.comparison import CompareResult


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
            # It has no name, so not even a killed run leaves pictures of pages behind.
            self.pictures = TemporaryFile(dir=path.parent)  # noqa: SIM115
        self.offsets: dict[tuple[int, int], int] = {}

    def refuse_reviewed(self) -> None:
        """A report that has no place for decisions must not replace one that holds some."""
        if is_reviewed(self.decisions):
            raise OcrOmissionError(
                f"{self.path} holds a reviewer's decisions. Give --report another name."
            )

    def keep(
        self, position: tuple[int, int], picture: Picture | None, written: PageWords = ()
    ) -> None:
        """Store what is shown of a page, by the position of its output and its own."""
        with self._writing():
            self.offsets[position] = self.pictures.seek(0, io.SEEK_END)
            pickle.dump((picture, written), self.pictures)

    def write(self, result: CheckResult, request: Request) -> None:
        self._write(render(result, request, self._stored, self.decisions))

    def write_comparison(self, comparison: "CompareResult", request: Request) -> None:
        self._write(render_comparison(comparison, request, self._stored))

    def _write(self, stream: TemplateStream) -> None:
        with self._writing(), TemporaryDirectory(prefix=".report-", dir=self.path.parent) as folder:
            draft = Path(folder, "report.html")
            stream.dump(str(draft), "utf-8", errors="replace")
            draft.replace(self.path)

    def _stored(self, output: int, page: int) -> tuple[Picture | None, PageWords]:
        if (output, page) not in self.offsets:
            return None, ()
        self.pictures.seek(self.offsets[output, page])
        picture, written = pickle.load(self.pictures)
        return picture, written

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OcrOmissionError(f"Cannot write {self.path}: {error.strerror}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):  # A full disk has been reported.
            self.pictures.close()


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size
