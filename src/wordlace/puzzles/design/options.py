"""What crosswords and codewords are both asked for, and the puzzle that carries the credits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordlace.core.options import option
from wordlace.letters import Letters, Word
from wordlace.puzzles.building import PuzzleOptions
from wordlace.puzzles.fill.pattern import FillOptions, Pattern
from wordlace.puzzles.puzzle import Entry, Puzzle

if TYPE_CHECKING:
    from wordlace.puzzles.fill.vocabulary import Vocabulary

LARGEST = 23


@dataclass(frozen=True, kw_only=True)
class SignedOptions(PuzzleOptions, FillOptions):
    author: str | None = option(None, "Who made the puzzle.", "TEXT")
    copyright: str | None = option(None, "The puzzle's copyright line.", "TEXT")


def signed(
    kind: str,
    pattern: Pattern,
    fill: list[Entry],
    themes: Mapping[Letters, Word],
    vocabulary: "Vocabulary",
    options: SignedOptions,
) -> Puzzle:
    """The puzzle of a fill, with its title and credits."""
    dictionary = vocabulary.dictionary
    entries = pattern.entries(
        fill, lambda x: themes.get(x) or dictionary.lookup(x), dictionary.alphabet
    )
    return Puzzle(
        kind=kind,
        grid=pattern.filled(entries, unknown=None),
        entries=entries,
        title=options.title or None,
        author=options.author or None,
        copyright=options.copyright or None,
        alphabet=dictionary.alphabet,
    )
