"""The driver of Algorithm X, which owns its threads, executors and limits.

A `Meter` holds one question to the caller's `SearchOptions`. A `Search` walks one tree under it:
on one thread at first, then on all, or else on an executor. Listing and sampling are at the end of
this file, and counting is in `counting.py`.
"""

import sys
import time
from bisect import bisect_left
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import chain, islice
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypedDict, TypeVar

from wordlace.core.errors import GaveUp, InputError
from wordlace.core.kernels import Array
from wordlace.core.options import is_whole
from wordlace.core.run import Run, cores, report, tick, time_left
from wordlace.cover.model import HIDDEN, Model, components
from wordlace.cover.parts import BATCH, NO_LIMIT, WHOLE, Part, Result, Solution, Task, share
from wordlace.cover.solving.shortage import shortage

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from wordlace.cover.engine.algorithm_x import Engine

Found = TypeVar("Found")


class Progress(NamedTuple):
    """How far a search has come. `fraction` is an estimate, from its place in the search tree."""

    nodes: int
    solutions: int
    fraction: float
    seconds: float
    finished: bool


class SearchOptions(TypedDict, total=False):
    """The keywords that `solve`, `solutions`, `count` and `is_unique` share.

    assume:    labels of options that every solution must hold
    forbid:    labels of options that no solution may hold
    seed:      try the options in an order drawn from this seed
    threads:   how many threads a long search uses; by default, one for each core
    timeout:   raise GaveUp after this many seconds
    max_nodes: raise GaveUp after this many nodes, on one thread so that it repeats
    executor:  a `concurrent.futures.Executor` or a Dask client, to run the search's parts
    progress:  called with a `Progress` now and then, and when the search ends, however it ends
    """

    assume: Iterable[Hashable] | None
    forbid: Iterable[Hashable] | None
    seed: int | None
    threads: int | None
    timeout: float | None
    max_nodes: int | None
    executor: Any
    progress: Callable[[Progress], object] | None


def check_settings(settings: SearchOptions, at_most: int | None) -> None:
    """Refuse what would otherwise be ignored or misread."""
    if at_most is not None:
        check_whole("at_most", at_most)
    for name, value in settings.items():
        if name not in SearchOptions.__optional_keys__:
            known = ", ".join(SearchOptions.__annotations__)
            raise TypeError(f"{name} is not a search option. They are: {known}.")
        if value is None:
            continue
        if name in ("threads", "max_nodes", "seed"):
            check_whole(name, value, least=1 if name == "threads" else 0)
        elif name == "timeout":
            Run(settings["timeout"])  # A lazy search would make its run only at its first step.
        elif name == "executor" and not hasattr(value, "submit"):
            raise InputError(f"executor must be an Executor or a Dask client, not {value!r}.")


def check_whole(name: str, value: Any, least: int = 0) -> None:
    if not (type(value) is int or is_whole(value)) or value < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {value!r}.")


def reached(limit: str) -> GaveUp:
    return GaveUp(f"Gave up at the limit of {limit}, so the answer is unknown.")


REPORT_SECONDS = 0.1
HAS_THREADS = sys.platform not in ("emscripten", "wasi")


