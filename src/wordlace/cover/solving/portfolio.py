"""Find a few solutions, or prove that there are no more, with an algorithm portfolio.

A short run of Algorithm X, the *probe*, settles most questions. After it, several solvers take
turns on each component (Gomes and Selman, "Algorithm portfolios", 2001). Algorithm X is quickest
by far unless an early choice is bad; clause learning recovers from such choices; and Hall's
condition refutes what neither can. The first to finish has proved the answer.

Turns go by *work*, which is counted in units of about a nanosecond and never timed. So their order,
and with it the answer, is the same on any machine and any number of threads.
"""

import heapq
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, product
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from wordlace.cover.model import Model, arrange, components, restrict
from wordlace.cover.parts import MILLISECOND, WHOLE, Part, Result, Solution, Task, Turn, share
from wordlace.cover.search import Meter, engine_for
from wordlace.cover.solving.shortage import shortage
from wordlace.cover.weights import lower_weights

if TYPE_CHECKING:
    from wordlace.cover.engine.algorithm_x import Engine

LEAST_WORK, WORK_PER_ENTRY = 300_000, 100
"""The probe lasts for a share of what it would cost to set up the portfolio."""


class Given(NamedTuple):
    """Options, by their places in the problem."""

    assumed: Collection[int] = ()
    forbidden: Collection[int] = ()


NOTHING_GIVEN = Given()


class Probed(NamedTuple):
    solutions: list[Solution]
    """With the assumed options in them."""
    settled: bool
    """Whether they are all there are, or as many as were wanted."""


class Probe:
    """A short run of Algorithm X. Its tables are built once, and take assumptions as they are."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def search(self, wanted: int, meter: Meter, given: Given = NOTHING_GIVEN) -> Probed:
        assumed, forbidden = given
        meter.check()
        if self.model.weights:
            return Probed([], settled=False)
        places = self._places if assumed or forbidden else {}
        try:
            here = [places[k] for k in assumed], [places[k] for k in forbidden if k in places]
        except KeyError:  # The model has dropped an assumed option, as it is in no solution.
            return Probed([], settled=True)
        walker, work, solutions = self._engine.walker(), self._work, list[Solution]()
        walker.start(WHOLE, *here)
        while work > 0 and meter.nodes_left:
            task = Task(WHOLE, inf, meter.nodes_left, wanted - len(solutions), work, aided=False)
            result = walker.search(task, self._engine)
            meter.nodes += result.nodes
            work -= result.work
            solutions += result.solutions()
            if walker.done or len(solutions) == wanted:
                return Probed(solutions, settled=True)
        return Probed(solutions, settled=walker.note_rest() is None)

    @cached_property
    def _work(self) -> int:
        return LEAST_WORK + WORK_PER_ENTRY * self.model.entries

    @cached_property
    def _places(self) -> dict[int, int]:
        return {origin: place for place, origin in enumerate(self.model.origin)}

    @cached_property
    def _engine(self) -> "Engine":
        return engine_for(self.model)


FEW = 100
"""The most solutions that are looked for in this way. More are listed in the order of the tree."""


def few_solutions(
    probe: Probe, wanted: int, meter: Meter, given: Given = NOTHING_GIVEN
) -> Iterator[Solution]:
    """Up to `wanted`, as they are found."""
    first, settled = probe.search(wanted, meter, given)
    meter.found += len(first)
    yield from first
    if not settled:
        whole = _Components(probe.model, wanted, meter, given)
        later = (tuple(sorted(chain(given.assumed, *pieces))) for pieces in whole.combinations())
        for solution in islice((new for new in later if new not in first), wanted - len(first)):
            meter.found += 1
            yield solution


def one_solution(probe: Probe, meter: Meter, given: Given = NOTHING_GIVEN) -> Solution | None:
    return next(few_solutions(probe, 1, meter, given), None)


def how_many(probe: Probe, wanted: int, meter: Meter, given: Given = NOTHING_GIVEN) -> int:
    """The number of solutions, or `wanted` if there are that many."""
    return sum(1 for _ in few_solutions(probe, wanted, meter, given))


class Portfolio:
    """The search of one component."""

    def __init__(self, model: Model, wanted: int, meter: Meter, *, probed: bool) -> None:
        self.model, self.wanted, self.meter = model, wanted, meter
        self.found: list[Solution] = []
        self.over = False
        """Whether it has found all that there are, or all that are wanted."""
        self.work = 0
        self._turns, self._probed = self._all_turns(), probed

    def step(self) -> None:
        self.meter.check()
        turn = next(self._turns)
        self.meter.nodes += turn.nodes
        self.work += turn.work
        if turn.solution is not None and turn.solution not in self.found:
            self.found.append(turn.solution)
        self.over = turn.done or len(self.found) == self.wanted
        if self.over:
            self._turns.close()

    def _all_turns(self) -> Generator[Turn, None, None]:
        model, meter = self.model, self.meter
        if not self._probed:
            first, settled = Probe(model).search(self.wanted, meter)
            *earlier, last = [Turn(0, solution=solution) for solution in first] or [Turn(0)]
            yield from earlier
            yield last._replace(done=settled)
        yield from take_turns(solvers_for(model, meter))


class _Components:
    """The portfolios of a problem's independent components. A solution is one from each."""

    def __init__(self, model: Model, wanted: int, meter: Meter, given: Given) -> None:
        if any(given):
            model = restrict(model, *given)
        models = components(model)
        self.portfolios = [
            Portfolio(each, wanted, meter, probed=len(models) == 1) for each in models
        ]

    def combinations(self) -> Iterator[tuple[Solution, ...]]:
        for portfolio in self._steps(lambda portfolio: not portfolio.found and not portfolio.over):
            if portfolio.over and not portfolio.found:
                return
        yield tuple(portfolio.found[0] for portfolio in self.portfolios)
        given = dict.fromkeys(self.portfolios, 1)
        for portfolio in self._steps(lambda portfolio: not portfolio.over):
            if len(portfolio.found) > given[portfolio]:
                given[portfolio] += 1
                yield from product(
                    *(r.found[-1:] if r is portfolio else r.found for r in self.portfolios)
                )

    def _steps(self, goes_on: Callable[[Portfolio], bool]) -> Iterator[Portfolio]:
        """Each portfolio after each of its turns. They alternate, as any may have no solution."""
        queue = deque(filter(goes_on, self.portfolios))
        while queue:
            portfolio = queue.popleft()
            portfolio.step()
            if goes_on(portfolio):
                queue.append(portfolio)
            yield portfolio


