import errno
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from ocr_omission.cache import Cache, cache_key
from ocr_omission.engines.base import Identity
from ocr_omission.model.boxes import Box
from ocr_omission.model.page import OutputBlock

KEY = cache_key("a page")
ENGINE = Identity("engine", "model", {"engine": "1.0"}, {"lang": "eng"})


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_blocks_come_back_for_the_same_page_and_engine_alone(tmp_path):
    cache = Cache(tmp_path)
    blocks = [
        OutputBlock("收入", Box(1, 2, 3, 4)),
        OutputBlock.from_polygon("a", [(0, 0), (5, 1), (4, 3)], 0.5),
    ]
    cache.put_blocks("page", ENGINE, blocks)
    cache.put_blocks("blank", ENGINE, [])
    assert cache.get_blocks("page", ENGINE) == blocks
    assert cache.get_blocks("blank", ENGINE) == []
    assert cache.get_blocks("other", ENGINE) is None
    for change in ({"model": "new"}, {"versions": {"engine": "2"}}, {"settings": {"lang": "deu"}}):
        assert cache.get_blocks("page", replace(ENGINE, **change)) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-2],
        lambda b: b.replace(b"1250]", b"1251]"),
        lambda b: b"\xff" * 99,
    ],
    ids=["emptied", "cut short", "altered", "overwritten"],
)
def test_a_damaged_entry_is_a_miss_and_heals(damage, tmp_path):
    cache = Cache(tmp_path)
    cache.put(KEY, [1250])
    [entry] = files(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get(KEY) is None
    cache.put(KEY, [1250])
    assert cache.get(KEY) == [1250]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS], ids=["full disk", "read-only"])
def test_a_failed_write_keeps_the_old_entry_and_leaves_no_litter(code, tmp_path, monkeypatch):
    def fail_midway(path, content):
        if code == errno.ENOSPC:
            path.write_text("half")
        raise OSError(code, "cannot write")

    cache = Cache(tmp_path)
    cache.put(KEY, "old")
    monkeypatch.setattr(Path, "write_bytes", fail_midway)
    cache.put(KEY, "new")
    assert (cache.get(KEY), len(files(tmp_path))) == ("old", 1)


def test_a_file_in_the_folders_place_only_costs_time(tmp_path):
    (tmp_path / "cache").touch()
    cache = Cache(tmp_path / "cache")
    cache.put(KEY, 1)
    assert cache.get(KEY) is None


def test_writers_at_once_never_show_a_reader_half_an_entry(tmp_path):
    values = [letter * 100_000 for letter in "abcd"]

    def write_then_read(value):
        Cache(tmp_path).put(KEY, value)
        return Cache(tmp_path).get(KEY)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_then_read, values * 30)) <= set(values)
    assert len(files(tmp_path)) == 1
