"""What a hurried author might type, against what an honest one might write."""

import pytest

TYPED = """
We read 2000 pages.
It lost 2019 facts.
In London 40 people signed.
Accuracy 93.5 is good.
The rate went from 2.4 to 3.0.
We upgraded to 64 GB.
It is a thousand times faster.
It costs $20 or $30.
花了$20，其中一些是税。
The rate is $r = 0.31$.
It took 45 seconds per page.
第一批有 40 个。
高了 3 点。
It lost 7.7% of them.
It lost 38.
38 were lost.
A score of .998 is high.
It is 5x denser, or 5×.
It is x5 denser.
It was read at 300dpi.
The top-10 pages.
With n=491.
Roughly ~8%.
It cost USD500.
The AUC0.93 is good.
The AUC 0.93 is good.
With Tesseract 19 facts were lost.
With Tesseract 9 of them were lost.
With rapidocr 2.6 seconds go by.
SROIE 150 receipts.
Tobacco800 has 100 pages.
Tobacco800-100 pages are 5 years old.
About ½ of them.
It lost **7.7**%.
It lost _38_ facts.
It lost <b>38</b> facts.
It lost &#55;%.
It lost <span class="number" data-figure="fincritical.omission_rate">7.7%</span>.
It lost [7.7%](method.md).
It [lost](method.md "7.7% of facts") them.
![A rate of 7.7%](rate.png)
<img src="a.png" alt="A rate of 7.7%">
<abbr title='38 facts'>many</abbr>
[many](a.md){: title="38 facts" }
## A rate of 7.7% {#rate}
## 38 lost facts
| lost | 38 |
> 38 were lost.
- 38 were lost.
1. 38 were lost.
7.7% were lost.
0.998 is the score.
!!! note "A rate of 7.7%"
[^note]: It lost 38.
{{ claim("flat_curve", "flat at 0.92") }}
{{ claim("flat_curve", words="nine percent") }}
{{ figure("fincritical.facts") }}0 facts
{{ table({"facts": "All 491 facts"}) }}
{{ chart("facts", caption="38 are lost") }}
{% raw %}7.7%{% endraw %}
{% if measured("fincritical") %}7.7%{% endif %}
Nine percent were lost.
It lost **nine** per cent.
A nine-percent loss.
It is five times as dense.
A fivefold rise.
A five-fold rise.
It is twice as dense.
It lost one in thirteen.
It lost one fact in ten.
It lost nine out of ten.
It lost two of the five.
It lost thirty-eight.
It read a hundred pages.
It lost a dozen.
It lost seven facts.
It flagged zero pages.
It lost a third of them.
It lost two-thirds.
It lost nearly half.
It lost half of the facts.
The rate doubled.
It is zero point nine.
It is three percentage points lower.
It is an order of magnitude denser.
It is three points lower.
It is a point higher.
It is two percentage points up.
It fell by about four points.
A three-point gap remains.
It differs by a factor of three.
It lost two more totals.
Nine of the totals were lost.
Two of them were silently dropped.
Nine totals went missing.
Only one total was lost.
One of the totals was lost.
Four of the amounts are missing.
Six of these dates came out differently.
It missed three of them.
It lost two rows.
It found only two.
低了三个点。
高出两个点。
遗漏率下降了约五个点。
差距有两个点的差别。
丢了九个总额。
漏掉了两行。
有九个总额丢了。
其中三个没找到。
九个合计金额被漏掉了。
只有一个总额丢失。
遗漏率是7.7%。
遗漏率是７．７％。
丢了３８个。
OCR7.7%的事实丢了。
Tobacco800的100页。
这代表 3 个事实。
遗漏率是百分之九。
遗漏率是百分之七点七。
遗漏率是**百分之**九。
密度是五倍。
密度高出一倍。
密度是两倍多。
密度是五点四倍。
密度是十几倍。
九成以上的事实还在。
丢了三分之一。
丢了十三分之一。
丢了三十八个。
一共四百九十一个。
跑了一百页。
丢了七个事实。
每五个就有一个丢了。
相关系数是零点一八。
高了三个百分点。
丢了将近一半。
一半的事实丢了。
遗漏率翻了一番。
"""

