"""Fit words into a frame by ruin and recreate (Schrimpf and others, 2000).

A *round* lifts the words in a small patch and puts words back greedily. The Metropolis rule
(Metropolis and others, 1953) decides whether to keep the result. Its temperature is constant, since
the best layout is noted on the way.

A layout earns 1 for each crossing. It pays for each piece, pays a word's weight when the word is
not placed, and pays part of that when the word is *detached*: placed, but not in the largest piece.
Allowing pieces lets the search pass through layouts that a later word joins up again. A word's
weight grows while it is out of the largest piece, so that awkward words come to be placed first.

The grid is a bitboard, on which a word is tested in 64 rows and columns at once. A word lies in a
*lane* and starts at an *offset* along it. The rows are lanes 1 to `height`, and the columns follow
after one spare lane, so one piece of code serves words across and down. Offsets count from 1 too,
which leaves a void border around the frame. Each cell is in two lanes.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import Annotated, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Flags,
    Floats,
    Int64s,
    UInt64s,
    bit_of,
    helper,
    kernel,
    log,
    lowest_bit,
    short_loops,
    unsigned,
)
from wordlace.core.run import tick
from wordlace.letters import Letter, Letters
from wordlace.puzzles.building import Size
from wordlace.puzzles.crisscross.layout import Layout, Placement
from wordlace.puzzles.kernel_random import Dice, below, fraction, new_dice

# The bitboard

Spot = tuple[int, int]  # A lane and an offset: a cell, or where a word starts.

NOBODY = -1
NOWHERE = (0, 0)


class Bitboard(NamedTuple):
    """Words in a frame. Between moves the runs are exactly the words, in any number of pieces.

    The arrays of bits have one bit for each lane, in bands of 64 lanes.
    """

    width: int
    height: int
    letters: Annotated[Int64s, 2]  # [word, k]
    lengths: Int64s  # [word]
    spots: Annotated[Int64s, 2]  # [word]: where it starts, or NOWHERE
    owner: Annotated[Int64s, 2]  # [lane, offset]: the word along the lane there, or NOBODY
    inside: Annotated[UInt64s, 2]  # [band, offset]: the cells of the frame
    filled: Annotated[UInt64s, 2]  # [band, offset]
    crossable: Annotated[UInt64s, 3]  # [band, letter, offset]: filled only from its other lane
    crossings: Int64s  # [0]: how many there are
    placed: Int64s  # [0]: how many words are
    free: UInt64s  # [offset], for one band: empty, and empty in the lanes on both sides


@helper
def spot_in(spots: Int64s, word: int) -> Spot:
    return int(spots[word, 0]), int(spots[word, 1])


@helper
def is_placed(board: Bitboard, word: int) -> bool:
    return bool(board.spots[word, 0] != 0)


@helper
def turned(board: Bitboard, lane: int, offset: int) -> Spot:
    """The same cell, in its other lane."""
    gap = board.height + 1
    return (offset + gap, lane) if lane < gap else (offset, lane - gap)


@helper
def crosser(board: Bitboard, spot: Spot, k: int) -> int:
    """The word in the other lane of the spot's kth cell, or NOBODY."""
    lane, offset = turned(board, spot[0], spot[1] + k)
    return int(board.owner[unsigned(lane), unsigned(offset)])


@helper
def move(board: Bitboard, word: int, spot: Spot) -> None:
    """Put down a word that is NOWHERE, or lift one that is not by sending it there."""
    lifting = spot == NOWHERE
    lane, start = spot_in(board.spots, word) if lifting else spot
    for k in range(board.lengths[word]):
        offset, letter = start + k, board.letters[word, k]
        other, along = turned(board, lane, offset)
        board.owner[lane, offset] = NOBODY if lifting else word
        if board.owner[other, along] != NOBODY:
            board.crossings[0] += -1 if lifting else 1
            board.crossable[lane >> 6, letter, offset] ^= bit_of(lane)
        else:
            board.crossable[other >> 6, letter, along] ^= bit_of(other)
            board.filled[other >> 6, along] ^= bit_of(other)
            board.filled[lane >> 6, offset] ^= bit_of(lane)
    board.spots[word, 0], board.spots[word, 1] = spot
    board.placed[0] += -1 if lifting else 1


