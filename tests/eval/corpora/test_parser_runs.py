import sys
from pathlib import Path

import pytest

from eval.corpora import parsers
from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import OcrOmissionError, UnavailableError

STAND_IN = """#!{python}
import json, pathlib, sys
if sys.argv[3] == "versions":
    print(json.dumps(dict.fromkeys(sys.argv[4:], "{version}")))
    sys.exit()
for pdf in sorted(pathlib.Path(sys.argv[-1]).glob("*.pdf")):
    with open(sys.argv[0] + ".log", "a") as log:
        print(pdf.read_text(), file=log)
    if pdf.read_text() == "damaged":
        print("no trailer", file=sys.stderr)
    else:
        pdf.with_suffix(".md").write_text("{version} " + pdf.read_text())
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(version):
        python.write_text(STAND_IN.format(python=sys.executable, version=version))
        python.chmod(0o755)
        parsers._versions.cache_clear()
        return Path(f"{python}.log")

    monkeypatch.setenv("OCR_OMISSION_PEERS", str(python := tmp_path / "python"))
    monkeypatch.setenv("OCR_OMISSION_CACHE", str(tmp_path / "cache"))
    parsers._versions.cache_clear()
    yield install
    parsers._versions.cache_clear()


def parsed(*texts):
    pdfs = [PageSource(f"{text}.pdf", text.encode()) for text in texts]
    return [outputs["liteparse"] for outputs in parsers.outputs_of("liteparse", pdfs)]


def test_a_pdf_is_parsed_once_by_each_version(install):
    log = install("1")
    assert parsed("a") == ["1 a"]
    assert parsed("b", "a") == ["1 b", "1 a"]
    install("2")
    assert parsed("a") == ["2 a"]
    assert log.read_text().split() == ["a", "b", "a"]
    assert parsers.identity("liteparse").versions == {"liteparse": "2"}


def test_a_pdf_that_gets_no_output_is_named(install):
    install("1")
    with pytest.raises(OcrOmissionError, match=r"damaged\.pdf.*no trailer"):
        parsed("a", "damaged")


def test_without_their_python_the_parsers_are_unavailable(install):
    with pytest.raises(UnavailableError, match="OCR_OMISSION_PEERS"):
        parsers.identity("parsers")
    assert parsers.identity("tesseract") is None
