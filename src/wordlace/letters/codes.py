"""Letters as codes: one character for each, so that a row or a word is a string.

Strings are compact, and are sliced, compared and searched at the speed of C. Nearly every letter
is its own code. Digraphs and clusters borrow theirs from Unicode's last two planes.

Kernels read a grid's codes as `Cells`. A clean rectangle of ASCII letters is searched in the bytes
that hold it. Whatever `clean_cells` accepts, the forgiving reader in `grid_text.py` would read as
the same grid and with no note.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral, Real
from string import ascii_letters, digits
from typing import Any, NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.kernels import Bytes, helper, kernel, popcount, unsigned, where_between
from wordlace.letters.alphabet import Alphabet, Letter

MOST_CELLS = 1_000_000_000
LONGEST_SIDE = 1_000_000

VOID = "\0"
"""The code of a void cell."""
OUTSIDE = "\n"
"""Never the code of a letter, so it can stand between rows and between words."""

FIRST_BORROWED, _LAST_BORROWED = 0xF0000, 0x10FFFF
_NOT_ITS_OWN_CODE = re.compile("[\0\n\r\ud800-\udfff\U000f0000-\U0010ffff]")


class Codebook:
    """The codes of the letters met so far."""

    def __init__(self, borrowers: Iterable[Letter] = ()) -> None:
        self.borrowed: dict[Letter, str] = {}
        self._letters: dict[str, Letter | None] = {VOID: None}
        for letter in borrowers:
            self._code(letter)

    def encode(self, letters: Iterable[Letter | None]) -> str:
        """The codes of some letters. A string is taken as one letter to a character."""
        if isinstance(letters, str) and _are_own_codes(letters):
            return letters
        return "".join(map(self._code, letters))

    def letter(self, code: str) -> Letter | None:
        return self._letters.get(code, code)

    def decode(self, codes: str) -> tuple[Letter | None, ...]:
        return tuple(map(self._letters.get, codes, codes))

    def text(self, codes: str) -> str:
        """The letters run together, without the voids."""
        if codes.isascii():
            return codes.replace(VOID, "")
        return "".join(filter(None, self.decode(codes)))

    def _code(self, letter: Letter | None) -> str:
        if letter is None:
            return VOID
        if not isinstance(letter, str):
            if not isinstance(letter, Integral):
                raise not_a_letter(letter)
            letter = str(int(letter))
        if len(letter) == 1 and (letter.isalpha() or _are_own_codes(letter)):
            return letter
        if letter not in self.borrowed:
            if FIRST_BORROWED + len(self.borrowed) > _LAST_BORROWED:
                raise InputError(f"Over {len(self.borrowed):,} different clusters are too many.")
            self.borrowed[letter] = code = chr(FIRST_BORROWED + len(self.borrowed))
            self._letters[code] = letter
        return self.borrowed[letter]


def not_a_letter(cell: object) -> InputError:
    """The error for a cell that holds no text, with the conversion that suits what it holds."""
    if str(cell) in ("True", "False"):  # NumPy's own are no bool.
        way = "Give the whole array, and not a list of its rows."
    elif isinstance(cell, Real):
        way = (
            "For digits, use str() or array.astype(int).astype(str). "
            "For the codes of characters, use chr() or array.astype('uint32').view('U1')."
        )
    else:
        way = "Decode it." if isinstance(cell, bytes) else "Convert it."
    return InputError(f"{cell!r} is not a letter. A cell holds text, or None if void. {way}")


def _are_own_codes(text: str) -> bool:
    if text.isascii():
        return not any(map(text.__contains__, VOID + OUTSIDE + "\r"))
    return not _NOT_ITS_OWN_CODE.search(text)


def check_grid_size(height: int, width: int) -> None:
    if max(height, width) > LONGEST_SIDE or height * width > MOST_CELLS:
        cause = (
            f"the grid is {width:,} wide and {height:,} high. "
            f"The limit is {LONGEST_SIDE:,} on a side and {MOST_CELLS:,} cells."
        )
        raise InputError(cause)


WIDE = "utf-32-le"
"""The encoding of codes that are not all ASCII."""


class Cells(NamedTuple):
    """A grid's codes, laid out as its text is: each row but the last is followed by a line ending.

    A cell's *place* is `row * stride + column`, counted from the code at `start`. No letter has the
    code of a line ending, so a step off the side of the grid never lands on one.
    """

    data: Bytes
    start: int
    height: int
    width: int
    stride: int
    size: int = 1
    """The bytes of a code: 1 or 4."""
    folds: bool = False
    """Whether there are small letters, which stand for capitals."""
    has_capitals: bool = False
    """Whether there are capitals besides."""

    @classmethod
    def of(cls, rows: Sequence[str]) -> "Cells":
        """From the codes of each row."""
        if not any(rows):
            raise InputError("The grid is empty.")
        height, width = len(rows), len(rows[0])
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise InputError(f"Row {number} has {len(row)} cells, but row 1 has {width}.")
        check_grid_size(height, width)
        text = OUTSIDE.join(rows)
        data = text.encode("ascii" if text.isascii() else WIDE)
        return cls(data, 0, height, width, width + 1, len(data) // len(text))

    def codes(self, place: int, count: int) -> str:
        data, start, _, _, _, size, folds, _ = self
        data = data[start + place * size : start + (place + count) * size]
        codes: str = data.decode("ascii" if size == 1 else WIDE)
        return codes.upper() if folds else codes

    def text(self) -> str:
        """The code at each place, up to the last cell."""
        return self.codes(0, (self.height - 1) * self.stride + self.width)

    def rows(self) -> Iterator[str]:
        """Some are decoded at a time, which is quick for a small grid and lean for a large one."""
        height, width, stride = self.height, self.width, self.stride
        batch, ending = 1 + 2**16 // stride, "\r\n"[width - stride :]
        for top in range(0, height, batch):
            count = (min(batch, height - top) - 1) * stride + width
            yield from self.codes(top * stride, count).split(ending)


# Clean rectangles

_PLAIN = ascii_letters + digits + "!#$%&()*+.:>?@[\\]^}~"
"""What never separates, frames or quotes cells, nor starts a file of another format."""
_PLAIN_BELOW_64, _PLAIN_ABOVE = (
    sum(1 << ord(x) % 64 for x in _PLAIN if ord(x) // 64 == half) for half in (0, 1)
)
_LF, _CR, _NINE = b"\n\r9"
_A, _SMALL_A, _SMALL_Z = b"Aaz"
_SIZE_LINE = re.compile(rb"\d{1,7}([xX]\d+)?")


def clean_cells(data: bytes, alphabet: Alphabet, verbatim: bool = False) -> Cells | None:
    """The cells, if the data is nothing but rows of plain characters, all of one length.

    With `verbatim`, a blank line at the end would be a row.
    """
    start, height, width, stride, has_capitals, has_small = _measure(data, verbatim)
    if not height or alphabet.all_digraphs:
        return None
    folds = has_small and not alphabet.match_case
    if folds and alphabet.fold("i") != "I" and b"i" in data:
        return None
    if (has_capitals and has_small) or data[start] <= _NINE:
        first = data[start : start + width]
        if (first.istitle() and not first.isupper()) or _SIZE_LINE.fullmatch(first):
            return None  # It may be a title, or the grid's size.
    if len(data) > LONGEST_SIDE:
        check_grid_size(height, width)
    # Calling the class would take a tenth of a small search's time.
    return tuple.__new__(Cells, (data, start, height, width, stride, 1, folds, has_capitals))


@kernel
def _measure(data: Bytes, verbatim: bool) -> tuple[int, int, int, int, bool, bool]:
    return measure_rectangle(data, verbatim)


@helper
def measure_rectangle(data: Bytes, verbatim: bool) -> tuple[int, int, int, int, bool, bool]:
    """The start, height, width and stride, and whether there are capitals and small letters.

    The height is 0 unless the first line's ending comes again at even steps to the end.
    """
    refused = 0, 0, 0, 0, False, False
    start = 3 if len(data) > 3 and (data[0], data[1], data[2]) == (0xEF, 0xBB, 0xBF) else 0
    stride, stop = 0, len(data)
    while start + stride + 64 < stop and not where_between(data, start + stride, _LF, _LF):
        stride += 64
    while start + stride < stop and data[start + stride] != _LF:
        stride += 1
    if stride == 0 or start + stride == stop:
        return refused
    width, stride = stride - (data[start + stride - 1] == _CR), stride + 1
    while stop > start and (data[stop - 1] == _LF or data[stop - 1] == _CR):
        stop -= 1
    height, ending = (stop - start - width) // stride + 1, stride - width
    if width == 0 or (stop - start - width) % stride or height < 1:
        return refused
    has_one_ending = len(data) - stop == ending and _ends(data, stop, ending)
    if verbatim and stop < len(data) and not has_one_ending:
        return refused
    rows, cells = data[start:stop], height * width
    is_small = _SMALL_A <= rows[0] <= _SMALL_Z
    letters = _count_letters(rows, _SMALL_A if is_small else _A)  # This brings them into the cache.
    for at in range(start + width, stop, stride):
        if not _ends(data, at, ending):
            return refused
    if letters == cells:
        return start, height, width, stride, not is_small, is_small
    if _count_plain(rows) < cells:
        return refused
    capitals, small = _count_letters(rows, _A), _count_letters(rows, _SMALL_A)
    return start, height, width, stride, capitals > 0, small > 0


@helper
def _ends(data: Bytes, at: int, size: int) -> bool:
    """Whether a line ending of this size starts here."""
    return bool(data[unsigned(at + size - 1)] == _LF and (size == 1 or data[unsigned(at)] == _CR))


@helper
def _count_letters(data: Bytes, first: int) -> int:
    """Those of one case, from A or from a."""
    count = 0
    for at in range(0, len(data) & -64, 64):
        count += popcount(where_between(data, at, first, first + 25))
    for code in data[len(data) & -64 :]:
        count += (code >= first) & (code <= first + 25)
    return count


@helper
def _count_plain(data: Bytes) -> int:
    count = 0
    for at in range(len(data)):
        code = data[unsigned(at)]
        bits = unsigned(_PLAIN_BELOW_64) if code < 64 else unsigned(_PLAIN_ABOVE)
        count += (bits >> unsigned(code & 63) & unsigned(1) != 0) & (code < 128)
    return count


# NumPy's arrays as rows. Whoever has one has loaded NumPy already.


def is_numeric_table(thing: Any) -> bool:
    """Whether this is an array of integers or booleans, with rows and columns."""
    return _kind(thing) in ("b", "i", "u")


def is_text_in_bytes(thing: Any) -> bool:
    """Whether an array of single bytes holds only printable ASCII, and so is text."""
    is_bytes = _kind(thing) in ("i", "u") and thing.itemsize == 1
    return is_bytes and not hasattr(thing, "mask") and _is_printable(thing)


def array_cells(array: Any, codebook: Codebook) -> Cells | None:
    """The cells of an array of numbers or of ASCII characters. None leaves it to the caller."""
    if _kind(array) and (hasattr(array, "mask") or (_kind(array) == "U" and (array == "").any())):
        rows = array.tolist()  # Masked cells come as None. They and empty ones are void.
        return Cells.of([codebook.encode([None if x == "" else x for x in row]) for row in rows])
    if _kind(array) == "U" and array.itemsize == 4 and array.size:
        codes = array.astype("<U1", order="C", copy=False).view("<u4")
        return _cells_of(codes) if codes.min() >= ord(" ") and codes.max() <= ord("~") else None
    if not is_numeric_table(array) or is_text_in_bytes(array) or not array.size:
        return None
    if array.min() >= 0 and array.max() <= 9:
        return _cells_of(array.astype("uint8") + ord("0"))
    import numpy as np

    numbers, firsts, places = np.unique(array, return_index=True, return_inverse=True)
    codes = np.zeros(len(numbers), "<u4")
    for k in np.argsort(firsts):  # Codes are lent in reading order.
        codes[k] = ord(codebook.encode([str(numbers[k])]))
    return _cells_of(codes[places].reshape(array.shape), size=4)


def _kind(thing: Any) -> str | None:
    is_table = getattr(thing, "ndim", None) == 2 and hasattr(thing, "dtype")
    return thing.dtype.kind if is_table else None


def _is_printable(array: Any) -> bool:
    """Every row may end as a line of a file does."""
    while array.shape[1] > 1 and ((array[:, -1] == ord("\n")) | (array[:, -1] == ord("\r"))).all():
        array = array[:, :-1]
    return bool(array.size and array.min() >= ord(" ") and array.max() <= ord("~"))


def _cells_of(codes: Any, size: int = 1) -> Cells:
    import numpy as np

    height, width = codes.shape
    check_grid_size(height, width)
    lines = np.full((height, width + 1), _LF, f"<u{size}")
    lines[:, :width] = codes
    return Cells(lines.tobytes(), 0, height, width, width + 1, size)