@helper
def best_spot(board: Bitboard, dice: Dice, word: int) -> Spot:
    """Where the word would cross the most words, and at least one unless it is the first."""
    short_loops()
    best, best_score = NOWHERE, 0.0
    length, letters = board.lengths[word], board.letters[word]
    for band in range(len(board.filled)):
        _find_free(board, band)
        filled, crossable = board.filled[band], board.crossable[band]
        for start in range(1, len(filled) - length):
            lanes = ~(filled[unsigned(start - 1)] | filled[unsigned(start + length)])
            once = twice = np.uint64(0)
            for k in range(length):
                match = crossable[unsigned(letters[k]), unsigned(start + k)]
                lanes &= match | board.free[unsigned(start + k)]
                twice |= once & match
                once |= match
            if board.placed[0]:
                lanes &= once
            while lanes:
                lane = 64 * band + lowest_bit(lanes)
                lanes ^= bit_of(lane)
                score = fraction(dice)  # It only breaks ties.
                if twice & bit_of(lane):
                    for k in range(length):
                        score += crosser(board, (lane, start), k) != NOBODY
                if score > best_score:
                    best, best_score = (lane, start), score
    return best


@helper
def _find_free(board: Bitboard, band: int) -> None:
    one, last = np.uint64(1), np.uint64(63)
    for offset in range(len(board.free)):
        filled = board.filled[band, offset]
        near = filled | filled << one | filled >> one
        if band > 0:
            near |= board.filled[band - 1, offset] >> last
        if band + 1 < len(board.filled):
            near |= board.filled[band + 1, offset] << last
        board.free[offset] = board.inside[band, offset] & ~near


# The search

STEPS, TOUCHED, PIECES, BEST_WORDS, BEST_CROSSINGS = range(5)
"""The entries of `Search.tallies`."""
_STEP_OVERHEAD = 20
"""The steps that it takes to begin a round or to try a word, whatever the size."""
_RETRIED = 8
"""The most words that are not placed to try in a round."""
_RESCUE = 0.3
"""How often a round also lifts a detached word. In a large frame, a patch would seldom meet one."""
_DECAY = 0.005
"""The share of what a word's weight has gained that it loses in each round."""


class Tuning(NamedTuple):
    """Prices, in crossings."""

    temperature: float
    per_word: float  # A word's weight at rest is this,
    per_letter: float  # and this for each of its letters.
    growth: float  # What it gains in each round that the word is out of the largest piece.
    per_piece: float
    detached_share: float
    patch: int  # The longest side of the patch that a round lifts.


class Search(NamedTuple):
    weights: Floats  # [word]
    before: Annotated[Int64s, 2]  # [word]: its spot in the last accepted layout
    detached: Flags  # [word], in the same
    best: Annotated[Int64s, 2]  # [word]: its spot in the best piece so far, or NOWHERE
    touched: Int64s  # The words that this round may move.
    marks: Int64s  # Scratch, for each word.
    queue: Int64s  # Likewise.
    tallies: Int64s
    dice: Dice


@kernel
def lay_out(board: Bitboard, search: Search, words: Int64s) -> None:
    """Put down those that are not placed: where `search.before` has them, or else greedily."""
    for word in words:
        if not is_placed(board, word):
            spot = spot_in(search.before, word)
            if spot == NOWHERE:
                spot = best_spot(board, search.dice, word)
            if spot != NOWHERE:
                move(board, word, spot)


