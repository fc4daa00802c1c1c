import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from benchmarks.exact_cover import hard, instances
from benchmarks.exact_cover.solvers import problem_of
from tests.cover.models import endless, queens, questions, routes, tangle
from wordlace import GaveUp, InputError, Run
from wordlace.cover import Problem
from wordlace.cover.parts import Turn
from wordlace.cover.solving import simplex
from wordlace.cover.solving.cheapest import along_the_frontier

SCALES = [(0, 1), (1, 9), (-9, 9), (1000, 3000), (10**15, 10**15 + 5), (-(10**30), 10**30)]


def with_costs(spec, seed):
    random = Random(seed)
    scale = random.choice(SCALES)
    costs = [random.randint(*scale) for _ in spec.options]
    options = [option | {"cost": cost} for option, cost in zip(spec.options, costs, strict=True)]
    return spec._replace(options=options).problem(), costs


def hold_to(expected, problem, costs, **asked):
    totals = [sum(costs[k] for k in solution) for solution in expected]
    for maximize, extreme in ((False, min), (True, max)):
        best = problem.best(maximize=maximize, **asked)
        if expected:
            assert best.cost == extreme(totals) == totals[expected.index(best.solution)]
        else:
            assert best is None


@routes("natural", "dense", "portfolio")
@settings(max_examples=50)
@given(questions(), st.integers(0, 10**6))
def test_brute_force_agrees(route, question, seed):
    spec, asked, expected = question
    hold_to(expected, *with_costs(spec, seed), **asked)


@routes("natural", "dense", "portfolio")
def test_listing_agrees_on_larger_problems(route):
    for seed in range(16):
        problem, costs = with_costs(tangle(seed), seed)
        hold_to(list(problem.solutions()), problem, costs)


@routes("dense")
def test_a_bound_holds_when_only_some_rows_can_be_active(route, monkeypatch):
    monkeypatch.setattr(simplex, "MAX_ROWS", 4)
    for seed in range(12):
        problem, costs = with_costs(tangle(seed), seed)
        hold_to(list(problem.solutions()), problem, costs)


@settings(max_examples=100)
@given(questions(), st.integers(0, 10**6))
def test_the_frontier_agrees_with_brute_force(monkeypatch, question, seed):
    def alone(model, costs, _):
        return along_the_frontier(model, [costs.get(option, 0) for option in model.origin])

    monkeypatch.setattr("wordlace.cover.solving.cheapest._turns", alone)
    spec, asked, expected = question
    hold_to(expected, *with_costs(spec, seed), **asked)


def test_a_chain_with_more_items_than_can_be_active():
    random, n = Random(1), 5000
    costs = {(k, size): random.randrange(10 * size) for k in range(n) for size in (1, 2)}
    problem, least = Problem(random.sample(range(n), n)), {n: 0, n + 1: inf}
    for k, size in random.sample(sorted(costs.keys() - {(n - 1, 2)}), 2 * n - 1):
        problem.add((k, size), range(k, k + size), cost=costs[k, size])
    for k in reversed(range(n)):
        least[k] = min(costs[k, size] + least[k + size] for size in (1, 2))
    cost, solution = problem.best(max_nodes=1_000_000)
    problem.check(solution)
    assert cost == least[0]


def test_an_assignment_agrees_with_scipy():
    random, n = Random(1), 40
    costs = [[random.randrange(1000) for _ in range(n)] for _ in range(n)]
    problem = Problem(range(2 * n))
    for r, row in enumerate(costs):
        for c, cost in enumerate(row):
            problem.add((r, c), [r, n + c], cost=cost)
    pairs = zip(*linear_sum_assignment(costs), strict=True)
    assert problem.best().cost == sum(costs[r][c] for r, c in pairs)


def test_threads_do_not_change_which_of_the_cheapest_it_is():
    problem = problem_of(hard.priced(instances.latin(7, {}), 5, 1))
    assert problem.best(threads=1) == problem.best(threads=3)


def test_a_limit_hands_over_the_best_so_far(monkeypatch):
    monkeypatch.setattr("wordlace.cover.search.REPORT_SECONDS", 0)
    instance, statuses = hard.priced(instances.latin(12, {}), 100, 1), []
    problem = problem_of(instance)
    with pytest.raises(GaveUp, match="5000 nodes") as limit, Run(on_progress=statuses.append):
        problem.best(max_nodes=5000)
    cost, solution = pickle.loads(pickle.dumps(limit.value)).best
    problem.check(solution)
    assert cost == sum(instance.costs[k] for k in solution)
    assert statuses[-1].doing.startswith("Best so far")


def test_running_out_of_memory_hands_over_the_best_so_far(monkeypatch):
    def turns(*_):
        yield Turn(1, solution=(0,))
        raise MemoryError

    monkeypatch.setattr("wordlace.cover.solving.cheapest._turns", turns)
    problem = Problem(["trip"])
    problem.add("taxi", ["trip"], cost=9)
    problem.add("bus", ["trip"], cost=2)
    with pytest.raises(GaveUp, match="out of memory") as limit:
        problem.best()
    assert limit.value.best == (9, ["taxi"])


def test_a_limit_before_any_solution_hands_over_none():
    with pytest.raises(GaveUp) as limit:
        endless().best(max_nodes=2000)
    assert limit.value.best is None


def test_an_executor_is_refused_and_not_ignored():
    with pytest.raises(InputError, match="no executor"):
        queens(4).best(executor=ThreadPoolExecutor(1))


@routes("dense", "portfolio")
def test_the_last_digit_of_a_huge_cost_counts(route):
    small = hard.priced(instances.latin(4, {}), 50, 1)
    huge = replace(small, costs=[10**400 + cost for cost in small.costs])
    assert problem_of(huge).best().cost == 16 * 10**400 + problem_of(small).best().cost
