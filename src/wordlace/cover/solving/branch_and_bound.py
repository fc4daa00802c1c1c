"""Branch and bound (Land and Doig, 1960) on the linear relaxation of `simplex.py`.

Each node takes an option, and then does without it. The relaxation's duals give a node its *lower
bound*, and the node is pruned if that passes the *cutoff*, just below the incumbent's cost. A
variable that leaves its cheaper side raises the bound by its reduced cost, so those that would
raise it past the cutoff are settled at once. That is *reduced-cost fixing*.

Solving the relaxation costs as much as hundreds of nodes. So where few options are open, the search
*reuses* the duals that it has, for a while. If that does not finish the node, it goes back and
branches with new duals. How few is few enough, it learns from how often reuse finishes.

`descend` is the kernel, which searches one subtree depth first. A `Worker` drives it, and
`BranchAndBound` gives that the open subtrees, best bound first.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Int64s,
    UInt32s,
    helper,
    kernel,
    short_loops,
    signed,
    unsigned,
)
from wordlace.cover.model import Model
from wordlace.cover.parts import MILLISECOND, Solution, Turn
from wordlace.cover.search import Meter
from wordlace.cover.solving.propagation import (
    NO_REASON,
    Trail,
    assign,
    backtrack,
    new_level,
    new_trail,
    propagate,
)
from wordlace.cover.solving.simplex import (
    ROUNDING,
    STUCK,
    TOLERANCE,
    Relaxation,
    Scratch,
    add_violated_rows,
    drop_idle_rows,
    dual_bound,
    forget_basis,
    leaving_place,
    new_relaxation,
    new_scratch,
    pivot,
    set_duals,
    set_values,
)

REUSE_SOLVES = 8
"""Duals are reused for as long as it would take to solve this many relaxations."""
REACH_UNTRIED, REACH_FINISHED, REACH_FAILED = 1.02, 1.1, 0.8
"""The most open options to reuse duals with is scaled by these, after each outcome of reuse."""
NOWHERE = -1

STEP = np.dtype(
    [
        ("literal", np.int64),
        ("untried", np.int64),  # Whether its opposite is still to be searched.
        ("lower_bound", np.float64),  # That of the node above it.
        ("affordable", np.int64),  # Likewise.
    ]
)
CURSOR = np.dtype(
    [
        ("level", np.int64),  # The level of the trail to go back to,
        ("literal", np.int64),  # and a literal to make true there, or NOWHERE.
        ("given", np.int64),  # The steps that were set beforehand.
        ("depth", np.int64),
        ("nodes", np.int64),
        ("best", np.int64),  # The cost to beat.
        ("found", np.int64),  # The size of the solution with that cost, or NOWHERE.
        ("rounded", np.int64),  # Whether costs are, so that only Python can tell what is cheaper.
        ("lower_bound", np.float64),
        ("rounds", np.int64),  # Those spent so far on this node's relaxation.
        ("solved_at", np.int64),  # The size of the trail when it was solved, or NOWHERE.
        ("scanned", np.int64),  # The free columns that are known not to be open and whole.
        ("solves", np.int64),
        ("solve_work", np.int64),
        ("reach", np.float64),  # The most open options to reuse duals with.
        ("may_reuse", np.int64),  # Whether these duals are yet to be tried for that.
        ("reuse_depth", np.int64),  # Where reuse began, or NOWHERE.
        ("reuse_level", np.int64),
        ("reuse_end", np.int64),  # The work at which it stops.
        ("paid", np.int64),  # The literals of the trail that the bound takes in.
        ("affordable", np.int64),  # The options of `order` that have not been found too dear.
    ]
)


class DepthFirst(NamedTuple):
    cursor: Annotated[Array, CURSOR]
    path: Annotated[Array, STEP]
    costs: Int64s
    solution: UInt32s
    order: UInt32s
    """The options that were open when reuse began, by reduced cost."""


def new_depth_first(costs: Array) -> DepthFirst:
    size = len(costs) + 1
    return DepthFirst(
        np.zeros(1, CURSOR), np.zeros(size, STEP), costs, *np.zeros((2, size), np.uint32)
    )


@helper
def cutoff_of(search: DepthFirst) -> float:
    """The highest lower bound that leaves room for a better solution. Costs are whole numbers."""
    return float(search.cursor[0].best - 1 + ROUNDING * (1 + abs(search.cursor[0].best)))


@helper
def fix_by_reduced_cost(
    trail: Trail, relaxation: Relaxation, search: DepthFirst, lower_bound: float
) -> None:
    """Reduced-cost fixing: keep a variable on its cheaper side if the other costs too much."""
    short_loops()
    cursor, gap = search.cursor[0], cutoff_of(search) - lower_bound
    cursor.lower_bound, cursor.solved_at, cursor.may_reuse = lower_bound, trail.state[0].size, 1
    cursor.scanned = cursor.rounds = 0
    for free in range(relaxation.sizes[0].free):
        column = signed(relaxation.free[free])
        reduced = relaxation.columns[column].reduced
        if column < len(trail.variables) and abs(reduced) > gap:
            assign(trail, 2 * column + (reduced > 0), NO_REASON)


@helper
def is_reusing(search: DepthFirst) -> bool:
    return bool(search.cursor[0].reuse_depth != NOWHERE)


@helper
def start_reusing(trail: Trail, relaxation: Relaxation, search: DepthFirst) -> bool:
    """Say whether it is worth trying, and if so, sort the open options by Shell's method."""
    short_loops()
    state, cursor = trail.state[0], search.cursor[0]
    columns, order = relaxation.columns, search.order
    cursor.may_reuse = count = 0
    for free in range(relaxation.sizes[0].free):
        column = signed(relaxation.free[free])
        order[count] = column
        count += column < state.options and not trail.truth[2 * column]
    if count > cursor.reach:
        cursor.reach *= REACH_UNTRIED
        return False
    stride = count
    while stride > 1:
        stride = stride // 3 | 1
        for k in range(stride, count):
            option = order[k]
            while k >= stride and columns[order[k - stride]].reduced > columns[option].reduced:
                order[k] = order[k - stride]
                k -= stride
            order[k] = option
    state.work += 80 * count
    cursor.reuse_depth, cursor.reuse_level = cursor.depth, state.level
    cursor.reuse_end = state.work + REUSE_SOLVES * cursor.solve_work // cursor.solves
    cursor.paid, cursor.affordable = state.size, count
    return True