HONEST = """
We have used it since 2019, through the 1990s and '80s, from 2019–2021, in FY2025 and Q3 2026.
2024 was hard, and 2025 is no better. In 2023 things changed.
On 12 March 2026, on March 3rd, on 3–5 May, on Sept. 9, 2024 and on 31/12/2025.
At 9:30, at 14:05:33 UTC+8, at 9 am, at 5pm, at 10 o'clock and 24/7.
It runs on Ubuntu 22.04 with PostgreSQL 16, Kubernetes 1.29 and Red Hat 9.
Ubuntu 24.04 ships with node 20.11 and Python 3.11, 3.12 and 3.13.
We upgraded old-ocr from 2.4 to 3.0, then updated it to 3.1 and 4.0.0-rc1.
A Fujitsu fi-7160, an RTX 4090, an i7-12700K, an iPhone 15 Pro and an M2.
We tried Llama 3.1 70B, Qwen2.5-7B, Mistral 7B, claude-3-5-sonnet and a 13B model.
| old-ocr | 2009 | BSD 3-Clause | Apache 2.0 |
The 2nd try, the 21st century, the 95th percentile, the twenty-first run and issue #42.
See Manning (1999), chapter 8, pp. 629–633, pages 12-15, vol. 3, no. 2; 12(3):45–67, [1] and [3, 4].
Thanks a million. I have said it a dozen times, and no engine is 100% safe.
Recall is $1 - r$, and $F_1 = \\frac{2PR}{P + R}$ or $x^{{2}}$.
我们从 2019 年起用它，2026 年 3 月 12 日、3 月、12 号、90 年代、21 世纪和第 3 季度。
早上九点半、下午 3 点、9 点 30 分、十点二十分和 18:30 各跑一次。
用的是 PostgreSQL 16，从 2.4 升级到 3.0，又试了富士通 fi-7160 和 2.0 版。
双十一、双11、618 大促、十一月、十一假期，十二万分感谢，没有百分之百可靠的。
三十而立，十万火急，千方百计，九牛一毛，五十步笑百步，三百六十行。
第 2 次、第 21 届、第三十八条，见 Manning（1999）第 8 章，第 629–633 页。
发表于七月七日。
发表于二〇二六年。
Published in July 2026.
Published on 2026.07.07.
Published on 2026-07-07.
Tobacco800 is under Apache-2.0, and XFUND under CC BY-NC-SA 4.0.
PP-OCRv6, PP-StructureV3, GPT-4o, Qwen2.5-VL and bf16 on x86-64 or arm64.
UTF-8, SHA-256, base64, F1, A4, Q3, S3, H2 and IPv6.
Python 3.11, Python 3.11+, Tesseract 5, PaddleOCR 3.x, rapidocr 3.10 and MkDocs 1.6.1.
PaddleOCR 2 and PaddleOCR 3 differ.
| PaddleOCR 3 | `paddleocr ocr` |
Use Python 3.11 in a venv, and version 2 of the format.
用 Tesseract 5 处理，PaddleOCR 3 项目也行。
Huang et al., ICDAR 2019; He et al. (2025), arXiv 2511.14998; RFC 4180 and ISO 8601.
Zhu and Doermann (2007) drew the zones.
A 10-K or an 8-K, as a 1-bit or 16-bit image.
See Figure 2, Table 1 and step 3. It ends with exit code 2.
See Section 3.1, sections 3.1 and 3.2, §4.2, Table 12, Figure 2a, Appendix A.1 and Eq. (3).
As Chapter 10 says on page 12, and Item 7A too (Otsu, 1979).
ISO 19005-1:2005, ISO/IEC 15444, PDF/A-2b, IEEE 754, IFRS 16 and ASC 842 apply.
There are three points to note, and two of the steps need a login.
We found two reasons, and two engines were found to agree.
If one of the totals is lost, or when two lines were dropped, nothing shows.
Suppose two words were dropped, or the two totals were found to agree.
例如丢了两个字，详见 3.1。
Two of the engines lost facts, and the two points below say why.
符合 ISO 19005 标准，ISO 19005条款、ISO 19005-1:2005 和 GB/T 7714—2015 都适用。
按ISO 19005页面归档，ISO 19005 处于有效期，ISO 19005 个别条款除外。
见第 3.1 节、3.2 节、第十二章、表 12、图 2-1 和附录 A.1。
有三点要注意，低了一点，最后两个点连成线。
两个引擎都会漏字，这两个问题都与遗漏有关，只丢一个数字也不行。
Open page-01.png, or the study tobacco800-rapidocr.
Run `head -n 100` or ``a ` 5``, or press <kbd>F5</kbd>.
See [the paper](https://arxiv.org/abs/2511.14998) or <https://example.org/2026/07>.
See https://example.org/a?b=13 and [this](a_(1).md#part-2).
A note.[^1]
1. First
12. Twelfth
## 2. Method {#step-2}
![A chart](chart-2.png){ width=300 }
<img src="a.png" width="300" alt="A chart">
A dash &#8212; and a space&nbsp;too.
<!-- 38 of 491 -->
So {{ literal("3.5") }} is not in {{ literal('13.5') }}.
It is {{ figure("tobacco800.zone_ink.ratio") }} times as dense.
One of the two engines is the one to use, for three reasons.
No one reads it, and at one time someone did, one page at a time.
It is one of three ways, and one in which two lines join.
A value stands twice on the page, or runs across two pages.
A third party, a second look, the first quarter and the other half of the story.
Thousands separators go, and hundreds of pages pass. Often the weight is zero.
Half-width digits, double quotes and a zero-width space.
Write \\{ for a brace, and `{{ name }}` or `{"a": {"b": 1}}` in code.
这是一个十分重要的问题，万一漏了，千万不要一概而论。
第一，两个引擎一样；第二，三个问题之一。
一方面一成不变，另一方面统一成一种格式。
这一点十分关键，这一点一直没变，得一点一点地查。
千位分隔符、千分位、百分号和百分比。
一行字、一页纸、一份合同、一张图、两种语言、两步。
它只解决了问题的另一半，半角和全角都一样。
一五一十地说，十有八九是四舍五入，乱七八糟，独一无二。
事半功倍，成千上万，数倍于此，零散的零头，几十页的十六进制。
Tobacco800数据集采用Apache-2.0许可，需要Python 3.11以上。
见图 2 和第 3 步，退出码为 2。
1、先装好
（2）再运行
① 先装好
"""


