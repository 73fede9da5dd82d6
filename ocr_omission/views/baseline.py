"""The findings that are known, and so pass."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.model.result import PageResult
from ocr_omission.text import decode_text
from ocr_omission.views.report.decisions import dismissed_in


class _Finding(BaseModel):
    id: str | None = None
    kind: str = ""
    source: str = ""
    page: int = 1


class _Page(BaseModel):
    source: str
    page: int
    findings: list[_Finding]
    accepted: list[_Finding] = []


class _File(BaseModel):
    format: Literal[1]
    pages: list[_Page] = []
    dismissed: list[_Finding] = []


@dataclass(frozen=True)
class Baseline:
    findings: tuple[_Finding, ...] | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        """From an earlier run's JSON, a report's saved dismissals, or a report that holds some."""
        try:
            refuse_large_file(path, MAX_OUTPUT_BYTES)
            text = decode_text(path.read_bytes())
            if (dismissed := dismissed_in(text)) is not None:
                return cls(tuple(map(_Finding.model_validate, dismissed)))
            file = _File.model_validate_json(text)
        except OSError as error:
            raise OcrOmissionError(f"Cannot read the baseline {path}: {error.strerror}") from error
        except (ValidationError, ValueError) as error:
            raise OcrOmissionError(
                f"{path} is no baseline. Give what --json printed, or the dismissals from a report."
            ) from error
        listed = (
            finding.model_copy(update={"source": page.source, "page": page.page})
            for page in file.pages
            for finding in (*page.findings, *page.accepted)
        )
        findings = (*listed, *file.dismissed)
        if any(finding.id is None for finding in findings):
            raise OcrOmissionError(
                f"The findings in {path} have no ids. Write it again with --json."
            )
        return cls(tuple(finding for finding in findings if finding.kind != "mark"))

    @cached_property
    def _by_source(self) -> dict[str, set[str]]:
        ids = defaultdict(set)
        for finding in self.findings or ():
            ids[finding.source].add(finding.id or "")
        return ids

    def ids_for(self, sources: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*(self._by_source.get(source, ()) for source in set(sources)))

    def gone(self, pages: Iterable[PageResult]) -> int | None:
        """A finding on a page that was not checked may still be there."""
        if self.findings is None:
            return None
        checked = {
            (page.source, page.page): {finding.id for finding in page.accepted}
            for page in pages
            if page.status == "checked"
        }
        return sum(f.id not in checked.get((f.source, f.page), {f.id}) for f in self.findings)
