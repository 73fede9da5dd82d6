"""However `measure` ends, each study and its records stay a matching whole, old or new."""

import json
import multiprocessing
import random
import shutil
import signal
import time
from itertools import count

import pytest
from PIL import Image

from eval.results import load
from tests.faults import stand_ins
from tests.faults.stand_ins import PAGES, VALUES, box_of

OLD, NEW = 1, 2
STUDIES = {"all": PAGES, "some": 3}
PROCESSES = multiprocessing.get_context("forkserver")
# Loaded once, and not by each of some two hundred runs.
PROCESSES.set_forkserver_preload(
    [
        stand_ins.__name__,
        *("ocr_omission.cli.terminal", "eval.measure.run", "eval.measure.study"),
        *("eval.measure.changes", "eval.results.readme", "ocr_omission.decode.image"),
    ]
)


def start(folder, release=NEW, **faults):
    process = PROCESSES.Process(target=stand_ins.measure, args=(folder, release), kwargs=faults)
    process.start()
    return process


def finish(process):
    process.join(120)
    return process.exitcode


def releases(folder):
    """The engine release that each study stands on, once it is seen to be whole."""
    results = load(folder / "content")
    assert (results.faults, set(results.studies)) == ([], set(STUDIES))
    for name, study in results.studies.items():
        lost = (folder / "content" / study.records).read_text().count("unboxed")
        assert lost == int(study.versions["quick"]) * STUDIES[name]
    return [int(results.studies[name].versions["quick"]) for name in STUDIES]


def pinned(folder):
    files = (folder / "content").rglob("[!.]*.*")
    return {file.name: file.read_bytes() for file in files}


def reads(folder):
    log = folder / "reads.txt"
    return len(log.read_text().splitlines()) if log.exists() else 0


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "content").mkdir()
    (folder / "content/studies.toml").write_text(
        "format = 1\n"
        + "".join(
            f'[studies.{name}]\ncorpus = "funsd"\nengine = "quick"\nfirst = {pages}\n'
            'metrics = ["omission", "outcomes", "quality"]\n'
            for name, pages in STUDIES.items()
        )
    )
    (data := folder / "data/funsd").mkdir(parents=True)
    words = [{"text": value, "box": box_of(row)} for row, value in enumerate(VALUES)]
    labels = {"form": [{"label": "answer", "words": [word]} for word in words]}
    for page in range(PAGES):
        Image.new("L", (80, 80), 255 - page).save(data / f"{page}.png")
        (data / f"{page}.json").write_text(json.dumps(labels))
    assert finish(start(folder, OLD)) == 0, (folder / "output.txt").read_text()
    return folder


@pytest.fixture
def copy(original, tmp_path):
    """Makes a project that holds the old results, with nothing cached."""
    names, ignore = count(), shutil.ignore_patterns("cache", "reads.txt", "output.txt")
    return lambda: shutil.copytree(original, tmp_path / str(next(names)), ignore=ignore)


def assert_resumes(folder, rereads):
    assert finish(start(folder)) == 0
    assert releases(folder) == [NEW, NEW]
    assert PAGES <= reads(folder) <= PAGES + rereads


def test_killed_at_fifty_random_moments(copy):
    generator = random.Random(0)
    for attempt in range(50):
        folder = copy()
        # Timed from a page, so that the moments span the run on a machine of any speed.
        pages = generator.randint(0, PAGES)
        process = start(folder, workers=attempt % 5 == 0)
        while reads(folder) < pages and process.is_alive():
            time.sleep(0.001)
        time.sleep(generator.uniform(0, 0.05 if pages in (0, PAGES) else 0.002))
        process.kill()
        finish(process)
        assert set(releases(folder)) <= {OLD, NEW}
        assert_resumes(folder, rereads=2)


def test_killed_at_each_change_to_the_pinned_files(copy):
    seen = set()
    for change in count():
        folder = copy()
        if (status := finish(start(folder, die_at_change=change))) == 0:
            break
        assert status == -signal.SIGKILL
        seen.add(tuple(releases(folder)))
        assert_resumes(folder, rereads=0)
        assert not list((folder / "content").rglob("*.partial"))
    assert seen == {(OLD, OLD), (NEW, OLD), (NEW, NEW)}


@pytest.mark.parametrize("room", [450, 1500], ids=["for the records", "for the results"])
def test_a_disk_without_room_loses_nothing(room, copy):
    folder = copy()
    before = pinned(folder)
    assert finish(start(folder, room=room)) == 2
    assert "Could not write" in (folder / "output.txt").read_text()
    assert pinned(folder) == before
    assert_resumes(folder, rereads=0)


@pytest.mark.parametrize("fault", ["corrupt", "unwritable"])
def test_a_faulty_cache_costs_only_time(fault, copy):
    folder = copy()
    assert finish(start(folder)) == 0
    before = pinned(folder)
    for entry in (folder / "cache").glob("*/*"):
        entry.write_bytes(entry.read_bytes()[:-1])
    if fault == "unwritable":
        # Permissions would not stop root.
        shutil.rmtree(folder / "cache")
        (folder / "cache").touch()
    assert finish(start(folder)) == 0
    assert reads(folder) >= 2 * PAGES
    assert pinned(folder) == before


@pytest.mark.parametrize("studies", [(None, None), ("all", "some")], ids=["same", "different"])
def test_two_runs_at_once_lose_nothing(studies, copy):
    for _ in range(5):
        folder = copy()
        runs = [start(folder, study=study) for study in studies]
        assert [finish(run) for run in runs] == [0, 0]
        assert releases(folder) == [NEW, NEW]
