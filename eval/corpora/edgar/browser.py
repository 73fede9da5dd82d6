"""Draws a printed page in headless Chromium: offline, without scripts and in fixed fonts."""

import io
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from eval.corpora.edgar.labels import Character
from ocr_omission.errors import UnavailableError, UnreadablePageError, missing_extra

DPI = 150
SCALE = DPI / 96
_LETTER = (816, 1056)
_LONGEST_PAGE = 3 * _LETTER[1]
# No doctype: filings are laid out for quirks mode, in which a line is as high as its own text.
_STYLE = "<style>body{margin:36px;font-family:'Liberation Serif'}img{opacity:0}</style>"
# An inline block is never broken across sheets, and so is printed just as the screen lays it out.
UNBROKEN = (
    f"<style>html{{width:{_LETTER[0]}px}}"
    "body{display:inline-block;vertical-align:top;width:-webkit-fill-available}</style>"
)
_TIME = re.compile(rb"(?<=Date \()D:\d{14}")
_FONT = re.compile(r"font-family:((?:&\w+;|[^;\"])*)")
# The filings are XHTML, and an HTML parser would leave <span/> open.
_SELF_CLOSED = re.compile(r"<(?!br\b|hr\b|img\b)([\w:]+)([^<>]*)/>")
_INSTALL = "On Debian or Ubuntu, run: apt install chromium fonts-liberation"

Draw = Callable[[str], tuple[bytes, list[Character]]]
Capture = Callable[[Any], bytes]


@cache
def versions() -> dict[str, str]:
    """What decides the pixels."""
    font = _ask("fc-list", "--format=%{fontversion}\n", "Liberation Serif").split()
    browser = re.search(r"\d+(\.\d+)+", _ask(_chromium(), "--version"))
    if not font or not browser:
        raise UnavailableError(f"Filings are drawn by Chromium in Liberation fonts. {_INSTALL}")
    return {"chromium": browser[0], "fonts-liberation": f"{int(max(font)) / 65536:.2f}"}


@contextmanager
def open_browser(capture: Capture) -> Iterator[Draw]:
    """Gives a function from a page's markup to its file and its characters."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise missing_extra("Drawing filings", "edgar") from error

    def draw(markup: str) -> tuple[bytes, list[Character]]:
        tab = context.new_page()
        try:
            characters = _lay_out(tab, markup)
            return capture(tab), characters
        except Error as error:
            raise UnreadablePageError(error.message.splitlines()[0]) from error
        finally:
            tab.close()

    flags = ["--disable-background-networking", "--disable-lcd-text", "--font-render-hinting=none"]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=_chromium(), args=flags).new_context(
            viewport={"width": _LETTER[0], "height": _LETTER[1]},
            device_scale_factor=SCALE,
            java_script_enabled=False,
            offline=True,
        )
        context.route("**/*", lambda route: route.abort())
        yield draw


def _lay_out(tab: Any, markup: str) -> list[Character]:
    tab.set_content(_STYLE + _FONT.sub(_fixed_font, _SELF_CLOSED.sub(r"<\1\2></\1>", markup)))
    if tab.evaluate("document.body.scrollHeight") > _LONGEST_PAGE:
        raise UnreadablePageError("it is over three sheets long, so its page breaks are missing")
    characters = json.loads(tab.evaluate(Path(__file__).with_name("characters.js").read_text()))
    return [Character(*character) for character in characters]


def as_png(tab: Any) -> bytes:
    file = io.BytesIO()
    with Image.open(io.BytesIO(tab.screenshot(full_page=True))) as image:
        image.convert("RGB").save(file, "PNG", dpi=(DPI, DPI), compress_level=3)
    return file.getvalue()


def as_pdf(tab: Any) -> bytes:
    """Of markup that is UNBROKEN. The sheet has no tags, so nothing in it names a cell."""
    tab.emulate_media(media="screen")
    width, height = tab.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    pdf = tab.pdf(width=f"{width}px", height=f"{height + 1}px", print_background=True)
    return _TIME.sub(b"D:20000101000000", pdf)


def _fixed_font(declaration: re.Match[str]) -> str:
    serif = "times" in declaration[1].lower()
    return f"font-family:Liberation {'Serif' if serif else 'Sans'}"


def _chromium() -> str:
    return shutil.which("chromium") or shutil.which("chromium-browser") or "chromium"


def _ask(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout
    except FileNotFoundError:
        return ""
