"""What a crossword editor asks about a partly filled grid, and how it changes one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import compress, count, islice
from math import log1p
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from wordlace.core.errors import Impossible
from wordlace.core.kernels import Int64s
from wordlace.letters import Cell, Letter, Letters
from wordlace.puzzles.fill.backtracking import (
    ABSENT,
    ENDLESS,
    EXHAUSTED,
    FILLED,
    OPEN,
    WATCHED,
    Tactics,
)
from wordlace.puzzles.fill.dictionary import OFFENSIVE
from wordlace.puzzles.fill.filler import (
    GREED,
    FillSearch,
    Improver,
    any_fill,
    conflict,
    finished,
    first_fill,
)
from wordlace.puzzles.fill.pattern import Effort, Pattern, Score
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.slots import Slot

Prospect = Literal["fills", "dead end", "unknown"]

STEPS_FOR_A_PROSPECT = 12_000_000
"""A screenful of words that all take this long is judged in about a second."""
MOST_RANKED = 1000
STEPS_TO_EXPLAIN = 10_000_000
"""An editor cannot wait, so it may mark more slots than are in conflict."""


class Candidate(NamedTuple):
    text: str
    letters: Letters
    score: Score


class GridDraft:
    """One state of a grid. Make a new one after each edit; that costs about a millisecond.

    A word fits a slot if each of its letters leaves the crossing slot a word that fits, and so on
    through the grid. That does not promise a fill. Slots that are `stuck` are left out of this
    reckoning, so that trouble in one corner does not empty every list.
    """

    def __init__(self, pattern: Pattern, vocabulary: Vocabulary) -> None:
        self.pattern, self.vocabulary = pattern, vocabulary
        self._places = {slot: k for k, slot in enumerate(pattern.slots)}

    @property
    def stuck(self) -> list[Slot]:
        """Open slots that cannot have words, alone or together."""
        return self._settled[1] if self.pattern.open_slots else []

    def candidates(
        self, slot: Slot, at_most: int | None = None, suits: Callable[[Letters], object] = bool
    ) -> list[Candidate]:
        """The words that fit an open slot and suit the caller. Offensive words are not offered.

        The best come first and, among equals, those that leave their crossings the most choice.
        """
        dictionary, words = self.vocabulary.dictionary, self._fitting(slot)
        words = words[dictionary.index.merits[words] != OFFENSIVE]
        suited = (n for n in words.tolist() if suits(dictionary.letters(n)))
        found = [
            Candidate(dictionary.word(n).text, dictionary.letters(n), float(dictionary.scores[n]))
            for n in islice(suited, at_most and max(at_most, MOST_RANKED))
        ]
        crossers = {cell: x for x in self._crossers([slot]) for cell in x}

        @cache
        def choice(cell: Cell, letter: Letter) -> float:
            known = (letter if x == cell else self.pattern.givens.get(x) for x in crossers[cell])
            return log1p(self.vocabulary.how_many(tuple(known)))

        def rank(word: Candidate) -> tuple[float, float]:
            pairs = zip(slot, word.letters, strict=True)
            return -word.score, -sum(choice(cell, x) for cell, x in pairs if cell in crossers)

        return sorted(found, key=rank)[:at_most]

    def prospect(self, slot: Slot, letters: Letters) -> Prospect:
        """Whether, with this word in an open slot, its crossings and theirs can all be filled."""
        givens = self.pattern.givens | dict(zip(slot, letters, strict=True))
        pattern, crossers = replace(self.pattern, givens=givens), self._crossers([slot])
        changed = self.to_fill(slot)
        made = [pattern.standing[x] for x in changed if x in pattern.standing]
        words = list(pattern.standing.values())
        if not all(self.vocabulary.has(x) and words.count(x) == 1 for x in made):
            return "dead end"
        near = {*crossers, *self._crossers(crossers)}.difference(self.stuck).union(changed)
        if near.isdisjoint(pattern.open_slots):
            return "fills"
        outcome = first_fill(self.search(pattern, near, Random(0)), steps=STEPS_FOR_A_PROSPECT)
        return "fills" if outcome == FILLED else "dead end" if outcome == EXHAUSTED else "unknown"

    def counts(self) -> dict[Slot, int]:
        """How many words fit each open slot."""
        return {slot: len(self._fitting(slot)) for slot in self.pattern.open_slots}

    def letters(self) -> dict[Cell, Letters]:
        """The letters that each empty cell of a slot could still hold."""
        if not self.pattern.open_slots:
            return {}
        (search, stuck), dictionary = self._settled, self.vocabulary.dictionary
        known, hopeless = dictionary.known_letters, set[Cell]().union(*stuck)
        masks = search.state.masks.reshape(self.pattern.height, self.pattern.width, 1, -1)
        is_possible = (masks & dictionary.masks(known).reshape(len(known), -1)).min(axis=3)
        return {
            cell: () if cell in hopeless else tuple(compress(known, is_possible[cell].tolist()))
            for slot in self.pattern.slots
            for cell in slot
            if cell not in self.pattern.givens
        }

    def to_fill(self, region: Iterable[Cell]) -> list[Slot]:
        """The slots that have an empty cell in a region."""
        empty = set(region) - self.pattern.givens.keys()
        return [slot for slot in self.pattern.open_slots if not empty.isdisjoint(slot)]

    def search(self, pattern: Pattern, wanted: Collection[Slot], random: Random) -> FillSearch:
        """A search for the wanted slots' words, in this grid with the letters of another pattern.

        Each other slot is left some word that fits, unless it is stuck already.
        """
        search = FillSearch(self.vocabulary, pattern, random)
        if others := set(pattern.open_slots).difference(wanted):
            search.roles[self._numbers(others)] = WATCHED
            search.roles[self._numbers(others.intersection(self.stuck))] = ABSENT
        return search

    def _crossers(self, slots: Collection[Slot]) -> list[Slot]:
        cells = set[Cell]().union(*slots)
        return [x for x in self.pattern.open_slots if x not in slots and not cells.isdisjoint(x)]

    def _numbers(self, slots: Iterable[Slot]) -> list[int]:
        return [self._places[slot] for slot in slots]

    def _fitting(self, slot: Slot) -> Int64s:
        if slot in self.pattern.standing or slot in self.stuck:
            return np.zeros(0, np.int64)
        search = self._settled[0]
        words = search.candidates(self._places[slot])
        # A word that is all that fits another slot is taken, though this slot was not told.
        is_free = search.state.unused[words >> 6] >> (words & 63).astype(np.uint64) & np.uint64(1)
        return words if len(words) == 1 else words[is_free.astype(bool)]

    @cached_property
    def _settled(self) -> tuple[FillSearch, list[Slot]]:
        """A search that has narrowed all but the stuck slots, and those."""
        search = FillSearch(self.vocabulary, self.pattern, Random(0))
        search.roles[search.roles == OPEN] = WATCHED
        stuck: list[Slot] = []
        while True:
            search.state.weights[:] = 1  # They must point to the next conflict, not the last.
            search.start()
            if search.run(Tactics(plenty=ENDLESS)) != EXHAUSTED:
                return search, stuck
            core = conflict(search, STEPS_TO_EXPLAIN)
            search.roles[self._numbers(core)] = ABSENT
            stuck += core


# Changing a grid that a fill has been over


Fill = dict[Cell, Letter]
"""*Loose* letters are those that a fill wrote, and that another may replace."""

STEPS_TO_CHANGE_NOTHING, STEPS_FOR_A_PATCH = 300_000_000, 8_000_000
"""A patch that takes longer to fill counts as too small."""
FILLS_COMPARED, STEPS_TO_COMPARE = 200, 20_000_000


def mended(
    draft: GridDraft,
    loose: Collection[Cell],
    banned: Collection[Letters] = (),
    region: Collection[Cell] | None = None,
    effort: Effort = "normal",
    seed: int = 0,
) -> Fill:
    """The letters that fill a region's gaps and replace its banned words.

    The patch of loose letters that are given up grows outward until it has a fill. Then each is put
    back, the farthest first, if a fill remains. That leaves a minimal correction set.
    """
    pattern, random = draft.pattern, Random(seed)
    scope, movable = set(pattern.cells if region is None else region), set(loose)
    unwanted = {
        slot
        for slot, letters in pattern.standing.items()
        if letters in banned and scope.intersection(slot) and movable.intersection(slot)
    }
    gaps = draft.to_fill(scope)
    trouble = set[Cell]().union(*unwanted, set[Cell]().union(*gaps) - pattern.givens.keys())
    if not trouble:
        return {}
    wanted = {*gaps, *pattern.standing}
    distances = {
        (r, c): min(abs(r - y) + abs(c - x) for y, x in trouble)
        for r, c in sorted(movable & pattern.givens.keys() & set[Cell]().union(*wanted))
    }

    def search_without(patch: Collection[Cell]) -> FillSearch:
        givens = {cell: x for cell, x in pattern.givens.items() if cell not in patch}
        return draft.search(replace(pattern, givens=givens), wanted, random)

    def attempt(patch: set[Cell]) -> Improver | None:
        """A fill that brings in no near-repeat, if one comes easily."""
        if any(map(patch.isdisjoint, unwanted)):
            return None
        steps = STEPS_FOR_A_PATCH if patch else STEPS_TO_CHANGE_NOTHING
        if first_fill(search := search_without(patch), steps=steps) != FILLED:
            return None
        (improver := Improver(search)).mend(STEPS_FOR_A_PATCH)
        return None if patch and improver.blemished else improver

    for reach in count():
        patch = {cell for cell, distance in distances.items() if distance < reach + reach**2 // 8}
        if len(patch) == len(distances):
            best = Improver(any_fill(search_without(patch)))
            break
        if found := attempt(patch):
            best = found
            break
    is_shrunk = bool(patch)
    for cell in sorted(patch, key=lambda cell: (-distances[cell], cell)):
        letter = best.search.letters(best.words)[cell]
        if found := best if letter == pattern.givens[cell] else attempt(patch - {cell}):
            best, patch = found, patch - {cell}
    # `best` was free to change more than the last patch, so improving it would undo the shrinking.
    if last := attempt(patch) if is_shrunk else best:
        finished(best := last, effort)
    letters = best.search.letters(best.words)
    return {cell: x for cell, x in letters.items() if pattern.givens.get(cell) != x}


def another_fill(
    draft: GridDraft,
    seen: Sequence[Mapping[Cell, Letter]],
    region: Collection[Cell] | None = None,
    effort: Effort = "normal",
    seed: int = 0,
) -> Fill:
    """A fill of the region's gaps that is none of those `seen`, or else `Impossible`.

    In a small region the filler finds the same best fill each time, so the others are listed.
    """

    def is_new(fill: Fill) -> bool:
        return not any(fill.items() <= each.items() for each in seen)

    if not (fill := mended(draft, (), (), region, effort, seed)) or is_new(fill):
        return fill
    wanted = draft.to_fill(draft.pattern.cells if region is None else region)
    search = draft.search(draft.pattern, wanted, Random(seed))
    search.start()
    others: list[tuple[int, Fill]] = []
    while len(others) < FILLS_COMPARED:
        steps = STEPS_TO_COMPARE - search.meter.steps if others else ENDLESS
        if steps <= 0 or search.run(Tactics(GREED), steps) != FILLED:
            break
        letters = search.letters(search.words)
        fill = {cell: x for cell, x in letters.items() if cell not in draft.pattern.givens}
        if is_new(fill):
            others.append((Improver(search).worth, fill))
    if not others:
        wider = "Choose more squares" if region else "Clear some of your own letters"
        raise Impossible(f"There is no other fill here. {wider}, or use more words.")
    return max(others, key=lambda other: other[0])[1]
