"""Which options hold which uses, in flat arrays: what both boards are built from."""

from typing import NamedTuple

import numpy as np

from wordlace.core.kernels import Int32s, Int64s, UInt32s, kernel, short_loops
from wordlace.cover.model import Model, packed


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
    max_depth: int
    exactly_once: bool
    """Whether no item has a multiplicity."""

    @classmethod
    def of(cls, model: Model) -> "Incidence":
        lo, hi, owner = (np.frombuffer(packed(each), np.int32) for each in model[:3])
        starts = np.frombuffer(model.options.starts, np.int64)
        uses = np.frombuffer(model.options.uses, np.int32)
        sizes, ends = np.zeros(len(owner), np.int64), np.zeros(len(owner) + 1, np.int64)
        most = min(2 * len(uses), len(owner) * (len(starts) // 64 + 1))
        blocks = Runs(ends, np.empty(most, np.uint32), np.empty(most, np.int64))
        _find_blocks(starts, uses, owner, np.empty(len(owner), np.int32), sizes, blocks)
        once = model.lo == model.hi and max(model.hi, default=0) <= 1
        return cls(lo, hi, owner, starts, uses, blocks, sizes, model.max_depth, once)

    @property
    def options(self) -> int:
        return len(self.starts) - 1

    @property
    def live_words(self) -> int:
        """The 64-bit words in a bitset of all options."""
        return -(-self.options // 64)

    def deepest(self) -> int:
        """A closer bound than `max_depth`, from first items and from items in every option."""
        return _deepest(self, np.zeros(len(self.lo), np.int32))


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


@kernel
def _deepest(incidence: Incidence, is_first: Int32s) -> int:
    options = len(incidence.starts) - 1
    for option in range(options):
        is_first[incidence.uses[incidence.starts[option]]] = 1
    deepest, by_firsts = incidence.max_depth, 0
    for item, most in enumerate(incidence.hi):
        if is_first[item]:
            by_firsts += most
        if incidence.sizes[item] == options:
            deepest = min(deepest, most)
    return min(deepest, by_firsts)
