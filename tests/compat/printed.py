"""What a built site shows that must not change. Run on the release, it made `printed.json`."""

import re

import lxml.html

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*%?")
# The author's own prose and tables. Charts and bylines are the theme's, and may be redrawn.
_AUTHORED = """//article//*[self::p or self::li or self::td or self::th or self::blockquote]
    [not(.//p or ancestor::figure or ancestor::details or contains(@class, "byline"))]"""


def printed_by(site):
    pages = {}
    for file in sorted(site.rglob("index.html")):
        root = lxml.html.parse(file).getroot()
        text = " ".join(element.text_content() for element in root.xpath(_AUTHORED))
        pages[file.relative_to(site).as_posix()] = {
            "numbers": _NUMBER.findall(text),
            "sections": root.xpath("//article//*[self::h2 or self::h3]/@id"),
        }
    published = [*site.glob("downloads/**/*.*"), *site.rglob("*.md"), *site.glob("*.txt")]
    return {"pages": pages, "files": sorted(f.relative_to(site).as_posix() for f in published)}


def figures_in(results):
    return {
        f"{study}.{key}": [figure.value, figure.count, figure.total, figure.interval_text("en")]
        for study in [*results.studies, *["audit"] * bool(results.verdicts)]
        for key, figure in results.figures(study).items()
        if figure.style != "date"
    }
