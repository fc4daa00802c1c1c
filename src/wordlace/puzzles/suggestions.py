"""Suggested clues: the lexicon's, for entries that their maker has not clued."""

from collections.abc import Collection, Container
from dataclasses import replace
from functools import cache
from random import Random

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, some_of
from wordlace.core.run import note, tick
from wordlace.letters import Alphabet
from wordlace.lexicon import MODEL_WRITTEN
from wordlace.lexicon.headwords import headword, is_english, letters_of, root, roots_in, variety_of
from wordlace.lexicon.topic import topics
from wordlace.puzzles.puzzle import Entry, Puzzle


def suggested_clues(text: str, alphabet: Alphabet, answers: Collection[str] = ()) -> list[str]:
    """The lexicon's clues for a word, with any that hold one of these other answers last."""
    is_listed = is_english(alphabet.language)
    listed = headword(text, variety_of(alphabet.language)) if is_listed else None
    hidden = set(map(root, answers))
    return sorted(listed.clues if listed else (), key=lambda clue: _given_away(clue, hidden))


def with_suggested_clues(puzzle: Puzzle, used: Container[str] = ()) -> Puzzle:
    """The same grid, with a clue for each entry that has none and is in the lexicon.

    Where there is a choice, a clue holds no other answer, is not already in this puzzle, and is not
    among those `used` elsewhere, as in the rest of a book. The puzzle's seed decides the rest.
    """
    if not is_english(puzzle.alphabet.language):
        raise InputError(
            "Clues are suggested in English only. Use ", Fix("suggest_clues", False), "."
        )
    hidden, random = {root(entry.text) for entry in puzzle.entries}, Random(puzzle.seed or 0)
    here = {entry.clue for entry in puzzle.entries}

    def faults(clue: str) -> tuple[float, ...]:
        return _given_away(clue, hidden), clue in here, clue in used, random.random()

    def clued(entry: Entry) -> Entry:
        tick()
        if entry.clue or not (offered := suggested_clues(entry.text, puzzle.alphabet)):
            return entry
        here.add(clue := min(offered, key=faults))
        return replace(entry, clue=clue)

    entries = tuple(map(clued, puzzle.entries))
    if entries != puzzle.entries:
        note(MODEL_WRITTEN)
    if bare := [entry.text for entry in entries if not entry.clue]:
        note(f"There is no built-in clue for {some_of(bare)}.")
    return replace(puzzle, entries=entries)


def is_built_in(text: str, clue: str) -> bool:
    """Whether wordlace supplies this clue for this word, so that nobody had to write it."""
    listed = headword(text, "US") or headword(text, "GB")
    if letters_of(clue) in map(letters_of, listed.clues if listed else ()):
        return True
    return (letters_of(text), letters_of(clue)) in _in_topics()


@cache
def _in_topics() -> set[tuple[str, str]]:
    words = (word for topic in topics().values() for word, _ in topic.marked_words)
    return {(letters_of(word.text), letters_of(word.clue or "")) for word in words}


def _given_away(clue: str, roots: set[str]) -> int:
    """How many letters of answers stand in a clue."""
    return sum(map(len, roots_in(clue) & roots))
