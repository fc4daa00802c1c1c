"""How a pattern's fills are found: one by the filler, and counts and listings by exact cover.

In the model, each slot is a primary item, and an option writes one word in one slot. The option
colors the cells where other slots cross, so that they agree, and claims its word, so that no other
slot does.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain
from math import prod
from operator import itemgetter
from random import Random

import numpy as np

from wordlace.core.errors import GaveUp, Impossible, InputError
from wordlace.core.kernels import Int64s
from wordlace.core.messages import Fix, MessagePart
from wordlace.core.run import note, tick
from wordlace.cover import ModelSize, Problem, Progress, SearchOptions
from wordlace.letters import Cell, Letter, Letters
from wordlace.puzzles.fill import filler
from wordlace.puzzles.fill.backtracking import OPEN
from wordlace.puzzles.fill.pattern import Effort, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.slots import Slot
from wordlace.puzzles.solutions import Plan

Candidates = Mapping[Slot, Sequence[Letters]]

CANNOT_CROSS = "There is no fill: every slot has words that fit, but they cannot all cross."
FILL_IN = 2
"""With no more words than this to a slot, exact cover is quicker: it asks where a word can go."""
MOST_OPTIONS = 10_000_000
"""Each takes most of a kilobyte."""


def fill_plan(pattern: Pattern, usable: Vocabulary, whole: Vocabulary, effort: Effort) -> Plan:
    """The `usable` words are what the filter left of the `whole` list.

    A listing, or "no fill", says what the filter took. A count shows no word, so it takes all.
    """
    if not any(pattern.is_open):
        return Plan(lambda: Problem(primary=[]))
    fills, unfiltered = Fills(pattern, usable), Fills(pattern, whole)

    @cache
    def remark() -> tuple[MessagePart, ...]:
        banned = Vocabulary(whole.dictionary, whole.bits & ~usable.bits)
        fitting = set().union(*banned.candidates(pattern).values())
        taken = "1 offensive word" if len(fitting) == 1 else f"{len(fitting)} offensive words"
        parts = f"The filter took {taken} from the list; see ", Fix("filter", False), "."
        return parts if fitting else ()

    def listed() -> Problem:
        if remark():
            note(*remark())
        return fills.model

    def counted() -> Problem:
        return (unfiltered if remark() else fills).model

    def find_one(asked: SearchOptions) -> list[Entry]:
        try:
            return fills.find_one(effort, asked)
        except Impossible as none:
            if not remark():
                raise
            raise Impossible(*none.messages[0].parts, "\n", *remark()) from None

    return Plan(listed, lambda: fills.obstacle, CANNOT_CROSS, find_one, fills.size, counted)


class Fills:
    """Those of one pattern, from one vocabulary."""

    def __init__(self, pattern: Pattern, vocabulary: Vocabulary) -> None:
        self.pattern, self.vocabulary = pattern, vocabulary

    @cached_property
    def obstacle(self) -> tuple[MessagePart, ...]:
        return self.vocabulary.obstacle(self.pattern)

    @cached_property
    def candidates(self) -> dict[Slot, Int64s]:
        return self.vocabulary.candidates(self.pattern)

    @cached_property
    def model(self) -> Problem:
        if self.obstacle:
            return Problem(primary=list(self.pattern.open_slots))
        if (options := sum(map(len, self.candidates.values()))) > MOST_OPTIONS:
            raise InputError(
                f"The words fit the slots in {options:,} ways, and a search of every fill can hold "
                f"{MOST_OPTIONS:,}. Use fewer words, or a smaller pattern, or type more letters "
                "in it."
            )
        dictionary = self.vocabulary.dictionary
        letters, candidates = cache(dictionary.letters), {}
        for slot, words in self.candidates.items():
            tick()
            candidates[slot] = list(map(letters, dictionary.as_listed(words).tolist()))
        return fill_model(ranked(candidates), self.pattern.givens)

    def size(self) -> ModelSize:
        """That of `model`, which can take far longer to build than a fill takes to find."""
        if self.obstacle:
            return self.model.size
        slots, used = Counter(map(len, self.candidates)), np.zeros_like(self.vocabulary.allowed)
        for words in self.candidates.values():
            used[words] = True
        numbers = self.vocabulary.dictionary.numbers
        needed = sum(
            count for length, count in slots.items() if used[numbers(length)].sum() == count
        )
        through = Counter(cell for slot in self.candidates for cell in slot)
        crossings = sum(n > 1 for cell, n in through.items() if cell not in self.pattern.givens)
        options = sum(map(len, self.candidates.values()))
        return ModelSize(slots.total() + needed, crossings + int(used.sum()) - needed, options, 0)

    def find_one(self, effort: Effort, asked: SearchOptions) -> list[Entry]:
        random, meter = Random(asked.get("seed") or 0), filler.Meter(asked.get("max_nodes"))
        search = filler.FillSearch(self.vocabulary, self.pattern, random, meter)
        words, open_slots = search.vocabulary.size, sum(self.pattern.is_open)
        if words > FILL_IN * open_slots:
            return self._by_filler(search, effort, asked)
        self._refuse_obstacle()
        if (solution := self.model.solve(**asked)) is None:
            with suppress(GaveUp):  # A limit must not take back the proof.
                filler.first_fill(search, steps=filler.STEPS_FOR_A_TRY)  # To learn where it fails.
            raise Impossible(filler.why_no_fill(search))
        chosen = map(dict(solution).__getitem__, self.pattern.open_slots)
        numbers = map(search.dictionary.number, chosen)
        search.words[search.roles == OPEN] = np.fromiter(numbers, np.int64)
        if words == open_slots:
            return search.entries(search.words)
        return filler.finished(filler.Improver(search), effort)

    def _by_filler(
        self, search: filler.FillSearch, effort: Effort, asked: SearchOptions
    ) -> list[Entry]:
        listener, start, fill = asked.get("progress"), time.perf_counter(), []
        try:
            fill = filler.best_fill(search, effort, self._refuse_obstacle)
        except GaveUp:
            self._refuse_obstacle()
            raise
        finally:
            if listener:
                seconds = time.perf_counter() - start
                listener(Progress(search.meter.nodes, int(bool(fill)), 1.0, seconds, True))
        return fill

    def _refuse_obstacle(self) -> None:
        """Most patterns fill at the first try, and are spared this look."""
        if self.obstacle:
            raise Impossible(*self.obstacle)


def fill_model(candidates: Candidates, givens: Mapping[Cell, Letter]) -> Problem:
    """Each way to write different words in the slots. A label is `(slot, word)`."""
    through = Counter(cell for slot in candidates for cell in slot if cell not in givens)
    # Where no word is to spare, as in a printed fill-in, the search may branch on words too.
    slots, fitting = Counter(map(len, candidates)), dict.fromkeys(chain(*candidates.values()))
    lengths = Counter(map(len, fitting))
    needed = {x: None for x in sorted(fitting, key=len) if lengths[len(x)] == slots[len(x)]}
    problem = Problem(primary=[*candidates, *needed])
    for slot, words in candidates.items():
        tick()
        crossings = [(k, cell) for k, cell in enumerate(slot) if through[cell] > 1]
        for word in words:
            problem.add(
                (slot, word),
                covers=[slot, word] if word in needed else [slot],
                claims=[] if word in needed else [word],
                colors={cell: word[k] for k, cell in crossings},
            )
    return problem


def ranked(candidates: Candidates) -> Candidates:
    """Every candidate, easiest to cross first, so that a listing starts sooner."""
    through: dict[Cell, list[Slot]] = defaultdict(list)
    for slot in candidates:
        for cell in slot:
            through[cell].append(slot)

    def letters_at(cell: Cell, slot: Slot) -> Iterator[str]:
        return map(itemgetter(slot.index(cell)), candidates[slot])

    def in_order(slot: Slot, words: Sequence[Letters]) -> Sequence[Letters]:
        tick()
        matches = [
            map(Counter(letters_at(cell, other)).__getitem__, letters_at(cell, slot))
            for cell in slot
            for other in through[cell]
            if other is not slot
        ]
        ways = list(map(prod, zip(*matches, strict=True))) or [1] * len(words)
        return [words[k] for k in sorted(range(len(words)), key=ways.__getitem__, reverse=True)]

    return {slot: in_order(slot, words) for slot, words in candidates.items()}
