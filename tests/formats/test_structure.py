"""Cells, ticks, order and origins, in each format that has them."""

import json
import subprocess
import sys
from functools import reduce

import numpy as np
import pytest

from ocr_omission.formats.registry import read_data
from ocr_omission.formats.words import has_tables, keeps_all_text, words_of
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from ocr_omission.model.words import Cell, joined
from tests.formats import writers
from tests.formats.drawn import draw

# A heading over two columns, and below it a name and a tick.
GRID = [("Paid", 0, 0, 2), ("Rent", 1, 0, 1), ("☑", 1, 1, 1)]
HTML = "<table><tr><td colspan=2>Paid</td></tr><tr><td>Rent</td><td>☑</td></tr></table>"
SIZE = {"width": 100, "height": 100}


def box(index):
    _, row, column, _ = GRID[index]
    return [10 + 20 * column, 10 + 20 * row, 25 + 20 * column, 20 + 20 * row]


def textract():
    def block(kind, name, index=0, children=(), **fields):
        left, top = (edge / 100 for edge in box(index)[:2])
        geometry = {"BoundingBox": {"Left": left, "Top": top, "Width": 0.1, "Height": 0.1}}
        links = [{"Type": "CHILD", "Ids": list(children)}]
        return {
            "BlockType": kind,
            "Id": name,
            "Geometry": geometry,
            "Relationships": links,
        } | fields

    table = block("TABLE", "t", children=["c0", "c1", "c2"])
    table["Relationships"].append({"Type": "MERGED_CELL", "Ids": ["m"]})
    cells = [
        block("CELL", f"c{n}", n, [f"w{n}"], RowIndex=row + 1, ColumnIndex=column + 1)
        for n, (_, row, column, _) in enumerate(GRID)
    ]
    cells.append(block("MERGED_CELL", "m", 0, ["c0"], RowIndex=1, ColumnIndex=1, ColumnSpan=2))
    words = [block("WORD", f"w{n}", n, Text=GRID[n][0]) for n in (0, 1)]
    tick = block("SELECTION_ELEMENT", "w2", 2, SelectionStatus="SELECTED")
    return [{"Blocks": [tick, *words], "NextToken": "x"}, {"Blocks": [table, *cells]}]


def azure():
    spans = [{"offset": 5 * n, "length": 4} for n in range(3)]
    words = [{"content": GRID[n][0], "polygon": box(n), "span": spans[n]} for n in (0, 1)]
    marks = [{"state": "selected", "polygon": box(2), "span": spans[2]}]
    cells = [
        {"row_index": row, "column_index": column, "column_span": columns, "spans": [span]}
        for (_, row, column, columns), span in zip(GRID, spans, strict=True)
    ]
    page = SIZE | {"words": words, "selection_marks": marks}
    return {"model_id": "prebuilt-layout", "pages": [page], "tables": [{"cells": cells}]}


def azure_2():
    words = [{"text": GRID[n][0], "boundingBox": box(n)} for n in range(3)]
    cells = [
        {"rowIndex": row, "columnIndex": column, "columnSpan": columns}
        | {"elements": [f"#/readResults/0/lines/0/words/{n}"]}
        for n, (_, row, column, columns) in enumerate(GRID)
    ]
    # The tick is there as a word too.
    marks = [{"state": "selected", "boundingBox": box(2)}]
    pages = [{"lines": [{"words": words}], "selectionMarks": marks}]
    return {
        "analyzeResult": {"readResults": pages, "pageResults": [{"tables": [{"cells": cells}]}]}
    }


def document_ai():
    def part(n, **fields):
        anchor = {"textSegments": [{"startIndex": str(5 * n), "endIndex": str(5 * n + 4)}]}
        x0, y0, x1, y1 = box(n)
        outline = {"vertices": [{"x": x0, "y": y0}, {"x": x1, "y": y1}]}
        return {"layout": {"textAnchor": anchor, "boundingPoly": outline}} | fields

    table = {
        "headerRows": [{"cells": [part(0, colSpan=2)]}],
        "bodyRows": [{"cells": [part(1), part(2)]}],
    }
    page = {"dimension": SIZE, "tokens": [part(0), part(1)], "tables": [table]}
    page["visualElements"] = [part(2, type="filled_checkbox")]
    # The last anchor runs on into the next shard.
    return {"text": "Paid Rent ", "pages": [page], "shardInfo": {"shardCount": "2"}}


def layout_cell(text, **spans):
    return {"blocks": [{"textBlock": {"text": text}}]} | spans


def docling(texts=(), cells=(), order=()):
    return {
        "schema_name": "DoclingDocument",
        "body": {"children": [{"$ref": f"#/{ref}"} for ref in order]},
        "texts": list(texts),
        "tables": [{"prov": [place()], "data": {"table_cells": list(cells)}}],
        "pages": {number: {"size": SIZE} for number in "12"},
    }


