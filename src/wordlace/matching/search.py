"""`find`: check what it is asked, choose an engine, and return a lazy view of the matches.

A small search takes microseconds, so all that does not depend on a grid's letters is kept from call
to call in a `Query`, as `re` keeps its compiled patterns.
"""

import re
from collections.abc import Iterable, Iterator
from contextvars import Context, copy_context
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.options import option
from wordlace.core.run import Run, note, tick
from wordlace.letters import Alphabet, Direction, Grid, Shape, Word, WordList, choose_alphabet
from wordlace.letters.codes import OUTSIDE
from wordlace.letters.geometry import Directions, Orientations, parse_directions
from wordlace.letters.grid import Rows, alphabet_for, in_both_cases
from wordlace.letters.word import Words, listed
from wordlace.matching.engine import (
    COMPASS,
    Engine,
    Extent,
    Figures,
    Match,
    Scan,
    SearchGrid,
    members,
    ways_of,
)
from wordlace.matching.patterns import possible_codes, prepare_pattern
from wordlace.matching.planes import SMALL_GRID, WordPlanes, count_in_text, per_thread
from wordlace.matching.shapes import looped_lines, prepare_shapes, shapes_in
from wordlace.matching.trie import Trie
from wordlace.matching.words import SoughtWords, plainly_spelled

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_WORDS_ON_PLANES, CELLS_FOR_A_WORD = 200, 8000
"""Planes cost time for each word, in Python and for each cell. The trie costs the same for any."""
LONGEST_KEPT_LIST = 1000
"""What is worked out from a longer list is kept only if it is a `WordList`, and then by that."""
MOST_KEPT = 64
"""The queries kept, and the engines kept for each. More spares preparing, and holds memory."""
MOST_WORDS_RETRIED, MOST_CELLS_RETRIED = 1000, 10_000
"""Up to these sizes, the hint that accents hide a word is worth a second search."""

_CASE_FIXES = Fix("match_case", True), " or ", Fix("ignore_case", True)

Sought = str | Word | Words | Shape | Iterable[Shape] | re.Pattern[str]
Wrap = Literal["horizontal", "vertical", "both"]
Made = TypeVar("Made")


@dataclass(frozen=True, kw_only=True)
class FindOptions:
    """The options of `find`, as the command and the studio offer them."""

    min_length: int = option(1, "Skip shorter words.", "N", least=1)
    directions: str | None = option(None, "Only these of E, SE, S, SW, W, NW, N, NE.", "E,S,...")
    paths: Literal[4, 8] | None = option(None, "Let words turn, as in Boggle.")
    wrap: Wrap | None = option(None, "Join opposite edges.")
    orientations: Orientations = option("all", "How a shape may lie: all is turned and mirrored.")
    ignore_case: bool = option(False, "Ignore case in a grid that has both cases.")
    match_case: bool = option(False, "Tell upper case from lower.")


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
) -> "Matches":
    """Search a grid for a word or a shape, for several, or for a compiled regular expression.

    The grid is a `Grid`, its text, or its rows: a list of strings, say, or a NumPy array. Case is
    ignored unless `alphabet=Alphabet(match_case=True)`. Where the grid has both `S` and `s`, a
    search that may mean just one of them needs either that or `ignore_case`.

    Words run straight in any of the `directions`, or with `paths` turn freely among a cell's 4 or
    8 neighbours. A shape lies in `all` its `orientations`, its `rotations` only, or `fixed`. With
    `wrap`, opposite edges are joined. A word and a set of cells are one match, and no match uses
    a cell twice. A pass over the grid that outlasts `timeout` seconds raises `GaveUp`.
    """
    matches = Matches()
    matches._context = context = copy_context()
    if context:  # Outside any run it is usually empty.
        tick()

    # Plain words in a small, clean text have no fault to report, so they are only counted now.
    if (
        directions is orientations is wrap is paths is language is alphabet is timeout is None  # type: ignore[comparison-overlap]
        and type(min_length) is int
        and min_length == 1
        and type(grid) is str
        and len(grid) <= SMALL_GRID
        and grid.isascii()
        and (spelled := plainly_spelled(words))
        and (count := count_in_text(grid, spelled, per_thread.scratch)) >= 0
    ):
        matches._count, matches._given = count, (grid, words[:])  # type: ignore[index]
        return matches

    if isinstance(grid, Grid):
        language, alphabet = None, alphabet_for(grid, language, alphabet)
    rules = directions, orientations, wrap, paths, min_length, ignore_case, language, alphabet
    if timeout is None:
        matches._search = _query_for(words, rules).search(grid)
    else:
        with Run(timeout):
            matches._search, matches._timeout = _query_for(words, rules).search(grid), timeout
    return matches


