"""The words of a search, spelled for the grids that it may be used on."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress, count
from operator import not_
from string import ascii_letters, digits, punctuation
from typing import Any, cast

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

_LONGEST_PLAIN_LIST = 100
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


def plainly_spelled(words: Any) -> str | None:
    """The codes of a word or of a few distinct words, if they are all ASCII letters and digits."""
    if type(words) is str:
        return words.upper() if words.isascii() and words.isalnum() else None
    if type(words) not in (list, tuple) or len(words) > _LONGEST_PLAIN_LIST:
        return None
    try:
        letters, spelled = "".join(words), OUTSIDE.join(words).upper()
    except TypeError:
        return None
    is_plain = letters.isascii() and letters.encode().isalnum()
    return spelled if is_plain and len(set(spelled.split())) == len(words) else None


def _text(word: object) -> str:
    is_checked = type(word) is Word and type(word.text) is str
    return (cast(Word, word) if is_checked else as_word(word)).text


class SoughtWords:
    """A dictionary is spelled as one long string, with no step of Python for each word.

    A word keeps the marks that the grid has, so the grid is asked about each mark.
    """

    def __init__(self, words: str | Word | Words, grid: SearchGrid, min_length: int) -> None:
        self.min_length, self.codebook = min_length, Codebook(grid.codebook.borrowed)
        self.notes: list[tuple[str]] = []
        self._given = given = [words] if isinstance(words, str | Word) else listed(words)
        self.texts = cast(list[str], given)
        """Each word as it was typed, by its number."""
        try:
            typed = OUTSIDE.join(self.texts)
        except TypeError:
            self.texts = [_text(word) for word in given]
            typed = OUTSIDE.join(self.texts)
        bare = self.texts
        if grid.alphabet.may_have_labels(typed):
            typed = OUTSIDE.join(bare := [grid.alphabet.unlabelled(text, grid) for text in bare])
        spelled = self._spell_together(typed, grid)
        spelled = spelled or OUTSIDE.join(self._spell(text, grid) for text in self.texts)
        if any(map(typed.__contains__, punctuation)) or typed.count(OUTSIDE) >= len(bare):
            spelled = self._with_marks(spelled, bare, grid)
        self.spelled, self.codes = spelled, spelled.split(OUTSIDE)
        """Each word's codes: with `OUTSIDE` between them, and by its number."""
        self.longest = max(map(len, self.codes))
        if self.longest > LONGEST_WORD:
            for text, codes in zip(self.texts, self.codes, strict=True):
                check_word_length(text, len(codes))

    def __str__(self) -> str:
        return some_of(self.texts, most=3) or "no words"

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

    @property
    def numbers(self) -> Iterable[int]:
        return self.distinct.values()

    def note_skipped(self) -> None:
        for why, texts in self.skipped.items():
            note_skipped(texts, why)

    @cached_property
    def skipped(self) -> dict[str, list[str]]:
        """The words that are left out, by the reason."""
        if len(self.distinct) == len(self.texts):
            return {}
        words = list(zip(count(), self.codes, self.texts))
        blanks = [text for _, codes, text in words if not codes]
        if len(blanks) == len(self.texts):
            raise InputError("No word has any letters. Give a word to find.")
        repeats = [text for k, codes, text in words if self.distinct.get(codes, k) != k]
        return {"no letters": blanks, "a repeat": repeats}

    @property
    def symbols(self) -> Iterator[str]:
        """The strings whose case may be meant: those with a capital, or too short for a word."""
        return (x for x in self._given if isinstance(x, str) and (len(x) < 3 or not x.islower()))

    def _spell(self, text: str, grid: SearchGrid) -> str:
        """A word of nothing but marks, such as `#.#`, is no prose, and keeps them all."""
        alphabet = grid.alphabet
        if any(map(str.isalnum, text)):
            letters = alphabet.spell(text, keep=grid)
        else:
            letters = tuple(x for x in alphabet.letters(text) if x.strip() or x in grid)
        return self.codebook.encode(letters)

    def _spell_together(self, typed: str, grid: SearchGrid) -> str | None:
        """All the words at once, if each letter is one character and no word is all marks."""
        alphabet = grid.alphabet
        folded = alphabet.fold(typed)
        if alphabet.all_digraphs or VOID in folded or not stands_alone(folded):
            return None
        if folded.isascii():
            others = folded.encode().translate(None, _NEVER_PUNCTUATION).decode()
        else:
            others = folded.replace(OUTSIDE, "")
        lost = [x for x in set(others) if is_punctuation(x) and x not in grid]
        if lost and _ONLY_MARKS.search(f"{OUTSIDE}{folded}{OUTSIDE}"):
            return None
        for mark in lost:
            folded = folded.replace(mark, "")
        return folded if folded.count(OUTSIDE) == len(self.texts) - 1 else None

    def _with_marks(self, spelled: str, texts: list[str], grid: SearchGrid) -> str:
        """Put back the marks that are no punctuation: without them, `C.T` would match CT."""
        marked = {}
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
            letters = grid.alphabet.letters(texts[k].strip())
            words[k] = self.codebook.encode(x for x in letters if x != " " or x in grid)
        mark = next(iter(marked.values()))
        way = "Give the words one by one." if mark == "," else _NO_PATTERNS
        cause = f"{some_of([texts[k] for k in marked])} cannot match"
        self.notes.append((f"{cause}: the grid has no {mark!r}. {way}",))
        return OUTSIDE.join(words)
