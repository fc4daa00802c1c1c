"""The words that one fill may use. A list is indexed once, however many fills use it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple, cast

import numpy as np

from wordlace.core.errors import InputError
from wordlace.core.kernels import Flags, Floats, Int64s, UInt64s
from wordlace.core.messages import Fix, MessagePart
from wordlace.core.run import tick
from wordlace.letters import Alphabet, Letters, Word, cell_name
from wordlace.letters.word import USUAL_SCORE, WordList, Words, listed, spell_words
from wordlace.lexicon.frequencies import base_form, noun_of, pooled_counts, word_counts
from wordlace.lexicon.headwords import Variety, headword, is_english, runs_in, scored, variety_of
from wordlace.puzzles.fill.dictionary import Dictionary, as_bits
from wordlace.puzzles.fill.index import count_words, list_fitting
from wordlace.puzzles.fill.pattern import Blanks, Pattern, Score
from wordlace.puzzles.slots import Slot, numbering, slot_name

PLENTY = 2000
"""A length with so many words can spare a third of them, for variety."""


class Vocabulary(NamedTuple):
    dictionary: Dictionary
    bits: UInt64s
    """For each of the dictionary's blocks, the words that a fill may use."""

    @property
    def allowed(self) -> Flags:
        """The same, as a new flag for each word."""
        return np.unpackbits(self.bits.view(np.uint8), bitorder="little").view(np.bool_)

    @property
    def size(self) -> int:
        return count_words(self.bits)

    def allows(self, word: int) -> bool:
        return bool(self.bits.item(word >> 6) >> (int(word) & 63) & 1)

    def has(self, letters: Letters) -> bool:
        return (word := self.dictionary.number(letters)) is not None and self.allows(word)

    def fitting(self, letters: Blanks, at_most: int | None = None) -> Int64s:
        """The best of the words with these letters."""
        dictionary, shelf = self.dictionary, self.dictionary.shelf(len(letters))
        found = np.empty(at_most or 64 * shelf.blocks, np.int64)
        count = list_fitting(dictionary.index, shelf, dictionary.masks(letters), self.bits, found)
        return found[:count].copy()

    def how_many(self, letters: Blanks) -> int:
        return len(self.fitting(letters))

    def candidates(self, pattern: Pattern) -> dict[Slot, Int64s]:
        """The words that fit each open slot, but for those that stand."""
        fitting = cache(self.without(pattern.standing.values()).fitting)
        return {slot: fitting(letters) for slot, letters in pattern.open_slots.items()}

    def obstacle(self, pattern: Pattern) -> tuple[MessagePart, ...]:
        """What plainly rules out a fill: a slot with no word, or a length with too few."""
        unused = self.without(pattern.standing.values())
        slots, found = Counter(map(len, pattern.open_slots)), defaultdict[int, set[int]](set)
        for letters in dict.fromkeys(pattern.open_slots.values()):
            words = found[len(letters)]
            enough = slots[len(letters)] if len(words) < slots[len(letters)] else 1
            if not len(fitting := unused.fitting(letters, enough)):
                slot = next(x for x, own in pattern.open_slots.items() if own == letters)
                return _no_word_fits(slot, pattern)
            words.update(fitting.tolist())
        for length, words in sorted(found.items()):
            if len(words) < slots[length]:
                cause = f"{slots[length]} slots take {length} letters, and the list has words for"
                return (f"{cause} only {len(words)}. No word is used twice.",)
        return ()

    def without(self, banned: Iterable[Letters]) -> "Vocabulary":
        words = [x for x in map(self.dictionary.number, banned) if x is not None]
        bits = self.bits.copy() if words else self.bits
        for word in words:
            bits[word >> 6] &= ~np.uint64(1 << (word & 63))
        return Vocabulary(self.dictionary, bits)

    def inoffensive(self) -> "Vocabulary":
        """These words, without the offensive ones."""
        return Vocabulary(self.dictionary, self.bits & ~self.dictionary.offensive)

    def thinned(self, random: Random) -> "Vocabulary":
        """These words without a random third, where a length has plenty: seeds then differ more."""
        allowed, dice = self.allowed, np.random.default_rng(random.getrandbits(64))
        for numbers in map(self.dictionary.numbers, self.dictionary.shelves):
            if (shelf := allowed[numbers]).sum() >= PLENTY:
                shelf &= dice.random(len(shelf)) > 1 / 3
        return Vocabulary(self.dictionary, as_bits(allowed))


