"""Find the cheapest solution, component by component, and keep the best so far at hand.

Each component has a portfolio, as in `portfolio.py`. Its solvers share the *incumbent*, the best
solution so far. Branch and bound usually gives the proof, and the others improve the incumbent.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from math import gcd
from random import Random
from typing import TYPE_CHECKING, Any

from wordlace.cover.model import Model, components
from wordlace.cover.parts import MILLISECOND, NO_LIMIT, Solution, Turn, share
from wordlace.cover.search import Meter
from wordlace.cover.solving.portfolio import Portfolio, Probe, Solver, take_turns, tree_results

if TYPE_CHECKING:
    from wordlace.cover.solving.branch_and_bound import BranchAndBound

SMALL_ENTRIES, SMALL_SOLUTIONS = 1500, 150
"""A small component with fewer solutions is listed sooner than a portfolio is set up."""
PATIENCE, MOST_FINDING_WEIGHT = 100 * MILLISECOND, 4
"""The search for a first solution counts once more after each such stretch, up to so many times."""


class Cheapest:
    """`costs` has each option's cost by its place in the problem, or leaves it out if that is 0."""

    def __init__(self, model: Model, costs: Mapping[int, int], meter: Meter) -> None:
        self.costs, self.meter = defaultdict(int, costs), meter
        self.components, self.total = components(model), 0
        self.best: list[tuple[int, Solution] | None] = [None] * len(self.components)

    @property
    def solution(self) -> Solution | None:
        """The best so far, once every component has one."""
        if None in self.best:
            return None
        return tuple(sorted(chain.from_iterable(best[1] for best in self.best if best)))

    def search(self, describe: Callable[[int], str]) -> None:
        """Every component gets some solution before any has a turn at a better one."""
        waiting = deque(
            (k, _turns(each, self.costs, self.meter)) for k, each in enumerate(self.components)
        )
        improving: deque[tuple[int, Iterator[Turn]]] = deque()
        while waiting or improving:
            self.meter.check()
            k, turns = (waiting or improving).popleft()
            turn = next(turns)
            self.meter.nodes += turn.nodes
            if turn.solution is not None:
                self._keep(k, turn.solution)
            if turn.done and self.best[k] is None:
                return
            if not turn.done:
                (improving if self.best[k] else waiting).append((k, turns))
            if turn.solution is not None and not waiting:
                self.meter.doing = describe(self.total)

    def _keep(self, k: int, solution: Solution) -> None:
        cost, before = sum(map(self.costs.__getitem__, solution)), self.best[k]
        if before is None or cost <= before[0]:  # Of two that tie, the later stands.
            self.best[k] = cost, solution
            self.total += cost - (before[0] if before else 0)
            self.meter.found += before is None or cost < before[0]


