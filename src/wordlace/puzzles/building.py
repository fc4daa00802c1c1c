"""The options that puzzle builders share: size, level, seed and title."""

import re
from dataclasses import dataclass
from random import SystemRandom
from typing import Final, Literal, NamedTuple, get_args

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, MessagePart
from wordlace.core.options import Options, is_whole, option
from wordlace.letters import Alphabet
from wordlace.letters.geometry import parse_directions

SMALLEST: Final = "smallest"
LONGEST_PUZZLE_SIDE = 500
MOST_PUZZLE_WORDS = 5_000

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
LEVEL_DIRECTIONS = {
    "easy": parse_directions("E,S"),
    "medium": parse_directions("E,SE,S,NE"),
    "hard": parse_directions("E,SE,S,SW,W,NW,N,NE"),
}
"""The ways that the words of a word search may run."""


@dataclass(frozen=True, kw_only=True)
class PuzzleOptions(Options):
    title: str | None = option(None, "The puzzle's title.", "TEXT")
    seed: int | None = option(
        None, "Make random choices from this seed; the same seed gives the same result.", "N"
    )
    timeout: float | None = option(None, "Give up after this long.", "SECONDS", is_positive=True)
    language: str | None = None
    alphabet: Alphabet | None = None


class Size(NamedTuple):
    """A grid's size. It prints as it is typed: WIDTHxHEIGHT."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def advice(self, option: str, seed: int) -> tuple[MessagePart, ...]:
        """The way out of an error: to ask for this size, which is known to work."""
        typed = self.width if self.width == self.height else str(self)
        return " Use ", Fix(option, typed), ", which works with ", Fix("seed", seed)


SizeLike = int | str | tuple[int, int]
WantedSize = Size | Literal["smallest"] | None


def parse_size(size: SizeLike | None) -> WantedSize:
    """Read `15`, `"15"`, `"14x9"`, `(14, 9)` or `"smallest"`. The width comes first."""
    if size is None:
        return None
    sides: object = (size, size) if is_whole(size) else size
    if isinstance(size, str):
        if size.strip().lower() == SMALLEST:
            return SMALLEST
        if typed := re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:[x×*]|by)\s*(\d{1,9})\s*)?", size.lower()):
            sides = int(typed[1]), int(typed[2] or typed[1])
    if not (isinstance(sides, tuple | list) and len(sides) == 2 and all(map(is_whole, sides))):
        raise InputError(f"{size!r} is not a size. Use a number, two as in 14x9, or smallest.")
    if not all(1 <= side <= LONGEST_PUZZLE_SIDE for side in sides):
        raise InputError(
            f"The size {Size(*sides)} is out of range. Use sides 1 to {LONGEST_PUZZLE_SIDE}."
        )
    return Size(*map(int, sides))


def choose_seed(seed: int | None) -> int:
    """The seed given, or a fresh one that is short enough to type."""
    return SystemRandom().randrange(10**9) if seed is None else int(seed)
