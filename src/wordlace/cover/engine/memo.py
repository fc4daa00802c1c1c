"""Memoisation, as in Knuth's DLX6: the counts of subproblems, in a table that all threads share.

A subproblem is what the items still need and which options are live. Counts are *limbs* of 62
bits, least first, so they have no limit. Each depth pays for its lookups from its own credit,
which its hits refill. A depth that does not hit gets only a trickle, and so backs off.
"""

import sys
from threading import Lock
from typing import Annotated, Any, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Int32s,
    Int64s,
    begin_writing,
    end_writing,
    helper,
    short_loops,
    version_of,
)
from wordlace.core.lanes import LANES, aligned, load, maximum, spread, where_nonzero, whole_lanes
from wordlace.cover.engine.boards import Incidence

MAX_BYTES = (256 if sys.maxsize >> 32 else 32) << 20
"""WebAssembly has 32 bits, and pays at once for memory that others touch only as it fills."""
MAX_KEY_WORDS = 1 << 15
"""A problem with longer keys has no memo, since too few of them would fit."""
MAX_PATH_WORDS = 1 << 21
"""Room for the keys of the nodes on the path. With less, more deep nodes are searched twice."""
FIRST_LOOKUPS = 200
"""A depth may miss this often at first. More finds rare hits, and wastes time where none come."""
UNVISITED = -1 << 62
"""A depth's credit until the search first backs out of it. A straight descent gains nothing."""

LIMB_BITS = 62
LIMB = (1 << LIMB_BITS) - 1

COST, KEY = 1, 2
"""A row of the table is its seqlock, the work that it saves, its key and then its count."""


@helper
class Memo(NamedTuple):
    """One thread's view of the table, and what it holds of the nodes on its path.

    Those are in a ring of *slots*, where the deepest nodes displace the others. A displaced node is
    not remembered, so it is searched once more: a long path costs time, but no more than twice.
    """

    table: Annotated[Int64s, 2]
    mask: int
    """The rows in use, less two: a key may be in either of two neighbouring rows."""
    least_needs: Int32s
    """[item] The least need that a key tells apart from those below it."""
    planes: int
    """The bits that a need takes."""
    live_words: int
    lookup_work: int
    """The work of one lookup."""
    first_credit: int
    credit: Int64s
    """[depth] It is empty if there is no memo."""
    holders: Int64s
    """[slot] The depth of the node that has it."""
    keys: Annotated[Int64s, 2]
    """[slot] That node's key."""
    homes: Int64s
    """[slot] The hash of that key."""
    before: Annotated[Int64s, 2]
    """[slot] The total as it was on entering that node."""

    def worth_asking(self, depth: int) -> bool:
        return depth < len(self.credit) and self.credit[depth] > 0

    def earn(self, depth: int, work: int) -> None:
        if depth < len(self.credit):
            credit = self.credit[depth]
            self.credit[depth] = self.first_credit if credit == UNVISITED else credit + work

    def recall(self, board: Any, depth: int, total: Array) -> int:
        """Add the node's count to the total if it is known. Return the work saved, or 0."""
        short_loops()
        slot = depth & len(self.holders) - 1
        self.holders[slot], key, count = depth, self.keys[slot], self.before[slot]
        _write_key(self, board, depth, key)
        self.homes[slot] = home = _hash(key)
        self.credit[depth] -= self.lookup_work
        saved = _read(self.table[home & self.mask], key, count)
        if not saved:
            saved = _read(self.table[(home & self.mask) + 1], key, count)
        if saved:
            carry = 0
            for limb in range(len(total)):
                carry += total[limb] + count[limb]
                total[limb], carry = carry & LIMB, carry >> LIMB_BITS
            self.credit[depth] = min(self.credit[depth] + saved, self.lookup_work << 16)
        else:
            for limb in range(len(total)):
                count[limb] = total[limb]
        return saved

    def remember(self, depth: int, total: Array, cost: int, listing: bool) -> bool:
        """Store a finished node. The first row keeps the dearer entry, the second the latest."""
        short_loops()
        slot = depth & len(self.holders) - 1
        key, before, home = self.keys[slot], self.before[slot], self.homes[slot] & self.mask
        # A listing must visit every solution, so it remembers only dead ends. One limb tells them.
        if self.holders[slot] != depth or (listing and total[0] != before[0]):
            return False
        row = self.table[home + (self.table[home, COST] > cost)]
        version = version_of(row)
        if begin_writing(row, version):
            row[COST] = cost
            for word in range(len(key)):
                row[KEY + word] = key[word]
            borrow = 0
            for limb in range(len(total)):
                borrow += total[limb] - before[limb]
                row[KEY + len(key) + limb], borrow = borrow & LIMB, borrow >> LIMB_BITS
            end_writing(row, version)
        return True


