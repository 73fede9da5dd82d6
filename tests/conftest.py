import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def repo():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OCR_OMISSION_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def _folder_from(variable, holding):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to a folder of {holding}")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def data_folder():
    return _folder_from("OCR_OMISSION_DATA", "labelled scans")


@pytest.fixture(scope="session")
def formats_folder():
    return _folder_from("OCR_OMISSION_FORMATS", "OCR output samples")


@pytest.fixture(scope="session")
def tesseract():
    return shutil.which("tesseract") or pytest.skip("Tesseract is not installed")


@pytest.fixture(scope="session")
def chromium_path():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return found or pytest.skip("Chromium is not installed")


@pytest.fixture(scope="session")
def browser(chromium_path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=chromium_path, args=["--no-sandbox", "--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    from tests.firefox import launched

    program = shutil.which("firefox-esr") or pytest.skip("firefox-esr is not installed")
    with launched(program, tmp_path_factory.mktemp("firefox")) as running:
        yield running
