"""Two other gates, `ocr-verify` and `pdfmux verify`, on the pages and outputs of `gate`.

They are no dependencies of ours, and run in a Python of their own.
"""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any, Self

from eval.metrics.base import Metric, Probe, Records, View
from eval.metrics.base.parsed import judged_outputs, verdicts_of
from eval.stored import gates as stored
from eval.stored.gates import PeersItem, PeersRow
from ocr_omission.cache import Cache, cache_key
from ocr_omission.errors import UnavailableError

_DRIVER = Path(__file__).with_name("driver.py")
_REMEDY = (
    "Make them a Python of their own: python -m venv PEERS && PEERS/bin/pip install ocr-verify "
    "pdfmux, and set OCR_OMISSION_PEERS=PEERS/bin/python."
)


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
    code=("eval/corpora/dpbench_loss.py", "eval/metrics/base/parsed.py"),
    held_out_only=True,
    versions=_versions,
)


class Peers(Metric, stored.Peers):
    probes = (PEERS,)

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
