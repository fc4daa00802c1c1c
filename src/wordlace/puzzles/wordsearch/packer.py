"""Find a line for every word: greedily while there is room, and then by min-conflicts.

The longest word goes first. Each takes the least crowded of a few random lines, which spreads the
words evenly: this is best-candidate sampling (Mitchell, 1991). A hidden message takes the first
leftover cells. In a roomy grid those would be whole rows, so words are steered to cut through it.

Once a word finds no free line, the heaviest waiting word goes where it evicts the least weight,
again and again (Minton, Johnston, Philips and Laird, 1992). As in the breakout method (Morris,
1993), a word's weight grows each time it needs placing, and here it decays with time. So words that
are hard to place come to hold their ground, and easy ones move around them.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby, islice
from random import Random
from typing import NamedTuple

from wordlace.core.kernels import ByteArray, Int32s, Int64s, helper, kernel, unsigned, zeros
from wordlace.core.run import tick
from wordlace.puzzles.kernel_random import Dice, below, new_dice
from wordlace.puzzles.wordsearch.draft import (
    EMPTY,
    WALL,
    Draft,
    erase,
    integers,
    is_spoilt_by,
    new_draft,
    unwanted_lines,
    write,
)
from wordlace.puzzles.wordsearch.job import VECTOR, Frame, Job, WordLayout, WordLine

# The state, and the moves that keep it sound

STEPS, WAITING, CROSSINGS, BONUS = range(4)
"""The entries of `Packing.tally`."""
TRIES = 20
"""The lines that a word may try in one move, if each would spell something unwanted."""
NO_ROOM = 1 << 20
"""The weight of a wall. A line's cost fits 32 bits even if every cell is one."""
LAST_RESORT, UNUSABLE = NO_ROOM // 2, 3 * NO_ROOM // 4
"""Costs of a line. No bonus brings one that meets a wall below the second."""


class Packing(NamedTuple):
    """A search's whole state. Placed words never disagree. A *way* is an allowed direction."""

    draft: Draft
    origin: int  # The frame's.
    steps: Int32s  # [way]
    axis: Int32s  # [way]: its place in the draft's `axes`
    uses: Int32s  # [way]: the placed words that run that way
    way: Int32s  # [word], when it was last placed
    placed: ByteArray  # [word]
    weight: Int32s  # [word]: the cost of evicting it
    tabu: Int32s  # [word]: what it costs to go back to its last line
    weight_at: Int32s  # [cell]: the weight of the words on it
    weight_along: Int32s  # [axis and cell]: of those that also lie on the next cell of that axis
    costs: Int32s  # [way and cell]: of starting the current word there
    charged: Int32s  # [cell]: the part of that cost for the words that are still in the way
    evicted: Int32s  # Scratch.
    tally: Int64s
    dice: Dice


@helper
def put(p: Packing, word: int, way: int, start: int) -> None:
    p.tally[CROSSINGS] += write(p.draft, word, start, p.steps[way])
    p.tally[WAITING] -= 1
    p.uses[way] += 1
    p.placed[word], p.way[word] = True, way
    add_weight(p, word, p.weight[word])


@helper
def lift(p: Packing, word: int, tabu: int) -> None:
    p.tally[CROSSINGS] -= erase(p.draft, word)
    p.tally[WAITING] += 1
    p.uses[p.way[word]] -= 1
    p.placed[word], p.tabu[word] = False, tabu
    add_weight(p, word, -p.weight[word])


@helper
def add_weight(p: Packing, word: int, weight: int) -> None:
    """Add to the weight that a word puts on its cells."""
    start, step, length = p.draft.start[word], p.draft.step[word], p.draft.length[word]
    along = p.axis[p.way[word]] * len(p.weight_at) + min(0, step)
    for k in range(length):
        p.weight_at[unsigned(start + k * step)] += weight
    for k in range(length - 1):
        p.weight_along[unsigned(along + start + k * step)] += weight


