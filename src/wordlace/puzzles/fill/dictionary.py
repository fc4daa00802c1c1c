"""A list of words with their scores, indexed once for any number of fills, on any threads."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlace.core.errors import InputError
from wordlace.core.kernels import Int32s, Int64s
from wordlace.core.run import tick
from wordlace.letters import Alphabet, Letter, Letters, Word
from wordlace.letters.alphabet import is_punctuation, stands_alone
from wordlace.letters.codes import Codebook
from wordlace.letters.word import USUAL_SCORE, as_word, check_word_length
from wordlace.puzzles.fill import index as indexing
from wordlace.puzzles.fill.backtracking import NOTHING
from wordlace.puzzles.fill.index import Index, Shelf
from wordlace.puzzles.fill.options import Score
from wordlace.puzzles.offensive.lists import offensive_entries
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.roots import Roots, roots_of
from wordlace.puzzles.slots import Slot

TOP_MERIT = 1_000_000
"""A word's merit is its score as a whole number, on a scale where the greatest score is this."""
OFFENSIVE = -(2**42)
"""The merit of an offensive word: no gain elsewhere makes up for it."""
MOST_SYMBOLS = 60

Liking = Callable[[NDArray[np.float64], Int64s], NDArray[np.float64]]
"""From words' scores and lengths, what each counts for in a fill. It rises with the score."""


