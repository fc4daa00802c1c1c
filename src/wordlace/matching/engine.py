"""What the engines share: the grid as they see it, what they offer, and the matches they find."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import Context, copy_context
from typing import Any, NamedTuple, Protocol

from wordlace.core.kernels import Int64s, helper, kernel, lowest_bit, signed, zeros
from wordlace.core.messages import MessagePart
from wordlace.core.run import Run, report, tick, ticker
from wordlace.letters import Alphabet, Cell, Direction, Grid, Letter
from wordlace.letters.codes import Cells, Codebook, clean_cells
from wordlace.letters.grid import Rows, as_grid, coded, spelled_grid

COMPASS = tuple(Direction)
"""A kernel knows a direction as a *way*, its place here, and several as a bit for each."""
DOWNS, RIGHTS = zip(*(direction.value for direction in COMPASS), strict=True)

_SMALL_A, _SMALL_Z = b"az"
EMPTY = zeros(0, "q")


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
    """One pass over a grid, in the run that the search was made in and with a limit of its own.

    It joins that run at its first `tick`, since that takes longer than a small search does.
    """

    _tick: Callable[[], None] | None = None

    def __init__(self, context: Context, timeout: float | None) -> None:
        self._context, self._timeout = context, timeout

    def run(self) -> Run:
        return self._context.copy().run(Run)

    def tick(self) -> None:
        """Called between bounded pieces of work. It raises to stop the search."""
        if not self._tick:
            may_stop = self._timeout or self._context or copy_context()
            self._tick = ticker(self.run(), self._timeout) if may_stop else tick
        self._tick()

    def reach(self, row: int, height: int) -> None:
        self.tick()
        if 0 < row < height:
            with self.run():
                report("Searching", row / height)


class Engine(Protocol):
    def tally(self, cells: Cells, scan: Scan) -> tuple[int, Int64s]:
        """The number of matches, and the `bit_set` of the words that have any."""

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        """Every match, from the top of the grid down."""

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        """Set a byte at the place of each cell that is in a match."""


class Figures:
    """Shapes, or a regular expression, as a search reports on them. Words have `SoughtWords`."""

    def __init__(self, noun: str, names: list[str]) -> None:
        self.noun, self.names, self.texts, self.numbers = noun, names, names, range(len(names))
        self.symbols: set[Letter] = set()
        """The letters whose case may be meant."""
        self.notes: list[tuple[MessagePart, ...]] = []

    def __str__(self) -> str:
        more = " or more" if self.names[3:] else ""
        return f"the {self.noun} {' or '.join(self.names[:3])}{more}"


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

    def has_loop_within(self, length: int) -> bool:
        """Whether so many steps can cross joined edges and come back to their start."""
        return (self.wrap_rows and self.height <= length) or (
            self.wrap_columns and self.width <= length
        )


class SearchGrid:
    """The codes of a grid under one alphabet. A clean text need never become a `Grid`."""

    codebook = Codebook()
    tiles: Mapping[str, str] = {}
    """The codes of cells that hold several letters, such as Qu, and the codes of those letters."""
    was_bytes = False
    """Whether it came from an array of ASCII bytes, where a number stands for a character."""
    coding: tuple[object, ...] = (was_bytes,)
    """The three above, as a key."""
    _grid: Grid | None = None

    def __init__(self, given: Grid | str | Rows, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.answers: dict[object, bool] = {}
        """Each letter that the grid was asked for, and whether it has it."""
        is_ascii = type(given) is str and given.isascii()
        if is_ascii and (cells := clean_cells(given.encode(), alphabet)):  # type: ignore[union-attr]
            self.cells, self.may_mix_cases = cells, cells.folds and cells.has_capitals
            return
        self._grid, self.may_mix_cases = as_grid(given, alphabet), True
        self.cells, self.codebook, self.was_bytes = coded(self._grid, alphabet)
        if self.cells.size > 1:
            self.codebook = Codebook(self.codebook.borrowed)  # A tile's letters may borrow more.
            self.tiles = self._tiles()
        self.coding = self.was_bytes, *self.codebook.borrowed, *self.tiles

    def __contains__(self, letter: object) -> bool:
        if letter not in self.answers:
            code = self.codebook.borrowed.get(str(letter), str(letter))
            self.answers[letter] = len(code) == 1 and (
                self._has_cell(code) or any(code in tile for tile in self.tiles.values())
            )
        return self.answers[letter]

    def original(self) -> Grid:
        self._grid = self._grid or spelled_grid(self.cells, self.alphabet)
        return self._grid

    def _has_cell(self, code: str) -> bool:
        """Looking for one of its bytes usually spares decoding the rows."""
        return ord(code) & 255 in self.cells.data and any(code in row for row in self.cells.rows())

    def _tiles(self) -> dict[str, str]:
        candidates = [*self.codebook.borrowed, *(["ẞ"] if "ẞ" in self else [])]
        spelled = {x: self.alphabet.letters(self.alphabet.fold(x)) for x in candidates}
        encode = self.codebook.encode
        return {encode([x]): encode(parts) for x, parts in spelled.items() if len(parts) > 1}


def ways_of(directions: Sequence[Direction]) -> int:
    return sum([1 << way for way, direction in enumerate(COMPASS) if direction in directions])


def bit_set(size: int) -> Any:
    return zeros(size // 64 + 1, "q")


def members(bits: Any, most: int) -> Any:
    """The first members of a set of bits, in order."""
    numbers = zeros(most, "q")
    return numbers[: _list_members(bits, numbers)]


@kernel
def _list_members(bits: Int64s, numbers: Int64s) -> int:
    count = 0
    for word, ones in enumerate(bits):
        while ones and count < len(numbers):
            numbers[count], count, ones = 64 * word + lowest_bit(ones), count + 1, ones & ones - 1
    return count


@helper
def folded(code: int, folds: bool) -> int:
    is_small = folds & (code >= _SMALL_A) & (code <= _SMALL_Z)
    return signed(code) - 32 if is_small else signed(code)
