"""Two Dask workers against one, what a checkpoint costs, and a projection to large clusters."""

import heapq
import tempfile
import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks import harness
from benchmarks.exact_cover import instances as make
from benchmarks.exact_cover.solvers import problem_of
from benchmarks.harness import duration, table, timed, verify
from wordlace.cover import Problem, counting, pools
from wordlace.cover.engine.algorithm_x import Engine
from wordlace.cover.parts import WHOLE, Result, Task

QUEENS, COUNT = 17, 95815104


def on_workers(problem: Problem, expected: int, workers: int) -> float:
    from distributed import Client, LocalCluster

    shape: dict[str, Any] = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        LocalCluster(**shape, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        problem_of(make.queens(15)).count(executor=client)  # Each worker loads its kernel.
        seconds, count = timed(partial(problem.count, executor=client))
    verify(count == expected, f"{workers} workers")
    return seconds


def one_and_two(name: str, problem: Problem, count: int) -> list[str]:
    one, two = (on_workers(problem, count, workers) for workers in (1, 2))
    return [name, duration(one), duration(two), f"{one / two:.2f}x"]


def checkpointed() -> list[str]:
    """The saves are timed too, as their cost is smaller than the noise between runs."""
    count = partial(problem_of(make.queens(16)).count, threads=1)
    write, saves, plain, saving = counting.write_checkpoint, [], [], []

    def timed_write(*arguments: Any) -> None:
        began = time.perf_counter()
        write(*arguments)
        saves.append(time.perf_counter() - began)

    for _ in range(9):
        plain.append(timed(count))
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.object(counting, "write_checkpoint", timed_write),
        ):
            saving.append(timed(partial(count, checkpoint=Path(folder, "count.json"))))
    verify({answer for _, answer in plain + saving} == {14772512}, "16 queens")
    ratio = median(kept[0] / bare[0] for bare, kept in zip(plain, saving, strict=True))
    spent = sum(saves) / sum(seconds for seconds, _ in saving)
    return [f"{ratio - 1:+.1%}", f"{spent:.2%}"]


class SimulatedPool:
    """Runs each task here and now, and delivers it when its measured time has passed on paper."""

    def __init__(self, problem: Problem, workers: int) -> None:
        self.engine = Engine(problem._prepared().model())
        self.free = [0.0] * workers
        self.due: list[tuple[float, int, Future[Result], Result]] = []
        self.now = self.work = self.tasks = 0

    def workers(self) -> int:
        return len(self.free)

    def submit(self, task: Task) -> Future[Result]:
        began = time.perf_counter()
        result = self.engine.run(task)
        seconds = time.perf_counter() - began
        end = max(self.now, heapq.heappop(self.free)) + seconds
        heapq.heappush(self.free, end)
        self.work, self.tasks = self.work + seconds, self.tasks + 1
        heapq.heappush(self.due, (end, self.tasks, future := Future(), result))
        return future

    def wait(self, *_: object) -> None:
        """Move the clock to the next result, and deliver all that follow within a millisecond."""
        until = self.due[0][0] + 0.001
        while self.due and self.due[0][0] <= until:
            self.now, _, future, result = heapq.heappop(self.due)
            future.set_result(result)

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def close(self) -> None:
        pass


def projected(problem: Problem, workers: int) -> list[str]:
    """The product's own splitting, on real parts. Messages and the scheduler are taken as free."""
    pool, found = SimulatedPool(problem, workers), 0

    def task(part: Any) -> Task:
        return Task(part, min(1.0, pool.now / 8), 1 << 62, None)

    with patch.object(pools, "wait", pool.wait):
        for results, parts in pools.spread(pool, [WHOLE], task, ordered=False):
            found += sum(result.found for result in results)
            if not parts:
                break
    verify(found == COUNT, f"{workers} simulated workers")
    return [str(workers), str(pool.tasks), duration(pool.now), f"{pool.work / pool.now:.0f}x"]


def main() -> None:
    harness.parser(__doc__).parse_args()
    problem = problem_of(make.queens(QUEENS))
    tiling = problem_of(make.tiling(make.PENTOMINOES["Y"], 15, 15))
    searches = [(f"{QUEENS} queens", problem, COUNT), ("Y pentominoes, 15x15", tiling, 1696)]
    header = ["Instance", "One worker", "Two workers", "Ratio"]
    table("Dask", header, (one_and_two(*search) for search in searches))
    header = ["Median difference over nine pairs of runs", "Time spent saving"]
    table("16 queens with a checkpoint", header, [checkpointed()])
    rows = (projected(problem, workers) for workers in (64, 1024))
    table(f"{QUEENS} queens, projected", ["Workers", "Parts", "Time", "Speed-up"], rows)


if __name__ == "__main__":
    main()
