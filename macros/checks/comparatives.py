"""Words that say which of two figures is the higher."""

from macros.checks.text import either, pattern

_ADJECTIVES = {1: "higher greater larger bigger more", -1: "lower smaller less fewer"}
_VERBS = {
    1: "above over exceed(?:s|ed|ing)? surpass(?:es|ed)? up_from [高多大]于 超过 超出 高过 多过",
    -1: "below under short_of down_from [低少小]于 不及 不到 不足",
}
_CHANGES = {
    1: "r[io]se[sn]? climb(?:s|ed)? gr[eo]ws? increase[sd]? jump(?:s|ed)? up raise[sd]?"
    " 升高? 涨 提高 增[加长]? 上升",
    -1: "f[ae]ll(?:s|en)? drop(?:s|ped)? decrease[sd]? decline[sd]? shr[ai]nks? down cuts?"
    " reduce[sd]? lower(?:s|ed) 降低? 跌 减少? 下降",
}
_CHINESE_ADJECTIVES = {1: "高 多 大", -1: "低 少 小"}
_SENSES = (_ADJECTIVES, _VERBS, _CHANGES, _CHINESE_ADJECTIVES)
ADJECTIVE, VERB, CHANGE, CHINESE_ADJECTIVE = (either(" ".join(s.values())) for s in _SENSES)
NOT = r"(?P<negated>(?:\b(?:not|no|never)|n't)(?: any| much| [a-z]+ly)? |并?[不未]|没有?)?"


def direction_of(words: str) -> int | None:
    """1 for "much higher", -1 for "lower", and None where the words alone do not tell."""
    found = pattern(f"{NOT}({VERB}|{ADJECTIVE}|{CHANGE}|{CHINESE_ADJECTIVE})")
    ways = {None if no else _way(word) for no, word in found.findall(words.lower())}
    return ways.pop() if len(ways) == 1 else None


def _way(word: str) -> int:
    return 1 if pattern(either(" ".join(s[1] for s in _SENSES))).fullmatch(word) else -1
