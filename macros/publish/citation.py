"""How to cite a post, or the site's main article."""

import datetime
import re
from dataclasses import dataclass

from macros.edition import Edition
from macros.publish.imprint import Imprint

_TEX_SPECIALS = re.compile(r"[&%$#_{}]")


@dataclass(frozen=True)
class Work:
    edition: Edition
    imprint: Imprint
    title: str
    date: datetime.date | None
    address: str
    """Empty while the site has none."""
    page: str
    """Its name, such as `index`."""

    @property
    def in_words(self) -> str:
        return self.edition.say(
            "site_citation" if self.date else "site_citation_undated",
            author=self.imprint.author or self.imprint.name,
            title=self.title,
            year=self.date and self.date.year,
            address=self.address,
        ).rstrip("，, ")

    @property
    def bibtex(self) -> str:
        author, title = (
            _TEX_SPECIALS.sub(r"\\\g<0>", text)
            for text in (self.imprint.author or self.imprint.name, self.title)
        )
        name = "-".join(re.findall("[a-z0-9]+", self.imprint.name.lower())) or "article"
        year = str(self.date.year) if self.date else ""
        # Double braces keep a group's name whole, and a title's capitals.
        fields = {"author": f"{{{author}}}", "title": f"{{{title}}}", "year": year}
        lines = [
            f"  {field:6} = {{{value}}}"
            for field, value in (fields | {"url": self.address}).items()
            if value
        ]
        page = "" if self.page == "index" else re.sub(r"\W+", "-", self.page)
        key = "-".join(filter(None, (name, page, year, self.edition.lang)))
        return f"@misc{{{key},\n" + ",\n".join(lines) + "\n}"
