"""PaddleOCR on ONNX Runtime, which needs no paddlepaddle."""

import hashlib
import os
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, ClassVar

from ocr_omission.engines.base import Engine, Identity, Settings
from ocr_omission.errors import UnavailableError, broken_import, missing_extra
from ocr_omission.model.page import OutputBlock, Page

_MODELS_VARIABLE = "OCR_OMISSION_PADDLE_MODELS"
_FOLDER_REMEDY = (
    f"set {_MODELS_VARIABLE} to a folder with a *det and a *rec folder, "
    "each holding inference.onnx and inference.yml"
)


@dataclass(frozen=True)
class _Model:
    name: str
    folder: Path | None = None
    """Without one, PaddleOCR fetches the model from its hub by name."""

    def label(self) -> str:
        """Weights in a folder can be anything, so their hash is part of what they are called."""
        if self.folder is None:
            return self.name
        with (self.folder / "inference.onnx").open("rb") as weights:
            return f"{self.name}@{hashlib.file_digest(weights, 'sha256').hexdigest()[:12]}"

    def is_at_hand(self) -> bool:
        home = Path(os.environ.get("PADDLE_PDX_CACHE_HOME") or Path.home() / ".paddlex")
        return bool(self.folder) or (home / "official_models" / f"{self.name}_onnx").is_dir()


class PaddleEngine(Engine):
    """The settings `det` and `rec` each give a model's name on the hub, or its folder."""

    name = "paddleocr"
    defaults: ClassVar[Settings] = {"det": "PP-OCRv6_medium_det", "rec": "PP-OCRv6_medium_rec"}

    def identity(self) -> Identity:
        try:
            versions = {package: version(package) for package in ("paddleocr", "onnxruntime")}
        except PackageNotFoundError as error:
            raise missing_extra("The paddleocr engine", "paddleocr") from error
        det, rec = self._model("det"), self._model("rec")
        settings: dict[str, Any] = {"det": det.name, "rec": rec.name}
        return Identity(self.name, f"{det.label()} + {rec.label()}", versions, settings)

    def needs_download(self) -> bool:
        return not (self._model("det").is_at_hand() and self._model("rec").is_at_hand())

    def read(self, page: Page) -> list[OutputBlock]:
        (result,) = _pipeline(self._model("det"), self._model("rec")).predict(page.bgr())
        lines = zip(result["rec_texts"], result["rec_polys"], result["rec_scores"], strict=True)
        return [
            OutputBlock.from_polygon(text, polygon, float(score)) for text, polygon, score in lines
        ]

    def _model(self, role: str) -> _Model:
        setting = str(self.settings[role])
        if Path(setting).name != setting or Path(setting).is_dir():
            return _model_in(Path(setting).expanduser())
        if setting == self.defaults[role] and (models := os.environ.get(_MODELS_VARIABLE)):
            return _model_in(min(Path(models).glob(f"*{role}*"), default=Path(models, role)))
        return _Model(setting)


def _model_in(folder: Path) -> _Model:
    import yaml

    try:
        (folder / "inference.onnx").stat()
        name = yaml.safe_load((folder / "inference.yml").read_bytes())["Global"]["model_name"]
    except (OSError, yaml.YAMLError, KeyError, TypeError) as error:
        raise UnavailableError(
            f"{folder} holds no PaddleOCR model: it needs inference.onnx, and an inference.yml "
            "that gives Global.model_name. Download the model's ONNX export into it."
        ) from error
    return _Model(name, folder)


@cache
def _pipeline(det: _Model, rec: _Model) -> Any:
    if det.is_at_hand() and rec.is_at_hand():
        # Otherwise PaddleX calls every hub as it starts.
        os.environ.setdefault("PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK", "True")
    try:
        from paddleocr import PaddleOCR
        from paddlex.utils import logging
    except ImportError as error:
        raise broken_import(error, "The paddleocr engine", "paddleocr") from error
    logging._logger.disabled = True
    try:
        # With orientation or unwarping on, the boxes would be in another frame than the page.
        return PaddleOCR(
            engine="onnxruntime",
            engine_config={"intra_op_num_threads": 1},
            text_detection_model_name=det.name,
            text_detection_model_dir=det.folder and str(det.folder),
            text_recognition_model_name=rec.name,
            text_recognition_model_dir=rec.folder and str(rec.folder),
            use_doc_orientation_classify=False,
            use_doc_unwarping=False,
            use_textline_orientation=False,
        )
    except Exception as error:  # PaddleX raises plain Exception when no hub answers.
        raise UnavailableError(
            f"PaddleOCR could not load {det.name} and {rec.name} ({error}). "
            f"Check the names and the connection to its model hub, or {_FOLDER_REMEDY}."
        ) from error