@helper
def move_in(p: Packing, word: int, way: int, start: int) -> bool:
    """Evict what is in the way and put the word down, or undo it all if that breaks a rule."""
    draft, count = p.draft, 0
    former = p.way[word], draft.start[word]
    for k in range(draft.length[word]):
        cell = unsigned(start + k * p.steps[way])
        while draft.top[cell] and draft.letter_at[cell] != draft.text[draft.first[word] + k]:
            p.evicted[count] = draft.word_at[draft.top[cell]]
            lift(p, p.evicted[count], TABU_COST)
            count += 1
    put(p, word, way, start)
    if not is_spoilt_by(draft, word):
        return True
    lift(p, word, p.tabu[word])
    p.way[word], draft.start[word] = former
    for other in p.evicted[:count]:
        put(p, other, p.way[other], draft.start[other])
    return False


@kernel
def turn_down(p: Packing, word: int) -> None:
    """Lift a word that must go somewhere else."""
    lift(p, word, LAST_RESORT)


# Best-candidate sampling

CANDIDATES = 4
"""More spread the words more evenly, but drive them to the edges."""


@kernel
def place_freely(p: Packing, word: int, way: int, starts: Int32s, crossings: int) -> bool:
    """Put a word at one of these starts, where it evicts nothing and has that many crossings."""
    for _ in range(TRIES):
        start = _least_crowded(p, word, way, starts, crossings)
        if start < 0 or move_in(p, word, way, start):
            break
    return bool(p.placed[word])


@helper
def _least_crowded(p: Packing, word: int, way: int, starts: Int32s, crossings: int) -> int:
    """Shuffle the starts until a few will do, and return the best of those, or -1."""
    draft, step = p.draft, p.steps[way]
    best, least, candidates = -1, 2.0, 0
    for k in range(len(starts)):
        other = k + below(p.dice, len(starts) - k)
        start = starts[other]
        starts[other], starts[k] = starts[k], start
        is_tabu = way == p.way[word] and start == draft.start[word]
        if not is_tabu and _crossings(draft, word, start, step) >= crossings:
            crowding = _crowding(draft, start, step, draft.length[word])
            if crowding < least:
                best, least = start, crowding
            candidates += 1
            if candidates == CANDIDATES:
                break
    return best


@helper
def _crossings(draft: Draft, word: int, start: int, step: int) -> int:
    """How many of its letters the word would share, or -1 unless it would only cross others."""
    crossings = 0
    for k in range(draft.length[word]):
        cell = unsigned(start + k * step)
        if draft.letter_at[cell] != EMPTY:
            if draft.letter_at[cell] != draft.text[draft.first[word] + k]:
                return -1
            if abs(draft.step[draft.word_at[draft.top[cell]]]) == abs(step):
                return -1
            crossings += 1
    return crossings


@helper
def _crowding(draft: Draft, start: int, step: int, length: int) -> float:
    """The share of the cells around a line that are taken."""
    taken, cells = 0, 1
    for cell in range(start, start + length * step, step):
        for axis in draft.axes:
            for letter in (draft.letter_at[cell - axis], draft.letter_at[cell + axis]):
                taken += letter > WALL
                cells += letter != WALL
    return taken / cells


# Min-conflicts

WEIGHT_PER_LETTER, GROWTH, HEAVIEST = 20, 8, 2_000
"""Quicker growth frees a stuck word sooner, but unsettles the words that were well placed."""
DECAY_STEPS, DECAY_SHARE = 25, 3
"""Every so many steps, each weight loses one part in so many of what it has gained."""
FIRST_BONUS, LARGEST_BONUS = 16, 100
"""What a shared letter takes off the cost of a line."""
TABU_COST = 40
"""What it costs a word to go back to the line that it was evicted from."""