def _turns(model: Model, costs_by_origin: Mapping[int, int], meter: Meter) -> Iterator[Turn]:
    """The caller stops at the first turn that is done."""
    if model.entries <= SMALL_ENTRIES:
        listed, settled = Probe(model).search(SMALL_SOLUTIONS, meter)
        best = min(listed, key=lambda s: sum(map(costs_by_origin.__getitem__, s)), default=None)
        yield Turn(0, solution=best, done=settled and len(listed) < SMALL_SOLUTIONS)
    from wordlace.cover.solving.branch_and_bound import BranchAndBound

    costs = [costs_by_origin[origin] for origin in model.origin]
    unit = gcd(*costs) or 1
    costs = [cost // unit for cost in costs]
    tree, entries = BranchAndBound(model, costs, meter), model.entries
    solvers = [
        Solver(0, tree.proving()),
        Solver(5 * MILLISECOND + 200 * entries, _finding_any(tree)),
        Solver(50 * MILLISECOND + 1000 * entries, _improving(tree)),
        Solver(20 * MILLISECOND + 2000 * entries, along_the_frontier(model, costs)),
    ]
    if not model.weights:
        solvers.append(Solver(100 * MILLISECOND + 200 * entries, _listing_all(tree)))
    for turn in take_turns(solvers):
        meter.fraction = max(0.0, 1 - tree.share_left)
        yield turn


def _finding_any(tree: "BranchAndBound") -> Iterator[Turn]:
    """A first solution while the relaxation is still being solved, or the proof that there is none.

    Greed finds a good one where solutions are many. Where they are scarce, it only misleads.
    The longer the portfolio fails, the more its work counts, which leaves the proof more turns.
    """
    if tree.solution is not None:
        return
    costs = tree.costs.tolist()
    model, meter = tree.model._replace(origin=range(len(costs))), tree.meter
    sizes = (sum(use < len(model.lo) for use in uses) for uses in model.options)
    rates = [cost / size for cost, size in zip(costs, sizes, strict=True)]
    greedy = Probe(model.keeping(sorted(model.origin, key=rates.__getitem__))).search(1, meter)
    yield Turn(MILLISECOND, solution=tree.offer(next(iter(greedy.solutions), None)))
    portfolio = Portfolio(model, 1, meter, probed=False)
    while tree.solution is None:
        before = portfolio.work
        portfolio.step()
        solution = tree.offer(next(iter(portfolio.found), None))
        work = (portfolio.work - before) * min(1 + before // PATIENCE, MOST_FINDING_WEIGHT)
        yield Turn(work, solution=solution, done=portfolio.over and not portfolio.found)


def _listing_all(tree: "BranchAndBound") -> Iterator[Turn]:
    """Where bounds are weak and solutions are not too many, it is quickest to cost them all."""
    import numpy as np

    from wordlace.cover.solving.propagation import starts_of

    model = tree.model
    in_place = model._replace(origin=range(len(model.options)))
    for result in tree_results(in_place, tree.meter, wanted=NO_LIMIT):
        solution = None
        if result.found:
            ends = starts_of(result.sizes)
            totals = np.diff(starts_of(tree.costs[result.options])[ends])
            hopeful = np.flatnonzero(totals < tree.best)
            for k in hopeful[totals[hopeful].argsort(kind="stable")].tolist():
                if totals[k] < tree.best:
                    offered = tree.offer(sorted(result.options[ends[k] : ends[k + 1]].tolist()))
                    solution = solution if offered is None else offered
        spent = result.work + 30 * len(result.options) + 100 * result.found
        # Its work counts for more the farther off its end is.
        left = 0.0 if result.rest is None else share(result.rest)
        weight = 1 if left < 0.95 else 3 if left < 0.999 else MOST_WEIGHT
        yield Turn(weight * spent, result.nodes, solution, done=result.rest is None)


# Large neighbourhood search (Shaw, 1998): keep most of the incumbent, and solve for the rest.


FIRST_SIZE, RESIZE = 4.0, 1.1
"""How many options are freed. A larger neighbourhood holds more, but takes longer to search."""
MOST_WEIGHT = 15
"""The most times over that a failing solver's work counts. It still gets that share of turns."""


def _improving(tree: "BranchAndBound") -> Iterator[Turn]:
    """A neighbourhood grows when it is searched to its end, and shrinks when not.

    The longer nothing comes of this, the more its work counts, which leaves the proof more turns.
    """
    import numpy as np

    from wordlace.cover.solving.branch_and_bound import Subtree, Worker

    while tree.solution is None:
        yield Turn(MILLISECOND)
    model, costs = tree.model, tree.costs
    worker, around = Worker(model, costs), Neighbourhoods(model, costs.tolist(), Random(0))
    blank, size, failures, least_work = worker.basis(), FIRST_SIZE, 0, 50 * model.entries
    while True:
        kept, before = around.kept(tree.solution, int(size)), tree.least
        worker.take_basis(blank)
        work = least_work + (2 << min(failures // 50, 5)) * MILLISECOND
        worker.start(Subtree(-np.inf, 2 * np.array(kept, np.int64)), work, from_root=False)
        weight, left = min(1 + failures / 4, MOST_WEIGHT), None
        yield Turn(int(weight * (MILLISECOND / 4 + 20_000 * size + 1000 * len(kept))))
        while left is None:
            # A solution that only ties will do, for the way down may lead through it.
            work, nodes, solution, left = worker.advance(tree.best + 1, tree.meter.nodes_left)
            yield Turn(int(weight * work), nodes, tree.offer(solution))
        size = max(2, size / RESIZE) if left else min(size * RESIZE, len(tree.solution) + 1)
        failures = 0 if tree.least < before else failures + 1


class Neighbourhoods:
    def __init__(self, model: Model, costs: Sequence[int], random: Random) -> None:
        self.model, self.random = model, random
        self.rates = [cost / len(uses) for cost, uses in zip(costs, model.options, strict=True)]
        self.users = model.users()

    def kept(self, solution: Sequence[int], size: int) -> list[int]:
        """All but about `size` of a solution's options.

        Starting from one, it picks a cheap rival, and frees the options that stand in its way.
        """
        if size >= len(solution):
            return []
        options, owner, choice = self.model.options, self.model.owner, self.random.choice
        holders = defaultdict(list)
        for option in solution:
            for use in options[option]:
                holders[owner[use]].append(option)
        freed = [choice(solution)]
        is_free = set(freed)
        for attempt in range(1, 8 * size):
            rivals = self.users[choice(options[choice(freed)])]
            rival = min(choice(rivals), choice(rivals), key=self.rates.__getitem__)
            in_the_way = [choice(holders[owner[u]]) for u in options[rival] if owner[u] in holders]
            if attempt > 4 * len(freed):
                in_the_way.append(choice(solution))
            for option in in_the_way:
                if option not in is_free:
                    is_free.add(option)
                    freed.append(option)
            if len(freed) >= size:
                break
        return [option for option in solution if option not in is_free]


# Frontier-based search (Kawahara and others, 2017) is dynamic programming for long, narrow
# problems. The options are decided in turn. The *frontier* is the items that both decided and
# undecided options hold, and a *state* is how those stand: how often a primary item is covered,
# and which use holds a secondary one. Of all the ways to one state, only the cheapest is kept. So
# the time is linear in the length, but exponential in the width.

MOST_STATES = 20_000
"""With more than these, the problem is too wide, and is left to the other searches."""
WORK_PER_STEP, NARROW = 300, 50
"""A step is one use in one state. Past NARROW states it counts for more, being unlikely to win."""

Ways = dict[int, tuple[int, Any]]
"""For each state, its least cost and the options taken, as a chain of (option, earlier)."""
Steps = list[tuple[int, tuple[int, Any]]]
"""The same, while a state may still come up twice."""


def along_the_frontier(model: Model, costs: Sequence[int]) -> Iterator[Turn]:
    frontier, ways, work = Frontier(model), Ways({0: (0, None)}), 0
    for option in frontier.breadth_first():
        ways = frontier.decide(option, costs[option], ways)
        if len(ways) > MOST_STATES:
            return
        steps = (1 + len(ways)) * len(model.options[option])
        work += WORK_PER_STEP * steps * (1 + len(ways) // NARROW)
        if work > MILLISECOND:
            yield Turn(work)
            work = 0
    if not ways or any(need and not frontier.users[item] for item, need in enumerate(model.lo)):
        yield Turn(work, done=True)
        return
    taken, (_, chain) = [], ways[0]
    while chain:
        option, chain = chain
        taken.append(model.origin[option])
    yield Turn(work, solution=tuple(sorted(taken)), done=True)


class Frontier:
    """A state is an integer, in which each item of the frontier borrows a field of bits."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.users: list[list[int]] = [[] for _ in model.owner]
        for option, uses in enumerate(model.options):
            for use in uses:
                self.users[model.owner[use]].append(option)
        self.undecided = list(map(len, self.users))
        self.bits = max(len(model.owner), len(model.options), *model.hi).bit_length()
        self.field = (1 << self.bits) - 1
        self.shifts: dict[int, int] = {}
        self.spare_shifts: list[int] = []

    def breadth_first(self) -> Iterator[int]:
        """An order of the options that keeps the frontier small, however they were listed."""
        options, owner = self.model.options, self.model.owner
        met_options, met_items = set[int](), set[int]()
        for start in range(len(self.model.lo)):
            queue = [start]
            for item in queue:
                if item not in met_items:
                    met_items.add(item)
                    for option in self.users[item]:
                        if option not in met_options:
                            met_options.add(option)
                            queue += [owner[use] for use in options[option]]
                            yield option

    def decide(self, option: int, cost: int, ways: Ways) -> Ways:
        """The ways without the option and with it, except those that leave an item wanting."""
        uses = self.model.options[option]
        taking = [(state, (paid + cost, (option, chain))) for state, (paid, chain) in ways.items()]
        weights = self.model.weights.get(option, {})
        for use in uses:
            taking = self._with(use, weights.get(use, 1), taking)
        found = [*ways.items(), *taking]
        for item in map(self.model.owner.__getitem__, uses):
            self.undecided[item] -= 1
            if not self.undecided[item]:
                found = self._closing(item, found)
        cheapest: Ways = {}
        for state, way in found:
            if state not in cheapest or way[0] < cheapest[state][0]:
                cheapest[state] = way
        return cheapest

    def _with(self, use: int, weight: int, ways: Steps) -> Steps:
        item, field = self.model.owner[use], self.field
        if item not in self.shifts:
            spare = self.spare_shifts
            self.shifts[item] = spare.pop() if spare else self.bits * len(self.shifts)
        shift = self.shifts[item]
        if item < len(self.model.hi):
            most = self.model.hi[item] - weight
            return [(s + (weight << shift), way) for s, way in ways if s >> shift & field <= most]
        allowed = (0,) if use == item else (0, use + 1)
        return [(s | (use + 1) << shift, way) for s, way in ways if s >> shift & field in allowed]

    def _closing(self, item: int, ways: Steps) -> Steps:
        shift, field = self.shifts.pop(item), self.field
        self.spare_shifts.append(shift)
        need = self.model.lo[item] if item < len(self.model.lo) else 0
        return [(s & ~(field << shift), way) for s, way in ways if s >> shift & field >= need]