@helper
def raise_bound(trail: Trail, relaxation: Relaxation, search: DepthFirst) -> bool:
    """Raise the bound for the newest literals, and rule out the options that are now too dear.

    Return whether a better solution can still lie here.
    """
    short_loops()
    state, cursor, columns = trail.state[0], search.cursor[0], relaxation.columns
    for position in range(cursor.paid, state.size):
        literal = signed(trail.literals[unsigned(position)])
        reduced = columns[unsigned(literal >> 1)].reduced
        cursor.lower_bound += max(0.0, -reduced if literal & 1 else reduced)
    state.work += 20 + 3 * (state.size - cursor.paid)
    gap = cutoff_of(search) - cursor.lower_bound
    while gap >= 0 and cursor.affordable:
        option = signed(search.order[unsigned(cursor.affordable - 1)])
        if columns[option].reduced <= gap:
            break
        cursor.affordable -= 1
        state.work += 2
        if not trail.truth[2 * option]:
            assign(trail, 2 * option + 1, NO_REASON)
    cursor.paid = state.size
    return bool(gap >= 0)


@helper
def stop_reusing(search: DepthFirst) -> None:
    """Go back to where it began, but keep the options that it has ruled out there."""
    cursor, depth = search.cursor[0], search.cursor[0].reuse_depth
    while depth < cursor.depth and not search.path[depth].untried:
        depth += 1
    if depth < cursor.depth:
        cursor.depth, cursor.lower_bound = depth, search.path[depth].lower_bound
    cursor.level, cursor.reuse_depth, cursor.solved_at = cursor.reuse_level, NOWHERE, 0
    cursor.reach *= REACH_FAILED


@helper
def keep_if_better(trail: Trail, search: DepthFirst) -> None:
    """No item needs more, so the options on the trail are a solution. Its cost is exact."""
    short_loops()
    cursor, cost, options = search.cursor[0], 0, trail.state[0].options
    for option in range(options):
        if trail.truth[unsigned(2 * option)] > 0:
            cost += search.costs[option]
    trail.state[0].work += 2 * options
    if cost < cursor.best:
        cursor.best, cursor.found = cursor.best if cursor.rounded else cost, 0
        for option in range(options):
            search.solution[unsigned(cursor.found)] = option
            cursor.found += trail.truth[unsigned(2 * option)] > 0


