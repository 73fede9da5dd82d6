"""The findings that are known, and so pass."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from ocr_omission.errors import OcrOmissionError
from ocr_omission.limits import MAX_OUTPUT_BYTES, refuse_large_file
from ocr_omission.model.boxes import Box, overlap
from ocr_omission.model.finding import STRUCTURAL, Finding
from ocr_omission.model.result import PageResult
from ocr_omission.model.words import letters_of, split_words
from ocr_omission.text import decode_text


@dataclass(frozen=True)
class Known:
    """A finding as it was saved. A report's dismissals have no `box` and no `output`."""

    id: str | None = None
    kind: str = ""
    source: str = ""
    page: int = 1
    text: str = ""
    output: str | None = None
    box: tuple[float, float, float, float] | None = None
    severity: str | None = None
    """None where it was saved by 69f8be7, whose findings were cut and named otherwise."""

    def is_at(self, finding: Finding) -> bool:
        if self.kind != finding.kind:
            return False
        if self.box:
            return overlap(Box(*self.box), finding.place) > 0
        return not self.severity and (
            self.kind in STRUCTURAL or bool(_terms(self.text) & _terms(finding.text))
        )


@dataclass(frozen=True)
class _Page:
    source: str
    page: int
    findings: list[Known]
    accepted: Sequence[Known] = ()


@dataclass(frozen=True)
class _File:
    format: Literal[1]
    pages: Sequence[_Page] = ()
    dismissed: Sequence[Known] = ()


@dataclass(frozen=True)
class Baseline:
    findings: tuple[Known, ...] | None = None

    @classmethod
    def read(cls, path: Path | None) -> Self:
        """Read an earlier run's JSON, a report's saved dismissals, or a report that holds some."""
        if path is None:
            return cls()
        from pydantic import TypeAdapter

        from ocr_omission.views.report.decisions import decisions_in

        try:
            refuse_large_file(path, MAX_OUTPUT_BYTES)
            text = decode_text(path.read_bytes())
            if (decisions := decisions_in(text)) is not None:
                return cls.of(decisions.get("dismissed", []))
            file = TypeAdapter(_File).validate_json(text)
        except OSError as error:
            raise OcrOmissionError(f"Cannot read the baseline {path}: {error.strerror}") from error
        except ValueError as error:
            raise OcrOmissionError(
                f"{path} is not a baseline. Give the output of --json, "
                "or the dismissed findings saved from a report."
            ) from error
        listed = (
            replace(finding, source=page.source, page=page.page)
            for page in file.pages
            for finding in (*page.findings, *page.accepted)
        )
        findings = (*listed, *file.dismissed)
        if any(finding.id is None for finding in findings):
            raise OcrOmissionError(
                f"The findings in {path} have no ids. Write it again with --json."
            )
        return cls(findings)

    @classmethod
    def of(cls, decisions: Any) -> Self:
        """Take one of the lists of decisions in a saved report."""
        from pydantic import TypeAdapter

        return cls(tuple(TypeAdapter(list[Known]).validate_python(decisions)))

    @cached_property
    def _by_page(self) -> dict[tuple[str, int], list[Known]]:
        pages = defaultdict(list)
        for finding in self.findings or ():
            pages[finding.source, finding.page].append(finding)
        return pages

    def on(self, source: str, page: int) -> Baseline:
        return Baseline(tuple(self._by_page.get((source, page), ())))

    def of_pages(self, pages: Iterable[tuple[str, int]]) -> Baseline:
        return Baseline(tuple(each for page in pages for each in self._by_page.get(page, ())))

    def knows(self, finding: Finding) -> bool:
        """Say whether all of a finding was seen before. The baseline is that of its page."""
        if not self.findings:
            return False
        ids = {each.id for each in self.findings}
        new = [part for part in finding.parts or [finding] if part.id not in ids]
        if finding.id in ids or not new:
            return True
        there = [each for each in self.findings if each.is_at(finding)]
        if finding.kind in STRUCTURAL:
            return any(not each.severity for each in there)
        if finding.kind == "text":
            lost = _terms(*(part.text for part in new))
            return bool(there) and lost <= _terms(*(each.text for each in there))
        pairs = {
            pair
            for each in there
            for pair in zip(each.text.split(" … "), (each.output or "").split(" … "), strict=False)
        }
        return all((part.text, part.output) in pairs for part in new)

    def gone(self, pages: Iterable[PageResult]) -> int | None:
        """Count the known findings that are gone. On an unchecked page, one may remain."""
        if self.findings is None:
            return None
        return sum(
            known.kind != "mark"
            and not any(known.id == each.id or known.is_at(each) for each in page.accepted)
            for page in pages
            if page.status == "checked"
            for known in self._by_page.get((page.source, page.page), ())
        )


def _terms(*texts: str) -> Counter[str]:
    words = (text[start:end] for text in texts for _, (start, end) in split_words(text))
    return Counter(filter(None, map(letters_of, words)))
