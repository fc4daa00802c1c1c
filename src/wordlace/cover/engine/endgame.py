"""The endgame: count a small subtree breadth first, sixteen nodes at a time, with SIMD.

One node at a time, the processor mostly waits: each step needs the last, and its branches cannot
be guessed. When only the count matters, nodes need no order, so each lane of a vector takes a node
of its own. `pack` renumbers the subproblem into a short bitset, `sweep` counts its solutions, and
`Endgame` decides when the two are worth it. A listing uses them to skip subtrees with no solution.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Int32s,
    Int64s,
    helper,
    lowest_bit,
    popcount,
    record,
    signed,
    unsigned,
)
from wordlace.core.lanes import (
    LANES,
    aligned,
    bit_number,
    gather,
    lane_numbers,
    load,
    low_bits,
    maximum,
    minimum,
    one_record,
    ones_in,
    scratch,
    spread,
    store,
    sum_of,
    transpose_four,
    union_of,
    where_nonzero,
    where_positive,
    where_zero,
    whole_lanes,
)
from wordlace.cover.engine.boards import Incidence

# Packing. A packed node has three stretches, each from a new word on: a bit for each live option,
# a bit for each *open* item, which is set while it is needed, and a byte for each *counter*. A
# counter is an open item that may still be covered twice or more, and its byte is its room. All
# keep their order.

BIT_NUMBER_BITS = 15
MAX_BITS = 1 << BIT_NUMBER_BITS
MAX_TABLE_WORDS = 1 << 21
MAX_ROOM = 255
MAX_SCATTERED, MAX_SCATTERED_IN_WORD = 256, 16
"""Up to here an item's options are counted roughly, which is quicker but may branch worse."""

SIZE = record(
    "options",
    "items",
    "counters",
    "item_word",  # Where the items' bits start.
    "counter_word",  # Where the counters start.
    "used",  # Where they end.
    "words",  # Of a node or a row, in whole lanes.
    "merged",  # The words of `merged` that are in use.
    "work",  # To pack.
)
ITEM = record(
    "first_block",
    "stop_block",
    "first_word",  # The stretch of words that its options lie in.
    "stop_word",
    "scattered",  # Whether they are few, and few to a word.
    of="int32",
)
COUNTER = record("row", "slack")


class Packed(NamedTuple):
    """One thread's working space. Arrays are flat; their shapes are given in brackets."""

    live_words: int
    primary: int
    deepest: int
    """No solution has more options than this."""
    multiple: int
    """1 if any item has a multiplicity, else 0."""
    size: Annotated[Array, SIZE]
    starts: Int64s
    uses: Int32s
    owner: Int32s
    slack: Int32s
    """[item] hi - lo if it may be covered more than once, else -1."""
    options: Int32s
    """[packed option] Its number in the problem."""
    row_of: Int32s
    """[use] Where its row starts in `rows`, or 0. It is all 0 between tries."""
    rowed: Int32s
    """[row] The use that it is for."""
    rows: Int32s
    """[row, word] Row 0 is the node itself, and row k the options of the k-th open item.

    In the end, a use's row is what choosing it takes from a node.
    """
    counters: Annotated[Array, COUNTER]
    """[counter] Its item's row number, and the room at which it is needed no more."""
    counting: Int32s
    """[word] All ones in the counters' words."""
    merged_at: Int32s
    """[packed option] Where its row starts in `merged`, or 0 until it is first chosen."""
    merged: Int32s
    """What choosing an option takes from a node: the union of the rows of its uses."""
    items: Annotated[Array, ITEM]
    """[row] Where an open item's options are. Row 0 stands for all options."""
    block_lanes: Int32s
    """[block] Where a nonzero word of an item's options is found in a turned batch."""
    block_bits: Int32s