def _no_word_fits(slot: Slot, pattern: Pattern) -> tuple[MessagePart, ...]:
    name, givens = slot_name(slot, numbering(pattern.slots)), pattern.givens
    cause = (
        f"No word fits {name} ({cell_name(slot[0])}, {len(slot)} letters): {pattern.shown(slot)}"
    )
    if marks := [givens[c] for c in slot if c in givens and not givens[c][0].isalnum()]:
        return f"{cause}. If {marks[0]!r} is no letter, name it with ", Fix("block"), "."
    return (cause,)


def vocabulary(
    words: Words | None,
    alphabet: Alphabet,
    min_score: Score | None = None,
    avoid: Iterable[str | Word] = (),
    filter: bool = True,
    plain: bool = False,
    more: Words | None = None,
) -> Vocabulary:
    """With no `words`, those of the built-in dictionary. The `filter` takes out offensive ones.

    The `plain` words of the built-in dictionary are those that a solver can find without a clue.
    """
    if words is None:
        min_score = _usual_floor(alphabet, plain) if min_score is None else min_score
        dictionary = built_in(alphabet, min_score, plain)
    else:
        dictionary = indexed(words, alphabet)
    if more is not None:
        dictionary = dictionary.plus(more)
    if min_score is not None and min_score > (best := dictionary.best_score):
        cause = f"No word scores {min_score:g} or more: the best has {best:g}"
        unscored = ", as has any word without a score" if best == USUAL_SCORE else ""
        raise InputError(f"{cause}{unscored}. Lower ", Fix("min_score"), ".")
    bits = dictionary.reaching(-np.inf if min_score is None else min_score)
    usable = Vocabulary(dictionary, bits).without(spell_words(avoid, alphabet, quiet=True))
    return usable.inoffensive() if filter else usable


def indexed(words: Words, alphabet: Alphabet) -> Dictionary:
    """The dictionary of a list. A `WordList` keeps it until a word or a score changes."""
    prepared, key = words.prepared if isinstance(words, WordList) else {}, (Dictionary, alphabet)
    dictionary, scores, then = prepared.get(key, (None, None, None))
    if dictionary is None or getattr(scores, "prepared", None) is not then:
        given, scores = listed(words), getattr(words, "scores", None)
        if scores is not None and len(scores) != len(given):
            raise InputError(f"The list has {len(given):,} words, but {len(scores):,} scores.")
        then = getattr(scores, "prepared", None)  # A change to a score replaces this.
        prepared[key] = Dictionary(given, scores, alphabet), scores, then
    return cast(Dictionary, prepared[key][0])


# The dictionaries that come with wordlace: our own English lexicon, and others by frequency


ENGLISH_FLOOR, PLAIN_ENGLISH_FLOOR = 25, 45
"""A crossword may rescue a corner with crosswordese. A codeword has no clues to excuse any."""
EVERYDAY, LITTLE_USED, LEAST_IN_LEXICON, NOT_IN_LEXICON = 55, 40, 20, 10

FLOOR, PLAIN_FLOOR, UNCOUNTED = 50, 65, 20
TOP_RANK = 10_000
"""So many words score 100. Each doubling of the rank costs 25, so 40,000 words reach the floor."""
FEWEST_COUNTED = 15_000
"""With fewer counted words than this, a language needs its uncounted words too."""
NOUN, MAYBE_A_NAME, LONGEST_NOUN = 90, 60, 10
"""For German. Most longer nouns are rare compounds."""


def _usual_floor(alphabet: Alphabet, plain: bool) -> Score:
    if is_english(alphabet.language):
        return PLAIN_ENGLISH_FLOOR if plain else ENGLISH_FLOOR
    return PLAIN_FLOOR if plain else FLOOR


def built_in(alphabet: Alphabet, floor: Score = 0, plain: bool = False) -> Dictionary:
    """A dictionary with every word of the language that reaches the floor, and perhaps more.

    A `plain` one leaves out the lexicon's phrases, names and abbreviations.
    """
    if is_english(alphabet.language):
        return _english(alphabet, floor < LEAST_IN_LEXICON, plain)
    return _by_frequency(alphabet, floor < FLOOR)


