"""Whether `check` flags faults of reading order that are seeded into DP-Bench's labelled text."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, zip_longest
from typing import TYPE_CHECKING, Literal, Self, get_args

from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, View, column
from ocr_omission.errors import OcrOmissionError

if TYPE_CHECKING:
    from eval.corpora.dpbench import Element


Fault = Literal["interleaved", "swapped", "shuffled", "steps", "backwards"]
Faithful = Literal["labelled", "asides_moved"]
FAULTS: tuple[Fault, ...] = get_args(Fault)

_FEWEST_WORDS = 10
"""The labels call a source's name or a date a paragraph too, and moving one is no fault."""


class Arranged(Row):
    arrangement: Fault | Faithful = column(
        zh="标注文本的排法：labelled 和 asides_moved 顺序正确，其余是植入的错误",
        en="How the labels were arranged: labelled and asides_moved are right, the rest faults",
    )
    disordered: bool = column(
        zh="check 是否报告顺序错乱", en="Whether check reports it as disordered"
    )


class OrderRow(Row):
    items: list[Arranged]


def arrangements(elements: Sequence[Element], seed: str) -> Iterator[tuple[Fault | Faithful, str]]:
    """The page's text in the right order, and with each fault that it has the parts for."""
    chance = random.Random(seed)
    texts = [element.text for element in elements]

    def having(*categories: str, words: int = 0) -> list[int]:
        chosen = (n for n, element in enumerate(elements) if element.category in categories)
        return [n for n in chosen if len(texts[n].split()) >= words]

    def changed(new: dict[int, str]) -> str:
        return "\n\n".join(new.get(n, text) for n, text in enumerate(texts))

    def shuffled(places: list[int]) -> str:
        order = places
        while order == places:
            order = chance.sample(places, len(places))
        return changed({place: texts[n] for place, n in zip(places, order, strict=True)})

    yield "labelled", changed({})
    paragraphs = having("Paragraph", words=_FEWEST_WORDS)
    if asides := having("Caption", "Footnote", "Chart", "Figure", "Header", "Footer"):
        # As a parser does that reads by position: into the middle of a sentence.
        host = chance.choice(paragraphs or asides)
        lines = texts[host].splitlines() if paragraphs else []
        lines[len(lines) // 2 : len(lines) // 2] = [f"\n{texts[n]}\n" for n in asides]
        yield "asides_moved", changed(dict.fromkeys(asides, "") | {host: "\n".join(lines)})
    if pairs := [
        (a, b) for a, b in combinations(paragraphs, 2) if _are_columns(elements[a], elements[b])
    ]:
        left, right = chance.choice(pairs)
        rows = zip_longest(texts[left].splitlines(), texts[right].splitlines(), fillvalue="")
        yield "interleaved", changed({left: " ".join(chain(*rows)), right: ""})
    if len(paragraphs) > 1:
        yield "swapped", shuffled(sorted(chance.sample(paragraphs, 2)))
    if len(paragraphs) > 2:
        yield "shuffled", shuffled(paragraphs)
    if len(steps := having("List", words=2)) > 2:
        yield "steps", shuffled(steps)
    if paragraphs:
        turned = chance.choice(paragraphs)
        lines = [" ".join(line.split()[::-1]) for line in texts[turned].splitlines()]
        yield "backwards", changed({turned: "\n".join(lines)})


def _are_columns(one: Element, other: Element) -> bool:
    is_beside = one.box.right < other.box.left and max(one.box.top, other.box.top) < min(
        one.box.bottom, other.box.bottom
    )
    return is_beside and min(one.text.count("\n"), other.text.count("\n")) >= 2


def _observe(view: View) -> OrderRow:
    from eval.corpora.dpbench import ParsedPage
    from ocr_omission import check_page

    page = view.labels
    if not isinstance(page, ParsedPage):
        raise OcrOmissionError("The `order` metric needs labelled elements, which dpbench has.")
    items = []
    for name, text in arrangements(page.elements, page.id):
        findings = check_page(page.source.file, text).errors
        items.append(
            Arranged(arrangement=name, disordered=any(f.kind == "disordered" for f in findings))
        )
    return OrderRow(items=items)


ORDER = Probe(
    OrderRow,
    _observe,
    code=("ocr_omission",),
    held_out_only=True,
)


class Order(Metric):
    current_version = 2
    probes = (ORDER,)

    pages: int
    stopped: dict[Fault, Rate]
    faults: Rate
    """Of all kinds together."""
    right: Rate
    """Pages that are flagged in either of the right arrangements."""

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(ORDER)
        seeded = pages.flat(lambda page: page.items).where(lambda row: row.arrangement in FAULTS)

        def stopped(*faults: Fault) -> Rate:
            return seeded.where(lambda row: row.arrangement in faults).share(
                lambda row: row.disordered
            )

        return cls(
            pages=len(pages),
            stopped={fault: stopped(fault) for fault in FAULTS},
            faults=stopped(*FAULTS),
            right=pages.share(
                lambda page: any(
                    row.disordered and row.arrangement not in FAULTS for row in page.items
                )
            ),
        )

    def figures(self) -> Iterator[Entry]:
        yield "order.pages", self.pages, "count"
        for name, rate in (*self.stopped.items(), ("faults", self.faults), ("right", self.right)):
            yield f"order.{name}", rate.total, "count"
            yield f"order.{name}_stopped", rate, "whole_percent"
