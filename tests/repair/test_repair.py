import json

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from ocr_omission import OcrOmissionError, check_page, repair_pages
from ocr_omission.cli.app import app
from tests import pdfs

LAST = "Fares rise by 4.5% <b>after</b> *May* [see note]."
PDF = pdfs.pdf(pdfs.prose() + pdfs.text(LAST, y=240))
PROSE = "\n".join(pdfs.PROSE)
WHOLE = f"{PROSE}\n\n" + r"Fares rise by 4.5% &lt;b>after&lt;/b> \*May\* &#91;see note&#93;." + "\n"


def repaired(folder, output, name="a.md", to="fixed"):
    (folder / "a.pdf").write_bytes(PDF)
    (folder / name).write_bytes(output if isinstance(output, bytes) else output.encode())
    result = repair_pages(folder / "a.pdf", ocr=folder / name, to=folder / to, jobs=0)
    return result, (folder / to / name).read_bytes()


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("38,412", "38412.5"),
        ("4.5%", "45%"),
        ("4.5%", "4.5"),
        ("northern", "southern"),
        ("the ferry service", "the service"),
        ("Members agreed", "agreed"),
        ("\nRepairs to the northern jetty came in under their budget,", ""),
        ("crossings.\n", f"crossings.\n\n{pdfs.PROSE[5]}\n"),
    ],
)
def test_a_fault_is_mended_and_every_other_byte_stays(tmp_path, right, wrong):
    result, copy = repaired(tmp_path, WHOLE.replace(right, wrong))
    assert copy.decode().split() == WHOLE.split()
    assert (result.exit_code, len(result.edits)) == (0, 1)
    assert (tmp_path / "a.md").read_text() == WHOLE.replace(right, wrong)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("Members agreed", "Members never agreed"), ("crossings.", "crossings.\n\nAll dogs go free.")],
)
def test_words_that_we_did_not_see_are_reported_and_stay(tmp_path, right, wrong):
    result, copy = repaired(tmp_path, WHOLE.replace(right, wrong))
    assert copy.decode() == WHOLE.replace(right, wrong)
    assert [finding.kind for finding in result.remaining.pages[0].errors] == ["invented"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_line_ends_and_markup_are_kept(tmp_path, encoding):
    right = WHOLE.replace("38,412", "**38,412**").replace("\n", "\r\n").encode(encoding)
    wrong = right.decode(encoding).replace("38,412", "88,412").encode(encoding)
    assert repaired(tmp_path, wrong)[1] == right


@pytest.mark.parametrize(
    ("name", "output", "added"),
    [
        ("a.md", PROSE + "\n", WHOLE.removeprefix(PROSE)),
        ("a.txt", PROSE + "\n", f"\n\n{LAST}\n"),
        (
            "a.html",
            f"<p>{PROSE}</p>",
            "<p>Fares rise by 4.5% &lt;b&gt;after&lt;/b&gt; *May* [see note].</p>",
        ),
    ],
)
def test_a_lost_paragraph_comes_back_as_text(tmp_path, name, output, added):
    result, copy = repaired(tmp_path, output, name)
    assert (copy.decode(), result.exit_code) == (output.rstrip("\n") + added, 0)


def test_a_number_that_is_written_as_tex_is_mended_within_it(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdfs.pdf(pdfs.text("Fares rose by 31% in the spring")))
    (tmp_path / "a.md").write_text(r"Fares rose by $3 7 \%$ in the spring")
    repair_pages(tmp_path / "a.pdf", ocr=tmp_path / "a.md", to=tmp_path / "to", jobs=0)
    assert (tmp_path / "to/a.md").read_text() == r"Fares rose by $31 \%$ in the spring"


def test_only_a_file_that_repair_wrote_is_replaced(tmp_path):
    repaired(tmp_path, WHOLE.replace("ferry ", ""))
    assert repaired(tmp_path, f"# {WHOLE}")[1].startswith(b"# The")
    (tmp_path / "fixed/a.md").write_text("my own notes")
    with pytest.raises(OcrOmissionError, match="Nothing was written"):
        repaired(tmp_path, WHOLE)
    assert (tmp_path / "fixed/a.md").read_text() == "my own notes"
    with pytest.raises(OcrOmissionError, match="among the originals"):
        repaired(tmp_path, WHOLE, to=".")


def test_the_command_lists_each_edit_or_prints_a_diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    repaired(tmp_path, WHOLE.replace("38,412", "88,412"))
    command = ["repair", "a.pdf", "--ocr", "a.md", "--to", "fixed", "--jobs", "1"]
    run = CliRunner().invoke(app, [*command, "--json"])
    at = {"file": "a.md", "line": 2, "column": 15}
    edit = {"at": at, "kind": "changed", "before": "88,412", "after": "38,412"}
    assert (run.exit_code, json.loads(run.stdout)["edits"]) == (0, [edit])
    assert f"\n+{pdfs.PROSE[1]}\n" in CliRunner().invoke(app, [*command, "--diff"]).stdout


WORDS = WHOLE.split(" ")
FAULTS = st.dictionaries(
    st.integers(0, len(WORDS) - 1),
    st.sampled_from(["", "7,000", "never", "the the", "|", "**"]),
    max_size=6,
)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(FAULTS)
def test_repair_does_no_harm_and_a_second_one_changes_nothing(tmp_path_factory, faults):
    folder = tmp_path_factory.mktemp("twice")
    output = " ".join(faults.get(index, word) for index, word in enumerate(WORDS))
    first, once = repaired(folder, output)
    second, twice = repaired(folder, once, to="again")
    assert (twice, second.edits) == (once, ())
    assert first.remaining.pages[0].words_harmed() <= check_page(PDF, output).words_harmed()


def test_a_lost_page_goes_into_its_own_file(tmp_path):
    document = pypdfium2.PdfDocument.new()
    for lines in (pdfs.PROSE[:5], pdfs.PROSE[5:]):
        document.import_pages(pypdfium2.PdfDocument(pdfs.pdf(pdfs.prose(lines))))
    document.save(tmp_path / "a.pdf")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a-1.md").write_text("\n".join(pdfs.PROSE[:5]))
    (tmp_path / "out/a-2.md").write_text("")
    result = repair_pages(tmp_path / "a.pdf", ocr=tmp_path / "out", to=tmp_path / "to", jobs=0)
    [edit] = result.edits
    assert (edit.at.file, edit.after) == ("a-2.md", f"{pdfs.PROSE[5]}\n")
