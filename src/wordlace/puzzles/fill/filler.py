"""The crossword filler: find a fill and improve it, or say why there is none.

`best_fill`, at the end, is the way in. The file builds up to it in four parts.

`FillSearch`  runs the kernel, `backtracking.py`, on a `FillFrame`: a grid and its words as arrays
`first_fill`  makes randomized restarts (Gomes, Selman and Kautz, 1998), with phase saving
              (Pipatsrisawat and Darwiche, 2007)
`Improver`    is a large neighbourhood search (Shaw, 1998): it refills a patch and keeps the rest
`conflict`    finds a minimal unsatisfiable set of slots, by deleting one at a time
"""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, chain
from math import ceil
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlace.core.errors import GaveUp, Impossible
from wordlace.core.kernels import Int64s
from wordlace.core.run import note, report, tick
from wordlace.cover.search import reached
from wordlace.letters import Cell, Letter
from wordlace.puzzles.fill import backtracking
from wordlace.puzzles.fill.backtracking import (
    ABSENT,
    CHANGE,
    DECISION,
    EXHAUSTED,
    FILLED,
    NOTHING,
    NOW,
    OPEN,
    OUT_OF_NODES,
    OUT_OF_ROOM,
    PAUSED,
    WATCHED,
    FillState,
    Limits,
    Slots,
    Tactics,
)
from wordlace.puzzles.fill.dictionary import OFFENSIVE, TOP_MERIT, Dictionary
from wordlace.puzzles.fill.index import Shelf
from wordlace.puzzles.fill.options import Effort
from wordlace.puzzles.fill.pattern import Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.kernel_random import new_dice
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.roots import Roots, count_repeats, families
from wordlace.puzzles.slots import Slot, is_across, numbering, slot_name

ENDLESS = 2**62
STRIDE = 4_000_000
"""The steps between two looks at the run: about a hundredth of a second."""
STARTING_ROOM = 2**20
"""The stack and the trail start no larger, and double when they are full."""
STEPS_TO_START, STEPS_TO_CALL, STEPS_FOR_A_PATCH = 20_000, 5_000, 30_000
"""What Python's own share of the work counts as, so that steps stay in proportion to time."""


class FillFrame:
    """A pattern and a vocabulary, as arrays. Slots are known by their places in `slots`.

    A slot that stands is absent from the search, and its word is used up.
    """

    def __init__(self, vocabulary: Vocabulary, pattern: Pattern) -> None:
        self.pattern, self.slots = pattern, pattern.slots
        self.vocabulary = vocabulary.without(pattern.standing.values())
        self.dictionary = vocabulary.dictionary
        self.unused = np.packbits(self.vocabulary.allowed, bitorder="little").view(np.uint64)
        roles = [ABSENT if x in pattern.standing else OPEN for x in self.slots]
        self.roles = np.array(roles, np.int64)
        self.cells: dict[Cell, int] = {}
        through = [self.cells.setdefault(x, len(self.cells)) for slot in self.slots for x in slot]
        self.arrays = _arrays(self.dictionary, list(map(len, self.slots)), through)
        every_symbol = (1 << self.dictionary.index.radix) - 1
        self.masks = np.full(len(self.cells) * self.dictionary.digits, every_symbol, np.int64)
        for cell in pattern.givens.keys() & self.cells.keys():
            self.write(self.masks, cell, pattern.givens[cell])

    def write(self, masks: Int64s, cell: Cell, letter: Letter) -> None:
        """Leave a cell only this letter."""
        first = self.cells[cell] * self.dictionary.digits
        for digit, mask in enumerate(self.dictionary.masks(letter), first):
            masks[digit] &= mask

    def crossers(self, slot: int) -> list[int]:
        links, crossing = self.arrays.links, self.arrays.crossing
        others = crossing[links[slot] : links[slot + 1] : self.dictionary.digits]
        return list(self.arrays.slot[others[others >= 0]].tolist())

    def entries(self, words: Int64s) -> list[Entry]:
        """Those of the slots that have a word."""
        chosen = zip(self.slots, words.tolist(), strict=True)
        return [self.dictionary.entry(word, slot) for slot, word in chosen if word >= 0]


