"""The sparse board: one bitset of live options, a width for each item, and a trail to undo by.

A choice touches only the options that it removes, and memory grows with the number of entries.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Int32s,
    Int64s,
    UInt32s,
    helper,
    kernel,
    lowest_bit,
    popcount,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import (
    LANES,
    aligned,
    least_of,
    load,
    minimum,
    spread,
    store,
    where_nonzero,
    where_zero,
    whole_lanes,
)
from wordlace.cover.engine.incidence import Incidence, Runs
from wordlace.cover.parts import ANY

SATISFIED = 1 << 30
"""Added to the width of an item that needs no more, so that it is never the least."""


@helper
class SparseBoard(NamedTuple):
    """An item's width is its live options, minus its need, plus one."""

    primary: int
    shift: int
    """Items form groups of 2**shift, so that finding the least width need not scan them all."""
    owner: UInt32s
    uses: Runs
    """For each option, its uses."""
    covers: Runs
    """For each option, its primary items."""
    blocks: Runs
    """For each use, the words and bits of its options."""
    tallies: Runs
    """For each word, the primary items that its options cover, and the bits of those options."""
    live: Int64s
    need: Int32s
    room: Int32s
    """For each item, how many more options may hold it. Sharing a color takes it below zero."""
    width: Int32s
    least: Int32s
    """For each group, its least width, unless it is `stale`."""
    stale: Int32s
    trail: Int64s
    """Words and the bits removed from them, in turn. `tally` holds its length."""
    marks: Int64s
    """For each depth, the length of the trail before its choice."""
    tally: Int64s

    def choose(self, depth: int, option: int) -> int:
        """Take the option, and remove all that clash with it. Return the work done."""
        short_loops()
        self.marks[depth] = mark = self.tally[0]
        work = 60
        for entry in range(self.uses.starts[option], self.uses.starts[option + 1]):
            use = self.uses.values[entry]
            item = self.owner[use]
            if item < self.primary:
                self.need[item] -= 1
                _widen(self, item, 1 + (SATISFIED if self.need[item] == 0 else 0))
            self.room[item] -= 1
            if self.room[item] == 0:
                work += _remove_clashes(self, item, use)
        return work + 2 * _recount(self, mark, -1)

    def undo(self, depth: int, option: int) -> None:
        """Take back a choice, and whatever was forbidden below it."""
        short_loops()
        mark = self.marks[depth]
        _recount(self, mark, 1)
        for k in range(mark, self.tally[0], 2):
            self.live[self.trail[k]] |= self.trail[k + 1]
        self.tally[0] = mark
        for entry in range(self.uses.starts[option], self.uses.starts[option + 1]):
            item = self.owner[self.uses.values[entry]]
            self.room[item] += 1
            if item < self.primary:
                _widen(self, item, -1 - (SATISFIED if self.need[item] == 0 else 0))
                self.need[item] += 1

    def forbid(self, depth: int, option: int) -> None:
        top, word, bit = self.tally[0], option >> 6, 1 << (option & 63)
        self.live[word] ^= bit
        self.trail[top], self.trail[top + 1], self.tally[0] = word, bit, top + 2
        self.tally[1] -= 1
        _recount_option(self, option, -1)

    def fewest_branches(self, depth: int) -> tuple[int, int]:
        """The item to branch on, and its width."""
        size, groups = 1 << self.shift, len(self.least)
        for first in range(0, groups, LANES):
            stale = where_nonzero(load(self.stale, first))
            store(self.stale, first, spread(0))
            while stale:
                group = first + lowest_bit(stale)
                self.least[group] = _least(self.width, group * size, size)
                stale &= stale - 1
        least = _least(self.least, 0, groups)
        if least > SATISFIED // 2:
            return ANY, self.live_options(depth)
        if least <= 0:
            return 0, 0
        return _find(self.width, _find(self.least, 0, least) * size, least), least

    def next_option(self, depth: int, item: int, after: int) -> int:
        """The first live option of the item beyond `after`, or -1."""
        word, wanted = (after + 1) >> 6, -1 << ((after + 1) & 63)
        if item == ANY:
            for later in range(word, len(self.live)):
                bits = self.live[later] & (wanted if later == word else -1)
                if bits:
                    return later * 64 + lowest_bit(bits)
            return -1
        blocks = self.blocks
        first, stop = blocks.starts[item], blocks.starts[item + 1]
        for block in range(_bisect(blocks.values, first, stop, word), stop):
            later = signed(blocks.values[block])
            bits = self.live[later] & blocks.bits[block] & (wanted if later == word else -1)
            if bits:
                return later * 64 + lowest_bit(bits)
        return -1

    def live_options(self, depth: int) -> int:
        return signed(self.tally[1])

    def need_lanes(self, depth: int, item: int) -> Any:
        return load(self.need, item)

    def need_of(self, depth: int, item: int) -> int:
        return signed(self.need[unsigned(item)])

    def live_word(self, depth: int, word: int) -> int:
        return signed(self.live[word])


