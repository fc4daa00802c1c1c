"""Place the blocks around one layout of the themes, and move them if the pattern will not fill."""

import math
from collections.abc import Collection, Mapping
from functools import cache
from itertools import combinations, product
from random import Random

import numpy as np
from numpy.typing import NDArray

from wordlace.core.run import tick
from wordlace.letters import Cell
from wordlace.puzzles.checkers.grid_styles import SHORTEST
from wordlace.puzzles.design.annealing import FLAW, MISSHAPEN, Canvas, Costs, Whites, anneal
from wordlace.puzzles.design.brief import Brief
from wordlace.puzzles.design.layouts import ThemeLayout
from wordlace.puzzles.fill.index import weigh
from wordlace.puzzles.fill.pattern import Blanks, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.kernel_random import new_dice
from wordlace.puzzles.slots import Slot, is_across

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
STRAIN = 0.15
"""How much more the odds count around the cell that failed most. It draws blocks to there."""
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

    def _along(self, line: Blanks) -> NDArray[np.float64]:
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
        dictionary, allowed = self._vocabulary
        if not len(fitting := dictionary.fitting(letters, allowed)):
            return None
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
        self._odds = np.stack([costs.along(line) for line in (*rows, *zip(*rows, strict=True))])
        self._costs = _costs(brief, layout, self._odds, random)
        self._strain = np.zeros((height, width))
        self.cost = self._anneal(HOT, MOVES_FOR_A_CELL * brief.area)

    def pattern(self) -> Pattern | None:
        """None if it has a fault."""
        if self.cost > MISSHAPEN / 2:
            return None
        (width, height), rows = self.brief.size, self._canvas.lines.tolist()
        cells = ((r, c) for r, c in product(range(height), range(width)) if rows[r] >> c & 1)
        return Pattern(height, width, frozenset(cells), self.layout.letters)

    def rework(self) -> None:
        self.cost = self._anneal(WARM, MOVES_FOR_A_CELL * self.brief.area // 3)

    def penalize(self, shares: Mapping[Slot, float]) -> None:
        """Make slots dearer, and the cells around more cautious, by their shares in a failure."""
        height, strain = self.brief.size.height, np.zeros_like(self._strain)
        for slot, share in shares.items():
            (top, left), (bottom, right) = slot[0], slot[-1]
            line, start = (top, left) if is_across(slot) else (height + left, top)
            self._costs.runs[line, start, start + len(slot)] += PENALTY * share
            around = strain[max(0, top - 1) : bottom + 2, max(0, left - 1) : right + 2]
            np.maximum(around, STRAIN * share, out=around)
        self._strain += strain

    def _anneal(self, heat: float, moves: int) -> float:
        tick()
        self.steps += STEPS_FOR_A_MOVE * moves
        sums = np.zeros(self._odds.shape[:2])
        for k, line in enumerate((*self._strain, *self._strain.T)):
            sums[k, 1 : len(line) + 1] = line.cumsum()
        starts, ends = np.indices(self._odds.shape[1:])
        strain = (sums[:, ends] - sums[:, starts]) / np.maximum(1, ends - starts)
        runs = np.ascontiguousarray(self._costs.runs + self._odds * (1 + strain))
        return anneal(self._canvas, self._costs._replace(runs=runs), heat, moves, self._dice)


def _costs(brief: Brief, layout: ThemeLayout, odds: NDArray[np.float64], random: Random) -> Costs:
    """All but the odds. A mini has any number of blocks, and a lattice a few long entries."""
    (starts, ends), runs, side = np.indices(odds.shape[1:]), np.zeros_like(odds), min(brief.size)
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
