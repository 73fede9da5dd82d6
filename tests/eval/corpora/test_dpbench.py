import json

import pytest

from eval.corpora import get_corpus
from eval.corpora.dpbench import Element, Parsed, ParsedPage
from eval.corpora.dpbench_loss import is_clean, judge
from eval.stored.declaration import Declaration
from ocr_omission.decode.sources import PageSource
from ocr_omission.model.boxes import Box

HEAD = "Harbour Review"
BODY = "The ferry car-\nried 412 passengers and the ferry sank."


def judged(markdown, body=BODY):
    box = (0, 0, 1, 1)
    page = ParsedPage(
        "1",
        "1",
        PageSource("1.pdf", b""),
        elements=(Element("Header", HEAD, box), Element("Paragraph", body, box)),
        outputs={"tried": Parsed("1", markdown), "other": Parsed("1", f"{HEAD} {BODY}")},
    )
    return judge(page)["tried"]


@pytest.mark.parametrize(
    ("markdown", "lost", "whole"),
    [
        ("The ferry carried 412 passengers and the ferry sank.", (), True),
        ("Theferrycarried 412 **passengers** and the ferry sank.", (), True),
        ("The ferry carried $4 1 2$ passengers and the ferry sank.", (), True),
        ("The ferry carried 412 pas sen gers and the ferry sank.", (), False),
        ("The ferry carried passengers and the ferry sank.", ("412",), False),
        ("The ferry carried ![](412.png) passengers and the ferry sank.", ("412",), False),
        ("The ferry carried 412 pasengers and the ferry sank.", (), False),
        ("The ferry carried 412 passengers and the sank.", (), False),
    ],
)
def test_an_element_is_lossy_whole_or_unsure(markdown, lost, whole):
    head, body = judged(markdown)
    assert (body.lost, body.whole) == (lost, whole)
    assert head.lossy
    assert is_clean([head, body]) is whole


def test_a_word_that_no_parser_has_is_a_faulty_label():
    _, body = judged(BODY, f"{BODY} xylophone")
    assert not body.lossy
    assert not body.whole


def test_pages_come_with_their_document_elements_and_outputs(tmp_path):
    names = [f"01030000000{n:03}" for n in (3, 4, 5)]
    corners = [{"x": 0.1, "y": 0.2}, {"x": 0.5, "y": 0.4}]
    content = {"text": "", "html": "<tr><td>Oats</td><td>12</td></tr>"}
    labels = {"elements": [{"category": "Table", "coordinates": corners, "content": content}]}
    files = {
        "ground-truth/reference.json": json.dumps({f"{name}.pdf": labels for name in names}),
        "prediction/mine/summary.json": '{"engine_version": "2.1", "date": "2031-04-06"}',
        **{f"pdfs/{name}.pdf": "" for name in names},
        **{f"prediction/mine/markdown/{name}.md": "Oats" for name in names},
    }
    for name, text in files.items():
        (path := tmp_path / "dpbench" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    first, second, third = get_corpus("dpbench").pages(tmp_path)
    assert first.document == second.document != third.document
    assert first.held_out != third.held_out
    assert first.elements == (Element("Table", "Oats 12", Box(0.1, 0.2, 0.5, 0.4)),)
    assert first.outputs == {"mine": Parsed("2.1", "Oats")}
    studied = get_corpus("dpbench", Declaration(corpus="dpbench", engine="mine", metrics=["parts"]))
    assert studied.supplier(tmp_path).settings["run_on"] == "2031-04-06"
    assert next(studied.pages(tmp_path)).output.text == "Oats"
