"""One solution or a few: each search against brute force, then the portfolio at full size."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings

from benchmarks.exact_cover import hard, instances
from benchmarks.exact_cover.solvers import problem_of
from tests.cover.models import endless, pigeons, queens, questions, routes, tangle
from wordlace import Cancelled, GaveUp, Run
from wordlace.cover import Problem
from wordlace.cover.problem import quick_reason
from wordlace.cover.solving.shortage import shortage


@routes("natural", "dense", "sparse", "algorithm_x", "clause_learning", "portfolio")
@settings(max_examples=40)
@given(questions())
def test_brute_force_agrees(route, question):
    spec, asked, expected = question
    problem = spec.problem()
    assert problem.solve(**asked) in (expected or [None])
    assert problem.is_unique(**asked) == (len(expected) == 1)
    for at_most in (3, 40):
        found = list(problem.solutions(at_most, **asked))
        assert all(solution in expected for solution in found)
        assert len(found) == len(set(map(tuple, found))) == min(at_most, len(expected))
    assert problem.count(5, **asked) == min(5, len(expected))


@routes("clause_learning")
def test_learning_loses_no_solution(route):
    for seed in range(40):
        problem = tangle(seed).problem()
        expected, found = list(problem.solutions()), list(problem.solutions(25))
        assert all(solution in expected for solution in found)
        assert len(set(map(tuple, found))) == min(25, len(expected))


@routes("linear_relaxation")
def test_the_relaxation_refutes_only_what_has_no_solution(route):
    for seed in range(40):
        problem = tangle(seed).problem()
        assert problem.solve() in (list(problem.solutions()) or [None])


@settings(max_examples=300)
@given(questions())
def test_a_shortage_is_a_proof(question):
    spec, asked, expected = question
    problem = spec.problem()
    if short := shortage(problem._prepared().model(problem._given(asked))):
        assert short.need > short.room and not expected


@pytest.mark.parametrize(
    "instance",
    [hard.quasigroup(30, 320, 1), instances.langford(64), hard.league(12)],
    ids=["quasigroup", "langford", "league"],
)
def test_a_bad_early_choice_is_survived_alike_on_any_number_of_threads(instance):
    problem = problem_of(instance)
    solution = problem.solve(seed=1, max_nodes=1_000_000)
    problem.check(solution)
    assert problem.solve(seed=1, threads=2) == problem.solve(seed=1, threads=4) == solution


@pytest.mark.parametrize("threads", [1, 4])
def test_none_is_still_proved(threads):
    assert problem_of(instances.langford(10)).solve(threads=threads) is None


def test_a_component_with_no_solution_is_found_behind_any_number_of_others():
    problem = Problem([*range(200), *(("odd", k) for k in range(5))])
    for item, way in product(range(200), "ab"):
        problem.add((item, way), [item], colors={("mark", item): way})
    for a, b in product(range(5), repeat=2):
        if a < b:
            problem.add(("pair", a, b), [("odd", a), ("odd", b)])
    assert problem.solve(max_nodes=20_000) is None


@pytest.mark.parametrize("ask", ["solve", "is_unique", "count", "best", "possible"])
def test_too_many_pigeons_are_refused_by_counting(ask):
    assert not getattr(pigeons(24), ask)(max_nodes=100_000)


@pytest.mark.parametrize(
    ("height", "width", "cells", "says"),
    [
        (7, 8, 1, "need 60 places, but there is room for 56"),
        (7, 8, (0, 1), "need 60 places, but there is room for 56"),
        (7, 8, None, "need 60 places, but there is room for 56"),
        (8, 9, 1, "need 72 places, but there is room for 60"),
    ],
)
def test_areas_that_do_not_add_up_are_refused_by_counting(height, width, cells, says):
    packing, random = instances.pentominoes(height, width), Random(1)
    bounds = dict.fromkeys(packing.primary[12:], cells) if cells else {}
    bounds |= dict.fromkeys(instances.PENTOMINOES, 1)
    problem = Problem(dict(random.sample(list(bounds.items()), len(bounds))))
    for label, ((piece, *place), _) in enumerate(packing.options):
        problem.add(label, [*place, piece] if cells else [piece], [] if cells else place)
    assert problem.solve(max_nodes=5_000_000) is None
    assert problem.count(max_nodes=5_000_000) == 0
    assert says in quick_reason(problem)


def test_a_few_solutions_come_lazily_and_keep_to_their_run():
    with Run() as run:
        found = queens(8).solutions(5)
    assert len(next(found)) == 8
    with run:
        late = endless().solutions(5)
    run.cancel()
    with pytest.raises(Cancelled):
        next(late)


@pytest.mark.parametrize("limit", [0, 1, 500, 60_000])
def test_a_node_limit_is_exact(limit):
    reports = []
    with pytest.raises(GaveUp):
        endless().solve(max_nodes=limit, progress=reports.append)
    assert (reports[-1].nodes, reports[-1].finished) == (limit, True)
