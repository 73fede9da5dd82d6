import pytest

from ocr_omission.errors import LimitError, OcrOmissionError
from ocr_omission.formats.registry import read_output
from ocr_omission.limits import MAX_OUTPUT_BYTES
from tests.formats import writers
from tests.formats.drawn import draw

WORD = draw()[1][:1]
REFUSED = {
    "unknown JSON": ('{"result": "done"}', "unknown format. Save its text as Markdown.*hOCR"),
    "unknown list": ("[1, 2]", "unknown format"),
    "unknown XML": ('<?xml version="1.0"?><document/>', "unknown format"),
    "binary": ("\0\1\2", "unknown format"),
    "empty": ("", "is empty"),
    "deep JSON": ("[" * 5000 + "]" * 5000, "nested past the limit"),
    "deep XML": ("<alto>" + "<a>" * 5000 + "</a>" * 5000 + "</alto>", "nested past the limit"),
    "XML just too deep": (f"<alto><Page>{'<a>' * 199}{'</a>' * 199}</Page></alto>", "nested past"),
    "deep XML without a page": (f"<alto>{'<a>' * 256}{'</a>' * 256}</alto>", "nested past"),
    "deep hOCR": ("<div class='ocr_page'>" + "<div>" * 5000 + "</div>" * 5001, "nested past"),
    "Textract at work": ('{"JobStatus": "IN_PROGRESS"}', "status is IN_PROGRESS"),
    "Azure at work": ('{"status": "running", "createdDateTime": ""}', "status is running"),
    "Vision error": ('{"responses": [{"error": {"message": "Bad image"}}]}', "Bad image"),
    "any error": ('{"error": {"message": "Quota spent"}}', "Quota spent"),
    "wrong field": ('[{"box": "x", "txt": "a"}]', "not valid RapidOCR: /0/box"),
    "texts without boxes": ('{"rec_texts": ["a"]}', "1 texts and 0 boxes"),
    "no word yet": ("2\t1\t1\t0\t0\t0\t5\t5\t9\t9\t-1\t\n", "cut short"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_the_file_and_the_cause_are_named(content, cause, tmp_path):
    with pytest.raises(OcrOmissionError, match=rf"^a\.json .*{cause}"):
        read_output(writers.save(tmp_path / "a.json", content))


@pytest.mark.parametrize("write", [writers.alto, writers.page_xml])
@pytest.mark.parametrize("definition", ['"expanded"', 'SYSTEM "{file}"'])
def test_xml_that_declares_an_entity_is_refused(write, definition, tmp_path):
    file = writers.save(tmp_path / "other.txt", "fetched").as_uri()
    xml = f"<!DOCTYPE x [<!ENTITY e {definition.format(file=file)}>]>{write(WORD)}"
    with pytest.raises(OcrOmissionError, match="entit"):
        read_output(writers.save(tmp_path / "a.xml", xml.replace(WORD[0].text, "&e;")))


def test_an_entity_in_hocr_stays_as_it_is_written(tmp_path):
    html = writers.hocr(WORD).replace("<html>", '<!DOCTYPE html [<!ENTITY e "expanded">]><html>')
    [page] = read_output(writers.save(tmp_path / "a.hocr", html.replace(WORD[0].text, "&e;")))
    assert page.blocks[0].text == "&e;"


def test_an_external_dtd_is_not_loaded(tmp_path):
    dtd = writers.save(tmp_path / "a.dtd", '<!ENTITY e "fetched">').as_uri()
    xml = f'<!DOCTYPE PcGts SYSTEM "{dtd}">{writers.page_xml(WORD)}'
    [page] = read_output(writers.save(tmp_path / "a.xml", xml.replace(WORD[0].text, "x&e;")))
    assert page.blocks[0].text == "x"


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(MAX_OUTPUT_BYTES + 1)
    with pytest.raises(LimitError, match="past the limit"):
        read_output(tmp_path / "a.json")
