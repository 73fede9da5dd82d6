"""Doubts about a sentence with figures: one stands under another's name, or they compare wrongly.

Patterns cannot understand prose, so these rules are few, and silent where grammar leaves a choice.
They read a sentence in lower case, with a capital for each thing that they know: F is a figure,
W a comparison made by a macro, N a name and X any other macro.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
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
from macros.checks.markup import Block
from macros.checks.names import Names, is_time, key_of
from macros.checks.page import Call, Doubt, Made, Page, Part
from macros.checks.text import BRANCH, CELL, END, MARKS, either, pattern

_COMPARISONS = ("compare", "difference", "ratio")
# "That is higher than ..." goes on with the figure before it.
_SENTENCE_END = (
    rf"(?:[。!?{BRANCH}]|(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bal)\.(?!\w))"
    r"(?! ?(?:(?:that|this) (?:is|was)\b|这[^,。]{0,5}[比于]))"
)
_THAN = r"(?<![对相占分类好无])比(?![例率值如较对重])"
# After one of these, a name is there for contrast.
_FOIL = either(
    "than against versus vs unlike like besides except without instead beats? match reach trails?"
    " leads? outperform(?:s|ed) above below over under behind ahead exceeds? compared? after before"
    " since replac(?:es?|ed|ing) dropping"
    f" {_THAN} [高低大小多少优劣等]于 不像 除了 超过 不如 不及 不是 换掉 [不弃停]用"
    " 不再 取代 替代 淘汰 放弃"
)
_JOIN = either(
    "and but while whereas although though because so if when where which or"
    " 而 但 因为 如果 所以 可见 和 与 或 ;"
)
_BREAK = rf"[,:、—–)]|\bas\b(?! (?:[a-z]+ as )?F)|后(?![的者])|{_JOIN}|{_FOIL}"
_SOMETHING_ELSE = either("others? another elsewhere here successor replacement 另一 其他 其余 别")
_LIST = r"{0}(?:, {0})*(?:[ 个页处条]*(?:,? and | ?[、和与及/] ?){0})+"
# A name that is attached to a figure, as in "N's rate, F" or "F on N", is surely its owner.
_BEFORE = (
    rf"(?P<name>N)(?:'s(?: (?!{_JOIN}|{_FOIL})[a-z]+){{0,3}},?| ?[上中]?的|(?<=^N):)?"
    r"(?: ?K(?:'s| ?上?的)?)? ?\(?$"
)
_AFTER = (
    r"(?:(?: of(?: [a-z]+){1,2})? (?:on|for) (?:the )?| ?\((?=N[,)])| of (?=N(?:[,)]|$))"
    r"|, (?:on|for|with) (?=N$))(?P<name>N)(?!'s)"
)
_SAID_AFTER = r"(?:\b(?:on|for|with|by|in|from) (?:the )?|[是为] ?|来自 ?|^ ?[页张份]? ?)N(?!'s)"
_OPENING = r" ?(?:(?:on|for|with|in|at|using) (?:the )?|(?:在|对于?|用) ?)N(?: ?[上中里时])?,"
# "We dropped N", "moving away from N": the name is an object, and the figure may be another's.
_OBJECT = r"(?:(?<!us)(?:ed|ing)|\bup on|\bfrom|从) ?$"
# A column's name is often a common noun, so only these tie it to a figure.
_MEASURE = r"N(?: (?:of|for|at) K)? ?(?:is|was|of|[是为:])? ?$"

_PLAIN = either(
    "[A-Z](?:'s)? the a an our ours its their theirs this that it they we which of on in for with"
    " at by is are was were be has have had do does did only just also still even much far [a-z]+ly"
    " well both and but yet so thus rates? shares? figures? numbers? results? facts? pages?"
    " 的 了 在 上 中 是 为 有 则 也 都 却 但 只 还 要 更 得多? 就 仍然? 其 这个? 我们 它 个"
    " 比例 数字 结果 事实 明显 显著 远远? 略 稍 所以 因此 可见"
)
_LOSSES = r"omission|not_found|silent|lost|wrong|error"
_LOSING = either("los(?:t|es?|s) miss(?:e[sd])? omit(?:s|ted)? drops? 遗漏率? 漏掉? 丢[失掉]?")
_SAME_SUBJECT = rf" ?(?:it |它|只?{_LOSING}|(?<=^ )F on K)"
_JUDGING = {
    "loss": {1: either("worse 差 劣"), -1: either("better 好 优")},
    "time": {1: either("slower longer worse 慢 差"), -1: either("faster quicker better 快 好")},
}
_JUDGES = either("worse better slower longer faster quicker [差劣好优慢快]于")
_COMPARING = (
    rf"{NOT}(?P<word>{ADJECTIVE}|{_JUDGES})(?P<about>(?: \(?[\w'-]+\)?){{0,4}}?)"
    r",? than\b(?P<rest>)",
    rf"{NOT}(?P<word>{VERB}|(?![a-z]){_JUDGES})(?P<about>)(?P<rest>)",
    rf"{NOT}{_THAN}(?P<rest>)(?P<about>[^,]*?)(?<![最至])(?P<word>{CHINESE_ADJECTIVE}|[差好慢快])"
    r"(?=得多|很多|一[些点]|了? ?W|[,:(;]|$)",
)
# Right before a figure these may only blur it: "on more than F pages".
_BOUNDS = ("more", "less", "fewer", "over", "under", "超过", "不到", "不足")
_STANDARD = rf"(?:(?!{_JOIN})[^,:FN]){{0,30}}(?:N(?:(?!{_JOIN})[^,:FN]){{0,25}}F|[FN])"
_CHANGES = (
    rf"(?<!not )(?P<word>{CHANGE})(?: it| the(?: \w+)? rate| [a-z]+ly)* from "
    r"[^,FW]{0,20}(?P<old>F)[^,FW]{0,30} to [^,FW]{0,20}(?P<new>F)",
    rf"(?<!not )(?P<word>{CHANGE})(?:,| [a-z]+ly)* to (?P<new>F),? from (?P<old>F)",
    rf"[从由][^,FW]{{0,12}}(?P<old>F)[^,FW]{{0,6}}?(?P<word>{CHANGE})了?[到至为]了?"
    r"[^,FW]{0,12}(?P<new>F)",
)
_UNIT = r"W ?(?:times\b|倍|(?:percentage )?points?\b|个?百分点|个点|%)"


class _Shown(NamedTuple):
    call: Call
    figures: Sequence[Figure]
    """One, or the two that it compares."""


class _Operands(NamedTuple):
    call: Call
    subject: Figure
    standard: Figure


class _Problem(NamedTuple):
    call: Call
    cause: str
    remedy: str


@dataclass
class _Sentence:
    text: str = ""
    shown: dict[int, _Shown] = field(default_factory=dict)
    """By offset, as the names are."""
    names: dict[int, str] = field(default_factory=dict)
    headings: Sequence[str] = ()
    """The names that head its row and its column, or label its card."""

    def split(self, separator: str) -> Iterator["_Sentence"]:
        cuts = [(0, 0), *(cut.span() for cut in pattern(separator).finditer(self.text))]
        for (_, start), (end, _) in zip(cuts, [*cuts[1:], (len(self.text), 0)], strict=True):
            yield _Sentence(
                self.text[start:end],
                {at - start: one for at, one in self.shown.items() if start <= at < end},
                {at - start: one for at, one in self.names.items() if start <= at < end},
                self.headings,
            )

    def __str__(self) -> str:
        things = self.names | {at: one.call.subject for at, one in self.shown.items()}
        return "".join(things.get(at, letter) for at, letter in enumerate(self.text)).strip()


def check_meaning(page: Page, made: Made, names: Names) -> Iterator[Doubt]:
    for sentence in _sentences(page, made, names):
        for call, cause, remedy in (*_misplaced(sentence, names), *_untrue(sentence, names)):
            yield Doubt(page.file, call.line, cause, remedy, str(sentence))
        for at, (call, _) in sentence.shown.items():
            if call.macro in ("ratio", "difference") and pattern(_UNIT).match(sentence.text, at):
                problem = f"{call.macro}() writes its own unit", "Remove the one after it."
                yield Doubt(page.file, call.line, *problem, str(sentence), is_certain=True)


def _sentences(page: Page, made: Made, names: Names) -> Iterator[_Sentence]:
    for keys, part in (*page.fields.items(), ((), page.body)):
        label = page.fields.get((*keys[:-1], "label")) if keys[-1:] == ("figure",) else None
        marks = {mark for mark, call in part.calls.items() if _is_in_sentence(call, made)}
        for block in part.blocks:
            if marks.isdisjoint(MARKS.findall(block.text)):
                continue
            cells = list(_read(block, part, made, names).split(CELL))
            if label:
                cells[0].headings = [*_read(label.blocks[0], label, made, names).names.values()]
            if block.head:
                row = [name for cell in cells if not cell.shown for name in cell.names.values()]
                columns = _read(block.head, part, made, names).split(CELL)
                for cell, column in zip(cells, columns, strict=False):
                    cell.headings = [*row, *column.names.values()]
            for cell in cells:
                yield from (one for one in cell.split(_SENTENCE_END) if one.shown)


def _is_in_sentence(call: Call, made: Made) -> bool:
    return call in made and call.macro in ("figure", "interval", *_COMPARISONS)


def _read(block: Block, part: Part, made: Made, names: Names) -> _Sentence:
    text = " ".join(block.text.replace("’", "'").split())
    text = re.sub(r"(?<=[A-Za-z]) \d+(?:\.\d+)+", "", text)  # A version belongs to its name.
    text = re.sub(" ?([<>]) ?", lambda sign: " is below " if sign[1] == "<" else " is above ", text)
    for mark in MARKS.findall(text):
        call = part.calls.get(mark)
        if not (call and _is_in_sentence(call, made)):
            continue
        if call.macro == "figure" and isinstance(name := made[call][0].value, str):
            text = text.replace(mark, name)
        elif call.words:  # compare() prints only one of its wordings.
            text = re.sub(f"(?<={mark})[^{END}]*", "", text)
    text = text.replace(END, "")
    sentence, end = _Sentence(), 0
    for found in sorted((*names.find(text), *MARKS.finditer(text)), key=re.Match.start):
        sentence.text += text[end : found.start()].lower()
        end, call = found.end(), part.calls.get(found[0])
        if found.re is not MARKS:
            sentence.names[len(sentence.text)] = found[0].lower()
            sentence.text += "N"
        elif call and _is_in_sentence(call, made):
            sentence.shown[len(sentence.text)] = _Shown(call, made[call][:2])
            sentence.text += "W" if call.macro in _COMPARISONS else "F"
        elif not call or call.macro in ("measured", "holds"):
            sentence.text += BRANCH
        elif call.macro != "claim":
            sentence.text += "X"
    sentence.text += text[end:].lower()
    return sentence


def _misplaced(sentence: _Sentence, names: Names) -> Iterator[_Problem]:
    for at, (call, figures) in sentence.shown.items():
        for kind, own in names.of(figures[0]).items():
            named = {i: name for i, name in sentence.names.items() if name in names.by_kind[kind]}
            if len(figures) > 1:
                other = names.of(figures[1]).get(kind, set())
                if call.macro != "difference" and _is_turned(sentence, at, named, own, other):
                    cause = f"{call.macro}() speaks of {figures[0].name}, but the sentence does not"
                    yield _Problem(call, cause, "Swap its figures: the first is the subject.")
                continue
            owners = {named[i] for i in _owners(sentence, at, named, kind)}
            owners = owners or names.by_kind[kind].intersection(sentence.headings)
            if own and owners and not _is_theirs(figures[0], kind, owners, names):
                yield _Problem(
                    call,
                    f"{call.subject} is of {min(own)}, but the sentence gives it to {min(owners)}",
                    "Show the figure that you mean, or let name() say whose it is.",
                )


def _owners(sentence: _Sentence, at: int, named: dict[int, str], kind: str) -> list[int]:
    """Where the names stand that the figure may belong to. Names of other kinds become K."""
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
    sentence: _Sentence, at: int, named: dict[int, str], first: set[str], second: set[str]
) -> bool:
    """Whether the words around a comparison have its second figure for their subject."""
    start, end = sentence.text.rfind(",", 0, at), (sentence.text + ",").find(",", at)
    sides = {
        i: name in first for i, name in named.items() if start < i < end and name in first ^ second
    }
    if len(sides) == 2:
        return list(sides.values()) == [False, True]
    return any(
        is_first
        and pattern(rf"(?:than|{_THAN}|于) ?(?:on |that of )?$").search(sentence.text, 0, i)
        for i, is_first in sides.items()
    )


def _untrue(sentence: _Sentence, names: Names) -> Iterator[_Problem]:
    for source in _CHANGES:
        for found in pattern(source).finditer(sentence.text):
            new, old = (sentence.shown[found.start(which)] for which in ("new", "old"))
            if _are_comparable(new, old):
                yield from _tested(new.call, new.figures[0], old.figures[0], found["word"], False)
    for source in _COMPARING:
        for found in pattern(source).finditer(sentence.text):
            if operands := _operands(sentence, found, names):
                yield from _tested(*operands, found["word"], bool(found["negated"]))


def _operands(sentence: _Sentence, phrase: re.Match[str], names: Names) -> _Operands | None:
    if not (standard := pattern(_STANDARD).match(sentence.text, phrase.start("rest"))):
        return None
    named = [name for at, name in sentence.names.items() if at in range(*standard.span())]
    return _between_figures(sentence, phrase, standard, names) or (
        _between_names(sentence, phrase, named[0], names) if named else None
    )


def _between_figures(
    sentence: _Sentence, phrase: re.Match[str], standard: re.Match[str], names: Names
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
    own = pattern(rf"(?:(?!{_JOIN})[^,.。])*(?=[,.。]| is | was )").match(sentence.text, at)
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
    sentence: _Sentence, phrase: re.Match[str], standard: str, names: Names
) -> _Operands | None:
    """As in "rapidocr lost more than Tesseract: A against B", or "W lower than Tesseract's"."""
    shown = sentence.shown.values()
    pairs = [one for one in shown if one.call.macro == "difference"] or [
        _Shown(one.call, [*one.figures, *other.figures])
        for one, other in combinations(shown, 2)
        if _are_comparable(one, other)
    ]
    if len(pairs) != 1:
        return None
    call, figures = pairs[0]
    fits = [_fits(standard, figure, names) for figure in figures]
    clause = pattern(rf"[,:]|{_JOIN}").split(sentence.text[: phrase.start()])[-1]
    if sum(fits) == 1 and _is_plain(f"{clause} {phrase['about']}", figures[0], names):
        return _Operands(call, figures[fits.index(False)], figures[fits.index(True)])
    return None


def _fits(name: str, figure: Figure, names: Names) -> bool:
    return any(name in own for own in names.of(figure).values())


def _are_comparable(one: _Shown, other: _Shown) -> bool:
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
        text = pattern(_LOSING).sub(" ", text)
    return not any(map(str.isalpha, pattern(_PLAIN).sub("", text)))


def _sort_of(figure: Figure) -> str:
    return "time" if is_time(figure) else "loss" if re.search(_LOSSES, key_of(figure)) else ""


def _tested(call: Call, one: Figure, other: Figure, word: str, negated: bool) -> Iterator[_Problem]:
    judging = _JUDGING.get(_sort_of(one), {})
    way = next((way for way, words in judging.items() if pattern(words).match(word)), None)
    way = way or direction_of(word)
    if not (way and isinstance(one.value, int | float) and isinstance(other.value, int | float)):
        return
    if (way * (one.value - other.value) > 0) == negated:
        values = f"{one.name} is {one.text('en')} and {other.name} is {other.text('en')}"
        macro = f'{{{{ compare("{one.name}", "{other.name}") }}}}'
        remedy = f"Reword it, or let the data choose the word: {macro}."
        yield _Problem(call, f'"{"not " * negated}{word}" is not true: {values}', remedy)
