"""The words of a search, spelled for the grids that it may be used on."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from operator import not_
from string import ascii_letters, digits, punctuation
from typing import Any, TypeVar, cast

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.letters.alphabet import is_punctuation, stands_alone
from wordlace.letters.codes import OUTSIDE, VOID, Codebook
from wordlace.letters.word import (
    LONGEST_WORD,
    Word,
    Words,
    as_word,
    check_word_length,
    listed,
    note_skipped,
)
from wordlace.matching.engine import SearchGrid

_NEVER_PUNCTUATION = (ascii_letters + digits + OUTSIDE).encode()
_ONLY_MARKS = re.compile(rf"{OUTSIDE}(?:[^\w{OUTSIDE}]|_)++{OUTSIDE}")
_MARKS = frozenset(punctuation + OUTSIDE) - set("'`")
_PROSE = re.compile(
    r"""^(?=.*\w\w).*\ .*$          # A phrase: St. Louis
    | ^([A-Z][a-z]+[.?!]|(\w[a-z]?\.){2,})$  # Mr., U.S.A. or Ph.D.
    | (?<=[a-z])!$                  # hi!
    | (?<=\w)[-&](?=\w)             # x-ray""",
    re.VERBOSE,
)
"""Where marks are only punctuation, in a word that is given as a string."""
_LISTED_PROSE = re.compile(r"""[-/(),:;!"] | [.?*]$ |""" + _PROSE.pattern, re.VERBOSE)
"""The same for a `Word`. Lists also have and/or, colo(u)r and etc."""
_NO_PATTERNS = "For wildcards, use a regular expression; for several rows, use a shape."


def _text(word: object) -> str:
    is_checked = type(word) is Word and type(word.text) is str
    return (cast(Word, word) if is_checked else as_word(word)).text


@dataclass
class _Questioned:
    """A grid that notes each letter that it is asked for, and its answer."""

    grid: SearchGrid
    answers: dict[str, bool]

    def __contains__(self, letter: object) -> bool:
        return self.answers.setdefault(str(letter), letter in self.grid)


Made = TypeVar("Made")


