"""Numbers that measure nothing: dates, times, versions, names, citations, ordinals and idioms."""

from macros.checks.text import pattern

_UNIT = (
    r" *(?:[%‰×个张倍秒元]|份(?!额)|分钟|毫秒|小时|条(?![件款文])|项(?!目)|页(?![面脚眉])|处(?!理)"
    r"|(?:of|in|out of) (?:\d|them)"
    r"|(?i:percent|per cent|points|times|facts|pages|words|seconds|ms|s|x|[kmgt]i?b|dpi)(?![a-z]))"
)
_NO_QUANTITY = rf"(?![.,]?\d|{_UNIT})"
_NO_PLURAL = (
    r"(?! (?!(?:i|wa|ha|doe|a|thi|it|run|need|use|add|support|ship|bring|take|give|make|work|read"
    r"|say|show|seem|come|alway|perhap)s\b)[A-Za-z]+[a-rt-z]s\b| (?:people|rows?|lines?)\b)"
)

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)\b"
)
_YEAR = r"(?:1[89]|20)\d\d"
_DAYS = r"[0-3]?\d(?:st|nd|rd|th)?(?:(?: ?[-–] ?| and | to )[0-3]?\d(?:st|nd|rd|th)?)?"
_SOME = r"\d\d?(?: ?[-–~至到和、] ?\d\d?)*"
_CLOCK = r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?"
_WHEN = (
    rf"{_YEAR}[-/.][01]?\d[-/.][0-3]?\d(?:T{_CLOCK}Z?)?(?!\d)|[0-3]?\d[-/.][0-3]?\d[-/.]{_YEAR}",
    rf"(?:{_DAYS} (?:of )?{_MONTH}|{_MONTH}\.? {_DAYS}{_NO_QUANTITY})(?:,? {_YEAR})?",
    rf"(?:{_MONTH}\.?|[Ii]n|[Ss]ince|[Uu]ntil|[Tt]he|[Oo]ur|[QH][1-4]) {_YEAR}{_NO_QUANTITY}",
    rf"{_YEAR}(?:[-–/](?:{_YEAR}|\d\d)|'?s|[a-d]\b)?{_NO_QUANTITY}{_NO_PLURAL}",
    r"(?:'|(?:[Tt]he|early|late|mid)[ -])\d0s\b|(?:UTC|GMT) ?[-+−]\d\d?(?::\d\d)?",
    rf"{_SOME} ?(?:月|[日号](?![志内后前均])|年代|世纪|季度)",
    rf"{_CLOCK}(?!\d)(?: ?[ap]m\b)?|\d\d?(?:[.–-]\d\d?)? ?(?i:[ap]\.?m\b|o.clock)",
    r"(?:[早晚][上晨]|[上中下]午|凌晨|傍晚|夜里|每[天晚]|[今明昨][天早晚]) ?\d\d? ?[点时]"
    r"(?: ?\d\d? ?分)?|\d\d? ?[点时](?:[半钟整]| ?\d\d? ?分)",
)