@kernel
def advance(board: Bitboard, search: Search, tuning: Tuning, enough: int, until: int) -> bool:
    """Run up to this many steps in all. True, at once, on a whole layout with `enough` crossings.

    The first call accepts the board as it is. A round's `credit` is a random allowance, plus all
    that the old layout paid; it is kept if that covers what the new one pays.
    """
    tallies = search.tallies
    while tallies[STEPS] < until:
        credit = math.inf
        if tallies[STEPS]:
            credit = tuning.temperature * -log(fraction(search.dice)) - board.crossings[0]
            credit += tuning.per_piece * tallies[PIECES] + _reweigh(board, search, tuning)
            _touch_some(board, search, tuning.patch)
            _lift_touched(board, search)
            _put_back(board, search)
            credit += board.crossings[0] + _weight_gained(board, search)
        # Most rounds are lost already at the fewest pieces that their crossings could make.
        hopeful = credit >= tuning.per_piece * max(1, board.placed[0] - board.crossings[0])
        if not (hopeful and _accept(board, search, tuning, credit)):
            _undo(board, search)
        elif tallies[BEST_WORDS] == len(board.lengths) and tallies[BEST_CROSSINGS] >= enough:
            return True
    return False


@helper
def _reweigh(board: Bitboard, search: Search, tuning: Tuning) -> float:
    """Update the weights, and return what is being paid for detached words."""
    weights, paid = search.weights, 0.0
    for word in range(len(weights)):
        resting = tuning.per_word + tuning.per_letter * board.lengths[word]
        growth = tuning.growth if search.detached[word] | (not is_placed(board, word)) else 0.0
        weights[word] += growth + _DECAY * (resting - weights[word])
        paid += weights[word] if search.detached[word] else 0.0
    search.tallies[STEPS] += _STEP_OVERHEAD + len(weights) // 2
    return tuning.detached_share * paid


@helper
def _touch_some(board: Bitboard, search: Search, side: int) -> None:
    """Start a round: touch some words that are not placed, and those in a small rectangle.

    The rectangle may overhang, so that edges get their turn.
    """
    dice, waiting, search.tallies[TOUCHED] = search.dice, 0, 0
    for word in range(len(board.lengths)):
        search.marks[waiting] = word
        waiting += not is_placed(board, word)
    for k in range(min(waiting, _RETRIED)):
        _touch(search, search.marks[k if waiting <= _RETRIED else below(dice, waiting)])
    if search.tallies[PIECES] > 1 and fraction(dice) < _RESCUE:
        word = below(dice, len(board.lengths))
        while not search.detached[word]:
            word = below(dice, len(board.lengths))
        _touch(search, word)
    height, width = 1 + below(dice, side), 1 + below(dice, side)
    bottom = 1 + below(dice, board.height + height - 1)
    right = 1 + below(dice, board.width + width - 1)
    for row in range(max(bottom - height, 0) + 1, min(bottom, board.height) + 1):
        for column in range(max(right - width, 0) + 1, min(right, board.width) + 1):
            for word in (board.owner[row, column], crosser(board, (row, column), 0)):
                if word != NOBODY:
                    _touch(search, word)


@helper
def _touch(search: Search, word: int) -> None:
    for k in range(search.tallies[TOUCHED]):
        if search.touched[k] == word:
            return
    search.touched[search.tallies[TOUCHED]] = word
    search.tallies[TOUCHED] += 1


@helper
def _lift_touched(board: Bitboard, search: Search) -> None:
    """Where a lifted word joined two others that lie side by side, one of them must go too."""
    done = 0
    while done < search.tallies[TOUCHED]:
        word = search.touched[done]
        done += 1
        if not is_placed(board, word):
            continue
        spot = spot_in(board.spots, word)
        move(board, word, NOWHERE)
        for k in range(1, board.lengths[word]):
            first, second = crosser(board, spot, k - 1), crosser(board, spot, k)
            if first != NOBODY and second != NOBODY:
                _touch(search, first if fraction(search.dice) < 0.5 else second)