# The depth-first search.

PAUSED, SPENT, EXHAUSTED = range(3)
ROUND_WORK = 20_000_000
"""After so much pivoting, or a hundred pivots, values and duals are worked out afresh."""


@kernel
def descend(
    trail: Trail,
    relaxation: Relaxation,
    scratch: Scratch,
    search: DepthFirst,
    pause: int,
    effort: int,
    nodes: int,
) -> int:
    """Search below the given steps for solutions that beat the best.

    Each pass moves the trail to where the cursor points, draws the consequences, and does the one
    thing that is due next. It is PAUSED once the trail's work reaches `pause`, and goes on when
    called again. It has SPENT its allowance at `nodes` nodes, or once it has one and its work
    reaches `effort`.
    """
    short_loops()
    state, cursor = trail.state[0], search.cursor[0]
    while True:
        backtrack(trail, cursor.level)
        if cursor.literal != NOWHERE:
            assign(trail, cursor.literal, NO_REASON)
        cursor.literal, alive = NOWHERE, True
        if propagate(trail) != NO_REASON:
            alive = False
        elif state.work >= pause or (cursor.rounded and cursor.found != NOWHERE):
            return PAUSED
        elif state.level == 0:
            new_level(trail)  # Nothing that rests on the cost to beat may outlive this search.
            cursor.level = 1
        elif is_reusing(search) and cursor.paid < state.size:
            alive = raise_bound(trail, relaxation, search)
        elif is_reusing(search) and state.work > cursor.reuse_end:
            stop_reusing(search)
        elif _wants_duals(trail, relaxation, search):
            began = state.work
            alive = _improve_duals(trail, relaxation, scratch, search)
            cursor.solve_work += state.work - began
        elif cursor.depth < cursor.given:
            alive = _take_given_step(trail, search)
        elif cursor.nodes >= nodes or (
            cursor.nodes and state.work >= effort and not is_reusing(search)
        ):
            return SPENT
        else:
            alive = _take_option(trail, search, _next_option(trail, relaxation, search))
        if not alive and not _next_branch(trail, search):
            return EXHAUSTED


@helper
def _wants_duals(trail: Trail, relaxation: Relaxation, search: DepthFirst) -> bool:
    """Of the given steps, only the root and the last have their relaxations solved."""
    cursor = search.cursor[0]
    if is_reusing(search) or 0 < cursor.depth < cursor.given:
        return False
    stale = cursor.depth >= cursor.given and NOWHERE < cursor.solved_at < trail.state[0].size
    if stale and _is_overtaken(trail, relaxation):
        cursor.solved_at = NOWHERE
    return bool(cursor.solved_at == NOWHERE)


@helper
def _take_given_step(trail: Trail, search: DepthFirst) -> bool:
    cursor = search.cursor[0]
    literal = search.path[cursor.depth].literal
    cursor.literal = NOWHERE if trail.truth[literal] else literal
    cursor.depth, cursor.solved_at = cursor.depth + 1, NOWHERE
    return bool(trail.truth[literal] >= 0)


@helper
def _take_option(trail: Trail, search: DepthFirst, option: int) -> bool:
    if option == NOWHERE:
        return False
    cursor = search.cursor[0]
    step = search.path[cursor.depth]
    step.literal = cursor.literal = 2 * option
    step.untried, step.lower_bound, step.affordable = 1, cursor.lower_bound, cursor.affordable
    cursor.depth, cursor.nodes, cursor.level = cursor.depth + 1, cursor.nodes + 1, cursor.level + 1
    new_level(trail)
    return True


@helper
def _next_branch(trail: Trail, search: DepthFirst) -> bool:
    """Go up to the last option that is worth doing without. Return whether there is one."""
    cursor = search.cursor[0]
    while True:
        if cursor.depth == cursor.reuse_depth:  # Reuse has finished its node.
            cursor.reuse_depth = NOWHERE
            cursor.reach = min(len(search.order), cursor.reach * REACH_FINISHED)
        if cursor.depth <= cursor.given:
            return False
        step = search.path[cursor.depth - 1]
        cursor.level -= step.untried
        if step.untried and step.lower_bound <= cutoff_of(search):
            step.literal = cursor.literal = step.literal ^ 1
            step.untried, cursor.solved_at, cursor.rounds = 0, NOWHERE, 0
            cursor.lower_bound, cursor.affordable = step.lower_bound, step.affordable
            cursor.paid = trail.choices[cursor.level]
            return True
        cursor.depth -= 1


