"""The filler's kernel: backtracking that maintains arc consistency, and can pause anywhere.

Slots are the variables, and words their values. `advance` is the whole loop. It narrows the slots
until their crossings agree (AC-3: Mackworth, 1977), chooses a slot by dom/wdeg (Boussemart, Hemery,
Lecoutre and Sais, 2004), and tries its most promising word (Geelen, 1992). On a failure it undoes
the last decision and rules that out. `filler.py` decides when to restart, and what to search.

symbol  what a cell holds: a letter, or in a large alphabet one digit of a letter's number
mask    a set of symbols, as the bits of an integer
word    a number; words of one length are neighbours, best first
block   64 words in a row, so that a set of them is one integer
link    one cell of one slot
step    the unit of work: about one operation on a block
"""

import math
from typing import Annotated, Any, NamedTuple

from wordlace.core.kernels import (
    Array,
    Floats,
    Int32s,
    Int64s,
    UInt8s,
    UInt64s,
    bit_of,
    float_bits,
    helper,
    kernel,
    lowest_bit,
    popcount,
    record,
    short_loops,
    unsigned,
)
from wordlace.puzzles.fill.index import NONE, ONE, Index, Shelf, having_row, merit_of, symbol_of
from wordlace.puzzles.kernel_random import Dice, fraction

NOTHING = -(2**60)
"""Lower than any merit, or sum of merits."""
ENDLESS = 2**62

# What a search does with a slot. A role of 0 or more is a word that the slot must keep.
OPEN, WATCHED, ABSENT = -1, -2, -3
"""Find a word for it; only see that some word still fits it; ignore it."""

# Why a search returned.
PAUSED, FILLED, EXHAUSTED, OUT_OF_ROOM, OUT_OF_NODES = range(5)

# What a row of the trail restores.
CANDIDATES, MASK, TAKEN = range(3)

SLOT = record(
    *Shelf._fields,
    "number",
    "first_link",
    "role",
    "start",  # Its candidates are `run` entries of the stack from here, and `left` words in all.
    "run",
    "left",
    "is_queued",
    "barred",  # A word that it must drop when it is next narrowed, or -1.
    "too_poor",  # Likewise, it must drop the words from this one on.
    "is_tallied",  # Whether `tallies` is true of its candidates.
    "most_weight",  # No less than its weight in dom/wdeg.
    "saved",  # The word last chosen for it, or -1 if that choice failed.
)
LINK = record(
    "slot",
    "cell",
    "partner",  # The cell's other link, or -1.
    "crossing",  # The same, but -1 unless that link's slot is open or watched.
    "lost",  # The symbols that the cell has lost since the slot was last narrowed.
)
DECISION = record("slot", "word", "link", "symbol", "trailed", "top")
"""A slot's word, or with a link of 0 or more its symbol; and how to go back to before that."""
CHANGE = record("kind", "which", "old", "run", "left")
"""A cell's `old` mask, a slot's `old` start with its run and count, or a taken word and opening."""
NOW = record("depth", "top", "trailed", "queued", "active", "failed", "steps", "failures")
"""How much of `decisions`, the stack, `trail`, `queue` and `active` is in use; the work done."""

SlotState = Any
"""A `SLOT` record. It has the fields of its length's `Shelf`, and can stand for that."""


class FillState(NamedTuple):
    """One search. A slot's candidates are its blocks that are not empty, as a run of the stack.

    A run is copied to the top when it first changes after a decision, so going back only resets
    the top and the few numbers on the trail.
    """

    index: Index  # type: ignore[assignment]
    now: Annotated[Any, NOW, 0]
    slots: Annotated[Array, SLOT]
    links: Annotated[Array, LINK]
    masks: Int64s
    """For each cell, the symbols that it may still hold."""
    weights: Floats
    """For each cell, 1 and its share of the failures so far."""
    unused: UInt64s
    """For each block, the words that are allowed and that no slot has taken."""
    openings: UInt8s
    """For each hash of three symbols, how many of the words that are taken start with them."""
    stack_block: Int32s
    stack_bits: UInt64s
    trail: Annotated[Array, CHANGE]
    decisions: Annotated[Array, DECISION]
    active: Int64s
    """The slots that are open or watched."""
    queue: Int64s
    tallies: Annotated[Floats, 2]
    """For each link and symbol, about how many of the slot's candidates have it there."""
    listed: Int64s
    """Scratch, for `list_words`."""
    dice: Dice


