"""Where the site and its project are. Either may be unknown, and then no page names it."""

import re
from dataclasses import dataclass
from html import escape
from urllib.parse import urlsplit

_PROJECT_LINK = re.compile(r'<a href="repo:">(.*?)</a>', re.DOTALL)
_PROJECT_MARKDOWN = re.compile(r"\[([^\[\]]*)\]\(repo:\)")


@dataclass(frozen=True)
class Addresses:
    site: str
    """Metadata must be absolute, so until the site has an address this is a stand-in."""
    repository: str = ""

    @property
    def public_site(self) -> str:
        """The site's address, or nothing while it is the placeholder that ends in .example."""
        return "" if (urlsplit(self.site).hostname or "").endswith(".example") else self.site

    def link_project(self, html: str) -> str:
        """Point each `[words](repo:)` at the repository, or unlink it if none is set."""
        link = f'<a href="{escape(self.repository)}">{{}}</a>'
        return _PROJECT_LINK.sub(lambda m: link.format(m[1]) if self.repository else m[1], html)

    def link_project_in_markdown(self, text: str) -> str:
        target = self.repository
        return _PROJECT_MARKDOWN.sub(lambda m: f"[{m[1]}]({target})" if target else m[1], text)
