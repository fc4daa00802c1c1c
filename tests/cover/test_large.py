"""Searches at their natural size, on the paths that the engine chooses for itself."""

import gc
import signal
import threading
import tracemalloc
import weakref
from unittest.mock import Mock

import pytest

from benchmarks.exact_cover import hard, instances
from benchmarks.exact_cover.solvers import problem_of
from tests.cover.models import dominoes, endless, queens
from wordlace import GaveUp
from wordlace.cover import Problem


@pytest.mark.parametrize("threads", [1, 4])
def test_long_counts(threads):
    assert queens(14).count(threads=threads) == 365596
    assert problem_of(instances.pentominoes(6, 10)).count(threads=threads) == 9356
    assert dominoes(14, 14).count(threads=threads) == 112202208776036178000000


def test_a_platform_without_threads_starts_none(monkeypatch):
    monkeypatch.setattr("wordlace.cover.search.HAS_THREADS", False)
    monkeypatch.setattr(threading.Thread, "start", Mock(side_effect=RuntimeError))
    assert queens(14).count(threads=4) == 365596
    assert problem_of(hard.priced(instances.latin(9, {}), 100, 1)).best(threads=4)


def test_threads_do_not_change_the_order():
    problem = problem_of(instances.pentominoes(5, 12))
    alone = list(problem.solutions(threads=1, seed=5))
    assert len(alone) == 4040
    assert list(problem.solutions(threads=3, seed=5)) == alone


@pytest.mark.parametrize("threads", [1, 2])
def test_solving_remembers_dead_ends(threads):
    """The mutilated chessboard, whose tree is far too large to walk."""
    board, corners = instances.tiling("##", 12, 12), {"0,0", "11,11"}
    problem = Problem([cell for cell in board.primary if cell not in corners])
    for label, (cells, _) in enumerate(board.options):
        if corners.isdisjoint(cells):
            problem.add(label, cells)
    assert problem.solve(threads=threads, timeout=120) is None


def test_a_listing_keeps_its_labels_alive_and_then_lets_them_go():
    class Label:
        pass

    instance = instances.set_partitions(8)
    problem, labels = Problem(instance.primary), weakref.WeakKeyDictionary()
    for number, (covers, _) in enumerate(instance.options):
        problem.add(label := Label(), covers)
        labels[label] = number
    listing = problem.solutions()
    del problem, label
    gc.collect()
    numbers = [[labels[label] for label in solution] for solution in listing]
    assert numbers == list(problem_of(instance).solutions())
    del listing
    gc.collect()
    assert not labels


def test_a_25x25_sudoku():
    problem = problem_of(instances.sudoku(5, 0.52, seed=1))
    solution = problem.solve()
    problem.check(solution)
    assert len(solution) == 625


@pytest.mark.slow
def test_a_million_options_and_half_a_million_levels():
    n = 500_000
    problem = Problem(range(n))
    for k in range(n):
        problem.add((k, 1), [k])
        problem.add((k, 2), [k, (k + 1) % n])
    assert sum(size for _, size in problem.solve()) == n


def test_memory_follows_the_entries():
    def peak(height):
        problem = dominoes(height, 10)
        tracemalloc.start()
        problem.solve()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    dominoes(200, 10).solve()
    assert peak(2000) < 5 * peak(500)


def test_limits_raise_and_never_look_like_none():
    problem = endless()
    for search in (problem.solve, problem.count, problem.is_unique):
        with pytest.raises(GaveUp, match="100000 nodes"):
            search(max_nodes=100_000)
        with pytest.raises(GaveUp, match=r"0\.2 s"):
            search(timeout=0.2)


@pytest.mark.parametrize("limit", [0, 1, 500, 60_000, 300_000])
def test_a_node_limit_is_exact_and_repeats(limit):
    ends = []
    for threads in (1, 2):
        reports = []
        with pytest.raises(GaveUp):
            queens(13).count(max_nodes=limit, threads=threads, progress=reports.append)
        ends.append(reports[-1]._replace(seconds=0))
    assert ends[0] == ends[1]
    assert ends[0].nodes == limit


def test_a_search_that_ends_on_its_last_node_has_not_given_up():
    reports = []
    queens(6).count(progress=reports.append)
    assert queens(6).count(max_nodes=reports[-1].nodes) == 4


def test_solutions_found_before_a_limit_are_delivered():
    found = []
    with pytest.raises(GaveUp):
        found.extend(queens(8).solutions(max_nodes=300))
    assert found == list(queens(8).solutions(at_most=len(found))) != []


def test_progress_runs_from_zero_to_one(monkeypatch):
    monkeypatch.setattr("wordlace.cover.search.REPORT_SECONDS", 0)
    reports = []
    queens(14).count(progress=reports.append)
    *during, last = reports
    assert (last.solutions, last.fraction, last.finished) == (365596, 1.0, True)
    assert not any(report.finished for report in during)
    fractions = [round(report.fraction, 9) for report in reports]
    assert fractions == sorted(fractions)
    assert any(0.05 < fraction < 0.95 for fraction in fractions)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_search_that_finds_nothing(threads):
    def interrupt(progress):
        if progress.nodes > 3_000_000 and not timer.ident:
            timer.start()

    timer = threading.Timer(0.03, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        endless().solve(threads=threads, progress=interrupt, timeout=120)
    for thread in threading.enumerate():
        if thread.name.startswith("wordlace"):
            thread.join(30)
            assert not thread.is_alive()