@helper
def _put_back(board: Bitboard, search: Search) -> None:
    """Put each touched word in its best spot; heavier words tend to go first."""
    touched, priorities = search.touched, search.marks
    for k in range(search.tallies[TOUCHED]):  # An insertion sort: there are only a few.
        word = touched[k]
        priority = int(1000 * search.weights[word] * (1 + fraction(search.dice)))
        while k and priorities[k - 1] < priority:
            touched[k], priorities[k] = touched[k - 1], priorities[k - 1]
            k -= 1
        touched[k], priorities[k] = word, priority
    for k in range(search.tallies[TOUCHED]):
        spot = best_spot(board, search.dice, touched[k])
        if spot != NOWHERE:
            move(board, touched[k], spot)
        search.tallies[STEPS] += _STEP_OVERHEAD + board.filled.size


@helper
def _weight_gained(board: Bitboard, search: Search) -> float:
    """By the words that the round placed, minus those it lost. Moving nothing is no use at all."""
    gained, moved = 0.0, False
    for k in range(search.tallies[TOUCHED]):
        word = search.touched[k]
        was_placed = spot_in(search.before, word) != NOWHERE
        gained += search.weights[word] * (int(is_placed(board, word)) - int(was_placed))
        moved |= _has_moved(board, search, word)
    return gained if moved else -math.inf


@helper
def _has_moved(board: Bitboard, search: Search, word: int) -> bool:
    return spot_in(board.spots, word) != spot_in(search.before, word)


@helper
def _undo(board: Bitboard, search: Search) -> None:
    for k in range(search.tallies[TOUCHED]):
        word = search.touched[k]
        if is_placed(board, word) and _has_moved(board, search, word):
            move(board, word, NOWHERE)
    for k in range(search.tallies[TOUCHED]):
        word = search.touched[k]
        if _has_moved(board, search, word):
            move(board, word, spot_in(search.before, word))


@helper
def _accept(board: Bitboard, search: Search, tuning: Tuning, credit: float) -> bool:
    """Keep the round if the credit pays for its pieces and its detached words."""
    pieces, largest, words, crossings = _mark_pieces(board, search.queue, search.marks)
    search.tallies[STEPS] += 4 * len(board.lengths)
    credit -= tuning.per_piece * pieces
    for word in range(len(board.lengths)):
        if search.marks[word] not in (NOBODY, largest):
            credit -= tuning.detached_share * search.weights[word]
    if credit < 0:
        return False
    search.tallies[PIECES] = pieces
    for word in range(len(board.lengths)):
        search.before[word, 0], search.before[word, 1] = spot_in(board.spots, word)
        search.detached[word] = search.marks[word] not in (NOBODY, largest)
    if (words, crossings) > (search.tallies[BEST_WORDS], search.tallies[BEST_CROSSINGS]):
        search.tallies[BEST_WORDS], search.tallies[BEST_CROSSINGS] = words, crossings
        for word in range(len(board.lengths)):
            spot = NOWHERE if search.detached[word] else spot_in(board.spots, word)
            search.best[word, 0], search.best[word, 1] = spot
    return True


@helper
def _mark_pieces(board: Bitboard, queue: Int64s, marks: Int64s) -> tuple[int, int, int, int]:
    """Mark each placed word with the first word of its piece.

    Returns the number of pieces, and the largest one's mark, words and crossings.
    """
    for word in range(len(marks)):
        marks[word] = NOBODY
    pieces, largest = 0, (NOBODY, 0, 0)
    for first in range(len(marks)):
        if marks[first] != NOBODY or not is_placed(board, first):
            continue
        queue[0] = marks[first] = first
        done, found, ends = 0, 1, 0
        while done < found:
            spot = spot_in(board.spots, queue[done])
            for k in range(board.lengths[queue[done]]):
                other = crosser(board, spot, k)
                ends += other != NOBODY
                if other != NOBODY and marks[other] == NOBODY:
                    marks[other], queue[found] = first, other
                    found += 1
            done += 1
        pieces += 1
        if found > largest[1]:
            largest = first, found, ends // 2
    return pieces, largest[0], largest[1], largest[2]


# From words to arrays, and back

