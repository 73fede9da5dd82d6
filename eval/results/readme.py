"""Figures in the README and the developers' manual, which no build renders.

They are marked as <!--figure NAME-->7.7%<!--/-->, and their intervals with `interval`.
"""

import re
from pathlib import Path

from eval.results.store import Results

_MARKED = re.compile(r"(<!--(figure|interval) ([\w.-]+)-->).*?(<!--/-->)")


def files_with_figures(project: Path) -> list[Path]:
    files = project / "README.md", project / "docs/dev/accuracy.md"
    return [file for file in files if file.is_file()]


def with_current_figures(text: str, results: Results) -> str:
    def current(marked: re.Match[str]) -> str:
        start, kind, name, end = marked.groups()
        figure = results.figure(name)
        shown = figure.text("en") if kind == "figure" else figure.interval_text("en")
        return f"{start}{shown or ''}{end}"

    return _MARKED.sub(current, text)
