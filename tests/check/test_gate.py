"""What a pipeline gates on: errors, each cause once, and only what is new."""

import io
import json

import pypdfium2
import pytest
from typer.testing import CliRunner

from ocr_omission import check_page, check_pages
from ocr_omission.cli.app import app
from tests.judges.test_order import STEPS
from tests.pdfs import PROSE, pdf, prose, text

WHOLE = " ".join(PROSE)
ROWS = [("Grain", "Tons", "Bags"), ("Oats", "1,250", "310"), ("Barley", "980", "275")]
ROWS += [("Rye", "4,105", "66"), ("Wheat", "7,320", "842")]


def cells(rows, y=300):
    return "".join(
        text(cell, 40 + 140 * column, y + 18 * n)
        for n, row in enumerate(rows)
        for column, cell in enumerate(row)
    )


def pipes(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|-|-|-|", *lines[1:]])


def document(*contents):
    whole = pypdfium2.PdfDocument.new()
    for content in contents:
        whole.import_pages(pypdfium2.PdfDocument(pdf(content)))
    whole.save(file := io.BytesIO())
    return file.getvalue()


def errors(data, output):
    pages = check_pages(data, output=output, jobs=0).pages
    assert {page.status for page in pages} == {"checked"}
    return [(page.page, each.kind, each.text) for page in pages for each in page.errors]


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(pdf(text("COASTAL AFFAIRS", y=35, size=8) + prose()))

    def run(output, *options):
        (tmp_path / "a.md").write_text(output)
        return CliRunner().invoke(app, ["check", "a.pdf", "--ocr", "a.md", "--jobs", "1", *options])

    return run


def test_a_lost_running_head_is_a_warning_and_fails_only_on_request(command):
    run = command(WHOLE, "--json")
    [finding] = json.loads(run.stdout)["pages"][0]["findings"]
    assert (run.exit_code, finding["role"], finding["severity"]) == (0, "margin", "warning")
    assert command(WHOLE, "--fail-on", "warning").exit_code == 1
    assert command(WHOLE, "--fail-on", "all").exit_code == 2


def test_errors_are_listed_by_how_much_they_change_and_warnings_are_counted(command):
    run = command(WHOLE.replace("harbour ", "").replace("38,412", "88,412"))
    assert run.exit_code == 1
    assert run.stdout.index("88,412") < run.stdout.rindex("harbour")
    assert ("1 warning" in run.stdout, "COASTAL" in run.stdout) == (True, False)


def test_a_lost_page_is_one_finding():
    data = document(prose(STEPS), prose() + cells(ROWS))
    [(page, kind, lost)] = errors(data, " ".join(STEPS))
    assert (page, kind, lost[:11], lost[-3:]) == (2, "text", "The harbour", "842")


def test_a_page_of_fused_words_is_one_finding():
    data = pdf(prose() + prose(STEPS, y=230))
    fused = "\n".join(line.replace(" ", "") for line in [*PROSE, "", *STEPS])
    assert [kind for _, kind, _ in errors(data, fused)] == ["changed"]


WATERMARK = "q 0.85 g BT /F1 50 Tf .707 .707 -.707 .707 110 380 Tm (DRAFT) Tj ET Q\n"
NUMBERS = "".join(text(str(11 + n), 18, 110 + 14 * n, size=8) for n in range(len(PROSE)))


@pytest.mark.parametrize(
    ("overlay", "mixed"),
    [
        (WATERMARK, WHOLE.replace("northern", "northern DRAFT")),
        (NUMBERS, " ".join(f"{n} {line}" for n, line in enumerate(PROSE, 11))),
    ],
    ids=["watermark", "line numbers"],
)
def test_an_overlay_may_be_left_out_but_not_mixed_into_a_sentence(overlay, mixed):
    data = pdf(overlay + prose())
    assert {(f.role, f.severity) for f in check_page(data, WHOLE).faults} == {("margin", "warning")}
    assert [kind for _, kind, _ in errors(data, mixed)] == ["disordered"]


def test_a_drop_cap_belongs_to_its_word():
    beside = text(PROSE[0][1:], 62, 110) + text(PROSE[1], 62, 124)
    data = pdf(text("T", 40, 124, size=32) + beside + prose(PROSE[2:], y=138))
    assert errors(data, WHOLE) == []
    assert [found for *_, found in errors(data, WHOLE[1:])] == ["T"]
    assert len(errors(data, WHOLE[1:].replace("which", "T which"))) == 1


def test_a_table_goes_on_over_a_page_with_its_header_and_a_wrapped_cell():
    more = [("Maize for the", "2,480", "519"), ("island mills", "", ""), ("Millet", "715", "93")]
    more += [("Spelt", "3,064", "128")]
    data = document(prose() + cells(ROWS, 470), cells([ROWS[0], *more], 60) + prose(STEPS, 200))
    rest = [("Maize for the island mills", "2,480", "519"), *more[2:]]

    def output(*tables):
        return "\n\n".join([WHOLE, *map(pipes, tables), " ".join(STEPS)])

    assert errors(data, output(ROWS + rest)) == errors(data, output(ROWS, ROWS[:1] + rest)) == []
    swapped = output(ROWS + rest).replace("715 | 93", "93 | 715")
    assert [found[:2] for found in errors(data, swapped)] == [(2, "misplaced")]


def test_a_scanned_table_is_read_row_by_row():
    image = pypdfium2.PdfDocument(pdf(prose(PROSE[:2]) + cells(ROWS, 170)))[0].render(2).to_pil()
    [finding] = check_page(image.crop((0, 160, 840, 520)), " ".join(PROSE[:2])).errors
    assert finding.text == " ".join(map(" ".join, ROWS))


TABLE = f"{WHOLE}\n\n{pipes(ROWS)}".replace("980 | 275", "275 | 980")
SPACED = "".join(text(step, y=200 + 24 * n) for n, step in enumerate(STEPS))
EXTRA = f"{WHOLE}\n\nAll dogs now travel free of charge."


@pytest.mark.parametrize(
    ("content", "old", "new"),
    [
        (prose() + cells(ROWS), TABLE, TABLE.replace("4,105 | 66", "66 | 4,105")),
        (SPACED, *("\n\n".join(STEPS[n] for n in each) for each in [(1, 0, 2, 3), (1, 0, 3, 2)])),
        (prose(), EXTRA, f"{EXTRA} Cats pay double the usual fare."),
    ],
    ids=["table", "order", "invented"],
)
def test_a_baseline_passes_only_what_was_seen(tmp_path, content, old, new):
    first = check_pages(pdf(content), output=old, jobs=0)
    (known := tmp_path / "known.json").write_text(first.to_json())
    again = [check_pages(pdf(content), output=o, jobs=0, baseline=known) for o in (old, new)]
    assert [result.exit_code for result in (first, *again)] == [1, 0, 1]


@pytest.mark.parametrize(
    ("printed", "given", "code"),
    [
        *((word, "", 1) for word in ("one", "third", "dozen", "IV", "½", "niemals", "aucun")),
        ("unsafe", "safe", 1),
        ("agreed", "disagreed", 1),
        ("agreed", "argued", 0),
    ],
)
def test_max_loss_knows_numbers_and_negations_in_words(printed, given, code):
    last = "The lamps were called {} before then."
    data, output = pdf(prose([*PROSE, last.format(printed)])), f"{WHOLE} {last.format(given)}"
    assert check_pages(data, output=output, jobs=0, max_loss=0.05).exit_code == code


@pytest.mark.parametrize(("lost", "code"), [("brighter", 0), ("not", 1), ("4,200", 1)])
def test_max_loss_never_passes_a_number_or_a_negation(lost, code):
    last = "The 4,200 brighter lamps will not be lit before then."
    data, output = pdf(prose([*PROSE, last])), f"{WHOLE} {last}".replace(f" {lost} ", " ")
    assert check_pages(data, output=output, jobs=0).exit_code == 1
    assert check_pages(data, output=output, jobs=0, max_loss=0.05).exit_code == code