_SOFTWARE = (
    "Python|Tesseract|PaddleOCR|RapidOCR|Docling|MinerU|MkDocs|NumPy|pandas|Node(?:.js)?|Java|Rust"
    "|Windows|macOS|Debian|Ubuntu|Fedora|Android|Excel|Chrom(?:e|ium)|Firefox|Postgres|Redis|nginx"
    "|Django|React|Llama|Claude|Gemini|Gemma|Apache(?: License)?|CC[ -]BY(?:-[A-Z]{2})*"
    "|versions?|release|build|版本"
)
_MEASURES = "AUC|CER|WER|BLEU|RMSE|MAE|MSE|SD|CI|QPS|RPS|FPS|ROI|GDP|USD|EUR|GBP|RMB|CNY|JPY|OCR|I"
_VERSION = r"v?\d+(?:\.(?:\d+|x))*"
_BODY = (
    "(?:ISO|IEC|IEEE|RFC|PEP|ANSI|NISO|NIST(?: SP)?|FIPS|DIN|BS|EN|JIS(?: [A-Z])?|ECMA|ITU(?:-T)?"
    "|GB|DA|IFRS|IAS|ASC|ASU|SFAS|CAS|TS|TR|BCP)(?:/[A-Z]+)*"
)
# A name has a capital inside it or, in the middle of a sentence, at its start.
_PRODUCT = (
    rf"(?:(?!(?:{_MEASURES}) )[A-Za-z]+-?[A-Z][A-Za-z]*"
    rf"|(?:(?<=[a-z,] )|(?<=[一-鿿、,(])|(?<=[一-鿿] ))(?!I )[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
)
_SIZE = r"(?:[ -]\d+(?:\.\d+)?[MB]\b)?"
_NAMES = (
    rf"(?i:{_SOFTWARE})[ -]?{_VERSION}(?:-\d\b)?{_NO_QUANTITY}{_SIZE}"
    rf"(?:(?:,| and| or| to| ?[和或到至、]) ?\d+(?:\.\d+)+{_NO_QUANTITY})*",
    rf"{_BODY}[ -]?(?:[A-Z]\.)?\d+(?:[.:—–-]\d+)*(?![.,]?\d| ?%)",
    rf"{_PRODUCT} (?:(?!0){_VERSION}[A-Z]{{0,2}}{_NO_QUANTITY}{_NO_PLURAL}|\d+(?=B\b)){_SIZE}",
    rf"{_VERSION} ?版|\d+(?:\.\d+)?B(?= (?:model|param)| ?(?:模型|参数))",
    r"PDF/[A-Z]+-\d[a-z]?|HTTP/\d(?:\.\d)?|[48]K(?= (?:screen|monitor|display|video)| ?[屏显视])",
    r"(?<![\d.])v?\d{1,3}(?:\.\d+){2,}(?:-?[a-z]+\d*)?|v\d+\.\d+",
    r"[\w/-]*\d[\w-]*\.(?:png|jpe?g|tiff?|pdf|csv|tsv|xlsx|json|toml|xml|txt|md|html)(?![a-z])",
    r"(?:[68]-K|10-[KQ]|20-F|[23]D|[2-6]G|2FA|\d\d?-bit|(?:720|1080)p)(?![A-Za-z])",
    r"(?:8|16|32|64) ?位(?=系统|的|版本|整数|浮点)",
    # Tobacco800, PP-OCRv6, fi-7160, GPT-4.1; but neither top-10, x5, USD500 nor AUC0.93.
    r"(?!(?i:x(?!86|64)|top-?|sub-|under-|over-|usd|rmb|cny|eur)\d)"
    r"(?:[A-Za-z]*[a-z][1-9]\.\d+|[A-Za-z]+\d+|[A-Za-z]+-[1-9]\d*(?:\.\d+)*)"
    r"(?:[A-Za-z_]\d*|-[A-Za-z]+\d*|-\d+(?:\.\d+)?(?![\d.]| [a-z]+s\b))*"
    rf"(?![.,]?\d|\s*[%‰倍]){_SIZE}",
)
_UPGRADE = (
    rf"(?i:(?:up|down)grad|updat|migrat|bump)[a-z]+(?: [\w-]+){{0,3}}? "
    rf"(?:from {_VERSION} )?to {_VERSION}{_NO_QUANTITY}",
    rf"(?:[从由] ?{_VERSION} ?)?(?:[升降]级|更新|迁移)了?[到至为]了? ?{_VERSION}{_NO_QUANTITY}",
)

