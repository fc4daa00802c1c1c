"""Fill a lattice that holds every letter of the alphabet, and that needs a starter."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random

import numpy as np

from wordlace.core.errors import GaveUp, InputError
from wordlace.core.kernels import Flags
from wordlace.core.messages import Fix
from wordlace.core.run import report, tick
from wordlace.letters import Cell, Letter, Letters
from wordlace.puzzles.building import Size
from wordlace.puzzles.design.brief import Brief, Themes, no_grid
from wordlace.puzzles.design.designer import Designer
from wordlace.puzzles.fill.backtracking import FILLED, OPEN, Tactics
from wordlace.puzzles.fill.dictionary import as_bits
from wordlace.puzzles.fill.filler import GREED, Improver
from wordlace.puzzles.fill.vocabulary import Vocabulary

ATTEMPTS = ((2, 2),) * 12 + ((1, 4),) * 10 + ((0, 40),)
"""Pairs of swappable letters, and how many lattices are tried with them."""
RAREST = 2
"""So many letters are harder to place than the starters, and go first."""
STEPS_FOR_A_LATTICE = 40_000_000
CELLS_FOR_A_STARTER = 3
"""A starter that shows only once is no way in."""
LEAST_SHARE = 1 / 250
"""A letter in a smaller share of the words, such as É in an English list, is not the alphabet's."""
TRIES_FOR_A_LETTER, ENOUGH_WORDS = 150, 50
"""The cells tried before a lattice is dropped, and the words that give one an even chance."""


