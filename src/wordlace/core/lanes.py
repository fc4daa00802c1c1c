"""Sixteen 32-bit integers that kernels treat as one value (SIMD), and a check of the operations.

Numba's own vectoriser gives up on loops as short as ours. These are LLVM vectors, so they become
the widest instructions that the machine has, and still work where it has none. The functions with
no body are primitives, which `compiler/primitives.py` writes in LLVM.
"""

from ctypes import addressof, c_char
from functools import cache
from typing import Annotated, Any

import numpy as np

from wordlace.core.errors import GaveUp
from wordlace.core.kernels import Array, Int32s, helper, kernel

LANES = 16
Lanes = Annotated[Any, "lanes"]
"""They take +, -, &, |, << and >>, lane by lane."""


def load(array: Int32s, index: int) -> Lanes: ...
def store(array: Int32s, index: int, lanes: Lanes) -> None: ...
def minimum(a: Lanes, b: Lanes) -> Lanes: ...
def maximum(a: Lanes, b: Lanes) -> Lanes: ...
def least_of(lanes: Lanes) -> int: ...
def union_of(lanes: Lanes) -> int: ...
def sum_of(lanes: Lanes) -> int: ...


# Each gives an integer with one bit for each lane.
def where_zero(lanes: Lanes) -> int: ...
def where_nonzero(lanes: Lanes) -> int: ...
def where_positive(lanes: Lanes) -> int: ...


def spread(number: int) -> Lanes:
    """The same number in every lane."""


def lane_numbers() -> Lanes:
    """0 to 15."""


def ones_in(lanes: Lanes) -> Lanes:
    """Each lane's popcount."""


def bit_number(lanes: Lanes) -> Lanes:
    """In each lane that holds a single one, where it stands."""


def gather(array: Int32s, index: int, lanes: Lanes, flags: Lanes) -> int:
    """Store, side by side, the `lanes` whose `flags` are not zero, and return how many they are.

    The rest of the sixteen places may be left, or get zeros or other lanes.
    """


def transpose_four(
    source: Int32s, start: int, stride: int, target: Int32s, at: int, gap: int
) -> None:
    """Store four columns of sixteen rows of `source`, `stride` apart, in `target`, `gap` apart."""


@helper
def low_bits(counts: Lanes) -> Lanes:
    """In each lane, so many ones. It takes two shifts, as one by 32 is undefined."""
    counts = minimum(maximum(counts, spread(0)), spread(32))
    half = counts >> spread(1)
    return (spread(1) << half << counts - half) - spread(1)


# Arrays for them. A load that straddles two cache lines is slower.


