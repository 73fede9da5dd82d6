"""Folders that earlier releases' `init` made build unchanged, with the same figures.

Each archive holds such folders, and what that release printed for them: `first_release.tar.xz` is
of commit d8eac60, `second_release.tar.xz` of b486acd, and `third_release.tar.xz`, a site about
tables with its `reviewed.toml`, of 69f8be7. None is ever made again.
"""

import json
import tarfile
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from typer.testing import CliRunner

from eval.results import load
from eval.results.claims import Claims
from macros.charts import CHARTS
from macros.context import Context
from macros.inline import constant, holds
from macros.labels import Labels
from macros.registry import MACROS
from ocr_omission.cli.app import app
from tests.compat.printed import figures_in, printed_by

SITES = [
    ("first", "site", "printed"),
    ("second", "site", "site"),
    ("second", "example", "example"),
    ("third", "table", "table"),
]


def unpack(release, folder):
    with tarfile.open(Path(__file__).with_name(f"{release}_release.tar.xz")) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture(scope="module", params=SITES, ids=lambda site: "-".join(site[:2]))
def site(request, tmp_path_factory):
    release, name, printed = request.param
    unpacked = unpack(release, tmp_path_factory.mktemp("released"))
    return unpacked / name, json.loads((unpacked / f"{printed}.json").read_text("utf-8"))


@pytest.fixture
def folder(site):
    return site[0]


@pytest.fixture
def released(site):
    return site[1]


def test_a_study_of_own_files_keeps_its_figures_and_gains_a_fingerprint(tmp_path, monkeypatch):
    monkeypatch.chdir(unpack("second", tmp_path) / "example")
    before = figures_in(load(Path("content")))
    assert CliRunner().invoke(app, ["measure", "--study", "theirs", "--jobs", "1"]).exit_code == 0
    assert figures_in(load(Path("content"))) == before
    Path("output/statement-1.txt").write_text("Nothing")
    (fault,) = load(Path("content")).faults
    assert fault.message == "study 'theirs' is stale: output changed after it was measured"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("7.9%", "8.0%", None),
        ("7.9%", "3.1%", "7.9% -> 3.1%"),
        ("$", "€", "in another unit"),
        ("Airport", "Station", "added Station; removed Airport"),
    ],
)
def test_old_records_hold_only_a_page_whose_data_changes(old, new, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(unpack("third", tmp_path) / "table")
    assert CliRunner().invoke(app, ["review"]).output == "Nothing to review.\n"
    shops = Path("shops.csv")
    shops.write_text(shops.read_text("utf-8").replace(old, new), "utf-8")
    assert CliRunner().invoke(app, ["measure"]).exit_code == 0
    shown = CliRunner().invoke(app, ["review"]).output
    assert (reason or "Nothing to review") in shown
    assert 'The page "index"' not in shown


def test_its_studies_are_valid_and_give_the_same_figures(folder, released):
    results = load(folder / "content")
    assert results.faults == []
    now = figures_in(results)
    assert {name: now.get(name) for name in released["figures"]} == released["figures"]


def test_released_names_keep_their_meaning(folder, released):
    content = folder / "content"
    claims = Claims.load(content).by_name
    context = Context(load(content), Labels.load(content), "en", claims=claims)
    assert set(released["macros"]) <= set(MACROS)
    assert set(released["charts"]) <= set(CHARTS)
    assert {name: holds(context, name) for name in released["claims"]} == released["claims"]
    constants = {name: constant(context, name) for name in released["constants"]}
    assert constants == released["constants"]


def test_it_builds_with_the_same_numbers_at_the_same_addresses(folder, released):
    build(load_config(str(folder / "mkdocs.yml"), strict=True))
    now = printed_by(folder / "site")
    assert set(released["files"]) <= set(now["files"])
    for address, page in released["pages"].items():
        assert set(page["sections"]) <= set(now["pages"][address]["sections"]), address
        assert first_lost(page["numbers"], now["pages"][address]["numbers"]) is None, address


def first_lost(before, after):
    """Numbers may be added, and a safe threshold now has the digits that keep it true."""
    rest = iter(after)
    for index, number in enumerate(before):
        if not any(number == new or is_same_threshold(number, new) for new in rest):
            return before[max(0, index - 3) : index + 1]
    return None


def is_same_threshold(old, new):
    is_score = old.startswith("0.") and new.startswith("0.") and "%" not in old + new
    return is_score and len(new) > len(old) == 5 and abs(float(old) - float(new)) < 0.001
