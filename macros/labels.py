"""Words that tables, charts and the theme show, in each language: `content/labels/*.toml`.

A label that a site lacks comes from the package, so that an older site goes on building. The
package has all in Chinese and English, and those of a site about tables in `translations/`.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from eval.results.faults import Fault, ResultsError, line_of
from eval.results.locales import codes_of
from eval.results.reading import read_toml
from eval.results.starter import STARTER
from ocr_omission.errors import OcrOmissionError


@dataclass(frozen=True)
class Label:
    file: Path
    wording: dict[str, str]
    """By language. It may hold `{fields}`."""


@dataclass
class Labels:
    entries: dict[str, Label] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    untranslated: dict[tuple[str, str], str] = field(default_factory=dict)
    """By language and key: what was shown in place of a wording that nobody has given."""

    @classmethod
    def load(cls, content: Path) -> "Labels":
        labels = cls()
        for file in sorted((content / "labels").glob("*.toml")):
            labels._read(file)
        return labels

    def __contains__(self, key: str) -> bool:
        return self.find(key) is not None

    def find(self, key: str) -> Label | None:
        return self.entries.get(key) or _packaged().get(key)

    def wording(self, key: str, lang: str) -> str | None:
        """Return the label in this language, with no fallback and its fields unfilled."""
        own = self.entries[key].wording if key in self.entries else {}
        if lang in own:
            return own[lang]
        packaged = _packaged()[key].wording if key in _packaged() else {}
        # Once a site rewords a label, the package's other languages say something else.
        is_reworded = any(packaged.get(code, text) != text for code, text in own.items())
        for code in codes_of(lang):
            if code in own:
                return own[code]
            if not is_reworded and (text := packaged.get(code) or _translated(code).get(key)):
                return text
        return None

    def get(self, key: str, lang: str, /, **values: object) -> str:
        """The label as plain text, with its fields filled in."""
        label = self.find(key)
        wording = self.wording(key, lang)
        if wording is None and (wording := self.wording(key, "und") or self.wording(key, "en")):
            self.untranslated[lang, key] = wording
        if not label or wording is None:
            raise OcrOmissionError(
                f'The label [{key}] has no "{lang}" wording. Add it in content/labels/.'
            )
        try:
            return wording.format(**values)
        except (LookupError, ValueError, AttributeError) as error:
            fields = ", ".join(f"{{{name}}}" for name in values) or "none"
            raise OcrOmissionError(
                f"The label [{key}] in {label.file.name} has a bad field ({error}). "
                f"The fields it may use: {fields}."
            ) from error

    def _read(self, file: Path) -> None:
        try:
            tables = read_toml(file)
        except ResultsError as error:
            self.faults += error.faults
            return
        for key, wording in tables.items():
            if key in self.entries:
                problem = f"[{key}] is in {self.entries[key].file.name} too", "Rename one of them."
            elif isinstance(wording, dict) and all(isinstance(w, str) for w in wording.values()):
                self.entries[key] = Label(file, wording)
                continue
            else:
                problem = (
                    f"{key} is not a label",
                    f'Write [{key}], then en = "..." for each language.',
                )
            self.faults.append(Fault(file, line_of(file, [key]), *problem))


@cache
def _packaged() -> dict[str, Label]:
    return Labels.load(STARTER / "content").entries


@cache
def _translated(lang: str) -> dict[str, str]:
    file = Path(__file__).with_name("translations") / f"{lang}.toml"
    return read_toml(file) if file.is_file() else {}
