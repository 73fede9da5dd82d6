"""Sentences with figures in them. In [right|wrong], the first builds and the second must not."""

import re
from dataclasses import replace

import pytest

from eval.results import load
from macros.checks.meaning import check_meaning
from macros.checks.names import Names
from macros.checks.wording import check_page
from macros.context import Context
from macros.labels import Labels
from macros.registry import MACROS
from macros.source import Source

FIGURES = {
    "R": ("funsd-rapidocr.omission_rate", 0.1),
    "T": ("funsd-tesseract.omission_rate", 0.5),
    "S": ("sroie-rapidocr.omission_rate", 0.2),
    "U": ("sroie-tesseract.omission_rate", 0.4),
    "O": ("fincritical.omission_rate", 0.077),
    "L": ("funsd-rapidocr.silent_rate", 0.02),
    "Q": ("funsd-rapidocr.quality", 0.991),
    "P": ("funsd-tesseract.quality", 0.951),
    "N": ("funsd-rapidocr.not_found", 300),
    "M": ("funsd-tesseract.not_found", 1500),
    "F": ("funsd-rapidocr.facts", None),
    "G": ("funsd-rapidocr.pages", 149),
}


@pytest.fixture(scope="module")
def faults_in(repo, tmp_path_factory):
    results, labels = load(repo / "content"), Labels.load(repo / "content")
    for name, value in FIGURES.values():
        study, _, key = name.partition(".")
        figure = results.figure(name)
        results.figures(study)[key] = replace(figure, value=value or figure.value)
    names = Names(results, lambda key: labels.find(key).wording if key in labels else {})
    file = tmp_path_factory.mktemp("page") / "page.md"

    def faults(text):
        text = re.sub(r"\$([A-Z])", r"{{ figure(@\1) }}", text)
        text = re.sub(r"<(\w+) (\w)(\w)>", r"{{ \1(@\2, @\3) }}", text)
        file.write_text(re.sub(r"@(\w)", lambda one: f'"{FIGURES[one[1]][0]}"', text), "utf-8")
        source, context = Source(file, "en"), Context(results, labels, "en")
        filled = source.fill(context)
        typed = check_page(source.page, MACROS, names, filled.shown)
        meant = check_meaning(source.page, filled.made, names)
        return [*source.faults, *filled.faults, *typed, *meant]

    return faults


PLACED = r"""
Tesseract fails to find [$T|$R] of the facts.
Tesseract 的遗漏率达到 [$T|$R]。
rapidocr missed [$R and Tesseract $T|$T and Tesseract $R].
On SROIE, [$S|$R] of the facts were lost.
SROIE's receipts lost [$S|$R].
It lost [$S|$R] on SROIE.
[$S|$R] of the facts on SROIE were not found.
The rate was [$S|$R], on SROIE.
SROIE is an old data set, and it loses [$S|$R].
On SROIE, our rate is [$S|$R].
On SROIE, rapidocr missed $S and Tesseract [$U|$T].
Tesseract missed $T on FUNSD and [$U|$S] on SROIE.
The rates are $R on FUNSD and [$S|$T] on SROIE.
It is $R with rapidocr and [$T|$S] with Tesseract.
The rates are [$R|$T] (rapidocr) and $T (Tesseract).
rapidocr and Tesseract missed [$R and $T|$T and $R].
They missed [$R and $S|$S and $R] on FUNSD and SROIE, respectively.
Unlike rapidocr, Tesseract missed [$T|$R].
rapidocr is fast, but Tesseract missed [$T|$R].
rapidocr beat Tesseract's [$T|$R].
**Tesseract** missed [$T|$R] of [the facts](a.md).
Tesseract is worse than expected: it lost [$T|$R].
[$T|$R] of the facts were missed by Tesseract.
Tesseract 的表现比较差，漏了 [$T|$R]。
We used $G [FUNSD|SROIE] forms and $S of the SROIE receipts.
我们用了 $G 页 [FUNSD|SROIE] 表单。
RapidOCR\nmissed [$R|$T].
{{ figure("funsd-tesseract.engine") }} missed [$T|$R].
{{ claim("flat_curve", "Tesseract is flat") }} at [$T|$R].
For Tesseract the interval is {{ interval([@T|@R]) }}.
rapidocr 漏了 [$R，Tesseract 漏了 $T|$T，Tesseract 漏了 $R]。
Tesseract漏了[$T|$R]。
在 SROIE 上，有 [$S|$R] 的事实没找到。
SROIE 的遗漏率是 [$S|$R]。
[$S|$R] 是 SROIE 上的遗漏率。
在 SROIE 上，rapidocr 漏了 $S，Tesseract 漏了 [$U|$T]。
rapidocr 和 Tesseract 分别漏了 [$R 和 $T|$T 和 $R]。
FUNSD、SROIE 上的遗漏率分别是 [$R、$S|$S、$R]。
遗漏率是 [$R|$T]（rapidocr）和 $T（Tesseract）。
与 rapidocr 不同，Tesseract 漏了 [$T|$R]。
对于 Tesseract，这个数字是 [$T|$R]。
| Engine | Lost |\n|--|--|\n| Tesseract | [$T|$R] |
| Engine | FUNSD | SROIE |\n|--|--|--|\n| rapidocr | $R | [$S|$R] |
- Tesseract: [$T|$R]
## Tesseract lost [$T|$R]
"""

