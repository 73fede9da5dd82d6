"""How much `repair` restores, and damages, in parsers' output for DP-Bench."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

import ocr_omission
from eval.metrics.base import Entry, Metric, Probe, Rate, Records, Row, Rows, Table, View, column
from eval.metrics.helpers.checked import CHECK
from eval.metrics.helpers.parsed import ParserRow, parsed_page, split_by_parser

_CODE = (*CHECK, "eval/corpora/dpbench_loss.py", "eval/metrics/helpers/parsed.py")


class MendingItem(ParserRow):
    lossy_before: int = column(
        zh="修复前丢了词的内容元素数", en="Elements that lacked a word before repair"
    )
    lossy_restored: int = column(zh="其中修复后不再丢词的", en="Those that lack none after it")
    whole_before: int = column(zh="修复前完整的内容元素数", en="Complete elements before repair")
    whole_worsened: int = column(zh="其中修复后不再完整的", en="Those that are no longer complete")
    unsure_before: int = column(
        zh="标注无法判定的内容元素数", en="Elements that labels cannot judge"
    )


class MendingRow(Row):
    items: list[MendingItem]


def _repair(view: View) -> MendingRow:
    from unittest.mock import patch

    from eval.corpora.dpbench_loss import judge

    page = parsed_page(view)
    outputs = dict(page.outputs)
    with tempfile.TemporaryDirectory() as folder:
        for parser, parsed in page.outputs.items():
            (file := Path(folder, f"{parser}.md")).write_text(parsed.markdown, "utf-8")
            copies = Path(folder, "copies")
            with patch.dict(os.environ, OCR_OMISSION_CACHE=folder):
                pdf = view.source.file
                assert isinstance(pdf, Path)
                done = ocr_omission.repair_pages(pdf, ocr=file, to=copies, jobs=0)
            if done.remaining.pages[0].bug:
                raise RuntimeError(done.remaining.pages[0].reason)
            outputs[f"{parser}+"] = replace(
                parsed, markdown=(copies / file.name).read_text("utf-8")
            )
    before, after = judge(page), judge(replace(page, outputs=outputs))
    items = []
    for parser in page.outputs:
        pairs = zip(before[parser], after[f"{parser}+"], strict=True)
        content = [(old, new) for old, new in pairs if old.element.is_content]
        items.append(
            MendingItem(
                parser=parser,
                lossy_before=sum(old.lossy for old, _ in content),
                lossy_restored=sum(old.lossy and not new.lossy for old, new in content),
                whole_before=sum(old.whole for old, _ in content),
                whole_worsened=sum(old.whole and not new.whole for old, new in content),
                unsure_before=sum(not (old.whole or old.lossy) for old, _ in content),
            )
        )
    return MendingRow(items=items)


MENDING = Probe(MendingRow, _repair, code=_CODE, held_out_only=True)


class Restoration(Table):
    """What `repair` did to the elements of some outputs."""

    restored: Rate
    worsened: Rate

    @staticmethod
    def of(rows: Rows[MendingItem]) -> "Restoration":
        return Restoration(
            restored=rows.pooled(
                lambda row: row.lossy_restored,
                lambda row: row.lossy_before,
                lambda row: row.unsure_before,
            ),
            worsened=rows.pooled(lambda row: row.whole_worsened, lambda row: row.whole_before),
        )

    def figures_under(self, key: str) -> Iterator[Entry]:
        yield f"{key}.lossy", self.restored.total, "count"
        yield f"{key}.restored", self.restored, "whole_percent"
        yield f"{key}.whole", self.worsened.total, "count"
        yield f"{key}.worsened", self.worsened, "count"


class Mending(Metric, Restoration):
    current_version = 2
    probes = (MENDING,)

    by_parser: dict[str, Restoration] = {}

    @classmethod
    def measure(cls, records: Records) -> Self:
        rows = records.of(MENDING).flat(lambda page: page.items)
        by_parser = {name: Restoration.of(own) for name, own in split_by_parser(rows).items()}
        return cls(**dict(Restoration.of(rows)), by_parser=by_parser)

    def figures(self) -> Iterator[Entry]:
        yield from self.figures_under("mending")
        for parser, own in self.by_parser.items():
            yield from own.figures_under(f"mending.{parser.replace('-', '_')}")
