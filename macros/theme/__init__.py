"""The site's look: `overrides` is laid over Material, and `parts` are put into pages' text."""

import base64
import re
from functools import cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from ocr_omission.cache import Cache, cache_key

FOLDER = Path(__file__).parent


class _Compiled(jinja2.BytecodeCache):
    """Caches compiled templates, as compiling takes longer than filling them."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := Cache().get(self._key(bucket)):
            bucket.bytecode_from_string(base64.b64decode(stored))

    def dump_bytecode(self, bucket: Bucket) -> None:
        Cache().put(self._key(bucket), base64.b64encode(bucket.bytecode_to_string()).decode())

    def _key(self, bucket: Bucket) -> str:
        settings = bool(bucket.environment.autoescape), sorted(bucket.environment.extensions)
        return cache_key("template", jinja2.__version__, settings, bucket.key)


class _WithoutIcons(jinja2.FileSystemLoader):
    """A loader that does not list Material's thousands of icons, which is slow."""

    def list_templates(self) -> list[str]:
        names = {
            file.relative_to(folder).as_posix()
            for folder in self.searchpath
            for entry in Path(folder).glob("[!.]*")
            for file in (entry, *entry.rglob("*"))
            if file.is_file()
        }
        return sorted(names)


_parts = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDER / "parts"),
    bytecode_cache=_Compiled(),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def quickened(env: jinja2.Environment, folders: list[str]) -> jinja2.Environment:
    env.loader, env.bytecode_cache = _WithoutIcons(folders), _Compiled()
    return env


@cache
def light_colours() -> dict[str, str]:
    """Return the light scheme's colours, by the name of their CSS variable."""
    sheet = (FOLDER / "overrides/assets/page.css").read_text("utf-8")
    return dict(reversed(re.findall(r"--(\w+): (#\w+);", sheet)))


def render_part(template: str, /, **values: object) -> Markup:
    return Markup(_parts.get_template(template).render(values))