@helper
def _remove_clashes(board: SparseBoard, item: int, use: int) -> int:
    """Remove the item's options, but for those of the same color. The widths are not yet told."""
    short_loops()
    starts, words, bits = board.blocks
    same, last = starts[use], starts[use + 1] if use != item else 0
    top = board.tally[0]
    for block in range(starts[item], starts[item + 1]):
        word = words[unsigned(block)]
        hit = board.live[word] & bits[unsigned(block)]
        if same < last:
            shared = words[unsigned(same)] == word
            hit &= ~(bits[unsigned(same)] * shared)
            same += shared
        board.live[word] ^= hit
        board.trail[unsigned(top)], board.trail[unsigned(top + 1)] = word, hit
        top += 2 if hit else 0
    board.tally[0] = top
    return 2 * signed(starts[item + 1] - starts[item])


@helper
def _recount(board: SparseBoard, mark: int, sign: int) -> int:
    """Tell the widths of the options on the trail beyond a mark: one by one, or a word at once."""
    short_loops()
    starts, items, bits = board.tallies
    work = options = 0
    for k in range(mark, board.tally[0], 2):
        word, hit = unsigned(board.trail[unsigned(k)]), board.trail[unsigned(k + 1)]
        first, stop, ones = starts[word], starts[word + unsigned(1)], popcount(hit)
        options += ones
        if stop - first < 6 * ones:
            for tally in range(unsigned(first), unsigned(stop)):
                _widen(board, items[tally], sign * popcount(hit & bits[tally]))
        else:
            while hit:
                _recount_option(board, signed(word) * 64 + lowest_bit(hit), sign)
                hit ^= 1 << lowest_bit(hit)  # Numba takes `hit - 1` never to overflow.
        work += min(stop - first, 6 * ones)
    board.tally[1] += sign * options
    return work


@helper
def _recount_option(board: SparseBoard, option: int, sign: int) -> None:
    short_loops()
    starts, items, _ = board.covers
    for entry in range(starts[unsigned(option)], starts[unsigned(option + 1)]):
        _widen(board, items[unsigned(entry)], sign)


@helper
def _widen(board: SparseBoard, item: int, change: int) -> None:
    board.width[item] += change
    board.stale[unsigned(item >> board.shift)] = 1


@helper
def _least(values: Array, start: int, size: int) -> int:
    least = load(values, start)
    for first in range(start + LANES, start + size, LANES):
        least = minimum(least, load(values, first))
    return signed(least_of(least))


@helper
def _find(values: Array, start: int, value: int) -> int:
    """Where a value first stands from `start` on. It must be there."""
    while not where_zero(load(values, start) - spread(value)):
        start += LANES
    return start + lowest_bit(where_zero(load(values, start) - spread(value)))


@helper
def _bisect(values: Array, start: int, stop: int, value: int) -> int:
    """The first place that holds `value` or more."""
    while start < stop:
        middle = (start + stop) >> 1
        start, stop = (middle + 1, stop) if values[middle] < value else (start, middle)
    return start