COMPARED = """
Ours, $R, is [lower|higher] than the $S on SROIE.
$R is much [less|more] than $S.
The $R on FUNSD is [smaller|greater] than SROIE's $S.
rapidocr's $R is [below|above] Tesseract's $T.
Tesseract's $T [exceeds|is under] rapidocr's $R.
It lost $T, [more|less] than rapidocr's $R.
It lost $R, which is still [better|worse] than the $T of Tesseract.
$R is [no higher|no lower] than $S.
$T [>|<] $R
Switching engines [cut|raised] the rate from $T to $R.
$R [isn't|is] higher than $S.
Ours is $R. That is [lower|higher] than the $S on SROIE.
Ours is $R, and is [lower|higher] than the $S on SROIE.
At $R, the rate on FUNSD is [lower|higher] than on SROIE, at $S.
rapidocr ($R) lost [fewer|more] facts than Tesseract ($T).
Tesseract loses [more|less] than rapidocr: $T against $R.
rapidocr does [better|worse] than Tesseract ($R vs. $T).
Silent loss, $L, is [lower|higher] than the omission rate of $R.
It lost $N of $F facts, [fewer|more] than Tesseract's $M.
The rate [rose|fell] from $R to $T.
The rate [dropped|climbed] sharply, to $R from $T.
It is $R, [down|up] from $S.
On FUNSD $R is lower than $T, and on SROIE $S is [lower|higher] than $U.
rapidocr's rate is <difference RT> [lower|higher] than Tesseract's.
rapidocr's rate is <difference TR> [lower|higher] than Tesseract's.
rapidocr's rate is [<compare RT>|<compare TR>] than Tesseract's.
Tesseract lost [<ratio TR>|<ratio RT>] as many facts as rapidocr.
Tesseract lost <ratio TR>[| times] as many.
我们的 $R [低|高]于 SROIE 上的 $S。
我们的结果是 $R，比 SROIE 的 $S [低|高]。
我们的结果是 $R，比 SROIE 上的 $S 还要[低|高]得多。
遗漏率为 $R，明显[小|大]于 Tesseract 的 $T。
Tesseract 的 $T [超过了|不及] rapidocr 的 $R。
$R [不高于|不低于] $S。
$R 并不比 $S [高|低]。
rapidocr（$R）比 Tesseract（$T）漏得[少|多]。
rapidocr 的遗漏率（$R）[低|高]于 Tesseract（$T）。
rapidocr 的 $R [优|劣]于 Tesseract 的 $T。
遗漏率从 $R [升|降]到 $T。
遗漏率由 $T [下降|上升]至 $R。
rapidocr 比 Tesseract [低|高]了 <difference RT>。
rapidocr 比 Tesseract [<compare RT>|<compare TR>]。
Tesseract 是 rapidocr 的 [<ratio TR>|<ratio RT>]。
"""

