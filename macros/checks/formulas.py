"""TeX between dollar signs: where it stands, and its MathML, which browsers draw themselves."""

import html
import re
from functools import cache
from xml.etree.ElementTree import Element

# As in Pandoc, "$20 and $30" is money: a formula has no space inside its ends, and no digit after.
# Chinese has no spaces, so there money is what begins with a digit and runs on into words.
# A sign may also follow its amount, as in "5$/kg and 7$/kg".
FORMULA = re.compile(
    r"(?<![\\$])\$\$(?P<display>(?:\\.|(?!\n[ >]*\n)[^$\\`\x02])+)\$\$"
    r"|(?<![\\$A-Z])\$(?![\s$/),;]|\d[^$\\]*[\u3000-\u9fff\uff00-\uffef])"
    r"(?!(?<=\d\$)[^$\\^_]*\d\$)"
    r"(?P<inline>(?:\\.|[^$\\`\x02])+)(?<![\s(/:])\$(?!\d)",
    re.DOTALL,
)


class FormulaError(ValueError):
    pass


@cache
def as_mathml(tex: str, display: bool = False) -> Element:
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        raise FormulaError("its braces do not pair up")
    try:
        from latex2mathml.converter import convert_to_element

        # A figure's % must not begin a comment, and the library knows `aligned` by another name.
        source = re.sub(r"(?<!\\)%", r"\\%", tex.strip())
        source = re.sub(r"(\\(?:begin|end))\{(?:aligned|gathered)\}", r"\1{align*}", source)
        math = convert_to_element(source, display="block" if display else "inline")
    except ImportError as error:  # `measure` and `review` run without it.
        raise FormulaError("typesetting needs the `site` extra") from error
    except Exception as error:  # The library's errors share no class.
        raise FormulaError("it is incomplete") from error
    for element in math.iter():
        if element.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", element.text or ""):
            raise FormulaError(f"there is no command {element.text}")
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mtext" and element.text:  # The library leaves escapes in text.
            element.text = re.sub(r"\\([%$&#_{}])", r"\1", element.text)
    return math
