"""`check` with its defaults on held-out pages of olmOCR-bench and DocLayNet. Only errors count."""

from __future__ import annotations

import random
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from rapidfuzz import fuzz

import ocr_omission
from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.base.checked import CHECK, error_boxes
from eval.stored import open_pages as stored
from eval.stored.open_pages import MANY_ERRORS, RolesRow, TestedRow
from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.boxes import overlap, share_inside

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element

_SHORTEST_HEADER = 6
_ALIKE = 75


def _try_tests(view: View) -> TestedRow:
    from eval.corpora.olmocr import TestedPage

    if not isinstance(view.labels, TestedPage):
        raise OcrOmissionError("`bench_tests` needs the tests that the olmocr corpus has.")
    page, output = ocr_omission.check_page(view.source.file, view.text), letters(view.text)
    absent = [
        (test.kind == "absent", wanted)
        for test in view.labels.tests
        for text in test.texts
        if (wanted := letters(text)) and not has(output, wanted)
    ]
    headers = [text for is_header, text in absent if is_header and len(text) >= _SHORTEST_HEADER]
    passages = sum(not is_header for is_header, _ in absent)
    lost = [letters(error.text) for error in page.errors if error.kind == "text"]
    is_flagged = any(error.kind in ("text", "changed") for error in page.errors)
    return TestedRow(
        errors=len(page.errors),
        fails=bool(page.errors) or page.status != "checked",
        headers=len(headers),
        headers_reported=sum(any(reports(text, each) for text in lost) for each in headers),
        passages=passages,
        passages_flagged=passages * (is_flagged or page.status != "checked"),
    )


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def has(whole: str, part: str) -> bool:
    return len(whole) >= 0.6 * len(part) and fuzz.partial_ratio(part, whole) >= _ALIKE


def reports(lost: str, header: str) -> bool:
    """Say whether a finding's text has the header, or is a good piece of it."""
    return len(lost) >= _SHORTEST_HEADER and fuzz.partial_ratio(lost, header) >= 85


TESTED = Probe(TestedRow, _try_tests, code=CHECK, held_out_only=True)


class BenchTests(Metric, stored.BenchTests):
    probes = (TESTED,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(TESTED)
        return cls(
            pages=len(pages),
            failing=pages.share(lambda page: page.fails),
            many_errors=pages.share(lambda page: page.errors > MANY_ERRORS),
            headers=pages.pooled(lambda page: page.headers_reported, lambda page: page.headers),
            passages=pages.pooled(lambda page: page.passages_flagged, lambda page: page.passages),
        )


def as_markdown(elements: Sequence[Element]) -> str:
    return "\n\n".join(re.sub(r"([\\`*_<\[$|#])", r"\\\1", element.text) for element in elements)


def dropped_from(content: Sequence[Element], seed: str) -> list[Element]:
    """Choose the top element, the bottom one and one other."""
    ends = [content[0], max(content, key=lambda element: element.box.bottom)] if content else []
    others = [element for element in content if element not in ends]
    return [*dict.fromkeys(ends), *random.Random(seed).sample(others, min(1, len(others)))]


def _try_roles(view: View) -> RolesRow:
    from eval.corpora.doclaynet import BoxedPage

    if not isinstance(view.labels, BoxedPage):
        raise OcrOmissionError("`roles` needs the boxes that the doclaynet corpus has.")
    elements, file = view.labels.elements, view.source.file
    content = [each for each in elements if each.is_content and letters(each.text)]
    whole = ocr_omission.check_page(file, as_markdown(content))
    size = whole.width or 1, whole.height or 1
    asides = [each.box_on(*size) for each in elements if not each.is_content]
    dropped, found = dropped_from(content, view.labels.id), 0
    for element in dropped:
        page = ocr_omission.check_page(file, as_markdown([e for e in content if e is not element]))
        found += any(overlap(box, element.box_on(*size)) > 0.5 for box in error_boxes(page))
    return RolesRow(
        false_error=any(share_inside(a, b) > 0.5 for a in error_boxes(whole) for b in asides),
        elements_dropped=len(dropped),
        elements_found=found,
    )


ROLES = Probe(RolesRow, _try_roles, code=CHECK, held_out_only=True)


class Roles(Metric, stored.Roles):
    probes = (ROLES,)

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(ROLES)
        return cls(
            pages=len(pages),
            false=pages.share(lambda page: page.false_error),
            found=pages.pooled(lambda p: p.elements_found, lambda p: p.elements_dropped),
        )
