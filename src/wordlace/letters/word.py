"""Words as typed, and their letters."""

import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.core.run import note
from wordlace.letters.alphabet import Alphabet, Letters

MOST_WORDS = 5_000_000
LONGEST_WORD = 1_000

Member = TypeVar("Member")


class Word(NamedTuple):
    """A word or phrase as it was typed, perhaps with a clue."""

    text: str
    clue: str | None = None


Words = Iterable[str | Word | tuple[str, str | None]] | Mapping[str, str | None]


def spell_words(words: Words, alphabet: Alphabet, *, quiet: bool = False) -> dict[Letters, Word]:
    """Each distinct word by its letters, in the order given. Repeats are skipped with a note."""
    spelled: dict[Letters, Word] = {}
    repeats, blanks = [], []
    for word in map(as_word, listed(words)):
        letters = alphabet.spell(word.text)
        check_word_length(word.text, len(letters))
        if not letters:
            blanks.append(word.text)
        elif letters in spelled:
            if not quiet:
                _check_apostrophes(spelled[letters].text, word.text)
            repeats.append(word.text)
            spelled[letters] = Word(spelled[letters].text, spelled[letters].clue or word.clue)
        else:
            spelled[letters] = word
    if not quiet:
        note_skipped(blanks, "no letters")
        note_skipped(repeats, "a repeat")
    return spelled


def _check_apostrophes(one: str, other: str) -> None:
    """`it's` is no repeat of `its`, and a grid cannot show which is which."""
    if len({sum(map(text.count, "'’")) > 0 for text in (one, other)}) > 1:
        cause = f"{one!r} and {other!r} have the same letters, so a grid cannot tell them apart."
        raise InputError(f"{cause} Leave one out, or put them in different puzzles.")


def listed(words: Words) -> list[object]:
    """The members of a list of words, in an order that repeats. They are not yet checked."""
    if isinstance(words, str | bytes | os.PathLike) or not isinstance(words, Iterable):
        cause = f"Expected a list of words, not {type(words).__name__}"
        raise InputError(f"{cause}. Give ['lion', 'tiger'], or read_words(path) for a file.")
    members = words.items() if isinstance(words, Mapping) else words
    given: list[object] = list(
        members if isinstance(members, Sized) else islice(members, MOST_WORDS + 1)
    )
    check_word_count(len(given))
    return sorted(given, key=str) if isinstance(words, set | frozenset) else given


def as_word(given: object) -> Word:
    match given:
        case str():
            return Word(given)
        case (str(text), str() | None as clue):
            return Word(text, clue)
    raise InputError(f"{given!r} is not a word. Give text, or a (word, clue) pair.")


def check_word_count(count: int) -> None:
    if count > MOST_WORDS:
        cause = f"the list is over the limit of {MOST_WORDS:,} words. Split it."
        raise InputError(cause)


def check_word_length(text: str, length: int, line: int | None = None) -> None:
    if length > LONGEST_WORD:
        cause = f"{text[:20]!r}... is {length:,} long. The limit for a word is {LONGEST_WORD:,}."
        raise InputError(cause, line=line)


def note_skipped(texts: Sequence[str], why: str) -> None:
    if texts:
        note(f"Skipped {some_of(texts)}: {why}.")


USUAL_SCORE = 50
"""What constructors' lists give an ordinary word."""


class _Watched(list[Member]):
    """A list that forgets, at any change, what was worked out from it."""

    @cached_property
    def prepared(self) -> dict[object, Any]:
        """Where searches keep that."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "prepared"}


def _forgetting(method: str) -> Any:
    def change(self: _Watched[Any], *arguments: Any, **keywords: Any) -> Any:
        vars(self).pop("prepared", None)
        return getattr(list, method)(self, *arguments, **keywords)

    return change


for _method in ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"):
    setattr(_Watched, _method, _forgetting(_method))
for _method in ("__delitem__", "__iadd__", "__imul__", "__setitem__"):
    setattr(_Watched, _method, _forgetting(_method))


class WordList(_Watched[Word]):
    """A list of words that is prepared once, however often it is searched for or filled from.

    One that was read also has what else its file says: scores, and options by heading.
    """

    def __init__(self, words: Words = (), scores: list[float] | None = None) -> None:
        given: list[Any] = listed(words)
        super().__init__(given if set(map(type, given)) <= {Word} else map(as_word, given))
        self.options: dict[str, str] = {}
        self.scored(scores)

    def scored(self, scores: list[float] | None) -> "WordList":
        """This list, given a score for each word that it now has."""
        self._as_read = list(self) if scores else []
        self._scores = None if scores is None else _Watched(scores)
        return self

    @property
    def scores(self) -> list[float] | None:
        """A score for each word, if the file has any. They follow a list that is sorted or cut."""
        if self._scores is None or self == self._as_read:
            return self._scores
        known = dict(zip(self._as_read, self._scores, strict=True))
        return [known.get(word, USUAL_SCORE) for word in self]

    def __add__(self, other: list[Word]) -> "WordList":  # type: ignore[override]
        """Both lists, with their scores. A list without any leaves a word the score that it has."""
        ours, theirs = self.scores, getattr(other, "scores", None)
        if ours and not theirs:
            known = {word.text.upper(): score for word, score in zip(self, ours, strict=True)}
            theirs = [known.get(as_word(word).text.upper(), USUAL_SCORE) for word in other]
        scores = (ours or [USUAL_SCORE] * len(self)) + theirs if theirs else ours
        return WordList([*self, *other], scores)