class SparseTables:
    """What the sparse boards of all threads share."""

    def __init__(self, incidence: Incidence) -> None:
        self.incidence = incidence
        primary, blocks = len(incidence.lo), incidence.blocks
        self.words = incidence.options // 64 + 1
        self.shift = max(6, primary.bit_length() // 2)
        self.uses = Runs(incidence.starts, incidence.uses.view(np.uint32), blocks.bits[:0])
        self.covers = _empty_runs(incidence.options, len(incidence.uses), bits=0)
        tallies = blocks.starts[primary]
        self.tallies = _empty_runs(self.words, tallies, bits=tallies)
        _fill_tables(incidence, self.covers, self.tallies)

    def board(self) -> SparseBoard:
        incidence = self.incidence
        primary = len(incidence.lo)
        items = whole_lanes(primary, 1 << self.shift)
        groups = whole_lanes(items >> self.shift)
        return SparseBoard(
            primary,
            self.shift,
            incidence.owner.view(np.uint32),
            self.uses,
            self.covers,
            incidence.blocks,
            self.tallies,
            live=np.zeros(self.words, np.int64),
            need=aligned(whole_lanes(primary)),
            room=aligned(len(incidence.owner)),
            width=aligned(items, rest=SATISFIED),
            least=aligned(groups, rest=SATISFIED),
            stale=aligned(groups),
            trail=np.zeros(2 * incidence.options + 2, np.int64),
            marks=np.zeros(incidence.max_depth + 1, np.int64),
            tally=aligned(LANES).view(np.int64),
        )

    def reset(self, board: SparseBoard) -> None:
        _reset(board, self.incidence)


def _empty_runs(runs: int, values: int, bits: int) -> Runs:
    return Runs(np.zeros(runs + 1, np.int64), np.empty(values, np.uint32), np.empty(bits, np.int64))


@kernel
def _fill_tables(incidence: Incidence, covers: Runs, tallies: Runs) -> None:
    """The tallies are the primary items' blocks, in a counting sort by word."""
    short_loops()
    primary, blocks, written = len(incidence.lo), incidence.blocks, 0
    for option in range(len(incidence.starts) - 1):
        for entry in range(incidence.starts[option], incidence.starts[option + 1]):
            covers.values[written] = incidence.uses[entry]
            written += incidence.uses[entry] < primary
        covers.starts[option + 1] = written
    for block in range(blocks.starts[primary]):
        tallies.starts[blocks.values[block]] += 1
    for word in range(1, len(tallies.starts)):
        tallies.starts[word] += tallies.starts[word - 1]
    for item in range(primary - 1, -1, -1):
        for block in range(blocks.starts[item], blocks.starts[item + 1]):
            tallies.starts[blocks.values[block]] -= 1
            tally = tallies.starts[blocks.values[block]]
            tallies.values[tally], tallies.bits[tally] = item, blocks.bits[block]


@kernel
def _reset(board: SparseBoard, incidence: Incidence) -> None:
    options = len(incidence.starts) - 1
    board.live[:] = -1
    board.live[-1] = ~(-1 << (options & 63))
    board.room[:] = 1
    for item, need in enumerate(incidence.lo):
        board.need[item], board.room[item] = need, incidence.hi[item]
        board.width[item] = incidence.sizes[item] - need + 1 + (SATISFIED if need == 0 else 0)
    board.stale[: len(board.width) >> board.shift] = 1
    board.tally[0], board.tally[1] = 0, options


@kernel
def sparse_node_work(incidence: Incidence) -> float:
    """Nanoseconds for each node, as fitted to measurements. Deep nodes remove few options."""
    removed = covered = 0
    for use, size in enumerate(incidence.sizes):
        removed += size * size if incidence.owner[use] == use else 0
        covered += size if use < len(incidence.lo) else 0
    options = max(1, len(incidence.starts) - 1)
    return 100 + 12 * math.sqrt((removed / options) * (covered / options))