@lru_cache(maxsize=4)
def _english(alphabet: Alphabet, whole: bool, plain: bool) -> Dictionary:
    variety = variety_of(alphabet.language)
    listed = scored(variety, plain)
    if alphabet.skip_articles:  # TON must not be clued as "a ton" is.
        listed = {x: score for x, score in listed.items() if alphabet.unlabelled(x) == x}
    words, scores = list(listed), list(listed.values())
    if whole:  # Of two words that are spelled alike, the later score wins.
        others = list(word_counts("en"))
        words, scores = words + others + words, scores + [NOT_IN_LEXICON] * len(others) + scores
    if plain:
        return Dictionary(words, scores, alphabet)
    return Dictionary(words, scores, alphabet, partial(_in_every_clue, variety), _liking)


def _liking(scores: Floats, length: int) -> Floats:
    """Solvers remember a grid by its longest entries and by its worst, so those count for more."""
    weight = 1 + 0.6 * min(max(length - 5, 0), 4)
    liked = EVERYDAY + (scores - EVERYDAY) * weight - np.clip(LITTLE_USED - scores, 0, None)
    return np.asarray(liked, np.float64)


def _in_every_clue(variety: Variety, text: str) -> tuple[set[str], set[str]]:
    """The words that an entry cannot be clued without. No other entry should be one of them."""
    listed = headword(text, variety)
    each = [set(map(str.upper, runs_in(x))) for x in listed.clues] if listed else [set()]
    return set(), set.intersection(*each)


@lru_cache(maxsize=4)
def _by_frequency(alphabet: Alphabet, whole: bool) -> Dictionary:
    """A base form is ranked by all its forms together. The others keep just above the floor."""
    language = (alphabet.language or "")[:2].lower()
    counts = word_counts(language)
    pooled = pooled_counts(counts, language)
    scores = _by_rank(
        {x: max(n, pooled.get(x, 0)) for x, n in counts.items()}, 0 if whole else FLOOR
    )
    bases = {x for x, score in scores.items() if score >= FLOOR and base_form(x, language) == x}
    for word, score in scores.items() if bases else ():
        if score > FLOOR and word not in bases:
            scores[word] = FLOOR + (score - FLOOR) // 5
    if language == "de":
        scores |= {x: max(n, scores.get(x, 0)) for x, n in _german_nouns(counts).items()}
    tick()
    # Worst first, since of two words that are spelled alike the later score wins.
    words = sorted(scores, key=scores.__getitem__)
    return Dictionary(words, [scores[x] for x in words], alphabet, partial(_base_of, alphabet))


def _base_of(alphabet: Alphabet, text: str) -> tuple[set[str], set[str]]:
    language = (alphabet.language or "")[:2].lower()
    bases = filter(None, (base_form(x, language) for x in (text.lower(), text.capitalize())))
    return set(map(alphabet.fold, bases)), set()


def _german_nouns(counts: dict[str, int]) -> dict[str, int]:
    """Words with a capital were never counted. A noun with a plural of its own is not a name."""
    forms = defaultdict(set)
    for word in counts:
        if len(word) <= LONGEST_NOUN and (noun := noun_of(word)) and noun in counts:
            forms[noun].add(word)
    return {x: NOUN if own - {x, f"{x}s"} else MAYBE_A_NAME for x, own in forms.items()}


def _by_rank(counts: dict[str, int], floor: int) -> dict[str, int]:
    tick()
    numbers = np.fromiter(counts.values(), np.int64)
    ranks = len(numbers) - np.searchsorted(np.sort(numbers), numbers)
    scores = np.clip(np.floor(100 - 25 * np.log2(ranks / TOP_RANK) + 1e-9), UNCOUNTED, 100)
    is_counted = numbers > numbers.min()
    scores[~is_counted] = UNCOUNTED if is_counted.sum() >= FEWEST_COUNTED else FLOOR
    words, kept = list(counts), np.flatnonzero(scores >= floor)
    return dict(zip(map(words.__getitem__, kept.tolist()), map(int, scores[kept]), strict=True))