class Dictionary:
    """Words that are numbered by length, then from the best to the worst. Nothing changes it.

    Of a word that is listed twice, the first text and clue and the last score count.
    `more_roots` gives what only the list knows of a word's roots, beyond the usual rules.
    """

    def __init__(
        self,
        words: Sequence[object],
        scores: Sequence[Score] | None,
        alphabet: Alphabet,
        more_roots: Callable[[str], Roots] | None = None,
        liking: Liking = lambda scores, _: scores,
    ) -> None:
        self._more_roots = more_roots
        self.alphabet, self._list = alphabet, SpelledList(words, scores, alphabet)
        self.known_letters = self._list.decode("".join(map(chr, self._list.used.tolist())))
        self._letter_places = {letter: k for k, letter in enumerate(self.known_letters)}
        self.digits = next(d for d in count(1) if MOST_SYMBOLS**d >= len(self.known_letters))
        self._radix = next(r for r in count(1) if r**self.digits >= len(self.known_letters))
        self._powers = self._radix ** np.arange(self.digits, dtype=np.int32)
        self.shelves: dict[int, Shelf] = {}
        self._listed_at, self.index = self._shelve(self._merits(liking))
        self._numbers = np.zeros(len(words) + 1, np.int64)
        self._numbers[self._listed_at] = np.arange(len(self._listed_at))
        self.scores: NDArray[np.float64] = np.append(self._list.scores, np.nan)[self._listed_at]
        self.offensive = np.flatnonzero(self.index.merits == OFFENSIVE)
        self.reaching = lru_cache(maxsize=4)(self.scores.__ge__)
        """For each number, whether its word has at least this score. The flags are shared."""

    def number(self, letters: Letters) -> int | None:
        """The number of the word with these letters, if it is listed."""
        place = self._list.place(letters)
        return None if place is None else int(self._numbers[place])

    def letters(self, number: int) -> Letters:
        return self._list.letters(self._listed_at.item(number))

    def word(self, number: int) -> Word:
        return self._list.word(self._listed_at.item(number))

    def entry(self, number: int, slot: Slot) -> Entry:
        place = self._listed_at.item(number)
        text, clue = self._list.word(place)
        return Entry(text, self._list.letters(place), slot, clue)

    def lookup(self, letters: Letters) -> Word | None:
        place = self._list.place(letters)
        return None if place is None else self._list.word(place)

    def score(self, letters: Letters) -> float | None:
        number = self.number(letters)
        return None if number is None else float(self.scores[number])

    def roots(self, text: str) -> Roots:
        """Those of any word, listed or not."""
        roots = roots_of(self.alphabet.fold(text), self.alphabet.language)
        if not self._more_roots:
            return roots
        more = self._more_roots(text)
        return Roots(roots.own | more.own, roots.parts | more.parts)

    def as_listed(self, numbers: Int64s) -> Int64s:
        """These words, in the order of the list."""
        return numbers[np.argsort(self._listed_at[numbers])]

    def numbers(self, length: int) -> range:
        """The numbers of the words of a length, and a few more whose score is NaN."""
        shelf = self.shelves.get(length, Shelf())
        return range(64 * shelf.first_block, 64 * (shelf.first_block + shelf.blocks))

    def spellings(self, length: int) -> NDArray[np.integer]:
        """A row for each of `numbers(length)`, of its letters' places in `known_letters`."""
        numbers, width = self.numbers(length), length * self.digits
        start = self.shelves.get(length, Shelf()).symbols_at + numbers.start * width
        rows = self.index.symbols[start : start + len(numbers) * width]
        return rows.reshape(-1, length, self.digits) @ self._powers

    def masks(self, letter: Letter) -> list[int]:
        """For each digit of a letter, the set of its one symbol; empty sets if no word has it."""
        if (place := self._letter_places.get(letter)) is None:
            return [0] * self.digits
        radix = self._radix
        return [1 << (place // radix**digit % radix) for digit in range(self.digits)]

    def slot_masks(self, letters: Sequence[Letter | None]) -> Int64s:
        """The `masks` of each letter in turn, and -1 for each digit of a None."""
        blank = [-1] * self.digits
        return np.array([x for y in letters for x in (self.masks(y) if y else blank)], np.int64)

    def fitting(
        self, letters: Sequence[Letter | None], allowed: NDArray[np.bool_], at_most: int | None
    ) -> Int64s:
        """The best of the allowed words with these letters, where None stands for any."""
        shelf = self.shelves.get(len(letters), Shelf())
        found = np.empty(at_most or 64 * shelf.blocks, np.int64)
        size = indexing.list_fitting(self.index, shelf, self.slot_masks(letters), allowed, found)
        return found[:size].copy()

    def _merits(self, liking: Liking) -> Int64s:
        """For each place in the list."""
        scores = self._list.scores
        liked = liking(scores, self._list.lengths)
        merits: Int64s = np.rint(liked / (abs(scores).max() or 1) * TOP_MERIT).astype(np.int64)
        offensive = offensive_entries(self.alphabet, "".join(self.known_letters).isascii())
        if len(scores) < len(offensive):
            offensive &= set(map(self._list.letters, self._list.places))
        for letters in offensive:
            if (place := self._list.place(letters)) is not None:
                merits[place] = OFFENSIVE
        return merits

    def _in_order(self, merits: Int64s, ranks: Int32s) -> Int64s:
        """The places by length, merit and spelling: words that start alike then share blocks."""
        places, keys = self._list.places, np.empty_like(self._list.places)
        bits = len(self.known_letters).bit_length()
        indexing.prefixes(self._list.arrays, places, ranks, bits, keys)
        tick()
        order = np.lexsort((keys, (self._list.lengths[places] << 44) - merits[places]))
        return np.asarray(places[order], np.int64)

    def _shelve(self, merits: Int64s) -> tuple[Int64s, Index]:
        """Fill the `shelves`. Return each number's place in the list or -1, and the index."""
        radix, used = self._radix, self._list.used
        ranks = np.zeros(used[-1] + 1, np.int32)
        ranks[used] = np.arange(len(used))
        symbols = ranks[:, None] // self._powers % radix
        places, shelved, blocks, columns = self._in_order(merits, ranks), [], 0, 0
        for length, size in enumerate(np.bincount(self._list.lengths[places].astype(np.intp))):
            if size:
                width, own = length * self.digits, -(-int(size) // 64)
                origin = columns - blocks * width
                self.shelves[length] = Shelf(blocks, own, origin * radix, origin * 64)
                shelved.append(places[:size])
                places, blocks, columns = places[size:], blocks + own, columns + own * width
        padded = [np.append(x, np.full(-len(x) % 64, -1, np.int64)) for x in shelved]
        listed_at = np.concatenate(padded)
        having, spelled = np.zeros(columns * radix, np.uint64), np.zeros(columns * 64, np.uint8)
        index = Index(having, spelled, np.append(merits, NOTHING)[listed_at], radix)
        for shelf, places in zip(self.shelves.values(), shelved, strict=True):
            for k in range(0, len(places), BATCH):
                tick()
                rest = shelf._replace(first_block=shelf.first_block + k // 64)
                indexing.shelve(index, rest, self._list.arrays, places[k : k + BATCH], symbols)
        return listed_at, index


BATCH = 2**16
"""The words between two looks at the run."""


class SpelledList:
    """A word is known by its first place in the list, where its last score and first clue move.

    `places` has those first places, and `used` the codes that any word has.
    """

    def __init__(
        self, words: Sequence[object], scores: Sequence[Score] | None, alphabet: Alphabet
    ) -> None:
        self._alphabet, self._codebook, self._words = alphabet, Codebook(), list(words)
        batches = range(0, len(words), BATCH)
        self._codes = "".join(self._spell_batch(_texts(words[k : k + BATCH])) for k in batches)
        points = _code_points(self._codes)
        starts = np.concatenate([[0], np.flatnonzero(points == ord("\n")) + 1], dtype=np.int64)
        self.lengths = np.diff(starts) - 1
        if not self.lengths.any():
            raise InputError("There are no words. Give at least one.")
        check_word_length(self.word(int(self.lengths.argmax())).text, int(self.lengths.max()))
        self.scores = _numbers([USUAL_SCORE] * len(words) if scores is None else scores)
        table = np.full(2 << len(words).bit_length(), -1, np.int32)
        self.arrays = indexing.Spellings(points, starts, table)
        firsts, is_used = np.empty(len(words), np.int64), np.zeros(points.max() + 1, bool)
        for start in batches:
            tick()
            indexing.enter(self.arrays, start, min(start + BATCH, len(words)), firsts, is_used)
        is_first = firsts == np.arange(len(words), dtype=np.int64)
        for later in np.flatnonzero(~is_first).tolist():
            self._merge(firsts[later], later)
        self.places, self.used = firsts[is_first & (self.lengths > 0)], np.flatnonzero(is_used)

    def place(self, letters: Letters) -> int | None:
        borrowed = self._codebook.borrowed
        codes = "".join(map(borrowed.get, letters, letters) if borrowed else letters)
        place = indexing.first_place(self.arrays, _code_points(codes))
        return place if place >= 0 and 0 < len(codes) == len(letters) else None

    def letters(self, place: int) -> Letters:
        start = self.arrays.starts.item
        return self.decode(self._codes[start(place) : start(place + 1) - 1])

    def decode(self, codes: str) -> Letters:
        return tuple(codes if codes.isascii() else filter(None, self._codebook.decode(codes)))

    def word(self, place: int) -> Word:
        word = self._words[place]
        return word if isinstance(word, Word) and word.clue is None else as_word(word)

    def _spell_batch(self, texts: list[str]) -> str:
        """A line for each. Where each letter is one character, all are spelled as one text."""
        tick()
        alphabet, lines = self._alphabet, "\n".join(texts)
        if alphabet.may_have_labels(lines):
            lines = "\n".join(x if x.isalpha() else alphabet.unlabelled(x) for x in texts)
        folded = alphabet.fold(lines) + "\n"
        is_plain = stands_alone(folded) and folded.count("\n") == len(texts)
        if not is_plain or alphabet.all_digraphs:
            return "\n".join(map(self._spell, texts)) + "\n"
        used = map(chr, np.flatnonzero(np.bincount(_code_points(folded).view(np.int32))).tolist())
        marks = "".join(x for x in used if x != "\n" and is_punctuation(x))
        return re.sub(f"[{re.escape(marks)}]", "", folded) if marks else folded

    def _spell(self, text: str) -> str:
        tick()
        return self._codebook.encode(self._alphabet.spell(text))

    def _merge(self, first: int, later: int) -> None:
        tick()
        self.scores[first] = self.scores[later]
        if clue := self.word(later).clue:
            word = self.word(first)
            self._words[first] = Word(word.text, word.clue or clue)


def _numbers(scores: Sequence[Score]) -> NDArray[np.float64]:
    with suppress(OverflowError, TypeError, ValueError):
        if np.isfinite(numbers := np.array(scores, float)).all():
            return numbers
    raise InputError("One of the list's scores is not a number, or is far too large.")


def _texts(words: Sequence[Any]) -> list[str]:
    texts = list(map(itemgetter(0), words) if set(map(type, words)) == {Word} else words)
    return texts if set(map(type, texts)) == {str} else [as_word(word).text for word in words]


def _code_points(text: str) -> indexing.Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
