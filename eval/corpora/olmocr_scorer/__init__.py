"""olmOCR-bench's own scorer. It is no dependency, and runs in the peers' Python."""

import json
import os
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from eval.corpora.olmocr import Test
from ocr_omission.errors import OcrOmissionError, UnavailableError

_DRIVER = Path(__file__).with_name("driver.py")
_REMEDY = (
    "Run PEERS/bin/pip install --no-deps olmocr==0.4.27, then install numpy, beautifulsoup4, "
    "fuzzysearch, rapidfuzz, tqdm and playwright, and set OCR_OMISSION_PEERS=PEERS/bin/python."
)


@cache
def versions() -> dict[str, str]:
    try:
        return {"olmocr": json.loads(_drive([], []))["version"]}
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnavailableError(f"olmOCR-bench's scorer was not given. {_REMEDY}") from error


def passes(tests: Sequence[Test], outputs: Sequence[str]) -> list[list[bool]]:
    """Say, for each output, whether it passes each test."""
    try:
        return list(json.loads(_drive(tests, outputs))["passes"])
    except subprocess.CalledProcessError as error:
        cause = error.stderr.strip().rpartition("\n")[2]
        raise OcrOmissionError(f"olmOCR-bench's scorer failed. {cause}") from error


def _drive(tests: Sequence[Test], outputs: Sequence[str]) -> str:
    command = [os.environ.get("OCR_OMISSION_PEERS", ""), "-I", str(_DRIVER)]
    request = json.dumps({"tests": [test.line for test in tests], "outputs": outputs})
    return subprocess.run(command, input=request, capture_output=True, text=True, check=True).stdout
