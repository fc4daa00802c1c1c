"""A list of words with their scores, indexed once for any number of fills, on any threads."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, count, repeat
from typing import Any, cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wordlace.core.errors import InputError
from wordlace.core.kernels import Array, Flags, Floats, Int64s, UInt8s, UInt32s, UInt64s
from wordlace.core.run import tick
from wordlace.letters import Alphabet, Letters, Word
from wordlace.letters.alphabet import is_punctuation, stands_alone
from wordlace.letters.codes import Codebook
from wordlace.letters.word import USUAL_SCORE, WordList, Words, as_word, check_word_length
from wordlace.puzzles.fill.backtracking import NOTHING
from wordlace.puzzles.fill.index import Index, Shelf, shelve
from wordlace.puzzles.fill.pattern import Blanks, Score
from wordlace.puzzles.offensive.lists import offensive_entries
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.roots import Kinship, MoreRoots
from wordlace.puzzles.slots import Slot

TOP_MERIT = 1_000_000
"""A word's merit is its score as a whole number, on a scale where the greatest score is this."""
OFFENSIVE = -(2**42)
"""The merit of an offensive word: no gain elsewhere makes up for it."""
MOST_SYMBOLS = 60
BATCH = 2**10
"""The words that are spelled between two looks at the run."""

Liking = Callable[[Floats, int], Floats]
"""From the scores of words of one length, what each counts for in a fill. It rises with them."""