def _arrays(dictionary: Dictionary, lengths: list[int], through: list[int]) -> Slots:
    links = np.array([0, *accumulate(lengths)], np.int64) * dictionary.digits
    by_length = [tuple(dictionary.shelves.get(x) or Shelf()) for x in range(max(lengths) + 1)]
    shelves = np.array(by_length, np.int64)[lengths]
    slot, cell, crossing, first_links = np.full((4, links[-1]), -1, np.int64)
    slots = Slots(links, slot, cell, crossing, *shelves.T.copy())
    backtracking.join_slots(slots, np.array(through, np.int64), dictionary.digits, first_links)
    return slots


class Meter:
    """The work of all the searches for one fill."""

    def __init__(self, most_nodes: int | None = None) -> None:
        self.steps = self.nodes = 0
        self.most_nodes = ENDLESS if most_nodes is None else most_nodes


class FillSearch:
    """Call `start`, then `run` until it gives what is wanted. The weights outlive each start."""

    def __init__(self, frame: FillFrame, random: Random, meter: Meter | None = None) -> None:
        self.frame, self.random, self.meter = frame, random, meter or Meter()
        self.words = frame.roles.copy()
        """After `FILLED`: the word of each slot that is open or kept. The rest are below 0."""
        self.state = _new_state(frame, random)

    def start(
        self,
        roles: Int64s | None = None,
        floor: int = NOTHING,
        masks: Int64s | None = None,
        banned: Collection[int] = (),
    ) -> None:
        """`floor` is the least merit of a word. By default, the roles and masks are the frame's."""
        frame, state = self.frame, self.state
        state.roles[:] = self.words[:] = frame.roles if roles is None else roles
        state.masks[:] = frame.masks if masks is None else masks
        state.unused[:] = frame.unused
        for word in banned:
            state.unused[word >> 6] &= ~np.uint64(1 << (int(word) & 63))
        backtracking.begin(frame.dictionary.index, frame.arrays, state, floor)
        self.meter.steps += STEPS_TO_START + 20 * len(state.masks)

    def run(self, tactics: Tactics, steps: int = ENDLESS, failures: int = ENDLESS) -> int:
        """Search on for at most this much more. The answer is `FILLED`, `EXHAUSTED` or `PAUSED`."""
        index, slots = self.frame.dictionary.index, self.frame.arrays
        meter, now = self.meter, self.state.now
        end, last_failure = meter.steps + steps, self.failures + failures
        while True:
            tick()
            now["steps"] = now["nodes"] = 0
            stride, nodes = min(STRIDE, end - meter.steps), meter.most_nodes - meter.nodes
            limits = Limits(stride, nodes, last_failure)
            outcome = backtracking.advance(index, slots, self.state, tactics, limits, self.words)
            meter.steps += int(now["steps"]) + STEPS_TO_CALL
            meter.nodes += int(now["nodes"])
            if outcome == OUT_OF_NODES:
                raise reached(f"{meter.most_nodes} nodes")
            if outcome == OUT_OF_ROOM:
                self.state = _with_more_room(self.state)
            elif outcome != PAUSED or meter.steps >= end or self.failures >= last_failure:
                return outcome

    @property
    def depth(self) -> int:
        return int(self.state.now["depth"])

    @property
    def failures(self) -> int:
        return int(self.state.now["failures"])

    def slot_weights(self) -> NDArray[np.float64]:
        """For each slot, its cells' shares of the failures. A slot that stands has none."""
        cells, firsts = self.frame.arrays.cell, self.frame.arrays.links[:-1].astype(np.intp)
        weights = np.add.reduceat(self.state.weights[cells] - 1, firsts)
        return np.where(self.frame.roles == ABSENT, 0.0, weights)

    def candidates(self, slot: int) -> Int64s:
        """The words that an active slot still has, best first."""
        return self.state.scratch[: backtracking.list_candidates(self.state, slot)].copy()


