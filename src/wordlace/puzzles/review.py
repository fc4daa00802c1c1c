"""What an editor looks for in a crossword: its figures, its weakest entries, and flaws.

A flaw is a matter of craft. A puzzle that has some still keeps the rules that `check` holds it to.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from wordlace.letters import Alphabet, Letters
from wordlace.puzzles.checkers.grid_styles import SHORTEST
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.roots import Kinship

Scores = Callable[[Letters], float | None]
"""Gives a word's score, if it is listed."""

MOST_BLOCKS, MOST_THREES = 44 / 225, 24 / 225
"""The most blocks and three-letter entries that editors take, for each cell of an American grid."""
SMALLEST_JUDGED = 13 * 13
"""In cells. A smaller grid cannot help having short entries."""
WEAKEST = 5
TELLING = 4
"""A shorter answer, such as ONE or ARE, gives nothing away by standing in another's clue."""


class Flaw(NamedTuple):
    kind: Literal["unlisted", "repeat", "no clue", "giveaway"]
    text: str
    entries: tuple[Entry, ...]
    """For a giveaway, the entry whose clue it is, and then the answer if that is another."""


class Review(NamedTuple):
    words: int
    blocks: int
    threes: int
    mean_length: float
    excesses: list[str]
    """A sentence for each figure that an editor would refuse."""
    weakest: list[tuple[Entry, float]]
    flaws: list[Flaw]


def review(puzzle: Puzzle, scores: Scores | None = None) -> Review:
    entries, area = puzzle.entries, puzzle.grid.width * puzzle.grid.height
    lengths = [len(entry.cells) for entry in entries]
    blocks, threes = area - len(list(puzzle.grid.items())), lengths.count(SHORTEST)
    limits = [
        ("blocks", blocks, round(MOST_BLOCKS * area)),
        ("three-letter words", threes, round(MOST_THREES * area)),
    ]
    is_american = area >= SMALLEST_JUDGED and sum(lengths) == 2 * (area - blocks)
    excesses = [
        f"There are {count} {name}, and editors seldom take more than {most}."
        for name, count, most in limits
        if is_american and count > most
    ]
    scored = [(x, score) for x in entries if scores and (score := scores(x.letters)) is not None]
    weakest = sorted(scored, key=lambda each: each[1])[:WEAKEST]
    found = flaws(entries, puzzle.alphabet, scores)
    return Review(
        len(entries), blocks, threes, sum(lengths) / max(1, len(lengths)), excesses, weakest, found
    )


def flaws(entries: Sequence[Entry], alphabet: Alphabet, scores: Scores | None = None) -> list[Flaw]:
    """Those of a whole grid's entries, or of the ones that are complete so far."""
    unlisted = [x for x in entries if scores and scores(x.letters) is None]
    bare = [x for x in entries if not (x.clue or "").strip()]
    return [
        *(Flaw("unlisted", f"{x.word} is not in the word list.", (x,)) for x in unlisted),
        *_repeats(entries, alphabet),
        *(Flaw("no clue", f"{x.word} has no clue.", (x,)) for x in bare),
        *_giveaways(entries, alphabet),
    ]


def _repeats(entries: Sequence[Entry], alphabet: Alphabet) -> Iterator[Flaw]:
    for family in Kinship(alphabet).families(x.text for x in entries):
        kin = tuple(entries[k] for k in family)
        *others, last = dict.fromkeys(entry.word for entry in kin)
        if others:
            yield Flaw("repeat", f"{', '.join(others)} and {last} seem to share a root.", kin)
        else:
            yield Flaw("repeat", f"{last} is used {len(kin)} times.", kin)


def _giveaways(entries: Sequence[Entry], alphabet: Alphabet) -> Iterator[Flaw]:
    answers = {entry.word: entry for entry in entries}
    longest = max(map(len, answers), default=0)
    for entry in entries:
        for said in dict.fromkeys(_phrases(entry.clue or "", alphabet, longest)):
            if said == entry.word:
                yield Flaw("giveaway", f"{said} is in its own clue.", (entry,))
            elif said in answers and len(said) >= TELLING:
                text = f"{said} is in the clue for {entry.word}."
                yield Flaw("giveaway", text, (entry, answers[said]))


def _phrases(clue: str, alphabet: Alphabet, longest: int) -> Iterator[str]:
    """The letters of each run of the clue's words, up to a length."""
    spelled = ("".join(alphabet.spell(x)) for x in re.split(r"[\s/—–-]+|['’]s\b", clue))
    words = list(filter(None, spelled))
    for start in range(len(words)):
        phrase = ""
        for word in words[start : start + longest]:
            if len(phrase := phrase + word) > longest:
                break
            yield phrase
