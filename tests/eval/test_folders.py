import ast
from graphlib import TopologicalSorter
from pathlib import Path


def test_no_folders_of_eval_import_in_a_circle(repo):
    graph = {}
    for file in (repo / "eval").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("eval."):
                target = Path(*node.module.split(".")[:2])
                source = Path(*file.relative_to(repo).parts[:2])
                graph.setdefault(source, set()).update({target} - {source})
    assert Path("eval/stored") in graph[Path("eval/results")]
    TopologicalSorter(graph).prepare()