def _new_state(frame: FillFrame, random: Random) -> FillState:
    slots, links, cells = len(frame.slots), len(frame.arrays.cell), len(frame.masks)
    blocks = len(frame.unused)
    room = blocks + min(8 * int(frame.arrays.blocks.sum()), STARTING_ROOM) + 64
    stack_block, stack_bits = np.empty(room, np.int32), np.empty(room, np.uint64)
    stack_block[:blocks], stack_bits[:blocks] = np.arange(blocks), 2**64 - 1

    def integers(*shape: int) -> Int64s:
        return np.zeros(shape, np.int64)

    return FillState(
        now=np.zeros((), NOW),
        roles=integers(slots),
        active=integers(slots),
        stack_block=stack_block,
        stack_bits=stack_bits,
        start=integers(slots),
        size=integers(slots),
        left=integers(slots),
        masks=integers(cells),
        unused=frame.unused.copy(),
        queue=integers(slots),
        queued=np.zeros(slots, bool),
        lost=integers(links),
        barred=integers(slots),
        least=integers(slots),
        trail=np.empty(min(24 * links, STARTING_ROOM), CHANGE),
        decisions=np.zeros(slots + cells + 2, DECISION),
        tallies=integers(links, frame.dictionary.index.radix),
        tallied=np.zeros(slots, bool),
        weights=np.ones(cells),
        saved=np.full(slots, -1, np.int64),
        scratch=np.empty(64 * int(frame.arrays.blocks.max()), np.int64),
        dice=new_dice(random),
    )


def _with_more_room(state: FillState) -> FillState:
    def doubled(array: NDArray[Any]) -> NDArray[Any]:
        return np.concatenate([array, np.empty_like(array)], dtype=array.dtype)

    names = "stack_block", "stack_bits", "trail"
    return state._replace(**{name: doubled(getattr(state, name)) for name in names})


# A first fill


INOFFENSIVE = OFFENSIVE + 1
"""The floor that keeps out offensive words, and no others."""
GREED = 5 / TOP_MERIT
"""Twenty points in a hundred are worth as much as e times the choices for a crossing slot."""
EAGER, ROVING = Tactics(GREED), Tactics(GREED / 2, noise=3.0)
THOROUGH = Tactics(noise=0.2, plenty=ENDLESS, by_cells=True)
"""The first turn, the restarts, and the second search, which proves that there is no fill."""
STEPS_FOR_A_SLOT = 60_000
"""An easy grid takes a third of this."""
FEW_SLOTS = 30
"""Up to this many, a whole tree can be searched, so proofs get more time than restarts."""
PATIENCE = 300
"""A search has stalled if so many failures leave it no deeper. Each stall adds a fifth."""


def first_fill(
    search: FillSearch, roles: Int64s | None = None, floor: int = NOTHING, steps: int = ENDLESS
) -> int:
    """`FILLED`, with the fill in `search.words`; `EXHAUSTED`; or after so many steps, `PAUSED`.

    Two searches take ever longer turns. One chooses words, and restarts with what it has learned
    about the grid: it is the quicker to find a fill where there are many. The other chooses
    letters, and carries on: it is the quicker to see every fill. A small grid allows that, so
    there its turns grow faster.

    In a large grid, most decisions have nothing to do with a dead end, and backtracking through
    them never ends. A restart goes to the dead end first, and phase saving restores the rest.
    """
    meter, slots = search.meter, len(search.frame.slots)
    end, turn = meter.steps + steps, STEPS_FOR_A_SLOT * max(slots, FEW_SLOTS)
    least, tactics, thorough, share = max(floor, INOFFENSIVE), EAGER, None, turn // 4
    is_large, turn_end = slots > FEW_SLOTS, meter.steps + turn
    patience = PATIENCE if is_large else ENDLESS
    while True:
        search.start(roles, least)
        outcome = _run_until_stalled(search, tactics, min(turn_end, end), patience)
        if outcome == EXHAUSTED and least > floor:
            least, turn_end = floor, meter.steps + turn
            continue
        if outcome != PAUSED or meter.steps >= end:
            return outcome
        tactics = ROVING._replace(resume=is_large)
        if meter.steps < turn_end:
            patience += patience // 5
            continue
        report("Filling")
        if thorough is None:
            thorough = FillSearch(search.frame, search.random, meter)
            thorough.start(roles, floor)
        if (outcome := thorough.run(THOROUGH, min(share, end - meter.steps))) != PAUSED:
            search.words[:] = thorough.words
            return outcome
        turn, share = turn + turn // 5, share + share // (5 if is_large else 2)
        turn_end = meter.steps + turn


