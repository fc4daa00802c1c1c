"""Draw a board: its frame, cells, letters and numbers, and the rings around a key's words."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, pairwise, product
from typing import NamedTuple

from wordlace.core.run import tick
from wordlace.letters import Cell
from wordlace.render.drawing import (
    BLACK,
    DARK,
    LIGHT,
    MEDIUM,
    MIDDLE,
    PALE,
    SILVER,
    THIN,
    WHITE,
    Block,
    Box,
    Line,
    Mark,
    Point,
    Text,
)
from wordlace.render.sheet import BLANK, Board
from wordlace.render.style import Look
from wordlace.render.typesetter import Typesetter, tidy

_FRAME_MARGIN = 0.2  # Between the letters of a word search and its frame, in cells.
_LARGEST_HOLE = 3  # In cells.
_MOST_STRETCH = 1.25  # Of the rows or columns of a word search, to fill its frame.
_SHARED = 1.75  # The least side, at size 1, of a cell that holds a number and a letter.
_LONGEST_REBUS_LINE = 3
# In large print, sizes as shares of a cell's side.
_LARGE_SEARCH_LETTER, _LARGE_BOXED_LETTER, _LARGE_RINGED_LETTER, _LARGE_NUMBER = (
    0.84,
    0.76,
    0.66,
    0.31,
)


class _Lattice(NamedTuple):
    """Where the cells lie: the board's corner, and the steps from one cell to the next."""

    left: float
    top: float
    across: float
    down: float

    @property
    def side(self) -> float:
        return min(self.across, self.down)

    def at(self, row: float, column: float) -> Point:
        return self.left + column * self.across, self.top + row * self.down

    def middle(self, cell: Cell) -> Point:
        return self.at(cell[0] + 0.5, cell[1] + 0.5)

    def box(self, cell: Cell, ink: int | None, fill: int | None = None, inset: float = 0) -> Box:
        x, y = self.at(cell[0] + inset, cell[1] + inset)
        return Box(x, y, self.across * (1 - 2 * inset), self.down * (1 - 2 * inset), ink, fill)


