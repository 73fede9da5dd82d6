"""Code in a line of text: a flag never breaks after its dashes, and a command can be copied."""

import re
from html import unescape

from markupsafe import Markup, escape

from macros.edition import Edition

_BLOCK_OR_CODE = re.compile(r"<pre\b.*?</pre>|<code>([^<]*)</code>", re.DOTALL)
# A longer word must be free to break, or a phone's page would scroll sideways.
_HYPHENATED = re.compile(r"(?<!\S)(?=\S*-)\S{2,28}(?!\S)")
_COMMAND = re.compile(r"<code>([a-z.][^<]*[ (][^<]*)</code>(?!</a>)")


def with_whole_words(html: str) -> str:
    def keep(code: re.Match[str]) -> str:
        if code[1] is None:
            return code[0]
        words = _HYPHENATED.sub(r'<span class="word">\g<0></span>', code[1])
        return f"<code>{words}</code>"

    return _BLOCK_OR_CODE.sub(keep, html)


def with_copy_buttons(html: str, edition: Edition) -> str:
    """Add a button after each command, which Material's script makes copy it."""
    button = Markup('<button class="copy" title="{}" data-clipboard-text="{}"></button>')
    name = edition.say("site_copy")
    return _COMMAND.sub(lambda code: code[0] + str(button.format(name, unescape(code[1]))), html)


def command(text: str, edition: Edition) -> Markup:
    return Markup(with_whole_words(with_copy_buttons(f"<code>{escape(text)}</code>", edition)))