class Meter:
    """The time, nodes, solutions and threads of one question, however many searches it takes.

    They run inside its `with` block, call `check`, and add to `nodes`.
    """

    def __init__(self, settings: SearchOptions, earlier_nodes: int = 0) -> None:
        self.settings, self.most_nodes = settings, settings.get("max_nodes")
        self.nodes, self.found, self._earlier_nodes = earlier_nodes, 0, earlier_nodes
        self.fraction, self.doing = 0.0, "Searching"
        self._began = self._reported = time.perf_counter()
        self._run = Run(timeout) if (timeout := settings.get("timeout")) else None
        self._pool: ThreadPoolExecutor | None = None

    @property
    def nodes_left(self) -> int:
        if self.most_nodes is None:
            return NO_LIMIT
        return min(int(self.most_nodes) + self._earlier_nodes - self.nodes, NO_LIMIT)

    @property
    def threads(self) -> int:
        """A node limit keeps to one thread, so that it is met exactly."""
        if self.most_nodes is not None or not HAS_THREADS:
            return 1
        return self.settings.get("threads") or cores()

    @property
    def pool(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        self._pool = self._pool or ThreadPoolExecutor(self.threads, "wordlace")
        return self._pool

    def count_to(self, found: int) -> None:
        self.found = found
        self.doing = f"{found:,} found" if found < 10**15 else "over 10^15 found"

    def check(self) -> None:
        """Call this before each turn. It raises at a limit, and reports progress now and then."""
        if self.nodes_left <= 0:
            raise reached(f"{self.most_nodes} nodes")
        tick()
        if time.perf_counter() - self._reported >= REPORT_SECONDS:
            self._reported = time.perf_counter()
            self._tell_listener(finished=False)
            report(f"{self.doing}, {self.nodes:,} nodes", self.fraction)

    def __enter__(self) -> Self:
        if self._run:
            self._run.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._run:
            self._run.__exit__()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        if kind is None:
            self.fraction = 1.0
        self._tell_listener(finished=True)

    def _tell_listener(self, *, finished: bool) -> None:
        if listener := self.settings.get("progress"):
            seconds = time.perf_counter() - self._began
            listener(Progress(self.nodes, self.found, self.fraction, seconds, finished))


def lazily(
    search: Callable[[Meter], Iterator[Found]], settings: SearchOptions, run: Run
) -> Iterator[Found]:
    """A search that starts at the first step, in `run`. Between steps, its limits bind no one."""
    with run:
        run = Run(settings.get("timeout"))
    with Meter(settings | {"timeout": None}) as meter:
        steps = search(meter)
        while True:
            with run:
                found = next(steps, None)
            if found is None:
                break
            yield found


ALONE_SECONDS = 0.02
"""How long a kernel runs on one thread before others join."""
NODES_PER_LEVEL = 50
"""A part costs its depth to start, so a search with fewer nodes than this stays on one thread."""
TASK_SECONDS, REMOTE_TASK_SECONDS = 0.05, 1.0
"""The longest task, here and on an executor. Longer ones travel less, and are slower to stop."""


class State(NamedTuple):
    """It is replaced whole, so that an interrupt never finds a part both counted and pending."""

    found: int = 0
    nodes: int = 0
    parts: Sequence[Part] = (WHOLE,)

    @property
    def fraction(self) -> float:
        return max(0.0, 1 - sum(map(share, self.parts)))


START = State()


def engine_for(model: Model, *, memo: bool = True) -> "Engine":
    """Only a search needs NumPy, so only a search loads it."""
    from wordlace.cover.engine import algorithm_x

    return algorithm_x.Engine(model, memo=memo)


class Search:
    """One walk of a model's tree, from some state on and for about so many nodes.

    It lists the first `wanted` solutions in search order. If that is None, it only counts.
    """

    def __init__(
        self,
        model: Model,
        meter: Meter,
        wanted: int | None = None,
        state: State = START,
        nodes: int = NO_LIMIT,
        executor: Any = None,
    ) -> None:
        self.model, self.meter, self.wanted, self.executor = model, meter, wanted, executor
        self.state, self._last_node = state, state.nodes + nodes
        self._began, self._needs_help = time.perf_counter(), False

    def results(self) -> Generator[Result, None, None]:
        """Each after `state` has taken it in, and an empty one now and then while waiting."""
        while self._goes_on():
            if self.executor is not None or self._needs_help:
                yield from self._shared()
                return
            part, *others = self.state.parts
            result = self._engine.run(self._task(part))
            self._take([result], others if result.rest is None else [result.rest, *others])
            yield result
            self._needs_help = not result.crowded and self._is_worth_sharing()

    def fetch(self, part: Part, ranks: Sequence[int]) -> list[Solution]:
        """After a count, the solutions with these places in a part. The ranks must be in order."""
        solutions, passed, most = list[Solution](), 0, 1 + BATCH // (1 + self.model.max_depth)
        while wanted := [rank - passed for rank in ranks[len(solutions) : len(solutions) + most]]:
            self.meter.check()
            task = Task(part, TASK_SECONDS, self.meter.nodes_left, len(wanted), ranks=wanted)
            result = self._engine.run(task)
            self.meter.nodes += result.nodes
            solutions += result.solutions()
            part, passed = result.rest or WHOLE, passed + result.found
        return solutions

    def _goes_on(self) -> bool:
        """Whether there is more to do. If a limit forbids it, this raises."""
        found, nodes, parts = self.state
        if not parts or nodes >= self._last_node:
            return False
        if self.wanted is not None and found >= self.wanted:
            return False
        self.meter.check()
        return True

    def _is_worth_sharing(self) -> bool:
        _, nodes, parts = self.state
        is_wide = bool(parts) and nodes >= NODES_PER_LEVEL * len(parts[0])
        is_long = time.perf_counter() - self._began >= ALONE_SECONDS
        return is_wide and is_long and self.meter.threads > 1

    def _shared(self) -> Iterator[Result]:
        from wordlace.cover import pools

        if self.executor is None:
            pool = pools.Pool(self.meter.pool, self.meter.threads, self._engine.run)
        else:
            pool = pools.remote_pool(self.executor, self.model, self.meter.settings.get("threads"))
        ordered = self.wanted is not None
        with closing(pools.spread(pool, self.state.parts, self._task, ordered)) as harvests:
            for results, parts in harvests:
                self._take(results, parts)
                yield from results or [Result()]
                if not self._goes_on():
                    return

    def _task(self, part: Part) -> Task:
        """Tasks start short, so that an early answer comes early."""
        longest = TASK_SECONDS if self.executor is None else REMOTE_TASK_SECONDS
        seconds = min(longest, (time.perf_counter() - self._began) / 8, max(time_left(), 1e-9))
        nodes = min(self.meter.nodes_left, self._last_node - self.state.nodes)
        return Task(part, seconds, nodes, self.wanted and self.wanted - self.state.found)

    def _take(self, results: Iterable[Result], parts: Sequence[Part]) -> None:
        found, nodes, _ = self.state
        for result in results:
            found, nodes = found + result.found, nodes + result.nodes
        if parts and not found and self._is_short(nodes):
            parts = ()
        self.meter.nodes += nodes - self.state.nodes
        self.state = State(found, nodes, parts)

    def _is_short(self, nodes: int) -> bool:
        """Test Hall's condition once, when that costs little beside the fruitless nodes."""
        patience = 1 + self.model.entries * min(self.model.entries // 100, 1000)
        return self.state.nodes < patience <= nodes and shortage(self.model) is not None

    @cached_property
    def _engine(self) -> "Engine":
        # A listing pauses by the clock, which would sway its memo and so its count of nodes.
        return engine_for(self.model, memo=self.wanted is None or self.meter.most_nodes is None)


# Listing. Most of its time goes into making lists, so NumPy makes them, a table at a time.

MANY = 30
"""From this many solutions in one result, arrays are quicker than a loop."""
BURST = 128
"""Lists are made so many at a time. A burst of thousands would set off the garbage collector."""


def solutions(
    model: Model, settings: SearchOptions, at_most: int | None, labeller: "Labeller"
) -> Iterator[list[Any]]:
    """A lazy listing, which stays in the run that it was asked for in."""
    wanted = NO_LIMIT if at_most is None else int(at_most)

    def batches(meter: Meter) -> Iterator[Iterator[list[Any]]]:
        search = Search(model, meter, wanted, executor=settings.get("executor"))
        for result in search.results():
            room = wanted - meter.found
            meter.count_to(min(wanted, meter.found + result.found))
            meter.fraction = search.state.fraction
            batch = labeller.solutions(result)
            yield batch if result.found <= room else islice(batch, room)

    return chain.from_iterable(lazily(batches, settings, Run()))


class Labeller:
    """Turns option numbers into lists of labels, with the assumed options and no hidden ones."""

    def __init__(self, labels: Sequence[Hashable], assumed: Sequence[int] = ()) -> None:
        self.labels, self.assumed = labels, assumed

    def __call__(self, options: Iterable[int]) -> list[Any]:
        return [self.labels[k] for k in sorted([*options, *self.assumed]) if k < HIDDEN]

    def solutions(self, result: Result) -> Iterator[list[Any]]:
        """Solutions of one size are the rows of a table. Each takes the next row of its own."""
        options, sizes = result.options, result.sizes
        if len(sizes) < MANY:
            return map(self, result.solutions())
        import numpy as np

        if options.max() >= HIDDEN:
            shown = np.flatnonzero(options < HIDDEN)
            options, sizes = options[shown], np.diff(shown.searchsorted(sizes.cumsum()), prepend=0)
        if sizes.min() == sizes.max():
            return self._rows(options.reshape(len(sizes), -1))
        starts, tables = sizes.cumsum() - sizes, np.empty(sizes.max() + 1, object)
        for size in np.bincount(sizes).nonzero()[0]:
            places = starts.compress(sizes == size)[:, None] + np.arange(size)
            tables[size] = self._rows(options.take(places))
        return map(next, tables.take(sizes).tolist())

    def _rows(self, table: Array) -> Iterator[list[Any]]:
        """A table of objects would count each reference up and down once more.

        So addresses are looked up, and viewed as objects through NumPy's array interface. The
        view owns no label, so its base holds them all.
        """
        import numpy as np

        if self.assumed:
            table = np.hstack([table, np.tile(self.assumed, (len(table), 1))])
        table.sort()
        addresses = self._addresses.take(table)
        interface = addresses.__array_interface__ | {"typestr": "|O", "descr": [("", "|O")]}
        owner = SimpleNamespace(__array_interface__=interface, holds=(addresses, self._kept))
        labels = np.asarray(owner)
        bursts = (labels[first : first + BURST] for first in range(0, len(table), BURST))
        return chain.from_iterable(map(np.ndarray.tolist, bursts))

    @cached_property
    def _kept(self) -> tuple[Hashable, ...]:
        return tuple(self.labels)

    @cached_property
    def _addresses(self) -> Array:
        import numpy as np

        return np.fromiter(map(id, self._kept), np.uintp)


# Uniform sampling, by unranking: count the solutions, draw ranks in the tree, and fetch those.


def sample(model: Model, n: int, random: Random, meter: Meter) -> Iterator[Iterable[int]]:
    """The model must have a solution. Each component is drawn from on its own."""
    draws = [_draw(Search(component, meter), n, random) for component in components(model)]
    meter.found = n
    return map(chain.from_iterable, _ticking(zip(*draws, strict=True)))


def _draw(search: Search, n: int, random: Random) -> list[Solution]:
    """The count comes in stretches of the tree. Only those that hold a rank are walked again."""
    stretches = [(result.part, result.found) for result in search.results() if result.found]
    stretches.sort(key=lambda stretch: [step.start for step in stretch[0]])  # Into search order.
    drawn = [random.randrange(search.state.found) for _ in _ticking(range(n))]
    ranks, solutions, first = sorted(set(drawn)), list[Solution](), 0
    for part, found in stretches:
        inside = ranks[len(solutions) : bisect_left(ranks, first + found)]
        solutions += search.fetch(part, [rank - first for rank in inside])
        first += found
    return list(map(dict(zip(ranks, solutions, strict=True)).__getitem__, drawn))


def _ticking(things: Iterable[Found]) -> Iterator[Found]:
    for thing in things:
        tick()
        yield thing