class BoardDrawer:
    """Measures a board once, then draws it with cells of any side."""

    def __init__(self, board: Board, typesetter: Typesetter, look: Look) -> None:
        self._board, self._look, self._typesetter = board, look, typesetter
        shown = [x for row in board.rows for x in row if x is not None]
        self._letters = {x: tidy(x) for x in dict.fromkeys(shown) if x}
        self._needs_numbers = board.needs_numbers
        self._bold = look.bold and not board.traces
        # A rebus shrinks by itself, and leaves the other letters their size.
        plain = self._letters.keys() - {board.rows[r][c] for r, c in board.rebuses}
        self._widest = max(
            (typesetter.width(self._letters[x], self._bold) for x in plain), default=1
        )
        self._middle = typesetter.middle(self._letters.values())
        self._framed = not board.boxed and len(shown) == board.width * board.height
        self._ruled = look.ruled and not board.boxed and not board.traces
        margin = _FRAME_MARGIN if self._framed and not self._ruled else 0.05
        self.across, self.down = board.width + 2 * margin, board.height + 2 * margin
        # A key leaves its numbers out where they would crowd its letters.
        has_digits = board.numbers and not all(shown)
        digits = typesetter.width(str(max(board.numbers.values()))) if has_digits else 0
        shared = self._needs_numbers and any(board.rows[r][c] for r, c in board.numbers)
        least = max(_SHARED if shared else 1.12, self._widest * 1.05, digits + 0.35)
        self.smallest_side = look.smallest * least
        """The side of the smallest cell that holds its text at the smallest size allowed."""

    def largest_side(self, width: float, height: float) -> float:
        return min(width / self.across, height / self.down)

    def letter_size(self, side: float, share: float = 0.62) -> float:
        """Letters take that share of a cell, unless they are wide, or are to be ringed."""
        if self._look.large_print and self._board.boxed:
            share = _LARGE_BOXED_LETTER
        elif self._look.large_print:
            is_plain = not (self._board.traces or self._ruled)
            share = max(share, _LARGE_SEARCH_LETTER if is_plain else _LARGE_RINGED_LETTER)
        share = min(share, max(share, 0.78) / max(self._widest, 0.1))
        return max(self._look.smallest, share * side * (0.9 if self._board.traces else 1))

    def draw(self, side: float, width: float) -> Block:
        """The board, centred in a width."""
        return self.draw_in(self.across * side, self.down * side, width, side)

    def draw_in(
        self, box_width: float, box_height: float, width: float, side: float, size: float = 0
    ) -> Block:
        """The board, in a box that is centred in a width. A frame that is nearly the shape of the
        box fills it. `size` is that of the letters, if they are to match another board's."""
        across, down = box_width / self.across, box_height / self.down
        if not self._framed or self._ruled or max(across, down) > _MOST_STRETCH * side:
            across = down = side
        left = (width - self._board.width * across) / 2
        lattice = _Lattice(left, (box_height - self._board.height * down) / 2, across, down)
        cells = self._board.items()
        ground = self._boxes(lattice, cells) if self._board.boxed else self._field(lattice, cells)
        letters = self._text(lattice, cells, size or self.letter_size(side))
        return Block([*ground, *self._marks(lattice), *letters], box_height)

    def _boxes(self, lattice: _Lattice, cells: list[tuple[Cell, str]]) -> Iterator[Mark]:
        """The cells of a crossword."""
        board, side = self._board, lattice.side
        whole = Box(*lattice.at(0, 0), board.width * side, board.height * side)
        if board.blocks:
            yield whole._replace(fill=BLACK, weight=_weight(side))
        else:
            yield from (lattice.box(cell, None, LIGHT) for cell in holes(board))
        weight = 1.25 if self._look.bold and side >= 20 and not board.blocks else THIN
        paper = WHITE if board.blocks else None
        yield from (lattice.box(cell, BLACK, paper)._replace(weight=weight) for cell, _ in cells)

    def _field(self, lattice: _Lattice, cells: list[tuple[Cell, str]]) -> Iterator[Mark]:
        """The frame of a word search, or the outline of its shape."""
        board, weight = self._board, _weight(lattice.side)
        if self._ruled:
            yield from (lattice.box(cell, LIGHT) for cell, _ in cells)
        if self._framed:
            margin = 0 if self._ruled else _FRAME_MARGIN
            width = (board.width + 2 * margin) * lattice.across
            height = (board.height + 2 * margin) * lattice.down
            # The weight follows the frame, not the cells, so that frames of one size match.
            weight = _weight(min(width, height) / 15)
            yield Box(*lattice.at(-margin, -margin), width, height, weight=weight)
        else:
            for ends in _borders(dict(cells)):
                yield Line([lattice.at(*corner) for corner in ends], BLACK, 1.2 * weight)
        yield from (lattice.box(cell, MEDIUM, None, 0.12) for cell, x in cells if x == BLANK)

    def _marks(self, lattice: _Lattice) -> Iterator[Mark]:
        board, side = self._board, lattice.side
        pieces = (piece for trace in board.traces for piece in _unbroken(trace))
        paths = [list(map(lattice.middle, piece)) for piece in pieces]
        # Every outline lies over every tint, so that words stay clear where they cross.
        yield from (_tint(path, side) for path in paths)
        yield from (lattice.box(cell, None, LIGHT, 0.1) for cell in sorted(board.shaded))
        yield from (line for path in paths for line in _outline(path, side))
        for middle in map(lattice.middle, sorted(board.circles)):
            yield Line(_capsule(middle, middle, side / 2 - THIN), MEDIUM)

    def _text(
        self, lattice: _Lattice, cells: list[tuple[Cell, str]], size: float
    ) -> Iterator[Mark]:
        board, side, smallest = self._board, lattice.side, self._look.smallest
        number_size = size_of_numbers(side, self._look)
        room_for_both = number_size <= 0.34 * side
        keeps_number = room_for_both or self._needs_numbers
        drop = 0.0
        if board.numbers and room_for_both:
            size, drop = max(smallest, 0.85 * size), 0.1 * side
        # In a key the padding fades, so that the words and the message stand out.
        wanted = board.marked
        faded = BLACK if not wanted else DARK if self._look.large_print else MEDIUM
        for cell, shown in cells:
            tick()
            x, y = lattice.middle(cell)
            numbered = cell in board.numbers and (keeps_number or not shown)
            if numbered:
                left, top = x - 0.43 * side, y - 0.45 * side
                number = str(board.numbers[cell])
                if cell in board.circles:  # The circle passes behind the number.
                    width = self._typesetter.width(number) * number_size
                    yield Box(left, top, width + 0.5, 0.85 * number_size, None, WHITE)
                yield Text(left, top + 0.76 * number_size, number, number_size)
            if shown and cell in board.rebuses:
                yield from self._rebus(self._letters[shown], x, y + drop, side)
            elif shown:
                if numbered and not room_for_both:  # A starter letter makes way for the number.
                    x, y = x + 0.2 * side, y + 0.2 * side
                y += drop + self._middle * size
                bold, ink = self._bold or cell in board.message, BLACK if cell in wanted else faded
                own = size if room_for_both or not numbered else max(smallest, 0.5 * side)
                yield Text(x, y, self._letters[shown], own, MIDDLE, bold, ink)

    def _rebus(self, text: str, x: float, y: float, side: float) -> Iterator[Text]:
        """Several letters in one cell, on two lines if there are many."""
        half = math.ceil(len(text) / 2)
        lines = [text[:half], text[half:]] if len(text) > _LONGEST_REBUS_LINE else [text]
        size = side * min(0.34, 0.86 / max(map(self._typesetter.width, lines)))
        for k, line in enumerate(lines):
            yield Text(x, y + (k - len(lines) / 2 + 0.86) * size, line, size, MIDDLE)


