"""RapidOCR, with the models that its package ships and its own default settings."""

from functools import cache
from importlib.metadata import version
from typing import Any, ClassVar

from ocr_omission.engines.base import Engine, Identity, Settings
from ocr_omission.errors import UnreadablePageError
from ocr_omission.model.page import OutputBlock, Page


class RapidEngine(Engine):
    name = "rapidocr"
    defaults: ClassVar[Settings] = {"text_score": 0.5, "max_side_len": 2000, "use_cls": True}

    def identity(self) -> Identity:
        versions = {package: version(package) for package in ("rapidocr", "onnxruntime")}
        return Identity(self.name, "PP-OCRv6 small", versions, self.settings)

    def read(self, page: Page) -> list[OutputBlock]:
        from rapidocr.utils.process_img import ResizeImgError

        try:
            result = _pipeline(**self.settings)(page.bgr())
        except ResizeImgError as error:
            raise UnreadablePageError(
                f"rapidocr cannot read an image as thin as {page.width} x {page.height} px"
            ) from error
        if not getattr(result, "txts", None):
            return []
        return [
            OutputBlock.from_polygon(text, quad, float(score))
            for quad, text, score in zip(result.boxes, result.txts, result.scores, strict=True)
        ]


@cache
def _pipeline(**settings: Any) -> Any:
    from omegaconf import OmegaConf
    from rapidocr import RapidOCR

    from ocr_omission.reader.networks import session

    # One thread in each of several workers beats several threads in one, and reads the same text.
    pipeline = RapidOCR(
        params={
            **{f"Global.{key}": value for key, value in settings.items()},
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
    # It takes ready sessions from its settings, but not from `params`.
    pipeline.cfg = OmegaConf.create(pipeline.cfg, flags={"allow_objects": True})
    pipeline.cfg.Det.session, pipeline.cfg.Rec.session = session("det"), session("rec")
    return pipeline