@helper
def _improve_duals(
    trail: Trail, relaxation: Relaxation, scratch: Scratch, search: DepthFirst
) -> bool:
    """One round of pivots, or the end of them. Return whether a better solution can lie here."""
    short_loops()
    state, cursor, cutoff = trail.state[0], search.cursor[0], cutoff_of(search)
    state.work += 100 + relaxation.sizes[0].active ** 2
    cursor.solves += cursor.rounds == 0
    cursor.rounds += 1
    set_duals(relaxation, scratch)
    stuck = False
    while True:
        lower_bound = dual_bound(relaxation, trail, 0.0 if stuck else 1.0)
        if lower_bound > (TOLERANCE / 100 if stuck else cutoff):
            return False
        done = cursor.rounds > 50 + len(relaxation.basis)
        if not done and (stuck or not set_values(relaxation, scratch)):
            forget_basis(relaxation)  # Rounding has spoilt it.
            return True
        hoped, end = lower_bound, state.work + ROUND_WORK + 10 * relaxation.sizes[0].active ** 2
        for pivots in range(0 if done else 100):
            place = leaving_place(relaxation)
            if place < 0 and pivots == 0:
                drop_idle_rows(relaxation)
                done = not add_violated_rows(relaxation)
            if place < 0 or hoped > cutoff or state.work > end:
                break
            gain = pivot(relaxation, scratch, trail, place)
            hoped, stuck = hoped + gain, gain == STUCK
            if stuck:
                break
        if done:
            fix_by_reduced_cost(trail, relaxation, search, lower_bound)
        if not stuck:
            return True


@helper
def _is_overtaken(trail: Trail, relaxation: Relaxation) -> bool:
    """Whether the trail has since settled a variable otherwise than the relaxation did."""
    short_loops()
    for place in range(relaxation.sizes[0].active):
        column = relaxation.basis[place].column
        if column < len(trail.variables):
            truth, value = trail.truth[2 * column], relaxation.columns[column].value
            if truth and abs(value - (truth > 0)) > TOLERANCE:
                return True
    return False


@helper
def _next_option(trail: Trail, relaxation: Relaxation, search: DepthFirst) -> int:
    """The option to branch on, or NOWHERE if nothing better can lie below."""
    short_loops()
    state, cursor, option = trail.state[0], search.cursor[0], NOWHERE
    if not is_reusing(search):
        option = _fractional_option(trail, relaxation)
        while option == NOWHERE and cursor.scanned < relaxation.sizes[0].free:
            column = signed(relaxation.free[cursor.scanned])
            cursor.scanned += 1
            is_open = column < state.options and not trail.truth[2 * column]
            if is_open and relaxation.columns[column].value > 0.5:
                return column  # The relaxation has taken it whole, so its duals still stand.
        cursor.solved_at = NOWHERE
        if option != NOWHERE and cursor.may_reuse and start_reusing(trail, relaxation, search):
            option = NOWHERE
    if option == NOWHERE:
        option = _for_neediest_item(trail, relaxation)
    if option == NOWHERE:
        keep_if_better(trail, search)
        if cursor.lower_bound <= cutoff_of(search):
            return _cheapest_open_option(trail, relaxation)
    return option


@helper
def _cheapest_open_option(trail: Trail, relaxation: Relaxation) -> int:
    """Once no item needs more, as in a knapsack, any option may extend the solution."""
    short_loops()
    option, columns = NOWHERE, relaxation.columns
    for other in range(trail.state[0].options):
        if not trail.truth[2 * other] and (
            option == NOWHERE or columns[other].reduced < columns[option].reduced
        ):
            option = other
    trail.state[0].work += trail.state[0].options
    return option


@helper
def _fractional_option(trail: Trail, relaxation: Relaxation) -> int:
    """Of the fractional options, the best is one that is likely, rules out many, and is scarce."""
    short_loops()
    state, best, most = trail.state[0], NOWHERE, 0.0
    for place in range(relaxation.sizes[0].active):
        column = relaxation.basis[place].column
        value = relaxation.columns[column].value
        if column < state.options and not trail.truth[2 * column] and 1e-5 < value < 1 - 1e-5:
            variable, fewest, rivals = trail.variables[column], state.options, 0
            for link in range(variable.start, variable.spare):
                slack = trail.items[trail.links[link].number].slack
                fewest, rivals = min(fewest, slack), rivals + slack
            merit = value * value * (1 - value) * (1 + rivals) / (1 + fewest)
            if merit > most:
                best, most = column, merit
    state.work += 5 * relaxation.sizes[0].active
    return best


