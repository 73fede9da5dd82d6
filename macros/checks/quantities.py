"""Find the figures in plain English or Chinese text, in digits or in words.

Any digit is a figure unless it is a reference. A number word is one only where it measures
something: "five times" and "thirty-eight facts" are figures, "two reasons" and 一个 are not.
"""

import re

from macros.checks.references import without_references
from macros.checks.text import pattern

_DIGITS = re.compile(r"\d(?:[\d.,/:⁄-]*\d)?%?")

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_UNITS += " sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)}
_ENGLISH_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}

_THREE_TO_TEN = "three|four|five|six|seven|eight|nine|ten"
_LARGE = (
    "eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen|hundred|thousand(?! sep)|[mb]illion"
)
_NUMBER = f"(?:zero|one|two|{_THREE_TO_TEN}|{_LARGE})"
_PART = "(?:third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth|[a-z]+teenth|hundredth)"
_COUNTED = (
    r"(?:(?:lost|missing|omitted|labell?ed|scanned) )?"
    "(?:facts|pages|documents|receipts|filings|scans|losses|omissions|seconds|pixels)"
)
_ROUGHLY = "(?:nearly|almost|about|roughly|around|over|under|than|barely|only)"
_ENGLISH: tuple[str, ...] = (
    rf"(?:{_NUMBER} )*(?:{_NUMBER}|half a) (?:percent|per cent|percentage points?|times)",
    rf"{_NUMBER} ?fold",
    rf"{_NUMBER} (?:and a half|point {_NUMBER})",
    rf"{_NUMBER} (?:[a-z]+ )?(?:in|out of) (?:every |a )?(?!one\b|two\b){_NUMBER}",
    rf"(?:two|{_THREE_TO_TEN}) of (?:the |every )?{_NUMBER}",
    rf"(?:{_NUMBER} )*(?:{_LARGE})(?: {_NUMBER})*",
    rf"(?:zero|{_THREE_TO_TEN}) {_COUNTED}",
    rf"(?:a|an|one) {_PART} (?:of|as)|one {_PART}(?! party)|{_NUMBER} {_PART}s",
    rf"{_ROUGHLY} (?:half(?! (?:of )?the (?:story|problem|answer))|double|triple|twice|a {_PART})",
    rf"half (?:of )?(?:the |all |its |our )*{_COUNTED}",
    r"(?:half|twice) (?:as|the(?! (?:story|work|battle|fun)))",
    r"doubled|tripled|halved|orders? of magnitude",
)
_FEW = f"(?:two|{_THREE_TO_TEN})"
_RESULT = (
    "(?:lost|missed|missing|omitted|dropped|skipped|misread|unread|flagged|found|caught|wrong"
    "|recovered|detected|garbled)"
)
_DATA = (
    "(?:facts|pages|documents|receipts|filings|scans|losses|omissions|totals|amounts|dates|numbers"
    "|digits|words|lines|rows|cells|values|fields|forms|invoices|signatures|misreads|errors)"
)
_MERELY = "(?:only|just|exactly)"
_OF = "of (?:the|these|those|its|our|their|them)"
_GAP = "(?:higher|lower|more|less|fewer|better|worse|above|below|ahead|behind|apart|up|down|short)"
_ENGLISH += (
    # A difference in points, but not "three points to note".
    rf"(?:{_NUMBER}|half a|a) (?:full |whole )?(?:points?|pp) (?:{_GAP}|gap|drop|rise|lead|gain)"
    r"(?<!above)(?<!below)",
    rf"(?<!the )(?<!these )(?:{_NUMBER}|half a) points? (?:above|below)(?= [^ ])",
    rf"(?:(?<=\bby )|(?<=\bup )|(?<=\bdown )|(?<=\bfell )|(?<=\brose )|(?<=\bwithin )"
    rf"|(?<=\bgained )|(?<=\bdropped )|(?<=\blost )|(?<=\bgap of )|(?<=\bgap is ))"
    rf"(?:(?:{_ROUGHLY}|just) )?(?:{_NUMBER}|half a) points?",
    rf"a percentage point|factor of {_NUMBER}|{_FEW} (?:more|fewer) {_DATA}",
    # A small count of what was lost or found, but not "two of the steps need a login".
    rf"(?:{_THREE_TO_TEN}) {_OF} (?:[a-z]+ )?{_DATA}",
    r"(?<!\bif )(?<!\bwhen )(?<!\bsuppose )(?<!\bthe )(?!two [a-z]+ were found)"
    rf"(?:{_FEW}|{_MERELY} one|(?<![a-z] )one(?= of))(?= (?:{_OF} )?"
    rf"(?:(?!(?:and|or|that|which|ways|kinds|reasons|engines)\b)[a-z']+ ){{0,3}}"
    rf"(?:(?:was|were|went|got|ha(?:d|ve|s) been) (?:[a-z]+ly |not |never )?{_RESULT}"
    rf"|are missing|vanished|disappeared|survived))",
    rf"(?:(?<=\blost )|(?<=\bmissed )|(?<=\bomitted )|(?<=\bdropped )|(?<=\bskipped )"
    rf"|(?<=\bmisread )|(?<=\bflagged )|(?<=\bfound )|(?<=\bcaught )|(?<=\bnot find ))"
    rf"(?:(?:{_MERELY} |all )?{_FEW}|{_MERELY} one)(?= {_OF}|(?: [a-z]+)? {_DATA}| ?[.,;]|$)",
)
_IN_ENGLISH = rf"\b(?=[a-z])(?:{'|'.join(_ENGLISH)})\b".replace(" ", "[ -]")
_ENGLISH_HINT = (
    rf"\b(?:{_NUMBER}|{_PART}|half|twice|doubled?|tripled?|halved|magnitude|point)".replace(
        " ", "[ -]"
    )
)

