"""Finds a figure that a sentence gives to the wrong engine, data set, row or column."""

from collections.abc import Iterator

from eval.results import Figure
from macros.checks.names import Names, key_of
from macros.checks.sentences import JOIN, LOSING, THAN, Problem, Sentence
from macros.checks.text import either, pattern

# After one of these, a name is there for contrast.
_FOIL = either(
    "than against versus vs unlike like besides except without instead beats? match reach trails?"
    " leads? outperform(?:s|ed) above below over under behind ahead exceeds? compared? after before"
    " since replac(?:es?|ed|ing) dropping"
    f" {THAN} [高低大小多少优劣等]于 不像 除了 超过 不如 不及 不是 换掉 [不弃停]用"
    " 不再 取代 替代 淘汰 放弃"
)
_BREAK = rf"[,:、—–)]|\bas\b(?! (?:[a-z]+ as )?F)|后(?![的者])|{JOIN}|{_FOIL}"
_SOMETHING_ELSE = either("others? another elsewhere here successor replacement 另一 其他 其余 别")
_LIST = r"{0}(?:, {0})*(?:[ 个页处条]*(?:,? and | ?[、和与及/] ?){0})+"
# A name that is attached to a figure, as in "N's rate, F" or "F on N", is surely its owner.
_BEFORE = (
    rf"(?P<name>N)(?:'s(?: (?!{JOIN}|{_FOIL})[a-z]+){{0,3}},?| ?[上中]?的|(?<=^N):)?"
    r"(?: ?K(?:'s| ?上?的)?)? ?\(?$"
)
_AFTER = (
    r"(?:(?: of(?: [a-z]+){1,2})? (?:on|for) (?:the )?| ?\((?=N[,)])| of (?=N(?:[,)]|$))"
    r"|, (?:on|for|with) (?=N$))(?P<name>N)(?!'s)"
)
_SAID_AFTER = r"(?:\b(?:on|for|with|by|in|from) (?:the )?|[是为] ?|来自 ?|^ ?[页张份]? ?)N(?!'s)"
_OPENING = r" ?(?:(?:on|for|with|in|at|using) (?:the )?|(?:在|对于?|用) ?)N(?: ?[上中里时])?,"
_SAME_SUBJECT = rf" ?(?:it |它|只?{LOSING}|(?<=^ )F on K)"
# "We dropped N", "moving away from N": the name is an object, and the figure may be another's.
_OBJECT = r"(?:(?<!us)(?:ed|ing)|\bup on|\bfrom|从) ?$"
# A column's name is often a common noun, so only these tie it to a figure.
_MEASURE = r"N(?: (?:of|for|at) K)? ?(?:is|was|of|[是为:])? ?$"


def wrong_owners(sentence: Sentence, names: Names) -> Iterator[Problem]:
    for at, (call, figures) in sentence.shown.items():
        for kind, own in names.of(figures[0]).items():
            named = {i: name for i, name in sentence.names.items() if name in names.by_kind[kind]}
            if len(figures) > 1:
                other = names.of(figures[1]).get(kind, set())
                if call.macro != "difference" and _is_turned(sentence, at, named, own, other):
                    cause = f"{call.macro}() speaks of {figures[0].name}, but the sentence does not"
                    yield Problem(call, cause, "Swap its figures: the first is the subject.")
                continue
            owners = {named[i] for i in _owners(sentence, at, named, kind)}
            owners = owners or names.by_kind[kind].intersection(sentence.headings)
            if own and owners and not _is_theirs(figures[0], kind, owners, names):
                yield Problem(
                    call,
                    f"{call.subject} is of {min(own)}, but the sentence gives it to {min(owners)}",
                    "Show the figure that you mean, or let name() say whose it is.",
                )


def _owners(sentence: Sentence, at: int, named: dict[int, str], kind: str) -> list[int]:
    """Find the names that the figure may belong to. Names of other kinds are written K."""
    if not named or pattern(r"\(F[^)]*F").match(sentence.text, max(0, at - 1)):
        return []
    text = "".join("K" if c == "N" and i not in named else c for i, c in enumerate(sentence.text))
    if kind.startswith("column"):
        return [found.start()] if (found := pattern(_MEASURE).search(text, 0, at)) else []
    places = list(named)
    # In "rapidocr and Tesseract lost A and B", order decides.
    figures, listed = (pattern(_LIST.format(letter)).search(text) for letter in "FN")
    if figures and listed and figures[0].count("F") == listed[0].count("N") == len(places):
        return [places[text.count("F", figures.start(), at)]] * (at in range(*figures.span()))
    if attached := pattern(_BEFORE).search(text, 0, at) or pattern(_AFTER).match(text, at + 1):
        return [attached.start("name")]
    breaks = list(pattern(_BREAK).finditer(text))
    opener = next((cut for cut in reversed(breaks) if cut.end() <= at), None)
    start = opener.end() if opener else 0
    end = next((cut.start() for cut in breaks if cut.start() > at), len(text))
    clause, is_foil = text[start:end], opener and pattern(_FOIL).fullmatch(opener[0])
    if pattern(_SOMETHING_ELSE).search(clause):
        return []
    start = max(start, text.rfind("F", 0, at))
    owners = [i for i in places if start <= i < at and not pattern(_OBJECT).search(text, 0, i)]
    owners = [] if is_foil else owners
    if listed and any(i in range(*listed.span()) for i in owners):
        return places
    if said := pattern(_SAID_AFTER).search(text[at + 1 : end]):
        owners.append(at + said.end())
    if owners or is_foil or len(places) > 1:
        return owners
    # "On SROIE, rapidocr lost A and Tesseract B", or "Tesseract is worse: it lost A".
    is_opening = pattern(_OPENING).match(text) and ("K" in clause or "F" not in text[:at])
    is_subject = text.lstrip().startswith("N") and pattern(_SAME_SUBJECT).match(clause)
    return places if is_opening or is_subject else []


def _is_theirs(figure: Figure, kind: str, owners: set[str], names: Names) -> bool:
    is_shared = kind == "engine" and key_of(figure) in ("pages", "facts")  # whoever reads them
    return is_shared or not owners.isdisjoint(names.of(figure)[kind])


def _is_turned(
    sentence: Sentence, at: int, named: dict[int, str], first: set[str], second: set[str]
) -> bool:
    """Whether the words around a comparison have its second figure for their subject."""
    start, end = sentence.text.rfind(",", 0, at), (sentence.text + ",").find(",", at)
    sides = {
        i: name in first for i, name in named.items() if start < i < end and name in first ^ second
    }
    if len(sides) == 2:
        return list(sides.values()) == [False, True]
    return any(
        is_first and pattern(rf"(?:than|{THAN}|于) ?(?:on |that of )?$").search(sentence.text, 0, i)
        for i, is_first in sides.items()
    )