def place(edges=(1, 1, 9, 9), page=1, span=(0, 0)):
    return {"page_no": page, "bbox": dict(zip("ltrb", edges, strict=True)), "charspan": span}


def page_xml(attributes, roles):
    cells = (
        f"<TextRegion {attributes}><Coords points='1,1 9,9'/>{roles}".format(*cell[1:])
        + f"<TextEquiv><Unicode>{cell[0]}</Unicode></TextEquiv></TextRegion>"
        for cell in GRID
    )
    return f"<PcGts><Page><TableRegion>{''.join(cells)}</TableRegion></Page></PcGts>"


TABLES = {
    "Textract": textract(),
    "Azure": azure(),
    "Azure 2": azure_2(),
    "Document AI": document_ai(),
    "Document AI's layout": {
        "documentLayout": {
            "blocks": [
                {
                    "tableBlock": {
                        "headerRows": [{"cells": [layout_cell("Paid", colSpan=2)]}],
                        "bodyRows": [{"cells": [layout_cell("Rent"), layout_cell("☑")]}],
                    }
                }
            ]
        }
    },
    "Docling": docling(
        cells=(
            {
                "text": text,
                "start_row_offset_idx": row,
                "start_col_offset_idx": at,
                "col_span": span,
            }
            for text, row, at, span in GRID
        )
    ),
    "DocTags": "<doctag><otsl><loc_1><loc_1><loc_9><loc_9><ched>Paid<lcel><nl><fcel>Rent<fcel>"
    "<checkbox_selected></checkbox_selected><nl></otsl></doctag>",
    "docTR": {
        "page_idx": 0,
        "dimensions": [9, 9],
        "tables": [
            {
                "cells": [
                    {"value": text, "geometry": [[0, 0], [1, 1]], "row_start": row, "row_end": row}
                    | {"col_start": column, "col_end": column + columns - 1}
                    for text, row, column, columns in GRID
                ]
            }
        ],
    },
    "PAGE": page_xml(
        "", "<Roles><TableCellRole rowIndex='{}' columnIndex='{}' colSpan='{}'/></Roles>"
    ),
    "Transkribus": page_xml("row='{}' col='{}' colSpan='{}'", "").replace(
        "TextRegion", "TableCell"
    ),
    "hOCR": f"<div class='ocr_page'>{HTML}</div>".replace("<td", "<td title='bbox 1 1 9 9'"),
    "Unstructured": [{"type": "Table", "element_id": "e", "metadata": {"text_as_html": HTML}}],
    "dots.ocr": [{"bbox": box(0), "category": "Table", "text": HTML}],
}


@pytest.mark.parametrize("output", TABLES.values(), ids=TABLES)
def test_cells_and_ticks(output):
    outputs = read_data(output, "a")
    assert has_tables(outputs)
    assert [(word.text, word.cell) for word in words_of(outputs)] == [
        (text, Cell(0, row, column, 1, columns)) for text, row, column, columns in GRID
    ]


@pytest.mark.parametrize("name", TABLES)
def test_engines_keep_all_text_and_parsers_do_not(name):
    is_parser = name in ("Docling", "DocTags", "Unstructured", "dots.ocr", "Document AI's layout")
    assert keeps_all_text(read_data(TABLES[name], "a")) != is_parser


def test_plain_text_keeps_all_text_and_markup_does_not():
    names = ("a.txt", "a.md", "a.html", "output")
    assert [name for name in names if keeps_all_text(read_data("Total", name))] == ["a.txt"]


def test_tables_are_numbered_through_the_document():
    pages = read_data([azure(), azure()], "a")
    assert [(word.page, word.cell.table) for word in words_of(pages)[::3]] == [(0, 0), (1, 1)]


@pytest.mark.parametrize("indent", [True, False])
@pytest.mark.parametrize("write", writers.WRITERS, ids=lambda write: write.__name__)
def test_an_origin_leads_to_its_word(write, indent):
    drawn = draw()[1]
    text = writers.text_of(write(drawn))
    text = text if indent or "\t" in text else text.replace("\n", " ")
    outputs = read_data(text, "a")
    words = words_of(outputs)
    assert len({word.origin for word in words}) >= len(drawn)
    for word in words:
        file, line, column, span, pointer = word.origin
        assert (file, span) == ("a", None)
        if pointer is None:
            assert text.split("\n")[line - 1][column - 1 :].startswith(word.text)
        else:
            steps = (int(step) if step.isdigit() else step for step in pointer.split("/")[1:])
            value = reduce(lambda value, step: value[step], steps, json.loads(text))
            assert isinstance(value, dict) or word.text in value


