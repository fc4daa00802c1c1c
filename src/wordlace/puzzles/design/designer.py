"""Design a grid: lay out the themes, anneal blocks around them, and try until a pattern fills.

It is a best-first search. Each layout waits in a queue by the cost of its first pattern, and moves
back each time that it fails. New layouts keep joining, and one that comes again starts afresh.
"""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import combinations, count, product
from random import Random

import numpy as np

from wordlace.core.errors import GaveUp
from wordlace.core.kernels import Floats
from wordlace.core.run import report, tick
from wordlace.letters import Cell, Letters
from wordlace.puzzles.checkers.grid_styles import SHORTEST, broken_rules
from wordlace.puzzles.design.annealing import FLAW, MISSHAPEN, Canvas, Costs, Whites, anneal
from wordlace.puzzles.design.brief import Brief, Themes, spoken
from wordlace.puzzles.design.layouts import ThemeLayout, lay_out
from wordlace.puzzles.fill.backtracking import FILLED
from wordlace.puzzles.fill.dictionary import TOP_MERIT
from wordlace.puzzles.fill.filler import FillSearch, Improver, first_fill
from wordlace.puzzles.fill.index import weigh
from wordlace.puzzles.fill.pattern import Blanks, Effort, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.kernel_random import new_dice
from wordlace.puzzles.slots import Slot, is_across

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

    def _filled(self, design: "Design") -> Improver | None:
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
        steps, improver = steps_to_fill(pattern, 32 * self.steps // MOST_STEPS), None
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


def steps_to_fill(pattern: Pattern, patience: int) -> int:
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


# The blocks around one layout


NO_WORD = 25.0
"""The cost of a slot that no word fits, and 2 more for each empty cell in it."""
ENOUGH_WORDS = 3.0
"""With fewer than e to this power, a slot starves its neighbours, so its scarcity counts twice."""
THREE_LETTERS = 1.0
"""The extra cost of the shortest entries, which are easy to fill but dull to solve."""
BLOCK, CHEATER, SQUARE = 2.0, 2.5, 4.5
"""Some themes cannot do without a square of blocks, such as those of 13, 11 and 13 letters."""
LONG, UPSTAGING = 8, 3.0
"""Solvers know long themes by their length, so another entry across that is as long costs more."""
LIKED = 0.7
"""What a slot gains for having the length of words that are still to be worked in."""
PENALTY = 1.5
"""What a failure adds to its worst slot. More would leave a nearly good pattern sooner."""
HOT, WARM = 4.0, 2.0
"""The starting temperatures of a fresh pattern, and of a reworking, which keeps more of it."""
MOVES_FOR_A_CELL, STEPS_FOR_A_MOVE = 50, 200
"""More moves give a cheaper pattern, and leave time to try fewer."""
MINI = 7 * 7
"""The area of the largest mini, which has so few good fills that variety must be forced."""


class RunCosts:
    """Summed over a grid, the costs of its runs are about minus the logarithm of its fills."""

    def __init__(self, brief: Brief, vocabulary: Vocabulary) -> None:
        self._brief, self._vocabulary = brief, vocabulary
        dictionary = vocabulary.dictionary
        uses = np.bincount(dictionary.index.symbols, minlength=dictionary.index.radix) + 1.0
        self._ease = uses / math.sqrt(math.fsum(uses * uses))
        self.along, self.of = cache(self._along), cache(self._of)

    def _along(self, line: Blanks) -> Floats:
        """For each start and end in a line."""
        tick()
        costs = np.zeros((max(self._brief.size) + 1,) * 2)
        for start, end in combinations(range(len(line) + 1), 2):
            cost = self.of(line[start:end])
            costs[start, end] = NO_WORD + 2 * line[start:end].count(None) if cost is None else cost
        return costs

    def _of(self, letters: Blanks) -> float | None:
        """None if no word fits."""
        length, blanks, is_lattice = len(letters), letters.count(None), self._brief.is_lattice
        if length < SHORTEST:
            return FLAW * (length - 1) if is_lattice else None
        if not blanks:
            return 0
        if not len(fitting := self._vocabulary.fitting(letters)):
            return None
        dictionary = self._vocabulary.dictionary
        shelf, masks = dictionary.shelf(length), dictionary.masks(letters)
        words, weight = weigh(dictionary.index, shelf, masks, fitting, self._ease)
        scarcity = max(0.0, ENOUGH_WORDS - words)
        if not is_lattice:
            return scarcity - weight
        side = min(self._brief.size)
        excess = 0.3 * (length - 8) if self._brief.likes_long else length - min(8, 0.6 * side)
        liking = {3: side / 4, 4: side / 20}.get(length, max(0, excess))
        return liking + scarcity + max(0.0, 0.6 * blanks - words)


class Design:
    """The blocks around one layout. `cost` is that of the latest pattern."""

    def __init__(self, brief: Brief, layout: ThemeLayout, costs: RunCosts, random: Random) -> None:
        self.brief, self.layout, self._dice = brief, layout, new_dice(random)
        self.steps, self._canvas = 0, _canvas(brief, layout)
        width, height = brief.size
        rows = [tuple(layout.letters.get((r, c)) for c in range(width)) for r in range(height)]
        odds = np.stack([costs.along(line) for line in (*rows, *zip(*rows, strict=True))])
        self._costs = _costs(brief, layout, odds, random)
        self.cost = self._anneal(HOT, MOVES_FOR_A_CELL * brief.area)

    def pattern(self) -> Pattern | None:
        """None if it has a fault."""
        if self.cost > MISSHAPEN / 2:
            return None
        (width, height), rows = self.brief.size, self._canvas.lines.tolist()
        whites = bytes(row >> column & 1 for row in rows[:height] for column in range(width))
        return Pattern(height, width, whites, self.layout.letters)

    def rework(self) -> None:
        self.cost = self._anneal(WARM, MOVES_FOR_A_CELL * self.brief.area // 3)

    def penalize(self, shares: Mapping[Slot, float]) -> None:
        """Make slots dearer, by their shares in a failure."""
        for slot, share in shares.items():
            top, left = slot[0]
            line, start = (top, left) if is_across(slot) else (self.brief.size.height + left, top)
            self._costs.runs[line, start, start + len(slot)] += PENALTY * share

    def _anneal(self, heat: float, moves: int) -> float:
        tick()
        self.steps += STEPS_FOR_A_MOVE * moves
        return anneal(self._canvas, self._costs, heat, moves, self._dice)


def _costs(brief: Brief, layout: ThemeLayout, runs: Floats, random: Random) -> Costs:
    """Add an editor's tastes. A mini has any number of blocks, and a lattice some long entries."""
    (starts, ends), side = np.indices(runs.shape[1:]), min(brief.size)
    square = SQUARE if brief.is_strict else SQUARE / 4
    limits = square, brief.most_blocks, brief.most_words, brief.most_threes, brief.is_strict
    for length in brief.liked_lengths:
        runs[:, ends - starts == length] -= LIKED
    if brief.is_lattice:
        long = min(random.randint(side * 3 // 4, side * 7 // 8), random.randint(11, 13))
        fewest = random.choice((2, 4)) if brief.likes_long and side > 9 else 0
        return Costs(runs, 0.7, 1.0 if brief.likes_long else 0.0, *limits, long, fewest)
    runs[:, ends - starts == SHORTEST] += THREE_LETTERS
    if (shortest := min(map(len, layout.slots), default=0)) >= LONG:
        runs[: brief.size.height, ends - starts >= shortest] += UPSTAGING
    thrift = random.uniform(0, 1.6) if brief.area <= MINI else 1 if layout.slots else 1.5
    return Costs(runs, BLOCK * thrift, CHEATER * thrift, *limits, 0, 0)


def _canvas(brief: Brief, layout: ThemeLayout) -> Canvas:
    width, height = brief.size

    def lines(cells: Collection[Cell]) -> Whites:
        bits = [0] * (height + width)
        for row, column in cells:
            bits[row] |= 1 << column
            bits[height + column] |= 1 << row
        return np.array(bits, np.int64)

    cells, taken = set(product(range(height), range(width))), set[Cell]().union(*layout.slots)
    lattice = {x for x in cells - taken if brief.is_lattice and _is_between(brief, layout, x)}
    seam = () if height % 2 else (height // 2 - 1, height // 2)
    fixed = layout.blocks | taken | {cell for cell in lattice if cell[0] not in seam}
    shape = width, height, brief.symmetry == "mirror", brief.is_lattice
    white = lines(cells - layout.blocks - lattice)
    return Canvas(*shape, lines(cells - fixed), white, white.copy(), np.zeros(height + 2, np.int64))


def _is_between(brief: Brief, layout: ThemeLayout, cell: Cell) -> bool:
    """Whether a lattice has a block here.

    The halves of an even grid are out of step. They meet in the two middle rows, whose entries
    each keep to their own side.
    """
    (row, column), (width, height) = min(cell, *brief.partner([cell])), brief.size
    yields = 2 * row + 2 == height and 2 * column >= width - 1
    return (row % 2 != layout.first_row or yields) and column % 2 == 1
