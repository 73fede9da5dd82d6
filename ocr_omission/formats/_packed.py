"""Blocks held in a fraction of their size, while the pages before theirs are checked."""

import pickle
import zlib
from collections.abc import Collection, Iterator

from ocr_omission.model.page import Block


class PackedBlocks(Collection[Block]):
    def __init__(self, blocks: Collection[Block]) -> None:
        rows = [(block.text, block.box, block.confidence, block.polygon) for block in blocks]
        self._count, self._data = len(rows), zlib.compress(pickle.dumps(rows), level=1)

    def __iter__(self) -> Iterator[Block]:
        return (Block(*row) for row in pickle.loads(zlib.decompress(self._data)))

    def __len__(self) -> int:
        return self._count

    def __contains__(self, block: object) -> bool:
        return block in list(self)
