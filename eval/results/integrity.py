"""Whether a pinned study can be trusted: unedited, current, and consistent with itself."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from eval.results.declarations import REPORTED_SUFFIX
from eval.results.figures import find_name
from eval.results.inputs import fingerprints
from eval.results.schema import Study
from eval.stored.declaration import Declaration

Problem = tuple[str, str]
"""The key within the study, and what is wrong with it."""


def checksum(name: str, table: Mapping[str, Any], files: Mapping[str, bytes]) -> str:
    """Hash a study's values and files. Comments and line endings do not affect the result."""
    values = {key: value for key, value in table.items() if key != "checksum"}
    digest = hashlib.sha256(json.dumps([name, values], sort_keys=True, default=str).encode())
    for file, data in sorted(files.items()):
        text = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        digest.update(hashlib.sha256(text if file.endswith(".csv") else data).digest())
    return digest.hexdigest()


def edits(name: str, study: Study, table: Mapping[str, Any], content: Path) -> Iterator[Problem]:
    if study.origin == "reported":
        if study.checksum or study.files or not name.endswith(REPORTED_SUFFIX):
            yield "origin", "says it is reported, but is named or stored as a measured study"
    elif absent := [file for file in study.files if not (content / file).is_file()]:
        yield "records", f"has lost its file {absent[0]}"
    else:
        files = {file: (content / file).read_bytes() for file in study.files}
        if study.checksum != checksum(name, table, files):
            records = " or ".join(study.files) or "records"
            yield "checksum", f"was edited: it or {records} no longer matches its checksum"


def staleness(study: Study, declaration: Declaration | None, site: Path) -> Iterator[Problem]:
    if study.origin == "reported":
        return
    if declaration is None:
        yield "declaration", "is stale: studies.toml no longer declares it"
    elif declaration.fingerprint() != study.declaration:
        yield "declaration", "is stale: its declaration in studies.toml has changed"
    elif study.inputs:
        seen = fingerprints(declaration.paths, site)
        if changed := [declaration.paths[k] for k in seen if seen[k] != study.inputs.get(k, "")]:
            yield "inputs", f"is stale: {' and '.join(changed)} changed after it was measured"
    # With a query, `columns` may describe the file's too, which only `measure` sees.
    if declaration and study.cells and not declaration.query:
        for column in declaration.columns:
            if find_name(column, study.cells.columns) is None:
                yield "cells", f"has no column '{column}', which studies.toml describes"
    # An older version stays valid: the study keeps the figures and parameters that it had.
    for name, table in study.metrics.items():
        if (table.version or 0) > table.current_version:
            yield name, f"was measured by a later release, whose `{name}` metric this one lacks"


def contradictions(study: Study) -> Iterator[Problem]:
    for name, table in study.metrics.items():
        yield from ((name, f"contradicts itself: {what}") for what in table.contradictions(study))
