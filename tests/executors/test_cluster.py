import sys
from pathlib import Path

import pytest
from PIL import Image

from ocr_omission.decode.sources import PageSource, pages_of
from ocr_omission.errors import UnavailableError
from ocr_omission.executors import open_executor
from tests.executors.stand_ins import act, darkness, eventually


def test_a_cluster_that_loses_a_worker_gives_the_local_results(cluster, tmp_path, monkeypatch):
    # Relative paths mean nothing in the workers' folders.
    monkeypatch.chdir(tmp_path)
    sources = []
    for name in ("one.pdf", "two.tif", "three.pdf"):
        first, *rest = (Image.new("L", (40, 40), 9 * n + len(name)) for n in range(8))
        first.save(name, save_all=True, append_images=rest)
        sources += pages_of(Path(name))
    with open_executor(1) as local:
        expected = dict(local.run(darkness, [(s, s, 0) for s in sources]))

    results = {}
    with open_executor(scheduler=cluster.address) as executor:
        for source, result in executor.run(darkness, [(s, s, 0.2) for s in sources]):
            results[source] = result
            if len(results) == 5:
                cluster.kill_a_worker()
        assert results == expected
        assert len(set(results.values())) == 24

        page, gone = sources[0], PageSource("gone.png", Path("gone.png"))
        tasks = [("crash", page, "crash"), ("gone", gone, "a"), ("fine", page, "a")]
        results = dict(executor.run(act, tasks))
        assert "crashed its worker" in results["crash"].reason
        assert "gone.png" in results["gone"].reason
        assert results["fine"] == "a"
    eventually(lambda: not list(cluster.homes[1].glob("ocr-omission-*")))

    with open_executor(scheduler=cluster.address) as executor:
        outcomes = executor.run(darkness, [(s, s, 0.2) for s in sources])
        next(outcomes)
        cluster.kill_the_scheduler()
        with pytest.raises(UnavailableError, match=cluster.address):
            list(outcomes)


def test_a_run_takes_its_own_files_off_workers_that_still_hold_them(cluster, tmp_path):
    import distributed

    def hold_all(dask_worker):
        # As the traceback that Dask logs for a broken transfer does.
        dask_worker.held = list(dask_worker.data.values())

    def copies():
        return {path.read_bytes() for home in cluster.homes for path in home.glob("ocr-omission-*")}

    ending, other = tmp_path / "ending.png", tmp_path / "other.png"
    with open_executor(scheduler=cluster.address) as staying:
        with open_executor(scheduler=cluster.address) as executor:
            for shade, (path, runner) in enumerate([(ending, executor), (other, staying)]):
                Image.new("L", (40, 40), shade).save(path)
                list(runner.run(darkness, [(s, s, 0) for s in pages_of(path)]))
            with distributed.Client(cluster.address) as client:
                client.run(hold_all)
            assert copies() == {ending.read_bytes(), other.read_bytes()}
        assert copies() == {other.read_bytes()}
    assert not copies()


def test_a_bad_address_is_named():
    pytest.importorskip("distributed", reason="needs the dask extra")
    with pytest.raises(UnavailableError, match="No Dask scheduler answers at nonsense://"):
        open_executor(scheduler="nonsense://")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "ocr_omission.executors.cluster", raising=False)
    with pytest.raises(UnavailableError, match=r"\[dask\]"):
        open_executor(scheduler="nonsense://")
