"""The two networks that rapidocr ships, loaded once for its pipeline and for `check`."""

from functools import cache
from importlib.metadata import distribution
from typing import Any, Literal

import numpy as np
import onnxruntime

Network = Literal["det", "rec"]


class _OneImageAtATime(onnxruntime.InferenceSession):
    """Quicker than a batch, which outgrows the processor's caches, and equal to a millionth."""

    def run(self, names: Any, feed: dict[str, np.ndarray]) -> list[np.ndarray]:
        run = super().run
        if len(feed["x"]) == 1:
            return run(names, feed)
        return [np.concatenate([run(names, {"x": image[None]})[0] for image in feed["x"]])]


@cache
def session(network: Network) -> onnxruntime.InferenceSession:
    # Found by path, as importing rapidocr takes longer than checking a page.
    path = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{network}_small.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Few inputs share a shape, so buffers kept for the next only pile up, to twice what is needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    return _OneImageAtATime(str(path), options, ["CPUExecutionProvider"])