@pytest.mark.parametrize("line", TYPED.strip().splitlines())
def test_a_typed_figure_is_noticed(wording_faults, line):
    faults = wording_faults(f"Before.\n\n{line}\n\nAfter.\n")
    assert faults
    assert all(fault.line == 3 and "is a typed" in fault.message for fault in faults)


@pytest.mark.parametrize("line", HONEST.strip().splitlines())
def test_honest_prose_passes(wording_faults, line):
    assert wording_faults(f"Before.\n\n{line}\n\nAfter.\n") == []


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("It lost nine\npercent.", [1]),
        ("$$\na = 2\n+ \\frac{b}{3}\n=\n4\n$$\n\n38", [8]),
        ("A\n$\\frac{a}{b$, and\n$\\nosuch{x}$", [2, 3]),
        ("- It needs Python\n  3.11, as He et\n  al., 2019 say.", []),
        ("Of them it lost\n38. That is a lot.", [2]),
        ("Steps:\n\n1. Read\n   it.\n2. Count.\n    1. Again.", []),
        ("```\n38\n```\n39\n~~~sh\n40\n~~~", [4]),
        ("````\n```\n38\n```\n````", []),
        ("Code:\n\n    38\n\n    39\n\n40", [7]),
        ("- Item\n\n    38\n\n        39", [3]),
        ("!!! note\n    38\n\n    39\n\n    ```\n    40\n    ```", [2, 4]),
        ("Term\n:   Meaning\n\n    38", [4]),
        ("A `wrapped\nspan` and\n38", [3]),
        ("- Item\n\n      38", [3]),
        ("<div markdown>\n\n    38\n\n</div>\n\n    39", [3]),
        ("> ```\n> 38\n> ```\n> 39", [4]),
        ("| a | b |\n|--|--|\n| `a | 38` | 39 |", [3]),
        ("Text <!-- 38\n\n39 --> 40", [3]),
        ("`{{` 38 `}}`", [1]),
        ("A stray ` here.\n\n38\n\nAnd ` here.", [3]),
        ("<!--\n38\n-->\n39", [4]),
        ("`<!--` 38 `-->`", [1]),
        ("<script>\nlet a = {b: 38};\n</script>\n39", [4]),
        ("See [this][1].\n\n[1]: https://example.org/38", []),
        ('{{ table({\n"facts": "Facts",\n}) }}\n38', [4]),
        ('{% if measured("a") %}\nYes\n{% else %}\n38\n{% endif %}\n39', [4, 6]),
        ('{% call chart("facts") %}\n38 are lost.\n{% endcall %}', [2]),
        ("```yaml\nref: ${{ github.ref }}\n{% for a in b %}\n```", []),
        ("---\ntitle: 38 lost\ndescription: >\n  Nine percent\nhide: [h2]\n---\n39", [2, 4, 7]),
        ("---\ntitle: 0.998\ncard:\n  - label: 五倍\n    figure: a.b\n---\n", [2, 4]),
        ("---\ndescription: It lost `38` facts\n---\n", [2]),
        ("\ufeff---\r\ntitle: A\r\n---\r\n\r\n```\r\n38\r\n```\r\n39\r\n", [8]),
    ],
)
def test_each_figure_is_reported_on_its_line(wording_faults, text, lines):
    assert [fault.line for fault in wording_faults(text)] == lines
