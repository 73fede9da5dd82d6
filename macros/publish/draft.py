"""A page as MkDocs has rendered it, before it is published."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from macros.edition import Edition


@dataclass(frozen=True)
class Draft:
    edition: Edition
    name: str
    """The same in every language: `method` for docs/method.zh.md."""
    path: str
    """From the top of the site: `en/method/`."""
    twins: Mapping[str, str]
    """The page's path in each language."""
    title: str
    meta: Mapping[str, Any]
    markdown: str
    html: str

    @property
    def root(self) -> str:
        """The relative path from the page to the top of the site."""
        return "../" * self.path.count("/")

    @property
    def description(self) -> str:
        return str(self.meta.get("description", self.title))

    @property
    def date(self) -> datetime.date | None:
        """The `date` in a post's front matter."""
        return self.meta.get("date")

    @property
    def markdown_path(self) -> str:
        """The path of its Markdown copy, which mirrors docs/ so that links need no change."""
        return f"{self.edition.home}{self.name}.md"
