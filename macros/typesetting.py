"""The Markdown extensions that the plugin adds to every site."""

import re
from typing import Any
from xml.etree.ElementTree import Element, tostring

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from macros.checks.formulas import FORMULA, FormulaError, as_mathml

_BETWEEN_CODE_AND_ESCAPES = 185
_FOR_SMARTY = re.compile(r"""["'<>]|--|\.\.\.""")


class Formulas(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(
            _Formula(FORMULA.pattern, md), "formula", _BETWEEN_CODE_AND_ESCAPES
        )


class QuickQuotes(Extension):
    """Runs the slow smart quotes extension only on the blocks that need it."""

    def extendMarkdown(self, md: Markdown) -> None:
        if "smarty" in md.treeprocessors:
            smarty: Any = md.treeprocessors["smarty"]
            run = smarty.run

            def where_needed(root: Element) -> None:
                quoted = Element("div")
                quoted.extend(one for one in root if _FOR_SMARTY.search("".join(one.itertext())))
                run(quoted)

            smarty.run = where_needed


class _Formula(InlineProcessor):
    md: Markdown

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:
        try:
            math = as_mathml(m["display"] or m["inline"], bool(m["display"]))
        except FormulaError:  # The checks have reported it, with its line.
            return None, None, None
        return self.md.htmlStash.store(tostring(math, "unicode")), m.start(), m.end()
