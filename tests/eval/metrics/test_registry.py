import subprocess
import sys
from pathlib import Path

import pytest

from eval.metrics import METRICS, get_metric, parameters_of
from eval.results.method import known_constants
from eval.stored import metric_tables


def test_the_metrics_load_no_heavy_library():
    script = (
        "import sys; from eval.metrics import METRICS, get_metric; list(map(get_metric, METRICS));"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "scipy", "cv2", "PIL", "onnxruntime", "rapidocr"} & set(loaded)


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


def test_each_metric_fills_the_stored_table_of_its_name():
    assert METRICS.keys() == metric_tables().keys()
    assert all(issubclass(get_metric(name), metric_tables()[name]) for name in METRICS)


def test_a_build_knows_every_parameter():
    unknown = parameters_of(METRICS).keys() - known_constants().keys()
    assert not unknown, "List it in the `parameters` of the metric's table in eval/stored."


def test_a_build_imports_no_metric():
    script = "import sys, macros.plugin, macros.publish.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "eval.stored" in loaded
    assert not {"eval.metrics", "eval.corpora", "eval.measure"} & set(loaded)
