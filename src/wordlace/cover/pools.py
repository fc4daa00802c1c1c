"""Keep a pool of workers busy with the parts of one search.

A task that runs out of time hands back the rest of its part, which is split in two. So no part
stays large, and no straggler sets the time. A part leaves the queue only when its result arrives,
and each result is taken once: a worker that dies loses nothing and doubles nothing.
"""

import logging
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from threading import Lock
from typing import Any

from wordlace.core.errors import GaveUp, InputError
from wordlace.core.run import cores, note
from wordlace.cover.engine.algorithm_x import Engine
from wordlace.cover.model import Model
from wordlace.cover.parts import Part, Result, Task, share, split

WAIT_SECONDS = 0.05
"""The longest wait for a worker between two looks at the limits."""


class Pool:
    """An executor with so many workers, and the function that they run."""

    def __init__(self, executor: Executor, size: int, run: Callable[..., Result | None]) -> None:
        self.executor, self.size, self.run = executor, size, run

    def workers(self) -> int:
        return self.size

    def submit(self, task: Task) -> Future[Result | None]:
        return self.executor.submit(self.run, task)

    def result(self, future: Future[Result | None]) -> Result | None:
        """What a finished task gave, or None if it must be sent again."""
        return future.result()

    def close(self) -> None:
        pass


@dataclass(eq=False)
class Assignment:
    part: Part
    future: Future[Result | None] | None = None


Queue = list[Assignment | Result]
"""In search order: the parts to do, and results that wait for those before them."""


def spread(
    pool: Pool, parts: Sequence[Part], task: Callable[[Part], Task], ordered: bool
) -> Generator[tuple[list[Result], list[Part]], None, None]:
    """Yield results as they come, or in search order, each time with the parts that are left."""
    queue: Queue = [Assignment(part) for part in parts]
    try:
        while True:
            capacity = 2 * pool.workers()  # Each worker has its next task waiting.
            _cut_up(queue, capacity)
            # Not running far ahead bounds the results that must wait.
            for entry in _waiting(queue[: 4 * capacity])[: max(0, capacity - len(_running(queue)))]:
                entry.future = pool.submit(task(entry.part))
            wait(_running(queue), WAIT_SECONDS, FIRST_COMPLETED)
            queue = [later for entry in queue for later in _advanced(entry, pool)]
            results, queue = _released(queue, ordered)
            yield results, [entry.part for entry in queue if isinstance(entry, Assignment)]
    finally:
        for future in _running(queue):
            future.cancel()
        pool.close()


def _running(queue: Queue) -> list[Future[Result | None]]:
    return [entry.future for entry in queue if isinstance(entry, Assignment) and entry.future]


def _waiting(queue: Queue) -> list[Assignment]:
    return [entry for entry in queue if isinstance(entry, Assignment) and not entry.future]


def _cut_up(queue: Queue, wanted: int) -> None:
    """Split the waiting parts, the largest first, until there are enough."""
    while len(queue) < wanted:
        before = len(queue)
        for entry in sorted(_waiting(queue), key=lambda x: -share(x.part))[: wanted - before]:
            place = queue.index(entry)
            queue[place : place + 1] = map(Assignment, split(entry.part))
        if len(queue) == before:
            return


def _advanced(entry: Assignment | Result, pool: Pool) -> Queue:
    if isinstance(entry, Result) or not (entry.future and entry.future.done()):
        return [entry]
    result = pool.result(entry.future)
    if result is None:
        return [Assignment(entry.part)]
    if result.rest is None:
        return [result]
    return [result, *map(Assignment, [result.rest] if result.crowded else split(result.rest))]


def _released(queue: Queue, ordered: bool) -> tuple[list[Result], Queue]:
    results: list[Result] = []
    kept: Queue = []
    for entry in queue:
        if isinstance(entry, Result) and not (ordered and kept and entry.found):
            results.append(entry)
        else:
            kept.append(entry)
    return results, kept


# An executor's workers may be other processes, on other machines.

KEPT_ENGINES = 2
"""A worker keeps the tables and memos of this many problems, which trades memory for set-up."""


def remote_pool(executor: Any, model: Model, workers: int | None) -> Pool:
    if hasattr(executor, "get_executor"):
        return DaskPool(executor, model)
    return RemotePool(executor, model, workers or getattr(executor, "_max_workers", 0) or cores())