class Tactics(NamedTuple):
    """How to search."""

    greed: float = 0.0
    """What one point of merit is worth, against the logarithm of the crossing slots' choices."""
    noise: float = 1.0
    variety: float = 0.0
    """What a word loses for starting as a taken one does. Most near-repeats do that."""
    plenty: int = 300
    """A slot with more candidates than this leaves its cells alone: they would lose little."""
    sample: int = ENDLESS
    """A slot's letters are tallied in about so many candidates. Hard grids need them all."""
    by_cells: bool = False
    """Branch on a cell's symbols, which makes a smaller tree, rather than on a slot's words."""
    resume: bool = False
    """Choose a slot's `saved` word again if it still fits: phase saving."""
    cutoff: int = NOTHING
    """Only fills whose open slots have more merit than this, in all, are wanted."""


# The search


@kernel
def lay_out(state: FillState, spans: Int64s, shelves: Annotated[Int64s, 2], digits: int) -> None:
    """Prepare a new state, from a pattern's spans and each length's `Shelf`.

    Each digit of a letter becomes a cell. The stack starts with every block, whole, so that slots
    of one length share a run until they are narrowed.
    """
    first_links, number = state.masks, 0
    first_links[:], state.weights[:] = -1, 1.0
    for k, slot in enumerate(state.slots):
        start, step = spans[3 * k], spans[3 * k + 2]
        length = (spans[3 * k + 1] - start) // step
        shelf = shelves[min(length, len(shelves) - 1)]
        slot.first_block, slot.blocks, slot.length = shelf[0], shelf[1], length * digits
        slot.having_at, slot.symbols_at = shelf[3], shelf[4]
        slot.number, slot.first_link, slot.saved = k, number, -1
        slot.most_weight = 1 + slot.length
        for position in range(slot.length):
            cell = (start + position // digits * step) * digits + position % digits
            link = state.links[number]
            link.slot, link.cell, link.partner = k, cell, first_links[cell]
            if link.partner >= 0:
                state.links[link.partner].partner = number
            first_links[cell] = number
            number += 1
    for block in range(len(state.unused)):
        state.stack_block[block], state.stack_bits[block] = block, ~NONE


@kernel
def begin(
    state: FillState, masks: Int64s, allowed: UInt64s, roles: Int64s, floor: int, banned: int
) -> None:
    """Start a search. It uses no word with less merit than `floor`, nor the `banned` one."""
    short_loops()
    for cell in range(len(masks)):
        state.masks[cell] = masks[cell]
    for block in range(len(allowed)):
        state.unused[block] = allowed[block] & ~(bit_of(banned) if block == banned >> 6 else NONE)
    now = state.now
    now.depth = now.trailed = now.queued = now.active = now.failed = 0
    now.top = state.decisions[0].top = len(state.unused)
    state.openings[:] = 0
    for slot in state.slots:
        slot.role = word = roles[slot.number]
        if word >= 0:
            _take(state, slot, word)
            for position in range(slot.length):
                cell = _link(state, slot, position).cell
                state.masks[cell] &= 1 << symbol_of(state.index, slot, word, position)
        elif word != ABSENT:
            state.active[now.active] = slot.number
            now.active += 1
    for number in state.active[: now.active]:
        slot = state.slots[number]
        _forget_changes(state, slot)
        slot.start, slot.run, slot.is_tallied = slot.first_block, slot.blocks, False
        slot.left = 64 * slot.blocks + 1  # More than it has, so narrowing counts as a change.
        slot.too_poor = _first_poorer(state, slot, floor)
        _enqueue(state, slot)
        for position in range(slot.length):
            link = _link(state, slot, position)
            link.lost = ((1 << state.index.radix) - 1) & ~state.masks[link.cell]
            role = roles[state.links[link.partner].slot] if link.partner >= 0 else ABSENT
            link.crossing = link.partner if WATCHED <= role <= OPEN else -1


@kernel
def advance(
    state: FillState, tactics: Tactics, steps: int, nodes: int, failures: int, words: Int64s
) -> tuple[int, int, int, int]:
    """Search on for so much more. Say why it stopped, and how much of each it used.

    When it is `FILLED`, `words` has the word of each open slot. The next call looks for another.
    """
    now, outcome, decided = state.now, PAUSED, 0
    now.steps = now.failures = 0
    must_bound = tactics.cutoff != NOTHING
    while outcome == PAUSED and now.steps < steps and now.failures < failures:
        if _is_out_of_room(state):
            outcome = OUT_OF_ROOM
        elif now.failed and now.depth == 0:
            outcome = EXHAUSTED
        elif now.failed:
            _backtrack(state)
        elif must_bound:
            _drop_poor_words(state, tactics.cutoff)
            must_bound = False
        elif now.queued:
            _revise(state, _dequeue(state), tactics.plenty)
            must_bound = tactics.cutoff != NOTHING and not now.queued
        else:
            number = _dom_wdeg_slot(state, tactics)
            if number < 0:
                _read_fill(state, words)
                outcome, now.failed = FILLED, True
            elif decided == nodes:
                outcome = OUT_OF_NODES
            else:
                _decide(state, tactics, state.slots[number])
                decided += 1
    return outcome, now.steps, decided, now.failures


@kernel
def list_candidates(state: FillState, slot: int) -> int:
    """Put a slot's candidates in `listed`, best first, and say how many they are."""
    return _list_words(state, state.slots[slot])


@helper
def _link(state: FillState, slot: SlotState, position: int) -> Any:
    return state.links[unsigned(slot.first_link + position)]


@helper
def _active(state: FillState, k: int) -> SlotState:
    return state.slots[unsigned(state.active[unsigned(k)])]


@helper
def _best_word(state: FillState, slot: SlotState) -> int:
    at = unsigned(slot.start)
    return int(state.stack_block[at] * 64 + lowest_bit(state.stack_bits[at]))


@helper
def _opening(state: FillState, slot: SlotState, word: int) -> int:
    key = 0
    for position in range(3):
        key = 29 * key + symbol_of(state.index, slot, word, min(position, slot.length - 1))
    return unsigned(key & len(state.openings) - 1)


@helper
def _take(state: FillState, slot: SlotState, word: int) -> None:
    state.unused[unsigned(word >> 6)] &= ~bit_of(word)
    state.openings[_opening(state, slot, word)] += 1


@helper
def _read_fill(state: FillState, words: Int64s) -> None:
    for slot in state.slots:
        words[slot.number] = _best_word(state, slot) if slot.role == OPEN else slot.role


@helper
def _is_out_of_room(state: FillState) -> bool:
    """Whether one more step might overrun the stack or the trail."""
    return bool(
        state.now.top + len(state.unused) >= len(state.stack_bits)
        or state.now.trailed + len(state.links) + 2 >= len(state.trail)
    )


@helper
def _decide(state: FillState, tactics: Tactics, slot: SlotState) -> None:
    short_loops()
    now = state.now
    now.depth += 1
    decision = state.decisions[unsigned(now.depth)]
    decision.trailed, decision.top = now.trailed, now.top
    decision.link = _tightest_link(state, tactics) if tactics.by_cells else -1
    if decision.link >= 0:
        decision.symbol = _most_promising_symbol(state, tactics, decision.link)
        _restrict(state, state.links[decision.link], 1 << decision.symbol, True)
        return
    decision.slot = slot.number
    decision.word = slot.saved = _most_promising_word(state, tactics, slot)
    for position in range(slot.length):
        symbol = symbol_of(state.index, slot, decision.word, position)
        _restrict(state, _link(state, slot, position), 1 << symbol, True)


@helper
def _backtrack(state: FillState) -> None:
    """Go back to before the last decision, and rule it out."""
    short_loops()
    now = state.now
    for number in state.queue[: now.queued]:
        _forget_changes(state, state.slots[unsigned(number)])
    decision = state.decisions[unsigned(now.depth)]
    for k in range(now.trailed - 1, decision.trailed - 1, -1):
        change = state.trail[unsigned(k)]
        if change.kind == MASK:
            state.masks[unsigned(change.which)] = change.old
        elif change.kind == CANDIDATES:
            slot = state.slots[unsigned(change.which)]
            slot.start, slot.run, slot.left = change.old, change.run, change.left
            slot.is_tallied = False
        else:
            state.unused[unsigned(change.which >> 6)] |= bit_of(change.which)
            state.openings[unsigned(change.old)] -= 1
    now.trailed, now.top = decision.trailed, decision.top
    now.queued = now.failed = 0
    now.depth -= 1
    if decision.link >= 0:
        _restrict(state, state.links[decision.link], ~(1 << decision.symbol), True)
    else:
        slot = state.slots[decision.slot]
        slot.barred, slot.saved = decision.word, -1
        _enqueue(state, slot)


@helper
def _remember(state: FillState, kind: int, which: int, old: int, run: int, left: int) -> None:
    change = state.trail[unsigned(state.now.trailed)]
    change.kind, change.which, change.old, change.run, change.left = kind, which, old, run, left
    state.now.trailed += 1


@helper
def _drop_poor_words(state: FillState, cutoff: int) -> None:
    """Queue the slots with words too poor for a fill that beats the cutoff; or fail."""
    short_loops()
    now, merits, slack = state.now, state.index.merits, -cutoff - 1
    for k in range(now.active):
        slot = _active(state, k)
        if slot.role == OPEN and slot.run:
            slack += merits[unsigned(_best_word(state, slot))]
    now.steps += 8 * now.active
    if slack < 0:
        now.failed = True
        now.failures += 1
        return
    for k in range(now.active):
        slot = _active(state, k)
        if slot.role == OPEN and slot.run:
            least = merits[unsigned(_best_word(state, slot))] - slack
            if merits[unsigned(_worst_word(state, slot))] < least:
                slot.too_poor = min(slot.too_poor, _first_poorer(state, slot, least))
                _enqueue(state, slot)


@helper
def _worst_word(state: FillState, slot: SlotState) -> int:
    last = unsigned(slot.start + slot.run - 1)
    bits = state.stack_bits[last]
    for shift in (1, 2, 4, 8, 16, 32):
        bits |= bits >> unsigned(shift)
    return int(state.stack_block[last] * 64 + popcount(bits) - 1)


@helper
def _first_poorer(state: FillState, slot: SlotState, merit: int) -> int:
    """The first word of the slot's length with less merit than this, by bisection."""
    low, high = 64 * slot.first_block, 64 * (slot.first_block + slot.blocks)
    while low < high and merit != NOTHING:
        middle = (low + high) >> 1
        is_poorer = merit_of(state.index, middle) < merit
        low, high = (low, middle) if is_poorer else (middle + 1, high)
    return int(high)


# Arc consistency


SPARSE = 3
"""With fewer words than this to a block, reading each word beats asking about each symbol."""
VAST, FEW_SYMBOLS = 30, 3
"""A slot with so many times `plenty` is not narrowed until a cell has so few symbols left."""
QUEUE_WINDOW = 64
"""How many queued slots are compared. More would find a smaller one, but take longer to."""


@helper
def _enqueue(state: FillState, slot: SlotState) -> None:
    if not slot.is_queued:
        slot.is_queued = True
        state.queue[unsigned(state.now.queued)] = slot.number
        state.now.queued += 1


@helper
def _dequeue(state: FillState) -> SlotState:
    """The smallest of the slots that were queued last: it is quick to narrow, and soonest fails."""
    short_loops()
    queue, last = state.queue, state.now.queued - 1
    pick, fewest = last, ENDLESS
    for k in range(max(0, last - QUEUE_WINDOW), last + 1):
        left = state.slots[unsigned(queue[unsigned(k)])].left
        if left < fewest:
            pick, fewest = k, left
    slot = state.slots[unsigned(queue[unsigned(pick)])]
    queue[unsigned(pick)], state.now.queued = queue[unsigned(last)], last
    return slot


@helper
def _forget_changes(state: FillState, slot: SlotState) -> None:
    short_loops()
    slot.is_queued, slot.barred, slot.too_poor = False, -1, ENDLESS
    for position in range(slot.length):
        _link(state, slot, position).lost = 0


@helper
def _restrict(state: FillState, link: Any, mask: int, tell_own: bool) -> None:
    """Leave a link's cell only these symbols, and queue the slots that do not know it yet."""
    before = state.masks[unsigned(link.cell)]
    lost = before & ~mask
    if lost:
        _remember(state, MASK, link.cell, before, 0, 0)
        state.masks[unsigned(link.cell)] = before & mask
        if tell_own:
            link.lost |= lost
            _enqueue(state, state.slots[unsigned(link.slot)])
        if link.crossing >= 0:
            other = state.links[unsigned(link.crossing)]
            other.lost |= lost
            _enqueue(state, state.slots[unsigned(other.slot)])


@helper
def _revise(state: FillState, slot: SlotState, plenty: int) -> None:
    """Bring a queued slot up to date, and its cells with it. It fails if no word is left."""
    short_loops()
    now, source = state.now, slot.start
    is_shared = source < state.decisions[unsigned(now.depth)].top
    if is_shared:
        _remember(state, CANDIDATES, slot.number, source, slot.run, slot.left)
        slot.start = now.top
    while slot.run and state.stack_block[unsigned(source + slot.run - 1)] * 64 >= slot.too_poor:
        slot.run -= 1
    for position in range(slot.length):
        if _link(state, slot, position).lost:
            _drop_misspelled(state, slot, position, source)
            source = slot.start
    left = _drop_unavailable(state, slot, source)
    if is_shared:
        now.top += slot.run
    if left == 0:
        _add_weight(state, slot)
    elif left != slot.left:
        slot.left, slot.is_tallied = left, False
        if left <= plenty:
            _restrict_cells(state, slot, plenty)
        if left == 1:
            word = _best_word(state, slot)
            _remember(state, TAKEN, word, _opening(state, slot, word), 0, 0)
            _take(state, slot, word)
    _forget_changes(state, slot)


@helper
def _drop_misspelled(state: FillState, slot: SlotState, position: int, source: int) -> None:
    """Write the slot's run from one at `source`, without the words that have a lost symbol here."""
    link, having = _link(state, slot, position), state.index.having
    kept, lost = state.masks[unsigned(link.cell)], link.lost
    few, flip = (kept, NONE) if popcount(kept) <= popcount(lost) else (lost, ~NONE)
    row, stride, end = having_row(state.index, slot, position, 0), slot.blocks, slot.start
    state.now.steps += slot.run * (1 + popcount(few))
    for k in range(source, source + slot.run):
        block, spelled, rest = state.stack_block[unsigned(k)], NONE, few
        while rest:
            spelled |= having[unsigned(row + lowest_bit(rest) * stride + block)]
            rest &= rest - 1
        bits = state.stack_bits[unsigned(k)] & (spelled ^ flip)
        state.stack_block[unsigned(end)], state.stack_bits[unsigned(end)] = block, bits
        end += bits != 0
    slot.run = end - slot.start


@helper
def _drop_unavailable(state: FillState, slot: SlotState, source: int) -> int:
    """Likewise, without the words that are taken, barred or too poor. Count those that are left."""
    barred, too_poor, end, left = slot.barred, slot.too_poor, slot.start, 0
    state.now.steps += 30 + slot.run
    for k in range(source, source + slot.run):
        block = state.stack_block[unsigned(k)]
        bits = state.stack_bits[unsigned(k)] & state.unused[unsigned(block)]
        if block == barred >> 6:
            bits &= ~bit_of(barred)
        if block == too_poor >> 6:
            bits &= bit_of(too_poor) - ONE
        state.stack_block[unsigned(end)], state.stack_bits[unsigned(end)] = block, bits
        end += bits != 0
        left += popcount(bits)
    slot.run = end - slot.start
    return left


@helper
def _add_weight(state: FillState, slot: SlotState) -> None:
    """A slot has no word left. The cells whose losses did that share one unit of weight."""
    short_loops()
    causes = 0
    for position in range(slot.length):
        causes += _link(state, slot, position).lost != 0
    for position in range(slot.length):
        link = _link(state, slot, position)
        if link.lost:
            state.weights[unsigned(link.cell)] += 1 / causes
            if link.partner >= 0:
                state.slots[unsigned(state.links[unsigned(link.partner)].slot)].most_weight += 1
    slot.most_weight += 1
    state.now.failed = True
    state.now.failures += 1


@helper
def _restrict_cells(state: FillState, slot: SlotState, plenty: int) -> None:
    """Take from each of a slot's cells the symbols that none of its candidates has there."""
    short_loops()
    steps = words = _list_words(state, slot) if slot.left <= SPARSE * slot.run + 16 else 0
    for position in range(slot.length):
        link = _link(state, slot, position)
        missing = rest = state.masks[unsigned(link.cell)]
        if popcount(missing) == 1:
            continue
        for k in range(words):
            missing &= ~(1 << symbol_of(state.index, slot, state.listed[unsigned(k)], position))
            steps += 1
            if not missing:
                break
        while rest and not words:
            row = having_row(state.index, slot, position, lowest_bit(rest))
            for k in range(slot.start + slot.run - 1, slot.start - 1, -1):
                having = state.index.having[unsigned(row + state.stack_block[unsigned(k)])]
                steps += 1
                if having & state.stack_bits[unsigned(k)]:
                    missing ^= rest & -rest
                    break
            rest &= rest - 1
        if _is_worth_telling(state, link, ~missing, plenty):
            _restrict(state, link, ~missing, False)
    state.now.steps += steps


@helper
def _is_worth_telling(state: FillState, link: Any, mask: int, plenty: int) -> bool:
    """A vast slot is slow to narrow by several symbols, and would still have words to spare."""
    if link.crossing < 0 or popcount(state.masks[unsigned(link.cell)] & mask) <= FEW_SYMBOLS:
        return True
    crossing = state.slots[unsigned(state.links[unsigned(link.crossing)].slot)]
    return bool(crossing.left // VAST <= plenty)


@helper
def _list_words(state: FillState, slot: SlotState) -> int:
    count = 0
    for k in range(slot.start, slot.start + slot.run):
        first, bits = state.stack_block[unsigned(k)] * 64, state.stack_bits[unsigned(k)]
        while bits:
            state.listed[unsigned(count)] = first + lowest_bit(bits)
            count += 1
            bits &= bits - ONE
    return count


# Variable and value ordering


IDLE_WEIGHT = 0.01
"""The weight of a slot whose crossings are all decided. The lower it is, the longer that waits."""


@helper
def _is_undecided(state: FillState, link: Any) -> bool:
    """Whether an active slot crosses here, and the cell still has a choice to make."""
    return bool(link.crossing >= 0 and popcount(state.masks[unsigned(link.cell)]) > 1)


@helper
def _dom_wdeg_slot(state: FillState, tactics: Tactics) -> int:
    """The open slot with the fewest candidates for the weight of its cells (dom/wdeg); or -1.

    A slot whose crossings are all decided can usually wait. After a stall it may not, since
    many that wait can hide that they all need the same few words.
    """
    short_loops()
    pick, least = -1, math.inf
    for k in range(state.now.active):
        slot = _active(state, k)
        if slot.left < least * slot.most_weight and slot.left > 1 and slot.role == OPEN:
            weight = 1.0 if tactics.resume else IDLE_WEIGHT
            for position in range(slot.length):
                link = _link(state, slot, position)
                if _is_undecided(state, link):
                    weight += state.weights[unsigned(link.cell)]
                elif link.partner < 0:  # Other slots can still take its words.
                    weight += state.weights[unsigned(link.cell)] - 1
            if slot.left < least * weight:
                pick, least = slot.number, slot.left / weight
    state.now.steps += 6 * state.now.active
    return pick


@helper
def _most_promising_word(state: FillState, tactics: Tactics, slot: SlotState) -> int:
    """The candidate that best joins merit, many choices for the crossing slots, and luck."""
    short_loops()
    for k in range(slot.start, slot.start + slot.run * tactics.resume):
        if state.stack_block[k] == slot.saved >> 6 and state.stack_bits[k] & bit_of(slot.saved):
            return int(slot.saved)
    for number in range(slot.first_link, slot.first_link + slot.length):
        link, tallies = state.links[unsigned(number)], state.tallies[unsigned(number)]
        if _is_undecided(state, link):
            _tally(state, tactics, link.crossing, tallies)
        else:
            tallies[:] = 1.0
    slot.is_tallied = False  # They are its crossings'.
    pick, most, words = -1, -math.inf, _list_words(state, slot)
    state.now.steps += (words + 40) * slot.length
    for word in state.listed[:words]:
        choices = 1.0
        for position in range(slot.length):
            symbol = symbol_of(state.index, slot, word, position)
            choices *= state.tallies[unsigned(slot.first_link + position), unsigned(symbol)]
        worth = _rough_log(choices) + tactics.greed * merit_of(state.index, word)
        if worth + tactics.noise >= most:
            worth += tactics.noise * fraction(state.dice)
            worth -= tactics.variety * (state.openings[_opening(state, slot, word)] > 0)
            if worth > most:
                pick, most = word, worth
    return pick


@helper
def _rough_log(number: float) -> float:
    """The natural logarithm to within 0.06, plus a constant: a float's bits are about that."""
    return float_bits(number) * (0.693 / 2**52)


@helper
def _tightest_link(state: FillState, tactics: Tactics) -> int:
    """A link of the cell where the fewest pairs of candidates cross; or -1."""
    short_loops()
    for k in range(state.now.active):
        slot = _active(state, k)
        for number in range(slot.first_link, slot.first_link + slot.length):
            if not slot.is_tallied and _is_undecided(state, state.links[unsigned(number)]):
                _tally(state, tactics, number, state.tallies[unsigned(number)])
        slot.is_tallied = True
    pick, least = -1, math.inf
    for k in range(state.now.active):
        slot = _active(state, k)
        for number in range(slot.first_link, slot.first_link + slot.length):
            link = state.links[unsigned(number)]
            if link.crossing > number and _is_undecided(state, link):
                pairs, rest = 0.0, state.masks[unsigned(link.cell)]
                state.now.steps += 4 + popcount(rest)
                while rest:
                    pairs += _pairs(state, number, lowest_bit(rest))
                    rest &= rest - 1
                if pairs < least:
                    pick, least = number, pairs
    return pick


@helper
def _most_promising_symbol(state: FillState, tactics: Tactics, link: int) -> int:
    pick, most, rest = -1, -1.0, state.masks[state.links[link].cell]
    while rest:
        worth = _pairs(state, link, lowest_bit(rest)) * (1 + tactics.noise * fraction(state.dice))
        if worth > most:
            pick, most = lowest_bit(rest), worth
        rest &= rest - 1
    return pick


@helper
def _pairs(state: FillState, link: int, symbol: int) -> float:
    own, other, at = (
        unsigned(link),
        unsigned(state.links[unsigned(link)].crossing),
        unsigned(symbol),
    )
    return float(state.tallies[own, at] * state.tallies[other, at])


@helper
def _tally(state: FillState, tactics: Tactics, number: int, tallies: Floats) -> None:
    """Count the candidates that have each symbol at a link, by symbols or by words if quicker."""
    link = state.links[unsigned(number)]
    slot, rest = state.slots[unsigned(link.slot)], state.masks[unsigned(link.cell)]
    position, steps = number - slot.first_link, popcount(rest) * (slot.run + 2)
    if steps > 3 * min(slot.left, tactics.sample):
        _tally_words(state, tactics, slot, position, tallies)
        return
    state.now.steps += steps
    while rest:
        row, count = having_row(state.index, slot, position, lowest_bit(rest)), 0
        for k in range(slot.start, slot.start + slot.run):
            having = state.index.having[unsigned(row + state.stack_block[unsigned(k)])]
            count += popcount(having & state.stack_bits[unsigned(k)])
        tallies[unsigned(lowest_bit(rest))] = count
        rest &= rest - 1


@helper
def _tally_words(
    state: FillState, tactics: Tactics, slot: SlotState, position: int, tallies: Floats
) -> None:
    """Read the words of a sample, and scale that up.

    A word counts for less the poorer it is, so that the choices that are left are good ones.
    """
    short_loops()
    sample = min(slot.left, tactics.sample)
    stride = 1 + (slot.run - 1) // sample
    most = 64 if sample == slot.left else 1 + sample // slot.run
    tallies[:] = (slot.left - sample) / (8 * sample)  # A sample may miss a symbol.
    best = merit_of(state.index, _best_word(state, slot))
    for k in range(slot.start, slot.start + slot.run, stride):
        first, bits = state.stack_block[unsigned(k)] * 64, state.stack_bits[unsigned(k)]
        taken = min(most, popcount(bits))
        worse = tactics.greed * (best - merit_of(state.index, first + lowest_bit(bits)))
        share = stride * popcount(bits) / (taken * (1 + worse * worse))
        for _ in range(taken):
            symbol = symbol_of(state.index, slot, first + lowest_bit(bits), position)
            tallies[unsigned(symbol)] += share
            bits &= bits - ONE
    state.now.steps += 20 + 3 * sample
