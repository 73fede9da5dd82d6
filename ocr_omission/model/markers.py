"""What opens a list item or a caption, and what ends a sentence."""

import re

BULLET = re.compile("[•◦▪■●○·‣➢►\ue000-\uf8ff]")
"""A symbol font has private codes."""
LIST_MARKER = re.compile(
    rf"{BULLET.pattern}|[-–—*o](?=\s|$)|[(（\[]?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}}|[一二三四五六七八九十]+)"
    r"(?:[)）\]、]|\.(?![\da-zA-Z]))"
)
CAPTION = re.compile(
    r"(?i)\s*\(?((fig(ure|ura)?|abb(ildung)?|chart|graph|diagram|рис(унок)?|图表?|圖|図"
    r"|tab(le|la|ela|elle|leau)?|exhibit|таблица|表)[\s.]*[A-Z]?[.-]?\d"
    r"|(sources?|notes?|资料来源|数据来源|来源|注)\s*\d?\s*[:：.]|[*†‡])"
)
SENTENCE_END = re.compile(r"[.!?:。！？：؟][”’\"')）]*$")