def size_of_numbers(side: float, look: Look) -> float:
    wanted = _LARGE_NUMBER * side if look.large_print else min(0.27 * side, 7 + 0.1 * side)
    return max(look.smallest, wanted)


def _weight(side: float) -> float:
    return max(THIN, min(side / 16, 2.25))


def holes(board: Board) -> list[Cell]:
    """The voids in small pockets that cells close in. Left white, they would pass for cells."""
    voids = set(product(range(-1, board.height + 1), range(-1, board.width + 1)))
    voids -= {cell for cell, _ in board.items()}
    enclosed = []
    while voids:
        pocket = [voids.pop()]
        for r, c in pocket:
            beside = voids & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            voids -= beside
            pocket += beside
        enclosed += pocket if len(pocket) <= _LARGEST_HOLE else []
    return sorted(enclosed)


def _borders(cells: Collection[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """The sides of cells that face a void, each as two corners."""
    for r, c in cells:
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        beyond = [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
        yield from compress(pairwise(corners), (other not in cells for other in beyond))


def _unbroken(trace: Sequence[Cell]) -> list[list[Cell]]:
    """A word's cells, cut wherever it wraps around the edge of the grid."""
    pieces = [[trace[0]]]
    for (r, c), cell in pairwise(trace):
        if max(abs(cell[0] - r), abs(cell[1] - c)) > 1:
            pieces.append([])
        pieces[-1].append(cell)
    return pieces


def _radius(path: Sequence[Point], side: float) -> float:
    """As wide as a ring can be without touching one beside it; diagonals lie closer together."""
    (x, y), (end_x, end_y) = path[0], path[-1]
    return side * (0.41 if x == end_x or y == end_y else 0.35)


def _tint(path: Sequence[Point], side: float) -> Line:
    ends = [path[0], path[-1]] if _is_straight(path) else path
    return Line(ends, PALE, 2 * _radius(path, side))


def _outline(path: Sequence[Point], side: float) -> Iterator[Line]:
    """A ring around a word. One that bends has its first letter ringed, and a thread."""
    tick()
    end = path[-1]
    if not _is_straight(path):
        yield Line(path, SILVER, side / 12)
        end = path[0]
    ink = BLACK if side >= 22 else MEDIUM  # Among small letters, black lines would drown them.
    yield Line(_capsule(path[0], end, _radius(path, side)), ink, max(THIN, side / 37))


def _is_straight(path: Sequence[Point]) -> bool:
    length = sum(math.dist(a, b) for a, b in pairwise(path))
    return math.isclose(length, math.dist(path[0], path[-1]))


def _capsule(start: Point, end: Point, radius: float) -> list[Point]:
    """Two half circles and the lines between, in steps that stray under 0.05 pt from true."""
    steps = math.ceil(5 * math.sqrt(radius))
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    points = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for (x, y), first in ((end, heading - math.pi / 2), (start, heading + math.pi / 2))
        for angle in (first + math.pi * k / steps for k in range(steps + 1))
    ]
    return [*points, points[0]]
