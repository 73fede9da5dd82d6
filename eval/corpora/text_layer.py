"""A PDF's own text, read without any code of `check`."""

import pypdfium2

from ocr_omission.decode.sources import PageSource


def page_texts(source: PageSource) -> list[str]:
    """Return the text of each page of the source's file."""
    with pypdfium2.PdfDocument(source.file) as document:
        return [page.get_textpage().get_text_range() for page in document]
