"""The dictionary's kernels: a bitmap index of its words by their letters.

`backtracking.py` explains symbols, masks and blocks. A *shelf* holds the words of one length.
"""

from typing import NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Floats,
    Int64s,
    UInt8s,
    UInt64s,
    bit_of,
    count_ones,
    helper,
    kernel,
    log,
    lowest_bit,
    unsigned,
)

ONE, NONE = np.uint64(1), np.uint64(0)


class Index(NamedTuple):
    having: UInt64s
    """For each shelf, position, symbol and block: the block's words that have the symbol there."""
    symbols: UInt8s
    """For each word and position."""
    merits: Int64s
    block_merits: Int64s
    """For each block, the merit that all its words have; or 0. Unlike `merits`, it stays cached."""
    radix: int
    """How many symbols there are."""


class Shelf(NamedTuple):
    """Its blocks and positions, and where block 0 and word 0 would be in the index's arrays."""

    first_block: int = 0
    blocks: int = 0
    length: int = 0
    having_at: int = 0
    symbols_at: int = 0


@helper
def having_row(index: Index, shelf: Shelf, position: int, symbol: int) -> int:
    """Add a block to this, for the place in `having` of its words with the symbol there."""
    return shelf.having_at + (position * index.radix + symbol) * shelf.blocks


@helper
def symbol_of(index: Index, shelf: Shelf, word: int, position: int) -> int:
    return int(index.symbols[unsigned(shelf.symbols_at + word * shelf.length + position)])


@helper
def merit_of(index: Index, word: int) -> int:
    return int(index.block_merits[unsigned(word >> 6)] or index.merits[unsigned(word)])


@kernel
def shelve(index: Index, shelf: Shelf, words: int) -> None:
    """Write `having` for so many words of a shelf, from their `symbols`."""
    for word in range(64 * shelf.first_block, 64 * shelf.first_block + words):
        for position in range(shelf.length):
            row = having_row(index, shelf, position, symbol_of(index, shelf, word, position))
            index.having[unsigned(row + (word >> 6))] |= bit_of(word)


@kernel
def count_words(blocks: UInt64s) -> int:
    return count_ones(blocks)


@kernel
def list_fitting(index: Index, shelf: Shelf, masks: Int64s, allowed: UInt64s, found: Int64s) -> int:
    """Find the allowed words with these symbols, until `found` is full. A mask of -1 takes any."""
    count = 0
    for block in range(shelf.first_block, shelf.first_block + shelf.blocks):
        bits = allowed[block]
        for position in range(shelf.length):
            if masks[position] >= 0:
                row = having_row(index, shelf, position, lowest_bit(masks[position]))
                bits &= index.having[row + block] if masks[position] else NONE
        while bits:
            found[count] = 64 * block + lowest_bit(bits)
            count += 1
            if count == len(found):
                return len(found)
            bits &= bits - ONE
    return count


@kernel
def weigh(
    index: Index, shelf: Shelf, masks: Int64s, words: Int64s, ease: Floats
) -> tuple[float, float]:
    """The logarithms of the words' number and weight, where `masks` has -1 for each empty cell.

    A word's weight is the product of its symbols' `ease` in those cells. If the squares of the
    eases sum to 1, then the product of all the slots' weights is about the number of a grid's
    fills: the Bethe approximation, with one fixed message.
    """
    total = 0.0
    for word in words:
        weight = 1.0
        for position in range(shelf.length):
            if masks[position] < 0:
                weight *= ease[symbol_of(index, shelf, word, position)]
        total += weight
    return log(1.0 * len(words)), log(total)
