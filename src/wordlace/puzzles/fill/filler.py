"""The crossword filler: find a fill and improve it, or say why there is none.

`best_fill`, at the end, is the way in. The file builds up to it in four parts.

`FillSearch`  holds a pattern and its words as arrays, and runs the kernel, `backtracking.py`
`first_fill`  makes randomized restarts (Gomes, Selman and Kautz, 1998), with phase saving
              (Pipatsrisawat and Darwiche, 2007)
`Improver`    is a large neighbourhood search (Shaw, 1998): it refills a patch and keeps the rest
`conflict`    finds a minimal unsatisfiable set of slots, by deleting one at a time
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain, compress
from math import ceil
from random import Random

import numpy as np

from wordlace.core.errors import GaveUp, Impossible
from wordlace.core.kernels import Floats, Int64s, kernel
from wordlace.core.run import note, report, tick
from wordlace.cover.search import reached
from wordlace.letters import Cell, Letter
from wordlace.puzzles.fill import backtracking
from wordlace.puzzles.fill.backtracking import (
    ABSENT,
    ENDLESS,
    EXHAUSTED,
    FILLED,
    NOTHING,
    OPEN,
    PAUSED,
    WATCHED,
    FillState,
    Tactics,
)
from wordlace.puzzles.fill.dictionary import OFFENSIVE, TOP_MERIT
from wordlace.puzzles.fill.pattern import Effort, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.kernel_random import new_dice
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.slots import Slot, is_across, numbering, slot_name

STRIDE = 4_000_000
"""The steps between two looks at the run: about a hundredth of a second."""
STARTING_ROOM = 2**18
"""The stack and the trail start no larger, and double when they are full."""
STEPS_TO_START, STEPS_TO_CALL, STEPS_FOR_A_PATCH = 10_000, 5_000, 30_000
"""What Python's own share of the work counts as, so that steps stay in proportion to time."""


class Meter:
    """The work of all the searches for one fill."""

    def __init__(self, most_nodes: int | None = None) -> None:
        self.steps = self.nodes = self.failures = 0
        self.most_nodes = ENDLESS if most_nodes is None else most_nodes


