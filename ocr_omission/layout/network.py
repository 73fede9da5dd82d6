"""The layout's networks, in numpy. `python -m eval.fit.layout` writes their weights.

One passes messages between neighbouring lines and drawings, and says what each is and which lines
share a block. The other says which of two blocks is read first. Each is several small networks
side by side, whose answers are averaged.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from ocr_omission.layout.graph import SINGLE, Graph, squashed
from ocr_omission.model.layout import BlockType

WEIGHTS = Path(__file__).with_name("weights.npz")
TYPES: tuple[BlockType, ...] = get_args(BlockType)[:-1]
"""Those that are learned. There are too few code listings to learn from."""
ROUNDS = 3


class Guesses(NamedTuple):
    """Chances, with a row for each node."""

    types: np.ndarray
    joins: np.ndarray
    """That a line shares its block with the line above it, and with the one to its left."""
    text: np.ndarray
    """That reading a drawing would give body text."""


@cache
def weights() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def guess(graph: Graph) -> Guesses:
    nodes = _layer("input", graph.features).clip(0)
    for turn in range(ROUNDS):
        said = _layer(f"say{turn}", nodes).clip(0)
        # Position -1, which stands for no neighbour, says nothing.
        heard = np.concatenate([said, 0 * said[:, :1]], axis=1)[:, graph.neighbours]
        single = heard[:, :, :SINGLE].reshape(*said.shape[:2], -1)
        of_page = np.broadcast_to(said.mean(axis=1, keepdims=True), said.shape)
        known = np.concatenate([nodes, single, heard[:, :, SINGLE:].mean(axis=2), of_page], axis=2)
        nodes = nodes + _layer(f"hear{turn}", known).clip(0)
    odds = _layer("output", nodes)
    types = np.exp(odds[..., : len(TYPES)] - odds[..., : len(TYPES)].max(axis=2, keepdims=True))
    rest = _chance(odds[..., len(TYPES) :])
    return Guesses((types / types.sum(axis=2, keepdims=True)).mean(axis=0), rest[:, :2], rest[:, 2])


def precedence(pairs: np.ndarray) -> np.ndarray:
    """Return the chance that the block of each row is read before the block of each column."""
    hidden = _layer("order0", pairs.reshape(-1, pairs.shape[2])).clip(0)
    odds = _layer("order2", _layer("order1", hidden).clip(0)).reshape(-1, *pairs.shape[:2])
    return _chance(odds - odds.transpose(0, 2, 1))


def pair_features(boxes: np.ndarray, types: np.ndarray, drawn_at: np.ndarray) -> np.ndarray:
    """Describe each pair of blocks. `drawn_at` is the order in which a PDF draws them, or NaN."""
    left, top, right, bottom = boxes.T
    one, other = boxes[:, None], boxes[None]
    gaps = np.maximum(one[..., :2], other[..., :2]) - np.minimum(one[..., 2:], other[..., 2:])
    # A block that spans two columns ends both, so what lies under it is read after both.
    over = ((gaps[..., 0] < 0) & ((top + bottom)[:, None] < top + bottom)).astype(np.float32)
    spanned = over @ over > 0
    shared = over @ over.T > 0, over.T @ over > 0
    sizes = np.broadcast_to(squashed(np.column_stack([right - left, bottom - top])), gaps.shape)
    kinds = np.broadcast_to(types, (len(boxes), *types.shape))
    of_one = np.dstack([over, spanned, sizes, kinds])
    drawn = np.nan_to_num(squashed(drawn_at - drawn_at[:, None]))
    apart = squashed(np.dstack([other - one, gaps]))
    parts = [apart, *shared, drawn, np.sign(drawn), of_one, of_one.transpose(1, 0, 2)]
    return np.dstack(parts).astype(np.float32)


def _layer(name: str, inputs: np.ndarray) -> np.ndarray:
    return np.asarray(inputs @ weights()[name] + weights()[f"{name}.bias"])


def _chance(odds: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2).mean(axis=0))
