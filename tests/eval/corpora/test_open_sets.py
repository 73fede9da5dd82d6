import json

import pytest

from eval.corpora import get_corpus
from eval.corpora.base import LabelError
from eval.metrics.helpers.ink_masks import box_mask, ink_mask
from ocr_omission.errors import UnavailableError


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode("latin-1"))


def funsd_form(folder, *lines):
    words = [
        {"text": text, "box": [32 * x, 20 * y, 32 * x + 30, 20 * y + 12]}
        for y, line in enumerate(lines)
        for x, text in enumerate(line)
    ]
    form = json.dumps({"form": [{"label": "answer", "words": words[::-1]}]})
    write(folder, {"funsd/images/a.png": "", "funsd/annotations/a.json": form})
    return [fact.value for fact in next(get_corpus("funsd").pages(folder)).facts]


def test_funsd_facts_are_lines_with_split_values_rejoined(tmp_path):
    lines = [("12", "/10", "/98"), ("1,", "250"), ("June", "21,", "1993"), ("917", "-663"), ("",)]
    assert funsd_form(tmp_path, *lines) == ["12/10/98", "1,250", "June 21, 1993", "917-663"]


def test_sroie_facts_are_placed_through_its_lines(tmp_path):
    lines = [
        "0,0,100,0,100,10,0,10,ACME, SONS",
        "0,20,40,20,40,30,0,30,9.00",
        "0,40,100,40,100,50,0,50,TOTAL 9.00",
        "0,60,100,60,100,70,0,70,CAF\xc9",
    ]
    entities = {"company": "ACNE, SONS", "total": "9.00", "date": ""}
    files = {
        "img/a.JPG": "",
        "box/a.txt": "\r\n".join(lines),
        "entities/a.txt": json.dumps(entities),
    }
    write(tmp_path / "sroie", files)
    company, total = next(get_corpus("sroie").pages(tmp_path)).facts
    assert (company.contradicted, total.contradicted) == (True, False)
    assert total.box == (60, 40, 100, 50)


def test_sroie_as_it_is_downloaded(tmp_path):
    lines, facts = "0325updated.task1train(626p)", "0325updated.task2train(626p)"
    files = {f"{lines}/unlabelled.jpg": "", f"{lines}/unlabelled.txt": "0,0,9,0,9,9,0,9,A"}
    for name in ("X1", "X1(1)"):
        files |= {f"{lines}/{name}.jpg": "", f"{lines}/{name}.txt": "0,0,40,0,40,9,0,9,9.00"}
        files |= {f"{facts}/{name}.jpg": "", f"{facts}/{name}.txt": '{\n"total": "9.00"}'}
    write(tmp_path / "sroie", files)
    (page,) = get_corpus("sroie").pages(tmp_path)
    assert (page.id, page.facts[0].value, page.facts[0].box) == ("X1", "9.00", (0, 0, 40, 9))


def test_xfund_as_it_is_released_gives_what_its_conversion_does(tmp_path):
    field = {"box": [1, 2, 30, 40], "text": "2020", "label": "answer"}
    release = {"documents": [{"img": {"fname": "zh_val_0.jpg"}, "document": [field]}]}
    corners = [[1, 2], [30, 2], [30, 40], [1, 40]]
    converted = json.dumps([{"transcription": "2020", "label": "answer", "points": corners}])
    write(tmp_path / "a/xfund", {"zh.val/zh_val_0.jpg": "", "zh.val.json": json.dumps(release)})
    write(tmp_path / "b/xfund", {"zh_val_0.jpg": "", "val.json": f"zh_val_0.jpg\t{converted}\n"})
    one, other = (next(get_corpus("xfund").pages(tmp_path / copy)) for copy in "ab")
    assert repr(one) == repr(other)
    assert (one.facts[0].value, one.facts[0].box) == ("2020", (1, 2, 30, 40))


def test_tobacco800_under_a_doubled_top_folder(tmp_path):
    zone = (
        '<DL_ZONE gedi_type="DLSignature" col="1" row="2" width="3" height="4" Overlapped="Yes"/>'
    )
    files = {"tif/abcdefgh_2.tif": "", "xml/abcdefgh_2.xml": f'<GEDI xmlns="urn:x">{zone}</GEDI>'}
    write(tmp_path / "tobacco800" / "tobacco800", files)
    page = next(get_corpus("tobacco800").pages(tmp_path))
    assert (page.document, page.zones[0].box, page.zones[0].occluded) == (
        "abcdefgh",
        (1, 2, 4, 6),
        True,
    )


def test_a_malformed_label_file_and_an_absent_page_are_named(tmp_path):
    write(tmp_path / "funsd", {"a.png": "", "a.json": "{"})
    with pytest.raises(LabelError, match=r"a\.json"):
        list(get_corpus("funsd").pages(tmp_path))
    with pytest.raises(UnavailableError, match=r"lacks 1 of the 2 listed pages, such as b\.png"):
        get_corpus("funsd").pages(tmp_path, ["a", "b"])


@pytest.mark.parametrize("name", ["funsd", "sroie", "xfund", "tobacco800"])
def test_the_labels_of_real_pages_lie_on_ink(name, data_folder, repo):
    ids = (repo / "content/pages" / f"{name}.txt").read_text().split()[:2]
    assert_labels_lie_on_ink(list(get_corpus(name).pages(data_folder, ids)))


def test_the_sample_is_the_same_every_time_and_its_labels_lie_on_ink():
    first, again = (list(get_corpus("sample").pages(None, ["sample-03"])) for _ in range(2))
    assert first == again
    assert_labels_lie_on_ink(first)


def assert_labels_lie_on_ink(pages):
    assert pages
    for page in pages:
        ink = ink_mask(page.source.load().grey())
        labelled = box_mask(ink.shape, [label.box for label in page.facts + page.zones])
        assert ink[labelled].mean() > 1.3 * ink[~labelled].mean()
