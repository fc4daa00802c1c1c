"""`find`, and the lazy view that it returns."""

from collections.abc import Iterator
from contextvars import copy_context
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from wordlace.core.messages import Fix
from wordlace.core.run import Run, note, tick
from wordlace.letters import Alphabet, Grid
from wordlace.letters.codes import ByteRows, Cells, clean_cells
from wordlace.letters.geometry import Directions, Orientations
from wordlace.letters.grid import Rows, alphabet_for, as_grid, spelled_by
from wordlace.matching.engine import Match, Scan, SearchGrid, Tally, Wrap
from wordlace.matching.query import Prepared, Query, Sought, query_for
from wordlace.matching.words import SoughtWords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_WORDS_RETRIED, MOST_CELLS_RETRIED = 1000, 10_000
"""Up to these sizes, the hint that accents hide a word is worth a second search."""


class Matches:
    """A lazy view of what `find` finds. Iterating streams each `Match`, from the top down.

    It has no length and no index: use `count()`, or `list(matches)`.
    """

    _tally: Tally | None = None
    _missing: list[str] | None = None

    def __init__(
        self,
        query: Query,
        prepared: Prepared,
        cells: Cells,
        searched: SearchGrid | None,
        timeout: float | None,
    ) -> None:
        self._query, self._prepared, self._cells, self._searched = query, prepared, cells, searched
        self._timeout, self._context = timeout, copy_context()

    @property
    def grid(self) -> Grid:
        return self._search_grid().original

    def __iter__(self) -> Iterator[Match]:
        return self._prepared.engine.matches(self._cells, self._scan())

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __repr__(self) -> str:
        sought, size = self._prepared.sought, f"{self._cells.width}x{self._cells.height}"
        return f"<Matches of {sought} in a {size} grid: iterate, or call count()>"

    def count(self) -> int:
        """How many matches there are. None is built."""
        self._tally = self._tally or self._prepared.engine.tally(self._cells, self._scan)
        return self._tally[0]

    def words(self) -> dict[str, str]:
        """Each word sought, as a match names it, and the text that it was typed as."""
        return self._prepared.sought.texts()

    def missing(self) -> list[str]:
        """The words that have no match, as they were typed and in that order."""
        if self._missing is None:
            self.count()
            assert self._tally
            sought = self._prepared.sought
            self._missing = sought.missing(self._tally[1])
            if isinstance(sought, SoughtWords):
                with self._run():
                    if self._query.paths:
                        sought.note_skipped()
                    self._note_accents(self._missing)
        return list(self._missing)

    def leftover(self) -> str:
        """The letters that no match uses, in reading order."""
        return self._search_grid().letters_except(self._used())

    def mask(self) -> "NDArray[np.bool_]":
        """A NumPy array of the grid's size, which is true at each cell that a match uses."""
        import numpy as np

        return np.frombuffer(self._used(), np.bool_).reshape(self._cells.height, -1)

    def _used(self) -> bytearray:
        used = bytearray(self._cells.height * self._cells.width)
        self._prepared.engine.mark(self._cells, self._scan(), used)
        return used

    def _run(self) -> Run:
        """The run that the search was made in."""
        return self._context.copy().run(Run)

    def _scan(self) -> Scan:
        return Scan(self._run(), self._timeout)

    def _search_grid(self) -> SearchGrid:
        self._searched = self._searched or _searched(self._cells, self._query.alphabet)
        return self._searched

    def _note_accents(self, missing: list[str]) -> None:
        """Printed grids often leave out the accents that their lists have."""
        grid, query = self.grid, self._query
        cells = grid.height * grid.width
        is_small = 0 < len(missing) <= MOST_WORDS_RETRIED and cells <= MOST_CELLS_RETRIED
        if (
            query.alphabet.strip_accents
            or not is_small
            or all(map(str.isascii, (*missing, str(grid))))
        ):
            return
        with Run(self._timeout, on_note=lambda _: None):
            again = find(
                Grid(grid.rows),
                missing,
                directions=query.directions,
                wrap=query.wrap,
                paths=query.paths,
                ignore_case=not query.alphabet.match_case,
                alphabet=replace(query.alphabet, strip_accents=True),
            )
            match, texts = next(iter(again), None), again.words()
        if match:
            note(Fix("strip_accents", True), f" would find {texts[match.word]!r}.")


def _searched(cells: Cells, alphabet: Alphabet) -> SearchGrid:
    return SearchGrid(spelled_by(alphabet, Grid(ByteRows(cells))), alphabet)


def find(
    grid: Grid | str | Rows,
    words: Sought,
    *,
    directions: Directions | None = None,
    orientations: Orientations | None = None,
    wrap: Wrap | None = None,
    paths: Literal[4, 8] | None = None,
    min_length: int = 1,
    ignore_case: bool = False,
    language: str | None = None,
    alphabet: Alphabet | None = None,
    timeout: float | None = None,
) -> Matches:
    """Search a grid for a word or a shape, for several, or for a compiled regular expression.

    The grid is a `Grid`, its text, or its rows: a list of strings, say, or a NumPy array. Case is
    ignored unless `alphabet=Alphabet(match_case=True)`. Where the grid has both `S` and `s`, a
    search that may mean just one of them needs either that or `ignore_case`.

    Words run straight in any of the `directions`, or with `paths` turn freely among a cell's 4 or
    8 neighbours. A shape lies in `all` its `orientations`, its `rotations` only, or `fixed`. With
    `wrap`, opposite edges are joined. A word and a set of cells are one match, and no match uses
    a cell twice. A pass over the grid that outlasts `timeout` seconds raises `GaveUp`.
    """
    if isinstance(grid, Grid):
        language, alphabet = None, alphabet_for(grid, language, alphabet)
    rules = directions, orientations, wrap, paths, min_length, ignore_case, language, alphabet
    query = query_for(words, rules)
    tick()
    cells = None
    if type(grid) is str and grid.isascii():
        cells = clean_cells(grid.encode(), query.alphabet)
    if cells and timeout is None and not (cells.folds and cells.mixes_cases):
        prepared = query.prepared.get(cells[2:4])
        if prepared and prepared.is_plain:
            return Matches(query, prepared, cells, None, None)
    with Run(timeout):
        alphabet = query.alphabet
        searched = (
            _searched(cells, alphabet) if cells else SearchGrid(as_grid(grid, alphabet), alphabet)
        )
        return Matches(query, query.prepared_for(searched), searched.cells, searched, timeout)
