"""Changing one study in a TOML file, while its other lines and comments stay as they are."""

import re
from itertools import takewhile

import tomli

_HEADER = re.compile(r"""\s*\[+\s*studies\s*\.\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))""")
_OF_ANOTHER_TABLE = re.compile(r"#\s*\[|#.*(?:[-=#*─]{3})")  # commented out, or a banner
_COMMENTED_KEY = re.compile(r"""\s*#\s*[\w."'-]+\s*=""")


def around(text: str, study: str) -> tuple[str, str, str] | None:
    """Split a file into the text before a study's tables, those tables, and the rest.

    A new study is placed in order of name. Return None if the file is laid out in another way.
    """
    blocks: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in text.splitlines(keepends=True):
        if header := _HEADER.match(line):
            blocks.append(("".join(header.groups("")), _pop_introduction(blocks[-1][1])))
        blocks[-1][1].append(line)
    blocks = [part for name, lines in blocks for part in _split_off_comments(name, lines, study)]
    names = [name for name, _ in blocks]
    later = (index for index, name in enumerate(names) if name and name > study)
    start = names.index(study) if study in names else next(later, len(names))
    before = "".join(line for _, lines in blocks[:start] for line in lines)
    own = "".join(line for name, lines in blocks if name == study for line in lines)
    after = "".join(line for name, lines in blocks[start:] if name != study for line in lines)
    others = {k: v for k, v in tomli.loads(text).get("studies", {}).items() if k != study}
    try:
        is_clean = tomli.loads(before + after).get("studies", {}) == others
    except tomli.TOMLDecodeError:
        return None
    return (before, own, after) if is_clean else None


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _pop_introduction(above: list[str]) -> list[str]:
    """Take off the comment that stands directly above a header, if it can be about that table."""
    start = len(above) - len(list(takewhile(_is_comment, reversed(above))))
    if any(_OF_ANOTHER_TABLE.match(line.lstrip()) for line in above[start:]):
        return []
    while start < len(above) and _COMMENTED_KEY.match(above[start]):
        start += 1
    introduction, above[start:] = above[start:], []
    return introduction


def _split_off_comments(
    name: str | None, lines: list[str], study: str
) -> list[tuple[str | None, list[str]]]:
    """Separate the comments after a study's last key from the study, which does not own them."""
    if name != study:
        return [(name, lines)]
    end = max(i for i, line in enumerate(lines) if line.strip() and not _is_comment(line)) + 1
    end += len(list(takewhile(_COMMENTED_KEY.match, lines[end:])))
    end += len(list(takewhile(str.isspace, lines[end:])))
    return [(name, lines[:end]), (None, lines[end:])]