class SoughtWords:
    """A dictionary is spelled as one long string, with no step of Python for each word.

    A word keeps the marks that the grid has. So this remembers what it asked of its first grid, and
    serves any other that gives the same answers.
    """

    def __init__(self, words: str | Word | Words, grid: SearchGrid, min_length: int) -> None:
        self.min_length, self._alphabet = min_length, grid.alphabet
        self.codebook = Codebook(grid.codebook.borrowed)
        self.asked: dict[str, bool] = {}
        self.notes: list[tuple[str]] = []
        self._made: dict[object, Any] = {}
        self._grid = has = _Questioned(grid, self.asked)
        given = [words] if isinstance(words, str | Word) else listed(words)
        self._given, self._texts = given, cast(list[str], given)
        try:
            typed = OUTSIDE.join(self._texts)
        except TypeError:
            self._texts = [_text(word) for word in given]
            typed = OUTSIDE.join(self._texts)
        bare = self._texts
        if grid.alphabet.may_have_labels(typed):
            typed = OUTSIDE.join(bare := [grid.alphabet.unlabelled(text, has) for text in bare])
        spelled = self._spell_together(typed) or OUTSIDE.join(map(self._spell, self._texts))
        if any(mark in typed for mark in punctuation) or typed.count(OUTSIDE) >= len(bare):
            spelled = self._with_marks(spelled, bare)
        self.spelled, self.size = f"{OUTSIDE}{spelled}{OUTSIDE}", max(1, len(given))
        """Each word's codes, with `OUTSIDE` before and after each; and how many there are."""
        self._check_lengths()
        del self._grid

    def __str__(self) -> str:
        return some_of(self._texts, most=3) or "no words"

    def shared(self, make: Callable[["SoughtWords"], Made]) -> Made:
        """What an engine makes of the words, made once."""
        if make not in self._made:
            self._made[make] = make(self)
        return cast(Made, self._made[make])

    @cached_property
    def codes(self) -> list[str]:
        """Each word's codes, by its number."""
        return self.spelled[1:-1].split(OUTSIDE)

    @cached_property
    def names(self) -> list[str]:
        """Each word as a match names it."""
        return self.codes if self.spelled.isascii() else list(map(self.codebook.text, self.codes))

    @cached_property
    def distinct(self) -> dict[str, int]:
        """The codes of each word that is sought, and its first number."""
        numbers: dict[str, int] = {}
        for number, codes in enumerate(self.codes):
            if len(codes) >= self.min_length:
                numbers.setdefault(codes, number)
        return numbers

    def texts(self) -> dict[str, str]:
        return {self.names[number]: self._texts[number] for number in self.distinct.values()}

    def missing(self, found: bytearray) -> list[str]:
        return [self._texts[number] for number in self.distinct.values() if not found[number]]

    def note_skipped(self) -> None:
        for why, texts in self.skipped.items():
            note_skipped(texts, why)

    @cached_property
    def skipped(self) -> dict[str, list[str]]:
        """The words that are left out, by the reason."""
        if len(self.distinct) == len(self._texts):
            return {}
        words = list(zip(count(), self.codes, self._texts))
        blanks = [text for _, codes, text in words if not codes]
        if len(blanks) == len(self._texts):
            raise InputError("No word has any letters. Give a word to find.")
        repeats = [text for k, codes, text in words if self.distinct.get(codes, k) != k]
        return {"no letters": blanks, "a repeat": repeats}

    def symbols(self) -> Iterator[str]:
        """The strings whose case may be meant: those with a capital, or too short for a word."""
        return (x for x in self._given if isinstance(x, str) and (len(x) < 3 or not x.islower()))

    def _spell(self, text: str) -> str:
        """A word of nothing but marks, such as `#.#`, is no prose, and keeps them all."""
        alphabet = self._alphabet
        if any(map(str.isalnum, text)):
            letters = alphabet.spell(text, keep=self._grid)
        else:
            letters = tuple(x for x in alphabet.letters(text) if x.strip() or x in self._grid)
        return self.codebook.encode(letters)

    def _spell_together(self, typed: str) -> str | None:
        """All the words at once, if each letter is one character and no word is all marks."""
        alphabet = self._alphabet
        folded = alphabet.fold(typed)
        if alphabet.all_digraphs or VOID in folded or not stands_alone(folded):
            return None
        if folded.isascii():
            others = folded.encode().translate(None, _NEVER_PUNCTUATION).decode()
        else:
            others = folded.replace(OUTSIDE, "")
        lost = [x for x in set(others) if is_punctuation(x) and x not in self._grid]
        if lost and _ONLY_MARKS.search(f"{OUTSIDE}{folded}{OUTSIDE}"):
            return None
        for mark in lost:
            folded = folded.replace(mark, "")
        return folded if folded.count(OUTSIDE) == len(self._texts) - 1 else None

    def _with_marks(self, spelled: str, texts: list[str]) -> str:
        """Put back the marks that are no punctuation: without them, `C.T` would match CT."""
        grid, marked = self._grid, {}
        for k in compress(count(), map(not_, map(str.isalnum, texts))):
            if not _MARKS.isdisjoint(text := texts[k].strip()):
                prose = _PROSE if isinstance(self._given[k], str) else _LISTED_PROSE
                if absent := [x for x in prose.sub("", text) if x in _MARKS and x not in grid]:
                    marked[k] = absent[0]
        if len(texts) == 1 and ", " in texts[0] and "," not in grid:
            self.notes.append(
                (f"Took {some_of(texts)} as one word. For several, give them one by one.",)
            )
        if not marked:
            return spelled
        words = spelled.split(OUTSIDE)
        for k in marked:
            letters = self._alphabet.letters(texts[k].strip())
            words[k] = self.codebook.encode(x for x in letters if x != " " or x in grid)
        mark = next(iter(marked.values()))
        way = "Give the words one by one." if mark == "," else _NO_PATTERNS
        cause = f"{some_of([texts[k] for k in marked])} cannot match"
        self.notes.append((f"{cause}: the grid has no {mark!r}. {way}",))
        return OUTSIDE.join(words)

    def _check_lengths(self) -> None:
        """A word past the limit covers one of these evenly spaced places."""
        spelled = self.spelled
        for place in range(LONGEST_WORD, len(spelled), LONGEST_WORD):
            start = spelled.rfind(OUTSIDE, 0, place) + 1
            length = spelled.find(OUTSIDE, place) - start
            if length > LONGEST_WORD:
                check_word_length(self._texts[spelled.count(OUTSIDE, 0, start) - 1], length)
