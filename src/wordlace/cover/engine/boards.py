"""The two boards on which Algorithm X keeps its live options, as bitsets.

The dense board suits options that often clash, and the sparse one many items with local clashes.
They have the same methods, and both are built from an `Incidence`.
"""

import math
from collections.abc import Callable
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
    carved,
    gather,
    lane_numbers,
    least_of,
    load,
    low_bits,
    maximum,
    minimum,
    ones_in,
    spread,
    store,
    sum_of,
    where_nonzero,
    where_positive,
    where_zero,
    whole_lanes,
)
from wordlace.cover.model import Model, packed
from wordlace.cover.parts import ANY


class Runs(NamedTuple):
    """Run k is `values[starts[k]:starts[k + 1]]`, and perhaps the same stretch of `bits`."""

    starts: Int64s
    values: UInt32s
    bits: Int64s


class Incidence(NamedTuple):
    """Option o holds `uses[starts[o]:starts[o + 1]]`.

    The options that hold a use, or an item in any color, form a bitset. Its nonzero 64-bit words
    are *blocks*, in order of use and then of word.
    """

    lo: Int32s
    hi: Int32s
    owner: Int32s
    starts: Int64s
    uses: Int32s
    blocks: Runs
    """For each use, the words and bits of its options."""
    sizes: Int64s
    """For each use, the number of options in its bitset."""
    options: int
    max_depth: int
    exactly_once: bool
    """Whether no item has a multiplicity."""

    @classmethod
    def of(cls, model: Model) -> "Incidence":
        lo, hi, owner = packed(model.lo), packed(model.hi), packed(model.owner)
        starts, uses = model.options.starts, model.options.uses
        sizes, ends = np.zeros(len(owner), np.int64), np.zeros(len(owner) + 1, np.int64)
        most = min(2 * len(uses), len(owner) * (len(starts) // 64 + 1))
        blocks = Runs(ends, np.empty(most, np.uint32), np.empty(most, np.int64))
        _find_blocks(starts, uses, owner, np.empty(len(owner), np.int32), sizes, blocks)
        once = lo == hi and max(hi, default=0) <= 1
        return cls(
            lo, hi, owner, starts, uses, blocks, sizes, len(starts) - 1, model.max_depth, once
        )


@kernel
def _find_blocks(
    starts: Int64s, uses: Int32s, owner: Int32s, last_word: Int32s, sizes: Int64s, blocks: Runs
) -> None:
    """A counting sort. One pass finds where each use's blocks end, and one fills them backwards."""
    short_loops()
    for is_filling in (False, True):
        last_word[:] = -1
        for option in range(len(starts) - 2, -1, -1):
            word, bit = option >> 6, 1 << (option & 63)
            for entry in range(starts[option], starts[option + 1]):
                use = uses[entry]
                for _ in range(1 + (owner[use] != use)):  # A color, and then its item.
                    is_new, last_word[use] = last_word[use] != word, word
                    if is_filling:
                        blocks.starts[use] = block = blocks.starts[use] - is_new
                        blocks.values[block] = word
                        blocks.bits[block] = bit if is_new else bit | blocks.bits[block]
                    else:
                        blocks.starts[use] += is_new
                        sizes[use] += 1
                    use = owner[use]
        if not is_filling:
            for item in range(len(owner)):
                blocks.starts[item + 1] += blocks.starts[item]


def best_boards(incidence: Incidence) -> Callable[[], Any]:
    is_dense = _dense_node_work(incidence) <= _sparse_node_work(incidence)
    return dense_boards(incidence) if is_dense else sparse_boards(incidence)


# The dense board. Each depth has its own bitset, so nothing is ever undone. Choosing an option is
# an AND with one mask for each of its uses. Widths are counted afresh at each node, by a popcount
# of each nonzero word against sixteen items at a time.

# A width and its item share one int32, so that one minimum finds both.
ITEM_BITS = 10
MAX_ITEMS, MAX_OPTIONS = 1 << ITEM_BITS, 1 << 20
LAST_RANK = (1 << 31) - 1

MAX_BYTES = 64 << 20
MAX_MERGED_OPTIONS = 3000
"""A mask for each option takes memory by the square. Up to here it fits in the cache."""
FEW_WORDS = 10
"""Up to here, counting every word is quicker than finding the nonzero ones."""


@helper
class DenseBoard(NamedTuple):
    """A bitset is `words` int32s. Arrays are flat; their shapes are given in brackets."""

    incidence: Incidence
    words: int
    items: int
    """Primary items, rounded up to whole lanes."""
    node_work: int
    few_words: int
    """The words in use if they are very few, else 0."""
    merged: int
    """Where `keep` goes on with one mask for each option, or 0 if it does not."""
    slack: Int32s
    """[use] hi - lo for a primary item that may be covered more than once, else -1."""
    keep: Int32s
    """[use + 1, word] The options that are compatible with a use that fills its item.

    The first row, for ANY, is empty.
    """
    columns: Int32s
    """[group of items, word, item in the group] The options that cover an item."""
    live: Int32s
    """[depth, word]"""
    need: Int32s
    """[depth, item]"""
    masks: Int32s
    """Scratch: where the rows of `keep` that a choice needs start."""
    busy_bits: Int32s
    """Scratch: a node's nonzero words."""
    busy_columns: Int32s
    """Scratch: where their columns start within a group."""

    def reset(self) -> None:
        for word in range(0, self.words, LANES):
            left = spread(self.incidence.options - 32 * word) - (lane_numbers() << spread(5))
            store(self.live, word, low_bits(left))
        for item, need in enumerate(self.incidence.lo):
            self.need[item] = need

    def choose(self, depth: int, option: int) -> int:
        """Make the node below this one, with the option taken. Return the work done."""
        words, items = self.words, self.items
        above, below = depth * words, (depth + 1) * words
        if self.merged:
            for word in range(0, words, LANES):
                keep = load(self.keep, self.merged + option * words + word)
                store(self.live, below + word, load(self.live, above + word) & keep)
        else:
            count = _gather_masks(self, depth, option)
            for word in range(0, words, LANES):
                live = load(self.live, above + word)
                if where_nonzero(live):
                    for k in range(count):
                        live = live & load(self.keep, self.masks[k] + word)
                store(self.live, below + word, live)

        for item in range(0, items, LANES):
            column = load(self.columns, item * words + (option >> 5) * LANES)
            covered = column >> spread(option & 31) & spread(1)
            need = load(self.need, depth * items + item)
            store(self.need, (depth + 1) * items + item, need - covered)
        return self.node_work

    def undo(self, depth: int, option: int) -> None:
        pass

    def forbid(self, depth: int, option: int) -> None:
        self.live[unsigned(depth * self.words + (option >> 5))] &= ~(1 << (option & 31))

    def fewest_branches(self, depth: int) -> tuple[int, int]:
        """The item to branch on, and its width."""
        busy = 0 if self.few_words else _gather_busy_words(self, depth)
        best, live = spread(LAST_RANK), depth * self.words
        for item in range(0, self.items, LANES):
            need = load(self.need, depth * self.items + item)
            width, columns, k = spread(1) - need, item * self.words, 0
            while k < self.few_words:
                one = _tally(self, columns + k * LANES, self.live[unsigned(live + k)])
                two = _tally(self, columns + (k + 1) * LANES, self.live[unsigned(live + k + 1)])
                width, k = width + (one + two), k + 2
            if busy and where_positive(need):
                while k < busy:
                    width = (
                        width + _tally_busy(self, columns, k) + _tally_busy(self, columns, k + 1)
                    )
                    k += 2
            ranked = maximum(width, spread(0)) << spread(ITEM_BITS)
            satisfied = (need - spread(1)) >> spread(31) & spread(LAST_RANK)
            best = minimum(best, ranked | (spread(item) + lane_numbers() | satisfied))

        least = least_of(best)
        if least != LAST_RANK:
            return least & (MAX_ITEMS - 1), least >> ITEM_BITS
        return ANY, self.live_options(depth)

    def live_options(self, depth: int) -> int:
        total = spread(0)
        for word in range(0, self.words, LANES):
            total = total + ones_in(load(self.live, depth * self.words + word))
        return signed(sum_of(total))

    def next_option(self, depth: int, item: int, after: int) -> int:
        """The first live option of the item beyond `after`, or -1."""
        live, others = depth * self.words, (item + 1) * self.words
        for first in range((after + 1) >> 5 & -LANES, self.words, LANES):
            passed = spread(after + 1 - 32 * first) - (lane_numbers() << spread(5))
            ruled_out = load(self.keep, others + first) | low_bits(passed)
            nonzero = where_nonzero(load(self.live, live + first) & (spread(-1) - ruled_out))
            if nonzero:
                word = first + lowest_bit(nonzero)
                bits = self.live[unsigned(live + word)] & ~self.keep[unsigned(others + word)]
                return 32 * word + lowest_bit(bits & -1 << max(0, after + 1 - 32 * word))
        return -1

    def need_lanes(self, depth: int, item: int) -> Any:
        return load(self.need, depth * self.items + item)

    def need_of(self, depth: int, item: int) -> int:
        return signed(self.need[unsigned(depth * self.items + item)])

    def live_word(self, depth: int, word: int) -> int:
        low = depth * self.words + 2 * word
        return signed(self.live[low + 1]) << 32 | signed(self.live[low]) & 0xFFFFFFFF


@helper
def _gather_masks(board: DenseBoard, depth: int, option: int) -> int:
    """Note the masks of the option's uses, but for items that it leaves room in."""
    short_loops()
    count, starts = 0, board.incidence.starts
    for entry in range(starts[unsigned(option)], starts[unsigned(option + 1)]):
        use = signed(board.incidence.uses[unsigned(entry)])
        board.masks[unsigned(count)] = (use + 1) * board.words
        slack = board.slack[unsigned(use)]
        count += slack < 0 or board.need[unsigned(depth * board.items + use)] + slack == 1
    return count


@helper
def _gather_busy_words(board: DenseBoard, depth: int) -> int:
    """Note the nonzero words, and a zero after them."""
    count = 0
    for word in range(0, board.words, LANES):
        live = load(board.live, depth * board.words + word)
        gather(board.busy_columns, count, spread(word) + lane_numbers() << spread(4), live)
        count += gather(board.busy_bits, count, live, live)
    board.busy_bits[unsigned(count)] = 0
    return count


@helper
def _tally(board: DenseBoard, column: int, bits: int) -> Any:
    """For sixteen items, how many of one word's options cover each."""
    return ones_in(load(board.columns, column) & spread(bits))


@helper
def _tally_busy(board: DenseBoard, columns: int, k: int) -> Any:
    return _tally(board, columns + board.busy_columns[unsigned(k)], board.busy_bits[unsigned(k)])


def dense_boards(incidence: Incidence) -> Callable[[], DenseBoard]:
    """Build the tables. Each thread then makes a board of its own, which shares them."""
    words, items = _dense_shape(incidence)
    uses, options, levels = len(incidence.owner), incidence.options, incidence.max_depth + 1
    merging = options <= MAX_MERGED_OPTIONS and max(incidence.hi, default=0) <= 1
    merged, used = (uses + 1) * words if merging else 0, -(-options // 32)
    rows = uses + 1 + (options if merging else 0)
    keep, columns, slack = carved(rows * words, items * words, uses)
    _fill_dense_tables(incidence, words, merged, keep, columns, slack)
    work, few_words = int(_dense_node_work(incidence)), used if used <= FEW_WORDS else 0
    tables = incidence, words, items, work, few_words, merged, slack, keep, columns
    sizes = levels * words, levels * items, uses, words + LANES, words + LANES
    return lambda: DenseBoard(*tables, *carved(*sizes))


@kernel
def _fill_dense_tables(
    incidence: Incidence, words: int, merged: int, keep: Int32s, columns: Int32s, slack: Int32s
) -> None:
    """Fill the arrays that `DenseBoard` describes. An item comes before its colors."""
    short_loops()
    lo, hi, blocks = incidence.lo, incidence.hi, incidence.blocks
    for use, item in enumerate(incidence.owner):
        slack[use] = hi[use] - lo[use] if use < len(lo) and hi[use] > 1 else -1
        row, column = (use + 1) * words, (use & -LANES) * words + use % LANES
        for word in range(0, words, LANES):
            others = spread(-1) if use == item else load(keep, (item + 1) * words + word)
            store(keep, row + word, others)
        for block in range(blocks.starts[use], blocks.starts[use + 1]):
            for half in range(2):
                word = 2 * signed(blocks.values[block]) + half
                bits = blocks.bits[block] >> 32 * half
                keep[row + word] ^= bits  # It strikes an item's options, and restores a color's.
                if use < len(lo):
                    columns[column + word * LANES] = bits
    for option in range(incidence.options if merged else 0):
        for word in range(0, words, LANES):
            mask = spread(-1)
            for entry in range(incidence.starts[option], incidence.starts[option + 1]):
                mask = mask & load(keep, (incidence.uses[entry] + 1) * words + word)
            store(keep, merged + option * words + word, mask)


def _dense_node_work(incidence: Incidence) -> float:
    """Nanoseconds for each node, as fitted to measurements; infinite if the problem is too big."""
    words, items = _dense_shape(incidence)
    size = 4 * (words * (len(incidence.owner) + items) + (words + items) * incidence.max_depth)
    if size > MAX_BYTES or items > MAX_ITEMS or incidence.options >= MAX_OPTIONS:
        return math.inf
    return 35 + 0.4 * words + items // LANES * (2 + words / 9)


def _dense_shape(incidence: Incidence) -> tuple[int, int]:
    return whole_lanes(-(-incidence.options // 32)), whole_lanes(len(incidence.lo))


# The sparse board has one bitset, a width for each item, and a trail to undo by. A choice touches
# only the options that it removes, and memory grows with the number of entries.

SATISFIED = 1 << 30
"""Added to the width of an item that needs no more, so that it is never the least."""
TALLIES_PER_OPTION = 6
"""Recounting one option takes about as long as so many of a word's tallies."""


@helper
class SparseBoard(NamedTuple):
    """An item's width is its live options, minus its need, plus one."""

    incidence: Incidence
    primary: int
    shift: int
    """Items form groups of 2**shift, so that finding the least width need not scan them all."""
    owner: UInt32s
    uses: UInt32s
    """The incidence's own, but unsigned, which makes quicker indices."""
    covers: Runs
    """For each option, its primary items."""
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

    def reset(self) -> None:
        incidence = self.incidence
        self.live[:] = -1
        self.live[-1] = ~(-1 << (incidence.options & 63))
        self.room[:], self.width[:], self.least[:] = 1, SATISFIED, SATISFIED
        for item, need in enumerate(incidence.lo):
            self.need[item], self.room[item] = need, incidence.hi[item]
            self.width[item] = incidence.sizes[item] - need + 1 + (SATISFIED if need == 0 else 0)
        self.stale[: len(self.width) >> self.shift] = 1
        self.tally[0], self.tally[1] = 0, incidence.options

    def choose(self, depth: int, option: int) -> int:
        """Take the option, and remove all that clash with it. Return the work done."""
        short_loops()
        self.marks[depth] = mark = self.tally[0]
        work = 60
        for entry in range(self.incidence.starts[option], self.incidence.starts[option + 1]):
            use = self.uses[entry]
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
        for entry in range(self.incidence.starts[option], self.incidence.starts[option + 1]):
            item = self.owner[self.uses[entry]]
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
        blocks = self.incidence.blocks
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
    starts, words, bits = board.incidence.blocks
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
        if stop - first < TALLIES_PER_OPTION * ones:
            for tally in range(unsigned(first), unsigned(stop)):
                _widen(board, items[tally], sign * popcount(hit & bits[tally]))
        else:
            while hit:
                _recount_option(board, signed(word) * 64 + lowest_bit(hit), sign)
                hit ^= 1 << lowest_bit(hit)  # Numba takes `hit - 1` never to overflow.
        work += min(stop - first, TALLIES_PER_OPTION * ones)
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


def sparse_boards(incidence: Incidence) -> Callable[[], SparseBoard]:
    """Build the tables. Each thread then makes a board of its own, which shares them."""
    primary, words = len(incidence.lo), incidence.options // 64 + 1
    shift, blocks = max(6, primary.bit_length() // 2), incidence.blocks.starts[primary]
    items = whole_lanes(primary, 1 << shift)
    groups = whole_lanes(items >> shift)
    owner, uses = (np.frombuffer(each, np.uint32) for each in (incidence.owner, incidence.uses))
    covers = _empty_runs(incidence.options, len(uses), bits=0)
    tallies = _empty_runs(words, blocks, bits=blocks)
    _fill_sparse_tables(incidence, covers, tallies)
    return lambda: SparseBoard(
        *(incidence, primary, shift, owner, uses, covers, tallies),
        live=np.zeros(words, np.int64),
        need=aligned(items),
        room=aligned(len(owner)),
        width=aligned(items),
        least=aligned(groups),
        stale=aligned(groups),
        trail=np.zeros(2 * incidence.options + 2, np.int64),
        marks=np.zeros(incidence.max_depth + 1, np.int64),
        tally=aligned(LANES).view(np.int64),
    )


def _empty_runs(runs: int, values: int, bits: int) -> Runs:
    return Runs(np.zeros(runs + 1, np.int64), np.empty(values, np.uint32), np.empty(bits, np.int64))


@kernel
def _fill_sparse_tables(incidence: Incidence, covers: Runs, tallies: Runs) -> None:
    """The tallies are the primary items' blocks, in a counting sort by word."""
    short_loops()
    primary, blocks, written = len(incidence.lo), incidence.blocks, 0
    for option in range(incidence.options):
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
def _sparse_node_work(incidence: Incidence) -> float:
    """Nanoseconds for each node, as fitted to measurements. Deep nodes remove few options."""
    removed = covered = 0
    for use, size in enumerate(incidence.sizes):
        removed += size * size if incidence.owner[use] == use else 0
        covered += size if use < len(incidence.lo) else 0
    options = max(1, incidence.options)
    return 100 + 12 * math.sqrt((removed / options) * (covered / options))