@helper
def trickle_for(depth: int) -> int:
    """Each depth earns its work shifted right by so many bits, so all earn under a 16th."""
    bits = 8
    while 16 * depth >> bits > 0:
        bits += 1
    return bits


@helper
def _write_key(memo: Memo, board: Any, depth: int, key: Array) -> None:
    for word in range(memo.live_words):
        key[word] = board.live_word(depth, word)
    place, packed = memo.live_words * 64, 0
    for plane in range(memo.planes):
        for item in range(0, len(memo.least_needs), LANES):
            need = maximum(board.need_lanes(depth, item), load(memo.least_needs, item))
            bits = where_nonzero(need & spread(1 << plane))
            packed = (packed << LANES if place & 63 else 0) | bits
            key[place >> 6] = packed
            place += LANES


@helper
def _hash(key: Array) -> int:
    mixed = 0
    for word in range(len(key)):
        mixed = (mixed ^ key[word]) * 0x2545F4914F6CDD1D
        mixed ^= (mixed >> 32) & 0xFFFFFFFF
    return mixed * 0x2545F4914F6CDD1D >> 32


@helper
def _read(row: Array, key: Array, count: Array) -> int:
    """Copy out the count if the row holds this key. Return its cost, or 0."""
    short_loops()
    version = version_of(row)
    # Keys are compared whole: equal hashes once in 2**32 would miscount.
    for word in range(len(key)):
        if row[KEY + word] != key[word]:
            return 0
    for limb in range(len(count)):
        count[limb] = row[KEY + len(key) + limb]
    cost = row[COST]
    return cost if version & 1 == 0 and version_of(row) == version else 0


class MemoTable:
    """The shared table. Memory is touched only as the rows in use grow, up to `MAX_BYTES`."""

    def __init__(self, incidence: Incidence, wanted: bool) -> None:
        lo, hi = np.asarray(incidence.lo), np.asarray(incidence.hi)
        # With only plain primary items, the needs alone tell which options are live.
        simple = len(incidence.owner) == len(lo) and incidence.exactly_once
        self.live_words = 0 if simple else -(-incidence.options // 64)
        self.planes = max(1, int(hi.max(initial=0)).bit_length())
        # Once an item is satisfied, its room matters only if the live options cannot tell it.
        told = (hi <= 1) | (hi >= incidence.sizes[: len(lo)])
        self.least_needs = aligned(whole_lanes(len(lo)), np.where(told, 0, lo - hi))
        self.key_words = self.live_words + -(-self.planes * len(self.least_needs) // 64)
        fits = wanted and self.key_words <= MAX_KEY_WORDS
        self.depths = incidence.max_depth + 1 if fits else 0
        self.slots = (
            1 << min(2 * self.depths + 1, MAX_PATH_WORDS // self.key_words + 1).bit_length() - 1
        )
        self._lock, self._limbs = Lock(), 0
        self.widen(2)

    def widen(self, limbs: int) -> None:
        """Make room for counts of this many limbs. A new table starts empty."""
        with self._lock:
            if limbs > self._limbs:
                width = KEY + self.key_words + limbs
                rows = 1 << (MAX_BYTES // (8 * width)).bit_length() - 1 if self.depths else 0
                self._table = np.zeros((max(2, rows), width), np.int64)
                self._limbs, self._rows, self._stored = limbs, min(1024, len(self._table)), 0

    def view(self, old: Memo | None, stored: int = 0) -> Memo:
        """A thread's view of the table as it is now, after the thread `stored` so many entries."""
        with self._lock:
            self._stored += stored
            while self._stored > self._rows and self._rows < len(self._table):
                self._rows *= 2  # Half of the entries are now misplaced, and will be overwritten.
            table, mask, limbs = self._table, self._rows - 2, self._limbs
        if old is None:
            lookup_work = 100 + 3 * self.key_words
            return Memo(
                table,
                mask,
                self.least_needs,
                self.planes,
                self.live_words,
                lookup_work,
                first_credit=min(FIRST_LOOKUPS * lookup_work, 8 * lookup_work + 200_000),
                credit=np.full(self.depths, UNVISITED, np.int64),
                holders=np.zeros(self.slots, np.int64),
                keys=np.zeros((self.slots, self.key_words), np.int64),
                homes=np.zeros(self.slots, np.int64),
                before=np.zeros((self.slots, limbs), np.int64),
            )
        return old._replace(table=table, mask=mask, before=with_limbs(old.before, limbs))


def with_limbs(counts: Array, limbs: int) -> Array:
    """The same counts in at least so many limbs."""
    if counts.shape[-1] >= limbs:
        return counts
    wider = np.zeros((*counts.shape[:-1], limbs), np.int64)
    wider[..., : counts.shape[-1]] = counts
    return wider