class RemotePool(Pool):
    """Tasks name the problem by a key. It travels only after a worker says that it lacks it."""

    failures: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError)

    def __init__(self, executor: Executor, model: Model, size: int) -> None:
        super().__init__(executor, size, work)
        self.key, self.problem, self.wanting = os.urandom(16).hex(), pickle.dumps(model), 1

    def enclosure(self) -> Any:
        """What goes with the next task: the problem, or nothing."""
        if not self.wanting:
            return None
        self.wanting -= 1
        return self.problem

    def submit(self, task: Task) -> Future[Result | None]:
        """The task travels as bytes, since Dask would look inside a tuple for its own futures."""
        arguments = (running_version(), self.key, self.enclosure(), pickle.dumps(task))
        try:
            with self.giving_up_if_lost():
                return self.executor.submit(self.run, *arguments)
        except RuntimeError as error:
            raise InputError(f"The executor takes no work: {error}.") from error

    def result(self, future: Future[Result | None]) -> Result | None:
        with self.giving_up_if_lost():
            result = future.result()
        self.wanting += result is None
        return result

    @contextmanager
    def giving_up_if_lost(self) -> Iterator[None]:
        try:
            yield
        except self.failures as error:
            raise GaveUp(f"Gave up: the workers were lost ({type(error).__name__}).") from error


def running_version() -> str:
    import wordlace

    return wordlace.__version__


def other_version(worker: str, theirs: str, ours: str) -> InputError:
    return InputError(
        f"{worker} has wordlace {theirs}, not {ours}. Install {ours} on every worker."
    )


_engines: dict[str, Callable[[Task], Result]] = {}
_engines_lock = Lock()


def work(version: str, key: str, problem: bytes | None, task: bytes) -> Result | None:
    """Run a task on a worker. None asks for the problem.

    Every version keeps this name and its first parameter, so that they can refuse each other.
    """
    if version != running_version():
        raise other_version("A worker", running_version(), version)
    with _engines_lock:
        run = _engines.pop(key, None)
        if run is None and problem is None:
            return None
        _engines[key] = run = run or Engine(pickle.loads(problem or b"")).run
        for oldest in list(_engines)[:-KEPT_ENGINES]:
            del _engines[oldest]
    return run(pickle.loads(task))


# On a Dask cluster, Dask does the scheduling and reruns what a dead worker held.

CONNECT_SECONDS = 3
RECOUNT_SECONDS = 2


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A client of the scheduler at an address, or for `local`, of a new cluster on loopback."""
    try:
        import distributed
    except ImportError:
        raise InputError("A cluster needs Dask: pip install 'wordlace[cluster]'.") from None
    for logger in ("distributed", "distributed.client"):  # Their errors reach us as exceptions.
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        if address == "local":
            address = stack.enter_context(_local_cluster(distributed)).scheduler_address
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(
                f"No Dask scheduler answers at {address}. Give its address, as in tcp://host:8786."
            ) from None
        stack.callback(client.close)
        try:
            yield client
        except KeyboardInterrupt:
            stack.pop_all()  # Closing takes seconds. Local workers end when this process does.
            raise


def _local_cluster(distributed: Any) -> Any:
    """A terminal sends Ctrl-C to workers too. Started from a thread deaf to it, so are they."""
    # Python's tracker frees what an interrupted run leaves, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    starter = ThreadPoolExecutor(1, "wordlace-cluster")
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it later would undo the deafness.
        starter.submit(signal.pthread_sigmask, signal.SIG_BLOCK, [signal.SIGINT])
    starting = starter.submit(
        distributed.LocalCluster,
        n_workers=cores(),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )
    starter.shutdown(wait=False)
    return starting.result()


class DaskPool(RemotePool):
    """The problem is one Dask value that every task depends on, so each worker fetches it once."""

    def __init__(self, client: Any, model: Model) -> None:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        super().__init__(client.get_executor(pure=False), model, size=1)
        self.failures = (KilledWorker, CancelledError, ClosedClientError, OSError)
        self.client, self.counted = client, -float("inf")
        self.refuse_other_versions()
        self.shared = client.submit(bytes, self.problem, key=f"wordlace-problem-{self.key}")

    def refuse_other_versions(self) -> None:
        """Say so at once. A worker that joins later is caught by its first task."""
        ours = running_version()
        try:
            versions = self.client.run(running_version)
        except ImportError:
            raise InputError(f"A worker lacks wordlace. Install {ours} on every worker.") from None
        except self.failures:
            return  # A worker died as it was asked.
        for worker, theirs in versions.items():
            if theirs != ours:
                raise other_version(f"The worker at {worker}", theirs, ours)
        if not versions:
            note("The cluster has no workers yet. Waiting for one.")

    def workers(self) -> int:
        if time.perf_counter() - self.counted > RECOUNT_SECONDS:
            with self.giving_up_if_lost():
                self.size = max(1, sum(self.client.nthreads().values()))
            self.counted = time.perf_counter()
        return self.size

    def enclosure(self) -> Any:
        return self.shared

    def close(self) -> None:
        with suppress(*self.failures):
            self.shared.cancel()  # And with it every task that still waits.
