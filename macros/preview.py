"""Under `mkdocs serve`, shows on every page the faults that would fail a build."""

import html
import logging
import re
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs import utils
from mkdocs.exceptions import Abort, BuildError, MkDocsException

from macros import theme
from ocr_omission.errors import OcrOmissionError

_LOGGER = logging.getLogger("mkdocs")
_OLD_BOX = re.compile(r'<details id="faults".*?</details>', re.DOTALL)
# The server adds no live reload to its 404 page, so this one asks again by itself.
_NO_PAGES_YET = (
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<meta http-equiv="refresh" content="5"><title>Not built yet</title><body></body>'
)


class Preview(logging.Handler):
    """Collects what MkDocs and its plugins log. It replaces strict mode, which ends `serve`."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: list[str] = []
        self._server: Any = None
        self._inputs: set[Path] = set()

    def watch(self, inputs: Iterable[Path]) -> None:
        """Watch the studies' files, so that a stale study shows at once."""
        for path in {path for path in inputs if path.exists()} - self._inputs:
            self._inputs.add(path)
            if self._server:
                self._server.watch(str(path))

    def attach(self, server: Any) -> None:
        """Take the server, which exists only after the first build."""
        self._server, waiting, self._inputs = server, self._inputs, set()
        self.watch(waiting)

    def listen(self, is_strict: bool) -> None:
        self.setLevel(logging.WARNING if is_strict else logging.ERROR)
        others = [h for h in _LOGGER.handlers if not isinstance(h, Preview | utils.CountHandler)]
        _LOGGER.handlers = [*others, self]
        if (quiet := _LOGGER.getEffectiveLevel()) > logging.WARNING:  # -q is for the terminal.
            _LOGGER.setLevel(logging.WARNING)
            for handler in others:
                handler.setLevel(quiet)

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.append(record.getMessage())

    def show(self, site: Path) -> None:
        report = html.escape("\n".join(dict.fromkeys(self._messages)))
        box = (
            report
            and (theme.FOLDER / "parts/faults.html").read_text("utf-8").format(report).strip()
        )
        for file in site.rglob("*.html"):
            page = file.read_text("utf-8", errors="surrogateescape")
            shown = _OLD_BOX.sub("", page).replace("</body>", f"{box}</body>")
            if shown != page:
                file.write_text(shown, "utf-8", errors="surrogateescape")

    def outlive_first_build(self) -> None:
        """Keep `serve` running if its first build fails."""
        serve: Any = sys.modules.get("mkdocs.commands.serve")
        if not serve:
            return
        build = serve.build

        def first_build(config: Any, **options: Any) -> None:
            serve.build, site = build, Path(config.site_dir)
            for name in ("index.html", "404.html"):
                (site / name).write_text(_NO_PAGES_YET, "utf-8")
            self.outliving(lambda: build(config, **options), site)()

        serve.build = first_build

    def outliving(self, build: Callable[[], None], site: Path) -> Callable[[], None]:
        """Wrap a build, so that after an error the last pages are still served."""

        def rebuild() -> None:
            self._messages.clear()
            # The i18n plugin swaps this while it builds, and does not put it back after an error.
            clean_directory = utils.clean_directory
            with TemporaryDirectory() as last_pages:
                shutil.copytree(site, last_pages, dirs_exist_ok=True)
                try:
                    build()
                except Exception as error:
                    utils.clean_directory = clean_directory
                    if isinstance(error.__context__, BuildError):
                        # Its log drops a message that it has printed before.
                        self._messages.append(str(error.__context__))
                    elif not (isinstance(error, Abort) and self._messages):
                        is_bug = not isinstance(error, MkDocsException | OcrOmissionError)
                        _LOGGER.error(str(error) or repr(error), exc_info=is_bug)
                    shutil.copytree(last_pages, site, dirs_exist_ok=True)
                    self.show(site)

        return rebuild
