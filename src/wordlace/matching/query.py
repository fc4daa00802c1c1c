"""What a search looks for, and the engine that suits it.

A small search takes microseconds, so all that does not depend on a grid's letters is kept from call
to call: the `Query`, and for each size of grid its `Prepared` engine.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from numbers import Integral
from string import ascii_letters, punctuation
from typing import Any, Literal, NamedTuple, cast

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, MessagePart
from wordlace.core.run import note
from wordlace.letters import Alphabet, Direction, Grid, Shape, Word, WordList, choose_alphabet
from wordlace.letters.codes import Codebook, is_numeric_table
from wordlace.letters.geometry import Directions, Orientations, orient, parse_directions
from wordlace.letters.grid import in_both_cases, was_bytes
from wordlace.letters.word import Words, listed
from wordlace.matching.engine import Engine, Extent, SearchGrid, Wrap
from wordlace.matching.patterns import pattern_engine
from wordlace.matching.planes import Planes
from wordlace.matching.stencils import line_stencils, shape_stencils
from wordlace.matching.trie import Trie
from wordlace.matching.words import SoughtWords

MOST_WORDS_ON_PLANES, CELLS_FOR_A_STENCIL = 200, 1000
"""Planes cost time for each word, in Python and for each cell. The trie costs the same for any."""
LONGEST_KEPT_LIST = 1000
"""What is worked out from a longer list is kept only if it is a `WordList`, and then by that."""
MOST_KEPT = 64
"""The queries kept, and the engines kept for each. More spares preparing, and holds memory."""

_EVERY_DIRECTION = tuple(Direction)
_NEIGHBOURS = {4: _EVERY_DIRECTION[::2], 8: _EVERY_DIRECTION}


Sought = str | Word | Words | Shape | Iterable[Shape] | re.Pattern[str]


class Figures(NamedTuple):
    """Shapes, or a regular expression, as a search reports on them."""

    what: str
    names: list[str]
    letters: str
    """Those whose case may be meant."""
    notes: Sequence[tuple[MessagePart, ...]] = ()

    def __str__(self) -> str:
        return (
            f"the {self.what} {' or '.join(self.names[:3])}{' or more' if self.names[3:] else ''}"
        )

    def texts(self) -> dict[str, str]:
        return {name: name for name in self.names}

    def missing(self, found: bytearray) -> list[str]:
        return [name for name, is_found in zip(self.names, found, strict=True) if not is_found]

    def symbols(self) -> Iterable[str]:
        return self.letters


class Prepared(NamedTuple):
    """An engine for grids of one size, and what it looks for."""

    engine: Engine
    sought: SoughtWords | Figures
    asked: dict[str, bool]
    """It suits a grid that has, and lacks, these letters."""
    is_plain: bool
    """Whether it suits any clean rectangle, and there is nothing to tell the user."""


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
        self.shapes = _shapes_in(words)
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
        self.words, self.orientations, self.wrap, self.paths = words, orientations, wrap, paths
        self.directions, self.min_length = _steps(directions, paths), min(min_length, 2**31)
        self.alphabet, self.ignore_case = choose_alphabet(language, alphabet), ignore_case
        if self.alphabet.match_case and ignore_case:
            raise InputError("Give ", *_CASE_FIXES, ", not both.")
        self.prepared: dict[tuple[object, ...], Prepared] = {}
        """By the grid's height, width and borrowed codes."""

    def prepared_for(self, grid: SearchGrid) -> Prepared:
        """The engine for this grid, once the user has been told what there is to tell."""
        key = grid.cells.height, grid.cells.width, *self._coding(grid)
        prepared = self.prepared.get(key)
        if not (prepared and _suits(prepared, grid)):
            if len(self.prepared) == MOST_KEPT:
                self.prepared.clear()
            self.prepared[key] = prepared = self._prepare(grid)
        for parts in prepared.sought.notes:
            note(*parts)
        # A dictionary for Boggle is expected to have repeats.
        if isinstance(prepared.sought, SoughtWords) and not self.paths:
            prepared.sought.note_skipped()
        self._check_case(grid, prepared.sought)
        return prepared

    def _coding(self, grid: SearchGrid) -> tuple[object, ...]:
        """All that an engine takes from a grid but its size. A clean rectangle has none of it."""
        coding: list[object] = [*grid.codebook.borrowed, *grid.tiles]
        if self.shapes and was_bytes(grid.original):
            coding.append(bytes)
        if isinstance(self.words, re.Pattern) and grid.cells.size > 1:
            coding.append(_letters_of(grid))
        return tuple(coding)

    def _prepare(self, grid: SearchGrid) -> Prepared:
        wraps = self.wrap in ("vertical", "both"), self.wrap in ("horizontal", "both")
        extent = Extent(grid.cells.height, grid.cells.width, *wraps)
        if isinstance(self.words, re.Pattern):
            return self._for_pattern(self.words, grid, extent)
        return self._for_shapes(grid, extent) if self.shapes else self._for_words(grid, extent)

    def _for_pattern(self, pattern: re.Pattern[str], grid: SearchGrid, extent: Extent) -> Prepared:
        engine = pattern_engine(pattern, grid, extent, self.directions, self.min_length)
        named = re.sub(r"\\.|\(\?P[<=]\w+", "", pattern.pattern)
        may_tell_case = not pattern.flags & re.IGNORECASE and named.upper() != named.lower()
        letters = "".join(_letters_of(grid)) if may_tell_case else ""
        return Prepared(engine, Figures("pattern", [pattern.pattern], letters), {}, True)

    def _for_shapes(self, grid: SearchGrid, extent: Extent) -> Prepared:
        stencils, notes, asked, letters = [], [], dict[str, bool](), set[str]()
        codebook = Codebook(grid.codebook.borrowed)
        for number, shape in enumerate(self.shapes):
            picture = shape.picture(grid.alphabet, was_bytes(grid.original))
            pictures = orient(picture, "all" if self.orientations is None else self.orientations)
            stencils += [(number, each) for each in shape_stencils(pictures, codebook, extent)]
            letters |= (own := {letter for row in picture for letter in row if letter})
            marks = {x: x in grid for x in sorted(own.intersection(punctuation))}
            asked |= marks
            if absent := [mark for mark, is_there in marks.items() if not is_there]:
                cause = f"The shape has {absent[0]!r}, and the grid has none."
                way_out = f" Only {shape.wildcard!r} stands for any letter; see "
                notes.append((cause, way_out, Fix("wildcard"), "."))
        names = list(map(str, self.shapes))
        figures = Figures("shape", names, "".join(letters), notes)
        return Prepared(Planes(stencils, names, extent), figures, asked, not asked)

    def _for_words(self, grid: SearchGrid, extent: Extent) -> Prepared:
        coding, known = self._coding(grid), list(self.prepared.items())
        words: Any = next(
            (x.sought for key, x in known if key[2:] == coding and _suits(x, grid)), None
        )
        words = words or SoughtWords(cast(Words, self.words), grid, self.min_length)
        engine: Engine
        if self.paths or grid.tiles or not _suits_planes(words.size, extent):
            engine = Trie(words, grid.tiles, extent, self.directions, self.paths is not None)
        else:
            stencils = [
                (number, stencil)
                for codes, number in words.distinct.items()
                for stencil in line_stencils(codes, self.directions, extent)
            ]
            engine = Planes(stencils, words.names, extent)
        is_plain = not (words.asked or words.notes or (not self.paths and words.skipped))
        return Prepared(engine, words, words.asked, is_plain)

    def _check_case(self, grid: SearchGrid, sought: SoughtWords | Figures) -> None:
        """S and s in a grid may be one letter, as in an answer key, or two symbols, as in a map."""
        alphabet = self.alphabet
        if alphabet.match_case or self.ignore_case:
            return
        folded = cache(lambda: alphabet.fold("".join(sought.symbols())))
        if small := in_both_cases(grid.original, alphabet, folded):
            cause = f"The grid has both {alphabet.letter(small)!r} and {small!r}."
            raise InputError(f"{cause} Say whether they differ, with ", *_CASE_FIXES, ".")


