"""A rectangle of letters."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from io import TextIOBase
from itertools import product
from numbers import Integral
from typing import Any, cast

from wordlace.core.errors import InputError
from wordlace.core.files import split_lines
from wordlace.core.run import tick
from wordlace.letters.alphabet import Alphabet, Letter, choose_alphabet, graphemes, is_right_to_left
from wordlace.letters.codes import (
    WIDE,
    Cells,
    Codebook,
    array_cells,
    clean_cells,
    is_text_in_bytes,
    not_a_letter,
)
from wordlace.letters.geometry import Cell

Rows = Iterable[Iterable[Letter | None]]

_TILE = re.compile(r"Qu|(?<=[\s,;|])[A-Z][a-z]{1,2}\b|\b[A-Z][a-z]{1,2}(?=[\s,;|])")


class Grid:
    """A rectangle of letters, given as rows: strings, lists, or those of a NumPy array.

    The letters are taken as they are, an integer stands for its digits, and a void cell holds None.
    `Grid.parse` reads text, and normalises it. A cell is `grid[row, column]`; `rows` and `items()`
    give them all.
    """

    __iter__ = None  # It could mean rows, cells or letters.
    _alphabet: Alphabet | None = None
    _typed: Sequence[str] | None = None
    _was_bytes = False

    def __init__(self, rows: Rows) -> None:
        self._codebook = book = Codebook()
        cells = rows if isinstance(rows, Cells) else array_cells(rows, book)
        if cells is None:
            self._was_bytes = is_text_in_bytes(rows)
            cells = Cells.of([book.encode(_listed(row)) for row in _listed_rows(rows)])
        self._cells = cells

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        language: str | None = None,
        alphabet: Alphabet | None = None,
        raw: bool = False,
    ) -> "Grid":
        """Read a grid whose letters are run together, spaced or in a table.

        With `raw`, every character is a letter, spaces too, and short rows end in void cells.
        """
        if not isinstance(text, str):
            cause = f"Expected the text of a grid, not {type(text).__name__}."
            raise InputError(f"{cause} Use Grid(rows) for rows, or read_grid for a file.")
        return as_grid(text, choose_alphabet(language, alphabet), raw=raw)

    @property
    def height(self) -> int:
        return self._cells.height

    @property
    def width(self) -> int:
        return self._cells.width

    @cached_property
    def rows(self) -> tuple[tuple[Letter | None, ...], ...]:
        return tuple(map(self._codebook.decode, self._cells.rows()))

    def __getitem__(self, cell: Cell) -> Letter | None:
        match cell:
            case (int() | Integral() as row, int() | Integral() as column):
                cells = self._cells
                try:
                    place = range(cells.height)[row] * cells.stride + range(cells.width)[column]
                except IndexError:
                    size = f"{self.height} rows and {self.width} columns"
                    raise IndexError(f"({row}, {column}) is outside the grid's {size}.") from None
                return self._codebook.letter(cells.codes(place, 1))
        raise TypeError(f"{cell!r} is not a cell. Use grid[row, column], or slice grid.rows.")

    def items(self) -> Iterator[tuple[Cell, Letter]]:
        """Each cell that is not void, with its letter, in reading order."""
        for r, row in enumerate(map(self._codebook.decode, self._cells.rows())):
            yield from (((r, c), letter) for c, letter in enumerate(row) if letter is not None)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """What `numpy.asarray` gives: the letters, with an empty string for a void cell."""
        import numpy as np

        if copy is False:
            raise ValueError("A grid's letters must be copied to make an array.")
        if self._codebook.borrowed:
            return np.array([[letter or "" for letter in row] for row in self.rows], dtype)
        letters = np.frombuffer(bytearray("".join(self._cells.rows()), WIDE), "<U1")
        return np.asarray(letters.reshape(self.height, self.width), dtype)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        if self.height * self.width > 2500:
            return f"<Grid {self.width}x{self.height}>"
        return f"Grid({[''.join(map(str, r)) if _is_plain(r) else list(r) for r in self.rows]})"

    def __str__(self) -> str:
        """The rows, with a dot for a void cell, and spaced if any letter is a digraph."""
        gap = " " if self._codebook.borrowed else ""
        return "\n".join(gap.join(letter or "." for letter in row) for row in self.rows)

    def _key(self) -> tuple[str, tuple[Letter, ...]]:
        # Codes are lent in reading order, so equal grids have equal codes.
        return self._cells.text().replace("\r", ""), tuple(self._codebook.borrowed)


def as_grid(
    given: Grid | str | Rows, alphabet: Alphabet, *, keep: str = "", raw: bool = False
) -> Grid:
    """What a function was given for a grid. Text is parsed; rows are only split into cells."""
    if isinstance(given, Grid):
        return given
    if isinstance(given, TextIOBase):
        given = given.read()
    if isinstance(given, os.PathLike) or _names_a_file(given):
        raise InputError(f"{str(given)!r} is the name of a file, not a grid. Use read_grid.")
    if isinstance(given, str):
        grid = given.isascii() and clean_grid(given.encode(), alphabet, raw or " " in keep)
        return grid or parse_lines(split_lines(given), alphabet, keep, raw)
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise InputError(f"Expected a Grid, its text or its rows, not {type(given).__name__}.")
    if is_text_in_bytes(given):
        grid = as_grid(list(_listed_rows(given)), alphabet, keep=" ")  # Each byte is a cell.
        grid._was_bytes = True
        return grid
    if getattr(given, "ndim", None) == 2 and cast(Any, given).dtype.kind in "biuU":
        return Grid(given)
    rows = list(_listed_rows(given))
    if grid := _clean_rows(rows, alphabet):
        return grid
    texts = [row for row in rows if isinstance(row, str)]
    if len(texts) < len(rows):
        return Grid(alphabet.split(row) if isinstance(row, str) else row for row in rows)
    cells = _separated(texts, alphabet) if set(keep).isdisjoint(" ,;|") else None
    return _typed_as(texts, Grid(cells or map(alphabet.split, texts)))


def parse_lines(lines: list[str], alphabet: Alphabet, keep: str, raw: bool) -> Grid:
    from wordlace.letters.grid_text import read_rows  # A clean grid is spared loading it.

    rows, typed = read_rows(lines, alphabet, keep, raw)
    return _typed_as(typed, spelled_grid(rows, alphabet))


def clean_grid(data: bytes, alphabet: Alphabet, verbatim: bool) -> Grid | None:
    """The grid, if the data is a clean rectangle, which needs no parsing."""
    cells = clean_cells(data, alphabet, verbatim)
    return cells and spelled_grid(cells, alphabet)


def _clean_rows(rows: Sequence[object], alphabet: Alphabet) -> Grid | None:
    texts = [row for row in rows if isinstance(row, str) and row.isascii() and row]
    grid = clean_grid("\n".join(texts).encode(), alphabet, verbatim=True)
    return grid if grid and len(rows) == len(texts) == grid.height else None


def _separated(rows: list[str], alphabet: Alphabet) -> list[list[Letter]] | None:
    """The cells of rows such as `C A T` or `C,A,T`. Among symbols, a gap may be a cell itself."""
    table: list[list[Letter]] = []
    for row in rows:
        cells = [alphabet.letter(x) for x in re.split(r"\s*[,;|]\s*|\s+", row.strip())]
        are_single = all(x == "QU" or len(alphabet.letters(x)) == 1 for x in set(cells))
        is_plain = all(x[:1].isalnum() for x in cells) or set(row[1::2]) == {" "}
        if not (are_single and is_plain and 1 < len(cells) == len(table[0] if table else cells)):
            return None
        table.append(cells)
    marks = {frozenset(",;|").intersection(row) for row in rows}
    return table if len(marks) == 1 else None


def grid_around(letters: Mapping[Cell, Letter]) -> Grid:
    """The smallest grid that has these letters in these cells. The rest are void."""
    rows, columns = (range(max(axis) + 1) for axis in zip(*letters, strict=True))
    return grid_from_letters(list(map(letters.get, product(rows, columns))), len(columns))


def grid_from_letters(letters: Sequence[Letter | None], width: int) -> Grid:
    """The grid that has these letters, in reading order."""
    codebook, distinct = Codebook(), dict.fromkeys(letters)
    code_of = dict(zip(distinct, codebook.encode(distinct), strict=True))
    codes = "".join(map(code_of.__getitem__, letters))
    grid = Grid(cast(Rows, Cells.of([codes[k : k + width] for k in range(0, len(codes), width)])))
    grid._codebook = codebook
    return grid


def reads_right_to_left(grid: Grid) -> bool:
    return is_right_to_left(letter for _, letter in grid.items())


def spelled_grid(rows: Rows | Cells, alphabet: Alphabet) -> Grid:
    """A grid that is known to hold the letters of this alphabet."""
    grid = Grid(cast(Rows, rows))
    grid._alphabet = alphabet
    return grid


def _typed_as(rows: Sequence[str], grid: Grid) -> Grid:
    """Let a new grid remember its rows as they were typed, if they mix the cases."""
    is_mixed = any(row != row.upper() for row in rows) and any(row != row.lower() for row in rows)
    grid._typed = rows if is_mixed else ()
    return grid


def in_both_cases(grid: Grid, alphabet: Alphabet) -> list[Letter]:
    """The small letters that the grid was also given as capitals.

    A capital that starts every row or a tile, such as Qu, is only a way of writing.
    """
    cells, rows = grid._cells, grid._typed
    if rows is None:
        if grid._alphabet and not (cells.folds and cells.has_capitals):
            return []
        rows = list(cells._replace(folds=False).rows())
    if all(x == x.upper() for x in rows) or all(x == x.capitalize() for x in map(str.strip, rows)):
        return []
    typed = set().union(*(_TILE.sub("", row) for row in rows))
    return [x for x in sorted(typed) if x != alphabet.letter(x) in typed]


def alphabet_for(grid: object, language: str | None, alphabet: Alphabet | None) -> Alphabet:
    """The alphabet for a grid's words, which must be spelled by the rules that read the grid."""
    parsed_with = grid._alphabet if isinstance(grid, Grid) else None
    if parsed_with and language is None and alphabet is None:
        return parsed_with
    chosen = choose_alphabet(language, alphabet)
    if parsed_with not in (None, chosen):
        raise InputError("The grid was read with another alphabet. Give this one when reading it.")
    return chosen