@helper
def pack(packed: Packed, board: Any, depth: int) -> int:
    """Number the live options and open items afresh, and build their rows.

    Return how many rows there are, for `release`. If the node does not fit, its words are 0.
    """
    size, options = packed.size[0], 0
    for word in range(packed.live_words):
        live = board.live_word(depth, word)
        if not live:
            continue
        for first in range(0, 64, LANES):
            flags = spread(live >> first) >> lane_numbers() & spread(1)
            store(packed.merged_at, options, spread(0))
            options += gather(
                packed.options, options, spread(64 * word + first) + lane_numbers(), flags
            )
    size.options, size.item_word = options, (options + 31) >> 5
    size.work = 300 + packed.live_words + packed.primary // LANES
    _list_open_items(packed, board, depth)
    size.counter_word = size.item_word + ((size.items + 32) >> 5)
    size.used = size.counter_word + (size.counters + 3 >> 2)
    size.words = size.merged = (size.used + LANES - 1) & -LANES
    most_rows = (len(packed.rows) - LANES) // stride(size.words) - size.counters
    if size.words > len(packed.counting) or size.items + 1 >= most_rows:
        size.words = 0
        return 0

    rows = _fill_rows(packed, most_rows)
    if rows < most_rows:
        _subtract_colors(packed, rows)
    if rows == most_rows or not _finish_items(packed, board, depth, rows):
        size.words = 0
    return rows


@helper
def stride(words: int) -> int:
    """From row to row: an odd number of cache lines, lest a column crowd into few cache sets."""
    return words | LANES


@helper
def release(packed: Packed, rows: int) -> None:
    for row in range(1, rows):
        packed.row_of[unsigned(packed.rowed[unsigned(row)])] = 0