_CASE_FIXES = Fix("match_case", True), " or ", Fix("ignore_case", True)
_kept_query = lru_cache(MOST_KEPT, typed=True)(Query)


def query_for(words: Any, rules: tuple[Any, ...]) -> Query:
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


def _letters_of(grid: SearchGrid) -> frozenset[str]:
    """Every letter that a grid like this one may have."""
    return frozenset(ascii_letters) if grid.cells.size == 1 else frozenset().union(*grid.rows)


def _suits(prepared: Prepared, grid: SearchGrid) -> bool:
    return all((letter in grid) == answer for letter, answer in prepared.asked.items())


def _suits_planes(words: int, extent: Extent) -> bool:
    affordable = 1 + extent.height * extent.width // (8 * CELLS_FOR_A_STENCIL)
    return words <= min(MOST_WORDS_ON_PLANES, affordable)


def _shapes_in(sought: Any) -> list[Shape]:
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


def _steps(directions: Directions | None, paths: int | None) -> tuple[Direction, ...]:
    if paths not in (None, 4, 8):
        raise InputError(f"paths must be 4 or 8, the neighbours of a cell, not {paths!r}.")
    possible = _NEIGHBOURS[paths or 8]
    if directions is None:
        return possible
    chosen = parse_directions(directions)
    if diagonal := [direction.name for direction in chosen if direction not in possible]:
        raise InputError(f"{diagonal[0]} is a diagonal step, which needs paths of 8, not of 4.")
    return chosen
