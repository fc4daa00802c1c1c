"""Cells, the eight directions between them, and shapes with the ways to turn them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from itertools import product
from numbers import Integral
from typing import Any, Literal

from wordlace.core.errors import InputError
from wordlace.core.files import split_lines
from wordlace.core.messages import Fix
from wordlace.letters.alphabet import Alphabet, Letter, graphemes, visible
from wordlace.letters.codes import is_numeric_table

Cell = tuple[int, int]


def cell_name(cell: Cell) -> str:
    """A cell as people count: (1, 2) is `row 2, column 3`."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


@lru_cache(maxsize=8)
def every_cell(height: int, width: int) -> tuple[Cell, ...]:
    """In reading order. The matches and entries of grids of one size share these."""
    return tuple(product(range(height), range(width)))


class Direction(Enum):
    """A compass direction; its value is the step in (rows, columns)."""

    E = (0, 1)
    SE = (1, 1)
    S = (1, 0)
    SW = (1, -1)
    W = (0, -1)
    NW = (-1, -1)
    N = (-1, 0)
    NE = (-1, 1)

    __hash__ = object.__hash__  # Enum's own is written in Python, and searches hash these often.

    @property
    def opposite(self) -> "Direction":
        down, right = self.value
        return Direction((-down, -right))

    def line(self, start: Cell, length: int) -> tuple[Cell, ...]:
        """The cells of a straight line."""
        (row, column), (down, right) = start, self.value
        return tuple((row + k * down, column + k * right) for k in range(length))


Directions = str | Direction | Iterable[str | Direction]

_NAMED = {**Direction.__members__, "ACROSS": Direction.E, "DOWN": Direction.S}


def parse_directions(names: Directions) -> tuple[Direction, ...]:
    """The directions named, as in `E,S` or `["E", "S"]`, once each and in compass order."""
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    chosen = set()
    for name in names if isinstance(names, Iterable) else [names]:
        if isinstance(name, Direction):
            chosen.add(name)
        elif isinstance(name, str) and name.upper() in _NAMED:
            chosen.add(_NAMED[name.upper()])
        else:
            known = ", ".join(Direction.__members__)
            raise InputError(f"{name!r} is not a direction. Use {known}.")
    if not chosen:
        raise InputError("No direction is given. Name some, such as E,S.")
    return tuple(direction for direction in Direction if direction in chosen)


Picture = tuple[tuple[Letter | None, ...], ...]
"""Rows of letters, with None for a wildcard."""

Orientations = Literal["all", "rotations", "fixed"]

_HOW_MANY = {"all": 8, "rotations": 4, "fixed": 1}


@dataclass(frozen=True)
class Shape:
    """A picture of letters and wildcards, as typed. It takes the alphabet of the grid searched.

    The rows may be an array of integers or booleans. `wildcard` is then a number, if there is one.
    """

    rows: tuple[str, ...]
    wildcard: str = "."
    _numbers: tuple[tuple[int | None, ...], ...] = field(default=(), init=False, repr=False)

    def __post_init__(self) -> None:
        if is_numeric_table(self.rows):
            self._take_numbers(self.rows, self.wildcard)
        if not isinstance(self.wildcard, str) or len(graphemes(self.wildcard)) != 1:
            raise InputError(f"{self.wildcard!r} cannot be the wildcard. Give one character.")
        rows = self.rows
        if not isinstance(rows, tuple | list) or not all(isinstance(row, str) for row in rows):
            raise InputError("A shape's rows must be a list of strings. Shape.parse reads text.")
        object.__setattr__(self, "rows", tuple(rows))
        if not any(row.replace(self.wildcard, "") for row in rows):
            raise InputError("The shape has no letters. Give one such as M.S/.A./M.S.")

    def _take_numbers(self, array: Any, wildcard: object) -> None:
        if wildcard != "." and not isinstance(wildcard, Integral):
            raise InputError(f"{wildcard!r} cannot be an array's wildcard. Give an integer.")
        rows = array.tolist()  # A masked array gives None for each cell that is masked.
        numbers = tuple(
            tuple(None if x in (None, wildcard) else int(x) for x in row) for row in rows
        )
        texts = [["." if x is None else str(x) for x in row] for row in numbers]
        gap = " " if any(len(text) > 1 for row in texts for text in row) else ""
        vars(self).update(rows=tuple(map(gap.join, texts)), wildcard=".", _numbers=numbers)

    @classmethod
    def parse(cls, text: str, *, wildcard: str = ".") -> "Shape":
        """Read a shape whose rows are on separate lines or, on one line, between slashes."""
        if not isinstance(text, str):
            raise InputError(f"Expected the text of a shape, not {type(text).__name__}.")
        if "\\n" in text:
            raise InputError("The shape has \\n, which is no line break here. Put / between rows.")
        lines = split_lines(visible(text))
        filled = [k for k, line in enumerate(lines) if line.strip()]
        rows = lines[filled[0] : filled[-1] + 1] if filled else []
        if len(rows) == 1 and wildcard != "/":
            rows = rows[0].split("/")
        return cls(tuple(row if wildcard == " " else row.strip() for row in rows), wildcard)

    def __str__(self) -> str:
        return "/".join(self.rows)

    def picture(self, alphabet: Alphabet, in_bytes: bool = False) -> Picture:
        """The shape's letters. If the wildcard is a space, short rows are taken to end in it.

        An array's numbers stand for their digits, or `in_bytes` for those ASCII characters.
        """
        if self._numbers:

            def letter(x: int) -> Letter:
                return (
                    alphabet.letter(chr(x) if 32 <= x < 127 else f"<{x}>") if in_bytes else str(x)
                )

            return tuple(
                tuple(None if x is None else letter(x) for x in row) for row in self._numbers
            )
        wildcard = alphabet.letter(self.wildcard)
        if self.wildcard != " " and all(" " in row for row in self.rows):
            rows = [tuple(map(alphabet.letter, row.split())) for row in self.rows]
            if any(len(graphemes(cell)) > 2 for row in rows for cell in row):
                raise InputError("The shape has spaces between only some of its letters.")
        else:
            rows = [alphabet.letters(row) for row in self.rows]
        width = max(map(len, rows))
        for number, row in enumerate(rows, 1):
            if len(row) != width and self.wildcard != " ":
                cause = f"Row {number} of the shape has {len(row)} letters, another has {width}."
                raise InputError(f"{cause} Fill it out with the wildcard {self.wildcard!r}.")
        padded = (row + (wildcard,) * (width - len(row)) for row in rows)
        picture = tuple(tuple(None if x == wildcard else x for x in row) for row in padded)
        if not any(map(any, picture)):
            raise InputError(
                "The shape has only wildcards. Choose another with ", Fix("wildcard"), "."
            )
        return picture


def orient(picture: Picture, orientations: Orientations) -> Iterator[tuple[str, Picture]]:
    """Each distinct orientation, by name. Mirroring swaps left and right; turns are clockwise."""
    if not isinstance(orientations, str) or orientations not in _HOW_MANY:
        raise InputError(f"{orientations!r} is not a choice. Use all, rotations or fixed.")
    seen = set()
    for k in range(_HOW_MANY[orientations]):
        if k == 4:
            picture = tuple(row[::-1] for row in picture)
        if picture not in seen:
            seen.add(picture)
            steps = "mirrored" if k >= 4 else "", f"turned {k % 4 * 90}" if k % 4 else ""
            yield ", ".join(filter(None, steps)) or "as given", picture
        picture = tuple(zip(*picture[::-1], strict=True))