@helper
def _for_neediest_item(trail: Trail, relaxation: Relaxation) -> int:
    """The cheapest open option of the item with the fewest to spare; NOWHERE if none needs more."""
    short_loops()
    neediest, fewest, option, columns = NOWHERE, 1 << 31, NOWHERE, relaxation.columns
    for number in range(trail.state[0].primary):
        item = trail.items[number]
        if item.need > 0 and item.slack < fewest:
            neediest, fewest = number, item.slack
    trail.state[0].work += 50 + trail.state[0].primary
    if neediest != NOWHERE:
        for place in range(trail.items[neediest].start, trail.items[neediest].stop):
            member = signed(trail.members[place].number)
            if not trail.truth[2 * member] and (
                option == NOWHERE or columns[member].reduced < columns[option].reduced
            ):
                option = member
    return option


# The driver starts a search, and reads off what it finds and leaves open.

SLICE = 10_000_000
"""The most work between two returns to Python."""


class Estimates(NamedTuple):
    """What a search has learned, for the subtrees that it leaves open."""

    reach: float = np.inf
    solve_work: int = 0
    """For one node."""


class Subtree(NamedTuple):
    """The solutions in which some literals are true. None costs less than `lower_bound`."""

    lower_bound: float
    above: Array
    """The literals but for the last. The subtrees of one search share their memory."""
    last: tuple[int, ...] = ()
    share: float = 1.0
    """Of the whole tree, if the two branches of each node were the same size."""
    estimates: Estimates = Estimates()


WHOLE_TREE = Subtree(-np.inf, np.zeros(0, np.int64))


class Outcome(NamedTuple):
    """What came of one slice of a search."""

    work: int
    nodes: int
    solution: list[int] | None
    """The cheapest that beat the given cost, as places in the model."""
    left: list[Subtree] | None
    """What the search leaves open, once it is over."""


