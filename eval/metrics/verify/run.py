"""What `--verify` finds by comparing text, for several outputs of one page."""

from collections.abc import Callable, Sequence

from eval.metrics.base import View
from ocr_omission.check.text import compare, settle
from ocr_omission.model.finding import Finding
from ocr_omission.model.page import Block
from ocr_omission.reader.pixels import read_again

Verify = Callable[[str | Sequence[Block]], list[Finding]]


def verifier(view: View) -> Verify:
    """A page that cannot be checked has no findings, so its wrong numbers count as missed."""
    reading = read_again(view.source)

    def verify(output: str | Sequence[Block]) -> list[Finding]:
        [differences] = compare([reading], output, verify=True)
        return settle(differences, view.page) if differences.doubts else differences.findings

    return verify