_PART = r"(?:[A-Z]\.?)?\d{1,4}(?:[.-]\d{1,2}(?!\d))*[a-z]?"
_PLACE = (
    "figure|table|step|section|chapter|appendix|annex|equation|part|clause|item|article|note"
    "|footnote|listing|algorithm|example|exhibit|rule|page|line|column|row|volume|issue|ticket"
    "|phase|stage|round|week|day|level|tier|option|room|port"
)
_SHORT_PLACE = r"(?:figs?|sec|ch|eqs?|pp?|vol|no)\."
_AND = r"(?:,? (?:and|or|to) |, | ?[-–~、和与及至到] ?)"
_POINTERS = (
    rf"(?<!per )(?i:{_PLACE}) (?:{_PART}|\(\d\d?\))(?![a-z]){_NO_QUANTITY}",
    rf"(?i:(?:figure|table|step|section|chapter|equation|clause)s|appendices|{_SHORT_PLACE}|§§?) ?"
    rf"(?:{_PART}(?:{_AND}{_PART})*|\(\d\d?\)){_NO_QUANTITY}",
    rf"(?i:page|line)s {_PART}(?:[-–]| to | and ){_PART}{_NO_QUANTITY}",
    rf"(?i:exit (?:code|status)|exits? with|exit|status code|error code) \d+{_NO_QUANTITY}",
    rf"(?:(?<![代发列报试意])[图表]|步骤|附录|公式|章节|脚注|阶段|方案|端口|退出码[为是]?) ?"
    rf"(?:{_PART}|\(\d\d?\)){_NO_QUANTITY}",
    rf"第 ?{_PART}(?:{_AND}{_PART})*(?![\d.]| ?%)|\d+[-–]\d+ ?页(?=[。,;)])",
    rf"[详参]见 ?\d\d?(?:\.\d\d?)+{_NO_QUANTITY}|\d\d?(?:\.\d\d?)+ ?小?节(?![省约点])",
    r"\d+(?:st|nd|rd|th)\b|#\d+",
)
_CITATIONS = (
    r"arXiv:? ?\d{4}\.\d{4,5}(?:v\d+)?|(?i:doi):? ?10\.\d+/[!-~]+|IS[BS]N:? ?[\dX-]+",
    r"\[\d{1,3}(?:[,–-] ?\d{1,3})*\]",
    r"\d+ ?\(\d+\)(?:[:,] ?\d+(?:[-–]\d+)?)?|\d+: ?\d+[-–]\d+",
)
_IDIOMS = (
    r"(?i:thanks a (?:million|thousand)|a (?:million|thousand) (?:thanks|apologies|words|cuts)"
    r"|one in a million|million[ -]dollar|a million (?:miles|years)|dime a dozen|baker.s dozen"
    r"|a (?:dozen|hundred|thousand|million) times(?! (?:as|more|less|the|[a-z]+er)\b)"
    r"|(?:100%|(?:a|one) hundred per ?cent) (?:sure|certain|safe|agree)"
    r"|[a-z]+ty-(?:first|second|third|[a-z]+th)\b|24/7|24x7|9[ -]to[ -]5|20/20|80/20 rule)",
    r"双 ?(?:十[一二]|1[12])|618(?= ?(?:大促|期间|购物))|996|7 ?[×x*] ?24|十二万?分(?!之|钟)"
    r"|百分之百(?=的?(?:可靠|确定|肯定|安全|同意|放心|把握))|十万八千里|三百六十行|五十步笑百步"
    r"|一百八十度|一五一十|八九不离十|三七二十一|二百五(?!十)|[一二三四五六七八九十]+点[一二三四五]?十[一-龥]?分",
)
# A Chinese phrase may follow a Latin word at once.
_REFERENCE = "(?:(?<![A-Za-z0-9])(?<![0-9][.,])|(?![ -~]))(?:{})".format(
    "|".join((*_IDIOMS, *_UPGRADE, *_WHEN, *_CITATIONS, *_POINTERS, *_NAMES))
)


def without_references(text: str) -> str:
    """The same text, offset for offset, with only the numbers that are quantities."""
    return pattern(_REFERENCE).sub(lambda found: "_" * len(found[0]), text)
