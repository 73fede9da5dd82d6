"""Which output each page gets."""

import io
import json

import pypdfium2
import pytest
from PIL import Image

from ocr_omission import check_pages
from ocr_omission.errors import OcrOmissionError
from ocr_omission.executors import Failure
from ocr_omission.files.gathering import gather
from ocr_omission.files.outputs import TextLayer, WholeText
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock
from tests import pdfs
from tests.formats import writers


def words(text):
    return [OutputBlock(word, Box(1, 1, 9, 9)) for word in text.split()]


def reply(text):
    return writers.rapidocr(words(text))


@pytest.fixture
def paired(tmp_path):
    """Given page counts and outputs by file name, what each page is held against."""

    def run(pages, outputs, ocr="ocr"):
        for name, count in pages.items():
            path = tmp_path / "pages" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            first, *rest = [Image.new("L", (20, 20))] * count
            first.save(path, **({"save_all": True, "append_images": rest} if rest else {}))
        for name, output in outputs.items():
            writers.save(tmp_path / ocr.split(".")[0] / name, output)
        inputs = gather([tmp_path / "pages"], tmp_path / ocr.replace(".", "/", 1))
        run.passed_over = {each.file: each.reason for each in inputs.passed_over}
        return [shown(output) for each in inputs.documents for _, output in each.outputs()]

    return run


def shown(output):
    if isinstance(output, Failure | TextLayer | WholeText):
        return output
    return (output.text or "").strip() or " ".join(block.text for block in output.blocks)


@pytest.mark.parametrize(
    ("page", "output"),
    [
        ("a.png", "a.json"),
        ("a.png", "a_res.json"),
        ("a.png", "a.png.ocr.json"),
        ("SCAN 1.PNG", "scan 1.json"),
        ("发票 v1.2.png", "发票 v1.2.alto.xml"),
        ("caf\u00e9.png", "cafe\u0301.json"),
        ("a.png", "a/auto/a.json"),
        ("a.pdf", "a_0_res.json"),
    ],
)
def test_paired_by_stem(paired, page, output):
    assert paired({page: 1}, {output: reply("right"), ".DS_Store": "", "Thumbs.db": ""}) == [
        "right"
    ]


def test_the_longest_stem_wins(paired):
    outputs = {"a.json": reply("one"), "a.1.json": reply("two"), "a-2.json": reply("three")}
    assert paired({"a.png": 1, "a.1.png": 1, "a-2.png": 1}, outputs) == ["three", "two", "one"]


def test_namesakes_in_sub_folders_do_not_borrow(paired):
    first, second = paired({"x/a.png": 1, "y/a.png": 1}, {"y/a.json": reply("y")})
    assert "No OCR output is paired with x/a.png" in first.reason
    assert second == "y"


def test_a_numbered_file_for_another_image_is_not_taken(paired):
    [output] = paired({"scan.png": 1}, {"scan-2.json": reply("other")})
    assert "No OCR output" in output.reason
    assert paired.passed_over == {"scan-2.json": "unpaired"}


def test_boxes_are_preferred_to_plain_text(paired):
    assert paired({"a.png": 1}, {"a.txt": "plain", "a.tsv": writers.tsv(words("boxed"))}) == [
        "boxed"
    ]


def test_two_different_readings_are_not_chosen_between(paired):
    [output] = paired({"a.png": 1}, {"a.json": reply("one"), "a.tsv": writers.tsv(words("two"))})
    assert "a.json and a.tsv hold different readings" in output.reason


def test_a_broken_file_is_not_replaced_by_its_plain_text(paired):
    [output] = paired({"a.png": 1}, {"a.json": '[{"box', "a.txt": "plain"})
    assert "a.json is cut short" in output.reason


@pytest.mark.parametrize(
    "outputs",
    [
        {"a.hocr": writers.hocr(words("one"), words("two"))},
        {"a.tsv": writers.tsv(words("one"), words("two"))},
        {"a.json": [reply("one"), reply("two")]},
        {"a-1.hocr": writers.hocr(words("one")), "a-2.hocr": writers.hocr(words("two"))},
        {"a_page0.json": reply("one"), "a_page1.json": reply("two")},
        {"a.txt": "one\ftwo\f"},
        {"a.p1.txt": "one\f", "a.p2.txt": "two\f"},
    ],
    ids=lambda outputs: next(iter(outputs)),
)
def test_pages_of_one_document(paired, outputs):
    assert paired({"a.tif": 2}, outputs) == ["one", "two"]


