"""The Tesseract program. Its blocks are words."""

import hashlib
import io
import os
import subprocess
from pathlib import Path
from typing import ClassVar

from ocr_omission.engines.base import Engine, Identity, Settings
from ocr_omission.errors import UnavailableError, UnreadablePageError
from ocr_omission.formats.tsv import TSV
from ocr_omission.model.page import OutputBlock, Page


class TesseractEngine(Engine):
    name = "tesseract"
    defaults: ClassVar[Settings] = {"lang": "eng", "psm": 3}

    def identity(self) -> Identity:
        heading, *installed = _run("--list-langs").splitlines()
        languages = str(self.settings["lang"]).split("+")
        for language in languages:
            if language not in installed:
                raise UnavailableError(
                    f"Tesseract has no '{language}' model. On Debian or Ubuntu, run: "
                    f"apt install tesseract-ocr-{language.replace('_', '-')}"
                )
        versions = {"tesseract": _run("--version").split()[1]}
        # Since version 5, the heading names the folder: List of available languages in "DIR" (3):
        if folder := heading.partition('"')[2].rpartition('"')[0] or os.getenv("TESSDATA_PREFIX"):
            versions["traineddata"] = _digest_of_trained_data(Path(folder), languages)
        return Identity(self.name, str(self.settings["lang"]), versions, self.settings)

    def read(self, page: Page) -> list[OutputBlock]:
        from PIL import Image

        # PNM holds no resolution, so Tesseract estimates it from the text: files often lie.
        image = io.BytesIO()
        Image.fromarray(page.pixels).save(image, "PPM")
        options = ["-l", str(self.settings["lang"]), "--psm", str(self.settings["psm"])]
        # The usual `tsv` names a file in the data folder. Without it, plain text comes out.
        table = _run(
            "stdin", "stdout", *options, "-c", "tessedit_create_tsv=1", stdin=image.getvalue()
        )
        if not TSV.recognises(table):
            raise UnavailableError("Tesseract did not write TSV. Version 4 or later is needed.")
        return [word for page in TSV.read(table) for word in page.blocks if word.has_text]


def _digest_of_trained_data(folder: Path, languages: list[str]) -> str:
    """The fast, best and legacy models share their names, and read differently."""
    files = [folder / f"{language}.traineddata" for language in languages]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _run(*arguments: str, stdin: bytes = b"") -> str:
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            input=stdin,
            capture_output=True,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except FileNotFoundError as error:
        raise UnavailableError(
            "Tesseract is not installed. On Debian or Ubuntu, run: apt install tesseract-ocr"
        ) from error
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip()
        raise UnreadablePageError(f"Tesseract failed: {complaint}")
    return done.stdout.decode(errors="replace")
