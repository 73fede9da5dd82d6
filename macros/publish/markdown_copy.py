"""A page as plain Markdown with its figures filled in, for language models and for quoting."""

import re
from collections.abc import Mapping, Sequence
from posixpath import dirname, join, normpath
from urllib.parse import quote

from macros.context import as_literal
from macros.publish.article import INSERT, Article
from macros.publish.citation import Work
from macros.publish.columns import Glossary
from macros.publish.downloads import FOLDER, Downloads
from macros.publish.draft import Draft

_SPAN = re.compile(r'<span class="(?:number|standing|ordinal)[^>]*>(.*?)</span>')
_ATTRIBUTES = re.compile(r" *\{:? ?[#.][\w .#-]+\}$", re.MULTILINE)
_CHART = re.compile(
    r"<figure data-chart[^>]*>\s*<figcaption[^>]*>(.*?)</figcaption>\s*</figure>", re.DOTALL
)
_CODE_OR_SECTION_LINK = re.compile(r"(`+).*?\1|\]\(([^():#\s]*)(#[^()\s]+)\)", re.DOTALL)


def as_markdown(
    article: Article,
    downloads: Downloads,
    cited: Work,
    columns: Glossary,
    posts: Sequence[Draft],
    pages: Mapping[str, str],
) -> str:
    """`pages` gives the page of each copy, by their paths from the top of the site."""
    say, own_path = article.draft.edition.say, article.draft.markdown_path
    site = "../" * own_path.count("/")
    charts = enumerate(article.charts, start=1)

    def chart(place: re.Match[str]) -> str:
        number, placed = next(charts)
        return (
            f"{say('chart_ordinal', number=number)} {place[1]}\n\n"
            f"{placed.source} [{say('chart_download')}]({site}{placed.data_path})"
        )

    def section_link(link: re.Match[str]) -> str:
        """Point a link to a section at the HTML page, as plain text has no anchors."""
        target = normpath(join(dirname(own_path), link[2])) if link[2] else own_path
        if link[1] or target not in pages:
            return link[0]
        return f"]({site + pages[target] or './'}{link[3]})"

    files = [f"- [{name}]({site}{FOLDER}{name})" for name in downloads.names]
    for heading, meanings in columns.items():
        files += ["", f"**{heading}**", "", *(f"- `{name}`: {said}" for name, said in meanings)]
    inserts = {
        "citation": f"{cited.in_words}\n\n```bibtex\n{cited.bibtex}\n```",
        "downloads": "\n".join(files),
        "posts": "\n".join(
            f"- {post.date}: [{as_literal(post.title)}]({site}{quote(post.markdown_path)})"
            for post in posts
        ),
    }
    headlines = "".join(f"\n- **{one.value}** {one.label}" for one in article.headlines)
    headlines += f"\n\n{article.credit}" if article.credit else ""
    text = article.draft.markdown.replace("{.lead}", headlines, 1)
    text = _ATTRIBUTES.sub("", _SPAN.sub(r"\1", text))
    text = _CODE_OR_SECTION_LINK.sub(section_link, text)
    text = INSERT.sub(lambda place: inserts[place[1]], _CHART.sub(chart, text))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
