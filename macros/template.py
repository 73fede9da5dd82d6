"""A page's text, read as prose with macro calls in it.

Pages use a small part of Jinja: calls with literal arguments, `if` and `call`. There are no
variables or arithmetic, so every figure is one that the checks can see. Each tag is parsed alone,
so one run reports all that are broken. Jinja is then given only the statements and never the
prose, where it would take {#id} for a comment.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import jinja2

from eval.results import Fault, Figure
from macros import registry
from macros.checks.page import Call, Part
from macros.context import Context, MacroError
from macros.prose import Prose, Tag
from ocr_omission.errors import OcrOmissionError

_compile = cache(jinja2.Template)


@dataclass
class Rendered:
    text: str = ""
    made: dict[Call, list[Figure]] = field(default_factory=dict)
    lists: dict[Call, dict[str, list[str]]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)


class Template:
    def __init__(self, file: Path, text: str, first_line: int = 1, plain: bool = False) -> None:
        """`plain` text, such as a title, is not Markdown."""
        self.file = file
        prose = Prose(text, first_line, plain)
        self._calls: dict[str, Call] = {}
        self.part = Part(first_line, prose.source, prose.blocks, self._calls)
        self.faults: list[Fault] = []
        self._passages: list[list[str | Call]] = [[]]
        """What stands between one statement and the next."""
        self._statements: list[tuple[int, str]] = []
        for piece in prose.pieces:
            if isinstance(piece, str):
                self._passages[-1].append(piece)
            else:
                self._add_tag(piece)
        self._compiled = self._join_passages() if self._statements else None

    def render(self, context: Context) -> Rendered:
        rendered = Rendered()

        def run(call: Call, caller: Callable[[], str] | None = None) -> str | bool:
            arguments = call.arguments | ({"caller": caller} if caller else {})
            own = replace(context, form=call.form, shown=[], lists={})
            try:
                value = registry.run(call.macro, own, arguments)
                if not isinstance(value, bool if call.macro in registry.CONDITIONS else str):
                    raise MacroError(f"{call.subject} gave {value!r}. Make it return its text.")
            except (OcrOmissionError, ValueError) as error:
                rendered.faults.append(self._fault(call.line, error))
                return ""
            rendered.made[call], rendered.lists[call] = own.shown, own.lists
            return value

        def passage(index: int) -> str:
            return "".join(p if isinstance(p, str) else str(run(p)) for p in self._passages[index])

        if self._compiled:
            calls = list(self._calls.values())
            rendered.text = self._compiled.render(run=run, calls=calls, passage=passage)
        else:
            rendered.text = "".join(map(passage, range(len(self._passages))))
        return rendered

    def _add_tag(self, tag: Tag) -> None:
        if tag.error:
            self.faults.append(self._fault(tag.line, tag.error))
        elif not tag.call:
            self._add_statement(tag.line, tag.statement)
        else:
            call = self._calls[tag.mark] = replace(tag.call, form=tag.form)
            if tag.statement:
                index = len(self._calls) - 1
                self._add_statement(tag.line, f"{tag.statement} run(calls[{index}])")
            else:
                self._passages[-1].append(call)

    def _add_statement(self, line: int, statement: str) -> None:
        self._statements.append((line, statement))
        self._passages.append([])

    def _join_passages(self) -> jinja2.Template | None:
        # Each statement starts a line, so that Jinja's line number says which one is wrong.
        code = "{{ passage(0) }}" + "".join(
            f"{{% {statement} %}}{{{{ passage({index})\n}}}}"
            for index, (_, statement) in enumerate(self._statements, 1)
        )
        try:
            return _compile(code)
        except jinja2.TemplateSyntaxError as error:
            if not self.faults:
                line, _ = self._statements[min(error.lineno, len(self._statements)) - 1]
                remedy = "Close each {% if %} with {% endif %}, and {% call %} with {% endcall %}."
                self.faults.append(Fault(self.file, line, "Blocks do not pair up", remedy))
            return None

    def _fault(self, line: int, error: Exception) -> Fault:
        cause, _, remedy = str(error).partition(". ")
        return Fault(self.file, line, cause.rstrip("."), remedy)