def test_a_page_that_the_output_lacks_fails_alone(paired):
    first, second = paired({"a.tif": 2}, {"a.json": writers.textract(words("two"), page=2)})
    assert ("has no page 1" in first.reason, second) == (True, "two")


def test_more_pages_of_output_than_of_the_file(paired):
    [output] = paired({"a.png": 1}, {"a.json": [reply("one"), reply("two")]})
    assert "holds 2 pages" in output.reason


def test_a_paged_reply_is_joined_or_named_as_cut_short(paired):
    first = {**writers.textract(words("one"), page=1), "NextToken": "more"}
    rest = {"Blocks": writers.textract(words("two"), page=1)["Blocks"][1:]}
    outputs = {"a.json": [first, rest], "b-1.json": first, "b-2.json": rest, "c.json": first}
    listed, numbered, alone = paired({"a.png": 1, "b.png": 1, "c.png": 1}, outputs)
    assert listed == numbered == "one two"
    assert "c.json is cut short" in alone.reason


def test_text_without_page_breaks_is_for_the_whole_document(paired):
    assert [each.text for each in paired({"a.tif": 2}, {"a.md": "all of it"})] == ["all of it"] * 2


def test_one_file_for_a_folder_of_images_goes_in_natural_order(paired):
    outputs = {"book.hocr": writers.hocr(words("nine"), words("ten"))}
    assert paired({"p10.png": 1, "p9.png": 1}, outputs, "ocr.book.hocr") == ["nine", "ten"]


def test_one_page_of_output_is_not_given_to_the_first_of_several_images(paired):
    outputs = paired({"a.png": 1, "b.png": 1}, {"c.json": reply("c")}, "ocr.c.json")
    assert all(
        "matches no page by name, and has only 1 of the 2 pages" in output.reason
        for output in outputs
    )


def test_output_may_lie_beside_the_pages(paired):
    assert paired({"a.pdf": 1}, {}, "pages") == [TextLayer(required=True)]
    done, undone = paired({"b.pdf": 1}, {"a.json": reply("a")}, "pages")
    assert (done, "No OCR output" in undone.reason) == ("a", True)


@pytest.mark.parametrize(
    ("ocr", "engine", "lang", "message"),
    [
        (".", "rapidocr", None, "not both"),
        ("absent", None, None, "does not exist"),
        (None, "rapidocr", "eng", "--engine tesseract"),
        (None, "abbyy", None, "Unknown engine"),
    ],
)
def test_a_fault_in_the_request_is_raised(tmp_path, ocr, engine, lang, message):
    with pytest.raises(OcrOmissionError, match=message):
        gather([tmp_path], ocr and tmp_path / ocr, engine, lang)


UNKNOWN = {"table_of_contents": [], "page_stats": []}


def content_list(text):
    return [{"type": "text", "text": text, "page_idx": 0}]


def olmocr(source, text):
    pages = {"pdf_page_numbers": [[0, len(text), 1]]}
    return json.dumps({"text": text, "metadata": {"Source-File": source}, "attributes": pages})


