"""The site in one language, and how that language words things."""

from dataclasses import dataclass

from eval.results import Study
from eval.results.locales import territory_code
from eval.results.numbers import Style, Value, format_value, in_language
from macros.labels import Labels


@dataclass(frozen=True)
class Edition:
    lang: str
    name: str
    home: str
    """Its folder in the site, such as `en/`. Empty for the default language."""
    labels: Labels

    @property
    def locale(self) -> str:
        """With a territory, as Open Graph wants it: `de_DE`."""
        return territory_code(self.lang)

    def say(self, key: str, /, **values: object) -> str:
        return self.labels.get(key, self.lang, **values)

    def number(self, value: Value, style: Style) -> str:
        return format_value(value, style, self.lang)

    def part(self, count: int, total: int) -> str:
        """Such as "38 of 491"."""
        return self.say(
            "site_part", count=self.number(count, "count"), total=self.number(total, "count")
        )

    def corpus(self, study: Study) -> str:
        """The pages that a study is of: by its author's title, if it has one."""
        if title := in_language(study.title or "", self.lang):
            return title
        names = [
            self.say(f"corpus_{name}") if f"corpus_{name}" in self.labels else name
            for name in study.corpus.split(", ")
        ]
        return self.say("list_separator").join(names)

    def study(self, study: Study) -> str:
        if not study.engine:
            return self.corpus(study)
        return self.say("site_study", corpus=self.corpus(study), engine=study.engine)

    def origin(self, study: Study) -> str:
        kind = "generated" if study.generated else study.origin
        # A repository's name reads the same in every language, as its credit does not.
        source = (study.address or "").rstrip("/").rpartition("/")[2] or study.credit
        return self.say(f"site_origin_{kind}", source=source)

    def interval_method(self, method: str, study: Study | None = None) -> str:
        level = self.number(study.parameter("interval_level") if study else 0.95, "whole_percent")
        return self.say(f"site_interval_{method}", level=level)
