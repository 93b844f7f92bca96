"""The numpy half of `cast_rays(..., arrays=True)`. Only that needs numpy."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The same as `HitRow` in binding/ray_arrays.cpp.
_HIT_ROW = np.dtype(
    [
        ("body", np.uint64),
        ("pack", np.uint32),
        ("collider", np.int32),
        ("instance", np.int32),
        ("triangle", np.uint32),
        ("distance", np.float32),
        ("point", np.float32, 3),
        ("normal", np.float32, 3),
        ("hit", np.bool_),
        ("front_face", np.bool_),
    ],
    align=True,
)


def rows_of(name: str, points: ArrayLike) -> NDArray[np.float32]:
    """A contiguous array of shape (count, 3). It is no copy if `points` is one already."""
    rows = np.ascontiguousarray(points, np.float32)
    if rows.shape in ((0,), (3,)):
        return rows.reshape(-1, 3)
    if rows.shape[1:] != (3,):
        raise ValueError(f"{name} must have the shape (count, 3) or (3,), not {rows.shape}")
    return rows


def room_for_hits(count: int) -> tuple[np.recarray[Any, Any], NDArray[np.uint8]]:
    """The array that the caller gets, and its bytes."""
    hits = np.recarray(count, _HIT_ROW)
    return hits, hits.view(np.uint8, np.ndarray)
