"""The MkDocs plugin `ocr-omission`: pages get their figures, and a faulty site is not built."""

import atexit
import gc
import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files, get_files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from eval.results import Fault
from macros import page_cache
from macros.preview import Preview
from macros.site import Site
from macros.typesetting import Formulas, QuickQuotes

log = get_plugin_logger("ocr-omission")
_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_UNTRANSLATED = (
    "These labels have no wording in a language of the site, and are shown as below. "
    "Copy the lines into content/labels/translated.toml, and translate them:"
)


class FiguresPlugin(BasePlugin):
    site: Site

    _preview: Preview | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._preview = Preview() if command == "serve" else None
        if self._preview:
            self._preview.outlive_first_build()
        else:  # A build is soon over, and would spend a tenth of its time looking for garbage.
            gc.freeze()
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            atexit.register(gc.freeze)

    def on_config(self, config: MkDocsConfig) -> None:
        if self._preview:
            self._preview.listen(config.strict)
        if "i18n" not in config.plugins:
            raise PluginError("ocr-omission needs the i18n plugin. List it in mkdocs.yml.")
        extensions: list[Any] = config.markdown_extensions
        if not any(isinstance(one, Formulas) or one == "pymdownx.arithmatex" for one in extensions):
            extensions += [Formulas(), QuickQuotes()]

    def on_serve(self, server: Any, /, *, config: MkDocsConfig, **_: Any) -> None:
        if self._preview:
            server.builder = self._preview.outliving(server.builder, Path(config.site_dir))
            self._preview.attach(server)

    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Check the site before its folder is emptied, so a failed build keeps the last one."""
        i18n: Any = config.plugins["i18n"]
        if i18n.building:  # It starts a build for each further language.
            return
        settings = Path(config.config_file_path)
        pages = [
            Path(config.docs_dir, file.src_uri) for file in get_files(config).documentation_pages()
        ]
        site = Site(pages, settings.parent / "content", i18n.build_languages, settings)
        if self._preview:
            self._preview.watch(site.inputs)
        report = _report(site, settings.parent)
        if not site.results or (report and not self._preview):
            # Raised and not logged: `-q` hides warnings from strict mode.
            raise PluginError(report)
        if report:
            log.error(report)
        self.site = site

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Keep a study's own files in docs/ from being copied to the site."""
        docs = Path(config.docs_dir).resolve()
        inputs = [path.resolve() for path in self.site.inputs]
        inputs = [path for path in inputs if path.is_relative_to(docs)]
        text = unquote("".join(page.markdown for page in self.site.pages.values() if inputs))
        for file in list(files.media_files()) if inputs else ():
            path = Path(file.abs_src_path or "").resolve()
            is_linked = re.search(rf"""(?:[(<"'/]|\]: +){re.escape(path.name)}""", text)
            if any(map(path.is_relative_to, inputs)) and not is_linked:
                files.remove(file)

    @event_priority(-200)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Replace each page's `render` with the cached one, as MkDocs has no event for it."""
        settings = page_cache.settings_key(config, files)
        pages: list[Any] = [file.page for file in files.documentation_pages() if file.page]
        for page in pages if settings else ():
            page.render = partial(page_cache.render, page, str(settings))

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        """Keeps MkDocs from reading the file again, and from failing on one that is not UTF-8."""
        return "" if _path(page, config) in self.site.pages else None

    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> str:
        if filled := self.site.pages.get(_path(page, config)):
            page.meta = dict(filled.meta)
            markdown = filled.markdown
        return markdown

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Links are checked after the pages are written, so the faults are added last."""
        i18n: Any = config.plugins["i18n"]
        if i18n.building:
            return
        if lacking := sorted(self.site.labels.untranslated.items()):
            lines = [
                f"{key}.{lang} = {json.dumps(text, ensure_ascii=False)}"
                for (lang, key), text in lacking
            ]
            log.info("\n".join([_UNTRANSLATED, *lines]))
        if self._preview:
            self._preview.show(Path(config.site_dir))


def _path(page: Page, config: MkDocsConfig) -> Path:
    return Path(config.docs_dir, page.file.src_uri)


def _report(site: Site, root: Path) -> str:
    def placed(fault: Fault) -> str:
        inside = fault.file.is_relative_to(root)
        return str(replace(fault, file=fault.file.relative_to(root)) if inside else fault)

    lines = [placed(fault) for fault in sorted(site.faults, key=lambda f: (f.file, f.line))]
    if not lines:
        return ""
    count = "1 fault keeps" if len(lines) == 1 else f"{len(lines)} faults keep"
    if site.open_doubts:
        lines.append("To accept a phrase that is right as it stands: ocr-omission review")
    return "\n".join([f"{count} the site from being published:", *lines])
