"""What a macro knows of the place that calls it, and how it writes there."""

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from eval.results import Figure, Results
from eval.results.claims import Claim, packaged_claims
from macros.checks.text import Form
from macros.edition import Edition
from macros.labels import Labels
from ocr_omission.errors import OcrOmissionError

_MARKDOWN = re.compile(r"[\\`*|{}$]|(?<!\w)_|_(?!\w)|\](?=[(\[])")


class MacroError(OcrOmissionError):
    """A page calls a macro wrongly. The first sentence is the cause, and the rest the remedy."""


def unknown(kind: str, name: str, known: Iterable[str]) -> MacroError:
    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(names)}."
    return MacroError(f'There is no {kind} "{name}". {remedy}')


def as_literal(text: str) -> str:
    """Markdown that renders as this text."""
    return _MARKDOWN.sub(r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))


@dataclass(frozen=True)
class Context:
    results: Results
    labels: Labels
    lang: str
    form: Form = "prose"
    claims: Mapping[str, Claim] = field(default_factory=packaged_claims)
    shown: list[Figure] = field(default_factory=list)
    """What the call has put on the page, which is held when one of them moves."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    """The rows and columns that it has left to the data. The page is held when those change."""
    numbered: list[tuple[str, str, str]] = field(default_factory=list)
    """The kind, id and name of each chart and numbered table on the page so far."""
    printed: dict[str, Figure] = field(default_factory=dict)
    """By name, the figures that a reader can see anywhere on the site."""

    @property
    def edition(self) -> Edition:
        return Edition(self.lang, "", "", self.labels)

    def escape(self, text: str) -> str:
        """Escape text from the results or the labels, so that Markdown prints it as it is."""
        return text if self.form == "text" else as_literal(text)

    def label(self, key: str, /, **markdown: str) -> str:
        """A label, with Markdown in its fields."""
        slots = {name: f"\0{index}\0" for index, name in enumerate(markdown)}
        text = self.escape(self.labels.get(key, self.lang, **slots))
        for name, slot in slots.items():
            text = text.replace(slot, markdown[name])
        return text

    def show(self, figure: Figure, text: str | None = None) -> str:
        """Print a figure, and record that the page shows it. `text` replaces its value."""
        self.shown.append(figure)
        self.printed[figure.name] = figure
        text = self.escape(figure.text(self.lang) if text is None else text)
        if self.form != "prose" or figure.style == "name":
            return text
        return f'<span class="number" data-figure="{html.escape(figure.name)}">{text}</span>'
