"""Where one page's reading and the output part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from ocr_omission.check.text.values import Value
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Page, Point


@dataclass(frozen=True)
class Change:
    """The output gives a value otherwise than we first read it."""

    finding: Finding
    corners: Sequence[Point]
    read: Value
    given: Value


@dataclass(frozen=True)
class Addition:
    """The output has words where we first read none."""

    finding: Finding
    corners: Sequence[Point]


@dataclass
class Differences:
    """Small and picklable, so it can be settled wherever the page's pixels are."""

    findings: list[Finding] = field(default_factory=list)
    doubts: list[Change | Addition] = field(default_factory=list)
    """What needs a second look at the page. Without any, `findings` is final."""
    unchecked: str | None = None
    """Why the comparison says nothing about this page."""


def settle(differences: Differences, page: Page) -> list[Finding]:
    """All the page's findings, with those of its doubts that a second look bears out."""
    if not differences.doubts:
        return differences.findings
    # Slow to import, and a PDF's own text never needs the networks.
    from ocr_omission.check.text.second_look import look_again
    from ocr_omission.reader.regions import read_region

    return look_again(differences, partial(read_region, page.grey()))
