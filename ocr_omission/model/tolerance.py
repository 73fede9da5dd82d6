"""Which findings `--max-loss` may pass: lost or changed words that are no number or negation."""

import re
from itertools import product

from ocr_omission.model.finding import Finding

_NEGATIONS = """
    no not nor none never neither nothing nobody nowhere cannot without except unless un non minus
    nicht nichts kein(e[mnrs]?)? nie niemals niemand nirgends weder ohne außer
    ne n pas jamais sans aucune? rien ni nul(le)? sauf nunca jamás sin nada nadie ning[uú]n[oa]?
    não nem sem nenhuma? mai senza né nessun[oa]? niente niet geen nooit zonder
    inte ikke ej ei nie bez değil yok tidak bukan không δεν όχι μην не нет ни без никогда
    [وف]?(لا|لم|لن|ليست?|غير|بدون|دون) نه نیست نمی[^ ]* هیچ [וש]?(לא|אין|בלי|ללא) नहीं 안
"""
_NUMBERS = r"""
    zero nil one two three four five six seven eight nine ten eleven twelve \w+teen(th)?
    (twen|thir|for|fif|six|seven|eigh|nine)t(y|ieth) (hundred|thousand|\w+illion|dozen)(s|th)?
    first second (third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|quarter)s? eleventh twelfth
    half once twice double triple
    null eins zwei drei vier fünf sechs sieben acht neun elf zwölf \w*(zehn|hundert|tausend)
    \w*(zwanzig|dreißig|(vier|fünf|sech|sieb|acht|neun)zig) (million|milliard)(en?|s)?
    zéro deux trois quatre cinq sept huit neuf dix onze douze vingts? trente \w+[an]ante cents?
    mille cero dos tres cuatro cinco seis siete ocho nueve diez doce veinte
    cien(to)? mil mill(ón|ones)
"""
# Slow to compile, and most runs do not need it.
_DECISIVE_WORD = (
    rf"(?i)\b({'|'.join((_NEGATIONS + _NUMBERS).split())})(?!\w)|n['’]t\b|(?-i:\b[IVX]{{2,}}\b)"
    r"|[不无無未非没沒否勿莫않없못]|아니|ない|ません|ไม่"
)
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis", "de", "a", "не")


def may_be_tolerated(finding: Finding) -> bool:
    """Say whether a finding may pass as a small loss. Text that we cannot read may be a number."""
    if not finding.words or not (finding.kind == "text" or finding.change == "word"):
        return False
    return all(
        part.text and not _is_decisive(part.text, part.output or "")
        for part in finding.parts or [finding]
    )


def _is_decisive(printed: str, given: str) -> bool:
    both = f"{printed} {given}"
    if any(map(str.isnumeric, both)) or re.search(_DECISIVE_WORD, both):
        return True
    words = {*re.findall(r"\w{3,}", both.lower())}
    return any(prefix + word in words for prefix, word in product(_NEGATING_PREFIXES, words))
