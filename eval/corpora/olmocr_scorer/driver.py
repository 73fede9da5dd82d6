"""Runs in the peers' own Python. It reads tests and outputs as JSON, and prints the results."""

import json
import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.metadata import version

if __name__ == "__main__":
    request = json.load(sys.stdin)
    # The scorer's own chatter must not pass for an answer.
    with redirect_stdout(sys.stderr):
        load = import_module("olmocr.bench.tests").load_single_test
        tests = [load(json.loads(line)) for line in request["tests"]]
        passes = [[bool(test.run(output)[0]) for test in tests] for output in request["outputs"]]
    print(json.dumps({"version": version("olmocr"), "passes": passes}))
