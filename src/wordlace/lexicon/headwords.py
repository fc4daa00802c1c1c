"""The English lexicon: each entry with its score, its marks and its clues."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Literal, NamedTuple

Variety = Literal["US", "GB"]

_FOLDER = Path(__file__).with_name("english")
_BRITISH_SPELLING = frozenset(("AU", "GB", "IE", "IN", "NZ", "UK", "ZA"))
"""The regions whose English is spelled the British way."""


class Headword(NamedTuple):
    text: str
    """As it is printed, such as `ice cream`."""
    score: int
    marks: tuple[str, ...]
    clues: tuple[str, ...]


def is_english(language: str | None) -> bool:
    return (language or "en").lower().partition("-")[0] == "en"


def variety_of(language: str | None) -> Variety:
    """The variety that a language tag such as en-GB asks for. Plain English is American."""
    return "GB" if _BRITISH_SPELLING.intersection((language or "").upper().split("-")[1:]) else "US"


def suits(marks: tuple[str, ...], variety: Variety) -> bool:
    return ("GB" if variety == "US" else "US") not in marks


def scored(variety: Variety, plain: bool) -> dict[str, int]:
    """Each entry's text and score. A `plain` one is no phrase, name or abbreviation."""

    @cache
    def is_wanted(typed: str) -> bool:
        marks = tuple(typed.split())
        return suits(marks, variety) and not (plain and {"name", "abbr"}.intersection(marks))

    rows = (line.split("|", 3) for initial in ascii_lowercase for line in _lines(initial))
    found = {text[:-1]: int(score) for text, score, marks, _ in rows if is_wanted(marks)}
    return {text: score for text, score in found.items() if text.isalpha()} if plain else found


def headword(text: str, variety: Variety) -> Headword | None:
    """The entry with the same letters as this text. Only the file of its first letter is read."""
    letters = letters_of(text)
    lines = _lines(letters[0]) if letters and letters[0] in ascii_lowercase else []
    place = bisect_left(lines, letters, key=lambda line: letters_of(line.partition("|")[0]))
    alike = (x for x in map(_parsed, lines[place : place + 1]) if letters_of(x.text) == letters)
    return next((x for x in alike if suits(x.marks, variety)), None)


def under(initial: str) -> list[Headword]:
    """The entries of both varieties that start with a letter."""
    return list(map(_parsed, _lines(initial)))


def letters_of(text: str) -> str:
    text = text.lower().replace(" ", "")
    return text if text.isalnum() else "".join(filter(str.isalnum, text))


@cache
def _lines(initial: str) -> list[str]:
    return (_FOLDER / f"{initial}.txt").read_text(encoding="utf-8").splitlines()


def _parsed(line: str) -> Headword:
    text, score, marks, *clues = line.replace("| |", "|  |").split(" | ")
    return Headword(text, int(score), tuple(marks.split()), tuple(clues))


# Whether a clue or a title gives an answer away


_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")


def root(text: str) -> str:
    """The letters without an ending, so that RACE, RACES and RACING have the same."""
    return _ENDING.sub("", letters_of(text))


@lru_cache(maxsize=4096)
def roots_in(clue: str) -> frozenset[str]:
    return frozenset(map(root, runs_in(clue)))


def runs_in(clue: str) -> set[str]:
    """The letters of each word, and of each two or three words in a row."""
    words = re.findall(r"[^\W_]+", clue)
    runs = (words[k : k + size] for size in (1, 2, 3) for k in range(len(words)))
    return {"".join(run) for run in runs}
