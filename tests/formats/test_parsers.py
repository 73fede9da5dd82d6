"""What parsers and language models write, laid out as their own sources do."""

import json

import pytest

from ocr_omission.errors import OcrOmissionError
from ocr_omission.formats import docling
from ocr_omission.formats.registry import read_data

TABLE = "<table><tr><td>Cash</td><td>(171)</td></tr></table>"
PAGES = [["Revenue", "rose", "5%"], ["Cash", "(171)"]]
MARKDOWN = ["# Revenue rose 5%", TABLE]
BOX = [10, 20, 300, 40]


def spans(*parts):
    return {"bbox": BOX, "lines": [{"bbox": BOX, "spans": [{"bbox": BOX} | p for p in parts]}]}


def olmocr(source="s3://in/a.pdf"):
    text = f"Revenue rose 5%\n{TABLE}"
    return {
        "id": "9f",
        "text": text,
        "source": "olmocr",
        "metadata": {"Source-File": source, "pdf-total-pages": 2},
        "attributes": {"pdf_page_numbers": [[0, 16, 1], [16, len(text), 2]]},
    }


def paddle(index, label, content):
    return {
        "page_index": index,
        "parsing_res_list": [{"block_label": label, "block_content": content, "block_bbox": BOX}],
        "overall_ocr_res": {"rec_texts": ["dropped"], "rec_boxes": [BOX]},
    }


SENTENCE = [
    {"type": "text", "content": "Revenue rose "},
    {"type": "equation_inline", "content": r"5 \%"},
]


def paragraph(text, first, last=0, blocks=()):
    span = {"pageStart": first, "pageEnd": last or first}
    return {"textBlock": {"text": text, "blocks": list(blocks)}, "pageSpan": span}


def layout(*blocks):
    return {"documentLayout": {"blocks": list(blocks)}}


