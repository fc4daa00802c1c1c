"""Shapes as stencils for the bit planes, one for each orientation.

A shape and a set of cells are one match. Two stencils that can cover the same cells with the same
letters are *twins*, as those of `A.` and `.A` are. Twins are found here, before the search, so that
counting never has to compare matches.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from string import punctuation
from typing import Any

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import tick
from wordlace.letters import Cell, Direction, Shape
from wordlace.letters.codes import Codebook, is_numeric_table
from wordlace.letters.geometry import Orientations, Picture, orient
from wordlace.matching.engine import Engine, Extent, Figures, SearchGrid
from wordlace.matching.planes import Planes, Span, Stencil, line_offsets
from wordlace.matching.words import SoughtWords

_SURROUNDINGS = ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1))

_Form = tuple[tuple[Cell, str], ...]
"""Cells and their codes, moved to a standard place: equal for twins."""


def shapes_in(sought: Any) -> list[Shape]:
    """A shape, an array that stands for one, or each of several. Words give none."""

    def is_shape(thing: object) -> bool:
        return isinstance(thing, Shape) or is_numeric_table(thing)

    if is_shape(sought):
        sought = [sought]
    if not (isinstance(sought, list | tuple | set | frozenset) and sought):
        return []
    given = sorted(sought, key=str) if isinstance(sought, set | frozenset) else sought
    if not is_shape(given[0]):
        return []
    if not all(map(is_shape, given)):
        raise InputError("Shapes and words cannot be sought together. Call find for each.")
    return list(dict.fromkeys(x if isinstance(x, Shape) else Shape(x) for x in given))


def prepare_shapes(
    shapes: list[Shape], orientations: Orientations, grid: SearchGrid, extent: Extent
) -> tuple[Figures, Engine]:
    figures, stencils = Figures("shape", list(map(str, shapes))), []
    codebook = Codebook(grid.codebook.borrowed)
    for number, shape in enumerate(shapes):
        picture = shape.picture(grid.alphabet, grid.was_bytes)
        stencils += _stencils(number, orient(picture, orientations), codebook, extent)
        letters = {letter for row in picture for letter in row if letter}
        figures.symbols |= letters
        if absent := [x for x in sorted(letters.intersection(punctuation)) if x not in grid]:
            cause = f"The shape has {absent[0]!r}, and the grid has none."
            way_out = f" Only {shape.wildcard!r} stands for any letter; see "
            figures.notes.append((cause, way_out, Fix("wildcard"), "."))
    return figures, Planes(stencils, figures.names, extent)


def _stencils(
    number: int, pictures: Iterable[tuple[str, Picture]], codebook: Codebook, extent: Extent
) -> list[Stencil]:
    """A stencil for each orientation that fits in the grid, with twins side by side."""
    twins: dict[_Form, list[Stencil]] = {}
    for name, picture in pictures:
        height, width = len(picture), len(picture[0])
        if height > extent.height or width > extent.width:
            continue
        cells = [(r, c) for r, row in enumerate(picture) for c, x in enumerate(row) if x]
        codes = codebook.encode([picture[r][c] for r, c in cells])
        form, anchor, period = _standard_form(codes, cells, extent, max(height, width))
        stencil = Stencil(
            number,
            _from(anchor, cells),
            classes=_classes(codes),
            orientation=name,
            corners=_from(anchor, [(0, 0), (height - 1, width - 1)]),
            period=period,
            follows_twin=form in twins,
        )
        twins.setdefault(form, []).append(stencil)
    return [stencil for group in twins.values() for stencil in group]


def looped_lines(words: SoughtWords, directions: Sequence[Direction], extent: Extent) -> Engine:
    """For words so long that they reach around joined edges, and so have twins as shapes do."""
    stencils: dict[tuple[int, _Form], Stencil] = {}
    for (codes, number), direction in product(words.distinct.items(), directions):
        offsets = line_offsets(direction, len(codes))
        cells = {extent.wrapped(*offset) for offset in offsets}
        rows, columns = map(set, zip(*cells, strict=True))
        if len(cells) == len(codes) and len(rows) <= extent.height and len(columns) <= extent.width:
            form, _, period = _standard_form(codes, offsets, extent, len(codes))
            stencil = Stencil(number, offsets, direction, _classes(codes), period=period)
            stencils.setdefault((number, form), stencil)
    return Planes(list(stencils.values()), words.names, extent)


def _classes(codes: str) -> list[list[Span]]:
    return [[(ord(code), ord(code))] for code in codes]


def _from(anchor: Cell, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple((row - anchor[0], column - anchor[1]) for row, column in cells)


def _standard_form(
    codes: str, cells: Sequence[Cell], extent: Extent, size: int
) -> tuple[_Form, Cell, Cell | None]:
    """The form of some lettered cells, the anchor that gives it, and any period.

    In the plane the anchor is the first cell. Across joined edges no cell is first, so it is the
    one that gives the least form. If several do, the moves between them lay the shape on itself.
    """

    def form(anchor: Cell) -> _Form:
        tick()
        moved = (extent.wrapped(*offset) for offset in _from(anchor, cells))
        return tuple(sorted(zip(moved, codes, strict=True)))

    if not extent.has_loop_within(2 * size - 1):
        return form(min(cells)), min(cells), None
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
    moves = [extent.wrapped(*move) for move in _from(first, others)]
    rows = min((down for down, _ in moves if down), default=extent.height)
    columns = min((right for down, right in moves if not down), default=extent.width)
    return least, first, (rows, columns) if moves else None
