"""What a declared study needs, worked out before any page is read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

from eval.corpora import Corpus, LabelledPage, Output, get_corpus
from eval.measure import choice
from eval.metrics import get_metric, parameters_of
from eval.metrics.base import Probe
from eval.stored.declaration import TRUE_TEXT, Declaration
from eval.stored.parameters import Parameter
from ocr_omission.engines import get_engine
from ocr_omission.engines.base import Engine, Identity
from ocr_omission.errors import UnavailableError
from ocr_omission.executors import Executor
from ocr_omission.model.page import OutputBlock


@dataclass(frozen=True)
class Plan:
    name: str
    declaration: Declaration
    corpus: Corpus
    engine: Engine | None
    """None where the output comes with the pages."""
    identity: Identity
    metrics: choice.Metrics
    probes: dict[Probe[Any], dict[str, str]]
    """With the versions that each depends on."""
    data: Path | None
    download: bool
    corpus_versions: dict[str, str]

    @property
    def versions(self) -> dict[str, str]:
        of_probes = {name: v for versions in self.probes.values() for name, v in versions.items()}
        return self.identity.versions | self.corpus_versions | of_probes

    def opened(self, executor: Executor, progress: Callable[[int, int], None]) -> Self:
        """Open the corpus, and keep only the metrics that its pages allow."""
        from ocr_omission.files.outputs import EngineRun

        run = EngineRun(self.engine, self.identity) if self.engine else None
        if (offers := self.corpus.open(run, executor, progress)) is None:
            return self
        if self.declaration.metrics:
            choice.refuse_unless_allowed(self.metrics, offers)
        metrics = choice.allowed(self.metrics, offers)
        used = {probe for metric in metrics.values() for probe in metric.probes}
        probes = {probe: versions for probe, versions in self.probes.items() if probe in used}
        return replace(self, metrics=metrics, probes=probes)

    def pages(self) -> Iterator[LabelledPage]:
        pages = self.corpus.pages(self.data, self.declaration.ids, self.download)
        chosen = islice(pages, self.declaration.first)
        return map(_with_true_text, chosen) if self.identity.engine == TRUE_TEXT else chosen

    def expected_pages(self) -> int:
        """Return the number of pages for the progress bar, or 0 if it is not known yet."""
        known = (self.declaration.first, len(self.declaration.ids or ()), self.corpus.size)
        return min(filter(None, known), default=0)

    @property
    def parameters(self) -> dict[str, Parameter]:
        return parameters_of(self.metrics) | self.corpus.parameters

    @property
    def command(self) -> str:
        """The command that measures this study, in a clone or in a folder made by `init`."""
        data = " --data DIR" if self.corpus.needs_data else ""
        return f"ocr-omission measure --study {self.name}{data}"


def plan_study(name: str, declaration: Declaration, data: Path | None, download: bool) -> Plan:
    """Plan a study, or raise UnavailableError with all that is missing and how to get it."""
    corpus = get_corpus(declaration.corpus, declaration)
    if corpus.needs_data and data is not None and not data.is_dir():
        raise UnavailableError(f"The data folder {data} does not exist.")
    declared = {metric: get_metric(metric) for metric in declaration.metrics}
    metrics = declared or choice.installed_metrics()
    for metric_name, metric in declared.items():
        if "generated" in metric.needs and not corpus.generated:
            raise UnavailableError(
                f"The `{metric_name}` metric publishes a page, so it needs a generated corpus."
            )
    missing: list[str] = []

    @contextmanager
    def noting_what_is_missing() -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            missing.append(str(error))

    with noting_what_is_missing():
        corpus.pages(data, declaration.ids, download)
        of_corpus = corpus.versions()
    with noting_what_is_missing():
        engine, identity = _source_of_output(declaration, corpus, data, download)
    probes = {probe: dict[str, str]() for metric in metrics.values() for probe in metric.probes}
    for probe, of_probe in probes.items():
        with noting_what_is_missing():
            of_probe |= probe.versions()
    if missing:
        raise UnavailableError("\n".join(dict.fromkeys(missing)))
    return Plan(
        name, declaration, corpus, engine, identity, metrics, probes, data, download, of_corpus
    )


def _source_of_output(
    declaration: Declaration, corpus: Corpus, data: Path | None, download: bool
) -> tuple[Engine | None, Identity]:
    if declaration.engine == TRUE_TEXT:
        return None, Identity(TRUE_TEXT, "", {}, {})
    if identity := corpus.supplier(data):
        return None, identity
    engine = get_engine(declaration.engine, declaration.settings)
    identity = engine.identity()
    if engine.needs_download() and not download:
        raise UnavailableError(
            f"{engine.name}'s models have not been downloaded. Naming a study fetches them: "
            "ocr-omission measure --study NAME"
        )
    return engine, identity


def _with_true_text(page: LabelledPage) -> LabelledPage:
    blocks = tuple(OutputBlock(word.text, word.box) for word in page.words)
    return page if page.output else replace(page, output=Output(blocks))