PLAIN = ["Revenue rose 5%", "Cash (171)"]
OUTPUTS = {
    "MinerU content_list": [
        {"type": "text", "text": r"Revenue rose $5 \%$", "bbox": BOX, "page_idx": 0},
        {"type": "image", "img_path": "images/412.jpg", "image_caption": [], "page_idx": 0},
        {"type": "discarded", "text": "dropped", "page_idx": 0},
        {"type": "table", "img_path": "a.jpg", "table_body": TABLE, "page_idx": 1},
    ],
    "MinerU content_list 2": [
        [{"type": "paragraph", "content": {"paragraph_content": SENTENCE}, "bbox": BOX}],
        [{"type": "table", "content": {"html": TABLE, "image_source": {"path": "a.jpg"}}}],
    ],
    "MinerU middle": {
        "pdf_info": [
            {
                "page_idx": 0,
                "para_blocks": [
                    {
                        "type": "text",
                        **spans(
                            {"type": "text", "content": "Revenue rose"},
                            {"type": "inline_equation", "content": r"5 \%"},
                        ),
                    }
                ],
                "discarded_blocks": [spans({"type": "text", "content": "dropped"})],
            },
            {
                "page_idx": 1,
                "para_blocks": [
                    {"type": "table", "blocks": [spans({"type": "table", "html": TABLE})]}
                ],
            },
        ]
    },
    "MinerU 4 middle": {
        "is_full_document": True,
        "pages": [
            {"page_idx": 0, "blocks": [{"type": "text", "index": 0, "content": SENTENCE}]},
            {
                "page_idx": 1,
                "blocks": [
                    {"type": "table", "content": [{"type": "table_body", "content": TABLE}]}
                ],
            },
        ],
    },
    "Marker": {
        "block_type": "Document",
        "children": [
            {
                "id": "/page/0/Page/9",
                "html": "<content-ref src='/page/0/Text/1'></content-ref>",
                "children": [
                    {
                        "id": "/page/0/Text/1",
                        "html": '<p block-type="Text">Revenue rose <math>5\\%</math></p>',
                        "children": None,
                    }
                ],
            },
            {
                "id": "/page/1/Page/4",
                "html": "<content-ref src='/page/1/Table/0'></content-ref>",
                "children": [
                    {
                        "id": "/page/1/Table/0",
                        "html": TABLE,
                        "children": [{"id": "/page/1/TableCell/2", "html": "<td>Cash</td>"}],
                    }
                ],
            },
        ],
    },
    "Marker chunks": {
        "blocks": [
            {"id": "/page/0/Text/1", "page": 9, "html": "<p>Revenue rose 5%</p>"},
            {"id": "/page/1/Table/0", "page": 4, "html": TABLE},
        ],
        "page_info": {"0": {}, "1": {}},
    },
    "Mistral OCR": {
        "pages": [
            {
                "index": 0,
                "header": "Revenue",
                "markdown": "rose 5%\n\n![img-0.jpeg](img-0.jpeg)",
                "footer": None,
            },
            {
                "index": 1,
                "markdown": "[tbl-0.html](tbl-0.html)",
                "tables": [{"id": "tbl-0.html", "content": TABLE, "format": "html"}],
            },
        ],
        "model": "mistral-ocr-latest",
    },
    "olmOCR": olmocr(),
    "MinerU 4 structured_content": {
        "is_full_document": True,
        "pages": [
            {"page_idx": 0, "blocks": [{"type": "text", "content": "Revenue rose $5\\%$"}]},
            {
                "page_idx": 1,
                "blocks": [
                    {
                        "type": "table",
                        "footnotes": [{"content": "(171)"}],
                        "captions": [{"content": "Cash"}],
                    }
                ],
            },
        ],
    },
    "Unstructured": [
        {"type": "Title", "element_id": "a", "text": "Revenue rose 5%"},
        {"type": "Table", "element_id": "b", "metadata": {"page_number": 2, "text_as_html": TABLE}},
    ],
    "LlamaParse": {
        "job": {"status": "COMPLETED"},
        "markdown": {
            "pages": [
                {"page_number": 1, "header": "Revenue", "markdown": "rose 5%"},
                {"page_number": 2, "header": "Cash", "markdown": TABLE},
            ]
        },
    },
    "LlamaParse 1": [{"pages": [{"page": n + 1, "md": text} for n, text in enumerate(MARKDOWN)]}],
    "LlamaParse 1, with headers": {
        "pages": [
            {"page": 1, "pageHeaderMarkdown": "Revenue", "md": "rose", "pageFooterMarkdown": "5%"},
            {"page": 2, "pageHeaderMarkdown": "Cash", "md": TABLE},
        ]
    },
    "LlamaParse 1, fast": {
        "pages": [{"page": n + 1, "text": text, "status": "OK"} for n, text in enumerate(PLAIN)]
    },
    "LlamaParse, fast": {
        "job": {"status": "COMPLETED"},
        "text": {"pages": [{"page_number": n + 1, "text": text} for n, text in enumerate(PLAIN)]},
    },
    "Document AI's layout": layout(
        paragraph(
            "Revenue",
            1,
            2,
            [
                {"listBlock": {"listEntries": [{"blocks": [paragraph("rose 5%", 1)]}]}},
                {
                    "pageSpan": {"pageStart": 2},
                    "tableBlock": {
                        "bodyRows": [
                            {
                                "cells": [
                                    {"blocks": [paragraph(text, 2)]} for text in ("Cash", "(171)")
                                ]
                            }
                        ]
                    },
                },
            ],
        )
    ),
    "dots.ocr": [[{"bbox": BOX, "category": "Text", "text": text}] for text in MARKDOWN],
    "Surya": {
        "a": [
            {"blocks": [{"html": html}], "image_bbox": BOX} for html in ("Revenue rose 5%", TABLE)
        ]
    },
    "PyMuPDF4LLM": [{"metadata": {}, "toc_items": [], "text": text} for text in MARKDOWN],
    "docling-serve": {
        "status": "success",
        "document": {"doctags_content": "Revenue rose 5%<page_break><fcel>Cash<fcel>(171)<nl>"},
    },
    "DeepSeek-OCR without its tags": "title[[1, 2, 3, 4]]\n# Revenue rose 5%\n"
    f"<--- Page Split --->\ntable[[1, 2, 3, 4], [5, 6, 7, 8]]\n{TABLE}",
    "PP-StructureV3": [paddle(0, "text", "Revenue rose 5%"), {"res": paddle(1, "table", TABLE)}],
    "PaddleOCR's service": {
        "result": {
            "layoutParsingResults": [
                {"prunedResult": paddle(None, *part)}
                for part in (("text", "Revenue rose 5%"), ("table", TABLE))
            ]
        }
    },
    "DocTags": "<doctag><text><loc_1><loc_2><loc_30><loc_9>Revenue rose</text>"
    "<formula><loc_1><loc_2><loc_3><loc_4>5 \\%</formula>"
    "<picture><loc_1><loc_2><loc_3><loc_4><logo></picture>"
    "<page_break><otsl><loc_1><loc_2><loc_3><loc_4><fcel>Cash<fcel>(171)<nl></otsl><text><loc_",
    "DeepSeek-OCR": "<|ref|>sub_title<|/ref|><|det|>[[80, 93, 588, 134]]<|/det|>\n## Revenue rose "
    "\\(5\\%\\)\n<--- Page Split --->\n<|ref|>table<|/ref|><|det|>[[1, 2, 3, 4]]<|/det|>\n"
    f"{TABLE}<｜end▁of▁sentence｜>",
    "DeepSeek-OCR's lines": "<|ref|>Revenue rose 5%<|/ref|><|det|>[[1, 2, 3, 4]]<|/det|>\n"
    "<--- Page Split --->\n<|ref|>Cash (171)<|/ref|><|det|>[[1, 2, 3, 4]]<|/det|>",
}


