"""Runs in the peers' own Python. It answers each line of JSON, a page and its outputs, with one.

Both tools run with their defaults, through the functions that their commands call. Neither is
charged for starting up or for writing a report, and both get the output as one page of JSON.
"""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path


def ocr_verify(pdf: Path, outputs: list[Path]) -> Iterator[bool]:
    from ocr_verify.align import Settings, compare_page
    from ocr_verify.ingest import load_vlm_output
    from ocr_verify.render import render_pdf
    from ocr_verify.witness import run_witness

    [image] = render_pdf(pdf, outputs[0].parent)
    witness = run_witness(image, 0)
    for output in outputs:
        yield bool(compare_page(witness, load_vlm_output(output, 1)[0], Settings()).findings)


def pdfmux(pdf: Path, outputs: list[Path]) -> Iterator[bool]:
    from pdfmux.audit import audit_document
    from pdfmux.verifier import verify_extraction

    pages = {page.page_num: page.text for page in audit_document(pdf).pages}
    for output in outputs:
        yield verify_extraction(pdf, output, source_pages=pages).verdict != "PASS"


def timed(tool: Callable[..., Iterator[bool]], pdf: Path, outputs: list[Path]) -> dict[str, object]:
    """The clock stops at the first verdict, as the later ones share its reading of the page."""
    started = sum(os.times()[:4])
    verdicts = tool(pdf, outputs)
    first = next(verdicts)
    seconds = sum(os.times()[:4]) - started
    return {"seconds": seconds, "flagged": [first, *verdicts]}


def main() -> None:
    # The tools' own chatter must not pass for an answer.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    import ocr_verify.cli as _ocr_verify  # noqa: F401
    import pdfmux.verifier as _pdfmux  # noqa: F401

    for line in sys.stdin:
        request = json.loads(line)
        with tempfile.TemporaryDirectory() as folder:
            pdf = Path(folder, "page.pdf")
            pdf.write_bytes(bytes.fromhex(request["pdf"]))
            outputs = [Path(folder, f"{n}.json") for n in range(len(request["outputs"]))]
            for path, text in zip(outputs, request["outputs"], strict=True):
                path.write_text(json.dumps([{"page": 1, "text": text}]))
            answer = {tool.__name__: timed(tool, pdf, outputs) for tool in (ocr_verify, pdfmux)}
        print(json.dumps(answer), file=answers, flush=True)


def versions() -> None:
    tools = {name: version(name) for name in ("ocr-verify", "pdfmux")}
    # Named apart, as one of the parsers that are judged is another version of pymupdf4llm.
    beneath = {f"pdfmux-{name}": version(name) for name in ("pymupdf", "pymupdf4llm")}
    print(json.dumps(tools | beneath))


if __name__ == "__main__":
    versions() if sys.argv[1:] == ["versions"] else main()
