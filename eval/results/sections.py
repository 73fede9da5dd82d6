"""Changing one study in a TOML file, while its other lines and comments stay as they are."""

import re

import tomli

_HEADER = re.compile(r"""\s*\[+\s*studies\s*\.\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))""")


def around(text: str, study: str) -> tuple[str, str, str] | None:
    """What stands before the study's tables, those tables, and the rest.

    A study that is not there has its place by name. None if the file is laid out in another way.
    """
    blocks: list[tuple[str | None, list[str]]] = [(None, [])]
    for line in text.splitlines(keepends=True):
        if header := _HEADER.match(line):
            above, comments = blocks[-1][1], list[str]()
            while above and above[-1].lstrip().startswith("#"):
                comments.insert(0, above.pop())
            blocks.append(("".join(header.groups("")), comments))
        blocks[-1][1].append(line)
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