@helper
def merged_row(packed: Packed, k: int, words: int) -> int:
    """Where the packed option's row starts in `merged`. Most options are never chosen."""
    start = signed(packed.merged_at[unsigned(k)])
    if start:
        return start
    size, option = packed.size[0], packed.options[unsigned(k)]
    first, stop = packed.starts[unsigned(option)], packed.starts[unsigned(option + 1)]
    if size.merged + words <= len(packed.merged):  # Otherwise the first row serves, for now.
        packed.merged_at[unsigned(k)] = start = size.merged
        size.merged += words
    for word in range(0, words, LANES):
        union = spread(0)
        for entry in range(first, stop):
            row = packed.row_of[unsigned(packed.uses[unsigned(entry)])]
            union = union | load(packed.rows, row + word)
        store(packed.merged, start + word, union)
    size.work += 15 + (stop - first) * (words // LANES)
    return start


@helper
def _list_open_items(packed: Packed, board: Any, depth: int) -> None:
    """Those that are needed, and those that have room for two and an option left."""
    size, items, counters = packed.size[0], 0, 0
    for first in range(0, packed.primary, LANES):
        need = board.need_lanes(depth, first)
        roomy = where_positive(need + load(packed.slack, first) - spread(1))
        needed = where_positive(need)
        left = needed | roomy
        while left:
            lane = lowest_bit(left)
            left &= left - 1
            if needed >> lane & 1 or board.next_option(depth, first + lane, -1) >= 0:
                items += 1
                counters += roomy >> lane & 1
                packed.rowed[unsigned(items)] = first + lane
    size.items, size.counters = items, counters
    size.work += 3 * items


@helper
def _fill_rows(packed: Packed, most_rows: int) -> int:
    """Enter each option in the rows of its uses. Return the number of rows."""
    size = packed.size[0]
    words, rows, entries = signed(size.words), signed(size.items) + 1, 0
    for row in range(1, rows):
        _new_row(packed, packed.rowed[unsigned(row)], row, words)
    for k in range(size.options):
        option, bit = packed.options[unsigned(k)], 1 << (k & 31)
        first, stop = packed.starts[unsigned(option)], packed.starts[unsigned(option + 1)]
        entries += stop - first + 2
        for entry in range(first, stop):
            use = signed(packed.uses[unsigned(entry)])
            if not packed.row_of[unsigned(use)]:
                for new in (signed(packed.owner[unsigned(use)]), use):
                    if rows == most_rows:
                        return rows
                    if not packed.row_of[unsigned(new)]:
                        _new_row(packed, new, rows, words)
                        rows += 1
            packed.rows[unsigned(packed.row_of[unsigned(use)] + (k >> 5))] |= bit
    size.work += entries * 3 // 4 + rows * (8 + words // LANES)
    return rows


@helper
def _subtract_colors(packed: Packed, rows: int) -> None:
    """Give each item the options of its colors. Then give each color the item's other options."""
    size = packed.size[0]
    words = signed(size.words)
    for subtracting in range(2):
        for row in range(size.items + 1, rows):
            own = row * stride(words)
            item = packed.row_of[unsigned(packed.owner[unsigned(packed.rowed[unsigned(row)])])]
            if item == own:
                continue
            for word in range(0, words, LANES):
                users, sharers = load(packed.rows, item + word), load(packed.rows, own + word)
                if subtracting:
                    store(packed.rows, own + word, users - sharers)
                else:
                    store(packed.rows, item + word, users | sharers)


@helper
def _finish_items(packed: Packed, board: Any, depth: int, rows: int) -> bool:
    """List each open item's blocks, and enter it in the first node. Return whether all fit."""
    size = packed.size[0]
    words, counters = signed(size.words), 0
    packed.items[0].stop_word = size.item_word
    for word in range(0, words, LANES):
        numbers = spread(word) + lane_numbers()
        store(packed.rows, word, low_bits(spread(size.options) - (numbers << spread(5))))
        store(packed.counting, word, spread(size.counter_word - 1) - numbers >> spread(31))
    for row in range(1, size.items + 1):
        users, item = _list_blocks(packed, row, words), signed(packed.rowed[unsigned(row)])
        start, bit = row * stride(words), 32 * size.item_word + row
        need = board.need_of(depth, item)
        room = need + packed.slack[unsigned(item)]
        if room > 1:  # Choosing it rules out no option, so it gets a second row for that.
            start = _new_row(packed, item, rows, words)
            rows += 1
            most = min(users, packed.deepest - depth + 1)
            if need > 1 or room < most:  # Otherwise it cannot overflow, and its bit will do.
                room = max(need, min(room, most))
                if room > MAX_ROOM:
                    return False
                bit = 32 * size.counter_word + 8 * counters
                counter = packed.counters[unsigned(counters)]
                counter.row, counter.slack, need = row, room - need, room
                counters += 1
        packed.rows[unsigned(start + (bit >> 5))] |= 1 << (bit & 31)
        packed.rows[unsigned(bit >> 5)] |= max(0, need) << (bit & 31)
    size.counters = counters
    size.work += size.items * (8 + 2 * words // LANES)
    return True


@helper
def _list_blocks(packed: Packed, row: int, words: int) -> int:
    """Note where an open item's options are, and return how many they are."""
    first = block = (packed.items[unsigned(row - 1)].stop_block + 3) & -4
    ones = spread(0)
    for word in range(0, words, LANES):
        bits = load(packed.rows, row * stride(words) + word)
        gather(packed.block_lanes, block, spread(word) + lane_numbers() << spread(4), bits)
        block += gather(packed.block_bits, block, bits, bits)
        ones = ones + ones_in(bits)
    store(packed.block_bits, block, spread(0))  # Blocks are read in fours.
    item, options = packed.items[unsigned(row)], signed(sum_of(ones))
    item.first_block, item.stop_block = first, block
    item.first_word = packed.block_lanes[unsigned(first)] >> 4
    item.stop_word = (packed.block_lanes[unsigned(max(first, block - 1))] >> 4) + 1
    item.scattered = options <= min(MAX_SCATTERED, MAX_SCATTERED_IN_WORD * (block - first))
    return options


@helper
def _new_row(packed: Packed, use: int, row: int, words: int) -> int:
    packed.rowed[unsigned(row)], packed.row_of[unsigned(use)] = use, row * stride(words)
    for word in range(0, words, LANES):
        store(packed.rows, row * stride(words) + word, spread(0))
    return row * stride(words)


def _deepest(incidence: Incidence) -> int:
    """A closer bound than `max_depth`, from first items and from items in every option."""
    hi, is_first = np.asarray(incidence.hi), np.zeros(len(incidence.hi), bool)
    is_first[np.asarray(incidence.uses)[np.asarray(incidence.starts)[:-1]]] = True
    is_in_all = incidence.sizes[: len(hi)] == incidence.options
    by_firsts = int(hi[is_first].sum(dtype=np.int64))
    return int(hi[is_in_all].min(initial=min(incidence.max_depth, by_firsts)))


def new_packed(incidence: Incidence) -> Packed:
    lo, hi = np.asarray(incidence.lo), np.asarray(incidence.hi)
    primary = whole_lanes(len(lo))
    options, counters = min(incidence.options, MAX_BITS), int(np.count_nonzero(hi > 1))
    words = min(MAX_BITS // 32, whole_lanes((options + primary + 8 * counters) // 32 + 3))
    rows = len(incidence.owner) + counters + 2
    blocks = min(MAX_TABLE_WORDS, primary * words) + 4 * primary + LANES
    return Packed(
        -(-incidence.options // 64),
        primary,
        _deepest(incidence),
        int(not incidence.exactly_once),
        one_record(SIZE),
        incidence.starts,
        incidence.uses,
        incidence.owner,
        slack=aligned(primary, np.where(hi > 1, hi - lo, -1), rest=-1),
        options=aligned(options + LANES),
        row_of=aligned(len(incidence.owner)),
        rowed=aligned(rows),
        rows=scratch(min(MAX_TABLE_WORDS, rows * (words | LANES)) + LANES),
        counters=np.zeros(counters, COUNTER),
        counting=aligned(words),
        merged_at=aligned(options + LANES),
        merged=scratch(min(MAX_TABLE_WORDS, (options + 1) * words)),
        items=np.zeros(primary + 1, ITEM),
        block_lanes=aligned(blocks),
        block_bits=aligned(blocks),
    )


# Sweeping. Sixteen nodes are a *batch*. A batch is kept while any of its *branches* are on the
# stack, and a branch is one integer: where its parent is, and the option to choose.

MAX_BATCHES = 1 << 31 - BIT_NUMBER_BITS >> 4
MAX_BRANCHES = 1 << 18
FEW_ITEM_WORDS = 2
"""So few items are all ranked, which costs little and finds each dead end at once."""
FORCED = (2 << BIT_NUMBER_BITS) - 1
"""The highest rank of an item with a width of one."""
SOLVED = 1 << 30
"""Above the rank of any item. It stands for row 0, with a width of zero."""


class Sweep(NamedTuple):
    """One thread's working space. Arrays are flat; their shapes are given in brackets."""

    nodes: Int32s
    """[batch, lane, word]"""
    kept: Int32s
    """The batches that have branches on the stack, lowest first. Then the free ones."""
    bases: Int32s
    """[place in `kept`] Where that batch's branches start."""
    branches: Int32s
    turned: Int32s
    """[word, lane] The batch in hand."""
    ranked: Int32s
    """[lane] A node's width, and the row of the item that it branches on."""
    candidates: Int32s
    """The batch's words of options to branch on."""
    firsts: Int32s
    """For each of those words, the branch that its lowest bit would stand for."""
    one_hot: Int32s
    """Zeros, with a one in the middle."""


@helper
def sweep(
    space: Sweep, packed: Packed, words: int, most_nodes: int, most_work: int, listing: bool
) -> tuple[int, int, int]:
    """The solutions, nodes and work. The first is -1 at a limit, or if a listing finds one."""
    size = packed.size[0]
    most_batches = min(MAX_BATCHES, (len(space.nodes) - LANES) // (LANES * words)) - 1
    found = nodes = work = top = kept = reached = batch = 0
    space.kept[0], taken = 0, 1
    for word in range(0, words, LANES):
        store(space.nodes, word, load(packed.rows, word))
    while True:
        start = batch * LANES * words
        for word in range(taken * words, LANES * words, LANES):
            store(space.nodes, start + word, spread(0))  # Spare lanes need nothing.
        for word in range(0, size.used, 4):
            transpose_four(space.nodes, start + word, words, space.turned, word * LANES, LANES)
        if size.counters:
            work += _close_counters(space, packed, start, words)
        ranked, tallies = _rank(space, packed, taken, nodes)
        solved = where_zero(ranked - spread(SOLVED)) & (1 << taken) - 1
        found += popcount(solved)
        store(space.ranked, 0, ranked)
        growing = where_nonzero(ranked >> spread(BIT_NUMBER_BITS) & spread(MAX_BITS - 1))
        growing |= solved if packed.multiple else 0
        work += 30 + 2 * words + (tallies >> 1) + (taken + popcount(growing)) * (1 + (words >> 4))

        space.bases[unsigned(kept)] = base = top
        top = _push_branches(space, packed, batch, growing, top, words)
        kept += top > base
        nodes += top - base
        if (listing and found) or nodes > most_nodes or work > most_work:
            return -1, 0, work
        if kept >= most_batches or top > MAX_BRANCHES:
            return -1, 0, work
        if not top:
            return found, nodes, work

        if kept > reached:
            space.kept[unsigned(kept)] = reached = kept
        batch, taken = signed(space.kept[unsigned(kept)]), min(top, LANES)
        top -= taken
        for lane in range(taken):
            branch = signed(space.branches[unsigned(top + lane)])
            _make_child(space, packed, branch, (batch * LANES + lane) * words, words)
        free = kept
        while kept and space.bases[unsigned(kept - 1)] >= top:
            kept -= 1
        space.kept[unsigned(free)] = space.kept[unsigned(kept)]
        space.kept[unsigned(kept)] = batch


@helper
def _make_child(space: Sweep, packed: Packed, branch: int, child: int, words: int) -> None:
    parent, option = (branch >> BIT_NUMBER_BITS) * words, branch & MAX_BITS - 1
    merged = merged_row(packed, option, words)
    if packed.multiple:  # Later branches do without this option.
        word = option >> 5
        bit = load(space.one_hot, LANES - (word & LANES - 1)) << spread(option & 31)
        place = parent + (word & -LANES)
        store(space.nodes, place, load(space.nodes, place) - bit)
    for word in range(0, words, LANES):
        node = load(space.nodes, parent + word)
        lost = load(packed.merged, merged + word) & (node | load(packed.counting, word))
        store(space.nodes, child + word, node - lost)


@helper
def _push_branches(
    space: Sweep, packed: Packed, batch: int, growing: int, top: int, words: int
) -> int:
    """Push a branch for each live option of each growing node's item. Return the new top."""
    count = _list_candidates(space, packed, batch, growing, words)
    for first in range(0, count, LANES):
        bits, firsts = load(space.candidates, first), load(space.firsts, first)
        while where_nonzero(bits):
            rest = bits & bits - spread(1)
            top += gather(space.branches, top, firsts + bit_number(bits - rest), bits)
            bits = rest
    return top


@helper
def _list_candidates(space: Sweep, packed: Packed, batch: int, growing: int, words: int) -> int:
    """Lay the growing nodes' words of options end to end, and keep those that are not zero."""
    laid = count = 0
    while growing:
        lane = lowest_bit(growing)
        growing &= growing - 1
        node, row = batch * LANES + lane, space.ranked[unsigned(lane)] & MAX_BITS - 1
        item = packed.items[unsigned(row)]
        start, stop = signed(item.first_word), signed(item.stop_word)
        for word in range(start, stop, LANES):
            live = load(space.nodes, node * words + word)
            bits = live & load(packed.rows, row * stride(words) + word)
            firsts = spread((node << BIT_NUMBER_BITS) + 32 * word) + (lane_numbers() << spread(5))
            store(space.candidates, laid + word - start, bits)
            store(space.firsts, laid + word - start, firsts)
        laid += stop - start
    store(space.candidates, laid, spread(0))
    for first in range(0, laid, LANES):
        bits = load(space.candidates, first)
        gather(space.firsts, count, load(space.firsts, first), bits)
        count += gather(space.candidates, count, bits, bits)
    store(space.candidates, count, spread(0))
    return count


@helper
def _rank(space: Sweep, packed: Packed, taken: int, turn: int) -> tuple[Any, int]:
    """For each node in hand, its needed item of least width, or SOLVED. And the blocks read.

    It looks no further once every node has a forced move. It starts at another word each turn,
    since the forced moves near one starting place would soon be used up.
    """
    size, best, tallies = packed.size[0], spread(SOLVED), 0
    words = size.counter_word - size.item_word
    word = size.item_word + (turn % words if words > FEW_ITEM_WORDS else 0)
    for _ in range(words):
        needs = load(space.turned, word * LANES)
        items, needless = signed(union_of(needs)) & 0xFFFFFFFF, spread(-1) - needs
        while items:
            bit = lowest_bit(items)
            items &= items - 1
            row = 32 * (word - size.item_word) + bit
            width, blocks = _options_of(space, packed, row, True)
            unneeded = (needless >> spread(bit) & spread(1)) << spread(2 * BIT_NUMBER_BITS)
            best = minimum(best, width << spread(BIT_NUMBER_BITS) | spread(row) | unneeded)
            tallies += blocks
        if words > FEW_ITEM_WORDS and not where_positive(best - spread(FORCED)) & (1 << taken) - 1:
            break
        word = word + 1 if word + 1 < size.counter_word else size.item_word
    for k in range(size.counters):
        counter = packed.counters[unsigned(k)]
        need = _room(space, packed, k) - spread(counter.slack)
        if where_positive(need):
            one_will_do = not where_positive(need - spread(1))
            options, blocks = _options_of(space, packed, counter.row, one_will_do)
            width = maximum(options - need + spread(1), spread(0))
            unneeded = need - spread(1) >> spread(31) & spread(SOLVED)
            best = minimum(best, width << spread(BIT_NUMBER_BITS) | spread(counter.row) | unneeded)
            tallies += blocks
    return best, tallies


@helper
def _options_of(space: Sweep, packed: Packed, row: int, roughly: bool) -> tuple[Any, int]:
    """For each node in hand, the live options of an open item. And the work of counting them.

    Roughly, the item's words are laid over each other and counted once. That misses few of a few
    scattered options, and never all. A count is right whichever item is branched on.
    """
    item = packed.items[unsigned(row)]
    first, stop, tally = signed(item.first_block), signed(item.stop_block), spread(0)
    if roughly and item.scattered:
        for block in range(first, stop, 4):
            tally = tally | (_live(space, packed, block) | _live(space, packed, block + 1))
            tally = tally | (_live(space, packed, block + 2) | _live(space, packed, block + 3))
        return ones_in(tally), (stop - first >> 1) + 5
    for block in range(first, stop, 2):
        tally = tally + ones_in(_live(space, packed, block))
        tally = tally + ones_in(_live(space, packed, block + 1))
    return tally, stop - first + 5


@helper
def _live(space: Sweep, packed: Packed, block: int) -> Any:
    live = load(space.turned, packed.block_lanes[unsigned(block)])
    return live & spread(packed.block_bits[unsigned(block)])


@helper
def _close_counters(space: Sweep, packed: Packed, start: int, words: int) -> int:
    """Remove the options of the counters that are full. Return the work done."""
    size = packed.size[0]
    for k in range(size.counters):
        item = packed.items[unsigned(packed.counters[unsigned(k)].row)]
        full = _room(space, packed, k) - spread(1) >> spread(31)
        if where_nonzero(full):
            for block in range(item.first_block, item.stop_block):
                place = packed.block_lanes[unsigned(block)]
                lost = _live(space, packed, block) & full
                store(space.turned, place, load(space.turned, place) - lost)
    for word in range(0, size.item_word, LANES):
        for lane in range(0, LANES, 4):
            node = start + lane * words
            transpose_four(
                space.turned, word * LANES + lane, LANES, space.nodes, node + word, words
            )
    return 6 * signed(size.counters) + words


@helper
def _room(space: Sweep, packed: Packed, counter: int) -> Any:
    rooms = load(space.turned, (packed.size[0].counter_word + (counter >> 2)) * LANES)
    return rooms >> spread(8 * (counter & 3)) & spread(MAX_ROOM)


def new_sweep(packed: Packed) -> Sweep:
    batch = LANES * len(packed.counting)
    return Sweep(
        nodes=scratch(min(MAX_TABLE_WORDS, MAX_BATCHES * batch) + LANES),
        kept=aligned(MAX_BATCHES),
        bases=aligned(MAX_BATCHES),
        branches=scratch(MAX_BRANCHES + LANES * (len(packed.options) + 1)),
        turned=aligned(batch),
        ranked=aligned(LANES),
        candidates=aligned(batch + LANES),
        firsts=aligned(batch + LANES),
        one_hot=aligned(2 * LANES, np.arange(2 * LANES) == LANES),
    )


# When to pack and sweep.

MAX_WORK = 10_000_000
"""A sweep cannot pause, so one that takes longer is given up."""
FIRST_LIMIT = 128
"""The most live options to pack, until `_adjust_limit` knows better."""
FIRST_CREDIT = 200_000
"""The work that tries of one size may waste before they have saved any."""

PLAN = record(
    "limit",  # Subproblems with more live options than this are not tried.
    "excess",  # How far recent subtrees were above the size that is aimed at.
    "settled",  # Whether the limit has ever been too high.
    "resumed",  # The walk's work at the end of the latest try.
    "nodes",  # Of the latest try.
    "work",  # Likewise.
)


@helper
class Endgame(NamedTuple):
    """One thread's plan and working space."""

    plan: Annotated[Array, PLAN]
    credit: Int64s
    """[bits in the number of live options] The work that tries saved, minus what they wasted."""
    packed: Packed
    sweep: Sweep

    def worth_trying(self, board: Any, depth: int, work: int) -> bool:
        """However the tries of one size go, they waste at most a 128th of the search's work."""
        options = board.live_options(depth)
        return bool(options <= self.plan[0].limit and self.credit[_bits(options)] + (work >> 7) > 0)

    def solve(
        self, board: Any, depth: int, nodes: int, listing: bool, work: int, node_work: int
    ) -> int:
        """The number of solutions below a node, or -1 if the search must go there itself."""
        plan, size = self.plan[0], self.packed.size[0]
        rows = pack(self.packed, board, depth)
        plan.nodes = plan.work = 0
        aim = 20_000 + 4 * (size.work + min(work - plan.resumed, 8 * size.work))
        most, found = min(MAX_WORK, 8 * aim + (work >> 4)), -1
        if size.words == LANES:  # The commonest length gets code of its own, without loops.
            found, plan.nodes, plan.work = sweep(
                self.sweep, self.packed, LANES, nodes, most, listing
            )
        elif size.words:
            found, plan.nodes, plan.work = sweep(
                self.sweep, self.packed, size.words, nodes, most, listing
            )
        release(self.packed, rows)
        _adjust_limit(self, found >= 0, aim)
        plan.work += size.work
        plan.resumed = work + plan.work
        bits = _bits(size.options)
        self.credit[bits] = min(MAX_WORK, self.credit[bits] + plan.nodes * node_work - plan.work)
        return found


@helper
def _bits(number: int) -> int:
    for shift in (1, 2, 4, 8):
        number |= number >> shift
    return unsigned(popcount(number))


@helper
def _adjust_limit(endgame: Endgame, finished: bool, aim: int) -> None:
    """Small subtrees repay neither packing nor the walk to them. Large ones have long bitsets."""
    plan, options = endgame.plan[0], endgame.packed.size[0].options
    plan.excess += plan.work - aim
    if not finished or plan.excess > 4 * aim:
        plan.limit = max(2, (plan.limit + options) * (15 if finished else 13) // 32)
        plan.excess, plan.settled = 0, 1
    if plan.excess < (-8 if plan.settled else -2) * aim:
        plan.limit = min(MAX_BITS, plan.limit + 1 + (plan.limit >> (4 if plan.settled else 2)))
        plan.excess = 0


def new_endgame(incidence: Incidence) -> Endgame:
    plan, packed = one_record(PLAN), new_packed(incidence)
    plan["limit"] = FIRST_LIMIT
    return Endgame(
        plan, np.full(BIT_NUMBER_BITS + 2, FIRST_CREDIT, np.int64), packed, new_sweep(packed)
    )
