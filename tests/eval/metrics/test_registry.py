import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from eval.metrics import DEFAULT_METRICS, METRICS, get_metric


def test_a_build_loads_every_metric_and_nothing_that_measures():
    script = (
        "import sys, macros.plugin, macros.publish.plugin; from eval.metrics import *;"
        "list(map(get_metric, METRICS)); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert {f"eval.metrics.{name}" for name in METRICS} <= loaded
    libraries = {"numpy", "scipy", "cv2", "PIL", "onnxruntime", "rapidocr", "pypdfium2"}
    ours = {"eval.corpora", "eval.measure", "ocr_omission.check", "ocr_omission.reader"}
    assert not loaded & {*libraries, *ours, "rapidfuzz"}


def test_the_runner_names_no_metric(repo):
    results = [repo / "eval/results" / f"{name}.py" for name in ("figures", "integrity", "writing")]
    for file in [*(repo / "eval/measure").glob("*.py"), *results]:
        assert not [name for name in METRICS if f'"{name}"' in file.read_text()], file


@pytest.mark.parametrize("name", METRICS)
def test_the_code_that_a_probe_depends_on_exists(name, repo):
    places = [Path(place) for probe in get_metric(name).probes for place in probe.code]
    assert not [place for place in places if not (repo / place).exists()]


def test_a_parameter_has_one_value():
    seen = {}
    for name in METRICS:
        for key, value in get_metric(name).all_parameters().items():
            assert seen.setdefault(key, value) == value, key


@pytest.mark.parametrize("name", METRICS)
def test_a_metric_is_defined_in_the_file_of_its_name(name):
    assert get_metric(name).__module__ == f"eval.metrics.{name}"
    assert not inspect.isabstract(get_metric(name))


def test_the_default_metrics_exist():
    assert set(DEFAULT_METRICS) <= set(METRICS)


def test_the_manuals_example_is_measured_and_printed_with_no_other_edit(repo, tmp_path):
    manual = (repo / "docs/dev/measuring.md").read_text("utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    shutil.copytree(repo / "eval", tmp_path / "eval")
    (tmp_path / "eval/metrics/empty_pages.py").write_text(example, "utf-8")
    (tmp_path / "content").mkdir()
    (tmp_path / "content/studies.toml").write_text(
        'format = 1\n[studies.s]\ncorpus = "sample"\nengine = "true-text"\nfirst = 2\n'
        'metrics = ["empty_pages"]\n'
    )

    def python(code):
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)

    python("from ocr_omission.cli.app import app; app(['measure', '--jobs', '1'])")
    figure = "load(Path('content')).figure('s.empty_pages')"
    script = f"from pathlib import Path; from eval.results import load; f = {figure}"
    assert python(f"{script}; print(f.count, f.total)") == "0 2\n"
