"""`check` with its defaults on held-out pages of DocLayNet. Only errors count."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from eval.metrics.bench_tests import letters
from eval.metrics.helpers.checked import CHECK, error_boxes
from ocr_omission.errors import OcrOmissionError
from ocr_omission.model.boxes import overlap, share_inside

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element


class RolesRow(Row):
    false_error: bool = column(
        zh="check 是否把页眉、页脚、图片或公式里的内容误报为错误",
        en="Whether an error lies in a header, footer, picture or formula",
    )
    elements_dropped: int = column(zh="删去的内容元素数", en="Content elements that were dropped")
    elements_found: int = column(zh="其中被报为错误的", en="Those that an error lies on")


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


ROLES = Probe(
    RolesRow, _try_roles, code=(*CHECK, "eval/metrics/bench_tests.py"), held_out_only=True
)


class Roles(Metric):
    probes = (ROLES,)

    pages: int
    false: Rate
    found: Rate

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(ROLES)
        return cls(
            pages=len(pages),
            false=pages.share(lambda page: page.false_error),
            found=pages.pooled(lambda p: p.elements_found, lambda p: p.elements_dropped),
        )

    def figures(self) -> Iterator[Entry]:
        yield "roles.pages", self.pages, "count"
        yield "roles.false", self.false, "whole_percent"
        yield "roles.dropped", self.found.total, "count"
        yield "roles.found", self.found, "whole_percent"
