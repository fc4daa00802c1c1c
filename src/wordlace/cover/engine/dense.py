"""The dense board: each depth has its own bitset of live options, and counts are taken afresh.

Nothing is ever undone. Choosing an option is an AND with one mask for each of its uses, and
counting is a popcount of each nonzero word against sixteen items at a time.
"""

from typing import Any, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Int32s,
    Int64s,
    helper,
    kernel,
    lowest_bit,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import (
    LANES,
    aligned,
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
    whole_lanes,
)
from wordlace.cover.engine.incidence import Incidence
from wordlace.cover.parts import ANY

# A width and its item share one int32, so that one minimum finds both.
ITEM_BITS = 10
MAX_ITEMS, MAX_OPTIONS = 1 << ITEM_BITS, 1 << 20
SATISFIED = (1 << 31) - 1

MAX_BYTES = 64 << 20
MAX_MERGED_OPTIONS = 3000
"""A mask for each option takes memory by the square. Up to here it fits in the cache."""
FEW_WORDS = 10
"""Up to here, counting every word is quicker than finding the nonzero ones."""
_FIRST_COLUMNS = np.arange(LANES, dtype=np.int32) * LANES


@helper
class DenseBoard(NamedTuple):
    """A bitset is `words` int32s. Arrays are flat; their shapes are given in brackets."""

    words: int
    items: int
    """Primary items, rounded up to whole lanes."""
    node_work: int
    few_words: int
    """The words in use if they are very few, else 0."""
    merged: int
    """Where `keep` goes on with one mask for each option, or 0 if it does not."""
    starts: Int64s
    uses: Int32s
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
        count = _gather_busy_words(self, depth)
        best = spread(SATISFIED)
        for item in range(0, self.items, LANES):
            need = load(self.need, depth * self.items + item)
            if self.few_words or where_positive(need):
                width, k = spread(1) - need, 0
                while k < count:
                    width = width + _tally(self, item, k) + _tally(self, item, k + 1)
                    k += 2
                ranked = maximum(width, spread(0)) << spread(ITEM_BITS)
                satisfied = (need - spread(1)) >> spread(31) & spread(SATISFIED)
                best = minimum(best, ranked | spread(item) + lane_numbers() | satisfied)

        least = least_of(best)
        if least != SATISFIED:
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
    count = 0
    for entry in range(board.starts[unsigned(option)], board.starts[unsigned(option + 1)]):
        use = signed(board.uses[unsigned(entry)])
        board.masks[unsigned(count)] = (use + 1) * board.words
        slack = board.slack[unsigned(use)]
        count += slack < 0 or board.need[unsigned(depth * board.items + use)] + slack == 1
    return count


@helper
def _gather_busy_words(board: DenseBoard, depth: int) -> int:
    """Note the words that are worth counting, and a zero after them."""
    if board.few_words:  # To count them all is quicker than to guess wrong how many there are.
        store(board.busy_bits, 0, load(board.live, depth * board.words))
        return board.few_words
    count = 0
    for word in range(0, board.words, LANES):
        live = load(board.live, depth * board.words + word)
        gather(board.busy_columns, count, spread(word) + lane_numbers() << spread(4), live)
        count += gather(board.busy_bits, count, live, live)
    board.busy_bits[unsigned(count)] = 0
    return count


@helper
def _tally(board: DenseBoard, item: int, k: int) -> Any:
    """For sixteen items, how many options of the k-th busy word cover each."""
    column = load(board.columns, item * board.words + board.busy_columns[unsigned(k)])
    return ones_in(column & spread(board.busy_bits[unsigned(k)]))


class DenseTables:
    """What the dense boards of all threads share."""

    def __init__(self, incidence: Incidence) -> None:
        self.incidence = incidence
        self.words, self.items = words, items = _shape(incidence)
        uses, options = len(incidence.owner), incidence.options
        merging = options <= MAX_MERGED_OPTIONS and (
            incidence.exactly_once or bool(incidence.hi.max() <= 1)
        )
        self.merged = (uses + 1) * words if merging else 0
        self.keep = aligned((uses + 1 + (options if merging else 0)) * words)
        self.columns, self.slack = aligned(items * words), np.empty(uses, np.int32)
        _fill_tables(incidence, words, self.merged, self.keep, self.columns, self.slack)
        self._every_option = np.frombuffer(
            ((1 << options) - 1).to_bytes(4 * words, "little"), "<i4"
        )

    def board(self) -> DenseBoard:
        incidence, words, items = self.incidence, self.words, self.items
        levels, used = incidence.max_depth + 1, -(-incidence.options // 32)
        return DenseBoard(
            words,
            items,
            int(dense_node_work(incidence)),
            used if used <= FEW_WORDS else 0,
            self.merged,
            incidence.starts,
            incidence.uses,
            self.slack,
            self.keep,
            self.columns,
            live=aligned(levels * words),
            need=aligned(levels * items, incidence.lo),
            masks=aligned(len(incidence.owner)),
            busy_bits=aligned(words + LANES),
            busy_columns=aligned(words + LANES, _FIRST_COLUMNS),
        )

    def reset(self, board: DenseBoard) -> None:
        board.live[: self.words] = self._every_option


@kernel
def _fill_tables(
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
    for option in range(len(incidence.starts) - 1 if merged else 0):
        for word in range(0, words, LANES):
            mask = spread(-1)
            for entry in range(incidence.starts[option], incidence.starts[option + 1]):
                mask = mask & load(keep, (incidence.uses[entry] + 1) * words + word)
            store(keep, merged + option * words + word, mask)


def dense_node_work(incidence: Incidence) -> float:
    """Nanoseconds for each node, as fitted to measurements; infinite if the problem is too big."""
    words, items = _shape(incidence)
    size = 4 * (words * (len(incidence.owner) + items) + (words + items) * incidence.max_depth)
    if size > MAX_BYTES or items > MAX_ITEMS or incidence.options >= MAX_OPTIONS:
        return float("inf")
    return 35 + 0.4 * words + items // LANES * (2 + words / 9)


def _shape(incidence: Incidence) -> tuple[int, int]:
    return whole_lanes(-(-incidence.options // 32)), whole_lanes(len(incidence.lo))