HONEST = """
Moving away from Tesseract got us $R.
With Tesseract gone, the rate is $R.
取代 Tesseract 的引擎漏了 $R。
It is $R on rapidocr's output and $T on Tesseract's.
With Tesseract 5.3 and rapidocr 3.10 the rates were $T and $R.
After we dropped Tesseract, the rate was $R.
After we dropped Tesseract the rate was $R.
Without Tesseract we lose only $R.
We left Tesseract behind, and now lose $R.
弃用 Tesseract 后，遗漏率是 $R。
换掉 Tesseract 之后遗漏率是 $R。
It lost $R, far less than on SROIE.
It lost $R, and SROIE was no better.
Unlike on SROIE, the rate is $R.
SROIE is harder, and the forms lost only $R.
SROIE lost $S, against $R here.
On SROIE the rate is $S, against $R on the forms.
On SROIE rapidocr missed $S, against PaddleOCR's $O.
On FUNSD it lost $R, where the original study reported $O.
With rapidocr, we did not reach the original study's $O.
Tesseract lost $T, and the other engine $R.
Tesseract was worse, and the best engine lost $R.
Tesseract lost $M of the $F facts.
Tesseract read all $G pages.
rapidocr did better than Tesseract, which lost $T.
rapidocr, which is faster than Tesseract, missed $R.
rapidocr is better, and leads Tesseract with only $R.
rapidocr beat Tesseract with $R.
It beats Tesseract, losing only $R.
Compare rapidocr's $R with Tesseract.
rapidocr missed $R where Tesseract missed $T.
From $R with rapidocr, it goes to $T with Tesseract.
The rate is $R for rapidocr against Tesseract's $T.
On FUNSD and SROIE the rates range from $R to $U.
rapidocr and Tesseract lost between $R and $U.
{% if holds("flat_curve") %}rapidocr lost $R{% else %}Tesseract lost $T{% endif %}.
rapidocr, missing $R, found more facts than Tesseract, missing $T.
rapidocr ($R lost) has higher confidence than Tesseract ($T lost).
With $R lost, rapidocr is more accurate than Tesseract with $T.
rapidocr lost $R, and Tesseract's rate is higher than the $S on SROIE.
rapidocr ($R) costs more than Tesseract ($T).
It lost $N facts on more than $G pages, and read $G pages with more than $N faults.
On $G pages, more than $N facts were lost.
The rate is $R, and is as high as $S on SROIE.
Replacing Tesseract brings the rate to $R.
Tesseract cannot match the $R.
The $R makes Tesseract look bad.
换成 Tesseract 后，遗漏率从 $R 上升到了 $T。
Of the $F facts, rapidocr lost fewer than $M.
The quality is $Q, above the $P of Tesseract, yet $R were lost.
It read $G pages, over $F facts.
rapidocr lost $R and Tesseract $T, both higher than the original study.
rapidocr lost $R and Tesseract $T, and lower is better.
The more it reads, the better: $T becomes $R.
Text under a stamp scores $P, against $Q elsewhere.
It went from $T to $R, as the resolution rose.
rapidocr 比 Tesseract 好，只漏了 $R。
它漏了 $R，比 SROIE 上少。
除了 SROIE，别处都是 $R。
和 SROIE 不同，这批页面漏了 $R。
SROIE 更难，表单只漏了 $R。
Tesseract 漏了 $T，另一个引擎漏了 $R。
在 FUNSD 上漏了 $R，原研究是 $O。
rapidocr 漏了 $R，比 Tesseract（$T）多找到不少事实。
rapidocr 漏了 $R，置信度也比漏了 $T 的 Tesseract 高。
rapidocr 漏了 $R，速度高于漏了 $T 的 Tesseract。
$G 页里，超过 $N 个事实没找到。
比例从 $T 变成 $R，其中大多是误识。
rapidocr 漏了 $R，Tesseract 漏了 $T，越低越好。
"""


def versions(line):
    line = line.replace("\\n", "\n")
    return [re.sub(r"\[([^][|]*)\|([^][|]*)\]", side, line) for side in (r"\1", r"\2")]


@pytest.mark.parametrize("line", PLACED.strip().splitlines())
def test_a_figure_is_held_against_the_name_beside_it(faults_in, line):
    right, wrong = versions(line)
    assert faults_in(right) == []
    assert any("the sentence gives it to" in fault.message for fault in faults_in(wrong))


@pytest.mark.parametrize("line", COMPARED.strip().splitlines())
def test_a_comparison_is_held_against_its_figures(faults_in, line):
    right, wrong = versions(line)
    assert faults_in(right) == []
    assert len(faults_in(wrong)) == 1


@pytest.mark.parametrize("line", HONEST.strip().splitlines())
def test_what_is_not_wrong_builds(faults_in, line):
    assert faults_in(line) == []


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("It lost $R. We read 149 pages.", "G"),
        ("它漏了 $R。我们读了 149 页。", "G"),
        ("On FUNSD, Tesseract lost 50.0%.", "T"),
        ("On FUNSD, Tesseract lost 50%.", "T"),
        ("On FUNSD, Tesseract lost fifty per cent.", "T"),
        ("在 FUNSD 上，Tesseract 漏了百分之五十。", "T"),
        ("It lost $O, and that 7.7% is much.", "O"),
        ("It lost $O, or $r = 7.7\\%$.", "O"),
    ],
)
def test_a_number_that_reads_as_a_figure_is_refused_with_its_macro(faults_in, line, figure):
    [fault] = faults_in(line)
    assert fault.is_certain
    assert f'figure("{FIGURES[figure][0]}")' in fault.remedy


@pytest.mark.parametrize(
    ("line", "macro"),
    [
        ("Pages were scanned at 200 dpi. It lost $R.", "figure"),
        ("It lost $R. There are 3 things to know.", "figure"),
        ("It lost $R, and Tesseract 12.", "figure"),
        ("It lost twice as many.", "ratio"),
        ("It is 3 points lower.", "difference"),
        ("低了三个点。", "difference"),
        ("是它的 2 倍。", "ratio"),
    ],
)
def test_any_other_number_is_a_doubt(faults_in, line, macro):
    [doubt] = faults_in(line)
    assert not doubt.is_certain
    assert f'{macro}("STUDY.NAME"' in doubt.remedy


@pytest.mark.parametrize(("engine", "doubts"), [("rapidocr", 0), ("Tesseract", 1)])
def test_a_card_is_held_against_its_label(faults_in, engine, doubts):
    page = f"---\ncard:\n  - figure: @R\n    label: lost by {engine}\n---\n"
    assert len(faults_in(page)) == doubts