@kernel
def advance(p: Packing, steps: int, fewest_crossings: int, most_crossings: int) -> bool:
    """Take at most that many steps. True means that all words are placed, and cross as asked."""
    tally = p.tally
    for _ in range(steps):
        if not tally[WAITING]:
            if fewest_crossings <= tally[CROSSINGS] <= most_crossings:
                return True
            change = 1 if tally[CROSSINGS] < fewest_crossings else -1
            tally[BONUS] = min(max(tally[BONUS] + change, -LARGEST_BONUS), LARGEST_BONUS)
            lift(p, below(p.dice, len(p.placed)), LAST_RESORT)
        word = _heaviest_waiting(p)
        p.weight[word] = min(p.weight[word] + GROWTH, HEAVIEST)
        if not _place_cheaply(p, word):
            other = below(p.dice, len(p.placed))
            if p.placed[other]:
                lift(p, other, TABU_COST)
        tally[STEPS] += 1
        if tally[STEPS] % DECAY_STEPS == 0:
            _decay_weights(p)
    return False


@helper
def _heaviest_waiting(p: Packing) -> int:
    heaviest, most = -1, 0
    for word in range(len(p.placed)):
        if not p.placed[word] and p.weight[word] > most:
            heaviest, most = word, p.weight[word]
    return heaviest


@helper
def _decay_weights(p: Packing) -> None:
    for word in range(len(p.placed)):
        gained = p.weight[word] - min(WEIGHT_PER_LETTER * p.draft.length[word], HEAVIEST)
        loss = (gained + below(p.dice, DECAY_SHARE)) // DECAY_SHARE
        p.weight[word] -= loss
        if loss and p.placed[word]:
            add_weight(p, word, -loss)


