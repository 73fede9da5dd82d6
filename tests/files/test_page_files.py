"""Nothing in a folder that could be a page is left out in silence."""

import os

import pytest
from PIL import Image

from ocr_omission.files.page_files import find_page_files


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "scans").mkdir()
    Image.new("L", (20, 20)).save(folder / "a.png")
    return folder


def found(folder):
    files, passed_over = find_page_files([folder], None)
    return {f.name: f.fault for f in files}, {p.file: p.reason for p in passed_over}


def test_a_systems_own_files_are_no_pages(folder):
    (folder / "__MACOSX").mkdir()
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX/._a.png", "扫描 1.JPG"):
        (folder / name).touch()
    assert found(folder) == ({"a.png": None, "扫描 1.JPG": None}, {})


def test_links_are_followed_once(folder, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/b.png").touch()
    (folder / "linked").symlink_to(tmp_path / "more")
    (folder / "linked/back").symlink_to(folder)
    (folder / "up").symlink_to(tmp_path)
    assert found(folder) == ({"a.png": None, "linked/b.png": None}, {"up": "hidden"})


@pytest.mark.parametrize(("name", "target"), [("b.png", "gone"), ("2024", "gone"), ("c", "c")])
def test_a_broken_link_fails(folder, name, target):
    (folder / name).symlink_to(target)
    assert found(folder)[0][name].startswith(f"{name} is a broken link")


def test_a_folder_that_cannot_be_searched_fails(folder, monkeypatch):
    (folder / "locked").mkdir()
    scandir = os.scandir

    def refusing(path):  # Permissions would not stop root.
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert found(folder)[0]["locked"] == "locked cannot be searched: Permission denied."


def test_a_pipe_is_not_opened(folder):
    os.mkfifo(folder / "b.png")
    assert "is a pipe" in found(folder)[0]["b.png"]


def test_other_files_are_checked_failed_or_named(folder):
    for name in ("scan.001", "scan"):
        Image.new("L", (20, 20)).save(folder / name, "TIFF")
    for name in ("b.djvu", "a.docx", "more.zip", ".c.png", "facts.csv"):
        (folder / name).touch()
    files, passed_over = found(folder)
    assert "Save b.djvu as a PDF" in files.pop("b.djvu")
    assert files == {"a.png": None, "scan": None, "scan.001": None}
    assert passed_over == {".c.png": "hidden", "a.docx": "no_page", "more.zip": "no_page"}
