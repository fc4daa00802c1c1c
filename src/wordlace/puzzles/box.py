"""The box crossword: two across words and two down words that cross at four corners.

. O . . I .      side       top, bottom, left or right: where a word lies
G R E E N .      corner     a cell where two sides meet, numbered 1 2
. A . . D .                                                       3 4
. N . . I .      placement  a word on a side, with its letters i and j on that side's corners
. G . . G .
Y E L L O W      A solution is four placements that agree on the corners, width and height.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from typing import Literal

from wordlace.core.errors import InputError
from wordlace.core.options import is_text, keywords, option
from wordlace.core.run import tick
from wordlace.cover import Problem, SearchOptions
from wordlace.letters import Alphabet, Direction, Letter, Letters, choose_alphabet
from wordlace.letters.grid import grid_around
from wordlace.puzzles.building import PuzzleOptions
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.solutions import Plan, Solutions

BoxModel = Literal["colors", "exclusion"]

LONGEST_WORD = {"colors": 500, "exclusion": 100}  # Beyond these, a model takes gigabytes.


@dataclass(frozen=True, eq=False)  # There are only four, and they hash quickest by identity.
class Side:
    name: str
    way: Literal["across", "down"]
    start: int
    end: int
    span: Literal["width", "height"]


SIDES = TOP, BOTTOM, LEFT, RIGHT = (
    Side("top", "across", start=1, end=2, span="width"),
    Side("bottom", "across", start=3, end=4, span="width"),
    Side("left", "down", start=1, end=3, span="height"),
    Side("right", "down", start=2, end=4, span="height"),
)
CORNERS = (1, 2, 3, 4)


@dataclass(eq=False, slots=True)
class Piece:
    """A word and the sides that it may take. Equal words share one, so pictures count once."""

    word: Letters
    sides: tuple[Side, ...]


PlacedWord = tuple[Piece, Side, int, int]
"""A piece, its side, and which of its letters lie on the corners."""


@dataclass(frozen=True, kw_only=True)
class BoxOptions(PuzzleOptions):
    model: BoxModel = option(
        "colors", "How the puzzle is put to the engine. Both give the same solutions."
    )
    any_side: bool = option(False, "Let any word run across or down.")


@keywords(BoxOptions)
def box(h1: str, h2: str, v1: str, v2: str, options: BoxOptions) -> Solutions:
    """Every way for the across words `h1` and `h2` to cross both down words, `v1` and `v2`.

    Parallel words keep at least one row or column apart. `any_side` lets any word take any side.
    Both models give the same solutions.
    """
    model, alphabet = options.model, choose_alphabet(options.language, options.alphabet)
    across, down = (SIDES, SIDES) if options.any_side else ((TOP, BOTTOM), (LEFT, RIGHT))
    texts = h1, h2, v1, v2
    words = [_spell(text, alphabet) for text in texts]
    if (longest := max(map(len, words))) > LONGEST_WORD[model]:
        limits = " and ".join(f"{most} in the {name} model" for name, most in LONGEST_WORD.items())
        raise InputError(f"A word has {longest} letters. A box takes at most {limits}.")
    distinct: dict[object, Piece] = {}
    pieces = [
        distinct.setdefault(given, Piece(*given))
        for given in zip(words, (across, across, down, down), strict=True)
    ]
    build = colors_model if model == "colors" else exclusion_model
    return Solutions(
        Plan(
            lambda: build(pieces, placements(pieces)),
            partial(_obstacle, words),
            "These four words make no box.",
            reduced=partial(_reduced_model, build, pieces),
        ),
        partial(_draw, pieces, texts, options.title or None, alphabet),
        SearchOptions(seed=options.seed, timeout=options.timeout),
    )


def placements(pieces: Sequence[Piece]) -> Iterator[PlacedWord]:
    for piece in dict.fromkeys(pieces):
        for side, i in product(piece.sides, range(len(piece.word) - 2)):
            tick()
            for j in range(i + 2, len(piece.word)):
                yield piece, side, i, j


def colors_model(pieces: Sequence[Piece], placed: Iterable[PlacedWord]) -> Problem:
    """Two placements color each corner with a letter, and the width or height with a length."""
    problem = Problem(primary=_primary(pieces), secondary=[*CORNERS, "width", "height"])
    for placement in placed:
        piece, side, i, j = placement
        problem.add(
            placement,
            covers=[piece, side],
            colors={side.start: piece.word[i], side.end: piece.word[j], side.span: j - i},
        )
    return problem


def exclusion_model(pieces: Sequence[Piece], placed: Iterable[PlacedWord]) -> Problem:
    """A placement asserts two letters and a length. Facts that disagree exclude each other."""
    problem = Problem(primary=_primary(pieces))
    values: dict[Hashable, dict[Hashable, None]] = defaultdict(dict)
    for placement in placed:
        piece, side, i, j = placement
        facts = [
            ((side.start, side.way), piece.word[i]),
            ((side.end, side.way), piece.word[j]),
            (side, j - i + 1),
        ]
        problem.add(placement, covers=[piece, side], facts=facts)
        for subject, value in facts:
            values[subject][value] = None

    crossing = [((corner, "across"), (corner, "down")) for corner in CORNERS]
    for one, other in [*crossing, (TOP, BOTTOM), (LEFT, RIGHT)]:
        for a, b in product(values[one], values[other]):
            if a != b:
                problem.exclude((one, a), (other, b))
    return problem


def _primary(pieces: Sequence[Piece]) -> dict[Hashable, int]:
    """Each side is taken once, and each word is placed as often as it was given."""
    return dict.fromkeys(SIDES, 1) | {piece: pieces.count(piece) for piece in pieces}


# A search need not state the placements that are in no solution.

Corners = dict[tuple[Piece, Side, int], int]
"""For a word on a side with some span, a bit for each letter that could be on its first corner."""
_ONLY_THE_SIDES = Problem(primary=SIDES)


def _reduced_model(build: Callable[..., Problem], pieces: Sequence[Piece]) -> Problem:
    """Short words seldom have a placement that could take part. Then only the sides are stated."""

    def placed() -> Iterator[PlacedWord]:
        for (piece, side, span), bits in corners.items():
            tick()
            for i in _ones(bits):
                yield piece, side, i, i + span

    corners = _crossable(pieces)
    return build(pieces, placed()) if corners else _ONLY_THE_SIDES


def _crossable(pieces: Sequence[Piece]) -> Corners:
    """Where, in some order of the words, each corner could be crossed and opposite spans agree.

    A word's first corner is not among its last two letters, nor its second among its first two.
    """
    starts = {piece: set(piece.word[:-2]) for piece in pieces}
    ends = {piece: set(piece.word[2:]) for piece in pieces}
    kept: Corners = {}
    for top, bottom, left, right in _orders(*pieces):
        if (
            (one := starts[top] & starts[left])
            and (two := ends[top] & starts[right])
            and (three := starts[bottom] & ends[left])
            and (four := ends[bottom] & ends[right])
        ):
            letters = {1: one, 2: two, 3: three, 4: four}
            across = _parallel({TOP: top, BOTTOM: bottom}, letters)
            if down := across and _parallel({LEFT: left, RIGHT: right}, _letters(across)):
                for placed, bits in (across | down).items():
                    kept[placed] = bits | kept.get(placed, 0)
    return kept


def _orders(h1: Piece, h2: Piece, v1: Piece, v2: Piece) -> Iterable[tuple[Piece, ...]]:
    """The ways to give the words their sides."""
    if h1.sides == SIDES:
        return dict.fromkeys(permutations([h1, h2, v1, v2]))
    return (h1, h2, v1, v2), (h1, h2, v2, v1), (h2, h1, v1, v2), (h2, h1, v2, v1)


def _parallel(pieces: Mapping[Side, Piece], letters: Mapping[int, set[Letter]]) -> Corners:
    """Where two opposite words could lie, given the letters that each corner could hold."""
    (side, piece), (opposite, other) = pieces.items()
    a, b = _places(piece, letters[side.start]), _places(piece, letters[side.end])
    c, d = _places(other, letters[opposite.start]), _places(other, letters[opposite.end])
    corners = {}
    for span in range(2, b.bit_length()):
        if (near := a & b >> span) and (far := c & d >> span):
            corners[piece, side, span], corners[other, opposite, span] = near, far
    return corners


def _letters(corners: Corners) -> dict[int, set[Letter]]:
    """The letters that these words could put on each corner."""
    places: dict[tuple[int, Piece], int] = defaultdict(int)
    for (piece, side, span), bits in corners.items():
        places[side.start, piece] |= bits
        places[side.end, piece] |= bits << span
    return {
        corner: {piece.word[i] for i in _ones(bits)} for (corner, piece), bits in places.items()
    }


def _places(piece: Piece, letters: set[Letter]) -> int:
    return sum(1 << i for i, letter in enumerate(piece.word) if letter in letters)


def _ones(bits: int) -> list[int]:
    return [i for i in range(bits.bit_length()) if bits >> i & 1]


# Words and pictures.


def _spell(text: str, alphabet: Alphabet) -> Letters:
    if not is_text(text) or not (word := alphabet.spell(text)):
        raise InputError(f"{text!r} is not a word. A box needs four words, each with letters.")
    return word


def _obstacle(words: Iterable[Letters]) -> tuple[str, ...]:
    for word in words:
        if len(word) < 3:
            return (f"{''.join(word)} is too short: the smallest box is 3x3.",)
    return ()


def _draw(
    given: Sequence[Piece],
    texts: Sequence[str],
    title: str | None,
    alphabet: Alphabet,
    solution: Sequence[PlacedWord],
    seed: int | None,
) -> Puzzle:
    """The picture, cropped to its letters."""
    pieces = {side: piece for piece, side, _, _ in solution}
    before = {side: i for _, side, i, _ in solution}
    span = {side.span: j - i for _, side, i, j in solution}
    row, column = max(before[LEFT], before[RIGHT]), max(before[TOP], before[BOTTOM])  # Corner 1.
    starts = {
        TOP: (row, column - before[TOP]),
        BOTTOM: (row + span["height"], column - before[BOTTOM]),
        LEFT: (row - before[LEFT], column),
        RIGHT: (row - before[RIGHT], column + span["width"]),
    }
    unused, entries = list(zip(given, texts, strict=True)), []
    for side, start in starts.items():
        piece = pieces[side]
        _, text = unused.pop([each for each, _ in unused].index(piece))
        direction = Direction.E if side.way == "across" else Direction.S
        entries.append(Entry(text, piece.word, direction.line(start, len(piece.word))))
    letters = {cell: x for e in entries for cell, x in zip(e.cells, e.letters, strict=True)}
    grid = grid_around(letters)
    return Puzzle(
        kind="box", grid=grid, entries=tuple(entries), title=title, seed=seed, alphabet=alphabet
    )
