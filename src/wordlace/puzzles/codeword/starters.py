"""Prove which of a codeword's letters must be given.

The proof solves the puzzle as a substitution cipher, by backtracking with forward checking
(Haralick and Elliott, 1980), and always tries the entry with the fewest words left.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wordlace.core.run import tick
from wordlace.letters import Letter, Letters
from wordlace.puzzles.fill.dictionary import Dictionary

Spellings = NDArray[np.int64]
"""Words of one length, each a row of its letters' places in the alphabet."""
Decoding = dict[int, int]
"""For some of the grid's letters, the letter that a solver takes each to be."""


class Decoder:
    """Reads entries as a solver must, knowing only which cells hold the same letter.

    Any word of the dictionaries counts, however rare, and so does each of the entries.
    """

    def __init__(self, entries: Sequence[Letters], *dictionaries: Dictionary) -> None:
        known = chain(*(dictionary.known_letters for dictionary in dictionaries), *entries)
        self._letters = list(dict.fromkeys(known))
        self._places = {letter: k for k, letter in enumerate(self._letters)}
        self._entries = [[self._places[letter] for letter in entry] for entry in entries]
        words = {
            length: np.vstack(
                [self._spellings(dictionary, length) for dictionary in dictionaries]
                + [entry for entry in self._entries if len(entry) == length]
            )
            for length in set(map(len, entries))
        }
        self._candidates = [_alike(entry, words[len(entry)]) for entry in self._entries]

    def _spellings(self, dictionary: Dictionary, length: int) -> Spellings:
        places = np.array([self._places[letter] for letter in dictionary.known_letters])
        is_word = ~np.isnan(dictionary.scores[dictionary.numbers(length)])
        return np.asarray(places[dictionary.spellings(length)[is_word]], np.int64)

    def misread(self, starters: Collection[Letter]) -> set[Letter]:
        """The letters that a second solution reads otherwise; none if the solution is unique."""
        given = {self._places[letter]: self._places[letter] for letter in starters}
        waiting = list(zip(self._entries, self._candidates, strict=True))
        for reading in _readings(waiting, {}, given):
            if wrong := {self._letters[true] for true, read in reading.items() if true != read}:
                return wrong
        return set()


def needed_starters(entries: Sequence[Letters], *dictionaries: Dictionary) -> list[Letter]:
    """Letters that leave one solution, and of which none can be spared."""
    decoder, starters = Decoder(entries, *dictionaries), list[Letter]()
    uses = Counter(letter for entry in entries for letter in entry)
    while wrong := decoder.misread(starters):
        starters.append(max(sorted(wrong), key=uses.__getitem__))
    for letter in starters[:-1]:
        if not decoder.misread(rest := [x for x in starters if x != letter]):
            starters = rest
    return starters


def _alike(entry: list[int], words: Spellings) -> Spellings:
    """The words whose letters repeat just where the entry's do."""
    tick()
    for k in range(1, len(entry)):
        is_same = np.array(entry[:k]) == entry[k]
        words = words[((words[:, :k] == words[:, k, None]) == is_same).all(axis=1)]
    return words


def _readings(
    waiting: list[tuple[list[int], Spellings]], old: Decoding, new: Decoding
) -> Iterator[Decoding]:
    """Each way to go on so that the waiting entries are words. Their rows agree with `old`."""
    tick()
    reading, narrowed = old | new, []
    taken = list(new.values())
    for entry, words in sorted(waiting, key=lambda each: len(each[1])):
        known = [k for k, letter in enumerate(entry) if letter in new]
        unknown = [k for k, letter in enumerate(entry) if letter not in reading]
        words = words[(words[:, known] == [new[entry[k]] for k in known]).all(axis=1)]
        words = words[~np.isin(words[:, unknown], taken).any(axis=1)]
        if not len(words):
            return
        if unknown:
            narrowed.append((entry, words))
    if not narrowed:
        yield reading
        return
    entry, words = min(narrowed, key=lambda each: len(each[1]))
    for word in dict.fromkeys(map(tuple, words.tolist())):  # Dictionaries overlap.
        more = {true: read for true, read in zip(entry, word, strict=True) if true not in reading}
        yield from _readings(narrowed, reading, more)