class FillSearch:
    """Call `start`, then `run` until it gives what is wanted. The weights outlive each start.

    Slots are known by their places in the pattern's list. One that stands is absent from the
    search, and its word is used up.
    """

    def __init__(
        self, vocabulary: Vocabulary, pattern: Pattern, random: Random, meter: Meter | None = None
    ) -> None:
        self.pattern, self.random, self.meter = pattern, random, meter or Meter()
        self.vocabulary = vocabulary.without(pattern.standing.values())
        self.dictionary = vocabulary.dictionary
        self.roles = np.array([OPEN if x else ABSENT for x in pattern.is_open], np.int64)
        self.words = self.roles.copy()
        """After `FILLED`: the word of each slot that is open or kept. The rest are below 0."""
        every_symbol = (1 << self.dictionary.index.radix) - 1
        shape = pattern.height, pattern.width, self.dictionary.digits
        self.masks = np.full(shape, every_symbol, np.int64)
        for cell, letter in pattern.givens.items():
            self.masks[cell] = self.dictionary.masks((letter,))
        self.state = self._new_state()

    def start(self, roles: Int64s | None = None, floor: int = NOTHING, banned: int = -1) -> None:
        """`floor` is the least merit of a word. By default, the roles are the search's own."""
        roles = self.roles if roles is None else roles
        backtracking.begin(
            self.state, self.masks.ravel(), self.vocabulary.bits, roles, floor, banned
        )
        self.meter.steps += STEPS_TO_START + 10 * self.masks.size

    def run(self, tactics: Tactics, steps: int = ENDLESS, failures: int = ENDLESS) -> int:
        """Search on for at most this much more. The answer is `FILLED`, `EXHAUSTED` or `PAUSED`."""
        meter, outcome = self.meter, PAUSED
        end, last_failure = meter.steps + steps, meter.failures + failures
        while outcome == PAUSED and meter.steps < end and meter.failures < last_failure:
            tick()
            stride, nodes = min(STRIDE, end - meter.steps), meter.most_nodes - meter.nodes
            outcome, steps, nodes, failures = backtracking.advance(
                self.state, tactics, stride, nodes, last_failure - meter.failures, self.words
            )
            meter.steps += steps + STEPS_TO_CALL
            meter.nodes += nodes
            meter.failures += failures
            if outcome == backtracking.OUT_OF_NODES:
                raise reached(f"{meter.most_nodes} nodes")
            if outcome == backtracking.OUT_OF_ROOM:
                self.state, outcome = _with_more_room(self.state), PAUSED
        return outcome

    def twin(self) -> "FillSearch":
        """A second search, which shares this one's `meter` and `words`."""
        twin = copy(self)
        twin.state = self._new_state()
        return twin

    def entries(self, words: Int64s) -> list[Entry]:
        """Those of the slots that have a word."""
        slots = compress(self.pattern.slots, (words >= 0).tolist())
        return self.dictionary.entries(words[words >= 0], slots)

    def letters(self, words: Int64s) -> dict[Cell, Letter]:
        """Those of the `entries`, by their cells."""
        each = (zip(x.cells, x.letters, strict=True) for x in self.entries(words))
        return dict(chain.from_iterable(each))

    def candidates(self, slot: int) -> Int64s:
        """The words that an active slot still has, best first."""
        return self.state.listed[: backtracking.list_candidates(self.state, slot)].copy()

    def crossers(self, slot: int) -> list[int]:
        links, own = self.state.links, self.state.slots[slot]
        partners = links["partner"][own["first_link"] :][: own["length"]]
        return list(links["slot"][partners[partners >= 0]].tolist())

    def slot_weights(self) -> Floats:
        """For each slot, its cells' shares of the failures. A slot that stands has none."""
        links, weights = self.state.links, self.state.weights - 1
        shares = np.bincount(links["slot"].astype(np.intp), weights[links["cell"]])
        return np.where(self.roles == ABSENT, 0.0, shares)

    def _new_state(self) -> FillState:
        dictionary, blocks, cells = self.dictionary, len(self.vocabulary.bits), self.masks.size
        slots, links = len(self.roles), sum(map(len, self.pattern.slots)) * dictionary.digits
        room = 2 * blocks + min(slots * blocks, STARTING_ROOM)
        state = FillState(
            index=dictionary.index,
            now=np.zeros((), backtracking.NOW),
            slots=np.empty(slots, backtracking.SLOT),
            links=np.empty(links, backtracking.LINK),
            masks=np.empty(cells, np.int64),
            weights=np.empty(cells),
            unused=np.empty(blocks, np.uint64),
            openings=np.empty(2**13, np.uint8),
            stack_block=np.empty(room, np.int32),
            stack_bits=np.empty(room, np.uint64),
            trail=np.empty(min(24 * links, STARTING_ROOM), backtracking.CHANGE),
            decisions=np.empty(slots + cells + 2, backtracking.DECISION),
            active=np.empty(slots, np.int64),
            queue=np.empty(slots, np.int64),
            tallies=np.empty((links, dictionary.index.radix)),
            listed=np.empty(64 * blocks, np.int64),
            dice=new_dice(self.random),
        )
        backtracking.lay_out(state, self.pattern.spans, dictionary.shelf_table, dictionary.digits)
        return state


def _with_more_room(state: FillState) -> FillState:
    arrays = state.stack_block, state.stack_bits, state.trail
    blocks, bits, trail = (np.resize(x, 2 * len(x)) for x in arrays)
    return state._replace(stack_block=blocks, stack_bits=bits, trail=trail)


# A first fill


INOFFENSIVE = OFFENSIVE + 1
"""The floor that keeps out offensive words, and no others."""
GREED = 5 / TOP_MERIT
"""Twenty points in a hundred are worth as much as e times the choices for a crossing slot."""
EAGER = Tactics(1.5 * GREED, variety=2.0, plenty=100, sample=110)
ROVING = Tactics(GREED / 2, noise=3.0)
THOROUGH = Tactics(noise=0.2, plenty=ENDLESS, by_cells=True)
"""The first turn, the restarts, and the second search, which proves that there is no fill."""
STEPS_FOR_A_SLOT = 60_000
"""For the first turn. An easy grid takes a tenth of this."""
FEW_SLOTS = 30
"""Up to this many, a whole tree can be searched, so proofs get more time than restarts."""
PATIENCE = 100
"""A search has stalled if so many failures leave it no deeper. Each stall adds a fifth."""