def words(output):
    return [page.text.split() for page in read_data(output, "a")]


@pytest.mark.parametrize("output", OUTPUTS.values(), ids=OUTPUTS)
def test_each_page_has_the_words_of_the_result_and_no_others(output):
    saved = output if isinstance(output, str) else json.dumps(output, indent=1)
    assert words(output) == words(saved.encode()) == PAGES


def test_mineru_says_where_it_joined_a_table_across_pages():
    tables = [
        {"type": "table", "table_body": TABLE, "page_idx": 0},
        {"type": "table", "page_idx": 1},
    ]
    assert [page.moved for page in read_data(tables, "a")] == [False, True]


def test_document_ai_says_where_a_paragraph_runs_over_pages():
    pages = read_data(layout(paragraph("a", 1, 3, [paragraph("b", 2, 3)])), "a")
    assert [(page.text, page.moved) for page in pages] == [("a", False), ("b", True), ("", True)]


@pytest.mark.parametrize("key", ["md", "text"])
def test_llamaparse_marks_a_blank_page(key):
    [page] = read_data({"pages": [{"page": 1, key: "NO_CONTENT_HERE"}], "job_metadata": {}}, "a")
    assert not page.text.strip()


@pytest.mark.parametrize(("key", "printed"), [("markdown", "Dues"), ("text", "**Dues**")])
def test_llamaparse_may_give_one_text_for_the_whole_document(key, printed):
    [page] = read_data({key: "**Dues**", "job_metadata": {}}, "a")
    assert page.text == printed


def test_markdown_may_have_control_codes_for_many_glyphs():
    assert "/CP" in read_data(b"\x05/CP \x07/BA\n" * 9, "a.md")[0].text


def test_mineru_has_no_item_for_a_blank_page():
    assert words([{"type": "text", "text": "a", "page_idx": 1}]) == [[], ["a"]]


def test_json_lines_name_their_documents():
    lines = "".join(json.dumps(olmocr(name)) + "\r\n" for name in ("a.pdf", "b.pdf"))
    named = [(page.source, page.number) for page in read_data(lines, "a.jsonl")]
    assert named == [("a.pdf", 1), ("a.pdf", 2), ("b.pdf", 1), ("b.pdf", 2)]


def test_unnamed_documents_are_read_only_if_they_are_one():
    first, second = ({"source": "olmocr", "text": text} for text in "ab")
    assert words([first, first]) == [["a"]]
    with pytest.raises(OcrOmissionError, match="several documents"):
        words([first, second])


def test_a_doctags_cell_has_its_tables_box_and_its_own_span():
    reply = "<otsl><loc_1><loc_2><loc_3><loc_4><ched>a < b<fcel>5<nl></otsl>"
    cells = [(cell.box, reply[slice(*cell.span)]) for cell in docling.pieces(reply)]
    assert cells == [((1, 2, 3, 4), "a < b"), ((1, 2, 3, 4), "5")]
