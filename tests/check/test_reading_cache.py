from pathlib import Path

from ocr_omission import cache
from ocr_omission.check import reading


def test_a_reading_is_kept_until_its_code_or_weights_change(tmp_path):
    def reading_with(code, weights):
        (tmp_path / "reader.py").write_text(code)
        (tmp_path / "weights.npz").write_text(weights)
        cache._fingerprint.cache_clear()
        return cache.cached((str(tmp_path),), "a page", lambda: next(counter))

    counter = iter(range(9))
    states = [("a", "1"), ("a", "1"), ("a", "2"), ("b", "2"), ("a", "1")]
    assert [reading_with(*state) for state in states] == [0, 0, 1, 2, 0]


def test_all_weights_are_in_the_key_of_a_layout():
    package = Path(cache.__file__).parent
    folders = {file.relative_to(package).parts[0] for file in package.rglob("*.npz")}
    assert "layout" in folders
    assert folders <= set(reading._CODE)