def pangrams(
    size: int, themes: Themes, vocabulary: Vocabulary, random: Random
) -> Iterator["Pangram"]:
    """Lattices that hold every letter. When the attempts run out, it raises `GaveUp`."""
    brief = Brief(Size(size, size), "british", likes_long=False)
    letters, failure = _alphabet_of(vocabulary), no_grid(brief, themes)
    if 2 * len(letters) > size * size:
        raise InputError(f"The words have {len(letters)} letters, too many for {size}x{size}.")
    middling = [
        x
        for x in letters[len(letters) // 5 : 2 * len(letters) // 3]
        if not any(x in theme for theme in themes)
    ]
    for pairs, lattices in ATTEMPTS:
        narrowed, starters = _with_swappable_letters(vocabulary, middling, pairs, random)
        designer = Designer(brief, themes, narrowed, random, lattices * STEPS_FOR_A_LATTICE)
        for pangram in map(Pangram, islice(designer.fills(), lattices)):
            rest = [letter for letter in letters if letter not in starters]
            if all(
                map(pangram.pin, rest[:RAREST] + starters * CELLS_FOR_A_STARTER + rest[RAREST:])
            ):
                yield pangram
            cause = f"Gave up: no {size}x{size} grid was found with all {len(letters)} letters."
            failure = GaveUp(f"{cause} Try a larger ", Fix("size"), ", or more words.")
    raise failure


def _alphabet_of(vocabulary: Vocabulary) -> Letters:
    """The letters that a codeword from these words must use, rarest first."""
    dictionary, allowed = vocabulary.dictionary, vocabulary.allowed
    uses = np.zeros(len(dictionary.known_letters), np.int64)
    for length in dictionary.shelves:
        words = dictionary.spellings(length)[allowed[dictionary.numbers(length)]]
        uses += np.bincount(words.ravel(), minlength=len(uses))
    ranked = np.argsort(uses, kind="stable")
    least = max(1, LEAST_SHARE * vocabulary.size)
    return tuple(dictionary.known_letters[k] for k in ranked[uses[ranked] >= least])


class Pangram:
    """Changes an improver's fill. A letter that is pinned to a cell is never lost again."""

    def __init__(self, improver: Improver) -> None:
        self.improver, self.search, self.random = improver, improver.search, improver.random
        self._pinned = set[Cell]()

    def pin(self, letter: Letter) -> bool:
        """Make sure of one more cell with this letter, if that can be done."""
        report("Using every letter")
        holding = [cell for cell, x in self.grid().items() if x == letter]
        if free := [cell for cell in holding if cell not in self._pinned]:
            return self._fix(letter, self.random.choice(free))
        if not any((chances := self._chances(letter)).values()):
            return False
        cells = self.random.choices(list(chances), list(chances.values()), k=TRIES_FOR_A_LETTER)
        return any(self._move(letter, cell, 3 + k // 10) for k, cell in enumerate(cells))

    def grid(self) -> dict[Cell, Letter]:
        return self.search.pattern.givens | self.search.letters(self.improver.words)

    def _chances(self, letter: Letter) -> dict[Cell, float]:
        """How readily each free cell would take the letter: by the words that have it there."""

        @cache
        def share(length: int, k: int) -> float:
            blanks = tuple(letter if at == k else None for at in range(length))
            words = self.search.vocabulary.how_many(blanks)
            return words / (words + ENOUGH_WORDS)

        chances, taken = dict[Cell, float](), self._pinned | self.search.pattern.givens.keys()
        for slot in self.search.pattern.open_slots:
            for k, cell in enumerate(slot):
                if cell not in taken:
                    chances[cell] = chances.get(cell, 1) * share(len(slot), k)
        return chances

    def _move(self, letter: Letter, cell: Cell, patch_size: int) -> bool:
        """Try to pin a letter to a cell, by refilling the slots around that."""
        improver, search = self.improver, self.search
        through = [k for k, slot in enumerate(search.pattern.slots) if cell in slot]
        roles = improver.patch_around(through[0], patch_size)
        roles[through] = OPEN
        free, search.masks[cell] = search.masks[cell].copy(), search.dictionary.masks((letter,))
        search.start(roles)
        search.masks[cell] = free
        if search.run(Tactics(2 * GREED, 4.0), failures=20) != FILLED:
            return False
        before, blemishes = improver.words, len(improver.blemished)
        improver.adopt(search.words)
        if len(improver.blemished) > blemishes:
            improver.adopt(before)
            return False
        return self._fix(letter, cell)

    def _fix(self, letter: Letter, cell: Cell) -> bool:
        self._pinned.add(cell)
        self.search.masks[cell] = self.search.dictionary.masks((letter,))
        return True


# Making a starter necessary


PAIRS_TRIED, FEWEST_SWAPS = 12, 30
"""The best of so many pairs is taken, if it leaves so many words that hold its letters."""
LONGEST = 8
"""A longer word seldom survives a swap, and its letters might not fit in one integer."""


def _with_swappable_letters(
    vocabulary: Vocabulary, letters: Sequence[Letter], pairs: int, random: Random
) -> tuple[Vocabulary, list[Letter]]:
    """Choose up to so many pairs from these letters, which are listed rarest first.

    Nearly any grid that holds the whole alphabet has one solution with no letter given. Solvers
    expect a starter, so the grid is built to need one: JEST and ZIG could be ZEST and JIG.

    Returns the words that stay words when each pair is swapped, and the commoner of each pair.
    """
    dictionary, allowed, free = vocabulary.dictionary, vocabulary.allowed, list(letters)
    starters = []
    for _ in range(min(pairs, len(letters) // 2)):
        tried = [random.sample(free, 2) for _ in range(PAIRS_TRIED)]
        places = ([dictionary.known_letters.index(letter) for letter in pair] for pair in tried)
        swaps = [_swaps(vocabulary, *pair) for pair in places]
        best = max(range(PAIRS_TRIED), key=lambda k: (swaps[k][1] & allowed).sum())
        has_either, stays_a_word = swaps[best]
        if (stays_a_word & allowed).sum() >= FEWEST_SWAPS:
            allowed &= ~has_either | stays_a_word
            free = [letter for letter in free if letter not in tried[best]]
            starters.append(max(tried[best], key=letters.index))
    return Vocabulary(dictionary, as_bits(allowed)), starters


def _swaps(vocabulary: Vocabulary, one: int, other: int) -> tuple[Flags, Flags]:
    """The words that have either letter, and those of them that the swap makes another word."""
    dictionary, allowed = vocabulary.dictionary, vocabulary.allowed
    has_either, stays_a_word = np.zeros_like(allowed), np.zeros_like(allowed)
    swap = np.arange(len(dictionary.known_letters))
    swap[[one, other]] = other, one
    for length in dictionary.shelves:
        tick()
        numbers, words = dictionary.numbers(length), dictionary.spellings(length)
        has_either[numbers] = ((words == one) | (words == other)).any(axis=1)
        if length <= LONGEST:
            changed = (has_either & allowed)[numbers]
            keys = np.int64(len(swap)) ** np.arange(length)
            stays_a_word[numbers][changed] = np.isin(
                swap[words[changed]] @ keys, words[changed] @ keys
            )
    return has_either, stays_a_word