LAYOUTS = {
    "MinerU": (
        {
            "a/auto/a.md": "right",
            "a/auto/a_content_list.json": content_list("with its running head"),
            "a/auto/a_middle.json": '{"pdf_info": [',
            "a/auto/a_model.json": UNKNOWN,
        },
        ["a/auto/a_origin.pdf", "a/auto/a_layout.pdf", "a/auto/images/9f3c.jpg"],
    ),
    "MinerU without Markdown": ({"a/vlm/a_content_list.json": content_list("right")}, []),
    "MinerU 4": (
        {
            "a/markdown.md": "right",
            "a/middle_json.json": '{"pages": [',
            "a/structured_content.json": '{"pages": [',
            "a/model_output.json": UNKNOWN,
        },
        ["a/images/9f3c.jpg"],
    ),
    "dots.ocr": (
        {
            "a.jsonl": '{"page_no": 0, "input_height": 28}',
            "a/a_page_0.json": [{"bbox": [1, 2, 3, 4], "category": "Text", "text": "right"}],
            "a/a_page_0_nohf.md": "",
        },
        [],
    ),
    "Surya": (
        {"x/results.json": {"a": [{"blocks": [{"html": "right"}], "image_bbox": [], "page": 1}]}},
        [],
    ),
    "olmOCR on an archive": ({"output_1.jsonl": olmocr("/in/x.tar.gz::a.pdf", "right")}, []),
    "Marker": (
        {"a/a.md": "![](_page_0_Picture_1.jpeg)right", "a/a_meta.json": UNKNOWN},
        ["a/_page_0_Picture_1.jpeg"],
    ),
    "PaddleOCR": (
        {"a_0.md": "right", "a_0_table_1.html": "<table></table>"},
        ["a_0_layout_det_res.png", "imgs/img_in_image_box_1_2_3_4.jpg"],
    ),
    "DeepSeek-OCR": ({"a.mmd": "right", "a_det.mmd": "raw"}, ["a_layouts.pdf", "images/0_0.jpg"]),
    "DeepSeek-OCR on an image": (
        {"a/result.mmd": "right", "a/result_ori.mmd": "raw"},
        ["a/result_with_boxes.jpg"],
    ),
    "DocTags": ({"a.doctags": "<doctag><text>right</text></doctag>"}, []),
    "olmOCR": ({"results/output_9f3c.jsonl": olmocr("s3://bucket/a.pdf", "right")}, []),
    "a file for each page": ({"a/page_1.md": "right"}, []),
    "an unknown JSON": ({"a.md": "right", "a.json": UNKNOWN}, []),
}