# Words are cheap and often out, which keeps the layout fluid until all of them are in at once.
FITTING = Tuning(
    temperature=1.0,
    per_word=0.0,
    per_letter=0.25,
    growth=0.012,
    per_piece=2.4,
    detached_share=0.75,
    patch=6,
)
# Words are costly and all count the same, so the layout keeps as many as it can.
KEEPING = FITTING._replace(temperature=0.75, per_word=1.5, per_letter=0.0, growth=0.0)
# Pieces are cheap and patches large, so a layout that has every word can still change its shape.
CROSSING = KEEPING._replace(
    temperature=0.85, per_word=0.7, per_piece=1.8, detached_share=0.3, patch=8
)

_STEPS_IN_A_CALL, _WORDS_IN_A_CALL = 4_000_000, 100
"""The work between two looks at the clock."""


def pack(
    words: Sequence[Letters],
    size: Size,
    start: Layout,
    tuning: Tuning,
    steps: int,
    enough: int,
    random: Random,
) -> Layout:
    """One piece inside the size, with as many words as were found room for, then crossings.

    It begins with what fits of `start`, and ends early once it has every word and `enough`
    crossings. A step is about the work of testing one word at one offset.
    """
    board = _empty_board(words, size)
    search = Search(
        weights=tuning.per_word + tuning.per_letter * board.lengths,
        before=_spots(words, size, start.cropped(size)),
        detached=np.zeros(len(words), np.bool_),
        best=_integers(len(words), 2),
        touched=_integers(len(words)),
        marks=_integers(len(words)),
        queue=_integers(len(words)),
        tallies=_integers(5),
        dice=new_dice(random),
    )
    # The words with spots go first, and then the longest. A long list owes its density to this.
    order = np.lexsort((-board.lengths, search.before[:, 0] == 0)).astype(np.int64)
    for first in range(0, len(words), _WORDS_IN_A_CALL):
        if first:
            tick()
        lay_out(board, search, order[first : first + _WORDS_IN_A_CALL])
    for done in range(0, steps, _STEPS_IN_A_CALL):
        if advance(board, search, tuning, enough, min(steps, done + _STEPS_IN_A_CALL)):
            break
        tick()
    return _layout(words, size, search.best)


def _empty_board(words: Sequence[Letters], size: Size) -> Bitboard:
    numbers: dict[Letter, int] = {}
    letters = _integers(len(words), max(map(len, words)))
    for row, word in zip(letters, words, strict=True):
        row[: len(word)] = [numbers.setdefault(letter, len(numbers)) for letter in word]
    bands, offsets = (size.height + size.width + 1) // 64 + 1, max(size) + 2
    rows = (1 << size.height) - 1 << 1
    columns = (1 << size.width) - 1 << size.height + 2
    inside = np.zeros((bands, offsets), np.uint64)
    for lanes, length in ((rows, size.width), (columns, size.height)):
        for band in range(bands):
            inside[band, 1 : length + 1] |= np.uint64((lanes >> 64 * band) % 2**64)
    return Bitboard(
        width=size.width,
        height=size.height,
        letters=letters,
        lengths=np.array([len(word) for word in words], np.int64),
        spots=_integers(len(words), 2),
        owner=np.full((64 * bands, offsets), NOBODY, np.int64),
        inside=inside,
        filled=np.zeros_like(inside),
        crossable=np.zeros((bands, len(numbers), offsets), np.uint64),
        crossings=_integers(1),
        placed=_integers(1),
        free=np.zeros(offsets, np.uint64),
    )


def _spots(words: Sequence[Letters], size: Size, start: Layout) -> Int64s:
    spots = {
        p.word: (p.row + 1, p.column + 1) if p.across else (p.column + size.height + 2, p.row + 1)
        for p in start
    }
    return np.array([spots.get(word, NOWHERE) for word in words], np.int64)


def _layout(words: Sequence[Letters], size: Size, spots: Int64s) -> Layout:
    return Layout(
        Placement(word, lane, offset, True)
        if lane <= size.height
        else Placement(word, offset, lane - size.height - 1, False)
        for word, (lane, offset) in zip(words, spots.tolist(), strict=True)
        if lane
    )


def _integers(*shape: int) -> Int64s:
    return np.zeros(shape, np.int64)