def first_fill(
    search: FillSearch,
    roles: Int64s | None = None,
    floor: int = NOTHING,
    steps: int = ENDLESS,
    on_setback: Callable[[], None] | None = None,
) -> int:
    """`FILLED`, with the fill in `search.words`; `EXHAUSTED`; or after so many steps, `PAUSED`.

    Two searches take ever longer turns. One chooses words, and restarts with what it has learned
    about the grid: it is the quicker to find a fill where there are many. The other chooses
    letters, and carries on: it is the quicker to see every fill. A small grid allows that, so
    there its turns grow faster.

    In a large grid, most decisions have nothing to do with a dead end, and backtracking through
    them never ends. A restart goes to the dead end first, and phase saving restores the rest.
    `on_setback` is called whenever that search stops without a fill.
    """
    meter, slots = search.meter, len(search.roles)
    end, turn = meter.steps + steps, STEPS_FOR_A_SLOT * max(slots, FEW_SLOTS)
    least, tactics, thorough, share = max(floor, INOFFENSIVE), EAGER, None, turn // 4
    is_large, turn_end = slots > FEW_SLOTS, meter.steps + turn
    patience = PATIENCE if is_large else ENDLESS
    while True:
        search.start(roles, least)
        outcome = _run_until_stalled(search, tactics, min(turn_end, end), patience)
        if outcome != FILLED and on_setback:
            on_setback()
        if outcome == EXHAUSTED and least > floor:
            least, turn_end = floor, meter.steps + turn
            continue
        if outcome != PAUSED or meter.steps >= end:
            return outcome
        if meter.steps < turn_end:
            tactics, patience = tactics._replace(resume=True), patience + patience // 5
            continue
        tactics = ROVING._replace(resume=is_large)
        report("Filling")
        if thorough is None:
            thorough = search.twin()
            thorough.start(roles, floor)
        if (outcome := thorough.run(THOROUGH, min(share, end - meter.steps))) != PAUSED:
            return outcome
        turn, share = turn + turn // 5, share + share // (5 if is_large else 2)
        turn_end = meter.steps + turn


def _run_until_stalled(search: FillSearch, tactics: Tactics, end: int, patience: int) -> int:
    meter, deepest = search.meter, -1
    while True:
        outcome = search.run(tactics, end - meter.steps, patience)
        if outcome != PAUSED or meter.steps >= end:
            return outcome
        if (depth := int(search.state.now["depth"])) <= deepest:
            return PAUSED
        deepest = depth


# A better fill


IMPROVING_STEPS: dict[Effort, int] = {"first": 0, "normal": 130_000_000, "hard": 3_000_000_000}
PATCHING = EAGER._replace(greed=2 * GREED, noise=2.0)
"""A patch is small, so it can ask for better words, and for other ones each time."""
MENDING_STEPS = 300_000_000
"""At any effort, blemishes are worth this much work, and as much again as the first fill took."""
NEAR_REPEAT = 2**32
"""What a near-repeat costs: more than any scores, and less than an offensive word."""
FAILURES_FOR_A_PATCH = 60
"""More would let patches grow larger, and leave time for fewer of them."""
FAILURES_FOR_A_FILL = 15
"""What a fill that is no better counts as. It has a blemish, and mostly so has the next."""
SMALLEST_PATCH, FIRST_PATCH, PATCH_GROWTH = 5, 12.0, 1.05
"""In slots. Faster growth suits a patch to the grid sooner, but less steadily."""
WORDS_GIVEN_UP = (0.3, 0.55, 0.75, 0.9)
"""The shares of the list, from its poor end, that fresh fills try to do without."""