@pytest.mark.parametrize("ocr", ["ocr", "pages"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_folders_that_parsers_write(paired, tmp_path, layout, ocr):
    outputs, pictures = LAYOUTS[layout]
    for name in pictures:
        (tmp_path / ocr / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (20, 20)).save(tmp_path / ocr / name)
    assert paired({"a.pdf": 1}, outputs, ocr) == ["right"]
    assert paired.passed_over == dict.fromkeys(pictures if ocr == "pages" else [], "by_product")


def test_a_page_without_output_is_not_taken_for_an_extracted_picture(paired):
    done, undone = paired({"images/a.png": 1, "images/b.png": 1}, {"a.md": "a"}, "pages")
    assert (done, "No OCR output" in undone.reason) == ("a", True)


@pytest.mark.parametrize("output", ["{}/a/auto/a.md", "markdown/pages/{}/a.md", "{}/a/result.mmd"])
def test_namesakes_in_the_folders_that_parsers_add(paired, output):
    outputs = {output.format(folder): folder for folder in "xy"}
    assert paired({"x/a.png": 1, "y/a.png": 1}, outputs) == ["x", "y"]


@pytest.mark.parametrize("ocr", ["ocr", "ocr.all.jsonl"])
def test_one_file_of_many_documents(paired, ocr):
    sources = ["in/y/a.pdf", "in/x/a.pdf", "gone.pdf", "twice.pdf", "twice.pdf"]
    lines = "\n".join(olmocr(source, source) for source in sources)
    pages = dict.fromkeys(["b.pdf", "twice.pdf", "x/a.pdf", "y/a.pdf"], 1)
    absent, twice, *found = paired(pages, {"all.jsonl": lines}, ocr)
    assert found == ["in/x/a.pdf", "in/y/a.pdf"]
    assert "No OCR output" in absent.reason
    assert "appears twice" in twice.reason
    assert paired.passed_over == {"all.jsonl: gone.pdf": "unpaired"}


def test_output_that_pairs_with_no_page_is_named(paired, caplog):
    assert paired({"a.png": 1}, {"a.md": "a", "x/b.md": "b", "run.log": ""}) == ["a"]
    assert paired.passed_over == {"x/b.md": "unpaired"}
    assert caplog.messages == ["OCR output that pairs with no page: x/b.md"]


ERROR = {"error": {"code": 3, "message": "Bad image data"}}


@pytest.mark.parametrize(
    "outputs",
    [
        {"a.json": [reply("one"), ERROR, reply("three")]},
        {"a-1.json": reply("one"), "a-2.json": ERROR, "a-3.json": reply("three")},
        {"a_0.md": "one", "a_1.json": ERROR, "a_2.md": "three"},
    ],
)
def test_one_pages_error_reply_fails_that_page_alone(paired, outputs):
    first, second, third = paired({"a.tif": 3}, outputs)
    assert (first, "Bad image data" in second.reason, third) == ("one", True, "three")


def test_a_report_of_ours_is_never_output(paired):
    report = (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="generator" content="ocr-omission">'
    )
    [output] = paired({"a.png": 1}, {"a.html": report})
    assert "No OCR output" in output.reason


def test_a_searchable_pdf_beside_its_image_is_the_images_output(paired):
    assert paired({"a.pdf": 1, "a.png": 1}, {}, "pages") == [TextLayer(required=True), ""]


@pytest.mark.parametrize(
    ("beside", "given", "is_refused"),
    [
        *[("a.md", ".", True), ("out/a/markdown.md", ".", True), ("a.txt", ".", True)],
        *[("a.md", "a.pdf", True), ("a.txt", "a.pdf", False)],
        *[("b.md", ".", False), ("a.json", ".", False)],
    ],
)
def test_a_pdf_is_not_held_against_itself_beside_its_output(tmp_path, beside, given, is_refused):
    Image.new("L", (20, 20)).save(tmp_path / "a.pdf")
    writers.save(tmp_path / beside, UNKNOWN if beside == "a.json" else "text")
    [document] = gather([tmp_path / given]).documents
    assert (
        "--ocr was not given" in document.given.reason
        if is_refused
        else document.given == TextLayer()
    )
    assert gather([tmp_path / "a.pdf"], tmp_path / "a.pdf").documents[0].given == TextLayer(True)


@pytest.mark.parametrize(
    ("added", "others", "is_refused"),
    [(b"", {}, True), (b"\n", {"a.md": "a"}, True), (b"\n", {}, False)],
)
def test_a_copy_of_a_pdf_is_not_its_output(paired, tmp_path, added, others, is_refused):
    paired({"a.pdf": 1, "b.pdf": 1}, {"x.log": ""})
    (tmp_path / "ocr/b.pdf").write_bytes((tmp_path / "pages/b.pdf").read_bytes() + added)
    output = paired({}, others)[1]
    assert "looks like a copy of it" in output.reason if is_refused else output == ""


def test_a_table_that_was_moved_to_the_page_before_makes_one_text(paired):
    def page(index, table):
        return {
            "page_index": index,
            "parsing_res_list": [{"block_label": "table", "block_content": table}],
        }

    first, second = paired(
        {"a.pdf": 2}, {"a_0_res.json": page(0, "all"), "a_1_res.json": page(1, "")}
    )
    assert (first is second, first.text.strip()) == (True, "all")


def test_a_document_and_its_output_from_memory():
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for line in ("The first page has these words", "A fee of 450 crowns is due"):
        document.import_pages(pypdfium2.PdfDocument(pdfs.pdf(pdfs.text(line))))
    document.save(file)
    markdown = "The first page has these words\n\nA fee of 540 crowns is due"
    pages = check_pages(file.getvalue(), output=markdown, jobs=1).pages
    assert [[(f.text, f.output) for f in page.findings] for page in pages] == [[], [("450", "540")]]
    assert [page.status for page in check_pages(b"junk", output=markdown, jobs=1).pages] == [
        "failed"
    ]


def test_a_bug_in_reading_one_output_is_not_blamed_on_the_file(paired, monkeypatch, caplog):
    monkeypatch.setattr("ocr_omission.files.documents.read_output", lambda *_: {}["key"])
    [output] = paired({"a.png": 1}, {"a.md": "a"})
    assert (output.cause, caplog.records[0].exc_info[0]) == ("bug", KeyError)