class Matches:
    """A lazy view of what `find` finds. Iterating streams each `Match`, from the top down.

    It has no length and no index: use `count()`, or `list(matches)`.
    """

    # `find` sets these itself, since an `__init__` would be a tenth of a small search's time.
    _context: Context
    _timeout: float | None = None
    _given: tuple[str, Any]
    """The grid and the words, where they were only counted."""
    _count: int | None = None
    _found: Any = None
    _missing: list[str] | None = None

    @property
    def grid(self) -> Grid:
        return self._search.grid.original()

    def __iter__(self) -> Iterator[Match]:
        if self._count == 0:
            return iter(())
        return self._search.engine.matches(self._search.grid.cells, self._scan())

    def __bool__(self) -> bool:
        return any(self) if self._count is None else self._count > 0

    def __repr__(self) -> str:
        sought, size = self._search.sought, f"{self.grid.width}x{self.grid.height}"
        return f"<Matches of {sought} in a {size} grid: iterate, or call count()>"

    def count(self) -> int:
        """How many matches there are. None is built."""
        return self._tally() if self._count is None else self._count

    def words(self) -> dict[str, str]:
        """Each word sought, as a match names it, and the text that it was typed as."""
        sought = self._search.sought
        return {sought.names[number]: sought.texts[number] for number in sought.numbers}

    def found(self) -> list[str]:
        """The words that have a match, as they were typed and in that order. No match is built."""
        texts = self._search.sought.texts
        return [texts[number] for number in self._numbers_found()]

    def missing(self) -> list[str]:
        """The words that have no match, as they were typed and in that order."""
        if self._missing is None:
            sought, found = self._search.sought, set(self._numbers_found())
            self._missing = [sought.texts[k] for k in sought.numbers if k not in found]
            if isinstance(sought, SoughtWords):
                with self._scan().run():
                    if self._search.query.paths:
                        sought.note_skipped()
                    self._note_accents(self._missing)
        return list(self._missing)

    def leftover(self) -> str:
        """The letters that no match uses, in reading order."""
        grid, spare = self._search.grid, self._used().translate(b"\1" + bytes(255))
        codes = "".join(compress(grid.cells.text(), spare))
        return grid.codebook.text(codes.replace("\r", "").replace(OUTSIDE, ""))

    def mask(self) -> "NDArray[np.bool_]":
        """A NumPy array of the grid's size, which is true at each cell that a match uses."""
        import numpy as np

        lines = np.frombuffer(self._used(), np.bool_).reshape(self.grid.height, -1)
        return lines[:, : self.grid.width].copy()

    @cached_property
    def _search(self) -> "Search":
        grid, words = self._given
        return self._context.copy().run(_query_for(words, _NO_RULES).search, grid)

    def _scan(self) -> Scan:
        return Scan(self._context, self._timeout)

    def _tally(self) -> int:
        search = self._search
        self._count, self._found = search.engine.tally(search.grid.cells, self._scan())
        return self._count

    def _numbers_found(self) -> Any:
        count = self.count() if self._found else self._tally()
        return members(self._found, min(count, 64 * len(self._found)))

    def _used(self) -> bytearray:
        cells = self._search.grid.cells
        used = bytearray(cells.height * cells.stride)
        self._search.engine.mark(cells, self._scan(), used)
        return used

    def _note_accents(self, missing: list[str]) -> None:
        """Printed grids often leave out the accents that their lists have."""
        query, grid, cells = self._search.query, self._search.grid, self._search.grid.cells
        is_small = (
            len(missing) <= MOST_WORDS_RETRIED and cells.height * cells.width <= MOST_CELLS_RETRIED
        )
        if query.alphabet.strip_accents or not (missing and is_small):
            return
        if all(map(str.isascii, (*missing, grid.codebook.text(cells.text())))):
            return
        with Run(self._timeout, on_note=lambda _: None):
            again = find(
                Grid(self.grid.rows),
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


@dataclass(slots=True)
class Search:
    """A query, prepared for one grid."""

    query: "Query"
    grid: SearchGrid
    sought: SoughtWords | Figures
    engine: Engine


class Query:
    """What to find, and by which rules."""

    def __init__(
        self,
        words: Sought,
        directions: Directions | None,
        orientations: Orientations | None,
        wrap: Wrap | None,
        paths: Literal[4, 8] | None,
        min_length: int,
        ignore_case: bool,
        language: str | None,
        alphabet: Alphabet | None,
    ) -> None:
        if isinstance(words, Grid):
            raise InputError(
                "The grid comes first, then the words. To find a picture, give a Shape."
            )
        if isinstance(words, Iterator):
            words = cast(Words, listed(cast(Words, words)))
        self.shapes = shapes_in(words)
        if not self.shapes and orientations is not None:
            raise InputError("Orientations are for a shape. For words, choose directions.")
        if self.shapes and (directions, paths, min_length) != (None, None, 1):
            raise InputError("Directions, paths and a minimum length are for words, not a shape.")
        if isinstance(words, re.Pattern) and (paths or wrap or not isinstance(words.pattern, str)):
            raise InputError(
                "A regular expression must be of text, and runs straight within the edges."
            )
        if wrap not in (None, "horizontal", "vertical", "both"):
            raise InputError(f"{wrap!r} is not a way to wrap. Use horizontal, vertical or both.")
        if not isinstance(min_length, int | Integral) or min_length < 1:
            raise InputError(f"min_length must be a whole number from 1 up, not {min_length!r}.")
        self.words, self.wrap, self.paths = words, wrap, paths
        self.orientations: Orientations = "all" if orientations is None else orientations
        self.directions, self.min_length = _steps(directions, paths), min(min_length, 2**31)
        self.alphabet, self.ignore_case = choose_alphabet(language, alphabet), ignore_case
        if self.alphabet.match_case and ignore_case:
            raise InputError("Give ", *_CASE_FIXES, ", not both.")
        self._kept: dict[object, tuple[Any, dict[object, bool]]] = {}

    def search(self, given: Grid | str | Rows) -> Search:
        """Prepare for a grid, and tell the user what there is to tell."""
        grid = SearchGrid(given, self.alphabet)
        codes = possible_codes(grid.cells) if type(self.words) is re.Pattern else None
        key = grid.coding, grid.cells.height, grid.cells.width, codes
        sought, engine = self._recalled(key, grid) or self._keep(key, grid, self._prepare(grid))
        for parts in sought.notes:
            note(*parts)
        if type(sought) is SoughtWords and not self.paths:  # Boggle's dictionary may have repeats.
            sought.note_skipped()
        if grid.may_mix_cases and not (self.alphabet.match_case or self.ignore_case):
            self._check_case(grid.original(), sought)
        return Search(self, grid, sought, engine)

    def _recalled(self, key: object, grid: SearchGrid) -> Any:
        """What was made for an earlier grid serves any that gives the answers that it gave."""
        made, answers = self._kept.get(key, (None, None))
        if answers and any((x in grid) != answer for x, answer in answers.items()):
            return None
        return made

    def _keep(self, key: object, grid: SearchGrid, made: Made) -> Made:
        if len(self._kept) >= MOST_KEPT:
            self._kept.clear()
        self._kept[key] = made, dict(grid.answers)
        return made

    def _prepare(self, grid: SearchGrid) -> tuple[SoughtWords | Figures, Engine]:
        wraps = self.wrap in ("vertical", "both"), self.wrap in ("horizontal", "both")
        extent = Extent(grid.cells.height, grid.cells.width, *wraps)
        if isinstance(self.words, re.Pattern):
            return prepare_pattern(self.words, self.directions, self.min_length, grid, extent)
        if self.shapes:
            return prepare_shapes(self.shapes, self.orientations, grid, extent)
        words = self._recalled(grid.coding, grid) or self._keep(
            grid.coding, grid, SoughtWords(cast(Words, self.words), grid, self.min_length)
        )
        ways, turns = ways_of(self.directions), bool(self.paths)
        if not (turns or grid.tiles) and _suits_planes(len(words.codes), extent):
            if extent.has_loop_within(words.longest):
                return words, looped_lines(words, self.directions, extent)
            return words, WordPlanes(words, ways, extent)
        return words, self._recalled(words, grid) or self._keep(
            words, grid, Trie(words, grid.tiles, ways, turns, *wraps)
        )

    def _check_case(self, grid: Grid, sought: SoughtWords | Figures) -> None:
        """S and s in a grid may be one letter, as in an answer key, or two symbols, as in a map."""
        small_letters = in_both_cases(grid, self.alphabet)
        symbols = self.alphabet.fold("".join(sought.symbols)) if small_letters else ""
        for small in small_letters:
            if (capital := self.alphabet.letter(small)) in symbols:
                cause = f"The grid has both {capital!r} and {small!r}."
                raise InputError(f"{cause} Say whether they differ, with ", *_CASE_FIXES, ".")


_NO_RULES = None, None, None, None, 1, False, None, None
_kept_query = lru_cache(MOST_KEPT, typed=True)(Query)


def _query_for(words: Any, rules: tuple[Any, ...]) -> Query:
    """The query, and if possible one that an earlier call has prepared."""
    kind = type(words)
    if kind is list and len(words) <= LONGEST_KEPT_LIST and set(map(type, words)) == {str}:
        words, kind = tuple(words), str
    try:
        if kind is str or kind is Shape or kind is re.Pattern:
            return _kept_query(words, *rules)
        if isinstance(words, WordList):
            kept, key = words.prepared, (Query, *rules)
            return cast(Query, kept.get(key) or kept.setdefault(key, Query(words, *rules)))
    except TypeError:  # A rule cannot be a key, as a list of directions cannot.
        pass
    return Query(words, *rules)


def _suits_planes(words: int, extent: Extent) -> bool:
    return words <= min(MOST_WORDS_ON_PLANES, 1 + extent.height * extent.width // CELLS_FOR_A_WORD)


def _steps(directions: Directions | None, paths: int | None) -> tuple[Direction, ...]:
    if paths not in (None, 4, 8):
        raise InputError(f"paths must be 4 or 8, the neighbours of a cell, not {paths!r}.")
    possible = COMPASS[::2] if paths == 4 else COMPASS
    if directions is None:
        return possible
    chosen = parse_directions(directions)
    if diagonal := [direction.name for direction in chosen if direction not in possible]:
        raise InputError(f"{diagonal[0]} is a diagonal step, which needs paths of 8, not of 4.")
    return chosen
