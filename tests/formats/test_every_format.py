"""What holds for each format with boxes."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.alignment import place
from ocr_omission.formats.registry import read_output
from ocr_omission.model.page import Page
from tests.formats.drawn import draw
from tests.formats.writers import WRITERS, save, text_of

IMAGE, WORDS = draw()
PAGE = Page(np.asarray(IMAGE))
each_format = pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)


@each_format
def test_words_land_where_they_were_drawn_whatever_the_file_is_called(write, tmp_path):
    [reading] = read_output(save(tmp_path / "output.txt", write(WORDS)))
    blocks = place(reading, PAGE)
    assert [block.text for block in blocks] == [word.text for word in WORDS]
    assert np.allclose([block.box for block in blocks], [word.box for word in WORDS])
    assert {block.confidence for block in blocks} in ({0.9}, {None})


@each_format
def test_an_empty_reply_is_a_page_on_which_nothing_was_read(write, tmp_path):
    [reading] = read_output(save(tmp_path / "output", write([])))
    assert (reading.blocks, reading.text) == ((), None)


@each_format
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_on_windows(write, encoding, tmp_path):
    words = [replace(WORDS[0], text='合计<"é">')]
    text = text_of(write(words)).replace('"UTF-8"', f'"{encoding.removesuffix("-sig")}"')
    (tmp_path / "output").write_text(text, encoding=encoding, newline="\r\n")
    assert read_output(tmp_path / "output")[0].blocks[0].text == words[0].text


@each_format
def test_a_file_cut_short_is_named_as_such(write, tmp_path):
    text = text_of(write(WORDS))
    cut = text[: text.index("\n5", len(text) // 2) + 9] if "\t" in text else text[: len(text) // 2]
    with pytest.raises(OcrOmissionError, match=r"^half is cut short"):
        read_output(save(tmp_path / "half", cut))


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyl"), inner),
    max_leaves=5,
)
FRAGMENTS = st.sampled_from(["", "nan", "inf", "-1", "0", "1e99", "<", '"', "\t", "\0", "x", "1 2"])


@each_format
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(data=st.data())
def test_any_damage_gives_a_result_or_our_own_error(write, data, tmp_path_factory):
    output = write(WORDS[:2])
    if isinstance(output, str):
        pieces = re.split(r"(\w+)", output)
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(FRAGMENTS)
        text = "".join(pieces)
    else:
        holder, key = data.draw(st.sampled_from(list(slots(output))))
        holder[key] = data.draw(JSON_VALUES)
        text = json.dumps(output)
    with suppress(OcrOmissionError):
        for reading in read_output(save(tmp_path_factory.getbasetemp() / "damaged", text)):
            assert np.isfinite([block.box for block in reading.blocks]).all()
            assert reading.size is None or min(reading.size) > 0


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    start=st.sampled_from(
        ["", "%PDF-", "<?xml", "<alto>", "[", '{"', "<p class='ocr_page'>", "![a]("]
    ),
    rest=st.binary(max_size=40) | st.text(max_size=40).map(str.encode),
)
def test_any_bytes_give_a_result_or_our_own_error(start, rest, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "bytes"
    path.write_bytes(start.encode() + rest)
    with suppress(OcrOmissionError):
        assert read_output(path)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])