def test_neighbouring_boxes_are_parted_by_a_space():
    blocks = [
        OutputBlock("a", Box(0, 0, 9, 9)),
        OutputBlock("b", Box(12, 0, 20, 9)),
        OutputBlock("c", Box(0, 12, 9, 20)),
    ]
    assert [word.gap for word in words_of(read_data(writers.rapidocr(blocks), "a"))] == [*"\n \n"]


def test_a_result_in_memory_may_hold_arrays():
    [page] = read_data([{"box": np.eye(2), "txt": "a", "score": np.float32(0.5)}], "a")
    assert page.blocks == (OutputBlock("a", Box(0, 0, 1, 1), 0.5),)


def test_a_box_of_question_marks_covers_nothing():
    blocks = [OutputBlock(text, Box(0, 0, 9, 9)) for text in ("???", "why?", "\ufffd")]
    [page] = read_data(writers.rapidocr(blocks), "a")
    assert [block.has_text for block in page.blocks] == [False, True, False]
    assert joined(words_of([page])) == "why?"


def texts(output):
    return [joined(words_of([page])) for page in read_data(output, "a")]


def test_docling_follows_its_tree_and_reads_formulas_and_ticks():
    items = [
        {"label": "formula", "text": r"\frac { 4 5 } { 2 }", "prov": [place()]},
        {"label": "checkbox_unselected", "text": "No", "prov": [place()]},
    ]
    output = docling(items, [{"text": "cell"}], ["texts/1", "tables/0", "texts/0"])
    assert texts(output) == ["☐ No cell 45/2", ""]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("an ex- ample", ["an ex-", "ample"]),
        ("an ex-ample", ["an ex-", "ample"]),
        ("an example", ["an ex", "ample"]),
    ],
)
def test_docling_parts_a_paragraph_where_it_joined_it(text, parts):
    places = [place(span=(0, 6)), place(page=2, span=(7, 12))]
    assert texts(docling([{"text": text, "prov": places}])) == parts


def test_docling_with_boxes_of_zeros_has_none():
    page, _ = read_data(docling([{"text": "a", "prov": [place((0, 0, 0, 0))]}]), "a")
    assert (page.has_boxes, page.text) == (False, "a")


def test_doctags_leaves_angle_brackets_unescaped():
    reply = (
        "<doctag><picture><loc_1><loc_1><loc_2><loc_2><novelty></picture>\n<text>a <name> b</text>"
    )
    words = words_of(read_data(reply, "a"))
    assert (joined(words), words[-1].origin[1:3]) == ("a <name> b", (2, 16))


def test_doctags_may_raise_a_notes_mark():
    words = words_of(read_data("<doctag><text>940<sup>2</sup> more</text>", "a"))
    assert [(word.text, word.style) for word in words] == [
        ("940", ""),
        ("2", "raised"),
        ("more", ""),
    ]


def test_azure_puts_a_formula_in_its_place():
    reply = azure()
    formula = {"value": r"x ^ { 2 }", "polygon": box(0), "span": {"offset": 4, "length": 1}}
    reply["pages"][0]["formulas"] = [formula]
    assert texts(reply) == ["Paid x2 Rent ☑"]


def test_page_xml_follows_its_reading_order():
    order = "<RegionRefIndexed index='1' regionRef='a'/><RegionRefIndexed index='0' regionRef='b'/>"
    region = "<TextRegion id='{0}'><Coords points='1,1 9,9'/>"
    region += "<TextEquiv><Unicode>{0}</Unicode></TextEquiv></TextRegion>"
    page = f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>"
    assert texts(f"<PcGts><Page>{page}{''.join(map(region.format, 'cab'))}</Page></PcGts>") == [
        "b a c"
    ]


def test_what_mineru_saw_in_a_picture_is_not_printed():
    picture = {"type": "image", "content": "Cat", "image_caption": ["Pets"], "page_idx": 0}
    words = words_of(read_data([picture], "a"))
    assert [(word.text, word.style) for word in words] == [("Cat", "unprinted"), ("Pets", "")]


def test_a_named_encoding_is_obeyed_before_the_format_is_looked_for():
    text = writers.text_of(writers.rapidocr([OutputBlock("合计", Box(1, 1, 9, 9))]))
    [page] = read_data(text.encode("utf-16-le"), "a.json", "utf-16-le")
    assert page.blocks[0].text == "合计"


def test_markdown_loads_no_library_of_other_formats():
    script = (
        "import sys; from ocr_omission.formats import registry, words;"
        "words.words_of(registry.read_data('<!-- image --> *a*', 'a.md'));"
        "print({'lxml', 'pydantic_core', 'pylatexenc', 'pypdfium2', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_any_damage_gives_words_or_a_message():
    command = [sys.executable, "-m", "tests.formats.fuzz", "3000", "0"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert not done.stderr
    assert 1000 < int(done.stdout) < 3000
