"""What Markdown, HTML and TeX print, and where each character of that is written.

Markdown may hold HTML, and both may hold TeX, so each language's scanner extends the one before.
The usual parsers give no places within a line, and they drop what a page may print: the numbers of
a list, a table's surplus cells, "Dear <Name>".
"""

import re

from ocr_omission.formats.markup.html import HtmlScanner
from ocr_omission.formats.markup.markdown_blocks import MarkdownScanner
from ocr_omission.formats.markup.printout import Printout, Run, Syntax

# A form feed, and what DeepSeek-OCR, Azure, Docling, PyMuPDF4LLM and Marker write between pages.
PAGE_MARK = re.compile(
    r"\f|<--- Page Split --->|<!-- ?(?i:page[ _-]?break) ?-->|--- end of page[\w.]*=\d+ ---"
    r"|\{(?<![^\n]\{)\d+\}-{20,}"
)


def printout_of(source: str, syntax: Syntax) -> Printout:
    # Blanks of the same length keep every place.
    source = PAGE_MARK.sub(lambda mark: "\f" * len(mark[0]), source).replace("\0", " ")
    if syntax == "plain":
        text = re.sub(r"\f|\r(?!\n)", "\n", source)
        return Printout([Run(text, 0, len(source))], code=[(0, len(source))])
    scanner = (MarkdownScanner if syntax == "markdown" else HtmlScanner)(source, syntax)
    if syntax == "tex":
        scanner.formula(0, len(source))
    else:
        scanner.read()
    while scanner.tables:
        scanner.close_table(len(source))
    return scanner.out
