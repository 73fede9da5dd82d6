"""Fills in the places that macros marked in a page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape, unescape

import lxml.html
from markupsafe import Markup

from eval.metrics import get_metric
from eval.results import Study
from eval.results.audit import VERDICTS
from macros.charts import CHARTS
from macros.charts.base import Chart, Request
from macros.comparisons import figures_behind
from macros.publish import citation, code, provenance, sources
from macros.publish.address import Addresses
from macros.publish.columns import Glossary
from macros.publish.downloads import FOLDER, Downloads
from macros.publish.draft import Draft
from macros.publish.sources import Scope, Source
from macros.theme import render_part
from ocr_omission.errors import OcrOmissionError

_CHART = re.compile(
    r"<figure(?P<attributes> [^>]*data-chart=[^>]*)>\s*"
    r"<figcaption[^>]*>(?P<caption>.*?)</figcaption>\s*</figure>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_TWO_PART_TITLE = re.compile(r"(<h1\b[^>]*>[^<]+?)(：|: )([^<]+)(?=</h1>)")
_SUBTITLED = r'\1<span class="colon">\2</span><span class="subtitle">\3</span>'
_LEAD = re.compile(r'<p class="lead">.*?</p>', re.DOTALL)
_TITLE = re.compile(r"</h1>|\Z")
_TABLE = re.compile(r"<table(?![^>]*\bclass=)([^>]*>.*?)</table>", re.DOTALL)
# The frame scrolls, so it takes focus. The class keeps Material from adding a frame of its own.
_FRAMED_TABLE = '<div class="table" tabindex="0"><table class="framed"{}</table></div>'
_NUMBER_OR_BLOCK = re.compile(
    r'<span class="number" data-figure="(?P<name>[^"]+)">(?P<text>[^<]*)</span>'
    r"|<(?:p|li|dd|tr|figcaption)\b"
)
INSERT = re.compile(r'<div data-insert="(\w+)"></div>')


@dataclass(frozen=True)
class Headline:
    """One of the numbers that open a page."""

    figure: str
    value: str
    label: str


@dataclass(frozen=True)
class PlacedChart:
    chart: Chart
    caption: tuple[str, str]
    """Its headline and the rest, as text."""
    source: str
    data_path: str
    svg_path: str


class Article:
    def __init__(
        self,
        draft: Draft,
        downloads: Downloads,
        addresses: Addresses,
        author: str,
        placed: Counter[tuple[str, str]],
    ) -> None:
        """`placed` counts how often the whole site has shown each chart, by language and file."""
        self.draft, self.author = draft, author
        results = downloads.results
        self._results, self._downloads, self._placed = results, downloads, placed
        self.headlines = self._read_headlines()
        self.credit = self._credit_headlines()
        self.charts: list[PlacedChart] = []
        self.provenance: dict[str, provenance.Rows] = {}
        self.sources: dict[Scope, Source] = {}
        """In the order in which the page first shows them."""
        self._charted: list[Scope] = []
        self._about: dict[Scope, provenance.Rows] = {}
        self._cited: list[int] = []
        self._ids: Counter[str] = Counter()

        html = _CHART.sub(self._draw, addresses.link_project(draft.html))
        names = [match["name"] for match in _NUMBER_OR_BLOCK.finditer(html) if match["name"]]
        names += [headline.figure for headline in self.headlines]
        studies = [f.study for name in names for f in figures_behind(results, unescape(name))]
        studies += [study for one in self.charts for study in one.chart.studies]
        dated = studies or [
            *downloads.public.values(),
            *(f.study for f in downloads.printed.values()),
        ]
        self.date = draft.date or max((one.date for one in dated), default=None)

        opening = render_part("opening.html", article=self, edition=draft.edition, hint=bool(names))
        above = _TITLE if draft.date and not _LEAD.search(html) else _LEAD
        html = above.sub(lambda found: f"{found[0]}{opening}", html, count=1)
        self._html = _NUMBER_OR_BLOCK.sub(self._link, _TWO_PART_TITLE.sub(_SUBTITLED, html))
        for scope in self._charted:
            self._add_source(scope, results.studies[scope.study_name])

    @property
    def is_post(self) -> bool:
        """Whether the page has a citation and social card of its own."""
        inserts = INSERT.findall(self.draft.html)
        is_cited = "citation" in inserts and "downloads" not in inserts
        return bool(self.draft.date or self.headlines or is_cited)

    def finished(self, cited: citation.Work, columns: Glossary, posts: Sequence[Draft]) -> str:
        """Return the page's HTML, with the parts that depend on other pages filled in."""
        edition, files = self.draft.edition, self.draft.root + FOLDER
        values = {"edition": edition, "results": self._results, "files": files, "work": cited}
        values |= {"verdicts": VERDICTS, "columns": columns, "records_of": sources.records_of}
        values |= {"particulars": sources.particulars, "posts": posts, "root": self.draft.root}
        html = INSERT.sub(lambda place: render_part(f"{place[1]}.html", **values), self._html)
        html = _TABLE.sub(
            lambda table: _FRAMED_TABLE.format(code.with_copy_buttons(table[1], edition)), html
        )
        return code.with_whole_words(html)

    def _add_source(self, scope: Scope, study: Study) -> None:
        if scope not in self.sources:
            edition, root = self.draft.edition, self.draft.root
            self.sources[scope] = Source.of(scope, study, edition, self._downloads)
            self._about[scope] = provenance.of_source(self.sources[scope], edition, root)

    def _link(self, match: re.Match[str]) -> str:
        """Link a number to its results file, and mark its source for print where that changes."""
        if not match["name"]:
            self._cited = []
            return match[0]
        name, edition, root = unescape(match["name"]), self.draft.edition, self.draft.root
        figures = figures_behind(self._results, name)
        for figure in figures:
            self._add_source(Scope.of(figure), figure.study)
        if name not in self.provenance:
            self.provenance[name] = provenance.of_number(
                name, self._about, edition, self._downloads
            )
        cited = sorted({list(self.sources).index(Scope.of(figure)) + 1 for figure in figures})
        mark = "" if cited == self._cited else f' data-source="{", ".join(map(str, cited))}"'
        self._cited = cited
        file = escape(root + self.sources[Scope.of(figures[0])].results_file)
        attributes = f'class="number" href="{file}" data-figure="{match["name"]}"{mark}'
        return f"<a {attributes}>{match['text']}</a>"

    def _read_headlines(self) -> list[Headline]:
        lang = self.draft.edition.lang
        try:
            return [
                Headline(
                    one["figure"], self._results.figure(one["figure"]).text(lang), one["label"]
                )
                for one in self.draft.meta.get("card", [])
            ]
        except (TypeError, KeyError, AttributeError) as error:
            raise OcrOmissionError(
                "Write `card` in the front matter as a list of {figure: STUDY.NAME, label: WORDS}."
            ) from error

    def _credit_headlines(self) -> str:
        """Say who measured the headline numbers, and when."""
        edition = self.draft.edition
        figures = (self._results.figure(headline.figure) for headline in self.headlines)
        behind = (Source.behind(figure, edition, self._downloads) for figure in figures)
        credits = (edition.say("site_credit", origin=one.origin, date=one.date) for one in behind)
        return "".join(dict.fromkeys(credits)).strip()

    def _draw(self, place: re.Match[str]) -> str:
        given = {key: unescape(value) for key, value in _ATTRIBUTE.findall(place["attributes"])}
        name, edition, root = given["data-chart"], self.draft.edition, self.draft.root
        files = root + FOLDER
        chart = CHARTS[name].build(Request.of(self._results, edition, files, given))
        metric = CHARTS[name].metric
        held_out = bool(metric) and get_metric(metric).is_held_out()
        self._charted += [
            Scope(study_name, held_out)
            for study_name, study in self._results.studies.items()
            if any(study is drawn for drawn in chart.studies)
        ]
        # A chart that is shown again has another caption, and so needs files of its own.
        self._placed[edition.lang, given["data-file"]] += 1
        self._ids[given["id"]] += 1
        file = _numbered(given["data-file"], self._placed[edition.lang, given["data-file"]])
        stem = f"{FOLDER}charts/{file}"
        placed = PlacedChart(
            chart,
            _caption_parts(place["caption"]),
            provenance.of_chart(chart, edition, held_out),
            f"{stem}.csv",
            f"{stem}.{edition.lang}.svg",
        )
        self.charts.append(placed)
        return render_part(
            "figure.html",
            say=edition.say,
            name=name,
            identifier=_numbered(given["id"], self._ids[given["id"]]),
            number=len(self.charts),
            caption=Markup(place["caption"]),
            chart=chart,
            source=placed.source,
            data=root + placed.data_path,
            svg=root + placed.svg_path,
        )


def _numbered(name: str, count: int) -> str:
    """Number a repeated name, with a character that no study's name has."""
    return name if count == 1 else f"{name}~{count}"


def _caption_parts(html: str) -> tuple[str, str]:
    caption = lxml.html.fragment_fromstring(html.strip(), create_parent=True)
    whole = caption.text_content()
    headline = "" if caption.text else caption.xpath("string(*[1][self::strong])")
    return headline, " ".join(whole.removeprefix(headline).split())
