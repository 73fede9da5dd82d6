"""The pairs that are timed, each with its target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from eval.bench import large_jobs, parsed_pdfs
from eval.bench.timing import Cost
from eval.bench.workbench import Workbench

_WORKER_MEGABYTES = 1000


@dataclass(frozen=True)
class Ratio:
    work: str
    measured: float
    against: float
    at_most: float
    unit: str = "s"

    @property
    def met(self) -> bool:
        return self.measured <= self.at_most * self.against

    def as_table_row(self) -> str:
        ratio = self.measured / self.against
        amounts = (f"{amount:.4g} {self.unit}" for amount in (self.measured, self.against))
        cells = (*amounts, f"{ratio:.3f}", f"≤ {self.at_most:.3g}", "yes" if self.met else "NO")
        return f"| {self.work} | {' | '.join(cells)} |"


def _in_turn(
    work: Callable[[], Cost], against: Callable[[], Cost], times: int
) -> tuple[float, float]:
    """Medians of runs that alternate, after one of each that lets Python compile its modules."""
    _, *pairs = [(work().seconds, against().seconds) for _ in range(times + 1)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def _build(bench: Workbench) -> Iterator[Ratio]:
    seconds = _in_turn(lambda: bench.build(bench.article), lambda: bench.build(bench.bare_site), 3)
    yield Ratio("`mkdocs build`, nothing cached / a bare site", *seconds, at_most=3.5)


def _rebuild(bench: Workbench) -> Iterator[Ratio]:
    def edit_and_build() -> Cost:
        for language, sentence in (("en", "A new sentence."), ("zh", "新的句子。")):
            page = bench.folder / bench.article / f"docs/index.{language}.md"
            page.write_text(f"{page.read_text('utf-8')}\n{sentence}\n", "utf-8")
        return bench.build(bench.article, cache=bench.folder / "built")

    seconds = _in_turn(edit_and_build, lambda: bench.build(bench.bare_site), 3)
    yield Ratio("`mkdocs build` after a prose edit / a bare site", *seconds, at_most=2)


def _measure(bench: Workbench) -> Iterator[Ratio]:
    seconds = bench.first_measure.seconds, bench.plain_loop.seconds
    yield Ratio("`measure`, nothing cached / the plain loop", *seconds, at_most=1 / 1.3)
    differing = sum(bench.measured_lines_of(page) != bench.lines_of(page) for page in bench.pages)
    yield Ratio("Pages whose text differs / all", differing, len(bench.pages), 0, "pages")


def _remeasure(bench: Workbench) -> Iterator[Ratio]:
    first = bench.first_measure.seconds
    yield Ratio("`measure` again / its first run", bench.measure().seconds, first, at_most=0.05)


def _check(bench: Workbench) -> Iterator[Ratio]:
    loop = bench.plain_loop.seconds
    cost = bench.run("ocr-omission", "check", "pages", "--ocr", "ocr")
    yield Ratio("`check` on scans with boxes / the plain loop", cost.seconds, loop, at_most=0.5)
    yield Ratio("Its largest worker / 1 GB", cost.largest_process, _WORKER_MEGABYTES, 1, "MB")
    cost = bench.run("ocr-omission", "check", "pages", "--ocr", "ocr", "--no-verify")
    yield Ratio("The same with `--no-verify` / the plain loop", cost.seconds, loop, at_most=0.1)


def _pdf(bench: Workbench) -> Iterator[Ratio]:
    if not bench.data:
        return
    folder = parsed_pdfs.lay_out(bench, bench.page_count)
    for parser, at_most in (("marker", 1), ("docling", 1.5)):
        if peer := parsed_pdfs.pdfmux(folder, parser):
            work = f"`check` on PDFs with {parser.title()}'s output / `pdfmux verify`, CPU"
            ours = parsed_pdfs.check(bench, folder, parser=parser)
            yield Ratio(work, ours.cpu_seconds, peer.cpu_seconds, at_most)


def _repair(bench: Workbench) -> Iterator[Ratio]:
    if not bench.data:
        return
    folder = parsed_pdfs.lay_out(bench, bench.page_count)
    seconds = parsed_pdfs.repair(bench, folder).seconds, parsed_pdfs.check(bench, folder).seconds
    yield Ratio("`repair` / `check`", *seconds, at_most=2)


def _unboxed(bench: Workbench) -> Iterator[Ratio]:
    if not bench.data:
        return
    folder = parsed_pdfs.lay_out(bench, bench.page_count, as_scans=True)
    loop = bench.run("python", "-m", "eval.bench.plain_loop", "pages", "read", within=folder.name)
    scans, work = parsed_pdfs.check(bench, folder), "The same pages as scans / the plain loop, CPU"
    yield Ratio(work, scans.cpu_seconds, loop.cpu_seconds, at_most=0.8)
    yield Ratio("Its largest worker / 1 GB", scans.largest_process, _WORKER_MEGABYTES, 1, "MB")


def _report(bench: Workbench) -> Iterator[Ratio]:
    if not bench.data:
        return
    folder = parsed_pdfs.lay_out(bench, count := 2 * bench.batch_size)
    seconds = (
        parsed_pdfs.check(bench, folder, "--report=r.html").seconds,
        parsed_pdfs.check(bench, folder).seconds,
    )
    yield Ratio(f"`check --report` on {count} pages / the same without it", *seconds, at_most=1.5)


def _compare(bench: Workbench) -> Iterator[Ratio]:
    if not bench.data:
        return
    folder = parsed_pdfs.lay_out(bench, bench.page_count)
    seconds = parsed_pdfs.compare(bench, folder).seconds, parsed_pdfs.check(bench, folder).seconds
    yield Ratio("`compare` on five outputs / `check` on one", *seconds, at_most=2)


def _help(bench: Workbench) -> Iterator[Ratio]:
    seconds = _in_turn(
        lambda: bench.run("ocr-omission", "--help"),
        lambda: bench.run("python", "-c", "import typer"),
        times=11,
    )
    yield Ratio("`--help` / Python importing typer", *seconds, at_most=3)


def _scale(bench: Workbench) -> Iterator[Ratio]:
    _ = bench.plain_loop  # whose output is checked
    sizes = 10 * bench.batch_size, bench.batch_size
    large, small = (
        bench.run("ocr-omission", "check", folder / "pages", "--ocr", folder / "ocr", "--no-verify")
        for folder in map(bench.batch, sizes)
    )
    work = f"`check` on {sizes[0]:,} pages / on {sizes[1]:,}"
    yield Ratio(work, large.seconds, small.seconds, at_most=11)
    yield Ratio(f"{work}, peak memory", large.megabytes, small.megabytes, 1.2, "MB")


def _loop(bench: Workbench) -> Iterator[Ratio]:
    _ = bench.plain_loop  # whose output is checked
    loop = bench.run("python", "-m", "eval.bench.page_loop", "pages", "ocr")
    batch = bench.run("ocr-omission", "check", "pages", "--ocr", "ocr", "--jobs", 1)
    work = "`check_page` in a loop / `check` on one worker"
    yield Ratio(work, loop.seconds, batch.seconds, at_most=1.2)


def _tenfold(
    bench: Workbench, job: Callable[[Path, int], list[object]], size: int, what: str
) -> Iterator[Ratio]:
    large, small = (
        bench.run("ocr-omission", "score", *job(bench.folder / f"{job.__name__}{n}", n))
        for n in (10 * size, size)
    )
    work = f"`score` on {10 * size:,} {what} / on {size:,}"
    yield Ratio(work, large.seconds, small.seconds, at_most=11)
    yield Ratio(f"{work}, peak memory", large.megabytes, small.megabytes, 2, "MB")


def _namesakes(bench: Workbench) -> Iterator[Ratio]:
    return _tenfold(bench, large_jobs.namesakes, 5 * bench.batch_size, "files of one name")


def _one_text(bench: Workbench) -> Iterator[Ratio]:
    pages = max(2, round(0.3 * bench.batch_size))
    return _tenfold(bench, large_jobs.one_text, pages, "pages with one text")


def _long(bench: Workbench) -> Iterator[Ratio]:
    def check(pages: int) -> Cost:
        arguments = large_jobs.one_text(bench.folder / f"long{pages}", pages)
        return bench.run("ocr-omission", "check", *arguments[:3])

    pages = max(2, bench.batch_size // 2)
    large, small = check(10 * pages), check(pages)
    work = f"`check` on one PDF of {10 * pages:,} pages / of {pages:,}"
    yield Ratio(work, large.seconds, small.seconds, at_most=11)
    yield Ratio("Its largest worker / 1 GB", large.largest_process, _WORKER_MEGABYTES, 1, "MB")


ROWS: dict[str, Callable[[Workbench], Iterator[Ratio]]] = {
    "build": _build,
    "rebuild": _rebuild,
    "measure": _measure,
    "remeasure": _remeasure,
    "check": _check,
    "pdf": _pdf,
    "repair": _repair,
    "unboxed": _unboxed,
    "report": _report,
    "compare": _compare,
    "help": _help,
    "scale": _scale,
    "loop": _loop,
    "namesakes": _namesakes,
    "one-text": _one_text,
    "long": _long,
}
