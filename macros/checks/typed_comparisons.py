"""Finds a comparison that is written in words, and that the figures beside it contradict."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from eval.results import Figure
from macros.checks.comparatives import (
    ADJECTIVE,
    CHANGE,
    CHINESE_ADJECTIVE,
    NOT,
    VERB,
    direction_of,
)
from macros.checks.names import Names, is_time, key_of
from macros.checks.page import Call
from macros.checks.sentences import JOIN, LOSING, THAN, Problem, Sentence, Shown
from macros.checks.text import either, pattern

_PLAIN = either(
    "[A-Z](?:'s)? the a an our ours its their theirs this that it they we which of on in for with"
    " at by is are was were be has have had do does did only just also still even much far [a-z]+ly"
    " well both and but yet so thus rates? shares? figures? numbers? results? facts? pages?"
    " 的 了 在 上 中 是 为 有 则 也 都 却 但 只 还 要 更 得多? 就 仍然? 其 这个? 我们 它 个"
    " 比例 数字 结果 事实 明显 显著 远远? 略 稍 所以 因此 可见"
)
_LOSSES = r"omission|not_found|silent|lost|wrong|error"
_JUDGING = {
    "loss": {1: either("worse 差 劣"), -1: either("better 好 优")},
    "time": {1: either("slower longer worse 慢 差"), -1: either("faster quicker better 快 好")},
}
_JUDGES = either("worse better slower longer faster quicker [差劣好优慢快]于")
_COMPARING = (
    rf"{NOT}(?P<word>{ADJECTIVE}|{_JUDGES})(?P<about>(?: \(?[\w'-]+\)?){{0,4}}?)"
    r",? than\b(?P<rest>)",
    rf"{NOT}(?P<word>{VERB}|(?![a-z]){_JUDGES})(?P<about>)(?P<rest>)",
    rf"{NOT}{THAN}(?P<rest>)(?P<about>[^,]*?)(?<![最至])(?P<word>{CHINESE_ADJECTIVE}|[差好慢快])"
    r"(?=得多|很多|一[些点]|了? ?W|[,:(;]|$)",
)
# Right before a figure these may only blur it: "on more than F pages".
_BOUNDS = ("more", "less", "fewer", "over", "under", "超过", "不到", "不足")
_STANDARD = rf"(?:(?!{JOIN})[^,:FN]){{0,30}}(?:N(?:(?!{JOIN})[^,:FN]){{0,25}}F|[FN])"
_CHANGES = (
    rf"(?<!not )(?P<word>{CHANGE})(?: it| the(?: \w+)? rate| [a-z]+ly)* from "
    r"[^,FW]{0,20}(?P<old>F)[^,FW]{0,30} to [^,FW]{0,20}(?P<new>F)",
    rf"(?<!not )(?P<word>{CHANGE})(?:,| [a-z]+ly)* to (?P<new>F),? from (?P<old>F)",
    rf"[从由][^,FW]{{0,12}}(?P<old>F)[^,FW]{{0,6}}?(?P<word>{CHANGE})了?[到至为]了?"
    r"[^,FW]{0,12}(?P<new>F)",
)


class _Operands(NamedTuple):
    call: Call
    subject: Figure
    standard: Figure


def false_comparisons(sentence: Sentence, names: Names) -> Iterator[Problem]:
    for source in _CHANGES:
        for found in pattern(source).finditer(sentence.text):
            new, old = (sentence.shown[found.start(which)] for which in ("new", "old"))
            if _are_comparable(new, old):
                yield from _tested(new.call, new.figures[0], old.figures[0], found["word"], False)
    for source in _COMPARING:
        for found in pattern(source).finditer(sentence.text):
            if operands := _operands(sentence, found, names):
                yield from _tested(*operands, found["word"], bool(found["negated"]))


def _operands(sentence: Sentence, phrase: re.Match[str], names: Names) -> _Operands | None:
    if not (standard := pattern(_STANDARD).match(sentence.text, phrase.start("rest"))):
        return None
    named = [name for at, name in sentence.names.items() if at in range(*standard.span())]
    return _between_figures(sentence, phrase, standard, names) or (
        _between_names(sentence, phrase, named[0], names) if named else None
    )


def _between_figures(
    sentence: Sentence, phrase: re.Match[str], standard: re.Match[str], names: Names
) -> _Operands | None:
    """As in "Ours, A, is higher than the B on SROIE"."""
    if not (other := sentence.shown.get(standard.end() - 1)):
        return None
    earlier = [
        (key_of(one.figures[0]) == key_of(other.figures[0]), at)
        for at, one in sentence.shown.items()
        if at < phrase.start() and _are_comparable(one, other)
    ]
    if not earlier:
        return None
    is_alike, at = max(earlier)
    call, (figure, *_) = sentence.shown[at]
    # Any words may go with the figure, but those that lead on must bring in no other subject.
    own = pattern(rf"(?:(?!{JOIN})[^,.。])*(?=[,.。]| is | was )").match(sentence.text, at)
    tie = range(min(own.end(), phrase.start()) if own else at + 1, phrase.start())
    words = sentence.text[tie.start : tie.stop]
    is_bound = phrase["word"] in _BOUNDS and standard[0].strip() == "F"
    if is_bound and not (is_alike or pattern(r"\b(?:is|was)\b").search(words)):
        return None
    are_its_own = all(_fits(name, figure, names) for i, name in sentence.names.items() if i in tie)
    if are_its_own and _is_plain(f"{words} {phrase['about']}", figure, names):
        return _Operands(call, figure, other.figures[0])
    return None


def _between_names(
    sentence: Sentence, phrase: re.Match[str], standard: str, names: Names
) -> _Operands | None:
    """As in "rapidocr lost more than Tesseract: A against B", or "W lower than Tesseract's"."""
    shown = sentence.shown.values()
    pairs = [one for one in shown if one.call.macro == "difference"] or [
        Shown(one.call, [*one.figures, *other.figures])
        for one, other in combinations(shown, 2)
        if _are_comparable(one, other)
    ]
    if len(pairs) != 1:
        return None
    call, figures = pairs[0]
    fits = [_fits(standard, figure, names) for figure in figures]
    clause = pattern(rf"[,:]|{JOIN}").split(sentence.text[: phrase.start()])[-1]
    if sum(fits) == 1 and _is_plain(f"{clause} {phrase['about']}", figures[0], names):
        return _Operands(call, figures[fits.index(False)], figures[fits.index(True)])
    return None


def _fits(name: str, figure: Figure, names: Names) -> bool:
    return any(name in own for own in names.of(figure).values())


def _are_comparable(one: Shown, other: Shown) -> bool:
    return (
        one.call.macro == other.call.macro == "figure"
        and one.figures[0].unit == other.figures[0].unit
    )


def _is_plain(text: str, figure: Figure, names: Names) -> bool:
    """Whether it has only small words and the figure's own, and so brings in no new subject."""
    for word in sorted(names.words(figure), key=len, reverse=True):
        text = (
            text.replace(word, " ")
            if not word.isascii()
            else re.sub(rf"\b{re.escape(word)}\b", " ", text)
        )
    if _sort_of(figure) == "loss":
        text = pattern(LOSING).sub(" ", text)
    return not any(map(str.isalpha, pattern(_PLAIN).sub("", text)))


def _sort_of(figure: Figure) -> str:
    return "time" if is_time(figure) else "loss" if re.search(_LOSSES, key_of(figure)) else ""


def _tested(call: Call, one: Figure, other: Figure, word: str, negated: bool) -> Iterator[Problem]:
    judging = _JUDGING.get(_sort_of(one), {})
    way = next((way for way, words in judging.items() if pattern(words).match(word)), None)
    way = way or direction_of(word)
    if not (way and isinstance(one.value, int | float) and isinstance(other.value, int | float)):
        return
    if (way * (one.value - other.value) > 0) == negated:
        values = f"{one.name} is {one.text('en')} and {other.name} is {other.text('en')}"
        macro = f'{{{{ compare("{one.name}", "{other.name}") }}}}'
        remedy = f"Reword it, or let the data choose the word: {macro}."
        yield Problem(call, f'"{"not " * negated}{word}" is not true: {values}', remedy)
