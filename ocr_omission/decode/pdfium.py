"""PDFium, asked about thousands of things at a time. Its handles are plain numbers here.

pypdfium2's own bindings take several times as long for a call as PDFium takes to answer it.
"""

import ctypes
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

_SAME = np.eye(3)
_BATCH = 512


class Objects(NamedTuple):
    """What a page draws, down to the contents of its forms."""

    handles: np.ndarray
    kinds: np.ndarray
    forms: np.ndarray
    """For each, the matrix from the form that holds it to the page."""

    def of(self, kind: int) -> list[int]:
        return self.handles[self.kinds == kind].tolist()

    def boxes_of(self, kind: int, matrix: np.ndarray) -> np.ndarray:
        bounds = written(raw.FPDFPageObj_GetBounds, self.of(kind), kind=np.float32, count=4)
        return moved(bounds, self.forms[self.kinds == kind] @ matrix)


class Characters:
    """A text page, asked about many characters by their indices.

    Most of a call's time goes on converting its arguments, so these are passed ready-made.
    """

    def __init__(self, textpage: pypdfium2.PdfTextPage) -> None:
        self.handle = repeat(ctypes.byref(ctypes.c_char.from_address(address(textpage.raw))))

    def returned(self, function: Any, indices: Iterable[int]) -> list[Any]:
        return list(map(_unconverted(function.__name__), self.handle, indices))

    def written(self, function: Any, indices: list[int], kind: type, count: int) -> np.ndarray:
        """Return the `count` numbers that each call writes to its pointers."""
        call = _unconverted(function.__name__)
        table: np.ndarray = np.empty((len(indices), count), kind)
        batch, pointers = _scratch(kind, count, len(function.argtypes) - 2)
        for first in range(0, len(indices), _BATCH):
            batch.fill(0)
            done = len([*map(call, self.handle, indices[first : first + _BATCH], *pointers)])
            table[first : first + done] = batch[:done]
        return table


@cache
def _scratch(kind: type, count: int, parts: int) -> tuple[np.ndarray, list[list[Any]]]:
    """Return a table, and for each of the `parts` of a row, pointers to it in every row."""
    table: np.ndarray = np.zeros((_BATCH, count), kind)
    start, step = ctypes.c_char.from_buffer(table.data), table.strides[0]
    offsets = (range(n * step // parts, table.nbytes, step) for n in range(parts))
    return table, [[ctypes.byref(start, offset) for offset in column] for column in offsets]


@cache
def _unconverted(name: str) -> Any:
    function = ctypes.PYFUNCTYPE(_bare(name).restype)(address(getattr(raw, name)))
    function.argtypes = None  # type: ignore[assignment]
    return function


def objects_of(page: pypdfium2.PdfPage) -> Objects:
    parts = []
    waiting = [(raw.FPDFPage_GetObject, address(page.raw), raw.FPDFPage_CountObjects(page), _SAME)]
    while waiting:
        get, holder, count, matrix = waiting.pop()
        handles = np.array(returned(get, repeat(holder), range(count)), np.uint64)
        kinds = np.array(returned(raw.FPDFPageObj_GetType, handles.tolist()), int)
        parts.append((handles, kinds, np.broadcast_to(matrix, (len(kinds), 3, 3))))
        forms = handles[kinds == raw.FPDF_PAGEOBJ_FORM].tolist()
        counts = returned(raw.FPDFFormObj_CountObjects, forms)
        inner = matrices(raw.FPDFPageObj_GetMatrix, forms) @ matrix
        waiting += zip(repeat(raw.FPDFFormObj_GetObject), forms, counts, inner)
    return Objects(*map(np.concatenate, zip(*parts, strict=True)))


def marks_of(objects: list[int]) -> list[tuple[int, ...]]:
    """Return the marked content around each object, from the outermost. Objects share marks."""
    get, counts = bare(raw.FPDFPageObj_GetMark), returned(raw.FPDFPageObj_CountMarks, objects)
    pairs = zip(objects, counts, strict=True)
    return [tuple(map(get, repeat(each), range(count))) if count else () for each, count in pairs]


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def returned(function: Any, *arguments: Iterable[Any]) -> list[Any]:
    """As `map` would give it. A null pointer is 0."""
    return list(map(bare(function), *arguments))


def written(
    function: Any, *arguments: Any, kind: type, count: int = 1, unset: Any = 0
) -> np.ndarray:
    """For each call, the `count` numbers that it writes to the pointers after its `arguments`."""
    rows: Sequence[Any] = arguments[-1]
    table: np.ndarray = np.full((len(rows), count), unset, kind)
    pointers, start = len(function.argtypes) - len(arguments), table.ctypes.data
    step = count * table.itemsize
    places = (range(start + n * step // pointers, 2**63, step) for n in range(pointers))
    returned(function, *arguments, *places)
    return table


def matrices(function: Any, *arguments: Any) -> np.ndarray:
    """Each moves a point as `(x, y, 1) @ matrix`."""
    whole = np.tile(_SAME, (len(arguments[-1]), 1, 1))
    whole[:, :, :2] = written(function, *arguments, kind=np.float32, count=6).reshape(-1, 3, 2)
    return whole


def moved(boxes: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """The upright boxes around these, after one matrix, or after one for each."""
    x0, y0, x1, y1 = boxes.T
    edges = np.empty((4, len(boxes)))
    for axis in (0, 1):
        by_x, by_y, shift = matrix[..., axis].T
        xs, ys = (x0 * by_x, x1 * by_x), (y0 * by_y, y1 * by_y)
        edges[axis] = np.minimum(*xs) + np.minimum(*ys) + shift
        edges[axis + 2] = np.maximum(*xs) + np.maximum(*ys) + shift
    return edges.T


def bare(function: Any) -> Any:
    return _bare(function.__name__)


@cache
def _bare(name: str) -> Any:
    function = getattr(raw, name)
    kinds = (
        ctypes.c_size_t if kind and issubclass(kind, ctypes._Pointer) else kind
        for kind in (function.restype, *function.argtypes)
    )
    return ctypes.PYFUNCTYPE(*kinds)(address(function))