# The schedule.


class Solver(NamedTuple):
    setup_work: int
    """It waits until the others have done this much work. That is what it costs to start."""
    turns: Iterator[Turn]


def take_turns(solvers: Iterable[Solver]) -> Generator[Turn, None, None]:
    """The next turn goes to the solver that has done the least."""
    queue = sorted((solver.setup_work, k, solver.turns) for k, solver in enumerate(solvers))
    while queue:
        work, k, turns = queue[0]
        if (turn := next(turns, None)) is None:
            heapq.heappop(queue)
        else:
            heapq.heapreplace(queue, (work + max(turn.work, MILLISECOND // 20), k, turns))
            yield turn


def turn_length(work: int) -> int:
    """For a solver that has done this much. Turns start short, so an early answer comes early."""
    return min(max(work // 4, MILLISECOND // 2), 10 * MILLISECOND)


# The solvers, each as a series of turns.

ALGORITHM_X_WEIGHT = 2
"""Algorithm X counts only its choices as work. Undoing them and the memo take as long again."""
RELAXATION_WEIGHT = 4
"""The linear relaxation seldom wins, so its work counts this many times over."""
DIAGRAM_WORK, WORK_PER_ARC = 200 * MILLISECOND, 2000
"""What it may cost to lower the weights that are left, once the other solvers have had as much."""


def solvers_for(model: Model, meter: Meter) -> list[Solver]:
    """Each is charged about what it costs to set up. The relaxation also waits for a second."""
    entries = model.entries
    if model.weights:
        return [
            Solver(0, clause_learning(model, meter)),
            Solver(5 * MILLISECOND + 1000 * entries, linear_relaxation(model, meter)),
            Solver(DIAGRAM_WORK, through_diagrams(model, meter)),
        ]
    return [
        Solver(1000 * entries + 20_000 * len(model.lo), hall_condition(model)),
        Solver(0, algorithm_x(model, meter)),
        Solver(MILLISECOND + 100 * entries, clause_learning(model, meter)),
        Solver(1000 * MILLISECOND + 1000 * entries, linear_relaxation(model, meter)),
    ]


def hall_condition(model: Model) -> Iterator[Turn]:
    if shortage(model):
        yield Turn(0, done=True)


def tree_results(model: Model, meter: Meter, wanted: int) -> Iterator[Result]:
    """Algorithm X, with its memo of dead ends. A task lists at most `wanted` solutions."""
    engine, work = engine_for(model), 0
    part: Part | None = WHOLE
    while part is not None:
        # A part costs its depth to hand back, so its turn is long enough to make up for that.
        length = turn_length(work) // ALGORITHM_X_WEIGHT + 2000 * len(part)
        result = engine.run(Task(part, inf, meter.nodes_left, wanted, length))
        work, part = work + result.work, result.rest
        yield result


def algorithm_x(model: Model, meter: Meter) -> Iterator[Turn]:
    for result in tree_results(model, meter, wanted=1):
        meter.fraction = 1.0 if result.rest is None else 1 - share(result.rest)
        solution = result.solutions()[0] if result.found else None
        yield Turn(
            ALGORITHM_X_WEIGHT * result.work, result.nodes, solution, done=result.rest is None
        )


def through_diagrams(model: Model, meter: Meter) -> Iterator[Turn]:
    """Algorithm X with no weights. A diagram knows which sums can be made; bounds do not."""
    most_arcs, known = DIAGRAM_WORK // WORK_PER_ARC // len(model.weighted), set(model.origin)
    plain = lower_weights(model, range(len(model.lo)), most_arcs)
    if not plain.weights:
        plain = restrict(plain, (), ())  # In larger units, an item may have no room left.
        for turn in algorithm_x(arrange(plain, seed=None), meter):
            yield turn._replace(
                solution=turn.solution and (*(k for k in turn.solution if k in known),)
            )


def clause_learning(model: Model, meter: Meter) -> Iterator[Turn]:
    from wordlace.cover.solving.clause_learning import Learner

    learner, work = Learner(model), 0
    while True:
        turn = learner.turn(turn_length(work), meter.nodes_left)
        work += turn.work
        if turn.solution is not None:
            turn = turn._replace(done=not learner.ban_solution())
        yield turn


def linear_relaxation(model: Model, meter: Meter) -> Iterator[Turn]:
    """Branch and bound at no cost. It sees at its root what counting of any kind can refute."""
    from wordlace.cover.solving.branch_and_bound import BranchAndBound

    for turn in BranchAndBound(model, [0] * len(model.options), meter).proving():
        found = turn.solution is not None
        yield turn._replace(work=RELAXATION_WEIGHT * turn.work, done=turn.done and not found)
        if found:
            return
