"""Checks that the claims on a page are true, and that their words are not copied as text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from eval.results import Fault, Results
from eval.results.claims import Claim
from macros.checks.page import Call, Page
from macros.checks.text import as_read

_WORD = re.compile(r"[A-Za-z-]{4,}|[一-鿿]{2}")
# Fewer long words than this could stand in any sentence.
_DISTINCTIVE = 3


def check_claims(
    made: Sequence[tuple[Path, Call]], claims: Mapping[str, Claim], results: Results
) -> Iterator[Fault]:
    places: dict[str, dict[Path, list[int]]] = defaultdict(lambda: defaultdict(list))
    for file, call in made:
        if call.macro == "claim":
            places[call.arguments["name"]][file].append(call.line)
    for name, files in places.items():
        if broken := claims[name].broken_by(results):
            listed = "; ".join(
                ", ".join(f"{file.name}:{line}" for line in sorted(set(lines)))
                for file, lines in files.items()
            )
            file, lines = next(iter(files.items()))
            remedy = f"Reword it to fit the data, and declare its new meaning. See {listed}."
            yield Fault(file, lines[0], str(broken), remedy)


def check_untied(pages: Sequence[Page]) -> Iterator[Fault]:
    """Find a claim's words without its macro, which would stay after the claim became false."""
    claims = {
        page.file: [
            call for part in page.parts for call in part.calls.values() if call.macro == "claim"
        ]
        for page in pages
    }
    wordings: dict[str, set[str]] = defaultdict(set)
    for calls in claims.values():
        for call in calls:
            if len(_WORD.findall(call.words)) >= _DISTINCTIVE:
                wordings[_folded(call.words)].add(call.arguments["name"])
    for page in pages:
        tied = {call.arguments["name"] for call in claims[page.file]}
        own_words = [_folded(call.words) for call in claims[page.file]]
        untied = {
            words: min(names)
            for words, names in wordings.items()
            if not names & tied and not any(words in own for own in own_words)
        }
        for part in page.parts if page.is_whole else ():
            for block in part.blocks:
                text = block.text.lower().replace("\n", " ")
                for words in filter(text.__contains__, untied):
                    yield Fault(
                        page.file,
                        block.line_at(text.index(words)),
                        f'"{words}" is a claim elsewhere, and tied to nothing here',
                        f'Write {{{{ claim("{untied[words]}", "{words}") }}}}, '
                        "or use other words if you mean something else.",
                    )


def _folded(words: str) -> str:
    return as_read(words).lower()
