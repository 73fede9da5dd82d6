"""What holds for each format with boxes."""

from dataclasses import replace

import numpy as np
import pytest

from ocr_omission.errors import OcrOmissionError
from ocr_omission.files.placement import place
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
