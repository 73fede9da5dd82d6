"""What is peculiar to one format."""

import base64
import struct

import numpy as np
import pytest

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.placement import MisalignedError, place
from ocr_omission.formats.registry import read_output
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock, Page
from tests.formats import writers
from tests.formats.drawn import SIZE, draw

IMAGE, WORDS = draw()


@pytest.fixture
def read(tmp_path):
    return lambda output: read_output(writers.save(tmp_path / "output", output))


def texts(reading):
    return [block.text for block in reading.blocks]


def test_hocr_takes_lines_of_any_class_where_there_are_no_words(read):
    [page] = read("""<div class="ocr_page" title="bbox 0 0 90 60">
        <span class="ocr_header" title="bbox 1 2 30 9">A <b>bold</b> title</span>
        <span class="ocr_line" title="bbox 1 12 30 19">
          <span class="ocrx_word" title="bbox 1 12 30 19"> </span></span>
        <span class="ocrx_word" title="bbox 1 22 30 29">
          <span class="ocrx_cinfo" title="x_bboxes 1 22 9 29">4</span>
          <span class="ocrx_cinfo" title="x_bboxes 9 22 30 29">2</span></span></div>""")
    assert page.blocks == (
        OutputBlock("A bold title", Box(1, 2, 30, 9)),
        OutputBlock("42", Box(1, 22, 30, 29)),
    )


@pytest.mark.parametrize(
    ("software", "written", "meant"),
    [("tesseract 5.3", "0.5", 0.05), ("tesseract 5.3", "0.100", 1), ("kraken", "0.5", 0.5)],
)
def test_alto_confidence(read, software, written, meant):
    xml = writers.alto(WORDS[:1]).replace('WC="0.9"', f'WC="{written}"')
    xml = xml.replace("</Description>", f"<softwareName>{software}</softwareName></Description>")
    assert read(xml)[0].blocks[0].confidence == meant


def test_alto_hyphens_and_strings_without_a_place(read):
    [page] = read("""<alto><Page>
        <TextLine><String CONTENT="car" HPOS="1" VPOS="2" WIDTH="30" HEIGHT="9"/>
          <HYP HPOS="31" WIDTH="5" CONTENT="172"/></TextLine>
        <TextLine HPOS="1" VPOS="20" WIDTH="50" HEIGHT="9">
          <String CONTENT="ried"/><String CONTENT="on"/></TextLine></Page></alto>""")
    assert page.blocks == (
        OutputBlock("car-", Box(1, 2, 36, 11)),
        OutputBlock("ried on", Box(1, 20, 51, 29)),
    )


def test_alto_without_a_page_size_is_scaled_by_its_unit(read):
    [reading] = read(writers.alto(WORDS).replace('WIDTH="3600" HEIGHT="2400"', ""))
    assert place(reading, Page(np.asarray(IMAGE), dpi=300))[0].box == pytest.approx(WORDS[0].box)


def test_page_xml_takes_the_lowest_index_and_old_style_points(read):
    [page] = read("""<PcGts><Page><TableRegion><TextRegion><Coords points="0,0 99,99"/>
        <TextLine><Coords><Point x="1" y="2"/><Point x="30" y="9"/></Coords>
          <TextEquiv index="2"><Unicode>second</Unicode></TextEquiv>
          <TextEquiv index="1"><Unicode>first</Unicode></TextEquiv></TextLine>
        <TextLine><Coords points="1,20 30,29"/><TextEquiv><Unicode/></TextEquiv></TextLine>
        <TextEquiv><Unicode>first</Unicode></TextEquiv></TextRegion></TableRegion></Page></PcGts>""")
    assert page.blocks == (OutputBlock("first", Box(1, 2, 30, 9)),)


def test_tsv_without_a_header_and_with_a_lone_quotation_mark(read):
    [page] = read('5\t2\t1\t1\t1\t1\t1\t2\t3\t4\t96.5\t"so\n5\t2\t1\t1\t1\t2\t9\t2\t3\t4\t90\tis\n')
    assert (page.number, texts(page)) == (2, ['"so', "is"])


def test_a_list_is_a_reply_for_each_page(read):
    pages = read([None, *writers.paddleocr2(WORDS[:1]), *writers.paddleocr2(WORDS[:2])])
    assert [len(page.blocks) for page in pages] == [0, 1, 2]


