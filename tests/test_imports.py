"""Imports run one way, between the packages and between the folders of each."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

PACKAGES = ["ocr_omission", "eval", "macros"]
# `measure` and `init` are loaded from eval when they are called.
DOOR = "ocr_omission/cli/publish.py"


def imports(node):
    for child in ast.walk(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom) and not child.level:
            yield from (f"{child.module}.{alias.name}" for alias in child.names)


@pytest.mark.parametrize("package", PACKAGES)
def test_imports_run_one_way_and_keep_out_of_private_names(package, repo):
    wrong = []
    for file in sorted((repo / package).rglob("*.py")):
        tree, place = ast.parse(file.read_bytes()), file.relative_to(repo).as_posix()
        if place == DOOR:
            tree.body = [node for node in tree.body if not isinstance(node, ast.FunctionDef)]
        for name in imports(tree):
            top, *parts = name.split(".")
            if top in PACKAGES and top != package:
                upwards = PACKAGES.index(top) > PACKAGES.index(package)
                if upwards or any(part.startswith("_") for part in parts):
                    wrong.append(f"{place} imports {name}")
    assert not wrong


@pytest.mark.parametrize("package", PACKAGES)
def test_no_folders_import_in_a_circle(package, repo):
    """A package's own modules count each for itself. Late imports count too."""
    parts = {path.stem for path in (repo / package).iterdir()}
    needs = defaultdict(set)
    for file in (repo / package).rglob("*.py"):
        part = file.relative_to(repo / package).parts[0].removesuffix(".py")
        for name in imports(ast.parse(file.read_bytes())):
            top, other, *_ = [*name.split("."), ""]
            if top == package and other in parts - {part} and part != "__init__":
                needs[part].add(other)
    order = list(TopologicalSorter(needs).static_order())
    assert len(order) > 3
