"""What a sentence may call a figure: whose it is, and what it measures."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from eval.results import Figure, Results, Study
from eval.results.declarations import REPORTED_SUFFIX
from eval.stored.declaration import Title
from macros.checks.text import as_read

# An engine may be called one of these, but a sentence that has the word does not mean it.
_NO_NAMES = {"ocr", "text", "truth", "check", "labels", "ours", "mine", "theirs", "other", "none"}
_TIME = re.compile(
    r"[nuµμm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|min(?:ute)?s|h|hours?|[纳微毫]?秒|分钟|小时",
    re.I,
)
# Neither "km/h" nor "cost per hour" is a time.
_NAMED_TIME = re.compile(rf"(?<!per)[ ._(\[（-](?:{_TIME.pattern}|min(?=[)\]）]))[)\]）]?$", re.I)

Owners = dict[str, set[str]]
"""Names in lower case, by their kind: engines, data sets, or one table's rows or columns."""


class Names:
    def __init__(self, results: Results, label: Callable[[str], Mapping[str, str]]) -> None:
        """`label` gives a label's wording in each language, or none."""
        self.results, self._label = results, label
        self._of_study: dict[str, Owners] = {}

    def of(self, figure: Figure) -> Owners:
        if figure.study_name not in self._of_study:
            self._of_study[figure.study_name] = self._owners(figure.study)
        owners = self._of_study[figure.study_name]
        if figure.row is None:
            return owners
        return {
            "data set": owners["data set"],
            f"row of {figure.study_name}": _spellings(figure.row),
            f"column of {figure.study_name}": self.measure(figure),
        }

    def measure(self, figure: Figure) -> set[str]:
        """Return the name of what the figure measures, in every language."""
        return _spellings(figure.title or dict(self._label(label_key(key_of(figure)))))

    def words(self, figure: Figure) -> set[str]:
        """Return the words that a sentence about this figure is likely to have."""
        words = {*re.findall("[a-z]{3,}", key_of(figure).lower())}
        for name in self.measure(figure):
            words |= {name, name.removesuffix("数"), *re.findall("[a-z]{4,}", name)}
        return words - {""}

    def find(self, text: str) -> Iterator[re.Match[str]]:
        return self._pattern.finditer(text)

    @cached_property
    def figures(self) -> list[Figure]:
        """Return all the site's figures, by the names that a page would use."""
        names = [name.removesuffix(REPORTED_SUFFIX) for name in self.results.studies]
        studies = dict.fromkeys([*names, *self.results.studies])
        return [figure for name in studies for figure in self.results.figures(name).values()]

    @cached_property
    def by_kind(self) -> Owners:
        known: Owners = defaultdict(set)
        for figure in self.figures:
            for kind, names in self.of(figure).items():
                known[kind] |= names
        return known

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        known = sorted(set().union(*self.by_kind.values()), key=len, reverse=True)
        choices = "|".join(re.escape(name).replace(r"\ ", r"\s") for name in known) or "(?!)"
        edges = r"(?:(?<![\w/-])|(?![ -~]))(?:{})(?:(?![\w]|-[a-z]*ocr)|(?<![ -~]))"
        return re.compile(edges.format(choices), re.I | re.A)

    def _owners(self, study: Study) -> Owners:
        titles = _spellings(study.title or "")
        for corpus in study.corpus.split(", "):
            titles |= _spellings(
                dict(self._label(f"corpus_{corpus}")) or ("" if titles else corpus)
            )
        return {
            "engine": {*study.engine.lower().split(", ")} - _NO_NAMES - {""},
            "data set": titles,
        }


def key_of(figure: Figure) -> str:
    return figure.name.partition(".")[2]


def is_time(figure: Figure) -> bool:
    """Say whether a figure is a duration, by its unit or else by the end of its name."""
    if figure.operands:
        return is_time(figure.operands[0])
    if figure.notation and figure.notation.unit:
        return figure.unit == "min" or bool(_TIME.fullmatch(figure.unit))
    return bool(_NAMED_TIME.search(figure.name))


def label_key(key: str) -> str:
    return f"figure_{key.replace('.', '_')}"


def _spellings(title: Title) -> set[str]:
    """Return a title's spellings, except a bare number or one letter, which are too common."""
    given = [title] if isinstance(title, str) else title.values()
    folded = (" ".join(as_read(name).lower().split()) for name in given)
    return {name for name in folded if len(name) > 1 and any(map(str.isalpha, name))}