def test_paddleocr3_rotation_is_undone(read):
    """The scan lies on its right side, and the engine turned it anticlockwise."""
    [reading] = read({"res": {**writers.paddleocr3(WORDS), "doc_preprocessor_res": {"angle": 90}}})
    x0, y0, x1, y1 = WORDS[0].box
    placed = place(reading, Page(np.rot90(np.asarray(IMAGE), -1).copy()))
    assert placed[0].box == pytest.approx((SIZE[1] - y1, x0, SIZE[1] - y0, x1))


def test_paddleocr3_unwarping_is_named_when_the_boxes_do_not_fit(read):
    unwarped = {"angle": -1, "model_settings": {"use_doc_unwarping": True}}
    [reading] = read({**writers.paddleocr3(WORDS), "doc_preprocessor_res": unwarped})
    with pytest.raises(MisalignedError, match="--use_doc_unwarping False"):
        place(reading, Page(np.roll(np.asarray(IMAGE), 30, axis=0)))


def test_docling_table_covers_only_its_cells(read):
    cell = {"text": "7", "bbox": {"l": 1, "t": 2, "r": 9, "b": 12, "coord_origin": "TOPLEFT"}}
    document = writers.docling([])
    table = {"prov": document["pictures"][0]["prov"], "data": {"table_cells": [cell, {"text": ""}]}}
    assert read({**document, "tables": [table]})[0].blocks == (OutputBlock("7", Box(1, 2, 9, 12)),)


def test_textract_counts_page_blocks_where_page_is_absent(read):
    blocks = writers.textract(WORDS[:1])["Blocks"] + writers.textract(WORDS[1:3])["Blocks"]
    assert [(p.number, len(p.blocks)) for p in read({"Blocks": blocks})] == [(1, 1), (2, 2)]


def test_document_ai_deskewing_is_undone(read):
    """The service turned a scan that lay on its right side anticlockwise."""
    reply = writers.document_ai(WORDS)
    matrix = struct.pack("<6d", 0, 1, 0, -1, 0, 2 * SIZE[1])
    transform = {"rows": 2, "cols": 3, "type": 6, "data": base64.b64encode(matrix).decode()}
    reply["document"]["pages"][0]["transforms"] = [transform]
    x0, y0, x1, y1 = WORDS[0].box
    placed = place(read(reply)[0], Page(np.rot90(np.asarray(IMAGE), -1).copy()))
    assert placed[0].box == pytest.approx((SIZE[1] - y1, x0, SIZE[1] - y0, x1))


def test_one_pages_error_reply_fails_that_page_alone(read):
    failed = {"error": {"code": 13, "message": "Internal"}, "context": {"pageNumber": 2}}
    vision = {"responses": [{"responses": [{"context": {"pageNumber": 1}}, failed]}]}
    replies = [writers.azure(WORDS), {"status": "failed", "createdDateTime": ""}]
    textract = writers.textract(WORDS) | {"Warnings": [{"ErrorCode": "BAD", "Pages": [2]}]}
    for output, cause in ((vision, "Internal"), (replies, "failed"), (textract, "BAD")):
        first, second = read(output)
        assert first.error is None
        assert cause in second.error


@pytest.mark.parametrize(
    "output",
    [
        {"analyzeResult": {"content": "Total", "documents": []}},
        {"JobStatus": "SUCCEEDED", "Novelty": [{"Text": "Total"}]},
        {"schema_name": "DoclingDocument", "texts": [{"text": "Total"}], "pages": {}},
    ],
)
def test_text_that_was_not_read_is_never_an_empty_page(read, output):
    with pytest.raises(OcrOmissionError, match="its text is stored in an unknown structure"):
        read(output)


def test_alto_may_give_an_outline_or_no_place_at_all(read):
    alto = '<alto><Page><TextLine>{}<String CONTENT="x"/></TextLine></Page></alto>'
    [outlined] = read(alto.format('<Shape><Polygon POINTS="1,2 9,2 9,8"/></Shape>'))
    assert [(block.text, block.box) for block in outlined.blocks] == [("x", (1, 2, 9, 8))]
    assert read(alto.format(""))[0].text == "x"


def test_an_hocr_page_may_be_the_body_and_may_have_no_boxes(read):
    hocr = '<html><body class="ocr_page"><span class="ocr_line" {}>x</span></body></html>'
    assert texts(read(hocr.format('title="bbox 1 1 9 9"'))[0]) == ["x"]
    assert read(hocr.format(""))[0].text == "x"