_DIGIT = "一二两兩三四五六七八九壹贰叁肆伍陆柒捌玖"
_NUMERAL = f"[〇零{_DIGIT}十百千万亿拾佰仟]"
# 一 also ends many ordinary words: 统一成, 这一点, 之一.
_ALONE = "(?<![统归唯单专同这那哪之第万逐])"
_CHINESE: tuple[str, ...] = (
    rf"{_NUMERAL}+分之{_NUMERAL}+(?:点{_NUMERAL}+)?",
    rf"(?:{_NUMERAL}+点)?(?:{_NUMERAL}+|半)[多余几]?(?:倍|个?百分点|个数量级)",
    rf"{_ALONE}[{_DIGIT}]成(?!不变|[本功员果为立熟分像绩就长])",
    rf"零点{_NUMERAL}+|{_ALONE}{_NUMERAL}+点[二三四五六七八九]{_NUMERAL}*(?![个种类次])",
    # Idioms are full of numerals, but a quantity has its unit.
    rf"{_ALONE}(?<!{_NUMERAL})(?:[{_DIGIT}][十百千万亿拾佰仟]|十[{_DIGIT}]){_NUMERAL}*"
    r"(?=[多余]?(?:[个条项份张处页行笔次秒元人台]|分钟|小时|毫秒)|[,。;]|$)",
    r"(?<![第几数])[零三四五六七八九十](?:页|秒|[个条项份张处](?:事实|页面|文档|收据|小票|表单|像素))",
    rf"每[三四五六七八九十][个条项页份张][^，。；]{{0,8}}?[有丢漏]了?[{_DIGIT}]",
    r"(?:[近约有]|超过|不到|不足|丢了|漏了|漏掉)一半|(?<![另前后这那])一半(?:的|以上|以下|左右)",
    r"过半|半数|减半|翻了?一?[倍番]",
)
_SMALL = "[二两三四五六七八九十]"
_PIECES = "[个条项处笔张份行页]"
_LOSS = "(?:丢|漏|没找到|未找到|找不到|认错|读错|误识|消失|不见|缺失)"
_CHINESE += (
    rf"(?:(?<=[高低差多少升降涨跌加先后])|(?<=[高低差多少升降涨跌加先后][了出约近])|(?<=[高低差多少升降涨跌][了出][约近]))"
    rf"(?<!至少)(?<!最多)(?<!最后)(?<!然后)(?<!首先)(?:{_NUMERAL}+|半)个多?点(?![位击子])",
    rf"(?:{_NUMERAL}+|半)个点(?=的?(?:差|[降涨增]幅|提升|下降|优势))",
    r"(?<![如若].了)(?<!如果.了)(?<!假设.了)"
    rf"(?:(?<=[丢漏错]了)|(?<=[丢漏]掉)|(?<=[丢漏][掉失读]了)|(?<=遗漏)|(?<=丢失)|(?<=没找到)"
    rf"|(?<=[找检查][到出]了))(?:其中的?)?{_SMALL}{_PIECES}(?!问题|原因|办法|方法|步骤|条件)",
    rf"(?<![第几数这那每哪])(?<!如果)(?<!如果有)(?:{_SMALL}|(?<=只有)一|(?<=其中)一){_PIECES}"
    rf"(?=(?:(?!引擎|模型|工具|数据集|原因|方法|问题|办法|步骤|会|可能|容易|都有|[的是])[^,。;:!?]){{0,6}}{_LOSS}(?!率|原因))",
)
_IN_CHINESE = f"(?![ -~])(?:{'|'.join(_CHINESE)})"
_CHINESE_HINT = f"{_NUMERAL}|[半翻]"


def find_quantities(text: str) -> list[tuple[int, int]]:
    """Where each figure starts and ends, in a paragraph that has been through `as_read`."""
    unwrapped = text.replace("\n", " ")
    # Most paragraphs have no number, and these are much quicker to look for.
    if not (_DIGITS.search(text) or _in_words(unwrapped)):
        return []
    unwrapped = without_references(unwrapped)
    spans: list[tuple[int, int]] = []
    for start, end in sorted(
        x.span() for x in (*_in_words(unwrapped), *_DIGITS.finditer(unwrapped))
    ):
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
    return spans


def _in_words(text: str) -> list[re.Match[str]]:
    lowered = text.lower() if len(text.lower()) == len(text) else text
    found: list[re.Match[str]] = []
    if pattern(_ENGLISH_HINT).search(lowered):
        found += pattern(_IN_ENGLISH).finditer(lowered)
    if not text.isascii() and pattern(_CHINESE_HINT).search(text):
        found += pattern(_IN_CHINESE).finditer(text)
    return found


def value_of(text: str) -> tuple[str, bool] | None:
    """The digits that the text begins with, without separators, and whether they are per cent."""
    if words := re.match(r"(?:([a-z]+)[ -])?([a-z]+)[ -]per ?cent\b", text.lower()):
        parts = [_ENGLISH_VALUES.get(word) for word in words.groups() if word]
        return None if None in parts else (str(sum(filter(None, parts))), True)
    if words := re.match(r"百分之(?:([二三四五六七八九]?)(十))?([一二三四五六七八九]?)", text):
        tens, units = ("零一二三四五六七八九".index(word or "零") for word in (words[1], words[3]))
        return (str(10 * max(tens, bool(words[2])) + units), True) if len(words[0]) > 3 else None
    found = re.match(r"(\d++(?:,\d{3})*+(?:\.\d+)?+)(?![/:,.-]\d)(\s?(?:%|per ?cent\b))?", text)
    return (found[1].replace(",", ""), bool(found[2])) if found else None