class Improver:
    """Holds the best fill so far in `words`, whatever ends the work.

    A fill's worth is the merit of its words, less its blemishes: offensive words and near-repeats.
    `spoken` are the themes as they were typed, whose words an entry should not nearly repeat.
    """

    worth: int

    def __init__(self, search: FillSearch, spoken: Sequence[str] = ()) -> None:
        self.search, self.pattern, self.random = search, search.pattern, search.random
        dictionary, standing = search.dictionary, search.pattern.standing.values()
        self.merits, self.open = dictionary.index.merits, np.flatnonzero(search.roles == OPEN)
        self._standing = [*spoken, *((dictionary.lookup(x) or ["".join(x)])[0] for x in standing)]
        self._patch_size = FIRST_PATCH
        self.adopt(search.words)

    def adopt(self, words: Int64s, if_better: bool = False) -> None:
        """Go on from this fill, and find its `worth` and what is `blemished`."""
        worth, blemished = self._appraised(words[self.open])
        if if_better and worth <= self.worth:
            return
        self.words, self.worth = words.copy(), worth
        self.blemished = [self.open.item(k) for k in blemished]
        """The open slots whose words are offensive, or nearly repeat another."""

    def mean_merit(self) -> float:
        return float(self.merits[self.words[self.open]].sum() / max(1, len(self.open)))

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
        search, meter = self.search, self.search.meter
        end, tries, needed = meter.steps + steps, Counter[int](), set[int]()
        while meter.steps < end and (slots := set(self.blemished) - needed):
            slot = min(slots, key=lambda slot: (tries[slot], len(self.pattern.slots[slot]), slot))
            tries[slot] += 1
            size, banned = SMALLEST_PATCH + tries[slot] ** 2, int(self.words[slot])
            search.start(self.patch_around(slot, size), INOFFENSIVE, banned)
            outcome = self._seek_better(PATCHING, 30 * tries[slot] ** 2)
            if outcome == EXHAUSTED and size >= len(self.open):
                needed.add(slot)

    def patch_around(self, slot: int, size: int) -> Int64s:
        """The roles that open the slots nearest to some point of this one, and keep the rest."""
        pattern = self.pattern
        row, column = (
            x + self.random.uniform(-1, 1) for x in self.random.choice(pattern.slots[slot])
        )
        distances, stretch = np.empty(len(self.words)), self.random.uniform(0.7, 1.4)
        _measure_distances(pattern.spans, pattern.width, row, column, stretch, distances)
        distances[slot], roles = -1, self.words.copy()
        roles[self.open[distances[self.open].argsort(kind="stable")[:size]]] = OPEN
        self.search.meter.steps += STEPS_FOR_A_PATCH + 100 * len(roles)
        return roles

    def _appraised(self, words: Int64s) -> tuple[int, list[int]]:
        """The worth of some words beside those that stand, and the places of the blemished ones."""
        self.search.meter.steps += 200 * len(words)
        dictionary, merits = self.search.dictionary, self.merits[words].tolist()
        families = dictionary.kinship.families(dictionary.texts(words) + self._standing)
        repeats = {k for family in families for k in family[1:]}
        blemished = {k for family in families for k in family if k < len(words)}
        if OFFENSIVE in merits:
            blemished.update(k for k, merit in enumerate(merits) if merit == OFFENSIVE)
        return sum(merits) - NEAR_REPEAT * len(repeats), sorted(blemished)

    def _seek_better(self, tactics: Tactics, failures: int) -> int:
        """Search on for a better fill, and adopt it. The answer is `FILLED` if there is one."""
        search, before = self.search, self.worth
        end = search.meter.failures + failures
        while (outcome := search.run(tactics, failures=end - search.meter.failures)) == FILLED:
            self.adopt(search.words, if_better=True)
            if self.worth > before:
                break
            end -= FAILURES_FOR_A_FILL
        return outcome

    def _top_merits(self) -> Int64s:
        """For each open slot, the merit of the best word that fits its given letters."""
        search = self.search
        search.start(np.where(search.roles == OPEN, WATCHED, search.roles))
        search.run(Tactics())
        return self.merits[[search.candidates(slot)[0] for slot in self.open.tolist()]]

    def _shortfalls(self, tops: Int64s) -> Int64s:
        """How far each open slot's word falls short of the best that it could have."""
        short: Int64s = tops - self.merits[self.words[self.open]]
        return short.clip(0, TOP_MERIT)

    def _raise_floor(self, steps: int) -> None:
        """Fill afresh from ever fewer, better words, for as long as that comes easily."""
        search, end = self.search, self.search.meter.steps + steps
        words = np.flatnonzero(search.vocabulary.allowed)
        sample = np.sort(self.merits[words[:: 1 + len(words) // 1000]]).tolist()
        for floor in sorted({sample[ceil(x * (len(sample) - 1))] for x in WORDS_GIVEN_UP}):
            if floor <= self.merits[self.words[self.open]].min():
                continue
            turn = min(end - search.meter.steps, steps * 2 // 3)
            if turn <= 0 or first_fill(search, None, floor, turn) != FILLED:
                return
            fresh = copy(self)
            fresh.adopt(search.words)
            fresh.mend(steps // 4)
            self.adopt(fresh.words, if_better=True)

    def _refill_around(self, slot: int) -> bool:
        """Branch and bound on one patch. True if that proves the fill the best of all.

        The next patch is larger if this one was searched to the end, and otherwise smaller.
        """
        meter, roles = self.search.meter, self.patch_around(slot, round(self._patch_size))
        kept, may_repeat = roles[roles >= 0], self.blemished or self._standing
        kept_worth = self._appraised(kept)[0] if may_repeat else int(self.merits[kept].sum())
        # A floor prunes far sooner than the cutoff can, but it would spoil a proof.
        floor = int(self.merits[self.words[roles == OPEN]].min()) if len(kept) else NOTHING
        self.search.start(roles, floor)
        outcome, failures = FILLED, meter.failures + FAILURES_FOR_A_PATCH
        while outcome == FILLED:
            tactics = PATCHING._replace(cutoff=self.worth - kept_worth)
            outcome = self._seek_better(tactics, failures - meter.failures)
        change = PATCH_GROWTH if outcome == EXHAUSTED else 1 / PATCH_GROWTH
        self._patch_size = min(max(SMALLEST_PATCH, self._patch_size * change), len(self.open))
        return outcome == EXHAUSTED and not len(kept)


@kernel
def _measure_distances(
    spans: Int64s, width: int, row: float, column: float, stretch: float, distances: Floats
) -> None:
    """The square of each slot's distance from a point, where a step across counts as `stretch`."""
    for slot in range(len(distances)):
        first, last = spans[3 * slot], spans[3 * slot + 1] - spans[3 * slot + 2]
        down = min(max(row, first // width), last // width) - row
        across = (min(max(column, first % width), last % width) - column) * stretch
        distances[slot] = down * down + across * across


# Why there is no fill


STEPS_TO_EXPLAIN, STEPS_FOR_A_TRY = 150_000_000, 20_000_000
"""For all the proofs, and for each. More steps name fewer slots, after a longer wait."""
MOST_NAMED, MOST_MINIMIZED = 12, 240
"""A message names only so many slots. A conflict far larger than that is not worth shrinking."""


def conflict(search: FillSearch, steps: int = STEPS_TO_EXPLAIN) -> list[Slot]:
    """Slots that are proved to have no fill together. Given the steps, none of them is needless."""
    end = search.meter.steps + steps

    def is_proved(slots: list[int]) -> bool:
        if search.meter.steps < end:
            roles = np.full_like(search.roles, ABSENT)
            roles[slots] = search.roles[slots]
            with suppress(GaveUp):  # A limit must not take back the proof.
                return first_fill(search, roles, steps=STEPS_FOR_A_TRY) == EXHAUSTED
        return False

    order = _outward(search)
    fronts = (order[: 2**k] for k in range((len(order) - 1).bit_length()))
    core = next(filter(is_proved, fronts), order)
    for slot in core[::-1] if len(core) <= MOST_MINIMIZED else ():
        if (rest := [x for x in core if x != slot]) and is_proved(rest):
            core = rest
    return [search.pattern.slots[slot] for slot in core]


def _outward(search: FillSearch) -> list[int]:
    """The slots of the search, nearest first to the one whose cells failed most."""
    weights = search.slot_weights()
    slots = [x for x in np.argsort(-weights, kind="stable").tolist() if search.roles[x] != ABSENT]
    order, waiting = [], set(slots)
    for start in slots:
        reached = [start] if start in waiting else []
        waiting.discard(start)
        for slot in reached:
            fresh = sorted(
                waiting.intersection(search.crossers(slot)), key=lambda x: (-weights[x], x)
            )
            waiting.difference_update(fresh)
            reached += fresh
        order += reached
    return order


def why_no_fill(search: FillSearch) -> str:
    """The message that names a conflict."""
    pattern, core = search.pattern, conflict(search)
    numbers, named = numbering(pattern.slots), sorted(core, key=lambda x: (not is_across(x), x))
    names = [f"{slot_name(x, numbers)} ({pattern.shown(x)})" for x in named[:MOST_NAMED]]
    if len(core) > MOST_NAMED:
        names.append(f"{len(core) - MOST_NAMED:,} more")
    if len(core) == 1:
        return f"There is no fill: {names[0]} has no word."
    listed, each = f"{', '.join(names[:-1])} and {names[-1]}", "both" if len(core) == 2 else "all"
    return f"There is no fill: {listed} cannot {each} have words."


# From start to finish


def best_fill(search: FillSearch, effort: Effort, on_setback: Callable[[], None]) -> list[Entry]:
    """An entry for each open slot. `on_setback` may look for a plain cause, and raise it."""
    return finished(Improver(any_fill(search, on_setback)), effort)


def any_fill(search: FillSearch, on_setback: Callable[[], None] | None = None) -> FillSearch:
    """The search, once it holds a fill. `Impossible` names the slots in conflict."""
    if first_fill(search, on_setback=on_setback) != FILLED:
        raise Impossible(why_no_fill(search))
    return search


def finished(improver: Improver, effort: Effort) -> list[Entry]:
    """The fill after this much effort. A limit only cuts that short, since a fill is known."""
    try:
        improver.improve(effort)
    except GaveUp:
        note("A limit was reached while the fill was being improved. This is the best so far.")
    return improver.search.entries(improver.words)
