"""What a kernel is written with. Kernels are compiled when the package is built, by `compiler/`.

A *kernel* is a function in Numba's subset of Python. It runs without the GIL and cannot allocate.
Its annotations are its contract, and each call is checked against them. A parameter is an `int`, a
`float`, a `bool`, an array, or a named tuple of these. It returns numbers, or nothing.

An array is any contiguous buffer of the declared type, such as a NumPy array or a `bytearray`:

    Int32s                        a flat array
    Annotated[Int32s, 2]          an array of two dimensions
    Annotated[Int32s, READ_ONLY]  one that the kernel does not change, so that `bytes` will do
    Annotated[Array, CURSOR]      an array of records, where CURSOR is a NumPy dtype
    Annotated[Any, CURSOR, 0]     a single record, as an array of no dimensions
    Text                          a string, as its UTF-8. If it is ASCII, nothing is copied
"""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

from wordlace.core import library

if TYPE_CHECKING:
    import numpy as np

    Array = np.typing.NDArray[Any]
else:
    Array = object  # A kernel that takes only bytes need not import NumPy.

READ_ONLY = "read only"
Flags = Annotated[Array, "bool"]
Int8s = Annotated[Array, "int8"]
Int16s = Annotated[Array, "int16"]
Int32s = Annotated[Array, "int32"]
Int64s = Annotated[Array, "int64"]
UInt8s = Annotated[Array, "uint8"]
UInt32s = Annotated[Array, "uint32"]
UInt64s = Annotated[Array, "uint64"]
Floats = Annotated[Array, "float64"]
Bytes = Annotated[Any, "uint8", READ_ONLY]
ByteArray = Annotated[Any, "uint8"]
Text = Annotated[Any, "uint8", 1, READ_ONLY, "UTF-8"]

_ZERO = {code: array(code, [0]) for code in "iq"}

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Stand for the function's compiled code, which takes its arguments by position.

    If the first parameter is a union of named tuples, it is compiled once for each.
    """
    if library.declared is None:
        return cast(Function, library.bound(function, library.best()))
    library.declared.append(function)
    return function


def helper(function: Function) -> Function:
    """Let kernels call a function, or the methods of a named tuple. Each call is inlined.

    A helper is compiled for whatever types it is given, so its annotations bind nothing.
    """
    cast(Any, function).is_helper = True
    return function


def record(*fields: str, of: str = "int64") -> "np.dtype[Any]":
    """The type of a record of named integers."""
    import numpy as np

    return np.dtype([(field, of) for field in fields])


def zeros(size: int, code: str = "i") -> Any:
    """An array of int32, or of int64 for the code "q", which does not need NumPy."""
    return _ZERO[code] * size


# The functions with no body are primitives, which `compiler/primitives.py` writes in LLVM.


def short_loops() -> None:
    """Says that the calling function's loops run only a few times, so unrolling would slow them."""


def popcount(word: int) -> int:
    """The number of ones in a 64-bit word."""


def lowest_bit(word: int) -> int:
    """The position of the lowest one in a 64-bit word; 64 when there is none."""


def unsigned(number: int) -> Annotated[int, "unsigned"]:
    """Marks an index as not negative, which spares Numba a test for counting from the end."""


def signed(number: int) -> int:
    """Undoes `unsigned`: Numba would mix the two kinds into a float."""


def where_between(array: Any, index: int, low: int, high: int) -> int:
    """A bit for each of 64 elements, from `index` on, that is within these bounds.

    The array holds unsigned integers of any width, and so must the bounds fit that width.
    """


def as_int64s(data: Bytes) -> Int64s:
    """The same bytes, as other numbers. The first must be aligned for those."""


def as_uint32s(data: Bytes) -> UInt32s: ...


def float_bits(number: float) -> int:
    """The 64 bits that a float is stored in."""


def version_of(row: Int64s) -> int:
    """The counter of a row's seqlock, which lets threads share a table without waiting.

    A writer makes it odd, writes, and makes it even again. A reader trusts what it read only if
    the counter was even and did not change meanwhile.
    """


def begin_writing(row: Int64s, version: int) -> bool:
    """Given a row and the version last seen, whether this thread may now write it."""


def end_writing(row: Int64s, version: int) -> None: ...


@helper
def bit_of(number: int) -> Any:
    """A number's place in the 64-bit word that stands for it and its neighbours."""
    return unsigned(1) << unsigned(number & 63)


@helper
def count_ones(words: Any) -> int:
    """The size of a bitset of 64-bit words."""
    count = 0
    for k in range(len(words)):
        count += popcount(words[k])
    return count


@helper
def log(number: float) -> float:
    """The natural logarithm of a positive number, to 13 places.

    Each platform's own rounds differently, so one seed could give two puzzles.
    """
    bits = float_bits(number)
    mantissa, exponent = 1 + (bits & (1 << 52) - 1) / (1 << 52), (bits >> 52) - 1023
    if mantissa > 1.4:  # The series is quickest near 1.
        mantissa, exponent = mantissa / 2, exponent + 1
    ratio, series = (mantissa - 1) / (mantissa + 1), 0.0
    for odd in range(15, 0, -2):  # The series for the inverse hyperbolic tangent.
        series = series * (ratio * ratio) + 2 / odd
    return series * ratio + exponent * 0.6931471805599453
