"""The Markdown extension that typesets formulas, which the plugin adds to every site."""

import re
from xml.etree.ElementTree import tostring

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor

from macros.checks.formulas import FORMULA, FormulaError, as_mathml

_BETWEEN_CODE_AND_ESCAPES = 185


class Formulas(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(
            _Formula(FORMULA.pattern, md), "formula", _BETWEEN_CODE_AND_ESCAPES
        )


class _Formula(InlineProcessor):
    md: Markdown

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:  # type: ignore[override]
        try:
            math = as_mathml(m["display"] or m["inline"], bool(m["display"]))
        except FormulaError:  # The checks have reported it, with its line.
            return None, None, None
        return self.md.htmlStash.store(tostring(math, "unicode")), m.start(), m.end()
