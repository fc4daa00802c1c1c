"""The search for a second solution of a fill-in. It shares no code with what places the words.

It maintains arc consistency, and branches by dom/wdeg (Boussemart and others, 2004). Slots and
words have the same numbers, so the known solution puts each word in its own slot. That word is
tried first, which finds the solutions that swap only a few words early.

Sets of words are bits, in *chunks* of 64.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

import numpy as np

from wordlace.core.errors import GaveUp
from wordlace.core.kernels import (
    Flags,
    Int64s,
    UInt64s,
    bit_of,
    count_ones,
    helper,
    kernel,
    lowest_bit,
    popcount,
    unsigned,
)
from wordlace.core.run import tick
from wordlace.letters import Cell, Letter
from wordlace.puzzles.slots import Slot

_NONE, _FOUND, _UNKNOWN = range(3)
_WORK_IN_A_CALL = 100_000  # Nodes times slots.


class FillInSearch(NamedTuple):
    letters: Annotated[Int64s, 2]  # [word, k]
    having: Annotated[UInt64s, 3]  # [k, letter, chunk]: the words with that kth letter
    crossers: Annotated[Int64s, 3]  # [slot, k]: the other slot and its own k there, or -1
    candidates: Annotated[UInt64s, 3]  # [depth, slot, chunk]
    decided: Int64s  # [depth]: the slot that was branched on
    changed: Flags  # [slot]: it has lost candidates since it was last followed up
    failures: Int64s  # [slot]
    depth: Int64s  # [0]


class FillIn:
    """A solved fill-in, prepared for searches with different givens."""

    def __init__(self, slots: Iterable[Slot], letters: Mapping[Cell, Letter]) -> None:
        self.slots = sorted(slots)  # A proof takes the same steps however the slots were listed.
        count, longest = len(self.slots), max(map(len, self.slots))
        codes = {letter: code for code, letter in enumerate(sorted(set(letters.values())))}
        self._letters = np.zeros((count, longest), np.int64)
        self._having = np.zeros((longest, len(codes), -(-count // 64)), np.uint64)
        self._crossers = np.full((count, longest, 2), -1, np.int64)
        self._through: defaultdict[Cell, list[tuple[int, int]]] = defaultdict(list)
        by_length = np.zeros((longest + 1, self._having.shape[2]), np.uint64)
        for slot, cells in enumerate(self.slots):
            chunk, bit = slot // 64, np.uint64(1 << slot % 64)
            by_length[len(cells), chunk] |= bit
            for k, cell in enumerate(cells):
                self._letters[slot, k] = code = codes[letters[cell]]
                self._having[k, code, chunk] |= bit
                for other in self._through[cell]:
                    self._crossers[slot, k], self._crossers[other] = other, (slot, k)
                self._through[cell].append((slot, k))
        self._alike = by_length[[len(cells) for cells in self.slots]]

    def second_solution(self, givens: Iterable[Cell], nodes: int) -> dict[Slot, Slot]:
        """Each slot that holds another word in some second solution, with that word's own slot.

        It is empty if the solution is unique. Raises `GaveUp` after about so many nodes.
        """
        count = len(self.slots)
        search = FillInSearch(
            letters=self._letters,
            having=self._having,
            crossers=self._crossers,
            candidates=np.empty((count + 1, *self._alike.shape), np.uint64),
            decided=np.zeros(count, np.int64),
            changed=np.ones(count, np.bool_),
            failures=np.ones(count, np.int64),
            depth=np.zeros(1, np.int64),
        )
        search.candidates[0] = self._alike
        for cell in givens:
            for slot, k in self._through[cell]:
                search.candidates[0, slot] &= self._having[k, self._letters[slot, k]]
        stride = min(nodes, 1 + _WORK_IN_A_CALL // count)
        for _ in range(0, nodes, stride):
            if (outcome := advance(search, stride)) == _NONE:
                return {}
            if outcome == _FOUND:
                pairs = zip(self.slots, search.decided.tolist(), strict=True)
                return {slot: self.slots[word] for slot, word in pairs if slot != self.slots[word]}
            tick()
        raise GaveUp("Gave up proving that the fill-in has one solution. Give more letters.")


@kernel
def advance(s: FillInSearch, nodes: int) -> int:
    """Visit up to so many nodes. On `_FOUND`, `decided` holds the word in each slot."""
    for _ in range(nodes):
        sets = s.candidates[s.depth[0]]
        if _propagate(s, sets):
            slot = _dom_wdeg(s, sets)
            if slot >= 0:
                _branch(s, sets, slot)
                continue
            if _is_new(sets):
                for slot in range(len(sets)):
                    s.decided[slot] = _first(sets[slot])
                return _FOUND
        if s.depth[0] == 0:
            return _NONE
        s.depth[0] -= 1
        for slot in range(len(sets)):
            s.changed[slot] = slot == s.decided[s.depth[0]]
    return _UNKNOWN


@helper
def _branch(s: FillInSearch, sets: UInt64s, slot: int) -> None:
    """Go one level down with a word in the slot, and leave this level without it."""
    word = slot if sets[slot, slot >> 6] & bit_of(slot) else _first(sets[slot])
    below = s.candidates[s.depth[0] + 1]
    for other in range(len(sets)):
        for chunk in range(sets.shape[1]):
            below[other, chunk] = unsigned(0) if other == slot else sets[other, chunk]
    below[slot, word >> 6] = bit_of(word)
    sets[slot, word >> 6] ^= bit_of(word)
    s.decided[s.depth[0]], s.changed[slot] = slot, True
    s.depth[0] += 1


@helper
def _propagate(s: FillInSearch, sets: UInt64s) -> bool:
    """Follow up the changed slots. False if a slot has no word left, or a word no slot."""
    busy = True
    while busy:
        busy = False
        for slot in range(len(sets)):
            if s.changed[slot]:
                busy, s.changed[slot] = True, False
                if not _follow_up(s, sets, slot):
                    s.failures[slot] += 1
                    return False
        if not busy:
            if not _place_hidden_singles(s, sets):
                return False
            for slot in range(len(sets)):
                busy |= s.changed[slot]
    return True


@helper
def _follow_up(s: FillInSearch, sets: UInt64s, slot: int) -> bool:
    """Narrow the slots that cross this one, and take its only word away from all others."""
    size = count_ones(sets[slot])
    if size == 1:
        word = _first(sets[slot])
        for other in range(len(sets)):
            if other != slot:
                _keep(s, sets, other, word >> 6, ~bit_of(word))
    for k in range(s.crossers.shape[1]):
        other, j = s.crossers[slot, k, 0], s.crossers[slot, k, 1]
        if other < 0:
            continue
        for chunk in range(sets.shape[1]):
            unseen = sets[other, chunk]
            while unseen:  # One letter at a time.
                letter = s.letters[64 * chunk + lowest_bit(unseen), j]
                unseen &= ~s.having[j, letter, chunk]
                if not _meet(sets[slot], s.having[k, letter]):
                    _keep(s, sets, other, chunk, ~s.having[j, letter, chunk])
        if not count_ones(sets[other]):
            s.failures[other] += 1
            return False
    return size > 0


@helper
def _place_hidden_singles(s: FillInSearch, sets: UInt64s) -> bool:
    """Put in each word that has only one slot left. False if some word has none."""
    possible = 0
    for chunk in range(sets.shape[1]):
        once = twice = unsigned(0)
        for slot in range(len(sets)):
            twice |= once & sets[slot, chunk]
            once |= sets[slot, chunk]
        possible += popcount(once)
        for slot in range(len(sets)):
            alone = sets[slot, chunk] & ~twice
            for each in range(sets.shape[1] if alone else 0):
                _keep(
                    s, sets, slot, each, bit_of(lowest_bit(alone)) if each == chunk else unsigned(0)
                )
    return possible == len(sets)


@helper
def _dom_wdeg(s: FillInSearch, sets: UInt64s) -> int:
    """The undecided slot with the fewest candidates for its failures, or -1."""
    best, best_size = -1, 0
    for slot in range(len(sets)):
        size = count_ones(sets[slot])
        if size > 1 and (best < 0 or size * s.failures[best] < best_size * s.failures[slot]):
            best, best_size = slot, size
    return best


@helper
def _is_new(sets: UInt64s) -> bool:
    slot = 0
    while slot < len(sets) and _first(sets[slot]) == slot:
        slot += 1
    return slot < len(sets)


@helper
def _keep(s: FillInSearch, sets: UInt64s, slot: int, chunk: int, words: int) -> None:
    if sets[slot, chunk] & ~words:
        sets[slot, chunk] &= words
        s.changed[slot] = True


@helper
def _first(words: UInt64s) -> int:
    chunk = 0
    while not words[chunk]:
        chunk += 1
    return 64 * chunk + lowest_bit(words[chunk])


@helper
def _meet(some: UInt64s, others: UInt64s) -> bool:
    common = unsigned(0)
    for chunk in range(len(some)):
        common |= some[chunk] & others[chunk]
    return common != 0
