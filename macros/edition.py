"""The site in one language, and how that language words things."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from eval.results import Study
from eval.results.locales import territory_code
from eval.results.numbers import Style, Value, format_value, in_language
from eval.stored.declaration import TRUE_TEXT
from macros.labels import Labels
from macros.programs import program_name, readers_of


@dataclass(frozen=True)
class Edition:
    lang: str
    name: str
    home: str
    """Its folder in the site, such as `en/`. Empty for the default language."""
    labels: Labels
    publisher: str = ""
    """The site's name in this language."""

    @property
    def locale(self) -> str:
        """With a territory, as Open Graph wants it: `de_DE`."""
        return territory_code(self.lang)

    def say(self, key: str, /, **values: object) -> str:
        return self.labels.get(key, self.lang, **values)

    def number(self, value: Value, style: Style) -> str:
        return format_value(value, style, self.lang)

    def part(self, count: int, total: int) -> str:
        """Write a count with its total, such as "38 of 491"."""
        return self.say(
            "site_part", count=self.number(count, "count"), total=self.number(total, "count")
        )

    def listed(self, names: Iterable[str]) -> str:
        """Each name once, with commas between them."""
        return self.say("list_separator").join(dict.fromkeys(names))

    def corpus(self, study: Study) -> str:
        """Name a study's data set, by the study's title if it has one."""
        if title := in_language(study.title or "", self.lang):
            return title
        return self.listed(
            self.say(f"corpus_{name}") if f"corpus_{name}" in self.labels else name
            for name in study.corpus.split(", ")
        )

    def engine(self, study: Study) -> str:
        """Whose output a study measures, in a word or two: "Tesseract", or "5 parsers"."""
        readers = readers_of(study)
        if len(readers) > 1 and ", " not in study.engine:
            return self.say("site_parsers", count=self.number(len(readers), "count"))
        return self.listed(map(program_name, readers))

    def dated(self, programs: str, study: Study) -> str:
        """Adds the date of output that others made, which may be long before it was measured."""
        if not (run_on := study.settings.get("run_on")):
            return programs
        days = (datetime.date.fromisoformat(day[:10]) for day in str(run_on).split("/"))
        date = " – ".join(self.number(day, "date") for day in days)
        return self.say("parser_published", parser=programs, date=date)

    def study(self, study: Study) -> str:
        if not study.engine:
            return self.corpus(study)
        if study.engine == TRUE_TEXT:
            return self.say("site_study_true_text", corpus=self.corpus(study))
        return self.say("site_study", corpus=self.corpus(study), engine=self.engine(study))

    def origin(self, study: Study) -> str:
        kind = "generated" if study.generated else study.origin
        # A repository's name reads the same in every language, as its credit does not.
        source = (study.address or "").rstrip("/").rpartition("/")[2] or study.credit
        return self.say(f"site_origin_{kind}", source=source, publisher=self.publisher)

    def interval_method(self, method: str, study: Study | None = None) -> str:
        level = self.number(study.parameter("interval_level") if study else 0.95, "whole_percent")
        return self.say(f"site_interval_{method}", level=level)
