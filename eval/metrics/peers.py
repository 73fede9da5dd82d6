"""Two other gates, `ocr-verify` and `pdfmux verify`, on the pages and outputs of `gate`.

They are no dependencies of ours, and run in a Python of their own.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Self

from eval.metrics.base import Entry, Metric, Probe, Records, Row, View, column
from eval.metrics.helpers.parsed import OutputRow, Verdicts, judged_outputs, verdicts_of
from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import UnavailableError

_DRIVER = Path(__file__).parent / "helpers/peers_driver.py"
_REMEDY = (
    "Make them a Python of their own: python -m venv PEERS && PEERS/bin/pip install ocr-verify "
    "pdfmux, and set OCR_OMISSION_PEERS=PEERS/bin/python."
)


class PeersItem(OutputRow):
    ocr_verify_flagged: bool = column(
        zh="ocr-verify 是否报出问题", en="Whether ocr-verify has a finding"
    )
    pdfmux_flagged: bool = column(
        zh="pdfmux verify 的结论是否不是 PASS", en="Whether pdfmux verify says other than PASS"
    )


class PeersRow(Row):
    ocr_verify_seconds: float = column(
        zh="ocr-verify 检查一份输出的 CPU 秒数", en="CPU seconds for ocr-verify on one output"
    )
    pdfmux_seconds: float = column(
        zh="pdfmux verify 检查一份输出的 CPU 秒数", en="CPU seconds for pdfmux verify on one output"
    )
    items: list[PeersItem]


def _command() -> list[str]:
    if not (python := os.environ.get("OCR_OMISSION_PEERS")):
        raise UnavailableError(f"ocr-verify and pdfmux were not given. {_REMEDY}")
    return [python, "-I", str(_DRIVER)]


@cache
def _versions() -> dict[str, str]:
    from ocr_omission.engines import get_engine

    try:
        answer = subprocess.run([*_command(), "versions"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnavailableError(f"OCR_OMISSION_PEERS lacks one of the two. {_REMEDY}") from error
    return {**json.loads(answer.stdout), **get_engine("tesseract").identity().versions}


@cache
def _driver() -> "subprocess.Popen[str]":
    """One for each worker. It ends with the worker, which closes its input."""
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(_command(), stdin=pipe, stdout=pipe, text=True, env=one_thread)


def _ask(view: View, outputs: list[str]) -> Any:
    file, driver = view.source.file, _driver()
    assert driver.stdout
    pdf = file if isinstance(file, bytes) else file.read_bytes()
    print(json.dumps({"pdf": pdf.hex(), "outputs": outputs}), file=driver.stdin, flush=True)
    return json.loads(driver.stdout.readline())


def _observe(view: View) -> PeersRow:
    outputs = list(judged_outputs(view))
    texts = [each.markdown for each in outputs]
    # Their answers outlive edits to our own code, which a probe's row does not.
    key = cache_key("peers", _DRIVER.read_text(), _versions(), view.source.digest(), texts)
    if (answer := Cache().get(key)) is None:
        Cache().put(key, answer := _ask(view, texts))
    one, other = answer["ocr_verify"], answer["pdfmux"]
    return PeersRow(
        ocr_verify_seconds=float(one["seconds"]),
        pdfmux_seconds=float(other["seconds"]),
        items=[
            PeersItem(**each.row.model_dump(), ocr_verify_flagged=a, pdfmux_flagged=b)
            for each, a, b in zip(outputs, one["flagged"], other["flagged"], strict=True)
        ],
    )


PEERS = Probe(
    PeersRow,
    _observe,
    code=("eval/corpora/dpbench_loss.py", "eval/metrics/helpers/parsed.py"),
    held_out_only=True,
    versions=_versions,
)


class Peers(Metric):
    current_version = 2
    probes = (PEERS,)

    ocr_verify: Verdicts
    pdfmux: Verdicts

    @classmethod
    def measure(cls, records: Records) -> Self:
        pages = records.of(PEERS)
        rows = pages.flat(lambda page: page.items)
        return cls(
            ocr_verify=verdicts_of(
                rows, lambda row: row.ocr_verify_flagged, [p.ocr_verify_seconds for p in pages]
            ),
            pdfmux=verdicts_of(
                rows, lambda row: row.pdfmux_flagged, [p.pdfmux_seconds for p in pages]
            ),
        )

    def figures(self) -> Iterator[Entry]:
        yield from self.ocr_verify.figures("ocr_verify")
        yield from self.pdfmux.figures("pdfmux")
