"""Lists that go to the filler rather than to exact cover."""

from operator import eq

from wordlace import Word
from wordlace.puzzles.fill.plan import fill_model


class Scored(list):
    """Words with scores. Some that fit no slot keep it from being taken for a fill-in's list."""

    def __init__(self, scores):
        scores = scores if isinstance(scores, dict) else dict.fromkeys(scores, 50)
        scores = scores | {"Z" * length: 1 for length in range(30, 50)}
        super().__init__(map(Word, scores))
        self.scores = list(scores.values())


def picture(puzzle):
    return "/".join("".join(letter or "#" for letter in row) for row in puzzle.grid.rows)


def words_of(puzzle):
    return [entry.word for entry in puzzle.entries]


def fill_problem(slots, words, givens):
    """The fills as exact cover, with each slot's candidates found by a scan of the list."""

    def fits(word, slot):
        return len(word) == len(slot) and all(map(eq, word, map(givens.get, slot, word)))

    return fill_model({slot: [x for x in words if fits(x, slot)] for slot in slots}, givens)
