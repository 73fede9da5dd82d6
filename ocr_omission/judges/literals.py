"""Text in which every character counts: addresses, code, and the sign of a charge.

Elsewhere parsers respell punctuation freely. Only a PDF's own text is exact enough for this.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from ocr_omission.layout.cues import MONOSPACED
from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.signs import PLAIN_DASHES
from ocr_omission.model.words import Word, joined, letters_of

_JOINTS = frozenset("_@/:+.#-‐‑–−")
_ADDRESS = re.compile(
    r"(?:https?://|ftp://|www\.|(?<![\d.])10\.\d{4,9}/)[!-~]*[A-Za-z\d]"
    r"|[A-Za-z\d][\w.+-]*@[\w.-]*[A-Za-z\d]"
    r"|[a-z\d][a-z\d.-]*\.(?:(?:com|org|net|edu|gov|io)\b|[a-z]{2}(?=/))(?:/[!-~]*[A-Za-z\d])?"
    r"|^(?:~|\.\.?)?(?:/[\w.-]*\w){2,}"  # a file's path
    r"|^--[a-z]+(?:[-=]\w+)+|^@[A-Za-z]\w+"
    r"|[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+"
    r"|[A-Za-z\d]+\++(?![\w/-])"
    r"|^\(?[A-Z][A-Z\d]{0,3}[-#](?=[.,;)]*$)",  # a blood group or a rating
    re.ASCII,
)
_ASCII_HYPHENS = str.maketrans("‐‑–−", "----")
_LONGEST_ADDRESS = 400
_OPERATOR = re.compile(r"[=*{}\[\]|&<>\\]|\w\(|--\w|\s-[a-z]")
_OPTION = re.compile(r"(?<!\w)--\w")
_CODE_PREFIXES = frozenset("-./~$@#!*&")
_CHARGES = frozenset("+-−–⁺⁻")
_PLAIN = PLAIN_DASHES | str.maketrans("∼˜ˆ∗⁄", "~~^*/", "\"'`‘’“”´\u00ad\u200b")
_LEADER = re.compile(r"([-._=*])\1{3,}")
_PATH = re.compile(r"(?<=[A-Za-z])/")
_REACH = 12
"""Marks of punctuation before and after a line of code."""


def judge(alignment: Alignment) -> Iterator[Difference]:
    layout = alignment.layout
    for number, line in enumerate(alignment.lines):
        if line.exact:
            words = layout.words_in_line(number)
            if _is_code(alignment, words):
                yield from _compared(alignment, _with_closing_lines(alignment, words), True)
                continue
            for literal in (*_addresses(alignment.ours, words), *_charges(alignment.ours, words)):
                yield from _compared(alignment, literal, False)
            for literal in _inline_code(alignment, words):
                yield from _compared(alignment, literal, True)


def _is_code(alignment: Alignment, words: range) -> bool:
    """Say whether a line is code, which takes two of three signs.

    One is too few, since a typed letter is monospaced and some parsers indent ordinary text.
    """
    is_typed = bool(MONOSPACED.search(alignment.line_of(words[0]).setting.font))
    styles = [_is_given_as_code(alignment, at) for at in words if at in alignment.link_of_ours]
    is_given_so = any(styles) if is_typed else bool(styles) and all(styles)
    if is_typed == is_given_so:
        return is_typed
    block = alignment.layout.block_of(words[0])
    has_operator = any(_OPERATOR.search(alignment.lines[n].text) for n in block.lines)
    return has_operator and (is_given_so or block.type == "code")


def _is_given_as_code(alignment: Alignment, at: int) -> bool:
    link = alignment.link_of_ours.get(at)
    return link is not None and alignment.theirs[link.theirs[0]].style == "code"


def _inline_code(alignment: Alignment, words: range) -> Iterator[range]:
    """Yield each part of a line that the output sets as code, with the signs that open it."""
    ours = alignment.ours
    terms = [at for at in words if letters_of(ours[at].text)]
    for is_code, group in groupby(terms, lambda at: _is_given_as_code(alignment, at)):
        run = list(group)
        if is_code and len(run) < len(terms):
            start = run[0]
            while not ours[start].gap and ours[start - 1].text in _CODE_PREFIXES:
                start -= 1
            yield range(start, run[-1] + 1)


def _with_closing_lines(alignment: Alignment, words: range) -> range:
    """Add the lines after it that have only brackets, which no link can place."""
    end = words.stop
    for number in range(alignment.ours[words[0]].line + 1, len(alignment.lines)):
        if alignment.lines[number].text.strip(" )]};,"):
            break
        end = alignment.layout.starts[number + 1]
    return range(words.start, end)


def _addresses(ours: Sequence[Word], words: range) -> Iterator[range]:
    """Yield each address, path, option and name like max_depth or CD4+ that begins in a line."""
    reached = 0
    for joint in words[1:]:
        if joint < reached or ours[joint].text not in _JOINTS or ours[joint].gap:
            continue
        start = next(at for at in range(joint, -1, -1) if ours[at].gap)
        reached = joint + 1
        while reached < len(ours) and (not ours[reached].gap or _is_wrapped(ours, start, reached)):
            reached += 1
        owners = [at for at in range(start, reached) for _ in ours[at].text]
        text = "".join(word.text for word in ours[start:reached]).translate(_ASCII_HYPHENS)
        for found in _ADDRESS.finditer(text[:_LONGEST_ADDRESS]):
            yield range(owners[found.start()], owners[found.end() - 1] + 1)


def _is_wrapped(ours: Sequence[Word], start: int, at: int) -> bool:
    """Say whether the text from `start` goes on in the line that begins with this word."""
    if ours[at].gap != "\n" or ours[at - 1].text not in "/-_=?&#":
        return False
    is_in_path = ours[at - 1].text != "/" and any(word.text == "/" for word in ours[start:at])
    return is_in_path or ours[at].text[:1].islower()


def _charges(ours: Sequence[Word], words: range) -> Iterator[range]:
    """Yield each raised sign with the figure after it, as in s⁻¹, or else the word before it."""
    for at in words[1:]:
        word = ours[at]
        if word.text in _CHARGES and (word.style == "raised" or word.text in "⁺⁻"):
            after = ours[at + 1] if at + 1 in words else None
            if after and after.is_raised and not after.gap:
                # Between two raised figures it is a range of references.
                yield from [range(at, at + 2)] * (not ours[at - 1].is_raised)
            elif not word.gap:
                yield range(at - 1, at + 1)


def _compared(alignment: Alignment, literal: range, is_code: bool) -> Iterator[Difference]:
    """Report a literal whose letters the output keeps, and whose punctuation it changes."""
    ours, theirs = alignment.ours, alignment.theirs
    terms = [at for at in literal if letters_of(ours[at].text)]
    links = [link for at in terms if (link := alignment.link_of_ours.get(at))]
    if not terms or len(links) < len(terms) or any(link.how != "same" for link in links):
        return
    own = range(min(literal.start, links[0].ours[0]), max(literal.stop, links[-1].ours[1]))
    start, end = links[0].theirs[0], links[-1].theirs[1]
    printed = _plain(ours[own.start : own.stop])
    if letters_of(printed) != letters_of(_plain(theirs[start:end])):
        return
    before, after = _marks(theirs, start - 1, -1), _marks(theirs, end, 1)
    given = _plain(theirs[start - before : end + after])
    # TeX draws an underscore as a rule, and a typesetter may add a hyphen at a line's end.
    given = given if "_" in printed else given.replace("_", "")
    unbroken = [ours[at] for at in own if not _is_hyphenation(ours, at, own)]
    ways = [printed, _plain(unbroken)]
    if theirs[start].style != "code" and not _OPTION.search(joined(ours[own.start : own.stop])):
        ways += [way.replace("--", "-") for way in ways]  # a typewriter's dash
    if not is_code:
        has_path = bool(_PATH.search(printed)) and not printed.isupper()
        *ways, given = (_as_address(text, has_path) for text in (*ways, given))
    if "\ufffd" in printed or any(way in given for way in ways):
        return
    start -= min(before, terms[0] - literal.start)
    end += min(after, literal[-1] - terms[-1])
    yield Difference("changed", own, range(start, end), change="word" if is_code else "value")


def _as_address(text: str, has_path: bool) -> str:
    """Drop the case before a URL's path, and the brackets that parsers put around raised text."""
    path = _PATH.search(text) if has_path else None
    start = path.start() if path else len(text)
    return re.sub(r"[][^]", "", text[:start].casefold() + text[start:])


def _is_hyphenation(ours: Sequence[Word], at: int, literal: range) -> bool:
    return ours[at].text in "-‐" and at + 1 in literal and ours[at + 1].gap == "\n"


def _marks(words: Sequence[Word], start: int, step: int) -> int:
    """Count the marks of punctuation from a position onwards."""
    for count in range(_REACH):
        at = start + step * count
        if not 0 <= at < len(words) or letters_of(words[at].text):
            return count
    return _REACH


def _plain(words: Sequence[Word]) -> str:
    text = "".join(word.text for word in words).translate(_PLAIN)
    return _LEADER.sub(r"\1", unicodedata.normalize("NFKC", text).translate(_PLAIN))