def whole_lanes(size: int, multiple: int = LANES) -> int:
    return max(1, -(-size // multiple)) * multiple


def aligned(size: int, values: Array | None = None, rest: int = 0) -> Array:
    """An int32 array on cache lines of its own: `values`, and then `rest` to the end."""
    array = _on_cache_lines(np.zeros(size + 2 * LANES, np.int32), size)
    if rest:
        array[:] = rest
    if values is not None:
        array[: len(values)] = values
    return array


def carved(*sizes: int) -> list[Array]:
    """Several aligned arrays of zeros, cut from one."""
    whole, arrays, start = aligned(sum(sizes) + LANES * len(sizes)), [], 0
    for size in sizes:
        arrays.append(whole[start : start + size])
        start += size + -size % LANES
    return arrays


def scratch(size: int) -> Array:
    """Like `aligned`, but not cleared, which would take longer than a short search."""
    return _on_cache_lines(np.empty(size + 2 * LANES, np.int32), size)


def _on_cache_lines(spare: Array, size: int) -> Array:
    start = -addressof(c_char.from_buffer(spare.data)) // 4 % LANES  # `.ctypes` is far slower.
    return spare[start : start + size]


def one_record(kind: np.dtype[Any]) -> Array:
    """Named integers that a kernel can change. No other thread's data shares their cache line."""
    return np.frombuffer(aligned(kind.itemsize // 4).data, kind)


# The check.

ROWS = 2 * LANES
"""Of sixteen samples each, in the check."""


@cache
def check_lanes() -> None:
    """Hold each operation against NumPy's answer. Call it before any kernel that uses lanes.

    LLVM chooses other instructions for each processor, and a wrong choice would miscount silently.
    """
    a, b = _samples()
    expected = _expected(a, b)
    results = np.zeros((ROWS, len(expected), LANES), np.int32)
    _apply(a.ravel(), b.ravel(), results.ravel(), np.zeros(LANES * LANES, np.int32))
    wrong = [
        name for k, (name, rows) in enumerate(expected.items()) if np.any(results[:, k] != rows)
    ]
    if wrong:
        raise GaveUp(
            f"The code compiled for this processor is faulty ({', '.join(wrong)}), so no search "
            "was run. Set the environment variable WORDLACE_KERNELS to baseline, and try again."
        )


def _samples() -> tuple[Array, Array]:
    """Rows of any integers, and rows in which none, some or all are zero."""
    mixed = np.arange(1, 2 * ROWS * LANES + 1, dtype=np.uint32) ** 3 * np.uint32(0x9E3779B1)
    a, b = (mixed ^ mixed >> 15).view(np.int32).reshape(2, ROWS, LANES)
    a[0, :4] = 0, -1, -(1 << 31), (1 << 31) - 1
    return a, b * ((a >> 8) % (ROWS - 1) < np.arange(ROWS)[:, None])


def _expected(a: Array, b: Array) -> dict[str, Array]:
    """In the order of `_apply`. One column stands for a value in every lane."""
    front = np.argsort(b == 0, axis=1, kind="stable")
    bits = 1 << np.arange(LANES)[:, None]
    return {
        "arithmetic": (a + b) & a | (b - a),
        "shift left": a << (b & 31),
        "shift right": a >> (b & 31),
        "ones_in": np.bitwise_count(a.view(np.uint32)),
        "bit_number": a & 31,
        "minimum": np.minimum(a, b),
        "maximum": np.maximum(a, b),
        "gather": np.take_along_axis(a * (b != 0), front, axis=1),
        "gather of constants": np.take_along_axis(np.arange(LANES) * (b != 0), front, axis=1),
        "union_of": np.bitwise_or.reduce(a & b & 0x01010101, axis=1, keepdims=True),
        "least_of": a.min(axis=1, keepdims=True),
        "sum_of": a.sum(axis=1, keepdims=True, dtype=np.int32),
        "where_zero": (b == 0) @ bits,
        "where_nonzero": (b != 0) @ bits,
        "where_positive": (b > 0) @ bits,
        "transpose": a.reshape(-1, LANES, LANES).transpose(0, 2, 1).reshape(a.shape),
    }


@kernel
def _apply(first: Int32s, second: Int32s, results: Int32s, square: Int32s) -> None:
    """Store the answers for each pair of rows in `results`. `square` is scratch."""
    for row in range(ROWS):
        a, b = load(first, row * LANES), load(second, row * LANES)
        corner = row // LANES * LANES * LANES + row % LANES // 4 * 4
        transpose_four(first, corner, LANES, square, 0, LANES)
        column = load(square, row % 4 * LANES)
        store(square, gather(square, 0, a, b), spread(0))
        store(square, 2 * LANES + gather(square, 2 * LANES, lane_numbers(), b), spread(0))
        answers = (
            (a + b) & a | (b - a),
            a << (b & spread(31)),
            a >> (b & spread(31)),
            ones_in(a),
            bit_number(spread(1) << (a & spread(31))),
            minimum(a, b),
            maximum(a, b),
            load(square, 0),
            load(square, 2 * LANES),
            spread(union_of(a & b & spread(0x01010101))),
            spread(least_of(a)),
            spread(sum_of(a)),
            spread(where_zero(b)),
            spread(where_nonzero(b)),
            spread(where_positive(b)),
            column,
        )
        for k in range(len(answers)):
            store(results, (row * len(answers) + k) * LANES, answers[k])