def _run_until_stalled(search: FillSearch, tactics: Tactics, end: int, patience: int) -> int:
    meter, deepest = search.meter, -1
    while True:
        outcome = search.run(tactics, end - meter.steps, patience)
        if outcome != PAUSED or meter.steps >= end or search.depth <= deepest:
            return outcome
        deepest = search.depth


# A better fill


IMPROVING_STEPS: dict[Effort, int] = {"first": 0, "normal": 150_000_000, "hard": 3_000_000_000}
MENDING_STEPS = 300_000_000
"""At any effort, blemishes are worth this much work, and as much again as the first fill took."""
NEAR_REPEAT = 2**32
"""What a near-repeat costs: more than any scores, and less than an offensive word."""
FAILURES_FOR_A_PATCH = 60
"""More would let patches grow larger, and leave time for fewer of them."""
FAILURES_FOR_A_FILL = 15
"""What a mended fill that is no better counts as. The next mostly has the same blemish."""
SMALLEST_PATCH, FIRST_PATCH, PATCH_GROWTH = 5, 12.0, 1.05
"""In slots. Faster growth suits a patch to the grid sooner, but less steadily."""
WORDS_GIVEN_UP = (0.3, 0.5, 0.7, 0.8, 0.9)
"""The shares of the list, from its poor end, that fresh fills try to do without."""