class Worker:
    """A trail and a basis, for one subtree after another."""

    def __init__(self, model: Model, costs: Array, *, rounded: bool = False) -> None:
        self.trail, self.rounded = new_trail(model), rounded
        self.relaxation = new_relaxation(self.trail, costs, model.max_depth)
        self.scratch, self.search = new_scratch(self.relaxation), new_depth_first(costs)
        self.subtree, self._last_work = WHOLE_TREE, 0

    def basis(self) -> list[Array]:
        """A copy, to start from again."""
        return [array.copy() for array in self._basis()]

    def take_basis(self, basis: list[Array]) -> None:
        for ours, theirs in zip(self._basis(), basis, strict=True):
            ours[:] = theirs

    def _basis(self) -> Iterator[Array]:
        """The sizes come first, and by then say how much of the inverse is in use."""
        own = self.relaxation
        for records in (own.sizes, own.columns, own.rows, own.duals, own.basis):
            yield records.view(np.uint8)  # NumPy copies records far more slowly than bytes.
        active = own.sizes["active"][0]
        yield own.inverse[:active, :active]

    def start(self, subtree: Subtree, work: int, *, from_root: bool = True) -> None:
        """Begin a search of about so much work.

        With `from_root`, it solves the root's relaxation first, for reduced-cost fixing.
        """
        self.subtree, self._last_work = subtree, int(self.trail.state["work"][0]) + work
        cursor, literals = self.search.cursor[0], self.search.path["literal"]
        given = len(subtree.above) + len(subtree.last)
        literals[: len(subtree.above)] = subtree.above
        literals[len(subtree.above) : given] = subtree.last
        self.search.cursor.view(np.uint8).fill(0)
        cursor["given"], cursor["literal"], cursor["reuse_depth"] = given, NOWHERE, NOWHERE
        cursor["solved_at"] = NOWHERE if from_root or not given else 0
        cursor["reach"] = min(subtree.estimates.reach, len(literals))
        cursor["solve_work"] = subtree.estimates.solve_work
        cursor["solves"] = subtree.estimates.solve_work > 0

    def advance(self, best: int, nodes: int) -> Outcome:
        """One slice of the search, for solutions that cost less than `best`."""
        cursor, state = self.search.cursor[0], self.trail.state[0]
        work_before, nodes_before = int(state["work"]), int(cursor["nodes"])
        cursor["best"], cursor["found"], cursor["rounded"] = best, NOWHERE, self.rounded
        arrays = self.trail, self.relaxation, self.scratch, self.search
        status = descend(*arrays, work_before + SLICE, self._last_work, nodes_before + nodes)
        found = int(cursor["found"])
        return Outcome(
            int(state["work"]) - work_before,
            int(cursor["nodes"]) - nodes_before,
            None if found == NOWHERE else self.search.solution[:found].tolist(),
            None if status == PAUSED else self._left_open() if status == SPENT else [],
        )

    def _left_open(self) -> list[Subtree]:
        cursor = self.search.cursor[0]
        steps, given = self.search.path[: cursor["depth"]], int(cursor["given"])
        literals, share, left = steps["literal"].copy(), self.subtree.share, []
        solve_work = int(cursor["solve_work"] // max(1, cursor["solves"]))
        estimates = Estimates(float(cursor["reach"]), solve_work)
        for depth, (literal, untried, lower_bound, _) in enumerate(steps[given:].tolist(), given):
            if untried:
                share /= 2
                left.append(
                    Subtree(lower_bound, literals[:depth], (literal ^ 1,), share, estimates)
                )
        return [*left, Subtree(float(cursor["lower_bound"]), literals, (), share, estimates)]


# The open subtrees wait in a heap.

COST_BITS = 61
"""The kernels add costs in 64 bits."""
SOLVES_PER_SUBTREE = 40
"""A subtree starts far from the right basis, so it has time for this many relaxations."""


class BranchAndBound:
    """`costs` follows the model's options. Other searches may `offer` their solutions.

    Costs too large for the kernels are rounded down to whole units, which keeps every bound true.
    The worker then hands over each solution that might be cheaper, to be costed exactly here.
    """

    def __init__(self, model: Model, costs: Sequence[int], meter: Meter) -> None:
        self.model, self.meter, self._exact = model, meter, costs
        self.unit = 1 << max(0, sum(map(abs, costs)).bit_length() - COST_BITS)
        self.costs = np.array([cost // self.unit for cost in costs], np.int64)
        self.least = sum(cost for cost in costs if cost > 0) + 1
        """The exact cost to beat."""
        self.solution: Sequence[int] | None = None
        """As places in the model."""
        self.share_left = 1.0
        self._worker = Worker(model, self.costs, rounded=self.unit > 1)
        self._heap: list[tuple[float, int, Subtree]] = []
        self._order = count(0, -1)

    @property
    def best(self) -> int:
        """The cost to beat, in units."""
        return (self.least - 1) // self.unit + 1

    def offer(self, places: Sequence[int] | None) -> Solution | None:
        """Keep a solution, and give it as the problem knows it, unless a cheaper one is known."""
        if places is None or (cost := sum(self._exact[k] for k in places)) > self.least:
            return None
        self.least, self.solution = cost, places
        return tuple(sorted(self.model.origin[place] for place in places))

    def proving(self) -> Iterator[Turn]:
        """The root's relaxation is solved once, and every subtree starts from its basis."""
        worker = self._worker
        worker.start(WHOLE_TREE, work=0)
        yield from self._turns(is_root=True)
        basis = worker.basis()
        while subtree := self._next_subtree():
            worker.take_basis(basis)
            work = SOLVES_PER_SUBTREE * subtree.estimates.solve_work
            worker.start(subtree, max(work, 10 * MILLISECOND))
            yield from self._turns(is_root=False)
        yield Turn(0, done=True)

    def _turns(self, *, is_root: bool) -> Iterator[Turn]:
        """Those of the search that the worker has started. What it leaves open joins the heap."""
        left = None
        while left is None:
            most_nodes = 0 if is_root else self.meter.nodes_left
            work, nodes, solution, left = self._worker.advance(self.best, most_nodes)
            yield Turn(work, nodes, self.offer(solution))
        self.share_left -= self._worker.subtree.share - sum(each.share for each in left)
        for each in left:
            heapq.heappush(self._heap, (each.lower_bound, next(self._order), each))

    def _next_subtree(self) -> Subtree | None:
        while self._heap:
            lower_bound, _, subtree = heapq.heappop(self._heap)
            if lower_bound <= self.best - 1 + ROUNDING * (1 + abs(self.best)):
                return subtree
            self.share_left -= subtree.share
        return None
