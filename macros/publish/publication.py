"""The site as a whole: its articles, what their heads say, and the files that lie beside them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from eval.results import Results
from macros.edition import Edition
from macros.publish import chart_file, columns, search, structured_data
from macros.publish.address import Addresses
from macros.publish.article import Article
from macros.publish.card import social_card
from macros.publish.citation import Work
from macros.publish.downloads import FOLDER, Downloads, as_csv, as_text, columns_path
from macros.publish.draft import Draft
from macros.publish.imprint import Imprint
from macros.publish.markdown_copy import as_markdown
from macros.theme import render_part
from ocr_omission.errors import OcrOmissionError


@dataclass
class Publication:
    addresses: Addresses
    editions: dict[str, Edition]
    downloads: Downloads
    imprints: dict[str, Imprint] = field(default_factory=dict)
    """By language."""
    articles: dict[str, Article] = field(default_factory=dict)
    """By path."""
    _charts: Counter[tuple[str, str]] = field(default_factory=Counter)
    _bodies: dict[str, str] = field(default_factory=dict)
    _glossaries: dict[str, columns.Glossary] = field(default_factory=dict)

    @property
    def address(self) -> str:
        return self.addresses.site

    @property
    def results(self) -> Results:
        return self.downloads.results

    def add(self, draft: Draft) -> Article:
        author = self.imprints[draft.edition.lang].author
        article = Article(draft, self.downloads, self.addresses, author, self._charts)
        self.articles[draft.path] = article
        return article

    def body(self, article: Article) -> str:
        """Return an article's final HTML. Call it once every page of its language is added."""
        path, edition = article.draft.path, article.draft.edition
        if path not in self._bodies:
            cited, posts = self._work(article), self._posts(edition)
            self._bodies[path] = article.finished(cited, self._glossary(edition), posts)
        return self._bodies[path]

    def sources(self, article: Article) -> str:
        return render_part(
            "sources.html",
            edition=article.draft.edition,
            sources=article.sources.values(),
            site=self.addresses.public_site,
            root=article.draft.root,
            path=article.draft.path,
        )

    def head(self, article: Article) -> dict[str, Any]:
        draft = article.draft
        default = next(edition for edition in self.editions.values() if not edition.home)
        twins = dict(sorted(draft.twins.items()))
        twins["x-default"] = twins.get(default.lang, draft.path)  # A preview may lack that twin.
        shared = self._stands_for(article).draft
        image = self.address + quote(_card_path(shared))
        return {
            "title": draft.title,
            "description": draft.description,
            "alternates": {lang: self.address + path for lang, path in twins.items()},
            "markdown_copy": draft.markdown_path,
            "image": image,
            "image_alt": shared.title,
            "structured_data": structured_data.describe(article, self.address + draft.path, image),
        }

    def files(self) -> dict[str, bytes]:
        """Return every file that is published beside the pages, by its path."""
        robots = f"User-agent: *\nAllow: /\n\nSitemap: {self.address}sitemap.xml\n"
        files = {"robots.txt": robots.encode(), "llms.txt": as_text(self._llms_txt())}
        files.update(self.downloads.files())
        for edition in self.editions.values():
            pages = [(one, self.body(self.articles[one.path])) for one in self._drafts(edition)]
            files[edition.home + search.INDEX] = search.index(pages, edition)
        for article in self.articles.values():
            files |= self._files_of(article)
        for name, study in self.downloads.public.items():
            if study.records:
                explained = columns.as_file(study, self.editions.values(), self.results)
                files[columns_path(name)] = explained
        return files

    def _files_of(self, article: Article) -> dict[str, bytes]:
        edition = article.draft.edition
        pages = {one.draft.markdown_path: path for path, one in self.articles.items()}
        cited, posts = self._work(article), self._posts(edition)
        copy = as_markdown(article, self.downloads, cited, self._glossary(edition), posts, pages)
        copy = self.addresses.link_project_in_markdown(copy)
        files = {article.draft.markdown_path: as_text(copy)}
        if self._stands_for(article) is article:
            headlines = [(headline.value, headline.label) for headline in article.headlines]
            files[_card_path(article.draft)] = social_card(
                self.imprints[edition.lang].name, article.draft.title, headlines, article.credit
            )
        for placed in article.charts:
            files[placed.data_path] = as_csv(placed.chart.rows)
            # The pictures that it shows, which a private study would otherwise keep back.
            for name in (name for study in placed.chart.studies for name in study.files):
                if name in placed.chart.interactive:
                    files[FOLDER + name] = (self.results.content / name).read_bytes()
            files[placed.svg_path] = chart_file.as_svg(
                placed, self._citation(article).in_words, edition.lang, self.results.content
            )
        return files

    def _glossary(self, edition: Edition) -> columns.Glossary:
        if not self.downloads.is_complete:
            return {}
        if edition.lang not in self._glossaries:
            articles = (self.articles[draft.path] for draft in self._drafts(edition))
            charts = [placed.chart for article in articles for placed in article.charts]
            self._glossaries[edition.lang] = columns.glossary(self.results, charts, edition)
        return self._glossaries[edition.lang]

    def _drafts(self, edition: Edition) -> list[Draft]:
        """List a language's pages, with the main article first."""
        drafts = (a.draft for a in self.articles.values() if a.draft.edition is edition)
        return sorted(drafts, key=lambda draft: draft.name != "index")

    def _main(self, edition: Edition) -> Article:
        for draft in self._drafts(edition):
            if draft.name == "index":
                return self.articles[draft.path]
        raise OcrOmissionError(f"The site has no article. Write docs/index.{edition.lang}.md.")

    def _posts(self, edition: Edition) -> list[Draft]:
        dated = (draft for draft in self._drafts(edition) if draft.date)
        return sorted(dated, key=lambda draft: (draft.date, draft.name), reverse=True)

    def _stands_for(self, article: Article) -> Article:
        """The article whose citation and social card a page has."""
        return article if article.is_post else self._main(article.draft.edition)

    def _work(self, article: Article) -> Work:
        """What `citation()` cites on this page."""
        return self._citation(self._stands_for(article))

    def _citation(self, article: Article) -> Work:
        draft, site = article.draft, self.addresses.public_site
        imprint, address = self.imprints[draft.edition.lang], site and site + draft.path
        return Work(draft.edition, imprint, draft.title, article.date, address, draft.name)

    def _llms_txt(self) -> str:
        site = self.addresses.public_site
        lines = [f"# {' / '.join(dict.fromkeys(one.name for one in self.imprints.values()))}", ""]
        lines += [f"> {self._main(e).draft.description}" for e in self.editions.values()]
        if repository := self.addresses.repository:
            lines += ["", f"<{repository}>"]
        for edition in self.editions.values():
            lines += ["", f"## {edition.name}", ""]
            lines += [
                f"- [{draft.title}]({site}{draft.markdown_path}): {draft.description}"
                for draft in self._drafts(edition)
            ]
        return "\n".join(lines) + "\n"


def _card_path(draft: Draft) -> str:
    stem = "card" if draft.name == "index" else f"cards/{draft.name}"
    return f"assets/{stem}.{draft.edition.lang}.png"