class Improver:
    """Holds the best fill so far in `words`, whatever ends the work.

    A fill's worth is the merit of its words, less its blemishes: offensive words and near-repeats.
    `spoken` are the themes as they were typed, whose words an entry should not nearly repeat.
    """

    def __init__(self, search: FillSearch, spoken: Sequence[str] = ()) -> None:
        self.search, self.frame, self.random = search, search.frame, search.random
        self.merits = self.frame.dictionary.index.merits
        self.open = np.flatnonzero(self.frame.roles == OPEN)
        self._spoken, self._roots = spoken, cache(self._find_roots)
        dictionary, standing = self.frame.dictionary, self.frame.pattern.standing.values()
        typed = [*spoken, *((dictionary.lookup(x) or ["".join(x)])[0] for x in standing)]
        self._standing = [dictionary.roots(text or "") for text in typed]
        self._places = np.fromiter(chain(*self.frame.cells), float).reshape(-1, 2)
        self._patch_size = FIRST_PATCH
        self.adopt(search.words)

    def improve(self, effort: Effort) -> None:
        meter, steps = self.search.meter, IMPROVING_STEPS[effort]
        self.mend(MENDING_STEPS + meter.steps)
        if not steps or not len(self.open):
            return
        start, tops = meter.steps, self._top_merits()
        if self._shortfalls(tops).any():
            self._raise_floor(steps // 3)
        while meter.steps < start + steps and (shortfalls := self._shortfalls(tops)).any():
            report("Improving the fill", (meter.steps - start) / steps)
            (slot,) = self.random.choices(self.open, cum_weights=np.cumsum(shortfalls).tolist())
            if self._refill_around(slot):
                return

    def mend(self, steps: int) -> None:
        """Replace each blemished word: ban it, and refill ever larger patches around it."""
        search, end = self.search, self.search.meter.steps + steps
        tries: Counter[int] = Counter()
        needed = set[int]()
        while search.meter.steps < end and (slots := set(self.blemished()) - needed):
            slot = min(slots, key=lambda slot: (tries[slot], slot))
            tries[slot] += 1
            size, before = SMALLEST_PATCH + tries[slot] ** 2, self.worth
            search.start(self.patch_around(slot, size), INOFFENSIVE, banned=[self.words[slot]])
            outcome, failures = FILLED, search.failures + 30 * tries[slot] ** 2
            while outcome == FILLED and search.failures < failures and self.worth <= before:
                outcome = search.run(Tactics(GREED, 2.0), failures=failures - search.failures)
                if outcome == FILLED:
                    self._keep_if_better()
                    failures -= FAILURES_FOR_A_FILL
            if outcome == EXHAUSTED and size >= len(self.open):
                needed.add(slot)

    def _worth_of(self, chosen: Int64s) -> int:
        repeats = count_repeats([*self._standing, *map(self._roots, chosen.tolist())])
        return int(self.merits[chosen].sum()) - NEAR_REPEAT * repeats

    def mean_merit(self) -> float:
        return float(self.merits[self.words[self.open]].sum() / max(1, len(self.open)))

    def adopt(self, words: Int64s) -> None:
        """Go on from this fill, be it better or worse."""
        self.words, self.worth = words.copy(), self._worth_of(words[self.open])

    def blemished(self) -> list[int]:
        """The open slots whose words are offensive, or nearly repeat another."""
        chosen = self.words[self.open]
        merits, roots = self.merits[chosen].tolist(), [*map(self._roots, chosen.tolist())]
        has_repeats = self.worth < sum(merits)
        kin = set(chain(*families([*roots, *self._standing]))) if has_repeats else ()
        return [x for k, x in enumerate(self.open.tolist()) if merits[k] == OFFENSIVE or k in kin]

    def patch_around(self, slot: int, size: int) -> Int64s:
        """The roles that open the slots nearest to some cell of this one, and keep the rest."""
        arrays, random, digits = self.frame.arrays, self.random, self.frame.dictionary.digits
        link = random.randrange(arrays.links[slot], arrays.links[slot + 1])
        centre = self._places[arrays.cell[link] // digits]
        centre = centre + np.array([random.uniform(-1, 1), random.uniform(-1, 1)])
        offsets = (self._places - centre) ** 2
        distances = offsets[:, 0] + offsets[:, 1] * random.uniform(0.7, 1.4) ** 2
        firsts = arrays.links[:-1].astype(np.intp)
        nearest = np.minimum.reduceat(distances[arrays.cell // digits], firsts)
        nearest[slot] = -1
        roles = self.words.copy()
        roles[self.open[np.argsort(nearest[self.open], kind="stable")[:size]]] = OPEN
        self.search.meter.steps += STEPS_FOR_A_PATCH + 400 * len(roles)
        return roles

    def _keep_if_better(self) -> None:
        self.search.meter.steps += 200 * len(self.words)
        if (worth := self._worth_of(self.search.words[self.open])) > self.worth:
            self.words, self.worth = self.search.words.copy(), worth

    def _find_roots(self, word: int) -> Roots:
        return self.frame.dictionary.roots(self.frame.dictionary.word(word).text)

    def _top_merits(self) -> Int64s:
        """For each open slot, the merit of the best word that fits its given letters."""
        self.search.start(np.where(self.frame.roles == OPEN, WATCHED, self.frame.roles))
        self.search.run(Tactics())
        return self.merits[[self.search.candidates(slot)[0] for slot in self.open.tolist()]]

    def _shortfalls(self, tops: Int64s) -> Int64s:
        """How far each open slot's word falls short of the best that it could have."""
        short: Int64s = tops - self.merits[self.words[self.open]]
        return short.clip(0, TOP_MERIT)

    def _raise_floor(self, steps: int) -> None:
        """Fill afresh from ever fewer, better words, for as long as that comes easily."""
        search, end = self.search, self.search.meter.steps + steps
        merits = self.merits[self.frame.vocabulary.allowed]
        sample = np.sort(merits[:: 1 + len(merits) // 5000]).tolist()
        for floor in sorted({sample[ceil(x * (len(sample) - 1))] for x in WORDS_GIVEN_UP}):
            if floor <= self.merits[self.words[self.open]].min():
                continue
            turn = min(end - search.meter.steps, steps * 2 // 3)
            if turn <= 0 or first_fill(search, None, floor, turn) != FILLED:
                return
            fresh = Improver(search, self._spoken)
            fresh.mend(steps // 4)
            if fresh.worth > self.worth:
                self.adopt(fresh.words)

    def _refill_around(self, slot: int) -> bool:
        """Branch and bound on one patch. True if that proves the fill the best of all.

        The next patch is larger if this one was searched to the end, and otherwise smaller.
        """
        search, roles = self.search, self.patch_around(slot, round(self._patch_size))
        kept = self.open[roles[self.open] != OPEN]
        kept_worth = self._worth_of(self.words[kept])
        search.start(roles)
        outcome, failures = FILLED, search.failures + FAILURES_FOR_A_PATCH
        while outcome == FILLED and search.failures < failures:
            tactics = Tactics(2 * GREED, 2.0, cutoff=self.worth - kept_worth)
            outcome = search.run(tactics, failures=failures - search.failures)
            if outcome == FILLED:
                self._keep_if_better()
                failures -= 1
        change = PATCH_GROWTH if outcome == EXHAUSTED else 1 / PATCH_GROWTH
        self._patch_size = min(max(SMALLEST_PATCH, self._patch_size * change), len(self.open))
        return outcome == EXHAUSTED and not len(kept)


# Why there is no fill


STEPS_TO_EXPLAIN, STEPS_FOR_A_TRY = 150_000_000, 20_000_000
"""For all the proofs, and for each. More steps name fewer slots, after a longer wait."""
MOST_NAMED, MOST_MINIMIZED = 12, 240
"""A message names only so many slots. A conflict far larger than that is not worth shrinking."""


def conflict(search: FillSearch, steps: int = STEPS_TO_EXPLAIN) -> list[Slot]:
    """Slots that are proved to have no fill together. Given the steps, none of them is needless."""
    frame, end = search.frame, search.meter.steps + steps

    def is_proved(slots: list[int]) -> bool:
        if search.meter.steps < end:
            roles = np.full_like(frame.roles, ABSENT)
            roles[slots] = frame.roles[slots]
            with suppress(GaveUp):  # A limit must not take back the proof.
                return first_fill(search, roles, steps=STEPS_FOR_A_TRY) == EXHAUSTED
        return False

    order = _outward(search)
    fronts = (order[: 2**k] for k in range((len(order) - 1).bit_length()))
    core = next(filter(is_proved, fronts), order)
    for slot in core[::-1] if len(core) <= MOST_MINIMIZED else ():
        if (rest := [x for x in core if x != slot]) and is_proved(rest):
            core = rest
    return [frame.slots[slot] for slot in core]


def _outward(search: FillSearch) -> list[int]:
    """The slots of the search, nearest first to the one whose cells failed most."""
    frame, weights = search.frame, search.slot_weights()
    slots = [x for x in np.argsort(-weights, kind="stable").tolist() if frame.roles[x] != ABSENT]
    order, waiting = [], set(slots)
    for start in slots:
        reached = [start] if start in waiting else []
        waiting.discard(start)
        for slot in reached:
            fresh = sorted(
                waiting.intersection(frame.crossers(slot)), key=lambda x: (-weights[x], x)
            )
            waiting.difference_update(fresh)
            reached += fresh
        order += reached
    return order


def why_no_fill(search: FillSearch) -> str:
    """The message that names a conflict."""
    pattern, core = search.frame.pattern, conflict(search)
    numbers, named = numbering(pattern.slots), sorted(core, key=lambda x: (not is_across(x), x))
    names = [f"{slot_name(x, numbers)} ({pattern.shown(x)})" for x in named[:MOST_NAMED]]
    if len(core) > MOST_NAMED:
        names.append(f"{len(core) - MOST_NAMED:,} more")
    if len(core) == 1:
        return f"There is no fill: {names[0]} has no word."
    listed, each = f"{', '.join(names[:-1])} and {names[-1]}", "both" if len(core) == 2 else "all"
    return f"There is no fill: {listed} cannot {each} have words."


# From start to finish


def best_fill(search: FillSearch, effort: Effort) -> list[Entry]:
    """An entry for each open slot."""
    return finished(Improver(any_fill(search)), effort)


def any_fill(search: FillSearch) -> FillSearch:
    """The search, once it holds a fill. `Impossible` names the slots in conflict."""
    if first_fill(search) != FILLED:
        raise Impossible(why_no_fill(search))
    return search


def finished(improver: Improver, effort: Effort) -> list[Entry]:
    """The fill after this much effort. A limit only cuts that short, since a fill is known."""
    try:
        improver.improve(effort)
    except GaveUp:
        note("A limit was reached while the fill was being improved. This is the best so far.")
    return improver.frame.entries(improver.words)
