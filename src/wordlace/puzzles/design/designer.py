"""Design a grid: lay out the themes, anneal blocks around them, and try until a pattern fills.

It is a best-first search. Each layout waits in a queue by the cost of its first pattern, and moves
back each time that it fails. New layouts keep joining, and one that comes again starts afresh.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np

from wordlace.core.errors import GaveUp
from wordlace.core.messages import Fix
from wordlace.core.run import report, tick
from wordlace.letters import Letters
from wordlace.puzzles.checkers.grid_styles import SHORTEST, broken_rules
from wordlace.puzzles.design.annealing import MISSHAPEN
from wordlace.puzzles.design.blocks import MINI, Design, RunCosts
from wordlace.puzzles.design.brief import Brief
from wordlace.puzzles.design.layouts import lay_out
from wordlace.puzzles.design.themes import Themes, assign, spoken
from wordlace.puzzles.fill.backtracking import EXHAUSTED, FILLED
from wordlace.puzzles.fill.dictionary import TOP_MERIT
from wordlace.puzzles.fill.filler import FillSearch, Improver, first_fill
from wordlace.puzzles.fill.pattern import Effort, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.slots import Slot

MOST_STEPS = 6_000_000_000
"""For all the attempts at one grid: five to ten seconds."""
IN_ORDER = 0.3
"""The share of the steps for which the themes must keep their order."""
STEPS_FOR_A_SLOT = 100_000
"""A pattern that takes longer than this would have a poor fill. Later attempts get more."""
STEPS_FOR_A_LAYOUT, STEPS_FOR_A_PATTERN = 2_000_000, 1_000_000
"""What Python's own share of the work counts as."""
FIRST_LAYOUTS, TRIES_FOR_A_LAYOUT = 4, 3
"""The queue starts with so many layouts, and gains another after so many tries."""
SETBACK = 0.7
"""How far a failure moves a layout back in the queue. Less stays longer with the best ones."""
ASSIGNMENTS = 200
"""The tries at placing themes in a given pattern."""
CHOICES: dict[Effort, tuple[int, int]] = {
    "first": (1, 0),
    "normal": (6, 250_000_000),
    "hard": (16, 2_000_000_000),
}
"""How many filled patterns each effort chooses among, and its steps for all but the first."""