def coded(grid: Grid, alphabet: Alphabet) -> tuple[Cells, Codebook, bool]:
    """A grid's codes as this alphabet spells its letters, their book, and whether it was bytes."""
    if grid._alphabet:
        return grid._cells, grid._codebook, grid._was_bytes
    table = _Refolding(grid._codebook, alphabet)
    return Cells.of(list(map(table.fold, grid._cells.rows()))), table.codebook, grid._was_bytes


class _Refolding(dict[int, str]):
    """A table for `str.translate`, from the codes of one book to their folded ones in a new one."""

    def __init__(self, old: Codebook, alphabet: Alphabet) -> None:
        self._old, self._alphabet, self.codebook = old, alphabet, Codebook()

    def __missing__(self, code: int) -> str:
        letter = self._old.letter(chr(code))
        folded = letter and self._alphabet.letter(letter)
        return self.setdefault(code, self.codebook.encode([folded]))

    def fold(self, row: str) -> str:
        tick()
        return self._alphabet.fold(row) if row.isascii() else row.translate(self)


def _names_a_file(given: object) -> bool:
    name = r".*\w\.(txt|csv|tsv|xlsx)"
    return isinstance(given, str) and len(given) < 512 and re.fullmatch(name, given) is not None


def _listed_rows(rows: Rows) -> Rows:
    if (
        isinstance(rows, str | bytes)
        or not isinstance(rows, Iterable)
        or not getattr(rows, "ndim", 1)
    ):
        raise InputError(f"Expected rows, not {type(rows).__name__}. Grid.parse reads text.")
    if isinstance(rows, Set | Mapping):
        raise InputError(f"Expected rows in order, not a {type(rows).__name__}. Give a list.")
    listed = list(map(_as_text, rows))  # Splitting a text at "\n" leaves empty rows at its ends.
    filled = [k for k, row in enumerate(listed) if not isinstance(row, str) or row]
    return listed[filled[0] : filled[-1] + 1] if filled else []


def _as_text(row: Iterable[Letter | None]) -> Iterable[Letter | None]:
    """A row of text or of bytes as a string with no line ending; any other row as it is."""
    if isinstance(row, str):
        return row.rstrip("\r\n")
    data = b""
    with suppress(TypeError, ValueError):
        view = memoryview(row)  # type: ignore[arg-type]
        if view.ndim == 1 and view.format in ("B", "b", "c", "1s"):
            data = view.tobytes().rstrip(b"\r\n")
    if odd := re.search(b"[^ -~]", data):
        raise not_a_letter(odd[0][0])
    return data.decode() or row


def _listed(row: Iterable[Letter | None]) -> Iterable[Letter | None]:
    if not isinstance(row, Iterable):
        raise InputError(f"{row!r} is not a row. Give a string or a list of letters.")
    return graphemes(row) if isinstance(row, str) else row


def _is_plain(row: Iterable[Letter | None]) -> bool:
    return all(letter and len(letter) == 1 and letter not in "\r\n" for letter in row)
