"""The site's name, author and copyright line, in one language."""

from dataclasses import dataclass
from html import escape

from macros.edition import Edition

# What `init` writes, in mkdocs.yml and in the labels. Whichever the author changed is meant.
_PLACEHOLDERS = {"your name", "你的名字"}
_STAND_INS = {"the ocr-omission project", "ocr-omission 项目"}


@dataclass(frozen=True)
class Imprint:
    name: str
    author: str
    copyright: str
    """HTML, as Material takes it."""

    @classmethod
    def of(cls, edition: Edition, name: str, author: str, copyright: str) -> "Imprint":
        """Read them from mkdocs.yml and the site's own labels, ignoring the package's labels."""
        labelled = {
            key: edition.say(key) if key in edition.labels.entries else ""
            for key in ("site_author", "site_copyright")
        }
        given = filter(None, (labelled["site_author"], author))
        authors = (one for one in given if one.lower() not in _PLACEHOLDERS)
        author = min(authors, key=lambda one: one.lower() in _STAND_INS, default="")
        return cls(name, author, copyright or escape(labelled["site_copyright"]))
