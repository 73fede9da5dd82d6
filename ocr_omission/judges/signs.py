"""Signs and ticks that the output drops or changes, and struck-out text that it gives as live."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ocr_omission.model.alignment import Alignment, Difference
from ocr_omission.model.finding import Remark
from ocr_omission.model.reading import BEYOND_DOUBT
from ocr_omission.model.signs import ANY_SIGN, EMPTY_BOX, TICK, signs_in
from ocr_omission.model.words import Span, letters_of

_STRUCK = Remark(
    "It is struck out on the page, but not in the output", "页面上已划掉，输出中却没有标明"
)
_LIVE = Remark("It is struck out in the output, but not on the page", "输出中被划掉，页面上却没有")
_REACH = 12


def judge(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = alignment.ours, alignment.theirs
    signs, given = dict(signs_in(ours)), dict(signs_in(theirs))
    on_page = {(ours[span[0]].page, sign) for span, sign in signs.items()}
    for span, sign in signs.items():
        word, line, link = (
            ours[span[0]],
            alignment.line_of(span[0]),
            alignment.link_of_ours.get(span[0]),
        )
        if line.source in ("ink", "output") or word.confidence < BEYOND_DOUBT or sign == ANY_SIGN:
            continue
        if link:
            if link.how == "instead" and link.ours == span and given.get(link.theirs) != sign:
                yield Difference("changed", range(*span), range(*link.theirs), change="sign")
            continue
        if sign in (TICK, EMPTY_BOX):
            # Boxes that are all empty say nothing, and nor do ticks that serve as bullets.
            is_bullet = word.gap == "\n" and letters_of(line.text)
            chosen = (word.page, TICK) in on_page and not is_bullet
            if not (
                line.exact and (chosen or {(word.page, TICK), (word.page, EMPTY_BOX)} <= on_page)
            ):
                continue
        if word.style != "struck" and _is_amid_kept_text(alignment, span):
            lost = Difference(
                "changed", range(*span), (), word.confidence, output="", change="sign"
            )
            yield replace(lost, is_ornament=_is_ornament(alignment, span, sign))
    yield from _added(alignment, given)
    yield from _struck_out(alignment)


def _is_ornament(alignment: Alignment, span: Span, sign: str) -> bool:
    """Say whether it is a bullet, or the square that ends a proof."""
    ours, word = alignment.ours, alignment.ours[span[0]]
    is_last = span[1] == len(ours) or ours[span[1]].gap == "\n"
    if sign in (TICK, EMPTY_BOX):
        return sign == EMPTY_BOX and is_last and ours[span[0] - 1].text in ".。"
    is_bullet = word.gap == "\n" and not is_last and ours[span[1]].gap == " "
    return is_bullet and sign == ">" and ours[span[1]].text.isalpha()


def _is_amid_kept_text(alignment: Alignment, span: Span) -> bool:
    """A sign that is lost with its words is reported with them."""
    ours, line = alignment.ours, alignment.ours[span[0]].line
    sides = range(span[1], min(len(ours), span[1] + _REACH)), range(span[0] - 1, -1, -1)[:_REACH]
    beside = [next((at for at in side if letters_of(ours[at].text)), None) for side in sides]
    nearest = [at for at in beside if at is not None]
    in_line = [at for at in nearest if ours[at].line == line]
    return all(at in alignment.link_of_ours for at in in_line or nearest)


def _added(alignment: Alignment, given: dict[Span, str]) -> Iterator[Difference]:
    """Between two words that are neighbours in a line of a PDF's own text."""
    links = alignment.link_of_theirs
    for (start, end), sign in given.items():
        if (
            sign in (ANY_SIGN, EMPTY_BOX)
            or start in links
            or start - 1 not in links
            or end not in links
        ):
            continue
        if sign == "$" and (
            alignment.theirs[end].gap or not alignment.theirs[end].text[0].isdigit()
        ):
            continue  # TeX that was not closed
        left, right = links[start - 1].ours[1] - 1, links[end].ours[0]
        line = alignment.line_of(left)
        in_line = alignment.theirs[start].gap != "\n" and alignment.theirs[start].style in (
            "",
            "code",
        )
        if right == left + 1 and line is alignment.line_of(right) and line.exact and in_line:
            box = alignment.ours[right].box
            page = alignment.ours[right].page
            yield Difference(
                "changed", (), range(start, end), text="", change="sign", box=box, page=page
            )


def _struck_out(alignment: Alignment) -> Iterator[Difference]:
    ours, theirs = alignment.ours, alignment.theirs
    differing = [
        link
        for link in sorted(alignment.links)
        if (ours[link.ours[0]].style == "struck") != (theirs[link.theirs[0]].style == "struck")
        and alignment.line_of(link.ours[0]).exact
    ]
    for (_, is_struck), run in groupby(
        differing, key=lambda link: (ours[link.ours[0]].line, ours[link.ours[0]].style == "struck")
    ):
        links = list(run)
        words = [word for link in links for word in range(*link.theirs)]
        span = range(links[0].ours[0], links[-1].ours[1])
        yield Difference(
            "changed", span, words, remark=_STRUCK if is_struck else _LIVE, change="sign"
        )
