"""Work every letter of the alphabet into a fill."""

from functools import cache

import numpy as np

from wordlace.core.run import report
from wordlace.letters import Cell, Letter, Letters
from wordlace.puzzles.fill.backtracking import FILLED, OPEN, Tactics
from wordlace.puzzles.fill.filler import GREED, Improver
from wordlace.puzzles.fill.vocabulary import Vocabulary

RAREST = 1 / 250
"""A letter in a smaller share of the words, such as É in an English list, is not the alphabet's."""
TRIES_FOR_A_LETTER, ENOUGH_WORDS = 150, 50
"""The cells tried before a lattice is dropped, and the words that give one an even chance."""


def alphabet_of(vocabulary: Vocabulary) -> Letters:
    """The letters that a codeword from these words must use, rarest first."""
    dictionary = vocabulary.dictionary
    uses = np.zeros(len(dictionary.known_letters), np.int64)
    for length in dictionary.shelves:
        words = dictionary.spellings(length)[vocabulary.allowed[dictionary.numbers(length)]]
        uses += np.bincount(words.ravel(), minlength=len(uses))
    ranked = np.argsort(uses, kind="stable")
    least = max(1, RAREST * vocabulary.allowed.sum())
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
