"""A row of one symbol, such as asterisks, which the networks take for a line that is illegible."""

import numpy as np

_REPEATING = 0.6


def is_typed_rule(strip: np.ndarray) -> bool:
    """Whether a strip's contrast is like itself when moved along, as that of words is not."""
    strip = strip.T if strip.shape[0] > strip.shape[1] else strip
    height, length = strip.shape
    if length < 3 * height:
        return False
    waves = np.fft.rfft(strip - strip.mean(axis=1, keepdims=True), 2 * length)
    likeness = np.fft.irfft((np.abs(waves) ** 2).sum(axis=0))[: length // 2]
    # Any strip is like itself until it has moved by a stroke's width.
    unlike = np.flatnonzero(likeness < 0)
    return bool(len(unlike) and likeness[unlike[0] :].max() > _REPEATING * likeness[0])
