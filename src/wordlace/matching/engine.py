"""What the engines share: the grid as they see it, what they offer, and the matches they find."""

from array import array
from collections.abc import Callable, Iterator
from itertools import chain, compress
from typing import Any, Literal, NamedTuple, Protocol

from wordlace.core.kernels import helper, signed, unsigned
from wordlace.core.run import Run, report, tick, ticker
from wordlace.letters import Alphabet, Cell, Direction, Grid
from wordlace.letters.codes import Cells, Codebook
from wordlace.letters.grid import coded


class Match(NamedTuple):
    """A word or a shape, and the cells where it was found."""

    word: str
    """The word's letters, run together, or the shape's pattern."""
    cells: tuple[Cell, ...]
    """A word's cells from first letter to last; a shape's row by row, without its wildcards."""
    direction: Direction | None = None
    """Which way a straight word runs."""
    orientation: str | None = None
    """How a shape lies: `as given`, `turned 90`, `mirrored`, `mirrored, turned 270` and so on."""
    anchor: Cell | None = None
    """The cell under the top left corner of a shape's picture, as it lies."""


class Scan:
    """One pass over a grid, in the run that the search was made in and with a limit of its own."""

    def __init__(self, run: Run, timeout: float | None) -> None:
        self._run = run
        self.tick = ticker(run, timeout)
        """Called between bounded pieces of work. It raises to stop the search."""

    def reach(self, row: int, height: int) -> None:
        self.tick()
        if 0 < row < height:
            with self._run:
                report("Searching", row / height)


Tally = tuple[int, bytearray]
"""The number of matches; and for each word, by its number, whether it has any."""


class Engine(Protocol):
    def tally(self, cells: Cells, start_scan: Callable[[], Scan]) -> Tally:
        """A search that is over in one call of a kernel need not start a scan."""

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        """Every match, from the top of the grid down."""

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        """Set a byte for each cell, in reading order, that is in a match."""


_ZERO = array("q", [0])


def zeros(size: int) -> Any:
    """An array of 64-bit integers. NumPy takes longer to load than most searches take."""
    return _ZERO * size


Wrap = Literal["horizontal", "vertical", "both"]
_SMALL_A, _SMALL_Z = b"az"


class Extent(NamedTuple):
    """A grid's size, and which of its edges are joined."""

    height: int
    width: int
    wrap_rows: bool
    """Whether the top row follows the bottom one."""
    wrap_columns: bool

    def wrapped(self, row: int, column: int) -> Cell:
        return (
            row % self.height if self.wrap_rows else row,
            column % self.width if self.wrap_columns else column,
        )

    def is_flat_for(self, size: int) -> bool:
        """Whether a figure of this size is too small to meet itself across joined edges."""
        return not (
            (self.wrap_rows and 2 * size > self.height)
            or (self.wrap_columns and 2 * size > self.width)
        )


class _Refolded(dict[int, str]):
    """A table for `str.translate`, from the codes of one book to their folded ones in another."""

    def __init__(self, old: Codebook, new: Codebook, alphabet: Alphabet) -> None:
        self._old, self._new, self._alphabet = old, new, alphabet

    def __missing__(self, code: int) -> str:
        [letter] = self._old.decode(chr(code))
        return self.setdefault(code, self._new.encode([letter and self._alphabet.letter(letter)]))


class SearchGrid:
    """The codes of a grid under one alphabet."""

    def __init__(self, grid: Grid, alphabet: Alphabet) -> None:
        rows, book, parsed_with = coded(grid)
        self.original, self.alphabet = grid, alphabet
        self.codebook = book if parsed_with else Codebook()
        self._refolded = _Refolded(book, self.codebook, alphabet)
        self.rows = rows if parsed_with else list(map(self._folded, rows))
        self.cells = Cells.of(self.rows)
        self._present: dict[str, bool] = {}
        self.tiles: dict[str, str] = {}
        if self.cells.size > 1:
            self.tiles = self._tiles()

    def __contains__(self, letter: object) -> bool:
        code = self.codebook.borrowed.get(str(letter), str(letter))
        if code not in self._present:
            rows = chain(self.rows, self.tiles.values())
            self._present[code] = len(code) == 1 and any(code in row for row in rows)
        return self._present[code]

    def _folded(self, row: str) -> str:
        tick()
        return self.alphabet.fold(row) if row.isascii() else row.translate(self._refolded)

    def _tiles(self) -> dict[str, str]:
        """The codes of cells that hold several letters, such as Qu, and the codes of those."""
        candidates = [*self.codebook.borrowed, *(["ẞ"] if "ẞ" in self else [])]
        spelled = {x: self.alphabet.letters(self.alphabet.fold(x)) for x in candidates}
        encode = self.codebook.encode
        return {encode([x]): encode(parts) for x, parts in spelled.items() if len(parts) > 1}

    def letters_except(self, used: bytearray) -> str:
        """The letters in reading order, without those that have a byte set."""
        spare = used.translate(b"\1" + bytes(255))
        return self.codebook.text("".join(compress(chain.from_iterable(self.rows), spare)))


@helper
def code_at(cells: Cells, codes: Any, place: int) -> int:
    """`codes` is the cells' data, as numbers of their size."""
    code = signed(codes[unsigned(place)])
    return code - 32 if cells.folds & (code >= _SMALL_A) & (code <= _SMALL_Z) else code