class Dictionary:
    """Words that are numbered by length, then from the best to the worst. Nothing changes it.

    Of a word that is listed twice, the first text and clue and the last score count.
    """

    def __init__(
        self,
        words: Sequence[object],
        scores: Sequence[Score] | None,
        alphabet: Alphabet,
        more_roots: MoreRoots | None = None,
        liking: Liking = lambda scores, _: scores,
    ) -> None:
        self.alphabet, self._codebook = alphabet, Codebook()
        self.kinship = Kinship(alphabet, more_roots)
        texts, clues = _texts_and_clues(words)
        self._texts, self._clues = (np.fromiter(x, object, len(x)) for x in (texts, clues))
        """Arrays fetch many scattered strings at once, where a list would wait for each."""
        batches = (texts[k : k + BATCH] for k in range(0, len(words), BATCH))
        self._codes = "".join(map(self._spell, batches))
        """A line for each place in the list, with a character for each letter."""
        points = _code_points(self._codes)
        self._starts = np.append(0, np.flatnonzero(points == ord("\n")) + 1)
        lengths = np.diff(self._starts) - 1
        if not lengths.any():
            raise InputError("There are no words. Give at least one.")
        check_word_length(self._texts[lengths.argmax()], int(lengths.max()))

        used = _distinct(points).replace("\n", "")
        self.known_letters = self._decode(used)
        self.digits = next(d for d in count(1) if MOST_SYMBOLS**d >= len(used))
        self._radix = next(r for r in count(1) if r**self.digits >= len(used))
        self._powers = self._radix ** np.arange(self.digits, dtype=np.int32)
        symbols = np.arange(len(used))[:, None] // self._powers % self._radix
        masks = np.vstack([1 << symbols.astype(np.int64), np.full(self.digits, -1, np.int64)])
        self._masks = dict(zip((*self.known_letters, None), map(bytes, masks), strict=True))
        self._symbols = np.zeros((ord(used[-1]) + 1, self.digits), np.uint8)
        """For each code, its letter's digits."""
        self._symbols[_code_points(used)] = symbols

        self.shelves: dict[int, Shelf] = {}
        self._alphabetical: dict[int, tuple[NDArray[np.str_], Int64s]] = {}
        """For each length, its words' codes in order, and their numbers."""
        self._as_given = _numbers(scores, len(words)), more_roots, liking
        shelved = self._shelved(points, lengths, self._as_given[0], liking)
        self._places, self.scores, merits, symbols = map(np.concatenate, zip(*shelved, strict=True))
        having = np.zeros(len(symbols) // 64 * self._radix, np.uint64)
        block_merits = merits[::64] * (merits[::64] == merits[63::64])
        self.index = Index(having, symbols, merits, block_merits, self._radix)
        for length, shelf in self.shelves.items():
            tick()
            shelve(self.index, shelf, len(self._alphabetical[length][1]))
        self.shelf_table = np.array([self.shelf(x) for x in range(lengths.max() + 2)], np.int64)
        """A row for each length, and an empty shelf last."""
        self.best_score = float(np.nanmax(self.scores))
        self.offensive = as_bits(merits == OFFENSIVE)
        self.reaching = lru_cache(maxsize=4)(partial(_reaching, self.scores))
        """The words that have at least some score. The bits are shared."""

    def plus(self, more: Words) -> "Dictionary":
        """A dictionary of these words and more, whose scores win."""
        scores, more_roots, liking = self._as_given
        ours = WordList(map(Word, self._texts, self._clues), scores.tolist())
        both = ours + (more if isinstance(more, WordList) else WordList(more))
        return Dictionary(both, both.scores, self.alphabet, more_roots, liking)

    def number(self, letters: Letters) -> int | None:
        """The number of the word with these letters, if it is listed."""
        borrowed = self._codebook.borrowed
        codes = "".join(map(borrowed.get, letters, letters) if borrowed else letters)
        if len(codes) != len(letters) or len(codes) not in self._alphabetical:
            return None
        spellings, numbers = self._alphabetical[len(codes)]
        k = min(int(spellings.searchsorted(codes)), len(numbers) - 1)
        return numbers.item(k) if spellings.item(k) == codes else None

    def letters(self, number: int) -> Letters:
        place, start = self._places.item(number), self._starts.item
        return self._decode(self._codes[start(place) : start(place + 1) - 1])

    def word(self, number: int) -> Word:
        place = self._places.item(number)
        return Word(self._texts[place], self._clues[place])

    def texts(self, numbers: Int64s) -> list[str]:
        return cast(list[str], self._texts[self._places[numbers]].tolist())

    def entries(self, numbers: Int64s, slots: Iterable[Slot]) -> list[Entry]:
        places, codes = self._places[numbers], self._codes
        spell = tuple if codes.isascii() else self._decode
        fields = (x[places].tolist() for x in (self._texts, self._starts, self._clues))
        return [
            Entry(text, spell(codes[start : start + len(slot)]), slot, clue)
            for text, start, clue, slot in zip(*fields, slots, strict=True)
        ]

    def lookup(self, letters: Letters) -> Word | None:
        return None if (number := self.number(letters)) is None else self.word(number)

    def score(self, letters: Letters) -> float | None:
        return None if (number := self.number(letters)) is None else float(self.scores[number])

    def as_listed(self, numbers: Int64s) -> Int64s:
        """These words, in the order of the list."""
        return numbers[np.argsort(self._places[numbers])]

    def shelf(self, length: int) -> Shelf:
        return self.shelves.get(length) or Shelf()

    def numbers(self, length: int) -> slice:
        """The numbers of the words of a length, and a few more whose score is NaN."""
        shelf = self.shelf(length)
        return slice(64 * shelf.first_block, 64 * (shelf.first_block + shelf.blocks))

    def spellings(self, length: int) -> NDArray[np.integer]:
        """A row for each of `numbers(length)`, of its letters' places in `known_letters`."""
        shelf = self.shelf(length)
        start = shelf.symbols_at + 64 * shelf.first_block * shelf.length
        rows = self.index.symbols[start : start + 64 * shelf.blocks * shelf.length]
        return rows.reshape(-1, length, self.digits) @ self._powers

    def masks(self, letters: Blanks) -> Int64s:
        """One for each digit of each letter: its symbol, 0 if no word has it, or -1 for a blank."""
        each = map(self._masks.get, letters, repeat(bytes(8 * self.digits)))
        return np.frombuffer(bytearray().join(each), np.int64)

    def _decode(self, codes: str) -> Letters:
        return tuple(codes if codes.isascii() else filter(None, self._codebook.decode(codes)))

    def _spell(self, texts: list[str]) -> str:
        """A line for each. Where each letter is one character, all are spelled as one text."""
        tick()
        alphabet, lines = self.alphabet, "\n".join(texts)
        if alphabet.may_have_labels(lines):
            lines = "\n".join(x if x.isalpha() else alphabet.unlabelled(x) for x in texts)
        folded = alphabet.fold(lines) + "\n"
        if alphabet.all_digraphs or not stands_alone(folded) or folded.count("\n") != len(texts):
            return "".join(f"{self._codebook.encode(alphabet.spell(x))}\n" for x in texts)
        marks = "".join(filter(is_punctuation, _distinct(_code_points(folded)))).replace("\n", "")
        return re.sub(f"[{re.escape(marks)}]", "", folded) if marks else folded

    def _shelved(
        self, points: UInt32s, lengths: Int64s, scores: Floats, liking: Liking
    ) -> Iterator[tuple[Int64s, Floats, Int64s, UInt8s]]:
        """Make each shelf, and give its words' places in the list, scores, merits and symbols."""
        top, blocks, columns = abs(scores).max() or 1, 0, 0
        only_ascii = "".join(self.known_letters).isascii()
        offensive = _offensive(self.alphabet, only_ascii, tuple(self._codebook.borrowed))
        for length in (np.flatnonzero(np.bincount(lengths)[1:]) + 1).tolist():
            tick()
            places = np.flatnonzero(lengths == length)
            rows, first, last = self._distinct_words(points, places, length)
            spellings = rows.view(f"U{length}").ravel()
            merits = np.rint(liking(scores[last], length) / top * TOP_MERIT).astype(np.int64)
            merits[_among(spellings, offensive.get(length, []))] = OFFENSIVE
            # Equals stay in alphabetical order, so words that start alike share blocks.
            order, numbers = np.argsort(-merits, kind="stable"), np.empty_like(merits)
            numbers[order] = 64 * blocks + np.arange(len(order))
            width, own = length * self.digits, -(-len(order) // 64)
            having_at, symbols_at = columns * self._radix - blocks, 64 * (columns - blocks * width)
            self.shelves[length] = Shelf(blocks, own, width, having_at, symbols_at)
            self._alphabetical[length] = spellings, numbers
            blocks, columns = blocks + own, columns + own * width
            symbols = self._symbols.take(rows.take(order, axis=0).view(np.int32), axis=0).ravel()
            yield (
                _padded(first[order], 64 * own, -1),
                _padded(scores[last[order]], 64 * own, np.nan),
                _padded(merits[order], 64 * own, NOTHING),
                _padded(symbols, 64 * own * width, 0),
            )

    def _distinct_words(
        self, points: UInt32s, places: Int64s, length: int
    ) -> tuple[UInt32s, Int64s, Int64s]:
        """The codes of the words at these places, in order; and each one's first and last place.

        A word's first clue moves to its first place.
        """
        rows = sliding_window_view(points, length)[self._starts[places]]
        order = np.lexsort(rows.T[::-1].astype(np.min_scalar_type(len(self._symbols))))
        rows, places = rows.take(order, axis=0), places[order]
        spellings = rows.view(f"U{length}").ravel()
        is_first = np.append(True, spellings[1:] != spellings[:-1])
        for k in np.flatnonzero(~is_first)[::-1].tolist():
            earlier = places.item(k - 1)
            self._clues[earlier] = self._clues[earlier] or self._clues[places.item(k)]
        return rows[is_first], places[is_first], places[np.append(is_first[1:], True)]


def as_bits(flags: Flags) -> UInt64s:
    """From a flag for each word, an integer for each block."""
    return np.packbits(flags, bitorder="little").view(np.uint64)


def _reaching(scores: Floats, least: Score) -> UInt64s:
    return as_bits(scores >= least)


def _texts_and_clues(words: Sequence[Any]) -> tuple[list[str], list[str | None]]:
    if (types := set(map(type, words))) == {str}:
        return list(words), [None] * len(words)
    if types == {Word}:
        fields = list(chain.from_iterable(words))
        texts, clues = fields[::2], fields[1::2]
        if {*map(type, texts)} == {str} and {*map(type, filter(None, clues))} <= {str}:
            return texts, clues
    checked = list(map(as_word, words))
    return [x.text for x in checked], [x.clue for x in checked]


def _numbers(scores: Sequence[Score] | None, words: int) -> Floats:
    with suppress(OverflowError, TypeError, ValueError):
        numbers = np.array([USUAL_SCORE] * words if scores is None else scores, float)
        if np.isfinite(numbers).all():
            return numbers
    raise InputError("One of the list's scores is not a number, or is far too large.")


def _code_points(text: str) -> UInt32s:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _distinct(points: UInt32s) -> str:
    return "".join(map(chr, np.flatnonzero(np.bincount(points.view(np.int32))).tolist()))


@lru_cache(maxsize=16)
def _offensive(alphabet: Alphabet, only_ascii: bool, borrowed: Letters) -> dict[int, list[str]]:
    """The codes of the offensive words of each length, by a list's codebook."""
    codebook, by_length = Codebook(borrowed), defaultdict(list)
    for letters in offensive_entries(alphabet, only_ascii):
        by_length[len(letters)].append(codebook.encode(letters))
    return by_length


def _among(ordered: NDArray[np.str_], wanted: list[str]) -> Int64s:
    """Where any of the wanted words is."""
    sought = np.array(wanted, ordered.dtype)
    places = ordered.searchsorted(sought).clip(max=len(ordered) - 1)
    return np.asarray(places[ordered[places] == sought])


def _padded(array: Array, size: int, padding: float) -> Array:
    padded = np.full(size, padding, array.dtype)
    padded[: len(array)] = array
    return padded
