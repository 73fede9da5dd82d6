"""Caches each page's HTML, as converting Markdown is a fifth of a build and an edit changes little.

A page about which anything was logged is not cached, so a broken link is reported by every build.
"""

import logging
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc

from macros import typesetting
from macros.checks import formulas
from ocr_omission.cache import Cache, cache_key

_LOGGER = logging.getLogger("mkdocs")
# These read nothing but the page. Another extension may include a file, and so turns the cache off.
_SELF_CONTAINED = {
    *("abbr", "admonition", "attr_list", "def_list", "fenced_code", "footnotes", "md_in_html"),
    *("smarty", "tables", "toc", "pymdownx.highlight", "pymdownx.superfences"),
    *("Formulas", "QuickQuotes"),
}


def settings_key(config: MkDocsConfig, files: Files) -> str | None:
    """Hash the settings that affect a page's HTML. None if they cannot all be known."""
    given: list[Any] = config.markdown_extensions
    extensions = [one if isinstance(one, str) else type(one).__name__ for one in given]
    if not _SELF_CONTAINED.issuperset(extensions):
        return None
    # The folder of the installed libraries changes whenever one of them is replaced.
    code = [Path(markdown.__file__).parents[1], Path(__file__)]
    code += [Path(typesetting.__file__), Path(formulas.__file__)]
    return cache_key(
        [path.stat().st_mtime_ns for path in code],
        ascii((extensions, config.mdx_configs, config.validation, config.use_directory_urls)),
        [(file.src_uri, file.url, file.inclusion.value) for file in files],
        _LOGGER.getEffectiveLevel(),
    )


def render(page: Page, settings: str, config: MkDocsConfig, files: Files) -> None:
    """Does what `Page.render` does."""
    key = cache_key("page", settings, page.file.url, page.file.src_uri, page.markdown)
    if cached := Cache().get(key):
        page.content, page._title_from_render, toc, anchors, links = cached
        page.toc, page.present_anchor_ids = get_toc(toc), set(anchors)
        page.links_to_anchors = {files.src_uris[target]: own for target, own in links.items()}
        return
    _LOGGER.addHandler(logged := BufferingHandler(capacity=1 << 30))
    try:
        type(page).render(page, config, files)
    finally:
        _LOGGER.removeHandler(logged)
    if not logged.buffer:
        toc, anchors = list(map(_as_token, page.toc)), list(page.present_anchor_ids or ())
        links = {file.src_uri: own for file, own in (page.links_to_anchors or {}).items()}
        Cache().put(key, [page.content, page._title_from_render, toc, anchors, links])


def _as_token(link: AnchorLink) -> dict[str, object]:
    children = list(map(_as_token, link.children))
    return {"name": link.title, "id": link.id, "level": link.level, "children": children}