class Designer:
    """Grids of one brief, for one list of themes, within so many steps."""

    def __init__(
        self, brief: Brief, themes: Themes, vocabulary: Vocabulary, random: Random, steps: int
    ) -> None:
        self.brief, self.themes, self.vocabulary, self.random = brief, themes, vocabulary, random
        self.steps, self.most_steps, self._steps_in_order = 0, steps, IN_ORDER * steps
        self._run_costs, self._tickets = RunCosts(brief, vocabulary), count()
        self._queue: list[tuple[float, int, Design]] = []

    def best(self, effort: Effort) -> Improver | None:
        """The best of a few filled patterns."""
        patterns, steps = CHOICES[effort]
        if self.brief.area <= MINI and not self.themes:  # Its best fill is every seed's.
            self.vocabulary, patterns = self.vocabulary.thinned(self.random), 1
        filled: list[Improver] = []
        with suppress(GaveUp):
            for _, improver in zip(range(patterns), self.fills(), strict=False):
                self.most_steps = min(self.most_steps, self.steps + steps)
                filled.append(improver)
        if not filled:
            tick()
        return max(filled, key=_appeal, default=None)

    def fills(self) -> Iterator[Improver]:
        """New patterns, each filled without a blemish, for as long as the steps last."""
        for attempt in count():
            if self.steps >= self.most_steps:
                return
            report("Designing the grid", self.steps / self.most_steps)
            if attempt % TRIES_FOR_A_LAYOUT == 0 or not self._queue:
                for _ in range(FIRST_LAYOUTS if self.themes and not attempt else 1):
                    self._add_layout()
            if not self._queue:
                continue
            rank, _, design = heapq.heappop(self._queue)
            if improver := self._filled(design):
                yield improver
                if not self.themes:
                    continue
            before = design.steps
            design.rework()
            self.steps += design.steps - before
            setback = SETBACK if design.cost < MISSHAPEN / 2 else 3 * SETBACK
            heapq.heappush(self._queue, (rank + setback, next(self._tickets), design))

    def _add_layout(self) -> None:
        has_rows = len(self.themes) <= self.brief.size.height // 3 + 1
        in_order = has_rows and self.steps < self._steps_in_order
        self.steps += STEPS_FOR_A_LAYOUT * (1 if in_order else 4)
        layout = lay_out(self.brief, list(self.themes), in_order, self.random)
        if layout is None:
            return
        design = Design(self.brief, layout, self._run_costs, self.random)
        self.steps += design.steps + (STEPS_FOR_A_LAYOUT if self.themes else 0)
        rank = design.cost - (MISSHAPEN if design.cost > MISSHAPEN / 2 else 0)
        heapq.heappush(self._queue, (rank, next(self._tickets), design))

    def _filled(self, design: Design) -> Improver | None:
        """The fill of a design's pattern. If there is none, the design is told where it failed."""
        self.steps += STEPS_FOR_A_PATTERN
        pattern, style = design.pattern(), self.brief.style
        if pattern is None or broken_rules(pattern.cells, pattern.height, pattern.width, style):
            return None
        wordless = [slot for slot, x in pattern.open_slots.items() if self._run_costs.of(x) is None]
        if strays := wordless + unintended(pattern, self.themes, self.vocabulary):
            design.penalize(dict.fromkeys(strays, 3.0))
            return None
        search = FillSearch(self.vocabulary, pattern, self.random)
        steps, improver = _steps(pattern, 32 * self.steps // MOST_STEPS), None
        if first_fill(search, steps=steps) == FILLED:
            improver = Improver(search, spoken(self.themes))
            improver.mend(2 * steps)
        self.steps += search.meter.steps
        if improver is None:
            design.penalize(_worst_slots(search))
        elif blemished := improver.blemished:
            design.penalize({pattern.slots[k]: 1.0 for k in blemished})
            return None
        return improver


def _appeal(improver: Improver) -> float:
    """Good words, less the grid's shares of blocks and of the shortest entries."""
    pattern = improver.pattern
    area, threes = pattern.width * pattern.height, sum(len(x) == SHORTEST for x in pattern.slots)
    return improver.mean_merit() / TOP_MERIT - (area - len(pattern.cells) + threes / 4) / area


def assigned_fill(
    pattern: Pattern, themes: Sequence[Letters], vocabulary: Vocabulary, random: Random
) -> FillSearch:
    """The search that filled a pattern with the themes somewhere in it."""
    hopeless, steps_left = [], MOST_STEPS
    for attempt in range(ASSIGNMENTS):
        report("Placing the themes")
        letters = assign(themes, pattern, random)
        if letters is None or letters in hopeless:
            continue
        themed, outcome = replace(pattern, givens=letters), EXHAUSTED
        if pattern.standing.keys() >= set(unintended(themed, themes, vocabulary)):
            search = FillSearch(vocabulary, themed, random)
            if (outcome := first_fill(search, steps=_steps(pattern, 8 + 2 * attempt))) == FILLED:
                return search
            if (steps_left := steps_left - search.meter.steps) < 0:
                break
        if outcome == EXHAUSTED:
            hopeless.append(letters)
    cause = "Gave up: no places were found for the themes that let the pattern fill."
    raise GaveUp(f"{cause} Type them into it to learn why, or leave out ", Fix("pattern"), ".")


def _steps(pattern: Pattern, patience: int) -> int:
    return STEPS_FOR_A_SLOT * len(pattern.slots) * (8 + patience) // 8


def _worst_slots(search: FillSearch) -> dict[Slot, float]:
    """The slots that failed most, and how much, with the worst at 1."""
    weights = search.slot_weights() + 1e-9
    worst = np.argsort(-weights, kind="stable")[:4]
    return {search.pattern.slots[k]: float(weights[k] / weights.max()) for k in worst}


def unintended(pattern: Pattern, themes: Collection[Letters], vocabulary: Vocabulary) -> list[Slot]:
    """Themes side by side may spell more entries between them. These are repeats, or no words."""
    uses = Counter(pattern.standing.values())
    return [
        slot
        for slot, letters in pattern.standing.items()
        if uses[letters] > 1 or not (letters in themes or vocabulary.has(letters))
    ]