@helper
def _place_cheaply(p: Packing, word: int) -> bool:
    """Put a word on the cheapest line that breaks no rule.

    Of lines that tie, it takes the first in a random block of 64. That pushes words against their
    neighbours, and leaves fewer gaps than a fair draw would.
    """
    span = len(p.weight_at)
    for way in range(len(p.steps)):
        _price_lines(p, word, way)
    p.costs[p.way[word] * span + p.draft.start[word]] += p.tabu[word]
    for _ in range(TRIES):
        salt, least = below(p.dice, 1 << 24) << 6, NO_ROOM << 32
        for line in range(len(p.costs)):
            least = min(least, p.costs[line] << 32 | (line ^ salt))
        if least >> 32 > UNUSABLE:
            break
        line = (least & 0xFFFFFFFF) ^ salt
        if move_in(p, word, line // span, line % span):
            return True
        p.costs[line] = NO_ROOM
    return False


@helper
def _price_lines(p: Packing, word: int, way: int) -> None:
    """Cost each line of one way: the weight that it evicts, less a bonus for each shared letter.

    A word that runs along the line is charged only at the first cell where it disagrees. These
    loops compile to vector instructions, and `count` leaves them no slow remainder.
    """
    draft, span, step, bonus = p.draft, len(p.weight_at), p.steps[way], p.tally[BONUS]
    origin, reach = p.origin, step * (draft.length[word] - 1)
    lowest, count = origin + max(0, -reach), (span - 2 * origin - abs(reach)) // VECTOR * VECTOR
    p.costs[way * span : (way + 1) * span] = NO_ROOM
    costs, charged = p.costs[way * span + lowest :], p.charged
    for start in range(count):
        costs[start] = charged[start] = 0
    for k in range(draft.length[word]):
        cell, letter = lowest + k * step, draft.text[draft.first[word] + k]
        letters, weights = draft.letter_at[cell:], p.weight_at[cell:]
        along = p.weight_along[p.axis[way] * span + min(cell, cell - step) :]
        for start in range(count):
            weight, paid = weights[start], min(charged[start], along[start])
            agrees = letters[start] == letter
            costs[start] += -bonus if agrees else weight - paid
            charged[start] = paid if agrees else weight


# The driver

_ROUND = 5_000_000
"""The work between two looks at the clock. A step's work is four for each cell, plus:"""
_STEP_OVERHEAD = 1_000
_MOST_WORDS_PER_STEP, _MOST_STEPS_PER_WORD = 10, 60
"""Limits on a round's share of the effort, for very long lists and for very short ones."""
_FIRST_PATIENCE = 100
"""Steps per word before the first restart."""
_JUDGING_STEPS = 50
"""What it costs, in steps, to judge a finished layout in Python."""
_BRIEF_ROUNDS, _BRIEF_JUDGMENTS = 2, 100
"""The limits of a brief search. More keep more grids evenly spread, but delay a tight one."""
_CROSSING = 0.4
"""The share of the words that look for a crossing while there is room."""
_CUTS_TRIED = 4
"""A word that can reach none of the next so many cuts in the message goes elsewhere."""
_LAYOUTS_COMPARED = 8
"""More layouts break a message up better, and take longer."""
UNREADABLE = 3
"""So many letters of a message in a row give nothing away."""


def pack(job: Job, frame: Frame, rounds: int) -> WordLayout | None:
    """A layout with no unwanted word, if that many rounds of min-conflicts find one.

    It begins with an empty grid, which packs far tighter than one with the words spread out. A
    search that starts badly seldom recovers, so it is restarted, each time with more patience.
    """
    random, patience = job.random(frame, "packer"), _FIRST_PATIENCE * len(job.words)
    budget = rounds * _steps_in_a_round(job, frame)
    while budget > 0:
        if layout := Search(job, frame, random).run(min(patience, budget), _JUDGING_STEPS):
            return layout
        budget, patience = budget - patience, patience + patience // 3
    return None


def pack_briefly(job: Job, frame: Frame) -> WordLayout | None:
    """Spread the words out, and mend what that leaves undone.

    Of the first few layouts, it keeps the best at hiding the message.
    """
    random, budget = job.random(frame, "spread"), _BRIEF_ROUNDS * _steps_in_a_round(job, frame)
    best, shortest = None, len(job.message) + 1
    for _ in range(_LAYOUTS_COMPARED):
        search = Search(job, frame, random)
        search.spread()
        if not (layout := search.run(budget, budget // _BRIEF_JUDGMENTS)):
            break
        message = frame.leftover(layout)[: len(job.message)]
        if (stretch := longest_stretch(frame.cells, message)) < shortest:
            best, shortest = layout, stretch
        if shortest <= UNREADABLE:
            break
    return best


def longest_stretch(cells: Iterable[Hashable], message: Iterable[Hashable]) -> int:
    """The most cells of the message that follow one another among the grid's cells."""
    stretches = groupby(cells, set(message).__contains__)
    return max((len(list(stretch)) for hidden, stretch in stretches if hidden), default=0)


def _steps_in_a_call(frame: Frame) -> int:
    return max(1, _ROUND // (4 * frame.span + _STEP_OVERHEAD))


def _steps_in_a_round(job: Job, frame: Frame) -> int:
    fewest, most = len(job.words) // _MOST_WORDS_PER_STEP, len(job.words) * _MOST_STEPS_PER_WORD
    return min(max(_steps_in_a_call(frame), fewest), most)


class Search:
    """One search from an empty grid."""

    def __init__(self, job: Job, frame: Frame, random: Random) -> None:
        self.job, self.frame, self.random, self.is_spread = job, frame, random, False
        self.draft, self.cells = new_draft(job, frame), integers(frame.cells)
        draft, words = self.draft, len(job.words)
        steps = [frame.steps[way] for way in job.directions]
        self.packing = Packing(
            draft=draft,
            origin=frame.origin,
            steps=integers(steps),
            axis=integers(list(draft.axes).index(abs(step)) for step in steps),
            uses=zeros(len(steps)),
            way=zeros(words),
            placed=bytearray(words),
            weight=integers(min(WEIGHT_PER_LETTER * length, HEAVIEST) for length in draft.length),
            tabu=zeros(words),
            weight_at=integers(NO_ROOM if letter == WALL else 0 for letter in draft.letter_at),
            weight_along=zeros(len(draft.axes) * frame.span),
            costs=zeros(len(steps) * frame.span),
            charged=zeros(frame.span),
            evicted=zeros(words),
            tally=zeros(4, "q"),
            dice=new_dice(random),
        )
        self.packing.tally[WAITING], self.packing.tally[BONUS] = words, FIRST_BONUS

    def spread(self) -> None:
        """Place the words greedily, until one finds no free line."""
        self.is_spread = True
        words = self.random.sample(range(len(self.job.words)), len(self.job.words))
        for word in sorted(words, key=self.draft.length.__getitem__, reverse=True):
            if not self._place(word, islice(self._message_cuts(), _CUTS_TRIED)):
                break

    def run(self, budget: int, judging: int) -> WordLayout | None:
        """Search for so many steps. To judge a finished layout counts as `judging` steps."""
        job, frame, packing = self.job, self.frame, self.packing
        fewest = job.fewest_crossings(frame)
        most = fewest if job.no_padding else job.letter_count
        while (left := budget - packing.tally[STEPS]) > 0:
            tick()
            if advance(packing, min(_steps_in_a_call(frame), left), fewest, most):
                packing.tally[STEPS] += max(1, judging)
                lines = zip(self.draft.start, self.draft.step, self.draft.length, strict=True)
                layout = [range(start, start + step * n, step) for start, step, n in lines]
                if not (unwanted := unwanted_lines(job, frame, new_draft(job, frame, layout))):
                    return layout
                self._break_up(unwanted)
        return None

    def _place(self, word: int, cuts: Iterable[Iterable[int]]) -> bool:
        """Place a word through one of the cuts if it can, and in the least used way with room."""
        tick()
        packing = self.packing
        ways = self.random.sample(range(len(packing.steps)), len(packing.steps))
        ways.sort(key=packing.uses.__getitem__)
        for cut in cuts:
            for way in ways:
                reach = range(0, packing.steps[way] * self.draft.length[word], packing.steps[way])
                starts = (cell - k for cell in cut for k in reach if 0 < cell - k < self.frame.span)
                if place_freely(packing, word, way, integers(starts), 0):
                    return True
        wishes = (1, 0) if self.random.random() < _CROSSING else (0,)
        return any(
            place_freely(packing, word, way, self.cells, crossings)
            for way in ways
            for crossings in wishes
        )

    def _break_up(self, unwanted: list[WordLine]) -> None:
        """Move a word of each unwanted line. If the line is all message, any word must cut it.

        A tight grid is easily undone, so there only one line is broken up, and by min-conflicts.
        """
        draft, moving = self.draft, dict[int, list[WordLine]]()
        for line in unwanted if self.is_spread else [self.random.choice(unwanted)]:
            involved = [draft.word_at[draft.top[cell]] for cell in line if draft.top[cell]]
            if moving.keys().isdisjoint(involved):
                word = self.random.choice(involved or range(len(self.job.words)))
                moving[word] = [] if involved else [line]
        for word, cuts in moving.items():
            turn_down(self.packing, word)
            if cuts or self.is_spread:
                self._place(word, cuts)

    def _message_cuts(self) -> Iterator[list[int]]:
        """Pairs of cells, in reading order, of which some word should take one.

        When the waiting words are too few to leave only unreadable stretches, they share the
        message out evenly.
        """
        letters = 0 if self.job.no_padding else len(self.job.message)
        words, stretch = self.packing.tally[WAITING], list[int]()
        for cell in self.frame.cells:
            if not letters:
                return
            if self.draft.top[cell]:
                stretch = []
                continue
            stretch.append(cell)
            letters -= 1
            if len(stretch) > max(UNREADABLE, (len(stretch) + letters) // (words + 1) + 1):
                yield stretch[-2:]
                stretch = []
