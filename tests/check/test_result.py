import json
from dataclasses import replace

import pytest

from ocr_omission import CheckResult, Finding, OcrOmissionError, PageResult
from ocr_omission.model.boxes import Box
from ocr_omission.model.options import Options
from ocr_omission.model.words import Origin

BOX = Box(1, 2, 30, 40)
LOST = Finding(BOX, "text", "412", 0.9, words=1, id="f1", at=Origin("a.md", 3, 7))
WORD = replace(LOST, text="ferry")
MARK = Finding(BOX, "mark", "", 0.5)
CHANGED = Finding(BOX, "changed", "(171)", 0.9, output="171")
INVENTED = Finding(None, "invented", "", 0.8, output="Thank you")


def page(*findings, **fields):
    return PageResult("a.png", 1, "checked", 900, 600, findings, **fields)


@pytest.mark.parametrize(("finding", "code"), [(MARK, 0), (LOST, 1), (CHANGED, 1), (INVENTED, 1)])
def test_only_a_mark_passes(finding, code):
    assert CheckResult((page(), page(finding))).exit_code == code


def test_the_json_of_a_page():
    result = CheckResult((page(LOST, INVENTED, words=8, ignored={"margin": 2}),))
    [data] = json.loads(result.to_json())["pages"]
    assert data.pop("findings") == [
        {"box": [1, 2, 30, 40], "kind": "text", "role": "body", "text": "412", "score": 0.9}
        | {"severity": "error", "id": "f1", "at": {"file": "a.md", "line": 3, "column": 7}},
        {"box": None, "kind": "invented", "role": "body", "text": "", "score": 0.8}
        | {"severity": "error", "output": "Thank you", "id": "", "at": None},
    ]
    assert data == {
        **{"source": "a.png", "page": 1, "width": 900, "height": 600, "status": "checked"},
        **{"words": 8, "words_lost": 1, "lost_share": 1 / 8, "ignored": {"margin": 2}},
        **{"words_changed": 0, "misspellings": 0},
    }


@pytest.mark.parametrize("names", ["margin,figure", "Figure, margin,", ["margin", "figure"]])
def test_roles_as_people_type_them(names):
    assert Options.of(ignore=names).ignore == {"margin", "figure"}


def test_an_unknown_role_is_refused():
    with pytest.raises(OcrOmissionError, match=r"'header'\. Choose from: body, margin"):
        Options.of(ignore="margin,header")


@pytest.mark.parametrize(
    ("checked", "code"),
    [
        (page(WORD, words=100), 0),
        (page(WORD, WORD, words=100), 1),
        (page(WORD), 1),
        *((page(replace(LOST, text=text), words=100), 1) for text in ("412", "not", "isn't", "不")),
        (page(WORD, CHANGED, words=100), 1),
        (page(INVENTED, words=100), 1),
        (PageResult("a.png", 1, "misaligned", words=100), 2),
    ],
)
def test_max_loss_passes_only_a_small_loss_however_large_the_batch(checked, code):
    whole = page(words=100_000)
    assert CheckResult((whole, checked), max_loss=0.02).exit_code == code
