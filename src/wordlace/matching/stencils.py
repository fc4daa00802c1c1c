"""Stencils: a word in one direction, or a shape in one orientation, ready to lay on a grid.

A word and a set of cells are one match. Two stencils that can cover the same cells with the same
letters are twins, as a palindrome's E and W are. Twins are found here, before the search, so that
counting never has to compare matches.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordlace.core.run import tick
from wordlace.letters import Cell, Direction
from wordlace.letters.codes import Codebook
from wordlace.letters.geometry import Picture
from wordlace.matching.engine import Extent, Match

_SURROUNDINGS = ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1))

Span = tuple[int, int]
"""The least and the greatest of some codes."""
_Form = tuple[tuple[Cell, str], ...]
"""Cells and their codes, moved to a standard place: equal for twins."""


class Stencil(NamedTuple):
    """Codes that must lie at offsets from an anchor."""

    codes: Sequence[str | tuple[Span, ...]]
    """For each offset, its code, or the ranges of codes that will do."""
    offsets: tuple[Cell, ...]
    direction: Direction | None = None
    orientation: str | None = None
    echoes: tuple[Cell, ...] = ()
    """The moves across joined edges that lay the stencil on itself: AB on a ring ABAB has none,
    but ABAB has one. Each match is hit once more for each."""
    corners: tuple[Cell, ...] = ()
    """Offsets that must be inside the grid, where a shape has a border of wildcards."""
    follows_twin: bool = False
    """Whether the stencil before it may fit the same cells, and so take the match."""
    top_left: Cell | None = None
    """The offset of that corner of a shape's picture."""
    skips_palindromes: bool = False

    def match(self, word: str, anchor: Cell, extent: Extent) -> Match | None:
        """The match at an anchor, unless it is reported from another."""
        row, column = anchor
        if any(extent.wrapped(row + r, column + c) < anchor for r, c in self.echoes):
            return None
        if extent.wrap_rows or extent.wrap_columns:
            cells = [extent.wrapped(row + r, column + c) for r, c in self.offsets]
        else:
            cells = [(row + r, column + c) for r, c in self.offsets]
        corner = self.top_left and extent.wrapped(row + self.top_left[0], column + self.top_left[1])
        return Match(word, tuple(cells), self.direction, self.orientation, corner)


@lru_cache(maxsize=256)
def line_offsets(direction: Direction, length: int) -> tuple[Cell, ...]:
    """A line's cells from its anchor, which is its first end in reading order."""
    cells = direction.line((0, 0), length)
    return _from(min(cells), cells)


@lru_cache(maxsize=2**14)
def line_stencils(
    codes: str, directions: tuple[Direction, ...], extent: Extent
) -> tuple[Stencil, ...]:
    """A word's stencils, one for each direction in which it fits and is no twin of an earlier."""
    stencils: dict[_Form, Stencil] = {}
    for direction in directions:
        offsets = line_offsets(direction, len(codes))
        if _has_room(offsets, extent):
            form, _, echoes = _standard_form(codes, offsets, extent, len(codes))
            stencils.setdefault(form, Stencil(codes, offsets, direction, echoes=echoes))
    return tuple(stencils.values())


def shape_stencils(
    pictures: Iterable[tuple[str, Picture]], codebook: Codebook, extent: Extent
) -> list[Stencil]:
    """A stencil for each orientation that fits in the grid, with twins side by side."""
    twins: dict[_Form, list[Stencil]] = {}
    for name, picture in pictures:
        height, width = len(picture), len(picture[0])
        if height > extent.height or width > extent.width:
            continue
        cells = [(r, c) for r, row in enumerate(picture) for c, x in enumerate(row) if x]
        codes = codebook.encode([picture[r][c] for r, c in cells])
        form, anchor, echoes = _standard_form(codes, cells, extent, max(height, width))
        has_border = _span(cells) != (height, width)
        corners = _from(anchor, [(0, 0), (height - 1, width - 1)])
        border, offsets = corners if has_border else (), _from(anchor, cells)
        stencil = Stencil(codes, offsets, None, name, echoes, border, form in twins, corners[0])
        twins.setdefault(form, []).append(stencil)
    return [stencil for group in twins.values() for stencil in group]


def _from(anchor: Cell, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple((row - anchor[0], column - anchor[1]) for row, column in cells)


def _span(cells: Iterable[Cell]) -> tuple[int, int]:
    rows, columns = zip(*cells, strict=True)
    return max(rows) - min(rows) + 1, max(columns) - min(columns) + 1


def _has_room(offsets: Sequence[Cell], extent: Extent) -> bool:
    """Whether a line stays within the edges that are not joined, and uses no cell twice."""
    height, width = _span(offsets)
    return (
        (extent.wrap_rows or height <= extent.height)
        and (extent.wrap_columns or width <= extent.width)
        and len({extent.wrapped(*offset) for offset in offsets}) == len(offsets)
    )


def _standard_form(
    codes: str, cells: Sequence[Cell], extent: Extent, size: int
) -> tuple[_Form, Cell, tuple[Cell, ...]]:
    """The form of some lettered cells, the anchor that gives it, and the echoes.

    In the plane the anchor is the first cell. Round joined edges no cell is first, so it is the
    one that gives the least form; if several do, the moves between them are the echoes.
    """

    def form(anchor: Cell) -> _Form:
        tick()
        moved = (extent.wrapped(*offset) for offset in _from(anchor, cells))
        return tuple(sorted(zip(moved, codes, strict=True)))

    if extent.is_flat_for(size):
        return form(min(cells)), min(cells), ()
    # Any rule that moves with the cells may narrow the choice: here, the rarest surroundings.
    lettered = {extent.wrapped(*cell): code for cell, code in zip(cells, codes, strict=True)}
    views = [
        tuple(lettered.get(extent.wrapped(row - r, column - c), "") for r, c in _SURROUNDINGS)
        for row, column in cells
    ]
    tally = Counter(views)
    rarest = min(tally, key=lambda view: (tally[view], view))
    anchors = [cell for cell, view in zip(cells, views, strict=True) if view == rarest]
    least = min(map(form, anchors))
    first, *others = (anchor for anchor in anchors if form(anchor) == least)
    return least, first, _from(first, others)
