"""The MkDocs plugin `ocr-omission-publish`: the one file here that knows MkDocs."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from eval.results.locales import codes_of
from macros import theme
from macros.edition import Edition
from macros.publish.address import Addresses
from macros.publish.downloads import Downloads
from macros.publish.draft import Draft
from macros.publish.imprint import Imprint
from macros.publish.publication import Publication
from ocr_omission.errors import OcrOmissionError

_OVERRIDES = str(theme.FOLDER / "overrides")
_MATERIALS_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")
_MATERIALS_FAVICON = "assets/images/favicon.png"


class PublishPlugin(BasePlugin):
    """The i18n plugin builds each further language from inside the first one's last event."""

    @event_priority(50)
    def on_config(self, config: MkDocsConfig) -> None:
        if not config.site_url:
            raise PluginError("Links to the site need its address. Set site_url in mkdocs.yml.")
        for needed in ("i18n", "ocr-omission"):
            if needed not in config.plugins:
                raise PluginError(f"ocr-omission-publish needs {needed}. List it in mkdocs.yml.")
        # An older mkdocs.yml lists Material's search, whose index ours would only replace.
        if unused := config.plugins.pop("material/search", None):
            unused.config["enabled"] = False
        self._i18n: Any = config.plugins["i18n"]
        self._data: Any = config.plugins["ocr-omission"]

    @event_priority(-50)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if self._i18n.building:
            return
        site = self._data.site
        editions = {
            language.locale: Edition(
                language.locale, language.name, language.link.lstrip("/"), site.labels
            )
            for language in self._i18n.config.languages
        }
        repository = os.environ.get("REPO_URL") or config.repo_url or ""
        addresses = Addresses(str(config.site_url), repository)
        downloads = Downloads(site.results, site.printed, site.calls_downloads)
        self._publication = Publication(addresses, editions, downloads)
        # Under the author's own overrides, if there are any.
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, _OVERRIDES)
        look: Any = config.theme
        plain_env = look.get_env
        look.get_env = lambda: theme.quickened(plain_env(), look.dirs)

    def on_files(self, files: Files, /, **_: Any) -> None:
        """Leave out the many files of Material's search, which is turned off."""
        for file in list(files):
            if file.src_uri.startswith(_MATERIALS_SEARCH):
                files.remove(file)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """Add this language's pages, which are HTML by now, before the sitemap is written."""
        publication = self._publication
        # The i18n plugin has put this language's settings in place.
        lang = self._i18n.current_language
        edition = replace(publication.editions[lang], publisher=config.site_name)
        publication.editions[lang] = edition
        config.theme["language"] = _known_to_material(edition.lang, env)
        env.globals.update(edition=edition, editions=list(publication.editions.values()))
        imprint = publication.imprints[edition.lang] = Imprint.of(
            edition, config.site_name, config.site_author or "", config.copyright or ""
        )
        env.globals.update(imprint=imprint, imprints=publication.imprints)
        env.globals.update(repository=publication.addresses.repository, favicon=_favicon(config))
        for page in (file.page for file in files.documentation_pages() if file.page):
            try:
                article = publication.add(_draft(page, edition))
            except OcrOmissionError as error:
                raise PluginError(f"{page.file.src_uri}: {error}") from error
            # Not the day of the build, so that a commit always gives the same bytes.
            page.update_date = article.date.isoformat() if article.date else page.update_date

    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        article = self._publication.articles[_address(page)]
        page.content = self._publication.body(article)
        context.update(head=self._publication.head(article), provenance=article.provenance)
        context["sources"] = self._publication.sources(article)

    @event_priority(-110)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write the files beside the pages, once the i18n plugin has built every language."""
        if self._i18n.building:
            return
        site = Path(config.site_dir)
        try:
            files = self._publication.files()
        except OcrOmissionError as error:
            raise PluginError(str(error)) from error
        for name, content in files.items():
            write_file(content, str(site / name))


def _known_to_material(lang: str, env: Any) -> str:
    """Choose the nearest language that Material has words for, such as `en` for `en-US`."""
    folders = [Path(folder, "partials/languages") for folder in env.loader.searchpath]
    known = (code for code in codes_of(lang) for one in folders if (one / f"{code}.html").is_file())
    return next(known, "en")


def _favicon(config: MkDocsConfig) -> str:
    """Choose the author's favicon, or else their logo, or else our mark."""
    chosen = str(config.theme.get("favicon") or _MATERIALS_FAVICON)
    theirs = filter(None, (config.docs_dir, config.theme.custom_dir))
    if chosen != _MATERIALS_FAVICON or any(Path(folder, chosen).exists() for folder in theirs):
        return chosen
    return str(config.theme.get("logo") or "assets/mark.svg")


def _address(page: Page) -> str:
    return page.url.removeprefix("./")


def _draft(page: Page, edition: Edition) -> Draft:
    file: Any = page.file
    return Draft(
        edition=edition,
        name=file.norm_src_uri.removesuffix(".md"),
        path=_address(page),
        twins={lang: twin.url.removeprefix("./") for lang, twin in file.alternates.items()},
        title=str(page.title),
        meta=page.meta,
        markdown=page.markdown or "",
        html=page.content or "",
    )
